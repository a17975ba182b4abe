//! What a solution's wrong answers have in common.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use maltius_generator::{FeatureCache, MapFeature};
use maltius_solver::{Map, Outcome, Reason};
use maltius_work::words::{grouped, listed};
use rayon::prelude::*;

use super::evidence::{Answer, Evidence};

/// With fewer wrong answers than this, what they share is mostly chance.
const FEWEST_WRONG: usize = 5;
/// A bound is worth stating if it rules out this share of the right answers that are left.
const LEAST_SHARE: f64 = 1.0 / 3.0;
/// A bound must also rule out at least this many right answers.
const FEWEST_RULED_OUT: usize = 8;
const MOST_BOUNDS: usize = 2;
/// Only this many of the right answers are measured.
const MOST_MEASURED: usize = 400;

/// What the maps that a solution got wrong have in common. It holds for the maps that were tried,
/// most of which are variants of one failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The number of maps that were compared.
    pub maps: usize,
    /// How many of them the solution got wrong.
    pub wrong: usize,
    /// The reasons for which those maps end as they do.
    pub reasons: Vec<Reason>,
    /// The wrong outcomes that it gave them.
    pub given: Vec<Outcome>,
    /// Bounds that all of those maps keep, and many others with the same reasons do not.
    pub bounds: Vec<Bound>,
}

/// A bound on a feature of a map, such as "never under 100 rounds".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    /// What is counted, in the plural.
    pub feature: &'static str,
    /// The least or the greatest count.
    pub value: u32,
    /// Whether `value` is the least.
    pub is_least: bool,
}

/// An answer, with each feature that is defined for its map.
struct Measured {
    is_near: bool,
    features: Vec<(&'static str, u32)>,
}

impl Pattern {
    pub(super) fn of(evidence: &Evidence) -> Pattern {
        let reasons: BTreeSet<_> = evidence.wrong().map(|answer| answer.reason).collect();
        let given: BTreeSet<_> = evidence.wrong().map(|answer| answer.given).collect();
        let alike = evidence.answers.iter().filter(|answer| reasons.contains(&answer.reason));
        let (wrong, right): (Vec<&Answer>, Vec<_>) = alike.partition(|answer| answer.is_wrong());
        let step = right.len().div_ceil(MOST_MEASURED).max(1);
        let right: Vec<_> = right.into_iter().step_by(step).collect();
        Pattern {
            maps: evidence.answers.len(),
            wrong: wrong.len(),
            reasons: reasons.into_iter().collect(),
            given: given.into_iter().collect(),
            bounds: match wrong.len() {
                FEWEST_WRONG.. => telling_bounds(&measured(&wrong), measured(&right)),
                _ => Vec::new(),
            },
        }
    }
}

impl Measured {
    fn get(&self, feature: &str) -> Option<u32> {
        self.features.iter().find(|&&(name, _)| name == feature).map(|&(_, value)| value)
    }
}

impl Bound {
    fn rules_out(&self, answer: &Measured) -> bool {
        let is_beyond = |value| if self.is_least { value < self.value } else { value > self.value };
        answer.get(self.feature).is_some_and(is_beyond)
    }

    /// The share of the right answers that this bound rules out, or 0 if that is too few to tell.
    ///
    /// Variants of the failure count most, since they differ from it in little else. Unrelated maps
    /// count only for a lower bound, which the shrinker has tried hard to break.
    fn strength(&self, right: &[Measured]) -> f64 {
        let share = |is_near: bool| {
            let group = right.iter().filter(|answer| answer.is_near == is_near);
            match group.clone().filter(|answer| self.rules_out(answer)).count() {
                count @ FEWEST_RULED_OUT.. => count as f64 / group.count() as f64,
                _ => 0.0,
            }
        };
        0.75 * share(true) + if self.is_least { 0.6 * share(false) } else { 0.0 }
    }
}

/// Picks, one after another, the bound of the wrong answers that rules out the most right ones.
fn telling_bounds(wrong: &[Measured], mut right: Vec<Measured>) -> Vec<Bound> {
    let mut values: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &(feature, value) in wrong.iter().flat_map(|answer| &answer.features) {
        values.entry(feature).or_default().push(value);
    }
    let shared =
        wrong[0].features.iter().filter(|(feature, _)| values[feature].len() == wrong.len());
    let ends = shared.flat_map(|&(feature, _)| {
        let values = values[feature].iter().copied();
        [(true, values.clone().min()), (false, values.max())].map(|(is_least, value)| Bound {
            feature,
            value: value.unwrap_or(0),
            is_least,
        })
    });
    let candidates: Vec<_> = ends.collect();

    let mut bounds = Vec::new();
    while bounds.len() < MOST_BOUNDS {
        // Of equals the last wins, so the plainer features, which come first, are put last.
        let strengths = candidates.iter().rev().map(|bound| (bound.strength(&right), bound));
        let Some((LEAST_SHARE.., &bound)) = strengths.max_by(|a, b| a.0.total_cmp(&b.0)) else {
            break;
        };
        right.retain(|answer| !bound.rules_out(answer));
        bounds.push(bound);
    }
    bounds
}

fn measured(answers: &[&Answer]) -> Vec<Measured> {
    let feature = |it: &&Answer| Measured { is_near: it.is_near, features: features(&it.map) };
    answers.par_iter().map(feature).collect()
}

/// The features that are defined for this map, the plainest first.
fn features(map: &Map) -> Vec<(&'static str, u32)> {
    use MapFeature::*;
    let features = [Rounds, Exits, Width, Height, OpenCells, Loops, Walls, SidesDistance];
    let features =
        features.into_iter().chain([QueenDistance, FarthestExit, ArmyDistance, SealedOff]);
    let mut cache = FeatureCache::default();
    features.filter_map(|it| Some((it.phrase(), cache.value(it, map)? as u32))).collect()
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bound { feature, value, is_least } = *self;
        match (is_least, value) {
            (true, 1) => write!(f, "never without {feature}"),
            (false, 0) => write!(f, "never with {feature}"),
            (true, _) => write!(f, "never under {} {feature}", grouped(value.into())),
            (false, _) => {
                write!(f, "never with {} or more {feature}", grouped(u64::from(value) + 1))
            }
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [wrong, maps] = [self.wrong, self.maps].map(|count| grouped(count as u64));
        write!(f, "It got {wrong} of {maps} maps wrong, most of them variants of this one")?;
        if self.wrong < FEWEST_WRONG {
            return f.write_str(": too few to show a pattern.");
        }
        let reasons = self.reasons.iter().map(|reason| match reason {
            Reason::Race => "races",
            Reason::Fork => "forks",
            Reason::Cornered => "catches",
            Reason::Standoff => "draws",
        });
        let given = self.given.iter().map(|outcome| match outcome {
            Outcome::Escape => "escapes",
            Outcome::Catch => "catches",
            Outcome::Draw => "draws",
        });
        match self.reasons.len() == Reason::ALL.len() {
            true => f.write_str(".\n  Among those it is wrong on games of every kind")?,
            false => write!(f, ".\n  Among those it is wrong only on {}", listed(reasons, "and"))?,
        }
        if self.given.len() < Outcome::ALL.len() {
            write!(f, ", which it takes for {}", listed(given, "or"))?;
        }
        self.bounds.iter().try_for_each(|bound| write!(f, "; {bound}"))?;
        f.write_str(".")
    }
}
