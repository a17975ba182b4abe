"""Counts the mutants of our right solutions that the default suites of some seeds fail.

    scripts/mutants.py SEED...

A mutant has one operator, constant or bound changed. It counts if it compiles, passes the sample,
and is wrong on some map of a large pool or of the suites of one more seed. Finding those mutants is
slow, so they are kept in `target/mutants` until that folder is deleted. In the dialect
`single`, a mutant that no map of the pool shows alone does not count. The status is 1 if a suite
fails under 99% of those that count.
"""

import hashlib
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MALTIUS = os.environ.get("MALTIUS", ROOT / "target/release/maltius")
KEPT = ROOT / "target/mutants"
# The suites of this seed help to tell which mutants are wrong.
POOL_SEED = "987654321"
ACCEPTED = ROOT / "crates/package/assets/solutions/accepted"
SOURCES = [*sorted(ACCEPTED.rglob("*.*")), ROOT / "scripts/yardstick.cpp"]
# Each dialect with its judge's time limit in seconds.
DIALECTS = {"single": 8, "eof": 5}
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

    @property
    def folder(self) -> Path:
        return KEPT / hashlib.sha1(self.source.encode()).hexdigest()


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


def suite(dialect: str, seed: str) -> list[Test]:
    with tempfile.TemporaryDirectory() as folder:
        maltius("suite", "--dialect", dialect, "--seed", seed, "--out", f"{folder}/tests")
        inputs = [path.read_bytes() for path in Path(folder).glob("tests/*.in")]
    # Most mutants fail a short test, which takes the least time.
    return [test_of(maps, DIALECTS[dialect]) for maps in sorted(sorted(inputs), key=len)]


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


def commands(suffix: str, folder: Path) -> tuple[list[str], list[str]]:
    """The command that compiles the mutant in this folder, if it needs one, and that which runs it."""
    path = str(folder / f"Main{suffix}")
    quick = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xshare:auto"]
    return {
        ".cpp": (
            ["g++", "-O1", "-w", "-include", str(KEPT / "standard.h"), "-o", f"{path}.run", path],
            [f"{path}.run"],
        ),
        ".java": (
            ["javac", *(f"-J{flag}" for flag in quick), path],
            ["java", *quick, "-Xmx256m", "-cp", str(folder), "Main"],
        ),
        ".py": ([], [sys.executable, "-S", path]),
    }[suffix]


def build(mutant: Mutant, folder: Path) -> list[str] | None:
    """The command that runs the mutant, unless it does not compile."""
    folder.mkdir(exist_ok=True)
    (folder / f"Main{mutant.suffix}").write_text(mutant.source)
    compiler, command = commands(mutant.suffix, folder)
    if compiler and subprocess.run(compiler, capture_output=True, check=False).returncode != 0:
        return None
    return command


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


def wrong_mutants(every: list[Mutant]) -> list[tuple[Mutant, list[str]]]:
    """The mutants that count, each with the command that runs it."""
    KEPT.mkdir(parents=True, exist_ok=True)
    header = KEPT / "standard.h"
    header.write_text("#include <iostream>\n#include <string>\n#include <vector>\n")
    subprocess.run(["g++", "-O1", header], check=True)
    sample = [test_of((ROOT / "data/sample.txt").read_bytes(), seconds=1)]
    maps = pool() + [test for dialect in DIALECTS for test in joined(suite(dialect, POOL_SEED))]
    for path in SOURCES:
        command = build(Mutant(path.name, path.suffix, path.read_text()), KEPT / "unchanged")
        if command is None or not passes(command, sample + maps):
            sys.exit(f"{path.name} fails unchanged, so its mutants would tell nothing")

    def command_if_wrong(mutant: Mutant) -> list[str] | None:
        folder = mutant.folder
        # This file says that the mutant has been tried. Only a wrong one keeps its folder.
        tried = folder.with_suffix(".tried")
        if not tried.exists():
            command = build(mutant, folder)
            if command is None or not passes(command, sample) or passes(command, maps):
                shutil.rmtree(folder)
            tried.touch()
        return commands(mutant.suffix, folder)[1] if folder.exists() else None

    wrong = []
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        for done, command in enumerate(threads.map(command_if_wrong, every)):
            print(f"{done} of {len(every)}", end="\r", file=sys.stderr)
            if command:
                wrong.append((every[done], command))
    return wrong


def survivors(wrong: list[tuple[Mutant, list[str]]], tests: list[Test]) -> list[Mutant]:
    few_files = joined(tests)

    def survives(mutant: Mutant, command: list[str]) -> bool:
        return passes(command, tests if mutant.suffix == ".cpp" else few_files)

    with ThreadPoolExecutor(os.cpu_count()) as threads:
        results = list(threads.map(lambda pair: survives(*pair), wrong))
    return [mutant for (mutant, _), survived in zip(wrong, results, strict=True) if survived]


def one_map_shows(mutant: Mutant, command: list[str], tests: list[Test]) -> bool:
    """Whether the mutant is wrong on some map of these tests, when it gets that map alone."""
    verdict = mutant.folder / "one-map-shows"
    if not verdict.exists():
        verdict.write_text(json.dumps(not all(passes(command, alone(test)) for test in tests)))
    return bool(json.loads(verdict.read_text()))


def alone(test: Test) -> list[Test]:
    """A test for each map of this one."""
    maps = re.findall(rb"\d+ \d+\n[^\d]+", test.input)
    answers = test.answer.splitlines(keepends=True)
    return [Test(text, answer, 20) for text, answer in zip(maps, answers, strict=True)]


def main() -> None:
    every = [it for path in SOURCES for it in mutants(path)]
    wrong = wrong_mutants(every)
    print(f"Of {len(every)} mutants, {len(wrong)} pass the sample and are wrong.")
    commands_of = dict(wrong)
    known = pool() + suite("eof", POOL_SEED)
    least_share = 1.0
    for seed in sys.argv[1:]:
        for dialect in DIALECTS:
            passed = survivors(wrong, suite(dialect, seed))
            doubtful = passed if dialect == "single" else []
            excused = [it for it in doubtful if not one_map_shows(it, commands_of[it], known)]
            failed, counted = len(wrong) - len(passed), len(wrong) - len(excused)
            print(f"Seed {seed} in {dialect} fails {failed} of {counted} ({failed / counted:.1%}).")
            for mutant in passed:
                verdict = "is wrong only after another map" if mutant in excused else "passes"
                print(f"  {verdict}: {mutant.about}", flush=True)
            least_share = min(least_share, failed / counted)
    sys.exit(least_share < 0.99)


if __name__ == "__main__":
    main()
