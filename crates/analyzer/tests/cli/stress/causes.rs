//! A failure shows its cause, and the commands that it prints work as typed.

use super::{SMALL, SOLUTION, WIDE, says, stress};
use crate::support::{Folder, Run};

/// The commands of ours that a report suggests, without the word `maltius`.
pub fn suggested(run: &Run) -> Vec<&str> {
    run.out.lines().filter_map(|line| line.trim().strip_prefix("maltius ")).collect()
}

#[test]
fn a_stray_line_is_shown_beside_the_answers_and_saved() {
    let folder = Folder::new();
    let run = stress(&folder, "--judge aizu --out=-dash", "debug-output");
    says(&run, 1, &["\n    0 0\n", "line  expected", "The answers are right, but"]);
    assert!(folder.read("-dash/failure.log").contains("[31mw = "));
    let [again, explain, play] = suggested(&run)[..] else { panic!("{run:#?}") };
    says(&folder.run(again), 1, &["failure.in  wrong answer"]);
    assert_eq!(play, again.replacen("stress", "play", 1).replacen("--from ", "", 1));
    assert!(explain.ends_with("--index 0"));
    assert!(folder.run(explain).ok().starts_with(&folder.read("-dash/failure.out")));
}

#[cfg(unix)]
#[test]
fn all_of_standard_error_is_saved() {
    let folder = Folder::new();
    folder.write("failure.log", "the user's own");
    says(&stress(&folder, "--shrink-time 0.01", "aborts"), 1, &["failure-2.log"]);
    assert_eq!(folder.read("failure-2.log").matches("noise\n").count(), 5000);
    assert_eq!(folder.read("failure.log"), "the user's own");
}

#[test]
fn a_sanitizers_report_fails_a_run_that_ends_well() {
    let folder = Folder::new();
    folder.write("a.cpp", "\n\n\n  total *= 2;\n");
    let phrases = ["Run-time error", "signed integer overflow", "at a.cpp:4\n    total *= 2;"];
    says(&stress(&folder, "", "overflows"), 1, &phrases);
}

#[cfg(unix)]
#[test]
fn a_program_that_uses_files_is_not_blamed_for_its_play() {
    let folder = Folder::new();
    says(&stress(&folder, "", "reads-a-file"), 1, &["neither standard input nor standard output"]);
    says(&stress(&folder, "", "writes-a-file"), 1, &["prints nothing on standard output"]);
    folder.write("input.txt", SMALL);
    folder.write("catch.in", "3 1\nQAE\n");
    for options in ["", "--judge hdu", "--judge baekjoon", "--from catch.in"] {
        says(&stress(&folder, options, "reads-a-file"), 1, &["does not read standard input"]);
    }
}

#[test]
fn saved_failures_are_replayed_first_and_not_saved_twice() {
    let folder = Folder::new();
    folder.write("failure-2.in", "5 5\nQA..E\n#####\n.....\n.....\n.....\n");
    folder.write("failure-3.in", "no maps");
    let run = stress(&folder, "", "odd-fault");
    says(&run, 1, &["Wrong answer, found while testing failure-2.in, which an earlier run saved"]);
    assert!(run.err.contains("failure-3.in is not tested again"), "{run:#?}");
    assert_eq!(folder.list(""), ["failure-2.in", "failure-2.log", "failure-3.in"]);
}

#[test]
fn a_slow_program_can_be_tested_for_its_answers() {
    let folder = Folder::new();
    says(&stress(&folder, "--max-size 6x1 --time 1", "spins-when-wide"), 0, &["No failure"]);
    folder.write("failure.in", WIDE);
    #[cfg(unix)]
    says(
        &stress(&folder, "--keep-going --time 0.1 --shrink-time 0.01", "aborts"),
        1,
        &["No wrong answer", "The search skipped", "Run-time error"],
    );
}

#[test]
fn an_option_of_ours_after_the_program_gets_a_warning() {
    let folder = Folder::new();
    folder.write("1.in", SMALL);
    let run = folder.run(&format!("stress --from 1.in {} crlf --strict", *SOLUTION));
    run.fails(0, "gets --strict as its own argument");
    assert!(!stress(&folder, "--from 1.in", "crlf --strict").err.contains("warning"));
}

#[cfg(unix)]
#[test]
fn a_save_starts_another_round() {
    use std::io::{BufRead, BufReader};

    let folder = Folder::new();
    let script = |mode| folder.write("wrapper", format!("exec {} {mode}\n", *SOLUTION));
    folder.write("1.in", SMALL);
    script("no-full-stop");
    let mut maltius = folder.command("stress --watch --from 1.in -- sh wrapper").spawn().unwrap();
    let lines = BufReader::new(maltius.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut verdicts = lines.filter(|line| line.starts_with("1.in"));
    let first = verdicts.next();
    script("right");
    let second = verdicts.find(|line| line.contains("accepted"));
    maltius.kill().and_then(|()| maltius.wait()).unwrap();
    assert!(first.unwrap().contains("wrong answer") && second.is_some());

    folder.run("stress --watch -- sh -c true").fails(2, "--watch finds no file");
}

#[test]
fn the_message_fits_one_screen_and_the_log_has_the_rest() {
    let folder = Folder::new();
    let rows = ["E..Q", ".#E.", ".AEE"].into_iter().chain(["####"; 27]);
    folder.write("failure.in", format!("4 30\n{}\n", rows.collect::<Vec<_>>().join("\n")));
    let run = stress(&folder, "--judge hdu", "misses-forks");
    says(
        &run,
        1,
        &["(with / between them):\n    E..Q/.#E./", "probably misjudges", "escapes by a fork"],
    );
    assert!(run.out.lines().count() <= 50, "{}", run.out);
    assert!(run.out.lines().last().unwrap().starts_with("FAILED: the verdict on failure.in"));
    let log = folder.read("failure.log");
    for phrase in
        ["for which it answers draw:\n4 30\n", "The simplest escape by a fork", "Optimal play"]
    {
        assert!(log.contains(phrase), "{phrase}: {log}");
    }
}
