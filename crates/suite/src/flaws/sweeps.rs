//! A solver that is right, but sweeps all positions again and again until nothing changes.

use std::time::Duration;

use maltius_solver::{Cell, Cells, Map, Reason};

use maltius_solver::exact;

/// Twice the work on the worst board without walls, which takes such a solver about 3 s.
pub(super) const BUDGET: u64 = 200_000_000;

/// A game of fewer rounds is not worth the time that [`open_visits`] takes.
const ROUNDS_OF_A_LONG_GAME: u32 = 200;
/// How many unsettled positions a tight C++ program that sweeps in place gets through in a second.
///
/// This is the best rate of `scripts/programs/in_place_sweep.cpp` on the default suite's slowest test,
/// on the machine of `docs/performance.md`. The order of sweeping matters little, because a long path
/// on a small map runs against any order about as often as with it.
const OPEN_VISITS_IN_A_SECOND: f64 = 260e6;

/// The positions that the solver visits, if every sweep goes through all of them.
pub(crate) fn work(map: &Map) -> u64 {
    sweeps(map) * 2 * (map.layout().open().len() as u64).pow(2)
}

/// About how many positions the solver visits, if it skips those that it has settled.
pub(crate) fn open_visits(map: &Map) -> u64 {
    let (layout, sweeps) = (map.layout(), sweeps(map));
    let to_exit = layout.distances(layout.exits());
    let saved: u64 = exact::with_solver(|solver| {
        let solved = solver.all_starts(layout);
        // A race is settled after the queen's steps to an exit, and a catch about halfway.
        let saved_in_races = |queen: Cell| {
            let steps = to_exit[queen.index()].map_or(0, u64::from);
            solved.armies(queen, Reason::Race).len() as u64 * sweeps.saturating_sub(steps)
        };
        let saved_on_exits = (layout.exits().len() * layout.open().len()) as u64 * sweeps;
        let saved_in_others =
            (solved.count(Reason::Cornered) + solved.count(Reason::Fork)) * sweeps;
        solved.starts().iter().map(saved_in_races).sum::<u64>()
            + saved_on_exits
            + saved_in_others / 2
    });
    2 * (sweeps * (layout.open().len() as u64).pow(2)).saturating_sub(saved)
}

/// The [`open_visits`] of a long game, which is slow even for a solver that stops at the answer.
pub(crate) fn visits_if_long(map: &Map) -> Option<u64> {
    (exact::solve(map).rounds? >= ROUNDS_OF_A_LONG_GAME).then(|| open_visits(map))
}

/// About how long the quickest solver that sweeps takes for this many [`open_visits`].
pub(crate) fn time(open_visits: u64) -> Duration {
    Duration::from_secs_f64(open_visits as f64 / OPEN_VISITS_IN_A_SECOND)
}

/// A sweep settles one more round, so the solver takes one for each round of the layout's longest
/// catch or longest run to an exit, and one more to see no change.
fn sweeps(map: &Map) -> u64 {
    let layout = map.layout();
    let longest_run = layout.distances(layout.exits()).into_iter().flatten().max().unwrap_or(0);

    // The longest catch starts with the queen at the very end of a dead end.
    let mut ends: Vec<(Cell, Cells)> = Vec::new();
    exact::with_solver(|solver| {
        let solved = solver.all_starts(layout);
        let is_end = |&cell: &Cell| layout.moves(cell).count() == 2;
        ends.extend(
            solved
                .starts()
                .iter()
                .filter(is_end)
                .map(|end| (end, solved.armies(end, Reason::Cornered))),
        );
    });
    let longest_catch = ends
        .iter()
        .filter(|(_, armies)| armies.len() > longest_run.into())
        .filter_map(|(end, armies)| {
            let steps = layout.distances(&(*end).into());
            armies.iter().filter_map(|army| steps[army.index()]).max()
        });
    u64::from(longest_catch.fold(longest_run, u16::max)) + 1
}
