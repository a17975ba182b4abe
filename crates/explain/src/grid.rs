//! Cells as a reader finds them: by column and row, counted from 1 as an editor does.

use maltius_solver::{Cell, Size};

/// The cell as `(column, row)`, counted from 1.
pub fn place(cell: Cell) -> String {
    format!("({}, {})", cell.x() + 1, cell.y() + 1)
}

/// A table in text with numbered columns and rows, and an entry for each cell of the board.
pub(crate) fn table(size: Size, entry: impl Fn(Cell) -> String) -> String {
    let entries: Vec<_> = size.cells().iter().map(entry).collect();
    let width = 1 + entries.iter().map(String::len).fold(2, usize::max);
    let line = |label: &str, entries: &[String]| {
        let entries: String = entries.iter().map(|entry| format!("{entry:>width$}")).collect();
        format!("{label:>4} |{entries}\n")
    };
    let columns: Vec<_> = (1..=size.width()).map(|column| column.to_string()).collect();
    let rows = entries.chunks(size.width()).zip(1..).map(|(row, y)| line(&y.to_string(), row));
    let rule = "-".repeat(width * size.width());
    format!("{}  ---+{rule}\n{}", line("", &columns), rows.collect::<String>())
}
