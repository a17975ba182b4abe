//! Figures of how often each outcome occurs.

use maltius_generator::Target;
use maud::html;

use super::chart::{
    Across, BOTTOM, LEFT, RIGHT, Scale, Style, TICK, TOP, Tier, horizontal_axis, panel_title,
};
use super::figure::Figure;
use super::sweep::{Axis, Group, Sweep};
use super::words::{OUTCOMES, percent};
use crate::svg::{Font, GRID, INK, Pen, Picture, n, rect};

/// Points of a series: a row's place, and its rate in percent between its interval's ends.
fn points(
    sweep: &Sweep,
    rows: impl Iterator<Item = usize>,
    target: Target,
    x: impl Fn(usize) -> f64,
) -> Vec<(f64, [f64; 3])> {
    let point = |row: usize| {
        let rate = sweep.rows[row].rate(target)?;
        Some((x(row), [rate.low, rate.value, rate.high].map(|share| 100.0 * share)))
    };
    rows.filter_map(point).collect()
}

/// Every outcome against one option. Catches and forks are rare, so each gets a scale of its own.
pub(super) fn against(sweep: &Sweep, axis: &Axis) -> Figure {
    let rare = |top: f64, target| {
        let rates = sweep.rows.iter().filter_map(|row| row.rate(target));
        let highest = rates.map(|rate| 100.0 * rate.high).fold(0.0, f64::max);
        Tier { top, height: 54.0, scale: Scale::percent(highest, 3) }
    };
    let common = Tier { top: TOP, height: 124.0, scale: Scale::PERCENT };
    let catches = rare(common.bottom() + 20.0, Target::Catch);
    let forks = rare(catches.bottom() + 20.0, Target::Fork);
    let tiers = [
        (&common, &[Target::Escape, Target::Draw][..], "Escape, draw (%)"),
        (&catches, &[Target::Catch], "Catch (%)"),
        (&forks, &[Target::Fork], "Fork (%)"),
    ];
    let groups = sweep.groups(&[axis]);
    let across = Across::new(axis, groups.len());

    let panel = |Group { title, rows }| {
        let shapes = html! {
            (panel_title(&title, across.width))
            @for (tier, targets, title) in tiers {
                (tier.frame(title, across.width))
                @for (i, &target) in targets.iter().enumerate().rev() {
                    @let points = points(sweep, rows.iter().copied(), target, |row| across.x(row, i, targets.len()));
                    (tier.series(&points, Style::of(target), across.is_to_scale))
                }
            }
            (across.frame(forks.bottom()))
        };
        (title, Picture { width: across.width, height: forks.bottom() + BOTTOM, shapes })
    };
    Figure {
        name: format!("rates-by-{}", axis.factor.name()),
        title: format!("Outcomes by {}", axis.factor.name()),
        caption: "Bars are 95% intervals. Catches and forks have scales of their own, the same in every panel. Forks are among the escapes.".into(),
        keys: tiers.iter().flat_map(|tier| tier.1).map(|&target| Style::of(target).key(target.name())).collect(),
        panels: groups.into_iter().map(panel).collect(),
        columns: sweep.columns(&[axis]),
    }
}

/// The queen's chances against one option, with a line for each value of another, if those are few.
pub(super) fn compared(sweep: &Sweep, axis: &Axis, lines: &Axis) -> Option<Figure> {
    let styles = Style::SERIES.get(..lines.levels.len())?;
    let groups = sweep.groups(&[axis, lines]);
    let rates = sweep.rows.iter().filter_map(|row| row.rate(Target::Escape));
    let scale = Scale::around(rates.flat_map(|rate| [100.0 * rate.low, 100.0 * rate.high]));
    let (tier, across) = (Tier { top: TOP, height: 210.0, scale }, Across::new(axis, groups.len()));
    let panel = |Group { title, rows }| {
        let shapes = html! {
            (panel_title(&title, across.width))
            (tier.frame("Escapes (% of maps)", across.width))
            @for (i, &style) in styles.iter().enumerate() {
                @let rows = rows.iter().copied().filter(|&row| lines.of_row[row] == i);
                @let points = points(sweep, rows, Target::Escape, |row| across.x(row, i, styles.len()));
                (tier.series(&points, style, across.is_to_scale))
            }
            (across.frame(tier.bottom()))
        };
        (title, Picture { width: across.width, height: tier.bottom() + BOTTOM, shapes })
    };
    let [first, second] = [axis, lines].map(|axis| axis.factor.name());
    Some(Figure {
        name: format!("escape-by-{first}-and-{second}"),
        title: format!("The queen's chances by {first} and {second}"),
        caption: "The share of maps on which she escapes. Bars are 95% intervals.".into(),
        keys: styles
            .iter()
            .zip(&lines.levels)
            .map(|(style, level)| style.key(&level.phrase))
            .collect(),
        panels: groups.into_iter().map(panel).collect(),
        columns: sweep.columns(&[axis, lines]),
    })
}

/// A bar for each outcome and a panel for each row, for when no option is swept.
pub(super) fn bars(sweep: &Sweep) -> Figure {
    const WIDTH: f64 = 340.0;
    const PITCH: f64 = 30.0;
    let bottom = TOP + 4.0 * PITCH;
    let x = |share: f64| LEFT + (WIDTH - LEFT - RIGHT - 40.0) * share;
    let panel = |Group { title, rows }| {
        let shapes = html! {
            (panel_title(&title, WIDTH))
            @for (place, _) in Scale::PERCENT.ticks() { (Pen::new(GRID, 1.0).line([(x(place), TOP), (x(place), bottom)])) }
            @for (i, target) in OUTCOMES.into_iter().enumerate() {
                @let y = TOP + PITCH * (i as f64 + 0.5);
                (TICK.right().put((LEFT - 6.0, y), target.name()))
                @if let Some(rate) = sweep.rows[rows[0]].rate(target) {
                    @let (low, high) = (n(x(rate.low)), n(x(rate.high)));
                    g opacity="0.6" { (rect((LEFT, y - 9.0), x(rate.value) - LEFT, 18.0, Style::of(target).pen.colour)) }
                    (Pen::new(INK, 1.0).path(&format!("M{low} {y}H{high}m0 -4v8M{low} {y}m0 -4v8")))
                    (Font::new(11.5, INK).put((high + 6.0, y), &percent(rate.value)))
                }
            }
            (horizontal_axis(Scale::PERCENT.ticks().map(|(place, text)| (x(place), text)), bottom, WIDTH - 40.0, "Share of maps (%)"))
        };
        (title, Picture { width: WIDTH, height: bottom + BOTTOM, shapes })
    };
    Figure {
        name: "rates".into(),
        title: "The share of each outcome".into(),
        caption: "Whiskers are 95% intervals. Forks are among the escapes.".into(),
        keys: Vec::new(),
        panels: sweep.groups(&[]).into_iter().map(panel).collect(),
        columns: sweep.columns(&[]),
    }
}
