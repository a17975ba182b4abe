//! Splitting a stream into words, in bounded memory.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::clean;
use super::decode::{decoded, is_stray};
use super::error::{Fault, Place, fault};
use crate::Tile;

const BUFFER_LEN: usize = 64 << 10;
/// Far longer than a row, so that a row that is merely too long gets its own message.
pub(super) const LONGEST_WORD: usize = 200;

/// A run of characters between white space.
pub(super) struct Word {
    pub(super) text: String,
    pub(super) place: Place,
}

impl Word {
    /// A number too big for the type is taken as the biggest.
    pub(super) fn number(&self) -> Option<u64> {
        let is_number = !self.text.is_empty() && self.text.bytes().all(|b| b.is_ascii_digit());
        is_number.then(|| self.text.parse().unwrap_or(u64::MAX))
    }

    pub(super) fn is_row(&self) -> bool {
        self.text.chars().all(|symbol| Tile::from_symbol(symbol).is_some())
    }
}

pub(super) struct Words<'a> {
    input: Box<dyn Read + Send + 'a>,
    buffer: Box<[u8]>,
    start: usize,
    end: usize,
    /// The place of the next byte.
    place: Place,
    follows_cr: bool,
    follows_zero: bool,
    has_ended: bool,
    peeked: VecDeque<Word>,
}

impl<'a> Words<'a> {
    pub(super) fn new(input: impl Read + Send + 'a) -> Words<'a> {
        Words {
            input: Box::new(decoded(input)),
            buffer: vec![0; BUFFER_LEN].into(),
            start: 0,
            end: 0,
            place: Place { line: 1, column: 1 },
            follows_cr: false,
            follows_zero: false,
            has_ended: false,
            peeked: VecDeque::new(),
        }
    }

    pub(super) fn place(&self) -> Place {
        self.place
    }

    pub(super) fn next(&mut self) -> Result<Option<Word>, Fault> {
        self.peek(0)?;
        Ok(self.peeked.pop_front())
    }

    /// The word that has `skip` others before it.
    pub(super) fn peek(&mut self, skip: usize) -> Result<Option<&Word>, Fault> {
        while self.peeked.len() <= skip {
            match self.scan()? {
                Some(word) => self.peeked.push_back(word),
                None => break,
            }
        }
        Ok(self.peeked.get(skip))
    }

    /// The bytes at hand from the next word on. It never waits for input.
    #[inline]
    pub(super) fn unread(&mut self) -> &[u8] {
        if !self.peeked.is_empty() {
            return &[];
        }
        while self.start < self.end && self.buffer[self.start].is_ascii_whitespace() {
            self.advance(char::from(self.buffer[self.start]), 1);
        }
        &self.buffer[self.start..self.end]
    }

    pub(super) fn is_drained(&mut self) -> bool {
        self.peeked.is_empty() && self.unread().is_empty()
    }

    /// Whether the bytes at hand are few, and stop inside a line or are none at all. More must
    /// then be coming, so waiting for them holds up no one who types.
    pub(super) fn may_hold_a_cut_map(&mut self) -> bool {
        let unread = self.unread();
        unread.len() < clean::LONGEST && !unread.ends_with(b"\n") && self.peeked.is_empty()
    }

    /// Passes over bytes of [`Words::unread`] that are whole lines ending in LF.
    #[inline]
    pub(super) fn skip_lines(&mut self, bytes: usize, lines: usize) {
        self.start += bytes;
        self.place = Place { line: self.place.line + lines as u64, column: 1 };
        (self.follows_cr, self.follows_zero) = (false, false);
    }

    /// Waits for more bytes. False at the end of input.
    pub(super) fn refill(&mut self) -> io::Result<bool> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        while !self.has_ended {
            match self.input.read(&mut self.buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
                Ok(0) => self.has_ended = true,
                Ok(count) => {
                    self.end += count;
                    break;
                }
            }
        }
        Ok(!self.has_ended)
    }

    fn scan(&mut self) -> Result<Option<Word>, Fault> {
        let (mut word, mut length) = (Word { text: String::new(), place: self.place }, 0);
        while let Some((symbol, bytes)) = self.peek_char()? {
            // ASCII in UTF-16 with no byte-order mark has a zero byte beside each character.
            if symbol == '\0' && !self.follows_zero {
                (self.start, self.follows_zero) = (self.start + 1, true);
                continue;
            }
            let is_space = symbol.is_whitespace() || is_stray(symbol);
            if is_space && length > 0 {
                break;
            }
            self.advance(symbol, bytes);
            if is_space {
                word.place = self.place;
            } else if symbol == '\0' {
                return fault(word.place.shifted(length), "a zero byte: this is not a text file");
            } else if length == LONGEST_WORD {
                let cause =
                    format!("a word of over {LONGEST_WORD} characters; a row has at most 30");
                return fault(word.place, cause);
            } else {
                word.text.push(symbol);
                length += 1;
            }
        }
        Ok((length > 0).then_some(word))
    }

    /// The next character and its length in bytes. A lone byte 0xA0 is a non-breaking space, as
    /// Windows saves it.
    fn peek_char(&mut self) -> io::Result<Option<(char, usize)>> {
        loop {
            let bytes = &self.buffer[self.start..self.end.min(self.start + 4)];
            let is_cut = bytes.len() < 4 && !bytes.first().is_some_and(u8::is_ascii);
            if is_cut && !self.has_ended {
                self.refill()?;
                continue;
            }
            return Ok(bytes.utf8_chunks().next().map(|chunk| {
                match chunk.valid().chars().next() {
                    Some(symbol) => (symbol, symbol.len_utf8()),
                    None if bytes[0] == 0xA0 => (' ', 1),
                    None => (char::REPLACEMENT_CHARACTER, 1),
                }
            }));
        }
    }

    #[inline]
    fn advance(&mut self, symbol: char, bytes: usize) {
        self.start += bytes;
        match symbol {
            '\n' if self.follows_cr => {}
            '\n' | '\r' => self.place = Place { line: self.place.line + 1, column: 1 },
            '\u{feff}' => {}
            _ => self.place.column += 1,
        }
        (self.follows_cr, self.follows_zero) = (symbol == '\r', false);
    }
}
