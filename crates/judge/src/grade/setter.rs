//! A setter's folder of solutions, on its way into a package.

use std::path::{Path, PathBuf};
use std::time::Duration;

use maltius_run::{Builder, Source};
use maltius_work::Watch;

use super::entrant::Entrant;
use super::error::GradeError;
use super::grading::caveats;
use super::harden::harden;
use super::hardening::{HardenOptions, Hardening};
use super::observation::Observation;
use super::solutions::{SolutionSource, Solutions, unreadable};
use super::standing::{Standing, folder_of};
use crate::judges::Judge;
use crate::package::{Expected, Format, PackageOptions, Submission};
use crate::stress::Verdict;
use crate::suite::Suite;

/// A setter's solutions, built and ready to go into a package in place of ours.
///
/// ```no_run
/// use maltius_judge::grade::{HardenOptions, SetterSolutions};
/// use maltius_judge::package::{Format, Package, PackageOptions};
/// use maltius_judge::stress::{self, Builder};
/// use maltius_judge::{Suite, Watch};
/// use maltius_solver::Dialect;
///
/// stress::supervise_if_asked();
/// let (format, watch) = (Format::named("kattis").unwrap(), Watch::default());
/// let mut own = SetterSolutions::build("solutions".as_ref(), &Builder::default(), &watch)?;
/// let mut options = PackageOptions::default();
/// options.solutions = Some(own.submissions().to_vec());
/// let mut suite = Suite::build(&options.suite_options(format, Dialect::Single))?;
/// own.fit(&mut suite, format, &mut options, &HardenOptions::default(), &watch)?;
/// let package = Package::new(&suite, format, &options)?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SetterSolutions {
    entrants: Vec<Entrant>,
    submissions: Vec<Submission>,
    warnings: Vec<String>,
}

impl SetterSolutions {
    /// Finds the solutions as [`Solutions::find`] does, and builds them. Progress counts the builds.
    pub fn build(
        folder: &Path,
        builder: &Builder,
        watch: &Watch,
    ) -> Result<SetterSolutions, GradeError> {
        let solutions = Solutions::find(&[folder.into()])?;
        let mut warnings = Vec::from_iter(solutions.warning());
        let mut submissions: Vec<Submission> = Vec::new();
        for solution in &solutions.list {
            let submission = submission(solution, &mut warnings)?;
            let may_clash = |(other, shipped): &(&SolutionSource, &Submission)| {
                let folders = other.expected.zip(solution.expected);
                shipped.name == submission.name && folders.is_none_or(|(a, b)| a == b)
            };
            if let Some((other, _)) = solutions.list.iter().zip(&submissions).find(may_clash) {
                return Err(GradeError::SameName(other.name.clone(), solution.name.clone()));
            }
            submissions.push(submission);
        }
        let built = Entrant::build_all(&solutions.list, builder, watch)?;
        let entrants = built.into_iter().collect::<Result<_, _>>()?;
        Ok(SetterSolutions { entrants, submissions, warnings })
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
        let hardening = harden(suite, &self.entrants, limits, &options, watch)?;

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

/// A source file that needs files beside it is shipped with them, as a folder.
fn submission(
    solution: &SolutionSource,
    warnings: &mut Vec<String>,
) -> Result<Submission, GradeError> {
    let path = &solution.path;
    let expected = solution.expected.unwrap_or(Expected::Rejected);
    let mut submission = Submission::read(path, expected).map_err(unreadable(path))?;
    let source = Source::open(path)?;
    let home = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    let inner = |file: &PathBuf| {
        let parts = file.strip_prefix(home).ok()?.iter().map(|part| part.to_string_lossy());
        Some(parts.collect::<Vec<_>>())
            .filter(|parts| !parts.contains(&"..".into()))?
            .join("/")
            .into()
    };
    let Some(inner_paths) = source.files().iter().map(inner).collect::<Option<Vec<String>>>()
    else {
        let name = &solution.name;
        warnings.push(format!("{name} needs a file from outside its folder, which is not shipped"));
        return Ok(submission);
    };
    if path.is_file() && inner_paths.len() > 1 {
        submission.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        submission.files.clear();
        for (file, inner) in source.files().iter().zip(inner_paths) {
            let bytes = std::fs::read(file).map_err(unreadable(file))?;
            submission.files.insert(format!("{}/{inner}", submission.name), bytes);
        }
    }
    Ok(submission)
}
