//! From passed tests to points.

use std::borrow::Borrow;
use std::fmt;

use maltius_solver::Map;

use super::list::{Subtask, Subtasks};

/// Which tests earn which points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoring {
    /// The subtasks, in the order of the statement. A subtask that is not all or nothing is several
    /// neighbouring groups with one name.
    pub groups: Vec<Group>,
}

/// Tests that earn their points only if all of them pass.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// The name of its subtask.
    pub name: String,
    /// What it is worth.
    pub points: f64,
    /// The indices of its tests, in order, with those of the subtasks that it depends on.
    pub tests: Vec<usize>,
    /// Whether its subtask is worth only the best of its groups, and not their sum.
    pub is_alternative: bool,
}

/// The points that one solution gets. It is displayed as its total.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// The sum over the subtasks.
    pub total: f64,
    /// The points from each of [`Scoring::subtasks`].
    pub by_subtask: Vec<f64>,
}

impl Scoring {
    /// Puts each test, given by its maps, in every subtask whose constraints it keeps. A subtask
    /// that no test fits is left out.
    pub fn by_constraints(
        subtasks: &Subtasks,
        tests: impl IntoIterator<Item = impl IntoIterator<Item = impl Borrow<Map>>>,
    ) -> Scoring {
        let group = |subtask: &Subtask| Group {
            name: subtask.name.clone(),
            points: subtask.points.into(),
            tests: Vec::new(),
            is_alternative: false,
        };
        let mut groups: Vec<Group> = subtasks.iter().map(group).collect();
        for (index, maps) in tests.into_iter().enumerate() {
            let mut fitting: Vec<_> = subtasks.iter().zip(&mut groups).collect();
            for map in maps {
                fitting.retain(|(subtask, _)| subtask.constraints.admits(map.borrow()));
            }
            fitting.into_iter().for_each(|(_, group)| group.tests.push(index));
        }
        groups.retain(|group| !group.tests.is_empty());
        Scoring { groups }
    }

    /// The groups of each subtask.
    pub fn subtasks(&self) -> impl Iterator<Item = &[Group]> {
        self.groups.chunk_by(|group, next| group.name == next.name)
    }

    /// The name of each subtask.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.subtasks().map(|groups| groups[0].name.as_str())
    }

    /// The score of a solution, where `passes` tells whether it passes the test with an index.
    pub fn score(&self, mut passes: impl FnMut(usize) -> bool) -> Score {
        let earned = |groups: &[Group]| {
            let passed = groups.iter().filter(|group| group.tests.iter().all(|&test| passes(test)));
            passed.fold(0.0, |so_far, group| match group.is_alternative {
                true => group.points.max(so_far),
                false => group.points + so_far,
            })
        };
        let by_subtask: Vec<f64> = self.subtasks().map(earned).collect();
        Score { total: by_subtask.iter().fold(0.0, |sum, points| sum + points), by_subtask }
    }

    /// The score of a right solution.
    pub fn full(&self) -> f64 {
        self.score(|_| true).total
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&((self.total * 100.0).round() / 100.0).to_string())
    }
}
