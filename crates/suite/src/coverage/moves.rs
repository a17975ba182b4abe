//! The kinds of move that a solver might leave out, and which of them a map needs.
//!
//! In a fork the queen's moves are judged, until she leads a race. In a draw the army's are.

use std::array::from_fn;

use maltius_solver::{Cell, Reason, Side};

use self::Test::{Is, NotLeast};
use super::positions::Positions;
use super::required_moves::{AMOUNTS, Aim, KINDS, Requirements, Spot, least_requirements};
use super::study::Study;
use maltius_generator::geometry::straight;

/// The positions explored for one map, the nearest to the start first.
const MOST_SPOTS: usize = 2400;
/// Without any fork to avoid, the army has few hard choices.
const MOST_SPOTS_WITHOUT_FORKS: usize = 200;

/// The part of a game in which moves are judged.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Span {
    FirstRound,
    WholeGame,
}

/// One move of the side that is judged.
struct Move<'a> {
    study: &'a Study,
    positions: &'a Positions,
    from: Cell,
    to: Cell,
    /// Where the other side stands.
    other: Cell,
    /// Where the queen stood before `from`.
    left: Cell,
}

enum Test {
    Is(fn(&Move) -> bool),
    /// Another move scores less: for the queen any step, for the army any move that loses no race.
    NotLeast(fn(&Move) -> i32),
}

struct Kind {
    /// Follows the words "a move that".
    phrase: &'static str,
    test: Test,
}

const fn kind(phrase: &'static str, test: Test) -> Kind {
    Kind { phrase, test }
}

/// The kinds of move that leave the queen's territory and that turn back, by their places in the
/// table.
pub(crate) const WINDING_KINDS: [usize; 2] = [8, 10];

/// More kinds of the queen's, by their places.
pub(crate) const NEARS_NO_EXIT: usize = 0;
pub(crate) const LEAVES_HER_NEAREST_EXIT: usize = 1;
pub(crate) const NEARS_THE_ARMY: usize = 6;
pub(crate) const ENDS_NEAR_THE_ARMY: usize = 11;
/// The place of the amount that tells how far a move ends outside the box of starts and exits.
pub(crate) const OUTSIDE_THE_BOX: usize = 0;
/// A kind of the army's, by its place.
pub(crate) const LEAVES_THE_ROUTES: usize = 4;

static QUEENS: [Kind; KINDS] = [
    kind("approaches no exit", Is(|step| step.neared().count() == 0)),
    kind(
        "leads away from her nearest exit",
        Is(|step| step.change(|at| step.study.to_exit.to(at)) > 0),
    ),
    kind("approaches none of the exits where her race is best", Is(|step| !step.presses_within(0))),
    kind(
        "approaches no exit where her race is within 2 steps of her best",
        Is(|step| !step.presses_within(2)),
    ),
    kind("approaches fewer than two exits", Is(|step| step.neared().count() < 2)),
    kind(
        "approaches fewer exits than another move would",
        NotLeast(|step| -(step.neared().count() as i32)),
    ),
    kind("approaches the army", Is(|step| step.change(|at| step.steps_to_other(at)) < 0)),
    kind("leads away from the army", Is(|step| step.change(|at| step.steps_to_other(at)) > 0)),
    kind(
        "ends on a cell that the army could have reached first",
        Is(|step| step.study.lag(step.to) > 0),
    ),
    kind(
        "goes back towards her start",
        Is(|step| step.change(|at| step.study.queen_steps().to(at)) < 0),
    ),
    kind("undoes her last step", Is(|step| step.to == step.left)),
    kind("ends two steps from the army", Is(|step| step.steps_to_other(step.to) == 2)),
    kind(
        "leaves a loop for a cell that is on no loop",
        Is(|step| step.is_on_a_loop(step.from) && !step.is_on_a_loop(step.to)),
    ),
    kind("approaches no exit by Manhattan distance", Is(|step| !step.nears_by_air())),
    kind(
        "leaves the army more safe replies than another move would",
        NotLeast(|step| step.safe_replies()),
    ),
    kind("does not minimize her total distance to the exits", NotLeast(|step| step.sum_to_doors())),
];

static ARMYS: [Kind; KINDS] = [
    kind(
        "stays in place when a step would lose no race",
        NotLeast(|step| (step.to == step.from).into()),
    ),
    kind(
        "leaves its cell when staying would lose no race",
        NotLeast(|step| (step.to != step.from).into()),
    ),
    kind("leads away from the queen", Is(|step| step.change(|at| step.steps_to_other(at)) > 0)),
    kind(
        "does not minimize its distance to the queen",
        NotLeast(|step| step.steps_to_other(step.to)),
    ),
    kind(
        "ends on no shortest path from its start or an exit to an exit",
        Is(|step| !step.study.routes.contains(step.to)),
    ),
    kind(
        "leads away from the queen when another move would lose no race",
        NotLeast(|step| (step.change(|at| step.steps_to_other(at)) > 0).into()),
    ),
    kind(
        "does not minimize its Manhattan distance to the queen",
        NotLeast(|step| straight(step.to, step.other)),
    ),
    kind(
        "does not maximize its lead at the most threatened exit",
        NotLeast(|step| step.worst_lag()),
    ),
    kind("does not minimize its total distance to the exits", NotLeast(|step| step.sum_to_doors())),
    kind(
        "does not minimize its distance to the queen's nearest exit",
        NotLeast(|step| step.steps_to_her_door()),
    ),
    kind(
        "does not minimize its distance to its own nearest exit",
        NotLeast(|step| step.study.to_exit.to(step.to)),
    ),
    kind(
        "changes its cell without approaching any exit",
        Is(|step| step.to != step.from && step.neared().count() == 0),
    ),
    kind("ends on an exit", Is(|step| step.study.exits().contains(step.to))),
    kind(
        "ends on a cell that is nearer to the queen's start than to its own",
        Is(|step| step.study.territory.contains(step.to)),
    ),
    kind("leaves more races tied than another move would", NotLeast(|step| step.tied_races())),
    kind(
        "does not minimize its distance to the farthest exit",
        NotLeast(|step| step.most_to_doors()),
    ),
];

/// A clause that says that the side needs a move of two kinds, which may be the same.
pub(crate) fn clause(side: Side, first: usize, second: usize) -> String {
    let clause = format!("the {side} needs a move that {}", phrase(side, second));
    if first == second { clause } else { format!("{clause}, and that {}", phrase(side, first)) }
}

/// The words that follow "a move that" for one of the side's kinds.
pub(crate) fn phrase(side: Side, kind: usize) -> &'static str {
    if side == Side::Queen { QUEENS[kind].phrase } else { ARMYS[kind].phrase }
}

/// The amounts of the queen's move. `features.rs` words them in this order.
fn queens_amounts(step: &Move, kinds: u16) -> [i32; AMOUNTS] {
    let Move { study, to, .. } = *step;
    [
        study.frame.outside_by(to),
        study.queen_steps().to(to),
        study.to_exit.to(to) - study.to_exit.to(study.map.queen()),
        study.lag(to),
        step.steps_to_other(to),
        step.safe_replies(),
        (kinds & 1).into(),
        (step.change(|at| study.queen_steps().to(at)) < 0).into(),
    ]
}

/// The amounts of the army's move, given all its moves that lose no race.
fn armys_amounts(step: &Move, safe: &[Move]) -> [i32; AMOUNTS] {
    let Move { study, positions, from, to, other: queen, .. } = *step;
    let leaves_an_exit = study.exits().contains(from) && !study.exits().contains(to);
    let nears_her = step.change(|at| step.steps_to_other(at)) < 0;
    // A solver that breaks ties by a score must look this far ahead to prefer the right move.
    let foresight = |score: fn(&Move) -> i32| {
        let traps = safe.iter().filter(|trap| positions.escapes(queen, trap.to));
        let tempting = traps.filter(|trap| score(trap) < score(step));
        tempting.map(|trap| positions.depth(queen, trap.to)).max().unwrap_or(0)
    };
    [
        study.frame.outside_by(to),
        study.army_steps().to(to),
        study.to_exit.to(to),
        foresight(|step| step.steps_to_other(step.to)),
        foresight(|step| step.worst_lag()),
        safe.iter().map(|trap| positions.depth(queen, trap.to)).max().unwrap_or(0),
        if leaves_an_exit { study.exits_beside(queen) as i32 } else { 0 },
        if nears_her { 0 } else { step.steps_to_other(from) },
    ]
}

impl Move<'_> {
    fn change(&self, value: impl Fn(Cell) -> i32) -> i32 {
        value(self.to) - value(self.from)
    }

    fn steps_to_other(&self, from: Cell) -> i32 {
        self.study.terrain.steps_from(self.other).to(from)
    }

    fn is_on_a_loop(&self, cell: Cell) -> bool {
        self.study.on_loops.contains(cell)
    }

    /// The numbers of the doors that the move nears.
    fn neared(&self) -> impl Iterator<Item = usize> {
        let (before, after) = (self.study.to_doors(self.from), self.study.to_doors(self.to));
        (0..before.len()).filter(move |&door| after[door] < before[door])
    }

    fn nears_by_air(&self) -> bool {
        self.study.doors.iter().any(|&door| self.change(|at| straight(at, door)) < 0)
    }

    /// For each door, by how many steps a side on this cell lags behind the other side.
    fn lags(&self, cell: Cell) -> impl Iterator<Item = i32> {
        let others = self.study.to_doors(self.other);
        self.study.to_doors(cell).iter().zip(others).map(|(own, other)| own - other)
    }

    /// Whether the move nears a door at which the queen lags at most `spare` steps more than at
    /// any.
    fn presses_within(&self, spare: i32) -> bool {
        let least = self.lags(self.from).min().unwrap_or(0);
        let (own, other) = (self.study.to_doors(self.from), self.study.to_doors(self.other));
        self.neared().any(|door| own[door] - other[door] <= least + spare)
    }

    fn worst_lag(&self) -> i32 {
        self.lags(self.to).max().unwrap_or(0)
    }

    fn tied_races(&self) -> i32 {
        self.lags(self.to).filter(|&lag| lag == 0).count() as i32
    }

    fn sum_to_doors(&self) -> i32 {
        self.study.to_doors(self.to).iter().sum()
    }

    fn most_to_doors(&self) -> i32 {
        self.study.to_doors(self.to).iter().copied().max().unwrap_or(0)
    }

    fn steps_to_her_door(&self) -> i32 {
        let (own, queen_steps) = (self.study.to_doors(self.to), self.study.to_doors(self.other));
        queen_steps
            .iter()
            .zip(own)
            .min_by_key(|&(queen_steps, own)| (queen_steps, -own))
            .map_or(0, |(_, own)| *own)
    }

    /// The number of the army's replies to the queen's move that lose no race.
    fn safe_replies(&self) -> i32 {
        let replies = self.study.terrain.moves(self.other).iter();
        replies.filter(|&&army| !self.positions.wins_a_race(self.to, army)).count() as i32
    }
}

/// For each of one turn's moves, a bit for each kind that it is.
fn kinds_of(moves: &[Move], kinds: &[Kind; KINDS]) -> [u16; 5] {
    let mut bits = [0; 5];
    for (place, kind) in kinds.iter().enumerate() {
        let mut scores = [0; 5];
        let least = match kind.test {
            Is(holds) => {
                scores.iter_mut().zip(moves).for_each(|(score, step)| *score = holds(step).into());
                0
            }
            NotLeast(_) if moves.len() == 1 => continue,
            NotLeast(score_of) => {
                scores.iter_mut().zip(moves).for_each(|(score, step)| *score = score_of(step));
                scores[..moves.len()].iter().copied().min().unwrap_or(0)
            }
        };
        (0..moves.len()).for_each(|i| bits[i] |= u16::from(scores[i] > least) << place);
    }
    bits
}

fn requirements_of(kinds: u16, amounts: [i32; AMOUNTS]) -> Requirements {
    Requirements::new(kinds, from_fn(|i| amounts[i].max(0) as u16))
}

/// What the queen cannot do without in a fork, or the army in a draw. Other maps need nothing.
pub(crate) fn needed(study: &Study, span: Span) -> Requirements {
    match &study.positions {
        Some(positions) if study.is(Reason::Fork) => to_fork(study, positions, span),
        Some(positions) => to_hold(study, positions, span),
        None => Requirements::default(),
    }
}

/// The queen's moves after which the army cannot catch her at once.
fn uncaught(study: &Study, Spot { queen, army, .. }: Spot) -> impl Iterator<Item = &Cell> {
    study.terrain.moves(queen).iter().filter(move |to| !study.terrain.moves(army).contains(to))
}

fn to_fork(study: &Study, positions: &Positions, span: Span) -> Requirements {
    let (terrain, map) = (&study.terrain, &study.map);
    let start =
        Spot { queen: map.queen(), army: map.army(), left: map.queen(), is_judged_turn: true };
    let most_spots = if span == Span::FirstRound { 1 } else { MOST_SPOTS };
    let mut steps = Vec::new();
    least_requirements(start, Aim::Finish, most_spots, |spot, moves| {
        let (Spot { queen, army, left, .. }, replies) = (spot, terrain.moves(spot.army));
        if !spot.is_judged_turn {
            let undecided = replies.iter().filter(|&&army| !positions.wins_a_race(queen, army));
            let after =
                |&army| (Spot { army, is_judged_turn: true, ..spot }, Requirements::default());
            return moves.extend(undecided.map(after));
        }
        // The queen never needs to wait, since the army could wait too.
        let safe = uncaught(study, spot).filter(|&&to| to != queen);
        steps.clear();
        steps.extend(safe.map(|&to| Move { study, positions, from: queen, to, other: army, left }));
        for (step, kinds) in steps.iter().zip(kinds_of(&steps, &QUEENS)) {
            if replies.iter().all(|&army| positions.escapes(step.to, army)) {
                let next = Spot { queen: step.to, army, left: queen, is_judged_turn: false };
                moves.push((next, requirements_of(kinds, queens_amounts(step, kinds))));
            }
        }
    })
}

fn to_hold(study: &Study, positions: &Positions, span: Span) -> Requirements {
    let (terrain, map) = (&study.terrain, &study.map);
    let start =
        Spot { queen: map.queen(), army: map.army(), left: map.queen(), is_judged_turn: false };
    let most_spots = match span {
        Span::FirstRound => 1 + uncaught(study, start).count(),
        Span::WholeGame if positions.forks.is_empty() => MOST_SPOTS_WITHOUT_FORKS,
        Span::WholeGame => MOST_SPOTS,
    };
    let mut steps = Vec::new();
    least_requirements(start, Aim::Last, most_spots, |spot, moves| {
        let (Spot { queen, army, left, .. }, replies) = (spot, terrain.moves(spot.army));
        if !spot.is_judged_turn {
            let after =
                |&queen| (Spot { queen, is_judged_turn: true, ..spot }, Requirements::default());
            return moves.extend(uncaught(study, spot).map(after));
        }
        let safe = replies.iter().filter(|&&to| !positions.wins_a_race(queen, to));
        steps.clear();
        steps.extend(safe.map(|&to| Move { study, positions, from: army, to, other: queen, left }));
        for (step, kinds) in steps.iter().zip(kinds_of(&steps, &ARMYS)) {
            if !positions.escapes(queen, step.to) {
                let next = Spot { army: step.to, is_judged_turn: false, ..spot };
                moves.push((next, requirements_of(kinds, armys_amounts(step, &steps))));
            }
        }
    })
}

/// Whether this is a draw in which the army must step onto an exit and then straight back. The
/// search remembers the army's last cell, so only small maps are tried.
pub(crate) fn must_turn_back_on_an_exit(study: &Study) -> bool {
    let is_tried = study.is(Reason::Standoff) && study.reach.len() <= 40;
    let Some(positions) = study.positions.as_ref().filter(|it| is_tried && !it.forks.is_empty())
    else {
        return false;
    };
    let (queen, army) = (study.map.queen(), study.map.army());
    let start = Spot { queen, army, left: army, is_judged_turn: false };
    let required = least_requirements(start, Aim::Last, MOST_SPOTS, |spot, moves| {
        if !spot.is_judged_turn {
            let after =
                |&queen| (Spot { queen, is_judged_turn: true, ..spot }, Requirements::default());
            return moves.extend(uncaught(study, spot).map(after));
        }
        let replies = study.terrain.moves(spot.army).iter();
        for &army in replies.filter(|&&to| !positions.escapes(spot.queen, to)) {
            let turns_back = army == spot.left && army != spot.army;
            let left = if study.exits().contains(army) { spot.army } else { army };
            let next = Spot { army, left, is_judged_turn: false, ..spot };
            moves.push((next, Requirements::new(turns_back.into(), [0; AMOUNTS])));
        }
    });
    required.has(0, 0)
}

#[cfg(test)]
mod tests {
    use super::super::analysis::Analysis;

    #[test]
    fn the_army_may_have_to_turn_back_on_an_exit() {
        let must =
            |map: &str| super::must_turn_back_on_an_exit(&Analysis::new(&map.parse().unwrap()));
        assert!(must("5 5 ..Q.E .#EA. ...#. E.... ..E##"));
        assert!(!must("2 2 QE EA"));
    }

    fn amounts(map: &str) -> [u16; super::AMOUNTS] {
        Analysis::new(&map.parse().unwrap()).required.amounts
    }

    #[test]
    fn the_army_must_step_off_an_exit_only_if_one_lies_in_its_way() {
        assert_eq!(amounts("5 3 ..Q.. E##.. .EA##")[6], 1);
        assert_eq!(amounts("5 3 ..Q.. E##.. ..A##")[6], 0);
    }

    #[test]
    fn an_opening_needs_only_the_moves_of_the_first_round() {
        let kind = super::ARMYS.iter().position(|it| it.phrase == "ends on an exit").unwrap();
        let is_needed = |map: &str| {
            let it = Analysis::new(&map.parse().unwrap());
            [it.opening, it.required].map(|moves| moves.has(kind, kind))
        };
        assert_eq!(is_needed("5 3 ..Q.. E##.. .EA##"), [true, true]);
        assert_eq!(is_needed("5 3 ...Q. E##.. .EA##"), [false, true]);
    }

    #[test]
    fn a_fork_may_need_the_corridor_between_two_loops() {
        let kind = super::QUEENS.iter().position(|it| it.phrase.starts_with("leaves a loop"));
        let is_needed = |map: &str| {
            Analysis::new(&map.parse().unwrap()).required.has(kind.unwrap(), kind.unwrap())
        };
        assert!(is_needed("10 5 .......#.# .#.E##E#.. .#..#...## ..#..#..#. .Q.#..E.A#"));
        assert!(!is_needed("4 3 A.E. .#.Q .E.."));
    }

    #[test]
    fn the_amounts_of_an_endless_game_do_not_add_up() {
        // The army must stay two steps from the queen in every round.
        assert_eq!(amounts("2 2 QE EA")[7], 2);
    }
}
