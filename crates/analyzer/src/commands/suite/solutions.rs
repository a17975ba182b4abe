//! `--solutions`: choosing the tests against the setter's own solutions.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use maltius_judge::grade::{AcceptedFailure, GradeError, HardenOptions, SetterSolutions};
use maltius_judge::stress::Verdict;
use maltius_package::{Format, PackageOptions};
use maltius_suite::Suite;
use maltius_work::Cancel;

use crate::building::Building;
use crate::commands::stress::entry::argument;
use crate::commands::stress::{evidence, herald};
use crate::progress::Progress;
use crate::{Status, message, options, output};

#[derive(clap::Args)]
#[command(next_help_heading = "Your solutions")]
pub struct SolutionArgs {
    /// Ship the solutions in this folder in place of ours, and add tests against the wrong ones
    #[arg(long, value_name = "DIR")]
    pub solutions: Option<PathBuf>,
    /// How long to search against each wrong solution that passes the tests [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, requires = "solutions")]
    search_time: Option<Duration>,
    #[command(flatten)]
    building: Building,
}

/// The value of `--time-limit`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TimeLimit {
    Auto,
    Given(Duration),
}

/// The setter's solutions, built.
pub struct OwnSolutions {
    solutions: SetterSolutions,
    options: HardenOptions,
}

impl TimeLimit {
    pub fn parse(text: &str) -> Result<TimeLimit, &'static str> {
        if text.eq_ignore_ascii_case("auto") {
            return Ok(TimeLimit::Auto);
        }
        let seconds = options::seconds(text).map(TimeLimit::Given);
        seconds.map_err(|_| "expected seconds, from 0.1 to 60, or `auto`")
    }

    pub fn given(self) -> Option<Duration> {
        match self {
            TimeLimit::Auto => None,
            TimeLimit::Given(time) => Some(time),
        }
    }
}

impl SolutionArgs {
    /// Builds the solutions, if there are any, and puts them into the package's options.
    pub fn build(
        &self,
        time_limit: Option<TimeLimit>,
        package: &mut PackageOptions,
    ) -> Result<Option<OwnSolutions>> {
        let mut options = HardenOptions::default();
        options.search_time = self.search_time.unwrap_or(options.search_time);
        options.is_time_automatic = time_limit == Some(TimeLimit::Auto);
        let Some(folder) = &self.solutions else {
            ensure!(!options.is_time_automatic, "--time-limit auto needs --solutions to time");
            return Ok(None);
        };
        let (bar, doing) = (Progress::share(), "Building the solutions");
        let mut solutions = herald::announced(bar, doing, &Cancel::default(), |watch| {
            SetterSolutions::build(folder, &self.building.builder(), watch)
        })?;
        solutions.take_warnings().iter().for_each(message::warning);
        package.solutions = Some(solutions.submissions().to_vec());
        Ok(Some(OwnSolutions { solutions, options }))
    }
}

impl OwnSolutions {
    /// Grows the suite against the solutions, and says what came of that. The status is that of a
    /// fault if a solution that is declared accepted fails.
    pub fn fit(
        mut self,
        suite: &mut Suite,
        format: Format,
        package: &mut PackageOptions,
    ) -> Result<Status> {
        let (bar, doing) = (Progress::share(), "Running the solutions, and searching against them");
        let result = herald::announced(bar, doing, &Cancel::default(), |watch| {
            self.solutions.fit(suite, format, package, &self.options, watch)
        });
        let hardening = match result {
            Err(GradeError::AcceptedFails(failure)) => {
                output::print(describe(&failure))?;
                return Ok(Status::AtFault);
            }
            Err(flaky @ GradeError::AcceptedIsFlaky { .. }) => {
                output::print(format!("{flaky}. Nothing was written.\n"))?;
                return Ok(Status::AtFault);
            }
            result => result?,
        };
        hardening.searches.iter().for_each(message::note);
        message::note(&hardening.advice);
        if self.options.is_time_automatic {
            let seconds = hardening.limits.time.as_secs_f64();
            message::note(format_args!("The package's time limit is {seconds} s."));
        }
        self.solutions.take_warnings().iter().for_each(message::warning);
        Ok(Status::Done)
    }
}

fn describe(AcceptedFailure { name, files, rules, finding, .. }: &AcceptedFailure) -> String {
    let case = &finding.case;
    let diagnosis = finding.diagnosis.to_string();
    let remedy = match case.trial.verdict {
        Verdict::TimeLimit => {
            "If it is quick enough, give a higher --time-limit, or `auto`.".into()
        }
        Verdict::MemoryLimit => "If it is small enough, give a higher --memory-limit.".into(),
        _ => format!(
            "To work on it:\n    maltius stress --dialect {} --time-limit {} --memory-limit {} {}",
            rules.dialect,
            rules.time.as_secs_f64(),
            rules.memory_mib,
            argument(name.as_ref()),
        ),
    };
    format!(
        "{name} is declared accepted, but gets: {}.\n{}{}{}{diagnosis}\nNothing was written. {remedy}\n",
        case.trial.verdict,
        evidence::of(case, rules, files),
        evidence::right_play(case),
        if diagnosis.is_empty() { "" } else { "\n" },
    )
}
