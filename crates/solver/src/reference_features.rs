//! The features of a map as the reference engine finds them: cell by cell, from their definitions.

use crate::MapFeature::*;
use crate::features::OUT_OF_REACH;
use crate::{Cell, Cells, Features, Layout, Map};

/// The steps from the nearest of `sources` to any cell, if that cell is in their reach.
fn steps_from(layout: &Layout, sources: Cells) -> impl Fn(Cell) -> Option<i32> + use<> {
    let steps = layout.distances(&sources);
    move |cell| steps[cell.index()].map(i32::from)
}

fn reach(layout: &Layout, sources: Cells) -> Cells {
    let steps = steps_from(layout, sources);
    layout.open().iter().filter(|&cell| steps(cell).is_some()).collect()
}

/// Whether both sides can reach every exit.
pub(crate) fn is_valid(map: &Map) -> bool {
    let misses = |start: Cell| *map.layout().exits() - reach(map.layout(), start.into());
    misses(map.queen()).is_empty() && misses(map.army()).is_empty()
}

/// Every feature of the map.
pub(crate) fn measure(map: &Map) -> Features {
    let layout = map.layout();
    let (open, exits, core) = (*layout.open(), *layout.exits(), layout.core());
    let [queen, army, to_exit, to_core] = [map.queen().into(), map.army().into(), exits, core]
        .map(|sources| steps_from(layout, sources));
    let leads = |goals: Cells| -> Vec<i32> {
        let lead = |goal| Some(army(goal).unwrap_or(OUT_OF_REACH) - queen(goal)?);
        goals.iter().filter_map(lead).collect()
    };
    let neighbours: Vec<_> = open.iter().map(|cell| layout.moves(cell).count() - 1).collect();
    let (mut parts, mut unseen) = (0, open);
    while let Some(cell) = unseen.nth(0) {
        parts += 1;
        unseen -= reach(layout, cell.into());
    }

    let counts = [
        (QueenX, map.queen().x()),
        (QueenY, map.queen().y()),
        (ArmyX, map.army().x()),
        (ArmyY, map.army().y()),
        (Valid, is_valid(map).into()),
        (WonExits, leads(exits).iter().filter(|&&lead| lead > 0).count()),
        (TiedExits, leads(exits).iter().filter(|&&lead| lead == 0).count()),
        (Territory, leads(open).iter().filter(|&&lead| lead > 0).count()),
        (LoopCells, core.len()),
        (DeadEnds, neighbours.iter().filter(|&&count| count == 1).count()),
        (Junctions, neighbours.iter().filter(|&&count| count >= 3).count()),
        (SealedOff, (open - reach(layout, exits)).len()),
        (Width, map.size().width()),
        (Height, map.size().height()),
        (Exits, exits.len()),
        (Walls, layout.walls().len()),
        (Loops, neighbours.iter().sum::<usize>() / 2 + parts - open.len()),
    ];
    let distances = [
        (SidesDistance, queen(map.army())),
        (Lead, leads(exits).into_iter().max()),
        (LoopDistance, to_core(map.queen())),
        (ArmyLoopDistance, to_core(map.army())),
        (LoopLead, leads(core).into_iter().max()),
        (DeadEndDepth, open.iter().filter_map(&to_core).max()),
        (QueenDistance, to_exit(map.queen())),
        (ArmyDistance, to_exit(map.army())),
        (FarthestExit, exits.iter().filter_map(&queen).max()),
    ];
    let mut features = Features::default();
    counts.into_iter().for_each(|(feature, count)| features.set(feature, count as i32));
    distances.into_iter().for_each(|(feature, steps)| features.set(feature, steps));
    features
}
