//! The release's promises: programs keep working, and stored data keeps opening. The files under
//! `fixtures/released` were written by commit 4d01002, but for those in the folder `df43be8`. They
//! are never made again.

mod grouped_and_pooled;

use std::fs;

use crate::support::{Folder, column, repository};

const SWEEP: &str = "--count 40 --size 8x6 --family rubble,mixed --exits 1,3 --seed 7";

fn stored(name: &str) -> String {
    let path = repository("crates/analyzer/tests/fixtures/released").join(name);
    path.to_str().unwrap().into()
}

fn quoted(name: &str) -> String {
    shlex::try_quote(&stored(name)).unwrap().into()
}

/// Asserts that a CSV text has every column of a stored file, with the same cells.
#[track_caller]
fn assert_keeps_columns(csv: &str, name: &str) {
    let released = fs::read_to_string(stored(name)).unwrap();
    for header in released.lines().next().unwrap().split(',') {
        assert_eq!(column(csv, header), column(&released, header), "{header} of {name}");
    }
}

/// Each line of `flags.txt` has a command, a flag, and the values to try with it.
#[test]
fn every_flag_is_still_taken() {
    let folder = Folder::new();
    // The arguments before `--help` are checked before the help is printed.
    folder.run("generate --family palace --help").fails(2, "palace");
    for line in fs::read_to_string(stored("flags.txt")).unwrap().lines() {
        let words: Vec<&str> = line.split(' ').collect();
        let (flag, values) = words.split_at(2);
        for value in if values.is_empty() { &[""] } else { values } {
            folder.run(&format!("{} {value} --help", flag.join(" "))).ok();
        }
    }
}

#[test]
fn a_seed_gives_the_same_maps_and_columns() {
    let folder = Folder::new();
    let maps = folder.run("generate --count 12 --size 9x7 --seed 7 --dialect zero").ok();
    assert_eq!(maps, fs::read_to_string(stored("maps.txt")).unwrap());
    for (options, name) in [(SWEEP, "sweep"), ("--all-starts --count 10 --size 6", "all-starts")] {
        folder.run(&format!("analyze {options} --out maps.csv --summary summary.csv")).ok();
        assert_keeps_columns(&folder.read("maps.csv"), &format!("{name}-maps.csv"));
        assert_keeps_columns(&folder.read("summary.csv"), &format!("{name}.csv"));
    }
}

#[test]
fn stored_summaries_open_whole() {
    let folder = Folder::new();
    for name in ["sweep.csv", "all-starts.csv", "census.csv", "file.csv"] {
        folder.run(&format!("merge {} --summary again.csv --report page.html", quoted(name))).ok();
        assert_keeps_columns(&folder.read("again.csv"), name);
    }
}

#[test]
fn stored_shards_join_each_other_and_new_ones() {
    let folder = Folder::new();
    folder.run(&format!("analyze {SWEEP} --shard 2/2 --summary new.csv")).ok();
    for second in [&quoted("shard-2.csv"), "new.csv"] {
        folder.run(&format!("merge {} {second} --summary whole.csv", quoted("shard-1.csv"))).ok();
        assert_keeps_columns(&folder.read("whole.csv"), "sweep.csv");
    }
}

#[test]
fn stored_suites_open_whole() {
    let folder = Folder::new();
    let answers = folder.run(&format!("solve {}", quoted("plain"))).ok();
    assert_eq!(answers.lines().count(), 6);
    for format in ["kattis", "icpc", "domjudge", "dmoj", "hydro", "luogu"] {
        let set = maltius_sets::TestSet::load(&[stored(&format!("{format}.zip")).into()]).unwrap();
        let stored_answers = set.tests.into_iter().flat_map(|test| test.answer.unwrap()).collect();
        assert_eq!(String::from_utf8(stored_answers).unwrap(), answers, "{format}");
    }
    let report = folder.run(&format!("audit {}", quoted("plain"))).out;
    assert!(report.starts_with("6 input files with 6 maps and 6 answer files"), "{report}");
    assert!(report.contains("Invalid inputs: none\nWrong answers: none"), "{report}");
}
