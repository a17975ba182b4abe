#!/usr/bin/env bash
# Runs a study in shards under GNU parallel. Run it again after a kill, and it resumes.
set -euo pipefail

usage="usage: study.sh FOLDER SHARDS analyze|census [OPTION]...

Writes FOLDER/summary.csv. Any --out, --summary, --report or --plots is made once, for the whole
study. For example:
  study.sh big 64 analyze --family rubble --walls 0..0.5:0.05 --exits 1..8 --count 1e7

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

# No shard may get an output's path, or each would overwrite what the last one wrote.
arguments=() outputs=() rows=
while (($#)); do
    [[ $1 != --@(out|summary|report|plots)=* ]] || set -- "${1%%=*}" "${1#*=}" "${@:2}"
    case $1 in
    --out | --summary | --report | --plots)
        [[ -n ${2-} && $2 != --* ]] || fail "error: $1 needs a path"
        if [[ $1 == --out ]]; then rows=$2; else outputs+=("$1" "$2"); fi
        shift
        ;;
    --shard | --shard=* | --threads | --threads=*)
        fail "error: study.sh sets ${1%%=*} itself; give SHARDS, and PARALLEL='--jobs N' for the cores"
        ;;
    --) fail "error: write a file whose name starts with - as ./NAME, not after --" ;;
    *) arguments+=("$1") ;;
    esac
    shift
done
for path in ${outputs[@]+"${outputs[@]}"} "$rows"; do
    for argument in "${arguments[@]:1}"; do
        [[ ! -f $path || ! $path -ef $argument ]] || fail "error: $path is an input; choose another output"
    done
done
[[ -z $rows || ${arguments[0]} == analyze ]] || fail "error: a census has no rows for --out"

# The job log knows jobs only by number, so once one is done the folder must keep to that study.
study="$(printf '%q ' "${arguments[@]}" ${rows:+--out -})--shard {}/$shards"
if [[ -f $folder/jobs.log && $(<"$folder/study") != "$study" ]]; then
    if awk -F'\t' '$7 == "0" && $8 == "0" { done = 1 } END { exit !done }' "$folder/jobs.log"; then
        fail "error: $folder holds another study, so choose a new folder: $(<"$folder/study")"
    fi
    rm -rf "$folder/jobs.log" "$folder/shards"
fi
mkdir -p "$folder/shards"
printf '%s\n' "$study" >"$folder/study"

# The rows appear whole or not at all, and a path that cannot be written stops the study at once.
draft=
trap '[[ -z $draft ]] || rm -f -- "$draft"' EXIT
if [[ -n $rows && $rows != - && (-f $rows || ! -e $rows) ]]; then
    [[ ! -L $rows ]] || rows=$(readlink -f -- "$rows")
    { : >"$rows.$$.part"; } 2>/dev/null || fail "error: cannot write $rows"
    draft=$rows.$$.part
fi
[[ ! -d $rows ]] || fail "error: cannot write $rows: it is a folder"

# A shard's rows and then its summary come back on standard output, so other hosts need no shared
# disk. Once they have come, the job log has the shard as done.
job="$(printf '%q' "$maltius") $study --threads 1 --summary"
if [[ -z $rows ]]; then
    job+=" -"
else
    job="s=\$(mktemp) && trap 'rm -f \"\$s\"' EXIT && $job \"\$s\" && cat \"\$s\""
fi
options=(--joblog "$folder/jobs.log" --resume-failed --halt "soon,fail=1")
[[ ! -t 2 ]] || options+=(--bar)
once() { awk '!seen[$0]++' >&2; }
seq "$shards" | parallel "${options[@]}" --results "$folder/shards/{}.out" "$job" >/dev/null || {
    find "$folder/shards" -name '*.err' ! -exec grep -q '^This is shard' {} \; -exec cat {} + | once
    fail "error: a shard failed; once the cause is mended, the same command resumes"
}

summary_header='/,format_version$/'
for ((shard = 1; shard <= shards; shard++)); do
    sed -n "$summary_header,\$p" "$folder/shards/$shard.out" >"$folder/shards/$shard.csv"
done

all_rows() {
    sed -n 1p "$folder/shards/1.out"
    for ((shard = 1; shard <= shards; shard++)); do
        sed -e 1d -e "$summary_header,\$d" "$folder/shards/$shard.out"
    done
}

# The table makes way for any output that goes to standard output.
exec 3>&1
[[ " $rows ${outputs[*]-} " != *" - "* ]] || exec 3>&2
{
    find "$folder/shards" -name '*.err' -exec sed -n '/^warning: /p' {} +
    "$maltius" merge "$folder"/shards/*.csv --summary "$folder/summary.csv" 2>&1 >&3
} | once
if [[ -n $rows ]]; then
    case $rows in
    -) all_rows ;;
    *.gz) all_rows | gzip >"${draft:-$rows}" ;;
    *) all_rows >"${draft:-$rows}" ;;
    esac
    [[ -z $draft ]] || mv -f -- "$draft" "$rows"
fi
if ((${#outputs[@]})); then
    [[ " ${outputs[*]-} " == *" - "* ]] || exec >/dev/null
    "$maltius" merge --quiet "$folder/summary.csv" "${outputs[@]}"
fi
