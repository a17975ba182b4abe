#!/usr/bin/env bash
# Runs the solver's tests for 64-bit Arm under qemu-user. It needs Debian's qemu-user,
# gcc-aarch64-linux-gnu and libc6-dev-arm64-cross. Without Rust's library for Arm, it takes a whole
# toolchain from conda-forge with micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
target=aarch64-unknown-linux-gnu

if [[ ! -d $(rustc --print target-libdir --target $target) ]]; then
    toolchain=$PWD/target/arm-toolchain
    [[ -x $toolchain/bin/cargo ]] ||
        micromamba create --quiet --yes --prefix "$toolchain" --channel conda-forge \
            rust=1.94.0 rust-std-$target=1.94.0
    PATH=$toolchain/bin:$PATH
fi

export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu"
cargo test --locked --target $target --target-dir target/arm --package maltius-solver --tests
