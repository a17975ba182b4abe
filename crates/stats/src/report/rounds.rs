//! Figures of how long games last.

use maltius_generator::Target;
use maud::{Markup, html};

use super::chart::{
    Across, BOTTOM, LEFT, RIGHT, Scale, Style, TICK, TOP, Tier, horizontal_axis, panel_title,
};
use super::figure::Figure;
use super::sweep::{Axis, Group, Sweep};
use super::words::counted;
use crate::svg::{Picture, n};
use crate::{Histogram, SummaryRow};

const WINS: [Target; 2] = [Target::Escape, Target::Catch];

fn histogram(row: &SummaryRow, target: Target) -> &Histogram {
    if target == Target::Escape { row.tally.escape_rounds() } else { row.tally.catch_rounds() }
}

/// The median and the spread against one option.
pub(super) fn against(sweep: &Sweep, axis: &Axis) -> Figure {
    let spread = |row: usize, target| {
        let [low, median, high] =
            [5, 50, 95].map(|percent| histogram(&sweep.rows[row], target).percentile(percent));
        Some([low?, median?, high?].map(f64::from))
    };
    let spreads = (0..sweep.rows.len()).flat_map(|row| WINS.map(|target| spread(row, target)));
    let top = spreads.flatten().map(|[_, _, high]| high).fold(0.0, f64::max);
    let groups = sweep.groups(&[axis]);
    let (tier, across) = (
        Tier { top: TOP, height: 160.0, scale: Scale::reaching(top, 6, 1.0) },
        Across::new(axis, groups.len()),
    );

    let panel = |Group { title, rows }| {
        let shapes = html! {
            (panel_title(&title, across.width))
            (tier.frame("Rounds", across.width))
            @for (i, target) in WINS.into_iter().enumerate() {
                // Long bars at one place would hide each other.
                @let x = |row| across.x(row, i, 2) + if across.is_to_scale { 6.0 * i as f64 - 3.0 } else { 0.0 };
                @let points: Vec<_> = rows.iter().filter_map(|&row| Some((x(row), spread(row, target)?))).collect();
                (tier.series(&points, Style::of(target), across.is_to_scale))
            }
            (across.frame(tier.bottom()))
        };
        (title, Picture { width: across.width, height: tier.bottom() + BOTTOM, shapes })
    };
    Figure {
        name: format!("rounds-by-{}", axis.factor.name()),
        title: format!("Rounds by {}", axis.factor.name()),
        caption: "Markers are medians, and bars reach from the 5th to the 95th percentile. A draw has no rounds.".into(),
        keys: WINS.map(|target| Style::of(target).key(target.name())).into(),
        panels: groups.into_iter().map(panel).collect(),
        columns: sweep.columns(&[axis]),
    }
}

/// The whole distribution, with a panel for each row.
pub(super) fn histograms(sweep: &Sweep) -> Figure {
    let width = if sweep.axes.is_empty() { 340.0 } else { 290.0 };
    let panel = |Group { title, rows }| {
        let histograms = WINS.map(|target| histogram(&sweep.rows[rows[0]], target));
        let longest = histograms.iter().filter_map(|games| games.percentile(100)).max();
        let bins = Bins::new(longest.unwrap_or(1), width);
        let bottom = TOP + 2.0 * Bins::PITCH - 14.0;
        let title_of_axis = match bins.rounds {
            1 => "Rounds".into(),
            rounds => format!("Rounds ({rounds} to a bar)"),
        };
        let ticks =
            bins.scale.ticks().map(|(place, text)| (bins.x(place * bins.scale.top()), text));
        let shapes = html! {
            (panel_title(&title, width))
            @for (i, (target, games)) in WINS.into_iter().zip(histograms).enumerate() {
                (bins.tier(TOP + Bins::PITCH * i as f64, target, games))
            }
            (horizontal_axis(ticks, bottom, width, &title_of_axis))
        };
        (title, Picture { width, height: bottom + BOTTOM, shapes })
    };
    Figure {
        name: "rounds".into(),
        title: "The distribution of rounds".into(),
        caption: "Bars are shares of the escapes, above, and of the catches, below. Each panel has its own scales.".into(),
        keys: Vec::new(),
        panels: sweep.groups(&[]).into_iter().map(panel).collect(),
        columns: sweep.columns(&[]),
    }
}

/// Rounds across a panel, in bars that each hold the same number of lengths.
struct Bins {
    scale: Scale,
    rounds: u32,
    width: f64,
}

impl Bins {
    const PITCH: f64 = 110.0;
    const MOST: u32 = 60;

    fn new(longest: u32, width: f64) -> Bins {
        let scale = Scale::reaching(longest.into(), 7, 1.0);
        let top = scale.top() as u32;
        let rounds = (top.div_ceil(Bins::MOST)..top).find(|&rounds| top.is_multiple_of(rounds));
        Bins { scale, rounds: rounds.unwrap_or(1), width }
    }

    /// A bar is centred on its rounds.
    fn x(&self, rounds: f64) -> f64 {
        LEFT + (self.width - LEFT - RIGHT) * rounds / (self.scale.top() + 0.5)
    }

    fn tier(&self, top: f64, target: Target, histogram: &Histogram) -> Markup {
        let (games, mut shares) = (histogram.games(), [0.0; Bins::MOST as usize]);
        for (rounds, count) in histogram.iter() {
            shares[(rounds.saturating_sub(1) / self.rounds) as usize] +=
                100.0 * count as f64 / games as f64;
        }
        let scale = Scale::percent(shares.into_iter().fold(1.0, f64::max), 3);
        let tier = Tier { top: top + 14.0, height: Bins::PITCH - 28.0, scale };
        let bar = |(bin, share): (u32, f64)| {
            let [left, right] =
                [bin, bin + 1].map(|edge| self.x(f64::from(edge * self.rounds) + 0.5));
            // A rare length still shows.
            let height = n((tier.bottom() - tier.y(share)).max(1.0));
            format!(
                "M{} {}v-{height}H{}v{height}z",
                n(left + 0.3),
                n(tier.bottom()),
                n(right - 0.3)
            )
        };
        let bars: String = (0..).zip(shares).filter(|&(_, share)| share > 0.0).map(bar).collect();
        let (one, many, title) = match target {
            Target::Escape => ("escape", "escapes", "Escapes (%)"),
            _ => ("catch", "catches", "Catches (%)"),
        };
        let mut note = counted(games, one, many);
        if let (Some(median), Some(longest)) = (histogram.percentile(50), histogram.percentile(100))
        {
            note += &format!(", median {median}, longest {longest}");
        }
        html! {
            (tier.frame(title, self.width))
            path d=(bars) fill=(Style::of(target).pen.colour) {}
            (TICK.right().put((self.width - RIGHT, top + 5.0), &note))
        }
    }
}
