//! The table of wrong distances. Each row describes a race that a faulty search gives to the wrong
//! player.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use maltius_generator::geometry::straight;
use maltius_solver::{Cell, Cells, Reason, Size};

use super::analysis::Analysis;
use super::properties::{Property, meet, property};
use super::terrain::{FAR, Steps};

#[rustfmt::skip]
pub(crate) static WRONG_DISTANCES: &[Property] = &[
    property("a race to an exit changes its winner if distances overflow at 256", 10, |it| turns(it, it.exits(), |steps| steps % 256)),
    property("a race to an exit changes its winner if distances overflow at 128", 4, |it| turns(it, it.exits(), |steps| (steps as i8).into())),
    property("a race to a loop changes its winner if distances overflow at 256", 8, |it| it.needed.is_none() && turns(it, &it.core, |steps| steps % 256)),
    property("a race to a loop changes its winner if distances overflow at 128", 3, |it| it.needed.is_none() && turns(it, &it.core, |steps| (steps as i8).into())),
    property("the queen cannot escape, but seems nearer to an exit if distances are sorted as text", 24, seems_nearer_as_text),
    property("the queen cannot escape, but 60 passes over the rows find only her path to the single exit", 30, seems_alone_after_few_passes),
    property("a race changes its winner if the end of each 30-cell row joins the start of the next", 8, |it| it.map.size().width() == Size::MAX_SIDE && !it.is(Reason::Fork) && turns_if_rows_wrap(it, it.exits())),
    property("the queen loses her race to a loop if the end of each 30-cell row joins the start of the next", 100, |it| it.map.size().width() == Size::MAX_SIDE && it.must_run_for_a_loop() && turns_if_rows_wrap(it, &it.core)),
    property("the map is two cells wide, and the queen wins a race if the end of each row joins the start of the next", 80, |it| it.map.size().width() == 2 && it.needed.is_none() && turns_if_rows_wrap(it, it.exits())),
    property("the queen cannot escape, but seems to win a race after 4 to 10 passes back and forth over the rows", 140, |it| misleading_passes(it) >= Some(10)),
    property("the queen starts in a dead end and the army on a loop, and she would reach no loop first if the army could cross walls", 80, |it| it.must_run_for_a_loop() && it.core.contains(it.map.army()) && it.refuge().iter().all(|cell| it.queen_steps().to(cell) >= straight(it.map.army(), cell))),
    property("the queen cannot escape, but only the army's search passes 56 cells at one distance on its way to an exit", 100, overflows_the_armys_queue),
    property("the queen cannot escape, but seems to win a race if the army's path comes from A* with an estimate that is a quarter too high", 50, |it| misleads(it, weighted_search)),
    property("the queen cannot escape, but seems to win a race if the army's path comes from A* that never shortens a path", 90, |it| misleads(it, search_without_updates)),
];

/// Whether keeping steps by `kept` changes whether the queen gets first to any of the goals.
fn turns(it: &Analysis, goals: &Cells, kept: fn(i32) -> i32) -> bool {
    let seems_won =
        goals.iter().any(|goal| kept(it.queen_steps().to(goal)) < kept(it.army_steps().to(goal)));
    !it.is(Reason::Fork) && seems_won != meet(goals, it.territory)
}

/// As text, 10 comes before 9.
fn seems_nearer_as_text(it: &Analysis) -> bool {
    // Padding with zeros gives a number of up to three digits its place in that order.
    let as_text = |&steps: &i32| (steps * 10i32.pow(2 - steps.ilog10()), steps);
    let first = |steps: &Steps| it.exits().iter().map(|exit| steps.to(exit)).min_by_key(as_text);
    it.needed.is_none() && first(it.queen_steps()) < first(it.army_steps())
}

/// A solver may find distances by a fixed number of passes over the cells. Each pass gets only one
/// step farther up or to the left.
fn seems_alone_after_few_passes(it: &Analysis) -> bool {
    const PASSES: i32 = 60;
    let reached_exits = |start: Cell| {
        let mut reached = Cells::from(start);
        for cell in (0..PASSES).flat_map(|_| it.reach.iter()) {
            if it.terrain.neighbours(cell).iter().any(|&next| reached.contains(next)) {
                reached.insert(cell);
            }
        }
        reached & *it.exits()
    };
    it.needed.is_none()
        && it.exits().len() == 1
        && it.army_steps().most(it.exits()) > Some(PASSES)
        && reached_exits(it.map.army()).is_empty()
        && !reached_exits(it.map.queen()).is_empty()
}

/// A solver that numbers cells in reading order, and forgets the ends of rows, is wrong only here.
fn turns_if_rows_wrap(it: &Analysis, goals: &Cells) -> bool {
    let (open, last) = (it.layout().open(), it.map.size().width() - 1);
    let grow = |cells: &Cells| {
        let across =
            |y: usize| cells.row(y.wrapping_sub(1)) >> last | (cells.row(y + 1) & 1) << last;
        cells.grow(open) | Cells::from_rows((0..Size::MAX_SIDE).map(across)) & *open
    };
    let (mut queen_steps, mut army_steps) =
        (Cells::from(it.map.queen()), Cells::from(it.map.army()));
    while !queen_steps.is_empty() && !meet(&queen_steps, *goals) {
        army_steps = grow(&army_steps);
        queen_steps = grow(&queen_steps) - army_steps;
    }
    queen_steps.is_empty() == meet(goals, it.territory)
}

/// A solver may also pass over the cells forwards and backwards in turn. This is the last pass, up
/// to 24, after which a queen who cannot escape still seems to win a race. She must seem so from the
/// fourth pass on, since most such solvers make at least that many.
fn misleading_passes(it: &Analysis) -> Option<i32> {
    if it.needed.is_some() {
        return None;
    }
    let mut order: Vec<_> = it.reach.iter().collect();
    let [mut queen, mut army] = [it.map.queen(), it.map.army()].map(|start| {
        let mut steps = [FAR; Cell::TABLE_LEN];
        steps[start.index()] = 0;
        steps
    });
    let misleads = |&pass: &i32| {
        for &cell in &order {
            for next in it.terrain.neighbours(cell) {
                queen[cell.index()] = queen[cell.index()].min(queen[next.index()] + 1);
                army[cell.index()] = army[cell.index()].min(army[next.index()] + 1);
            }
        }
        order.reverse();
        pass < 4 || it.exits().iter().any(|exit| queen[exit.index()] < army[exit.index()])
    };
    (1..=24).take_while(misleads).last()
}

/// The queue of a breadth-first search must hold this many cells before it comes to a distance.
pub(super) fn widest_layer(it: &Analysis, steps: &Steps, before: i32) -> i32 {
    let mut layers = vec![0; it.reach.len()];
    it.reach.iter().for_each(|cell| layers[steps.to(cell) as usize] += 1);
    layers.into_iter().take(before as usize).max().unwrap_or(0)
}

/// A short queue then loses the army's path to an exit, and keeps the queen's.
fn overflows_the_armys_queue(it: &Analysis) -> bool {
    let last = it.army_steps().most(it.exits()).unwrap_or(0);
    it.needed.is_none()
        && widest_layer(it, it.army_steps(), last - 1) >= 56
        && widest_layer(it, it.queen_steps(), FAR) <= 30
}

/// Whether a search gives the army so long a path that the queen seems to win a race. Only a few close
/// races are tried, since a faulty path is seldom more than two steps too long.
fn misleads(it: &Analysis, found_steps: fn(&Analysis, Cell) -> i32) -> bool {
    let close = it.exits().iter().filter(|&exit| it.lag(exit) <= 1);
    it.needed.is_none()
        && close.take(3).any(|exit| found_steps(it, exit) > it.queen_steps().to(exit))
}

fn weighted_search(it: &Analysis, exit: Cell) -> i32 {
    let (mut seen, mut queue) = (Cells::EMPTY, BinaryHeap::new());
    queue.push(Reverse((0, 0, it.map.army())));
    while let Some(Reverse((_, steps, cell))) = queue.pop() {
        if cell == exit {
            return steps;
        }
        if !seen.contains(cell) {
            seen.insert(cell);
            let entry = |&to| Reverse((4 * (steps + 1) + 5 * straight(to, exit), steps + 1, to));
            queue.extend(it.terrain.neighbours(cell).iter().map(entry));
        }
    }
    FAR
}

/// This search closes a cell when it enters the queue. Of equal estimates, the longest path goes first.
fn search_without_updates(it: &Analysis, exit: Cell) -> i32 {
    let (mut seen, mut queue) = (Cells::from(it.map.army()), BinaryHeap::new());
    queue.push((0, 0, it.map.army()));
    while let Some((_, steps, cell)) = queue.pop() {
        if cell == exit {
            return steps;
        }
        for &to in it.terrain.neighbours(cell) {
            if !seen.contains(to) {
                seen.insert(to);
                queue.push((-(steps + 1) - straight(to, exit), steps + 1, to));
            }
        }
    }
    FAR
}

#[cfg(test)]
mod tests {
    use super::super::structures::has;
    use super::*;

    #[test]
    fn sorting_as_text_misleads_only_with_a_longer_number() {
        assert!(has("24 1 Q.E.A..................E", "sorted as text"));
        assert!(!has("14 1 Q.E.A........E", "sorted as text"));
    }

    #[test]
    fn passes_mislead_only_until_they_have_followed_the_armys_path() {
        let passes = |map: &str| misleading_passes(&Analysis::new(&map.parse().unwrap()));
        // The army's ten steps go up and to the right in turn. The first pass finds two of them, and
        // each later pass finds one.
        let stairs = "18 6 ####.E...........Q ###..############# ##..############## \
            #..############### ..################ A#################";
        assert_eq!(passes(stairs), Some(8));
        assert_eq!(passes("7 1 A..E..Q"), Some(3));
        assert_eq!(passes("7 1 A...E.Q"), None);
    }

    #[test]
    fn only_an_army_in_the_open_overflows_its_queue() {
        let with_army_at = |place: usize| {
            let mut cells = vec!["."; 900];
            (cells[0], cells[place], cells[899]) = ("Q", "A", "E");
            let rows: Vec<_> = cells.chunks(30).map(<[_]>::concat).collect();
            has(&format!("30 30 {}", rows.join(" ")), "56 cells at one distance")
        };
        assert!(with_army_at(14 * 30 + 14) && !with_army_at(1));
    }

    #[test]
    fn rows_wrap_only_on_the_widest_and_the_narrowest_maps() {
        let of_width = |width: usize| {
            let (walls, floor) = ("#".repeat(width - 3), ".".repeat(width - 1));
            let dead_end = format!("{walls}##. {walls}##. {walls}##Q");
            has(&format!("{width} 5 E{walls}.. A{floor} {dead_end}"), "loop if the end of each")
        };
        assert!(of_width(30) && !of_width(29));
        let part = "two cells wide, and the queen wins";
        assert!(has("2 4 .Q E. .. A.", part) && !has("2 4 Q. .E .. .A", part));
    }

    #[test]
    fn a_search_without_updates_misleads_only_if_it_meets_a_cell_the_long_way_first() {
        let with = "7 9 #...... .....E. .....#E #...... ....#.. ..#..E. ....... .#Q.... ......A";
        assert!(has(with, "never shortens") && !has("5 2 A#E.. ...#Q", "never shortens"));
    }

    #[test]
    fn the_army_must_gain_by_crossing_walls() {
        assert!(has("6 3 Q#EE.. ...E#A #.#E..", "could cross walls"));
        assert!(!has("6 3 Q#EE.. ...E.A #..E..", "could cross walls"));
    }
}
