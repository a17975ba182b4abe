//! Finding and building the solutions that are to be graded.

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};

use maltius_package::PackageInfo;
use maltius_run::{BuildError, Builder, Found, Program, Submission};
use maltius_sets::TestSet;
use maltius_work::{Cancelled, Progress, Watch};
use rayon::prelude::*;

use super::error::GradeError;

/// Finds the solutions at these paths. With no paths, it takes those of the set's package.
pub fn find(
    paths: &[PathBuf],
    set: &TestSet,
    package: &PackageInfo,
    builder: &Builder,
) -> Result<Found, GradeError> {
    if !paths.is_empty() {
        return Ok(Found::at(paths, builder, &Watch::default())?);
    } else if package.solutions.is_empty() {
        // If the package cannot be read, that is the likelier reason why it has no solutions.
        PackageInfo::read(set)?;
        return Err(GradeError::NoSolutionGiven);
    }
    let mut submissions = package.solutions.clone();
    submissions.sort_by_key(|submission| submission.expected);
    Ok(Found { submissions, ..Found::default() })
}

/// Calls `build` for each submission, in parallel. Progress counts the builds.
pub fn build_all(
    submissions: &[Submission],
    watch: &Watch,
    build: impl Fn(&Submission) -> Result<Program, BuildError> + Sync,
) -> Result<Vec<Result<Program, BuildError>>, Cancelled> {
    let done = AtomicU64::new(0);
    let report =
        |done| watch.report(Progress::new(done, Some(submissions.len() as u64)).at("building"));
    report(0);
    let built = submissions.par_iter().with_max_len(1).map(&build);
    let built = built.inspect(|_| report(done.fetch_add(1, Ordering::Relaxed) + 1)).collect();
    watch.check().map(|()| built)
}
