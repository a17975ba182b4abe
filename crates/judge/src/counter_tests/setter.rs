//! A setter's folder of solutions, on its way into a package.

use std::path::{Path, PathBuf};
use std::time::Duration;

use maltius_package::{Compiler, Format, Judge, Origin, PackageOptions, is_example};
use maltius_run::{BuildError, Builder, Expected, Found, Program, Submission, Verdict};
use maltius_solver::Dialect;
use maltius_suite::{Suite, sample};
use maltius_work::Watch;

use super::error::CounterTestError;
use super::search::{self, CounterTestOptions, CounterTests};
use crate::grade::{GradeError, Observation, Results, build_all, caveats};
use crate::runner::Runner;
use crate::settings::JudgeSettings;

/// A setter's solutions, built and ready to go into a package in place of ours.
#[derive(Debug)]
pub struct SetterSolutions {
    /// The solutions.
    pub solutions: Vec<SetterSolution>,
    /// A sentence on each thing that the setter should know. The caller takes them out to show them.
    pub warnings: Vec<String>,
    /// Whether our unchanged examples are only run, and never searched against. What a search finds
    /// can depend on the clock, so this keeps a new problem's tests the same in every package.
    pub spares_examples: bool,
}

/// One of a setter's solutions, built as the package's judge builds it.
#[derive(Debug)]
pub struct SetterSolution {
    /// The program, built from the copy that the package will hold.
    pub program: Program,
    /// The judge's compiler that built it.
    pub compiler: Option<&'static Compiler>,
    /// Why the judge cannot run it, if it cannot. It is then built in our own way and still shapes
    /// the tests, so that they are the same in every format.
    obstacle: Option<String>,
}

impl SetterSolution {
    fn build(
        submission: &Submission,
        format: Format,
        users: &Builder,
        build: impl Fn(&Builder) -> Result<Program, BuildError>,
    ) -> Result<SetterSolution, BuildError> {
        let Some(judge) = format.platform() else {
            return Ok(SetterSolution { program: build(users)?, compiler: None, obstacle: None });
        };
        // A solution that declares no verdict may turn out to be right.
        let is_imported = format.imports_solution(match submission.expected {
            Expected::Undeclared => Expected::Accepted,
            declared => declared,
        });
        let origin = if is_imported { Origin::Package(None) } else { Origin::Contestant };
        let (program, compiler) = match judge.build(submission, origin, users, &build) {
            Ok(built) => (built.program, built.compiler),
            Err(error) if error.is_cancelled() => return Err(error),
            Err(error) => {
                let (program, error) = (build(users)?, error.to_string());
                let cause = error.lines().find(|line| line.contains("error")).unwrap_or(&error);
                let obstacle =
                    format!("it does not compile with the settings of {}: {cause}", judge.name);
                return Ok(SetterSolution { program, compiler: None, obstacle: Some(obstacle) });
            }
        };
        let obstacle = match (judge.java_class, program.main_class()) {
            _ if !is_imported => None,
            _ if compiler.is_none() => {
                Some(format!("{} does not support its language", judge.name))
            }
            (Some(needed), Some(class)) if class != needed => {
                Some(format!("{} runs the class {needed}, and not {class}", judge.name))
            }
            _ => None,
        };
        Ok(SetterSolution { program, compiler, obstacle })
    }
}

impl SetterSolutions {
    /// Finds the solutions in a folder, and builds them for a suite in this dialect and format.
    /// Progress counts the builds.
    pub fn build(
        folder: &Path,
        dialect: Dialect,
        format: Format,
        builder: &Builder,
        watch: &Watch,
    ) -> Result<SetterSolutions, CounterTestError> {
        let mut found = Found::at(&[folder.into()], builder, watch).map_err(GradeError::from)?;
        let input = dialect.write(&sample()[..1]);
        let build = |it: &Submission| {
            let path = it.path.as_deref().expect("solutions that are found lie on disk");
            SetterSolution::build(it, format, builder, |builder| {
                Program::build_standalone(path, it.expected, input.as_bytes(), builder, watch)
            })
        };
        let built = build_all(&found.submissions, watch, build).map_err(GradeError::from)?;
        let solutions: Vec<SetterSolution> =
            built.into_iter().collect::<Result<_, _>>().map_err(GradeError::from)?;
        let programs: Vec<&Program> = solutions.iter().map(|it| &it.program).collect();

        for (index, program) in programs.iter().enumerate() {
            let may_clash = |other: &&&Program| {
                let [a, b] = [*other, program].map(|it| &it.submission);
                a.name == b.name
                    && (a.expected == b.expected
                        || a.expected.max(b.expected) == Expected::Undeclared)
            };
            if let Some(other) = programs[..index].iter().find(may_clash) {
                return Err(CounterTestError::SameName(other.name.clone(), program.name.clone()));
            }
        }
        let real = |file: &PathBuf| file.canonicalize().ok();
        let read: Vec<_> = programs.iter().flat_map(|program| &program.sources).map(real).collect();
        found.skipped.retain(|file| !read.contains(&real(file)));
        Ok(SetterSolutions {
            solutions,
            spares_examples: false,
            warnings: Vec::from_iter(found.warning()),
        })
    }

    /// Adds tests to the suite as [`add`](search::add) does, under the package's limits. Then puts
    /// the solutions and the time limit into the package's options.
    ///
    /// A judge's tools refuse a solution that does not get the verdict of its folder. So each goes
    /// under the verdict that it gets, and a wrong one that passes is left out, with a warning.
    pub fn fit(
        &mut self,
        suite: &mut Suite,
        format: Format,
        package: &mut PackageOptions,
        search_time: Duration,
        is_time_automatic: bool,
        watch: &Watch,
    ) -> Result<CounterTests, CounterTestError> {
        let mut limits = package.check(format, suite.dialect, suite.tests.len())?;
        if is_time_automatic {
            limits.time = limits.time.max(Judge::of(suite.dialect).limits().time);
        }
        let is_allowed = |&time: &Duration| {
            let mut options = package.clone();
            options.limits.time = Some(time);
            options.check(format, suite.dialect, 1).is_ok()
        };
        let tenth = Duration::from_millis(100);
        let least_time = (1..=10).map(|tenths| tenths * tenth).find(is_allowed).unwrap_or(tenth);
        let is_scored = package.subtasks.as_ref().is_some_and(|subtasks| !subtasks.is_empty());
        let runs_all = is_scored && format.needs_failed_tests();
        let programs = self.solutions.iter().map(|it| &it.program);
        let examples = (0..)
            .zip(programs.clone())
            .filter(|(_, it)| self.spares_examples && is_example(&it.submission));
        let unsearched = examples.map(|(index, _)| index).collect();
        let subtasks = package.subtasks_in(format);
        let options = CounterTestOptions {
            search_time,
            is_time_automatic,
            least_time,
            runs_all,
            subtasks,
            unsearched,
        };
        let platform = package.platform(format, &suite.tests, limits.time);

        let mut solutions = Vec::new();
        for program in programs {
            let own = platform.map_or(limits, |it| it.limits(limits, program.is_java()));
            let runner =
                Runner::new(program, JudgeSettings::new(suite.dialect, own), &watch.silent());
            solutions.push(Results::new(&program.name, program.submission.expected, &runner));
        }
        let mut counter_tests = search::add(suite, &mut solutions, limits, &options, watch)?;

        // The default limit of some formats falls as tests are added, so it is fixed here.
        package.limits.time = Some(counter_tests.limits.time);
        // The package gives this advice, since it concerns only some formats.
        package.summed_limit = counter_tests.advice.summed_limit.take();
        let tests: Vec<_> = (1..=suite.tests.len()).map(|it| format!("test {it}")).collect();
        let shipped = package.solutions.insert(Vec::new());
        for (own, solution) in self.solutions.iter().zip(&solutions) {
            let SetterSolution { program, compiler, obstacle } = own;
            if let Some(obstacle) = obstacle {
                self.warnings.push(format!("{} is left out, because {obstacle}", program.name));
                continue;
            }
            let (verdict, mut expected) = (solution.verdict(), solution.kind());
            if let Some(fault) =
                Observation::of_solution(solution, &tests).into_iter().find(|it| it.is_fault)
            {
                if verdict == Verdict::Accepted {
                    self.warnings.push(format!("{} It is left out of the package", fault.text));
                    continue;
                }
                expected = verdict.folder();
                self.warnings
                    .push(format!("{} It is put into the package as {expected}", fault.text));
            }
            let failed_tests = runs_all.then(|| solution.failed_tests().collect());
            let entry = program.main_class().map(String::from);
            let submission =
                Submission { expected, failed_tests, entry, ..program.submission.clone() };
            package.compilers.extend(compiler.map(|it| (submission.place(), it.label)));
            shipped.push(submission);
        }
        self.warnings.extend(caveats(&solutions));
        Ok(counter_tests)
    }
}
