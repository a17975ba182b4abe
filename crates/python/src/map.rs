//! One map, and the questions about one map.

use maltius_sets::with_any_starts;
use maltius_solver::{Cell, Layout, Map, Reason, Solver, WallChange, exact};
use numpy::ndarray::Array4;
use numpy::{IntoPyArray, PyArray4, PyReadonlyArray2};
use pyo3::prelude::*;

use crate::boards;
use crate::errors::value_error;

pub type Point = (usize, usize);

/// The fields of a `maltius.WallChange`.
type WallChangeFields = (Point, bool, &'static str, &'static str, Option<u32>, bool);

pub fn point(cell: Cell) -> Point {
    (cell.x(), cell.y())
}

/// The map is boxed, since its sets need a stricter alignment than Python gives an object.
#[pyclass(name = "Map", module = "maltius._native", frozen, from_py_object)]
#[derive(Clone)]
pub struct NativeMap(pub Box<Map>);

impl From<Map> for NativeMap {
    fn from(map: Map) -> NativeMap {
        NativeMap(Box::new(map))
    }
}

#[pymethods]
impl NativeMap {
    #[staticmethod]
    fn parse(text: &str) -> PyResult<NativeMap> {
        text.parse::<Map>().map(NativeMap::from).map_err(value_error)
    }

    #[staticmethod]
    fn of_board(board: PyReadonlyArray2<u8>) -> PyResult<NativeMap> {
        boards::map(board.as_array()).map(NativeMap::from).map_err(value_error)
    }

    /// A map on a layout, for a caller who ignores its starts.
    #[staticmethod]
    fn of_layout(layout: GivenLayout) -> PyResult<NativeMap> {
        with_any_starts(layout.read()?).map(NativeMap::from).map_err(value_error)
    }

    fn text(&self) -> String {
        self.0.to_string()
    }

    fn size(&self) -> Point {
        (self.0.size().width(), self.0.size().height())
    }

    fn starts(&self) -> (Point, Point) {
        (point(self.0.queen()), point(self.0.army()))
    }

    fn is_valid(&self) -> bool {
        self.0.is_valid()
    }

    /// The outcome, the reason, the rounds and the judge's sentence.
    fn solve(&self) -> (&str, &str, Option<u32>, &str) {
        let solution = exact::solve(&self.0);
        let outcome = solution.outcome();
        (outcome.name(), solution.reason.name(), solution.rounds, outcome.sentence())
    }

    /// Each position of optimal play. A draw ends before the first position that comes again.
    fn play(&self, py: Python<'_>) -> Vec<(Point, Point, &'static str)> {
        let (positions, _) = py.detach(|| maltius_explain::optimal_play(&self.0));
        positions.iter().map(|now| (point(now.queen), point(now.army), now.turn.into())).collect()
    }

    fn wall_changes(&self, py: Python<'_>) -> Vec<WallChangeFields> {
        let converted = |WallChange { cell, is_added, solution, is_valid }| {
            let (outcome, reason) = (solution.outcome().name(), solution.reason.name());
            (point(cell), is_added, outcome, reason, solution.rounds, is_valid)
        };
        py.detach(|| exact::wall_changes(&self.0)).into_iter().map(converted).collect()
    }

    fn explain(&self, py: Python<'_>) -> String {
        py.detach(|| maltius_explain::explain(&self.0, Default::default()))
    }

    fn svg(&self, py: Python<'_>) -> String {
        py.detach(|| maltius_explain::draw_game(&self.0))
    }
}

#[derive(FromPyObject)]
pub enum GivenLayout<'py> {
    Text(String),
    Board(PyReadonlyArray2<'py, u8>),
}

impl GivenLayout<'_> {
    pub fn read(self) -> PyResult<Layout> {
        match self {
            GivenLayout::Text(text) => text.parse().map_err(value_error),
            GivenLayout::Board(board) => boards::layout(board.as_array()).map_err(value_error),
        }
    }
}

/// For each start of the queen and of the army, as row and column, the number of the reason or of
/// the outcome. It is `impossible` where the two cells make no valid map.
#[pyfunction]
pub fn all_starts<'py>(
    py: Python<'py>,
    layout: GivenLayout<'py>,
    reasons: bool,
    impossible: i8,
) -> PyResult<Bound<'py, PyArray4<i8>>> {
    let layout = layout.read()?;
    let (width, height) = (layout.size().width(), layout.size().height());
    let fill = |solver: &mut Solver| {
        let mut table = Array4::from_elem((height, width, height, width), impossible);
        let starts = solver.all_starts(&layout);
        for queen in starts.starts().iter() {
            for reason in Reason::ALL {
                let number = if reasons { reason as i8 } else { reason.outcome() as i8 };
                for army in starts.armies(queen, reason).iter() {
                    table[(queen.y(), queen.x(), army.y(), army.x())] = number;
                }
            }
        }
        table
    };
    Ok(py.detach(|| exact::with_solver(fill)).into_pyarray(py))
}
