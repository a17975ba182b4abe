#!/usr/bin/env bash
# Runs a study in shards under GNU parallel. Run it again after a kill, and it resumes.
set -euo pipefail

usage="usage: study.sh FOLDER SHARDS analyze|census [OPTION]...

Writes FOLDER/summary.csv. For example:
  study.sh big 64 analyze --walls 0..0.5:0.05 --exits 1..8 --count 10000000

MALTIUS names the program (default: maltius). GNU parallel takes its own options from PARALLEL."

fail() {
    echo "$1" >&2
    exit 2
}

[[ ${1-} != @(-h|--help) ]] || { echo "$usage"; exit; }
[[ $# -ge 3 && $2 =~ ^[1-9][0-9]{0,5}$ && $3 == @(analyze|census) ]] || fail "$usage"
folder=${1%/} shards=$2 maltius=${MALTIUS:-maltius}
shift 2
command -v "$maltius" >/dev/null || fail "error: cannot find $maltius; install it, or set MALTIUS"
[[ $(parallel --version 2>&1) == *"GNU parallel"* ]] || fail "error: this needs GNU parallel"
[[ $folder != *[{}]* ]] || fail "error: GNU parallel would expand the braces in $folder"
[[ $folder == /* ]] || folder=./$folder

# The job log knows jobs only by number, so once one is done the folder must keep to that study.
study="$(printf '%q ' "$@")--shard {}/$shards"
if [[ -f $folder/jobs.log && $(<"$folder/study") != "$study" ]]; then
    if awk -F'\t' '$7 == "0" && $8 == "0" { done = 1 } END { exit !done }' "$folder/jobs.log"; then
        fail "error: $folder holds another study, so choose a new folder: $(<"$folder/study")"
    fi
    rm -rf "$folder/jobs.log" "$folder/shards"
fi
mkdir -p "$folder/shards"
printf '%s\n' "$study" >"$folder/study"

# A summary comes back on standard output, so other hosts need no shared disk. Once it has come,
# the job log has the shard as done.
options=(--joblog "$folder/jobs.log" --resume-failed --halt "soon,fail=1")
[[ ! -t 2 ]] || options+=(--bar)
seq "$shards" | parallel "${options[@]}" --results "$folder/shards/{}.out" \
    "$(printf '%q' "$maltius") $study --threads 1 --quiet --summary -" >/dev/null || {
    find "$folder/shards" -name '*.err' -exec cat {} + | awk '!seen[$0]++' >&2
    fail "error: a shard failed; once the cause is mended, the same command resumes"
}

"$maltius" merge "$folder"/shards/*.out --summary "$folder/summary.csv"
