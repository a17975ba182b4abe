//! Growing a suite until it fails a setter's wrong and slow solutions.

use maltius_work::{Progress, Watch};

use super::advice::{LimitAdvice, whole_seconds_above};
use super::entrant::Entrant;
use super::error::GradeError;
use super::exam::Exam;
use super::forge::Forge;
use super::hardening::{HardenOptions, Hardening};
use super::standing::Standing;
use crate::stress::Rules;
use maltius_package::Expected;
use maltius_package::Limits;
use maltius_suite::Suite;

/// Runs the entrants on the suite, and adds a test against each wrong or slow one that passes it.
///
/// An entrant that declares no verdict is searched like a wrong one. If one that declares `accepted`
/// fails, the error is [`GradeError::AcceptedFails`]. Progress counts steps, and names each.
pub fn harden(
    suite: &mut Suite,
    entrants: &[Entrant],
    limits: Limits,
    options: &HardenOptions,
    watch: &Watch,
) -> Result<Hardening, GradeError> {
    let rules = Rules::new(suite.dialect, limits);
    let blank = |entrant: &Entrant| Standing::new(&entrant.name, entrant.expected, rules);
    let mut forge = Forge {
        exam: Exam::new(Vec::new(), rules),
        standings: entrants.iter().map(blank).collect(),
        searches: Vec::new(),
        suite,
        entrants,
        options,
        watch: watch.silent(),
    };
    let everyone = 0..entrants.len();
    let may_be_right =
        |&it: &usize| matches!(entrants[it].expected, None | Some(Expected::Accepted));
    let mut steps = 0..;
    let mut step = |doing: &str, entrant: usize| {
        let stage = format!("{doing} {}", entrants[entrant].name);
        let done = steps.next().unwrap_or_default();
        watch.report(Progress::new(done, Some(3 * entrants.len() as u64)).at(&stage));
    };

    let (first, later): (Vec<_>, Vec<_>) = everyone.clone().partition(may_be_right);
    for entrant in first {
        step("running", entrant);
        forge.catch_up(entrant)?;
    }
    if options.is_time_automatic {
        let right = LimitAdvice::of(&forge.standings).slowest_right;
        let time = whole_seconds_above(right.ok_or(GradeError::NoRightSolution)?.time);
        // The accepted ones keep their ample limit, since a test that is added may raise this one.
        forge.hold_to(time, |entrant| entrant.expected != Some(Expected::Accepted))?;
    }
    for entrant in later {
        step("running", entrant);
        forge.catch_up(entrant)?;
    }
    for entrant in everyone.clone() {
        step("searching against", entrant);
        forge.catch_up(entrant)?;
        forge.search(entrant)?;
    }
    for entrant in everyone {
        step("running the new tests on", entrant);
        forge.catch_up(entrant)?;
    }

    let advice = LimitAdvice::of(&forge.standings);
    if options.is_time_automatic {
        let right = advice.slowest_right.as_ref().ok_or(GradeError::NoRightSolution)?;
        let time = advice.limit.unwrap_or(whole_seconds_above(right.time));
        forge.hold_to(time.max(options.least_time), |_| true)?;
    }
    for (entrant, standing) in entrants.iter().zip(&mut forge.standings) {
        standing.caveats = entrant.caveats(&standing.rules);
    }
    let limits = Limits { time: forge.exam.rules.time, ..limits };
    Ok(Hardening { limits, advice, standings: forge.standings, searches: forge.searches })
}
