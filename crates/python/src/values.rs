//! The values of positions and of moves.

use maltius_solver::{Cell, Layout, Position, Side, Values};
use numpy::ndarray::Array5;
use numpy::{IntoPyArray, PyArray5};
use pyo3::prelude::*;

use crate::errors::value_error;
use crate::map::{GivenLayout, Point, point};

/// The fields of `maltius.Move`.
type Move = (&'static str, Point, &'static str, Option<u32>, bool);

/// Every legal move of a position, best first.
#[pyfunction]
pub fn moves(
    py: Python<'_>,
    layout: GivenLayout<'_>,
    queen: (i64, i64),
    army: (i64, i64),
    turn: &str,
) -> PyResult<Vec<Move>> {
    let layout = layout.read()?;
    let position = Position {
        queen: open_cell(&layout, Side::Queen, queen)?,
        army: open_cell(&layout, Side::Army, army)?,
        turn: turn.parse().map_err(value_error)?,
    };
    let converted = |maltius_solver::Move { direction, to, value, is_best }| {
        (direction.name(), point(to), value.outcome.name(), value.rounds, is_best)
    };
    Ok(py.detach(|| Values::new(&layout).moves(position)).into_iter().map(converted).collect())
}

fn open_cell(layout: &Layout, side: Side, (x, y): (i64, i64)) -> PyResult<Cell> {
    let size = layout.size();
    let within = |number: i64, len: usize| usize::try_from(number).ok().filter(|&it| it < len);
    let cell = within(x, size.width()).zip(within(y, size.height())).map(|(x, y)| Cell::new(x, y));
    match cell {
        Some(cell) if layout.open().contains(cell) => Ok(cell),
        Some(_) => Err(value_error(format!("{side}: ({x}, {y}) is a wall"))),
        None => Err(value_error(format!(
            "{side}: ({x}, {y}) lies outside the board of {size}; a cell is (x, y), counted from 0"
        ))),
    }
}

type Tables<'py> = (Bound<'py, PyArray5<i8>>, Bound<'py, PyArray5<i16>>);

/// The number of the outcome and the rounds, by the side to move, the queen's row and column, and
/// the army's. An impossible position has the outcome `impossible`, and missing rounds are -1.
#[pyfunction]
pub fn values<'py>(
    py: Python<'py>,
    layout: GivenLayout<'py>,
    impossible: i8,
) -> PyResult<Tables<'py>> {
    let layout = layout.read()?;
    let (width, height) = (layout.size().width(), layout.size().height());
    let (outcomes, rounds) = py.detach(|| {
        let (values, cells) = (Values::new(&layout), Vec::from_iter(layout.size().cells()));
        let len = Side::ALL.len() * cells.len().pow(2);
        let (mut outcomes, mut rounds) = (vec![impossible; len], vec![-1; len]);
        let rows = outcomes.chunks_mut(cells.len()).zip(rounds.chunks_mut(cells.len()));
        let queens = Side::ALL.into_iter().flat_map(|turn| cells.iter().map(move |&q| (turn, q)));
        for ((turn, queen), (outcomes, rounds)) in queens.zip(rows) {
            for ((&army, outcome), rounds) in cells.iter().zip(outcomes).zip(rounds) {
                if let Some(value) = values.value(Position { queen, army, turn }) {
                    (*outcome, *rounds) =
                        (value.outcome as i8, value.rounds.map_or(-1, |it| it as i16));
                }
            }
        }
        (outcomes, rounds)
    });
    let shape = (Side::ALL.len(), height, width, height, width);
    let outcomes = Array5::from_shape_vec(shape, outcomes).map_err(value_error)?;
    let rounds = Array5::from_shape_vec(shape, rounds).map_err(value_error)?;
    Ok((outcomes.into_pyarray(py), rounds.into_pyarray(py)))
}
