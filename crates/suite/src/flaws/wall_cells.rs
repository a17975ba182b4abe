//! Retrograde analysis that also starts from both sides standing on one wall cell.

use std::collections::VecDeque;

use maltius_solver::{Cell, Map, Outcome};

use maltius_solver::exact;

const QUEENS_TURN: usize = 0;
const ARMYS_TURN: usize = 1;

/// The search steps back from a catch inside a wall, and so crosses off moves that the queen never
/// had.
pub(super) fn play(map: &Map) -> Outcome {
    let (layout, outcome) = (map.layout(), exact::outcome(map));
    // The mistake needs a wall, and only ever helps the army.
    if outcome == Outcome::Catch || layout.walls().is_empty() {
        return outcome;
    }
    // Nothing steps back from a wall that touches no open cell.
    let board: Vec<Cell> = layout.open().grow(&map.size().cells()).iter().collect();
    let mut numbers = [0; Cell::TABLE_LEN];
    board.iter().enumerate().for_each(|(number, cell)| numbers[cell.index()] = number);
    let number = |cell: Cell| numbers[cell.index()];
    let open_moves = |&cell: &Cell| {
        let moves = layout.moves(cell).filter(|&to| layout.open().contains(to));
        moves.map(number).collect::<Vec<_>>()
    };
    let moves: Vec<_> = board.iter().map(open_moves).collect();
    let slot = |cells: [usize; 2], turn: usize| (cells[0] * board.len() + cells[1]) * 2 + turn;

    // Each position has its outcome so far, and the number of its moves that are known to lose.
    let mut table = vec![(Outcome::Draw, 0u8); 2 * board.len().pow(2)];
    let mut settled = VecDeque::new();
    let catches = (0..board.len()).flat_map(|both| {
        [QUEENS_TURN, ARMYS_TURN].map(|turn| ([both, both], turn, Outcome::Catch))
    });
    let escapes = layout.exits().iter().flat_map(|exit| {
        let armies = layout.open().iter().filter(move |&army| army != exit);
        armies.map(move |army| ([exit, army].map(number), QUEENS_TURN, Outcome::Escape))
    });
    for (cells, turn, outcome) in catches.chain(escapes) {
        table[slot(cells, turn)].0 = outcome;
        settled.push_back((cells.map(|cell| cell as u16), turn as u8));
    }

    let start = slot([map.queen(), map.army()].map(number), QUEENS_TURN);
    while let Some((cells, turn)) = settled.pop_front().filter(|_| table[start].0 == Outcome::Draw)
    {
        let (cells, mover) = (cells.map(usize::from), 1 - usize::from(turn));
        let outcome = table[slot(cells, turn.into())].0;
        let mover_wins = (outcome == Outcome::Escape) == (mover == QUEENS_TURN);
        for &from in &moves[cells[mover]] {
            let mut before = cells;
            before[mover] = from;
            let (known, losing_moves) = &mut table[slot(before, mover)];
            if *known == Outcome::Draw {
                *losing_moves += 1;
                if mover_wins || usize::from(*losing_moves) == moves[from].len() {
                    *known = outcome;
                    settled.push_back((before.map(|cell| cell as u16), mover as u8));
                }
            }
        }
    }
    table[start].0
}
