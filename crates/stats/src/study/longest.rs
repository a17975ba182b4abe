//! Keeps the input maps with the longest games for the report, since an input may be readable once.

use maltius_solver::{Map, Reason};

use crate::examples::Example;
use crate::records::record::Record;
use crate::source::Source;

/// A map that was read, with where it came from.
#[derive(Clone, Debug)]
pub(super) struct KeptMap {
    pub(super) map: Map,
    /// The map's file, even if the summary pools the files.
    pub(super) origin: Source,
    pub(super) example: Example,
    pub(super) record: Record,
}

/// For each reason, the first of the maps with the longest game.
#[derive(Clone, Debug, Default)]
pub(super) struct LongestGames([Option<Box<KeptMap>>; 4]);

impl LongestGames {
    /// Keeps a map if its game is the longest so far, and only then calls `kept` to get it. Maps
    /// must be offered in the order of the input.
    pub(super) fn offer(&mut self, reason: Reason, rounds: u32, kept: impl FnOnce() -> KeptMap) {
        let best = &mut self.0[reason as usize];
        if best.as_ref().is_none_or(|best| rounds > best.example.rounds) {
            *best = Some(Box::new(kept()));
        }
    }

    pub(super) fn get(&self, reason: Reason) -> Option<&KeptMap> {
        self.0[reason as usize].as_deref()
    }
}
