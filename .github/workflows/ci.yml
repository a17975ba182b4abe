name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    # .ci/run expects Debian with Rust and micromamba. The Rust version is fixed, because each new
    # one brings new lints. Some tests leave orphaned processes, which --init reaps.
    container:
      image: rust:1.95-bookworm
      options: --init
    steps:
      # `cargo install --git` needs the whole history, in a repository that this user owns.
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - run: chown -R "$(id -u)" .
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: rustup component add clippy rustfmt
      - run: .ci/run
