//! A solver that is right, but sweeps all positions again and again until nothing changes.

use maltius_solver::{Cell, Cells, Map, Reason};

use crate::exact;

/// Twice the work on the worst board without walls, which takes such a solver about 3 s.
pub(super) const BUDGET: u64 = 200_000_000;

/// The positions it visits. A sweep settles one more round, so it takes one for each round of the
/// layout's longest catch or longest run to an exit, and one more to see no change.
pub(crate) fn work(map: &Map) -> u64 {
    let layout = map.layout();
    let longest_run = layout.distances(layout.exits()).into_iter().flatten().max().unwrap_or(0);

    // The longest catch starts with her at the very end of a dead end.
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
    let sweeps = u64::from(longest_catch.fold(longest_run, u16::max)) + 1;
    sweeps * 2 * (layout.open().len() as u64).pow(2)
}
