//! Hard maps within the promises of a setter's own subtasks.

use maltius_generator::Random;
use maltius_solver::{Map, Symmetry};
use maltius_work::Cancelled;

use super::error::SuiteError;
use crate::coverage::ledger::Ledger;
use crate::coverage::profile::Profile;
use crate::flaws::Flaw;
use crate::stock::herd::Herd;
use crate::stock::reshape::pared;
use crate::stock::shelf::STOCK;
use crate::stock::sources;
use crate::subtasks::{Constraints, Subtask, Subtasks};

/// For each map that is wanted, so many are taken from the stock, made afresh, and bred.
const FROM_STOCK: usize = 6;
const FRESH: usize = 4;
const BRED: usize = 24;
/// A promise is given up after so many tries at a fresh map.
const MOST_TRIES: usize = 400;

/// Whether a map counts for any subtask, or there are no subtasks.
pub(super) fn is_scored(subtasks: &Subtasks, map: &Map) -> bool {
    subtasks.is_empty() || subtasks.first_fit(map) < subtasks.len()
}

/// The subtasks whose promise the stock was not bred for.
pub(super) fn with_own_constraints(subtasks: &Subtasks) -> Vec<&Subtask> {
    let standard = Subtasks::standard();
    let is_own = |own: &&Subtask| standard.iter().all(|known| known.constraints != own.constraints);
    subtasks.iter().filter(is_own).collect()
}

/// A fresh map with hard starts that counts for some subtask, if this try finds one.
pub(super) fn fresh_for_any(subtasks: &Subtasks, random: &mut Random) -> Option<Map> {
    let map = sources::any(random);
    match is_scored(subtasks, &map) {
        true => Some(map),
        false => sources::within(&random.pick(subtasks).constraints, random),
    }
}

/// Up to `count` maps that between them are as hard as the promise allows, the most useful first.
pub(super) fn bred_within(
    subtask: &Subtask,
    count: usize,
    check: &dyn Fn() -> Result<(), Cancelled>,
    random: &mut Random,
) -> Result<Vec<Profile>, SuiteError> {
    let constraints = &subtask.constraints;
    let stock = STOCK.iter().filter_map(|map| fitted(map, constraints)).take(FROM_STOCK * count);
    let counterexamples = Flaw::all().iter().flat_map(Flaw::counterexample);
    let counterexamples = counterexamples.filter_map(|map| fitted(&map, constraints));
    let fresh = (0..MOST_TRIES).filter_map(|_| sources::within(constraints, random));
    let founders: Vec<_> = stock.chain(fresh.take(FRESH * count)).chain(counterexamples).collect();
    if founders.is_empty() {
        return Err(SuiteError::EmptySubtask(subtask.name.clone()));
    }

    let mut herd = Herd::new(Ledger::new([constraints]), count);
    for map in &founders {
        check()?;
        herd.offer(map, random);
    }
    for _ in 0..BRED * count {
        check()?;
        herd.breed(|map| constraints.admits(map), random);
    }
    let members = herd.members.iter().map(|member| Profile::new(&member.map).with_flaws());
    Ok(Ledger::new([]).best_first(members.collect(), count))
}

/// The map as it is, pared down or turned on its side, if any of these keeps the promise.
fn fitted(map: &Map, constraints: &Constraints) -> Option<Map> {
    let forms = std::iter::once(*map).chain(std::iter::once_with(|| pared(map)).flatten());
    forms.flat_map(|map| [map, Symmetry::TRANSPOSE.map(&map)]).find(|map| constraints.admits(map))
}
