"""Has the judges' own tools check fresh packages. Run it through check-packages.sh."""

import importlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

MALTIUS = Path(sys.argv[1]).resolve()
SOLUTIONS = Path(__file__).resolve().parent.parent / "crates/judge/assets/solutions"
NAME = "queenscase"

# Each of these characters means something to YAML, LaTeX or HTML.
AWKWARD_TITLE = 'Reine d\'été: "R&D" <b>_1^2 ~ [x]'

# `oj` has no flag against its search for updates.
OJ = """
import onlinejudge_command.main as oj
oj.update_checking.run = lambda: True
oj.main()
"""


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


def suite(out: str, options: str, *more: str) -> None:
    run(MALTIUS, "suite", "--out", out, *options.split(), *more)


def read_yaml(path: str) -> Any:
    return importlib.import_module("yaml").safe_load(Path(path).read_text(encoding="utf-8"))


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
    suite(NAME, "--format kattis")
    require_every_kind_of_solution()
    verifyproblem()


def kattis_with_few_tests() -> None:
    suite(f"{NAME}.zip", "--format kattis --tests 8 --memory-limit 64 --title", AWKWARD_TITLE)
    shutil.unpack_archive(f"{NAME}.zip")
    require(read_yaml(f"{NAME}/problem.yaml")["name"] == AWKWARD_TITLE, "the title has changed")
    verifyproblem()


def domjudge() -> None:
    suite(f"{NAME}.zip", "--format domjudge --dialect eof --seed 1")
    shutil.unpack_archive(f"{NAME}.zip", NAME)
    require_every_kind_of_solution()
    run("tidy", "-errors", "-quiet", f"{NAME}/problem.html")
    verifyproblem("-t", Path(NAME, "domjudge-problem.ini").read_text().split()[-1])


def icpc() -> None:
    suite(f"{NAME}.zip", "--format icpc --dialect zero --seed 2")
    shutil.unpack_archive(f"{NAME}.zip")
    require_every_kind_of_solution()
    bt("validate", "run", "pdf")


def icpc_validators() -> None:
    for dialect in ("single", "eof"):
        options = f"--format icpc --dialect {dialect} --tests 10 --time-limit 2.5 --title"
        suite(NAME, options, AWKWARD_TITLE)
        bt("validate")
        shutil.rmtree(NAME)


def dmoj() -> None:
    suite(f"{NAME}.zip", "--format dmoj --dialect zero --seed 3")
    shutil.unpack_archive(f"{NAME}.zip", f"problems/{NAME}")
    batches = read_yaml(f"problems/{NAME}/init.yml")["test_cases"]
    require(sum(batch["points"] for batch in batches) == 100, "the points must sum to 100")
    Path("judge.yml").write_text(
        f"problem_storage_globs: ['{Path.cwd()}/problems/*']\n"
        f"runtime: {{g++17: {shutil.which('g++')}}}\n"
    )
    for source, declared in examples(".cpp"):
        judge = ["dmoj-cli", "-c", "judge.yml", "-e", "CPP17", "--no-ansi", "--"]
        output = run(*judge, "submit", NAME, "CPP17", source, "-tl", "1", "-ml", "65536")
        verdicts = re.findall(r"Test case +\d+ ([A-Z]+)", output)
        expect(source, declared, verdicts, sum(len(batch["batched"]) for batch in batches))


def plain() -> None:
    suite("tests", "--seed 4")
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


def hydro_and_luogu() -> None:
    """Neither has a tool, but a real YAML parser can read what they would."""
    suite("hydro", "--format hydro")
    subtasks = read_yaml("hydro/config.yaml")["subtasks"]
    named = {name for subtask in subtasks for case in subtask["cases"] for name in case.values()}
    require(named | {"config.yaml"} == set(os.listdir("hydro")), "hydro: files and config differ")
    require(sum(subtask["score"] for subtask in subtasks) == 100, "hydro: not 100 points")

    suite("luogu", "--format luogu")
    tests = read_yaml("luogu/config.yml")
    require(set(tests) == {path.name for path in Path("luogu").glob("*.in")}, "luogu: other files")
    require(sum(test["score"] for test in tests.values()) == 100, "luogu: not 100 points")


def main() -> None:
    checks: list[Callable[[], None]] = [
        *(kattis, kattis_with_few_tests, domjudge, icpc, icpc_validators),
        *(dmoj, plain, hydro_and_luogu),
    ]
    by_name = {check.__name__: check for check in checks}
    require(set(sys.argv[2:]) <= set(by_name), f"the checks are: {' '.join(by_name)}")
    for name in sys.argv[2:] or by_name:
        start = time.monotonic()
        with tempfile.TemporaryDirectory() as folder:
            # The tools keep builds, and `bt` the UUIDs that it has seen.
            os.environ.update(TMPDIR=folder, XDG_CONFIG_HOME=folder, XDG_CACHE_HOME=folder)
            os.chdir(folder)
            by_name[name]()
            os.chdir(SOLUTIONS)
        print(f"ok  {name} ({time.monotonic() - start:.0f} s)", flush=True)


main()
