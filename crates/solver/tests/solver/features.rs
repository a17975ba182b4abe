//! Features have their known values, and every engine agrees with the reference engine on them.

use maltius_solver::{Engine, FeatureSet, Map, MapFeature, Solver};

use crate::common::{all_layouts, all_maps, fast_solvers, maps, random_maps};

/// The features that are asked for decide how far the floods grow, and in which order. So each map
/// is asked for all features, for one alone, and for an irregular choice of them.
fn assert_agree(maps: impl Iterator<Item = Map>) {
    let (mut reference, mut solvers) = (Solver::new(Engine::Reference).unwrap(), fast_solvers());
    let all = MapFeature::ALL;
    for (number, map) in maps.enumerate() {
        let expected = reference.features(&map, FeatureSet::of(all));
        let bits = (number as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        let some = Vec::from_iter(all.iter().copied().filter(|&it| bits >> it as u32 & 1 == 1));
        for wanted in [all, &[all[number % all.len()]], &some] {
            for solver in &mut solvers {
                let found = solver.features(&map, FeatureSet::of(wanted));
                for feature in all {
                    let expected = expected.get(*feature).filter(|_| wanted.contains(feature));
                    assert_eq!(found.get(*feature), expected, "{feature:?} of {wanted:?}{map:?}");
                }
            }
        }
    }
}

#[test]
fn features_agree_on_every_map_of_a_small_board() {
    assert_agree(all_layouts("3x2".parse().unwrap()).flat_map(all_maps));
}

#[test]
fn features_agree_on_random_and_tricky_maps() {
    assert_agree(random_maps(11, 9).take(4000).chain(random_maps(12, 30).take(1000)));
    assert_agree(maps("tricky.txt").into_iter());
}

fn all(text: &str) -> String {
    let map = text.parse().unwrap();
    let values = MapFeature::COLUMNS.iter().map(|feature| feature.of(&map));
    values.map(|value| value.map_or("-".into(), |n| n.to_string())).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_loop_with_a_tail_and_a_sealed_cell() {
    let map = "6 3
               A...QE
               .#.###
               ..E#.#";
    assert_eq!(all(map), "4 0 0 0 4 1 4 1 1 3 2 0 0 8 1 3 1 1");
}

#[test]
fn the_features_that_are_no_columns_have_their_values() {
    use MapFeature::*;
    let map = "6 3 A...QE .#.### ..E#.#".parse().unwrap();
    let counts = [Width, Height, Exits, Walls, Loops];
    assert_eq!(counts.map(|it| it.of(&map)), [6, 3, 2, 6, 1].map(Some));
    let steps = [QueenDistance, ArmyDistance, FarthestExit];
    assert_eq!(steps.map(|it| it.of(&map)), [1, 4, 4].map(Some));
}

#[test]
fn a_tied_race_is_no_lead() {
    let map = "3 1 QEA".parse().unwrap();
    let values =
        [MapFeature::Lead, MapFeature::WonExits, MapFeature::TiedExits].map(|it| it.of(&map));
    assert_eq!(values, [0, 0, 1].map(Some));
}

#[test]
fn walls_between_the_sides_leave_the_lead_true_to_the_race() {
    assert_eq!(all("4 1 A#QE"), "2 0 0 0 - 0 899 1 0 2 - - - 0 2 - 0 1");
    assert_eq!(all("4 1 Q#AE"), "0 0 2 0 - 0 - 0 0 1 - - - 0 2 - 0 1");
}
