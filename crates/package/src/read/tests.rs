//! Other people's packages: what is applied, and what is named as not applied.

use std::time::Duration;

use maltius_run::Expected::*;
use maltius_sets::{Checker, TestSet};

use crate::PackageInfo;

/// A package that has been read.
struct Read {
    set: TestSet,
    info: PackageInfo,
}

/// Writes a different input at each of the `inputs`, and the other files with their text.
fn read(inputs: &str, files: &[(&str, &str)]) -> Read {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    };
    for (extra, path) in inputs.split_whitespace().enumerate() {
        write(path, &format!("{} 1\nAQE{}\n", 3 + extra, ".".repeat(extra)));
    }
    files.iter().for_each(|(path, text)| write(path, text));
    let mut set = TestSet::load(&[folder.path().into()]).unwrap();
    let info = PackageInfo::read(&mut set).unwrap();
    Read { set, info }
}

impl Read {
    fn tests(&self) -> String {
        let paths =
            self.set.tests.iter().map(|test| test.path.to_string_lossy().replace('\\', "/"));
        paths.collect::<Vec<_>>().join(" ")
    }

    /// The full score, and then the score of a solution that fails only the first test, only the
    /// second, and so on.
    fn scores(&self) -> Vec<f64> {
        let scoring = self.info.scoring.as_ref().unwrap();
        let without = |failed| scoring.score(|test| test != failed).total;
        [scoring.full()].into_iter().chain((0..self.set.tests.len()).map(without)).collect()
    }

    /// Asserts that each of the settings is named, and that no other file has a line.
    #[track_caller]
    fn names(&self, files: usize, settings: &[&str]) {
        let lines = &self.info.not_applied;
        assert_eq!(lines.len(), files, "{lines:#?}");
        for setting in settings {
            assert!(lines.concat().contains(setting), "{setting} is not in {lines:#?}");
        }
    }

    fn millis(&self) -> Vec<u128> {
        let time = |test| self.info.rules(test).limits.or(self.info.limits).time.unwrap();
        (0..self.set.tests.len()).map(|test| time(test).as_millis()).collect()
    }
}

#[test]
fn every_format_names_a_key_that_it_does_not_know_and_a_value_that_it_cannot_read() {
    let polygon = "<problem><judging><testset><time-limit>soon</time-limit><odd/><luck a='7'/></testset></judging></problem>";
    let fps = "<fps><item><time_limit>soon</time_limit><luck>7</luck><test_input>3 1 AQE</test_input></item></fps>";
    for (input, file, text) in [
        ("1.in", "init.yml", "points: soon\ntest_cases: [{batched: [{in: 1.in, luck: 7}]}]"),
        ("1.in", "config.yaml", "time: soon\nsubtasks: [{cases: [{input: 1.in, luck: 7}]}]"),
        ("1.in", "config.yml", "1.in: {score: 5, timeLimit: soon, luck: 7}"),
        ("data/secret/1.in", "problem.yaml", "limits: {time_limit: soon, luck: 7}"),
        ("data/secret/1.in", "domjudge-problem.ini", "timelimit = soon\nluck = '7'"),
        ("input/input0.txt", "task.yaml", "time_limit: soon\nluck: 7\ninfile: ''\noutfile:"),
        ("tests/01", "problem.xml", polygon),
        ("", "q.xml", fps),
    ] {
        read(input, &[(file, text)]).names(1, &[file, "= soon", "luck = "]);
    }
    read("1.in", &[("init.yml", "a: [")]).names(1, &["cannot be read"]);
    read("1.in", &[("problem.conf", "n_tests 1")]).names(1, &["problem.conf: the whole file"]);
}

#[test]
fn dmoj_runs_the_listed_tests_and_stops_at_one_worth_nothing() {
    let config = "points: 5\npretest_test_cases: [{in: 5.in}]\ntest_cases:\n\
        - {in: 2.in, out: other.out}\n\
        - {points: 0, batched: [{in: 1.in}]}\n\
        - {points: 30, checker: identical, batched: [{in: 3.in}]}\n\
        - {points: 60, dependencies: [2], batched: [{in: 4.in}]}\n";
    let files = [("init.yml", config), ("2.out", "Queen can escape.\n"), ("other.out", "x")];
    let package = read("1.in 2.in 3.in 4.in 5.in 6.in", &files);
    assert_eq!(package.tests(), "5.in 2.in 1.in 3.in 4.in");
    assert_eq!(package.scores(), [95.0, 0.0, 90.0, 5.0, 5.0, 35.0]);
    assert_eq!(package.set.tests[1].answer.as_deref(), Some(&b"x"[..]));
    assert_eq!(package.info.rules(3).checker, Checker::Strict);
    assert!(package.info.warnings[0].ends_with("6.in"));
    package.names(0, &[]);
}

#[test]
fn hydro_has_limits_and_scores_for_subtasks_and_tests() {
    let config = "time: 3s\ntime_limit_rate: {java: 3, pas: 2}\nsubtasks:\n\
        - {id: 2, type: max, score: 20, if: [1], cases: [{input: 4.in}, {input: 5.in, score: 8}]}\n\
        - {id: 1, type: sum, time: 300ms, cases: [{input: 1.in, score: 9}, {input: 2.in}, {input: 3.in, time: 1s}]}\n";
    let package = read("1.in 2.in 3.in 4.in 5.in", &[("config.yaml", config)]);
    assert_eq!(package.scores(), [100.0, 71.0, 45.0, 44.0, 88.0, 100.0]);
    assert_eq!(package.millis(), [300, 300, 1000, 3000, 3000]);
    assert_eq!(
        (package.info.time_factors["java"], package.info.limits.memory_mib),
        (3.0, Some(256))
    );
    package.names(1, &["time_limit_rate.pas = 2"]);

    assert!(package.info.assumptions.is_empty());
    let large = read("1.in", &[("config.yaml", "memory: 1g")]);
    assert!(large.info.assumptions[0].contains("fails every submission"));

    let package =
        read("testdata/1.in testdata/2.in", &[("problem.yaml", "title: Q"), ("std/a.b.cc", "")]);
    package.names(1, &["std/a.b.cc: the language `b`"]);
    assert_eq!((package.scores(), package.millis()), (vec![100.0, 50.0, 50.0], vec![1000; 2]));
}

#[test]
fn luogu_and_hustoj_give_points_to_tests() {
    let config = "1.in: {timeLimit: 500, score: 30}\n2.in: {timeLimit: 900, score: 70}";
    let package = read("1.in 2.in", &[("config.yml", config), ("checker.cpp", "")]);
    assert_eq!((package.scores(), package.millis()), (vec![100.0, 70.0, 30.0], vec![500, 900]));
    package.names(1, &["checker.cpp"]);
    let package = read("a.1[20].in a.2[30].in b.in", &[]);
    assert_eq!(package.scores(), [60.0, 10.0, 10.0, 50.0]);
}

#[test]
fn cms_scores_by_counts_expressions_or_its_generator_file() {
    let cms = |keys: &str, generator: &str| {
        let config = format!("n_input: 3\ntime_limit: 1.5\ninfile: ''\n{keys}");
        let inputs = "input/input0.txt input/input1.txt input/input2.txt";
        read(inputs, &[("task.yaml", &config), ("gen/GEN", generator)])
    };
    let stated = |kind, it| cms(&format!("score_type: {kind}\nscore_type_parameters: {it}"), "");
    assert_eq!(stated("GroupMin", "[[30, 1], [70, 2]]").scores(), [100.0, 70.0, 30.0, 30.0]);
    let overlapping = stated("GroupMul", "[[30, '(000|002)$'], [70, '00[12]']]");
    assert_eq!(overlapping.scores(), [100.0, 70.0, 30.0, 0.0]);
    assert_eq!(stated("Sum", "5").scores(), [15.0, 10.0, 10.0, 10.0]);
    stated("GroupThreshold", "[[100, 3, 0.5]]")
        .names(1, &["GroupThreshold", "outfile = output.txt"]);
    let generated = cms("", "# Notes\n#ST: 0\n#COPY: a\n#ST: 100\n1 2 # big\n3\n");
    assert_eq!(
        (generated.scores(), generated.millis()),
        (vec![100.0, 100.0, 0.0, 0.0], vec![1500; 3])
    );
}

#[test]
fn polygon_has_points_checkers_and_source_types() {
    let polygon = |tests: &str, assets: &str| {
        let text = format!(
            "<problem><judging input-file='a.in'><testset name='pretests'/><testset name='tests'>\
             <test-count>3</test-count>{tests}</testset></judging><assets>{assets}</assets></problem>"
        );
        read("tests/01 tests/02 tests/03 pretests/01", &[("problem.xml", &text), ("a.cpp", "")])
    };
    let tests = "<tests><test group='a' points='10'/><test group='a' points='30'/><test points='60'/></tests>\
        <groups><group name='a' points-policy='each-test'/></groups>";
    let assets = "<checker name='std::wcmp.cpp'/><solutions><solution tag='time-limit-exceeded-or-accepted'>\
        <source path='a.cpp' type='cpp.gcc11-64-winlibs-g++20'/></solution></solutions>";
    let package = polygon(tests, assets);
    assert_eq!(package.scores(), [100.0, 90.0, 70.0, 40.0]);
    assert_eq!(package.info.rules(0).checker, Checker::Words);
    let solution = &package.info.solutions[0];
    assert_eq!(solution.label, Some("cpp.gcc13-64-winlibs-g++20"));
    assert_eq!(solution.requirements[0].permitted, [Accepted, TimeLimitExceeded]);
    package.names(1, &["input-file = a.in", "testset = pretests"]);

    let tests = format!("<tests>{}</tests>", "<test points='25'/>".repeat(4));
    let package = polygon(&tests, "<checker><source path='own.cpp'/></checker><interactor a='1'/>");
    package.names(1, &["own.cpp", "interactor"]);
    assert!(package.info.scoring.is_none() && package.info.missing_tests[0].ends_with("04"));
}

#[test]
fn a_legacy_package_is_scored_as_the_default_grader_does() {
    let legacy = |top: &str, second: &str| {
        let inputs = "data/sample/1.in data/secret/a/10.in data/secret/a/9.in data/secret/b/1.in \
            data/secret/b/2.in data/old/1.in data/sample/1.in.statement";
        read(
            inputs,
            &[
                ("problem.yaml", "type: scoring\nlimits: {time_multiplier: 3}"),
                ("data/testdata.yaml", top),
                ("data/secret/a/testdata.yaml", "accept_score: 40\ngrader_flags: min"),
                ("data/secret/b/testdata.yaml", second),
            ],
        )
    };
    let going_on = "on_reject: continue\ngrader_flags: ignore_sample\naccept_score: 30";
    let package = legacy(going_on, "output_validator_flags: case_sensitive");
    assert!(
        package
            .tests()
            .ends_with("a/10.in data/secret/a/9.in data/secret/b/1.in data/secret/b/2.in")
    );
    assert_eq!(package.scores(), [100.0, 100.0, 60.0, 60.0, 70.0, 70.0]);
    let checkers = [0, 3].map(|test| package.info.rules(test).checker);
    assert_eq!(checkers, [Checker::WordsInAnyCase, Checker::Words]);
    let limit = package.info.derived_time.unwrap().limit(Duration::from_millis(700));
    assert_eq!(limit, Duration::from_secs(3));
    package.names(0, &[]);

    // By default the judge stops at the first failure, and the sample has points.
    assert_eq!(legacy("", "accept_score: 30").scores(), [101.0, 0.0, 1.0, 1.0, 41.0, 71.0]);
    assert_eq!(
        legacy(going_on, "grader_flags: avg").scores(),
        [70.0, 70.0, 30.0, 30.0, 55.0, 55.0]
    );
    legacy("", "grader_flags: max\nreject_score: 1").names(1, &["= max", "reject_score = 1"]);
}

#[test]
fn a_modern_package_has_groups_and_requirements() {
    let rules = "'*/{a,b}.py': {score: [10, 40], secret/x: {permitted: [AC]}, message: hi}\n\
        wrong_answer: {permitted: [AC, WA, TLE]}\nrejected/gone.py: {required: [TLE]}";
    let package = read(
        "data/sample/1.in data/secret/x/1.in data/secret/y/1.in data/secret/y/2.in",
        &[
            ("problem.yaml", "problem_format_version: 2025-09\ntype: [scoring, interactive]"),
            ("data/secret/x/test_group.yaml", "max_score: 40\nrequire_pass: sample"),
            ("data/secret/y/test_group.yaml", "max_score: 60\nscore_aggregation: sum"),
            ("data/secret/y/2.yaml", "description: big\nargs: [-x]"),
            ("submissions/submissions.yaml", rules),
            ("submissions/wrong_answer/a.py", ""),
            ("submissions/wrong_answer/a.py~", ""),
            ("submissions/brute_force/c.py", ""),
        ],
    );
    assert_eq!(package.scores(), [100.0, 60.0, 60.0, 70.0, 70.0]);
    package.names(3, &["type = interactive", "args", "message = hi", "gone.py"]);
    let [wrong, brute] = &package.info.solutions[..] else { panic!("there are two solutions") };
    let [of_glob, of_group, of_folder] = &wrong.requirements[..] else { panic!("{wrong:?}") };
    assert_eq!(
        (&of_glob.score, &of_group.scope),
        (&Some(10.0..=40.0), &Some(("x".into(), vec![1])))
    );
    assert_eq!((of_folder.permitted.len(), &of_folder.required[..]), (3, &[WrongAnswer][..]));
    assert!(!wrong.is_held_to_folder && !brute.requirements[0].permitted.contains(&WrongAnswer));
}

#[test]
fn domjudge_has_its_own_limit_and_names_one_that_disagrees() {
    let domjudge = |ini, file| {
        read("data/secret/1.in", &[("domjudge-problem.ini", ini), (".timelimit", file)])
    };
    assert_eq!(domjudge("name = Q", "").millis(), [10_000]);
    let package = domjudge("timelimit = '2'", "3\n");
    assert_eq!((package.millis(), package.info.derived_time), (vec![2000], None));
    package.names(1, &[".timelimit: time limit = 3"]);
    let files = [
        ("domjudge-problem.ini", ""),
        ("submissions/accepted/a.py", "# @EXPECTED_RESULTS@: TIMELIMIT"),
    ];
    read("data/secret/1.in", &files).names(1, &["a.py: the verdicts after @EXPECTED_RESULTS@"]);
}

#[test]
fn an_audit_holds_each_test_to_its_subtasks_constraints() {
    let config = "test_cases:\n- points: 40 # tiny: size<=3\n  batched: [{in: 1.in}, {in: 2.in}]\n\
        - points: 60 # rest\n  batched: [{in: 3.in}, {in: 4.in}]\n";
    let Read { set, info } = read("1.in 2.in 3.in", &[("init.yml", config)]);
    let audit = info.audit(&set, maltius_solver::Dialect::Single, &Default::default()).unwrap();
    let lines = audit.lines(maltius_suite::FindingKind::InvalidInput);
    assert!(
        lines.len() == 2
            && lines[0].ends_with("4.in: the package lists this test, but it is missing")
    );
    assert!(lines[1].ends_with("2.in: map 0 breaks the constraints of the subtask tiny (size<=3)"));
}
