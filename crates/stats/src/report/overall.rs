//! The sentence on the rates of a whole study.

use maltius_generator::Target;
use maltius_work::words::counted;

use super::certainty::Certainty;
use super::views::Views;
use super::words::{ENDINGS, percent, plural, with_interval};
use crate::interval::Rate;
use crate::summary::row::SummaryRow;

/// The intervals are only approximate, so they are given half of the risk of one in twenty.
fn certainty() -> Certainty {
    Certainty::among(2 * ENDINGS.len())
}

/// The rates of escapes, catches and draws, with intervals that hold all at once. Files are added
/// up, since they are one collection of maps. Each combination of a sweep has the same weight.
pub(super) fn rates(views: &Views) -> Option<[Rate; 3]> {
    let (total, certainty) = (views.total.rows.first()?, certainty());
    let rows = if total.source.is_read() { &views.total.rows } else { &views.whole.rows };
    let rate =
        |target: Target| mean(rows.iter().map(|row| Some(certainty.widen(row.rate(target)?))));
    let [escape, catch, draw] = ENDINGS.map(rate);
    Some([escape?, catch?, draw?])
}

/// The mean of independent rates. Each side of its interval adds the rates' own sides as errors add.
fn mean(rates: impl Iterator<Item = Option<Rate>>) -> Option<Rate> {
    let rates: Vec<Rate> = rates.collect::<Option<_>>()?;
    let count = rates.len() as f64;
    let value = rates.iter().map(|rate| rate.value).sum::<f64>() / count;
    let reach = |side: fn(&Rate) -> f64| {
        rates.iter().map(|rate| (side(rate) - rate.value).powi(2)).sum::<f64>().sqrt() / count
    };
    Some(Rate { value, low: value - reach(|rate| rate.low), high: value + reach(|rate| rate.high) })
}

pub(super) fn sentence(views: &Views) -> Option<String> {
    let (rows, total) = (&views.whole.rows, views.total.rows.first()?);
    let count = rows.len() as u64;
    if rows.iter().any(|row| row.source.options().is_some_and(|own| own.outcome.is_some())) {
        // The outcomes of such maps were chosen, so only the share that was kept says anything.
        let share = mean(rows.iter().map(|row| Some(certainty().widen(row.tried()?.1))))?;
        let weights = if count > 1 { ", averaged over the combinations" } else { "" };
        let outcomes = plural(total.filter()?);
        return Some(format!(
            "Of the maps that were tried, {} are {outcomes}{weights}.",
            with_interval(share)
        ));
    }
    let [escape, catch, draw] = rates(views)?.map(with_interval);
    let (over, weights) = match count {
        1 => ("The".into(), String::new()),
        _ if total.source.is_read() => {
            (format!("Over all {}, the", counted(count, "file")), heaviest_file(views, total))
        }
        _ => (
            format!("Over all {} together, the", counted(count, "combination")),
            " Each combination has the same weight.".into(),
        ),
    };
    let maps = if total.counts_layouts() { "pairs of starts" } else { "maps" };
    Some(format!(
        "{over} queen escapes on {escape} of the {maps}, is caught on {catch}, and draws on {draw}.{weights}"
    ))
}

/// Names the file that outweighs all the others together, if there is one.
fn heaviest_file(views: &Views, total: &SummaryRow) -> String {
    let share = |row: &SummaryRow| row.tally.maps() as f64 / total.tally.maps() as f64;
    let heaviest = views.whole.rows.iter().enumerate().find(|(_, row)| share(row) > 0.5);
    let sentence = |(number, row)| {
        format!(
            " Of that total, {} comes from {}.",
            percent(share(row)),
            views.whole.title(number, &[])
        )
    };
    heaviest.map(sentence).unwrap_or_default()
}
