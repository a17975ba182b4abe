//! Whole files of many maps, for the dialects that allow them. Each is built to meet one goal.

use std::collections::HashSet;
use std::iter::repeat_with;
use std::sync::LazyLock;

use maltius_generator::Random;
use maltius_solver::{Cell, Cells, Map, Reason, Size, Symmetry, exact};

use super::leftovers::{self, Pinned};
use super::mutation::{in_any_order, similar, slightly_mutated, trimmed, turned};
use super::pairs::{self, PAIR_EDITS};
use super::regular::regular_map;
use super::starts::hard_starts;
use super::tiny::{SMALLEST_FORKS, tied_draw};
use super::{constrained, first_found, irregular, powers_of_two};
use crate::corpus::{CORPUS, SMALL_MAPS};
use crate::flaws::sweeps;
use crate::subtasks::Constraints;

/// The most [`work`] in a file: as much as five empty 30×30 boards.
pub(crate) const MOST_WORK: usize = 5 * 900 * 900;
/// A solver may clear its whole tables for each map, so few files have more maps than this.
const MOST_MAPS: usize = 520;
/// The answers to this many draws take more than 65,536 bytes.
const TIED_DRAWS: usize = 1350;
/// A small mutant has at most this many open cells, so that a file holds hundreds of them.
const MOST_CELLS_OF_A_MUTANT: usize = 130;
/// A small regular map has no side longer than this.
const LONGEST_SIDE_OF_A_SMALL_MAP: usize = 14;

/// A coverage goal that only a whole file can meet, and the source of such files.
pub(crate) struct FileGoal {
    /// What the file holds.
    pub(crate) about: &'static str,
    /// What the first such file is worth, beside the gain of one map.
    pub(crate) worth: u64,
    /// Whether a second such file is of any use.
    pub(crate) is_repeatable: bool,
    /// Makes the file. Only [`PAIRS_IN_A_SUBTASK`] heeds the constraints.
    pub(crate) propose: fn(&Constraints, &mut Random) -> Sequence,
}

const fn goal(
    about: &'static str,
    worth: u64,
    propose: fn(&Constraints, &mut Random) -> Sequence,
) -> FileGoal {
    FileGoal { about, worth, is_repeatable: true, propose }
}

/// The goals for files without constraints, the most valuable first.
#[rustfmt::skip]
pub(crate) static FILE_GOALS: [FileGoal; 16] = [
    FileGoal { is_repeatable: false, ..goal("small maps that combine simple shapes with rare ways to win or draw", 4_000_000, |_, random| Sequence::new(in_any_order(&SMALL_MAPS, random))) },
    goal(PAIRS_IN_A_SUBTASK.about, 3_600_000, |_, random| small_pairs(random)),
    goal("small forks of many shapes, and draws that the army can lose to a fork", 3_200_000, |_, random| file(repeat_with(|| [small_mutant(random)]))),
    goal("pairs of similar maps that are separated by up to 1,028 tiny maps", 2_800_000, |_, random| among_tiny_maps(leftovers::distant_pairs(random), random)),
    goal("symmetric, stretched and repeating maps", 2_400_000, |_, random| file(repeat_with(|| [small_regular(random)]))),
    FileGoal { is_repeatable: false, ..goal("long games that are slow for value iteration in any scan order", 2_200_000, |_, random| slow_games(random)) },
    goal("pairs of 30x30 maps that differ only near a corner but have different answers", 2_160_000, |_, random| big_pairs(random)),
    FileGoal { is_repeatable: false, ..goal("every 4x3 fork, and tiny draws in which a race is tied", 2_140_000, |_, random| tiny_contests(random)) },
    goal("a map full of exits, followed by maps without walls", 2_120_000, |_, random| full_boards(random)),
    goal("pairs of maps that differ only in the last row or column but have different answers", 2_100_000, |_, random| shrinking_pairs(random)),
    goal("maps whose number of cells or regions is near a power of two", 2_090_000, |_, random| Sequence::new(powers_of_two::maps(random))),
    FileGoal { is_repeatable: false, ..goal("forks and draws with over 65,536 cells in total, to overflow a counter that is never reset", 2_080_000, |_, random| many_cells(small_mutant, random)) },
    FileGoal { is_repeatable: false, ..goal("catches with over 65,536 cells in total, to overflow a counter that is never reset", 2_060_000, |_, random| many_cells(small_catch, random)) },
    goal("tiny maps, with a fork on new cells wherever a counter of maps may overflow", 2_040_000, |_, random| among_tiny_maps(leftovers::first_uses(Reason::Fork, random), random)),
    goal("tiny maps, with a race on new cells wherever a counter of maps may overflow", 2_020_000, |_, random| among_tiny_maps(leftovers::first_uses(Reason::Race, random), random)),
    goal("tiny maps, with a catch on new cells wherever a counter of maps may overflow", 2_000_000, |_, random| among_tiny_maps(leftovers::first_uses(Reason::Cornered, random), random)),
];

/// The goal that each subtask with constraints has for a file.
pub(crate) static PAIRS_IN_A_SUBTASK: FileGoal =
    goal("pairs of maps that differ by one edit but have different answers", 600_000, pairs_within);

/// A file's maps, which must stay in this order.
pub(crate) struct Sequence {
    maps: Vec<Map>,
    /// Maps that go to these places, whichever of the others are dropped. The last ends the file.
    pinned: Pinned,
}

impl Sequence {
    fn new(maps: Vec<Map>) -> Sequence {
        Sequence { maps, pinned: Vec::new() }
    }

    /// The maps of the file, as far as they pass the test. The test sees no map that is not needed.
    pub(crate) fn maps_if(self, mut is_kept: impl FnMut(&Map) -> bool) -> Vec<Map> {
        let (mut others, mut maps) = (self.maps.into_iter(), Vec::new());
        if self.pinned.is_empty() {
            return others.filter(is_kept).collect();
        }
        for (place, map) in self.pinned {
            maps.extend(others.by_ref().filter(&mut is_kept).take(place - maps.len()));
            maps.extend(Some(map).filter(&mut is_kept));
        }
        maps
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
pub(crate) fn work(map: &Map) -> usize {
    map.layout().open().len().pow(2)
}

/// The first maps of an endless supply that fit in a file. A group stays whole.
fn file<const N: usize>(groups: impl Iterator<Item = [Map; N]>) -> Sequence {
    let mut spent = 0;
    let fitting = groups.take(MOST_MAPS / N).take_while(|group| {
        spent += group.iter().map(work).sum::<usize>();
        spent <= MOST_WORK
    });
    Sequence::new(fitting.flatten().collect())
}

/// A small map that is a few changes away from one of the corpus, or else a fresh one.
pub(super) fn small_mutant(random: &mut Random) -> Map {
    if random.below(3) == 0 {
        return irregular::small(random);
    }
    let parent = turned(random.pick(&SMALL_CORPUS), random);
    let near = similar(&parent, random.between(1, 3), random);
    let reason = *random.pick(&[Reason::Fork, Reason::Standoff]);
    let other_starts = |random: &mut Random| {
        hard_starts(slightly_mutated(&near, random)?.layout(), reason, random)
    };
    if random.below(2) == 0 { near } else { other_starts(random).unwrap_or(near) }
}

fn small_catch(random: &mut Random) -> Map {
    first_found(|| hard_starts(small_mutant(random).layout(), Reason::Cornered, random))
}

pub(super) fn small_regular(random: &mut Random) -> Map {
    regular_map(LONGEST_SIDE_OF_A_SMALL_MAP, random)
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

fn small_pairs(random: &mut Random) -> Sequence {
    file(pairs_of(|random| Some(small_mutant(random)), &Constraints::default(), random))
}

fn pairs_within(constraints: &Constraints, random: &mut Random) -> Sequence {
    let pairs = pairs_of(|random| constrained::within(constraints, random), constraints, random);
    // The biggest maps that the constraints allow would fill the file before each edit had its
    // turn.
    let light = pairs.filter(|pair| work(&pair[0]) <= MOST_WORK / 16);
    file(light.take(4 * PAIR_EDITS.len()))
}

/// Pairs that differ near the corners of a 30×30 board, which a solver may fail to clear or to
/// hash.
fn big_pairs(random: &mut Random) -> Sequence {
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
    file(pairs.into_iter())
}

/// Pairs in which the second map lacks the last column or row, for solvers that clear too little.
fn shrinking_pairs(random: &mut Random) -> Sequence {
    let sides = (8..=Size::MAX_SIDE).rev().flat_map(|side| [(side, false), (side, true)]);
    let pairs = sides.filter_map(|(side, is_by_row)| {
        let pair =
            (0..999).find_map(|_| pairs::by_a_last_column(side, &irregular::small(random)))?;
        Some(if is_by_row { pair.map(|map| Symmetry::TRANSPOSE.map(&map)) } else { pair })
    });
    file(pairs)
}

fn full_boards(random: &mut Random) -> Sequence {
    Sequence::new(first_found(|| pairs::after_a_full_board(random)))
}

/// Maps of such a size that the most work of a file gives it more cells than 16 bits can count. A
/// counter of cells wraps in only one map, so all maps come from one source and can show that.
fn many_cells(source: fn(&mut Random) -> Map, random: &mut Random) -> Sequence {
    let cells = |map: &Map| Cells::from(map.queen()).flood(map.layout().open());
    let is_fit =
        |map: &Map| cells(map) == *map.layout().open() && (46..=62).contains(&cells(map).len());
    let (mut map, mut spent) = (source(random), 0);
    let next = repeat_with(|| {
        // Most maps are near the one before, which is far quicker than drawing each anew.
        let is_near = is_fit(&map) && random.below(8) > 0;
        map = if is_near { similar(&turned(&map, random), 2, random) } else { source(random) };
        map
    });
    let fitting = next.filter(is_fit).take_while(|map| {
        spent += work(map);
        spent <= MOST_WORK
    });
    Sequence::new(fitting.collect())
}

fn among_tiny_maps(pinned: Pinned, random: &mut Random) -> Sequence {
    Sequence { maps: leftovers::fillers(random), pinned }
}

/// The smallest forks, among so many draws that the answers overflow a small output buffer.
fn tiny_contests(random: &mut Random) -> Sequence {
    let mut seen = HashSet::new();
    let draws = repeat_with(|| tied_draw(random)).flatten();
    let distinct = draws.filter(|map| seen.insert(map.canonical())).take(TIED_DRAWS);
    let maps: Vec<_> = SMALLEST_FORKS.iter().copied().chain(distinct).collect();
    Sequence::new(in_any_order(&maps, random))
}

/// The corpus's slowest game for a solver that sweeps, varied and turned in each of the eight ways.
fn slow_games(random: &mut Random) -> Sequence {
    let slowest = CORPUS.iter().max_by_key(|map| sweeps::visits_if_long(map));
    let turn = |symmetry: Symmetry| Some(symmetry.map(&similar(slowest?, 3, random)));
    let maps = Symmetry::all().filter_map(turn).collect();
    Sequence::new(maps)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_that_wraps_meets_an_entry_with_another_answer() {
        let mut seen = HashSet::new();
        let random = &mut Random::new(1, 0);
        let maps = among_tiny_maps(leftovers::distant_pairs(random), random)
            .maps_if(|map| seen.insert(map.canonical()));
        let number = |map: &Map, cell| map.layout().open().iter().position(|it| it == cell);
        for period in [16, 50, 64, 85, 100, 127, 128, 255, 256, 257, 1000, 1024] {
            let is_stale = |place: usize| {
                let (map, queen) = (&maps[place], maps[place].queen());
                let uses = |earlier: &Map| {
                    earlier.layout().open().contains(queen)
                        || Some(earlier.layout().open().len())
                            > number(map, queen).map(|it| it + 12)
                };
                maps[..place].iter().rposition(uses).is_some_and(|last| {
                    (place - last).is_multiple_of(period)
                        && maps[last].start() == map.start()
                        && exact::outcome(&maps[last]) != exact::outcome(map)
                })
            };
            assert!((0..maps.len()).any(is_stale), "{period}");
        }
    }

    #[test]
    fn a_stamp_that_wraps_brings_back_an_exit_that_changes_the_answer() {
        for seed in 0..10 {
            let pinned = leftovers::distant_pairs(&mut Random::new(seed, 0));
            for period in [255, 256] {
                let is_misled = |(first, old): &(usize, Map), (second, new): &(usize, Map)| {
                    let (open, exits) = (*new.layout().open(), *new.layout().exits());
                    let stale = exact::rebuilt(new, open, exits | *old.layout().exits() & open);
                    first < second
                        && (second - first).is_multiple_of(period)
                        && stale.is_some_and(|map| exact::outcome(&map) != exact::outcome(new))
                };
                let is_shown = |old| pinned.iter().any(|new| is_misled(old, new));
                assert!(pinned.iter().any(is_shown), "seed {seed}, period {period}");
            }
        }
    }

    #[test]
    fn a_stamp_comes_to_zero_at_each_kind_of_decided_game() {
        for reason in [Reason::Fork, Reason::Race, Reason::Cornered] {
            let pinned = leftovers::first_uses(reason, &mut Random::new(1, 0));
            assert!(pinned.iter().any(|&(place, _)| place == 255));
            assert!(pinned.iter().all(|(_, map)| exact::reason(map) == reason));
        }
    }

    #[test]
    fn a_stamp_wraps_at_a_map_that_no_shortcut_decides() {
        let random = &mut Random::new(1, 0);
        let is_fork = |(_, map): &(usize, Map)| exact::reason(map) == Reason::Fork;
        let pairs = leftovers::distant_pairs(random);
        for period in [255, 256] {
            let ends_in_a_fork = |(first, _): &(usize, Map)| {
                pairs.iter().any(|second| second.0 == first + 4 * period && is_fork(second))
            };
            assert!(pairs.iter().any(ends_in_a_fork), "{period}");
        }
    }

    #[test]
    fn the_file_of_tiny_contests_has_forks_and_draws() {
        let maps = tiny_contests(&mut Random::new(1, 0)).maps;
        let count = |reason| maps.iter().filter(|map| exact::reason(map) == reason).count();
        assert_eq!((count(Reason::Fork), count(Reason::Standoff)), (144, TIED_DRAWS));
    }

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
