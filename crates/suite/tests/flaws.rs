//! Each flaw fails as it declares, and on the maps where the real mistake was seen.

use std::collections::HashSet;

use maltius_solver::{Dialect, Engine, Map, Size, Solver, Tile};
use maltius_suite::{Failure, Flaw, sample};

fn flaw(name: &str) -> &'static Flaw {
    Flaw::all().iter().find(|flaw| flaw.name() == name).expect(name)
}

#[test]
fn every_flaw_fails_its_counterexample_as_it_declares() {
    let mut reference = Solver::new(Engine::Reference).unwrap();
    for flaw in Flaw::all() {
        let (name, counterexample) = (flaw.name(), flaw.counterexample());
        assert!(counterexample.iter().all(Map::is_valid), "{name}");
        let (last, answer) =
            (counterexample.last().unwrap(), *flaw.answers(&counterexample).last().unwrap());
        assert_ne!(answer, Some(reference.outcome(last)), "{name}");
        assert_eq!(answer.is_none(), flaw.failure() == Failure::TooSlow, "{name}");
    }
}

#[test]
fn only_stale_state_needs_two_maps() {
    for flaw in Flaw::all() {
        let counterexample = flaw.counterexample();
        assert_eq!(counterexample.len() == 1, flaw.applies_to(Dialect::Single), "{}", flaw.name());
        assert!(flaw.applies_to(Dialect::Eof) && flaw.applies_to(Dialect::Zero));
        assert!(
            counterexample.len() == 1
                || counterexample.iter().all(|map| !flaw.is_exposed_by(&[*map]))
        );
    }
}

#[test]
fn no_map_of_up_to_seven_cells_is_smaller_than_a_counterexample() {
    let sizes = (1..=7)
        .flat_map(|width| (1..=7 / width).map(move |height| Size::new(width, height).unwrap()));
    let tiles = [Tile::Floor, Tile::Wall, Tile::Exit, Tile::Queen, Tile::Army];
    for size in sizes {
        let numbered = |mut code: usize| {
            Map::from_fn(size, |_| {
                let tile = tiles[code % 5];
                code /= 5;
                tile
            })
        };
        let maps: Vec<_> =
            (0..5usize.pow(size.area() as u32)).flat_map(numbered).filter(Map::is_valid).collect();
        for flaw in
            Flaw::all().iter().filter(|flaw| flaw.counterexample()[0].size().area() > size.area())
        {
            assert_eq!(
                maps.iter().find(|map| flaw.is_exposed_by(&[**map])),
                None,
                "{}",
                flaw.name()
            );
        }
    }
}

#[test]
fn the_mistakes_of_public_solutions_fail_where_those_did() {
    let smallest_fork = "4 3 E..Q .#E. .AEE";
    for (name, map) in [
        ("distances-only", smallest_fork),
        ("safe-cell", "6 3 ..E... ...E#A Q....E"),
        ("dead-end-as-loop", "3 2 ..# EAQ"),
        ("tie-to-queen", "3 1 QEA"),
        ("wrong-side-counted", "3 1 EAQ"),
    ] {
        assert!(flaw(name).is_exposed_by(&[map.parse().unwrap()]), "{name}");
    }
    assert!(!flaw("safe-cell").is_exposed_by(&[smallest_fork.parse().unwrap()]));
    for name in ["distances-only", "safe-cell", "depth-75", "sweeps"] {
        assert!(!flaw(name).is_exposed_by(&sample()), "{name}");
    }
}

#[test]
fn flaws_have_their_own_names_and_a_row_in_the_manual() {
    let manual =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/flaws.md"))
            .unwrap();
    assert_eq!(Flaw::all().iter().map(Flaw::name).collect::<HashSet<_>>().len(), Flaw::all().len());
    for flaw in Flaw::all() {
        let start = format!("| `{}` | {} | ", flaw.name(), flaw.about());
        let shown = manual.lines().find_map(|row| row.strip_prefix(&start)).expect(&start);
        for map in flaw.counterexample() {
            let rows = map.to_string().lines().skip(1).collect::<Vec<_>>().join("/");
            let size = map.size().to_string().replace('x', "×");
            assert!(shown.contains(&format!("`{rows}`")) || shown.contains(&size), "{start}");
        }
    }
}
