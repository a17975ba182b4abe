//! Wrong solvers: each a small model of one mistake.

mod catalogue;
mod chase;
mod depth_first;
mod rules;
mod shortcuts;
mod slips;
mod stale;
mod sweeps;

pub(crate) use shortcuts::sealed_off;
pub(crate) use sweeps::work as sweeping_work;

use maltius_solver::{Dialect, Map, Outcome};

use crate::{embedded_maps, exact};

/// A wrong solver that models one mistake.
#[derive(Debug)]
pub struct Flaw {
    name: &'static str,
    about: &'static str,
    witness: &'static str,
    model: Model,
}

#[derive(Clone, Copy, Debug)]
enum Model {
    /// Answers a map in about the time that we do.
    Quick(fn(&Map) -> Outcome),
    /// Answers a map by going through its positions.
    Thorough(fn(&Map) -> Outcome),
    /// Answers the last of these maps, with something left over from those before.
    Stale(fn(&[Map], &Map) -> Outcome),
    /// Is right, but counts this much work, and has a budget for a file.
    Slow { work: fn(&Map) -> u64, budget: u64 },
}

/// How a [`Flaw`] fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// It prints another sentence.
    WrongAnswer,
    /// Its counted work goes over a fixed budget.
    TooSlow,
}

impl Flaw {
    /// The whole catalogue.
    pub fn all() -> &'static [Flaw] {
        catalogue::FLAWS
    }

    /// A short name, such as `distances-only`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The mistake, in a sentence.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The smallest input known to expose it: one map, or two for state left over from a map.
    pub fn witness(&self) -> Vec<Map> {
        embedded_maps(self.witness)
    }

    /// How it fails.
    pub fn failure(&self) -> Failure {
        if matches!(self.model, Model::Slow { .. }) {
            Failure::TooSlow
        } else {
            Failure::WrongAnswer
        }
    }

    /// Whether any file in this dialect can expose it.
    pub fn applies_to(&self, dialect: Dialect) -> bool {
        dialect.holds_many() || !matches!(self.model, Model::Stale(_))
    }

    /// What it answers for each map of one file, or `None` once it is over its budget.
    pub fn answers(&self, maps: &[Map]) -> Vec<Option<Outcome>> {
        self.run(maps).collect()
    }

    /// Whether it fails a file with these maps.
    pub fn is_exposed_by(&self, maps: &[Map]) -> bool {
        self.failures(maps).next().is_some()
    }

    /// The numbers of the maps of one file that it fails on.
    pub fn failures(&self, maps: &[Map]) -> impl Iterator<Item = usize> {
        let is_wrong = |(answer, map): (Option<Outcome>, &Map)| answer != Some(exact::outcome(map));
        self.run(maps)
            .zip(maps)
            .map(is_wrong)
            .enumerate()
            .filter_map(|(number, is_wrong)| is_wrong.then_some(number))
    }

    /// Whether it takes milliseconds on a big map.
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
