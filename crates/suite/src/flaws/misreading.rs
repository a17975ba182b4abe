//! One engine for every flaw that plays perfectly by a wrong rule.
//!
//! For each cell of the queen it keeps the army's cells that are good for the army, and applies a
//! round to them all until nothing changes. Starting from every cell, what stays is where she cannot
//! escape. Starting from none, what appears is where she is caught.

use maltius_solver::{Cell, Cells, Map, Outcome};

/// The game's rules, with a switch for each misreading.
#[derive(Clone, Copy)]
pub(super) struct Misreading {
    pub(super) escapes_on_arrival: bool,
    pub(super) army_starts: bool,
    pub(super) queen_must_move: bool,
    pub(super) army_must_move: bool,
    pub(super) diagonal_steps: bool,
    pub(super) rows_wrap: bool,
    pub(super) army_avoids_exits: bool,
    pub(super) queen_passes_through: bool,
    /// The positions that fit in a queue. Once more are settled, the rest are taken for draws.
    pub(super) queue_len: Option<usize>,
}

pub(super) const RIGHT: Misreading = Misreading {
    escapes_on_arrival: false,
    army_starts: false,
    queen_must_move: false,
    army_must_move: false,
    diagonal_steps: false,
    rows_wrap: false,
    army_avoids_exits: false,
    queen_passes_through: false,
    queue_len: None,
};

impl Misreading {
    pub(super) fn play(self, map: &Map) -> Outcome {
        if self.settles(map, *map.layout().open(), false) {
            Outcome::Escape
        } else if self.settles(map, Cells::EMPTY, true) {
            Outcome::Catch
        } else {
            Outcome::Draw
        }
    }

    /// Whether, with every set starting as `initial`, the army's start comes to be `is_good`.
    fn settles(self, map: &Map, initial: Cells, is_good: bool) -> bool {
        let (open, exits) = (*map.layout().open(), *map.layout().exits());
        let mut moves = vec![Vec::new(); Cell::TABLE_LEN];
        let (mut on_her_turn, mut on_its_turn) =
            (vec![initial; Cell::TABLE_LEN], vec![initial; Cell::TABLE_LEN]);
        for queen in open.iter() {
            let stay = (!self.queen_must_move).then_some(queen);
            moves[queen.index()] = self.steps(map, &queen.into()).iter().chain(stay).collect();
        }

        let (mut stale, mut is_first_round, mut settled) = (open, true, 0);
        while !stale.is_empty() && self.queue_len.is_none_or(|len| settled <= len) {
            let mut changed = Cells::EMPTY;
            for queen in stale.iter() {
                let mut good = if exits.contains(queen) { Cells::EMPTY } else { open };
                moves[queen.index()].iter().for_each(|next| good &= on_its_turn[next.index()]);
                good.insert(queen);
                let before = std::mem::replace(&mut on_her_turn[queen.index()], good);
                if good != before || is_first_round {
                    changed.insert(queen);
                    settled += self.queue_len.map_or(0, |_| 2 * good.len().abs_diff(before.len()));
                }
            }
            for queen in changed.iter() {
                on_its_turn[queen.index()] =
                    self.before_army_moves(map, queen, on_her_turn[queen.index()]);
            }
            let start = if self.army_starts { &on_its_turn } else { &on_her_turn };
            if start[map.queen().index()].contains(map.army()) == is_good {
                return true;
            }
            (stale, is_first_round) = (changed | self.steps(map, &changed), false);
        }
        false
    }

    /// The cells from which the army can get to a `good` one.
    fn before_army_moves(self, map: &Map, queen: Cell, mut good: Cells) -> Cells {
        let exits = map.layout().exits();
        if self.escapes_on_arrival && exits.contains(queen) {
            return queen.into();
        }
        if self.army_avoids_exits {
            good -= *exits;
        }
        let stepping = self.steps(map, &good);
        let mut before = if self.army_must_move { stepping } else { stepping | good };
        before.insert(queen);
        if self.queen_passes_through && !stepping.contains(queen) {
            before.remove(queen);
        }
        before
    }

    /// The open cells that are exactly one step from a cell of the set.
    fn steps(self, map: &Map, cells: &Cells) -> Cells {
        let last = map.size().width() - 1;
        let sideways = |row: u32| row << 1 | row >> 1;
        let row = |y: usize| {
            let (above, below) = (cells.row(y.wrapping_sub(1)), cells.row(y + 1));
            let diagonal = if self.diagonal_steps { sideways(above | below) } else { 0 };
            let wrapped = if self.rows_wrap { above >> last | (below & 1) << last } else { 0 };
            sideways(cells.row(y)) | above | below | diagonal | wrapped
        };
        Cells::from_rows((0..map.size().height()).map(row)) & *map.layout().open()
    }
}

#[cfg(test)]
mod tests {
    use maltius_solver::MapReader;

    #[test]
    fn the_right_rules_give_the_right_answers() {
        let tricky =
            std::fs::File::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/tricky.txt"))
                .unwrap();
        for map in MapReader::new(tricky).map(Result::unwrap).step_by(2) {
            assert_eq!(super::RIGHT.play(&map), maltius_solver::exact::outcome(&map), "{map:?}");
        }
    }
}
