//! The report on a study: one page, and each of its plots as a file.

mod certainty;
mod chart;
mod crossings;
mod design;
mod factor;
mod figure;
mod findings;
mod heat;
mod origins;
mod overall;
mod page;
mod provenance;
mod rates;
mod rounds;
mod sections;
mod series;
#[cfg(test)]
mod simulations;
mod views;
mod words;

use crate::summary::row::SummaryRow;
pub use page::ExampleMap;
use views::Views;

/// A report on a summary, in sentences and plots. A plot has a panel for each value of the options
/// that are not on its axes. Files and groups are first shown added up, and then separately.
///
/// ```
/// use maltius_solver::Solver;
/// use maltius_stats::{Report, Source, SummaryRow};
///
/// let mut row = SummaryRow::new(Source::File("one.txt".into()));
/// row.tally.add(Solver::default().solve(&"3 1 AQE".parse()?));
/// let rows = [row];
/// let report = Report::new(&rows);
/// assert!(report.html("maltius analyze one.txt", &[]).contains("100.00%"));
/// assert_eq!(report.plots().map(|(name, _)| name).collect::<Vec<_>>(), ["rates.svg", "rounds.svg"]);
/// # Ok::<(), maltius_solver::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Report<'a> {
    rows: &'a [SummaryRow],
    views: Views,
}

impl<'a> Report<'a> {
    /// With more rows than this, a page would be too long for a browser and for its reader.
    pub const MOST_ROWS: usize = 5_000;

    /// A report on these rows.
    pub fn new(rows: &'a [SummaryRow]) -> Report<'a> {
        Report { rows, views: Views::new(rows) }
    }

    /// The page, which needs no other file and no network. `command` is what makes the study again.
    ///
    /// # Panics
    ///
    /// If an example's row is none of the report's.
    pub fn html(&self, command: &str, example_maps: &[ExampleMap]) -> String {
        let caveats = provenance::caveats(self.rows);
        page::render(&self.views, self.rows, &caveats, command, example_maps).into_string() + "\n"
    }

    /// A CSV file with a row for each place where one outcome overtakes another along a series.
    pub fn crossings_csv(&self) -> String {
        crossings::csv(&series::all(&self.views))
    }

    /// Each plot's file name and SVG.
    pub fn plots(&self) -> impl Iterator<Item = (String, String)> {
        let mut notes = provenance::caveats(self.rows);
        notes.insert(0, provenance::source(&self.views.whole));
        let source = notes.join(" ");
        let figures = sections::all(&self.views).into_iter().flat_map(|section| section.figures);
        let files = figures.map(|figure| (format!("{}.svg", figure.name), figure.file(&source)));
        // The plots are drawn now, because the iterator must be `Send` and a figure is not.
        files.collect::<Vec<_>>().into_iter()
    }
}
