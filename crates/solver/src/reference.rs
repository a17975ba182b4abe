//! The reference engine: plain retrograde analysis, straight from the rules.
//!
//! Every fast path is tested against it, so it shares no reasoning with them.

use std::collections::VecDeque;

use crate::values::{Row, Rows, Score};
use crate::{AllStarts, Cell, Cells, Layout, Map, Outcome, Position, Reason, Side, Solution};

/// How a position ends, and after how many more turns. A draw has 0.
#[derive(Clone, Copy)]
pub(crate) struct Ending {
    pub(crate) outcome: Outcome,
    pub(crate) turns: u32,
}

#[derive(Clone, Copy)]
struct State {
    outcome: Outcome,
    /// The moves from here that are not yet known to lose.
    hopes: u8,
}

/// The value of every position of a layout.
#[derive(Clone)]
pub(crate) struct Retrograde {
    /// Each open cell's number, by [`Cell::index`].
    numbers: Vec<usize>,
    cells: usize,
    states: Vec<State>,
    /// The turns that each position lasts. They are kept apart so that the states fit a cache.
    turns: Vec<u32>,
}

impl Retrograde {
    /// Works back from the positions where the game is over. A position is won as soon as one move
    /// wins, and lost once every move loses. What is never settled is a draw.
    pub(crate) fn new(layout: &Layout) -> Retrograde {
        let cells = layout.open().len();
        let mut numbers = vec![0; Cell::TABLE_LEN];
        let mut moves = vec![Vec::new(); Cell::TABLE_LEN];
        for (number, cell) in layout.open().iter().enumerate() {
            numbers[cell.index()] = number;
            moves[cell.index()] = layout.moves(cell).collect();
        }

        let positions = 2 * cells * cells;
        let (states, turns) = (Vec::with_capacity(positions), vec![0; positions]);
        let mut table = Retrograde { numbers, cells, states, turns };
        let mut settled = VecDeque::new();
        let open: Vec<Cell> = layout.open().iter().collect();
        for &queen in &open {
            for &army in &open {
                for turn in [Side::Queen, Side::Army] {
                    let position = Position { queen, army, turn };
                    let outcome = ending(layout, position).unwrap_or(Outcome::Draw);
                    let hopes = moves[position.cell(turn).index()].len() as u8;
                    table.states.push(State { outcome, hopes });
                    if outcome != Outcome::Draw {
                        settled.push_back((position, Ending { outcome, turns: 0 }));
                    }
                }
            }
        }

        // First in, first out: the winner's quickest move and the loser's slowest settle a position.
        while let Some((position, Ending { outcome, turns })) = settled.pop_front() {
            let mover = position.turn.other();
            for &from in &moves[position.cell(mover).index()] {
                let before = Position { turn: mover, ..position.with(mover, from) };
                let slot = table.slot(before);
                let state = &mut table.states[slot];
                if state.outcome != Outcome::Draw {
                    continue;
                }
                state.hopes -= 1;
                if outcome == mover.win() || state.hopes == 0 {
                    (state.outcome, table.turns[slot]) = (outcome, turns + 1);
                    settled.push_back((before, Ending { outcome, turns: turns + 1 }));
                }
            }
        }
        table
    }

    pub(crate) fn value(&self, position: Position) -> Ending {
        let slot = self.slot(position);
        Ending { outcome: self.states[slot].outcome, turns: self.turns[slot] }
    }

    fn slot(&self, Position { queen, army, turn }: Position) -> usize {
        (self.numbers[queen.index()] * self.cells + self.numbers[army.index()]) * 2 + turn as usize
    }
}

/// The outcome, if the game is over. A round has ended when it is the queen's turn again.
fn ending(layout: &Layout, position: Position) -> Option<Outcome> {
    if position.queen == position.army {
        Some(Outcome::Catch)
    } else if position.turn == Side::Queen && layout.exits().contains(position.queen) {
        Some(Outcome::Escape)
    } else {
        None
    }
}

/// The number of positions that the analysis of a layout visits.
pub(crate) fn work(layout: &Layout) -> u64 {
    2 * (layout.open().len() as u64).pow(2)
}

fn reason(outcome: Outcome, wins_a_race: impl FnOnce() -> bool) -> Reason {
    match outcome {
        Outcome::Escape if wins_a_race() => Reason::Race,
        Outcome::Escape => Reason::Fork,
        Outcome::Catch => Reason::Cornered,
        Outcome::Draw => Reason::Standoff,
    }
}

pub(crate) fn solve(map: &Map) -> Solution {
    let Ending { outcome, turns } = Retrograde::new(map.layout()).value(map.start());
    let wins_a_race = || !(map.territory(Side::Queen) & *map.layout().exits()).is_empty();
    let rounds = (outcome != Outcome::Draw).then_some(turns.div_ceil(2));
    Solution { reason: reason(outcome, wins_a_race), rounds }
}

pub(crate) fn all_starts(layout: &Layout, result: &mut AllStarts) {
    let table = Retrograde::new(layout);
    let to_exits: Vec<_> = layout.exits().iter().map(|e| layout.distances(&e.into())).collect();
    let reaches_every_exit = |cell: &Cell| to_exits.iter().all(|to| to[cell.index()].is_some());
    let starts: Cells = layout.floor().iter().filter(reaches_every_exit).collect();

    (result.starts, result.counts) = (starts, [0; 4]);
    for queen in starts.iter() {
        let mut armies = [Cells::EMPTY; 4];
        for army in starts.iter().filter(|&army| army != queen) {
            let outcome = table.value(Position { queen, army, turn: Side::Queen }).outcome;
            let wins_a_race = || to_exits.iter().any(|to| to[queen.index()] < to[army.index()]);
            let reason = reason(outcome, wins_a_race);
            armies[reason as usize].insert(army);
            result.counts[reason as usize] += 1;
        }
        result.set(queen, armies);
    }
}

pub(crate) fn all_positions(layout: &Layout) -> Rows {
    let (table, draws) = (Retrograde::new(layout), Row::of_draws(layout.open()));
    let mut rows = Rows::with_room_for(layout.open());
    for queen in layout.open() {
        let row = rows.add(queen, &draws);
        for army in layout.open() {
            let Ending { outcome, turns } =
                table.value(Position { queen, army, turn: Side::Queen });
            let rounds = turns.div_ceil(2).try_into().unwrap_or(u16::MAX);
            match outcome {
                Outcome::Escape => row.set(army, Score::escape(rounds)),
                Outcome::Catch => row.set(army, Score::catch(rounds)),
                Outcome::Draw => {}
            }
        }
    }
    rows
}
