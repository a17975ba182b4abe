//! A setter's folder of solutions, on its way into a package.

use std::path::{Path, PathBuf};
use std::time::Duration;

use maltius_run::Builder;
use maltius_work::Watch;

use super::entrant::build_each;
use super::error::GradeError;
use super::grading::caveats;
use super::harden::harden;
use super::hardening::{HardenOptions, Hardening};
use super::observation::Observation;
use super::shipped::Shipped;
use super::solutions::{SolutionSource, Solutions};
use super::standing::{Standing, folder_of};
use crate::stress::{Rules, Verdict};
use maltius_package::Judge;
use maltius_package::{Format, PackageOptions, Submission};
use maltius_suite::Suite;

/// A setter's solutions, built and ready to go into a package in place of ours.
///
/// ```no_run
/// use maltius_judge::grade::{HardenOptions, SetterSolutions};
/// use maltius_package::{Format, Package, PackageOptions};
/// use maltius_judge::stress::{self, Builder};
/// use maltius_suite::Suite;
/// use maltius_work::Watch;
/// use maltius_solver::Dialect;
///
/// stress::supervise_if_asked();
/// let (format, watch) = (Format::named("kattis").unwrap(), Watch::default());
/// let mut own = SetterSolutions::build("solutions".as_ref(), &Builder::default(), &watch)?;
/// let mut options = PackageOptions::default();
/// options.solutions = Some(own.submissions().to_vec());
/// let mut suite = Suite::build(&options.suite_options(format, Dialect::Single), &Default::default())?;
/// own.fit(&mut suite, format, &mut options, &HardenOptions::default(), &watch)?;
/// let package = Package::new(&suite, format, &options)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SetterSolutions {
    copies: Vec<Shipped>,
    submissions: Vec<Submission>,
    warnings: Vec<String>,
}

impl SetterSolutions {
    /// Finds the solutions as [`Solutions::find`] does, and builds each from the files that a
    /// package will hold. Progress counts the builds.
    pub fn build(
        folder: &Path,
        builder: &Builder,
        watch: &Watch,
    ) -> Result<SetterSolutions, GradeError> {
        let mut solutions = Solutions::find(&[folder.into()])?;
        let built = build_each(&solutions.list, watch, |it| Shipped::build(it, builder, watch))?;
        let copies: Vec<Shipped> = built.into_iter().collect::<Result<_, _>>()?;
        let real = |file: &PathBuf| file.canonicalize().ok();
        let read: Vec<_> = copies.iter().flat_map(|copy| copy.entrant.files()).collect();
        solutions.skipped.retain(|file| !read.iter().any(|other| real(other) == real(file)));
        let warnings = Vec::from_iter(solutions.warning());
        let mut submissions: Vec<Submission> = Vec::new();
        for (solution, copy) in solutions.list.iter().zip(&copies) {
            let submission = copy.submission.clone();
            let may_clash = |(other, shipped): &(&SolutionSource, &Submission)| {
                let folders = other.expected.zip(solution.expected);
                shipped.name == submission.name && folders.is_none_or(|(a, b)| a == b)
            };
            if let Some((other, _)) = solutions.list.iter().zip(&submissions).find(may_clash) {
                return Err(GradeError::SameName(other.name.clone(), solution.name.clone()));
            }
            submissions.push(submission);
        }
        Ok(SetterSolutions { copies, submissions, warnings })
    }

    /// The solutions as a package holds them. Until they have run, one that declares no verdict
    /// counts as `rejected`, so that room is left for a test against it.
    pub fn submissions(&self) -> &[Submission] {
        &self.submissions
    }

    /// Takes what the setter should know and has not yet been told, a sentence each.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    /// Grows the suite as [`harden()`] does, under the package's limits, and puts the solutions and any
    /// automatic time limit into the package's options.
    ///
    /// A judge's tools refuse a solution that does not get the verdict of its folder. So each goes
    /// under the verdict that it gets, and a wrong one that passes is left out, with a warning.
    pub fn fit(
        &mut self,
        suite: &mut Suite,
        format: Format,
        package: &mut PackageOptions,
        options: &HardenOptions,
        watch: &Watch,
    ) -> Result<Hardening, GradeError> {
        let mut limits = package.check(format, suite.dialect, suite.tests.len())?;
        if options.is_time_automatic {
            limits.time = limits.time.max(Judge::of(suite.dialect).limits().time);
        }
        let is_scored = package.subtasks.as_ref().is_some_and(|subtasks| !subtasks.is_empty());
        let is_taken = |&time: &Duration| {
            let trial = PackageOptions { time_limit: Some(time), ..package.clone() };
            trial.check(format, suite.dialect, 1).is_ok()
        };
        let least = (1..=10).map(|tenths| Duration::from_millis(100 * tenths)).find(is_taken);
        let least_time = least.unwrap_or_default().max(options.least_time);
        let options =
            HardenOptions { runs_all: options.runs_all || is_scored, least_time, ..*options };
        if let Some(test) = suite.tests.first() {
            let rules = Rules::new(suite.dialect, limits);
            self.copies
                .iter()
                .try_for_each(|copy| copy.check_start(&Vec::from_iter(test.maps()), &rules))?;
        }
        let entrants: Vec<_> = self.copies.iter().map(|copy| copy.entrant.clone()).collect();
        let hardening = harden(suite, &entrants, limits, &options, watch)?;

        // The default limit of some formats falls as tests are added, so it is fixed here.
        package.time_limit = Some(hardening.limits.time);
        let tests: Vec<_> = (1..=suite.tests.len()).map(|it| format!("test {it}")).collect();
        let mut shipped = Vec::new();
        for (submission, standing) in self.submissions.iter().zip(&hardening.standings) {
            self.warnings.extend(warning(standing, &tests));
            if standing.is_as_declared() || standing.verdict() != Verdict::Accepted {
                let declared = standing.expected.filter(|_| standing.is_as_declared());
                shipped.push(Submission {
                    expected: declared.unwrap_or(folder_of(standing.verdict())),
                    failed_tests: options.runs_all.then(|| standing.failed_tests().collect()),
                    ..submission.clone()
                });
            }
        }
        self.warnings.extend(caveats(&hardening.standings));
        package.solutions = Some(shipped);
        Ok(hardening)
    }
}

/// What the setter should know of a solution that is not as it declares.
fn warning(standing: &Standing, tests: &[String]) -> Option<String> {
    let fault = Observation::on(standing, tests).into_iter().find(Observation::is_fault)?;
    Some(match standing.verdict() {
        Verdict::Accepted => format!("{fault} It is left out of the package"),
        verdict => format!("{fault} It is shipped as {}", folder_of(verdict)),
    })
}
