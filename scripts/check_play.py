"""Uses the page of `maltius play` in headless Chromium, through real clicks and keys.

The screenshots stay in target/screenshots. Arguments choose some of the checks by name.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from browser import Browser
from play_page import CONTROL, MALTIUS, PATIENCE_SECONDS, ROOT, Page, playing

FORK = "E..Q/.#E./.AEE"
SCREENSHOTS = ROOT / "target/screenshots"
SOLUTIONS = ROOT / "crates/package/assets/solutions"
FIXTURES = ROOT / "crates/analyzer/tests/fixtures/recorded"

# The next verdict reaches the page only when `release` is called.
HOLD_BACK_A_REPLY = """{
  const send = fetch;
  window.fetch = async (url, request) => {
    if (url !== 'api/verdict') return send(url, request);
    window.fetch = send;
    const reply = await (await send(url, request)).json();
    await new Promise(resolve => window.release = resolve);
    return {ok: true, json: () => reply};
  };
}"""


def looks_right(page: Page, name: str) -> None:
    """Takes screenshots on a phone in the dark theme, and on a desktop in the light one."""
    page.settle()
    for screen, width, theme in [("dark-phone", 360, "dark"), ("desktop", 1280, "light")]:
        page.browser.set_screen(width, theme)
        page.browser.screenshot(SCREENSHOTS / f"play-{name}-{screen}.png")
        assert page.of("html", ".scrollWidth") <= width, f"{name} scrolls sideways on a {screen}"
        paper = page.browser.evaluate("getComputedStyle(document.body).backgroundColor")
        assert (paper == "rgb(255, 255, 255)") == (theme == "light"), "it ignores the theme"
    assert page.browser.faults(page.address) == [], page.browser.faults(page.address)


def editing(browser: Browser, _: Path) -> None:
    with playing(browser) as page:
        page.shows("#hint", "Drag the queen")
        page.shows("#headline", "escapes by a fork in 3 rounds")
        looks_right(page, "start")
        page.click((2, 2))
        page.shows("#headline", "A draw")
        page.click("#undo")
        page.drag((4, 1), (3, 2), (3, 1))
        page.has_map("E.Q./.#E./.AEE")
        page.shows("#why", "to reach the exit")

        # A stroke is one step of undo, and paints the cells that the pointer has jumped over.
        page.type_into("#width", "7")
        page.press("Enter")
        page.drag((5, 1), (7, 1))
        page.has_map("E.Q.###/.#E..../.AEE...")
        page.press("z", modifiers=CONTROL)
        page.has_map("E.Q..../.#E..../.AEE...")
        page.browser.open(None)
        page.shows("#why", "to reach the exit")
        page.click("#redo")
        page.has_map("E.Q.###/.#E..../.AEE...")
        page.type_into("#width", "2")
        page.press("Enter")
        page.has_map("EQ/.#/.A")

        page.click((1, 2))
        page.shows("#callout", "The army cannot reach this exit.")
        assert page.count(".cell:first-child[data-flag=fault]") == 1
        looks_right(page, "invalid")
        page.click((1, 1))
        page.shows("#why", "no exit")

        page.open(None)
        browser.evaluate(f"location.hash = {json.dumps(FORK.replace('#', 'X'))}")
        page.shows("#headline", "by a fork")
        browser.evaluate(HOLD_BACK_A_REPLY)
        page.click((2, 2))
        page.wait("window.release !== undefined")
        page.drag((4, 1), (2, 1))
        page.shows("#headline", "by a race")
        browser.evaluate("release(), new Promise(resolve => setTimeout(resolve, 50))")
        assert "by a race" in page.text("#headline"), "a slow reply replaced a newer one"

        page.stop_server()
        page.shows("#stopped", "The server has stopped")
        page.click((4, 1))
        page.has_map("EQ.#/..E./.AEE")
        page.shows("#headline", "not known")


def keys_alone(browser: Browser, _: Path) -> None:
    def tab_to(page: Page, selector: str) -> None:
        for _ in range(40):
            page.press("Tab")
            if page.of(selector, " === document.activeElement"):
                return
        raise AssertionError(f"Tab does not reach {selector}")

    with playing(browser) as page:
        tab_to(page, "#board")
        page.press("ArrowDown", "e", "ArrowDown", " ", "ArrowRight", "ArrowUp", "q")
        page.has_map("E.../EQE./#AEE")
        page.shows("#caption", "(2, 2): the queen")
        page.press("z", "z", "z", modifiers=CONTROL)
        tab_to(page, "#modes [value=play]")
        # The moves are typed without waiting for the replies.
        page.press("Enter", "ArrowLeft", "ArrowLeft", "ArrowLeft")
        page.shows("#move-list li:nth-child(3)", "Q ← left")
        page.press("Home")
        page.shows("#round", "Round 0 of 3")


def games(browser: Browser, _: Path) -> None:
    with playing(browser) as page:
        page.choose("modes", "play")
        page.shows("#move-left", "escape in 3")
        page.shows("#move-down", "draw")
        assert page.count(".cell[data-move]") == 3
        looks_right(page, "moves")
        page.click((4, 2))
        page.shows("#why", "In round 1, the queen threw away the escape by going down.")
        page.shows("#move-list .mistake", "loses the escape")
        looks_right(page, "mistake")
        page.open(None)
        page.shows("#round", "Round 1 of 1")

        page.click("#to-start")
        page.choose("sides", "army")
        page.shows("#move-list", "Q ← left")
        page.shows("#why", "It is the army's turn")
        page.choose("sides", "both")
        page.click("#move-right")
        page.shows("#why", "It is the queen's turn")
        page.click("#watch")
        page.shows("#headline", "The queen has escaped")
        page.choose("move-list", "1")
        page.shows("#headline", "From here, the queen escapes in 3 rounds")

    with playing(browser, ROOT / "crates/suite/assets/records/longest-catch.txt") as page:
        rounds = int(page.text("#headline").split()[-2])
        assert rounds >= 500
        page.choose("modes", "play")
        page.click("#watch")
        page.shows("#round", f"of {rounds}")
        page.click("#slider")
        assert abs(int(page.text("#round").split()[1]) - rounds / 2) < 5
        looks_right(page, "long-game")
        page.click("#to-end")
        page.shows("#headline", f"caught in round {rounds}")


def overlays(browser: Browser, _: Path) -> None:
    with playing(browser) as page:
        page.choose("overlays", "territories")
        assert (page.count(".cell[data-kind=queen]"), page.count(".cell[data-kind=army]")) == (4, 4)
        page.choose("overlays", "army")
        assert page.count(".cell[data-kind]") == 6
        page.choose("overlays", "walls")
        page.point_at((2, 2))
        page.shows("#caption", "Without this wall: a draw")
        page.choose("overlays", "queen")
        page.shows("#legend", "escape by a fork (1)")

        page.click("#open-random")
        page.click("#draw")
        page.shows("#drawn", "mixed-16x12")
        page.of("#family", ".focus()")
        page.press(*"rooms", "Tab", "f", "Tab", *"30", "Tab", *"30", "Enter")
        page.shows("#drawn", "rooms-30x30-fork")
        page.press("Escape")
        page.shows("#headline", "by a fork")
        assert page.count(".cell") == 900 and page.count(".cell[data-kind=fork]") > 0
        looks_right(page, "starts")


def text_and_files(browser: Browser, folder: Path) -> None:
    def download(page: Page, button: str, name: str) -> str:
        page.click("#open-downloads")
        page.click(f"#download-{button}")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (folder / name).exists() or not (folder / name).stat().st_size:
            assert time.monotonic() < deadline, f"{name} was not downloaded"
            time.sleep(0.02)
        return (folder / name).read_text()

    browser.call("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
    with playing(browser) as page:
        page.click("#copy")
        page.shows("#toast", "copied")
        page.click("#open-paste")
        page.type_into("#text", "5 1\nA.EQQ\n")
        page.click("#load")
        page.shows("#paste-fault", "Line 2, column 5")
        assert page.of("#text", ".selectionStart") == 8
        page.type_into("#text", "A.E.Q")
        page.click("#load")
        page.shows("#headline", "catches the queen in 4 rounds")
        assert download(page, "input", "map.in") == "5 1\nA.E.Q\n"
        assert download(page, "answer", "map.out") == "Army can catch Queen.\n"
        picture = subprocess.check_output([MALTIUS, "explain", folder / "map.in", "--svg", "-"])
        assert download(page, "picture", "map.svg") == picture.decode()
        page.press("v", modifiers=CONTROL, command="paste")
        page.has_map(FORK)


def browsing(browser: Browser, folder: Path) -> None:
    shutil.copy(ROOT / "data/mix.txt", folder / "b.in")
    (folder / "<b>a.in").write_text("3 1\nQAE\n")
    (folder / "<b>a.out").write_text("Queen can escape.\n")
    with playing(browser, folder, "--index", "99") as page:
        page.shows("#test-list [aria-current]", "b.in, map 98")
        page.press("]")
        page.shows("#test-list [aria-current]", "b.in, map 99")
        page.type_into("#test-number", "0")
        page.press("Enter")
        page.shows("#test-list [aria-current]", "<b>a.in")
        page.shows("#test-list [aria-current]", "Its answer file is wrong")
        page.has_map("QAE")
    with playing(browser, FIXTURES / "kattis.zip") as page:
        page.shows("#test-list", "the statement's sample")
        page.choose("test-list", "4")
        page.shows("#test-list [aria-current]", "map 4")
        looks_right(page, "package")


def checking_a_program(browser: Browser, folder: Path) -> None:
    source = folder / "<i>mine.py"
    shutil.copy(SOLUTIONS / "wrong_answer/race_only.py", source)
    with playing(browser, "--judge", "hdu", "--time-limit", "2", "--", source) as page:
        page.shows("#program-verdict", "wrong answer")
        page.shows("#program-name", "<i>mine.py")
        page.shows("#program-answer", "Queen can not escape")
        page.shows("#program-settings", "2 s and 64 MB")
        page.choose("marking", "queen")
        page.shows("#marked", "The program fails from 1 of 6 starts.")
        assert page.count(".cell:nth-child(4)[data-flag=wrong]") == 1
        looks_right(page, "program")
        page.drag((4, 1), (3, 1))
        page.shows("#program-verdict", "right")

        source.write_text("print(")
        page.shows("#program-answer", "SyntaxError")
        source.write_text("import sys\nsys.stdin.read()\nprint('<b>bold</b>')\n")
        page.shows("#program-answer", "<b>bold</b>")
        shutil.copy(SOLUTIONS / "accepted/guard_sets.py", source)
        page.shows("#marked", "The program is right from all 6 starts.")
        page.stop_server()


CHECKS = [editing, keys_alone, games, overlays, text_and_files, browsing, checking_a_program]


def main() -> None:
    by_name = {check.__name__: check for check in CHECKS}
    SCREENSHOTS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = Browser(profile)
        try:
            browser.set_screen(1280, "light")
            for name in sys.argv[1:] or by_name:
                with tempfile.TemporaryDirectory() as folder:
                    by_name[name](browser, Path(folder))
                print(f"ok: {name.replace('_', ' ')}", flush=True)
        finally:
            browser.close()


if __name__ == "__main__":
    main()
