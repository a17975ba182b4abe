//! The warnings for maps in which a side cannot reach every exit.

use maltius_solver::{Place, Solver};
use maltius_work::words::counted;

use crate::batches::Batch;
use crate::input::Input;
use crate::note::Note;

/// A count of the maps in which some exit cannot be reached. Such maps are still solved, and the
/// first few get a warning.
#[derive(Clone, Debug, Default)]
pub struct OutOfReach {
    /// The input, the map's number and its place in the text, for each of the first few maps.
    first_few: Vec<(usize, u64, Place)>,
    count: u64,
}

impl OutOfReach {
    const SHOWN: usize = 5;

    /// Counts the batch's map at this offset.
    pub fn add(&mut self, batch: &Batch, offset: usize) {
        self.count += 1;
        if self.first_few.len() < OutOfReach::SHOWN {
            self.first_few.push((batch.input, batch.first + offset as u64, batch.place(offset)));
        }
    }

    /// Adds the count of a later batch, and returns a warning for each of the first few maps.
    #[must_use]
    pub fn report(&mut self, later: OutOfReach, inputs: &[Input]) -> Vec<Note> {
        let room = OutOfReach::SHOWN.saturating_sub(self.count as usize);
        self.count += later.count;
        let warning = |(input, index, place): (usize, u64, Place)| {
            Note::warning(format!(
                "{}:{place}: map {index}: a player cannot reach every exit; the map is solved anyway, \
                 but it is not a valid test for a judge",
                inputs[input]
            ))
        };
        later.first_few.into_iter().take(room).map(warning).collect()
    }

    /// Returns one warning for all the maps that got no warning of their own.
    #[must_use]
    pub fn finish(self) -> Option<Note> {
        let more = self.count.checked_sub(OutOfReach::SHOWN as u64).filter(|&more| more > 0)?;
        Some(Note::warning(format!("an exit is out of reach in {}", counted(more, "more map"))))
    }
}

impl Batch {
    /// Solves the maps. Returns a line with the judge's sentence for each, and the count of those
    /// in which an exit is out of reach.
    pub fn answers(&self, solver: &mut Solver) -> (String, OutOfReach) {
        let mut text = String::with_capacity(32 * self.maps.len());
        let mut out_of_reach = OutOfReach::default();
        let results = solver.outcomes_and_validity(&self.maps);
        for (offset, &(outcome, is_valid)) in results.iter().enumerate() {
            text.push_str(outcome.sentence());
            text.push('\n');
            if !is_valid {
                out_of_reach.add(self, offset);
            }
        }
        (text, out_of_reach)
    }
}
