.PHONY: build test lint doc bench verify fuzz reports mutants corpus stock
.PHONY: check-install check-packages check-study check-play check-programs check-languages check-python check-arm

STEPS = 600000
SEED = 0
SEEDS = 1 2 3 4 5 6 7 8 9 10
# The checks run the binary that MALTIUS names, or else build the release.
BINARY = $(if $(MALTIUS),,build)

build:
	cargo build --release --locked

test:
	cargo test --locked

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

mutants: build
	python3 scripts/mutants.py $(SEEDS)

corpus:
	cargo run --release --locked --package xtask -- corpus $(STEPS) $(SEED)

# This is another name for the target above.
stock: corpus

fuzz: build
	scripts/fuzz.sh

reports: build
	scripts/reports.sh

check-install:
	scripts/check-install.sh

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

check-python: $(BINARY)
	scripts/check-python.sh

check-arm:
	scripts/check-arm.sh

target/yardstick: scripts/yardstick.cpp
	mkdir -p target
	$(CXX) -O2 -o $@ $<
