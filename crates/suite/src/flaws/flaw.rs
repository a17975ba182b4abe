//! What a flaw is, and how it answers.

use std::fmt;

use maltius_solver::{Dialect, Map, Outcome};

use crate::embedded::embedded_maps;
use maltius_solver::exact;

/// A wrong solver that models one mistake. It displays as its name.
///
/// ```
/// use maltius_suite::{Flaw, sample};
///
/// // Comparing distances to the exits gets the whole sample right, but not the smallest fork.
/// let flaw = Flaw::named("distances-only").unwrap();
/// assert!(!flaw.is_exposed_by(&sample()));
/// assert!(flaw.is_exposed_by(&["4 3 E..Q .#E. .AEE".parse()?]));
/// # Ok::<(), maltius_solver::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Flaw {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    pub(super) counterexample: &'static str,
    pub(super) model: Model,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Model {
    /// Answers a map in about the time that we do.
    Quick(fn(&Map) -> Outcome),
    /// Answers a map by going through its positions.
    Thorough(fn(&Map) -> Outcome),
    /// Answers a map with something left over from the maps that came before it in its file.
    Stale(fn(&[Map], &Map) -> Outcome),
    /// Answers rightly, but fails a file whose maps cost more work than the budget.
    Slow { work: fn(&Map) -> u64, budget: u64 },
}

/// How a [`Flaw`] fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// It prints another sentence.
    WrongAnswer,
    /// Its counted work goes over a fixed budget.
    TooSlow,
}

impl Flaw {
    /// A short name, such as `distances-only`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The mistake, in a sentence.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The smallest input known to expose it: one map, or two for state left over from a map.
    pub fn counterexample(&self) -> Vec<Map> {
        embedded_maps(self.counterexample)
    }

    /// Whether the flaw gives a wrong answer or is too slow.
    pub fn failure(&self) -> Failure {
        if matches!(self.model, Model::Slow { .. }) {
            Failure::TooSlow
        } else {
            Failure::WrongAnswer
        }
    }

    /// The work that a slow flaw counts on a file of these maps. Other flaws count none.
    pub fn work(&self, maps: impl Iterator<Item = Map>) -> u64 {
        match self.model {
            Model::Slow { work, .. } => maps.map(|map| work(&map)).sum(),
            _ => 0,
        }
    }

    /// Whether any file in this dialect can expose it.
    pub fn applies_to(&self, dialect: Dialect) -> bool {
        dialect.holds_many() || !matches!(self.model, Model::Stale(_))
    }

    /// The flaw's answer to each map of one file, or `None` once a slow flaw is over its budget.
    pub fn answers(&self, maps: &[Map]) -> Vec<Option<Outcome>> {
        self.run(maps).collect()
    }

    /// Whether the flaw fails a file that holds these maps.
    pub fn is_exposed_by(&self, maps: &[Map]) -> bool {
        self.failures(maps).next().is_some()
    }

    /// The numbers, from 0, of the maps of one file that the flaw fails on.
    pub fn failures(&self, maps: &[Map]) -> impl Iterator<Item = usize> {
        let is_wrong = |(answer, map): (Option<Outcome>, &Map)| answer != Some(exact::outcome(map));
        self.run(maps)
            .zip(maps)
            .map(is_wrong)
            .enumerate()
            .filter_map(|(number, is_wrong)| is_wrong.then_some(number))
    }

    /// Whether the flaw takes milliseconds to answer a big map.
    pub(crate) fn is_costly(&self) -> bool {
        matches!(self.model, Model::Thorough(_))
    }

    fn run(&self, maps: &[Map]) -> impl Iterator<Item = Option<Outcome>> {
        let mut spent = 0;
        maps.iter().enumerate().map(move |(number, map)| match self.model {
            Model::Quick(answer) | Model::Thorough(answer) => Some(answer(map)),
            Model::Stale(answer) => Some(answer(&maps[..number], map)),
            Model::Slow { work, budget } => {
                spent += work(map);
                (spent <= budget).then(|| exact::outcome(map))
            }
        })
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// Names are unique in the catalogue, so they tell flaws apart.
impl PartialEq for Flaw {
    fn eq(&self, other: &Flaw) -> bool {
        self.name == other.name
    }
}

impl Eq for Flaw {}
