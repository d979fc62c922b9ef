"""A turn in WebKit, the engine of every browser on an iPhone."""

import os
import shutil
import signal
import subprocess

import httpx
import pytest

from ..support import missing
from ..support.servers import free_port, until


class WebKit:
    """As much of a WebDriver client as one test needs."""

    def __init__(self, driver):
        self._driver = driver
        self._session = "/session"
        self._session += "/" + self.send("", capabilities={})["sessionId"]

    def send(self, path, **body):
        reply = self._driver.post(self._session + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def run(self, script, *arguments):
        return self.send("/execute/sync", script=script, args=arguments)

    def find(self, name):
        script = """return [...document.querySelectorAll("button, input")].find((control) =>
            (control.getAttribute("aria-label") ?? control.textContent) === arguments[0])"""
        (element,) = until(lambda: self.run(script, name)).values()
        return f"/element/{element}"

    def tap(self, *names):
        for name in names:
            control = self.find(name)
            # Again if the page took it for a double tap, as a person would.
            self.run("""window.heard = false;
                document.addEventListener("click", () => { window.heard = true }, true)""")
            until(lambda c=control: self.send(f"{c}/click") or self.run("return window.heard"))

    def sees(self, text):
        until(lambda: text in self.run("return document.body.textContent"))


@pytest.fixture
def webkit(tmp_path):
    for program in "WebKitWebDriver", "xvfb-run":
        shutil.which(program) or missing(program)
    port = free_port()
    process = subprocess.Popen(
        ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"],
        env=os.environ | {"HOME": str(tmp_path), "TMPDIR": str(tmp_path), "LANGUAGE": "en"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    driver = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False)

    def answers():
        try:
            return driver.get("/status").is_success
        except httpx.ConnectError:
            return False

    try:
        until(answers)
        yield WebKit(driver)
    finally:
        driver.close()
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def test_a_turn_in_webkit(webkit, server):
    webkit.send("/window/rect", width=450, height=750)
    webkit.send("/url", url=server.url)
    webkit.send(webkit.find("Player 1") + "/value", text="Ann")
    webkit.send(webkit.find("Player 2") + "/value", text="Bo")
    webkit.tap("Start the game", *(f"Die {face}" for face in "115234"), "Keep 5", "Roll 4 more")
    webkit.tap(*(f"Die {face}" for face in "2346"))
    webkit.sees("Ann loses 200.")
    webkit.tap("Erase", "Die 5", "Bank 250", "Die 4", "Die 4", "Die 4", "Bank 400")
    webkit.tap("Points", "300")
    webkit.sees("Ann banked 300.")

    path = "/games/" + webkit.run("return location.hash").rpartition("/")[2]

    def totals():
        game = server.api.get(path).json()
        return [player["total"] for player in game.get("players", ())]

    until(lambda: totals() == [550, 400])
    assert webkit.run("""return [...document.querySelectorAll(".standings li, .game button")]
        .every((shown) => shown.getBoundingClientRect().bottom <= innerHeight + 1)""")
