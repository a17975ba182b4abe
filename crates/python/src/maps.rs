//! Many maps, held in Rust.

use std::path::PathBuf;

use maltius_generator::{Generator, Options};
use maltius_sets::{Batches, Inputs, next_map};
use maltius_solver::{Map, MapReader};
use maltius_work::Progress;
use numpy::ndarray::{Array3, Axis};
use numpy::{IntoPyArray, PyArray3, PyReadonlyArray1, PyReadonlyArray3};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PySlice;
use rayon::prelude::*;

use crate::boards;
use crate::call::{Call, Context};
use crate::errors::{check_room, load_error, value_error};
use crate::flags::Flags;
use crate::map::NativeMap;

const BATCH_LEN: usize = 4096;

#[pyclass(name = "Maps", module = "maltius._native", frozen, eq)]
#[derive(PartialEq)]
pub struct NativeMaps(pub Vec<Map>);

#[pymethods]
impl NativeMaps {
    #[staticmethod]
    fn of(maps: Vec<NativeMap>) -> NativeMaps {
        NativeMaps(maps.into_iter().map(|map| *map.0).collect())
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: &str, takes_layouts: bool, call: Call) -> PyResult<NativeMaps> {
        call.run(py, |context| {
            let (mut reader, mut maps) = (MapReader::new(text.as_bytes()), Vec::new());
            while let Some(map) = next_map(&mut reader, takes_layouts) {
                context.watch.check().map_err(value_error)?;
                maps.push(map.map_err(value_error)?.map_err(value_error)?);
            }
            context.warn(reader.take_warnings());
            Ok(NativeMaps(maps))
        })
    }

    #[staticmethod]
    fn of_boards(boards: PyReadonlyArray3<u8>, call: Call) -> PyResult<NativeMaps> {
        let array = boards.as_array();
        let count = array.len_of(Axis(0));
        check_room(count as u64, size_of::<Map>())?;
        call.run(boards.py(), |context| {
            let mut maps = Vec::with_capacity(count);
            for (index, board) in array.outer_iter().enumerate() {
                context.watch.check().map_err(value_error)?;
                let refuse = |cause| value_error(format!("map {index}: {cause}"));
                maps.push(boards::map(board).map_err(refuse)?);
            }
            Ok(NativeMaps(maps))
        })
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn get(&self, index: usize) -> PyResult<NativeMap> {
        let map = self.0.get(index).ok_or_else(|| PyIndexError::new_err("there is no such map"))?;
        Ok(NativeMap::from(*map))
    }

    fn slice(&self, slice: &Bound<'_, PySlice>) -> PyResult<NativeMaps> {
        let range = slice.indices(self.0.len() as isize)?;
        let indices = (0..range.slicelength as isize).map(|count| range.start + count * range.step);
        Ok(NativeMaps(indices.map(|index| self.0[index as usize]).collect()))
    }

    fn take(&self, indices: PyReadonlyArray1<i64>) -> PyResult<NativeMaps> {
        check_room(indices.as_array().len() as u64, size_of::<Map>())?;
        let map = |&index: &i64| self.get(index as usize).map(|map| *map.0);
        indices.as_array().iter().map(map).collect::<PyResult<_>>().map(NativeMaps)
    }

    fn joined(&self, other: &NativeMaps) -> PyResult<NativeMaps> {
        check_room((self.0.len() + other.0.len()) as u64, size_of::<Map>())?;
        Ok(NativeMaps([&self.0[..], &other.0].concat()))
    }

    fn text(&self, py: Python<'_>, flags: Flags) -> PyResult<String> {
        let dialect = flags.get("dialect")?.unwrap_or(maltius_solver::Dialect::Eof);
        match self.0.len() {
            count if count != 1 && !dialect.holds_many() => Err(value_error(format!(
                "the dialect single allows only one map in a file, but there are {count}"
            ))),
            _ => Ok(py.detach(|| dialect.write(&self.0))),
        }
    }

    fn boards<'py>(
        &self,
        py: Python<'py>,
        pad: bool,
        call: Call,
    ) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let maps = &self.0;
        let odd = maps.iter().position(|map| map.size() != maps[0].size());
        if let Some(index) = odd.filter(|_| !pad) {
            return Err(value_error(format!(
                "map {index} is {} and map 0 is {}, but an array has one size; pad=True fills the \
                 smaller maps out with walls",
                maps[index].size(),
                maps[0].size()
            )));
        }
        let width = maps.iter().map(|map| map.size().width()).max().unwrap_or(1);
        let height = maps.iter().map(|map| map.size().height()).max().unwrap_or(1);
        check_room(maps.len() as u64, width * height)?;
        let array = call.run(py, |context| {
            let mut cells = vec![0; maps.len() * width * height];
            cells.par_chunks_mut(width * height).zip(maps).try_for_each(|(cells, map)| {
                boards::write(map, width, cells);
                context.watch.check().map_err(value_error)
            })?;
            Array3::from_shape_vec((maps.len(), height, width), cells).map_err(value_error)
        })?;
        Ok(array.into_pyarray(py))
    }
}

/// Finds the inputs that the paths stand for, and warns of what was left out.
pub fn inputs(paths: &[PathBuf], context: &Context) -> PyResult<Inputs> {
    let inputs = Inputs::new(paths).map_err(load_error)?;
    context.warn(inputs.notes().iter().filter(|note| note.is_warning()));
    Ok(inputs)
}

#[pyfunction]
pub fn read(py: Python<'_>, paths: Vec<PathBuf>, call: Call) -> PyResult<NativeMaps> {
    call.run(py, |context| {
        let mut maps = Vec::new();
        for batch in Batches::new(&inputs(&paths, context)?, BATCH_LEN) {
            let batch = batch.map_err(load_error)?;
            context.watch.check().map_err(value_error)?;
            context.warn(batch.notes);
            if maps.len() + batch.maps.len() > maps.capacity() {
                check_room(2 * maps.len() as u64, size_of::<Map>())?;
            }
            maps.extend(batch.maps);
            context.watch.report(Progress::new(maps.len() as u64, batch.estimated_total));
        }
        Ok(NativeMaps(maps))
    })
}

#[pyfunction]
pub fn generate(py: Python<'_>, flags: Flags, call: Call) -> PyResult<NativeMaps> {
    if let Some(map) = flags.read("id", Generator::map_of_id)? {
        return Ok(NativeMaps(vec![map]));
    }
    let mut options = Options::default();
    flags.set("seed", &mut options.seed)?;
    flags.set("size", &mut options.size)?;
    flags.set("family", &mut options.family)?;
    flags.set("exits_on", &mut options.exits_on)?;
    options.walls = flags.get("walls")?;
    options.exits = flags.get("exits")?;
    options.outcome = flags.get("outcome")?;
    let (count, is_unique) = (flags.count("count")?.unwrap_or(1), flags.is_on("unique")?);
    check_room(count, size_of::<Map>())?;
    call.run(py, |context| {
        let generator = Generator::new(&options).map_err(value_error)?;
        let maps = generator.series(count).unique(is_unique).to_vec(&context.watch);
        maps.map(NativeMaps).map_err(value_error)
    })
}
