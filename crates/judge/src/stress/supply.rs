//! The endless part of a search: the suite's sources, taking turns with fresh maps.

use std::collections::VecDeque;
use std::iter::from_fn;

use maltius_generator::Random;
use maltius_solver::{Map, Size};

use super::fresh::{SMALL_AREA, fresh_map};
use super::options::StressOptions;
use super::pace::{Pace, Room};
use super::stage::Stage;
use maltius_suite::{HardInputs, hard_inputs};

/// Under a tight limit on size, one batch looks at no more of the suite's inputs than this.
const MOST_INPUTS_FOR_A_BATCH: usize = 200;
/// Filling one batch leaves at most this many sequences waiting for runs of their own.
const MOST_SEQUENCES_WAITING: usize = 2;
/// If this many fresh maps in a row are too large, there are no more to be had.
const MOST_MISFITS: usize = 10_000;

/// Which maps may be sent.
#[derive(Clone, Copy)]
pub(super) struct Sieve<'a> {
    pub options: &'a StressOptions,
    pub most_open_cells: Option<usize>,
}

impl Sieve<'_> {
    pub fn admits(&self, map: &Map) -> bool {
        self.options.fits(map)
            && self.most_open_cells.is_none_or(|most| map.layout().open().len() <= most)
    }
}

pub(super) struct Supply {
    inputs: HardInputs,
    /// Hard maps that may be sent in any grouping.
    loose: VecDeque<Map>,
    sequences: VecDeque<VecDeque<Map>>,
    random: Random,
    /// The fresh map that the last batch had no room for.
    spare: Option<Map>,
    /// How many of the suite's loose maps of over `SMALL_AREA` cells have been drawn.
    pub big_maps_drawn: usize,
}

impl Supply {
    pub fn new(options: &StressOptions) -> Supply {
        let inputs = hard_inputs(options.seed);
        let holds_many = options.rules.dialect.holds_many();
        Supply {
            inputs: if holds_many { inputs } else { inputs.only_single_maps() },
            loose: VecDeque::new(),
            sequences: VecDeque::new(),
            random: Random::new(options.seed, 0),
            spare: None,
            big_maps_drawn: 0,
        }
    }

    /// The next file from the suite's sources. It is empty if the sieve has kept everything out.
    pub fn hard(&mut self, pace: &Pace, sieve: Sieve) -> (Stage, Vec<Map>) {
        if let Some(mut sequence) = self.sequences.pop_front() {
            let file = take(&mut sequence, &mut pace.room_for_a_sequence(), sieve);
            if !sequence.is_empty() {
                self.sequences.push_front(sequence);
            }
            return (Stage::Sequences, file);
        }
        let (mut room, mut file) = (pace.room(), Vec::new());
        for _ in 0..MOST_INPUTS_FOR_A_BATCH {
            let big_maps = |maps: &VecDeque<Map>| {
                maps.iter().filter(|map| map.size().area() > SMALL_AREA).count()
            };
            let waiting = big_maps(&self.loose);
            file.extend(take(&mut self.loose, &mut room, sieve));
            self.big_maps_drawn += waiting - big_maps(&self.loose);
            if !self.loose.is_empty() || self.sequences.len() >= MOST_SEQUENCES_WAITING {
                break;
            }
            match self.inputs.next() {
                Some(input) if input.is_sequence => {
                    self.sequences.push_back(input.maps().collect())
                }
                Some(input) => self.loose = input.maps().collect(),
                None => break,
            }
        }
        (Stage::Suite, file)
    }

    /// A batch of fresh maps of at most `most_cells`. It is empty if the sieve admits none.
    pub fn fresh(&mut self, most_cells: usize, pace: &Pace, sieve: Sieve) -> Vec<Map> {
        let most_cells = most_cells
            .min(sieve.options.max_size.unwrap_or(Size::MAX).area())
            .min(sieve.most_open_cells.map_or(usize::MAX, |most| 2 * most));
        let spare = self.spare.take().filter(|map| sieve.admits(map));
        let mut draw = || fresh_map(most_cells, &mut self.random);
        let fresh = from_fn(|| (0..MOST_MISFITS).map(|_| draw()).find(|map| sieve.admits(map)));
        let mut maps = spare.into_iter().chain(fresh).peekable();
        let batch = pace.batch(&mut maps);
        let spare = maps.next();
        self.spare = spare;
        batch
    }
}

/// Takes from the front as many maps as there is room for, and drops those that the sieve keeps out.
fn take(maps: &mut VecDeque<Map>, room: &mut Room, sieve: Sieve) -> Vec<Map> {
    let len = maps.iter().take_while(|map| !sieve.admits(map) || room.admit(map)).count();
    maps.drain(..len).filter(|map| sieve.admits(map)).collect()
}
