"""Compares the 5x5 census with a uniform sample, and prints their section of reports/README.md.

Usage: describe_census.py CENSUS.csv SAMPLE.csv. The exit status is 1 if the two disagree.
"""

import math
import sys
from collections import Counter
from statistics import NormalDist

from describe_study import Row, read

# The longest chordless path in the 5x5 grid has 17 cells (OEIS A331968).
LONGEST_CATCH = 17 - 1
# The sample disagrees if a rate is off by more standard errors than this, or if p is below this.
MOST_ERRORS, LEAST_P = 4, 0.001
# The chi-square test joins the rarest endings until it expects this many maps of them.
LEAST_EXPECTED = 10
LABELS = {"escape": "Escape", "fork": "Escape by a fork", "catch": "Catch", "draw": "Draw"}

# The census's row and the sample's row for one number of walls and exits.
Group = tuple[Row, Row]


def pair_up(census: list[Row], sample: list[Row]) -> list[Group]:
    exact = {(row["walls"], row["exits"]): row for row in census}
    drawn = {(row["wall_count"], row["exits"]): row for row in sample}
    if exact.keys() != drawn.keys():
        sys.exit("error: the census and the sample have different numbers of walls and exits")
    return [(row, drawn[key]) for key, row in exact.items()]


def endings(row: Row) -> Counter[str]:
    """The number of maps for each outcome and length of game."""
    counts = Counter({"draw": int(row["draw"])})
    for outcome in ("escape", "catch"):
        for entry in row[f"{outcome}_rounds_histogram"].split():
            rounds, maps = entry.split("=")
            counts[f"{outcome} in {rounds}"] = int(maps)
    return +counts


def chi_square(groups: list[Group]) -> tuple[float, int]:
    """Pearson's statistic over the endings of all groups, and its degrees of freedom."""
    statistic, freedom = 0.0, 0
    for exact, drawn in groups:
        counts, seen = endings(exact), endings(drawn)
        if missing := seen.keys() - counts.keys():
            sys.exit(f"error: the sample has endings that the census lacks: {sorted(missing)}")
        expected, observed = 0.0, 0
        for ending, maps in reversed(counts.most_common()):
            expected += maps / counts.total() * seen.total()
            observed += seen[ending]
            if expected >= LEAST_EXPECTED:
                statistic += (observed - expected) ** 2 / expected
                freedom += 1
                expected, observed = 0.0, 0
        freedom -= 1
    return statistic, freedom


def p_value(statistic: float, freedom: int) -> float:
    """The chance of a statistic at least this large, by Wilson and Hilferty's approximation."""
    variance = 2 / (9 * freedom)
    return 1 - NormalDist(1 - variance, math.sqrt(variance)).cdf((statistic / freedom) ** (1 / 3))


def total(rows: list[Row], column: str) -> int:
    return sum(int(row[column]) for row in rows)


def estimate(groups: list[Group], outcome: str, all_maps: int) -> tuple[float, float]:
    """The sample's rate and its standard error, with each group weighted by its size."""
    rate, variance = 0.0, 0.0
    for exact, drawn in groups:
        weight, maps = int(exact["maps"]) / all_maps, int(drawn["maps"])
        share = int(drawn[outcome]) / maps
        rate += weight * share
        variance += weight**2 * share * (1 - share) / maps
    return rate, math.sqrt(variance)


def main() -> None:
    census, sample = map(read, sys.argv[1:3])
    groups, maps = pair_up(census, sample), total(census, "maps")
    table = []
    for outcome, label in LABELS.items():
        count, (rate, error) = total(census, outcome), estimate(groups, outcome, maps)
        if abs(rate - count / maps) > MOST_ERRORS * error:
            sys.exit(f"error: the {outcome} rate is {count / maps} but {rate} in the sample")
        interval = f"{rate:.4%} ± {1.96 * error:.4%}"
        table.append(f"| {label} | {count:,} | {count / maps:.4%} | {interval} |")
    statistic, freedom = chi_square(groups)
    if (p := p_value(statistic, freedom)) < LEAST_P:
        sys.exit(f"error: chi-square is {statistic:.0f} with {freedom} degrees of freedom")
    escape, catch = (
        max(int(row[f"{outcome}_rounds_max"] or 0) for row in census)
        for outcome in ("escape", "catch")
    )
    if catch != LONGEST_CATCH:
        sys.exit(f"error: the longest catch takes {catch} rounds, not {LONGEST_CATCH}")
    newline = "\n"
    print(f"""\
## Every 5×5 map

There are {maps:,} valid 5×5 maps whose open cells are all connected. Rotations and reflections
count as different maps. The counts below are exact, and the escapes include the forks.

| Outcome | Maps | Exact rate | Rate in the sample, with its 95% interval |
|---|---|---|---|
{newline.join(table)}

The longest escape takes {escape} rounds, and the longest catch takes {catch}.
[census-5x5.csv](census-5x5.csv) has the counts for each number of walls and exits, with the lengths of the games.

**Method.** `make census` runs the command below, which resumes after an interruption. The census solves each
arrangement of walls once for all its rotations and reflections, with 512 sets of exits at a time. The count took
12 CPU minutes on an AMD EPYC with AVX-512.

    scripts/study.sh target/census 32 census --size 5x5 --by walls,exits

**Check.** `make census` also draws {total(sample, "maps"):,} maps from the `uniform` family, an equal number for each of the {len(groups)}
combinations of walls and exits. The ordinary solver solves these maps one by one, and
[census-5x5-sample.csv](census-5x5-sample.csv) has the results. The table weights each combination by its number of maps.
A chi-square test compares the outcomes and game lengths in every combination. It gives {statistic:,.0f} with {freedom:,} degrees of
freedom (p = {p:.2f}), so the sample agrees with the census. The longest catch also has the expected length, which is one less than the
{LONGEST_CATCH + 1} cells of the grid's longest chordless path (OEIS A331968). This command repeats the comparison, and fails if the files disagree:

    python3 scripts/describe_census.py reports/census-5x5.csv reports/census-5x5-sample.csv""")


if __name__ == "__main__":
    main()
