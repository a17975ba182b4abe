"""CMS's layout. Its loader cannot be installed, so the loader's rules are asserted."""

import re
import shutil
from pathlib import Path
from typing import Any

from .support import (
    FEW_TESTS,
    NAME,
    RUSSIAN,
    TITLE,
    WORDS,
    read_yaml,
    require,
    require_answers,
    run,
    suite,
)


def check_subtasks(settings: dict[str, Any], tests: int) -> None:
    """CMS names the tests 000, 001 and so on, and matches each subtask's pattern against them."""
    subtasks = settings["score_type_parameters"]
    require(settings["score_type"] == "GroupMin", "a subtask must be all or nothing")
    require([points for points, _ in subtasks] == [30, 20, 50], f"the subtasks are {subtasks}")
    counts = [sum(bool(re.match(it, f"{n:03}")) for n in range(tests)) for _, it in subtasks]
    require(0 < min(counts) < counts[-1] == tests, f"the subtasks have {counts} tests")


def cms() -> None:
    messages = suite(NAME, "--format cms", *FEW_TESTS, *WORDS, *RUSSIAN)
    task = read_yaml(f"{NAME}/task.yaml")
    require(re.fullmatch(r"[\w-]+", task["name"], re.ASCII) and task["title"] == TITLE, str(task))
    require(task["infile"] == task["outfile"] == "", "the defaults are files")
    require(task["public_testcases"] == "all" and task["primary_language"] == "en", str(task))
    numbers = range(task["n_input"])
    require_answers(
        *(
            [Path(NAME, it, f"{it}{n}.txt").read_text() for n in numbers]
            for it in ("input", "output")
        )
    )
    check_subtasks(task, len(numbers))

    if not shutil.which("typst"):
        require(f"cmsImportTask --no-statement {NAME}" in messages, messages)
        print("typst is not installed, so no PDF was typeset")
        return
    for language, phrases in (
        ("english", ("100% sure", "\\input{missing}")),
        ("russian", ("балл",)),
    ):
        pdf = f"{NAME}/statement/{language}.pdf"
        text = run("gs", "-q", "-sDEVICE=txtwrite", "-o", "-", pdf)
        require(all(phrase in text for phrase in phrases), f"{pdf} reads:\n{text}")
        require(b"/Image" in Path(pdf).read_bytes(), f"{pdf} has no picture")
