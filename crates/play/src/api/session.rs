//! What the command line has given the page.

use maltius_solver::{Dialect, exact};
use serde::{Deserialize, Serialize};

use super::maps::Choices;
use super::{Reply, rows};
use crate::Session;
use crate::catalogue::Entry;
use crate::program::Stage;

/// One reply lists at most this many maps.
const MOST_LISTED: usize = 200;

#[derive(Deserialize)]
pub struct Nothing {}

#[derive(Serialize)]
pub struct Status<'a> {
    tests: Option<Tests<'a>>,
    program: Option<Program<'a>>,
    /// The text after the last map of a test, in the dialect of the program or else of the tests.
    terminator: &'static str,
    choices: Choices,
}

#[derive(Serialize)]
struct Tests<'a> {
    name: &'a str,
    count: usize,
    first: usize,
}

#[derive(Serialize)]
struct Program<'a> {
    name: &'a str,
    build: u64,
    stage: &'static str,
    /// The settings of a program that is ready, or the reason why its build failed.
    text: String,
    warnings: Vec<String>,
}

/// The page asks this again and again, to notice a new build or the end of the server.
pub fn status(session: &Session, _: Nothing) -> Reply<Status<'_>> {
    let mut dialect = session.catalogue.as_ref().map(|catalogue| catalogue.dialect);
    let program = session.program.as_ref().map(|program| {
        program.with_stage(|build, stage| {
            let (stage, text, warnings) = match stage {
                Stage::Building => ("building", String::new(), Vec::new()),
                Stage::Failed(reason) => ("failed", reason.clone(), Vec::new()),
                Stage::Ready(ready) => {
                    dialect = Some(ready.settings.dialect);
                    ("ready", ready.description.clone(), ready.warnings.clone())
                }
            };
            Program { name: &program.name, build, stage, text, warnings }
        })
    });
    let tests = session.catalogue.as_ref().map(|catalogue| Tests {
        name: &catalogue.name,
        count: catalogue.map_count(),
        first: catalogue.first_shown,
    });
    let terminator = dialect.map_or("", Dialect::terminator);
    Ok(Status { tests, program, terminator, choices: Choices::all() })
}

#[derive(Deserialize)]
pub struct Range {
    from: usize,
    count: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Listed<'a> {
    number: usize,
    file: String,
    part: Option<usize>,
    purpose: Option<&'a str>,
    rows: Vec<String>,
    reason: &'static str,
    rounds: Option<u32>,
    /// What the answer file says, if that is not the right answer.
    wrong_answer: Option<String>,
}

pub fn tests(session: &Session, Range { from, count }: Range) -> Reply<Vec<Listed<'_>>> {
    let catalogue = session.catalogue.as_ref().ok_or("No file was named on the command line.")?;
    let entries = catalogue.entries_from(from).take(count.min(MOST_LISTED));
    let list = entries.enumerate().map(|(index, Entry { map, file, part, purpose, answer })| {
        let solution = exact::solve(&map);
        // The page shows the name of the folder or archive once, above the list.
        let inner = file.name.strip_prefix(&catalogue.name).filter(|rest| !rest.is_empty());
        Listed {
            number: from + index,
            file: inner.map_or(&file.name[..], |rest| rest.trim_start_matches(['/', '\\'])).into(),
            part,
            purpose,
            rows: rows(&map),
            reason: solution.reason.name(),
            rounds: solution.rounds,
            wrong_answer: answer.filter(|line| line != solution.outcome().sentence()),
        }
    });
    Ok(list.collect())
}
