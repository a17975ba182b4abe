//! Naming the state that a solution leaves behind from one map to the next.
//!
//! Real programs garble their stale state in more ways than a model can. So each flaw is tried on
//! pairs of maps that differ in little, where any program with that mistake gives the same answer.

use std::cmp::Reverse;

use maltius_generator::{Random, edit};
use maltius_run::RunError;
use maltius_solver::{Cell, Map, Size, Tile};
use maltius_work::pipeline::Flow;

use crate::result::TestResult;
use crate::runner::{Runner, run_all};
use crate::stress::fresh::{SMALL_AREA, fresh_map};
use crate::stress::options::StressOptions;
use maltius_solver::exact;
use maltius_suite::Flaw;

/// This many pairs of maps are made, and each flaw's tests are chosen from them.
const POOL_LEN: usize = 4000;
/// Each pair needs a run of its own, so each flaw is tested on only this many pairs.
const TESTS: usize = 8;
/// The solution may answer this many of those pairs otherwise than the flaw does.
const MOST_MISSES: usize = 1;

/// The flaws of stale state that the solution is like, likeliest first, each with the number of
/// pairs that both get wrong in the same way.
pub(super) fn rank(
    runner: &Runner,
    result: &TestResult,
    options: &StressOptions,
    random: &mut Random,
) -> Result<Vec<(&'static Flaw, usize)>, RunError> {
    let flaws: Vec<_> =
        Flaw::all().iter().filter(|flaw| flaw.counterexample().len() == 2).collect();
    let pairs = (0..POOL_LEN).filter_map(|_| pair(random));
    let pool: Vec<_> = (pairs.filter(|pair| pair.iter().all(|map| options.fits(map))))
        .map(|pair| (pair, flaws.iter().map(|flaw| flaw.is_exposed_by(&pair)).collect::<Vec<_>>()))
        .collect();

    let mut ranked = Vec::new();
    for (number, &flaw) in flaws.iter().enumerate() {
        let mut tests: Vec<_> = pool.iter().filter(|(_, exposed)| exposed[number]).collect();
        // A pair tells most if no other flaw fails it, and if an old answer would still be right.
        tests.sort_by_cached_key(|([first, second], exposed)| {
            let exposed = exposed.iter().filter(|&&is_exposed| is_exposed).count();
            (exposed, exact::outcome(first) != exact::outcome(second))
        });
        let (mut hits, mut misses) = (0, 0);
        let files = tests.iter().take(TESTS).map(|(pair, _)| ((), runner, runner.test(pair)));
        run_all(files, |(), run| {
            *(if answers_alike(flaw, &run) { &mut hits } else { &mut misses }) += 1;
            Ok(if misses > MOST_MISSES { Flow::Enough } else { Flow::More })
        })?;
        if hits >= TESTS - MOST_MISSES {
            ranked.push((flaw, hits));
        }
    }
    ranked.sort_by_cached_key(|&(flaw, hits)| Reverse((hits, answers_alike(flaw, result))));
    Ok(ranked)
}

fn answers_alike(flaw: &Flaw, result: &TestResult) -> bool {
    let answers = || flaw.answers(&Vec::from_iter(result.test.maps()));
    result.given().is_some_and(|given| given.into_iter().map(Some).eq(answers()))
}

/// Two small maps with the same starts. The first has a few other tiles, or a wider board.
fn pair(random: &mut Random) -> Option<[Map; 2]> {
    let second = fresh_map(SMALL_AREA, random);
    let size = second.size();
    if random.below(8) == 0 {
        let larger = Size::new(size.width() + 1, size.height() + 1).ok()?;
        return Some([edit::framed(&second, larger, Cell::new(0, 0), Tile::Floor)?, second]);
    }
    let last_start = second.queen().index().max(second.army().index());
    let mut first = second;
    for _ in 0..random.between(1, 3) {
        let (cell, tile) =
            (random.cell(size), *random.pick(&[Tile::Floor, Tile::Wall, Tile::Exit]));
        // A program that numbers its open cells must give the starts the same numbers in both maps.
        let renumbers = (tile == Tile::Wall) != (first.tile(cell) == Tile::Wall);
        if !renumbers || cell.index() > last_start {
            first = edit::with_tile(&first, cell, tile).unwrap_or(first);
        }
    }
    (first != second).then_some([first, second])
}
