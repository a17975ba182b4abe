.PHONY: build dist test lint doc bench verify fuzz reports mutants corpus census commands
.PHONY: check-dist check-install check-install-all check-other-systems check-arm
.PHONY: check-packages check-study check-play check-programs check-languages check-python check-slurm

STEPS = 4800000
SEED = 0
SEEDS = 1 2 3 4 5 6 7 8 9 10
# The checks run the binary that MALTIUS names, or else build the release.
BINARY = $(if $(MALTIUS),,build)
# With MALTIUS_PROFILE=dev, `dist` and the checks of installing reuse the build of the tests, as
# CI does. Files with such a slow program stay out of dist/.
export MALTIUS_PROFILE ?= release
DIST = $(if $(filter dev,$(MALTIUS_PROFILE)),target/dist-dev,dist)

build:
	cargo build --release --locked

dist:
	python3 scripts/dist.py --profile $(MALTIUS_PROFILE) $(DIST)

test:
	cargo test --locked

commands:
	SNAPSHOTS=overwrite cargo test --locked --test cli the_page_of_commands

lint:
	scripts/lint.sh

doc:
	RUSTDOCFLAGS="--deny warnings" cargo doc --no-deps --locked

verify:
	cargo test --release --locked --package maltius-solver --lib --test solver -- --ignored --nocapture

bench: build target/yardstick
	python3 -m venv target/python
	target/python/bin/pip install --quiet --disable-pip-version-check .
	python3 scripts/bench.py
	python3 scripts/bench_play.py
	python3 scripts/serial_share.py

mutants: build
	python3 scripts/mutants.py $(SEEDS)

corpus:
	cargo run --release --locked --package xtask -- corpus $(STEPS) $(SEED)

fuzz: build
	scripts/fuzz.sh

reports: build
	scripts/reports.sh

census: $(BINARY)
	scripts/census.sh

check-dist: dist
	python3 scripts/check_dist.py $(DIST)

check-install: $(BINARY)
	scripts/check-install.sh cargo-crates

check-install-all: $(BINARY)
	scripts/check-install.sh

check-other-systems:
	scripts/check-other-systems.sh

check-packages: $(BINARY)
	scripts/check-packages.sh

check-study: $(BINARY)
	scripts/check-study.sh

check-play: $(BINARY)
	python3 scripts/check_play.py

check-programs: $(BINARY)
	scripts/check-programs.sh
	scripts/check-languages.sh c python java

check-languages: $(BINARY)
	scripts/check-languages.sh

check-python: dist
	scripts/check-python.sh $(DIST)

check-slurm: $(BINARY)
	scripts/check-slurm.sh

check-arm:
	scripts/check-arm.sh

target/yardstick: scripts/yardstick.cpp
	mkdir -p target
	$(CXX) -O2 -o $@ $<
