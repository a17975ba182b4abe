//! A layout's chances in words, with heat maps in text.

use std::fmt;

use maltius_solver::{Cell, Cells, Reason};
use maltius_work::words::{counted, grouped, listed};

use super::{Chances, Choice};
use crate::grid::{place, table};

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

    fn heat_map(&self, choice: Choice) -> String {
        let layout = &self.layout;
        let entry = |cell: Cell| match self.at(choice, cell) {
            Some(escapes) => (100 * escapes.count / escapes.pairs).to_string(),
            None if layout.exits().contains(cell) => "E".into(),
            None if layout.open().contains(cell) => ".".into(),
            None => "##".into(),
        };
        table(layout.size(), entry)
    }
}

/// Lists the cells. If they are many, it names the first and counts the others.
fn places(cells: Cells) -> String {
    let named = if cells.len() > MOST_TIES_NAMED { 1 } else { cells.len() };
    let names = cells.iter().take(named).map(place);
    let others = (cells.len() > named).then(|| counted((cells.len() - named) as u64, "other cell"));
    listed(names.chain(others), "or")
}

impl fmt::Display for Chances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escapes = grouped(self.overall().count);
        let [forks, catches, draws] = [Reason::Fork, Reason::Cornered, Reason::Standoff]
            .map(|reason| grouped(self.reasons[reason as usize]));
        writeln!(f, "{} on this {} layout.", self.headline(), self.layout.size())?;
        writeln!(f, "Escapes: {escapes} ({forks} by a fork). Catches: {catches}. Draws: {draws}.")?;
        writeln!(
            f,
            "A pair of starts is one cell for the queen and one for the army. All pairs were solved.\nCells are written as (column, row), from 1.\n"
        )?;
        for &choice in Choice::ALL {
            writeln!(f, "The best {}: {}.", choice.noun(), self.best_in_words(choice))?;
        }
        for &choice in Choice::ALL.iter().filter(|&&choice| self.best(choice).is_some()) {
            writeln!(f, "\nThe percentage of escapes for each {}, rounded down:\n", choice.noun())?;
            f.write_str(&self.heat_map(choice))?;
        }
        Ok(())
    }
}
