//! Finding and building the solutions that are to be graded.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use maltius_package::{Built, Origin, PackageInfo, Platform, Solution};
use maltius_run::{BuildError, Builder, Found, Program};
use maltius_work::{Cancelled, Progress, Watch};
use rayon::prelude::*;

use super::derived;
use super::error::GradeError;
use crate::prepared::PreparedTests;
use crate::settings::JudgeOptions;

/// A solution that is to be run, and why.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// The solution, and what is required of it.
    pub solution: Solution,
    /// Why it is run.
    pub role: Role,
}

/// Why a solution is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The user named it, and it is graded as a contestant's submission.
    Named,
    /// It is graded as one of the problem's own solutions.
    Own,
    /// It is one of the package's own, and is run only to derive the time limit.
    Timed,
}

/// Finds the solutions at these paths. With no paths, it takes those of the package. A warning
/// about the files that were skipped is added to the tests' warnings.
pub fn find(
    paths: &[PathBuf],
    tests: &mut PreparedTests,
    options: &JudgeOptions,
    builder: &Builder,
) -> Result<Vec<Candidate>, GradeError> {
    let own = |role| move |solution: &Solution| Candidate { solution: solution.clone(), role };
    let PackageInfo { solutions, not_applied, .. } = &tests.package;
    if paths.is_empty() && solutions.is_empty() {
        // A file that cannot be read may be the reason why the package has no solutions.
        return Err(GradeError::NoSolutionGiven { not_applied: not_applied.clone() });
    } else if paths.is_empty() {
        let (strays, real): (Vec<_>, Vec<_>) =
            solutions.iter().partition(|it| it.submission.is_stray_file());
        let strays = strays.iter().map(|it| &it.submission);
        let named =
            strays.filter(|stray| !real.iter().any(|it| stray.is_built_from(&it.submission)));
        let found = Found { skipped: named.map(|it| it.place()).collect(), ..Found::default() };
        tests.warnings.extend(found.warning());
        if real.is_empty() {
            return Err(BuildError::NoSolutionIn {
                path: "the package".into(),
                why: found.warning(),
            }
            .into());
        }
        return Ok(real.into_iter().map(own(Role::Own)).collect());
    }
    let found = Found::at(paths, builder, &Watch::default())?;
    let is_timed = |solution: &&Solution| {
        derived::rule(tests, options).is_some() && !derived::timed_tests(solution, tests).is_empty()
    };
    let timed: Vec<_> = solutions.iter().filter(is_timed).map(own(Role::Timed)).collect();
    tests.warnings.extend(found.warning());
    let named = found.submissions.into_iter();
    Ok(named.map(|it| Candidate { solution: it.into(), role: Role::Named }).chain(timed).collect())
}

impl Candidate {
    /// Builds the solution as the judge would. The user's `builder` overrides the judge's choices.
    pub fn build(
        &self,
        platform: Option<Platform>,
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Built, BuildError> {
        let Solution { submission, label, .. } = &self.solution;
        let build = |builder: &Builder| Program::build(submission, builder, watch);
        let origin =
            if self.role == Role::Named { Origin::Contestant } else { Origin::Package(*label) };
        match platform {
            Some(platform) => platform.build(submission, origin, builder, build),
            None => Ok(Built { program: build(builder)?, compiler: None }),
        }
    }

    /// A line on each way in which the judge would not build or start the solution as we did.
    pub(super) fn differences(&self, built: &Built, platform: Platform) -> Vec<String> {
        let (Built { program, compiler }, judge) = (built, platform.name);
        let tool = compiler.and_then(|compiler| compiler.missing_tool());
        let tool = tool.map(|tool| format!("{judge} runs {tool}, which is not installed here"));
        let file = Path::new(&program.submission.name);
        let is_one_file = file.extension() == Some("java".as_ref());
        let wanted = platform.java_class.or_else(|| {
            file.file_stem()?.to_str().filter(|_| is_one_file && self.role != Role::Named)
        });
        let class = wanted.zip(program.main_class()).filter(|(wanted, class)| wanted != class);
        let class = class.map(|(wanted, class)| {
            format!("{}: {judge} needs the class {wanted}, and {class} is run here", program.name)
        });
        tool.into_iter().chain(class).collect()
    }
}

/// Calls `build` for each solution, in parallel. Progress counts the builds.
pub fn build_all<S: Sync, B: Send>(
    solutions: &[S],
    watch: &Watch,
    build: impl Fn(&S) -> B + Sync,
) -> Result<Vec<B>, Cancelled> {
    let done = AtomicU64::new(0);
    let report =
        |done| watch.report(Progress::new(done, Some(solutions.len() as u64)).at("building"));
    report(0);
    let built = solutions.par_iter().with_max_len(1).map(&build);
    let built = built.inspect(|_| report(done.fetch_add(1, Ordering::Relaxed) + 1)).collect();
    watch.check().map(|()| built)
}
