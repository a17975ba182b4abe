"""Prints reports/README.md, with every number taken from the study's summary."""

import csv
import sys
import textwrap

Row = dict[str, str]


def rate(row: Row, outcome: str) -> float:
    return 100 * float(row[f"{outcome}_rate"])


def with_interval(row: Row, outcome: str) -> str:
    low, high = (100 * float(row[f"{outcome}_{end}"]) for end in ("low", "high"))
    return f"{rate(row, outcome):.2f}% ({low:.2f} to {high:.2f})"


def name(row: Row) -> str:
    exits = "1 exit" if row["exits"] == "1" else f"{row['exits']} exits"
    return f"`{row['family']}` with {float(row['wall_fraction']):.0%} walls and {exits}"


def findings(rows: list[Row]) -> list[str]:
    def span(exits: str) -> str:
        rates = [rate(row, "escape") for row in rows if row["exits"] == exits]
        return f"{min(rates):.0f}% to {max(rates):.0f}%"

    def peak(outcome: str, family: str) -> str:
        row = max(
            (row for row in rows if row["family"] == family),
            key=lambda r: rate(r, outcome),
        )
        return f"{with_interval(row, outcome)} in {name(row)}"

    fewest, most = rows[0]["exits"], rows[-1]["exits"]
    families = list(dict.fromkeys(row["family"] for row in rows))
    medians = sorted(rows, key=lambda row: int(row["escape_rounds_median"]))
    longest = max(int(row["escape_rounds_max"]) for row in rows)
    return [
        (
            f"**Exits matter most.** With {fewest} exit the queen escapes on {span(fewest)} of the "
            f"maps, whatever the walls and the family. With {most} it is {span(most)}."
        ),
        "**Catches need dead ends.** The catch rate peaks at "
        + ", and at ".join(peak("catch", family) for family in families)
        + ".",
        "**Forks are rare everywhere.** They peak at "
        + ", and at ".join(peak("fork", family) for family in families)
        + ". A solution that only compares distances is wrong on just these escapes, so a "
        "handful of random tests will not expose it.",
        (
            f"**Most escapes are quick.** The median escape takes from "
            f"{medians[0]['escape_rounds_median']} rounds, in {name(medians[0])}, to "
            f"{medians[-1]['escape_rounds_median']}, in {name(medians[-1])}. The longest takes "
            f"{longest}."
        ),
    ]


def main() -> None:
    summary, command, game = sys.argv[1:]
    with open(summary, newline="", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    first = rows[0]
    points = "\n".join(
        textwrap.fill(f"- {text}", 100, subsequent_indent="  ") for text in findings(rows)
    )
    print(f"""\
# How the queen's chances depend on walls, exits and family

A study of {sum(int(row["maps"]) for row in rows):,} maps of {first["width"]}×{first["height"]}: \
{int(first["maps"]):,} for each of {len(rows)} combinations, with seed {first["seed"]}.
`make reports` writes this whole folder, this text included.

    {command}

[study.csv](study.csv) is the summary, and [study.html](study.html) the full report, to download and
open in a browser. Brackets hold 95% intervals. A peak is the highest of many estimates, so it leans high.

![The escape rate against the share of walls, with a line for each number of exits](chances.svg)

{points}

![Every outcome against the share of walls, by family and number of exits](outcomes.svg)

## One fork

The army is at least as near to each exit as the queen is, and still cannot stop her.

    maltius explain --id {game} --svg game.svg

![A fork under optimal play, and the outcome from each start of the queen](game.svg)""")


if __name__ == "__main__":
    main()
