//! `maltius stress`, against a real program that misbehaves to order.

mod causes;
mod own_tests;
mod programs;

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use maltius_solver::{Map, MapReader};

use crate::support::{Folder, Run, repository};

/// `tests/fixtures/solution.rs`, compiled, as a word of a command.
pub static SOLUTION: LazyLock<String> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let program = folder.join(format!("solution{}", std::env::consts::EXE_SUFFIX));
    let draft = tempfile::tempdir_in(folder).unwrap();
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc
        .args(["--edition=2024", "-Copt-level=1", "-Dwarnings", "-o"])
        .arg(draft.path().join("new"));
    assert!(
        rustc
            .arg(repository("crates/analyzer/tests/fixtures/solution.rs"))
            .status()
            .unwrap()
            .success()
    );
    std::fs::rename(draft.path().join("new"), &program).unwrap();
    shlex::try_quote(program.to_str().unwrap()).unwrap().into()
});

const SMALL: &str = "3 1\nAQE\n";
/// Several of the test solution's faults need a map of this width.
const WIDE: &str = "7 1\nAQE....\n";

fn stress(folder: &Folder, options: &str, mode: &str) -> Run {
    folder.run(&format!("stress {options} -- {} {mode}", *SOLUTION))
}

/// Asserts the status, and that standard output says all of this.
#[track_caller]
pub fn says(run: &Run, status: i32, phrases: &[&str]) {
    assert_eq!(run.status, Some(status), "{run:#?}");
    for phrase in phrases {
        assert!(run.out.contains(phrase), "expected `{phrase}` in\n{}\n{}", run.out, run.err);
    }
}

pub fn maps(text: &str) -> Vec<Map> {
    MapReader::new(text.as_bytes()).collect::<Result<_, _>>().unwrap()
}

/// Few known mistakes show on such small maps, so even a busy machine tries them all in this time.
const BRIEFLY: &str = "--max-size 3x1 --time 1";
/// The time runs out before anything but the sample is tried.
const SAMPLE_ONLY: &str = "--time 0.001";

#[test]
fn a_right_program_passes_in_every_dialect() {
    let folder = Folder::new();
    for dialect in ["eof", "zero", "single"] {
        let run = stress(&folder, &format!("--dialect {dialect} {BRIEFLY}"), "right");
        says(
            &run,
            0,
            &["No failure", "\nPASSED: ", "sample", "escape  catch  draw", "Slowest: ", "such map"],
        );
    }
    assert_eq!(folder.list(""), [""; 0]);
}

#[test]
fn a_search_that_runs_out_of_time_too_early_is_no_pass() {
    let run = stress(&Folder::new(), SAMPLE_ONLY, "misses-forks");
    says(&run, 2, &["\nINCONCLUSIVE: ", "longer --time", "every judge (HDU, Aizu and Baekjoon)"]);
    assert!(!run.out.contains("No failure"));
}

#[test]
fn a_failure_on_the_second_map_is_not_taken_for_a_dialect() {
    let folder = Folder::new();
    let run = stress(&folder, "", "aborts-on-the-second");
    run.fails(2, "Add --judge hdu");
    run.fails(2, "the table is in use");
    stress(&folder, "--time-limit 0.2", "spins-on-the-second")
        .fails(2, "Given 2 maps, the program did not finish");
    folder.run(&format!("bench -- {} aborts-on-the-second", *SOLUTION)).fails(2, "--judge");
    says(&stress(&folder, &format!("--judge baekjoon {BRIEFLY}"), "aborts-on-the-second"), 0, &[]);
    says(&stress(&folder, "--judge hdu", "aborts-on-the-second"), 1, &["Run-time error"]);
    assert_eq!(maps(&folder.read("failure.in")).len(), 2);
}

#[test]
fn a_wrong_answer_is_explained_and_saved_and_can_be_repeated() {
    let folder = Folder::new();
    let run = stress(&folder, "--out 'my failures' --time-limit 7", "misses-forks");
    let answers = "Expected:  Queen can escape.\nGiven:     Queen can not escape and";
    says(
        &run,
        1,
        &["Wrong answer", answers, "Right outcome: escape (fork)", "\n  distances-only: "],
    );
    let first = folder.read("my failures/failure.in");
    assert!(maps(&first)[0].size().area() <= 30);
    assert_eq!(folder.read("my failures/failure.out"), "Queen can escape.\n");
    folder.run("validate 'my failures/failure.in'").ok();

    let repeat = run.out.lines().find_map(|line| line.trim().strip_prefix("maltius ")).unwrap();
    assert!(repeat.contains("--time-limit 7"));
    says(&folder.run(repeat), 1, &["failure.in  wrong answer", answers]);

    says(&stress(&folder, "--out 'my failures'", "cannot"), 1, &["failure-2.in"]);
    assert_eq!(folder.read("my failures/failure.in"), first);
    assert_eq!(folder.list("my failures").len(), 6, "each has its input, answer and log");
}

#[test]
fn a_mistake_that_is_in_no_catalogue_shrinks_to_its_essence() {
    let folder = Folder::new();
    says(&stress(&folder, "--judge aizu", "odd-fault"), 1, &["Wrong answer"]);
    let saved = folder.read("failure.in");
    assert!(saved.starts_with("4 5\n") && saved.ends_with("\n0 0\n"), "{saved}");
}

#[test]
fn a_near_miss_is_a_wrong_answer_with_its_place() {
    let folder = Folder::new();
    let caret = format!("\n{}^ line 1, character 10\n", " ".repeat("Given:     Queen can".len()));
    for (mode, phrase) in [
        ("cannot", &*caret),
        ("no-full-stop", "^ line 1, character"),
        ("debug-output", "Given:     \\u{1b}[31mw = "),
    ] {
        let run = stress(&folder, "", mode);
        says(&run, 1, &["Wrong answer", phrase, "every judge (HDU, Aizu and Baekjoon)"]);
        assert!(!run.out.contains("misjudges"));
        assert_eq!(run.out.contains("misspells an answer"), mode != "debug-output");
    }
}

#[cfg(unix)]
#[test]
fn a_crash_shows_its_signal_and_the_end_of_standard_error() {
    let folder = Folder::new();
    let run = stress(&folder, "", "aborts");
    says(&run, 1, &["Run-time error", "SIGABRT", "    noise\n    index out of range\n"]);
    assert!(run.out.len() < 2000);
    assert!(folder.read("failure.in").starts_with("7 1\n"));
}

#[test]
fn a_time_out_is_kept_as_it_is() {
    let folder = Folder::new();
    let run = stress(&folder, "--time-limit 0.2 --threads 1", "spins-when-wide");
    says(
        &run,
        1,
        &["Time limit, found", "smallest size that exceeds the limit is 7x", "was right on"],
    );
    assert!(matches!(maps(&folder.read("failure.in"))[..], [map] if map.size().width() >= 7));
    assert!(!run.out.contains("Shrunk"));
}

#[test]
fn a_program_that_fails_only_sometimes_is_flaky() {
    says(
        &stress(&Folder::new(), "--dialect single --threads 1", "flaky"),
        1,
        &["Flaky: wrong answer in only"],
    );
    let run = stress(&Folder::new(), "--dialect single --threads 1 --time-limit 0.3", "spins-once");
    says(&run, 1, &["Flaky: time limit in only 1 of 2 runs"]);
}

#[test]
fn own_tests_each_get_a_verdict_and_a_wrong_answer_file_is_not_believed() {
    let folder = Folder::new();
    folder.write("tests/1.in", SMALL);
    folder.write("tests/1.out", "Army can catch Queen.\n");
    folder.write("tests/2.in", "4 3\nE..Q\n.#E.\n.AEE\n");
    let run = stress(&folder, "--from tests", "misses-forks");
    says(&run, 1, &["1.in  accepted", "2.in  wrong answer", "s  ", "Failed 1 of 2 tests"]);
    assert!(run.err.contains("line 1 of its answer file is wrong"));
    says(&stress(&folder, "--from tests", "right"), 0, &["Passed 2 tests"]);
    assert_eq!(folder.list(""), ["tests"]);

    folder.write("tests/3.in", "3 1\nAQ?\n");
    stress(&folder, "--from tests", "right").fails(2, "3.in:2:3");
}

#[test]
fn bad_options_are_refused_before_any_run() {
    let folder = Folder::new();
    folder.write("file", "");
    for (options, message) in [
        ("--judge hud", "a similar value exists: 'hdu'"),
        ("--max-size 2x1", "3 cells"),
        ("--memory-limit 0", "whole megabytes"),
        ("--time-limit nan", "expected seconds"),
        ("--time 1 --from file", "cannot be used with"),
        ("--out file", "is not a folder"),
        ("--from nowhere", "nowhere"),
    ] {
        stress(&folder, options, "spins").fails(2, message);
    }
}
