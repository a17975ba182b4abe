//! What a suite promises.

use std::collections::HashSet;

use maltius_solver::{Dialect, Map};
use maltius_suite::{
    Aspect, Audit, Coverage, Flaw, Goal, Submitted, Suite, SuiteError, SuiteOptions, hard_maps,
    sample,
};

fn options(dialect: Dialect, seed: u64, tests: Option<usize>) -> SuiteOptions {
    let mut options = SuiteOptions::default();
    (options.dialect, options.seed, options.tests) = (dialect, seed, tests);
    options
}

fn maps(suite: &Suite) -> Vec<Map> {
    suite.tests.iter().flat_map(|test| test.maps.clone()).collect()
}

fn assert_complete(suite: &Suite) -> Audit {
    let maps = maps(suite);
    assert_eq!(suite.uncovered, [""; 0]);
    assert!(suite.tests.len() <= 60);
    assert_eq!(maps[..6], sample());
    // Each seed varies the records, so the suite comes only near them.
    for goal in [Goal::LongestCatch, Goal::LongestEscape, Goal::LongestFork, Goal::DeepestFork] {
        let best = maps.iter().map(|map| goal.score(map)).max().unwrap();
        assert!(best * 4 >= goal.score(&goal.record()) * 3, "{goal}: {best}");
    }
    assert_eq!(maps.iter().map(Map::canonical).collect::<HashSet<_>>().len(), maps.len());
    for flaw in Flaw::all().iter().filter(|flaw| flaw.applies_to(suite.dialect)) {
        let failures = suite.tests.iter().flat_map(|test| flaw.failures(&test.maps));
        assert_eq!(failures.take(3).count(), 3, "{}", flaw.name());
    }

    let files: Vec<_> =
        suite.tests.iter().map(|test| (test.input(suite.dialect), test.answer())).collect();
    let submitted: Vec<_> = files
        .iter()
        .map(|(input, answer)| Submitted::new("test", input.as_bytes(), Some(answer.as_bytes())))
        .collect();
    let audit = Audit::new(&submitted, None);
    assert!(audit.is_clean() && audit.duplicates.is_empty(), "{audit:#?}");
    assert_eq!(audit.dialect, suite.dialect);
    audit
}

#[test]
fn the_default_suite_is_complete_and_repeats() {
    let suite = Suite::build(&SuiteOptions::default()).unwrap();
    let audit = assert_complete(&suite);
    assert_eq!(hard_maps(0), maps(&suite)[6..]);
    for Coverage { aspect, known, missing, .. } in &audit.coverage {
        let most_missing = if *aspect == Aspect::Measures { known / 2 } else { known / 10 };
        assert!(missing.len() <= most_missing, "{aspect}: {} of {known}", missing.len());
    }

    // Seeds share only the few maps that are too small or too tightly packed to have many variants.
    let known: HashSet<_> = maps(&suite).iter().map(Map::canonical).collect();
    let shared = hard_maps(5).iter().filter(|map| known.contains(&map.canonical())).count();
    assert!(shared <= 6, "{shared}");
}

#[test]
fn a_suite_of_files_with_many_maps_is_complete_and_light() {
    let suite = Suite::build(&options(Dialect::Zero, 41, None)).unwrap();
    assert_complete(&suite);
    for test in &suite.tests {
        assert!(
            test.maps.iter().map(|map| map.layout().open().len().pow(2)).sum::<usize>()
                <= 5 * 900 * 900
        );
    }
}

#[test]
fn a_small_suite_says_what_it_lacks() {
    let mut options = options(Dialect::Single, 0, Some(7));
    let own: Map = "4 3 E..Q .#E. .AEE".parse().unwrap();
    options.include = vec![own, sample()[1], own];
    let suite = Suite::build(&options).unwrap();
    assert_eq!(maps(&suite)[6..], [own]);
    assert!(
        suite.uncovered.contains(&"the flaw safe-cell passes".to_string()),
        "{:?}",
        suite.uncovered
    );

    options.tests = Some(6);
    assert!(matches!(Suite::build(&options), Err(SuiteError::TestCount { fewest: 7, .. })));
    options.include.push("4 1 Q#AE".parse().unwrap());
    assert_eq!(Suite::build(&options), Err(SuiteError::InvalidMap(3)));
}

#[test]
fn the_slow_flaw_is_timed_on_the_test_that_costs_it_most() {
    let long = Goal::MostSweeps.record().to_string();
    let (twice, small) = (long.repeat(2), sample()[0].to_string());
    let slow_flaw = |inputs: &[(&str, &String)]| {
        let tests = inputs.iter().map(|(name, input)| Submitted::new(name, input.as_bytes(), None));
        Audit::new(&tests.collect::<Vec<_>>(), None).slow_flaw
    };
    assert!(slow_flaw(&[("small", &small)]).is_none());

    let once = slow_flaw(&[("small", &small), ("long", &long)]).unwrap();
    let both = slow_flaw(&[("twice", &twice), ("long", &long)]).unwrap();
    assert_eq!((&once.test[..], &both.test[..]), ("long", "twice"));
    assert!((both.time.as_secs_f64() / once.time.as_secs_f64() - 2.0).abs() < 0.01);
    // One map cannot keep a tight program that sweeps busy for a judge's 8 s.
    assert!((0.5..4.0).contains(&once.time.as_secs_f64()), "{once:?}");
}
