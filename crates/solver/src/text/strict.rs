//! Reading maps exactly as a judge must send them.

use std::fmt;
use std::io::{BufRead, BufReader, Read};

use super::error::{Fault, Place, ReadError, fault, quoted};
use super::rows::{self, Rows};
use super::words::{LONGEST_WORD, Word};
use crate::{Cells, Dialect, Map, Size};

/// Streams the maps of a judge's input file, and stops with an error at the first byte that a judge
/// would not send, or the first map that is not [valid](Map::is_valid).
///
/// ```
/// use maltius_solver::{Dialect, StrictReader};
///
/// let is_valid = |text: &str| StrictReader::new(text.as_bytes(), Dialect::Zero).all(|map| map.is_ok());
/// assert!(is_valid("3 1\nQAE\n0 0\n"));
/// assert!(!is_valid("3 1\nQAE\n"));
/// ```
pub struct StrictReader<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    dialect: Dialect,
    lines_read: u64,
    maps_read: u64,
    is_done: bool,
}

impl fmt::Debug for StrictReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StrictReader").field("dialect", &self.dialect).finish_non_exhaustive()
    }
}

impl<'a> StrictReader<'a> {
    /// A reader of `input`, which need not be buffered.
    pub fn new(input: impl Read + 'a, dialect: Dialect) -> StrictReader<'a> {
        StrictReader {
            input: BufReader::new(Box::new(input)),
            dialect,
            lines_read: 0,
            maps_read: 0,
            is_done: false,
        }
    }

    fn place(&self) -> Place {
        Place { line: self.lines_read + 1, column: 1 }
    }

    fn read_map(&mut self) -> Result<Option<Map>, Fault> {
        let header = self.place();
        let Some(size) = self.read_size()? else {
            return if self.maps_read == 0 { Err(rows::no_maps(header)) } else { Ok(None) };
        };
        let mut rows = Rows::new(size, header);
        while !rows.is_complete() {
            let Some(row) = self.read_line()? else { return Err(rows.cut_off(self.place())) };
            let starts_with_a_digit = row.text.starts_with(|symbol: char| symbol.is_ascii_digit());
            if let Some(x) = row.text.find(' ').filter(|_| !starts_with_a_digit) {
                return Err(rows::spaces_between_cells(row.place.shifted(x)));
            }
            if let Some(x) = row.text.find(['e', 'q', 'a']).filter(|_| row.is_row()) {
                return fault(row.place.shifted(x), "a lower-case letter");
            }
            rows.push(&split(&row).0)?;
        }
        let map = rows.finish()?;
        for (side, start) in [("queen", map.queen()), ("army", map.army())] {
            let reach = Cells::from(start).flood(map.layout().open());
            if let Some(exit) = (*map.layout().exits() - reach).nth(0) {
                let place = Place { line: header.line + 1 + exit.y() as u64, column: 1 };
                return fault(
                    place.shifted(exit.x()),
                    format!("the {side} cannot reach this exit"),
                );
            }
        }
        Ok(Some(map))
    }

    /// `None` where the dialect lets the file end.
    fn read_size(&mut self) -> Result<Option<Size>, Fault> {
        let dialect = self.dialect;
        let Some(line) = self.read_line()? else {
            if dialect == Dialect::Zero && self.maps_read > 0 {
                return fault(self.place(), "the dialect `zero` ends with a line `0 0`");
            }
            return Ok(None);
        };
        let (width, height) = split(&line);
        rows::side(&width, "width")?;
        let Some(height) = height else {
            return fault(
                line.place,
                "expected `W H`, found one number; no dialect has a count of cases",
            );
        };
        let size = rows::size(&width, &height)?;
        if let Some(word) =
            [width, height].iter().find(|w| w.text.len() > 1 && w.text.starts_with('0'))
        {
            return fault(word.place, "a number with a leading zero");
        }
        match size {
            None if dialect != Dialect::Zero => fault(
                line.place,
                format!("`0 0` ends a file in the dialect `zero`, not in `{dialect}`"),
            ),
            None if !self.input.fill_buf()?.is_empty() => fault(self.place(), "text after `0 0`"),
            Some(_) if self.maps_read > 0 && !dialect.holds_many() => {
                fault(line.place, "a second map, but the dialect `single` has one in a file")
            }
            size => Ok(size),
        }
    }

    /// The next line, if it is printable ASCII with no spare space, and ends in LF.
    fn read_line(&mut self) -> Result<Option<Word>, Fault> {
        let (place, mut bytes) = (self.place(), Vec::with_capacity(32));
        if self.input.by_ref().take(LONGEST_WORD as u64).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        self.lines_read += 1;
        let has_line_end = bytes.pop_if(|last| *last == b'\n').is_some();
        if let Some(x) = bytes.iter().position(|byte| !(b' '..=b'~').contains(byte)) {
            return fault(place.shifted(x), stray_byte(&bytes[x..]));
        }
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let (x, cause) = match text.find("  ") {
            _ if text.len() == LONGEST_WORD => {
                (0, "the line is far too long; a row has at most 30 cells")
            }
            _ if text.is_empty() => (0, "a blank line"),
            _ if text.starts_with(' ') => (0, "a space at the start of the line"),
            _ if text.ends_with(' ') => (text.trim_end().len(), "a space at the end of the line"),
            Some(x) => (x + 1, "two spaces in a row"),
            None if !has_line_end => (text.len(), "the last line has no line end"),
            None => return Ok(Some(Word { text, place })),
        };
        fault(place.shifted(x), cause)
    }
}

/// A line, before and after its first space.
fn split(line: &Word) -> (Word, Option<Word>) {
    let word = |text: &str, x| Word { text: text.into(), place: line.place.shifted(x) };
    match line.text.split_once(' ') {
        Some((first, rest)) => (word(first, 0), Some(word(rest, first.len() + 1))),
        None => (word(&line.text, 0), None),
    }
}

fn stray_byte(bytes: &[u8]) -> String {
    match bytes {
        [b'\r', ..] => "a carriage return: lines end in LF alone".into(),
        [b'\t', ..] => "a tab".into(),
        [0xEF, 0xBB, 0xBF, ..] => "a byte-order mark".into(),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "the file is in UTF-16, not ASCII".into(),
        _ => {
            let symbol: String = String::from_utf8_lossy(bytes).chars().take(1).collect();
            format!("the character {} is not printable ASCII", quoted(&symbol))
        }
    }
}

impl Iterator for StrictReader<'_> {
    type Item = Result<Map, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_done {
            return None;
        }
        let result = self.read_map().map_err(|fault| fault.in_map(self.maps_read)).transpose();
        self.is_done = !matches!(result, Some(Ok(_)));
        self.maps_read += 1;
        result
    }
}
