//! What the user's program answers, on one map or from every start of a side.

use std::time::{Duration, Instant};

use maltius_judge::TestResult;
use maltius_run::{Excerpt, RunError, Verdict};
use maltius_solver::{Map, Side};
use serde::{Deserialize, Serialize};

use super::overlay::starts;
use super::{Parsed, Point, Reply, point, reason};
use crate::Session;

/// A reply quotes at most this many bytes of what the program printed.
const MOST_QUOTED_BYTES: usize = 2000;
/// The starts are tried for this long before a reply shows what has been found so far.
const TIME_PER_REPLY: Duration = Duration::from_millis(400);

#[derive(Deserialize)]
pub struct Question {
    map: Parsed<Map>,
    /// The number of the build, from the status.
    build: u64,
    /// A name for the part of the page that asks. Its next question cancels this one.
    asker: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    is_right: bool,
    verdict: String,
    expected: String,
    given: String,
    /// What went wrong, where the two answers do not show it.
    detail: Option<String>,
    errors: String,
    time: String,
}

/// The reply is `None` if the run was cancelled.
pub fn answer(session: &Session, question: Question) -> Reply<Option<Answer>> {
    let results = run(session, &question, &[question.map.0])?;
    Ok(results.first().map(|result| {
        let errors = Excerpt::of(&result.execution.errors).lines;
        let errors: Vec<_> = errors.iter().map(|line| line.as_deref().unwrap_or("...")).collect();
        Answer {
            is_right: result.has_passed(),
            verdict: result.verdict.to_string(),
            expected: result.test.answer().trim_end().into(),
            given: quote(&result.execution.output),
            detail: result.detail.clone().filter(|_| !result.has_wrong_outcome()),
            errors: quote(errors.join("\n").as_bytes()),
            time: result.time_in_words(),
        }
    }))
}

#[derive(Deserialize)]
pub struct StartsQuestion {
    #[serde(flatten)]
    question: Question,
    side: Parsed<Side>,
    /// The number of starts that earlier replies have covered.
    tried: usize,
}

#[derive(Serialize)]
pub struct WrongStarts {
    wrong: Vec<WrongStart>,
    tried: usize,
    total: usize,
}

#[derive(Serialize)]
struct WrongStart {
    cell: Point,
    text: String,
}

/// Tries the next few starts of a side, of those that make a valid map. The nearest come first.
pub fn wrong_starts(session: &Session, asked: StartsQuestion) -> Reply<WrongStarts> {
    let StartsQuestion { question, side: Parsed(side), tried } = asked;
    let map = &question.map.0;
    let steps = map.layout().distances(&map.start().cell(side).into());
    let mut all: Vec<_> = starts(map, side).filter(|(_, map)| map.is_valid()).collect();
    all.sort_by_key(|(cell, _)| steps[cell.index()]);
    let (cells, maps): (Vec<_>, Vec<_>) = all.iter().skip(tried).copied().unzip();
    let results = run(session, &question, &maps)?;
    let failed = cells.into_iter().zip(&results).filter(|(_, result)| !result.has_passed());
    let wrong = failed.map(|(cell, result)| {
        let text = match (result.verdict, result.mismatch.as_ref().and_then(|it| it.given.as_ref()))
        {
            (Verdict::WrongAnswer, Some(line)) => {
                format!("The program says “{}”", quote(line.as_bytes()))
            }
            (verdict, _) => format!("The program gets the verdict “{verdict}”."),
        };
        WrongStart { cell: point(cell), text }
    });
    Ok(WrongStarts { wrong: wrong.collect(), tried: tried + results.len(), total: all.len() })
}

/// The results of the first few maps. There is at least one, unless the work is cancelled.
fn run(session: &Session, question: &Question, maps: &[Map]) -> Reply<Vec<TestResult>> {
    let program = session.program.as_ref().ok_or("No program was named on the command line.")?;
    if !question.map.0.is_valid() {
        return Err("The program is not run, because this map is not a valid input.".into());
    }
    let started = Instant::now();
    let is_in_time = |&(index, _): &(usize, _)| index == 0 || started.elapsed() < TIME_PER_REPLY;
    let maps = maps.iter().enumerate().take_while(is_in_time).map(|(_, map)| *map);
    match program.run(&question.asker, question.build, maps) {
        Err(RunError::Cancelled) => Ok(Vec::new()),
        results => results.map_err(reason),
    }
}

fn quote(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(MOST_QUOTED_BYTES)]);
    format!("{}{}", text.trim_end(), if bytes.len() > MOST_QUOTED_BYTES { "..." } else { "" })
}
