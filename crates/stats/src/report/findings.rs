//! What a study found, in a few sentences that its intervals support.

use std::cmp::Ordering;

use maltius_generator::{Family, Generator, Target};
use maltius_work::words::{counted, listed};

use super::certainty::Certainty;
use super::design::{Axis, Design, Slice};
use super::factor::Factor;
use super::views::{ColumnView, Views};
use super::words::{ENDINGS, capitalised, percent, plural, with_interval};
use crate::caveats::caveats;
use crate::column::Column;
use crate::groups::bin::Bin;
use crate::interval::Rate;
use crate::summary::row::SummaryRow;
use crate::warning::{MixChange, Warning};

const MOST_CROSSINGS: usize = 4;

/// A sentence or two, under a heading of a word or two.
pub(super) struct Finding {
    pub(super) heading: &'static str,
    pub(super) text: String,
}

pub(super) fn all(views: &Views) -> Vec<Finding> {
    // The mix of families can change along a sweep. Rows that are grouped by family do not have
    // that problem, so they are also compared along the sweep.
    let by_family = views.columns.iter().any(|view| view.column == Column::Family);
    let swept_designs = [Some(&views.whole), by_family.then_some(&views.detail)];
    let is_swept = |axis: &Axis| !matches!(axis.factor, Factor::Group(_));
    let swept = swept_designs.into_iter().flatten().flat_map(|design| {
        design.axes().into_iter().filter(move |axis| is_swept(axis)).map(move |axis| (design, axis))
    });
    let grouped =
        fair_columns(views).filter_map(|view| Some((&view.apart, view.axis(&view.apart)?)));
    let apart = views.columns.iter().flat_map(|view| [&view.apart, &view.together]);
    let rows: usize =
        swept_designs.into_iter().flatten().chain(apart).map(|design| design.rows.len()).sum();
    let certainty = Certainty::among(ENDINGS.len() * rows);

    let lines = |(design, axis)| Line::all(design, axis, certainty);
    let swept: Vec<Line> = swept.flat_map(lines).collect();
    let grouped: Vec<Line> = grouped.flat_map(lines).collect();
    let findings = [
        ("Overall", overall(views)),
        ("Largest effect", largest_effect(&swept)),
        ("Between groups", largest_effect(&grouped)),
        ("Origin", origin(views, certainty)),
        ("Crossing", crossings(swept.iter().chain(&grouped))),
    ];
    findings
        .into_iter()
        .filter_map(|(heading, text)| Some(Finding { heading, text: text? }))
        .collect()
}

/// The columns whose groups do not merely tell the families of `mixed` apart.
fn fair_columns(views: &Views) -> impl Iterator<Item = &ColumnView> {
    let is_unfair =
        |warning: &Warning| matches!(warning, Warning::ChangingMix(MixChange::Across(_)));
    views.columns.iter().filter(move |view| {
        let mut sources = view.apart.rows.chunk_by(|a, b| a.source == b.source);
        !sources.any(|rows| caveats(rows).iter().any(is_unfair))
    })
}

fn overall(views: &Views) -> Option<String> {
    let (rows, total) = (&views.whole.rows, views.total.rows.first()?);
    let [escape, catch, draw] = ENDINGS.map(|target| total.rate(target).map(with_interval));
    let over = match rows.len() as u64 {
        1 => "The".into(),
        count if total.source.is_read() => format!("Over all {}, the", counted(count, "file")),
        count => format!("Over all {} together, the", counted(count, "combination")),
    };
    let maps = if total.counts_layouts() { "pairs of starts" } else { "maps" };
    Some(format!(
        "{over} queen escapes on {} of the {maps}, is caught on {}, and draws on {}.",
        escape?, catch?, draw?
    ))
}

/// Rows that differ in one factor alone, in its order.
struct Line<'a> {
    design: &'a Design,
    axis: &'a Axis,
    rows: Vec<usize>,
    certainty: Certainty,
}

impl<'a> Line<'a> {
    /// The lines along an axis, without those on which the families change too.
    fn all(design: &'a Design, axis: &'a Axis, certainty: Certainty) -> Vec<Line<'a>> {
        let is_fair = |Slice { rows, .. }: &Slice| {
            let mix = |&row: &usize| families(&design.rows[row]);
            matches!(axis.factor, Factor::Family | Factor::Group(_))
                || rows.iter().all(|row| mix(row) == mix(&rows[0]))
        };
        let slices = design
            .slices(&[axis])
            .into_iter()
            .filter(|slice| slice.rows.len() > 1 && is_fair(slice));
        slices.map(|Slice { rows, .. }| Line { design, axis, rows, certainty }).collect()
    }

    fn rate(&self, row: usize, target: Target) -> Option<Rate> {
        self.design.rows[row].rate(target).map(|rate| self.certainty.widen(rate))
    }

    /// ` (for rubble, 1 exit)`, or nothing if the study has only this line.
    fn condition(&self) -> String {
        let distinction = self.design.distinction(self.rows[0], &[self.axis]);
        if distinction.is_empty() { distinction } else { format!(" (for {distinction})") }
    }

    /// The two rows whose intervals for an outcome lie farthest apart, the lower first, and the gap.
    fn widest_gap(&self, target: Target) -> Option<(f64, [(usize, Rate); 2])> {
        let rates = self.rows.iter().filter_map(|&row| Some((row, self.rate(row, target)?)));
        let low = rates.clone().min_by(|a, b| a.1.high.total_cmp(&b.1.high))?;
        let high = rates.max_by(|a, b| a.1.low.total_cmp(&b.1.low))?;
        Some((high.1.low - low.1.high, [low, high]))
    }

    /// Each place where one outcome is clearly ahead of the other, and was clearly behind before.
    fn crossings(&self, first: Target, second: Target) -> Vec<String> {
        let order = |&row: &usize| {
            let (a, b) = (self.rate(row, first)?, self.rate(row, second)?);
            let order = (a.low > b.high).cmp(&(b.low > a.high));
            (order != Ordering::Equal && self.axis.is_ordered_at(row)).then_some((
                row,
                order,
                a.value - b.value,
            ))
        };
        let clear: Vec<_> = self.rows.iter().filter_map(order).collect();
        let sentence = |pair: &[(usize, Ordering, f64)]| {
            let ((before, _, lead_before), (after, order, lead_after)) = (pair[0], pair[1]);
            let (rising, falling) =
                if order == Ordering::Greater { (first, second) } else { (second, first) };
            let [from, to] = [before, after].map(|row| self.axis.level(row));
            let estimate = from.number.zip(to.number).and_then(|(from, to)| {
                let place = from + (to - from) * lead_before / (lead_before - lead_after);
                // The estimate gets one more digit than it takes to tell the two ends apart.
                let decimals = (1.0 - (to - from).log10().floor()).max(0.0) as usize;
                let has_room = to - from > 1.0 || !self.axis.factor.is_whole_number();
                has_room.then(|| {
                    format!("; a straight line between the two puts it near {place:.decimals$}")
                })
            });
            format!(
                "{} overtake {} between {} and {}{}{}.",
                capitalised(plural(rising)),
                plural(falling),
                from.phrase,
                to.phrase,
                self.condition(),
                estimate.unwrap_or_default()
            )
        };
        clear.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(sentence).collect()
    }
}

/// The families that a row's maps are really made by.
fn families(row: &SummaryRow) -> Option<Vec<Family>> {
    let options = row.source.options()?;
    let named = match row.group.get(Column::Family) {
        Some(Bin::Family(family)) => vec![family],
        _ => Generator::new(options).ok()?.families().collect(),
    };
    let real =
        |family: Family| if family.is_cramped_on(options.size) { Family::Rubble } else { family };
    Some(named.into_iter().map(real).collect())
}

fn largest_effect(lines: &[Line]) -> Option<String> {
    let gaps = lines
        .iter()
        .flat_map(|line| ENDINGS.map(|target| Some((line, target, line.widest_gap(target)?))));
    // Of equal gaps the first is kept, so that a change in escapes is reported in preference to the
    // opposite change in draws.
    let (line, target, (gap, [low, high])) =
        gaps.flatten().min_by(|a, b| b.2.0.total_cmp(&a.2.0))?;
    if gap <= 0.0 {
        let mut factors: Vec<_> = lines.iter().map(|line| line.axis.factor.name()).collect();
        factors.sort_unstable();
        factors.dedup();
        let is_exact = lines.iter().all(|line| line.design.is_exact());
        let reason = if is_exact {
            "the rates are equal"
        } else {
            "every difference is within what chance allows"
        };
        return Some(format!("No effect of {} shows: {reason}.", listed(factors, "or")));
    }
    let (difference, most) =
        (100.0 * (high.1.value - low.1.value), 100.0 * (high.1.high - low.1.low));
    let interval =
        if most > 100.0 * gap { format!(" ({:.1} to {most:.1})", 100.0 * gap) } else { "".into() };
    let at = |(row, rate): (usize, Rate)| {
        format!("{} with {}", percent(rate.value), line.axis.level(row).phrase)
    };
    Some(format!(
        "The widest gap that the counts support is by {}{}: {} go from {} to {}, a difference of {difference:.1} points{interval}.",
        line.axis.factor.name(),
        line.condition(),
        plural(target),
        at(low),
        at(high),
    ))
}

fn crossings<'a>(lines: impl Iterator<Item = &'a Line<'a>> + Clone) -> Option<String> {
    let pairs = [
        (Target::Catch, Target::Draw),
        (Target::Escape, Target::Draw),
        (Target::Escape, Target::Catch),
    ];
    let found = pairs
        .into_iter()
        .flat_map(|(a, b)| lines.clone().flat_map(move |line| line.crossings(a, b)));
    let mut sentences: Vec<String> = found.collect();
    if let Some(more @ 1..) = sentences.len().checked_sub(MOST_CROSSINGS) {
        sentences.truncate(MOST_CROSSINGS);
        sentences.push(format!("The plots show {}.", counted(more as u64, "more crossing")));
    }
    (!sentences.is_empty()).then(|| sentences.join("\n"))
}

/// Finds the group whose share of an outcome most exceeds its share of the maps.
fn origin(views: &Views, certainty: Certainty) -> Option<String> {
    let total = views.total.rows.first()?;
    // The pairs of starts of one layout are not independent trials.
    if total.counts_layouts() {
        return None;
    }
    let mut best = (0.0, None);
    for view in fair_columns(views) {
        let (design, Some(axis)) = (&view.together, view.axis(&view.together)) else { continue };
        for (number, row) in design.rows.iter().enumerate() {
            let estimate = |hits, trials| {
                Rate::wilson(hits, trials)
                    .map(|rate| if total.is_exact() { rate.exact() } else { certainty.widen(rate) })
            };
            let of_maps = estimate(row.tally.maps(), total.tally.maps())?;
            for target in ENDINGS {
                let Some(share) = estimate(row.tally.count(target), total.tally.count(target))
                else {
                    continue;
                };
                if share.low - of_maps.high > best.0 {
                    let text = format!(
                        "{} of the {} come from the maps with {}, which are {} of all.",
                        with_interval(share),
                        plural(target),
                        axis.level(number).phrase,
                        percent(of_maps.value),
                    );
                    best = (share.low - of_maps.high, Some(text));
                }
            }
        }
    }
    best.1
}
