//! Choosing maps from the stock for what they cover, and varying them by the seed.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};

use maltius_generator::Random;
use maltius_solver::Map;
use maltius_work::Cancelled;
use rayon::prelude::*;

use super::constrained::{bred_within, fresh_for_any, is_scored, with_own_constraints};
use super::error::SuiteError;
use super::options::SuiteOptions;
use crate::coverage::ledger::Ledger;
use crate::coverage::need::Need;
use crate::coverage::profile::Profile;
use crate::flaws::Flaw;
use crate::stock::shelf::{CORE, STOCK};
use crate::stock::vary::varied;

/// The variants that are tried of each of the most useful maps, and of each later one.
const TRIES: [usize; 2] = [5, 2];
/// Only so many of the given maps count as cover, which bounds the time that they take.
const MOST_GIVEN: usize = 100;
/// A promise that the stock was not bred for gets up to so many maps of its own.
const MOST_FOR_A_PROMISE: usize = 8;

/// Hears which share of the choosing is done, and fails if the work is to stop.
pub(super) type OnProgress<'a> = dyn Fn(f64) -> Result<(), Cancelled> + Sync + 'a;

/// A chosen map, and what the suite depends on it for.
pub(super) struct Choice {
    pub(super) map: Map,
    /// Phrases, the weightiest first. There is at least one.
    pub(super) jobs: Vec<String>,
}

/// The `count` maps that cover most together with the `given`, the most useful first.
pub(super) fn choose(
    options: &SuiteOptions,
    given: &[Map],
    count: usize,
    on_progress: &OnProgress,
) -> Result<Vec<Choice>, SuiteError> {
    let mut ledger = Ledger::new(options.subtasks.iter().map(|subtask| &subtask.constraints));
    let counted = given.par_iter().take(MOST_GIVEN).map(|map| Profile::new(map).with_flaws());
    counted.collect::<Vec<_>>().iter().for_each(|profile| ledger.add(profile));
    let before = ledger.clone();

    let mut seen: HashSet<_> = given.iter().map(Map::canonical).collect();
    let mut chosen = for_own_constraints(options, count, on_progress)?;
    chosen.retain(|profile| seen.insert(profile.map.canonical()));
    chosen.truncate(count);
    chosen.iter().for_each(|profile| ledger.add(profile));

    let pool = pool(options, count - chosen.len(), &mut seen);
    let profile = |(place, map): (usize, &Map)| {
        on_progress(0.0)?;
        Ok(Profile::new(map).with_flaws_if(|_| place < CORE))
    };
    let pool: Result<_, Cancelled> = pool.par_iter().enumerate().map(profile).collect();
    chosen.extend(ledger.best_first(pool?, count - chosen.len()));

    let (duties, done) = (duties(&chosen, before), AtomicUsize::new(0));
    let vary = |(place, member): (usize, &Profile)| {
        on_progress(done.fetch_add(1, Ordering::Relaxed) as f64 / chosen.len() as f64)?;
        let all_constraints = options.subtasks.iter().map(|subtask| &subtask.constraints);
        let all_constraints: Vec<_> =
            all_constraints.filter(|constraints| constraints.admits(&member.map)).collect();
        let is_allowed = |map: &Map| {
            all_constraints.iter().all(|constraints| constraints.admits(map))
                && !seen.contains(&map.canonical())
        };
        let (tries, mut random) =
            (TRIES[usize::from(place >= CORE)], Random::new(options.seed, place as u64));
        Ok(varied(member, &ledger, &duties[place], is_allowed, tries, &mut random))
    };
    let variants: Result<Vec<_>, Cancelled> =
        chosen.par_iter().enumerate().with_max_len(1).map(vary).collect();

    let mut variants = variants?;
    for (variant, member) in variants.iter_mut().zip(&chosen) {
        if !seen.insert(variant.map.canonical()) {
            variant.clone_from(member);
        }
        ledger.remove(member);
        ledger.add(variant);
    }
    Ok(variants.par_iter().map(|variant| choice(variant, &ledger)).collect())
}

/// Maps that are bred anew within each of the setter's promises, which take turns.
fn for_own_constraints(
    options: &SuiteOptions,
    count: usize,
    on_progress: &OnProgress,
) -> Result<Vec<Profile>, SuiteError> {
    let subtasks = with_own_constraints(&options.subtasks);
    let each = (count / (2 * subtasks.len()).max(1)).clamp(1, MOST_FOR_A_PROMISE);
    let herds = subtasks.par_iter().enumerate().map(|(place, subtask)| {
        let mut random = Random::new(options.seed, u64::MAX - place as u64);
        bred_within(subtask, each, &|| on_progress(0.0), &mut random)
    });
    let herds: Vec<_> = herds.collect::<Result<_, _>>()?;
    let in_turn = (0..each).flat_map(|rank| herds.iter().filter_map(move |herd| herd.get(rank)));
    Ok(in_turn.cloned().collect())
}

/// The candidates for `count` places: the first of the stock, and fresh maps once it runs out.
fn pool(options: &SuiteOptions, count: usize, seen: &mut HashSet<Map>) -> Vec<Map> {
    let mut random = Random::new(options.seed, u64::MAX / 2);
    // A promise may admit only a few maps, so the search for new ones has an end.
    let fresh = (0..20 * count).filter_map(|_| fresh_for_any(&options.subtasks, &mut random));
    let candidates = STOCK.iter().copied().chain(fresh);
    // The core was bred as a whole, so no map of the reserve competes with it.
    candidates
        .filter(|map| is_scored(&options.subtasks, map) && seen.insert(map.canonical()))
        .take(count.max(CORE.min(2 * count)))
        .collect()
}

/// For each map, the flaws that the suite counts on it to fail.
fn duties(chosen: &[Profile], mut ledger: Ledger) -> Vec<Vec<&'static Flaw>> {
    let of_one = |member: &Profile| {
        let is_duty = |&flaw: &usize| ledger.gain_from(member, &[Need::Flaw(flaw).number()]) > 0;
        let duties = member.flaws().filter(is_duty).map(|flaw| &Flaw::all()[flaw]).collect();
        ledger.add(member);
        duties
    };
    chosen.iter().map(of_one).collect()
}

fn choice(profile: &Profile, ledger: &Ledger) -> Choice {
    let mut jobs: Vec<_> = ledger.highlights(profile).iter().take(4).map(Need::to_string).collect();
    if jobs.is_empty() {
        jobs.push(format!("{} on {}", profile.class.phrase(), profile.map.size()));
    }
    Choice { map: profile.map, jobs }
}
