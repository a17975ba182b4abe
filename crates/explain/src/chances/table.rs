//! A layout's chances as CSV.

use maltius_solver::Cell;

use super::{Chances, Choice};

impl Chances {
    /// A CSV with a row for each floor cell that can reach every exit. `docs/csv.md` lists its columns.
    pub fn csv(&self) -> String {
        let mut header = vec!["x".to_owned(), "y".to_owned()];
        for choice in Choice::ALL {
            header.extend(
                ["escape_rate", "escapes", "pairs", "is_best"]
                    .map(|name| format!("{choice}_{name}")),
            );
        }
        let bests: Vec<_> = Choice::ALL.iter().map(|&choice| self.best(choice)).collect();
        let record = |cell: Cell| {
            let mut record = vec![cell.x().to_string(), cell.y().to_string()];
            for (&choice, best) in Choice::ALL.iter().zip(&bests) {
                let fields = self.at(choice, cell).map(|escapes| {
                    let is_best = best.is_some_and(|(cells, _)| cells.contains(cell));
                    let rate = format!("{:.6}", escapes.share());
                    [
                        rate,
                        escapes.count.to_string(),
                        escapes.pairs.to_string(),
                        is_best.to_string(),
                    ]
                });
                record.extend(fields.unwrap_or_default());
            }
            record
        };
        // No field needs quotes: each is a number, a truth value or a column's name.
        [header]
            .into_iter()
            .chain(self.starts.iter().map(record))
            .map(|fields| fields.join(",") + "\n")
            .collect()
    }
}
