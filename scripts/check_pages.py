"""Opens reports and plots in headless Chromium, and checks what a reader would see."""

import argparse
import signal
import sys
import tempfile
from pathlib import Path

from browser import Browser

# Each screen's width and theme. A plot's file is looked at on the first alone.
SCREENS = {
    "desktop": (1280, "light"),
    "phone": (360, "light"),
    "dark-desktop": (1920, "dark"),
    "dark-phone": (412, "dark"),
}
MOST_SECONDS = 600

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


def faults_of(browser: Browser, path: Path, texts: list[str]) -> list[str]:
    """What is wrong with the file that the browser has open."""
    faults: list[str] = browser.evaluate(INSPECT)
    faults += browser.faults(path.resolve().as_uri())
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
                browser.set_screen(width, theme)
                browser.open(path.resolve().as_uri())
                if is_page:
                    browser.screenshot(args.screenshots / f"{path.stem}-{screen}.png")
                found = faults_of(browser, path, texts)
                faults += [f"{path} on a {screen}: {fault}" for fault in found[:5]]
        browser.close()
    print("\n".join(faults) or f"{len(args.files)} pages and plots read well")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
