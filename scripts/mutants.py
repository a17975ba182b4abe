"""Counts the mutants of our right solutions that the default suites fail.

A mutant has one operator, constant or bound changed. It counts if it compiles, passes the sample,
and is wrong on some map of a suite or of a large pool. The status is 1 if a suite fails under 99%.
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MALTIUS = ROOT / "target/release/maltius"
ACCEPTED = ROOT / "crates/package/assets/solutions/accepted"
SOURCES = [*sorted(ACCEPTED.rglob("*.*")), ROOT / "scripts/yardstick.cpp"]
DIALECTS = ("single", "eof")
MOST_BYTES = 1 << 30

# An operator may become any other of its group.
OPERATORS = [
    *("< <= > >= == !=", "+ - *", "* / %", "<< >>", "& | ^", "&& ||", "and or"),
    *("&= |= ^=", "+= -=", "++ --", "true false", "'E' '#' '.' 'Q' 'A'", '"E" "#" "." "Q" "A"'),
]
TOKEN = re.compile(
    r"""//.*|^#.*|^ +# .*|"{3}[^"]*"{3}|"[^"]*"|'.'|\w+|[-+*/%<>=!&|^]+|~""", re.MULTILINE
)


@dataclass(frozen=True)
class Test:
    input: bytes
    answer: bytes
    seconds: float


@dataclass(frozen=True)
class Mutant:
    about: str
    suffix: str
    source: str


def replacements(token: str, before: str) -> set[str]:
    if token.isdigit():
        number = int(token)
        near = [number + change for change in (-2, -1, 1, 2)]
        return {str(n) for n in (*near, *(number * tenths // 10 for tenths in (0, 5, 7, 9)))}
    if token in ("!", "~", "not"):
        return {""}
    groups = [group.split() for group in OPERATORS]
    changed = {other for group in groups if token in group for other in group}
    # A name after a comparison or an operator may be a bound.
    if token.isidentifier() and re.search(r"[-+*/%<>=] $", before):
        changed |= {f"({token} - 1)", f"({token} + 1)", f"({token} / 2)"}
    return changed


def mutants(path: Path) -> Iterator[Mutant]:
    source = path.read_text()
    for token in TOKEN.finditer(source):
        before, after = source[: token.start()], source[token.end() :]
        # Brackets of templates and generics are no operators, and have no spaces around them.
        if token[0] in ("<", ">", ">>", "&") and not before.endswith(" "):
            continue
        for new in sorted(replacements(token[0], before) - {token[0]}):
            new = new.replace(" / 2", " // 2") if path.suffix == ".py" else new
            line = before.count("\n") + 1
            yield Mutant(
                f"{path.name}:{line}: `{token[0]}` to `{new}`", path.suffix, before + new + after
            )


def maltius(*arguments: str | Path, given: bytes = b"") -> bytes:
    return subprocess.check_output([MALTIUS, *arguments, "--quiet"], input=given)


def test_of(maps: bytes, seconds: float = 20) -> Test:
    return Test(maps, maltius("solve", given=maps), seconds)


def suite(dialect: str, seed: str, folder: Path) -> list[Test]:
    maltius("suite", "--dialect", dialect, "--seed", seed, "--out", folder / dialect)
    return [test_of(path.read_bytes()) for path in sorted((folder / dialect).glob("*.in"))]


def joined(tests: list[Test]) -> list[Test]:
    """The tests in three files, for a program that is slow to start and keeps no state."""
    third = len(tests) // 3
    parts = (tests[:third], tests[third : 2 * third], tests[2 * third :])
    return [test_of(b"".join(test.input for test in part)) for part in parts]


def pool() -> list[Test]:
    """Maps that owe nothing to a suite: of many sizes and every outcome, and the tricky ones."""
    counts = {
        "4x3": 300,
        "3x6": 300,
        "6": 300,
        "9x7": 100,
        "14": 20,
        "30x3": 20,
        "3x30": 20,
        "30": 4,
    }

    def of_size(size: str) -> bytes:
        options = ["--size", size, "--count", str(counts[size]), "--seed", "99"]
        outcomes = ("escape", "catch", "draw", "fork")
        return b"".join(maltius("generate", *options, "--outcome", it) for it in outcomes)

    return [
        test_of(b"".join(map(of_size, counts))),
        test_of((ROOT / "data/tricky.txt").read_bytes()),
    ]


def build(mutant: Mutant, folder: Path, header: Path) -> list[str] | None:
    """The command that runs the mutant, unless it does not compile."""
    path = folder / f"Main{mutant.suffix}"
    path.write_text(mutant.source)
    quick = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto"]
    compiler, command = {
        ".cpp": (
            ["g++", "-O1", "-w", "-include", str(header), "-o", f"{path}.run"],
            [f"{path}.run"],
        ),
        ".java": (
            ["javac", *(f"-J{flag}" for flag in quick)],
            ["java", *quick, "-Xmx256m", "-cp", str(folder), "Main"],
        ),
        ".py": ([], [sys.executable, "-S", str(path)]),
    }[mutant.suffix]
    is_built = (
        not compiler
        or subprocess.run([*compiler, path], capture_output=True, check=False).returncode == 0
    )
    return command if is_built else None


def passes(command: list[str], tests: list[Test]) -> bool:
    def passes_one(test: Test) -> bool:
        with tempfile.TemporaryFile() as output:
            pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.DEVNULL}
            with subprocess.Popen(command, stdout=output, **pipes) as run:  # type: ignore[call-overload]
                resource.prlimit(run.pid, resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))
                if command[0] != "java":
                    resource.prlimit(run.pid, resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
                try:
                    run.communicate(test.input, timeout=test.seconds)
                except subprocess.TimeoutExpired:
                    run.kill()
            output.seek(0)
            return bool(run.returncode == 0 and output.read() == test.answer)

    return all(map(passes_one, tests))


def main() -> None:
    seed = sys.argv[1] if sys.argv[1:] else "0"
    work = tempfile.TemporaryDirectory()
    header = Path(work.name, "standard.h")
    header.write_text("#include <iostream>\n#include <string>\n#include <vector>\n")
    subprocess.run(["g++", "-O1", header], check=True)
    sample, maps = [test_of((ROOT / "data/sample.txt").read_bytes(), seconds=1)], pool()
    suites = {dialect: suite(dialect, seed, Path(work.name)) for dialect in DIALECTS}
    few_files = {dialect: joined(tests) for dialect, tests in suites.items()}

    def dialects_passed(mutant: Mutant) -> list[str] | None:
        """`None` stands for a mutant that does not count."""
        with tempfile.TemporaryDirectory() as folder:
            command = build(mutant, Path(folder), header)
            if command is None or not passes(command, sample):
                return None
            files = suites if mutant.suffix == ".cpp" else few_files
            passed = [dialect for dialect in DIALECTS if passes(command, files[dialect])]
            return None if len(passed) == len(DIALECTS) and passes(command, maps) else passed

    for path in SOURCES:
        command = build(Mutant(path.name, path.suffix, path.read_text()), Path(work.name), header)
        if command is None or not passes(command, sample + few_files["eof"]):
            sys.exit(f"{path.name} fails unchanged, so its mutants would tell nothing")

    every = [it for path in SOURCES for it in mutants(path)]
    counted: list[list[str]] = []
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        for done, passed in enumerate(threads.map(dialects_passed, every)):
            print(f"{done} of {len(every)}", end="\r", file=sys.stderr)
            if passed is not None:
                counted.append(passed)
            if passed:
                print(f"passes in {' and '.join(passed)}: {every[done].about}", flush=True)
    failed = {it: sum(it not in passed for passed in counted) for it in DIALECTS}
    print(f"Of {len(every)} mutants, {len(counted)} pass the sample and are wrong.")
    for dialect, count in failed.items():
        print(f"The suite in {dialect} fails {count} ({count / len(counted):.1%}).")
    sys.exit(min(failed.values()) < 0.99 * len(counted))


if __name__ == "__main__":
    main()
