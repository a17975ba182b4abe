//! The shrinker and the fresh maps, with the catalogue's flaws in place of real programs.

use std::collections::HashSet;
use std::time::Instant;

use maltius_generator::Random;
use maltius_judge::stress::{SMALL_AREA, fresh_map, shrink};
use maltius_solver::{Dialect, Map, Reason, Size, Solver};
use maltius_suite::{Failure, Flaw, Goal};

fn area(map: &Map) -> usize {
    map.size().area()
}

fn shrunk(maps: Vec<Map>, holds_many: bool, fails: impl Fn(&[Map]) -> bool + Sync) -> Vec<Map> {
    let checked = |maps: &[Map]| {
        assert!(maps.iter().all(Map::is_valid), "{maps:?}");
        assert!(maps.len() == 1 || holds_many && maps.len() > 1);
        fails(maps)
    };
    let dialect = if holds_many { Dialect::Eof } else { Dialect::Single };
    let small = shrink(maps, dialect, Size::MAX, &checked, &|| false, &Instant::now);
    assert!(fails(&small), "{small:?}");
    small
}

#[test]
fn every_flaw_that_shows_on_a_small_map_shrinks_to_one() {
    let shows_small =
        |flaw: &&Flaw| matches!(flaw.counterexample()[..], [map] if area(&map) <= SMALL_AREA);
    let flaws = Flaw::all().iter().filter(|flaw| flaw.failure() == Failure::WrongAnswer);
    let mut random = Random::new(1, 0);
    let maps = std::iter::repeat_with(|| fresh_map(200, &mut random));
    let maps: Vec<_> = maps.filter(|map| area(map) >= 80).take(3000).collect();
    let exposed = flaws
        .filter(shows_small)
        .filter_map(|flaw| Some((flaw, *maps.iter().find(|&&map| flaw.is_exposed_by(&[map]))?)));
    let exposed: Vec<_> = exposed.collect();
    assert!(exposed.len() >= 25, "{}", exposed.len());
    for (flaw, big) in exposed {
        let small = shrunk(vec![big], false, |maps| flaw.is_exposed_by(maps));
        // This one needs a length of 12 cells, and no move straightens a corridor that winds.
        let most = if flaw.name() == "cropped-board" { 3 * 12 } else { SMALL_AREA };
        assert!(area(&small[0]) <= most, "{}: {small:?}", flaw.name());
    }
}

#[test]
fn state_left_over_shrinks_to_two_small_maps() {
    let mut random = Random::new(2, 0);
    let file: Vec<_> = (0..200).map(|_| fresh_map(900, &mut random)).collect();
    let stale: Vec<_> =
        Flaw::all().iter().filter(|flaw| flaw.counterexample().len() == 2).collect();
    assert!(!stale.is_empty());
    for flaw in stale {
        let small = shrunk(file.clone(), true, |maps| flaw.is_exposed_by(maps));
        assert_eq!(small.len(), 2, "{}: {small:?}", flaw.name());
        assert!(small.iter().all(|map| area(map) <= SMALL_AREA), "{}: {small:?}", flaw.name());
    }
}

#[test]
fn a_fault_that_needs_a_big_map_ends_plain() {
    let is_big = |map: &Map| map.size().width() >= 20 && map.size().height() >= 12;
    let small = shrunk(vec![Goal::LongestFork.record()], true, |maps| maps.iter().any(is_big));
    assert_eq!(small[0].size().to_string(), "20x12");
    assert_eq!((small[0].layout().exits().len(), small[0].layout().walls().len()), (1, 0));
}

#[test]
fn shrinking_stops_when_told() {
    let maps = vec![Goal::LongestCatch.record()];
    assert_eq!(
        shrink(maps.clone(), Dialect::Eof, Size::MAX, &|_| true, &|| true, &Instant::now),
        maps
    );
}

#[test]
fn fresh_maps_are_valid_and_varied() {
    let (mut random, mut solver) = (Random::new(0, 0), Solver::default());
    let maps: Vec<_> = (0..3000).map(|_| fresh_map(900, &mut random)).collect();
    assert!(maps.iter().all(Map::is_valid));
    assert!(maps.iter().any(|map| !map.layout().is_connected()));
    assert_eq!(maps.iter().map(|map| map.size().width()).collect::<HashSet<_>>().len(), 30);
    for reason in Reason::ALL {
        assert!(maps.iter().filter(|map| solver.reason(map) == reason).count() > 100, "{reason}");
    }
    assert_eq!(area(&fresh_map(0, &mut random)), 3);
}
