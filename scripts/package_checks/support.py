"""What the checks share: running tools, and a setter's awkward words."""

import importlib
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

MALTIUS = Path(os.environ["MALTIUS"]).resolve()
HERE = Path(__file__).resolve().parent
CRATES = HERE.parent.parent / "crates"
SOLUTIONS = CRATES / "package/assets/solutions"
NAME = "queenscase"

# Each of these characters means something to YAML, XML, LaTeX or HTML.
TITLE = 'Reine d\'été: "R&D" <b>_1^2 ~ [x]]>'
AUTHOR = 'O\'Neil: "Nine" <i>_$%'
# A setter's own words, as options of `suite`. The statement has every kind of markup.
WORDS = ["--title", TITLE, "--author", AUTHOR, "--statement", str(HERE / "statement.md")]
RUSSIAN = ["--statement", str(HERE / "statement.ru.md")]

# Each of these inputs fails some of the example solutions, and together they fail all.
COUNTEREXAMPLES = [
    str(CRATES / f"suite/assets/counterexamples/{flaw}.txt")
    for flaw in (
        *("both-must-move", "dead-end-as-loop", "depth-75", "distances-only"),
        *("safe-cell", "stale-exits", "sweeps", "tie-to-queen"),
    )
]
# The judges' tools are slow, so they get a small suite in which every example still has its verdict.
FEW_TESTS = ["--tests", "18", "--include", *COUNTEREXAMPLES]


def require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {fault}")


def run(*command: str | Path, may_fail: bool = False) -> str:
    """The command's output and errors, without colours."""
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        check=False,
    )
    output = re.sub(r"\x1b\[[0-9;]*[a-zA-Z]", "", done.stdout)
    require(may_fail or done.returncode == 0, f"{' '.join(map(str, command))}\n{output}")
    return output


def status(command: list[str], text: str) -> int:
    """The exit status of a validator that is given this input."""
    return subprocess.run(command, input=text.encode(), capture_output=True, check=False).returncode


def suite(out: str, options: str, *more: str) -> str:
    """Writes a package, and returns the messages. The seed is fixed, so that a check repeats."""
    if "--seed" not in options:
        options += " --seed 0"
    return run(MALTIUS, "suite", "--out", out, *options.split(), *more)


def default_suite(name: str) -> None:
    """Writes a package of this format with default options, which must need no warning."""
    messages = suite(name, f"--format {name}")
    require("warning" not in messages, messages)


def read_yaml(path: str | Path) -> Any:
    return importlib.import_module("yaml").safe_load(Path(path).read_text(encoding="utf-8"))


def require_answers(inputs: list[str], answers: list[str]) -> None:
    """Each answer, as a judge's tool has read it, must be the one to its input."""
    require(len(inputs) == len(answers) > 0, f"{len(inputs)} inputs, {len(answers)} answers")
    for number, (text, answer) in enumerate(zip(inputs, answers, strict=True), 1):
        solved = subprocess.check_output([MALTIUS, "solve", "-"], input=text, text=True)
        require(solved == answer, f"test {number} has the answer {answer!r}, not {solved!r}")
