//! A problem that is still a setter's folder, in the form in which a package is graded.

use std::path::Path;

use maltius_package::{Demand, Expectation, Format, PackageInfo, Platform, Requirement};
use maltius_run::{Builder, LimitOverrides, Limits};
use maltius_sets::Test;
use maltius_suite::Suite;
use maltius_suite::subtasks::Subtasks;

use super::error::GradeError;
use super::solutions::{Candidate, Role, find};
use crate::prepared::PreparedTests;
use crate::settings::JudgeOptions;

/// What `problem.toml` settles, and the tests that follow from it.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// The tests.
    pub suite: &'a Suite,
    /// The format of the package.
    pub format: Format,
    /// The judge that builds and runs the solutions.
    pub platform: Option<Platform>,
    /// The limits of every test.
    pub limits: Limits,
    /// The subtasks, which may be none.
    pub subtasks: &'a Subtasks,
    /// The name of a group that is worth nothing and holds the samples, if there is one.
    pub sample_group: Option<&'a str>,
    /// What the solutions must get.
    pub expectations: &'a [Expectation],
}

impl Problem<'_> {
    /// The tests, named by their numbers in a package.
    pub fn tests(self) -> PreparedTests {
        let named = |(number, test): (usize, &Test)| {
            let mut test = test.clone();
            test.name = format!("test {number}");
            test.into()
        };
        let Limits { time, memory_mib, stack_mib, .. } = self.limits;
        let package = PackageInfo {
            platform: self.platform,
            is_for_summed_time: self.format.platforms().any(|it| it == Platform::HUSTOJ),
            limits: LimitOverrides { time: Some(time), memory_mib: Some(memory_mib), stack_mib },
            ..PackageInfo::default()
        };
        let tests = (1..).zip(&self.suite.tests).map(named).collect();
        let mut tests = PreparedTests::of(tests, self.suite.dialect, package);
        tests.score_by(self.subtasks);
        // A package leaves out a standard subtask that no test fits, so no warning may name it.
        if self.subtasks.is_standard() {
            tests.warnings.clear();
        }
        tests
    }

    /// Finds the problem's own solutions in their folder, each with what is expected of it.
    pub fn solutions(
        self,
        folder: &Path,
        tests: &mut PreparedTests,
        builder: &Builder,
    ) -> Result<Vec<Candidate>, GradeError> {
        let mut candidates = find(&[folder.into()], tests, &JudgeOptions::default(), builder)?;
        candidates.iter_mut().for_each(|candidate| candidate.role = Role::Own);
        for expectation in self.expectations {
            let path = Some(folder.join(&expectation.solution));
            let candidate = candidates.iter_mut().find(|it| it.solution.submission.path == path);
            let candidate = candidate.ok_or_else(|| GradeError::NoSuchSolution {
                place: expectation.place.clone(),
                name: expectation.solution.clone(),
            })?;
            candidate.solution.requirements.extend(self.requirements(expectation));
        }
        Ok(candidates)
    }

    fn requirements(self, expectation: &Expectation) -> Vec<Requirement> {
        let blank = Requirement { source: expectation.place.clone(), ..Requirement::default() };
        let of_subtask = |(name, demand): &(String, Demand)| {
            let subtask = self.subtasks.iter().find(|subtask| subtask.name == *name);
            let belongs = |test: &Test| match subtask {
                Some(subtask) => subtask.constraints.admits_all(test.maps()),
                None => test.is_sample && self.sample_group == Some(name),
            };
            let tests = (0..self.suite.tests.len()).filter(|&it| belongs(&self.suite.tests[it]));
            let scoped =
                Requirement { scope: Some((name.clone(), tests.collect())), ..blank.clone() };
            match *demand {
                Demand::Score(points) => Requirement { score: Some(points..=points), ..scoped },
                Demand::Verdict(verdict) => Requirement { first_failure: Some(verdict), ..scoped },
            }
        };
        let total =
            expectation.score.map(|it| Requirement { score: Some(it..=it), ..blank.clone() });
        expectation.subtasks.iter().map(of_subtask).chain(total).collect()
    }
}
