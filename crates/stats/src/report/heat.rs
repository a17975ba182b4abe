//! Heat maps of a rate over two factors.

use maltius_explain::svg::{Picture, Tint, text_width};
use maltius_generator::Target;
use maud::html;

use super::chart::{BOTTOM, LEFT, RIGHT, Style, TICK, TOP};
use super::chart::{horizontal_axis, panel_title, upright_title};
use super::design::{Axis, Design, Slice};
use super::figure::Figure;

/// A heat map in the outcome's own colour, unless the outcome is ruled out everywhere.
pub(super) fn map<'a>(
    design: &'a Design,
    across: &'a Axis,
    up: &'a Axis,
    target: Target,
) -> Option<Figure<'a>> {
    let mut slices = design.slices(&[across, up]);
    slices.retain(|slice| !design.rules_out(&slice.rows, target));
    let percent = move |row: usize| Some(100.0 * design.rows[row].rate(target)?.value);
    let tint =
        Tint::around(Style::of(target).pen.colour, (0..design.rows.len()).filter_map(percent));
    let decimals = usize::from(tint.scale.top() < 30.0) + usize::from(tint.scale.top() < 3.0);

    let [columns, lines] = [across, up].map(|axis| axis.levels.len() as f64);
    let left =
        up.levels.iter().map(|level| text_width(&level.tick, 11.0) + 32.0).fold(LEFT, f64::max);
    let plot_height = (30.0 * lines).clamp(100.0, 330.0);
    let (cell_height, bottom) = (plot_height / lines, TOP + plot_height);
    let paint = move |Slice { title, rows }: &Slice, width: f64| {
        let cell_width = (width - left - RIGHT) / columns;
        let centre = |column: usize, line: usize| {
            (left + cell_width * (column as f64 + 0.5), bottom - cell_height * (line as f64 + 0.5))
        };
        let has_numbers = cell_width >= 24.0 && cell_height >= 13.0;
        let gap = if has_numbers { 1.0 } else { 0.0 };
        let ticks =
            across.levels.iter().enumerate().map(|(i, level)| (centre(i, 0).0, level.tick.clone()));
        let shapes = html! {
            (panel_title(title, width))
            @for (row, value) in rows.iter().filter_map(|&row| Some((row, percent(row)?))) {
                @let centre = centre(across.of_row[row], up.of_row[row]);
                (tint.patch(centre, cell_width - gap, cell_height - gap, value))
                @if has_numbers { (tint.label(centre, value, &format!("{value:.decimals$}"))) }
            }
            @for (i, level) in up.levels.iter().enumerate().step_by((13.0 / cell_height).ceil() as usize) {
                (TICK.right().put((left - 6.0, centre(0, i).1), &level.tick))
            }
            (upright_title(TOP + plot_height / 2.0, up.factor.axis_title()))
            (horizontal_axis(ticks, bottom, width, across.factor.axis_title()))
        };
        Picture { width, height: bottom + BOTTOM, shapes }
    };
    let [first, second] = [across, up].map(|axis| axis.factor.name());
    (!slices.is_empty()).then(|| Figure {
        name: format!("heat-{target}"),
        title: format!("The {target} rate by {first} and {second}"),
        caption: "In percent of the maps. A stronger colour is more, on one scale for all panels."
            .into(),
        keys: vec![tint.bar("% of maps")],
        slices,
        columns: design.columns(&[across, up]),
        paint: Box::new(paint),
    })
}
