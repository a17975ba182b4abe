//! What a report's numbers rest on, and what could mislead in them.

use std::collections::BTreeSet;

use maltius_work::words::{counted, grouped, listed};

use super::design::Design;
use super::words::capitalised;
use crate::source::Source;
use crate::summary::row::SummaryRow;

const MOST_SEEDS_NAMED: usize = 6;

/// A sentence for each way in which the rows could mislead.
pub(super) fn caveats(rows: &[SummaryRow]) -> Vec<String> {
    let sentence = |text: String| capitalised(text.trim_end_matches('.')) + ".";
    crate::caveats::caveats(rows).iter().map(ToString::to_string).map(sentence).collect()
}

/// Which maps were counted, in a sentence or two. The design has no groups.
pub(super) fn source(design: &Design) -> String {
    let rows = &design.rows;
    let Some(first) = rows.first() else { return String::new() };
    let samples = || rows.iter().map(SummaryRow::samples);
    let described = |count: String| match rows.iter().filter(|row| row.counts_layouts()).count() {
        0 => format!("{count} map"),
        all if all == rows.len() => format!("All pairs of starts on {count} layout"),
        _ => format!("{count} map or layout"),
    };
    let count = |count: u64| described(grouped(count)) + if count == 1 { "" } else { "s" };
    let sum = samples().fold(0, u64::saturating_add);
    let total = count(sum);
    match &first.source {
        Source::Generated(_) => {
            let (fewest, most) = (samples().min().unwrap_or(0), samples().max().unwrap_or(0));
            let combinations = counted(rows.len() as u64, "combination");
            let maps = match rows.len() {
                1 => total,
                _ if fewest == most => format!("{} for each of {combinations}", count(most)),
                _ => format!(
                    "{total} in {combinations}, from {} to {} in each",
                    grouped(fewest),
                    grouped(most)
                ),
            };
            let shared = Some(design.shared()).filter(|text| !text.is_empty());
            let shared = shared.map(|text| format!(" ({text})")).unwrap_or_default();
            format!("{maps}{shared}, {}.{}", seeds(rows), tries(rows))
        }
        Source::Census(_) => {
            let sizes = rows.iter().filter_map(|row| row.source.size());
            let sizes = sizes.map(|size| format!("{}×{}", size.width(), size.height()));
            format!(
                "This census counts all {total} of size {} whose open cells are connected.",
                listed(sizes, "and")
            )
        }
        Source::Piped if rows.len() == 1 => format!("{total} from standard input."),
        Source::Files(files) if rows.len() == 1 => {
            format!("{total} in {}.", counted(*files, "file"))
        }
        _ => format!("{total} in {}.", counted(rows.len() as u64, "file")),
    }
}

fn seeds(rows: &[SummaryRow]) -> String {
    let seeds: BTreeSet<u64> = rows.iter().flat_map(SummaryRow::seeds).collect();
    match seeds.len() {
        1 => format!("seed {}", listed(seeds, "and")),
        ..=MOST_SEEDS_NAMED => format!("seeds {}", listed(seeds, "and")),
        count => counted(count as u64, "seed"),
    }
}

fn tries(rows: &[SummaryRow]) -> String {
    let tried = rows.iter().filter_map(SummaryRow::tried).map(|(tried, _)| tried);
    let sentence =
        |tried| format!(" They were selected by outcome from {}.", counted(tried, "map"));
    tried.reduce(u64::saturating_add).map(sentence).unwrap_or_default()
}
