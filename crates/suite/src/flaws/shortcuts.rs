//! Solvers that reason about distances and loops, and get one step of the argument wrong.

use maltius_solver::{Cell, Cells, Map, Outcome, Reason, Side};

use maltius_solver::exact;

/// The right answer, except that a fork is seen only if `is_seen` says so.
pub(super) fn missing_forks(map: &Map, is_seen: impl FnOnce() -> bool) -> Outcome {
    match exact::reason(map) {
        Reason::Fork if !is_seen() => Outcome::Draw,
        reason => reason.outcome(),
    }
}

/// Whether the queen gets first to a cell from which she wins a race wherever the army stands.
pub(super) fn reaches_a_safe_cell(map: &Map) -> bool {
    let layout = map.layout();
    let to_exits: Vec<_> =
        layout.exits().iter().map(|exit| layout.distances(&exit.into())).collect();
    let armies = Cells::from(map.army()).flood(layout.open());
    let wins_a_race =
        |queen: Cell, army: Cell| to_exits.iter().any(|to| to[queen.index()] < to[army.index()]);
    map.territory(Side::Queen)
        .iter()
        .any(|queen| armies.iter().all(|army| army == queen || wins_a_race(queen, army)))
}

/// The exits, sorted by their distance from the queen.
pub(super) fn exits_by_distance(map: &Map) -> Vec<Cell> {
    let steps = map.layout().distances(&map.queen().into());
    let mut exits: Vec<_> = map.layout().exits().iter().collect();
    exits.sort_by_key(|exit| steps[exit.index()]);
    exits
}

/// Whether some `count` of the queen's twelve nearest exits are enough for an escape.
pub(super) fn forks_with(map: &Map, count: usize) -> bool {
    let mut exits = exits_by_distance(map);
    exits.truncate(12);
    let chosen =
        |mask: u32| (0..exits.len()).filter(|i| mask >> i & 1 == 1).map(|i| exits[i]).collect();
    let mut masks = (1..1u32 << exits.len())
        .filter(|mask| mask.count_ones() as usize == count.min(exits.len()));
    masks.any(|mask| exact::escapes_by(map, chosen(mask)))
}

/// Decides each race by `wins(queen's steps, army's steps)`, and is right about all else.
pub(super) fn racing(map: &Map, wins: impl Fn(u16, u16) -> bool) -> Outcome {
    let [queen, army] =
        [map.queen(), map.army()].map(|start| map.layout().distances(&start.into()));
    let is_won = |exit: Cell| {
        queen[exit.index()].is_some_and(|own| wins(own, army[exit.index()].unwrap_or(u16::MAX)))
    };
    match exact::reason(map) {
        _ if map.layout().exits().iter().any(is_won) => Outcome::Escape,
        Reason::Race => without_exits(map),
        reason => reason.outcome(),
    }
}

/// Runs only the races to the exits that are nearest to the queen.
pub(super) fn nearest_exit(map: &Map) -> Outcome {
    let nearest = map.layout().distances(map.layout().exits())[map.queen().index()];
    racing(map, |queen, army| Some(queen) == nearest && queen < army)
}

/// Takes the layout's forks for the queen's own: if some start would give her a fork, and she gets
/// there before the army, it does not ask where the army is by then.
pub(super) fn phantom_forks(map: &Map) -> Outcome {
    let reaches_a_fork = || {
        let territory = map.territory(Side::Queen);
        exact::with_solver(|solver| {
            let solved = solver.all_starts(map.layout());
            territory.iter().any(|queen| !solved.armies(queen, Reason::Fork).is_empty())
        })
    };
    match exact::outcome(map) {
        Outcome::Draw if reaches_a_fork() => Outcome::Escape,
        outcome => outcome,
    }
}

/// Takes the army to be beaten if the queen gets first to a cell from which some exit is nearer
/// than it is from the army's start: it forgets that the army moves while she walks.
pub(super) fn idle_army(map: &Map) -> Outcome {
    let layout = map.layout();
    let (mine, from_army) =
        (layout.distances(&map.territory(Side::Queen)), layout.distances(&map.army().into()));
    match exact::outcome(map) {
        Outcome::Draw
            if layout.exits().iter().any(|exit| mine[exit.index()] < from_army[exit.index()]) =>
        {
            Outcome::Escape
        }
        outcome => outcome,
    }
}

/// Tells a draw from a catch by `is_safe`, and is right about escapes.
pub(super) fn dodging(map: &Map, is_safe: impl FnOnce() -> bool) -> Outcome {
    match exact::outcome(map) {
        Outcome::Escape => Outcome::Escape,
        _ if is_safe() => Outcome::Draw,
        _ => Outcome::Catch,
    }
}

/// Whether the queen gets to one of these cells before the army.
pub(super) fn gets_to(map: &Map, cells: Cells) -> bool {
    !(map.territory(Side::Queen) & cells).is_empty()
}

/// Whether the queen gets to a loop by `is_in_time(queen's steps, army's steps)`.
pub(super) fn gets_to_a_loop(map: &Map, is_in_time: impl Fn(u16, u16) -> bool) -> bool {
    let [queen, army] =
        [map.queen(), map.army()].map(|start| map.layout().distances(&start.into()));
    let is_hers = |cell: Cell| {
        queen[cell.index()]
            .is_some_and(|own| is_in_time(own, army[cell.index()].unwrap_or(u16::MAX)))
    };
    map.layout().core().iter().any(is_hers)
}

/// Of the cells on a cycle, those that are nearest to the queen. A corridor between two cycles is
/// on none.
pub(super) fn nearest_loop_cells(map: &Map) -> Cells {
    let core = map.layout().core();
    let is_on_a_cycle = |&cell: &Cell| {
        let rest = core - Cells::from(cell);
        let ways = Cells::from(cell).grow(&core) & rest;
        ways.iter().any(|way| (Cells::from(way).flood(&rest) & ways).len() > 1)
    };
    let mut near = Cells::from(map.queen());
    loop {
        let found: Cells = (near & core).iter().filter(is_on_a_cycle).collect();
        let next = near.grow(map.layout().open());
        if !found.is_empty() || next == near {
            return found;
        }
        near = next;
    }
}

/// The cells of every open 2×2 block.
pub(crate) fn squares(map: &Map) -> Cells {
    let open = map.layout().open();
    let corners = |y: usize| {
        let both = open.row(y) & open.row(y.wrapping_add(1));
        both & both >> 1
    };
    let lefts = (0..30usize).map(|y| corners(y) | corners(y.wrapping_sub(1)));
    Cells::from_rows(lefts.map(|row| row | row << 1))
}

/// The floor that neither side can reach.
pub(crate) fn sealed_off(map: &Map) -> Cells {
    let open = map.layout().open();
    *open - Cells::from_iter([map.queen(), map.army()]).flood(open)
}

/// Sees no draw if `is_tree(pairs of open neighbours, open cells)`. Counting is sound only on a
/// connected map.
pub(super) fn counting_edges(map: &Map, is_tree: fn(usize, usize) -> bool) -> Outcome {
    let layout = map.layout();
    let edges = layout.open().iter().map(|cell| layout.moves(cell).count() - 1).sum::<usize>() / 2;
    dodging(map, || !is_tree(edges, layout.open().len()) && gets_to(map, layout.core()))
}

/// How the game ends if the queen cannot get out.
pub(super) fn without_exits(map: &Map) -> Outcome {
    if gets_to(map, map.layout().core()) { Outcome::Draw } else { Outcome::Catch }
}
