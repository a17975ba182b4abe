//! What kind of wrong a solution is, if it fails the problem's own sample.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use maltius_run::{RunError, Verdict};
use maltius_sets::Test;
use maltius_solver::{Map, Outcome};
use maltius_suite::sample;
use maltius_work::words::listed;

use super::evidence::{Evidence, Origin};
use crate::result::TestResult;
use crate::runner::Runner;
use crate::stress::options::StressOptions;

/// An escape, a catch and a draw that are not square. They are tried after the sample, so that a
/// mistake in the game is not taken for a simpler one by chance.
const MORE_MAPS: [&str; 3] = ["4 2 A#.E ..Q.", "2 4 Q# .# A. #E", "4 3 Q... ..#. .AE."];

/// Why a solution fails the sample.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SampleFault {
    /// It prints a line that is none of the judge's sentences.
    Spelling {
        /// Whether it has one line of its own for each outcome, and always prints the right one.
        is_play_right: bool,
    },
    /// It always gives the second outcome of a pair in place of the first.
    ExchangedSentences(Vec<(Outcome, Outcome)>),
    /// It is right on each map alone, but prints the answers of one file in another order.
    AnswerOrder,
    /// It is right once the input is written in another way, which the text describes.
    Layout(&'static str),
    /// It prints the judge's sentences, and is wrong in none of the other ways.
    Game,
}

/// A way to write a map other than the judge's. The function takes the width, the height and the rows.
type Layout = (&'static str, fn(usize, usize, &[&str]) -> String);

const LAYOUTS: [Layout; 5] = [
    ("the height comes before the width", |w, h, rows| format!("{h} {w}\n{}\n", rows.join("\n"))),
    ("the file begins with the number of maps", |w, h, rows| {
        format!("1\n{w} {h}\n{}\n", rows.join("\n"))
    }),
    ("there is no line break after the height", |w, h, rows| {
        format!("{w} {h}{}\n", rows.join("\n"))
    }),
    ("there are no line breaks before the rows", |w, h, rows| {
        format!("{w} {h}{}\n", rows.concat())
    }),
    ("there are spaces between the cells", |w, h, rows| {
        let spaced = |row: &&str| Vec::from_iter(row.chars().map(String::from)).join(" ") + "\n";
        format!("{w} {h}\n{}", rows.iter().map(spaced).collect::<String>())
    }),
];

/// Runs the sample. It returns `None` if the solution passes, or fails in a way that is not told here.
pub(super) fn fault(
    runner: &Runner,
    options: &StressOptions,
    evidence: &mut Evidence,
) -> Result<Option<SampleFault>, RunError> {
    let mut maps: Vec<_> = sample().into_iter().filter(|map| options.fits(map)).collect();
    let sample_len = maps.len();
    let more = MORE_MAPS.map(|text| text.parse::<Map>().expect("the map is well formed"));
    maps.extend(more.into_iter().filter(|map| options.fits(map)));

    let mut alone = Vec::new();
    for &map in &maps {
        alone.push(runner.run(runner.test(&[map]))?);
        if alone.last().is_some_and(|result| result.verdict == Verdict::TimeLimit) {
            break;
        }
    }
    alone.iter().for_each(|result| evidence.add(result, Origin::Diagnosis));
    if alone.iter().take(sample_len).all(TestResult::has_passed) {
        let is_each_right = alone.iter().all(TestResult::has_passed);
        return Ok((is_each_right && reorders(runner, &maps)?).then_some(SampleFault::AnswerOrder));
    }
    for layout @ (description, _) in LAYOUTS {
        if is_right_in(runner, layout, &maps)? {
            return Ok(Some(SampleFault::Layout(description)));
        }
    }
    Ok(fault_of_lines(&alone))
}

/// Whether a file of all the maps gets the right answers in another order.
fn reorders(runner: &Runner, maps: &[Map]) -> Result<bool, RunError> {
    if !runner.settings.dialect.holds_many() || maps.len() < 2 {
        return Ok(false);
    }
    let result = runner.run(runner.test(maps))?;
    let (mut given, mut expected) =
        (result.given().unwrap_or_default(), result.test.outcomes().to_vec());
    let is_wrong = given != expected;
    given.sort();
    expected.sort();
    Ok(is_wrong && given == expected)
}

fn is_right_in(runner: &Runner, (_, write): Layout, maps: &[Map]) -> Result<bool, RunError> {
    let dialect = runner.settings.dialect;
    for map in maps {
        let (text, size) = (map.to_string(), map.size());
        let input = write(size.width(), size.height(), &Vec::from_iter(text.lines().skip(1)));
        let test = Test::new("", [map], dialect).with_input(input + dialect.terminator());
        if !runner.run(test.into())?.has_passed() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Tells the fault from the line that was printed for each map.
fn fault_of_lines(results: &[TestResult]) -> Option<SampleFault> {
    let mut printed: BTreeMap<Outcome, BTreeSet<&[u8]>> = BTreeMap::new();
    for result in results {
        let line = result.execution.output.trim_ascii_end();
        let ends_well = matches!(result.verdict, Verdict::Accepted | Verdict::WrongAnswer);
        if !ends_well || line.is_empty() || line.contains(&b'\n') {
            return None;
        }
        printed.entry(result.test.outcomes()[0]).or_default().insert(line);
    }
    let lines: BTreeSet<_> = printed.values().flatten().collect();
    let is_one_to_one = lines.len() == printed.len() && printed.values().all(|own| own.len() == 1);
    let meaning =
        |line: &[u8]| Outcome::ALL.into_iter().find(|it| it.sentence().as_bytes() == line);
    let is_misplaced = |(&expected, own): (&Outcome, &BTreeSet<&[u8]>)| {
        Some((expected, own.iter().filter_map(|line| meaning(line)).find(|&it| it != expected)?))
    };
    let misplaced: Vec<_> = printed.iter().filter_map(is_misplaced).collect();
    if lines.iter().any(|line| meaning(line).is_none()) {
        return Some(SampleFault::Spelling {
            is_play_right: is_one_to_one && misplaced.is_empty(),
        });
    }
    // Without a misplaced sentence, only white space was wrong, which a strict checker minds.
    let is_exchange = is_one_to_one && printed.len() == Outcome::ALL.len();
    (!misplaced.is_empty()).then_some(if is_exchange {
        SampleFault::ExchangedSentences(misplaced)
    } else {
        SampleFault::Game
    })
}

impl fmt::Display for SampleFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("The program fails the problem's sample because ")?;
        match self {
            SampleFault::Spelling { is_play_right } => {
                writeln!(f, "it misspells an answer.")?;
                if *is_play_right {
                    f.write_str("Its outcomes on the sample are right. ")?;
                }
                writeln!(f, "The judge accepts only these lines:")?;
                Outcome::ALL
                    .iter()
                    .try_for_each(|outcome| writeln!(f, "    {}", outcome.sentence()))
            }
            SampleFault::ExchangedSentences(pairs) => {
                let pairs =
                    pairs.iter().map(|(expected, given)| format!("{given} for every {expected}"));
                writeln!(f, "it mixes up the three sentences.\nIt prints {}.", listed(pairs, "and"))
            }
            SampleFault::AnswerOrder => writeln!(
                f,
                "it prints the answers in the wrong order.\nIt is right when each map is alone in a file."
            ),
            SampleFault::Layout(description) => writeln!(
                f,
                "it reads the input wrongly.\nIt is right if {description}.\n\
                 The judge sends the width and then the height on one line, and then one line for each row."
            ),
            SampleFault::Game => writeln!(
                f,
                "it computes a wrong outcome.\n\
                 Its sentences are spelled correctly, and no mistake was found in how it reads the input."
            ),
        }
    }
}
