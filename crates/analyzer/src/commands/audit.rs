//! `maltius audit`.

use std::path::PathBuf;

use anyhow::Result;
use maltius_judge::{Audit, Flaw, Submitted};
use maltius_solver::{Dialect, Map};

use crate::message::counted;
use crate::options::{self, Settings};
use crate::progress::Progress;
use crate::{Status, input, output, table};

/// Findings of one kind beyond this many are only counted.
const MOST_LINES: usize = 20;
/// A map with more cells is drawn in full, not on one line.
const MOST_CELLS_INLINE: usize = 42;

/// Check anyone's tests, and name the known wrong solutions that would pass them
///
/// Exits with 1 if there is an invalid input, a wrong expected answer or a flaw that passes.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  maltius audit data/sample.txt\n  maltius audit queenscase.zip --dialect single"
)]
pub struct Args {
    /// Input files, folders of `.in` with `.out` or `.ans`, or judge packages, zipped or not
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// How a file holds its maps [default: as the files do]
    #[arg(long, value_parser = options::dialect())]
    dialect: Option<Dialect>,
}

pub fn run(args: Args, _: &Settings) -> Result<Status> {
    let cases = input::test_set(&args.paths)?.tests;
    let tests: Vec<_> = cases
        .iter()
        .map(|case| Submitted::new(&case.name, &case.input, case.answer.as_deref()))
        .collect();
    let progress = Progress::waiting("trying the flaws");
    let audit = Audit::new(&tests, args.dialect);
    drop(progress);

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
    let balance = audit.reasons.map(|(reason, count)| {
        let share = format!("{:.0}%", 100.0 * count as f64 / maps.max(1) as f64);
        vec![reason.outcome().to_string(), reason.to_string(), count.to_string(), share]
    });
    text += &table::render(&["outcome", "reason", "maps", "share"], 2, balance);
    text += "\n";
    text += &findings("Invalid inputs", &audit.invalid_inputs);
    text += &findings("Wrong answers", &audit.wrong_answers);
    text += &findings("Duplicates", &audit.duplicates);
    text += &flaws(&audit);
    output::print(text)?;
    Ok(if audit.is_clean() { Status::Done } else { Status::AtFault })
}

fn findings(title: &str, lines: &[String]) -> String {
    if lines.is_empty() {
        return format!("{title}: none\n");
    }
    let more = (lines.len() > MOST_LINES).then(|| format!("and {} more", lines.len() - MOST_LINES));
    let shown: String =
        lines.iter().take(MOST_LINES).chain(&more).map(|line| format!("  {line}\n")).collect();
    format!("{title}: {}\n{shown}", lines.len())
}

fn flaws(audit: &Audit) -> String {
    let applicable = Flaw::all().len() - audit.not_applicable.len();
    let mut text =
        format!("Flaws exposed: {} of {applicable}\n", applicable - audit.survivors.len());
    if !audit.not_applicable.is_empty() {
        let names: Vec<_> = audit.not_applicable.iter().map(|flaw| flaw.name()).collect();
        text += &format!("Not applicable in the dialect {}: {}\n", audit.dialect, names.join(", "));
    }
    if !audit.survivors.is_empty() {
        text +=
            "\nThese would pass. Each has a map to add, which `maltius suite` would do for you:\n";
    }
    for flaw in &audit.survivors {
        let witness = flaw.witness();
        let lead = if witness.len() > 1 { "add, in this order in one file" } else { "add" };
        let maps: String = witness.iter().map(drawn).collect();
        text += &format!("\n{}: {}\n  {lead}:{maps}\n", flaw.name(), flaw.about());
    }
    text
}

/// Either form reads back as a map.
fn drawn(map: &Map) -> String {
    let separator = if map.size().area() <= MOST_CELLS_INLINE { " " } else { "\n    " };
    map.to_string().lines().flat_map(|line| [separator, line]).collect()
}
