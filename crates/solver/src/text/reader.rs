//! Reading maps from files as people really have them.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::error::{Fault, Place, ReadError, Warning, fault};
use super::rows::{self, Rows};
use super::words::{Word, Words};
use super::{clean, preamble};
use crate::Map;

/// Streams the maps of a text in any dialect, in bounded memory.
///
/// It takes UTF-8 or UTF-16, any line ends, any white space between rows, and lower-case letters.
/// A title, a count of cases and maps after `0 0` give a [warning](MapReader::take_warnings).
/// Anything else is an error, which ends the stream. So is a text with no maps.
///
/// ```
/// use maltius_solver::MapReader;
///
/// let mut reader = MapReader::new("Sample Input\r\n3 1\r\nqae\r\n3 1 AQE 0 0".as_bytes());
/// assert_eq!(reader.by_ref().collect::<Result<Vec<_>, _>>()?.len(), 2);
/// assert_eq!(reader.take_warnings()[0].to_string(), "1:1: skipped `Sample Input` as a title");
/// # Ok::<(), maltius_solver::ReadError>(())
/// ```
pub struct MapReader<'a> {
    words: Words<'a>,
    maps_read: u64,
    latest: Place,
    announced: Option<(u64, Place)>,
    warnings: Vec<Warning>,
    has_warned_of_terminator: bool,
    is_done: bool,
}

impl fmt::Debug for MapReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MapReader").field("place", &self.words.place()).finish_non_exhaustive()
    }
}

impl<'a> MapReader<'a> {
    /// A reader of `input`, which need not be buffered.
    pub fn new(input: impl Read + Send + 'a) -> MapReader<'a> {
        let words = Words::new(input);
        MapReader {
            latest: words.place(),
            words,
            maps_read: 0,
            announced: None,
            warnings: Vec::new(),
            has_warned_of_terminator: false,
            is_done: false,
        }
    }

    /// Where the latest map starts.
    pub fn place(&self) -> Place {
        self.latest
    }

    /// The warnings that have come up since the last call. A text gives at most three.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    /// Whether all input at hand is used up, so that asking for the next map may have to wait.
    pub fn is_drained(&mut self) -> bool {
        self.words.is_drained()
    }

    #[inline]
    fn read_clean(&mut self) -> Option<Map> {
        let (map, bytes) = clean::parse(self.words.unread())?;
        self.latest = self.words.place();
        self.words.skip_lines(bytes, map.size().height() + 1);
        Some(map)
    }

    fn read_any(&mut self) -> Result<Option<Map>, Fault> {
        // The buffer's end cuts through one map in seventy, and those need not go the slow way.
        while self.words.may_hold_a_cut_map() && self.words.refill()? {
            if let Some(map) = self.read_clean() {
                return Ok(Some(map));
            }
        }
        if self.maps_read == 0 {
            self.announced = preamble::skip(&mut self.words, &mut self.warnings)?;
        }
        let mut terminator = None;
        while let Some(width) = self.words.next()? {
            rows::side(&width, "width")?;
            let Some(height) = self.words.next()? else {
                return fault(
                    self.words.place(),
                    "the file is cut off: it ends after this map's width",
                );
            };
            let Some(size) = rows::size(&width, &height)? else {
                terminator = Some(width.place);
                continue;
            };
            if let Some(place) = terminator.filter(|_| !self.has_warned_of_terminator) {
                self.has_warned_of_terminator = true;
                let message = "maps follow this `0 0`: they are read, but a judge would stop here";
                self.warnings.push(Warning { place, message: message.into() });
            }
            self.latest = width.place;
            return self.read_rows(Rows::new(size, width.place)).map(Some);
        }
        match self.announced {
            _ if self.maps_read == 0 => Err(rows::no_maps(self.words.place())),
            Some((count, place)) if count != self.maps_read => {
                let cause =
                    format!("the count of cases is {count}, but the file has {}", self.maps_read);
                fault(place, cause)
            }
            _ => Ok(None),
        }
    }

    fn read_rows(&mut self, mut rows: Rows) -> Result<Map, Fault> {
        while !rows.is_complete() {
            let Some(row) = self.words.next()? else {
                return Err(rows.cut_off(self.words.place()));
            };
            if row.is_row() && row.text.len() < rows.size().width() {
                let end = row.place.shifted(row.text.len());
                let missing = rows.size().width() - row.text.len();
                let continues_row = |next: &Word| {
                    next.place.line == end.line && next.text.len() <= missing && next.is_row()
                };
                match self.words.peek(0)?.map(continues_row) {
                    Some(true) => return Err(rows::spaces_between_cells(end)),
                    None if self.words.place() == end => return Err(rows.cut_off(end)),
                    _ => {}
                }
            }
            rows.push(&row)?;
        }
        rows.finish()
    }
}

impl Iterator for MapReader<'_> {
    type Item = Result<Map, ReadError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let result = match self.read_clean() {
            Some(map) => Some(Ok(map)),
            None => self.read_any().map_err(|fault| fault.in_map(self.maps_read)).transpose(),
        };
        self.is_done = !matches!(result, Some(Ok(_)));
        self.maps_read += 1;
        result
    }
}

impl FromStr for Map {
    type Err = ReadError;

    /// Reads a text that holds exactly one map, as tolerantly as [`MapReader`].
    fn from_str(text: &str) -> Result<Map, ReadError> {
        let mut reader = MapReader::new(text.as_bytes());
        let map = reader.next().expect("a text without maps gives an error")?;
        match reader.next().transpose()? {
            None => Ok(map),
            Some(_) => Err(Fault::At(reader.place(), "expected only one map".into()).in_map(1)),
        }
    }
}
