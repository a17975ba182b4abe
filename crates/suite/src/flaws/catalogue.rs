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
    "escape-on-arrival": "Lets the queen escape on reaching an exit, before the army's turn."
        => Thorough(|map| Misreading { escapes_on_arrival: true, ..RIGHT }.play(map));
    "army-first": "Lets the army move first."
        => Thorough(|map| Misreading { army_starts: true, ..RIGHT }.play(map));
    "queen-must-move": "Does not let the queen stay in place."
        => Thorough(|map| Misreading { queen_must_move: true, ..RIGHT }.play(map));
    "army-must-move": "Does not let the army stay in place."
        => Thorough(|map| Misreading { army_must_move: true, ..RIGHT }.play(map));
    "both-must-move": "Does not let either player stay in place."
        => Thorough(|map| Misreading { queen_must_move: true, army_must_move: true, ..RIGHT }.play(map));
    "diagonal-steps": "Allows diagonal steps."
        => Thorough(|map| Misreading { diagonal_steps: true, ..RIGHT }.play(map));
    "army-avoids-exits": "Does not let the army step onto an exit."
        => Thorough(|map| Misreading { army_avoids_exits: true, ..RIGHT }.play(map));
    "walk-through": "Lets the queen step onto the army without being caught."
        => Thorough(|map| Misreading { queen_passes_through: true, ..RIGHT }.play(map));
    "swapped-size": "Swaps the width and the height."
        => Quick(slips::swapped_size);
    "army-chases": "Makes the army always chase the queen instead of guarding exits."
        => Thorough(chase::play);

    // Races and forks.
    "distances-only": "Only compares distances to the exits, and so misses every fork."
        => Quick(|map| missing_forks(map, || false));
    "safe-cell": "Misses forks that depend on where the army was forced to go."
        => Quick(|map| missing_forks(map, || shortcuts::reaches_a_safe_cell(map)));
    "two-exit-forks": "Misses forks that need three exits."
        => Quick(|map| missing_forks(map, || shortcuts::forks_with(map, 2)));
    "three-exit-forks": "Misses forks that need four exits."
        => Quick(|map| missing_forks(map, || shortcuts::forks_with(map, 3)));
    "short-forks": "Misses forks that last over 12 rounds."
        => Quick(|map| missing_forks(map, || exact::solve(map).rounds <= Some(12)));
    "phantom-forks": "Accepts a fork that works only if the army stands elsewhere."
        => Quick(shortcuts::phantom_forks);
    "idle-army": "Assumes that the army stays at its start while the queen walks."
        => Quick(shortcuts::idle_army);
    "tie-to-queen": "Gives a tied race to the queen."
        => Quick(|map| racing(map, |queen, army| queen <= army));
    "wrong-side-counted": "Gives the queen a race that she loses by one step."
        => Quick(|map| racing(map, |queen, army| queen - 1 <= army));
    "two-step-lead": "Requires the queen to win a race by two steps."
        => Quick(|map| racing(map, |queen, army| queen + 1 < army));
    "nearest-exit": "Checks only the race to the queen's nearest exit."
        => Quick(shortcuts::nearest_exit);
    "thirty-nearest-exits": "Keeps only the queen's 30 nearest exits."
        => Quick(|map| slips::nearest_exits(map, 30));

    // Loops.
    "dead-end-as-loop": "Counts a dead end's first cell as part of the neighbouring loop."
        => Quick(|map| dodging(map, || gets_to(map, map.layout().core().grow(map.layout().open()))));
    "tie-at-loop": "Gives the queen a tied race to a loop."
        => Quick(|map| dodging(map, || gets_to_a_loop(map, |queen, army| queen <= army)));
    "two-step-lead-at-loop": "Requires the queen to reach a loop two steps before the army."
        => Quick(|map| dodging(map, || gets_to_a_loop(map, |queen, army| queen + 1 < army)));
    "any-loop": "Assumes that any loop saves the queen, whoever reaches it first."
        => Quick(|map| dodging(map, || gets_to_a_loop(map, |_, _| true)));
    "nearest-loop": "Checks only the race to the queen's nearest loop."
        => Quick(|map| dodging(map, || gets_to(map, shortcuts::nearest_loop_cells(map))));
    "squares-only": "Counts only open 2x2 blocks as loops."
        => Quick(|map| dodging(map, || gets_to(map, shortcuts::squares(map))));
    "thin-board": "Assumes that the army never catches the queen on a map without walls."
        => Quick(|map| dodging(map, || map.layout().walls() == Cells::EMPTY || gets_to(map, map.layout().core())));
    "sealed-off-loop": "Assumes that a sealed-off loop saves the queen."
        => Quick(|map| dodging(map, || {
            let core = map.layout().core();
            gets_to(map, core) || !(core & shortcuts::sealed_off(map)).is_empty()
        }));
    "sealed-off-count": "Assumes that fewer edges than cells means no loop, despite sealed-off floor."
        => Quick(|map| shortcuts::counting_edges(map, |edges, cells| edges < cells));
    "sealed-off-tree": "Assumes that one edge fewer than cells means a tree, despite sealed-off floor."
        => Quick(|map| shortcuts::counting_edges(map, |edges, cells| edges + 1 == cells));

    // Searches and limits.
    "depth-first-cache": "Caches depth-first results that treated unfinished positions as draws."
        => Thorough(depth_first::play);
    "caught-in-walls": "Searches backwards from impossible catches inside walls."
        => Thorough(wall_cells::play);
    "depth-75": "Stops searching after 75 half-moves."
        => Quick(|map| cut_off(map, 37));
    "depth-perimeter": "Stops searching after 2(W + H) rounds."
        => Quick(|map| cut_off(map, 2 * (map.size().width() + map.size().height())));
    "depth-area": "Stops searching after W x H half-moves."
        => Quick(|map| cut_off(map, map.size().area() / 2));
    "depth-1000": "Stops searching after 1,000 half-moves."
        => Quick(|map| cut_off(map, 500));
    "byte-counter": "Gives up when its one-byte counter of half-moves overflows."
        => Quick(|map| cut_off(map, 127));
    "byte-distances": "Stores distances in one byte, which overflows at 256."
        => Quick(|map| racing(map, |queen, army| (queen as u8) < (army as u8)));
    "short-queue": "Drops positions once its queue holds 500,000."
        => Quick(|map| match 2 * map.layout().open().len().pow(2) {
            ..=500_000 => exact::outcome(map),
            _ => Misreading { queue_len: Some(500_000), ..RIGHT }.play(map),
        });
    "ring-queue": "Overruns its circular queue of 2^18 positions."
        => Quick(|map| slips::ring_queue(map, 1 << 18));
    "cropped-board": "Ignores cells more than ten beyond the starts and the exits."
        => Quick(|map| slips::cropped(map, 10));
    "one-exit": "Remembers only the first exit."
        => Quick(|map| slips::first_exits(map, 1));
    "hundred-exits": "Remembers only the first 100 exits."
        => Quick(|map| slips::first_exits(map, 100));
    "sweeps": "Is correct but slow, because it updates all positions repeatedly until nothing changes."
        => Slow { work: sweeps::work, budget: sweeps::BUDGET };

    // The edges of the board.
    "no-first-row": "Checks y > 0, so nobody can enter the first row."
        => Quick(|map| losing_cells(map, |cell| cell.y() == 0));
    "no-first-column": "Checks x > 0, so nobody can enter the first column."
        => Quick(|map| losing_cells(map, |cell| cell.x() == 0));
    "no-row-30": "Loses row 30 to an off-by-one error."
        => Quick(|map| losing_cells(map, |cell| cell.y() == 29));
    "no-column-30": "Loses column 30 to an off-by-one error."
        => Quick(|map| losing_cells(map, |cell| cell.x() == 29));
    "rows-wrap": "Joins the end of each row to the start of the next."
        => Thorough(|map| Misreading { rows_wrap: true, ..RIGHT }.play(map));

    // State left over from the map before.
    "stale-exits": "Does not clear the previous map's exits."
        => Stale(stale::exits);
    "stale-border": "Treats floor left over from a bigger map as reachable."
        => Stale(stale::border);
    "stale-table": "Does not clear its results, so a draw gets the previous map's answer."
        => Stale(stale::table);
};
