//! Stress tests of a Python function.

use std::sync::Arc;
use std::time::Instant;

use maltius_judge::stress::{self, Contestant, Finding, Rules, StressOptions};
use maltius_package::Judge;
use maltius_solver::{Dialect, Map, Outcome};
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
    let (options, solver, started) = (options(&flags)?, Arc::new(solver), Instant::now());
    call.run(py, |context| {
        let contestant = stress::try_from_fn(|map| ask(&solver, *map, context));
        let ((finding, maps), has_tried_enough) = match tests {
            Some(tests) => (replay(&contestant, tests, &options, context)?, true),
            None => {
                let report =
                    stress::run(&contestant, &options, &context.watch).map_err(value_error)?;
                ((report.finding.clone(), report.maps()), report.untried_witness_maps() == 0)
            }
        };
        Ok((finding.map(converted), maps, started.elapsed().as_secs_f64(), has_tried_enough))
    })
}

fn options(flags: &Flags) -> PyResult<StressOptions> {
    let mut options = StressOptions::default();
    if let Some(judge) = flags.get::<Judge>("judge")? {
        options.rules = Rules::new(judge.dialect(), judge.limits());
    }
    flags.set::<Dialect>("dialect", &mut options.rules.dialect)?;
    flags.set("seed", &mut options.seed)?;
    flags.set("keep_going", &mut options.keeps_going)?;
    options.time = flags.seconds("time")?;
    options.max_size = flags.get("max_size")?;
    options.rules.time = flags.seconds("time_limit")?.unwrap_or(options.rules.time);
    options.shrink_time = flags.seconds("shrink_time")?.unwrap_or(options.shrink_time);
    Ok(options)
}

fn ask(solver: &Arc<Py<PyAny>>, map: Map, context: &Context) -> Result<Outcome, String> {
    let solver = solver.clone();
    let reply = context.ask(move |py| solver.call1(py, (NativeMap::from(map),))?.extract(py));
    let (answer, error): (String, String) = reply.unwrap_or_default();
    let is_meant = |outcome: &Outcome| [outcome.name(), outcome.sentence()].contains(&&*answer);
    Outcome::ALL.into_iter().find(is_meant).ok_or(error)
}

fn replay(
    contestant: &dyn Contestant,
    tests: GivenTests,
    options: &StressOptions,
    context: &Context,
) -> PyResult<(Option<Finding>, u64)> {
    let given = stress::GivenTests::new(&tests.load(context)?, None, options.max_size);
    let given = given.map_err(load_error)?;
    // A function gets maps and no text, so how a file was saved is nothing to it.
    let is_told = |remark: &&stress::Remark| !matches!(remark, stress::Remark::Cleaned { .. });
    context.warn(given.remarks.iter().filter(is_told));
    if given.tests.is_empty() {
        return Err(value_error("no map is left to send; raise max_size"));
    }
    let mut maps = 0;
    let count = |mark: stress::Mark| {
        if mark.trial.verdict == stress::Verdict::Accepted {
            maps += mark.test.indices.len() as u64;
        }
    };
    let replay = stress::replay(contestant, &given.tests, options, &context.watch, count);
    let first = replay.map_err(value_error)?.first;
    let studied = first.map(|(_, finding)| finding.studied(contestant, options, &context.watch));
    Ok((studied.transpose().map_err(value_error)?, maps))
}

fn converted(Finding { case, diagnosis, .. }: Finding) -> Failure {
    let line = case.trial.mismatch.as_ref().and_then(|at| at.given.as_deref());
    let given = Outcome::ALL.into_iter().find(|outcome| Some(outcome.sentence()) == line);
    Failure {
        verdict: case.trial.verdict.to_string(),
        index: case.first_wrong_map(),
        given: given.map(Outcome::name),
        error: String::from_utf8_lossy(&case.trial.run.errors).into(),
        flaws: diagnosis.flaws.iter().map(|flaw| flaw.name()).collect(),
        hint: diagnosis.to_string().trim().into(),
        maps: NativeMaps(case.maps),
    }
}
