"""Starts `maltius play`, and uses its page with the mouse and the keyboard."""

import json
import os
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from browser import Browser

ROOT = Path(__file__).resolve().parent.parent
MALTIUS = os.path.abspath(os.environ.get("MALTIUS", ROOT / "target/release/maltius"))
PATIENCE_SECONDS = 60

Cell = tuple[int, int]
Pixel = tuple[float, float]

KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowDown": 40}
CONTROL = 2


class Page:
    """The page of one server. Cells are counted from 1, as the page shows them."""

    def __init__(self, browser: Browser, server: "subprocess.Popen[str]") -> None:
        assert server.stdout
        self.browser, self.server = browser, server
        self.address = server.stdout.readline().strip()

    def open(self, url: str | None) -> None:
        self.browser.open(url)
        self.wait("document.getElementById('headline').textContent !== ''")

    def stop_server(self) -> None:
        self.server.send_signal(signal.SIGINT)
        assert self.server.wait(PATIENCE_SECONDS) == -signal.SIGINT, "Ctrl-C did not end it"

    def wait(self, condition: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.browser.evaluate(condition):
            if time.monotonic() > deadline:
                faults = self.browser.faults(self.address)
                raise AssertionError(f"{condition} never held: {faults}\n{self.text('body')}")
            time.sleep(0.02)

    def settle(self) -> None:
        """Waits until the page has all its replies."""
        self.wait("!document.querySelector('[aria-busy=true]')")

    def of(self, selector: str, expression: str) -> Any:
        return self.browser.evaluate(f"document.querySelector({json.dumps(selector)}){expression}")

    def text(self, selector: str) -> str:
        return str(self.of(selector, ".innerText"))

    def count(self, selector: str) -> int:
        self.settle()
        return int(self.browser.evaluate(f"document.querySelectorAll({selector!r}).length"))

    def shows(self, selector: str, text: str) -> None:
        """Waits until the element is visible, and has this text."""
        test = f"it => it?.checkVisibility() && it.innerText.includes({json.dumps(text)})"
        self.wait(f"({test})(document.querySelector({json.dumps(selector)}))")

    def has_map(self, rows: str) -> None:
        """Waits until the address holds these rows, which have slashes between them."""
        self.wait(f"location.hash === {json.dumps('#' + rows.replace('#', 'X'))}")

    def centre(self, target: str | Cell) -> Pixel:
        if isinstance(target, tuple):
            width = self.of("#columns", ".children.length")
            target = f".cell:nth-child({(target[1] - 1) * width + target[0]})"
        self.of(target, ".scrollIntoView({block: 'nearest'})")
        box = self.of(target, ".getBoundingClientRect().toJSON()")
        assert box["width"], f"{target} is not visible"
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def mouse(self, kind: str, at: Pixel, button: str = "left") -> None:
        self.browser.call(
            "Input.dispatchMouseEvent", type=kind, x=at[0], y=at[1], button=button, clickCount=1
        )

    def point_at(self, target: str | Cell) -> None:
        self.mouse("mouseMoved", self.centre(target), button="none")

    def drag(self, *targets: str | Cell) -> None:
        way = [self.centre(target) for target in targets]
        self.mouse("mousePressed", way[0])
        for pixel in way[1:]:
            self.mouse("mouseMoved", pixel)
        self.mouse("mouseReleased", way[-1])

    def click(self, target: str | Cell) -> None:
        self.drag(target)

    def choose(self, group: str, value: str) -> None:
        self.click(f'#{group} button[value="{value}"]')
        self.settle()

    def press(self, *keys: str, modifiers: int = 0, command: str = "") -> None:
        for key in keys:
            text = "\r" if key == "Enter" else key if len(key) == 1 and not modifiers else ""
            event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0)}
            for kind, more in [
                ("keyDown", {"text": text, "commands": command.split()}),
                ("keyUp", {}),
            ]:
                self.browser.call(
                    "Input.dispatchKeyEvent", type=kind, modifiers=modifiers, **event, **more
                )

    def type_into(self, selector: str, text: str) -> None:
        self.click(selector)
        self.press("a", modifiers=CONTROL, command="selectAll")
        self.browser.call("Input.insertText", text=text)


@contextmanager
def playing(browser: Browser, *arguments: str | Path) -> Iterator[Page]:
    """Runs `maltius play` with these arguments, and opens its page."""
    with subprocess.Popen(
        [MALTIUS, "play", "--no-open", "--quiet", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
        # A script that runs in a shell's background ignores Ctrl-C, and a child would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # noqa: PLW1509
    ) as server:
        try:
            page = Page(browser, server)
            assert page.address.startswith("http://127.0.0.1:"), "it printed no address"
            page.open(page.address)
            yield page
            # The page would go on asking, and its errors would be put down to the next page.
            browser.open("about:blank")
        finally:
            server.terminate()
