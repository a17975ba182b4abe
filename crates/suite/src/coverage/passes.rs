//! How often a depth-first search with a cache must start over before it sees a fork.

use maltius_solver::Cell;

use super::positions::Positions;
use super::study::Study;
use super::terrain::PairTable;

/// Two usual orders of a solver's table of directions.
const ORDERS: [[(isize, isize); 4]; 2] =
    [[(0, -1), (1, 0), (0, 1), (-1, 0)], [(1, 0), (-1, 0), (0, 1), (0, -1)]];
/// A pass gives up after this many positions, which also bounds the depth of its recursion.
const MOST_VISITS: usize = 2500;
const MOST_PASSES: u8 = 8;
/// The mark of a position that is known to be an escape.
const WON: u8 = u8::MAX;

struct Search<'a> {
    study: &'a Study,
    positions: &'a Positions,
    order: [(isize, isize); 4],
    /// For each position, the last pass that came to it, or [`WON`].
    marks: PairTable<u8>,
    pass: u8,
    visits: usize,
}

/// At least this many passes are needed in each of the orders, if a pass takes a position in
/// progress for a draw and the next keeps only the escapes.
pub(crate) fn needed(study: &Study, positions: &Positions) -> usize {
    let mut fewest = MOST_PASSES;
    for order in ORDERS {
        let mut search =
            Search { study, positions, order, marks: PairTable::new(), pass: 1, visits: 0 };
        while search.pass < fewest
            && !search.escapes(study.map.queen(), study.map.army())
            && search.visits < MOST_VISITS
        {
            (search.pass, search.visits) = (search.pass + 1, 0);
        }
        fewest = search.pass;
    }
    fewest.into()
}

impl Search<'_> {
    fn escapes(&mut self, queen: Cell, army: Cell) -> bool {
        let mark = self.marks.get(queen, army);
        if mark == WON || self.positions.wins_a_race(queen, army) {
            return true;
        }
        if mark == self.pass || self.visits >= MOST_VISITS {
            return false;
        }
        self.marks.set(queen, army, self.pass);
        self.visits += 1;
        let (study, order) = (self.study, self.order);
        let steps = move |from: Cell| {
            let around = order.into_iter().filter_map(move |(dx, dy)| from.offset(dx, dy));
            around.filter(move |&to| study.reach.contains(to))
        };
        let wins = steps(queen).filter(|to| !study.terrain.moves(army).contains(to)).any(|to| {
            std::iter::once(army).chain(steps(army)).all(|reply| self.escapes(to, reply))
        });
        if wins {
            self.marks.set(queen, army, WON);
        }
        wins
    }
}
