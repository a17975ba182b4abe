//! What a set of tests leaves uncovered beyond the catalogue of flaws.

use std::cmp::Reverse;
use std::fmt;

use maltius_solver::Map;
use maltius_work::{Cancelled, Watch};
use rayon::prelude::*;

use super::parsed::ParsedTest;
use crate::corpus::KNOWN;
use crate::coverage::goal::{CoverageGoal, GOALS};
use crate::coverage::map_coverage::MapCoverage;

/// Maps are weighed until their open cells come to this many, which takes up to about ten seconds.
const MOST_CELLS: usize = 1_500_000;
/// Weighing any map costs as much as this many more cells do.
const CELLS_OF_OVERHEAD: usize = 50;
const MAPS_IN_A_BATCH: usize = 128;

/// One of the kinds of assumption that a wrong solution makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Aspect {
    /// That some length, distance, count or rank is small, or large.
    Measures,
    /// That some kind of move is never needed.
    Moves,
    /// That some property of a map settles the answer, or that some part of it never matters.
    Structures,
}

/// How much of one [`Aspect`] a set of tests covers, of all that we have a map for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage {
    /// The aspect.
    pub aspect: Aspect,
    /// The number of extremes, moves or properties that we have a map for.
    pub known: usize,
    /// Those that the tests lack, the weightiest first.
    pub missing: Vec<Advice>,
}

/// A kind of map that the tests lack, which it displays as, and a map of that kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// A map to add. For a feature it is the most extreme that we have.
    pub map: Map,
    /// For a feature, the first threshold that the tests miss.
    first_missed: CoverageGoal,
    extreme: CoverageGoal,
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.first_missed)?;
        match self.extreme == self.first_missed {
            true => Ok(()),
            false => write!(f, " (the map to add is {})", self.extreme),
        }
    }
}

/// The coverage of each aspect, and the number of valid maps that there was no time to weigh.
pub(super) fn coverage(
    tests: &[ParsedTest],
    watch: &Watch,
) -> Result<(Vec<Coverage>, usize), Cancelled> {
    let digests = tests.iter().flat_map(|parsed| &parsed.digests);
    let mut unweighed = digests.clone().filter(|digest| !digest.is_repeat).count();
    let maps = tests.iter().flat_map(ParsedTest::maps).zip(digests);
    let mut maps = maps.filter(|(_, digest)| !digest.is_repeat).map(|(map, _)| map);
    let (mut is_met, mut cells) = (vec![false; GOALS.len()], 0);
    while unweighed > 0 && cells < MOST_CELLS {
        watch.check()?;
        let batch: Vec<_> = maps.by_ref().take(MAPS_IN_A_BATCH).collect();
        unweighed -= batch.len();
        cells +=
            batch.iter().map(|map| map.layout().open().len() + CELLS_OF_OVERHEAD).sum::<usize>();
        let valid = batch.par_iter().filter(|map| map.is_valid());
        let coverages: Vec<_> = valid.map(MapCoverage::new).collect();
        let goals = coverages.iter().flat_map(|coverage| &coverage.goals);
        goals.for_each(|&goal| is_met[goal as usize] = true);
    }
    let aspects = [Aspect::Measures, Aspect::Moves, Aspect::Structures];
    Ok((aspects.map(|aspect| of_aspect(aspect, &is_met)).into(), unweighed))
}

fn of_aspect(aspect: Aspect, is_met: &[bool]) -> Coverage {
    let known = KNOWN.iter().filter(|(goal, _)| {
        aspect
            == match goal {
                CoverageGoal::AtLeast(..) | CoverageGoal::AtMost(..) => Aspect::Measures,
                CoverageGoal::Move(..) => Aspect::Moves,
                _ => Aspect::Structures,
            }
    });
    let advice = |&(extreme, map): &(CoverageGoal, Map)| {
        let thresholds = std::iter::successors(Some(extreme), |goal| goal.threshold_before());
        let missed = thresholds.take_while(|goal| !is_met[goal.number() as usize]);
        let weight: u32 = missed.clone().map(CoverageGoal::weight).sum();
        Some((weight, Advice { map, first_missed: missed.last()?, extreme }))
    };
    let mut missing: Vec<_> = known.clone().filter_map(advice).collect();
    missing.sort_by_key(|(weight, advice)| (Reverse(*weight), advice.map.size().area()));
    let missing = missing.into_iter().map(|(_, advice)| advice).collect();
    Coverage { aspect, known: known.count(), missing }
}
