//! The long search that evolves the corpus of built-in hard maps.

use std::{fs, io};

use maltius_generator::{Random, Search};
use maltius_solver::{Dialect, Map, Reason, exact};
use maltius_suite::corpus::{
    CORPUS, MAIN_MAPS, Population, SPARE_MAPS, any_hard_map, index, mutated,
};
use maltius_suite::coverage::{CoverageCounts, MapCoverage, value_of, values};
use maltius_suite::subtasks::Subtasks;
use maltius_suite::{Flaw, Goal, sample};
use rayon::prelude::*;

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../suite/assets/corpus");

/// Evolves the present corpus for about this many steps, and rewrites its two files.
pub fn rewrite(steps: usize, seed: u64) -> io::Result<()> {
    let mut random = Random::new(seed, 0);
    let mut counts =
        CoverageCounts::new(Subtasks::standard().iter().map(|subtask| &subtask.constraints));
    sample().iter().for_each(|map| counts.add(&MapCoverage::new(map).with_flaws()));

    // Evolve a large population first, so that maps which are extreme in one feature survive. The
    // main maps are then chosen from it.
    let mut population = Population::new(counts.clone(), MAIN_MAPS + SPARE_MAPS);
    let counterexamples = Flaw::all().iter().flat_map(Flaw::counterexample);
    let records = Goal::ALL.iter().map(|goal| goal.record());
    let mut known: Vec<_> = CORPUS.iter().copied().chain(counterexamples).chain(records).collect();
    known.extend(extreme_maps(&known, steps, random.word().into()));
    known.iter().for_each(|map| population.offer(map, &mut random));
    for step in 0..steps / 2 {
        match step % 8 {
            _ if population.members.len() < MAIN_MAPS + SPARE_MAPS => {
                population.offer(&any_hard_map(&mut random), &mut random)
            }
            0 => population.offer(&any_hard_map(&mut random), &mut random),
            _ => population.evolve(|_| true, &mut random),
        }
    }
    let mut pool: Vec<_> = population.members.iter().map(|member| member.map).collect();

    let mut main = Population::new(counts.clone(), pool.len() + MAIN_MAPS);
    let old_main = CORPUS.iter().take(MAIN_MAPS);
    pool.iter().chain(old_main).for_each(|map| main.offer(map, &mut random));
    for room in [MAIN_MAPS * 3 / 2, MAIN_MAPS * 5 / 4, MAIN_MAPS, MAIN_MAPS, MAIN_MAPS] {
        pool.extend(main.drop_weakest(room).into_iter().map(|dropped| dropped.map));
        for step in 0..steps / 10 {
            let outsider = (step % 8 == 0).then(|| mutated(random.pick(&pool), &mut random));
            match outsider.flatten() {
                Some(map) => main.offer(&map, &mut random),
                None => main.evolve(|_| true, &mut random),
            }
        }
    }

    let mut maps = counts.best_first(main.members, MAIN_MAPS);
    let pool = pool.iter().map(|map| MapCoverage::new(map).with_flaws()).collect();
    maps.extend(counts.best_first(pool, SPARE_MAPS));
    let maps: Vec<_> = maps.iter().map(|coverage| coverage.map).collect();
    fs::write(format!("{ASSETS}/maps.txt"), Dialect::Eof.write(&maps))?;
    fs::write(format!("{ASSETS}/index.txt"), index(&maps))
}

/// For each reason and feature, the best map of a local search for that feature alone. A population
/// is poor at this, because it gains nothing until a feature reaches its next threshold.
fn extreme_maps(known: &[Map], steps: usize, seed: u64) -> Vec<Map> {
    let fresh = (0..steps as u64 / 20).into_par_iter();
    let fresh = fresh.map(|number| any_hard_map(&mut Random::new(seed, number)));
    let starts = known.par_iter().copied().chain(fresh);
    let starts: Vec<_> = starts.map(|map| (map, exact::reason(&map), values(&map))).collect();
    let climb = |(reason, feature): (Reason, usize)| {
        let alike = starts.iter().filter(|start| start.1 == reason);
        let (map, _, values) = alike.max_by_key(|start| start.2[feature].0)?;
        let (value, weight) = (values[feature].0?, values[feature].1.min(16) as usize);
        let mut search = Search::new(*map, value.max(0) as u64);
        let mut random = Random::new(seed + 1, (4 * feature + reason as usize) as u64);
        for _ in 0..steps * weight / 1000 {
            search.step(&mut random, 0, |map, random| {
                let next = mutated(map, random).filter(|next| exact::reason(next) == reason)?;
                Some((next, value_of(feature, &next)?.max(0) as u64))
            });
        }
        Some(search.best().0)
    };
    let features = 0..starts[0].2.len();
    let searches: Vec<_> = features.flat_map(|it| Reason::ALL.map(|reason| (reason, it))).collect();
    searches.into_par_iter().with_max_len(1).filter_map(climb).collect()
}
