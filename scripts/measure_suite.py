"""Counts the wrong solutions of one program that a folder of tests fails.

    scripts/measure_suite.py TESTS PROGRAM

TESTS is a folder of `NN.in` and `NN.out`, as `maltius suite` writes it. `PROGRAM list` prints the
names of its wrong solutions, and `PROGRAM NAME` answers the maps on its standard input.
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

TIME_LIMIT_SECONDS = 120


def by_cost(folder: Path) -> list[Path]:
    """The inputs, the quickest first, since most wrong solutions fail a quick one."""

    def cost(test: Path) -> int:
        text = test.read_text()
        maps = text.count("Q")
        return (len(text) - text.count("#")) ** 2 // maps

    return sorted(folder.glob("*.in"), key=cost)


def first_failed(command: Sequence[str | Path], tests: Sequence[Path]) -> Path | None:
    """The first test on which the command crashes or prints another answer."""
    for test in tests:
        run = subprocess.run(
            command,
            input=test.read_bytes(),
            capture_output=True,
            timeout=TIME_LIMIT_SECONDS,
            check=False,
        )
        if run.returncode != 0 or run.stdout != test.with_suffix(".out").read_bytes():
            return test
    return None


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    tests, program = by_cost(Path(sys.argv[1])), Path(sys.argv[2]).resolve()
    names = subprocess.check_output([program, "list"], text=True).split()
    survivors = [name for name in names if first_failed([program, name], tests) is None]
    print(f"failed {len(names) - len(survivors)} of {len(names)}")
    for name in survivors:
        print(f"passes: {name}")


if __name__ == "__main__":
    main()
