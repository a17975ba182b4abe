//! What every suite must contain, and what an audit reports.

use std::collections::HashSet;

use maltius_sets::{Test, TestSet};
use maltius_solver::{Cells, Dialect, Map, Symmetry, exact};
use maltius_suite::subtasks::Subtasks;
use maltius_suite::{
    Aspect, Audit, Coverage, FindingKind, Flaw, Gap, Goal, Suite, SuiteError, SuiteOptions, sample,
};

fn build(options: &SuiteOptions) -> Result<Suite, SuiteError> {
    Suite::build(options, &Default::default())
}

/// Audits tests that are given as their name, input and answer.
fn audit(tests: impl IntoIterator<Item = (String, String, Option<String>)>) -> Audit {
    let set = TestSet::of(tests);
    Audit::of(&set, set.dialect(), None, &Default::default()).unwrap()
}

fn options(dialect: Dialect, seed: u64, tests: Option<usize>) -> SuiteOptions {
    let mut options = SuiteOptions::default();
    (options.dialect, options.seed, options.tests) = (dialect, seed, tests);
    options
}

fn maps(suite: &Suite) -> Vec<Map> {
    suite.tests.iter().flat_map(Test::maps).collect()
}

fn assert_complete(suite: &Suite) -> Audit {
    let maps = maps(suite);
    assert_eq!(suite.gaps, []);
    assert!(suite.tests.len() <= 60);
    assert_eq!(maps[..6], sample());
    // Each seed varies the records, so the suite comes only near them.
    for goal in [Goal::LongestCatch, Goal::LongestEscape, Goal::LongestFork, Goal::DeepestFork] {
        let best = maps.iter().map(|map| goal.score(map)).max().unwrap();
        assert!(best * 4 >= goal.score(&goal.record()) * 3, "{goal}: {best}");
    }
    assert_eq!(maps.iter().map(Map::canonical).collect::<HashSet<_>>().len(), maps.len());
    let files: Vec<Vec<Map>> = suite.tests.iter().map(|test| test.maps().collect()).collect();
    for flaw in Flaw::all().iter().filter(|flaw| flaw.applies_to(suite.dialect)) {
        let failures = files.iter().flat_map(|maps| flaw.failures(maps));
        assert_eq!(failures.take(3).count(), 3, "{}", flaw.name());
    }

    let files = |test: &Test| ("test".into(), test.input().into(), Some(test.answer()));
    let audit = audit(suite.tests.iter().map(files));
    assert!(audit.is_clean() && audit.findings.is_empty(), "{audit:#?}");
    assert_eq!(audit.dialect, suite.dialect);
    // A suite may lack a move that is of two kinds at once, but it has each kind.
    let moves = audit.coverage.iter().filter(|coverage| coverage.aspect == Aspect::Moves);
    for missing in moves.flat_map(|coverage| &coverage.missing).map(ToString::to_string) {
        assert!(missing.contains(", and that "), "{missing}");
    }
    audit
}

#[test]
fn the_default_suite_is_complete_and_cannot_be_looked_up() {
    let suite = build(&SuiteOptions::default()).unwrap();
    let audit = assert_complete(&suite);
    for Coverage { aspect, known, missing, .. } in &audit.coverage {
        // Sixty maps cannot have every extreme and every regularity for each reason.
        let most_missing = match aspect {
            Aspect::Measures => known * 3 / 5,
            Aspect::Moves => known / 10,
            Aspect::Structures => known / 6,
        };
        assert!(missing.len() <= most_missing, "{aspect}: {} of {known}", missing.len());
    }

    let other = build(&options(Dialect::Single, 5, None)).unwrap();
    assert_complete(&other);
    let (own, other) = (maps(&suite), maps(&other));
    let (own, other) = (&own[6..], &other[6..]);
    let images: Vec<_> =
        other.iter().flat_map(|map| Symmetry::all().map(|it| it.map(map))).collect();
    let most_similar = |map: &Map| *images.iter().min_by_key(|image| distance(map, image)).unwrap();
    assert!(own.iter().filter(|map| most_similar(map) == **map).count() <= 6);
    let by_map: Vec<_> = own.iter().map(most_similar).collect();
    for guesses in [&by_map[..], other] {
        let is_wrong = |(map, guess): &(&Map, &Map)| exact::outcome(map) != exact::outcome(guess);
        let failed: Vec<_> = own.iter().zip(guesses).filter(is_wrong).map(|(map, _)| map).collect();
        assert!(failed.len() * 5 >= own.len(), "{}", failed.len());
        for subtask in Subtasks::standard().iter() {
            assert!(failed.iter().any(|map| subtask.constraints.admits(map)), "{}", subtask.name);
        }
    }
}

/// The number of cells in which two maps differ, when their top left corners meet.
fn distance(one: &Map, other: &Map) -> usize {
    let sets = |map: &Map| {
        let (layout, queen, army) = (map.layout(), map.queen().into(), map.army().into());
        [map.size().cells(), *layout.open(), *layout.exits(), queen, army]
    };
    let pairs = sets(one).into_iter().zip(sets(other));
    pairs.fold(Cells::EMPTY, |all, (one, other)| all | (one ^ other)).len()
}

#[test]
fn a_seed_gives_the_same_suite_on_any_number_of_threads() {
    let on_threads = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| build(&options(Dialect::Single, 3, Some(10))).unwrap())
    };
    assert!(on_threads(1) == on_threads(3));
}

#[test]
fn a_suite_of_files_with_many_maps_is_complete_and_light() {
    let suite = build(&options(Dialect::Zero, 41, None)).unwrap();
    assert_complete(&suite);
    // The maps that are chosen one by one must leave room for each kind of whole file.
    let kinds = suite.tests.iter().filter_map(|test| Some(test.purpose.split_once(" maps: ")?.1));
    assert_eq!(kinds.collect::<HashSet<_>>().len(), 16);
    assert!(suite.tests.iter().any(|test| test.answer().len() > 1 << 16));
    // A counter wraps only if the files do not run out of distinct tiny maps.
    let wrapping = suite.tests.iter().filter(|test| test.purpose.contains("counter of maps"));
    assert_eq!(wrapping.map(|test| test.maps().count()).collect::<Vec<_>>(), [1025; 3]);
    for test in &suite.tests {
        assert!(
            test.maps().map(|map| map.layout().open().len().pow(2)).sum::<usize>() <= 5 * 900 * 900
        );
    }
}

#[test]
fn a_small_suite_says_what_it_lacks() {
    let mut options = options(Dialect::Single, 0, Some(7));
    let own: Map = "4 3 E..Q .#E. .AEE".parse().unwrap();
    options.include_files = vec![vec![own], vec![sample()[1], own]];
    let suite = build(&options).unwrap();
    assert_eq!(maps(&suite)[6..], [own]);
    assert!(suite.gaps.contains(&Gap::Passes("safe-cell")), "{:?}", suite.gaps);

    options.tests = Some(6);
    assert!(matches!(build(&options), Err(SuiteError::TestCount { fewest: 7, .. })));
    options.include_files.push(vec!["4 1 Q#AE".parse().unwrap()]);
    assert_eq!(build(&options), Err(SuiteError::InvalidMap(3)));
}

#[test]
fn the_slow_flaw_is_timed_on_the_test_that_costs_it_most() {
    let long = Goal::MostSweeps.record().to_string();
    let (twice, small) = (long.repeat(2), sample()[0].to_string());
    let slow_flaw = |inputs: &[(&str, &String)]| {
        audit(inputs.iter().map(|&(name, input)| (name.into(), input.clone(), None))).slow_flaw
    };
    assert!(slow_flaw(&[("small", &small)]).is_none());

    let once = slow_flaw(&[("small", &small), ("long", &long)]).unwrap();
    let both = slow_flaw(&[("twice", &twice), ("long", &long)]).unwrap();
    assert_eq!((&once.test[..], &both.test[..]), ("long", "twice"));
    assert!((both.time.as_secs_f64() / once.time.as_secs_f64() - 2.0).abs() < 0.01);
    // One map cannot keep a tight program that sweeps busy for a judge's 8 s.
    assert!((0.5..4.0).contains(&once.time.as_secs_f64()), "{once:?}");
}

#[test]
fn an_audit_judges_answer_files_as_solutions_are_judged() {
    for (answer, fault) in [
        ("Queen can escape.\n", None),
        ("Queen can escape. \r\n\r\n", None),
        ("Queen  can escape.\n", Some("says `Queen  can escape.`, but should say")),
        (" Queen can escape.\n", Some("says ` Queen can escape.`, but should say")),
        ("\nQueen can escape.\n", Some("says ``, but should say")),
        ("", Some("the answer is missing")),
        ("Queen can escape.\nmore\n", Some("an extra line after the last map: `more`")),
    ] {
        let audit = audit([("1.in".into(), "3 1\nAQE\n".into(), Some(answer.into()))]);
        let lines = audit.lines(FindingKind::WrongAnswer);
        assert_eq!(lines.len(), usize::from(fault.is_some()), "{answer:?}");
        assert!(fault.is_none_or(|fault| lines[0].contains(fault)), "{lines:?}");
    }
}
