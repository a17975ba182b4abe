//! Finding the known flaws that answer single maps as a solution does.
//!
//! A flaw is named only if the likeness holds both ways: it repeats the solution's wrong answers,
//! and the solution repeats the flaw's on maps that were chosen without looking at the solution.

use std::cmp::Reverse;

use maltius_generator::Random;
use maltius_run::RunError;
use maltius_solver::{Map, Outcome};
use maltius_suite::{Failure, Flaw};
use rayon::prelude::*;

use super::evidence::Evidence;
use super::inquiry::{Inquiry, neighbour};
use crate::stress::fresh::{SMALL_AREA, fresh_map};

/// A real program and the model of its mistake may differ on one map in this many.
const ONE_MISS_IN: usize = 10;
/// A flaw is named only if the solution has repeated this many of its wrong answers.
const FEWEST_AGREEMENTS: usize = 4;
const MOST_NAMED: usize = 3;
/// At most this many flaws are tested on their own failures, because that takes many runs.
const MOST_SUSPECTS: usize = 6;
/// The models of some flaws take milliseconds on a map, so they see only this many wrong answers.
const MOST_COMPARED: usize = 120;
/// Each round looks for wrong answers near those that the rounds before it found.
const ROUNDS: usize = 4;
/// The fresh maps among which each suspect's own wrong answers are looked for.
const POOL_LEN: usize = 800;
/// How many of a suspect's own wrong answers come from that pool, and how many from its counterexample.
const TESTS_OF_A_KIND: usize = 12;

/// The flaws that the solution is like, likeliest first, each with the number of wrong answers
/// that they share.
pub(super) fn rank(
    inquiry: &mut Inquiry,
    random: &mut Random,
) -> Result<Vec<(&'static Flaw, usize)>, RunError> {
    let pool: Vec<_> = (0..POOL_LEN).map(|_| fresh_map(2 * SMALL_AREA, random)).collect();
    find_failures(inquiry, &pool, random)?;
    let suspects = find_suspects(inquiry)?;
    let mut tested = Vec::new();
    for &flaw in &suspects {
        let maps = own_failures(flaw, &suspects, &pool, random);
        inquiry.ask(&maps, FEWEST_AGREEMENTS)?;
        tested.push((flaw, maps));
    }
    Ok(likeliest(&tested, &inquiry.evidence))
}

/// Asks about fresh maps, and then about maps near those that the solution got wrong.
fn find_failures(inquiry: &mut Inquiry, pool: &[Map], random: &mut Random) -> Result<(), RunError> {
    let round_len = if inquiry.holds_many() { 150 } else { 40 };
    inquiry.ask(&pool[..2 * round_len], 0)?;
    for _ in 0..ROUNDS {
        let wrong: Vec<_> = inquiry.evidence.wrong().map(|answer| answer.map).collect();
        // Half of the maps stay close to the failure, which is the smallest and so the quickest.
        let near = (0..round_len).filter_map(|number| {
            let origin = if number % 2 == 0 { random.pick(&wrong) } else { &inquiry.failed_map };
            neighbour(origin, random)
        });
        inquiry.ask(&Vec::from_iter(near), 0)?;
    }
    Ok(())
}

/// The flaws that repeat the solution's wrong answers, and whose counterexamples it answers alike.
fn find_suspects(inquiry: &mut Inquiry) -> Result<Vec<&'static Flaw>, RunError> {
    let given = inquiry.evidence.given(&inquiry.failed_map);
    let mut explaining: Vec<_> = (Flaw::all().par_iter())
        .filter(|flaw| flaw.failure() == Failure::WrongAnswer && flaw.counterexample().len() == 1)
        .filter(|flaw| given.is_some() && answer(flaw, &inquiry.failed_map) == given)
        .filter_map(|flaw| Some((unexplained(flaw, &inquiry.evidence)?, flaw)))
        .collect();
    explaining.sort_by_key(|&(misses, _)| misses);
    let maps: Vec<_> = explaining.iter().flat_map(|(_, flaw)| flaw.counterexample()).collect();
    inquiry.ask_all(&maps)?;
    let agrees =
        |flaw: &&Flaw| agreement(flaw, &flaw.counterexample(), &inquiry.evidence).misses == 0;
    Ok(explaining.into_iter().map(|(_, flaw)| flaw).filter(agrees).take(MOST_SUSPECTS).collect())
}

/// Ranks the suspects whose own failures the solution has repeated, by their number of misses.
fn likeliest<'a>(tested: &[(&'a Flaw, Vec<Map>)], evidence: &Evidence) -> Vec<(&'a Flaw, usize)> {
    let mut ranked: Vec<_> = (tested.par_iter())
        .map(|(flaw, maps)| (agreement(flaw, maps, evidence), *flaw))
        .filter(|(own, _)| own.hits >= FEWEST_AGREEMENTS)
        .filter(|(own, _)| own.misses * ONE_MISS_IN <= own.hits + own.misses)
        .filter_map(|(own, flaw)| Some((own.misses + unexplained(flaw, evidence)?, flaw)))
        .collect();
    ranked.sort_by_key(|&(misses, _)| misses);
    // Beside a flaw that agrees everywhere, one that does not is no longer a candidate.
    let is_exact = ranked.first().is_some_and(|&(misses, _)| misses == 0);
    ranked.retain(|&(misses, _)| misses == 0 || !is_exact);
    let with_count = |(_, flaw)| (flaw, agreement(flaw, &compared(evidence), evidence).hits);
    ranked.into_iter().take(MOST_NAMED).map(with_count).collect()
}

fn answer(flaw: &Flaw, map: &Map) -> Option<Outcome> {
    flaw.answers(&[*map])[0]
}

/// The numbers of maps that the solution has answered as a flaw does, and otherwise.
struct Agreement {
    hits: usize,
    misses: usize,
}

fn agreement(flaw: &Flaw, maps: &[Map], evidence: &Evidence) -> Agreement {
    let asked = maps.iter().filter_map(|map| Some((map, evidence.given(map)?)));
    let hits = asked.clone().filter(|&(map, given)| answer(flaw, map) == Some(given)).count();
    Agreement { hits, misses: asked.count() - hits }
}

/// An even sample of the maps that the solution got wrong.
fn compared(evidence: &Evidence) -> Vec<Map> {
    let step = evidence.wrong().count().div_ceil(MOST_COMPARED).max(1);
    evidence.wrong().step_by(step).map(|answer| answer.map).collect()
}

/// The number of the solution's wrong answers that the flaw does not give, unless that is too many.
fn unexplained(flaw: &Flaw, evidence: &Evidence) -> Option<usize> {
    let maps = compared(evidence);
    let allowed = maps.len() / ONE_MISS_IN;
    let misses = maps.iter().filter(|map| answer(flaw, map) != evidence.given(map));
    Some(misses.take(allowed + 1).count()).filter(|&misses| misses <= allowed)
}

/// Maps that the flaw gets wrong, first those on which the other suspects differ from it.
fn own_failures(flaw: &Flaw, suspects: &[&Flaw], pool: &[Map], random: &mut Random) -> Vec<Map> {
    let exposes = |map: &Map| flaw.is_exposed_by(&[*map]);
    let mut maps: Vec<_> = pool.iter().copied().filter(exposes).take(4 * TESTS_OF_A_KIND).collect();
    let differences = |map: &Map| {
        let own = answer(flaw, map);
        Reverse(suspects.iter().filter(|other| answer(other, map) != own).count())
    };
    maps.sort_by_cached_key(differences);
    maps.truncate(TESTS_OF_A_KIND);

    let mut variants = flaw.counterexample();
    for _ in 0..20 * TESTS_OF_A_KIND {
        let variant = neighbour(random.pick(&variants), random);
        variants.extend(variant.filter(|map| !variants.contains(map) && exposes(map)));
        if variants.len() > TESTS_OF_A_KIND {
            break;
        }
    }
    maps.extend(variants);
    maps
}
