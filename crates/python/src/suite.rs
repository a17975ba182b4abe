//! A judge's tests, and their package.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use maltius_package::{Destination, Format, Package, PackageOptions, Seed, SetterFileError};
use maltius_sets::Inputs;
use maltius_solver::Dialect;
use maltius_suite::{IncludeError, Included, Suite};
use pyo3::prelude::*;

use crate::call::Call;
use crate::errors::{load_error, save_error, value_error};
use crate::flags::Flags;
use crate::maps::NativeMaps;
use crate::test_set::GivenTests;

/// The fields of `maltius.Test`.
#[derive(IntoPyObject)]
pub struct Test {
    purpose: String,
    is_sample: bool,
    maps: NativeMaps,
    input: String,
    answer: String,
    exposes: Vec<&'static str>,
}

/// `files` has the paths `out`, `subtasks` and `statement`, as far as they were given.
#[pyfunction]
pub fn suite(
    py: Python<'_>,
    files: HashMap<String, PathBuf>,
    include: Option<GivenTests>,
    flags: Flags,
    call: Call,
) -> PyResult<Vec<Test>> {
    let format = flags.get("format")?.unwrap_or(Format::ALL[0]);
    let dialect = flags.get("dialect")?.unwrap_or(Dialect::Single);
    let problem = problem(&files, &flags)?;
    let mut options = problem.suite_options(format, dialect);
    let seed = flags.get("seed")?;
    options.tests = flags.get("tests")?;
    problem.check(format, dialect, options.tests.unwrap_or(1)).map_err(value_error)?;

    call.run(py, |context| {
        let destination = files.get("out").map(|out| Destination::open(out, format));
        let mut destination = destination.transpose().map_err(save_error)?;
        let seed = Seed::choose(seed, destination.as_ref()).map_err(save_error)?;
        options.seed = seed.value;
        let mut protect = |input: &Path| {
            destination.iter_mut().try_for_each(|it| it.protect(input)).map_err(save_error)
        };
        let mut inputs = ["statement", "subtasks"].into_iter().filter_map(|name| files.get(name));
        inputs.try_for_each(|path| protect(path))?;
        let included = include.map(|tests| included(tests, dialect, protect)).transpose()?;
        let included = included.unwrap_or_default();
        options.include_files = included.files.clone();
        let suite = Suite::build(&options, &context.watch).map_err(value_error)?;
        context.warn(included.notes.iter().filter(|note| note.is_warning()));
        context.warn(included.warnings(&suite));
        context.warn(suite.gap_warning());
        if let Some(destination) = destination {
            let package = Package::new(&suite, format, &problem).map_err(value_error)?;
            context.warn(&package.warnings);
            context.warn(destination.write(&package).map_err(save_error)?.warnings());
            context.warn(seed.warning);
        }
        Ok(suite.tests.into_iter().map(converted).collect())
    })
}

fn problem(files: &HashMap<String, PathBuf>, flags: &Flags) -> PyResult<PackageOptions> {
    let refuse = |error| match error {
        SetterFileError::Load(error) => load_error(error),
        error => value_error(error),
    };
    let mut problem = PackageOptions::default();
    files.get("statement").map_or(Ok(()), |path| problem.read_statement(path)).map_err(refuse)?;
    files.get("subtasks").map_or(Ok(()), |path| problem.read_subtasks(path)).map_err(refuse)?;
    flags.set("title", &mut problem.title)?;
    problem.author = flags.get("author")?;
    problem.time_limit = flags.seconds("time_limit")?;
    problem.memory_limit_mib = flags.read("memory_limit", maltius_work::units::megabytes)?;
    Ok(problem)
}

/// Reads the setter's tests, and tells `protect` of each file that holds some.
fn included(
    tests: GivenTests,
    dialect: Dialect,
    mut protect: impl FnMut(&Path) -> PyResult<()>,
) -> PyResult<Included> {
    let read = match tests {
        GivenTests::Paths(paths) => {
            let inputs = Inputs::new(&paths).map_err(load_error)?;
            inputs.iter().try_for_each(|input| protect(input.origin()))?;
            Included::read(&inputs, dialect)
        }
        GivenTests::Texts(texts) => {
            let inputs =
                texts.into_iter().map(|(name, text, _)| maltius_sets::Input::of(name, text));
            Included::read(&inputs.collect::<Vec<_>>(), dialect)
        }
    };
    read.map_err(|error| match error {
        IncludeError::Load(error) => load_error(error),
        error => value_error(error),
    })
}

fn converted(test: maltius_sets::Test) -> Test {
    Test {
        input: test.input().into(),
        maps: NativeMaps(test.maps().collect()),
        answer: test.answer(),
        purpose: test.purpose,
        is_sample: test.is_sample,
        exposes: test.exposes,
    }
}
