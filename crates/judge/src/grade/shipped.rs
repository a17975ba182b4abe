//! The copy of a setter's solution that goes into a package.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use maltius_run::{Builder, Language, Source, private_folder};
use maltius_solver::Map;
use maltius_work::Watch;
use maltius_work::words::shown;
use tempfile::TempDir;

use super::bundle::bundle;
use super::entrant::Entrant;
use super::error::GradeError;
use super::solutions::{SolutionSource, unreadable};
use crate::stress::Rules;
use maltius_package::{Expected, Submission};

/// A solution as a package holds it, built from those files alone.
#[derive(Clone, Debug)]
pub struct Shipped {
    pub submission: Submission,
    /// The build of the copy.
    pub entrant: Entrant,
    /// The setter's own program, if it is a script. Only a run shows that a script lacks a file.
    script: Option<Entrant>,
    _copy: Arc<TempDir>,
}

impl Shipped {
    /// A source file that needs files beside it is shipped with them, as a folder. A C or C++ file
    /// that needs files from elsewhere is shipped with their text in it.
    pub fn build(
        solution: &SolutionSource,
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Shipped, GradeError> {
        let source = Source::open(&solution.path)?;
        let files = builder.files_of(&source, watch)?.unwrap_or_else(|| source.files().to_vec());
        let try_copy = |submission| Shipped::of_copy(submission, solution, builder, watch);
        let as_they_lie = with_files(solution, &files);

        let is_c = source.language().is_c_family() && source.units().len() == 1;
        let text = (is_c && files.len() > 1).then(|| bundle(&files)).flatten();
        let name = files[0].file_name().unwrap_or_default().to_string_lossy();
        let expected = solution.expected.unwrap_or(Expected::Rejected);
        let bundled = text.and_then(|text| try_copy(Submission::new(&name, expected, text)).ok());
        watch.check()?;

        // A judge compiles each source file of a folder, even one that another includes.
        let includes_source = files[1..].iter().any(|file| Language::of(file).is_some());
        let shipped = match bundled {
            Some(bundled) if includes_source => Ok(bundled),
            Some(bundled) => Ok(match as_they_lie.and_then(try_copy) {
                Ok(mut folder) => {
                    folder.submission.as_one_file = bundled.submission.files.into_iter().next();
                    folder
                }
                Err(_) => bundled,
            }),
            None => as_they_lie.and_then(try_copy),
        };
        // If the setter's own files do not build either, that is the error to show.
        let needs_original = shipped.is_err() || source.language().is_interpreted();
        let original = needs_original.then(|| Entrant::build(solution, builder, watch));
        let script = original.transpose()?;
        let shipped = shipped?;
        Ok(Shipped { script, entrant: shipped.entrant.with_files(files), ..shipped })
    }

    /// Fails if the copy of a script crashes on maps on which the setter's own does not.
    pub fn check_start(&self, maps: &[Map], rules: &Rules) -> Result<(), GradeError> {
        let Some(script) = &self.script else { return Ok(()) };
        let crash = || self.entrant.crash_on(maps, rules);
        // The copy is run again, so that a script that only sometimes crashes is not blamed here.
        if crash().is_some()
            && script.crash_on(maps, rules).is_none()
            && let Some(complaint) = crash()
        {
            let cause = format!("it crashes away from your folders:\n{}", complaint.trim_end());
            return Err(GradeError::NotSelfContained { name: script.name.clone(), cause });
        }
        Ok(())
    }

    /// Builds a submission in a temporary folder, and checks that it reads nothing outside that.
    fn of_copy(
        submission: Submission,
        solution: &SolutionSource,
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Shipped, GradeError> {
        let copy = private_folder().map_err(GradeError::Scratch)?;
        let root = fs::canonicalize(copy.path()).map_err(GradeError::Scratch)?;
        let path = submission.unpack(&root).map_err(GradeError::Scratch)?;
        let builder = builder.clone().isolated();
        let build = || {
            let source = Source::open(&path)?;
            let files = builder.files_of(&source, watch)?;
            let copied = SolutionSource { path: path.clone(), ..solution.clone() };
            let entrant = Entrant::build(&copied, &builder, watch)?;
            Ok((entrant, files.unwrap_or_else(|| source.files().to_vec())))
        };
        let (entrant, files) = build().map_err(|error| match error {
            GradeError::Build(error) => {
                let cause = error.to_string().replace(&*root.to_string_lossy(), "submissions");
                GradeError::NotSelfContained { name: solution.name.clone(), cause }
            }
            error => error,
        })?;
        let is_inside =
            |file: &PathBuf| fs::canonicalize(file).is_ok_and(|it| it.starts_with(&root));
        match files.iter().find(|file| !is_inside(file)) {
            Some(file) => Err(outside(solution, file)),
            None => Ok(Shipped { submission, entrant, script: None, _copy: Arc::new(copy) }),
        }
    }
}

/// The solution with these files, each in the place that it has in the solution's folder.
fn with_files(solution: &SolutionSource, files: &[PathBuf]) -> Result<Submission, GradeError> {
    let path = &solution.path;
    let expected = solution.expected.unwrap_or(Expected::Rejected);
    let mut submission = Submission::read(path, expected).map_err(unreadable(path))?;
    let mut home = without_dots(path);
    if path.is_file() {
        if files.len() == 1 {
            return Ok(submission);
        }
        home.pop();
        submission.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        submission.files.clear();
    }
    // Python names a module by the real place of the script.
    let real = fs::canonicalize(path).map_err(unreadable(path))?;
    let real_home = if path.is_file() { real.parent().unwrap_or(&real) } else { &real };
    for file in files {
        let whole = without_dots(file);
        let inner = whole.strip_prefix(&home).or(whole.strip_prefix(real_home));
        let parts = inner.map_err(|_| outside(solution, file))?.iter();
        let name = submission.name.clone();
        let place = parts.fold(name, |place, part| place + "/" + &part.to_string_lossy());
        submission.files.insert(place, fs::read(file).map_err(unreadable(file))?);
    }
    Ok(submission)
}

fn outside(solution: &SolutionSource, file: &Path) -> GradeError {
    let cause = format!("it needs {}, which must lie in the solution's own folder", shown(file));
    GradeError::NotSelfContained { name: solution.name.clone(), cause }
}

/// The absolute path with no `..` in it. Links are not followed.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            part => plain.push(part),
        }
    }
    plain
}
