//! `maltius grade` and `suite --solutions`. Most solutions are scripts that start the test solution.
#![cfg(unix)]

mod building;
mod finding;
mod packages;

use crate::stress::{SOLUTION, says};
use crate::support::{Folder, Run, column};

const RACE: &str = "3 1\nAQE\n";
const FORK: &str = "4 3\nE..Q\n.#E.\n.AEE\n";
/// Several of the test solution's faults need a map of this width.
const WIDE: &str = "12 1\nAQE.........\n";

/// A folder with three tests, and a script for each `(path, mode of the test solution)`.
fn folder_with(solutions: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, input) in [("1", RACE), ("2", FORK), ("3", WIDE)] {
        folder.write(&format!("tests/{name}.in"), input);
    }
    for (path, mode) in solutions {
        folder.write(path, format!("exec {} {mode}\n", *SOLUTION));
    }
    folder
}

/// Runs `maltius` with a cache of its own.
fn run(folder: &Folder, arguments: &str) -> Run {
    folder.command(arguments).env("MALTIUS_CACHE", folder.path("cache")).output().unwrap().into()
}

#[test]
fn each_solution_meets_each_test_and_must_get_its_folders_verdict() {
    let folder = folder_with(&[
        ("own/accepted/right.sh", "right"),
        ("own/wrong_answer/forks.sh", "misses-forks"),
        ("own/run_time_error/wide.sh", "aborts"),
        ("own/time_limit_exceeded/wide.sh", "spins-when-wide"),
    ]);
    folder.write("own/README.md", "");
    let options = "--time-limit 0.15 --subtasks standard --out runs.csv --report runs.html";
    let graded = run(&folder, &format!("grade tests own {options}"));
    says(
        &graded,
        0,
        &["forks.sh fails only one test: 2.in", "solution passes: 1.in", "\nPASSED: "],
    );
    graded.fails(0, "not run as solutions: own/README.md");
    let words: Vec<_> = graded.out.split_whitespace().collect();
    assert!(words.join(" ").contains("forks.sh wrong answer 2.in 0 20 0 20"), "{}", graded.out);

    let csv = folder.read("runs.csv");
    assert!(csv.starts_with("solution,test,verdict,cpu_seconds,peak_memory_bytes\n"));
    let failures = column(&csv, "verdict").into_iter().enumerate().filter(|it| it.1 != "accepted");
    let expected = [(4, "wrong answer"), (8, "time limit"), (11, "run-time error")];
    assert_eq!(Vec::from_iter(failures), expected.map(|(row, verdict)| (row, verdict.into())));
    assert!(column(&csv, "cpu_seconds")[8].parse::<f64>().unwrap() >= 0.3);
    assert_eq!(folder.read("runs.html").matches("<circle").count(), 12);

    std::fs::rename(folder.path("own/run_time_error/wide.sh"), folder.path("own/accepted/wide.sh"))
        .unwrap();
    let fault = "is declared accepted, but gets run-time error on 3.in (SIGABRT; index out of";
    says(
        &run(&folder, "grade tests own/accepted"),
        1,
        &[fault, "\nFAILED: own/accepted/wide.sh did not"],
    );
}

#[test]
fn flags_convert_the_tests_and_a_wrong_dialect_is_named() {
    let folder = folder_with(&[("one.sh", "one-map"), ("eof.sh", "eof-or-crashes")]);
    folder.write("many.in", [RACE, FORK].concat());
    folder.write("many.out", "Army can catch Queen.\n");
    let split = run(&folder, "grade many.in one.sh --dialect single --out -");
    split.fails(1, "line 1 of its answer file is wrong");
    assert_eq!(column(&split.out, "test"), ["many.in#0", "many.in#1"]);
    assert_eq!(column(&split.out, "verdict"), ["accepted"; 2]);
    let phrases = [
        "dialect zero",
        "eof.sh cannot read the input format",
        "No time limit can be advised",
        "\nDONE: eof.sh failed",
    ];
    says(&run(&folder, "grade tests eof.sh --judge aizu"), 0, &phrases);
}

#[test]
fn an_answer_file_that_is_wrong_or_missing_is_a_fault() {
    let folder = folder_with(&[("accepted/right.sh", "right")]);
    for name in ["1", "2", "3"] {
        folder.write(&format!("tests/{name}.out"), "Queen can escape.\r\n");
    }
    run(&folder, "grade tests accepted").ok();
    folder.write("tests/2.out", "Army can catch Queen.\n");
    let graded = run(&folder, "grade tests accepted --quiet --report runs.html");
    says(&graded, 1, &["2.in: line 1 of its answer file is wrong, so a judge would reject"]);
    assert!(folder.read("runs.html").contains("answer file is wrong"));
    std::fs::remove_file(folder.path("tests/2.out")).unwrap();
    says(&run(&folder, "grade tests accepted"), 1, &["2.in has no answer file"]);
}

#[test]
fn many_solutions_and_faults_fit_on_one_screen() {
    let folder = Folder::new();
    for number in 0..20 {
        folder.write(&format!("tests/{number}.in"), RACE);
        folder.write(&format!("tests/{number}.out"), "Army can catch Queen.\n");
    }
    for number in 0..45 {
        folder.write(&format!("own/wrong_answer/{number}.sh"), "echo");
    }
    folder.write("own/wrong_answer/zz.sh", "echo Queen can escape.");
    folder.write("one/1.in", RACE);
    let graded = run(&folder, "grade one own");
    says(&graded, 1, &["zz.sh  accepted", "more solutions", "\nFAILED: own/wrong_answer/zz.sh"]);
    assert!(graded.out.lines().count() <= 43, "{}", graded.out);

    let graded = run(&folder, "grade tests own/wrong_answer/0.sh --fail-fast");
    says(&graded, 1, &["more remarks", "\nFAILED: the answer file is wrong or missing for 20"]);
    let graded = run(&folder, "grade tests own/wrong_answer/0.sh --fail-fast --verbose");
    assert_eq!(graded.out.matches("answer file is wrong, so").count(), 20);
}

#[cfg(target_os = "linux")]
#[test]
fn a_test_of_many_tiny_maps_takes_little_memory() {
    let folder = Folder::new();
    folder.write("many.in", RACE.repeat(110_000));
    // The script's parent is the supervisor, whose parent is `grade`.
    let script = "grade=$(cut -d ' ' -f 4 /proc/$PPID/stat)\n\
                  grep VmHWM /proc/$grade/status >peak\n\
                  yes 'Queen can escape.' | head -n 110000\n";
    folder.write("accepted/yes.sh", script);
    run(&folder, "grade many.in accepted --threads 2").ok();
    let kibibytes: u64 = folder.read("peak").split_whitespace().nth(1).unwrap().parse().unwrap();
    // The maps would take 33 MB more if they were all held at once.
    assert!((8_000..35_000).contains(&kibibytes), "{kibibytes} KiB");
    run(&folder, "grade many.in accepted --dialect single").fails(2, "limit of 100,000 tests");
}

#[test]
fn what_cannot_be_graded_is_refused_before_any_run() {
    let folder = folder_with(&[("right.sh", "right")]);
    folder.write("notes/todo.txt", "");
    for (arguments, message) in [
        ("tests", "these tests come with no solutions"),
        ("right.sh", "the tests come first"),
        ("tests missing.cpp", "cannot read missing.cpp"),
        ("tests notes", "there is no solution in notes"),
        ("tests notes/todo.txt", "does not end in .c, .cpp"),
        ("tests right.sh --out right.sh", "is an input"),
        ("tests right.sh --report tests/1.in", "is an input"),
        ("tests right.sh --flags -O2", "the language comes first"),
        ("tests right.sh --compiler cobol=cobc", "`cobol` is not a known language"),
    ] {
        run(&folder, &format!("grade {arguments}")).fails(2, message);
    }
    run(&folder, "suite --out out --time-limit auto").fails(2, "needs --solutions");
}

#[test]
fn a_suite_ships_the_setters_solutions_and_a_test_against_each_wrong_one() {
    let folder = folder_with(&[
        ("own/accepted/right.sh", "right"),
        ("own/wrong_answer/not_wrong.sh", "right"),
        ("own/run_time_error/wide.sh", "aborts-when-tall"),
        ("own/unsorted.sh", "no-full-stop"),
    ]);
    let suite = "suite --format kattis --dialect eof --tests 1 --solutions own --search-time 0.5";
    let made = run(&folder, &format!("{suite} --time-limit auto --out package"));
    made.fails(0, "added test 2 against own/run_time_error/wide.sh");
    made.fails(0, "found no failure of own/wrong_answer/not_wrong.sh");
    let shipped = ["accepted", "run_time_error", "wrong_answer"]
        .map(|verdict| folder.list(&format!("package/submissions/{verdict}")));
    assert_eq!(shipped, [["right.sh"], ["wide.sh"], ["unsorted.sh"]]);
    says(&run(&folder, "grade package"), 0, &["2 tests in the dialect eof", "in 1 s and 256 MB."]);

    folder.write("own/accepted/sure.sh", format!("exec {} aborts-when-tall", *SOLUTION));
    let stopped = run(&folder, &format!("{suite} --out other"));
    says(&stopped, 1, &["sure.sh is declared accepted, but gets", "Input:\n    1 6\n"]);
    assert!(!folder.path("other").exists());
}
