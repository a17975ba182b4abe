//! `--solutions`: choosing the tests against the setter's own solutions.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use maltius_judge::JudgeSettings;
use maltius_judge::counter_tests::{CounterTestError, SetterSolution, SetterSolutions};
use maltius_judge::stress::Failure;
use maltius_package::{Format, PackageOptions};
use maltius_run::{Expected, Found, Program, Submission, Verdict};
use maltius_solver::Dialect;
use maltius_suite::Suite;
use maltius_work::words::{duration, listed_briefly, shown};
use maltius_work::{Cancel, Watch};

use crate::announce::announced;
use crate::progress::Progress;
use crate::solution::evidence;
use crate::solution::options::BuildArgs;
use crate::solution::tested::argument;
use crate::{Status, message, options, output};

const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(20);
/// The list of verdicts names this many solutions for each verdict.
const MOST_NAMED: usize = 10;

#[derive(clap::Args)]
#[command(next_help_heading = "Your solutions")]
pub struct SolutionArgs {
    /// Package the solutions in this folder instead of the built-in ones, and add tests until the
    /// wrong ones fail. Sort them into the subfolders accepted, wrong_answer and time_limit_exceeded
    #[arg(long, value_name = "DIR")]
    pub solutions: Option<PathBuf>,
    /// How long to search for a failing test for each wrong solution that passes the other tests [default: 20]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, requires = "setters")]
    search_time: Option<Duration>,
    /// The stack size for running your solutions [default: the judge's stack size]
    #[arg(long, value_name = "MB", value_parser = options::megabytes, requires = "setters")]
    pub stack_limit: Option<u64>,
    /// Whether the solutions are those of a problem's folder, which may be the ones that `new` wrote.
    #[arg(skip)]
    pub is_from_problem: bool,
    #[command(flatten)]
    pub build: BuildArgs,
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
    search_time: Duration,
    is_time_automatic: bool,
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
    /// The options that a manifest should record, by the names of their flags.
    pub fn recorded(&self) -> BTreeMap<String, String> {
        let mut recorded = BTreeMap::<String, Vec<String>>::new();
        for pair in self.build.words().chunks(2) {
            recorded
                .entry(pair[0].trim_start_matches('-').into())
                .or_default()
                .push(pair[1].clone());
        }
        recorded.extend(self.search_time.map(|time| ("search-time".into(), vec![duration(time)])));
        recorded.into_iter().map(|(name, values)| (name, values.join(", "))).collect()
    }

    /// Counts the solutions that are not declared accepted, and so may need a test against them.
    pub fn count_wrong(&self) -> Result<usize> {
        let found = Found::at(self.solutions.as_slice(), &self.build.builder(), &Watch::default())?;
        Ok(found.submissions.iter().filter(|it| it.expected != Expected::Accepted).count())
    }

    /// Builds the solutions, if there are any.
    pub fn build(
        &self,
        is_time_automatic: bool,
        dialect: Dialect,
        format: Format,
    ) -> Result<Option<OwnSolutions>> {
        let search_time = self.search_time.unwrap_or(DEFAULT_SEARCH_TIME);
        let Some(folder) = &self.solutions else { return Ok(None) };
        let (bar, doing) = (Progress::share(), "Building the solutions");
        let mut solutions = announced(bar, doing, &Cancel::default(), |watch| {
            SetterSolutions::build(folder, dialect, format, &self.build.builder(), watch)
        })?;
        solutions.spares_examples = self.is_from_problem;
        solutions.warnings.drain(..).for_each(message::warning);
        Ok(Some(OwnSolutions { solutions, search_time, is_time_automatic }))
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
        let (bar, doing) = (
            Progress::share(),
            "Running your solutions, and searching for tests that the wrong ones fail",
        );
        let result = announced(bar, doing, &Cancel::default(), |watch| {
            self.solutions.fit(
                suite,
                format,
                package,
                self.search_time,
                self.is_time_automatic,
                watch,
            )
        });
        let counter_tests = match result {
            Err(CounterTestError::AcceptedFails { name, settings, failure }) => {
                for solution in self.solutions.solutions.iter().filter(|it| it.program.name == name)
                {
                    output::print(describe(solution, format, *settings, &failure))?;
                }
                return Ok(Status::AtFault);
            }
            Err(flaky @ CounterTestError::AcceptedIsFlaky { .. }) => {
                output::print(format!("{flaky}.\n"))?;
                return Ok(Status::AtFault);
            }
            result => result?,
        };
        counter_tests.searches.iter().for_each(message::note);
        verdicts(package.solutions.as_deref().unwrap_or_default()).inspect(|it| message::note(it));
        message::note(&counter_tests.advice);
        if self.is_time_automatic {
            let seconds = counter_tests.limits.time.as_secs_f64();
            message::note(format_args!("The package's time limit is {seconds} s."));
        }
        self.solutions.warnings.drain(..).for_each(message::warning);
        Ok(Status::Done)
    }
}

/// Lists the package's solutions by verdict. Each of them has been run, and got that verdict.
fn verdicts(solutions: &[Submission]) -> Option<String> {
    let mut names = BTreeMap::<Expected, Vec<String>>::new();
    for solution in solutions {
        names.entry(solution.expected).or_default().push(shown(solution.name.as_ref()));
    }
    let line = |(verdict, names)| format!("\n  {verdict}: {}", listed_briefly(names, MOST_NAMED));
    let lines: String = names.into_iter().map(line).collect();
    (!lines.is_empty()).then(|| format!("Your solutions get these verdicts on the tests:{lines}"))
}

/// The report on a solution that is declared accepted, but fails.
fn describe(
    SetterSolution { program, compiler, .. }: &SetterSolution,
    format: Format,
    settings: JudgeSettings,
    failure: &Failure,
) -> String {
    let (result, limits, diagnosis) =
        (&failure.result, settings.limits, failure.diagnosis.to_string());
    let Program { name, sources, .. } = program;
    let build = format.platform().zip(*compiler).map_or(String::new(), |(judge, compiler)| {
        let flags = compiler.flags.map(|flags| format!(", with the flags {flags}"));
        format!(
            "The solution was built and run as on {}{}.\n",
            judge.name,
            flags.unwrap_or_default()
        )
    });
    let remedy = match result.verdict {
        Verdict::TimeLimit => {
            "If the solution should be fast enough, raise --time-limit or set it to `auto`.".into()
        }
        Verdict::MemoryLimit => {
            "If the solution should fit in memory, raise --memory-limit.".into()
        }
        _ => format!(
            "To debug the solution, run:\n    maltius stress --dialect {} --time-limit {} --memory-limit {}{} {}",
            settings.dialect,
            limits.time.as_secs_f64(),
            limits.memory_mib,
            limits.stack_mib.map(|mib| format!(" --stack-limit {mib}")).unwrap_or_default(),
            argument(name.as_ref()),
        ),
    };
    format!(
        "{name} is declared accepted, but gets: {}.\n{build}{}{}{}{diagnosis}\n{remedy}\n",
        result.verdict,
        evidence::input(result) + &evidence::fault(result, limits, sources),
        evidence::right_outcome(result),
        if diagnosis.is_empty() { "" } else { "\n" },
    )
}
