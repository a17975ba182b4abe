//! Figures of how long games last.

use maltius_explain::svg::{Picture, Scale, rounded};
use maltius_generator::Target;
use maud::{Markup, html};

use super::chart::{Across, BOTTOM, LEFT, RIGHT, Style, TICK, TOP, Tier};
use super::chart::{horizontal_axis, panel_title, plot_height};
use super::design::{Axis, Design, Slice};
use super::figure::Figure;
use super::words::{capitalised, games, plural};
use crate::histogram::Histogram;
use crate::summary::row::SummaryRow;

pub(super) const WINS: [Target; 2] = [Target::Escape, Target::Catch];

pub(super) fn histogram(row: &SummaryRow, target: Target) -> &Histogram {
    if target == Target::Escape { row.tally.escape_rounds() } else { row.tally.catch_rounds() }
}

/// Returns the kinds of win that occur in some row.
fn wins(row: &SummaryRow) -> impl Iterator<Item = Target> {
    WINS.into_iter().filter(|&target| histogram(row, target).games() > 0)
}

/// The slices that have a game with a length, unless there are none.
fn slices_with_wins(design: &Design, plotted: &[&Axis]) -> Option<Vec<Slice>> {
    let mut slices = design.slices(plotted);
    slices.retain(|slice| slice.rows.iter().any(|&row| wins(&design.rows[row]).next().is_some()));
    (design.has_rounds() && !slices.is_empty()).then_some(slices)
}

/// The median and the spread against one factor.
pub(super) fn against<'a>(design: &'a Design, axis: &'a Axis) -> Option<Figure<'a>> {
    let spread = |row: usize, target| {
        let [low, median, high] =
            [5, 50, 95].map(|percent| histogram(&design.rows[row], target).percentile(percent));
        Some([low?, median?, high?].map(f64::from))
    };
    let spreads = (0..design.rows.len()).flat_map(|row| WINS.map(|target| spread(row, target)));
    let top = spreads.flatten().map(|[_, _, high]| high).fold(0.0, f64::max);

    let paint = move |Slice { title, rows }: &Slice, width: f64| {
        let tier =
            Tier { top: TOP, height: plot_height(width), scale: Scale::reaching(top, 6, 1.0) };
        let across = Across::new(axis, width);
        let mark = |row: usize, place: usize, target| {
            let mut mark = across.mark(row, place, WINS.len(), spread(row, target)?);
            // The series are shifted apart, because long bars at one place would hide each other.
            mark.x += if axis.is_ordered_at(row) { 6.0 * place as f64 - 3.0 } else { 0.0 };
            Some(mark)
        };
        let shapes = html! {
            (panel_title(title, width))
            (tier.frame("Rounds", width))
            @for (place, target) in WINS.into_iter().enumerate() {
                @let marks: Vec<_> = rows.iter().filter_map(|&row| mark(row, place, target)).collect();
                (tier.series(&marks, Style::of(target)))
            }
            (across.frame(tier.bottom()))
        };
        Picture { width, height: tier.bottom() + BOTTOM, shapes }
    };
    Some(Figure {
        name: format!("rounds-by-{}", axis.factor.name()),
        title: format!("Rounds by {}", axis.factor.name()),
        caption: "Markers show the median, and bars run from the 5th to the 95th percentile. Draws are left out, because they never end.".into(),
        keys: WINS.map(|target| Style::of(target).key(target.name())).into(),
        slices: slices_with_wins(design, &[axis])?,
        columns: design.columns(&[axis]),
        paint: Box::new(paint),
    })
}

/// The whole distribution, with a panel for each row.
pub(super) fn histograms(design: &Design) -> Option<Figure<'_>> {
    let paint = |Slice { title, rows }: &Slice, width: f64| {
        let row = &design.rows[rows[0]];
        let longest = wins(row).filter_map(|target| histogram(row, target).percentile(100)).max();
        let bins = Bins::new(longest.unwrap_or(1), width);
        let bottom = TOP + Bins::PITCH * wins(row).count() as f64 - 14.0;
        let title_of_axis = match bins.rounds {
            1 => "Rounds".into(),
            rounds => format!("Rounds ({rounds} per bar)"),
        };
        let ticks =
            bins.scale.ticks().map(|(place, text)| (bins.x(place * bins.scale.top()), text));
        let shapes = html! {
            (panel_title(title, width))
            @for (i, target) in wins(row).enumerate() {
                (bins.tier(TOP + Bins::PITCH * i as f64, target, histogram(row, target)))
            }
            (horizontal_axis(ticks, bottom, width, &title_of_axis))
        };
        Picture { width, height: bottom + BOTTOM, shapes }
    };
    Some(Figure {
        name: "rounds".into(),
        title: "The distribution of rounds".into(),
        caption: "Each bar shows the share of the escapes or catches that take that many rounds. Each panel has its own scales.".into(),
        keys: Vec::new(),
        slices: slices_with_wins(design, &[])?,
        columns: design.columns(&[]),
        paint: Box::new(paint),
    })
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
        let (total, mut shares) = (histogram.games(), [0.0; Bins::MOST as usize]);
        for (rounds, count) in histogram.iter() {
            shares[(rounds.saturating_sub(1) / self.rounds) as usize] +=
                100.0 * count as f64 / total as f64;
        }
        let scale = Scale::percent(shares.into_iter().fold(1.0, f64::max), 3);
        let tier = Tier { top: top + 14.0, height: Bins::PITCH - 28.0, scale };
        let bar = |(bin, share): (u32, f64)| {
            let [left, right] =
                [bin, bin + 1].map(|edge| self.x(f64::from(edge * self.rounds) + 0.5));
            // A bar has a least height, so that a rare length is still visible.
            let height = rounded((tier.bottom() - tier.y(share)).max(1.0));
            format!(
                "M{} {}v-{height}H{}v{height}z",
                rounded(left + 0.3),
                rounded(tier.bottom()),
                rounded(right - 0.3)
            )
        };
        let bars: String = (0..).zip(shares).filter(|&(_, share)| share > 0.0).map(bar).collect();
        let title = format!("{} (%)", capitalised(plural(target)));
        let mut note = games(total, target);
        if let (Some(median), Some(longest)) = (histogram.percentile(50), histogram.percentile(100))
        {
            note += &format!(", median {median}, longest {longest}");
        }
        html! {
            (tier.frame(&title, self.width))
            path d=(bars) fill=(Style::of(target).pen.colour) {}
            (TICK.right().put((self.width - RIGHT, top + 5.0), &note))
        }
    }
}
