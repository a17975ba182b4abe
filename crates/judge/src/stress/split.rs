//! Splitting a batch that failed, to tell a fault of the solution from a batch that was too long.

use std::time::Duration;

use maltius_run::{Ending, RunError, Verdict};

use super::batch_size::BatchSizer;
use crate::result::TestResult;
use crate::runner::Runner;

/// No load on the machine makes a run this many times slower.
pub(super) const BEYOND_LOAD: u32 = 5;
const MOST_PARTS: f64 = 200.0;

/// Runs the parts of a failed batch alone, down to the one map that fails if there is one. Returns
/// the results that replace the batch's. Only the last of them can be a failure.
pub(super) fn split(
    runner: &Runner,
    sizer: &BatchSizer,
    batch: TestResult,
) -> Result<Vec<TestResult>, RunError> {
    let (limit, maps) = (runner.time_limit(), Vec::from_iter(batch.test.maps()));
    // Starting this many parts costs about as much as one more time-out would.
    let parts = limit.div_duration_f64(sizer.start_up).clamp(2.0, MOST_PARTS) as usize;
    let (mut results, mut total) = (Vec::new(), Duration::ZERO);
    for maps in maps.chunks(maps.len().div_ceil(parts)) {
        let part = runner.run_alone(runner.test(maps))?;
        total += match batch.execution.ending {
            Ending::Blocked => part.execution.wall_time.saturating_sub(sizer.start_up),
            _ => part.execution.time.saturating_sub(sizer.start_up_cpu),
        };
        match maps.len() > 1 && part.verdict == batch.verdict {
            true => results.extend(split(runner, sizer, part)?),
            false => results.push(part),
        }
        if results.last().is_some_and(|result| !result.has_passed()) {
            return Ok(results);
        }
    }
    // If the parts add up to a good share of the limit, the batch was only too long. If they are
    // quick, it is their sequence that makes the solution fail.
    let spare_time = limit.saturating_sub(sizer.start_up_cpu);
    match batch.verdict == Verdict::TimeLimit && total >= spare_time / BEYOND_LOAD {
        true => Ok(results),
        false => Ok(vec![runner.confirm(batch)?]),
    }
}
