# A tag such as v1.2.3 builds and checks the files for each system, and attaches them to a draft
# release, which a maintainer then publishes. A run that is started by hand makes no release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  pack:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, ubuntu-24.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: rustup toolchain install stable --profile minimal --no-self-update
      - run: python scripts/dist.py dist
      - run: python scripts/check_dist.py dist
      # Each system also writes the source package. The release needs it only once.
      - if: matrix.system != 'ubuntu-24.04'
        shell: bash
        run: find dist -name '*.tar.gz' ! -name 'maltius-*-*' -delete
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist
          if-no-files-found: error

  draft:
    if: github.event_name == 'push'
    needs: pack
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Check that the tag is the version of the files
        run: ls "maltius-${GITHUB_REF_NAME#v}.tar.gz"
      - run: sha256sum maltius-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes maltius-* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
