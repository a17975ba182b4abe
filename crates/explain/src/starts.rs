//! The outcome from every start of one side, as tables to compare with a solution's own.

use maltius_solver::{Cell, Map, Outcome, Side, Tile};

use maltius_solver::exact;

pub(super) fn describe(map: &Map) -> String {
    let key = "In the tables, e3 is an escape in 3 rounds, c3 a catch in 3, and d a draw. The queen\n\
               moves first. Columns and rows are numbered from 1.";
    let [queen, army] = [Side::Queen, Side::Army].map(|side| table(map, side));
    format!(
        "{key}\n\nThe outcome from each start of the queen, with the army at A:\n\n{queen}\n\
         The outcome from each start of the army, with the queen at Q:\n\n{army}"
    )
}

/// What to show for the game in which `side` starts at `cell`.
fn entry(map: &Map, side: Side, cell: Cell) -> String {
    let (queen, army) = if side == Side::Queen { (cell, map.army()) } else { (map.queen(), cell) };
    let Ok(moved) = Map::new(*map.layout(), queen, army) else {
        return if map.tile(cell) == Tile::Wall { "##".into() } else { map.tile(cell).to_string() };
    };
    let solution = exact::solve(&moved);
    let letter = match solution.outcome() {
        Outcome::Escape => 'e',
        Outcome::Catch => 'c',
        Outcome::Draw => 'd',
    };
    solution.rounds.map_or(letter.into(), |rounds| format!("{letter}{rounds}"))
}

fn table(map: &Map, side: Side) -> String {
    let entries: Vec<_> = map.size().cells().iter().map(|cell| entry(map, side, cell)).collect();
    let width = 1 + entries.iter().map(String::len).fold(2, usize::max);
    let line = |label: &str, entries: &[String]| {
        let entries: String = entries.iter().map(|entry| format!("{entry:>width$}")).collect();
        format!("{label:>4} |{entries}\n")
    };
    let columns: Vec<_> = (1..=map.size().width()).map(|column| column.to_string()).collect();
    let rows = entries.chunks(columns.len()).zip(1..).map(|(row, y)| line(&y.to_string(), row));
    format!(
        "{}  ---+{}\n{}",
        line("", &columns),
        "-".repeat(width * columns.len()),
        rows.collect::<String>()
    )
}
