//! Reading a large file in parts, so that several threads can share the work.
//!
//! A part is read as if it were a file of its own. That gives the same maps as one reader of the
//! whole file would find, provided that every part starts with a map's size, and that no part gives
//! an error or a warning. Any other file is left to one reader, which words the messages.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::Path;

use maltius_solver::{Map, MapReader, Place, Tile};

use crate::batches::next_map;

/// The start of the next map is sought in so many bytes, which hold at least two maps.
const WINDOW: u64 = 2048;
/// A part with more maps than this is given up, so that memory stays bounded.
const MOST_MAPS: usize = 8192;
/// The offset that stands for the end of a file, however long it is.
pub(crate) const END: u64 = u64::MAX;

/// Consecutive maps of a file.
#[derive(Default)]
pub(crate) struct Part {
    /// The offset and the number of the bytes that the maps were read from.
    pub(crate) start: u64,
    pub(crate) len: u64,
    pub(crate) maps: Vec<Map>,
    /// The place of each map, with lines counted from the part's start.
    pub(crate) places: Vec<Place>,
    /// The number of line ends in the part.
    pub(crate) lines: u64,
}

impl Part {
    /// Reads the maps from the first one after `rough.start` up to the first one after `rough.end`.
    /// Returns `None` at any irregularity. About `expected_maps` maps fit without a reallocation.
    pub(crate) fn read(
        path: &Path,
        rough: Range<u64>,
        takes_layouts: bool,
        expected_maps: usize,
    ) -> Option<Part> {
        let mut file = File::open(path).ok()?;
        let file_len = file.metadata().ok()?.len();
        let (start, end) = (next_start(&mut file, rough.start)?, next_start(&mut file, rough.end)?);
        if start >= end {
            return Some(Part { start: start.min(file_len), ..Part::default() });
        }
        file.seek(SeekFrom::Start(start)).ok()?;
        let mut reader = MapReader::new(file.take(end - start));
        let room = expected_maps + expected_maps / 4;
        let (mut maps, mut places) = (Vec::with_capacity(room), Vec::with_capacity(room));
        while let Some(map) = next_map(&mut reader, takes_layouts) {
            match map {
                Ok(Ok(map)) if maps.len() < MOST_MAPS => maps.push(map),
                _ => return None,
            }
            places.push(reader.place());
            reader.read_at_hand(MOST_MAPS, &mut maps, &mut places);
        }
        let (len, lines) = (end.min(file_len).checked_sub(start)?, reader.unread_place().line - 1);
        reader.take_warnings().is_empty().then_some(Part { start, len, maps, places, lines })
    }
}

/// The offset of the first line after `offset` that follows a row of cells and starts with a width.
/// The two ends of the file count as such offsets too.
fn next_start(file: &mut File, offset: u64) -> Option<u64> {
    if offset == 0 || offset == END {
        return Some(offset);
    }
    let mut window = Vec::with_capacity(WINDOW as usize);
    file.seek(SeekFrom::Start(offset)).ok()?;
    file.take(WINDOW).read_to_end(&mut window).ok()?;
    let follows_row = |place: usize| {
        let last = window[..place].trim_ascii_end().last();
        last.is_some_and(|&byte| Tile::from_symbol(byte.into()).is_some())
    };
    let is_start = |&place: &usize| {
        matches!(window[place], b'1'..=b'9') && window[place - 1] == b'\n' && follows_row(place)
    };
    match (1..window.len()).find(is_start) {
        Some(place) => Some(offset + place as u64),
        None => (window.len() < WINDOW as usize).then_some(END),
    }
}
