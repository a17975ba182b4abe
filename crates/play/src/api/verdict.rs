//! How the game ends on the map that is being edited, and what keeps that map from being valid.

use maltius_explain as explain;
use maltius_solver::{Cells, Map, MapError, Side, Size, Tile, exact};
use maltius_work::words::listed;
use serde::{Deserialize, Serialize};

use super::{Point, Reply, point, reason};

/// The rows of a board, which need not be a map while it is being edited.
#[derive(Deserialize)]
pub struct Board {
    rows: Vec<String>,
}

#[derive(Serialize)]
pub struct Verdict {
    /// A board that is no map has no solution.
    solution: Option<Solution>,
    faults: Vec<Fault>,
}

#[derive(Serialize)]
struct Solution {
    reason: &'static str,
    headline: String,
    why: String,
    /// The line that a judge expects.
    sentence: &'static str,
}

#[derive(Serialize)]
struct Fault {
    cell: Option<Point>,
    text: String,
}

pub fn verdict(Board { rows }: Board) -> Reply<Verdict> {
    let tiles = rows.iter().map(|row| row.chars().map(Tile::from_symbol).collect());
    let tiles: Option<Vec<Vec<Tile>>> = tiles.collect();
    let tiles = tiles.ok_or("A row may hold only the characters . # E Q A.")?;
    let size = Size::new(tiles.first().map_or(0, Vec::len), tiles.len()).map_err(reason)?;
    if tiles.iter().any(|row| row.len() != size.width()) {
        return Err("The rows differ in length.".into());
    }
    Ok(match Map::from_fn(size, |cell| tiles[cell.y()][cell.x()]) {
        Ok(map) => Verdict { solution: Some(solution(&map)), faults: unreachable_exits(&map) },
        Err(error) => {
            let text = match error {
                MapError::NoExit => "The map has no exit. Paint at least one.".into(),
                error => format!("This is not a map, because {error}."),
            };
            Verdict { solution: None, faults: vec![Fault { cell: None, text }] }
        }
    })
}

fn solution(map: &Map) -> Solution {
    let solution = exact::solve(map);
    Solution {
        reason: solution.reason.name(),
        headline: explain::verdict(solution),
        why: explain::why(map),
        sentence: solution.outcome().sentence(),
    }
}

fn unreachable_exits(map: &Map) -> Vec<Fault> {
    let reach =
        Side::ALL.map(|side| Cells::from(map.start().cell(side)).flood(map.layout().open()));
    let fault = |exit| {
        let sides = Side::ALL.into_iter().zip(&reach).filter(|(_, cells)| !cells.contains(exit));
        let sides = listed(sides.map(|(side, _)| side), "and the");
        let text = format!("The {sides} cannot reach this exit.");
        (!sides.is_empty()).then(|| Fault { cell: Some(point(exit)), text })
    };
    map.layout().exits().iter().filter_map(fault).collect()
}
