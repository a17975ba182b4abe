"""The problem package format, in its two versions, under `verifyproblem` and `bt`."""

import shutil
from collections import Counter
from pathlib import Path

from .support import FEW_TESTS, NAME, RUSSIAN, TITLE, WORDS, read_yaml, require, run, suite


def require_every_kind_of_solution() -> None:
    count = Counter(source.parent.name for source in Path(NAME).glob("submissions/*/*"))
    is_complete = count["accepted"] >= 2 and count["wrong_answer"] >= 5
    require(is_complete and count["time_limit_exceeded"], f"too few solutions: {count}")


def verifyproblem(*options: str) -> None:
    """With -e a warning is an error, as is a solution with another verdict than its folder's."""
    output = run("verifyproblem", NAME, "-e", *options)
    require("0 errors, 0 warnings" in output, output)


def bt(*commands: str) -> None:
    for command in commands:
        run("bt", *command.split(), "--problem", NAME, "--no-bar")


def kattis() -> None:
    """A scored package with a setter's own words. Each solution must get the score of its folder."""
    options = "--format kattis --subtasks standard --memory-limit 64 --time-limit 1"
    suite(NAME, options, *FEW_TESTS, *WORDS, *RUSSIAN)
    config = read_yaml(f"{NAME}/problem.yaml")
    require(config["name"] == TITLE, "the title has changed")
    require(config["validator_flags"] == "case_sensitive", "the case of an answer must matter")
    verifyproblem("-t", "1")
    output = run("problem2pdf", "--language", "ru", NAME)
    require("Missing character" not in output, "the fonts of the Russian statement lack letters")


def domjudge() -> None:
    suite(f"{NAME}.zip", "--format domjudge --dialect eof --seed 1 --time-limit 2", *FEW_TESTS)
    shutil.unpack_archive(f"{NAME}.zip", NAME)
    require_every_kind_of_solution()
    run("tidy", "-errors", "-quiet", f"{NAME}/problem.html")
    time_limit = Path(NAME, "domjudge-problem.ini").read_text().split()[-1]
    verifyproblem("-t", time_limit, "-p", "config", "data", "validators", "submissions")


def icpc() -> None:
    suite(f"{NAME}.zip", "--format icpc --dialect zero --seed 2 --time-limit 3", *FEW_TESTS, *WORDS)
    shutil.unpack_archive(f"{NAME}.zip")
    require_every_kind_of_solution()
    bt("validate", "run", "pdf")
    for dialect in ("single", "eof"):
        shutil.rmtree(NAME)
        suite(NAME, f"--format icpc --dialect {dialect} --tests 7 --time-limit 2.5")
        bt("validate --input")
