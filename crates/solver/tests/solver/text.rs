//! Reading and writing maps.

use std::io::Read;

use maltius_solver::{Dialect, Engine, Map, MapReader, Reason};
use maltius_solver::{StrictReader, UnknownName};

use crate::common::{data, maps, random_maps};

/// Gives one byte at a time, so that every boundary between reads is tried.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

/// The maps and the warnings, or the error.
fn read(bytes: impl AsRef<[u8]>) -> Result<(Vec<Map>, Vec<String>), String> {
    let finish = |mut reader: MapReader| {
        let maps = reader.by_ref().collect::<Result<_, _>>().map_err(|error| error.to_string())?;
        Ok((maps, reader.take_warnings().iter().map(ToString::to_string).collect()))
    };
    let result = finish(MapReader::new(bytes.as_ref()));
    assert_eq!(finish(MapReader::new(Trickle(bytes.as_ref()))), result);
    result
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

#[test]
fn what_is_written_reads_back_in_every_dialect() {
    let valid: Vec<_> = random_maps(1, 30).filter(Map::is_valid).take(300).collect();
    for &dialect in Dialect::ALL {
        let maps = &valid[..if dialect.holds_many() { valid.len() } else { 1 }];
        let text = dialect.write(maps);
        assert_eq!(read(&text), Ok((maps.to_vec(), vec![])));
        assert_eq!(
            StrictReader::new(text.as_bytes(), dialect).collect::<Result<Vec<_>, _>>().unwrap(),
            maps
        );
    }
    assert_eq!(Dialect::Eof.write(&maps("tricky.txt")), data("tricky.txt"));
}

#[test]
fn the_sample_reads_however_it_was_saved() {
    let clean = data("sample.txt");
    let crlf = clean.replace('\n', "\r\n");
    let texts = [
        crlf.clone(),
        clean.replace('\n', "\r"),
        format!("\u{feff}{crlf}"),
        format!("\n\n{}", clean.replace('\n', "\n\n")),
        clean.replace('\n', "\n    "),
        clean.replace('\n', "  \n"),
        clean.replace(' ', "\t").replace('\n', "\t\n"),
        clean.trim_end().into(),
        format!("{crlf}\u{1a}"),
        format!("{}\u{1a}", clean.trim_end()),
        clean.to_lowercase(),
        clean.replace(' ', "\u{a0}").replace('\n', "\u{a0}\n"),
        clean.replace('\n', " "),
        format!("{clean}0 0"),
    ];
    let encoded = [
        utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{crlf}"), u16::to_be_bytes),
        utf16(&clean, u16::to_le_bytes),
        utf16(&crlf, u16::to_be_bytes),
        utf16(&crlf.replace(' ', "\u{a0}"), u16::to_le_bytes),
        clean.bytes().map(|byte| if byte == b' ' { 0xA0 } else { byte }).collect(),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
        assert_eq!(
            read(&bytes),
            Ok((maps("sample.txt"), vec![])),
            "{:?}",
            String::from_utf8_lossy(&bytes)
        );
        assert!(StrictReader::new(&bytes[..], Dialect::Eof).any(|map| map.is_err()));
    }
}

#[test]
fn titles_counts_and_maps_after_the_end_are_read_with_a_warning() {
    let clean = data("sample.txt");
    for (text, warning) in [
        (format!("Sample Input\n{clean}"), "1:1: skipped `Sample Input` as a title"),
        (format!("Sample Input 1\n\n{clean}"), "1:1: skipped `Sample Input 1` as a title"),
        (format!("# maps, 2026\n----\n{clean}"), "1:1: skipped `# maps, 2026 ----` as a title"),
        (
            format!("Sample Input 1 {}", clean.replace('\n', " ")),
            "1:1: skipped `Sample Input 1` as a title",
        ),
        (format!("6\n{clean}"), "1:1: read 6 as a count of cases"),
        (format!("6 {}", clean.replace('\n', " ")), "1:1: read 6 as a count of cases"),
        (clean.replacen("3 1", "0 0\n3 1", 2), "4:1: maps follow this `0 0`"),
    ] {
        let (found, warnings) = read(&text).unwrap();
        assert_eq!(found, maps("sample.txt"));
        assert!(warnings.len() == 1 && warnings[0].starts_with(warning), "{warnings:?}");
    }
}

#[test]
fn a_title_may_be_in_any_code_page() {
    // "Sample" in GBK, and in Windows-1251.
    for title in [b"\xD1\xF9\xC0\xFD".as_slice(), b"\xCF\xF0\xE8\xEC\xE5\xF0"] {
        let (found, warnings) = read([title, b"\r\n3 1\r\nQAE\r\n"].concat()).unwrap();
        assert_eq!((found.len(), warnings.len()), (1, 1));
    }
}

#[test]
fn a_fault_has_the_same_place_in_any_encoding() {
    let text = "3 1\r\nQAE\r\n3 2\r\nQAE\r\n.x.\r\n";
    for text in [text.into(), format!("\u{feff}{text}")] {
        assert!(read(&text).unwrap_err().starts_with("5:2: map 1"));
        assert_eq!(read(utf16(&text, u16::to_le_bytes)), read(&text));
        assert_eq!(read(utf16(&text, u16::to_be_bytes)), read(&text));
    }
}

#[test]
fn a_layout_reads_with_or_without_its_starts() {
    let map: Map = "4 1 QA#E".parse().unwrap();
    let mut reader = MapReader::new("4 1\nQA#E\n4 1\n..#E\n4 1\nQ.#E\n4 1\n..#.\n".as_bytes());
    for starts in [Some(map), None, None] {
        assert_eq!(reader.next_layout().unwrap().unwrap(), (*map.layout(), starts));
    }
    let message = reader.next_layout().unwrap().unwrap_err().to_string();
    assert!(message.starts_with("7:1: map 3") && message.contains("no exit"), "{message}");
    assert!(reader.next_layout().is_none());
    assert_eq!("4 1 ..#E".parse().ok(), Some(*map.layout()));
}

#[test]
fn names_read_back() {
    fn check<T: std::str::FromStr<Err = UnknownName> + ToString + PartialEq + Copy>(all: &[T]) {
        assert!(all.iter().all(|&value| value.to_string().parse() == Ok(value)));
        let message = "?".parse::<T>().err().unwrap().to_string();
        assert!(all.iter().all(|value| message.contains(&value.to_string())), "{message}");
    }
    check(Dialect::ALL);
    check(Engine::ALL);
    check(&Reason::ALL);
    assert_eq!(format!("{:>7}", Engine::Avx512), " avx512");
}

#[test]
fn each_kind_of_broken_file_has_its_message() {
    for (text, place, cause) in [
        ("1 3\nQAE\n", "2:2: map 0 (the 1st)", "W and H look swapped"),
        (
            "3 1\nQAE\n3 2\nQAE\n..\n",
            "5:3: map 1 (the 2nd)",
            "row 2 is too short: its length is 2, but W is 3",
        ),
        ("3 1\r\nQAE.\r\n", "2:4", "row 1 is too long"),
        ("3 1\nQ A E\n", "2:2", "spaces between cells"),
        ("3 1\nQAx\n", "2:3", "unknown character `x`"),
        ("6 1\nQAE…\n", "2:4", "turned `...` into one character"),
        ("4 1\nQAE\u{1b}\n", "2:4", "unknown character `\\u{1b}`"),
        ("2 2\nQA\nEQ\n", "3:2", "two queens"),
        ("2 2\nQA\nAE\n", "3:1", "two armies"),
        ("\n3 1\nQA.\n", "2:1", "no exit"),
        ("3 1\n.AE\n", "1:1", "no queen"),
        ("3 1\nQ.E\n", "1:1", "no army"),
        ("31 1\n", "1:1", "the width is 31, but must be from 1 to 30"),
        ("3 99999999999999999999999\n", "1:3", "the height is 9999"),
        ("3 0\n", "1:3", "the height is 0"),
        ("-3 1\nQAE\n", "1:1", "expected the width, found `-3`"),
        ("3 2\nQAE\n", "3:1", "cut off: it ends after 1 of this map's 2 rows"),
        ("3 2\nQAE\n.", "3:2", "cut off"),
        ("3 1\nQAE\n3", "3:2: map 1", "cut off"),
        ("3 2\nQAE\n3 1\nQAE\n", "3:1", "a row is missing"),
        ("3 1\nQAE\n...\n", "3:1: map 1", "the map before has more rows"),
        ("QAE\n3 1\nQAE\n", "1:1", "the line `W H` is missing"),
        ("3 1\nQAE\nThe end\n", "3:1", "expected the width, found `The`"),
        ("2\n3 1\nQAE\n", "1:1", "the count of cases is 2, but the file has 1"),
        ("", "1:1", "no maps"),
        (" \n0 0\n", "3:1", "no maps"),
        ("only a title\n", "2:1", "no maps"),
        ("one\ntwo\nthree\nfour\nfive\nsix\n3 1\nQAE\n", "1:1", "too long for a title"),
        ("PK\u{3}\u{4}\0\0", "1:5", "not a text file"),
    ] {
        let message = read(text).unwrap_err();
        assert!(message.starts_with(place) && message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn endless_input_is_refused_at_once() {
    for byte in [b'.', b'7', b'x', 0] {
        assert!(MapReader::new(std::io::repeat(byte)).next().unwrap().is_err());
        assert!(StrictReader::new(std::io::repeat(byte), Dialect::Eof).next().unwrap().is_err());
    }
}

#[test]
fn the_strict_reader_names_the_first_wrong_byte() {
    use Dialect::{Eof, Single, Zero};
    for (text, dialect, place, cause) in [
        ("3 1\r\nQAE\r\n", Eof, "1:4", "carriage return"),
        ("\u{feff}3 1\nQAE\n", Eof, "1:1", "byte-order mark"),
        ("3\t1\nQAE\n", Eof, "1:2", "a tab"),
        ("3  1\nQAE\n", Eof, "1:3", "two spaces"),
        ("03 1\nQAE\n", Eof, "1:1", "leading zero"),
        ("3 1 1\nQAE\n", Eof, "1:3", "expected the height"),
        ("3 1\nQAE \n", Eof, "2:4", "end of the line"),
        ("3 1\n QAE\n", Eof, "2:1", "start of the line"),
        ("3 1\nQaE\n", Eof, "2:2", "lower-case"),
        ("3 1\nQAE", Eof, "2:4", "no line end"),
        ("3 1\nQAE\n\n", Eof, "3:1", "blank line"),
        ("1\n3 1\nQAE\n", Eof, "1:1", "count of cases"),
        ("3 1\nQAE\n0 0\n", Eof, "3:1", "not in `eof`"),
        ("3 1\nQAE\n", Zero, "3:1", "ends with a line `0 0`"),
        ("3 1\nQAE\n0 0\n\n", Zero, "4:1", "text after `0 0`"),
        ("0 0\n", Zero, "1:1", "no maps"),
        ("3 1\nQAE\n3 1\nQAE\n", Single, "3:1", "a second map"),
        ("4 1\nQ#AE\n", Eof, "2:4", "the queen cannot reach this exit"),
        ("4 1\nA#QE\n", Eof, "2:4", "the army cannot reach this exit"),
    ] {
        let message =
            StrictReader::new(text.as_bytes(), dialect).find_map(Result::err).unwrap().to_string();
        assert!(message.starts_with(place) && message.contains(cause), "{text:?}: {message}");
    }
}

/// Whatever one byte is changed to, the strict reader takes only text that we would write ourselves,
/// and the tolerant reader then reads the same.
#[test]
fn strictly_valid_text_is_exactly_what_we_write() {
    let clean = data("sample.txt").into_bytes();
    for place in 0..clean.len() {
        for byte in *b"\0\t\n\r #.019AEQe\xA0\xFF" {
            let mut bytes = clean.clone();
            bytes[place] = byte;
            let tolerant = read(&bytes);
            if let Ok(maps) =
                StrictReader::new(&bytes[..], Dialect::Eof).collect::<Result<Vec<_>, _>>()
            {
                assert_eq!(Dialect::Eof.write(&maps).as_bytes(), bytes);
                assert_eq!(tolerant, Ok((maps, vec![])));
            }
        }
    }
}
