"""Prints reports/README.md, with every number taken from the study's summaries."""

import csv
import itertools
import sys
import textwrap
from pathlib import Path

Row = dict[str, str]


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


def crossing_table(crossings: list[Row]) -> str:
    table = ["| Family | Exits | Share of walls | Walls, of 900 |", "|---|---|---|---|"]
    for row in crossings:
        if (row["along"], row["rising"], row["falling"]) == ("walls", "catch", "draw"):
            ends = ("estimate", "low", "high")
            shares = "{:.1%} ({:.1%} to {:.1%})".format(*(float(row[end]) for end in ends))
            counts = (float(row[f"wall_count_{end}"]) for end in ends)
            walls = "{:.1f} ({:.0f} to {:.0f})".format(*counts)
            table.append(f"| `{row['family']}` | {row['exits']} | {shares} | {walls} |")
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
    coarse, fine, crossings = map(read, sys.argv[1:4])
    commands, game = textwrap.indent(Path(sys.argv[4]).read_text(), "    "), sys.argv[5]
    points = (textwrap.fill(f"- {text}", 100, subsequent_indent="  ") for text in findings(coarse))
    layouts = sum(int(row["layouts"]) for row in coarse + fine)
    newline = "\n"
    print(f"""\
# How the game's outcome depends on walls and exits

A study of {layouts:,} layouts of 30×30, each solved exactly for every pair of starts. In
[`uniform`](../docs/families.md#the-uniform-family) all connected maps are equally likely, and `rubble` adds walls one at a time
and keeps the floor connected. Brackets give 95% intervals, [taken over layouts](../docs/analysts.md#all-starts).

![Every outcome against the share of walls, by family and number of exits](outcomes.svg)

{newline.join(points)}

![The escape rate against the share of walls, with a line for each number of exits](chances.svg)

## Where catches overtake draws

{crossing_table(crossings)}

These are [the crossings](../docs/analysts.md#crossings) of the whole study. Five series have extra points near their crossing, and the others have only
the coarse grid. Above a quarter of walls, `uniform` comes from a Markov chain whose mixing is
measured, not proved.

## The data

[study.csv](study.csv) and [near.csv](near.csv) are the summaries, and [crossings.csv](crossings.csv) has every crossing.
[study.html](study.html) is the full report, to download and
open in a browser. `make reports` writes this folder, this text included, from these commands:

{commands}
## One fork

The army is at least as near to each exit as the queen is, and still cannot stop her.

    maltius explain --id {game} --svg game.svg

![A fork under optimal play, and the outcome from each start of the queen](game.svg)""")


if __name__ == "__main__":
    main()
