//! Stress tests of a Python function.

use std::sync::Arc;
use std::time::Instant;

use maltius_judge::stress::{self, StressOptions};
use maltius_judge::{JudgeSettings, PreparedTests, Runner, TestResult, from_fn};
use maltius_package::Judge;
use maltius_solver::{Dialect, Map, Outcome, Size};
use pyo3::prelude::*;

use crate::call::{Call, Context};
use crate::errors::{load_error, value_error};
use crate::flags::Flags;
use crate::map::NativeMap;
use crate::maps::NativeMaps;
use crate::test_set::GivenTests;

/// The fields of `maltius.Failure`.
#[derive(IntoPyObject)]
pub struct Failure {
    verdict: String,
    maps: NativeMaps,
    /// The number of the first map that has no right answer.
    index: usize,
    /// The outcome that the function gave that map.
    given: Option<&'static str>,
    error: String,
    flaws: Vec<&'static str>,
    hint: String,
}

/// The failure, the number of maps that passed, the seconds that it all took, and whether the time
/// sufficed to try every known mistake.
type Stressed = (Option<Failure>, u64, f64, bool);

/// `solver` takes a map, and returns its answer and the error to show if that names no outcome.
#[pyfunction(name = "stress")]
pub fn stress_function(
    py: Python<'_>,
    solver: Py<PyAny>,
    tests: Option<GivenTests>,
    flags: Flags,
    call: Call,
) -> PyResult<Stressed> {
    let (settings, options) = (settings(&flags)?, options(&flags)?);
    let (solver, started) = (Arc::new(solver), Instant::now());
    call.run(py, |context| {
        let executor = from_fn(|map| ask(&solver, *map, context));
        let runner = Runner::new(&executor, settings, &context.watch);
        let ((failure, maps), has_tried_enough) = match tests {
            Some(tests) => (replay(&runner, tests, &options, context)?, true),
            None => {
                let report = stress::run(&runner, &options).map_err(value_error)?;
                ((report.failure.clone(), report.maps()), report.untried_counterexamples() == 0)
            }
        };
        Ok((failure.map(converted), maps, started.elapsed().as_secs_f64(), has_tried_enough))
    })
}

/// Without a judge, a function gets many maps in a row, under the most lenient judge's limits.
fn settings(flags: &Flags) -> PyResult<JudgeSettings> {
    let judge = flags.get::<Judge>("judge")?;
    let dialect = flags.get("dialect")?.or(judge.map(Judge::dialect)).unwrap_or(Dialect::Eof);
    let mut limits = judge.unwrap_or(Judge::Baekjoon).limits();
    limits.time = flags.seconds("time_limit")?.unwrap_or(limits.time);
    Ok(JudgeSettings::new(dialect, limits))
}

fn options(flags: &Flags) -> PyResult<StressOptions> {
    let usual = StressOptions::default();
    Ok(StressOptions {
        seed: flags.get("seed")?.unwrap_or(usual.seed),
        keeps_going: flags.get("keep_going")?.unwrap_or(usual.keeps_going),
        time: flags.seconds("time")?,
        max_size: flags.get("max_size")?.unwrap_or(Size::MAX),
        shrink_time: flags.seconds("shrink_time")?.unwrap_or(usual.shrink_time),
        ..usual
    })
}

fn ask(solver: &Arc<Py<PyAny>>, map: Map, context: &Context) -> Result<Outcome, String> {
    let solver = solver.clone();
    let reply = context.ask(move |py| solver.call1(py, (NativeMap::from(map),))?.extract(py));
    let (answer, error): (String, String) = reply.unwrap_or_default();
    let is_meant = |outcome: &Outcome| [outcome.name(), outcome.sentence()].contains(&&*answer);
    Outcome::ALL.into_iter().find(is_meant).ok_or(error)
}

fn replay(
    runner: &Runner,
    tests: GivenTests,
    options: &StressOptions,
    context: &Context,
) -> PyResult<(Option<stress::Failure>, u64)> {
    let tests = PreparedTests::new(&mut tests.load(context)?, None, options.max_size)
        .map_err(load_error)?;
    // A function gets maps and no text, so it does not matter how a file was spelt.
    context.warn(tests.warnings.iter().chain(&tests.bad_answer_files).chain(&tests.notes));
    if tests.tests.is_empty() {
        return Err(value_error("the tests have no map within max_size"));
    }
    let mut maps = 0;
    let count = |result: &TestResult, _| {
        maps += if result.has_passed() { result.map_count() as u64 } else { 0 }
    };
    let replay = stress::replay(runner, &tests.tests, options.keeps_going, count);
    let studied = replay.map_err(value_error)?.failure.map(|it| it.studied(runner, options));
    Ok((studied.transpose().map_err(value_error)?, maps))
}

fn converted(stress::Failure { result, diagnosis, .. }: stress::Failure) -> Failure {
    let line = result.mismatch.as_ref().and_then(|at| at.given.as_deref());
    let given = Outcome::ALL.into_iter().find(|outcome| Some(outcome.sentence()) == line);
    Failure {
        verdict: result.verdict.to_string(),
        index: result.wrong_index(),
        given: given.map(Outcome::name),
        error: String::from_utf8_lossy(&result.execution.errors).into(),
        flaws: diagnosis.flaws.iter().map(|flaw| flaw.name()).collect(),
        hint: diagnosis.to_string().trim().into(),
        maps: NativeMaps(result.test.maps().collect()),
    }
}
