//! The table of flaws. The counterexample of each is the file of its name under
//! `assets/counterexamples/`.

use maltius_solver::Cells;

use super::flaw::Flaw;
use super::flaw::Model::{Quick, Slow, Stale, Thorough};
use super::misreading::{Misreading, RIGHT};
use super::shortcuts::{self, dodging, gets_to, gets_to_a_loop, missing_forks, racing};
use super::slips::{self, cut_off, losing_cells};
use super::{chase, depth_first, stale, sweeps, wall_cells};
use maltius_solver::exact;

macro_rules! flaws {
    ($($name:literal: $about:literal => $model:expr;)*) => {
        &[$(Flaw {
            name: $name,
            about: $about,
            counterexample: include_str!(concat!("../../assets/counterexamples/", $name, ".txt")),
            model: $model,
        }),*]
    };
}

impl Flaw {
    /// The whole catalogue.
    pub fn all() -> &'static [Flaw] {
        FLAWS
    }

    /// The flaw with this [name](Flaw::name), if the catalogue has one.
    pub fn named(name: &str) -> Option<&'static Flaw> {
        FLAWS.iter().find(|flaw| flaw.name == name)
    }
}

static FLAWS: &[Flaw] = flaws! {
    // Misread rules.
    "escape-on-arrival": "She escapes on reaching an exit, before the army's turn."
        => Thorough(|map| Misreading { escapes_on_arrival: true, ..RIGHT }.play(map));
    "army-first": "The army moves first."
        => Thorough(|map| Misreading { army_starts: true, ..RIGHT }.play(map));
    "queen-must-move": "The queen may not stay where she is."
        => Thorough(|map| Misreading { queen_must_move: true, ..RIGHT }.play(map));
    "army-must-move": "The army may not stay where it is."
        => Thorough(|map| Misreading { army_must_move: true, ..RIGHT }.play(map));
    "both-must-move": "Neither side may stay where it is."
        => Thorough(|map| Misreading { queen_must_move: true, army_must_move: true, ..RIGHT }.play(map));
    "diagonal-steps": "Both sides may step diagonally."
        => Thorough(|map| Misreading { diagonal_steps: true, ..RIGHT }.play(map));
    "army-avoids-exits": "The army may not step onto an exit."
        => Thorough(|map| Misreading { army_avoids_exits: true, ..RIGHT }.play(map));
    "walk-through": "Only the army's step catches her, so she may walk through it."
        => Thorough(|map| Misreading { queen_passes_through: true, ..RIGHT }.play(map));
    "swapped-size": "Reads W as the height and H as the width."
        => Quick(slips::swapped_size);
    "army-chases": "The army always steps towards her, and never guards."
        => Thorough(chase::play);

    // Races and forks.
    "distances-only": "Only compares distances to the exits, and so misses every fork."
        => Quick(|map| missing_forks(map, || false));
    "safe-cell": "Sees a fork only through a cell from which she wins a race wherever the army stands."
        => Quick(|map| missing_forks(map, || shortcuts::reaches_a_safe_cell(map)));
    "two-exit-forks": "Asks whether the army can guard each pair of exits, and misses forks that need three."
        => Quick(|map| missing_forks(map, || shortcuts::forks_with(map, 2)));
    "three-exit-forks": "Asks whether the army can guard any three exits, and misses forks that need four."
        => Quick(|map| missing_forks(map, || shortcuts::forks_with(map, 3)));
    "short-forks": "Runs the races, then looks only 12 rounds ahead for a fork."
        => Quick(|map| missing_forks(map, || exact::solve(map).rounds <= Some(12)));
    "phantom-forks": "Lets her escape if she gets first to a cell that forks some army, wherever this one is."
        => Quick(shortcuts::phantom_forks);
    "idle-army": "Measures the army's distances from its start, even after she has walked for a while."
        => Quick(shortcuts::idle_army);
    "tie-to-queen": "Gives a tied race to the queen."
        => Quick(|map| racing(map, |queen, army| queen <= army));
    "wrong-side-counted": "Counts the first move for the wrong side, so she wins a race that she loses by a step."
        => Quick(|map| racing(map, |queen, army| queen - 1 <= army));
    "two-step-lead": "She must lead by two steps to win a race."
        => Quick(|map| racing(map, |queen, army| queen + 1 < army));
    "nearest-exit": "Runs only the race to her nearest exit."
        => Quick(shortcuts::nearest_exit);
    "thirty-nearest-exits": "Keeps only the 30 exits that are nearest to her."
        => Quick(|map| slips::nearest_exits(map, 30));

    // Loops.
    "dead-end-as-loop": "Takes the first cell of a dead end for part of the loop beside it."
        => Quick(|map| dodging(map, || gets_to(map, map.layout().core().grow(map.layout().open()))));
    "tie-at-loop": "She is safe if she gets to a loop together with the army."
        => Quick(|map| dodging(map, || gets_to_a_loop(map, |queen, army| queen <= army)));
    "two-step-lead-at-loop": "She is safe only if she gets to a loop two steps ahead."
        => Quick(|map| dodging(map, || gets_to_a_loop(map, |queen, army| queen + 1 < army)));
    "any-loop": "She is safe if the palace has a loop, whoever gets to it first."
        => Quick(|map| dodging(map, || gets_to_a_loop(map, |_, _| true)));
    "nearest-loop": "Runs only the race to her nearest loop."
        => Quick(|map| dodging(map, || gets_to(map, shortcuts::nearest_loop_cells(map))));
    "squares-only": "Only an open 2x2 block counts as a loop."
        => Quick(|map| dodging(map, || gets_to(map, shortcuts::squares(map))));
    "thin-board": "She is never caught on a board without walls, even one that is a single line."
        => Quick(|map| dodging(map, || map.layout().walls() == Cells::EMPTY || gets_to(map, map.layout().core())));
    "sealed-off-loop": "Any loop that the army cannot reach counts as hers, even a sealed-off one."
        => Quick(|map| dodging(map, || {
            let core = map.layout().core();
            gets_to(map, core) || !(core & shortcuts::sealed_off(map)).is_empty()
        }));
    "sealed-off-count": "Rules out loops by counting cells and edges, sealed-off floor included."
        => Quick(|map| shortcuts::counting_edges(map, |edges, cells| edges < cells));
    "sealed-off-tree": "Takes a palace for a tree when it has one edge fewer than cells, sealed-off floor included."
        => Quick(|map| shortcuts::counting_edges(map, |edges, cells| edges + 1 == cells));

    // Searches and limits.
    "depth-first-cache": "Searches depth first, takes a position in progress for a draw, and caches the result."
        => Thorough(depth_first::play);
    "caught-in-walls": "Marks both sides on one wall cell as a catch too, so its backward search counts moves that do not exist."
        => Thorough(wall_cells::play);
    "depth-75": "Stops searching after 75 half-moves."
        => Quick(|map| cut_off(map, 37));
    "depth-perimeter": "Stops searching after 2(W + H) rounds."
        => Quick(|map| cut_off(map, 2 * (map.size().width() + map.size().height())));
    "depth-area": "Stops searching after W x H half-moves."
        => Quick(|map| cut_off(map, map.size().area() / 2));
    "depth-1000": "Stops searching after 1,000 half-moves."
        => Quick(|map| cut_off(map, 500));
    "byte-counter": "Counts half-moves in a byte, and gives up when it is full."
        => Quick(|map| cut_off(map, 127));
    "byte-distances": "Keeps distances in a byte, which wraps at 256."
        => Quick(|map| racing(map, |queen, army| (queen as u8) < (army as u8)));
    "short-queue": "Has room in its queue for 500,000 positions, and drops the rest."
        => Quick(|map| match 2 * map.layout().open().len().pow(2) {
            ..=500_000 => exact::outcome(map),
            _ => Misreading { queue_len: Some(500_000), ..RIGHT }.play(map),
        });
    "ring-queue": "Queues positions in a ring of 2^18, which the exits alone can overrun."
        => Quick(|map| slips::ring_queue(map, 1 << 18));
    "cropped-board": "Looks no further than ten cells beyond the starts and the exits."
        => Quick(|map| slips::cropped(map, 10));
    "one-exit": "Remembers only the first exit."
        => Quick(|map| slips::first_exits(map, 1));
    "hundred-exits": "Has room for 100 exits."
        => Quick(|map| slips::first_exits(map, 100));
    "sweeps": "Is right, but sweeps all positions again and again until nothing changes."
        => Slow { work: sweeps::work, budget: sweeps::BUDGET };

    // The edges of the board.
    "no-first-row": "Checks y > 0, so no one steps into the first row."
        => Quick(|map| losing_cells(map, |cell| cell.y() == 0));
    "no-first-column": "Checks x > 0, so no one steps into the first column."
        => Quick(|map| losing_cells(map, |cell| cell.x() == 0));
    "no-row-30": "Numbers rows from 1 in an array of 30, and loses the last."
        => Quick(|map| losing_cells(map, |cell| cell.y() == 29));
    "no-column-30": "Numbers columns from 1 in an array of 30, and loses the last."
        => Quick(|map| losing_cells(map, |cell| cell.x() == 29));
    "rows-wrap": "Finds neighbours in a flat array, so the end of a row touches the start of the next."
        => Thorough(|map| Misreading { rows_wrap: true, ..RIGHT }.play(map));

    // State left over from the map before.
    "stale-exits": "Does not clear the exits of the map before."
        => Stale(stale::exits);
    "stale-border": "Relies on a border of walls, where a bigger map before has left floor."
        => Stale(stale::border);
    "stale-table": "Does not clear its table of results, so a draw keeps the last map's answer."
        => Stale(stale::table);
};
