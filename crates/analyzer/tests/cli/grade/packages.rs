//! `grade` on other people's packages, and on a problem's folder.

use super::{FORK, RACE, SOLUTION, WIDE, folder_with, run, says};
use crate::support::{Folder, column};

/// A package with a test at each of three paths, and these other files.
fn package(inputs: [&str; 3], files: &[(&str, &str)], solutions: &[(&str, &str)]) -> Folder {
    let folder = folder_with(solutions);
    let tests = inputs.into_iter().zip([RACE, FORK, WIDE]);
    tests
        .chain(files.iter().copied())
        .for_each(|(path, text)| folder.write(&format!("p/{path}"), text));
    folder
}

#[test]
fn a_repeated_test_is_run_once_and_a_solution_can_stop_at_its_first_failure() {
    let config = "luck: 7\ntest_cases: [{in: 1.in}, {in: 2.in}, {in: 3.in}, {in: 4.in}]";
    let folder = package(["1.in", "2.in", "3.in"], &[("init.yml", config), ("4.in", RACE)], &[]);
    folder.write("counts.sh", format!("echo >>runs; exec {} misses-forks", *SOLUTION));
    let graded = run(&folder, "grade p counts.sh --out all.csv");
    says(&graded, 0, &["as on DMOJ", "are not applied", "init.yml: luck = 7", ".W.."]);
    assert_eq!((folder.read("runs").len(), column(&folder.read("all.csv"), "test").len()), (3, 4));

    let stopped =
        run(&folder, "grade p counts.sh --fail-fast --threads 1 --out some.csv --report page");
    says(&stopped, 0, &["has no score"]);
    assert_eq!(column(&folder.read("some.csv"), "verdict"), ["accepted", "wrong answer"]);
    assert_eq!(folder.read("runs").len(), 5);
    assert!(folder.read("page").contains("luck = 7"));
}

#[test]
fn a_test_has_its_own_limit_unless_a_flag_gives_one() {
    let config = "time: 9s\nsubtasks: [{cases: [{input: 1.in}, {input: 2.in}]}, {time: 50ms, cases: [{input: 3.in}]}]";
    let folder = package(
        ["1.in", "2.in", "3.in"],
        &[("config.yaml", config)],
        &[("a.sh", "spins-when-wide")],
    );
    says(&run(&folder, "grade p a.sh"), 0, &["other limits for 1 test: 0.05 s and 256 MB", "..T"]);
    assert!(!run(&folder, "grade p a.sh --time-limit 0.1").ok().contains("other limits"));
}

#[test]
fn an_incomplete_package_gives_no_verdict_on_the_whole() {
    let config = "test_cases: [{in: 1.in}, {in: 2.in}, {in: 9.in}]";
    let folder = package(
        ["1.in", "2.in", "3.in"],
        &[("init.yml", config)],
        &[("wrong_answer/a.sh", "right")],
    );
    let graded = run(&folder, "grade p wrong_answer");
    says(&graded, 2, &["It lists 1 test that it does not contain: p/9.in"]);
    graded.fails(2, "would not run them: p/3.in");
    assert!(!graded.out.contains("passes every test") && !graded.out.contains("Advised"));
}

#[test]
fn a_judge_derives_its_limit_and_submissions_yaml_is_checked() {
    let files = [
        ("problem.yaml", "problem_format_version: 2025-09\nlimits: {time_resolution: 0.7}"),
        (
            "submissions/submissions.yaml",
            "rejected/*: {required: [TLE], sample: {permitted: [WA]}}",
        ),
    ];
    let solutions =
        [("p/submissions/accepted/a.sh", "right"), ("p/submissions/rejected/b.sh", "misses-forks")];
    let folder =
        package(["data/sample/1.in", "data/secret/2.in", "data/secret/3.in"], &files, &solutions);
    says(
        &run(&folder, "grade p"),
        1,
        &[
            "in 0.7 s and 2048 MB",
            "b.sh never gets time_limit_exceeded, but submissions.yaml requires that",
            "b.sh gets accepted on sample/1.in, but submissions.yaml permits only wrong_answer in sample",
        ],
    );
    // The package's solutions set the limit for a contestant's too, and Kattis ignores case.
    folder.write("accepted/loud.sh", "echo QUEEN CAN ESCAPE.");
    let graded = run(&folder, "grade p accepted");
    says(&graded, 0, &["in 0.7 s", "derived as Kattis derives it"]);
    assert!(!graded.out.contains("a.sh"));
}

#[test]
fn a_problems_expectations_are_checked() {
    let folder = folder_with(&[
        ("q/own/accepted/a.sh", "right"),
        ("q/own/wrong_answer/b.sh", "no-full-stop"),
    ]);
    let grade = |expectation: &str| {
        let keys = "seed = 7\ntests = 1\ndialect = 'eof'\nsolutions = 'own'";
        folder
            .write("q/problem.toml", format!("{keys}\nexpect.'wrong_answer/b.sh' = {expectation}"));
        run(&folder, "grade --problem q --format hydro")
    };
    says(&grade("{ score = 0, subtasks = { general = 'wrong_answer' } }"), 0, &["as on Hydro"]);
    says(
        &grade("{ score = 20, subtasks = { general = 'accepted' } }"),
        1,
        &[
            "b.sh scores 0, but q/problem.toml:5 expects 20.",
            "b.sh gets wrong answer on test 1, but q/problem.toml:5 expects accepted in general.",
        ],
    );
}
