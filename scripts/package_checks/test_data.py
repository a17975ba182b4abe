"""The formats that hold little but tests: `plain` under `oj`, DMOJ's under its judge, and Luogu's."""

import re
import shutil
from collections import defaultdict
from pathlib import Path

from .support import FEW_TESTS, NAME, SOLUTIONS, default_suite, read_yaml, require, run, suite

# `oj` has no flag against its search for updates.
OJ = """
import onlinejudge_command.main as oj
oj.update_checking.run = lambda: True
oj.main()
"""


def examples(*suffixes: str) -> list[tuple[Path, str]]:
    """The example solutions, each with the verdict that it declares."""
    verdicts = {"accepted": "AC", "wrong_answer": "WA", "time_limit_exceeded": "TLE"}
    return [
        (source, verdict)
        for folder, verdict in verdicts.items()
        for source in sorted((SOLUTIONS / folder).rglob("*"))
        if source.suffix in suffixes
    ]


def expect(source: Path, declared: str, verdicts: list[str], tests: int) -> None:
    failures = set(verdicts) - {"AC"}
    is_right = failures == {declared} if declared != "AC" else verdicts == ["AC"] * tests
    require(is_right, f"{source} declares {declared}, and got {verdicts}")


def plain() -> None:
    suite("tests", "--seed 4", *FEW_TESTS)
    for source, declared in examples(".cpp", ".py", ".java"):
        if source.suffix == ".cpp":
            run("g++", "-std=c++11", "-O2", "-Wall", "-Werror", "-o", "solution", source)
        elif source.suffix == ".java":
            run("javac", "-d", ".", source)
        else:
            shutil.copy(source, "solution.py")
        command = {".cpp": "./solution", ".py": "python3 solution.py", ".java": "java Main"}
        # The slow solution takes the whole limit on most tests.
        limit = "0.3" if declared == "TLE" else "20"
        options = ["--directory", "tests", "--command", command[source.suffix], "--tle", limit]
        output = run("python3", "-c", OJ, "test", "--silent", *options, may_fail=True)
        verdicts = re.findall(r"^\[\w+\] (AC|WA|TLE|RE|MLE)\b", output, re.MULTILINE)
        # With one map in a file, nothing can be left over.
        declared = "AC" if source.stem == "stale_exits" else declared
        expect(source, declared, verdicts, len(list(Path("tests").glob("*.in"))))


def dmoj() -> None:
    suite(f"{NAME}.zip", "--format dmoj --dialect zero --seed 3", *FEW_TESTS)
    shutil.unpack_archive(f"{NAME}.zip", f"problems/{NAME}")
    batches = read_yaml(f"problems/{NAME}/init.yml")["test_cases"]
    require(sum(batch["points"] for batch in batches) == 100, "the points must sum to 100")
    Path("judge.yml").write_text(
        f"problem_storage_globs: ['{Path.cwd()}/problems/*']\n"
        f"runtime: {{g++17: {shutil.which('g++')}}}\n"
    )
    for source, declared in examples(".cpp"):
        if source.stem in ("retrograde", "escape_on_arrival", "stale_exits", "sweeps"):
            judge = ["dmoj-cli", "-c", "judge.yml", "-e", "CPP17", "--no-ansi", "--"]
            output = run(*judge, "submit", NAME, "CPP17", source, "-tl", "1", "-ml", "65536")
            verdicts = re.findall(r"Test case +\d+ ([A-Z]+)", output)
            expect(source, declared, verdicts, sum(len(batch["batched"]) for batch in batches))


def luogu() -> None:
    """Luogu has no tool, but a real YAML parser can read what it would."""
    default_suite("luogu")
    tests = read_yaml("luogu/config.yml")
    require(set(tests) == {path.name for path in Path("luogu").glob("*.in")}, "other files")
    require(len(tests) <= 100, f"{len(tests)} tests")
    require(sum(test["score"] for test in tests.values()) == 100, "not 100 points")
    inputs = defaultdict(set)
    for name, test in tests.items():
        inputs[test["subtaskId"]].add(Path("luogu", name).read_text())
    everything = set().union(*inputs.values())
    require(inputs[max(inputs)] == everything, "the last subtask must have every test")
