"""Real touches, at times of the test's choosing."""

# The page's clock stands still until the test moves it, so that a busy machine changes nothing.
# Its timers run on, and its requests are counted so that a test can wait for the last of them.
STILL_CLOCK = """
window.now = 10000;
performance.now = () => window.now;
Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.now });
window.asking = window.writes = 0;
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
"""

SETTLED = """async () => {
  for (let quiet = 0; quiet < 2; quiet = window.asking ? 0 : quiet + 1)
    await new Promise(requestAnimationFrame);
}"""


class Thumb:
    """Make it before the page is opened."""

    def __init__(self, phone):
        self.phone, self.page = phone, phone.page
        self.page.add_init_script(STILL_CLOCK)
        self._screen = self.page.context.new_cdp_session(self.page)

    def wait(self, milliseconds):
        self.page.evaluate("(time) => { window.now += time }", milliseconds)

    def spot(self, control):
        """The middle of a control, or of the button of that name."""
        if isinstance(control, str):
            control = self.phone.button(control).first
        x, y = control.evaluate("""(control) => {
            control.scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = control.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }""")
        return {"x": x, "y": y}

    def touch(self, kind, *points):
        self._screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": list(points)})

    def tap_at(self, spot, after=2000, settle=True):
        self.wait(after)
        self.touch("touchStart", spot)
        self.touch("touchEnd")
        if settle:
            self.page.evaluate(SETTLED)

    def tap(self, *controls, after=2000, settle=True):
        for control in controls:
            self.tap_at(self.spot(control), after, settle)

    def roll(self, dice, **timing):
        self.tap(*(f"Die {face}" for face in dice), **timing)
