//! Maps from several inputs, a batch at a time.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;
use maltius_solver::{Map, MapReader, Place};

use super::{Input, Inputs};
use crate::message;
use crate::progress::Progress;

/// Consecutive maps of one input.
pub struct Batch {
    /// The input's number.
    pub input: usize,
    /// The first map's number in it.
    pub first: u64,
    pub maps: Vec<Map>,
    places: Vec<Place>,
}

/// Reads [`Batch`]es. The maps before a fault come first, and then its error, which is the end.
pub struct Batches<'a> {
    inputs: &'a Inputs,
    len: usize,
    input: usize,
    reader: Option<MapReader<'a>>,
    index: u64,
    error: Option<anyhow::Error>,
    progress: &'a Progress,
    total_bytes: Option<u64>,
    bytes_read: Arc<AtomicU64>,
    maps_read: u64,
}

impl<'a> Batches<'a> {
    /// Keeps the total of `progress`, in maps, estimated from the bytes read.
    pub fn new(inputs: &'a Inputs, len: usize, progress: &'a Progress) -> Batches<'a> {
        let (total_bytes, bytes_read) = (inputs.bytes(), Arc::default());
        Batches {
            inputs,
            len,
            input: 0,
            reader: None,
            index: 0,
            error: None,
            progress,
            total_bytes,
            bytes_read,
            maps_read: 0,
        }
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<()> {
        let input = &self.inputs[self.input];
        let reader = match &mut self.reader {
            Some(reader) => reader,
            none => none.insert(MapReader::new(Counted(input.open()?, self.bytes_read.clone()))),
        };
        let mut has_ended = false;
        while batch.maps.len() < self.len {
            let Some(map) = reader.next() else {
                has_ended = true;
                break;
            };
            batch.maps.push(map.map_err(|error| input.blame(error))?);
            batch.places.push(reader.place());
            // Someone may be waiting for these answers before sending more.
            if reader.is_drained() {
                break;
            }
        }
        input.pass_on_warnings(reader);
        self.index += batch.maps.len() as u64;
        if has_ended {
            (self.input, self.reader, self.index) = (self.input + 1, None, 0);
        }
        Ok(())
    }
}

impl Iterator for Batches<'_> {
    type Item = Result<Batch>;

    fn next(&mut self) -> Option<Result<Batch>> {
        if self.input == self.inputs.len() {
            return self.error.take().map(Err);
        }
        let (maps, places) = (Vec::with_capacity(self.len), Vec::with_capacity(self.len));
        let mut batch = Batch { input: self.input, first: self.index, maps, places };
        if let Err(error) = self.fill(&mut batch) {
            (self.input, self.error) = (self.inputs.len(), Some(error));
        }
        self.maps_read += batch.maps.len() as u64;
        if let Some(bytes) = self.total_bytes {
            let share_read = self.bytes_read.load(Ordering::Relaxed).max(1) as f64 / bytes as f64;
            self.progress.set_total((self.maps_read as f64 / share_read) as u64);
        }
        Some(Ok(batch))
    }
}

struct Counted<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Ordering::Relaxed))
    }
}

/// Maps with an exit out of reach. They are solved, but the first few get a warning.
#[derive(Default)]
pub struct OutOfReach {
    /// Each one's input, number and place.
    first_few: Vec<(usize, u64, Place)>,
    count: u64,
}

impl OutOfReach {
    const SHOWN: usize = 5;

    /// Notes the batch's map at this offset.
    pub fn add(&mut self, batch: &Batch, offset: usize) {
        self.count += 1;
        if self.first_few.len() < OutOfReach::SHOWN {
            self.first_few.push((batch.input, batch.first + offset as u64, batch.places[offset]));
        }
    }

    /// Takes in those of a later batch, and warns.
    pub fn report(&mut self, later: OutOfReach, inputs: &[Input]) {
        let room = OutOfReach::SHOWN.saturating_sub(self.count as usize);
        for (input, index, place) in later.first_few.into_iter().take(room) {
            let input = &inputs[input];
            message::warning(format_args!(
                "{input}:{place}: map {index}: a side cannot reach every exit; it is solved, but is no valid input for a judge"
            ));
        }
        self.count += later.count;
    }

    /// Warns of those that were not shown.
    pub fn finish(self) {
        if let Some(more @ 1..) = self.count.checked_sub(OutOfReach::SHOWN as u64) {
            message::warning(format_args!(
                "an exit is out of reach in {}",
                message::counted(more, "more map")
            ));
        }
    }
}
