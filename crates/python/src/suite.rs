//! A judge's tests, and their package.

use std::collections::HashMap;
use std::path::PathBuf;

use maltius_package::{Destination, Format, JobError, SuiteRequest};
use maltius_run::LimitOverrides;
use maltius_sets::{Input, Inputs};
use maltius_solver::Dialect;
use maltius_suite::IncludeError;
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
    let request = SuiteRequest {
        tests: flags.get("tests")?,
        seed: flags.get("seed")?,
        title: flags.get("title")?,
        author: flags.get("author")?,
        limits: LimitOverrides {
            time: flags.seconds("time_limit")?,
            memory_mib: flags.read("memory_limit", maltius_work::units::megabytes)?,
            stack_mib: None,
        },
        statement: files.get("statement").cloned().into_iter().collect(),
        subtasks: files.get("subtasks").cloned(),
        ..SuiteRequest::new(format, dialect)
    };
    call.run(py, |context| {
        let destination = files.get("out").map(|out| Destination::open(out, format));
        let mut destination = destination.transpose().map_err(save_error)?;
        let job = match include {
            None => request.resolve(&[], destination.as_mut()),
            Some(GivenTests::Paths(paths)) => {
                request.resolve(&Inputs::new(&paths).map_err(load_error)?, destination.as_mut())
            }
            Some(GivenTests::Texts(texts)) => {
                let inputs = texts.into_iter().map(|(name, text, _)| Input::of(name, text));
                request.resolve(&inputs.collect::<Vec<_>>(), destination.as_mut())
            }
        };
        let job = job.map_err(job_error)?;
        let suite = job.build(&context.watch).map_err(value_error)?;
        context.warn(job.included.notes.iter().filter(|note| note.is_warning()));
        let package = destination.is_some().then(|| job.package(&suite));
        let package = package.transpose().map_err(value_error)?;
        context.warn(job.warnings(&suite, package.as_ref()));
        if let Some((destination, package)) = destination.zip(package) {
            context.warn(&package.warnings);
            let written = destination.write(&package).map_err(save_error)?;
            context.warn(written.change_note().into_iter().chain(written.warnings()));
            context.warn(job.seed.warning);
        }
        Ok(suite.tests.into_iter().map(converted).collect())
    })
}

fn job_error(error: JobError) -> PyErr {
    match error {
        JobError::Load(error) | JobError::Include(IncludeError::Load(error)) => load_error(error),
        JobError::Save(error) => save_error(error),
        error => value_error(error),
    }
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
