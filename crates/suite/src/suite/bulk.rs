//! Files of many maps, for the dialects that allow them.

use std::iter::repeat_with;
use std::sync::LazyLock;

use maltius_generator::Random;
use maltius_solver::{Cell, Map, Reason, Size, Symmetry};

use super::tiny::{FORKS_AND_TIGHT_DRAWS, SMALLEST};
use super::twins::{self, RESPECTS};
use crate::flaws::sweeps;
use crate::stock::reshape::{pared, touched};
use crate::stock::shelf::STOCK;
use crate::stock::sources;
use crate::stock::starts::hard_starts;
use crate::stock::vary::{turned, tweaked};
use crate::subtasks::Constraints;
use maltius_solver::exact;

/// The most [`work`] in a file: as much as five empty 30×30 boards.
pub(super) const MOST_WORK: usize = 5 * 900 * 900;
/// A solver may clear its whole tables for each map, so a file has few enough for that too.
const MOST_MAPS: usize = 520;
/// A cousin has at most so many open cells, so that a file holds hundreds.
const MOST_CELLS_OF_A_COUSIN: usize = 130;
/// Twins lie so many maps apart in a file for stamps. A byte wraps after 256 maps, or after 255 if
/// it skips 0, and the 256th map of a file is where it is 0.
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

/// The stock's forks and draws that are small once they are pared down.
static SMALL_STOCK: LazyLock<Vec<Map>> = LazyLock::new(|| {
    let is_wanted = |map: &Map| {
        map.layout().open().len() <= MOST_CELLS_OF_A_COUSIN
            && matches!(exact::reason(map), Reason::Fork | Reason::Standoff)
            && map.layout().exits().len() > 1
    };
    STOCK.iter().filter_map(pared).filter(is_wanted).collect()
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

/// A small map that is a few changes away from one of the stock, or else a fresh one.
pub(super) fn cousin(random: &mut Random) -> Map {
    if random.below(3) == 0 {
        return sources::small(random);
    }
    let parent = turned(random.pick(&SMALL_STOCK), random);
    let near = tweaked(&parent, random.between(1, 3), random);
    let reason = *random.pick(&[Reason::Fork, Reason::Standoff]);
    let other_starts =
        |random: &mut Random| hard_starts(touched(&near, random)?.layout(), reason, random);
    if random.below(2) == 0 { near } else { other_starts(random).unwrap_or(near) }
}

pub(super) fn cousins(random: &mut Random) -> Sequence {
    file("small forks and tight draws of many shapes", repeat_with(|| [cousin(random)]))
}

/// Twins of every respect, made of what `source` gives, as far as they keep the promise.
fn twins_of(
    mut source: impl FnMut(&mut Random) -> Option<Map>,
    constraints: &Constraints,
    random: &mut Random,
) -> impl Iterator<Item = [Map; 2]> {
    RESPECTS.into_iter().cycle().take(MOST_MAPS).filter_map(move |respect| {
        let mut pairs = (0..4).filter_map(|_| twins::twins(&source(random)?, respect, random));
        pairs.find(|pair| constraints.admits_all(pair))
    })
}

const ABOUT_TWINS: &str = "pairs that differ in one respect and in their answer";

pub(super) fn small_twins(random: &mut Random) -> Sequence {
    file(ABOUT_TWINS, twins_of(|random| Some(cousin(random)), &Constraints::default(), random))
}

pub(super) fn twins_within(constraints: &Constraints, random: &mut Random) -> Sequence {
    let pairs = twins_of(|random| sources::within(constraints, random), constraints, random);
    // The biggest maps of a promise would fill the file before each respect had had its turn.
    let light = pairs.filter(|pair| work(&pair[0]) <= MOST_WORK / 16);
    file(ABOUT_TWINS, light.take(4 * RESPECTS.len()))
}

/// Twins that differ at the ends of the biggest board, where clearing and hashing fall short.
pub(super) fn big_twins(random: &mut Random) -> Sequence {
    let corners = [(29, 29), (0, 0), (29, 0), (0, 29)].map(|(x, y)| Cell::new(x, y));
    let by_exit = |corner| (0..200).find_map(|_| twins::by_an_exit_in(corner, &cousin(random)));
    let mut pairs: Vec<_> = corners.into_iter().filter_map(by_exit).collect();
    let any = Constraints::default();
    let small = twins_of(|random| Some(cousin(random)), &any, random).take(6 * RESPECTS.len());
    pairs.extend(small.zip(corners.into_iter().cycle()).filter_map(|(pair, corner)| {
        let (width, height) = (pair[0].size().width(), pair[0].size().height());
        let (x, y) = (corner.x().saturating_sub(width - 1), corner.y().saturating_sub(height - 1));
        twins::framed(pair, Cell::new(x, y))
    }));
    file("pairs on 30x30 that differ near a corner and in their answer", pairs.into_iter())
}

/// Twins that shrink by one column or row, since a solver's clearing may fall short at any size.
pub(super) fn shrinking_twins(random: &mut Random) -> Sequence {
    let sides = (8..=Size::MAX_SIDE).rev().flat_map(|side| [(side, false), (side, true)]);
    let pairs = sides.filter_map(|(side, is_by_row)| {
        let pair = (0..999).find_map(|_| twins::by_a_last_column(side, &sources::small(random)))?;
        Some(if is_by_row { pair.map(|map| Symmetry::TRANSPOSE.map(&map)) } else { pair })
    });
    file("pairs of many sizes that differ in a last row or column and in their answer", pairs)
}

pub(super) fn full_boards(random: &mut Random) -> Sequence {
    let maps = repeat_with(|| twins::after_a_full_board(random)).flatten().next();
    Sequence::new("boards without walls after one full of exits", maps.unwrap_or_default())
}

fn shuffled(maps: &[Map], random: &mut Random) -> Vec<Map> {
    let mut maps: Vec<_> = maps.iter().map(|map| turned(map, random)).collect();
    random.shuffle(&mut maps);
    maps
}

/// Every smallest map, and among them twins on cells that no map between the two touches.
pub(super) fn stamps(random: &mut Random) -> Sequence {
    let mut pinned = Vec::new();
    for (block, (first, second)) in (1..).zip(STAMP_PLACES) {
        let corner = Cell::new(block % 3 * 10, block / 3 * 10);
        let is_small = |map: &Map| map.size().width().max(map.size().height()) <= 10;
        let found = repeat_with(|| {
            let map = Some(sources::small(random)).filter(is_small)?;
            // The first four respects put an exit or a wall in, or take one out.
            let pair = twins::twins(&map, RESPECTS[block % 4], random)?;
            let marks = |map: &Map| map.layout().exits().len() + map.layout().walls().len();
            twins::framed(pair, corner).filter(|_| marks(&pair[0]) > marks(&pair[1]))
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

/// The stock's slowest game for a solver that sweeps, varied and turned in each of the eight ways.
pub(super) fn slow_games(random: &mut Random) -> Sequence {
    let slowest = STOCK.iter().max_by_key(|map| sweeps::visits_if_long(map));
    let turn = |symmetry: Symmetry| Some(symmetry.map(&tweaked(slowest?, 3, random)));
    let maps = Symmetry::all().filter_map(turn).collect();
    Sequence::new("long games that are slow for sweeps in every direction", maps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn twins_shrink_from_every_side_in_both_directions() {
        let maps = shrinking_twins(&mut Random::new(1, 0)).maps;
        let sides = |map: &Map| (map.size().width(), map.size().height());
        for side in 8..=Size::MAX_SIDE {
            let pairs = || maps.chunks(2).map(|pair| (sides(&pair[0]), sides(&pair[1])));
            assert!(pairs().any(|(big, small)| (big.0, small) == (side, (side - 1, big.1))));
            assert!(pairs().any(|(big, small)| (big.1, small) == (side, (big.0, side - 1))));
        }
        assert!(maps.chunks(2).all(|pair| exact::outcome(&pair[0]) != exact::outcome(&pair[1])));
    }
}
