//! What a file holds, judged by its first bytes.

use std::io::Read;

use infer::MatcherType;
use maltius_solver::{MapReader, Tile, decoded, is_stray};

/// So many bytes are examined. They are enough for the longest title and one map in UTF-16.
pub const HEAD_LEN: usize = 16 << 10;

/// Words that start or fill an answer, in small letters. `cannot` is a common slip.
const ANSWER_PHRASES: [&str; 4] =
    ["queen can escape", "army can catch", "queen can not", "queen cannot"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// The text starts with a map that can be read.
    Maps,
    /// The text starts like a map, but has a fault.
    BrokenMaps,
    /// The text has something like a map further down.
    BuriedMaps,
    Answers,
    /// Any other text, or nothing at all.
    Other,
    Gzip,
    Zip,
    Tar,
    /// A problem in FPS XML.
    Fps,
    /// Another type of file, by its usual extension.
    Foreign(&'static str),
}

impl Content {
    pub fn of(head: &[u8]) -> Content {
        let kind = infer::get(head).filter(|kind| kind.matcher_type() != MatcherType::Text);
        match kind.map(|kind| kind.extension()) {
            Some("gz") => Content::Gzip,
            Some("zip") => Content::Zip,
            Some("tar") => Content::Tar,
            // Some file types are recognised by only two letters, and a title may start with those
            // too.
            _ if MapReader::new(head).next().is_some_and(|map| map.is_ok()) => Content::Maps,
            Some(kind) => Content::Foreign(kind),
            None => Content::of_text(&answer_text(head)),
        }
    }

    fn of_text(text: &str) -> Content {
        let text = text.trim_start();
        let first_line = text.lines().next().unwrap_or_default().to_lowercase();
        let words: Vec<&str> = text.split_whitespace().collect();
        let is_number = |word: &str| word.parse::<i64>().is_ok();
        let is_like_row = |word: &str| {
            let tiles = word.chars().filter_map(Tile::from_symbol).count();
            3 * tiles >= 2 * word.chars().count()
        };
        let first_map = (words.windows(3))
            .position(|words| is_number(words[0]) && is_number(words[1]) && is_like_row(words[2]));
        match first_map {
            _ if text.starts_with('<') && text.contains("<fps") => Content::Fps,
            // A count of cases may come before the size.
            Some(0 | 1) => Content::BrokenMaps,
            Some(_) => Content::BuriedMaps,
            None if ANSWER_PHRASES.iter().any(|it| first_line.contains(it)) => Content::Answers,
            None => Content::Other,
        }
    }

    /// Whether the file holds other files.
    pub fn is_container(self) -> bool {
        matches!(self, Content::Zip | Content::Tar | Content::Fps)
    }
}

/// The text of a user's file: in the encoding that its byte-order mark names, or else in UTF-8.
pub fn text(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    decoded(bytes).read_to_end(&mut text).expect("reading from memory cannot fail");
    String::from_utf8_lossy(&text).into_owned()
}

/// The text of an answer file. As in a file of maps, zero bytes and stray characters are passed
/// over, and a carriage return ends a line.
pub fn answer_text(bytes: &[u8]) -> String {
    let mut text = text(bytes).replace("\r\n", "\n").replace('\r', "\n");
    text.retain(|symbol| symbol != '\0' && !is_stray(symbol));
    text
}

#[test]
fn a_file_is_known_by_what_it_holds() {
    for (bytes, content) in [
        (&b"BMW\r\n3 1\r\nqae"[..], Content::Maps),
        (b"4 1\nQAx.\n", Content::BrokenMaps),
        (b"a\nb\nc\nd\ne\nf\ng\nh\n3 1\nQAE\n", Content::BuriedMaps),
        (b"\nCase 1: ARMY can catch Queen.", Content::Answers),
        (b"1 30\n2 70\n", Content::Other),
        (b"", Content::Other),
        (b"<?xml version=\"1.0\"?>\n<fps>", Content::Fps),
        (b"7z\xBC\xAF\x27\x1C\0\0", Content::Foreign("7z")),
    ] {
        assert_eq!(Content::of(bytes), content, "{}", bytes.escape_ascii());
    }
}
