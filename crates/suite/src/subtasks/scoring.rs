//! From passed tests to points.

use std::borrow::Borrow;
use std::fmt;

use maltius_solver::Map;

use super::list::{Subtask, Subtasks};

/// Which tests earn which points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scoring {
    /// The subtasks, in the order of the statement.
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
}

/// The points that one solution gets. It is displayed as its total.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// The sum over the groups.
    pub total: f64,
    /// The points from each of [`Scoring::groups`].
    pub by_group: Vec<f64>,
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

    /// The score of a solution, where `passes` tells whether it passes the test with an index.
    pub fn score(&self, mut passes: impl FnMut(usize) -> bool) -> Score {
        let earned = |group: &Group| match group.tests.iter().all(|&test| passes(test)) {
            true => group.points,
            false => 0.0,
        };
        let by_group: Vec<f64> = self.groups.iter().map(earned).collect();
        Score { total: by_group.iter().fold(0.0, |sum, points| sum + points), by_group }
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
