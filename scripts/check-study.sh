#!/usr/bin/env bash
# Kills a study under GNU parallel and resumes it, then opens reports in headless Chromium.
# A report fails if it requests another file, scrolls sideways at the width of a desktop or a phone,
# or has text in a plot that is cut off, overlaps or is under nine pixels high.
# This needs GNU parallel, Python 3, and `chromium` on the PATH or a browser named by CHROMIUM.
# The screenshots stay in target/screenshots.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
export MALTIUS=${MALTIUS:-$root/target/release/maltius}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "check-study: $1" >&2
    exit 1
}

# The shards that the job log has as done, one a line.
finished() {
    [[ ! -f "the run/jobs.log" ]] || awk -F'\t' '$7 == "0" && $8 == "0" { print $1 }' "the run/jobs.log"
}

shards=24
study=(analyze --family "rubble,caves" --walls 0.05..0.45:0.05 --exits "1,2,4,8" --count 2400)
export PARALLEL="--jobs 2"

set -m # The study gets a process group of its own, to be killed whole.
"$root/scripts/study.sh" "the run" $shards "${study[@]}" >/dev/null &
victim=$!
set +m
until (($(finished | wc -l) >= 2)); do
    kill -0 $victim 2>/dev/null || fail "the study ended by itself"
    sleep 0.02
done
kill -KILL -- -$victim
wait $victim 2>/dev/null || true
before=$(finished | wc -l)
[[ $before -lt $shards && ! -e "the run/summary.csv" ]] || fail "the kill came too late"

if "$root/scripts/study.sh" "the run" $shards "${study[@]}" --seed 1 2>refusal; then
    fail "another study resumed in the same folder"
fi
grep -q "holds another study" refusal || fail "$(<refusal)"

"$root/scripts/study.sh" "the run" $shards "${study[@]}" >/dev/null
[[ $(finished | sort -n) == "$(seq $shards)" ]] || fail "not every shard was done exactly once"
"$MALTIUS" "${study[@]}" --summary whole.csv --report sweep.html --plots plots >/dev/null
cmp whole.csv "the run/summary.csv"
echo "killed after $before of $shards shards, and resumed to the bytes of one run"

rows=(analyze --count 300 --by family --features)
"$root/scripts/study.sh" rows 3 "${rows[@]}" --out rows.csv --report=rows.html >/dev/null
"$MALTIUS" "${rows[@]}" --out whole-rows.csv --report whole-rows.html >/dev/null
cmp rows.csv whole-rows.csv
cmp rows.html whole-rows.html
"$root/scripts/study.sh" rows 3 "${rows[@]}" --out rows.csv.gz >/dev/null
gunzip <rows.csv.gz | cmp - whole-rows.csv
echo "joined the rows of 3 shards into those of one run"

if "$root/scripts/study.sh" files 3 analyze --family cavs 2>refusal; then
    fail "a study with a mistyped family ran"
fi
grep -q "similar value exists" refusal || fail "a shard's error was not shown: $(<refusal)"

name="<b>&'.txt"
cp "$root/data/tricky.txt" "$name"
cp "$root/data/mix.txt" "a {} file whose name is far too long for the title of any panel.txt"
"$root/scripts/study.sh" files 2 analyze ./*.txt >/dev/null
"$MALTIUS" analyze ./*.txt --summary files.csv --report files.html --plots plots/files >/dev/null
cmp files.csv files/summary.csv
"$MALTIUS" analyze --family rubble..snake --size 8..24:8 --count 200 --all-starts \
    --report starts.html --plots plots/starts >/dev/null
python3 "$root/scripts/check_pages.py" --screenshots "$root/target/screenshots" \
    --text files.html "$name" sweep.html files.html starts.html plots/*.svg plots/*/*.svg
