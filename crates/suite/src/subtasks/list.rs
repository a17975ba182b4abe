//! A problem's subtasks, and the file in which a setter lists them.

use std::fmt;
use std::ops::Deref;
use std::str::FromStr;

use maltius_solver::Map;

use super::constraints::{Constraints, ConstraintsError};

/// The points of all subtasks in a file of subtasks.
const FULL_SCORE: u32 = 100;

const STANDARD: &str = "small 30 size<=10 \n one-exit 20 exits=1 \n general 50";
const MOST_POINTS: u32 = 100_000;
const MOST_SUBTASKS: usize = 20;
const LONGEST_NAME: usize = 30;

/// Points for passing every test whose maps all keep its constraints.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subtask {
    /// One word of letters, digits, `-` and `_`.
    pub name: String,
    /// What it is worth.
    pub points: u32,
    /// What each of its maps keeps to.
    pub constraints: Constraints,
}

/// Subtasks with distinct names, or none. The default is [`Subtasks::standard`].
///
/// Their text has a line for each: its name, its points and its [`Constraints`]. A `#` starts a
/// comment. In the text, the points sum to 100.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subtasks(Vec<Subtask>);

/// The line and the cause of a fault in a list of [`Subtasks`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct SubtasksError {
    line: usize,
    fault: LineFault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum LineFault {
    #[error("expected a subtask's name, points and constraints, such as: small 30 size<=10")]
    Shape,
    #[error(
        "a subtask's name is one word of up to {LONGEST_NAME} letters, digits, - and _, not {0:?}"
    )]
    Name(String),
    #[error("there is already a subtask named {0}")]
    RepeatedName(String),
    #[error("expected the subtask's points, a whole number from 1 to {FULL_SCORE}, not {0:?}")]
    Points(String),
    #[error("a subtask is worth at most {MOST_POINTS} points")]
    TooManyPoints,
    #[error(transparent)]
    Constraints(#[from] ConstraintsError),
    #[error("there may be at most {MOST_SUBTASKS} subtasks")]
    TooMany,
    #[error("the points sum to {0}, and must sum to {FULL_SCORE}")]
    Sum(u32),
}

impl SubtasksError {
    /// The line of the fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl Subtasks {
    /// `small` (30 points, both sides at most 10), `one-exit` (20) and `general` (50).
    pub fn standard() -> Subtasks {
        STANDARD.parse().expect("the tests read the standard subtasks")
    }

    /// No subtasks: a solution passes every test, or gets nothing.
    pub fn none() -> Subtasks {
        Subtasks(Vec::new())
    }

    /// Adds a subtask, which may be worth nothing. `constraints` is the text of its [`Constraints`].
    pub fn push(
        &mut self,
        name: &str,
        points: u32,
        constraints: &str,
    ) -> Result<(), impl std::error::Error + use<>> {
        check_name(name, self)?;
        if points > MOST_POINTS {
            return Err(LineFault::TooManyPoints);
        }
        self.0.push(Subtask { name: name.into(), points, constraints: constraints.parse()? });
        Ok(())
    }

    /// The subtasks that follow the first `count`.
    pub fn without_first(&self, count: usize) -> Subtasks {
        Subtasks(self[count..].to_vec())
    }

    /// Whether these are the [standard](Subtasks::standard) ones.
    pub fn is_standard(&self) -> bool {
        *self == Subtasks::standard()
    }

    /// The index of the first subtask whose constraints the map keeps, or their number if it keeps
    /// none.
    pub fn first_fit(&self, map: &Map) -> usize {
        self.iter().take_while(|subtask| !subtask.constraints.admits(map)).count()
    }

    /// Whether the map counts for any subtask, or there are no subtasks.
    pub(crate) fn counts(&self, map: &Map) -> bool {
        self.is_empty() || self.first_fit(map) < self.len()
    }
}

impl Default for Subtasks {
    fn default() -> Subtasks {
        Subtasks::standard()
    }
}

impl Deref for Subtasks {
    type Target = [Subtask];

    fn deref(&self) -> &[Subtask] {
        &self.0
    }
}

impl<'a> IntoIterator for &'a Subtasks {
    type Item = &'a Subtask;
    type IntoIter = std::slice::Iter<'a, Subtask>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl FromStr for Subtasks {
    type Err = SubtasksError;

    fn from_str(text: &str) -> Result<Subtasks, SubtasksError> {
        let (mut subtasks, mut last_line) = (Vec::new(), 1);
        for (line, text) in (1..).zip(text.lines()) {
            let text = text.split('#').next().unwrap_or_default().trim_matches(is_gap);
            if !text.is_empty() {
                let subtask = read_line(text, &subtasks);
                subtasks.extend(subtask.map_err(|fault| SubtasksError { line, fault })?);
                last_line = line;
            }
        }
        match subtasks.iter().map(|subtask| subtask.points).sum() {
            FULL_SCORE => Ok(Subtasks(subtasks)),
            0 => Err(SubtasksError { line: last_line, fault: LineFault::Shape }),
            sum => Err(SubtasksError { line: last_line, fault: LineFault::Sum(sum) }),
        }
    }
}

/// Commas, semicolons and quotation marks count as spaces, so that a spreadsheet can save the file.
fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || ",;\"".contains(symbol)
}

/// The subtask on a line, or `None` if the line is the header `name points constraints`.
fn read_line(text: &str, earlier: &[Subtask]) -> Result<Option<Subtask>, LineFault> {
    let (name, rest) = text.split_once(is_gap).ok_or(LineFault::Shape)?;
    let rest = rest.trim_start_matches(is_gap);
    let (points, constraints) = rest.split_once(is_gap).unwrap_or((rest, ""));
    if earlier.is_empty() && points.eq_ignore_ascii_case("points") {
        return Ok(None);
    }
    check_name(name, earlier)?;
    let Ok(points @ 1..=FULL_SCORE) = points.parse() else {
        return Err(LineFault::Points(excerpt(points)));
    };
    Ok(Some(Subtask {
        name: name.into(),
        points,
        constraints: constraints.replace('"', " ").parse()?,
    }))
}

/// Checks that a subtask with this name can follow the earlier ones.
fn check_name(name: &str, earlier: &[Subtask]) -> Result<(), LineFault> {
    let is_in_word = |symbol: char| symbol.is_alphanumeric() || "-_".contains(symbol);
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) || !name.chars().all(is_in_word) {
        return Err(LineFault::Name(excerpt(name)));
    }
    if earlier.iter().any(|other| other.name.eq_ignore_ascii_case(name)) {
        return Err(LineFault::RepeatedName(name.into()));
    }
    if earlier.len() == MOST_SUBTASKS {
        return Err(LineFault::TooMany);
    }
    Ok(())
}

fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}

impl fmt::Display for Subtasks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|Subtask { name, points, constraints }| {
            writeln!(f, "{}", format!("{name} {points} {constraints}").trim_end())
        })
    }
}
