//! Where an analysis takes its maps from, and where it sends their rows.

use maltius_sets::Inputs;
use maltius_solver::Map;

use crate::error::StudyError;
use crate::records::rows::Rows;
use crate::study::sweep::Sweep;
use crate::warning::Warning;

/// The maps to analyze.
#[derive(Clone, Copy)]
pub enum MapInput<'a> {
    /// Generated maps, with a summary row for each combination of options.
    Sweep(&'a Sweep),
    /// The maps in files, with a summary row for each file.
    Files(&'a Inputs),
    /// Maps that the caller holds, with one summary row.
    Maps {
        /// How many they are.
        count: u64,
        /// Gives the map with this number, or says why there is none. Any thread may call it.
        map: &'a (dyn Fn(u64) -> Result<Map, String> + Sync),
    },
}

/// Takes the row of each map while an analysis runs, so that they need not all be in memory.
pub trait Sink: Send {
    /// A batch of rows in the form that the sink wants, such as lines of CSV.
    type Part: Send;
    /// Why the sink, or the analysis itself, failed.
    type Error: From<StudyError> + Send;

    /// Whether the sink wants rows at all. Without them, an analysis has less to work out.
    fn wants_rows(&self) -> bool {
        true
    }

    /// Converts a batch of rows. Many threads do this at once, so the heavy work belongs here.
    fn prepare(rows: &Rows<'_>) -> Self::Part;

    /// Takes the next batch, in the order of the maps.
    fn take(&mut self, part: Self::Part) -> Result<(), Self::Error>;

    /// Hears of something odd, as soon as it is known.
    fn warn(&mut self, warning: Warning);
}

/// The sink of a caller who wants only the summary. It keeps the warnings.
#[derive(Default)]
pub(super) struct NoRows(pub(super) Vec<Warning>);

impl Sink for NoRows {
    type Part = ();
    type Error = StudyError;

    fn wants_rows(&self) -> bool {
        false
    }

    fn prepare(_: &Rows<'_>) {}

    fn take(&mut self, (): ()) -> Result<(), StudyError> {
        Ok(())
    }

    fn warn(&mut self, warning: Warning) {
        self.0.push(warning);
    }
}
