//! Describes a fork: which exits the queen threatens, and when the army has to give one up.

use maltius_solver::{Cell, Cells, Map, Position, exact};
use maltius_work::words::{counted, listed};

use crate::grid::place;

const MOST_EXITS_NAMED: usize = 6;

/// Describes the fork. `rounds` holds the start, and then the position after each round of optimal play.
pub(super) fn describe(map: &Map, rounds: &[Position]) -> String {
    let layout = map.layout();
    let end = rounds[rounds.len() - 1].queen;
    let steps = layout.distances(&end.into());
    let to_end = |cell: Cell| steps[cell.index()].unwrap_or(u16::MAX);
    let turn = rounds.iter().position(|at| to_end(at.queen) < to_end(at.army));
    let turn = turn.expect("in the end the queen is on the exit, and the army is not");
    format!(
        "\nThe queen threatens {} at the same time.\n\
         The army cannot guard them all, so it must give one of them up.\n\
         After round {turn}, the queen is {} from the exit at {}, and the army is {} from it.\n",
        named(needed_exits(map, end)),
        counted(to_end(rounds[turn].queen).into(), "step"),
        place(end),
        counted(to_end(rounds[turn].army).into(), "step"),
    )
}

/// Finds a minimal set of exits with which the queen still escapes. The search drops one exit at a
/// time, and tries `favourite` last.
fn needed_exits(map: &Map, favourite: Cell) -> Cells {
    let all = *map.layout().exits();
    let order = (all - favourite.into()).iter().chain([favourite]);
    order.fold(all, |kept, exit| {
        Some(kept - exit.into()).filter(|&rest| exact::escapes_by(map, rest)).unwrap_or(kept)
    })
}

fn named(exits: Cells) -> String {
    match exits.len() {
        ..=MOST_EXITS_NAMED => format!("the exits at {}", listed(exits.iter().map(place), "and")),
        count => counted(count as u64, "exit"),
    }
}
