//! Maps from several inputs, a batch at a time, for any number of threads.
//!
//! Threads read the [parts](crate::parts) of ordinary files at the same time, and the parts are
//! then put in order. A pipe, an archive or an irregular file is read by one thread at a time.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use maltius_solver::{Layout, Map, MapReader, Place, ReadError};
use maltius_work::pipeline::{self, lock};

use crate::error::LoadError;
use crate::note::Note;
use crate::parts::{END, Part};
use crate::scan::Inputs;
use crate::source::Source;

/// The length of a map's text that is assumed until some maps have been read.
const GUESSED_MAP_BYTES: u64 = 64;
/// At most so many parts wait for an earlier part that is still being read.
const MOST_WAITING_PARTS: usize = 8;

/// Consecutive maps of one input.
#[derive(Clone, Debug, Default)]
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
    /// The place of each map, with lines counted from the end of `lines_before` earlier lines.
    places: Vec<Place>,
    lines_before: u64,
}

impl Batch {
    /// Where the map at this offset of the batch starts in its input.
    pub(crate) fn place(&self, offset: usize) -> Place {
        let place = self.places[offset];
        Place { line: self.lines_before + place.line, ..place }
    }
}

/// The path of an input that is worth reading in parts. For a single thread, one reader is quicker.
fn path_for_parts(source: &Source) -> Option<&Path> {
    match source {
        Source::Disk(path) if !pipeline::is_only_thread() => Some(path),
        _ => None,
    }
}

/// The [`Batch`]es of some inputs. At an error it first gives the maps before it, then the error,
/// and then it ends.
pub struct Batches<'a> {
    inputs: &'a Inputs,
    len: usize,
    takes_layouts: bool,
    total_bytes: Option<u64>,
    state: Mutex<State<'a>>,
    has_part: Condvar,
}

/// The number of an input, and an offset in it.
type Offset = (usize, u64);

#[derive(Default)]
struct State<'a> {
    /// Where the next batch starts, roughly.
    next: Offset,
    /// Where the next part that no thread has started on begins, roughly.
    unclaimed: Offset,
    /// The length of the input that `unclaimed` lies in, if that input can be read in parts.
    unclaimed_len: Option<u64>,
    /// The parts that have been read, by their rough starts. Each has its rough end.
    waiting: BTreeMap<Offset, (u64, Option<Part>)>,
    current: Current<'a>,
    error: Option<LoadError>,
    map_bytes: Option<u64>,
    batches_given: usize,
    maps_given: u64,
    bytes_read: Arc<AtomicU64>,
}

/// How much of the current input has been given out.
#[derive(Default)]
struct Current<'a> {
    maps: u64,
    /// The bytes and the lines that came in parts.
    bytes: u64,
    lines: u64,
    /// The reader of an input that cannot be read in parts.
    reader: Option<MapReader<'a>>,
}

impl<'a> Batches<'a> {
    /// Reads the inputs in order, in batches of about `len` maps.
    pub fn new(inputs: &'a Inputs, len: usize) -> Batches<'a> {
        Batches {
            inputs,
            len: len.max(1),
            takes_layouts: false,
            total_bytes: inputs.bytes(),
            state: Mutex::default(),
            has_part: Condvar::new(),
        }
    }

    /// Whether a map may lack its starts, for a caller who ignores them. It then gets
    /// [any starts](with_any_starts).
    pub fn taking_layouts(self, takes_layouts: bool) -> Batches<'a> {
        Batches { takes_layouts, ..self }
    }

    /// The next batch and its number, as [`pipeline::run_shared`] needs them. Many threads may call
    /// this at once.
    pub fn take_next(&self) -> Option<(usize, Result<Batch, LoadError>)> {
        let mut state = lock(&self.state);
        loop {
            if state.next.0 == self.inputs.len() {
                return state.error.take().map(|error| (state.batches_given, Err(error)));
            }
            if let Some(batch) = pipeline::serially(|| self.batch_at_hand(&mut state)) {
                state.batches_given += 1;
                return Some((state.batches_given - 1, Ok(batch)));
            }
            let Some((input, rough)) = pipeline::serially(|| self.claim(&mut state)) else {
                state = self.has_part.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            drop(state);
            let part = path_for_parts(&self.inputs[input].source)
                .and_then(|path| Part::read(path, rough.clone(), self.takes_layouts, self.len));
            state = lock(&self.state);
            if (input, rough.start) >= state.next {
                state.waiting.insert((input, rough.start), (rough.end, part));
            }
            self.has_part.notify_all();
        }
    }

    /// Chooses the next part to read, unless there is none or too many are waiting.
    fn claim(&self, state: &mut State) -> Option<(usize, Range<u64>)> {
        let (input, start) = state.unclaimed;
        let source = &self.inputs.get(input)?.source;
        if state.waiting.len() >= MOST_WAITING_PARTS && state.unclaimed != state.next {
            return None;
        }
        let end = start + self.len as u64 * state.map_bytes.unwrap_or(GUESSED_MAP_BYTES);
        if start == 0 {
            state.unclaimed_len = source.len().filter(|_| path_for_parts(source).is_some());
        }
        let has_more = state.unclaimed_len > Some(end);
        state.unclaimed = if has_more { (input, end) } else { (input + 1, 0) };
        Some((input, start..if has_more { end } else { END }))
    }

    /// The next batch, unless its part has yet to be read.
    fn batch_at_hand(&self, state: &mut State<'a>) -> Option<Batch> {
        let mut batch =
            Batch { input: state.next.0, first: state.current.maps, ..Batch::default() };
        let part = match state.current.reader {
            Some(_) => None,
            None => {
                let (end, part) = state.waiting.remove(&state.next)?;
                part.filter(|part| part.start == state.current.bytes).map(|part| (end, part))
            }
        };
        let has_ended = match part {
            Some((end, part)) => {
                state.accept(part, &mut batch);
                state.next.1 = end;
                Ok(end == END)
            }
            None => self.read_alone(state, &mut batch),
        };
        state.current.maps += batch.maps.len() as u64;
        match has_ended {
            Ok(false) => {}
            Ok(true) => state.move_to(batch.input + 1),
            Err(error) => {
                state.error = Some(error);
                state.move_to(self.inputs.len());
            }
        }
        state.maps_given += batch.maps.len() as u64;
        batch.estimated_total = self.total_bytes.map(|bytes| {
            let share_read = state.bytes_read.load(Ordering::Relaxed).max(1) as f64 / bytes as f64;
            (state.maps_given as f64 / share_read) as u64
        });
        Some(batch)
    }

    /// Fills the batch from one reader of the whole input, and returns whether the input has ended.
    fn read_alone(&self, state: &mut State<'a>, batch: &mut Batch) -> Result<bool, LoadError> {
        let (input, current) = (&self.inputs[batch.input], &mut state.current);
        let mut to_skip = 0;
        let reader = match &mut current.reader {
            Some(reader) => reader,
            // The reader passes over the maps that came in parts, so that its messages have the
            // right numbers.
            none => {
                to_skip = current.maps;
                state.bytes_read.fetch_sub(current.bytes, Ordering::Relaxed);
                none.insert(MapReader::new(Counted(input.open()?, state.bytes_read.clone())))
            }
        };
        batch.maps.reserve(self.len);
        batch.places.reserve(self.len);
        let mut has_ended = false;
        while batch.maps.len() < self.len {
            let Some(map) = next_map(reader, self.takes_layouts) else {
                has_ended = true;
                break;
            };
            let map = map.map_err(|error| input.blame(error))?;
            if to_skip > 0 {
                to_skip -= 1;
                continue;
            }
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
        Ok(has_ended)
    }
}

impl State<'_> {
    /// Makes the batch of the part that is next in the current input.
    fn accept(&mut self, part: Part, batch: &mut Batch) {
        (batch.maps, batch.places, batch.lines_before) =
            (part.maps, part.places, self.current.lines);
        self.bytes_read.fetch_add(part.len, Ordering::Relaxed);
        self.map_bytes = part.len.checked_div(batch.maps.len() as u64).or(self.map_bytes);
        self.current.bytes += part.len;
        self.current.lines += part.lines;
    }

    /// Goes on to the start of this input, and drops what is left of the earlier ones.
    fn move_to(&mut self, input: usize) {
        (self.next, self.current) = ((input, 0), Current::default());
        self.unclaimed = self.unclaimed.max(self.next);
        self.waiting = self.waiting.split_off(&self.next);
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
        self.take_next().map(|(_, batch)| batch)
    }
}

impl fmt::Debug for Batches<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Batches").field("len", &self.len).finish_non_exhaustive()
    }
}

/// A reader that adds up the bytes that it has given.
struct Counted<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Ordering::Relaxed))
    }
}
