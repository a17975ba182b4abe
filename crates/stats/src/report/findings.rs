//! What a study found, in a few sentences that its intervals support.
//!
//! Each finding is first a value, which the simulations compare with a known truth.

use maltius_generator::Target;
use maltius_work::words::{counted, listed};

use super::certainty::Certainty;
use super::crossings::{self, Crossing};
use super::overall;
use super::rounds::{WINS, histogram};
use super::series::{self, Series};
use super::views::Views;
use super::words::{ENDINGS, OUTCOMES, percent, plural, with_interval};
use crate::interval::Rate;

const MOST_CROSSINGS: usize = 4;

/// A sentence or two, under a heading of a word or two.
pub(super) struct Finding {
    pub(super) heading: &'static str,
    pub(super) text: String,
}

pub(super) fn all(views: &Views) -> Vec<Finding> {
    let series = series::all(views);
    let (grouped, swept): (Vec<_>, Vec<_>) = series.iter().partition(|own| own.is_of_groups());
    let findings = [
        ("Overall", overall::sentence(views)),
        ("Largest effect", effect(&swept).map(|effect| effect.sentence(&swept))),
        ("Between groups", effect(&grouped).map(|effect| effect.sentence(&grouped))),
        ("Length of games", lengthening(&series).map(|change| change.sentence())),
        ("Origin", origin(views).map(|origin| origin.sentence())),
        ("Crossing", crossing_sentences(&series)),
    ];
    let finding = |(heading, text): (_, Option<String>)| Some(Finding { heading, text: text? });
    findings.into_iter().filter_map(finding).collect()
}

/// What the series show about the rates of the outcomes.
pub(super) enum Effect<'a> {
    /// The two rows whose intervals for an outcome lie farthest apart, the lower first.
    Gap { series: &'a Series<'a>, target: Target, ends: [(usize, Rate); 2] },
    /// All intervals overlap. No two rates of a series differ by more than this.
    AtMost(f64),
}

pub(super) fn effect<'a>(all: &[&'a Series<'a>]) -> Option<Effect<'a>> {
    let certainty = series::certainty(all.iter().copied(), OUTCOMES.len());
    let (mut widest, mut gap, mut bound) = (None, 0.0, None::<f64>);
    for &series in all {
        for target in OUTCOMES {
            let rate = |&row: &usize| Some((row, series.rate(row, target, certainty)?));
            let mut rates: Vec<_> = series.rows.iter().filter_map(rate).collect();
            rates.sort_by(|a, b| a.1.high.total_cmp(&b.1.high));
            let [low, .., top] = rates[..] else { continue };
            rates.sort_by(|a, b| a.1.low.total_cmp(&b.1.low));
            let [bottom, .., high] = rates[..] else { continue };
            bound = Some(bound.unwrap_or(0.0).max(top.1.high - bottom.1.low));
            // Of equal gaps the first is kept, so that a change in escapes is reported in
            // preference to the opposite change in draws.
            if high.1.low - low.1.high > gap + 1e-12 {
                gap = high.1.low - low.1.high;
                widest = Some(Effect::Gap { series, target, ends: [low, high] });
            }
        }
    }
    widest.or(bound.map(Effect::AtMost))
}

impl Effect<'_> {
    fn sentence(&self, all: &[&Series]) -> String {
        let (series, target, [low, high]) = match *self {
            Effect::Gap { series, target, ends } => (series, target, ends),
            Effect::AtMost(bound) => {
                let mut factors: Vec<_> = all.iter().map(|own| own.axis.factor.name()).collect();
                factors.sort_unstable();
                factors.dedup();
                let factors = listed(factors, "or");
                let rates = match all[0].design.rows[0].filter() {
                    Some(only) => format!("rates of {}", plural(only)),
                    None => "rates of escapes, catches, draws and forks".into(),
                };
                return match (1000.0 * bound).ceil() / 10.0 {
                    0.0 => format!("The {rates} do not change with {factors}."),
                    points => format!(
                        "The sample does not show whether the {rates} change with {factors}. Any change is at most {points:.1} percentage points."
                    ),
                };
            }
        };
        let [least, difference, most] =
            [high.1.low - low.1.high, high.1.value - low.1.value, high.1.high - low.1.low]
                .map(|share| 100.0 * share);
        let interval = if most > least { format!(" ({least:.2} to {most:.2})") } else { "".into() };
        let at = |(row, rate): (usize, Rate)| {
            format!("{} with {}", percent(rate.value), series.axis.level(row).phrase)
        };
        format!(
            "The largest clear difference comes from {}{}: {} go from {} to {}. That is {difference:.2} percentage points{interval}.",
            series.axis.factor.name(),
            series.condition(),
            plural(target),
            at(low),
            at(high),
        )
    }
}

/// Two rows of a series whose games clearly differ in length.
pub(super) struct Lengthening<'a> {
    series: &'a Series<'a>,
    target: Target,
    /// The row with the shorter games and the one with the longer, each with its median between
    /// the ends of its interval.
    pub(super) ends: [(usize, [u32; 3]); 2],
}

/// Finds the greatest ratio of two median lengths that the intervals support.
pub(super) fn lengthening<'a>(all: &'a [Series<'a>]) -> Option<Lengthening<'a>> {
    let certainty = series::certainty(all, WINS.len());
    let (mut best, mut ratio) = (None, 1.0);
    for (series, target) in all.iter().flat_map(|series| WINS.map(|target| (series, target))) {
        let median = |&number: &usize| {
            let row = &series.design.rows[number];
            let rounds = histogram(row, target);
            let median = if row.is_exact() {
                [rounds.percentile(50)?; 3]
            } else {
                certainty.median(rounds)?
            };
            Some((number, median))
        };
        let medians = series.rows.iter().filter_map(median);
        let short = medians.clone().min_by_key(|(_, [.., high])| *high);
        let Some((short, long)) = short.zip(medians.max_by_key(|(_, [low, ..])| *low)) else {
            continue;
        };
        let least = f64::from(long.1[0]) / f64::from(short.1[2]);
        if least > ratio {
            (best, ratio) = (Some(Lengthening { series, target, ends: [short, long] }), least);
        }
    }
    best
}

impl Lengthening<'_> {
    fn sentence(&self) -> String {
        let [short, long] = self.ends.map(|(row, [low, median, high])| {
            let interval = if low < high { format!(" ({low} to {high})") } else { String::new() };
            let (rounds, level) = (counted(median.into(), "round"), self.series.axis.level(row));
            format!("{rounds}{interval} with {}", level.phrase)
        });
        let (factor, condition) = (self.series.axis.factor.name(), self.series.condition());
        format!(
            "The length changes with {factor}{condition}: the median {} takes {short}, but {long}.",
            self.target
        )
    }
}

fn crossing_sentences(series: &[Series]) -> Option<String> {
    let mut found: Vec<Crossing> =
        crossings::all(series).into_iter().flat_map(|(_, own)| own).collect();
    // Escapes mostly follow the exits, so the crossings of catches and draws say more.
    found.sort_by_key(|crossing| crossing.outcomes.contains(&Target::Escape));
    let mut sentences: Vec<String> =
        found.iter().take(MOST_CROSSINGS).map(Crossing::sentence).collect();
    if let Some(more @ 1..) = found.len().checked_sub(MOST_CROSSINGS) {
        sentences
            .push(format!("Use --crossings to list {}.", counted(more as u64, "more crossing")));
    }
    (!sentences.is_empty()).then(|| sentences.join("\n"))
}

/// A group that has more than its share of an outcome.
pub(super) struct Origin<'a> {
    pub(super) group: &'a str,
    pub(super) target: Target,
    /// The group's share of the maps with the outcome.
    pub(super) share: Rate,
    of_maps: Rate,
}

/// Finds the group whose share of an outcome most exceeds its share of the maps.
pub(super) fn origin(views: &Views) -> Option<Origin<'_>> {
    // The pairs of starts of one layout are not independent trials.
    let total = views.total.rows.first().filter(|total| !total.counts_layouts())?;
    let groups: usize = views.columns.iter().map(|view| view.together.rows.len()).sum();
    let certainty = Certainty::among((ENDINGS.len() + 1) * groups);
    let estimate = |hits, trials| {
        let rate = Rate::wilson(hits, trials)?;
        Some(if total.is_exact() { rate.exact() } else { certainty.widen(rate) })
    };
    let (mut best, mut excess) = (None, 0.0);
    for view in &views.columns {
        let Some(axis) = view.axis(&view.together).filter(|axis| !axis.is_confounded) else {
            continue;
        };
        for (number, row) in view.together.rows.iter().enumerate() {
            let of_maps = estimate(row.tally.maps(), total.tally.maps())?;
            for target in ENDINGS {
                let share = estimate(row.tally.count(target), total.tally.count(target));
                if let Some(share) = share.filter(|share| share.low - of_maps.high > excess) {
                    excess = share.low - of_maps.high;
                    best =
                        Some(Origin { group: &axis.level(number).phrase, target, share, of_maps });
                }
            }
        }
    }
    best
}

impl Origin<'_> {
    fn sentence(&self) -> String {
        format!(
            "The group “{}” has {} of the maps, but {} of the {}.",
            self.group,
            percent(self.of_maps.value),
            with_interval(self.share),
            plural(self.target),
        )
    }
}
