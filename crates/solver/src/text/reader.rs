//! Reading maps from files as people really have them.

use std::fmt;
use std::io::{self, Read};
use std::str::FromStr;

use super::clean::{self, Board};
use super::error::{Fault, Place, ReadError, Warning, fault};
use super::preamble;
use super::rows::{self, Rows};
use super::words::{Word, Words};
use crate::vector::{Cpu, Task, Vector};
use crate::{Layout, Map};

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
    cpu: Cpu,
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
            cpu: Cpu::avx512().or(Cpu::avx2()).unwrap_or(Cpu::PORTABLE),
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

    /// The place of the first character that has not been read.
    pub fn unread_place(&self) -> Place {
        self.words.place()
    }

    /// The warnings that have come up since the last call. A text gives at most three.
    pub fn take_warnings(&mut self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings)
    }

    /// Whether all input at hand is used up, so that asking for the next map may have to wait.
    pub fn is_drained(&mut self) -> bool {
        self.words.is_drained()
    }

    /// The next map, or the next layout if a start is missing from it.
    ///
    /// It reads as [`Iterator::next`] does, but a missing `Q` or `A` is no error. The map is then
    /// `None`, and a lone start counts as floor.
    pub fn next_layout(&mut self) -> Option<Result<(Layout, Option<Map>), ReadError>> {
        match self.read_clean(true) {
            Ok(Some((layout, starts))) => {
                Some(Ok((layout, starts.map(|[queen, army]| Map { layout, queen, army }))))
            }
            Ok(None) => self.read_words(Rows::finish_layout),
            Err(error) => Some(Err(error.into())),
        }
    }

    /// Adds the next maps to `maps` and their places to `places`, until `maps` has `len` of them.
    ///
    /// This is quicker than [`Iterator::next`], but it stops before any map that it would have to
    /// wait for, or that is not written just as a judge writes it. `next` reads such a map.
    pub fn read_at_hand(&mut self, len: usize, maps: &mut Vec<Map>, places: &mut Vec<Place>) {
        self.cpu.run(ReadAtHand { reader: self, len, maps, places });
    }

    /// The next board, if the quick way takes it.
    fn read_clean(&mut self, takes_layouts: bool) -> io::Result<Option<Board>> {
        loop {
            let board = self.cpu.run(ReadClean { reader: self, takes_layouts });
            // The buffer's end cuts through one map in seventy, and those need not go the slow way.
            if board.is_some()
                || self.is_done
                || !self.words.may_hold_a_cut_map()
                || !self.words.refill().inspect_err(|_| self.is_done = true)?
            {
                return Ok(board);
            }
        }
    }

    /// The next map, by way of its words. Unlike the quick way, this takes any text.
    #[inline(never)]
    fn read_words<T>(
        &mut self,
        finish: fn(Rows) -> Result<T, Fault>,
    ) -> Option<Result<T, ReadError>> {
        if self.is_done {
            return None;
        }
        let result = self.read_any().and_then(|rows| rows.map(finish).transpose());
        let result = result.map_err(|fault| fault.in_map(self.maps_read)).transpose();
        self.is_done = !matches!(result, Some(Ok(_)));
        self.maps_read += 1;
        result
    }

    /// The rows of the next map, or `None` at the end of the text.
    fn read_any(&mut self) -> Result<Option<Rows>, Fault> {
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

    fn read_rows(&mut self, mut rows: Rows) -> Result<Rows, Fault> {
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
        Ok(rows)
    }
}

impl Iterator for MapReader<'_> {
    type Item = Result<Map, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.read_clean(false) {
            Ok(Some((layout, Some([queen, army])))) => Some(Ok(Map { layout, queen, army })),
            Ok(_) => self.read_words(Rows::finish),
            Err(error) => Some(Err(error.into())),
        }
    }
}

/// Reads the next board the quick way, if it is at hand and that way takes it.
struct ReadClean<'a, 'b> {
    reader: &'a mut MapReader<'b>,
    takes_layouts: bool,
}

impl Task for ReadClean<'_, '_> {
    type Output = Option<Board>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<Board> {
        let ReadClean { reader, takes_layouts } = self;
        if reader.is_done {
            return None;
        }
        let ((layout, starts), bytes) = clean::parse::<V>(reader.words.unread())?;
        if starts.is_none() && !takes_layouts {
            return None;
        }
        reader.latest = reader.words.place();
        reader.words.skip_lines(bytes, layout.size().height() + 1);
        reader.maps_read += 1;
        Some((layout, starts))
    }
}

/// See [`MapReader::read_at_hand`].
struct ReadAtHand<'a, 'b> {
    reader: &'a mut MapReader<'b>,
    len: usize,
    maps: &'a mut Vec<Map>,
    places: &'a mut Vec<Place>,
}

impl Task for ReadAtHand<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let ReadAtHand { reader, len, maps, places } = self;
        while maps.len() < len
            && let Some((layout, Some([queen, army]))) =
                (ReadClean { reader, takes_layouts: false }).run::<V>()
        {
            maps.push(Map { layout, queen, army });
            places.push(reader.latest);
        }
    }
}

impl FromStr for Map {
    type Err = ReadError;

    /// Reads a text that holds exactly one map, as tolerantly as [`MapReader`].
    fn from_str(text: &str) -> Result<Map, ReadError> {
        only_one(text, |reader| reader.next())
    }
}

impl FromStr for Layout {
    type Err = ReadError;

    /// Reads a text that holds exactly one map, with or without its starts.
    fn from_str(text: &str) -> Result<Layout, ReadError> {
        only_one(text, |reader| reader.next_layout()).map(|(layout, _)| layout)
    }
}

fn only_one<T>(
    text: &str,
    next: fn(&mut MapReader) -> Option<Result<T, ReadError>>,
) -> Result<T, ReadError> {
    let mut reader = MapReader::new(text.as_bytes());
    let first = next(&mut reader).expect("a text without maps gives an error")?;
    match next(&mut reader).transpose()? {
        None => Ok(first),
        Some(_) => Err(Fault::At(reader.place(), "expected only one map".into()).in_map(1)),
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    type Read<T = Map> = Result<(T, Place), String>;

    /// Each map with its place, up to the first error, and then the warnings.
    fn read<T>(
        text: &[u8],
        cpu: Cpu,
        next: fn(&mut MapReader) -> Option<Result<T, ReadError>>,
    ) -> (Vec<Read<T>>, Vec<Warning>) {
        let mut reader = MapReader { cpu, ..MapReader::new(text) };
        let maps = std::iter::from_fn(|| {
            Some(next(&mut reader)?.map(|map| (map, reader.place())).map_err(|e| e.to_string()))
        });
        (maps.collect(), reader.take_warnings())
    }

    /// Like [`read`], but takes all the maps that it can with [`MapReader::read_at_hand`].
    fn read_in_batches(text: &[u8], cpu: Cpu) -> (Vec<Read>, Vec<Warning>) {
        let (mut reader, mut all) = (MapReader { cpu, ..MapReader::new(text) }, Vec::new());
        while let Some(map) = reader.next() {
            all.push(map.map(|map| (map, reader.place())).map_err(|e| e.to_string()));
            let (mut maps, mut places) = (Vec::new(), Vec::new());
            reader.read_at_hand(2, &mut maps, &mut places);
            assert!(maps.len() <= 2 && maps.len() == places.len());
            all.extend(maps.into_iter().zip(places).map(Ok));
        }
        (all, reader.take_warnings())
    }

    /// Gives the number of bytes that the quick way takes.
    struct Parse<'a>(&'a [u8]);

    impl Task for Parse<'_> {
        type Output = Option<usize>;

        fn run<V: Vector>(self) -> Option<usize> {
            clean::parse::<V>(self.0).map(|(_, bytes)| bytes)
        }
    }

    #[test]
    fn the_quick_way_agrees_with_the_careful_one_on_every_size_and_any_damage() {
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut below = |bound: usize| rng.next_u32() as usize % bound;
        let sizes = (1..=30).flat_map(|width| (1..=30).map(move |height| (width, height)));
        for (width, height) in sizes.filter(|(width, height)| width * height >= 3) {
            let mut cells: Vec<_> = (0..width * height).map(|_| b"....#E"[below(6)]).collect();
            cells[..3].copy_from_slice(b"QAE");
            (0..3).for_each(|place| cells.swap(place, below(width * height)));
            let line_end: &[u8] = [b"\n".as_slice(), b"\r\n"][below(2)];
            let header = format!("{width} {height}");
            let lines = [header.as_bytes()].into_iter().chain(cells.chunks(width));
            let clean: Vec<u8> = lines.flat_map(|line| [line, line_end].concat()).collect();
            let as_floor = |&byte: &u8| if b"QA".contains(&byte) { b'.' } else { byte };
            let layout: Vec<u8> = clean.iter().map(as_floor).collect();
            for text in [&clean, &layout] {
                assert!(Cpu::all().all(|cpu| cpu.run(Parse(text)) == Some(text.len())), "{header}");
            }

            for damage in 0..8 {
                let board = |_| if below(4) == 0 { &layout[..] } else { &clean[..] };
                let mut text =
                    (0..1 + (width + damage) % 3).map(board).collect::<Vec<_>>().concat();
                let (place, byte) = (below(text.len()), b"QAE#.\n\r q0\0\xAE"[below(12)]);
                match damage {
                    0 => {}
                    1 => text.truncate(place),
                    2 => _ = text.remove(place),
                    3 => text.insert(place, byte),
                    _ => text[place] = byte,
                }
                let careful = read(&text, Cpu::PORTABLE, |reader| reader.read_words(Rows::finish));
                let layouts =
                    read(&text, Cpu::PORTABLE, |reader| reader.read_words(Rows::finish_layout));
                for cpu in Cpu::all() {
                    let quick = read(&text, cpu, |reader| reader.next_layout());
                    assert_eq!(quick, layouts, "{cpu:?}\n{}", text.escape_ascii());
                    let quick = read_in_batches(&text, cpu);
                    assert_eq!(quick, careful, "{cpu:?}\n{}", text.escape_ascii());
                    let quick = read(&text, cpu, |reader| reader.next());
                    assert_eq!(quick, careful, "{cpu:?}\n{}", text.escape_ascii());
                }
            }
        }
    }
}
