#!/usr/bin/env bash
# Installs the last commit from git, and builds it from its packaged crates. Each binary must do
# the main job outside the checkout, on the CPU's widest vectors.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

engine=portable
if grep -qsw avx2 /proc/cpuinfo; then engine=avx2; fi
if grep -qsw avx512bw /proc/cpuinfo; then engine=avx512; fi

does_the_main_job() {
    mkdir "$work/$1-run"
    cd "$work/$1-run"
    "$2" analyze --count 1000 --size 30x30 --out maps.csv --summary summary.csv >/dev/null
    [[ $(wc -l <maps.csv) == 1001 && $(wc -l <summary.csv) == 2 ]]
    [[ $("$2" --version) == *"engine $engine"* ]] || { echo "$1: not on the $engine engine" >&2 && false; }
    "$2" suite --quiet --format icpc --tests 6 --out suite.zip >/dev/null
    echo "ok: the binary from $1 does the main job on $engine"
}

# What is checked is that no file is missing, so neither build is optimised. The two share their
# dependencies, but nothing with the checkout.
export CARGO_TARGET_DIR=$work/target
cat >"$work/unoptimised.toml" <<'TOML'
[profile.unoptimised]
inherits = "release"
opt-level = 0
TOML
install=(cargo install --quiet --config "$work/unoptimised.toml" --profile unoptimised)

"${install[@]}" --locked --root "$work/git" --git "file://$root" maltius
(does_the_main_job git "$work/git/bin/maltius")

cargo package --quiet --locked --workspace --exclude maltius-python --no-verify
mkdir "$work/crates"
cd "$work/crates"
for archive in "$CARGO_TARGET_DIR"/package/*.crate; do
    tar -xzf "$archive"
done
patches=()
for library in maltius-[a-z]*; do
    patches+=(--config "patch.crates-io.${library%-*}.path='$PWD/$library'")
done
"${install[@]}" --root "$work/packages" --path maltius-[0-9]* "${patches[@]}"
(does_the_main_job packages "$work/packages/bin/maltius")
cmp "$work"/{git,packages}-run/maps.csv
