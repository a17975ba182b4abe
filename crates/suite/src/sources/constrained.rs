//! Maps within the constraints of a subtask.

use maltius_generator::{Family, Random};
use maltius_solver::{Cells, Layout, Map, MapFeature, Size, Symmetry};

use super::irregular::{REASONS, open_cells};
use super::mutation::trimmed;
use super::starts::hard_starts;
use crate::corpus::CORPUS;
use crate::flaws::Flaw;
use crate::subtasks::Constraints;

/// The search for new maps within some constraints gives up after this many tries.
const MOST_TRIES: usize = 400;

/// Up to `count` maps of the corpus that can be made to keep the constraints, as many new maps, and
/// the counterexamples that keep them.
pub(crate) fn proposals(constraints: &Constraints, count: usize, random: &mut Random) -> Vec<Map> {
    let stored = CORPUS.iter().filter_map(|map| fitted(map, constraints)).take(count);
    let new = (0..MOST_TRIES).filter_map(|_| within(constraints, random)).take(count);
    let counterexamples = Flaw::all().iter().flat_map(Flaw::counterexample);
    stored.chain(new).chain(counterexamples.filter_map(|map| fitted(&map, constraints))).collect()
}

/// The map as it is, trimmed or turned on its side, if any of these keeps the constraints.
fn fitted(map: &Map, constraints: &Constraints) -> Option<Map> {
    let forms = std::iter::once(*map).chain(std::iter::once_with(|| trimmed(map)).flatten());
    forms.flat_map(|map| [map, Symmetry::TRANSPOSE.map(&map)]).find(|map| constraints.admits(map))
}

/// A map with hard starts that keeps the constraints, if this try finds one.
pub(crate) fn within(constraints: &Constraints, random: &mut Random) -> Option<Map> {
    let mut side = |range: std::ops::RangeInclusive<usize>| {
        let any = random.between(*range.start(), *range.end());
        *random.pick(&[any, *range.end()])
    };
    let size = Size::new(side(constraints.width()), side(constraints.height())).ok()?;
    let family = *random.pick(&[Family::Mixed, Family::Maze, Family::Rubble]);
    let mut open = open_cells(family, size, None, random)?;
    // Any two cells serve as starts while the loops are counted.
    let count_loops = |open: &Cells| {
        let layout = Layout::new(size, *open, open.nth(0)?.into()).ok()?;
        Some(MapFeature::Loops.of(&Map::new(layout, open.nth(1)?, open.nth(2)?).ok()?)? as usize)
    };
    for _ in 0..4 * size.area() {
        let (walls, loops) = (size.area() - open.len(), count_loops(&open)?);
        let lacks_room = open.len() < constraints.exits().start() + 2;
        if loops > *constraints.loops().end() || walls < *constraints.walls().start() {
            let core = Layout::new(size, open, open).ok()?.core();
            let rest = open
                - random
                    .member(if loops > *constraints.loops().end() { &core } else { &open })?
                    .into();
            if Cells::from(rest.nth(0)?).flood(&rest) == rest {
                open = rest;
            }
        } else if loops < *constraints.loops().start()
            || walls > *constraints.walls().end()
            || lacks_room
        {
            open.insert(random.member(&(open.grow(&size.cells()) - open))?);
        } else {
            let count = constraints.exits().start() + *random.pick(&[0, 1, 2, 3, 5, 7]);
            let mut cells: Vec<_> = open.iter().collect();
            random.shuffle(&mut cells);
            cells.truncate(count.min(*constraints.exits().end()).min(open.len() - 2));
            let layout = Layout::new(size, open, cells.into_iter().collect()).ok()?;
            let mut reasons = REASONS;
            random.shuffle(&mut reasons);
            let hard = reasons.into_iter().find_map(|reason| hard_starts(&layout, reason, random));
            let plain = || Map::new(layout, layout.floor().nth(0)?, layout.floor().nth(1)?).ok();
            return hard.or_else(plain).filter(|map| constraints.admits(map));
        }
    }
    None
}
