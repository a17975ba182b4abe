//! Files of many maps, for the dialects that allow them.

use std::iter::repeat_with;
use std::sync::LazyLock;

use maltius_generator::Random;
use maltius_solver::{Cell, Map, Reason, Size, Symmetry};

use super::pairs::{self, PAIR_EDITS};
use super::tiny::{FORKS_AND_TIGHT_DRAWS, SMALLEST};
use crate::corpus::mutation::{slightly_mutated, trimmed};
use crate::corpus::sources;
use crate::corpus::starts::hard_starts;
use crate::corpus::stored::CORPUS;
use crate::corpus::vary::{similar, turned};
use crate::flaws::sweeps;
use crate::subtasks::Constraints;
use maltius_solver::exact;

/// The most [`work`] in a file: as much as five empty 30×30 boards.
pub(super) const MOST_WORK: usize = 5 * 900 * 900;
/// A solver may clear its whole tables for each map, so a file has few enough for that too.
const MOST_MAPS: usize = 520;
/// A small mutant has at most this many open cells, so that a file holds hundreds of them.
const MOST_CELLS_OF_A_MUTANT: usize = 130;
/// Some solvers mark their tables with the number of the map instead of clearing them. These are
/// the places in a file of the pairs that catch such a mark when it is one byte. A byte wraps after
/// 256 maps, or after 255 if it skips 0, and it is 0 on the 256th map.
const STAMP_PLACES: [(usize, usize); 8] =
    [(0, 256), (2, 257), (3, 259), (5, 260), (6, 262), (7, 263), (8, 264), (255, 511)];

/// A file's maps, which must stay in this order, and what they are for.
pub(super) struct Sequence {
    pub(super) about: &'static str,
    maps: Vec<Map>,
    /// Maps that go to these places in the file, whichever of the others are dropped.
    pinned: Vec<(usize, Map)>,
}

impl Sequence {
    fn new(about: &'static str, maps: Vec<Map>) -> Sequence {
        Sequence { about, maps, pinned: Vec::new() }
    }

    /// The maps of the file, as far as they pass the test.
    pub(super) fn maps_if(mut self, mut is_kept: impl FnMut(&Map) -> bool) -> Vec<Map> {
        self.maps.retain(&mut is_kept);
        for (place, map) in self.pinned.into_iter().filter(|(_, map)| is_kept(map)) {
            self.maps.insert(place.min(self.maps.len()), map);
        }
        self.maps
    }
}

/// The forks and draws of the corpus that are small once they are trimmed.
static SMALL_CORPUS: LazyLock<Vec<Map>> = LazyLock::new(|| {
    let is_wanted = |map: &Map| {
        map.layout().open().len() <= MOST_CELLS_OF_A_MUTANT
            && matches!(exact::reason(map), Reason::Fork | Reason::Standoff)
            && map.layout().exits().len() > 1
    };
    CORPUS.iter().filter_map(trimmed).filter(is_wanted).collect()
});

/// The textbook method takes time in proportion to the pairs of open cells.
pub(super) fn work(map: &Map) -> usize {
    map.layout().open().len().pow(2)
}

/// The first maps of an endless supply that fit in a file. A group stays whole.
fn file<const N: usize>(about: &'static str, groups: impl Iterator<Item = [Map; N]>) -> Sequence {
    let mut spent = 0;
    let fitting = groups.take(MOST_MAPS / N).take_while(|group| {
        spent += group.iter().map(work).sum::<usize>();
        spent <= MOST_WORK
    });
    Sequence::new(about, fitting.flatten().collect())
}

/// A small map that is a few changes away from one of the corpus, or else a fresh one.
pub(super) fn small_mutant(random: &mut Random) -> Map {
    if random.below(3) == 0 {
        return sources::small(random);
    }
    let parent = turned(random.pick(&SMALL_CORPUS), random);
    let near = similar(&parent, random.between(1, 3), random);
    let reason = *random.pick(&[Reason::Fork, Reason::Standoff]);
    let other_starts = |random: &mut Random| {
        hard_starts(slightly_mutated(&near, random)?.layout(), reason, random)
    };
    if random.below(2) == 0 { near } else { other_starts(random).unwrap_or(near) }
}

pub(super) fn small_mutants(random: &mut Random) -> Sequence {
    file("small forks and tight draws of many shapes", repeat_with(|| [small_mutant(random)]))
}

/// Near-identical pairs within the constraints, made from the maps of `source` by each edit in
/// turn.
fn pairs_of(
    mut source: impl FnMut(&mut Random) -> Option<Map>,
    constraints: &Constraints,
    random: &mut Random,
) -> impl Iterator<Item = [Map; 2]> {
    PAIR_EDITS.into_iter().cycle().take(MOST_MAPS).filter_map(move |edit| {
        let mut pairs = (0..4).filter_map(|_| pairs::by_edit(&source(random)?, edit, random));
        pairs.find(|pair| constraints.admits_all(pair))
    })
}

const ABOUT_PAIRS: &str = "pairs that differ in one respect and in their answer";

pub(super) fn small_pairs(random: &mut Random) -> Sequence {
    file(
        ABOUT_PAIRS,
        pairs_of(|random| Some(small_mutant(random)), &Constraints::default(), random),
    )
}

pub(super) fn pairs_within(constraints: &Constraints, random: &mut Random) -> Sequence {
    let pairs = pairs_of(|random| sources::within(constraints, random), constraints, random);
    // The biggest maps that the constraints allow would fill the file before each edit had its
    // turn.
    let light = pairs.filter(|pair| work(&pair[0]) <= MOST_WORK / 16);
    file(ABOUT_PAIRS, light.take(4 * PAIR_EDITS.len()))
}

/// Pairs that differ near the corners of a 30×30 board, which a solver may fail to clear or to
/// hash.
pub(super) fn big_pairs(random: &mut Random) -> Sequence {
    let corners = [(29, 29), (0, 0), (29, 0), (0, 29)].map(|(x, y)| Cell::new(x, y));
    let by_exit =
        |corner| (0..200).find_map(|_| pairs::by_an_exit_in(corner, &small_mutant(random)));
    let mut pairs: Vec<_> = corners.into_iter().filter_map(by_exit).collect();
    let any = Constraints::default();
    let small =
        pairs_of(|random| Some(small_mutant(random)), &any, random).take(6 * PAIR_EDITS.len());
    pairs.extend(small.zip(corners.into_iter().cycle()).filter_map(|(pair, corner)| {
        let (width, height) = (pair[0].size().width(), pair[0].size().height());
        let (x, y) = (corner.x().saturating_sub(width - 1), corner.y().saturating_sub(height - 1));
        pairs::framed(pair, Cell::new(x, y))
    }));
    file("pairs on 30x30 that differ near a corner and in their answer", pairs.into_iter())
}

/// Pairs in which the second map lacks the last column or row, for solvers that clear too little.
pub(super) fn shrinking_pairs(random: &mut Random) -> Sequence {
    let sides = (8..=Size::MAX_SIDE).rev().flat_map(|side| [(side, false), (side, true)]);
    let pairs = sides.filter_map(|(side, is_by_row)| {
        let pair = (0..999).find_map(|_| pairs::by_a_last_column(side, &sources::small(random)))?;
        Some(if is_by_row { pair.map(|map| Symmetry::TRANSPOSE.map(&map)) } else { pair })
    });
    file("pairs of many sizes that differ in a last row or column and in their answer", pairs)
}

pub(super) fn full_boards(random: &mut Random) -> Sequence {
    let maps = repeat_with(|| pairs::after_a_full_board(random)).flatten().next();
    Sequence::new("boards without walls after one full of exits", maps.unwrap_or_default())
}

fn shuffled(maps: &[Map], random: &mut Random) -> Vec<Map> {
    let mut maps: Vec<_> = maps.iter().map(|map| turned(map, random)).collect();
    random.shuffle(&mut maps);
    maps
}

/// Every smallest map, mixed with pairs that use cells which no map between the two touches.
pub(super) fn stamps(random: &mut Random) -> Sequence {
    let mut pinned = Vec::new();
    for (block, (first, second)) in (1..).zip(STAMP_PLACES) {
        let corner = Cell::new(block % 3 * 10, block / 3 * 10);
        let is_small = |map: &Map| map.size().width().max(map.size().height()) <= 10;
        let found = repeat_with(|| {
            let map = Some(sources::small(random)).filter(is_small)?;
            // The first four edits add or remove an exit or a wall.
            let pair = pairs::by_edit(&map, PAIR_EDITS[block % 4], random)?;
            let special_tiles = |map: &Map| map.layout().exits().len() + map.layout().walls().len();
            pairs::framed(pair, corner)
                .filter(|_| special_tiles(&pair[0]) > special_tiles(&pair[1]))
        });
        pinned
            .extend(found.flatten().take(1).flat_map(|pair| [first, second].into_iter().zip(pair)));
    }
    pinned.sort_by_key(|&(place, _)| place);
    let about = "every map of up to 6 cells, between pairs that lie 255 or 256 maps apart";
    Sequence { about, maps: shuffled(&SMALLEST, random), pinned }
}

pub(super) fn smallest_forks(random: &mut Random) -> Sequence {
    let about = "every fork on 4x3, and every draw that is one step from one";
    Sequence::new(about, shuffled(&FORKS_AND_TIGHT_DRAWS, random))
}

/// The corpus's slowest game for a solver that sweeps, varied and turned in each of the eight ways.
pub(super) fn slow_games(random: &mut Random) -> Sequence {
    let slowest = CORPUS.iter().max_by_key(|map| sweeps::visits_if_long(map));
    let turn = |symmetry: Symmetry| Some(symmetry.map(&similar(slowest?, 3, random)));
    let maps = Symmetry::all().filter_map(turn).collect();
    Sequence::new("long games that are slow for sweeps in every direction", maps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_shrink_from_every_side_in_both_directions() {
        let maps = shrinking_pairs(&mut Random::new(1, 0)).maps;
        let sides = |map: &Map| (map.size().width(), map.size().height());
        for side in 8..=Size::MAX_SIDE {
            let pairs = || maps.chunks(2).map(|pair| (sides(&pair[0]), sides(&pair[1])));
            assert!(pairs().any(|(big, small)| (big.0, small) == (side, (side - 1, big.1))));
            assert!(pairs().any(|(big, small)| (big.1, small) == (side, (big.0, side - 1))));
        }
        assert!(maps.chunks(2).all(|pair| exact::outcome(&pair[0]) != exact::outcome(&pair[1])));
    }
}
