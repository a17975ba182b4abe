"""Prints the 30x30 study of reports/README.md, with every number taken from its summaries."""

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
    table = ["| Family | Exits | Share of walls | Number of walls |", "|---|---|---|---|"]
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
            "**The number of exits decides whether the queen escapes.** With one exit, she escapes "
            f"from {span('1')} of the starts, whatever the walls and the family. With eight exits, "
            f"she escapes from {span('8')}."
        ),
        (
            "**The arrangement of the walls decides between a catch and a draw.** With 70% walls "
            f"and one exit, the catch rate is {catches('rubble')}, but {catches('uniform')}. The army "
            "can catch the queen only if she cannot reach a loop first."
        ),
        (
            f"**Forks are always rare.** The highest fork rate is {fork_peak('rubble')}. It is "
            f"{fork_peak('uniform')}. Each of these rates is the largest of many estimates, so it "
            "is probably a little too high."
        ),
    ]


def main() -> None:
    coarse, fine, crossings = map(read, sys.argv[1:4])
    commands, game = textwrap.indent(Path(sys.argv[4]).read_text(), "    "), sys.argv[5]
    points = (textwrap.fill(f"- {text}", 100, subsequent_indent="  ") for text in findings(coarse))
    layouts = sum(int(row["layouts"]) for row in coarse + fine)
    newline = "\n"
    print(f"""\
# Results

This page has a study of random 30×30 maps, and an exact count of [every 5×5 map](#every-55-map).

## How the outcome depends on walls and exits

The study covers {layouts:,} random 30×30 layouts. A layout is a map without its starts, and each layout was solved exactly for
every pair of starts. The layouts come from two families. In [`uniform`](../docs/families.md#the-uniform-family), all connected maps are equally likely.
The `rubble` family adds walls one at a time and keeps the floor connected. The numbers in brackets are
[95% confidence intervals](../docs/analysts.md#all-starts).

![Every outcome against the share of walls, by family and number of exits](outcomes.svg)

{newline.join(points)}

![The escape rate against the share of walls, with a line for each number of exits](chances.svg)

### Where catches overtake draws

As walls are added, catches become more common than draws. The table gives the point at which the two rates
[cross](../docs/analysts.md#crossings), on a board of 900 cells.

{crossing_table(crossings)}

The rows for `rubble`, and for `uniform` with one exit, use extra samples near the crossing, so their intervals are narrower.
With more than 25% walls, `uniform` maps come from a Markov chain. Measurements show that the chain runs long enough to be uniform,
but there is no proof.

### The data

[study.csv](study.csv) is the main summary, [near.csv](near.csv) has the extra samples, and [crossings.csv](crossings.csv) lists every crossing.
To read the full report, download [study.html](study.html) and open it in a browser. `make reports` rebuilds these files and this text
with the following commands:

{commands}
### An example of a fork

On this map, the army is at least as near to each exit as the queen is. She still escapes, because the army cannot guard both exits.

    maltius explain --id {game} --svg game.svg

![A fork under optimal play, and the outcome from each start of the queen](game.svg)
""")


if __name__ == "__main__":
    main()
