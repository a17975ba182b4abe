//! Judging someone's tests: are they valid, are their answers right, and which flaws would pass?

use std::collections::HashMap;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;
use maltius_solver::{Dialect, Map, MapReader, Reason, StrictReader};
use rayon::prelude::*;

use crate::{Flaw, exact};

/// One test to audit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Submitted<'a> {
    /// What to call it.
    pub name: &'a str,
    /// The input file.
    pub input: &'a [u8],
    /// The expected output, if there is one.
    pub answer: Option<&'a [u8]>,
}

impl<'a> Submitted<'a> {
    /// A test with this name, input and expected output.
    pub fn new(name: &'a str, input: &'a [u8], answer: Option<&'a [u8]>) -> Submitted<'a> {
        Submitted { name, input, answer }
    }
}

/// What [`Audit::new`] finds. Each finding is a line that starts with its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    /// The dialect that the inputs were held to.
    pub dialect: Dialect,
    /// The first fault in each invalid input.
    pub invalid_inputs: Vec<String>,
    /// The first fault in each wrong expected output.
    pub wrong_answers: Vec<String>,
    /// Each map that repeats an earlier one, up to symmetry.
    pub duplicates: Vec<String>,
    /// The number of maps with each reason.
    pub reasons: [(Reason, usize); 4],
    /// The flaws that pass every test.
    pub survivors: Vec<&'static Flaw>,
    /// The flaws that no file in this dialect can expose.
    pub not_applicable: Vec<&'static Flaw>,
}

/// A test's maps, read with tolerance: a stray space should not hide what a test is good for.
struct Readable {
    maps: Vec<Map>,
    is_whole: bool,
}

impl Audit {
    /// Audits the tests on rayon's threads. Without a dialect, it takes the one they seem to be in.
    pub fn new(tests: &[Submitted], dialect: Option<Dialect>) -> Audit {
        let files: Vec<_> = tests.par_iter().map(|test| read(test.input)).collect();
        let dialect = dialect.unwrap_or_else(|| guess_dialect(tests, &files));
        let first_fault = |test: &Submitted| {
            StrictReader::new(test.input, dialect)
                .find_map(Result::err)
                .map(|error| format!("{}:{error}", test.name))
        };
        let reasons: Vec<Vec<_>> =
            files.par_iter().map(|file| file.maps.iter().map(exact::reason).collect()).collect();
        let wrong_answer = |((test, file), reasons): ((&Submitted, &Readable), &Vec<Reason>)| {
            let fault = check_answer(test.answer.filter(|_| file.is_whole)?, reasons)?;
            Some(format!("{}: {fault}", test.name))
        };

        // A flaw that fails a small file is not tried on the big ones.
        let mut usable: Vec<Vec<Map>> = files
            .iter()
            .map(|file| file.maps.iter().copied().filter(Map::is_valid).collect())
            .collect();
        usable.sort_by_key(|maps| maps.iter().map(|map| map.size().area()).sum::<usize>());
        let (applicable, not_applicable): (Vec<_>, Vec<_>) =
            Flaw::all().iter().partition(|flaw| flaw.applies_to(dialect));
        let survives = |flaw: &&Flaw| !usable.iter().any(|maps| flaw.is_exposed_by(maps));
        Audit {
            dialect,
            invalid_inputs: tests.par_iter().filter_map(first_fault).collect(),
            wrong_answers: tests
                .iter()
                .zip(&files)
                .zip(&reasons)
                .filter_map(wrong_answer)
                .collect(),
            duplicates: duplicates(tests, &files),
            reasons: Reason::ALL.map(|reason| {
                (reason, reasons.iter().flatten().filter(|&&own| own == reason).count())
            }),
            survivors: applicable.into_par_iter().with_max_len(1).filter(survives).collect(),
            not_applicable,
        }
    }

    /// Whether there is no invalid input, no wrong answer and no surviving flaw.
    pub fn is_clean(&self) -> bool {
        self.invalid_inputs.is_empty() && self.wrong_answers.is_empty() && self.survivors.is_empty()
    }
}

fn read(input: &[u8]) -> Readable {
    let mut is_whole = true;
    let maps = MapReader::new(input).inspect(|map| is_whole &= map.is_ok()).flatten().collect();
    Readable { maps, is_whole }
}

fn guess_dialect(tests: &[Submitted], files: &[Readable]) -> Dialect {
    let is_terminated =
        |test: &&Submitted| text(test.input).split_whitespace().rev().take(2).eq(["0", "0"]);
    if 2 * tests.iter().filter(is_terminated).count() >= tests.len() {
        Dialect::Zero
    } else if files.iter().any(|file| file.maps.len() > 1) {
        Dialect::Eof
    } else {
        Dialect::Single
    }
}

/// The bytes in whichever encoding their byte-order mark names, or else in UTF-8.
fn text(bytes: &[u8]) -> String {
    let mut decoded = Vec::new();
    let is_decoded = DecodeReaderBytes::new(bytes).read_to_end(&mut decoded).is_ok();
    String::from_utf8_lossy(if is_decoded { &decoded } else { bytes })
        .replace(['\u{feff}', '\u{1a}'], "")
}

/// White space is left to the judge, most of which ignore it.
fn check_answer(answer: &[u8], reasons: &[Reason]) -> Option<String> {
    let answer = text(answer);
    let mut lines = answer.split(['\n', '\r']).filter(|line| !line.trim().is_empty());
    let shown =
        |line: &str| line.trim().chars().take(60).flat_map(char::escape_debug).collect::<String>();
    for (number, reason) in reasons.iter().enumerate() {
        let right = reason.outcome().sentence();
        match lines.next() {
            Some(line) if line.split_whitespace().eq(right.split(' ')) => {}
            Some(line) => {
                return Some(format!(
                    "map {number}: the answer says `{}`, but should say `{right}`",
                    shown(line)
                ));
            }
            None => {
                return Some(format!(
                    "map {number}: the answer has no line for it; it should say `{right}`"
                ));
            }
        }
    }
    lines
        .next()
        .map(|line| format!("the answer goes on after the last map, with `{}`", shown(line)))
}

fn duplicates(tests: &[Submitted], files: &[Readable]) -> Vec<String> {
    let place = |(test, number): (usize, usize)| match files[test].maps.len() {
        1 => tests[test].name.to_string(),
        _ => format!("{} map {number}", tests[test].name),
    };
    let (mut first_places, mut lines) = (HashMap::new(), Vec::new());
    for (test, file) in files.iter().enumerate() {
        for (number, map) in file.maps.iter().enumerate() {
            let first = *first_places.entry(map.canonical()).or_insert((test, number));
            if first != (test, number) {
                let relation = if files[first.0].maps[first.1] == *map {
                    "the same as"
                } else {
                    "a rotation or reflection of"
                };
                lines.push(format!("{}: {relation} {}", place((test, number)), place(first)));
            }
        }
    }
    lines
}
