"""Drives headless Chromium: the one that CHROMIUM names, or else the first on PATH."""

import base64
import json
import os
import shutil
import subprocess
import sys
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
TALLEST_SCREENSHOT = 8000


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
        for domain in ("Page", "Network", "Log", "Runtime"):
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
        reply = self.call(
            "Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True
        )
        return reply["result"].get("value")

    def seen(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def set_screen(self, width: int, theme: str) -> None:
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

    def open(self, url: str | None) -> None:
        """Opens the address, or reloads the page if there is none."""
        self.events.clear()
        if url:
            self.call("Page.navigate", url=url)
        else:
            self.call("Page.reload")
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def faults(self, own_address: str) -> list[str]:
        """The errors since the page was opened, and whatever it has asked for elsewhere."""
        urls = [event["request"]["url"] for event in self.seen("Network.requestWillBeSent")]
        return [
            *(f"it asks for {url}" for url in urls if not url.startswith((own_address, "data:"))),
            *(event["entry"]["text"] for event in self.seen("Log.entryAdded")),
            *(str(event["exceptionDetails"]) for event in self.seen("Runtime.exceptionThrown")),
        ]

    def screenshot(self, path: Path) -> None:
        width = self.evaluate("screen.width")
        height = min(self.evaluate("document.documentElement.scrollHeight"), TALLEST_SCREENSHOT)
        clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
        image = self.call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        path.write_bytes(base64.b64decode(image["data"]))

    def close(self) -> None:
        self.process.communicate()  # It ends when its pipe does.
