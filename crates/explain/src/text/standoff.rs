//! Describes a draw: how the army guards the exits, and where the queen avoids capture.

use maltius_solver::{Cell, Cells, Layout, Map, Outcome, Position, Side, Values};
use maltius_work::words::counted;

use super::picture::{Picture, side_by_side};
use crate::grid::place;

const MOST_EXITS_SHOWN: usize = 5;

pub(super) fn describe(map: &Map, values: &Values) -> String {
    let layout = map.layout();
    let from_queen = layout.distances(&map.queen().into());
    let mut exits: Vec<_> =
        layout.exits().iter().filter(|exit| from_queen[exit.index()].is_some()).collect();
    exits.sort_by_key(|exit| from_queen[exit.index()]);
    if exits.is_empty() {
        return "The queen cannot reach any exit, and the army can never catch her.\n".into();
    }

    let (mut lines, mut patrol) = (String::new(), Cells::EMPTY);
    for &exit in exits.iter().take(MOST_EXITS_SHOWN) {
        let attempt = run_for(exit, map, values);
        patrol |= attempt.iter().map(|position| position.army).collect();
        let Position { queen, army, .. } = attempt[attempt.len() - 1];
        let steps = layout.distances(&exit.into());
        let [queen_steps, army_steps] =
            [queen, army].map(|cell| counted(steps[cell.index()].unwrap_or(0).into(), "step"));
        lines += &format!(
            "  exit {}: after {}, the queen is at {}, {queen_steps} away, and the army is at {}, {army_steps} away\n",
            place(exit),
            counted(attempt.len() as u64 - 1, "round"),
            place(queen),
            place(army),
        );
    }
    if let Some(more @ 1..) = exits.len().checked_sub(MOST_EXITS_SHOWN) {
        lines +=
            &format!("  The army guards {} in the same way.\n", counted(more as u64, "more exit"));
    }

    let refuge = refuge(map);
    let pictures = side_by_side(&[
        Picture::new("a: the army's moves", map, map.start(), |cell| {
            patrol.contains(cell).then_some('a')
        }),
        Picture::new("o: the queen's safe cells", map, map.start(), |cell| {
            refuge.contains(cell).then_some('o')
        }),
    ]);
    format!(
        "{pictures}If the queen runs for an exit, the army moves to guard it. She has to stop when one more\n\
         step towards the exit would lose the game:\n\n{lines}\n\
         The queen can reach her safe cells (o) before the army does. Each safe cell has at least two\n\
         safe neighbours, and the army can block only one of them, so she is never caught.\n"
    )
}

/// Lets the queen head for the exit for as long as that is safe, and returns the start and the
/// position after each round.
fn run_for(exit: Cell, map: &Map, values: &Values) -> Vec<Position> {
    let layout = map.layout();
    let steps = layout.distances(&exit.into());
    let is_draw = |position| values.value(position).is_some_and(|it| it.outcome == Outcome::Draw);
    let next_round = |&now: &Position| {
        let is_nearer = |cell: &Cell| steps[cell.index()] < steps[now.queen.index()];
        let moved = layout
            .moves(now.queen)
            .filter(is_nearer)
            .map(|cell| now.after(cell))
            .find(|&next| is_draw(next))?;
        // The army stands still whenever that keeps the draw, so every move shown is a forced one.
        layout.moves(now.army).map(|cell| moved.after(cell)).find(|&next| is_draw(next))
    };
    std::iter::successors(Some(map.start()), next_round).collect()
}

/// Finds cells in which the queen can avoid the army for ever. The search starts at the nearest cell
/// of the core (the map without its dead ends) that the queen reaches before the army. It returns a
/// loop through that cell if there is one, and otherwise all of the core that is connected to it.
fn refuge(map: &Map) -> Cells {
    let layout = map.layout();
    let (core, steps) = (layout.core(), layout.distances(&map.queen().into()));
    let Some(entry) =
        (core & map.territory(Side::Queen)).iter().min_by_key(|cell| steps[cell.index()])
    else {
        return Cells::EMPTY;
    };
    let (whole, mut near) = (Cells::from(entry).flood(&core), Cells::from(entry));
    while near != whole {
        near = near.grow(&core);
        let loops =
            Layout::new(map.size(), near, entry.into()).map_or(Cells::EMPTY, |near| near.core());
        if loops.contains(entry) {
            return loops;
        }
    }
    whole
}
