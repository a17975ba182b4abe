//! In every format, a subtask requires exactly the tests that meet its constraints.

use std::collections::BTreeSet;

use super::*;
use maltius_suite::subtasks::Subtasks;

fn scored(format: &str, subtasks: &Subtasks) -> Package {
    with_options(format, Dialect::Single, |options| options.subtasks = Some(subtasks.clone()))
}

#[test]
fn each_subtask_needs_every_test_that_keeps_its_promise_and_no_other() {
    let suite = fixture::suite(Dialect::Single);
    for list in [
        "small 30 size<=10 \n one-exit 20 exits=1 \n general 50",
        "all 40 \n rows 30 height=1 \n tiny 30 size<=3",
        "a 20 size<=3 \n b 20 size<=5 \n c 20 size<=5 \n d 20 loops=0 \n e 20 walls=0 exits>1",
    ] {
        let subtasks: Subtasks = list.parse().unwrap();
        let formats = Format::ALL.iter().filter(|it| it.profile().sharing.is_some());
        for (format, name) in formats.map(|it| it.name()).zip(["q", "q.zip"].into_iter().cycle()) {
            let (set, info) = read_back(&scored(format, &subtasks), name);
            let groups = info.scoring.expect(format).groups;
            assert_eq!(groups.len(), subtasks.len(), "{format}: {list}");
            for (subtask, group) in subtasks.iter().zip(groups) {
                let fitting =
                    suite.tests.iter().filter(|it| subtask.constraints.admits_all(it.maps()));
                let expected: BTreeSet<_> = fitting.map(|it| it.input().into()).collect();
                let needed: BTreeSet<Vec<u8>> =
                    group.tests.iter().map(|&test| set.tests[test].input.clone()).collect();
                assert!(needed == expected, "{format}: {} of {list}", subtask.name);
                assert_eq!(group.points, f64::from(subtask.points), "{format}: {list}");
                assert!(group.name == subtask.name || format == "luogu");
            }
        }
    }
}

#[test]
fn with_no_subtasks_no_format_is_scored() {
    for format in Format::ALL {
        let package = scored(format.name(), &Subtasks::none());
        let (set, info) = read_back(&package, "q");
        assert_eq!(set.tests.len(), fixture::suite(Dialect::Single).tests.len(), "{format}");
        // Luogu gives each test its own points.
        let subtasks = info.scoring.map(|scoring| scoring.names().count());
        assert_eq!(subtasks, (format.name() == "luogu").then_some(1), "{format}");
    }
}

#[test]
fn luogu_keeps_its_subtasks_disjoint_when_the_repeats_do_not_fit() {
    let mut suite = fixture::suite(Dialect::Single);
    suite.tests = suite.tests.iter().cycle().take(100).cloned().collect();
    let package = Package::new(&suite, format("luogu"), &PackageOptions::default()).unwrap();
    assert_eq!(package.files.len(), 201);
    assert!(package.warnings.concat().contains("each test is listed in only one subtask"));
    assert_eq!(read_back(&package, "q").1.scoring.unwrap().full(), 100.0);
}

#[test]
fn what_cannot_be_scored_is_told() {
    let narrow: Subtasks = "rows 100 height=1".parse().unwrap();
    assert!(scored("dmoj", &narrow).warnings[0].contains("fit no subtask"));
    assert!(scored("icpc", &narrow).warnings[0].contains("does not support subtasks or points"));

    let subtasks = "crowded 50 exits>99 \n general 50".parse().ok();
    let options = PackageOptions { subtasks, ..PackageOptions::default() };
    let package = Package::new(&fixture::suite(Dialect::Single), format("dmoj"), &options);
    assert_eq!(package.unwrap_err(), PackageError::EmptySubtask("crowded".into()));
}

#[test]
fn in_scored_kattis_a_wrong_solution_with_points_is_partially_accepted() {
    let last = fixture::suite(Dialect::Single).tests.len() - 1;
    let wrong = |name, failed| Submission {
        failed_tests: Some(vec![failed]),
        ..Submission::new(name, Expected::WrongAnswer, "")
    };
    let package = with_options("kattis", Dialect::Single, |options| {
        options.subtasks = Some(Subtasks::standard());
        options.solutions = Some(vec![wrong("nothing.py", 1), wrong("my best.py", last)]);
    });
    let paths = package.files.keys().filter_map(|path| path.strip_prefix("submissions/"));
    let expected =
        ["accepted/retrograde.cpp", "partially_accepted/my_best.py", "wrong_answer/nothing.py"];
    assert_eq!((Vec::from_iter(paths), package.warnings.len()), (expected.into(), 2));
    let places: Vec<_> =
        read_back(&package, "q").1.solutions.iter().map(|it| it.submission.place()).collect();
    assert!(places.contains(&"partially_accepted/my_best.py".into()), "{places:?}");
}

#[test]
fn in_scored_kattis_the_validator_is_told_each_promise() {
    let files = scored("kattis", &Subtasks::standard()).files;
    let flags = |group: usize| {
        let rules = text(&files, &format!("data/secret/group{group}/testdata.yaml"));
        rules.lines().find_map(|line| line.strip_prefix("input_validator_flags: "))
    };
    assert_eq!([1, 2, 3].map(flags), [Some("width=1-10 height=1-10"), Some("exits=1-1"), None]);
}

#[test]
fn polygon_tells_of_a_test_that_it_must_repeat() {
    let halves = "one 30 exits=1 \n more 30 exits>1 \n general 40".parse().unwrap();
    let warnings = scored("polygon", &halves).warnings;
    let tells = |warning: &String| warning.starts_with("the subtask general has no test");
    assert!(warnings.iter().any(tells), "{warnings:?}");
}

#[test]
fn points_may_have_any_total_and_a_group_may_be_worth_nothing() {
    let package = |name: &str, last: (u32, &str)| {
        let mut subtasks = Subtasks::none();
        for (name, points, constraints) in
            [("tiny", 0, "size<=2"), ("small", 7, "size<=10"), ("last", last.0, last.1)]
        {
            subtasks.push(name, points, constraints).unwrap();
        }
        let (subtasks, sample_group) = (Some(subtasks), Some("samples".into()));
        let options = PackageOptions { subtasks, sample_group, ..PackageOptions::default() };
        Package::new(&fixture::suite(Dialect::Single), format(name), &options)
    };
    for format in Format::ALL.iter().filter(|it| it.profile().sharing.is_some()) {
        for points in [13, 143] {
            let scoring = read_back(&package(format.name(), (points, "")).unwrap(), "q").1.scoring;
            assert_eq!(scoring.unwrap().full(), f64::from(7 + points), "{format}");
        }
    }
    let kattis = package("kattis", (13, "")).unwrap().files;
    assert_eq!(yaml_file(&kattis, "data/testdata.yaml")["range"], "0 20");

    // DMOJ stops at a failure that is worth nothing, so those batches come last.
    let dmoj = package("dmoj", (13, "")).unwrap().files;
    let batches = &yaml_file(&dmoj, "init.yml")["test_cases"];
    assert_eq!([0, 1, 2, 3].map(|at| batches[at]["points"].as_u64().unwrap()), [7, 13, 0, 0]);
    assert!(text(&dmoj, "statement.md").contains("3. 0 points: the samples."));

    assert!(
        package("hydro", (13, "")).unwrap().warnings[0].contains("leaves out samples and tiny")
    );
    let error = package("hydro", (13, "exits=1")).unwrap_err();
    assert_eq!(error, PackageError::UnscoredGroup("rest".into()));
}

#[test]
fn a_copy_for_another_subtask_is_no_duplicate() {
    for format in ["kattis", "luogu"] {
        let (set, info) = read_back(&scored(format, &Subtasks::standard()), "q");
        let duplicates = |scoring| {
            let audit =
                maltius_suite::Audit::of(&set, Dialect::Single, scoring, &Default::default());
            audit.unwrap().duplicate_count
        };
        let copies = set.tests.len() - fixture::suite(Dialect::Single).tests.len();
        assert!(copies > 0 && duplicates(None) - duplicates(info.scoring.as_ref()) == copies);
    }
}
