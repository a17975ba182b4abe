//! The tables that `analyze`, `merge` and `census` print.

use maltius_generator::{Options, Target};
use maltius_stats::{Rate, Subject, SummaryRow};

use crate::{message, table};

const OUTCOMES: [Target; 4] = [Target::Escape, Target::Fork, Target::Catch, Target::Draw];

pub fn render(rows: &[SummaryRow]) -> String {
    let mut text = match rows {
        [row] => outcomes(row),
        _ if rows.iter().all(|row| row.subject.options().is_some()) => combinations(rows),
        _ => files(rows),
    };
    if let Some((shard, _)) = rows.first().and_then(|row| row.shard) {
        text += &format!("\nThis is shard {shard}. `maltius merge` joins the shards' summaries.\n");
    }
    text
}

/// A line for each outcome.
fn outcomes(row: &SummaryRow) -> String {
    let (tally, is_exact) = (&row.tally, matches!(row.subject, Subject::Census(_)));
    let mut header = vec!["outcome", "maps", "rate"];
    header.extend((!is_exact).then_some("95% interval"));
    if !row.all_starts {
        header.extend(["median rounds", "longest"]);
    }
    let line = |target: Target| {
        let rate = row.rate(target)?;
        let name = if target == Target::Fork { "  by a fork" } else { target.name() };
        let count = message::grouped(tally.count(target));
        let mut line = vec![name.into(), count, format!("{:.2}%", 100.0 * rate.value)];
        line.extend(
            (!is_exact).then(|| format!("{:.2} to {:.2}%", 100.0 * rate.low, 100.0 * rate.high)),
        );
        let rounds = match target {
            Target::Escape => tally.escape_rounds(),
            Target::Catch => tally.catch_rounds(),
            _ => return Some(line),
        };
        line.extend([50, 100].iter().filter_map(|&p| Some(rounds.percentile(p)?.to_string())));
        Some(line)
    };
    let total = vec!["all".into(), message::grouped(tally.maps())];
    let layouts = row.all_starts.then(|| vec!["layouts".into(), message::grouped(tally.layouts())]);
    table::render(&header, 1, OUTCOMES.into_iter().filter_map(line).chain([total]).chain(layouts))
}

/// A line for each combination, with the options that differ. They are never pooled.
fn combinations(rows: &[SummaryRow]) -> String {
    let texts = |options: &Options| {
        let (walls, exits) =
            (options.walls.map(|w| w.to_string()), options.exits.map(|e| e.to_string()));
        [
            options.family.to_string(),
            options.size.to_string(),
            walls.unwrap_or_default(),
            exits.unwrap_or_default(),
        ]
    };
    let texts: Vec<_> = rows.iter().filter_map(|row| row.subject.options()).map(texts).collect();
    let swept: Vec<_> = (0..4).filter(|&i| texts.iter().any(|row| row[i] != texts[0][i])).collect();
    let names = swept.iter().map(|&i| ["family", "size", "walls", "exits"][i]);
    let header: Vec<_> = names.chain(["maps"]).chain(OUTCOMES.map(Target::name)).collect();

    let with_margin = |rate: Rate| {
        let margin = (rate.high - rate.value).max(rate.value - rate.low);
        format!("{:.2}% ±{:.2}", 100.0 * rate.value, 100.0 * margin)
    };
    let lines = rows.iter().zip(&texts).map(|(row, texts)| {
        let options = swept.iter().map(|&i| texts[i].clone());
        let rates = OUTCOMES.map(|target| row.rate(target).map(with_margin).unwrap_or_default());
        options.chain([message::grouped(row.tally.maps())]).chain(rates).collect()
    });
    table::render(&header, swept.len(), lines)
        + "\n± reaches the farther end of the 95% interval. Forks are among the escapes.\n"
}

/// A line of counts for each file, and then the outcomes of them all.
fn files(rows: &[SummaryRow]) -> String {
    let header: Vec<_> = ["file", "maps"].into_iter().chain(OUTCOMES.map(Target::name)).collect();
    let lines = rows.iter().map(|row| {
        let name = match &row.subject {
            Subject::File(path) => maltius_work::words::shown(path),
            _ => "<stdin>".into(),
        };
        let counts =
            [row.tally.maps()].into_iter().chain(OUTCOMES.map(|target| row.tally.count(target)));
        [name].into_iter().chain(counts.map(message::grouped)).collect()
    });
    let text = table::render(&header, 1, lines);

    // Only a summary that was edited can have more maps than a number holds.
    let weight = |row: &SummaryRow| u128::from(row.tally.maps().max(row.tally.layouts()));
    if rows.iter().map(weight).sum::<u128>() > u64::MAX.into() {
        return text;
    }
    let mut all = SummaryRow::new(Subject::Piped);
    all.all_starts = rows.iter().any(|row| row.all_starts);
    rows.iter().for_each(|row| all.tally.merge(&row.tally));
    format!("{text}\n{}", outcomes(&all))
}
