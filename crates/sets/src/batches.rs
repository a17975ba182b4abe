//! Maps from several inputs, a batch at a time.

use std::fmt;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use maltius_solver::{Layout, Map, MapReader, Place, ReadError};
use maltius_work::words::counted;

use crate::error::LoadError;
use crate::input::Input;
use crate::note::Note;
use crate::scan::Inputs;

/// Consecutive maps of one input.
#[derive(Clone, Debug)]
pub struct Batch {
    /// The input's number.
    pub input: usize,
    /// The number of the batch's first map in that input.
    pub first: u64,
    /// The maps, of which there may be none.
    pub maps: Vec<Map>,
    /// The irregularities that the reader accepted, such as a title.
    pub notes: Vec<Note>,
    /// The maps in all the inputs, estimated from the bytes read so far, if their length is known.
    pub estimated_total: Option<u64>,
    places: Vec<Place>,
}

/// An iterator of [`Batch`]es. At an error it first yields the maps before it, then the error, and
/// then it ends.
pub struct Batches<'a> {
    inputs: &'a Inputs,
    len: usize,
    input: usize,
    reader: Option<MapReader<'a>>,
    index: u64,
    error: Option<LoadError>,
    total_bytes: Option<u64>,
    bytes_read: Arc<AtomicU64>,
    maps_read: u64,
    takes_layouts: bool,
}

impl<'a> Batches<'a> {
    /// Reads the inputs in order, in batches of at most `len` maps.
    pub fn new(inputs: &'a Inputs, len: usize) -> Batches<'a> {
        let (total_bytes, bytes_read) = (inputs.bytes(), Arc::default());
        Batches {
            inputs,
            len: len.max(1),
            input: 0,
            reader: None,
            index: 0,
            error: None,
            total_bytes,
            bytes_read,
            maps_read: 0,
            takes_layouts: false,
        }
    }

    /// Whether a map may lack its starts, for a caller who ignores them. It then gets
    /// [any starts](with_any_starts).
    pub fn taking_layouts(self, takes_layouts: bool) -> Batches<'a> {
        Batches { takes_layouts, ..self }
    }

    fn fill(&mut self, batch: &mut Batch) -> Result<(), LoadError> {
        let input = &self.inputs[self.input];
        let reader = match &mut self.reader {
            Some(reader) => reader,
            none => none.insert(MapReader::new(Counted(input.open()?, self.bytes_read.clone()))),
        };
        let mut has_ended = false;
        while batch.maps.len() < self.len {
            let Some(map) = next_map(reader, self.takes_layouts) else {
                has_ended = true;
                break;
            };
            let map = map.map_err(|error| input.blame(error))?;
            let place = reader.place();
            batch.maps.push(
                map.map_err(|cause| LoadError::Unusable(format!("{input}:{place}: {cause}")))?,
            );
            batch.places.push(place);
            reader.read_at_hand(self.len, &mut batch.maps, &mut batch.places);
            // The batch ends early, because the writer may wait for these answers before it sends
            // more.
            if reader.is_drained() {
                break;
            }
        }
        batch.notes = input.take_notes(reader);
        self.index += batch.maps.len() as u64;
        if has_ended {
            (self.input, self.reader, self.index) = (self.input + 1, None, 0);
        }
        Ok(())
    }
}

/// The reader's next map. If `takes_layouts` is set, a layout gets [any starts](with_any_starts),
/// or gives the inner error.
#[inline]
pub fn next_map(
    reader: &mut MapReader,
    takes_layouts: bool,
) -> Option<Result<Result<Map, &'static str>, ReadError>> {
    if !takes_layouts {
        return reader.next().map(|map| map.map(Ok));
    }
    Some(reader.next_layout()?.map(|(layout, map)| map.map_or_else(|| with_any_starts(layout), Ok)))
}

/// A map on this layout, with the starts on its first two floor cells.
pub fn with_any_starts(layout: Layout) -> Result<Map, &'static str> {
    let floor = layout.floor();
    let map =
        floor.nth(0).zip(floor.nth(1)).and_then(|(queen, army)| Map::new(layout, queen, army).ok());
    map.ok_or("the map needs at least two floor cells for the queen and the army to start on")
}

impl Iterator for Batches<'_> {
    type Item = Result<Batch, LoadError>;

    fn next(&mut self) -> Option<Result<Batch, LoadError>> {
        if self.input == self.inputs.len() {
            return self.error.take().map(Err);
        }
        let mut batch = Batch {
            input: self.input,
            first: self.index,
            maps: Vec::with_capacity(self.len),
            notes: Vec::new(),
            estimated_total: None,
            places: Vec::with_capacity(self.len),
        };
        if let Err(error) = self.fill(&mut batch) {
            (self.input, self.error) = (self.inputs.len(), Some(error));
        }
        self.maps_read += batch.maps.len() as u64;
        if let Some(bytes) = self.total_bytes {
            let share_read = self.bytes_read.load(Ordering::Relaxed).max(1) as f64 / bytes as f64;
            batch.estimated_total = Some((self.maps_read as f64 / share_read) as u64);
        }
        Some(Ok(batch))
    }
}

impl fmt::Debug for Batches<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batches").field("maps_read", &self.maps_read).finish_non_exhaustive()
    }
}

/// A reader that adds up the bytes that it has given.
struct Counted<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Ordering::Relaxed))
    }
}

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
            self.first_few.push((batch.input, batch.first + offset as u64, batch.places[offset]));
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
