//! The whole job of grading: from paths to a [`Grading`].

use std::path::PathBuf;

use maltius_run::{BuildError, Builder};
use maltius_sets::TestSet;
use maltius_work::Watch;

use super::entrant::Entrant;
use super::error::GradeError;
use super::exam::Exam;
use super::grading::Grading;
use super::solutions::Solutions;
use crate::stress::{GivenTests, Terms};
use maltius_package::PackageInfo;
use maltius_suite::subtasks::Subtasks;

/// How solutions are built, and what they are held to.
#[derive(Clone, Debug, Default)]
pub struct GradeOptions {
    /// What replaces the package's dialect and limits.
    pub terms: Terms,
    /// What replaces the package's subtasks.
    pub subtasks: Option<Subtasks>,
    /// The compilers, their flags and the supervisor.
    pub builder: Builder,
}

/// Builds each solution and runs it on every test. With no solutions, it takes the package's own.
///
/// A solution that cannot be built is listed in [`Grading::unbuilt`], and the others are still
/// graded. Progress counts the builds, and then the runs.
pub fn run(
    tests: &TestSet,
    solutions: &[PathBuf],
    options: &GradeOptions,
    watch: &Watch,
) -> Result<Grading, GradeError> {
    Job::new(tests, solutions, options)?.run(watch, |_| {})
}

/// [`run`] in two steps, for a caller that checks or says something before the long part.
#[derive(Debug)]
pub struct Job {
    /// The tests, the limits and the points.
    pub exam: Exam,
    /// The solutions that were found.
    pub solutions: Solutions,
    builder: Builder,
}

impl Job {
    /// Reads the tests' settings and finds the solutions, which is quick.
    pub fn new(
        tests: &TestSet,
        solutions: &[PathBuf],
        options: &GradeOptions,
    ) -> Result<Job, GradeError> {
        let given = GivenTests::new(tests, options.terms.chosen_dialect(), None)?;
        let solutions = match (solutions, &given.package.solutions[..]) {
            // A package that cannot be read is the likelier reason why it has no solutions.
            ([], []) => {
                return Err(PackageInfo::read(tests)
                    .err()
                    .map_or(GradeError::NoSolutionGiven, GradeError::Info));
            }
            ([], own) => Solutions::unpack(own)?,
            (paths, _) => Solutions::find(paths)?,
        };
        let mut exam = Exam::of_given(given, &options.terms, options.subtasks.as_ref());
        let notes = tests.tests.iter().flat_map(|test| &test.notes);
        exam.warnings.extend(notes.map(ToString::to_string));
        exam.warnings.extend(solutions.warning());
        Ok(Job { exam, solutions, builder: options.builder.clone() })
    }

    /// Builds and runs the solutions. `on_unbuilt` hears of each failed build before the runs start.
    pub fn run(
        self,
        watch: &Watch,
        on_unbuilt: impl Fn(&BuildError),
    ) -> Result<Grading, GradeError> {
        let built = Entrant::build_all(&self.solutions.list, &self.builder, watch)?;
        let mut entrants = Vec::new();
        let mut unbuilt = Vec::new();
        for (solution, built) in self.solutions.list.iter().zip(built) {
            match built.inspect_err(&on_unbuilt) {
                Ok(entrant) => entrants.push(entrant),
                Err(error) => unbuilt.push((solution.name.clone(), error)),
            }
        }
        Ok(Grading { unbuilt, ..Grading::of(self.exam, &entrants, watch)? })
    }
}
