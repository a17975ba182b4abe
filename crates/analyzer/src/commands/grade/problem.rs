//! `grade --problem`: a problem's own solutions, on the tests that `suite` would choose.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use maltius_judge::grade::{self, Grading, Results};
use maltius_run::{Expected, Verdict};
use maltius_suite::Suite;
use maltius_work::words::shown;

use super::{Args, Job, report};
use crate::commands::suite::Plan;
use crate::solution::conclusion::Conclusion;
use crate::{Status, message};

pub fn run(args: &Args, folder: &Path) -> Result<Status> {
    let mut plan = Plan::of_problem(folder, args.format)?;
    // There are no TESTS, so every path names a solution.
    let named: Vec<PathBuf> = args.tests.iter().chain(&args.solutions).cloned().collect();
    if named.is_empty() && plan.solutions().is_none() {
        bail!(
            "the problem.toml in {} has no key `solutions`; add that key, or name some source files",
            shown(folder)
        );
    }
    let mut suite = plan.tests()?;
    let is_fitted = plan.is_time_automatic() && args.judge.options().limits.time.is_none();
    if is_fitted && plan.fit(&mut suite)? == Status::AtFault {
        return right_solution_fails();
    }

    let finish = |grading: &Grading, outputs| {
        args.screen.warn(grading.thin_margins());
        report(grading, outputs, args.screen)
    };
    let (first, mut needs_search) = (job(args, &plan, &suite, folder, &named)?, false);
    let outputs = first.open_outputs(args)?;
    let status = first.grade(args, |grading| {
        needs_search = !is_fitted && named.is_empty() && is_only_short_of_tests(grading);
        if needs_search { Ok(Status::AtFault) } else { finish(grading, outputs) }
    })?;
    if !needs_search {
        return Ok(status);
    }
    message::note(
        "A solution that should fail passes every test. Searching for a test that it fails...",
    );
    if plan.fit(&mut suite)? == Status::AtFault {
        return right_solution_fails();
    }
    let second = job(args, &plan, &suite, folder, &named)?;
    let outputs = second.open_outputs(args)?;
    second.grade(args, |grading| finish(grading, outputs))
}

fn right_solution_fails() -> Result<Status> {
    Conclusion::failed("a solution that is declared accepted fails. Fix it, and grade again.")
        .print()
}

/// Whether a solution that declares a failure passes, and nothing else would stop `suite`.
fn is_only_short_of_tests(grading: &Grading) -> bool {
    let passes = |it: &&Results| it.verdict() == Verdict::Accepted;
    let (passing, failing): (Vec<_>, Vec<_>) = grading.solutions.iter().partition(passes);
    grading.unbuilt.is_empty()
        && passing.iter().any(|it| !it.expected.allows(Verdict::Accepted))
        && failing.iter().all(|it| it.expected != Expected::Accepted)
}

fn job(args: &Args, plan: &Plan, suite: &Suite, folder: &Path, named: &[PathBuf]) -> Result<Job> {
    let (mut builder, users) = (plan.builder(), args.judge.build.builder());
    builder.flags.extend(users.flags);
    builder.tools.extend(users.tools);

    // Expectations can name the standard subtasks, since the tests are chosen for those.
    let (options, limits) = (&plan.job.options, plan.limits(suite)?);
    let subtasks = match plan.expectations.is_empty() {
        true => options.subtasks_in(plan.format),
        false => options.subtasks.clone().unwrap_or_default(),
    };
    let problem = grade::Problem {
        suite,
        format: plan.format,
        platform: options.platform(plan.format, &suite.tests, limits.time),
        limits,
        subtasks: &subtasks,
        sample_group: options.sample_group.as_deref(),
        expectations: &plan.expectations,
    };
    let mut tests = problem.tests();
    let candidates = match plan.solutions().filter(|_| named.is_empty()) {
        Some(own) => problem.solutions(own, &mut tests, &builder)?,
        None => grade::find(named, &mut tests, &args.judge.options(), &builder)?,
    };
    let inputs = plan.inputs.iter().cloned().chain([folder.into()]).collect();
    Ok(Job { tests, candidates, builder, inputs })
}
