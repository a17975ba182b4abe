#!/usr/bin/env bash
# Checks that the code compiles without warnings for Windows and macOS. It links and runs nothing.
# Arguments go to `cargo check`: `--workspace --all-targets` adds the tests and the Python module.
#
# It needs micromamba, with which it takes a toolchain from conda-forge. That toolchain is the oldest
# Rust that Cargo.toml allows, so the check covers that promise too.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
toolchain=$PWD/target/rust-$version
packages=("rust=$version" "rust-std-$(rustc --print host-tuple)=$version")
targets=()
for target in x86_64-pc-windows-msvc aarch64-apple-darwin; do
    packages+=("rust-std-$target=$version")
    targets+=(--target "$target")
done

# The only dependency is a C compiler for linking, which this machine has already.
[[ -x $toolchain/bin/cargo ]] ||
    micromamba create --quiet --yes --no-deps --prefix "$toolchain" --channel conda-forge "${packages[@]}"

PATH=$toolchain/bin:$PATH RUSTFLAGS="--deny warnings" \
    cargo check --locked --keep-going --target-dir target/other-systems "${targets[@]}" "$@"
echo "ok: Rust $version compiles the code for Windows and macOS"
