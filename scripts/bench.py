"""Times whole processes against the yardstick, and prints the tables of docs/performance.md.

Every command is run once in each of several rounds, and its best time counts. So a busy spell on
the machine slows one round of everything, and not every run of one thing.
"""

import argparse
import csv
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MALTIUS = str(ROOT / "target/release/maltius")
YARDSTICK = str(ROOT / "target/yardstick")
PYTHON = ROOT / "target/python/bin/python"

ANALYZE_AN_ARRAY = """
import sys, time, maltius
boards = maltius.read(sys.argv[1]).to_numpy()
start = time.perf_counter()
maltius.analyze(boards, threads=1)
print(time.perf_counter() - start)
"""


@dataclass
class Job:
    command: list[str]
    maps: int
    stdin: Path | None = None
    # So many copies of the command run at once.
    copies: int = 1
    # The command prints its own seconds, which leave out its start.
    times_itself: bool = False
    seconds: list[float] = field(default_factory=list)

    def run(self) -> None:
        with open(self.stdin or "/dev/null", "rb") as stdin:
            stdout = subprocess.PIPE if self.times_itself else subprocess.DEVNULL
            start = time.perf_counter()
            runs = [
                subprocess.Popen(self.command, stdin=stdin, stdout=stdout)
                for _ in range(self.copies)
            ]
            outputs = [run.communicate()[0] for run in runs]
        seconds = time.perf_counter() - start
        if any(run.returncode for run in runs):
            sys.exit(f"failed: {' '.join(self.command)}")
        self.seconds.append(float(outputs[0]) if self.times_itself else seconds)

    @property
    def best(self) -> float:
        return min(self.seconds)

    @property
    def micros(self) -> float:
        return 1e6 * self.best / (self.maps * self.copies)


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

    def one_by_one(self, folder: Path) -> list["Maps"]:
        texts = re.findall(r"\d+ \d+\n\D+", self.path.read_text())
        paths = [folder / f"{self.path.stem}-map-{number}.txt" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text)
        return [Maps(path, 1) for path in paths]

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


def command(binary: str, arguments: list[str], engine: str, threads: int = 1) -> list[str]:
    return [binary, *arguments, "--quiet", "--engine", engine, "--threads", str(threads)]


def has_command(binary: str, name: str) -> bool:
    return (
        subprocess.run([binary, name, "--help"], capture_output=True, check=False).returncode == 0
    )


def run_all(jobs: list[Job], rounds: int) -> None:
    for _ in range(rounds):
        for job in jobs:
            job.run()


def works(mix: Maps, folder: Path) -> dict[str, tuple[list[str], int]]:
    """The arguments of each row of the first table, and the number of maps that they stand for."""

    def on_file(words: str, at_least: int) -> tuple[list[str], int]:
        maps = mix.repeated(at_least, folder)
        return [*words.split(), str(maps.path)], maps.count

    def generated(options: str, count: int) -> tuple[list[str], int]:
        return ["analyze", "--size", "30x30", "--count", str(count), *options.split()], count

    census = ["census", "--size", "5x4", "--shard", "1/10"]
    summary = subprocess.check_output([MALTIUS, *census, "--quiet", "--summary", "-"], text=True)
    counted = int(next(csv.DictReader(summary.splitlines()))["maps"])
    return {
        "`solve FILE`": on_file("solve", 1_000_000),
        "`analyze FILE --out`": on_file("analyze --out /dev/null", 600_000),
        "`analyze FILE --all-starts`": on_file("analyze --all-starts", 40_000),
        "`moves FILE --out`": on_file("moves --out /dev/null", 3_000),
        "`analyze`": generated("", 400_000),
        "`analyze --features --out`": generated("--features --out /dev/null", 150_000),
        "`analyze --by lead`": generated("--by lead", 150_000),
        "`analyze --all-starts`": generated("--all-starts", 40_000),
        "`analyze --family lasso`": generated("--family lasso", 120_000),
        "`analyze --family rubble --walls 0.6`": generated("--family rubble --walls 0.6", 60_000),
        "`analyze --family uniform --walls 0.4`": generated("--family uniform --walls 0.4", 300),
        "`census --size 5x4`": (census, counted),
    }


def speed(mix: Maps, args: argparse.Namespace, folder: Path) -> None:
    def jobs_of(arguments: list[str], maps: int) -> list[Job]:
        comparable = args.against and has_command(args.against, arguments[0])
        others = [args.against] if comparable else []
        return [
            Job(command(MALTIUS, arguments, args.engine), maps),
            Job(command(MALTIUS, arguments, args.engine, threads=2), maps),
            Job(command(MALTIUS, arguments, args.engine), maps, copies=2),
            *(Job(command(other, arguments, args.engine), maps) for other in others),
        ]

    jobs = {name: jobs_of(*work) for name, work in works(mix, folder).items() if args.only in name}
    many = mix.repeated(600_000, folder)
    yardstick = mix.yardstick()
    array = Job(
        [str(PYTHON), "-c", ANALYZE_AN_ARRAY, str(many.path)], many.count, times_itself=True
    )
    arrays = [array] if PYTHON.exists() and args.engine == "auto" else []
    run_all([yardstick, *arrays, *(job for row in jobs.values() for job in row)], args.rounds)

    def figures(name: str, job: Job) -> list[str]:
        # The yardstick's time is for maps of 30x30, so it says nothing about the census.
        ratio = "" if "census" in name else f"{yardstick.micros / job.micros:,.0f}"
        return [name, f"{job.micros:,.3g}" if job.micros < 100 else f"{job.micros:,.0f}", ratio]

    def threads_against_processes(two: Job, apart: Job) -> float:
        pairs = zip(two.seconds, apart.seconds, strict=True)
        return statistics.median(processes / 2 / threads for threads, processes in pairs)

    rows = [
        [*figures(name, one), f"{threads_against_processes(two, apart):.2f}"]
        + [f"{other.best / one.best:.2f}" for other in others]
        for name, (one, two, apart, *others) in jobs.items()
    ]
    rows += [figures("`maltius.analyze(array)`", job) for job in arrays]
    print(f"The yardstick takes {yardstick.micros / 1000:.1f} ms a map of {mix.path.name}.")
    header = ["Work", "µs a map", "Times the yardstick", "Two threads against two processes"]
    header += [f"Times {args.against}"] if args.against else []
    table(header, [row + [""] * (len(header) - len(row)) for row in rows])


def worst_maps(args: argparse.Namespace, folder: Path) -> None:
    rows = []
    for source in (ROOT / "data/worst.txt", ROOT / "crates/suite/assets/records/slowest.txt"):
        check_answers(Maps.read(source), args.engine)
        for number, single in enumerate(Maps.read(source).one_by_one(folder)):
            many, yardstick = single.repeated(2000, folder), single.repeated(10, folder).yardstick()
            ours = Job(command(MALTIUS, ["solve", str(many.path)], args.engine), many.count)
            run_all([yardstick, ours], args.rounds)
            ratio = f"{yardstick.micros / ours.micros:,.0f}"
            rows.append([f"`{source.name}`, map {number}", f"{ours.micros:.0f}", ratio])
    table(["`solve` on", "µs", "Times the yardstick on that map"], rows)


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
    parser.add_argument("--against", metavar="BINARY", help="another build to compare with")
    parser.add_argument("--only", default="", metavar="TEXT", help="time only rows with this text")
    parser.add_argument("--speed-only", action="store_true", help="print only the first table")
    args = parser.parse_args()

    mix = Maps.read(args.maps)
    check_answers(mix, args.engine)
    with tempfile.TemporaryDirectory() as folder:
        speed(mix, args, Path(folder))
        if not args.speed_only:
            worst_maps(args, Path(folder))
            growth(args.engine)


if __name__ == "__main__":
    main()
