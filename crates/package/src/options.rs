//! The setter's options for a package, and the check that the judge allows them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use maltius_run::LimitOverrides;
use maltius_solver::Dialect;

use super::error::{LONGEST_LINE, MEMORY_LIMITS_MIB, PackageError, TIME_LIMITS};
use super::formats::Format;
use super::profile::{HYDRO_TIME, Sharing};
use super::statement::Statements;
use super::text::{self, is_unprintable};
use crate::groups;
use crate::judges::{Judge, Platform, TimeRule};
use maltius_run::Limits;
use maltius_run::Submission;
use maltius_sets::Test;
use maltius_suite::SuiteOptions;
use maltius_suite::subtasks::Subtasks;

/// Judges' tools limit the address space, and PyPy needs far more of that than HDU's 64 MB.
const LEAST_DEFAULT_MEMORY_MIB: u64 = 256;

/// A cap on the default number of tests is never lowered below this.
const FEWEST_DEFAULT_TESTS: usize = 20;

/// The contents of a package other than its tests.
#[derive(Clone, Debug, Default)]
pub struct PackageOptions {
    /// One line of at most 100 characters. The default is the statement's heading.
    pub title: Option<String>,
    /// The time is from 0.1 s to 60 s, and the memory from 16 to 16,384 MiB. The defaults are those
    /// of the dialect's [`Judge`], with at least 256 MiB, and with less time where Hydro demands it.
    pub limits: LimitOverrides,
    /// The setter's name, in one line of at most 100 characters.
    pub author: Option<String>,
    /// The setter's statements, in place of ours.
    pub statements: Statements,
    /// The program `typst`, for a judge that needs a PDF.
    pub typst: Option<PathBuf>,
    /// By default a format that is [scored](Format::is_scored_by_default) has the standard subtasks,
    /// and any other has none.
    pub subtasks: Option<Subtasks>,
    /// The name of a first group that holds the samples and is worth nothing.
    pub sample_group: Option<String>,
    /// The setter's solutions, in place of ours.
    pub solutions: Option<Vec<Submission>>,
    /// The judge's name for the compiler of each solution, by its [place](Submission::place). A
    /// solution that has none here gets the judge's first compiler for its language.
    pub compilers: BTreeMap<PathBuf, &'static str>,
    /// The limit for all tests together that the times of the setter's solutions call for.
    pub summed_limit: Option<Duration>,
    /// A phrase for each further setting that the manifest should record, by its flag's name.
    pub recorded: BTreeMap<String, String>,
}

impl PackageOptions {
    /// Returns the options for a suite that covers these subtasks and has no more tests than the
    /// judge takes. If the judge takes few tests, room is left for `reserved` more.
    pub fn suite_options(&self, format: Format, dialect: Dialect, reserved: usize) -> SuiteOptions {
        let (profile, subtasks) = (format.profile(), self.subtasks.clone().unwrap_or_default());
        // Each subtask after the first repeats some of the tests.
        let after_repeats = |runs: usize, percent_each: usize| {
            runs * 100 / (100 + percent_each * subtasks.len().saturating_sub(1))
        };
        let room = match (profile.sharing, profile.caps.tests, self.limits.time) {
            // The standard subtasks repeat fewer tests than the setter's own may.
            (Some(Sharing::Copies), Some(most), _) if !subtasks.is_standard() => {
                Some(after_repeats(most, 75))
            }
            (_, _, Some(time)) if profile.caps.is_for_hydro => {
                let runs = HYDRO_TIME.as_millis() / time.as_millis().max(1);
                Some(after_repeats(runs as usize, 25)).filter(|&room| room >= FEWEST_DEFAULT_TESTS)
            }
            _ => None,
        };
        let most = room.into_iter().chain(profile.caps.default_tests).min();
        let most_tests = most.map(|most| most.saturating_sub(reserved).max(FEWEST_DEFAULT_TESTS));
        SuiteOptions { dialect, subtasks, most_tests, ..SuiteOptions::default() }
    }

    /// The limits that a package of this many tests would have. It fails wherever
    /// [`Package::new`](super::Package::new) would for any such suite, so it can be asked first.
    ///
    /// Hydro's default time limit can end lower, since a test in two subtasks counts twice there.
    pub fn check(
        &self,
        format: Format,
        dialect: Dialect,
        tests: usize,
    ) -> Result<Limits, PackageError> {
        self.check_words()?;
        let pictures = self.statements.texts.iter().flat_map(|text| text.pictures.keys());
        let mut unusual =
            pictures.filter(|name| !name.ends_with(".png") && !name.ends_with(".jpg"));
        if let Some(name) = unusual.next().filter(|_| format.profile().uses_latex) {
            return Err(PackageError::Picture { format, name: name.clone() });
        }
        let (caps, usual) = (&format.profile().caps, Judge::of(dialect).limits());
        if let Some(most) = caps.tests.filter(|&most| tests > most) {
            return Err(PackageError::TooManyTests { format, tests, most });
        }

        let time = self.limits.time.unwrap_or_else(|| default_time(format, dialect, tests));
        if !TIME_LIMITS.contains(&time) {
            return Err(PackageError::TimeLimit);
        }
        let time = Duration::from_millis(time.as_millis() as u64);
        let count = u32::try_from(tests).unwrap_or(u32::MAX);
        if let Some(most) = caps.summed_time.filter(|&most| time * count > most) {
            return Err(PackageError::TooMuchTime { format, tests, each: time, most });
        }

        let default_memory = usual.memory_mib.max(LEAST_DEFAULT_MEMORY_MIB);
        let memory_mib = self.limits.memory_mib.unwrap_or(default_memory);
        if !MEMORY_LIMITS_MIB.contains(&memory_mib) {
            return Err(PackageError::MemoryLimit);
        }
        match (caps.refuse)(time.as_millis(), memory_mib) {
            Some(demand) => Err(PackageError::RefusedLimit { format, demand }),
            None => {
                Ok(Limits { stack_mib: self.limits.stack_mib, ..Limits::new(time, memory_mib) })
            }
        }
    }

    /// The setter's subtasks, or else those that the format has by default.
    pub fn subtasks_in(&self, format: Format) -> Subtasks {
        let default = format.is_scored_by_default().then(Subtasks::standard);
        self.subtasks.clone().or(default).unwrap_or_else(Subtasks::none)
    }

    /// The format's judge, as a package of these tests with this time limit configures it. Hydro
    /// gives Java no extra time if the package would then be too large for it.
    pub fn platform(&self, format: Format, tests: &[Test], time: Duration) -> Option<Platform> {
        let (mut platform, profile) = (format.platform()?, format.profile());
        if let Some(sharing) = profile.sharing.filter(|_| platform == Platform::HYDRO) {
            let (subtasks, samples) = (self.subtasks_in(format), self.sample_group.as_deref());
            let arranged = groups::arrange(&subtasks, samples, tests, profile, sharing);
            let runs = arranged.map_or(0, |it| groups::runs(&it.groups)).max(tests.len());
            if 2 * time * runs as u32 > HYDRO_TIME {
                platform.time = TimeRule::EachTest { java_factor: 1 };
            }
        }
        Some(platform)
    }

    fn check_words(&self) -> Result<(), PackageError> {
        let is_a_line = |words: &str| {
            (1..=LONGEST_LINE).contains(&text::line(words).chars().count())
                && !words.contains(is_unprintable)
        };
        let editions = self.statements.editions(self.title.as_deref(), Dialect::Single, 1);
        if !self.title.iter().chain(editions.iter().map(|it| &it.title)).all(|it| is_a_line(it)) {
            return Err(PackageError::Title);
        }
        if !self.author.as_deref().is_none_or(is_a_line) {
            return Err(PackageError::Author);
        }
        match self.solutions.iter().flatten().find(|solution| !solution.has_sound_paths()) {
            Some(solution) => Err(PackageError::SolutionPath(solution.name.clone())),
            None => Ok(()),
        }
    }
}

/// The time limit when the setter gives none, for a package in which a judge makes this many runs.
pub fn default_time(format: Format, dialect: Dialect, runs: usize) -> Duration {
    if !format.profile().caps.is_for_hydro {
        return Judge::of(dialect).limits().time;
    }
    // Hydro doubles Java's limits before it sums them.
    let share = HYDRO_TIME.as_millis() as u64 / 2 / runs.max(1) as u64;
    Duration::from_millis((share / 50 * 50).clamp(100, 1000))
}
