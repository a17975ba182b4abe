//! The long search that writes the stock, and the test that its index is up to date.

use std::collections::BTreeMap;
use std::fmt::Write;

use maltius_generator::{Random, Search};
use maltius_solver::{Dialect, Map, Reason};
use rayon::prelude::*;

use super::herd::Herd;
use super::reshape::reshaped;
use super::shelf::{CORE, KNOWN, STOCK};
use super::sources;
use crate::coverage::ledger::Ledger;
use crate::coverage::need::Need;
use crate::coverage::profile::{Profile, value_of, values};
use crate::embedded::sample;
use crate::flaws::Flaw;
use crate::hunt::Goal;
use crate::subtasks::Subtasks;
use maltius_solver::exact;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/stock");
const RESERVE: usize = 126;

/// Goes on from the present stock. Run it with `make stock`.
#[test]
#[ignore = "it takes minutes, and rewrites the stock"]
fn breed_the_stock() {
    let setting = |name: &str| std::env::var(name).expect(name).parse::<usize>().expect(name);
    let (steps, mut random) = (setting("STEPS"), Random::new(setting("SEED") as u64, 0));
    let mut ledger = Ledger::new(Subtasks::standard().iter().map(|subtask| &subtask.constraints));
    sample().iter().for_each(|map| ledger.add(&Profile::new(map).with_flaws()));

    // A big herd has room for specialists, which the core then draws on.
    let mut herd = Herd::new(ledger.clone(), CORE + RESERVE);
    let counterexamples = Flaw::all().iter().flat_map(Flaw::counterexample);
    let records = Goal::ALL.iter().map(|goal| goal.record());
    let mut known: Vec<_> = STOCK.iter().copied().chain(counterexamples).chain(records).collect();
    known.extend(specialists(&known, steps, random.word().into()));
    known.iter().for_each(|map| herd.offer(map, &mut random));
    for step in 0..steps / 2 {
        match step % 8 {
            _ if herd.members.len() < CORE + RESERVE => {
                herd.offer(&sources::any(&mut random), &mut random)
            }
            0 => herd.offer(&sources::any(&mut random), &mut random),
            _ => herd.breed(|_| true, &mut random),
        }
    }
    let mut pool: Vec<_> = herd.members.iter().map(|member| member.map).collect();

    let mut core = Herd::new(ledger.clone(), pool.len() + CORE);
    let old_core = STOCK.iter().take(CORE);
    pool.iter().chain(old_core).for_each(|map| core.offer(map, &mut random));
    for room in [CORE * 3 / 2, CORE * 5 / 4, CORE, CORE, CORE] {
        pool.extend(core.cull(room).into_iter().map(|dropped| dropped.map));
        for step in 0..steps / 10 {
            let outsider = (step % 8 == 0).then(|| reshaped(random.pick(&pool), &mut random));
            match outsider.flatten() {
                Some(map) => core.offer(&map, &mut random),
                None => core.breed(|_| true, &mut random),
            }
        }
    }

    let mut maps = ledger.best_first(core.members, CORE);
    let pool = pool.iter().map(|map| Profile::new(map).with_flaws()).collect();
    maps.extend(ledger.best_first(pool, RESERVE));
    let maps: Vec<_> = maps.iter().map(|profile| profile.map).collect();
    std::fs::write(format!("{ASSETS}/maps.txt"), Dialect::Eof.write(&maps)).unwrap();
    std::fs::write(format!("{ASSETS}/index.txt"), index(&maps)).unwrap();
}

/// For each reason and measure, the map on which a climb makes that measure alone greatest. A herd
/// climbs badly, since it sees only the rungs.
fn specialists(known: &[Map], steps: usize, seed: u64) -> Vec<Map> {
    let fresh = (0..steps as u64 / 20).into_par_iter();
    let fresh = fresh.map(|number| sources::any(&mut Random::new(seed, number)));
    let starts = known.par_iter().copied().chain(fresh);
    let starts: Vec<_> = starts.map(|map| (map, exact::reason(&map), values(&map))).collect();
    let climb = |(reason, measure): (Reason, usize)| {
        let alike = starts.iter().filter(|start| start.1 == reason);
        let (map, _, values) = alike.max_by_key(|start| start.2[measure].0)?;
        let (value, weight) = (values[measure].0?, values[measure].1.min(16) as usize);
        let mut search = Search::new(*map, value.max(0) as u64);
        let mut random = Random::new(seed + 1, (4 * measure + reason as usize) as u64);
        for _ in 0..steps * weight / 1000 {
            search.step(&mut random, 0, |map, random| {
                let next = reshaped(map, random).filter(|next| exact::reason(next) == reason)?;
                Some((next, value_of(measure, &next)?.max(0) as u64))
            });
        }
        Some(search.best().0)
    };
    let measures = 0..starts[0].2.len();
    let jobs: Vec<_> = measures.flat_map(|it| Reason::ALL.map(|reason| (reason, it))).collect();
    jobs.into_par_iter().with_max_len(1).filter_map(climb).collect()
}

/// A line for each need that `audit` reports, with the number of the smallest map that meets it.
fn index(maps: &[Map]) -> String {
    let profiles: Vec<_> = maps.par_iter().map(Profile::new).collect();
    let mut by_size: Vec<_> = profiles.iter().enumerate().collect();
    by_size.sort_by_key(|(_, profile)| profile.map.size().area());
    let mut smallest = BTreeMap::new();
    for (number, profile) in by_size {
        profile.needs.iter().for_each(|&need| _ = smallest.entry(need).or_insert(number));
    }
    let mut text = String::new();
    for (&need, number) in &smallest {
        let need = Need::with_number(need);
        let is_passed = need.next_rung().is_some_and(|next| smallest.contains_key(&next.number()));
        if need.is_reported() && !is_passed {
            writeln!(text, "{number} {need}").unwrap();
        }
    }
    text
}

#[test]
fn the_index_tells_what_the_stock_covers() {
    assert!(STOCK.len() == CORE + RESERVE && STOCK.iter().all(Map::is_valid));
    let is_current = index(&STOCK) == include_str!("../../assets/stock/index.txt");
    assert!(is_current && !KNOWN.is_empty(), "run `make stock STEPS=0`");
}
