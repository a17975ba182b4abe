#!/usr/bin/env bash
# Rebuilds reports/. The same release always gives the same bytes.
set -euo pipefail
cd "$(dirname "$0")/.."
maltius=${MALTIUS:-target/release/maltius}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/reports"

study=(analyze --family "rubble,caves" --walls 0..0.7:0.1 --exits "1,2,4,8" --count 20000)
"$maltius" "${study[@]}" --summary "$work/reports/study.csv" --report "$work/reports/study.html" \
    --plots "$work/plots" >/dev/null
cp "$work/plots/escape-by-walls-and-exits.svg" "$work/reports/chances.svg"
cp "$work/plots/rates-by-walls.svg" "$work/reports/outcomes.svg"

# The longest of some forks, on a board small enough to have its moves numbered.
"$maltius" analyze --family rubble --size 11x8 --walls 0.25 --exits 2 --outcome fork --count 30 \
    --summary "$work/forks.csv" >/dev/null
fork=$(grep -o 'fork=[0-9]*' "$work/forks.csv")
id=rubble-11x8-w22-e2-fork-s0-n${fork#fork=}
"$maltius" explain --id "$id" --svg "$work/reports/game.svg" >/dev/null

python3 scripts/describe_study.py "$work/reports/study.csv" "maltius ${study[*]}" "$id" \
    >"$work/reports/README.md"
mkdir -p reports
cp "$work"/reports/* reports/
