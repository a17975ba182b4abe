//! Hard maps within the constraints of a setter's own subtasks.

use maltius_generator::Random;
use maltius_solver::{Map, Symmetry};
use maltius_work::Cancelled;

use super::error::SuiteError;
use crate::corpus::mutation::trimmed;
use crate::corpus::population::Population;
use crate::corpus::sources;
use crate::corpus::stored::CORPUS;
use crate::coverage::counts::CoverageCounts;
use crate::coverage::map_coverage::MapCoverage;
use crate::flaws::Flaw;
use crate::subtasks::{Constraints, Subtask, Subtasks};

/// For each map that is wanted, this many are taken from the corpus, generated afresh, and tried as
/// mutations.
const FROM_CORPUS: usize = 6;
const FRESH: usize = 4;
const EVOLVED: usize = 24;
/// The search for a fresh map within some constraints gives up after this many tries.
const MOST_TRIES: usize = 400;

/// Whether a map counts for any subtask, or there are no subtasks.
pub(super) fn is_scored(subtasks: &Subtasks, map: &Map) -> bool {
    subtasks.is_empty() || subtasks.first_fit(map) < subtasks.len()
}

/// The subtasks whose constraints are not standard ones, so that the corpus was not evolved for
/// them.
pub(super) fn with_own_constraints(subtasks: &Subtasks) -> Vec<&Subtask> {
    let standard = Subtasks::standard();
    let is_own = |own: &&Subtask| standard.iter().all(|known| known.constraints != own.constraints);
    subtasks.iter().filter(is_own).collect()
}

/// A fresh map with hard starts that counts for some subtask, if this try finds one.
pub(super) fn fresh_for_any(subtasks: &Subtasks, random: &mut Random) -> Option<Map> {
    let map = sources::any_hard_map(random);
    match is_scored(subtasks, &map) {
        true => Some(map),
        false => sources::within(&random.pick(subtasks).constraints, random),
    }
}

/// Evolves up to `count` hard maps within the subtask's constraints. The most useful comes first.
pub(super) fn evolved_within(
    subtask: &Subtask,
    count: usize,
    check: &dyn Fn() -> Result<(), Cancelled>,
    random: &mut Random,
) -> Result<Vec<MapCoverage>, SuiteError> {
    let constraints = &subtask.constraints;
    let corpus = CORPUS.iter().filter_map(|map| fitted(map, constraints)).take(FROM_CORPUS * count);
    let counterexamples = Flaw::all().iter().flat_map(Flaw::counterexample);
    let counterexamples = counterexamples.filter_map(|map| fitted(&map, constraints));
    let fresh = (0..MOST_TRIES).filter_map(|_| sources::within(constraints, random));
    let first_members: Vec<_> =
        corpus.chain(fresh.take(FRESH * count)).chain(counterexamples).collect();
    if first_members.is_empty() {
        return Err(SuiteError::EmptySubtask(subtask.name.clone()));
    }

    let mut population = Population::new(CoverageCounts::new([constraints]), count);
    for map in &first_members {
        check()?;
        population.offer(map, random);
    }
    for _ in 0..EVOLVED * count {
        check()?;
        population.evolve(|map| constraints.admits(map), random);
    }
    let members =
        population.members.iter().map(|member| MapCoverage::new(&member.map).with_flaws());
    Ok(CoverageCounts::new([]).best_first(members.collect(), count))
}

/// The map as it is, trimmed or turned on its side, if any of these keeps the constraints.
fn fitted(map: &Map, constraints: &Constraints) -> Option<Map> {
    let forms = std::iter::once(*map).chain(std::iter::once_with(|| trimmed(map)).flatten());
    forms.flat_map(|map| [map, Symmetry::TRANSPOSE.map(&map)]).find(|map| constraints.admits(map))
}
