//! `maltius audit`.

use std::path::PathBuf;

use anyhow::Result;
use maltius_package::PackageInfo;
use maltius_solver::{Dialect, Map};
use maltius_suite::{Audit, BestScore, Coverage, Failure, FindingKind, Flaw, SlowFlaw};
use maltius_work::words::{counted, duration, listed, listed_briefly, points};

use super::grade::not_applied;
use crate::options::{self, Settings};
use crate::progress::Progress;
use crate::{Status, input, message, output, table};

/// Findings of one kind beyond this many are only counted.
const MOST_LINES: usize = 20;
/// A map with more cells is drawn in full, not on one line.
const MOST_CELLS_INLINE: usize = 42;
/// Of the flaws that tie for the best score, only this many are named.
const MOST_FLAWS_NAMED: usize = 5;
const NO_SLOW_TEST: &str = "The slow flaw sweeps passes under any usual time limit\n";

/// Check anyone's tests, and name the known wrong solutions that would pass them
///
/// Exits with 1 if there is an invalid input, a wrong or missing answer, or a flaw that passes. In a
/// package, a test that is missing or breaks its subtask's constraints is an invalid input. What it
/// says of measures, moves and structures is advice, and does not change the status.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  maltius audit data/sample.txt\n  maltius audit queenscase.zip --dialect single"
)]
pub struct Args {
    /// Input files, or folders, archives or packages of inputs with their answers
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// How a file holds its maps [default: as the files do]
    #[arg(long, value_parser = options::dialect())]
    dialect: Option<Dialect>,
    /// How many of the uncovered measures, moves and structures to show, of each, with a map to add
    #[arg(long, value_name = "N", default_value_t = 1)]
    advice: usize,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let mut set = input::test_set(&args.paths)?;
    let package = PackageInfo::read(&mut set)?;
    package.warnings.iter().for_each(message::warning);
    let dialect = args.dialect.or(package.dialect).unwrap_or_else(|| set.dialect());
    let audit = package.audit(&set, dialect, &Progress::share().watch())?;

    let tests = &set.tests;
    let maps: usize = audit.reasons.iter().map(|(_, count)| count).sum();
    let answers = tests.iter().filter(|test| test.answer.is_some()).count();
    let source = if args.dialect.is_some() { "" } else { " (worked out from the files)" };
    let mut text = format!(
        "{} with {} and {}, in the dialect {}{source}\n\n",
        counted(tests.len() as u64, "input file"),
        counted(maps as u64, "map"),
        counted(answers as u64, "answer file"),
        audit.dialect,
    );
    text += &not_applied(&package.not_applied).map(|block| block + "\n").unwrap_or_default();
    let balance = audit.reasons.map(|(reason, count)| {
        let share = format!("{:.0}%", 100.0 * count as f64 / maps.max(1) as f64);
        vec![reason.outcome().to_string(), reason.to_string(), count.to_string(), share]
    });
    text += &table::render(&["outcome", "reason", "maps", "share"], 2, balance);
    text += "\n";
    for (title, kind) in [
        ("Invalid inputs", FindingKind::InvalidInput),
        ("Wrong answers", FindingKind::WrongAnswer),
        ("Missing answers", FindingKind::MissingAnswer),
    ] {
        let lines = audit.lines(kind);
        if !lines.is_empty() || kind != FindingKind::MissingAnswer {
            text += &findings(title, &lines, lines.len());
        }
    }
    text += &findings("Duplicates", &audit.lines(FindingKind::Duplicate), audit.duplicate_count);
    text += &flaws(&audit);
    text += &survivors(&audit);
    text += &coverage(&audit, args.advice);
    output::print(text)?;
    Ok(if audit.is_clean() { Status::Done } else { Status::AtFault })
}

fn findings(title: &str, lines: &[String], count: usize) -> String {
    if count == 0 {
        return format!("{title}: none\n");
    }
    let more = (count > MOST_LINES).then(|| format!("and {} more", count - MOST_LINES));
    let shown: String =
        lines.iter().take(MOST_LINES).chain(&more).map(|line| format!("  {line}\n")).collect();
    format!("{title}: {count}\n{shown}")
}

fn flaws(audit: &Audit) -> String {
    let is_wrong = |flaw: &&Flaw| flaw.failure() == Failure::WrongAnswer;
    let applicable = Flaw::all().iter().filter(is_wrong).count() - audit.not_applicable.len();
    let passing = audit.survivors.iter().copied().filter(is_wrong).count();
    let mut text = format!("Flaws exposed: {} of {applicable}\n", applicable - passing);
    if !audit.not_applicable.is_empty() {
        let names: Vec<_> = audit.not_applicable.iter().map(|flaw| flaw.name()).collect();
        text += &format!("Not applicable in the dialect {}: {}\n", audit.dialect, names.join(", "));
    }
    if !audit.partly_tried.is_empty() {
        let names = listed(audit.partly_tried.iter().map(|flaw| flaw.name()), "and");
        text += &format!("Not tried on every map, for lack of time: {names}\n");
    }
    text += &audit.slow_flaw.as_ref().map_or(NO_SLOW_TEST.to_owned(), slow_flaw);
    text.extend(audit.best_score.as_ref().map(best_score));
    text
}

fn slow_flaw(SlowFlaw { flaw, test, time, .. }: &SlowFlaw) -> String {
    format!(
        "The slow flaw {flaw} fails only under a time limit below about {}, its estimated time in \
         C++ on {test}\n",
        duration(*time)
    )
}

fn best_score(BestScore { score, full, flaws, .. }: &BestScore) -> String {
    let names = listed_briefly(flaws, MOST_FLAWS_NAMED);
    format!("Best score of a flaw: {} of {}, by {names}\n", points(score.total), points(*full))
}

fn survivors(audit: &Audit) -> String {
    let mut text = String::new();
    if !audit.survivors.is_empty() {
        text +=
            "\nThese would pass. Each has a map to add, which `maltius suite` would do for you:\n";
    }
    for flaw in &audit.survivors {
        let counterexample = flaw.counterexample();
        let lead = if counterexample.len() > 1 { "add, in this order in one file" } else { "add" };
        let maps: String = counterexample.iter().map(drawn).collect();
        text += &format!("\n{}: {}\n  {lead}:{maps}\n", flaw.name(), flaw.about());
    }
    text
}

/// What the tests cover of the mistakes that are not in the catalogue, and up to `most` gaps of each
/// aspect.
fn coverage(audit: &Audit, most: usize) -> String {
    let mut text = "\nAdvice, against the mistakes that no one has listed:\n".to_owned();
    if audit.unweighed_maps > 0 {
        let maps = counted(audit.unweighed_maps as u64, "map");
        text += &format!("The last {maps} are not weighed, for lack of time.\n");
    }
    for Coverage { aspect, known, missing, .. } in &audit.coverage {
        text += &format!("Covered {aspect}: {} of {known}\n", known - missing.len());
    }
    for gap in audit.coverage.iter().flat_map(|coverage| coverage.missing.iter().take(most)) {
        text += &format!("\nMissing: {gap}\n  add:{}\n", drawn(&gap.map));
    }
    if audit.coverage.iter().any(|coverage| coverage.missing.len() > most) {
        text += "\nA higher --advice shows more of what is missing.\n";
    }
    text
}

/// Either form reads back as a map.
fn drawn(map: &Map) -> String {
    let separator = if map.size().area() <= MOST_CELLS_INLINE { " " } else { "\n    " };
    map.to_string().lines().flat_map(|line| [separator, line]).collect()
}
