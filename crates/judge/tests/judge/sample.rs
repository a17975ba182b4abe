//! A solution that fails the sample is told in which way it is wrong.

use std::time::Duration;

use maltius_judge::stress::{self, SampleFault, StressOptions};
use maltius_judge::{Executor, Request};
use maltius_package::Judge;
use maltius_run::{Ending, Execution, RunError};
use maltius_solver::Outcome::{self, Catch, Draw, Escape};
use maltius_solver::{MapReader, exact};

use crate::mock::runner;

/// A solution that turns the text of its input into the text of its output.
struct Filter(fn(&str) -> String);

impl Executor for Filter {
    fn execute(&self, request: &Request<'_>) -> Result<Execution, RunError> {
        let output = self.0(request.test.input());
        Ok(Execution::new(Ending::Exited(0), Duration::from_millis(1), output.into(), Vec::new()))
    }
}

fn outcomes(input: &str) -> Vec<Outcome> {
    MapReader::new(input.as_bytes()).flatten().map(|map| exact::outcome(&map)).collect()
}

fn lines(outcomes: impl IntoIterator<Item = Outcome>) -> String {
    outcomes.into_iter().flat_map(|outcome| [outcome.sentence(), "\n"]).collect()
}

/// Answers rightly, but for the outcomes of these pairs.
fn replacing(input: &str, pairs: &[(Outcome, Outcome)]) -> String {
    let replace = |right| pairs.iter().find(|pair| pair.0 == right).map_or(right, |pair| pair.1);
    lines(outcomes(input).into_iter().map(replace))
}

fn fault(solution: fn(&str) -> String) -> Option<SampleFault> {
    let options = StressOptions { shrink_time: Duration::ZERO, ..StressOptions::default() };
    let report = stress::run(&runner(&Filter(solution), Judge::Hdu), &options).unwrap();
    report.failure.unwrap().diagnosis.sample_fault
}

#[test]
fn a_misspelt_sentence_is_told_apart_from_the_play() {
    let found = fault(|input| lines(outcomes(input)).replace("can not", "cannot"));
    assert_eq!(found, Some(SampleFault::Spelling { is_play_right: true }));
    let found = fault(|input| replacing(input, &[(Catch, Draw)]).replace("can not", "cannot"));
    assert_eq!(found, Some(SampleFault::Spelling { is_play_right: false }));
}

#[test]
fn sentences_or_answers_in_another_order_are_named() {
    const PAIRS: [(Outcome, Outcome); 2] = [(Catch, Draw), (Draw, Catch)];
    let found = fault(|input| replacing(input, &PAIRS));
    assert_eq!(found, Some(SampleFault::ExchangedSentences(PAIRS.into())));
    let found = fault(|input| lines(outcomes(input).into_iter().rev()));
    assert_eq!(found, Some(SampleFault::AnswerOrder));
}

#[test]
fn another_layout_of_the_input_is_named() {
    let found = fault(|input| {
        let swapped = |line: &str| line.rsplit(' ').collect::<Vec<_>>().join(" ") + "\n";
        lines(outcomes(&input.lines().map(swapped).collect::<String>()))
    });
    assert_eq!(found, Some(SampleFault::Layout("the height comes before the width")));
    let found = fault(|input| lines(outcomes(input.split_once('\n').unwrap().1)));
    assert_eq!(found, Some(SampleFault::Layout("the file begins with the number of maps")));
}

#[test]
fn any_other_wrong_outcome_lies_in_the_game() {
    assert_eq!(fault(|input| replacing(input, &[(Draw, Escape)])), Some(SampleFault::Game));
}
