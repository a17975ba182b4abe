//! A layout's chances in words, with heat maps in text.

use std::fmt;

use maltius_generator::Target;
use maltius_solver::{Cell, Cells};
use maltius_work::words::{counted, grouped, listed};

use super::{Chances, Choice};

const MOST_TIES_NAMED: usize = 3;

impl Chances {
    /// How the pairs of starts end, in a sentence without its full stop.
    pub(crate) fn headline(&self) -> String {
        let overall = self.overall();
        let pairs = counted(overall.pairs, "pair");
        format!("The queen escapes from {:.2}% of the {pairs} of starts", 100.0 * overall.share())
    }

    /// The best cells and their share of escapes, as in `(2, 1), with 4.00% escapes`.
    pub(crate) fn best_in_words(&self, choice: Choice) -> String {
        self.best(choice).map_or(
            "none, since it would leave no pair of starts".into(),
            |(cells, escapes)| {
                format!("{}, with {:.2}% escapes", places(cells), 100.0 * escapes.share())
            },
        )
    }

    fn write_heat_map(&self, f: &mut fmt::Formatter<'_>, choice: Choice) -> fmt::Result {
        let (layout, size) = (&self.layout, self.layout.size());
        let entry = |cell: Cell| match self.at(choice, cell) {
            Some(escapes) => (100 * escapes.count / escapes.pairs).to_string(),
            None if layout.exits().contains(cell) => "E".into(),
            None if layout.open().contains(cell) => ".".into(),
            None => "##".into(),
        };
        let has_hundred = self.cells(choice).any(|(_, escapes)| escapes.count == escapes.pairs);
        let width = if has_hundred { 4 } else { 3 };
        let line = |label: String, entries: Vec<String>| {
            entries
                .iter()
                .fold(format!("{label:>4} |"), |line, entry| format!("{line}{entry:>width$}"))
        };
        let columns = (1..=size.width()).map(|column| column.to_string());
        writeln!(f, "{}", line(String::new(), columns.collect()))?;
        writeln!(f, "  ---+{}", "-".repeat(width * size.width()))?;
        (0..size.height()).try_for_each(|y| {
            let entries = (0..size.width()).map(|x| entry(Cell::new(x, y)));
            writeln!(f, "{}", line((y + 1).to_string(), entries.collect()))
        })
    }
}

/// The cells as `(column, row)` from 1, the first few by name.
fn places(cells: Cells) -> String {
    let named = if cells.len() > MOST_TIES_NAMED { 1 } else { cells.len() };
    let names =
        cells.iter().take(named).map(|cell| format!("({}, {})", cell.x() + 1, cell.y() + 1));
    let others = (cells.len() > named).then(|| counted((cells.len() - named) as u64, "other cell"));
    listed(names.chain(others), "or")
}

impl fmt::Display for Chances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [escapes, forks, catches, draws] =
            [Target::Escape, Target::Fork, Target::Catch, Target::Draw]
                .map(|target| grouped(self.count(target)));
        writeln!(f, "{} on this {} layout.", self.headline(), self.layout.size())?;
        writeln!(
            f,
            "Escapes: {escapes}, of which forks: {forks}. Catches: {catches}. Draws: {draws}."
        )?;
        writeln!(f, "Every count is exact. Places are (column, row) from 1.\n")?;
        for &choice in Choice::ALL {
            writeln!(f, "The best {}: {}.", choice.noun(), self.best_in_words(choice))?;
        }
        for &choice in Choice::ALL.iter().filter(|&&choice| self.best(choice).is_some()) {
            writeln!(f, "\nEscapes for each {}, in percent rounded down:\n", choice.noun())?;
            self.write_heat_map(f, choice)?;
        }
        Ok(())
    }
}
