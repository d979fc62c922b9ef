"""Real touches, at times of the test's choosing."""

# The page's clocks stand still until the test moves them, so that a busy machine changes nothing.
# They are an hour apart, as they can be on an iPhone that has slept. Timers run on, and requests
# are counted so that a test can wait for the last of them.
STILL_CLOCK = """
performance.now = () => window.skipped + 3600_000;
Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.skipped });
window.asking = window.writes = window.clicks = 0;
addEventListener("click", () => window.clicks++, true);
const realFetch = fetch;
window.fetch = async (url, options) => {
  window.writes += (options?.method ?? "GET") !== "GET";
  window.asking++;
  try {
    const reply = await realFetch(url, options);
    await reply.clone().text();
    return reply;
  } finally {
    window.asking--;
  }
};
window.moment = () => new Promise((wake) => setTimeout(wake, 4));
window.settled = async () => {
  for (let quiet = 0; quiet < 4; quiet = window.asking ? 0 : quiet + 1) await moment();
};
window.found = async (find, what = find) => {
  for (const began = Date.now(); !find(); await moment())
    if (Date.now() > began + 20000) throw new Error(`Never found: ${what}`);
  return find();
};
window.nameOf = (control) => control.ariaLabel ?? control.textContent;
window.buttonNamed = (name) => found(() => {
  const inReach = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  return [...inReach.querySelectorAll("button")].find((button) => nameOf(button) === name);
}, name);
window.middleOf = (control) => {
  control.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = control.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
};
"""

# The sign stays until the test ends it, however slow the machine.
HOLD_THE_SIGN = """{
  const set = setTimeout;
  window.setTimeout = (act, time, ...more) =>
    time === 3000 ? void (window.endSign = () => act(...more)) : set(act, time, ...more);
}"""


class Thumb:
    """Make it before the page is opened."""

    def __init__(self, phone):
        self.phone, self.page = phone, phone.page
        self.page.add_init_script(STILL_CLOCK)
        self._screen = self.page.context.new_cdp_session(self.page)

    def wait(self, milliseconds):
        self.page.evaluate("(time) => { window.skipped += time }", milliseconds)

    def spot(self, control):
        """The middle of a control, or of the button of that name."""
        if isinstance(control, str):
            return self.page.evaluate("(name) => buttonNamed(name).then(middleOf)", control)
        return control.evaluate("(control) => middleOf(control)")

    def touch(self, kind, *points):
        self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    def tap_at(self, spot, after=2000, settle=True):
        self.page.evaluate("(time) => { window.skipped += time; window.clicks = 0 }", after)
        self.touch("touchStart", spot)
        self.touch("touchEnd")
        self.page.evaluate("(all) => found(() => clicks).then(() => all && settled())", settle)

    def tap(self, *controls, after=2000, settle=True):
        for control in controls:
            self.tap_at(self.spot(control), after, settle)

    def roll(self, dice, **timing):
        self.tap(*(f"Die {face}" for face in dice), **timing)
