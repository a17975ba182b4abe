//! What a solution's wrong answers have in common.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use maltius_solver::{Map, Outcome, Reason};
use maltius_work::words::{grouped, listed};
use rayon::prelude::*;

use super::evidence::{Answer, Evidence};
use maltius_solver::exact;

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

/// A bound on a measure of a map, such as "never under 100 rounds".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bound {
    /// What is counted, in the plural.
    pub measure: &'static str,
    /// The least or the greatest count.
    pub value: u32,
    /// Whether `value` is the least.
    pub is_least: bool,
}

/// An answer, with each measure that is defined for its map.
struct Measured {
    is_near: bool,
    measures: Vec<(&'static str, u32)>,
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
    fn get(&self, measure: &str) -> Option<u32> {
        self.measures.iter().find(|&&(name, _)| name == measure).map(|&(_, value)| value)
    }
}

impl Bound {
    fn rules_out(&self, answer: &Measured) -> bool {
        let is_beyond = |value| if self.is_least { value < self.value } else { value > self.value };
        answer.get(self.measure).is_some_and(is_beyond)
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
    for &(measure, value) in wrong.iter().flat_map(|answer| &answer.measures) {
        values.entry(measure).or_default().push(value);
    }
    let shared =
        wrong[0].measures.iter().filter(|(measure, _)| values[measure].len() == wrong.len());
    let ends = shared.flat_map(|&(measure, _)| {
        let values = values[measure].iter().copied();
        [(true, values.clone().min()), (false, values.max())].map(|(is_least, value)| Bound {
            measure,
            value: value.unwrap_or(0),
            is_least,
        })
    });
    let candidates: Vec<_> = ends.collect();

    let mut bounds = Vec::new();
    while bounds.len() < MOST_BOUNDS {
        // Of equals the last wins, so the plainer measures, which come first, are put last.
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
    let measure = |it: &&Answer| Measured { is_near: it.is_near, measures: measures(&it.map) };
    answers.par_iter().map(measure).collect()
}

/// The measures that are defined for this map, the plainest first.
fn measures(map: &Map) -> Vec<(&'static str, u32)> {
    let layout = map.layout();
    let survey = exact::with_solver(|solver| solver.survey(map));
    let from_queen = layout.distances(&map.queen().into());
    let to_exits = layout.exits().iter().filter_map(|exit| from_queen[exit.index()]);
    let measures = [
        ("rounds", exact::solve(map).rounds),
        ("exits", Some(survey.exits)),
        ("columns", Some(map.size().width() as u32)),
        ("rows", Some(map.size().height() as u32)),
        ("open cells", Some(layout.open().len() as u32)),
        ("loops", Some(survey.loops)),
        ("walls", Some(survey.walls)),
        ("steps between the starts", from_queen[map.army().index()].map(u32::from)),
        ("steps from the queen to her nearest exit", survey.queen_distance),
        ("steps from the queen to her farthest exit", to_exits.max().map(u32::from)),
        ("steps from the army to its nearest exit", survey.army_distance),
        (
            "sealed-off cells",
            Some(layout.open().iter().filter(|it| from_queen[it.index()].is_none()).count() as u32),
        ),
    ];
    measures.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bound { measure, value, is_least } = *self;
        match (is_least, value) {
            (true, 1) => write!(f, "never without {measure}"),
            (false, 0) => write!(f, "never with {measure}"),
            (true, _) => write!(f, "never under {} {measure}", grouped(value.into())),
            (false, _) => {
                write!(f, "never with {} or more {measure}", grouped(u64::from(value) + 1))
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
