.PHONY: build test lint doc bench verify fuzz reports check-install check-packages check-study check-programs check-python

build:
	cargo build --release --locked

test:
	cargo test --locked

lint:
	scripts/lint.sh

doc:
	RUSTDOCFLAGS="--deny warnings" cargo doc --no-deps --locked

verify:
	cargo test --release --locked --package maltius-solver --test verify -- --ignored --nocapture

bench: build target/yardstick
	python3 scripts/bench.py

fuzz: build
	scripts/fuzz.sh

reports: build
	scripts/reports.sh

check-install:
	scripts/check-install.sh

check-packages: build
	scripts/check-packages.sh

check-study: build
	scripts/check-study.sh

check-programs: build
	scripts/check-programs.sh

check-python: build
	scripts/check-python.sh

target/yardstick: scripts/yardstick.cpp
	mkdir -p target
	$(CXX) -O2 -o $@ $<
