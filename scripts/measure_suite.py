"""Counts the wrong solutions of one program that a folder of tests fails.

    scripts/measure_suite.py TESTS PROGRAM

TESTS is a folder of `NN.in` and `NN.out`, as `maltius suite` writes it. `PROGRAM list` prints the
names of its wrong solutions, and `PROGRAM NAME` answers the maps on its standard input.
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

# No judge of this problem allows more.
TIME_LIMIT_SECONDS = 10


def by_cost(folder: Path) -> list[Path]:
    """The inputs, the quickest first, since most wrong solutions fail a quick one."""

    def cost(test: Path) -> int:
        text = test.read_text()
        maps = text.count("Q")
        return (len(text) - text.count("#")) ** 2 // maps

    return sorted(folder.glob("*.in"), key=cost)


def fails(command: Sequence[str | Path], test: Path) -> bool:
    """Whether the command crashes, runs out of time or prints another answer."""
    try:
        output = subprocess.check_output(
            command, input=test.read_bytes(), stderr=subprocess.DEVNULL, timeout=TIME_LIMIT_SECONDS
        )
    except subprocess.SubprocessError:
        return True
    return output != test.with_suffix(".out").read_bytes()


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    tests, program = by_cost(Path(sys.argv[1])), Path(sys.argv[2]).resolve()
    names = subprocess.check_output([program, "list"], text=True).split()
    survivors = [name for name in names if not any(fails([program, name], it) for it in tests)]
    print(f"failed {len(names) - len(survivors)} of {len(names)}")
    for name in survivors:
        print(f"passes: {name}")


if __name__ == "__main__":
    main()
