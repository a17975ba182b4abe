//! A test as a judge holds it: an input and its right answer.

use std::borrow::Borrow;
use std::fmt::Write;

use maltius_solver::{Dialect, Map, MapReader, Outcome, exact};

/// An input file in a judge's exact format, with the right outcome of each of its maps.
///
/// The maps are kept as text and read again when they are needed. A [`Map`] takes about 300 bytes
/// however small it is, so a file of a million tiny maps would otherwise fill the memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Test {
    /// What messages call the test. This is usually the path of its file.
    pub name: String,
    /// If the test holds only some of its file's maps, their indices in that file.
    pub indices: Option<Vec<usize>>,
    /// One line that says what a suite has the test for. It is empty for any other test.
    pub purpose: String,
    /// Whether the test is the sample of the problem statement.
    pub is_sample: bool,
    /// Whether the maps were arranged to show state that a solution keeps from one map to the next.
    /// Such maps must stay together and in order.
    pub is_sequence: bool,
    /// The names of the known wrong solutions that fail the test, if a suite has tried them.
    pub exposes: Vec<&'static str>,
    dialect: Dialect,
    input: String,
    outcomes: Vec<Outcome>,
}

impl Test {
    /// Writes the maps in this dialect, and solves them.
    pub fn new(
        name: impl Into<String>,
        maps: impl IntoIterator<Item = impl Borrow<Map>>,
        dialect: Dialect,
    ) -> Test {
        let (mut input, mut outcomes) = (String::new(), Vec::new());
        for map in maps {
            write!(input, "{}", map.borrow()).expect("writing to a string cannot fail");
            outcomes.push(exact::outcome(map.borrow()));
        }
        input += dialect.terminator();
        Test {
            name: name.into(),
            indices: None,
            purpose: String::new(),
            is_sample: false,
            is_sequence: false,
            exposes: Vec::new(),
            dialect,
            input,
            outcomes,
        }
    }

    /// The same test with this [purpose](Test::purpose).
    pub fn with_purpose(self, purpose: impl Into<String>) -> Test {
        Test { purpose: purpose.into(), ..self }
    }

    /// The same test with its input written in another way, to see whether a solution expects that.
    /// [`Test::maps`] may not be able to read such an input.
    pub fn with_input(self, input: String) -> Test {
        Test { input, ..self }
    }

    /// If a file was split into a test for each map, the index of this test's map in that file.
    pub fn part(&self) -> Option<usize> {
        self.indices.as_ref().filter(|_| !self.dialect.holds_many()).map(|indices| indices[0])
    }

    /// The dialect that the input is written in.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// The text of the input file.
    pub fn input(&self) -> &str {
        &self.input
    }

    /// The maps of the input, in order.
    pub fn maps(&self) -> impl Iterator<Item = Map> + '_ {
        MapReader::new(self.input.as_bytes()).flatten()
    }

    /// The right outcome of each map.
    pub fn outcomes(&self) -> &[Outcome] {
        &self.outcomes
    }

    /// The text of the answer file.
    pub fn answer(&self) -> String {
        self.outcomes.iter().flat_map(|outcome| [outcome.sentence(), "\n"]).collect()
    }
}
