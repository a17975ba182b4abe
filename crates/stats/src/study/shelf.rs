//! Keeping the maps with the longest games, where they cannot be made or read again.

use maltius_solver::{Map, Reason};

use crate::examples::Example;
use crate::records::record::Record;
use crate::subject::Subject;

/// A map that was read, with where it came from.
#[derive(Clone, Debug)]
pub(super) struct Shelved {
    pub(super) map: Map,
    /// Its file, even if the summary pools the files.
    pub(super) origin: Subject,
    pub(super) example: Example,
    pub(super) record: Record,
}

/// For each reason, the first of the maps with the longest game.
#[derive(Clone, Debug, Default)]
pub(super) struct Shelf([Option<Box<Shelved>>; 4]);

impl Shelf {
    /// Considers a map, which `shelved` gives only if it is kept. Maps come in the order of the input.
    pub(super) fn offer(&mut self, reason: Reason, rounds: u32, shelved: impl FnOnce() -> Shelved) {
        let best = &mut self.0[reason as usize];
        if best.as_ref().is_none_or(|best| rounds > best.example.rounds) {
            *best = Some(Box::new(shelved()));
        }
    }

    pub(super) fn get(&self, reason: Reason) -> Option<&Shelved> {
        self.0[reason as usize].as_deref()
    }
}
