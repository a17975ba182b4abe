//! Making sure that a failure is the contestant's, and not that of a busy machine or of a batch
//! that we made too large.

use std::time::Duration;

use maltius_run::{Ending, RunError};

use super::case::Case;
use super::pace::Pace;
use super::program::Verdict;
use super::referee::Referee;

/// No load on the machine makes a run this many times slower.
const BEYOND_LOAD: u32 = 5;
const MOST_PARTS: f64 = 200.0;

/// The runs that stand in place of one whose verdict was in doubt.
#[derive(Default)]
pub(super) struct Confirmation {
    pub passed: Vec<Case>,
    pub failed: Option<Case>,
    /// Whether the input of `failed` passed with ease when it was run again.
    pub is_flaky: bool,
    /// The CPU time of a run that passed alone, having timed out beside others.
    pub close_call: Option<Duration>,
}

impl From<Case> for Confirmation {
    /// Takes the verdict as it is.
    fn from(case: Case) -> Confirmation {
        match case.has_passed() {
            true => Confirmation { passed: vec![case], ..Confirmation::default() },
            false => Confirmation { failed: Some(case), ..Confirmation::default() },
        }
    }
}

/// Narrows a failed batch down to the one map that fails, if there is one, and runs a time-out
/// again with nothing beside it.
pub(super) fn confirm(
    referee: &Referee,
    pace: &Pace,
    case: Case,
) -> Result<Confirmation, RunError> {
    let (limit, verdict) = (referee.rules.time, case.trial.verdict);
    if case.maps.len() > 1 {
        // Starting all the parts costs about as much as one more time-out would.
        let parts = limit.div_duration_f64(pace.start_up).clamp(2.0, MOST_PARTS) as usize;
        let (mut passed, mut total, mut close_call) = (Vec::new(), Duration::ZERO, None);
        for maps in case.maps.chunks(case.maps.len().div_ceil(parts)) {
            let part = referee.try_alone(maps.to_vec())?;
            if !part.has_passed() {
                let is_narrow = maps.len() == 1 || part.trial.verdict != verdict;
                let mut rest = if is_narrow { part.into() } else { confirm(referee, pace, part)? };
                passed.append(&mut rest.passed);
                if rest.failed.is_some() {
                    return Ok(Confirmation { passed, ..rest });
                }
                // The part was only too long itself, so the later parts must still be run.
                (total, close_call) = (total + limit, close_call.or(rest.close_call));
                continue;
            }
            total += match case.trial.run.ending {
                Ending::Blocked => part.trial.run.wall_time.saturating_sub(pace.start_up),
                _ => part.trial.run.time.saturating_sub(pace.start_up_cpu),
            };
            passed.push(part);
        }
        // If the parts are quick, it is their sequence that makes the contestant hang.
        let to_spare = limit.saturating_sub(pace.start_up_cpu);
        if verdict == Verdict::TimeLimit && total >= to_spare / BEYOND_LOAD {
            return Ok(Confirmation { passed, close_call, ..Confirmation::default() });
        }
    }
    if verdict != Verdict::TimeLimit {
        return Ok(case.into());
    }
    let alone = referee.try_alone(case.maps.clone())?;
    if alone.has_passed() && alone.trial.run.wall_time < limit / BEYOND_LOAD {
        return Ok(Confirmation { is_flaky: true, ..case.into() });
    }
    let close_call = alone.has_passed().then_some(alone.trial.run.time);
    Ok(Confirmation { close_call, ..alone.into() })
}
