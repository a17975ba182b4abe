//! Choosing maps from the corpus for what they cover, and varying them by the seed.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use maltius_generator::Random;
use maltius_solver::Map;
use maltius_work::Cancelled;
use rayon::prelude::*;

use super::constrained::{evolved_within, fresh_for_any, is_scored, with_own_constraints};
use super::error::SuiteError;
use super::options::SuiteOptions;
use crate::corpus::stored::{CORPUS, MAIN_MAPS};
use crate::corpus::vary::varied;
use crate::coverage::counts::CoverageCounts;
use crate::coverage::goal::CoverageGoal;
use crate::coverage::map_coverage::MapCoverage;
use crate::flaws::Flaw;

/// The variants that are tried of each of the most useful maps, and of each later one.
const TRIES: [usize; 2] = [5, 2];
/// Only this many of the given maps count as cover, which bounds the time that they take.
const MOST_GIVEN: usize = 100;
/// A subtask with constraints of its own gets up to this many maps that are evolved for it.
const MOST_FOR_A_SUBTASK: usize = 8;

/// Hears which share of the choosing is done, and fails if the work is to stop.
pub(super) type OnProgress<'a> = dyn Fn(f64) -> Result<(), Cancelled> + Sync + 'a;

/// A chosen map, and what the suite depends on it for.
pub(super) struct Choice {
    pub(super) map: Map,
    /// Phrases, the weightiest first. There is at least one.
    pub(super) purposes: Vec<String>,
}

/// The `count` maps that cover most together with the `given`, the most useful first.
pub(super) fn choose(
    options: &SuiteOptions,
    given: &[Map],
    count: usize,
    on_progress: &OnProgress,
) -> Result<Vec<Choice>, SuiteError> {
    let mut counts =
        CoverageCounts::new(options.subtasks.iter().map(|subtask| &subtask.constraints));
    let counted = given.par_iter().take(MOST_GIVEN).map(|map| MapCoverage::new(map).with_flaws());
    counted.collect::<Vec<_>>().iter().for_each(|coverage| counts.add(coverage));
    let before = counts.clone();

    let mut seen: HashSet<_> = given.iter().map(Map::canonical).collect();
    let mut chosen = for_own_constraints(options, count, on_progress)?;
    chosen.retain(|coverage| seen.insert(coverage.map.canonical()));
    chosen.truncate(count);
    chosen.iter().for_each(|coverage| counts.add(coverage));

    let pool = pool(options, count - chosen.len(), &mut seen);
    let coverage = |(place, map): (usize, &Map)| {
        on_progress(0.0)?;
        Ok(MapCoverage::new(map).with_flaws_if(|_| place < MAIN_MAPS))
    };
    let pool: Result<_, Cancelled> = pool.par_iter().enumerate().map(coverage).collect();
    chosen.extend(counts.best_first(pool?, count - chosen.len()));

    let (required_kills, done) = (required_kills(&chosen, before), AtomicUsize::new(0));
    let vary = |(place, member): (usize, &MapCoverage)| {
        on_progress(done.fetch_add(1, Ordering::Relaxed) as f64 / chosen.len() as f64)?;
        let all_constraints = options.subtasks.iter().map(|subtask| &subtask.constraints);
        let all_constraints: Vec<_> =
            all_constraints.filter(|constraints| constraints.admits(&member.map)).collect();
        let is_allowed = |map: &Map| {
            all_constraints.iter().all(|constraints| constraints.admits(map))
                && !seen.contains(&map.canonical())
        };
        let (tries, mut random) =
            (TRIES[usize::from(place >= MAIN_MAPS)], Random::new(options.seed, place as u64));
        Ok(varied(member, &counts, &required_kills[place], is_allowed, tries, &mut random))
    };
    let variants: Result<Vec<_>, Cancelled> =
        chosen.par_iter().enumerate().with_max_len(1).map(vary).collect();

    let mut variants = variants?;
    for (variant, member) in variants.iter_mut().zip(&chosen) {
        if !seen.insert(variant.map.canonical()) {
            variant.clone_from(member);
        }
        counts.remove(member);
        counts.add(variant);
    }
    Ok(variants.par_iter().map(|variant| choice(variant, &counts)).collect())
}

/// Evolves maps for each subtask that has constraints of its own. The subtasks take turns in the
/// result.
fn for_own_constraints(
    options: &SuiteOptions,
    count: usize,
    on_progress: &OnProgress,
) -> Result<Vec<MapCoverage>, SuiteError> {
    let subtasks = with_own_constraints(&options.subtasks);
    let each = (count / (2 * subtasks.len()).max(1)).clamp(1, MOST_FOR_A_SUBTASK);
    let populations = subtasks.par_iter().enumerate().map(|(place, subtask)| {
        let mut random = Random::new(options.seed, u64::MAX - place as u64);
        evolved_within(subtask, each, &|| on_progress(0.0), &mut random)
    });
    let populations: Vec<_> = populations.collect::<Result<_, _>>()?;
    let in_turn = (0..each)
        .flat_map(|rank| populations.iter().filter_map(move |population| population.get(rank)));
    Ok(in_turn.cloned().collect())
}

/// The candidates for `count` places: the first of the corpus, and fresh maps once it runs out.
fn pool(options: &SuiteOptions, count: usize, seen: &mut HashSet<Map>) -> Vec<Map> {
    let mut random = Random::new(options.seed, u64::MAX / 2);
    // Constraints may admit only a few maps, so the search for new ones has an end.
    let fresh = (0..20 * count).filter_map(|_| fresh_for_any(&options.subtasks, &mut random));
    let candidates = CORPUS.iter().copied().chain(fresh);
    // The main maps were evolved as a whole, so no spare map competes with them.
    candidates
        .filter(|map| is_scored(&options.subtasks, map) && seen.insert(map.canonical()))
        .take(count.max(MAIN_MAPS.min(2 * count)))
        .collect()
}

/// For each map, the flaws that the suite counts on it to fail.
fn required_kills(chosen: &[MapCoverage], mut counts: CoverageCounts) -> Vec<Vec<&'static Flaw>> {
    let of_one = |member: &MapCoverage| {
        let is_required =
            |&flaw: &usize| counts.gain_from(member, &[CoverageGoal::Flaw(flaw).number()]) > 0;
        let required_kills =
            member.flaws().filter(is_required).map(|flaw| &Flaw::all()[flaw]).collect();
        counts.add(member);
        required_kills
    };
    chosen.iter().map(of_one).collect()
}

fn choice(coverage: &MapCoverage, counts: &CoverageCounts) -> Choice {
    let mut purposes: Vec<_> =
        counts.highlights(coverage).iter().take(4).map(CoverageGoal::to_string).collect();
    if purposes.is_empty() {
        purposes.push(format!("{} on {}", coverage.class.phrase(), coverage.map.size()));
    }
    Choice { map: coverage.map, purposes }
}
