//! The marks that are laid over the board to show why a game ends as it does.

use maltius_explain::verdict;
use maltius_solver::{Cell, Map, Side, Solution, WallChange, exact};
use serde::{Deserialize, Serialize};

use super::{Parsed, Point, Reply, point};

#[derive(Deserialize)]
pub struct Question {
    map: Parsed<Map>,
    overlay: Overlay,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Overlay {
    Territories,
    /// The outcome from each start of the queen.
    Queen,
    /// The outcome from each start of the army.
    Army,
    /// The single walls that change the outcome.
    Walls,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Mark {
    cell: Point,
    /// The name of a side or of a reason.
    kind: &'static str,
    rounds: Option<u32>,
    /// Whether the mark is about a changed map that is not valid.
    is_invalid: bool,
    text: String,
}

pub fn overlay(Question { map: Parsed(map), overlay }: Question) -> Reply<Vec<Mark>> {
    let of_starts = |side: Side| {
        let condition = format!("If the {side} starts here");
        let mark =
            |(cell, map): (_, Map)| outcome(cell, &condition, exact::solve(&map), map.is_valid());
        starts(&map, side).map(mark).collect()
    };
    Ok(match overlay {
        Overlay::Territories => Side::ALL.into_iter().flat_map(|it| territory(&map, it)).collect(),
        Overlay::Queen => of_starts(Side::Queen),
        Overlay::Army => of_starts(Side::Army),
        Overlay::Walls => exact::wall_changes(&map).into_iter().map(wall).collect(),
    })
}

/// Each cell on which this side could start, with the map in which it does.
pub fn starts(map: &Map, side: Side) -> impl Iterator<Item = (Cell, Map)> {
    map.layout().floor().iter().filter_map(move |cell| {
        let start = map.start().with(side, cell);
        Some((cell, Map::new(*map.layout(), start.queen, start.army).ok()?))
    })
}

fn territory(map: &Map, side: Side) -> impl Iterator<Item = Mark> + use<> {
    map.territory(side).iter().map(move |cell| Mark {
        cell: point(cell),
        kind: side.name(),
        rounds: None,
        is_invalid: false,
        text: format!("The {side} gets here first."),
    })
}

fn wall(WallChange { cell, is_added, solution, is_valid }: WallChange) -> Mark {
    let condition = if is_added { "With a wall here" } else { "Without this wall" };
    outcome(cell, condition, solution, is_valid)
}

fn outcome(cell: Cell, condition: &str, solution: Solution, is_valid: bool) -> Mark {
    Mark {
        cell: point(cell),
        kind: solution.reason.name(),
        rounds: solution.rounds,
        is_invalid: !is_valid,
        text: format!("{condition}: {}.", verdict(solution).to_lowercase()),
    }
}
