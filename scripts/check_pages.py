"""Opens reports and plots in headless Chromium, and checks what a reader would see.

The browser is the one that CHROMIUM names, or else the first on PATH.
"""

import argparse
import base64
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

BROWSERS = ["chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--hide-scrollbars",
    "--remote-debugging-pipe",
]
# Each screen's width and theme. A plot's file is looked at on the first alone.
SCREENS = {
    "desktop": (1280, "light"),
    "phone": (360, "light"),
    "dark-desktop": (1920, "dark"),
    "dark-phone": (412, "dark"),
}
MOST_SECONDS = 600
TALLEST_SCREENSHOT = 8000

# Runs in the page, and returns its faults.
INSPECT = """(() => {
  const faults = [], isPage = document.contentType == 'text/html';
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  all('details').forEach(details => details.open = true);
  if (all('parsererror').length) faults.push('it is no well-formed XML');
  if (all('b, script').length) faults.push("a file's name became markup");
  if (isPage && document.documentElement.scrollWidth > screen.width)
    faults.push('it scrolls sideways');
  const plots = all(isPage ? '.panels svg' : 'svg').filter(plot => plot.clientWidth || !isPage);
  const lightness = colour => colour.match(/\\d+/g).slice(0, 3).reduce((a, b) => a + +b, 0) / 3;
  if (isPage) {
    const paper = lightness(getComputedStyle(document.body).backgroundColor);
    if (paper < 128 != matchMedia('(prefers-color-scheme: dark)').matches)
      faults.push("it does not follow the reader's theme");
    if (plots.some(plot => Math.abs(lightness(getComputedStyle(plot).fill) - paper) < 128))
      faults.push("a plot's ink is too like the paper");
  }
  if (!plots.length) faults.push('it has no plots');
  if (isPage && !all('.specimens svg').length) faults.push('it has no example maps');
  for (const plot of plots) {
    const frame = plot.getBoundingClientRect(), name = plot.firstChild.textContent;
    const texts = all('text', plot).map(text => [text, text.getBoundingClientRect()]);
    texts.forEach(([text, box], i) => {
      const fault = what => faults.push(`${name}: "${text.textContent}" ${what}`);
      if (box.left < frame.left - 1 || box.right > frame.right + 1 || box.bottom > frame.bottom + 1)
        fault('is cut off');
      if (text.getAttribute('font-size') * frame.width / plot.viewBox.baseVal.width < 9)
        fault('is under 9 pixels');
      const overlaps = ([, other]) =>
        Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1 &&
        Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 3;
      if (texts.slice(0, i).some(overlaps)) fault('overlaps other text');
    });
  }
  return faults;
})()"""


class Browser:
    """One tab, driven by the DevTools protocol over a pair of pipes."""

    def __init__(self, profile: str) -> None:
        names = [os.environ["CHROMIUM"]] if "CHROMIUM" in os.environ else BROWSERS
        program = next(filter(None, map(shutil.which, names)), None)
        if program is None:
            sys.exit("error: no Chromium on PATH; install it, or set CHROMIUM")
        command = [program, *FLAGS, f"--user-data-dir={profile}"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")  # It does not start as root otherwise.
        # It listens on descriptor 3 and answers on 4.
        shell = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh"]
        self.process = subprocess.Popen(
            shell + command, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self.process.stdin and self.process.stdout
        self.commands, self.replies = (
            self.process.stdin.fileno(),
            self.process.stdout.fileno(),
        )
        self.unread = b""
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Network", "Log"):
            self.call(f"{domain}.enable")

    def receive(self) -> dict[str, Any]:
        while b"\0" not in self.unread:
            more = os.read(self.replies, 1 << 20)
            if not more:
                sys.exit("error: Chromium ended early")
            self.unread += more
        text, self.unread = self.unread.split(b"\0", 1)
        message: dict[str, Any] = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: object) -> Any:
        request = {"id": 1, "method": method, "params": params, **self.session}
        os.write(self.commands, json.dumps(request).encode() + b"\0")
        while "id" not in (reply := self.receive()):
            pass
        if "error" in reply or "exceptionDetails" in reply["result"]:
            sys.exit(f"error: {method}: {reply}")
        return reply["result"]

    def evaluate(self, script: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        return reply["result"]["value"]

    def seen(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path: Path, width: int, theme: str) -> None:
        screen = {
            "width": width,
            "screenWidth": width,
            "height": 800,
            "screenHeight": 800,
        }
        self.call(
            "Emulation.setDeviceMetricsOverride",
            deviceScaleFactor=1,
            mobile=width < 500,
            **screen,
        )
        features = [{"name": "prefers-color-scheme", "value": theme}]
        self.call("Emulation.setEmulatedMedia", features=features)
        self.events.clear()
        self.call("Page.navigate", url=path.resolve().as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def screenshot(self, path: Path, width: int) -> None:
        height = min(self.evaluate("document.documentElement.scrollHeight"), TALLEST_SCREENSHOT)
        clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
        image = self.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        path.write_bytes(base64.b64decode(image["data"]))

    def close(self) -> None:
        self.process.communicate()  # It ends when its pipe does.


def faults_of(browser: Browser, path: Path, texts: list[str]) -> list[str]:
    """What is wrong with the file that the browser has open."""
    faults: list[str] = browser.evaluate(INSPECT)
    urls = [event["request"]["url"] for event in browser.seen("Network.requestWillBeSent")]
    own = (path.resolve().as_uri(), "data:")
    faults += [f"it asks for {url}" for url in urls if not url.startswith(own)]
    faults += [event["entry"]["text"] for event in browser.seen("Log.entryAdded")]
    for text in texts:
        if text not in browser.evaluate("document.body.innerText"):
            faults.append(f"it does not show {text}")
    return faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="HTML reports and SVG plots")
    parser.add_argument("--screenshots", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--text", nargs=2, action="append", default=[], metavar=("PAGE", "TEXT"))
    args = parser.parse_args()
    args.screenshots.mkdir(parents=True, exist_ok=True)
    signal.alarm(MOST_SECONDS)

    faults = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Browser(profile)
        for path in args.files:
            is_page = path.suffix == ".html"
            texts = [text for page, text in args.text if Path(page) == path]
            for screen, (width, theme) in list(SCREENS.items())[: None if is_page else 1]:
                browser.open(path, width, theme)
                if is_page:
                    browser.screenshot(args.screenshots / f"{path.stem}-{screen}.png", width)
                found = faults_of(browser, path, texts)
                faults += [f"{path} on a {screen}: {fault}" for fault in found[:5]]
        browser.close()
    print("\n".join(faults) or f"{len(args.files)} pages and plots read well")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
