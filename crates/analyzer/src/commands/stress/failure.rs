//! Making sure of a failure, and shrinking it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use maltius_judge::stress::{self, Verdict};
use maltius_solver::Map;

use super::campaign::Found;
use super::subject::{Case, Subject, unless_interrupted};
use super::{lookalikes, report, units};
use crate::interrupt::is_interrupted;
use crate::message::{self, counted};
use crate::pipeline::lock;
use crate::progress::Progress;

/// An input is run again this many times to see whether it always fails,
const REPEATS: u64 = 10;
/// or for this long, but at least once.
const REPEAT_TIME: Duration = Duration::from_millis(250);
/// No load on the machine makes a run this many times slower.
const BEYOND_LOAD: u32 = 5;
/// The report looks at no more of a program's output than this.
const OUTPUT_KEPT: usize = 16 << 10;

pub struct Failure {
    pub case: Case,
    history: History,
}

enum History {
    /// A time-out, which a smaller map would only make less clear.
    Kept,
    Shrunk {
        from: String,
        runs: u64,
        is_cut_short: bool,
    },
    Flaky {
        failures: u64,
        runs: u64,
    },
}

/// The runs that replace one that timed out beside others, or on a batch that we made too large.
/// A failure comes with a pass only if both are on one input.
pub fn confirm_time_out(subject: &Subject, case: Case) -> Result<Vec<Case>> {
    let limit = subject.rules.time;
    if case.maps.len() > 1 {
        let (mut singles, mut total) = (Vec::new(), Duration::ZERO);
        for &map in &case.maps {
            let single = subject.try_alone(vec![map])?;
            if !single.has_passed() {
                return Ok(vec![single]);
            }
            total += single.trial.run.wall_time;
            singles.push(single);
        }
        // If each is quick by itself, it is their sequence that makes the program hang.
        if total > limit / BEYOND_LOAD {
            return Ok(singles);
        }
    }
    let alone = subject.try_alone(case.maps.clone())?;
    if alone.has_passed() && alone.trial.run.wall_time < limit / BEYOND_LOAD {
        return Ok(vec![case, alone]);
    } else if alone.has_passed() {
        let time = units::time(alone.trial.run.time);
        message::warning(format_args!("a run timed out, but passed in {time} with none beside it"));
    }
    Ok(vec![alone])
}

impl Failure {
    pub fn study(subject: &Subject, found: Found, time: Duration) -> Result<Failure> {
        let Found { case, passes, .. } = found;
        if case.trial.verdict == Verdict::TimeLimit {
            let flaky = History::Flaky { failures: 1, runs: 1 + passes };
            return Ok(Failure { case, history: if passes > 0 { flaky } else { History::Kept } });
        }
        if let Some(history) = flakiness(subject, &case)? {
            return Ok(Failure { case, history });
        }
        let (small, shrunk) = shrink(subject, &case, time);
        let flaky = if small.maps == case.maps { None } else { flakiness(subject, &small)? };
        Ok(Failure { case: small, history: flaky.unwrap_or(shrunk) })
    }

    pub fn describe(&self, subject: &Subject, stage: &str) -> String {
        let verdict = self.case.trial.verdict;
        let headline = match &self.history {
            History::Kept => format!("{}, in {stage}.", report::capitalised(verdict)),
            History::Shrunk { from, runs, is_cut_short } => format!(
                "{}, in {stage}. {} in {}{}.",
                report::capitalised(verdict),
                match size(&self.case.maps) {
                    to if to == *from => "Nothing smaller failed".into(),
                    to => format!("Shrunk from {from} to {to}"),
                },
                counted(*runs, "run"),
                if *is_cut_short { "; a longer --shrink-time may get further" } else { "" }
            ),
            History::Flaky { failures, runs } => format!(
                "Flaky: {verdict} in only {failures} of {runs} runs on one input, in {stage}.\n\
                 Look for memory that is never set, randomness, or threads. If runs disturb each other, as\n\
                 through a file, use --threads 1."
            ),
        };
        let Case { maps, trial } = &self.case;
        let lookalikes = match self.history {
            History::Flaky { .. } => String::new(),
            _ => lookalikes::investigate(subject, maps, trial),
        };
        format!("{headline}\n{}{lookalikes}", report::evidence(subject, maps, trial, true))
    }
}

fn flakiness(subject: &Subject, case: &Case) -> Result<Option<History>> {
    let (started, mut failures, mut runs) = (Instant::now(), 1, 1);
    while runs == 1 || runs <= REPEATS && started.elapsed() < REPEAT_TIME {
        let Some(again) = unless_interrupted(subject.try_maps(case.maps.clone()))? else { break };
        failures += u64::from(!again.has_passed());
        runs += 1;
    }
    Ok((failures < runs).then_some(History::Flaky { failures, runs }))
}

fn shrink(subject: &Subject, case: &Case, time: Duration) -> (Case, History) {
    let progress = Progress::new(None, "runs");
    progress.set_message("shrinking".into());
    // A smaller input that hangs has another fault, and is not worth the whole limit.
    let mut rules = subject.rules;
    rules.time = rules.time.min(case.trial.run.time * 4 + Duration::from_millis(500));
    // An input that only just needs too much memory would not fail every time.
    if case.trial.verdict == Verdict::MemoryLimit {
        rules.memory_mib += 1 + rules.memory_mib / 64;
    }

    let (runs, failed) = (AtomicU64::new(0), Mutex::new(vec![case.clone()]));
    let fails = |maps: &[Map]| {
        progress.advance(1);
        runs.fetch_add(1, Ordering::Relaxed);
        let trial = subject.program().ok().and_then(|program| program.try_maps(maps, &rules).ok());
        let Some(mut trial) = trial.filter(|trial| trial.is_like(&case.trial)) else {
            return false;
        };
        trial.run.output.truncate(OUTPUT_KEPT);
        trial.run.output.shrink_to_fit();
        lock(&failed).push(Case { maps: maps.to_vec(), trial });
        true
    };
    let started = Instant::now();
    let is_over = || started.elapsed() >= time || is_interrupted();
    let maps = stress::shrink(case.maps.clone(), rules.dialect.holds_many(), fails, is_over);
    let small = lock(&failed).iter().find(|case| case.maps == maps).expect("it has failed").clone();
    let is_cut_short = started.elapsed() >= time;
    (small, History::Shrunk { from: size(&case.maps), runs: runs.into_inner(), is_cut_short })
}

fn size(maps: &[Map]) -> String {
    match maps {
        [map] => map.size().to_string(),
        _ => {
            let cells = maps.iter().map(|map| map.size().area() as u64).sum();
            format!("{} of {}", counted(maps.len() as u64, "map"), counted(cells, "cell"))
        }
    }
}
