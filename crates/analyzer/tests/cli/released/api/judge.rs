//! The released items of `maltius_judge`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Read;
use std::path::Path;
use std::time::Duration;

use maltius_generator::{GenerateError, Random};
use maltius_judge::package::{
    Files, Format, MANIFEST, Manifest, Package, PackageError, PackageOptions, short_name,
};
use maltius_judge::stress::{
    Ending, Execution, Mismatch, Program, Reading, Rules, RunError, SMALL_AREA, Trial, UNMEASURED,
    Verdict, answers, fresh_map, quoted, shrink, supervise_if_asked,
};
use maltius_judge::{
    Audit, Budget, Failure, Flaw, Goal, Hunt, Judge, Limits, Submitted, Suite, SuiteError,
    SuiteOptions, Test, describe_play, explain, hard_maps, sample,
};
use maltius_solver::{Dialect, Map, Outcome, Reason, Size, Solution};

implements!(Audit: Clone + Debug + Send + Sync);
fields!(Audit { dialect: Dialect, invalid_inputs: Vec<String>, wrong_answers: Vec<String>, duplicates: Vec<String>, reasons: [(Reason, usize); 4], survivors: Vec<&'static Flaw>, not_applicable: Vec<&'static Flaw> });
const _: fn(&[Submitted<'_>], Option<Dialect>) -> Audit = Audit::new;
const _: fn(&Audit) -> bool = Audit::is_clean;

implements!(Budget: Copy + Debug + Eq + Send + Sync);
const _: fn(u64) -> Budget = Budget::Steps;
const _: fn(Duration) -> Budget = Budget::Time;
const _: fn(Budget) -> bool = |it| matches!(it, Budget::Steps(..) | Budget::Time(..));

implements!(Failure: Copy + Debug + Eq + Send + Sync);
const _: fn(Failure) -> bool = |it| matches!(it, Failure::WrongAnswer | Failure::TooSlow);

implements!(Flaw: Debug + Send + Sync);
const _: fn() -> &'static [Flaw] = Flaw::all;
const _: fn(&Flaw) -> &'static str = Flaw::name;
const _: fn(&Flaw) -> &'static str = Flaw::about;
const _: fn(&Flaw) -> Vec<Map> = Flaw::witness;
const _: fn(&Flaw) -> Failure = Flaw::failure;
const _: fn(&Flaw, Dialect) -> bool = Flaw::applies_to;
const _: fn(&Flaw, &[Map]) -> Vec<Option<Outcome>> = Flaw::answers;
const _: fn(&Flaw, &[Map]) -> bool = Flaw::is_exposed_by;
fn _flaw_failures(it: &Flaw, maps: &[Map]) -> impl Iterator<Item = usize> {
    Flaw::failures(it, maps)
}

implements!(Goal: Copy + Debug + Display + Eq + Hash + Send + Sync);
const _: fn(Goal) -> bool = |it| {
    matches!(
        it,
        Goal::LongestCatch
            | Goal::LongestEscape
            | Goal::LongestFork
            | Goal::MostSweeps
            | Goal::Slowest
    )
};
const _: &[Goal] = Goal::ALL;
const _: fn(Goal) -> &'static str = Goal::name;
const _: fn(Goal) -> &'static str = Goal::unit;
const _: fn(Goal) -> Map = Goal::record;
const _: fn(Goal, &Map) -> u64 = Goal::score;

implements!(Hunt: Send + Sync);
const _: fn(Goal, Size, u64, Budget) -> Result<Hunt, GenerateError> = Hunt::new;
const _: fn(&Hunt) -> f64 = Hunt::progress;
const _: fn(&mut Hunt) = Hunt::advance;
const _: fn(&Hunt) -> Option<(Map, u64)> = Hunt::best;

implements!(Judge: Copy + Debug + Display + Eq + Hash + Send + Sync);
const _: fn(Judge) -> bool = |it| matches!(it, Judge::Hdu | Judge::Aizu | Judge::Baekjoon);
const _: &[Judge] = Judge::ALL;
const _: fn(Dialect) -> Judge = Judge::of;
const _: fn(Judge) -> &'static str = Judge::name;
const _: fn(Judge) -> Dialect = Judge::dialect;
const _: fn(Judge) -> Limits = Judge::limits;
const _: fn(Judge) -> Limits = Judge::java_limits;

implements!(Limits: Copy + Debug + Eq + Send + Sync);
fields!(Limits { time: Duration, memory_mib: u64 });

implements!(Submitted<'static>: Copy + Debug + Send + Sync);
fields!(Submitted<'static> { name: &'static str, input: &'static [u8], answer: Option<&'static [u8]> });
fn _submitted_new<'a>(name: &'a str, input: &'a [u8], answer: Option<&'a [u8]>) -> Submitted<'a> {
    Submitted::new(name, input, answer)
}

implements!(Suite: Clone + Debug + Eq + Send + Sync);
fields!(Suite { dialect: Dialect, seed: u64, tests: Vec<Test>, uncovered: Vec<String> });
const _: fn(&SuiteOptions) -> Result<Suite, SuiteError> = Suite::build;

implements!(SuiteError: Clone + Eq + Send + Sync + std::error::Error);
const _: fn(usize) -> SuiteError = SuiteError::InvalidMap;
const _: fn(Box<Map>) -> SuiteError = SuiteError::Unconfirmed;
const _: fn(SuiteError) -> bool = |it| {
    matches!(
        it,
        SuiteError::TestCount { asked: _, fewest: _, .. }
            | SuiteError::InvalidMap(..)
            | SuiteError::Unconfirmed(..)
    )
};

implements!(SuiteOptions: Clone + Debug + Default + Eq + Send + Sync);
fields!(SuiteOptions { dialect: Dialect, seed: u64, tests: Option<usize>, include: Vec<Map> });

implements!(Test: Clone + Debug + Eq + Send + Sync);
fields!(Test { purpose: String, is_sample: bool, maps: Vec<Map>, solutions: Vec<Solution>, exposes: Vec<&'static str> });
const _: fn(&Test, Dialect) -> String = Test::input;
const _: fn(&Test) -> String = Test::answer;

const _: fn(&Map) -> String = describe_play;

const _: fn(&Map) -> String = explain;

const _: fn(u64) -> Vec<Map> = hard_maps;

const _: fn() -> Vec<Map> = sample;

const _: fn(Files) -> BTreeMap<String, Vec<u8>> = |it| it;

implements!(Format: Copy + Debug + Display + Eq + Send + Sync);
const _: &[Format] = Format::ALL;
const _: fn(&str) -> Option<Format> = Format::named;
const _: fn(Format) -> &'static str = Format::name;
const _: fn(Format) -> Option<String> = Format::manifest_path;
const _: fn(Format) -> bool = Format::is_problem_package;

const _: &str = MANIFEST;

implements!(Manifest: Clone + Debug + Send + Sync);
const _: fn(&Manifest, &Path) -> bool = Manifest::covers;
fn _manifest_read(csv: impl Read) -> Option<Manifest> {
    Manifest::read(csv)
}

implements!(Package: Clone + Debug + Send + Sync);
fields!(Package { format: Format, files: Files, companions: Files, warnings: Vec<String> });
const _: fn(&Suite, Format, &PackageOptions) -> Result<Package, PackageError> = Package::new;
const _: fn(&Package, &str) -> Vec<u8> = Package::zip;

implements!(PackageError: Clone + Eq + Send + Sync + std::error::Error);
const _: fn(PackageError) -> bool = |it| {
    matches!(
        it,
        PackageError::Title
            | PackageError::TimeLimit
            | PackageError::MemoryLimit
            | PackageError::TooManyTests { format: _, tests: _, most: _, .. }
            | PackageError::TooMuchTime { format: _, tests: _, each: _, most: _, .. }
            | PackageError::TooLarge { format: _, bytes: _, most: _, .. }
    )
};

implements!(PackageOptions: Clone + Debug + Default + Send + Sync);
fields!(PackageOptions { title: String, time_limit: Option<Duration>, memory_limit_mib: Option<u64> });
const _: fn(&PackageOptions, Format, Dialect, usize) -> Result<Limits, PackageError> =
    PackageOptions::check;

const _: fn(&str) -> String = short_name;

implements!(Ending: Copy + Debug + Eq + Send + Sync);
const _: fn(i32) -> Ending = Ending::Exited;
const _: fn(i32) -> Ending = Ending::Signalled;
const _: fn(Ending) -> bool = |it| {
    matches!(
        it,
        Ending::Exited(..)
            | Ending::Signalled(..)
            | Ending::OutOfTime
            | Ending::Blocked
            | Ending::OutOfMemory
            | Ending::TooMuchOutput
    )
};
const _: fn(Ending) -> Option<(&'static str, &'static str)> = Ending::signal;

implements!(Execution: Clone + Debug + Eq + Send + Sync);
fields!(Execution { ending: Ending, time: Duration, wall_time: Duration, memory: Option<u64>, output: Vec<u8>, errors: Vec<u8> });

implements!(Mismatch: Clone + Debug + Eq + Send + Sync);
fields!(Mismatch { line: usize, column: usize, expected: Option<String>, given: Option<String> });
const _: fn(&[u8], &[u8], bool) -> Option<Mismatch> = Mismatch::find;

implements!(Program: Debug + Display + Send + Sync);
const _: fn(&Program, &[Map], &Rules) -> Result<Trial, RunError> = Program::try_maps;
const _: fn(&Program, &[u8], &[u8], &Rules) -> Result<Trial, RunError> = Program::try_file;
const _: fn(&Program, &[u8], &[u8], &Rules) -> Result<Trial, RunError> = Program::try_alone;
const _: fn(&Program) = Program::cancel;
fn _program_new(
    command: impl IntoIterator<Item = impl Into<OsString>>,
) -> Result<Program, RunError> {
    Program::new(command)
}

implements!(Reading: Clone + Debug + Send + Sync);
fields!(Reading { dialect: Dialect, maps: Vec<Map>, trial: Trial });
const _: fn(&Program, &Rules) -> Result<Vec<Reading>, RunError> = Reading::probe;
const _: fn(&Reading) -> bool = Reading::is_read;
const _: fn(&Reading) -> usize = Reading::answers;

implements!(Rules: Copy + Debug + Eq + Send + Sync);
fields!(Rules { dialect: Dialect, time: Duration, memory_mib: u64, stack_mib: Option<u64>, is_strict: bool });
const _: fn(Judge, &Program) -> Rules = Rules::of;

implements!(RunError: Send + Sync + std::error::Error);
const _: fn(std::io::Error) -> RunError = RunError::System;
const _: fn(RunError) -> bool = |it| {
    matches!(
        it,
        RunError::Start { program: _, cause: _, .. } | RunError::Cancelled | RunError::System(..)
    )
};

const _: usize = SMALL_AREA;

implements!(Trial: Clone + Debug + Send + Sync);
fields!(Trial { verdict: Verdict, mismatch: Option<Mismatch>, run: Execution });
const _: fn(&Trial, &Trial) -> bool = Trial::is_like;

const _: Option<&str> = UNMEASURED;

implements!(Verdict: Copy + Debug + Display + Eq + Hash + Send + Sync);
const _: fn(Verdict) -> bool = |it| {
    matches!(
        it,
        Verdict::Accepted
            | Verdict::WrongAnswer
            | Verdict::TimeLimit
            | Verdict::MemoryLimit
            | Verdict::RuntimeError
            | Verdict::OutputLimit
    )
};

const _: fn(&[Map]) -> String = answers;

const _: fn(usize, &mut Random) -> Map = fresh_map;

const _: fn(&str) -> String = quoted;

fn _shrink(
    maps: Vec<Map>,
    holds_many: bool,
    fails: impl Fn(&[Map]) -> bool + Sync,
    is_over: impl Fn() -> bool,
) -> Vec<Map> {
    shrink(maps, holds_many, fails, is_over)
}

const _: fn() = supervise_if_asked;
