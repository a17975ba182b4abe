#!/usr/bin/env bash
# Rebuilds the 30x30 study in reports/, which takes a few CPU minutes. The same release always gives
# the same bytes.
set -euo pipefail
cd "$(dirname "$0")/.."
maltius=$(realpath "${MALTIUS:-target/release/maltius}")
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir reports

# Runs a command of the study, and keeps it for the text.
step() {
    echo "maltius $*" >>commands
    "$maltius" "$@" >/dev/null
}

grid=(--all-starts --walls "0..0.9:0.1,0.95,0.98" --exits "1,2,4,8")
step analyze --family rubble "${grid[@]}" --count 10000 --summary rubble.csv
step analyze --family uniform "${grid[@]}" --count 400 --summary uniform.csv
step merge --pool rubble.csv uniform.csv --summary study.csv --report study.html --plots plots

# near FAMILY EXITS FIRST LAST LAYOUTS: these numbers of walls, around the crossing of a pilot study.
near() {
    local shares
    shares=$(seq "$3" "$4" | awk '{ printf "%.4f\n", $1 / 900 }' | paste -sd,)
    step analyze --family "$1" --all-starts --exits "$2" --walls "$shares" --count "$5" --seed 1 \
        --summary "near-$1-$2.csv"
}
near rubble 1 580 584 50000
near rubble 2 569 573 50000
near rubble 4 548 554 50000
near rubble 8 524 528 50000
near uniform 1 866 872 8000
step merge --pool near-*.csv --summary near.csv
step merge --pool study.csv near.csv --crossings crossings.csv

cp study.csv study.html near.csv crossings.csv reports
cp plots/escape-by-walls-and-exits.svg reports/chances.svg
cp plots/rates-by-walls.svg reports/outcomes.svg

# A long fork, on a board small enough to have its moves numbered.
id=rubble-11x8-w22-e2-fork-s0-n2
"$maltius" explain --id "$id" --svg reports/game.svg >/dev/null

python3 "$root/scripts/describe_study.py" study.csv near.csv crossings.csv commands "$id" >reports/README.md
# The last section of the README belongs to scripts/census.sh.
sed -n '/^## Every 5×5 map$/,$p' "$root/reports/README.md" >>reports/README.md
cp reports/* "$root/reports"
