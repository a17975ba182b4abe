//! The tables that `analyze`, `merge` and `census` print.

use maltius_generator::Target;
use maltius_stats::{Rate, Source, Summary, SummaryRow};
use maltius_stats::{has_changing_mix, make_up, pooled, shared_flags};
use maltius_work::words::{counted, grouped, shown};

use crate::table;

const OUTCOMES: [Target; 4] = [Target::Escape, Target::Fork, Target::Catch, Target::Draw];
/// No one reads more groups than this in a terminal.
const MOST_GROUPS_SHOWN: usize = 1000;

/// A heading, and the text under it for a source.
type Label = (&'static str, fn(&Source) -> Option<String>);

/// A table, and the sentences to print under it.
type Table = (String, Vec<String>);

/// Every way in which two sources can differ.
const LABELS: [Label; 6] = [
    ("file", |source| match source {
        Source::File(path) => Some(shown(path)),
        Source::Piped => Some("<stdin>".into()),
        _ => None,
    }),
    ("family", |source| Some(make_up(source.options()?))),
    ("size", |source| Some(source.size()?.to_string())),
    ("walls", |source| Some(source.options()?.walls?.to_string())),
    ("exits", |source| Some(source.options()?.exits?.to_string())),
    ("exits on", |source| Some(source.options()?.exits_on.to_string())),
];

pub fn render(summary: &Summary) -> String {
    let rows = &summary.rows[..];
    let is_grouped = rows.iter().any(|row| !row.group.is_empty());
    let (mut text, mut notes) = match rows {
        [row] if !is_grouped => outcomes(row),
        _ if !is_grouped && rows.iter().all(|row| row.source.is_read()) => files(rows),
        _ => rates(rows),
    };
    if rows.iter().any(|row| row.all_starts) {
        notes.push("Each pair of starting cells counts as one map.".into());
    }
    notes.extend(shared_flags(rows).map(|flags| format!("The maps were generated with {flags}.")));
    if !notes.is_empty() {
        text += &format!("\n{}\n", notes.join("\n"));
    }
    for (outcome, rounds, map) in &summary.longest {
        let rounds = counted((*rounds).into(), "round");
        text += &format!("\nThe longest {outcome} takes {rounds}:\n{map}");
    }
    if let Some((shard, _)) = rows.first().and_then(|row| row.shard) {
        text += &format!(
            "\nThis is shard {shard}. Use `maltius merge` to join the summaries of all shards.\n"
        );
    }
    text
}

/// Whether the row is a sample. An exact count is not, and nor is a single map from a file.
fn has_interval(row: &SummaryRow) -> bool {
    let is_one_map = row.source.is_read() && row.group.is_empty() && row.samples() == 1;
    !row.is_exact() && !is_one_map
}

fn interval(rate: Rate) -> String {
    format!("{:.2} to {:.2}%", 100.0 * rate.low, 100.0 * rate.high)
}

/// A line for each outcome.
fn outcomes(row: &SummaryRow) -> Table {
    let tally = &row.tally;
    let mut header = vec!["outcome", "maps", "rate"];
    header.extend(has_interval(row).then_some("95% interval"));
    if !row.all_starts {
        header.extend(["median rounds", "longest"]);
    }
    let line = |target: Target| {
        let rate = row.rate(target)?;
        let name = if target == Target::Fork { "  by a fork" } else { target.name() };
        let count = grouped(tally.count(target));
        let mut line = vec![name.into(), count, format!("{:.2}%", 100.0 * rate.value)];
        if has_interval(row) {
            line.push(if rate.low < rate.high { interval(rate) } else { String::new() });
        }
        let rounds = match target {
            Target::Escape => tally.escape_rounds(),
            Target::Catch => tally.catch_rounds(),
            _ => return Some(line),
        };
        line.extend([50, 100].iter().filter_map(|&p| Some(rounds.percentile(p)?.to_string())));
        Some(line)
    };
    let total = vec!["all".into(), grouped(tally.maps())];
    let layouts = row.all_starts.then(|| vec!["layouts".into(), grouped(tally.layouts())]);
    let lines = OUTCOMES.into_iter().filter_map(line).chain([total]).chain(layouts);
    let mut notes = Vec::new();
    if let Some((tried, rate)) = row.tried() {
        let (tried, share) = (counted(tried, "map"), 100.0 * rate.value);
        notes.push(format!(
            "Of the {tried} that were tried, {share:.2}% had this outcome (95% interval: {}).",
            interval(rate)
        ));
    }
    if row.all_starts && row.source.is_read() && has_interval(row) {
        notes.push("The rates are exact for these layouts. The intervals treat the layouts as a random sample.".into());
    }
    (table::render(&header, 1, lines), notes)
}

/// A line of rates for each combination or group. The groups of a source are followed by their
/// pooled line, and so are several files. Combinations are never pooled.
fn rates(rows: &[SummaryRow]) -> Table {
    let columns: Vec<_> = rows[0].group.iter().map(|(column, _)| column.name()).collect();
    let differs = |(name, label): &&Label| {
        // Where the groups name the families, the make-up of `mixed` needs no column.
        let key = |row: &SummaryRow| match row.source.options() {
            Some(options) if *name == "family" && columns.contains(name) => {
                Some(options.family.to_string())
            }
            _ => label(&row.source),
        };
        let first = key(&rows[0]);
        rows.iter().any(|row| key(row) != first)
    };
    let labels: Vec<_> = LABELS.iter().filter(differs).collect();
    let is_filtered = rows.iter().any(|row| row.filter().is_some());
    let heading =
        |name: &str| if columns.contains(&name) { format!("--{name}") } else { name.into() };
    let headings: Vec<_> = labels.iter().map(|(name, _)| heading(name)).collect();
    let names = headings.iter().map(String::as_str).chain(columns.iter().copied());
    let header: Vec<_> = names
        .chain(["maps"])
        .chain(OUTCOMES.map(Target::name))
        .chain(is_filtered.then_some("tried"))
        .collect();

    let line = |row: &SummaryRow| -> Vec<String> {
        let source = labels.iter().map(|(_, label)| match row.source {
            Source::Files(_) => "all".into(),
            _ => label(&row.source).unwrap_or("default".into()),
        });
        let bins = row.group.iter().map(|(_, bin)| bin.to_string());
        let bins = bins.chain(std::iter::repeat("all".into())).take(columns.len());
        let tried = row.tried().filter(|_| row.group.is_empty()).map(|(tried, _)| grouped(tried));
        let figures = OUTCOMES.map(|target| rate_with_margin(row, target).unwrap_or_default());
        source.chain(bins).chain([grouped(row.tally.maps())]).chain(figures).chain(tried).collect()
    };
    let (mut lines, mut room) = (Vec::new(), MOST_GROUPS_SHOWN);
    if columns.is_empty() {
        lines.extend(rows.iter().map(line));
    } else {
        // The sums of different families would look like one series.
        let has_sums = is_filtered || !has_changing_mix(rows);
        for groups in rows.chunk_by(|a, b| a.source == b.source) {
            lines.extend(groups.iter().take(room).map(line));
            lines.extend(pooled(groups).filter(|_| has_sums).as_ref().map(line));
            room = room.saturating_sub(groups.len());
        }
        if !labels.is_empty() && rows[0].source.is_read() {
            lines.extend(pooled(rows).as_ref().map(line));
        }
    }

    let mut notes = Vec::new();
    if !columns.is_empty() && rows.len() > MOST_GROUPS_SHOWN {
        let more = counted((rows.len() - MOST_GROUPS_SHOWN) as u64, "more group");
        notes.push(format!("This table leaves out {more}. Use --summary to get them all."));
    }
    let margins = match rows.iter().any(has_interval) {
        true => "± gives the margin of error at 95% confidence, in percentage points.",
        false => "The rates are exact.",
    };
    notes.extend([margins, "The escape column includes the forks."].map(String::from));
    (table::render(&header, labels.len() + columns.len(), lines), notes)
}

fn rate_with_margin(row: &SummaryRow, target: Target) -> Option<String> {
    let rate = row.rate(target)?;
    let margin = (has_interval(row) && rate.low < rate.high)
        .then(|| format!(" ±{:.2}", 100.0 * rate.margin()));
    Some(format!("{:.2}%{}", 100.0 * rate.value, margin.unwrap_or_default()))
}

/// A line of counts for each file, and then the outcomes of them all.
fn files(rows: &[SummaryRow]) -> Table {
    let (heading, name) = LABELS[0];
    let header: Vec<_> = [heading, "maps"].into_iter().chain(OUTCOMES.map(Target::name)).collect();
    let lines = rows.iter().map(|row| {
        let counts =
            [row.tally.maps()].into_iter().chain(OUTCOMES.map(|target| row.tally.count(target)));
        [name(&row.source).unwrap_or_default()].into_iter().chain(counts.map(grouped)).collect()
    });
    let text = table::render(&header, 1, lines);
    match pooled(rows).as_ref().map(outcomes) {
        Some((total, notes)) => (format!("{text}\n{total}"), notes),
        None => (text, Vec::new()),
    }
}
