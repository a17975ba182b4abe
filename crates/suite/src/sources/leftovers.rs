//! Files in which something that one map leaves behind matters only many maps later.
//!
//! Some solvers stamp their tables with the number of the map instead of clearing them. When the
//! stamp wraps, an old entry looks new, but only if no map between has written over it. So these
//! files are mostly tiny maps. Each of the other maps has its own place on the board, and sealed-off
//! floor above it gives its cells their own numbers in a solver that numbers the open cells.

use std::iter::repeat_with;

use maltius_generator::Random;
use maltius_generator::edit::{self, MapBuilder};
use maltius_solver::{Cell, Map, Outcome, Reason, Size, Tile, exact};

use self::Change::{LostExit, ToCatch, ToEscape};
use super::first_found;
use super::mutation::in_any_order;
use super::pairs::{self, ONE_TILE_EDITS, PAIR_EDITS};
use super::tiny::{HEIGHT, SMALLEST, WIDTH, tied_draw, tiny_fork, tiny_map};

/// How the second map of a pair differs from the first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    /// It is a fork, which even a solver with a shortcut for races looks up in its tables.
    ToEscape,
    ToCatch,
    /// It lacks an exit, and so is a catch. A solver that stamps its exits needs this.
    LostExit,
}

/// The distance between the two maps of each pair, and their change. A stamp is caught if its period
/// divides a distance, as 64, 85, 100, 127, 255, 256 and 1,000 do. A stale entry may hide an escape
/// or make one up, so most periods get both. The distances fall by at least 2, so that pairs nest.
#[rustfmt::skip]
const PAIRS: [(usize, Change); 20] = [
    (1028, ToEscape), (1024, ToEscape), (1020, ToEscape), (1016, ToEscape), (1008, ToEscape),
    (1000, ToEscape), (990, ToEscape), (768, LostExit), (765, LostExit), (512, ToCatch),
    (510, ToCatch), (508, ToCatch), (500, ToCatch), (256, ToCatch), (254, ToCatch),
    (128, ToCatch), (100, ToCatch), (64, ToCatch), (32, ToCatch), (16, ToCatch),
];
/// The places in a file, from 0, at which a stamp may come to be 0 as an unused entry is.
const WRAPS: [usize; 19] =
    [15, 16, 31, 32, 63, 64, 99, 100, 127, 128, 254, 255, 256, 511, 512, 999, 1000, 1023, 1024];
/// The games lie below this many rows, which hold the tiny maps and the sealed-off floor.
const TOP_ROWS: usize = 9;

/// Maps that must go to these places in a file, the first place first.
pub(super) type Pinned = Vec<(usize, Map)>;

/// Pairs that differ in one tile and in their answer. Each pair lies inside the one before it.
pub(super) fn distant_pairs(random: &mut Random) -> Pinned {
    let mut pinned = Vec::new();
    for (first, (distance, change)) in PAIRS.into_iter().enumerate() {
        // An inner pair has a lower slot, so it leaves the entries of the outer pairs alone.
        let slot = PAIRS.len() - 1 - first;
        let is_fit = |[one, other]: &[Map; 2]| {
            let differ_by_an_exit = one.layout().open() == other.layout().open()
                && one.layout().exits() != other.layout().exits();
            is_decided(one) && is_decided(other) && (differ_by_an_exit || change != LostExit)
        };
        let mut pair = first_found(|| {
            let map = if change == ToEscape { tiny_fork(random) } else { tiny_map(random) }?;
            let pair = pairs::by_edit(&map, *random.pick(&PAIR_EDITS[..ONE_TILE_EDITS]), random)?;
            let [one, other] = pair.map(|map| in_slot(&map, slot));
            Some([one?, other?]).filter(is_fit)
        });
        pair.sort_by_key(|map| (exact::outcome(map) == Outcome::Escape) == (change == ToEscape));
        pinned.extend([first, first + distance].into_iter().zip(pair));
    }
    pinned.sort_by_key(|&(place, _)| place);
    pinned
}

/// Games that end for this reason, on cells that no earlier map of the file has used. Forks test a
/// solver's table of positions. The other games have one exit, so they test its table of distances.
pub(super) fn first_uses(reason: Reason, random: &mut Random) -> Pinned {
    let mut tiny_game = || match reason {
        Reason::Fork => tiny_fork(random),
        _ => tiny_map(random)
            .filter(|map| map.layout().exits().len() == 1 && exact::reason(map) == reason),
    };
    let mut game = |slot| first_found(|| in_slot(&tiny_game()?, slot));
    WRAPS.into_iter().enumerate().map(|(slot, place)| (place, game(slot))).collect()
}

/// More tiny maps than a file needs between its pinned ones. Every smallest map comes first. The
/// others are draws with a tied race, since a few wrong entries in a table can turn those.
pub(super) fn fillers(random: &mut Random) -> Vec<Map> {
    let mut maps = in_any_order(&SMALLEST, random);
    maps.extend(repeat_with(|| tied_draw(random)).flatten().take(12 * PAIRS[0].0));
    maps
}

/// A draw would leave no entry behind. It is also the answer of a solver that takes the start for
/// visited.
fn is_decided(map: &Map) -> bool {
    exact::outcome(map) != Outcome::Draw
}

/// The map on a 30×30 board of walls. The slots are the places for such a map, in reading order.
/// Each slot adds a tiny map's worth of sealed-off floor to the top rows.
fn in_slot(map: &Map, slot: usize) -> Option<Map> {
    let across = Size::MAX_SIDE / (WIDTH + 1);
    let corner = Cell::new(slot % across * (WIDTH + 1), TOP_ROWS + slot / across * (HEIGHT + 1));
    let mut builder = MapBuilder::of(&edit::framed(map, Size::MAX, corner, Tile::Wall)?);
    builder.open |= Size::MAX.cells().iter().take((slot + 1) * WIDTH * HEIGHT).collect();
    builder.build()
}
