//! The endless supply of maps for a search: hard maps from the suite's sources, and fresh ones.

use std::collections::VecDeque;
use std::iter::from_fn;

use maltius_generator::Random;
use maltius_solver::{Dialect, Map, Size};

use super::batch_size::{BatchSizer, Capacity};
use super::fresh::{SMALL_AREA, fresh_map};
use super::stage::Stage;
use maltius_suite::sources::{HardInputs, hard_inputs};

/// Under a tight limit on size, one batch looks at no more of the suite's inputs than this.
const MOST_INPUTS_FOR_A_BATCH: usize = 200;
/// Filling one batch leaves at most this many sequences waiting for runs of their own.
const MOST_SEQUENCES_WAITING: usize = 2;
/// If this many fresh maps in a row are too large, there are no more to be had.
const MOST_MISFITS: usize = 10_000;

/// Decides which maps are small enough to send.
#[derive(Clone, Copy)]
pub(super) struct SizeFilter {
    pub max_size: Size,
    pub most_open_cells: Option<usize>,
}

impl SizeFilter {
    pub fn admits(&self, map: &Map) -> bool {
        map.size().fits_in(self.max_size)
            && self.most_open_cells.is_none_or(|most| map.layout().open().len() <= most)
    }
}

/// Hands out batches of maps.
pub(super) struct MapSource {
    inputs: HardInputs,
    /// Hard maps that may be sent in any grouping.
    loose: VecDeque<Map>,
    /// Files whose maps must be sent in order.
    sequences: VecDeque<VecDeque<Map>>,
    random: Random,
    /// The fresh map that the last batch had no room for.
    spare: Option<Map>,
    /// How many of the suite's loose maps of over `SMALL_AREA` cells have been drawn.
    pub big_maps_drawn: usize,
}

impl MapSource {
    pub fn new(seed: u64, dialect: Dialect) -> MapSource {
        let inputs = hard_inputs(seed);
        MapSource {
            inputs: if dialect.holds_many() { inputs } else { inputs.only_single_maps() },
            loose: VecDeque::new(),
            sequences: VecDeque::new(),
            random: Random::new(seed, 0),
            spare: None,
            big_maps_drawn: 0,
        }
    }

    /// The next file from the suite's sources. It is empty if the filter has kept everything out.
    pub fn hard(&mut self, sizer: &BatchSizer, filter: SizeFilter) -> (Stage, Vec<Map>) {
        if let Some(mut sequence) = self.sequences.pop_front() {
            let file = take(&mut sequence, &mut sizer.capacity_for_a_sequence(), filter);
            if !sequence.is_empty() {
                self.sequences.push_front(sequence);
            }
            return (Stage::Sequences, file);
        }
        let (mut capacity, mut file) = (sizer.capacity(), Vec::new());
        for _ in 0..MOST_INPUTS_FOR_A_BATCH {
            let big_maps = |maps: &VecDeque<Map>| {
                maps.iter().filter(|map| map.size().area() > SMALL_AREA).count()
            };
            let waiting = big_maps(&self.loose);
            file.extend(take(&mut self.loose, &mut capacity, filter));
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

    /// A batch of fresh maps of at most `most_cells`. It is empty if the filter admits none.
    pub fn fresh(&mut self, most_cells: usize, sizer: &BatchSizer, filter: SizeFilter) -> Vec<Map> {
        let most_cells = most_cells
            .min(filter.max_size.area())
            .min(filter.most_open_cells.map_or(usize::MAX, |most| 2 * most));
        let spare = self.spare.take().filter(|map| filter.admits(map));
        let mut draw = || fresh_map(most_cells, &mut self.random);
        let fresh = from_fn(|| (0..MOST_MISFITS).map(|_| draw()).find(|map| filter.admits(map)));
        let mut maps = spare.into_iter().chain(fresh).peekable();
        let batch = sizer.batch(&mut maps);
        let spare = maps.next();
        self.spare = spare;
        batch
    }
}

/// Takes from the front as many maps as there is room for, and drops those that the filter keeps out.
fn take(maps: &mut VecDeque<Map>, capacity: &mut Capacity, filter: SizeFilter) -> Vec<Map> {
    let len = maps.iter().take_while(|map| !filter.admits(map) || capacity.take(map)).count();
    maps.drain(..len).filter(|map| filter.admits(map)).collect()
}
