//! The figure of which groups each outcome comes from.

use maltius_explain::svg::{GRID, Picture, Scale, key, rect};
use maltius_generator::Target;
use maud::html;

use super::chart::{Across, BOTTOM, Style, TOP, Tier, panel_title, plot_height};
use super::design::{Axis, Design, Slice};
use super::figure::Figure;
use super::words::{ENDINGS, plural};

/// A row's share of all the maps that end this way, or with `None` of all the maps.
fn share(design: &Design, row: usize, target: Option<Target>) -> Option<f64> {
    let count = |row: usize| {
        let tally = &design.rows[row].tally;
        target.map_or(tally.maps(), |target| tally.count(target)) as f64
    };
    let total: f64 = (0..design.rows.len()).map(count).sum();
    (total > 0.0).then(|| count(row) / total)
}

/// Each group's share of the maps and of each outcome. The design has one row for each group.
pub(super) fn figure<'a>(design: &'a Design, axis: &'a Axis) -> Figure<'a> {
    // A bin's share is spread over its values, so that a wider bin gets no taller bar.
    let values = |row| axis.level(row).span().map_or(1.0, |(low, high)| high - low + 1.0);
    let percent = move |row, target| Some(100.0 * share(design, row, target)? / values(row));
    let (title, total) = match axis.has_wide_bins() {
        true => (
            "Share for each value (%)",
            "A bar can cover several values, so its area shows its share.",
        ),
        false => (
            "Share of the total (%)",
            "The bars add up to 100% of the maps, and the markers of an outcome add up to 100% of that outcome.",
        ),
    };
    let counted = [None].into_iter().chain(ENDINGS.map(Some));
    let percents = counted
        .flat_map(|target| (0..design.rows.len()).filter_map(move |row| percent(row, target)));
    let scale = Scale::percent(percents.fold(0.0, f64::max), 5);
    let paint = move |Slice { rows, .. }: &Slice, width: f64| {
        let (tier, across) =
            (Tier { top: TOP, height: plot_height(width), scale }, Across::in_cells(axis, width));
        let shapes = html! {
            (panel_title("all maps together", width))
            @for &row in rows {
                @let (top, bar) = (tier.y(percent(row, None).unwrap_or(0.0)), across.room(row) * if axis.has_wide_bins() { 0.96 } else { 0.8 });
                (rect((across.x(row) - bar / 2.0, top), bar, tier.bottom() - top, GRID))
            }
            (tier.frame(title, width))
            @for (place, target) in ENDINGS.into_iter().enumerate().rev() {
                @let mark = |&row: &usize| Some(across.mark(row, place, ENDINGS.len(), [percent(row, Some(target))?; 3]));
                (tier.series(&rows.iter().filter_map(mark).collect::<Vec<_>>(), Style::of(target)))
            }
            (across.frame(tier.bottom()))
        };
        Picture { width, height: tier.bottom() + BOTTOM, shapes }
    };
    let maps = key(rect((0.0, 4.0), 14.0, 14.0, GRID), 14.0, "maps");
    Figure {
        name: format!("origins-by-{}", axis.factor.name()),
        title: format!("Where each outcome comes from, by {}", axis.factor.name()),
        caption: format!(
            "{total} A marker above its bar means that the outcome is more common in that group than overall."
        ),
        keys: [maps]
            .into_iter()
            .chain(ENDINGS.map(|target| Style::of(target).key(plural(target))))
            .collect(),
        slices: design.slices(&[axis]),
        columns: 1,
        paint: Box::new(paint),
    }
}
