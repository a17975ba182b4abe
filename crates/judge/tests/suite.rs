//! What a suite promises.

use std::collections::HashSet;

use maltius_judge::{
    Audit, Flaw, Goal, Submitted, Suite, SuiteError, SuiteOptions, hard_maps, sample,
};
use maltius_solver::{Dialect, Map};

fn options(dialect: Dialect, seed: u64, tests: Option<usize>) -> SuiteOptions {
    let mut options = SuiteOptions::default();
    (options.dialect, options.seed, options.tests) = (dialect, seed, tests);
    options
}

fn maps(suite: &Suite) -> Vec<Map> {
    suite.tests.iter().flat_map(|test| test.maps.clone()).collect()
}

fn assert_complete(suite: &Suite) {
    let maps = maps(suite);
    assert_eq!(suite.uncovered, [""; 0]);
    assert!(suite.tests.len() <= 60);
    assert_eq!(maps[..6], sample());
    assert!(Goal::ALL.iter().all(|goal| maps.contains(&goal.record())));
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
}

#[test]
fn the_default_suite_is_complete_and_repeats() {
    let suite = Suite::build(&SuiteOptions::default()).unwrap();
    assert_complete(&suite);
    assert_eq!(hard_maps(0), maps(&suite)[6..]);

    let purposes: String = suite.tests.iter().map(|test| test.purpose.as_str()).collect();
    for kind in [
        "a fork at the smallest size",
        "a catch on a nearly open 30x30",
        "a fork on a dense 30x30",
        "a race on 1x30",
        "a catch on 30x1",
        "a draw with hundreds of exits",
        "a near fork that needs 4 exits",
        "a far fork that needs five or more exits",
        "a catch by one step, after a long run",
        "decided by the bottom right corner",
        "decided by a cell on the left edge",
        "an escape with sealed-off floor",
    ] {
        assert!(purposes.contains(kind), "{kind}");
    }
}

#[test]
fn a_suite_of_files_with_many_maps_is_complete_and_light() {
    let suite = Suite::build(&options(Dialect::Zero, 41, None)).unwrap();
    assert_complete(&suite);
    for test in &suite.tests {
        assert!(
            test.maps.iter().map(|map| map.layout().open().len().pow(2)).sum::<usize>()
                <= 3 * 900 * 900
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
