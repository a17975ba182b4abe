#!/usr/bin/env bash
# Installs Maltius from source in the ways that the arguments name, or else in all four. Each
# installed program must do the main job outside the checkout, on the CPU's widest vectors.
#
#   cargo-git     `cargo install` from a git URL, which gives the last commit
#   cargo-crates  `cargo install` from the packaged crates
#   pip-git       `pip install` from a git URL
#   pip-sdist     `pip install` from the Python source package
#
# With MALTIUS_PROFILE=dev, `cargo install` reuses the dependencies that were built for the tests, and
# optimises none of our crates. That is enough to show that no file is missing. Otherwise each build
# is the one that a user gets, and its program must be about as fast as the one that MALTIUS names.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
maltius=${MALTIUS:-$root/target/release/maltius}
profile=${MALTIUS_PROFILE:-release}

engine=portable
if grep -qsw avx2 /proc/cpuinfo; then engine=avx2; fi
if grep -qsw avx512bw /proc/cpuinfo; then engine=avx512; fi

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Prints the CPU milliseconds that this program takes to study many maps.
milliseconds() {
    local TIMEFORMAT=%3U seconds
    seconds=$({ time "$1" analyze --quiet --count 300000 --threads 1 --out /dev/null >/dev/null; } 2>&1)
    echo $((10#${seconds//[^0-9]/}))
}

does_the_main_job() {
    local way=$1 program=$work/$1/bin/maltius study=(analyze --count 1000 --size 30x30)
    cd "$work/$way"
    "$program" "${study[@]}" --out maps.csv --summary summary.csv >/dev/null
    [[ $(wc -l <maps.csv) == 1001 && $(wc -l <summary.csv) == 2 ]] || fail "$way: rows are missing"
    "$maltius" "${study[@]}" --quiet --out - 2>/dev/null | cmp - maps.csv
    [[ $("$program" --version) == *"engine $engine"* ]] || fail "$way: not on the $engine engine"
    "$program" suite --quiet --format icpc --tests 6 --out suite.zip >/dev/null
    if [[ $profile == release ]]; then
        local installed built
        installed=$(milliseconds "$program") built=$(milliseconds "$maltius")
        echo "$way: the installed program takes $installed ms, and the checkout's takes $built ms"
        ((2 * installed <= 3 * built)) || fail "$way: the installed program is slow"
    fi
    echo "ok: the program from $way does the main job on $engine"
}

cargo_install=(cargo install --quiet --locked)
if [[ $profile == dev ]]; then
    # Packaged crates have no profiles, so they get those of the workspace from a file.
    sed -n '/^\[profile/,$p' Cargo.toml | sed '/^maltius/s/opt-level = ./opt-level = 0/' >"$work/profiles.toml"
    cargo_install+=(--debug --config "$work/profiles.toml" --target-dir "$root/target")
fi

install_cargo-git() {
    "${cargo_install[@]}" --root "$1" --git "file://$root" maltius
}

install_cargo-crates() {
    cargo package --quiet --locked --workspace --exclude maltius-python --exclude xtask \
        --no-verify --allow-dirty --target-dir "$work"
    cd "$work/package"
    for archive in *.crate; do tar -xzf "$archive" && rm "$archive"; done
    # The libraries are in no registry, so these patches lead cargo to them.
    local patches=()
    for library in maltius-[a-z]*; do
        patches+=(--config "patch.crates-io.${library%-*}.path='$PWD/$library'")
    done
    cd maltius-[0-9]*
    cargo update --quiet --workspace "${patches[@]}"
    "${cargo_install[@]}" --root "$1" --path . "${patches[@]}"
}

# pip_install FOLDER PACKAGE: installs the package in a new environment.
pip_install() {
    python3 -m venv "$1"
    SETUPTOOLS_RUST_CARGO_PROFILE=$profile "$1/bin/pip" install --quiet --disable-pip-version-check "$2"
    "$1/bin/python" -c 'import maltius; assert maltius.solve("AQE").rounds == 1'
}

install_pip-git() {
    pip_install "$1" "git+file://$root"
}

install_pip-sdist() {
    python3 -m venv "$work/tools"
    "$work/tools/bin/pip" install --quiet --disable-pip-version-check build
    "$work/tools/bin/python" -m build --sdist --outdir "$work" >/dev/null
    pip_install "$1" "$work"/maltius-*.tar.gz
}

(($# > 0)) || set -- cargo-git cargo-crates pip-git pip-sdist
for way; do
    ("install_$way" "$work/$way")
    (does_the_main_job "$way")
done
