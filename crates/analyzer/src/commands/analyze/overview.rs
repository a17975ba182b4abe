//! The table that `analyze` prints.

use maltius_generator::Target;
use maltius_stats::{SummaryRow, Tally};

use crate::{message, table};

/// The outcomes over all rows.
pub fn render(rows: &[SummaryRow]) -> String {
    let mut tally = Tally::default();
    rows.iter().for_each(|row| tally.merge(&row.tally));
    let line = |&target: &Target| {
        let rate = tally.rate(target)?;
        let rounds = match target {
            Target::Escape => Some(tally.escape_rounds()),
            Target::Catch => Some(tally.catch_rounds()),
            _ => None,
        };
        let percentile = |percent| {
            rounds
                .and_then(|rounds| rounds.percentile(percent))
                .map_or(String::new(), |n| n.to_string())
        };
        Some(vec![
            if target == Target::Fork { "  by a fork".into() } else { target.to_string() },
            message::grouped(tally.count(target)),
            format!("{:.2}%", 100.0 * rate.value),
            format!("{:.2} to {:.2}%", 100.0 * rate.low, 100.0 * rate.high),
            percentile(50),
            percentile(100),
        ])
    };
    let lines = [Target::Escape, Target::Fork, Target::Catch, Target::Draw].iter().filter_map(line);
    let total = vec!["all".into(), message::grouped(tally.maps())];
    table::render(
        &["outcome", "maps", "rate", "95% interval", "median rounds", "longest"],
        1,
        lines.chain([total]),
    )
}
