//! Depth-first search that takes a position in progress for a draw, and caches what follows.

use maltius_solver::{Cell, Map, Outcome, Position, Side};

use maltius_solver::exact;

/// A call in progress. The real thing recurses, a million deep on an open board.
struct Frame {
    position: Position,
    moves_tried: usize,
    can_draw: bool,
}

pub(super) fn play(map: &Map) -> Outcome {
    // Each win that the search finds is a true one, so it never decides a draw.
    if exact::outcome(map) == Outcome::Draw {
        return Outcome::Draw;
    }
    let layout = map.layout();
    let (mut moves, mut numbers) = (vec![Vec::new(); Cell::TABLE_LEN], [0; Cell::TABLE_LEN]);
    for (number, cell) in layout.open().iter().enumerate() {
        (moves[cell.index()], numbers[cell.index()]) = (layout.moves(cell).collect(), number);
    }
    let cells = layout.open().len();
    let slot = |at: Position| {
        (numbers[at.queen.index()] * cells + numbers[at.army.index()]) * 2 + at.turn as usize
    };
    let mut cache = vec![None; 2 * cells * cells];

    cache[slot(map.start())] = Some(Outcome::Draw);
    let mut stack = vec![Frame { position: map.start(), moves_tried: 0, can_draw: false }];
    let mut result = Outcome::Draw;
    while let Some(frame) = stack.last_mut() {
        let here = frame.position;
        let (from, win, loss) = match here.turn {
            Side::Queen => (here.queen, Outcome::Escape, Outcome::Catch),
            Side::Army => (here.army, Outcome::Catch, Outcome::Escape),
        };
        result = match moves[from.index()].get(frame.moves_tried).map(|&to| here.after(to)) {
            None if frame.can_draw => Outcome::Draw,
            None => loss,
            Some(next) => {
                let known = match next.turn {
                    _ if next.queen == next.army => Some(Outcome::Catch),
                    Side::Queen if layout.exits().contains(next.queen) => Some(Outcome::Escape),
                    _ => cache[slot(next)],
                };
                let Some(outcome) = known else {
                    cache[slot(next)] = Some(Outcome::Draw);
                    stack.push(Frame { position: next, moves_tried: 0, can_draw: false });
                    continue;
                };
                frame.moves_tried += 1;
                frame.can_draw |= outcome == Outcome::Draw;
                if outcome != win {
                    continue;
                }
                win
            }
        };
        cache[slot(here)] = Some(result);
        stack.pop();
    }
    result
}
