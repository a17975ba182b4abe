//! The audit of someone's tests.

use maltius_package::PackageInfo;
use maltius_suite::{Audit, FindingKind, Flaw};
use pyo3::prelude::*;

use crate::call::Call;
use crate::errors::{load_error, value_error};
use crate::flags::Flags;
use crate::map::NativeMap;
use crate::maps::NativeMaps;
use crate::test_set::GivenTests;

/// The fields of `maltius.Audit`.
#[derive(IntoPyObject)]
pub struct Audited {
    is_clean: bool,
    dialect: String,
    tests: usize,
    reasons: Vec<(&'static str, usize)>,
    invalid_inputs: Vec<String>,
    wrong_answers: Vec<String>,
    missing_answers: Vec<String>,
    duplicates: Vec<String>,
    /// Each flaw that passes, with its description and a file of maps that it fails.
    survivors: Vec<(&'static str, &'static str, NativeMaps)>,
    not_applicable: Vec<&'static str>,
    best_score: Option<f64>,
    /// Each gap in the coverage, with its aspect and a map that fills it.
    advice: Vec<(String, String, NativeMap)>,
}

#[pyfunction]
pub fn audit(py: Python<'_>, tests: GivenTests, flags: Flags, call: Call) -> PyResult<Audited> {
    let dialect = flags.get("dialect")?;
    call.run(py, |context| {
        let mut set = tests.load(context)?;
        let package = PackageInfo::read(&mut set).map_err(load_error)?;
        context.warn(&package.warnings);
        context.warn(package.not_applied.iter().map(|line| format!("not applied: {line}")));
        let dialect = dialect.or(package.dialect).unwrap_or_else(|| set.dialect());
        let audit = package.audit(&set, dialect, &context.watch);
        Ok(converted(audit.map_err(value_error)?, set.tests.len()))
    })
}

fn converted(audit: Audit, tests: usize) -> Audited {
    let survivor =
        |flaw: &&'static Flaw| (flaw.name(), flaw.about(), NativeMaps(flaw.counterexample()));
    let advice = audit.coverage.iter().flat_map(|coverage| {
        let gaps = coverage.missing.iter();
        gaps.map(|gap| (coverage.aspect.to_string(), gap.to_string(), gap.map.into()))
    });
    Audited {
        is_clean: audit.is_clean(),
        dialect: audit.dialect.to_string(),
        tests,
        reasons: audit.reasons.map(|(reason, count)| (reason.name(), count)).into(),
        missing_answers: audit.lines(FindingKind::MissingAnswer),
        survivors: audit.survivors.iter().map(survivor).collect(),
        not_applicable: audit.not_applicable.iter().map(|flaw| flaw.name()).collect(),
        best_score: audit.best_score.as_ref().map(|best| best.score.total),
        advice: advice.collect(),
        invalid_inputs: audit.lines(FindingKind::InvalidInput),
        wrong_answers: audit.lines(FindingKind::WrongAnswer),
        duplicates: audit.lines(FindingKind::Duplicate),
    }
}
