"""Times the page of `maltius play` on maps of 30x30, and prints a table of docs/performance.md.

A time runs from the press of the mouse until Chromium has drawn the frame that shows the reply.
"""

import statistics
import tempfile

from bench import table
from browser import Browser
from play_page import ROOT, Page, playing

MAPS = [
    "crates/suite/assets/records/slowest.txt",
    "crates/suite/assets/records/longest-catch.txt",
    "data/mix.txt",
]
EDITS = 10
# What is timed, with its overlay and the part of the page that waits for it.
WORKS = [
    ("The outcome", "none", "verdict"),
    ("The territories", "territories", "legend"),
    ("The queen's starts", "queen", "legend"),
    ("The army's starts", "army", "legend"),
    ("The walls that matter", "walls", "legend"),
]

# A task that is posted in an animation frame runs once that frame has been drawn.
TIME_THE_NEXT_EDIT = """id => void (window.timing = new Promise(resolve => {
  const part = document.getElementById(id);
  let start, hasWaited = false;
  addEventListener('pointerdown', event => start = event.timeStamp, {once: true});
  const observer = new MutationObserver(() => {
    hasWaited ||= part.ariaBusy === 'true';
    if (!hasWaited || part.ariaBusy === 'true') return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  observer.observe(part, {attributeFilter: ['aria-busy']});
}))"""


def time_edits(page: Page, overlay: str, part: str) -> list[float]:
    """Takes each of some walls away, and puts it back."""
    page.choose("overlays", overlay)
    tiles = page.browser.evaluate(
        "[...document.querySelectorAll('.cell')].map(it => it.dataset.tile)"
    )
    assert len(tiles) == 900
    walls = [
        (index % 30 + 1, index // 30 + 1) for index, tile in enumerate(tiles) if tile == "wall"
    ]
    times = []
    for edit in range(EDITS):
        page.browser.evaluate(f"({TIME_THE_NEXT_EDIT})('{part}')")
        page.click(walls[edit // 2 * 2 * len(walls) // EDITS])
        times.append(page.browser.evaluate("timing"))
    return times


def main() -> None:
    times: dict[str, list[float]] = {name: [] for name, _, _ in WORKS}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Browser(profile)
        browser.set_screen(1280, "light")
        browser.call("Network.disable")  # Reporting each request to us would slow the page down.
        for path in MAPS:
            with playing(browser, ROOT / path) as page:
                for name, overlay, part in WORKS:
                    times[name] += time_edits(page, overlay, part)
        browser.close()
    rows = [[name, f"{statistics.median(ms):.0f}", f"{max(ms):.0f}"] for name, ms in times.items()]
    table(["After an edit, `play` shows", "Median ms", "Longest ms"], rows)


if __name__ == "__main__":
    main()
