//! The report on a study: one page, and each of its plots as a file.

mod chart;
mod figure;
mod heat;
mod page;
mod rates;
mod rounds;
mod sweep;
mod words;

use maltius_solver::Map;

use crate::{Subject, SummaryRow};
use figure::Figure;
use sweep::Sweep;
use words::{OUTCOMES, counted, grouped};

/// A map to draw in the report.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Specimen {
    /// The number of the summary's row that it belongs to.
    pub row: usize,
    /// The map itself.
    pub map: Map,
    /// A command that shows it again, if there is one.
    pub command: Option<String>,
}

impl Specimen {
    /// A map from this row.
    pub fn new(row: usize, map: Map, command: Option<String>) -> Specimen {
        Specimen { row, map, command }
    }
}

/// The plots of a summary. Rows are never pooled: an option that a plot does not show makes panels.
///
/// ```
/// use maltius_solver::Solver;
/// use maltius_stats::{Report, Subject, SummaryRow};
///
/// let mut row = SummaryRow::new(Subject::File("one.txt".into()));
/// row.tally.add(Solver::default().solve(&"3 1 AQE".parse()?));
/// let rows = [row];
/// let report = Report::new(&rows);
/// assert!(report.html("maltius analyze one.txt", &[]).contains("100.00%"));
/// assert_eq!(report.plots().map(|(name, _)| name).collect::<Vec<_>>(), ["rates.svg", "rounds.svg"]);
/// # Ok::<(), maltius_solver::ReadError>(())
/// ```
pub struct Report<'a> {
    sweep: Sweep<'a>,
    rates: Vec<Figure>,
    heat_maps: Vec<Figure>,
    rounds: Vec<Figure>,
}

impl<'a> Report<'a> {
    /// With more rows than this, a page would be too long for a browser and for its reader.
    pub const MOST_ROWS: usize = 5_000;

    /// Lays out the plots.
    pub fn new(rows: &'a [SummaryRow]) -> Report<'a> {
        let sweep = Sweep::new(rows);
        let (mut rates, mut heat_maps, mut rounds) = (Vec::new(), Vec::new(), Vec::new());
        match &sweep.axes[..] {
            [] => rates.push(rates::bars(&sweep)),
            [_] => {}
            [first, second, ..] => {
                rates.extend(rates::compared(&sweep, first, second));
                heat_maps.extend(OUTCOMES.map(|target| heat::map(&sweep, first, second, target)));
            }
        }
        rates.extend(sweep.axes.iter().map(|axis| rates::against(&sweep, axis)));
        if !rows.iter().any(|row| row.all_starts) {
            rounds.extend(sweep.axes.first().map(|axis| rounds::against(&sweep, axis)));
            rounds.push(rounds::histograms(&sweep));
        }
        Report { sweep, rates, heat_maps, rounds }
    }

    /// The page, which needs no other file and no network. `command` is what makes the study again.
    ///
    /// # Panics
    ///
    /// If a specimen's row is none of the report's.
    pub fn html(&self, command: &str, specimens: &[Specimen]) -> String {
        page::render(self, command, specimens).into_string() + "\n"
    }

    /// Each plot's file name and SVG.
    pub fn plots(&self) -> impl Iterator<Item = (String, String)> {
        let source = self.source();
        let figures = self.rates.iter().chain(&self.heat_maps).chain(&self.rounds);
        figures.map(move |figure| (format!("{}.svg", figure.name), figure.file(&source)))
    }

    /// What the numbers rest on, in a sentence or two.
    fn source(&self) -> String {
        let rows = self.sweep.rows;
        let Some(first) = rows.first() else { return String::new() };
        let units =
            |row: &SummaryRow| if row.all_starts { row.tally.layouts() } else { row.tally.maps() };
        let count = |count: u128| match first.all_starts {
            true => format!("All pairs of starts on {}", counted(count, "layout", "layouts")),
            false => counted(count, "map", "maps"),
        };
        let total = count(rows.iter().map(|row| u128::from(units(row))).sum());
        match &first.subject {
            Subject::Generated(options) => {
                let mut text = count(units(first).into());
                if rows.len() > 1 {
                    text += &format!(" for each of {} combinations", grouped(rows.len() as u64));
                }
                text +=
                    &self.sweep.shared().map(|shared| format!(" ({shared})")).unwrap_or_default();
                text += &format!(", seed {}.", options.seed);
                let bias = |target| {
                    format!(
                        " Only maps with the outcome {target} were drawn, which biases every figure."
                    )
                };
                text + &options.outcome.map(bias).unwrap_or_default()
            }
            Subject::Census(_) => format!("All {total} of this size that are connected."),
            Subject::Piped if rows.len() == 1 => format!("{total} from standard input."),
            _ => format!("{total} in {}.", counted(rows.len() as u64, "file", "files")),
        }
    }
}
