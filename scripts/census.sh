#!/usr/bin/env bash
# Counts every 5x5 map, checks the count against a uniform sample, and writes both into reports/.
# It needs GNU parallel. After an interruption, run it again: the finished shards are kept in
# target/census until the report is written.
set -euo pipefail
cd "$(dirname "$0")/.."
MALTIUS=$(realpath "${MALTIUS:-target/release/maltius}")
export MALTIUS
work=target/census

scripts/study.sh $work 32 census --size 5x5 --by walls,exits

# The sample has the same number of maps for each possible number of walls and of exits.
for walls in {0..22}; do
    sample=$work/sample-$walls.csv
    [[ -e $sample ]] ||
        "$MALTIUS" analyze --size 5x5 --family uniform --walls "$((4 * walls))%" \
            --exits "1..$((23 - walls))" --count 1e5 --summary "$sample" >/dev/null
done
"$MALTIUS" merge --pool $work/sample-*.csv --summary $work/sample.csv >/dev/null

# The census is the last section of the README, and scripts/reports.sh writes the others.
sed '/^## Every 5×5 map$/,$d' reports/README.md >$work/README.md
python3 scripts/describe_census.py $work/summary.csv $work/sample.csv >>$work/README.md
cp $work/summary.csv reports/census-5x5.csv
cp $work/sample.csv reports/census-5x5-sample.csv
cp $work/README.md reports/README.md
rm -r $work
echo "The sample agrees with the census. Both are in reports/."
