"""Times whole processes against the yardstick, and prints the tables of docs/performance.md.

Every command is run once in each of several rounds, and its best time counts. So a busy spell on
the machine slows one round of everything, and not every run of one thing.
"""

import argparse
import math
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MALTIUS = str(ROOT / "target/release/maltius")
YARDSTICK = str(ROOT / "target/yardstick")


@dataclass
class Job:
    command: list[str]
    maps: int
    stdin: Path | None = None
    best: float = math.inf

    def run(self) -> None:
        with open(self.stdin or "/dev/null", "rb") as stdin:
            start = time.perf_counter()
            subprocess.run(self.command, stdin=stdin, stdout=subprocess.DEVNULL, check=True)
        self.best = min(self.best, time.perf_counter() - start)

    @property
    def micros(self) -> float:
        return 1e6 * self.best / self.maps


@dataclass
class Maps:
    path: Path
    count: int

    @staticmethod
    def read(path: Path) -> "Maps":
        return Maps(path, sum(line[:1].isdigit() for line in path.read_text().splitlines()))

    def repeated(self, at_least: int, folder: Path) -> "Maps":
        copies = -(-at_least // self.count)
        path = folder / f"{self.path.stem}-{at_least}.txt"
        text = self.path.read_bytes()
        with path.open("wb") as file:
            for _ in range(copies):
                file.write(text)
        return Maps(path, copies * self.count)

    def yardstick(self) -> Job:
        return Job([YARDSTICK], self.count, self.path)


def check_answers(maps: Maps, engine: str) -> None:
    with maps.path.open("rb") as stdin:
        expected = subprocess.check_output([YARDSTICK], stdin=stdin)
    if subprocess.check_output([MALTIUS, "solve", "--engine", engine, maps.path]) != expected:
        sys.exit(f"{maps.path}: our answers are not the yardstick's")


def seconds_and_mib(arguments: list[str], piped_maps: int = 0) -> tuple[float, float]:
    """Goes through GNU time, since a child of ours would start at Python's own peak."""
    generate = [MALTIUS, "generate", "--quiet", "--count", str(piped_maps or 1)]
    with subprocess.Popen(generate, stdout=subprocess.PIPE) as source:
        done = subprocess.run(
            ["time", "--format", "%e %M", MALTIUS, *arguments],
            stdin=source.stdout if piped_maps else subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=True,
        )
        source.communicate()
    seconds, kib = done.stderr.split()[-2:]
    return float(seconds), int(kib) / 1024


def table(header: list[str], rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(header, *rows)]
    print()
    for row in [header, ["-" * width for width in widths], *rows]:
        print("| " + " | ".join(map(str.ljust, row, widths)) + " |", flush=True)


def speed(mix: Maps, engine: str, rounds: int, folder: Path) -> None:
    slow = Maps.read(ROOT / "data/slow.txt")
    many, some = mix.repeated(600_000, folder), mix.repeated(30_000, folder)
    much_slow = slow.repeated(50_000, folder)
    yardstick, slow_yardstick = mix.yardstick(), slow.repeated(200, folder).yardstick()
    out = ["--out", str(folder / "maps.csv")]
    # Each work's name, arguments, maps, yardstick, least ratio and aim.
    works: list[tuple[str, list[str], int, Job, int, int]] = [
        ("`solve`", ["solve", str(many.path)], many.count, yardstick, 5000, 20000),
        (
            "`analyze FILE --out`",
            ["analyze", str(many.path), *out],
            many.count,
            yardstick,
            3000,
            10000,
        ),
        (
            "`analyze --count N --size 30x30`",
            ["analyze", "--count", "300000", "--size", "30x30"],
            300_000,
            yardstick,
            1000,
            3000,
        ),
        (
            "`analyze FILE --all-starts`",
            ["analyze", str(some.path), "--all-starts"],
            some.count,
            yardstick,
            120,
            400,
        ),
        (
            "`solve` on `slow.txt`",
            ["solve", str(much_slow.path)],
            much_slow.count,
            slow_yardstick,
            100,
            300,
        ),
    ]
    pairs = [
        [
            Job([MALTIUS, *arguments, "--quiet", "--engine", engine, "--threads", n], maps)
            for n in "12"
        ]
        for _, arguments, maps, *_ in works
    ]
    for _ in range(rounds):
        for job in [yardstick, slow_yardstick, *(job for pair in pairs for job in pair)]:
            job.run()

    print(f"The yardstick takes {yardstick.micros / 1000:.1f} ms a map of {mix.path.name},")
    print(f"and {slow_yardstick.micros / 1000:.1f} ms a map of slow.txt.")
    table(
        ["Work", "µs a map", "Times the yardstick", "Target", "Aim", "Two threads against one"],
        [
            [
                name,
                f"{one.micros:.2f}",
                f"{base.micros / one.micros:,.0f}",
                f"{least:,}",
                f"{aim:,}",
                f"{one.best / two.best:.2f}",
            ]
            for (name, _, _, base, least, aim), (one, two) in zip(works, pairs)
        ],
    )


def growth(engine: str) -> None:
    rows = []
    for count in (1000, 100_000, 10_000_000):
        options = ["--quiet", "--engine", engine]
        analyze = ["analyze", *options, "--out", "/dev/null"]
        seconds, generated = seconds_and_mib([*analyze, "--count", str(count)])
        piped = [seconds_and_mib(command, count)[1] for command in (analyze, ["solve", *options])]
        rows.append([f"{count:,}", f"{seconds:.2f}", *(f"{m:.0f}" for m in [generated, *piped])])
    table(["Maps", "`analyze`, s", "MiB, generated", "MiB, piped", "MiB, `solve`"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--maps", type=Path, default=ROOT / "data/mix.txt", metavar="FILE")
    parser.add_argument("--engine", default="auto")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--speed-only", action="store_true", help="leave out the table of memory")
    args = parser.parse_args()

    mix = Maps.read(args.maps)
    check_answers(mix, args.engine)
    with tempfile.TemporaryDirectory() as folder:
        speed(mix, args.engine, args.rounds, Path(folder))
    if not args.speed_only:
        growth(args.engine)


if __name__ == "__main__":
    main()
