//! Heat maps of a rate over two factors.

use maltius_explain::svg::{Picture, Tint, text_width};
use maltius_generator::Target;
use maud::html;

use super::chart::{BOTTOM, LEFT, RIGHT, Style, TICK, TOP};
use super::chart::{horizontal_axis, panel_title, upright_title};
use super::design::{Axis, Design, Slice};
use super::factor::Level;
use super::figure::Figure;

/// A heat map in the outcome's own colour, unless the outcome is ruled out everywhere.
pub(super) fn map<'a>(
    design: &'a Design,
    across: &'a Axis,
    up: &'a Axis,
    target: Target,
) -> Option<Figure<'a>> {
    // The rows of the board run down the page, as they do in a map.
    let (across, up) = if across.factor.runs_down() { (up, across) } else { (across, up) };
    let mut slices = design.slices(&[across, up]);
    slices.retain(|slice| !design.rules_out(&slice.rows, target));
    let percent = move |row: usize| Some(100.0 * design.rows[row].rate(target)?.value);
    let percents = (0..design.rows.len()).filter_map(percent).chain([0.0]);
    let tint = Tint::around(Style::of(target).pen.colour, percents);
    let decimals = usize::from(tint.scale.top() < 30.0) + usize::from(tint.scale.top() < 3.0);

    let [columns, lines] = [across, up].map(Axis::cells);
    let left =
        up.levels.iter().map(|level| text_width(&level.tick, 11.0) + 32.0).fold(LEFT, f64::max);
    let plot_height = (30.0 * lines.len() as f64).clamp(100.0, 330.0);
    let bottom = TOP + plot_height;
    // Each line's middle and its height.
    let line = |&(start, end): &(f64, f64)| {
        let offset = plot_height * (start + end) / 2.0;
        let y = if up.factor.runs_down() { TOP + offset } else { bottom - offset };
        (y, plot_height * (end - start))
    };
    let lines: Vec<_> = lines.iter().map(line).collect();
    let paint = move |Slice { title, rows }: &Slice, width: f64| {
        let length = width - left - RIGHT;
        let column = |&(start, end): &(f64, f64)| {
            (left + length * (start + end) / 2.0, length * (end - start))
        };
        let columns: Vec<_> = columns.iter().map(column).collect();
        let ticks =
            across.levels.iter().zip(&columns).map(|(level, &(x, _))| (x, level.tick.clone()));
        let mut taken = f64::INFINITY;
        let has_room = |&(_, &(y, _)): &(_, &(f64, f64))| {
            let has_room = (y - taken).abs() >= 13.0;
            taken = if has_room { y } else { taken };
            has_room
        };
        let labels: Vec<(&Level, _)> = up.levels.iter().zip(&lines).filter(has_room).collect();
        let shapes = html! {
            (panel_title(title, width))
            @for (row, value) in rows.iter().filter_map(|&row| Some((row, percent(row)?))) {
                @let ((x, cell_width), (y, cell_height)) = (columns[across.of_row[row]], lines[up.of_row[row]]);
                @let has_number = cell_width >= 24.0 && cell_height >= 13.0;
                @let gap = if has_number { 1.0 } else { 0.0 };
                (tint.patch((x, y), cell_width - gap, cell_height - gap, value))
                @if has_number { (tint.label((x, y), value, &format!("{value:.decimals$}"))) }
            }
            @for (level, &(y, _)) in labels { (TICK.right().put((left - 6.0, y), &level.tick)) }
            (upright_title(TOP + plot_height / 2.0, up.factor.axis_title()))
            (horizontal_axis(ticks, bottom, width, across.factor.axis_title()))
        };
        Picture { width, height: bottom + BOTTOM, shapes }
    };
    let [first, second] = [across, up].map(|axis| axis.factor.name());
    (!slices.is_empty() && !design.fixes(target)).then(|| Figure {
        name: format!("heat-{target}"),
        title: format!("The {target} rate by {first} and {second}"),
        caption: "The numbers are percentages of the maps, and a stronger colour means a higher rate. All panels use the same scale, which starts at zero."
            .into(),
        keys: vec![tint.bar("% of maps")],
        slices,
        columns: design.columns(&[across, up]),
        paint: Box::new(paint),
    })
}
