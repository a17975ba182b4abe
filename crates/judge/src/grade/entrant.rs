//! A solution that is ready to be graded.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use maltius_run::{BuildError, Builder, Caveat, Source};
use maltius_solver::Map;
use maltius_work::{Progress, Watch};
use rayon::prelude::*;

use super::error::GradeError;
use super::exam::Exam;
use super::solutions::SolutionSource;
use crate::stress::{Contestant, Program, Rules, Verdict};
use maltius_package::Expected;

/// A solution that is ready to be graded.
#[derive(Clone)]
pub struct Entrant {
    /// The name to show.
    pub name: String,
    /// The verdict that the solution declares.
    pub expected: Option<Expected>,
    pub(super) contestant: Arc<dyn Contestant + Send>,
    /// The contestant again, if it is a process.
    program: Option<Arc<Program>>,
    /// The user's files of source code.
    files: Vec<PathBuf>,
}

impl Entrant {
    /// Any contestant, such as a flaw or a closure.
    pub fn new(
        name: impl Into<String>,
        expected: Option<Expected>,
        contestant: impl Contestant + Send + 'static,
    ) -> Entrant {
        let contestant = Arc::new(contestant);
        Entrant { name: name.into(), expected, contestant, program: None, files: Vec::new() }
    }

    /// Builds a solution. As at a judge it will run in an empty folder, where a file that it writes
    /// costs the user nothing. A shell script or a ready program runs in the current folder.
    pub fn build(
        solution: &SolutionSource,
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Entrant, BuildError> {
        let path = &solution.path;
        let mut program = match Source::open(path) {
            Ok(source) => Program::build(source, builder, watch)?,
            Err(_) if Source::is_ready(path) => Program::new([Path::new(".").join(path)])?
                .supervised_by(builder.supervisor().clone()),
            Err(error) => return Err(error),
        };
        if program.source().is_some_and(|source| source.language().name() != "shell") {
            program = program.in_empty_folder();
        }
        let program = Arc::new(program);
        Ok(Entrant {
            name: solution.name.clone(),
            expected: solution.expected,
            contestant: program.clone(),
            files: program.source().map(|source| source.files().to_vec()).unwrap_or_default(),
            program: Some(program),
        })
    }

    /// Builds solutions in parallel. Progress counts them.
    pub(super) fn build_all(
        solutions: &[SolutionSource],
        builder: &Builder,
        watch: &Watch,
    ) -> Result<Vec<Result<Entrant, BuildError>>, GradeError> {
        build_each(solutions, watch, |solution| Entrant::build(solution, builder, watch))
    }

    /// Names the user's files, of which this entrant is a copy.
    pub(super) fn with_files(self, files: Vec<PathBuf>) -> Entrant {
        Entrant { files, ..self }
    }

    /// What the program says, if it crashes on these maps or does not start.
    pub(super) fn crash_on(&self, maps: &[Map], rules: &Rules) -> Option<String> {
        match self.program.as_ref()?.try_maps(maps, rules) {
            Ok(trial) => (trial.verdict == Verdict::RuntimeError)
                .then(|| String::from_utf8_lossy(&trial.run.errors).into()),
            Err(error) => Some(error.to_string()),
        }
    }

    pub(super) fn rules(&self, exam: &Exam) -> Rules {
        let is_java = self.program.as_ref().is_some_and(|program| program.is_java());
        if is_java { exam.java_rules } else { exam.rules }
    }

    /// The files of source code that the solution is made of, if it was built.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.files.clone()
    }

    pub(super) fn caveats(&self, rules: &Rules) -> Vec<Caveat> {
        self.program.as_ref().map(|program| program.caveats(rules)).unwrap_or_default()
    }
}

/// Calls `build` for each solution, in parallel. Progress counts them.
pub(super) fn build_each<T: Send>(
    solutions: &[SolutionSource],
    watch: &Watch,
    build: impl Fn(&SolutionSource) -> T + Sync,
) -> Result<Vec<T>, GradeError> {
    let done = AtomicU64::new(0);
    let report = |done| {
        watch.report(Progress::new(done, Some(solutions.len() as u64)).at("building"));
    };
    report(0);
    let build = |solution| {
        let built = build(solution);
        report(done.fetch_add(1, Ordering::Relaxed) + 1);
        built
    };
    let built = solutions.par_iter().with_max_len(1).map(build).collect();
    watch.check()?;
    Ok(built)
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Entrant");
        fields.field("name", &self.name).field("expected", &self.expected).finish_non_exhaustive()
    }
}
