"""Prints reports/README.md, with every number taken from the study's summaries."""

import csv
import itertools
import math
import statistics
import sys
import textwrap
from pathlib import Path

Row = dict[str, str]

CELLS = 900


def read(path: str) -> list[Row]:
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def rate(row: Row, outcome: str, end: str = "rate") -> float:
    return 100 * float(row[f"{outcome}_{end}"])


def with_interval(row: Row, outcome: str) -> str:
    value, low, high = (rate(row, outcome, end) for end in ("rate", "low", "high"))
    return f"{value:.2f}% ({low:.2f} to {high:.2f})"


def share(row: Row) -> float:
    return float(row["wall_fraction"])


def lines(rows: list[Row]) -> dict[tuple[str, str], list[Row]]:
    """The rows of each family and number of exits, by rising walls."""
    ordered = sorted(rows, key=lambda row: (row["family"], int(row["exits"]), share(row)))
    groups = itertools.groupby(ordered, key=lambda row: (row["family"], row["exits"]))
    return {key: list(group) for key, group in groups}


def crossing(rows: list[Row]) -> tuple[float, float]:
    """The number of walls at which a straight line through catches less draws is zero, and how far
    its 95% interval reaches. The two rates' errors are added, which is safe however they covary."""
    walls = [round(share(row) * CELLS) for row in rows]
    leads = [rate(row, "catch") - rate(row, "draw") for row in rows]
    slope, intercept = statistics.linear_regression(walls, leads)
    zero, middle = -intercept / slope, statistics.mean(walls)
    if not walls[0] <= zero <= walls[-1]:
        sys.exit(f"the crossing is near {zero:.1f} walls, outside {walls}; move that window")
    reach = max(
        sum(rate(row, outcome, "high") - rate(row, outcome, "low") for outcome in ("catch", "draw"))
        for row in rows
    )
    spread = sum((count - middle) ** 2 for count in walls)
    return zero, reach / 2 / slope * math.sqrt(1 / len(rows) + (zero - middle) ** 2 / spread)


def bracket(rows: list[Row]) -> str:
    """The two densities of the coarse study between which catches clearly overtake draws."""
    before = [row for row in rows if rate(row, "catch", "high") < rate(row, "draw", "low")]
    after = [row for row in rows if rate(row, "catch", "low") > rate(row, "draw", "high")]
    return f"between {share(before[-1]):.0%} and {share(after[0]):.0%}"


def crossing_table(coarse: list[Row], fine: list[Row]) -> str:
    table = ["| Family | Exits | Share of walls | Walls, of 900 |", "|---|---|---|---|"]
    windows = lines(fine)
    for (family, exits), rows in lines(coarse).items():
        cells = [bracket(rows), ""]
        if (family, exits) in windows:
            zero, reach = crossing(windows[family, exits])
            cells = [f"{zero / CELLS:.2%}", f"{zero:.1f} ± {reach:.1f}"]
        table.append(f"| `{family}` | {exits} | {' | '.join(cells)} |")
    return "\n".join(table)


def findings(rows: list[Row]) -> list[str]:
    by_line = lines(rows)

    def span(exits: str) -> str:
        rates = [rate(row, "escape") for row in rows if row["exits"] == exits]
        return f"{min(rates):.0f}% to {max(rates):.0f}%"

    def catches(family: str) -> str:
        [row] = [row for row in by_line[family, "1"] if share(row) == 0.7]
        return f"{with_interval(row, 'catch')} in `{family}`"

    def fork_peak(family: str) -> str:
        own = (row for row in rows if row["family"] == family)
        row = max(own, key=lambda row: rate(row, "fork"))
        place = f"{share(row):.0%} walls and {row['exits']} exits"
        return f"{with_interval(row, 'fork')} in `{family}`, with {place}"

    return [
        (
            f"**Exits decide whether she escapes.** With one she does from {span('1')} of the starts, "
            f"whatever the walls and the family. With eight it is {span('8')}."
        ),
        (
            "**The way in which walls are drawn decides between a catch and a draw.** With 70% walls "
            f"and one exit, catches are {catches('rubble')}, but {catches('uniform')}. She is caught "
            "only where she gets first to no loop."
        ),
        (
            f"**Forks are rare everywhere.** They peak at {fork_peak('rubble')}, and at "
            f"{fork_peak('uniform')}. A peak is the highest of many estimates, so it leans high."
        ),
    ]


def main() -> None:
    coarse, fine = read(sys.argv[1]), read(sys.argv[2])
    commands, game = textwrap.indent(Path(sys.argv[3]).read_text(), "    "), sys.argv[4]
    points = (textwrap.fill(f"- {text}", 100, subsequent_indent="  ") for text in findings(coarse))
    layouts = sum(int(row["layouts"]) for row in coarse + fine)
    newline = "\n"
    print(f"""\
# How the game's outcome depends on walls and exits

A study of {layouts:,} layouts of 30×30, each solved exactly for every pair of starts. In
[`uniform`](../docs/families.md#the-uniform-family) all connected maps are equally likely, and `rubble` adds walls one at a time
and keeps the floor connected. Brackets and ± give 95% intervals, [taken over layouts](../docs/analysts.md#all-starts).

![Every outcome against the share of walls, by family and number of exits](outcomes.svg)

{newline.join(points)}

![The escape rate against the share of walls, with a line for each number of exits](chances.svg)

## Where catches overtake draws

{crossing_table(coarse, fine)}

A number of walls is where a straight line through catches less draws, at five neighbouring numbers of walls, is zero.
The other rows are brackets from the coarse grid. Above a quarter of walls, `uniform` comes from a Markov chain whose mixing is
measured, not proved.

## The data

[study.csv](study.csv) and [crossings.csv](crossings.csv) are the summaries, and [study.html](study.html) is the full report, to download and
open in a browser. `make reports` writes this folder, this text included, from these commands:

{commands}
## One fork

The army is at least as near to each exit as the queen is, and still cannot stop her.

    maltius explain --id {game} --svg game.svg

![A fork under optimal play, and the outcome from each start of the queen](game.svg)""")


if __name__ == "__main__":
    main()
