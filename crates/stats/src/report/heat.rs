//! Heat maps of a rate over two options.

use maltius_generator::Target;
use maud::html;

use super::chart::{
    BOTTOM, LEFT, RIGHT, Scale, TICK, TOP, horizontal_axis, panel_title, upright_title,
};
use super::figure::Figure;
use super::sweep::{Axis, Group, Sweep};
use crate::svg::{Font, INK, Picture, WHITE, rect, text_width};

/// Evenly spaced colours that darken steadily, so that grey keeps their order.
const RAMP: [[f64; 3]; 5] =
    [[247., 250., 232.], [183., 225., 205.], [96., 178., 202.], [33., 108., 170.], [13., 43., 99.]];

/// The colour for a place from 0 to 1.
fn colour(place: f64) -> String {
    let place = place.clamp(0.0, 1.0) * (RAMP.len() - 1) as f64;
    let below = (place as usize).min(RAMP.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let (from, to) = (RAMP[below][channel], RAMP[below + 1][channel]);
        (from + (to - from) * (place - below as f64)).round() as u8
    });
    format!("#{red:02x}{green:02x}{blue:02x}")
}

pub(super) fn map(sweep: &Sweep, across: &Axis, up: &Axis, target: Target) -> Figure {
    let percent = |row: usize| Some(100.0 * sweep.rows[row].rate(target)?.value);
    let scale = Scale::around((0..sweep.rows.len()).filter_map(percent));
    let decimals = usize::from(scale.top() < 30.0) + usize::from(scale.top() < 3.0);

    let [columns, lines] = [across, up].map(|axis| axis.levels.len() as f64);
    let (cell_width, cell_height) = ((310.0 / columns).min(56.0), (300.0 / lines).min(30.0));
    let indent = up.levels.iter().map(|level| text_width(&level.tick, 11.0) + 32.0 - LEFT);
    let left = LEFT + indent.fold(0.0, f64::max);
    let plot_height = (cell_height * lines).max(100.0);
    let cell_height = plot_height / lines;
    let (right, bottom) = (left + cell_width * columns, TOP + plot_height);
    let width = (right + RIGHT).max(220.0);
    let centre = |column: usize, line: usize| {
        (left + cell_width * (column as f64 + 0.5), bottom - cell_height * (line as f64 + 0.5))
    };
    let has_numbers = cell_width >= 24.0 && cell_height >= 13.0;
    let gap = if has_numbers { 1.0 } else { -0.3 };

    let panel = |Group { title, rows }| {
        let ticks =
            across.levels.iter().enumerate().map(|(i, level)| (centre(i, 0).0, level.tick.clone()));
        let shapes = html! {
            (panel_title(&title, width))
            @for (row, value) in rows.iter().filter_map(|&row| Some((row, percent(row)?))) {
                @let ((x, y), place) = (centre(across.of_row[row], up.of_row[row]), scale.place(value));
                (rect((x - cell_width / 2.0, y - cell_height / 2.0), cell_width - gap, cell_height - gap, &colour(place)))
                @if has_numbers {
                    (Font::new(11.0, if place > 0.62 { WHITE } else { INK }).centred().put((x - 0.5, y - 0.5), &format!("{value:.decimals$}")))
                }
            }
            @for (i, level) in up.levels.iter().enumerate().step_by((13.0 / cell_height).ceil() as usize) {
                (TICK.right().put((left - 6.0, centre(0, i).1), &level.tick))
            }
            (upright_title(TOP + plot_height / 2.0, up.factor.axis_title()))
            (horizontal_axis(ticks, bottom, right + RIGHT + left - LEFT, across.factor.axis_title()))
        };
        (title, Picture { width, height: bottom + BOTTOM, shapes })
    };
    let [first, second] = [across, up].map(|axis| axis.factor.name());
    Figure {
        name: format!("heat-{target}"),
        title: format!("The {target} rate by {first} and {second}"),
        caption: "In percent of the maps; darker is more. All panels share the scale.".into(),
        keys: vec![colour_bar(scale)],
        panels: sweep.groups(&[across, up]).into_iter().map(panel).collect(),
        columns: sweep.columns(&[across, up]),
    }
}

fn colour_bar(scale: Scale) -> Picture {
    const SLICES: u32 = 54;
    const WIDTH: f64 = 216.0;
    let slice = WIDTH / f64::from(SLICES);
    let shapes = html! {
        @for i in (0..SLICES).map(f64::from) {
            (rect((10.0 + i * slice, 4.0), slice + 0.4, 10.0, &colour((i + 0.5) / f64::from(SLICES))))
        }
        @for (place, text) in scale.ticks() { (TICK.centred().put((10.0 + place * WIDTH, 23.0), &text)) }
        (Font::new(12.0, INK).put((WIDTH + 22.0, 9.0), "% of maps"))
    };
    Picture { width: WIDTH + 90.0, height: 32.0, shapes }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_is_always_darker_in_grey() {
        let grey = |step: u32| {
            let rgb = u32::from_str_radix(&colour(f64::from(step) / 50.0)[1..], 16).unwrap();
            let [_, red, green, blue] = rgb.to_be_bytes().map(u32::from);
            2126 * red + 7152 * green + 722 * blue
        };
        assert!((0..50).all(|step| grey(step + 1) < grey(step)));
    }
}
