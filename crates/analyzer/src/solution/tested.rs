//! The one program that `stress` or `bench` tests, with the settings that it is judged under.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fmt;
use std::path::Path;

use anyhow::{Result, anyhow};
use maltius_judge::{JudgeSettings, Runner, TestResult, input_format};
use maltius_package::Judge;
use maltius_run::{BuildError, Builder, Caveat, LimitOverrides, Limits, Program};
use maltius_sets::Checker;
use maltius_solver::Dialect;
use maltius_work::Cancel;
use maltius_work::words::{quoted, shown};

use super::options::JudgeArgs;
use super::{evidence, remedy};
use crate::announce::announced;
use crate::message;
use crate::progress::Progress;

pub struct TestedProgram<'a> {
    pub program: &'a Program,
    pub settings: JudgeSettings,
    pub cancel: &'a Cancel,
    /// The options as the user gave them, for the commands that we suggest.
    pub args: &'a JudgeArgs,
    caveats_shown: RefCell<Vec<Caveat>>,
}

/// Takes the user's command, and builds it first if it names a source file.
pub fn build(command: &[OsString], builder: &Builder, cancel: &Cancel) -> Result<Program> {
    let doing = format!("Building {}", shown(Path::new(&command[0])));
    let program = announced(Progress::waiting("building"), &doing, cancel, |watch| {
        Program::open(command, builder, watch)
    });
    let program = program.map_err(|error| match error {
        BuildError::UnknownLanguage(_) => anyhow!(remedy::for_command(&error, command)),
        error => error.into(),
    })?;
    if builder.is_sanitizing && !program.is_sanitized() {
        message::warning(
            "--sanitize is ignored, because it works only with a C or C++ source file",
        );
    }
    Ok(program)
}

impl<'a> TestedProgram<'a> {
    /// Resolves the settings. What the user left open comes from the package's limits, and then from
    /// the judge of `dialect`.
    pub fn new(
        program: &'a Program,
        args: &'a JudgeArgs,
        dialect: Dialect,
        package: LimitOverrides,
        cancel: &'a Cancel,
    ) -> TestedProgram<'a> {
        let settings = args.options().resolve(dialect, package, program.is_java());
        TestedProgram { program, settings, cancel, args, caveats_shown: RefCell::default() }
    }

    /// Runs the program under a bar, or with a note on the work where there is no terminal.
    pub fn run<T>(&self, bar: Progress, doing: &str, work: impl FnOnce(&Runner) -> T) -> T {
        announced(bar, doing, self.cancel, |watch| {
            work(&Runner::new(self.program, self.settings, watch))
        })
    }

    /// What went wrong on the input of a failure.
    pub fn fault(&self, result: &TestResult) -> String {
        let JudgeSettings { judge, limits, is_time_default, is_memory_default, .. } = self.settings;
        let text = evidence::fault(result, limits, &self.program.sources);
        match is_time_default && is_memory_default && result.is_over_a_limit() {
            true => format!(
                "{text}\nThese are the limits of {judge}. Use --judge to choose another judge.\n"
            ),
            false => text,
        }
    }

    /// Warns of each way in which the runs differ from the limits, unless it has done so before.
    pub fn show_caveats(&self) {
        let mut shown = self.caveats_shown.borrow_mut();
        for caveat in self.program.caveats(self.settings.limits) {
            if !shown.contains(&caveat) {
                message::warning(&caveat);
                shown.push(caveat);
            }
        }
    }

    /// The `stress` command that judges the program in the same way in this dialect. It runs only
    /// `file`, if one is given.
    pub fn command_for(&self, dialect: Dialect, file: Option<&Path>) -> String {
        let from = file.map(|file| format!("--from {}", argument(file)));
        self.command("stress", dialect, from)
    }

    /// The `play` command that opens one map of a file, and judges the program in the same way.
    pub fn play_command(&self, dialect: Dialect, file: &Path, index: usize) -> String {
        let index = if index > 0 { format!("--index {index} ") } else { String::new() };
        self.command("play", dialect, Some(index + &argument(file)))
    }

    /// A command of ours with the flags of these settings, then `more`, and then the program.
    fn command(&self, name: &str, dialect: Dialect, more: Option<String>) -> String {
        let JudgeSettings { judge, limits, checker, .. } = self.settings;
        let usual = self.judges_limits();
        let flags = [
            (dialect != judge.dialect()).then(|| format!("--dialect {dialect}")),
            (limits.time != usual.time)
                .then(|| format!("--time-limit {}", limits.time.as_secs_f64())),
            (limits.memory_mib != usual.memory_mib)
                .then(|| format!("--memory-limit {}", limits.memory_mib)),
            limits.stack_mib.map(|size| format!("--stack-limit {size}")),
            (checker == Checker::Strict).then(|| "--strict".into()),
            self.program.is_sanitized().then(|| "--sanitize".into()),
            more,
        ];
        let building = self.args.build.words().into_iter().map(|word| quoted(&word));
        let flags: String =
            building.chain(flags.into_iter().flatten()).map(|it| it + " ").collect();
        format!("maltius {name} --judge {} {flags}-- {}", judge.name(), self.program.name)
    }

    /// The limits in words, such as `5 s and 64 MB`.
    pub fn limits(&self) -> String {
        let JudgeSettings { judge, limits, is_from_package, .. } = self.settings;
        let usual = self.judges_limits();
        // One limit that the user left alone is enough, because a verdict may rest on that guess.
        let is_judges = limits.time == usual.time || limits.memory_mib == usual.memory_mib;
        let text = format!("{} s and {} MB", limits.time.as_secs_f64(), limits.memory_mib);
        match judge.has_assumed_limits() && is_judges && !is_from_package {
            true => format!("{text} (assumed, since {judge}'s real limits are not known)"),
            false => text,
        }
    }

    fn judges_limits(&self) -> Limits {
        let judge = self.settings.judge;
        if self.program.is_java() { judge.java_limits() } else { judge.limits() }
    }
}

impl fmt::Display for TestedProgram<'_> {
    /// The settings in words, such as `the input format of the judge HDU (maps until the end of
    /// input) and limits of 5 s and 64 MB`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (dialect, limits) = (self.settings.dialect, self.limits());
        let (judge, format) = (Judge::of(dialect), input_format(dialect));
        write!(f, "the input format of the judge {judge} ({format}) and limits of {limits}")
    }
}

/// The path as a word of a shell command, in a form that is not taken for an option.
pub fn argument(path: &Path) -> String {
    let path = path.to_string_lossy();
    quoted(&format!("{}{path}", if path.starts_with('-') { "./" } else { "" }))
}
