//! The program under test, and the terms that it is held to.

use std::ffi::OsString;
use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use maltius_judge::Judge;
use maltius_judge::stress::{self, Program, Rules, RunError, Trial, Verdict};
use maltius_solver::{Dialect, Map};

use crate::interrupt::is_interrupted;
use crate::pipeline::{self, Flow, lock};
use crate::{Status, interrupt, message, options};

/// How soon runs are cancelled, once they are no longer wanted.
const REACTION: Duration = Duration::from_millis(10);

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "What the program is held to")]
pub struct Terms {
    /// Take this judge's dialect and limits [default: the first whose input the program reads]
    #[arg(long, value_parser = options::one_of(Judge::ALL, Judge::name))]
    pub judge: Option<Judge>,
    /// How a file holds its maps: until its end, until `0 0`, or only one
    #[arg(long, value_parser = options::dialect())]
    pub dialect: Option<Dialect>,
    /// CPU time for one input [default: the judge's]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    time_limit: Option<Duration>,
    /// Resident memory [default: the judge's]
    #[arg(long, value_name = "MB", value_parser = options::megabytes)]
    memory_limit: Option<u64>,
    /// The stack's size [default: the memory limit]
    #[arg(long, value_name = "MB", value_parser = options::megabytes)]
    stack_limit: Option<u64>,
    /// Refuse CRLF, trailing spaces and a missing final newline
    #[arg(long)]
    strict: bool,
}

/// A file of maps, and how the program did on it.
#[derive(Clone)]
pub struct Case {
    pub maps: Vec<Map>,
    pub trial: Trial,
}

pub struct Subject {
    program: Arc<Program>,
    /// While this is set, every run is cancelled.
    is_halted: Arc<Mutex<bool>>,
    pub terms: Terms,
    pub judge: Judge,
    pub rules: Rules,
}

impl Terms {
    /// The judge that the user asked for, by name or by dialect.
    pub fn chosen_judge(&self) -> Option<Judge> {
        self.judge.or(self.dialect.map(Judge::of))
    }

    fn rules(&self, judge: Judge, program: &Program) -> Rules {
        let mut rules = Rules::of(judge, program);
        rules.dialect = self.dialect.unwrap_or(rules.dialect);
        rules.time = self.time_limit.unwrap_or(rules.time);
        rules.memory_mib = self.memory_limit.unwrap_or(rules.memory_mib);
        (rules.stack_mib, rules.is_strict) = (self.stack_limit, self.strict);
        rules
    }
}

impl Case {
    pub fn has_passed(&self) -> bool {
        self.trial.verdict == Verdict::Accepted
    }
}

impl Subject {
    /// Until [`Subject::default_to`], a judge that the user left open is the most lenient.
    pub fn new(command: Vec<OsString>, terms: Terms) -> Result<Subject> {
        let (program, is_halted) = (Arc::new(Program::new(command)?), Arc::new(Mutex::new(false)));
        let watched = (Arc::downgrade(&program), is_halted.clone());
        std::thread::Builder::new().spawn(move || {
            while let Some(program) = watched.0.upgrade() {
                std::thread::sleep(REACTION);
                let is_halted = lock(&watched.1);
                if *is_halted || is_interrupted() {
                    program.cancel();
                }
            }
        })?;
        let judge = terms.chosen_judge().unwrap_or(Judge::Baekjoon);
        Ok(Subject { rules: terms.rules(judge, &program), program, is_halted, terms, judge })
    }

    /// Takes the judge of this dialect, unless the user chose one.
    pub fn default_to(&mut self, dialect: Dialect) {
        self.judge = self.terms.chosen_judge().unwrap_or(Judge::of(dialect));
        self.rules = self.terms.rules(self.judge, &self.program);
    }

    /// Whether the user chose neither a judge nor a limit.
    pub fn is_held_by_default(&self) -> bool {
        matches!(self.terms, Terms { judge: None, time_limit: None, memory_limit: None, .. })
    }

    pub fn program(&self) -> Result<&Program> {
        if is_interrupted() { Err(RunError::Cancelled.into()) } else { Ok(&self.program) }
    }

    pub fn try_maps(&self, maps: Vec<Map>) -> Result<Case> {
        Ok(Case { trial: self.program()?.try_maps(&maps, &self.rules)?, maps })
    }

    /// With no other run beside it.
    pub fn try_alone(&self, maps: Vec<Map>) -> Result<Case> {
        let (input, answer) = (self.rules.dialect.write(&maps), stress::answers(&maps));
        let trial = self.program()?.try_alone(input.as_bytes(), answer.as_bytes(), &self.rules)?;
        Ok(Case { maps, trial })
    }

    /// Runs files in parallel, and gives `sink` the results in order. Once it has had enough, the
    /// runs under way are not waited for.
    pub fn try_all(
        &self,
        files: impl Iterator<Item = Vec<Map>> + Send,
        mut sink: impl FnMut(Case) -> Result<Flow> + Send,
    ) -> Result<()> {
        let sink = |case| {
            let flow = sink(case);
            *lock(&self.is_halted) = !matches!(flow, Ok(Flow::More));
            flow
        };
        let result = pipeline::run(files.map(Ok), || (), |(), maps| self.try_maps(maps), sink);
        *lock(&self.is_halted) = false;
        result
    }

    /// The program's command.
    pub fn name(&self) -> String {
        self.program.to_string()
    }

    /// The command that tests the program on the same terms, on this file if there is one.
    pub fn command_for(&self, file: Option<&str>) -> String {
        let Terms { time_limit, memory_limit, stack_limit, strict, .. } = self.terms;
        let dialect = Some(self.rules.dialect).filter(|&own| own != self.judge.dialect());
        let flags = [
            dialect.map(|dialect| format!(" --dialect {dialect}")),
            time_limit.map(|time| format!(" --time-limit {}", time.as_secs_f64())),
            memory_limit.map(|size| format!(" --memory-limit {size}")),
            stack_limit.map(|size| format!(" --stack-limit {size}")),
            strict.then(|| " --strict".into()),
            file.map(|file| format!(" --from {}", stress::quoted(file))),
        ];
        let flags: String = flags.into_iter().flatten().collect();
        format!("maltius stress --judge {}{flags} -- {}", self.judge.name(), self.program)
    }

    /// For example `5 s and 64 MB`.
    pub fn limits(&self) -> String {
        format!("{} s and {} MB", self.rules.time.as_secs_f64(), self.rules.memory_mib)
    }
}

impl fmt::Display for Subject {
    /// For example `HDU: maps until the end of input, in 5 s and 64 MB`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let holds = super::dialects::describe(self.rules.dialect);
        write!(f, "{}: {holds}, in {}", self.judge, self.limits())
    }
}

/// Does work that runs programs. Ctrl-C ends the runs, and lets it say what it has so far.
pub fn interruptibly(work: impl FnOnce() -> Result<Status>) -> Result<Status> {
    interrupt::wind_down();
    if let Some(shortfall) = stress::UNMEASURED {
        message::warning(shortfall);
    }
    let result = work();
    if is_interrupted() {
        interrupt::exit();
    }
    result
}

/// `None` in place of the error that Ctrl-C causes.
pub fn unless_interrupted<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(_) if is_interrupted() => Ok(None),
        result => result.map(Some),
    }
}
