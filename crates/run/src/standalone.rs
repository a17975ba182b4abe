//! Making the copy of a setter's solution that goes into a package, and checking that it works.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use maltius_work::Watch;
use maltius_work::words::shown;

use crate::build::Builder;
use crate::bundle::bundle;
use crate::error::BuildError;
use crate::language::Language;
use crate::limits::Limits;
use crate::private::private_folder;
use crate::program::{Built, Program};
use crate::source::real;
use crate::submission::Submission;
use crate::verdict::{Expected, Verdict};

/// The limits of the runs that only show whether a script starts.
const START_LIMITS: Limits = Limits::new(Duration::from_secs(5), 512);

impl Program {
    /// Copies the solution at `path` with every file that it needs, and builds it from that copy
    /// alone. The program's [`submission`](Program::submission) is the copy.
    ///
    /// A source file that needs files beside it becomes a folder. A C or C++ file that needs files
    /// from elsewhere gets their text put into it. Only a run shows that a script lacks a file, so a
    /// script is run on `input`.
    pub fn build_standalone(
        path: &Path,
        expected: Expected,
        input: &[u8],
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Program, BuildError> {
        // If the setter's own files do not build, that is the error to show.
        let original = Program::build_at(path, &Submission::default(), builder, watch)?;
        let Some(Built { source, build: own_build, .. }) = &original.built else {
            return Err(BuildError::UnknownLanguage(path.into()));
        };
        let files = &original.sources;
        let build = |copy| build_copy(copy, path, builder, watch);
        let as_folder = with_files(path, expected, files).map(|mut copy| {
            // A judge would build these too, and fail on their entry points.
            let unused = original.unused.iter().filter(|_| source.language.takes_all_files());
            let unused: Vec<_> = unused.map(|file| Path::new(&copy.name).join(file)).collect();
            copy.files.retain(|file, _| !unused.contains(&file.into()));
            with_class_names(copy, &own_build.renamed)
        });

        let is_c = source.language.is_c_family() && source.units.len() == 1;
        let text = (is_c && files.len() > 1).then(|| bundle(files)).flatten();
        let name = files[0].file_name().unwrap_or_default().to_string_lossy();
        let bundled = text.and_then(|text| build(Submission::new(&name, expected, text)).ok());
        watch.check()?;

        // A judge compiles each source file of a folder, even one that another file includes.
        let includes_source = files[1..].iter().any(|file| Language::of(file).is_some());
        let copy = match bundled {
            Some(bundled) if includes_source => Ok(bundled),
            Some(bundled) => Ok(match as_folder.and_then(build) {
                Ok(mut folder) => {
                    folder.submission.as_one_file = bundled.submission.files.into_iter().next();
                    folder
                }
                Err(_) => bundled,
            }),
            None => as_folder.and_then(build),
        };
        let mut copy = copy?;

        // The copy is run twice, so that a script that only sometimes crashes is not blamed here.
        if source.language.is_interpreted()
            && crash(&copy, input).is_some()
            && crash(&original, input).is_none()
            && let Some(errors) = crash(&copy, input)
        {
            let cause = format!(
                "it crashes when it is run outside its original folder:\n{}",
                errors.trim_end()
            );
            return Err(BuildError::NotStandalone { name: shown(path), cause });
        }
        (copy.name, copy.sources, copy.unused) = (shown(path), original.sources, original.unused);
        Ok(copy)
    }
}

/// What the program says, if it crashes on this input or does not start.
fn crash(program: &Program, input: &[u8]) -> Option<String> {
    match program.run(input, START_LIMITS, &|| false) {
        Ok(run) => (Verdict::of(&run, true) == Verdict::RuntimeError)
            .then(|| String::from_utf8_lossy(&run.errors).into()),
        Err(error) => Some(error.to_string()),
    }
}

/// Builds a copy in a temporary folder, and checks that the build reads nothing outside that folder.
fn build_copy(
    copy: Submission,
    original: &Path,
    builder: &Builder,
    watch: &Watch,
) -> Result<Program, BuildError> {
    let folder = private_folder().map_err(BuildError::Write)?;
    let root = fs::canonicalize(folder.path()).map_err(BuildError::Write)?;
    let path = copy.unpack(&root).map_err(BuildError::Write)?;
    let builder = Builder { is_isolated: true, ..builder.clone() };
    let mut program = Program::build_at(&path, &copy, &builder, watch).map_err(|error| {
        if error.is_cancelled() {
            return error;
        }
        let cause = error.without_folder(&root).to_string();
        BuildError::NotStandalone { name: shown(original), cause }
    })?;
    if let Some(file) = program.sources.iter().find(|file| !real(file).starts_with(&root)) {
        return Err(outside(original, file));
    }
    (program.submission, program.folder) = (copy, Some(folder));
    Ok(program)
}

/// Reads the solution with these files, each in the place that it has in the solution's folder.
fn with_files(
    path: &Path,
    expected: Expected,
    files: &[PathBuf],
) -> Result<Submission, BuildError> {
    let mut submission = Submission::read(path, expected)?;
    let mut home = without_dots(path);
    if path.is_file() {
        if files.len() == 1 {
            return Ok(submission);
        }
        home.pop();
        submission.name = path.file_stem().unwrap_or_default().to_string_lossy().into();
        submission.files.clear();
    }
    // Python finds modules beside the real place of a script, not beside a link to it.
    let real = fs::canonicalize(path).map_err(BuildError::reading(path))?;
    let real_home = if path.is_file() { real.parent().unwrap_or(&real) } else { &real };
    for file in files {
        let whole = without_dots(file);
        let inner = whole.strip_prefix(&home).or(whole.strip_prefix(real_home));
        let inner = inner.map_err(|_| outside(path, file))?;
        submission.add_file(inner, fs::read(file).map_err(BuildError::reading(file))?);
    }
    Ok(submission)
}

/// Gives each Java file the name of its public class, as a judge's `javac` demands. A solution of
/// one such file becomes a folder, and so keeps its own name.
fn with_class_names(mut copy: Submission, renamed: &[(String, String)]) -> Submission {
    for (path, bytes) in std::mem::take(&mut copy.files) {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        let path = match renamed.iter().find(|(own, _)| own == name) {
            None => path.clone(),
            Some((_, demanded)) if folder.is_empty() => {
                copy.name = name.rsplit_once('.').map_or(name, |(stem, _)| stem).into();
                format!("{}/{demanded}", copy.name)
            }
            Some((_, demanded)) => format!("{folder}/{demanded}"),
        };
        copy.files.insert(path, bytes);
    }
    copy
}

fn outside(solution: &Path, file: &Path) -> BuildError {
    let cause = format!("it needs {}, which must lie in the solution's own folder", shown(file));
    BuildError::NotStandalone { name: shown(solution), cause }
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
