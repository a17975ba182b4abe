//! The program under test, with the terms that it is held to.

use std::cell::RefCell;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use maltius_judge::stress::{Case, Caveat, Language, Program, Rules, Terms, quoted};
use maltius_package::Judge;
use maltius_package::PackageInfo;
use maltius_solver::Dialect;
use maltius_work::words::shown;
use maltius_work::{Cancel, Watch};

use super::terms::TermArgs;
use super::{evidence, herald};
use crate::building::Building;
use crate::message;
use crate::progress::Progress;

pub struct Entry {
    pub program: Program,
    pub terms: Terms,
    building: Building,
    pub judge: Judge,
    pub rules: Rules,
    /// The files of source code that the program is made of, as far as the command shows.
    pub sources: Vec<PathBuf>,
    pub cancel: Cancel,
    /// Whether a package's limits apply in place of the judge's.
    is_held_by_package: bool,
    caveats_shown: RefCell<Vec<Caveat>>,
}

impl Entry {
    /// Builds the program if it is a source file. Until [`Entry::default_to`], a judge that the user
    /// left open is the most lenient.
    pub fn open(
        command: &[OsString],
        args: &TermArgs,
        is_sanitized: bool,
        cancel: &Cancel,
    ) -> Result<Entry> {
        let builder = args.building.builder().sanitizing(is_sanitized);
        let doing = format!("Building {}", shown(Path::new(&command[0])));
        let program = herald::announced(Progress::waiting("building"), &doing, cancel, |watch| {
            Program::open(command, &builder, watch)
        })?;
        if is_sanitized && !program.is_sanitized() {
            message::warning("--sanitize changes nothing here: give it a C or C++ source file");
        }
        let is_source = |path: &PathBuf| Language::of(path).is_some() && path.is_file();
        let sources = match program.source() {
            Some(source) => source.files().to_vec(),
            None => command.iter().map(PathBuf::from).filter(is_source).collect(),
        };
        let terms = args.terms();
        let judge = terms.chosen_judge().unwrap_or(Judge::Baekjoon);
        Ok(Entry {
            rules: terms.rules(judge.dialect(), program.is_java()),
            program,
            terms,
            building: args.building.clone(),
            judge,
            sources,
            cancel: cancel.clone(),
            is_held_by_package: false,
            caveats_shown: RefCell::default(),
        })
    }

    /// Takes the judge of this dialect, unless the user chose one.
    pub fn default_to(&mut self, dialect: Dialect) {
        self.judge = self.terms.chosen_judge().unwrap_or(Judge::of(dialect));
        self.rules = self.terms.rules(dialect, self.program.is_java());
    }

    /// Takes a package's limits, where the user chose neither that limit nor a judge.
    pub fn take_limits_of(&mut self, package: &PackageInfo) {
        let chosen = self.terms;
        self.terms = chosen.or_limits_of(package);
        self.is_held_by_package = self.terms != chosen;
        self.default_to(self.rules.dialect);
    }

    /// The input of a failure, and what went wrong on it.
    pub fn evidence(&self, case: &Case) -> String {
        let text = evidence::of(case, &self.rules, &self.sources);
        let Terms { judge, time_limit, memory_limit_mib, .. } = self.terms;
        match (judge, time_limit, memory_limit_mib) {
            (None, None, None) if case.is_over_a_limit() => {
                format!("{text}\nWe took {}'s limits. --judge chooses another's.\n", self.judge)
            }
            _ => text,
        }
    }

    /// Does long work under a bar, or with a word on it where there is no terminal.
    pub fn watched<T>(&self, bar: Progress, doing: &str, work: impl FnOnce(&Watch) -> T) -> T {
        herald::announced(bar, doing, &self.cancel, work)
    }

    /// Warns of each way in which the runs differ from the rules, once.
    pub fn show_caveats(&self) {
        let mut shown = self.caveats_shown.borrow_mut();
        for caveat in self.program.caveats(&self.rules) {
            if !shown.contains(&caveat) {
                message::warning(&caveat);
                shown.push(caveat);
            }
        }
    }

    /// The command that tests the program on the same terms, on this file if there is one.
    pub fn command_for(&self, file: Option<&Path>) -> String {
        let (rules, usual) = (self.rules, Rules::of(self.judge, &self.program));
        let flags = [
            (rules.dialect != usual.dialect).then(|| format!("--dialect {}", rules.dialect)),
            (rules.time != usual.time)
                .then(|| format!("--time-limit {}", rules.time.as_secs_f64())),
            (rules.memory_mib != usual.memory_mib)
                .then(|| format!("--memory-limit {}", rules.memory_mib)),
            rules.stack_mib.map(|size| format!("--stack-limit {size}")),
            rules.is_strict.then(|| "--strict".into()),
            self.program.is_sanitized().then(|| "--sanitize".into()),
            file.map(|file| format!("--from {}", argument(file))),
        ];
        let building = self.building.words().into_iter().map(|word| quoted(&word));
        let flags: String =
            building.chain(flags.into_iter().flatten()).map(|it| it + " ").collect();
        format!("maltius stress --judge {} {flags}-- {}", self.judge.name(), self.program)
    }

    /// For example `5 s and 64 MB`.
    pub fn limits(&self) -> String {
        let (rules, usual) = (self.rules, Rules::of(self.judge, &self.program));
        let is_assumed = self.judge.has_assumed_limits()
            && !self.is_held_by_package
            && (rules.time == usual.time || rules.memory_mib == usual.memory_mib);
        let doubt = if is_assumed {
            format!(" ({}'s limits are assumed)", self.judge)
        } else {
            String::new()
        };
        format!("{} s and {} MB{doubt}", rules.time.as_secs_f64(), rules.memory_mib)
    }

    /// Where the limits come from, for example `as at HDU`.
    pub fn authority(&self) -> String {
        match self.is_held_by_package {
            true => "as the package says".into(),
            false => format!("as at {}", self.judge),
        }
    }
}

impl fmt::Display for Entry {
    /// For example `HDU: maps until the end of input, in 5 s and 64 MB`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}, in {}", self.judge, layout(self.rules.dialect), self.limits())
    }
}

/// How a file in this dialect holds its maps.
pub fn layout(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Zero => "maps until a line `0 0`",
        Dialect::Single => "one map a file",
        _ => "maps until the end of input",
    }
}

/// The path as a word of a shell command, which no one takes for an option.
pub fn argument(path: &Path) -> String {
    let path = path.to_string_lossy();
    quoted(&format!("{}{path}", if path.starts_with('-') { "./" } else { "" }))
}
