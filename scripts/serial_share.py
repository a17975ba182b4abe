"""Measures the serial share of each command, and prints what Amdahl's law predicts for 64 cores.

The serial share is the part of a command's CPU time that only one thread at a time can do. Two
cores cannot show a small share in the wall time, so `perf` samples the call stacks of a run on two
threads instead. A sample counts as serial in two cases:

- It is from the main thread, which starts the command and ends it.
- Its stack holds `pipeline::serially`, which marks all work that is done under a lock.

The samples are of CPU time, so other load on the machine hardly changes the result. Time in the
kernel counts too, which needs root or a `kernel.perf_event_paranoid` of at most 1. Each output goes
to a file, and the table also gives the part of the serial share that is spent in writing it.

The prediction leaves out what only a large machine shows, such as the limits of its memory and its
disk. Threads that slow each other down show in the last column: it is the CPU time of a run on two
threads, divided by the mean of two runs on one thread that go on at the same time.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from bench import MALTIUS, ROOT, Maps, command, table

CORES = 64
MARKER = "pipeline::serially"


def commands(folder: Path, scale: float) -> dict[str, list[str]]:
    """At scale 1, each command takes about a second. Outputs go to real files."""

    def count(maps: int) -> list[str]:
        return ["--count", str(int(scale * maps))]

    mix = Maps.read(ROOT / "data/mix.txt")
    many, few = (str(mix.repeated(int(scale * maps), folder).path) for maps in (1_000_000, 6000))
    return {
        "solve FILE": ["solve", many],
        "analyze FILE": ["analyze", many],
        "analyze FILE --out": ["analyze", many, "--out", "-"],
        "analyze --count N": ["analyze", *count(700_000)],
        "analyze --count N --by lead": ["analyze", *count(700_000), "--by", "lead"],
        "generate --count N": ["generate", *count(700_000)],
        "census --size 5x4": ["census", "--size", "5x4"],
        "moves FILE --out": ["moves", few, "--out", "-"],
    }


def cpu_seconds(arguments: list[str], copies: int, folder: Path) -> float:
    """The mean CPU time of so many copies of a command, which run at the same time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    runs = []
    for copy in range(copies):
        with (folder / f"output-{copy}").open("wb") as output:
            runs.append(subprocess.Popen(arguments, stdout=output))
    statuses = [run.wait() for run in runs]
    if any(statuses):
        sys.exit(f"failed: {' '.join(arguments)}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime) / copies


def count_samples(arguments: list[str], folder: Path) -> tuple[int, int, int]:
    """Counts all samples, the serial samples, and the serial samples that write output."""
    data = str(folder / "perf.data")
    record = ["perf", "record", "--quiet", "--event", "cpu-clock:uk", "--freq", "2000"]
    record += ["--call-graph", "dwarf,16384", "--mmap-pages", "64M", "--output", data]
    cpu_seconds([*record, *arguments], 1, folder)
    script = ["perf", "script", "--input", data, "--no-inline", "--fields", "pid,tid,ip,sym"]
    samples = subprocess.check_output(script, text=True).strip().split("\n\n")

    def is_serial(sample: str) -> bool:
        process, thread = sample.split()[0].split("/")
        return process == thread or MARKER in sample

    if not any("pipeline::" in sample for sample in samples):
        sys.exit("perf cannot read the call stacks; it needs a binary that has its symbols")
    serial = [sample for sample in samples if is_serial(sample)]
    return len(samples), len(serial), sum("sys_write" in sample for sample in serial)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--binary", default=MALTIUS)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of maps")
    parser.add_argument("--rounds", type=int, default=3, help="runs for the ratio of CPU times")
    args = parser.parse_args()

    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for title, arguments in commands(folder, args.scale).items():
            one, two = (command(args.binary, arguments, "auto", threads) for threads in (1, 2))
            samples, serial, writing = count_samples(two, folder)
            share = serial / samples
            gain = 1 / (share + (1 - share) / CORES)
            ratio = statistics.median(
                cpu_seconds(two, 1, folder) / cpu_seconds(one, 2, folder)
                for _ in range(args.rounds)
            )
            shares = [f"{share:.1%}", f"{writing / samples:.1%}"]
            rows.append([f"`{title}`", f"{samples:,}", *shares, f"{gain:.0f}", f"{ratio:.2f}"])
    header = ["Work", "Samples", "Serial share", "In writing", f"Predicted gain on {CORES} cores"]
    table([*header, "CPU time, two threads against one"], rows)


if __name__ == "__main__":
    main()
