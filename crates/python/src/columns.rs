//! The rows of an analysis as columns of numbers, so that no row needs a Python object.

use maltius_stats::{Column, Kind, Rows, Sink, StudyError, Value, Warning};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::call::Context;

/// Stands for an empty cell among whole numbers.
pub const MISSING: i32 = i32::MIN;

/// The cells of one column.
pub enum Values {
    Indices(Vec<i64>),
    Numbers(Vec<i32>),
    Flags(Vec<bool>),
    /// Text that repeats. Each cell is the number of its word, and an empty word is an empty cell.
    Words {
        numbers: Vec<u32>,
        words: Vec<String>,
    },
    /// Text that differs in each row. There is none if the maps have no ids.
    Ids(Vec<String>),
}

impl Values {
    fn empty(column: Column) -> Values {
        match (column, column.kind()) {
            (Column::Index, _) => Values::Indices(Vec::new()),
            (Column::Id, _) => Values::Ids(Vec::new()),
            (_, Kind::Integer) => Values::Numbers(Vec::new()),
            (_, Kind::Flag) => Values::Flags(Vec::new()),
            _ => Values::Words { numbers: Vec::new(), words: Vec::new() },
        }
    }

    fn of(rows: &Rows<'_>, column: Column) -> Values {
        let values = rows.records.iter().map(|record| rows.value(record, column));
        let mut cells = Values::empty(column);
        match &mut cells {
            Values::Indices(cells) => cells.extend(values.map(|it| it.as_integer().unwrap_or(0))),
            Values::Numbers(cells) => {
                cells.extend(values.map(|it| it.as_integer().map_or(MISSING, |it| it as i32)));
            }
            Values::Flags(cells) => cells.extend(values.map(|it| it == Value::Flag(true))),
            Values::Ids(ids) => {
                ids.extend(values.take_while(|id| *id != Value::Missing).map(|id| id.to_string()));
            }
            // All the rows of a batch have one source, whose text is costly to make.
            Values::Words { numbers, words } if column == Column::Source => {
                words.extend(values.take(1).map(|source| source.to_string()));
                numbers.resize(rows.records.len(), 0);
            }
            Values::Words { numbers, words } => {
                // Names are constants, so their addresses tell them apart sooner than their text.
                let mut names: Vec<(&str, u32)> = Vec::new();
                numbers.extend(values.map(|value| {
                    let name = match value {
                        Value::Missing => "",
                        Value::Name(name) => name,
                        other => return number_of(&other.to_string(), words),
                    };
                    let known = names.iter().find(|(known, _)| std::ptr::eq(*known, name));
                    known.map(|&(_, number)| number).unwrap_or_else(|| {
                        let number = number_of(name, words);
                        names.push((name, number));
                        number
                    })
                }));
            }
        }
        cells
    }

    fn append(&mut self, more: Values) {
        match (self, more) {
            (Values::Indices(cells), Values::Indices(more)) => cells.extend(more),
            (Values::Numbers(cells), Values::Numbers(more)) => cells.extend(more),
            (Values::Flags(cells), Values::Flags(more)) => cells.extend(more),
            (Values::Ids(ids), Values::Ids(more)) => ids.extend(more),
            (
                Values::Words { numbers, words },
                Values::Words { numbers: more, words: its_words },
            ) => {
                let renumbered: Vec<_> = its_words.iter().map(|it| number_of(it, words)).collect();
                numbers.extend(more.into_iter().map(|number| renumbered[number as usize]));
            }
            _ => unreachable!("a column keeps its type"),
        }
    }

    /// An array, and the words that its numbers stand for if they do. Ids are a row of bytes each.
    pub fn into_python(self, py: Python<'_>) -> (Py<PyAny>, Option<Vec<String>>) {
        let (array, words) = match self {
            Values::Indices(cells) => (PyArray1::from_vec(py, cells).into_any(), None),
            Values::Numbers(cells) => (PyArray1::from_vec(py, cells).into_any(), None),
            Values::Flags(cells) => (PyArray1::from_vec(py, cells).into_any(), None),
            Values::Words { numbers, words } => (numbers.into_pyarray(py).into_any(), Some(words)),
            Values::Ids(ids) => {
                let width = ids.iter().map(String::len).max().unwrap_or(1);
                let byte = |(row, at): (usize, usize)| *ids[row].as_bytes().get(at).unwrap_or(&0);
                (Array2::from_shape_fn((ids.len(), width), byte).into_pyarray(py).into_any(), None)
            }
        };
        (array.unbind(), words)
    }
}

/// The word's number, which is new unless the word is among the last few. A column has either few
/// words or, as the names of files do, words that never come back.
fn number_of(word: &str, words: &mut Vec<String>) -> u32 {
    const RECENT: usize = 16;
    let start = words.len().saturating_sub(RECENT);
    let number = words[start..].iter().position(|own| own == word).unwrap_or_else(|| {
        words.push(word.into());
        words.len() - 1 - start
    });
    (start + number) as u32
}

/// Collects the rows of an analysis.
pub struct Table<'a> {
    pub columns: Vec<Values>,
    context: &'a Context,
}

impl<'a> Table<'a> {
    pub fn new(columns: &[Column], context: &'a Context) -> Table<'a> {
        Table { columns: columns.iter().copied().map(Values::empty).collect(), context }
    }
}

impl Sink for Table<'_> {
    type Part = Vec<Values>;
    type Error = StudyError;

    fn prepare(rows: &Rows<'_>) -> Vec<Values> {
        rows.columns.iter().map(|&column| Values::of(rows, column)).collect()
    }

    fn take(&mut self, part: Vec<Values>) -> Result<(), StudyError> {
        self.columns.iter_mut().zip(part).for_each(|(column, more)| column.append(more));
        Ok(())
    }

    fn warn(&mut self, warning: Warning) {
        // A table of maps has no summary to split, and each of its rows names its family.
        if !matches!(warning, Warning::SplitByFamily(_)) {
            self.context.warn([warning]);
        }
    }
}
