//! Combinations of a sign and a goal.
//!
//! A sign is a fact that a solver can test at a glance, such as a property or a small value of a
//! feature. A solver that has separate code for maps with some sign can be wrong only on those maps.
//! There are far too many combinations for a suite of single maps, but one file of small maps can
//! hold most of them.

use std::sync::LazyLock;

use maltius_solver::Side;

use super::goal::{AT_LEAST, Class, CoverageGoal, GOALS};
use super::map_coverage::MapCoverage;

/// Only these thresholds towards a feature's greatest value take part.
const THRESHOLDS: [u16; 7] = [1, 2, 3, 5, 9, 17, 30];

/// For each goal that takes part, its place among the goals of its class.
static PLACES: LazyLock<Vec<Option<usize>>> = LazyLock::new(|| {
    let mut counts = [0; 4];
    let place = |&(goal, weight): &(CoverageGoal, u32)| {
        let class = match goal {
            CoverageGoal::AtLeast(class, _, at) if THRESHOLDS.contains(&AT_LEAST[at]) => class,
            CoverageGoal::AtMost(class, ..)
            | CoverageGoal::Property(class, ..)
            | CoverageGoal::Structure(class, _) => class,
            CoverageGoal::Move(Side::Queen, first, second) if first == second => Class::Fork,
            CoverageGoal::Move(Side::Army, first, second) if first == second => Class::Draw,
            _ => return None,
        };
        let count = counts.get_mut(class as usize).filter(|_| weight > 0)?;
        *count += 1;
        Some(*count - 1)
    };
    GOALS.iter().map(place).collect()
});

/// The signs that a map shows, and the goals that it meets.
pub struct Traits {
    /// The numbers of the goals that are signs.
    signs: Vec<u32>,
    /// A bit for each goal, at its place in [`PLACES`].
    goals: Vec<u64>,
}

impl Traits {
    /// Takes them from a map's coverage.
    pub fn new(coverage: &MapCoverage) -> Traits {
        let mut traits = Traits { signs: Vec::new(), goals: Vec::new() };
        for &goal in &coverage.goals {
            let Some(place) = PLACES[goal as usize] else { continue };
            traits.goals.resize(traits.goals.len().max(place / 64 + 1), 0);
            traits.goals[place / 64] |= 1 << (place % 64);
            if let CoverageGoal::AtMost(..) | CoverageGoal::Property(..) = GOALS[goal as usize].0 {
                traits.signs.push(goal);
            }
        }
        traits
    }
}

/// The combinations that a set of maps has. For each sign, it keeps the goals met together with it.
pub struct Combinations(Vec<Vec<u64>>);

impl Default for Combinations {
    fn default() -> Combinations {
        Combinations(vec![Vec::new(); GOALS.len()])
    }
}

impl Combinations {
    /// The number of a map's combinations that the set lacks.
    pub fn gain(&self, traits: &Traits) -> u32 {
        let new_with = |&sign: &u32| {
            let known = self.0[sign as usize].iter().chain(std::iter::repeat(&0));
            traits.goals.iter().zip(known).map(|(own, known)| (own & !known).count_ones())
        };
        traits.signs.iter().flat_map(new_with).sum()
    }

    /// Adds a map to the set.
    pub fn add(&mut self, traits: &Traits) {
        for &sign in &traits.signs {
            let known = &mut self.0[sign as usize];
            known.resize(known.len().max(traits.goals.len()), 0);
            known.iter_mut().zip(&traits.goals).for_each(|(known, own)| *known |= own);
        }
    }
}

#[test]
fn two_known_facts_are_new_when_one_map_has_both() {
    let traits = |map: &str| Traits::new(&MapCoverage::new(&map.parse().unwrap()));
    let (mut set, both) = (Combinations::default(), traits("4 1 AQE#"));
    let alone = set.gain(&both);
    ["3 1 AQE", "4 2 AQE# ...#"].iter().for_each(|map| set.add(&traits(map)));
    assert!((1..alone).contains(&set.gain(&both)));
    set.add(&both);
    assert_eq!(set.gain(&both), 0);
}
