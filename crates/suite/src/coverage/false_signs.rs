//! The table of false signs. Each row describes a map that looks as if it had another answer.
//!
//! A rule of thumb reads the answer from such a sign, and is right on nearly every random map.

use maltius_generator::geometry::{Frame, edges, parts, straight};
use maltius_solver::{Cell, Cells, Outcome, Reason, Size};

use super::analysis::Analysis;
use super::moves::must_turn_back_on_an_exit;
use super::properties::{Property, is_line, is_within, meet, property};
use super::stopping_rules::{has_a_sweep_for_the_army_alone, has_an_idle_round_at_the_start};
use super::study::starts;
use crate::flaws::Flaw;

#[rustfmt::skip]
pub(crate) static FALSE_SIGNS: &[Property] = &[
    // The army seems to hold the exits.
    property("the queen wins no race but escapes, although the exits form one connected group", 200, |it| it.is(Reason::Fork) && parts(*it.exits()).count() == 1),
    property("there are at most three exits and Euler's formula suggests that the floor surrounds no walls", 80, |it| it.is(Reason::Fork) && it.exits().len() <= 3 && seems_to_have_no_island(it)),
    property("the map has only one loop, even counting sealed-off floor", 80, |it| it.is(Reason::Fork) && it.loops() == 1 && it.layout().core() == it.core),
    property("the map is at most three cells wide and the queen wins no race but escapes", 200, |it| it.is(Reason::Fork) && it.narrow_side() <= 3),
    property("the queen wins no race but escapes, although the army starts within three steps of every exit", 60, |it| it.is(Reason::Fork) && it.army_steps().most(it.exits()) <= Some(3)),
    property("the queen wins no race but escapes, although every exit is within a Manhattan distance of 2 from the army", 80, |it| it.is(Reason::Fork) && by_air(it).all(|(_, army)| army <= 2)),
    property("the queen wins no race but escapes, although one cell is or touches every exit", 60, |it| it.is(Reason::Fork) && it.exit_spread() <= 2),
    property("the queen wins no race but escapes, although the army starts next to her nearest exit and she is over two steps from it", 36, |it| it.is(Reason::Fork) && it.army_steps().to(it.doors[0]) == 1 && it.lag(it.doors[0]) > 1),
    property("the queen wins no race but escapes, although the army starts on a shortest path to her nearest exit", 30, |it| it.is(Reason::Fork) && it.lag(it.doors[0]) == it.apart()),
    property("the queen wins no race but escapes, although every exit is three times as near to the army by Manhattan distance", 44, |it| it.is(Reason::Fork) && by_air(it).all(|(queen, army)| 3 * army <= queen)),
    property("the queen wins no race but escapes, although the army starts between her and every exit by Manhattan distance", 36, |it| it.is(Reason::Fork) && by_air(it).all(|(queen, army)| queen - army == straight(it.map.queen(), it.map.army()))),
    property("the queen wins no race but escapes, although only the army starts near the bounding box of the exits", 24, |it| it.is(Reason::Fork) && Frame::around(it.exits()).outside_by(it.map.army()) == 0 && Frame::around(it.exits()).outside_by(it.map.queen()) > 3),
    property("the queen wins no race but escapes, although the army and all exits are in one row or column", 30, |it| it.is(Reason::Fork) && is_line(Frame::around(&(*it.exits() | it.map.army().into())))),
    property("the queen wins no race but escapes, although all exits lie on one side of the map", 90, |it| it.is(Reason::Fork) && are_exits_on_one_side(it)),
    property("the queen wins no race but escapes, although every exit is at the tip of a dead end", 50, |it| it.is(Reason::Fork) && is_within(it.exits(), it.with_ways(|ways| ways == 1))),
    property("the queen wins no race but escapes, although the players start within two steps of each other and neither is on a junction", 90, |it| it.is(Reason::Fork) && it.apart() <= 2 && is_within(&starts(&it.map), it.with_ways(|ways| ways <= 2))),
    property("the queen escapes although the map has no loop and the army starts between her and her nearest exit", 50, |it| it.is(Reason::Race) && it.loops() == 0 && it.lag(it.doors[0]) == it.apart()),
    property("the queen escapes although there are two exits and she loses both races by at least two steps", 40, |it| it.is(Reason::Fork) && it.exits().len() == 2 && it.best_lag() > 1),
    property("no wall is near the queen's way to the only exit, and she would lose the race if there were no walls", 40, wins_only_because_the_army_is_delayed),
    property("the queen escapes although the map is the 2x2 block of the sample", 140, |it| it.is(Reason::Race) && it.map.size().area() == 4 && it.core.len() == 4),
    property("the map is one cell wide and has no walls, and the queen comes before the army and wins her best race by one step", 120, wins_at_the_midpoint_of_a_corridor),
    // The queen seems to escape.
    property("the queen cannot escape although she starts in the last row, and an unguarded exit is at the top of her column", 40, |it| it.map.queen().y() + 1 == it.map.size().height() && is_a_false_neighbour(it, Cell::new(it.map.queen().x(), 0))),
    property("the queen cannot escape although she starts in the last column, and an unguarded exit begins her row", 16, |it| it.map.queen().x() + 1 == it.map.size().width() && is_a_false_neighbour(it, Cell::new(0, it.map.queen().y()))),
    property("the queen cannot escape although she starts in the first column, and an unguarded exit ends the row before", 40, |it| it.map.queen().x() == 0 && it.map.queen().offset(it.map.size().width() as isize - 1, -1).is_some_and(|cell| is_a_false_neighbour(it, cell))),
    property("no step of the army approaches both of two tied exits, and the queen is not between them", 54, is_torn_from_one_side),
    property("exactly two races are tied, their exits are far apart, and no step of the army approaches both", 8, |it| it.is(Reason::Standoff) && matches!(tied_exits(it)[..], [one, two] if straight(one, two) > 8 && is_torn(it, &[one, two]))),
    property("the queen cannot escape although over two races are tied, and no step of the army approaches all their exits", 30, |it| it.is(Reason::Standoff) && matches!(&tied_exits(it)[..], tied @ [_, _, _, ..] if is_torn(it, tied))),
    property("the queen cannot escape although no step of the army approaches more than one of three tied exits", 130, is_torn_three_ways),
    property("the army holds the exits only by stepping onto an exit and straight back", 90, |it| must_turn_back_on_an_exit(it)),
    property("the queen's first step can take her next to two exits whose races are tied", 70, can_step_between_tied_exits),
    property("the queen would escape if neither player could stay in place", 140, forks_without_waiting),
    property("the queen starts midway between two exits on loops, and the army ties the race to both", 36, is_guarded_on_both_sides),
    property("a third of the cells are exits and the players start over two steps apart", 44, |it| it.is(Reason::Standoff) && it.apart() > 2 && it.exits().len() >= 8 && 3 * it.exits().len() >= it.reach.len()),
    property("a few walls spoil a race that the queen would otherwise win by three steps", 44, loses_an_easy_race_by_air),
    property("most cells are exits, the players start over two steps apart, and the queen still cannot escape", 40, |it| it.needed.is_none() && it.apart() > 2 && 2 * it.exits().len() > it.layout().open().len()),
    property("all walls are on the border, and they spoil a race that the queen would otherwise win", 32, |it| it.needed.is_none() && it.narrow_side() > 2 && is_within(&it.layout().walls(), it.border()) && it.wins_a_race_by_air()),
    property("the map is a single column without walls and the queen's best race is tied", 100, |it| it.needed.is_none() && it.map.size().width() == 1 && it.layout().walls().is_empty() && !tied_exits(it).is_empty()),
    property("the queen cannot escape although she ties the races to three of her nearest exits", 50, |it| it.needed.is_none() && tied_exits(it).iter().filter(|&&exit| it.queen_steps().to(exit) == it.to_exit.to(it.map.queen())).count() > 2),
    property("the game is a draw although there are at least three exits and every race is tied", 44, |it| it.is(Reason::Standoff) && it.exits().len() > 2 && it.exits().iter().all(|exit| it.lag(exit) == 0)),
    property("the queen cannot escape although an exit touches her start at a corner, and the army is far from that exit", 70, |it| is_walled_off_from_a_near_exit(it, (it.map.size().width() + it.map.size().height()) / 2 + 2)),
    property("the queen cannot escape although the only exit touches her start at a corner, and the army is over two cells from it", 100, |it| it.exits().len() == 1 && is_walled_off_from_a_near_exit(it, 2)),
    property("the army holds an exit from inside the corridor that leads to it, although the queen is first at its mouth", 90, is_first_at_the_mouth_of_a_guarded_corridor),
    // The queen seems safe.
    property("the map has a loop for every three cells and the players start far apart", 50, |it| it.is(Reason::Cornered) && straight(it.map.queen(), it.map.army()) > 4 && 3 * it.loops() >= it.layout().open().len()),
    property("the players' floor is a tree but a loop is sealed off", 36, |it| it.is(Reason::Cornered) && it.loops() == 0 && !it.layout().core().is_empty()),
    property("the floor is a tree and the queen reaches its centre first", 50, |it| queens_middle_of_a_tree(it).is_some()),
    property("the floor is a tree with two central cells, and the queen reaches both first", 80, |it| queens_middle_of_a_tree(it).is_some_and(|middle| middle.len() == 2)),
    property("the queen starts on a junction next to the army", 40, |it| it.is(Reason::Cornered) && it.apart() == 1 && it.terrain.neighbours(it.map.queen()).len() > 2),
    property("the queen is caught although the map has a loop and her start has four open neighbours", 90, |it| is_caught_near_a_loop(it) && it.terrain.neighbours(it.map.queen()).len() == 4),
    property("the queen is caught although the map has a loop and she reaches most cells first", 24, |it| is_caught_near_a_loop(it) && 2 * it.territory.len() > it.reach.len()),
    property("the queen is caught although the map has a loop and the army starts at the tip of a dead end", 24, |it| is_caught_near_a_loop(it) && it.terrain.neighbours(it.map.army()).len() == 1),
    property("the queen is caught although only the army must cross an exit to reach a loop", 44, is_caught_across_an_exit),
    property("the queen is caught although the map has a loop and one exit, and the army is more steps away than the width plus the height", 60, |it| is_caught_near_a_loop(it) && it.exits().len() == 1 && it.apart() as usize > it.map.size().width() + it.map.size().height()),
    property("the queen is caught although she starts next to the army and the army starts on a loop", 50, |it| it.is(Reason::Cornered) && it.apart() == 1 && it.core.contains(it.map.army())),
    property("the queen is caught although the map has only one wall and is at least three cells wide", 60, |it| it.is(Reason::Cornered) && it.narrow_side() > 2 && it.layout().walls().len() == 1),
    property("the queen is caught although the map has a loop, and she ties the race to the only exit, which is her only neighbour", 150, is_caught_behind_the_exit),
    property("the queen is caught although only a wall to her right separates her from a loop", 50, is_caught_beside_a_loop),
    property("the queen is caught although the map has a loop and one exit, and only one wall keeps her start out of two 2x2 blocks", 200, is_caught_one_wall_from_a_room),
    property("the queen is caught although one sweep of value iteration settles none of her turns", 100, |it| has_a_sweep_for_the_army_alone(it)),
    property("the queen is caught although one round adds no cell from which the army catches her on her start", 110, |it| has_an_idle_round_at_the_start(it)),
    property("the queen is caught after a number of rounds that is negative in a signed byte", 70, |it| it.is(Reason::Cornered) && it.solution.rounds.is_some_and(|rounds| (130..250).contains(&(rounds % 256)))),
    property("the queen is caught, and the chase lasts about as many rounds as the map has open cells", 30, |it| it.is(Reason::Cornered) && it.solution.rounds.is_some_and(|rounds| rounds > 1 && rounds as usize + 1 >= it.layout().open().len())),
    property("the queen is caught, and the chase runs through all cells of a map that is 30 cells long and one cell wide", 200, |it| it.is(Reason::Cornered) && it.map.size().area() == Size::MAX_SIDE && it.solution.rounds.is_some_and(|rounds| rounds as usize + 1 == Size::MAX_SIDE)),
    // The queen seems lost.
    property("the queen is not caught although the map has no walls, and the starts and exits all lie in one row or column of its border", 60, |it| it.is(Reason::Standoff) && it.layout().walls().is_empty() && { let all = *it.exits() | starts(&it.map); is_line(Frame::around(&all)) && is_within(&all, it.border()) }),
    property("the map is two cells wide and the queen starts at the tip of a dead end", 36, |it| it.is(Reason::Standoff) && it.narrow_side() == 2 && it.terrain.neighbours(it.map.queen()).len() == 1),
    property("the players' floor is a single ring with at least three exits, and only corridors are sealed off", 60, is_a_ring_beside_corridors),
    property("the queen is not caught although she starts at the tip of a dead end, within three steps of the army", 24, |it| !it.is(Reason::Cornered) && it.apart() <= 3 && it.terrain.neighbours(it.map.queen()).len() == 1),
    property("the queen is not caught although the floor has under three edges for every four cells", 20, |it| it.is(Reason::Standoff) && 4 * edges(it.layout().open()) < 3 * it.layout().open().len()),
];

/// For each exit, its Manhattan distances from the queen and from the army.
fn by_air(it: &Analysis) -> impl Iterator<Item = (i32, i32)> {
    it.exits().iter().map(|exit| (straight(it.map.queen(), exit), straight(it.map.army(), exit)))
}

fn are_exits_on_one_side(it: &Analysis) -> bool {
    let (Frame { first, last }, size) = (Frame::around(it.exits()), it.map.size());
    last.x().min(last.y()) == 0 || first.x() + 1 == size.width() || first.y() + 1 == size.height()
}

fn wins_only_because_the_army_is_delayed(it: &Analysis) -> bool {
    let way = || Frame::around(&(*it.exits() | it.map.queen().into())).cells(0);
    it.is(Reason::Race)
        && it.exits().len() == 1
        && !it.wins_a_race_by_air()
        && is_within(&way(), it.reach)
}

/// A solver that rounds the midpoint between the players down gives this exit to the army.
fn wins_at_the_midpoint_of_a_corridor(it: &Analysis) -> bool {
    it.narrow_side() == 1
        && it.layout().walls().is_empty()
        && it.map.queen() < it.map.army()
        && it.apart() > 1
        && it.best_lag() == -1
}

/// A solver whose steps wrap around the border takes this cell for an exit next to the queen.
fn is_a_false_neighbour(it: &Analysis, cell: Cell) -> bool {
    it.needed.is_none()
        && it.narrow_side() > 1
        && it.exits().contains(cell)
        && straight(it.map.army(), cell) > 1
}

/// The army's Manhattan distance from the exit must be over `least`.
fn is_walled_off_from_a_near_exit(it: &Analysis, least: usize) -> bool {
    let queen = it.map.queen();
    let is_misleading = |exit: Cell| {
        (exit.x().abs_diff(queen.x()), exit.y().abs_diff(queen.y())) == (1, 1)
            && straight(it.map.army(), exit) as usize > least
    };
    it.needed.is_none() && it.exits().iter().any(is_misleading)
}

/// A solver may move an exit from the end of a corridor to its mouth.
fn is_first_at_the_mouth_of_a_guarded_corridor(it: &Analysis) -> bool {
    it.needed.is_none() && !it.core.contains(it.map.army()) && {
        let narrow = it.with_ways(|ways| ways <= 2);
        let corridor = (narrow & it.map.army().into()).flood(&narrow);
        let mouth = corridor.grow(&it.reach) - corridor - it.map.queen().into();
        meet(&mouth, it.territory) && meet(&corridor, *it.exits() & it.with_ways(|ways| ways == 1))
    }
}

fn is_caught_near_a_loop(it: &Analysis) -> bool {
    it.is(Reason::Cornered) && !it.core.is_empty()
}

/// The players start as in the first map of the sample, which is a draw.
fn is_caught_behind_the_exit(it: &Analysis) -> bool {
    is_caught_near_a_loop(it)
        && it.exits().len() == 1
        && it.terrain.neighbours(it.map.queen()) == it.doors
        && it.apart() == 2
        && !is_line(Frame::around(&starts(&it.map)))
}

/// A test for a 2×2 block that skips one cell, or looks at a wrong one, finds a block here.
fn is_caught_one_wall_from_a_room(it: &Analysis) -> bool {
    let is_open = |(dx, dy)| it.map.queen().offset(dx, dy).is_some_and(|to| it.reach.contains(to));
    let has_the_shape = |dy: isize| [(-1, dy), (-1, 0), (0, -dy), (1, 0), (1, dy)].map(is_open);
    is_caught_near_a_loop(it)
        && it.exits().len() == 1
        && [-1, 1].map(has_the_shape).contains(&[true; 5])
}

fn is_caught_beside_a_loop(it: &Analysis) -> bool {
    let is_near_loop = |cell: Cell| it.core.contains(cell) && it.army_steps().to(cell) > 1;
    let wall = it.map.queen().offset(1, 0).filter(|&cell| it.layout().walls().contains(cell));
    it.is(Reason::Cornered) && wall.is_some_and(|wall| wall.neighbours().any(is_near_loop))
}

fn is_caught_across_an_exit(it: &Analysis) -> bool {
    let reaches_a_loop = |start| meet(&Cells::from(start).flood(&it.layout().floor()), it.core);
    is_caught_near_a_loop(it) && reaches_a_loop(it.map.queen()) && !reaches_a_loop(it.map.army())
}

/// Euler's formula over all open cells counts one island too few for each sealed-off region.
fn seems_to_have_no_island(it: &Analysis) -> bool {
    let open = it.layout().open();
    it.layout().core() == it.core && edges(open) + 1 == open.len() + it.blocks()
}

/// Only small maps are tried, since the flaw goes through all positions.
fn forks_without_waiting(it: &Analysis) -> bool {
    let answer = |flaw: &Flaw| flaw.answers(&[it.map])[0];
    it.is(Reason::Standoff)
        && it.reach.len() <= 60
        && it.exits().len() > 1
        && Flaw::named("both-must-move").and_then(answer) == Some(Outcome::Escape)
}

fn is_guarded_on_both_sides(it: &Analysis) -> bool {
    let steps = |exit: Cell| it.queen_steps().to(exit);
    let is_opposite = |one: Cell, two: Cell| {
        steps(one) == steps(two)
            && it.terrain.steps_from(one).to(two) == 2 * steps(one)
            && 2 * steps(one) > it.apart()
    };
    it.is(Reason::Standoff) && it.apart() > 2 && {
        let tied = || tied_exits(it).into_iter().filter(|&exit| it.core.contains(exit));
        tied().any(|one| tied().any(|two| is_opposite(one, two)))
    }
}

fn loses_an_easy_race_by_air(it: &Analysis) -> bool {
    it.needed.is_none()
        && it.narrow_side() > 2
        && 50 * it.layout().walls().len() <= it.map.size().area()
        && it.lead_by_air() >= 3
}

fn tied_exits(it: &Analysis) -> Vec<Cell> {
    it.exits().iter().filter(|&exit| it.lag(exit) == 0).take(12).collect()
}

/// Whether no step of the army takes it nearer to all of these exits.
fn is_torn(it: &Analysis, exits: &[Cell]) -> bool {
    let nears =
        |step: Cell, exit: Cell| it.terrain.steps_from(step).to(exit) < it.army_steps().to(exit);
    let steps = it.terrain.neighbours(it.map.army());
    !steps.iter().any(|&step| exits.iter().all(|&exit| nears(step, exit)))
}

fn is_torn_from_one_side(it: &Analysis) -> bool {
    let is_fit = |one: Cell, two: Cell| {
        let detour = it.queen_steps().to(one) + it.queen_steps().to(two);
        (3..detour).contains(&it.terrain.steps_from(one).to(two)) && is_torn(it, &[one, two])
    };
    it.is(Reason::Standoff) && {
        let tied = tied_exits(it);
        tied.iter().any(|&one| tied.iter().any(|&two| is_fit(one, two)))
    }
}

fn is_torn_three_ways(it: &Analysis) -> bool {
    it.is(Reason::Standoff) && it.terrain.neighbours(it.map.army()).len() > 2 && {
        let tied = tied_exits(it);
        let rivals = |one| tied.iter().filter(move |&&two| is_torn(it, &[one, two]));
        tied.iter().any(|&one| {
            rivals(one).any(|&two| rivals(one).any(|&three| is_torn(it, &[two, three])))
        })
    }
}

fn can_step_between_tied_exits(it: &Analysis) -> bool {
    let is_tied = |&&cell: &&Cell| it.exits().contains(cell) && it.lag(cell) == 0;
    let is_between = |&step: &Cell| {
        it.lag(step) < 0 && it.terrain.neighbours(step).iter().filter(is_tied).count() >= 2
    };
    it.is(Reason::Standoff) && it.terrain.neighbours(it.map.queen()).iter().any(is_between)
}

/// The middle cells of a tree, if the queen reaches them first and is still caught. A solver that
/// peels off dead ends may leave these cells, and take them for a loop.
fn queens_middle_of_a_tree(it: &Analysis) -> Option<Cells> {
    if !it.is(Reason::Cornered) || it.loops() > 0 {
        return None;
    }
    let farthest = |from: Cell| {
        let steps = it.terrain.steps_from(from);
        it.reach.iter().max_by_key(|&cell| steps.to(cell)).unwrap_or(from)
    };
    let end = farthest(it.map.queen());
    let [one, other] = [end, farthest(end)].map(|end| it.terrain.steps_from(end));
    let radius = other.to(end) / 2 + 1;
    let middle = it.reach.iter().filter(|&cell| one.to(cell).max(other.to(cell)) <= radius);
    Some(middle.collect()).filter(|middle| is_within(middle, it.territory))
}

/// A solver that takes any map without a junction for one corridor is wrong here.
fn is_a_ring_beside_corridors(it: &Analysis) -> bool {
    let (open, ways) = (it.layout().open(), |cell| it.terrain.neighbours(cell).len());
    it.is(Reason::Standoff)
        && it.exits().len() > 2
        && open.iter().all(|cell| ways(cell) <= 2)
        && open.iter().any(|cell| ways(cell) == 1)
}

#[test]
fn a_corridor_has_two_central_cells_only_if_its_length_is_even() {
    use super::structures::has;
    assert!(has("6 1 AE.Q..", "two central cells") && !has("7 1 AE.Q...", "two central cells"));
    let chase = |start: &str| has(&format!("30 1 {start}Q{}", ".".repeat(26)), "through all cells");
    assert!(chase("AE.") && !chase("EA."));
}

#[test]
fn tied_races_and_junctions_are_counted() {
    use super::structures::has;
    assert!(has("5 4 .EQ.. .AE#. .##.. ...E.", "one of three tied exits"));
    assert!(!has("7 3 ..E.##. E.EA.E# .#QE...", "one of three tied exits"));
    assert!(has("7 3 ..E.##. E.EA.E# .#QE...", "over two races are tied"));
    assert!(!has("2 2 QE EA", "over two races are tied"));
    assert!(has("5 5 #E..# #.#A# #.Q.E ..#E. ..EE#", "neither is on a junction"));
    assert!(!has("2 2 QE EA", "neither is on a junction"));
}
