//! Figures of how often each outcome occurs.

use maltius_explain::svg::{Font, GRID, INK, Pen, Picture, Scale, rect, rounded};
use maltius_generator::Target;
use maud::html;

use super::chart::{Across, BOTTOM, LEFT, Mark, RIGHT, Style, TICK, TOP, Tier};
use super::chart::{horizontal_axis, panel_title, plot_height};
use super::design::{Axis, Design, Slice};
use super::figure::Figure;
use super::words::{ENDINGS, OUTCOMES, capitalised, percent, plural};

/// If catches stay under this percentage, they are shown again on a scale of their own.
const RARE: f64 = 10.0;

/// A row's rate in percent, between its interval's ends.
fn percents(design: &Design, row: usize, target: Target) -> Option<[f64; 3]> {
    let rate = design.rows[row].rate(target)?;
    Some([rate.low, rate.value, rate.high].map(|share| 100.0 * share))
}

fn highest(design: &Design, target: Target) -> f64 {
    let rates = (0..design.rows.len()).filter_map(|row| percents(design, row, target));
    rates.map(|[_, _, high]| high).fold(0.0, f64::max)
}

fn note_on_bars(design: &Design) -> &'static str {
    if design.is_exact() {
        "Every count is exact."
    } else {
        "Error bars show 95% confidence intervals."
    }
}

/// The three outcomes against one factor, on one scale. Rare outcomes are magnified below.
pub(super) fn against<'a>(design: &'a Design, axis: &'a Axis) -> Figure<'a> {
    let mut magnified = vec![(Target::Catch, "Catch (%)"), (Target::Fork, "Fork (%)")];
    magnified.retain(|&(target, _)| {
        !design.lacks(target) && (target == Target::Fork || highest(design, target) < RARE)
    });
    let has_forks = magnified.iter().any(|&(target, _)| target == Target::Fork);
    let notes = [
        Some(note_on_bars(design)),
        (!magnified.is_empty())
            .then_some("The small plots underneath show rare outcomes on a larger scale."),
        has_forks.then_some("The escapes include the forks."),
    ];
    let strips: Vec<_> = magnified
        .into_iter()
        .map(|(target, title)| (target, title, Scale::percent(highest(design, target), 3)))
        .collect();

    let paint = move |Slice { title, rows }: &Slice, width: f64| {
        let across = Across::new(axis, width);
        let series = |tier: &Tier, target, place, count| {
            let mark =
                |&row: &usize| Some(across.mark(row, place, count, percents(design, row, target)?));
            tier.series(&rows.iter().filter_map(mark).collect::<Vec<Mark>>(), Style::of(target))
        };
        let main = Tier { top: TOP, height: plot_height(width), scale: Scale::PERCENT };
        let mut bottom = main.bottom();
        let shapes = html! {
            (panel_title(title, width))
            (main.frame("Share of maps (%)", width))
            @for (place, target) in ENDINGS.into_iter().enumerate().rev() {
                (series(&main, target, place, ENDINGS.len()))
            }
            @for &(target, title, scale) in strips.iter().filter(|strip| !design.rules_out(rows, strip.0)) {
                @let strip = Tier { top: bottom + 20.0, height: 54.0, scale };
                ({
                    bottom = strip.bottom();
                    strip.frame(title, width)
                })
                (series(&strip, target, 0, 1))
            }
            (across.frame(bottom))
        };
        Picture { width, height: bottom + BOTTOM, shapes }
    };
    let keyed = ENDINGS.into_iter().chain(has_forks.then_some(Target::Fork));
    Figure {
        name: format!("rates-by-{}", axis.factor.name()),
        title: format!("Outcomes by {}", axis.factor.name()),
        caption: notes.into_iter().flatten().collect::<Vec<_>>().join(" "),
        keys: keyed.map(|target| Style::of(target).key(target.name())).collect(),
        slices: design.slices(&[axis]),
        columns: design.columns(&[axis]),
        paint: Box::new(paint),
    }
}

/// One outcome's rate against one factor, with a line for each value of another, if those are few.
pub(super) fn compared<'a>(
    design: &'a Design,
    axis: &'a Axis,
    lines: &'a Axis,
    target: Target,
) -> Option<Figure<'a>> {
    let styles = Style::several(target).get(..lines.levels.len())?.to_vec();
    let keys = styles.iter().zip(&lines.levels).map(|(style, level)| style.key(&level.phrase));
    let keys = keys.collect();
    let mut slices = design.slices(&[axis, lines]);
    slices.retain(|slice| !design.rules_out(&slice.rows, target));
    // Where the outcome is impossible, its rate is known to be zero and needs no bar.
    let point = move |row: usize| {
        let rate = percents(design, row, target)?;
        Some(if design.rules_out(&[row], target) { [0.0; 3] } else { rate })
    };
    let scale = Scale::around((0..design.rows.len()).filter_map(point).flatten());
    let paint = move |Slice { title, rows }: &Slice, width: f64| {
        let (tier, across) =
            (Tier { top: TOP, height: plot_height(width), scale }, Across::new(axis, width));
        let shapes = html! {
            (panel_title(title, width))
            (tier.frame(&format!("{} (% of maps)", capitalised(plural(target))), width))
            @for (line, &style) in styles.iter().enumerate() {
                @let rows = rows.iter().filter(|&&row| lines.of_row[row] == line);
                @let mark = |&row: &usize| Some(across.mark(row, line, styles.len(), point(row)?));
                (tier.series(&rows.filter_map(mark).collect::<Vec<_>>(), style))
            }
            (across.frame(tier.bottom()))
        };
        Picture { width, height: tier.bottom() + BOTTOM, shapes }
    };
    let [first, second] = [axis, lines].map(|axis| axis.factor.name());
    (!slices.is_empty() && !design.fixes(target)).then(|| Figure {
        name: format!("{target}-by-{first}-and-{second}"),
        title: format!("{} by {first} and {second}", capitalised(plural(target))),
        caption: format!(
            "The plot shows the share of the maps that are {}. {}",
            plural(target),
            note_on_bars(design)
        ),
        keys,
        slices,
        columns: design.columns(&[axis, lines]),
        paint: Box::new(paint),
    })
}

/// A bar for each outcome and a panel for each row, for when nothing is swept.
pub(super) fn bars(design: &Design) -> Figure<'_> {
    let outcomes: Vec<_> = OUTCOMES
        .into_iter()
        .filter(|&target| target != Target::Fork || !design.lacks(target))
        .collect();
    let note_on_forks =
        if outcomes.contains(&Target::Fork) { " The escapes include the forks." } else { "" };
    let paint = move |Slice { title, rows }: &Slice, width: f64| {
        let pitch = if width > 500.0 { 40.0 } else { 30.0 };
        let bottom = TOP + pitch * outcomes.len() as f64;
        let x = |share: f64| LEFT + (width - LEFT - RIGHT - 44.0) * share;
        let shapes = html! {
            (panel_title(title, width))
            @for (place, _) in Scale::PERCENT.ticks() { (Pen::new(GRID, 1.0).line([(x(place), TOP), (x(place), bottom)])) }
            @for (i, &target) in outcomes.iter().enumerate() {
                @let y = TOP + pitch * (i as f64 + 0.5);
                (TICK.right().put((LEFT - 6.0, y), target.name()))
                @if let Some(rate) = design.rows[rows[0]].rate(target) {
                    @let (low, high) = (rounded(x(rate.low)), rounded(x(rate.high)));
                    g opacity="0.75" { (rect((LEFT, y - 0.3 * pitch), x(rate.value) - LEFT, 0.6 * pitch, Style::of(target).pen.colour)) }
                    @if rate.low < rate.high {
                        (Pen::new(INK, 1.0).path(&format!("M{low} {y}H{high}m0 -4v8M{low} {y}m0 -4v8")))
                    }
                    (Font::new(11.5, INK).put((high + 6.0, y), &percent(rate.value)))
                }
            }
            (horizontal_axis(Scale::PERCENT.ticks().map(|(place, text)| (x(place), text)), bottom, width - 44.0, "Share of maps (%)"))
        };
        Picture { width, height: bottom + BOTTOM, shapes }
    };
    Figure {
        name: "rates".into(),
        title: "The share of each outcome".into(),
        caption: format!("{}{note_on_forks}", note_on_bars(design)),
        keys: Vec::new(),
        slices: design.slices(&[]),
        columns: design.columns(&[]),
        paint: Box::new(paint),
    }
}
