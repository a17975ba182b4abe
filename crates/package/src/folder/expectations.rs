//! The table `expect` of a `problem.toml`, which says what each solution must get.

use std::collections::BTreeMap;
use std::path::Path;

use maltius_run::Expected;
use maltius_suite::subtasks::Subtasks;
use maltius_work::words::{listed, shown};
use serde::Deserialize;
use toml::Spanned;
use toml::de::DeValue;

use super::source::Source;
use crate::job::JobError;

/// What one solution must get, beyond the verdict that its folder declares.
#[derive(Clone, Debug, PartialEq)]
pub struct Expectation {
    /// The solution's path under the folder of solutions, with `/` between its parts.
    pub solution: String,
    /// The file and the line of the expectation, for messages.
    pub place: String,
    /// The score over all subtasks.
    pub score: Option<f64>,
    /// What the solution must get in the subtasks with these names.
    pub subtasks: Vec<(String, Demand)>,
}

/// What a solution must get in one subtask.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Demand {
    /// The solution must get exactly these points.
    Score(f64),
    /// The subtask's tests must give the solution this verdict.
    Verdict(Expected),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with a score or subtasks")]
struct Entry {
    score: Option<f64>,
    #[serde(default)]
    subtasks: BTreeMap<String, Spanned<toml::Value>>,
}

pub fn read(source: &Source, table: Spanned<DeValue>) -> Result<Vec<Expectation>, JobError> {
    let demand = |(subtask, value): (String, Spanned<toml::Value>)| {
        let demand = match value.get_ref() {
            toml::Value::Integer(points) => Some(Demand::Score(*points as f64)),
            toml::Value::Float(points) => Some(Demand::Score(*points)),
            other => other.as_str().and_then(|name| name.parse().ok()).map(Demand::Verdict),
        };
        let cause = format!(
            "expected points for the subtask {subtask:?}, or one of the verdicts accepted, \
             wrong_answer, time_limit_exceeded, run_time_error and rejected"
        );
        Ok((subtask, demand.ok_or_else(|| source.fault(value.span(), cause))?))
    };
    let expectation = |(solution, entry): (Spanned<String>, Entry)| {
        Ok(Expectation {
            place: source.place(solution.span()),
            solution: solution.get_ref().replace('\\', "/").trim_end_matches('/').into(),
            score: entry.score,
            subtasks: entry.subtasks.into_iter().map(demand).collect::<Result<_, JobError>>()?,
        })
    };
    source.typed::<BTreeMap<Spanned<String>, Entry>>(table)?.into_iter().map(expectation).collect()
}

impl Expectation {
    /// Fails unless the solution lies in this folder, and each subtask is one of the problem's.
    pub fn check(
        &self,
        solutions: Option<&Path>,
        subtasks: &Subtasks,
        sample_group: Option<&str>,
    ) -> Result<(), JobError> {
        let names = sample_group.into_iter().chain(subtasks.iter().map(|it| it.name.as_str()));
        let unknown = self.subtasks.iter().find(|(own, _)| !names.clone().any(|it| it == own));
        let cause = match (solutions, unknown) {
            (None, _) => "the problem has no solutions".into(),
            (Some(folder), _) if !folder.join(&self.solution).exists() => {
                format!("{} holds no solution {:?}", shown(folder), self.solution)
            }
            _ if subtasks.is_empty() => "the problem has no subtasks".into(),
            (_, Some((name, _))) => {
                format!("there is no subtask {name:?}; the subtasks are {}", listed(names, "and"))
            }
            _ => return Ok(()),
        };
        Err(JobError::Malformed { file: self.place.clone(), cause })
    }
}
