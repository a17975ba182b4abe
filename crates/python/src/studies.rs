//! Analyses, sweeps and the census.

use std::path::PathBuf;

use maltius_sets::with_any_starts;
use maltius_solver::Map;
use maltius_stats::{Analysis, Census, MapInput, Report, Summary, Sweep, Value, summary_table};
use numpy::PyReadonlyArray3;
use numpy::ndarray::{ArrayView3, Axis};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::boards;
use crate::call::{Call, Context};
use crate::columns::Table;
use crate::errors::{check_room, study_error, value_error};
use crate::flags::Flags;
use crate::maps::{NativeMaps, inputs};

/// The most bytes that a cell of a column takes on its way to Python, and that an id does.
const BYTES_A_CELL: usize = 12;
const BYTES_AN_ID: usize = 300;

/// The maps that Python gives.
#[derive(FromPyObject)]
pub enum Given<'py> {
    Maps(Bound<'py, NativeMaps>),
    Boards(PyReadonlyArray3<'py, u8>),
    Paths(Vec<PathBuf>),
}

/// The maps to analyze, in a form that threads without the GIL can read.
enum Borrowed<'a> {
    Maps(&'a [Map]),
    Boards(ArrayView3<'a, u8>),
    /// Boards whose starts play no part, and may be missing.
    Layouts(ArrayView3<'a, u8>),
    Paths(&'a [PathBuf]),
    Sweep(Box<Sweep>),
}

impl<'a> Borrowed<'a> {
    fn new(given: &'a Option<Given<'_>>, flags: &Flags) -> PyResult<Borrowed<'a>> {
        Ok(match given {
            Some(Given::Maps(maps)) => Borrowed::Maps(&maps.get().0),
            Some(Given::Boards(boards)) if flags.is_on("all_starts")? => {
                Borrowed::Layouts(boards.as_array())
            }
            Some(Given::Boards(boards)) => Borrowed::Boards(boards.as_array()),
            Some(Given::Paths(paths)) => Borrowed::Paths(paths),
            None => Borrowed::Sweep(Box::new(sweep(flags)?)),
        })
    }

    fn with_input<T>(
        &self,
        context: &Context,
        work: impl FnOnce(MapInput) -> PyResult<T>,
    ) -> PyResult<T> {
        match self {
            Borrowed::Maps(maps) => {
                let map = &|index| Ok(maps[index as usize]);
                work(MapInput::Maps { count: maps.len() as u64, map })
            }
            Borrowed::Boards(array) => {
                let map = &|index| boards::map(array.index_axis(Axis(0), index as usize));
                work(MapInput::Maps { count: array.len_of(Axis(0)) as u64, map })
            }
            Borrowed::Layouts(array) => {
                let layout = |index| boards::layout(array.index_axis(Axis(0), index as usize));
                let map = &|index| Ok(with_any_starts(layout(index)?)?);
                work(MapInput::Maps { count: array.len_of(Axis(0)) as u64, map })
            }
            Borrowed::Paths(paths) => {
                let inputs = inputs(paths, context)?;
                let noted = inputs.notes().len();
                let inputs = inputs.without_repeats();
                context.warn(&inputs.notes()[noted..]);
                work(MapInput::Files(&inputs))
            }
            Borrowed::Sweep(sweep) => work(MapInput::Sweep(sweep)),
        }
    }
}

fn sweep(flags: &Flags) -> PyResult<Sweep> {
    let mut sweep = Sweep::default();
    flags.set("family", &mut sweep.families)?;
    flags.set("size", &mut sweep.sizes)?;
    flags.set("walls", &mut sweep.walls)?;
    flags.set("exits", &mut sweep.exits)?;
    flags.set("exits_on", &mut sweep.exits_on)?;
    flags.set("seed", &mut sweep.seed)?;
    sweep.outcome = flags.get("outcome")?;
    sweep.count = match (flags.count("count")?, flags.get("precision")?) {
        (Some(_), Some(_)) => return Err(value_error("give count or precision, not both")),
        (_, Some(precision)) => {
            sweep.count_for(precision, &analysis(flags)?).map_err(study_error)?
        }
        (count, None) => count.unwrap_or(sweep.count),
    };
    Ok(sweep)
}

fn analysis(flags: &Flags) -> PyResult<Analysis> {
    let mut analysis = Analysis::default();
    flags.set("engine", &mut analysis.engine)?;
    flags.set("all_starts", &mut analysis.all_starts)?;
    flags.set("features", &mut analysis.features)?;
    flags.set("by", &mut analysis.by)?;
    Ok(analysis)
}

/// A column's name, its array, and the words that the array's numbers stand for if they do.
type RowColumn = (&'static str, Py<PyAny>, Option<Vec<String>>);

#[pyfunction]
pub fn analyze(
    py: Python<'_>,
    given: Option<Given<'_>>,
    flags: Flags,
    call: Call,
) -> PyResult<Vec<RowColumn>> {
    let (borrowed, analysis) = (Borrowed::new(&given, &flags)?, analysis(&flags)?);
    let columns = analysis.columns();
    let bytes_a_row = BYTES_A_CELL * columns.len();
    let values = call.run(py, |context| {
        borrowed.with_input(context, |maps| {
            match maps {
                MapInput::Maps { count, .. } => check_room(count, bytes_a_row)?,
                MapInput::Sweep(sweep) => {
                    let combinations = analysis.sources(maps).map_err(study_error)? as u64;
                    let count = sweep.count.saturating_mul(combinations);
                    check_room(count, bytes_a_row + BYTES_AN_ID)?;
                }
                _ => {}
            }
            let mut table = Table::new(&columns, context);
            let summary = analysis.run_into(maps, &mut table, &context.watch);
            context.warn(summary.map_err(study_error)?.warnings);
            Ok(table.columns)
        })
    })?;
    let arrays = values.into_iter().map(|values| values.into_python(py));
    Ok(columns
        .iter()
        .zip(arrays)
        .map(|(column, (array, words))| (column.name(), array, words))
        .collect())
}

/// Each column's name and cells, and then the report's page and the crossings, if they are wanted.
type SummaryColumns = (Vec<(String, Vec<Py<PyAny>>)>, [Option<String>; 2]);

#[pyfunction]
pub fn summarize(
    py: Python<'_>,
    given: Option<Given<'_>>,
    flags: Flags,
    call: Call,
) -> PyResult<SummaryColumns> {
    let (borrowed, analysis) = (Borrowed::new(&given, &flags)?, analysis(&flags)?);
    let paths = if let Borrowed::Paths(paths) = borrowed { paths } else { &[] };
    run_study(py, &flags, &call, paths, |context| {
        borrowed.with_input(context, |maps| analysis.run(maps, &context.watch).map_err(study_error))
    })
}

#[pyfunction]
pub fn census(py: Python<'_>, flags: Flags, call: Call) -> PyResult<SummaryColumns> {
    let size = flags.get("size")?.ok_or_else(|| value_error("a census needs a size"))?;
    let mut census = Census::new(size).map_err(study_error)?;
    flags.set("by", &mut census.by)?;
    flags.set("engine", &mut census.engine)?;
    run_study(py, &flags, &call, &[], |context| census.run(&context.watch).map_err(study_error))
}

fn run_study(
    py: Python<'_>,
    flags: &Flags,
    call: &Call,
    paths: &[PathBuf],
    study: impl FnOnce(&Context) -> PyResult<Summary> + Send,
) -> PyResult<SummaryColumns> {
    let (wants_page, wants_crossings) = (flags.is_on("report")?, flags.is_on("crossings")?);
    let (table, texts) = call.run(py, |context| {
        let summary = study(context)?;
        context.warn(&summary.warnings);
        let page = wants_page.then(|| summary.html(paths)).transpose().map_err(study_error)?;
        let crossings = wants_crossings.then(|| Report::new(&summary.rows).crossings_csv());
        Ok((summary_table(&summary.rows), [page, crossings]))
    })?;
    let cell = |value: Value| match value {
        Value::Missing => Ok(py.None()),
        Value::Count(count) => count.into_py_any(py),
        Value::Integer(number) => number.into_py_any(py),
        Value::Decimal(number) => number.into_py_any(py),
        Value::Fraction(share) => f64::from(share).into_py_any(py),
        Value::Flag(flag) => flag.into_py_any(py),
        text => text.to_string().into_py_any(py),
    };
    let columns = table
        .into_iter()
        .map(|(name, values)| Ok((name, values.into_iter().map(cell).collect::<PyResult<_>>()?)));
    Ok((columns.collect::<PyResult<_>>()?, texts))
}
