//! Axes, scales and series: what the panels of every figure are built from.

use maltius_explain::svg::{
    BLUE, DEEP_BLUE, Font, GREEN, GRID, INK, MUTED, PALE_BLUE, Pen, Picture, Point, SLATE, Scale,
    Shape, VERMILION, WHITE, group, key, rounded, text_width,
};
use maltius_generator::Target;
use maud::{Markup, html};

use super::design::Axis;
use crate::groups::bin::Bin;

/// Room for the vertical axis, on the left.
pub(super) const LEFT: f64 = 54.0;
pub(super) const RIGHT: f64 = 12.0;
/// Room for a panel's title.
pub(super) const TOP: f64 = 30.0;
/// Room for the horizontal axis.
pub(super) const BOTTOM: f64 = 50.0;
pub(super) const TICK: Font = Font::new(11.0, MUTED);
pub(super) const AXIS_TITLE: Font = Font::new(11.5, INK).centred();
const AXIS: Pen = Pen::new("#8a93a0", 1.0);

/// How one series is drawn. Any two differ in more than colour.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) pen: Pen,
    shape: Shape,
    is_hollow: bool,
}

impl Style {
    const fn new(
        colour: &'static str,
        dashes: Option<&'static str>,
        shape: Shape,
        is_hollow: bool,
    ) -> Style {
        Style { pen: Pen { colour, width: 1.6, dashes }, shape, is_hollow }
    }

    pub(super) fn of(target: Target) -> Style {
        match target {
            Target::Escape => Style::new(BLUE, None, Shape::Circle, false),
            Target::Catch => Style::new(VERMILION, Some("6 3"), Shape::Triangle, false),
            Target::Fork => Style::new(GREEN, Some("2 2"), Shape::Diamond, true),
            _ => Style::new(SLATE, Some("8 3 2 3"), Shape::Square, true),
        }
    }

    /// The styles for several series of one outcome. They keep to its colour and to neutral ones.
    pub(super) fn several(target: Target) -> [Style; 6] {
        let [pale, middle, deep] = match target {
            Target::Escape => [PALE_BLUE, BLUE, DEEP_BLUE],
            Target::Draw => [AXIS.colour, SLATE, INK],
            _ => [AXIS.colour, Style::of(target).pen.colour, INK],
        };
        [
            Style::new(pale, None, Shape::Circle, false),
            Style::new(middle, Some("6 3"), Shape::Triangle, false),
            Style::new(deep, Some("2 2"), Shape::Diamond, true),
            Style::new(deep, None, Shape::Square, false),
            Style::new(middle, Some("8 3 2 3"), Shape::Square, true),
            Style::new(pale, Some("4 4"), Shape::Circle, true),
        ]
    }

    pub(super) fn markers(self, points: impl IntoIterator<Item = Point>, radius: f64) -> Markup {
        let steps: String = points.into_iter().map(|at| self.shape.outline(at, radius)).collect();
        let colour = self.pen.colour;
        html! { path d=(steps) fill=(if self.is_hollow { WHITE } else { colour }) stroke=(colour) stroke-width="1.2" {} }
    }

    pub(super) fn key(self, meaning: &str) -> Picture {
        let line = self.pen.line([(0.0, 11.0), (32.0, 11.0)]);
        key(html! { (line) (self.markers([(16.0, 11.0)], 3.0)) }, 32.0, meaning)
    }
}

/// A band of a panel, with a vertical scale of its own.
pub(super) struct Tier {
    pub(super) top: f64,
    pub(super) height: f64,
    pub(super) scale: Scale,
}

impl Tier {
    pub(super) fn bottom(&self) -> f64 {
        self.top + self.height
    }

    pub(super) fn y(&self, value: f64) -> f64 {
        self.bottom() - self.height * self.scale.place(value)
    }

    pub(super) fn frame(&self, title: &str, width: f64) -> Markup {
        html! {
            @for (place, text) in self.scale.ticks() {
                @let y = self.bottom() - place * self.height;
                (if place == 0.0 { AXIS } else { Pen::new(GRID, 1.0) }.line([(LEFT, y), (width - RIGHT, y)]))
                (TICK.right().put((LEFT - 6.0, y), &text))
            }
            (upright_title(self.top + self.height / 2.0, title))
        }
    }

    /// Markers with their bars, and a line through those that have an order.
    pub(super) fn series(&self, marks: &[Mark], style: Style) -> Markup {
        let centre = |mark: &Mark| (mark.x, self.y(mark.values[1]));
        let bar = |&Mark { x, values: [low, _, high], .. }: &Mark| {
            let [bottom, top, left, x] = [self.y(low), self.y(high), x - 4.0, x].map(rounded);
            (low < high).then(|| format!("M{left} {bottom}h8M{left} {top}h8M{x} {bottom}V{top}"))
        };
        let span = |mark: &Mark| {
            let (x, y) = centre(mark);
            let [left, right, y] = [x - mark.reach, x + mark.reach, y].map(rounded);
            (mark.reach > 0.0).then(|| format!("M{left} {y}H{right}"))
        };
        let bars: String =
            marks.iter().flat_map(|mark| [bar(mark), span(mark)]).flatten().collect();
        let joined: Vec<_> = marks.iter().filter(|mark| mark.is_joined).map(centre).collect();
        html! {
            @if !bars.is_empty() { (Pen::new(style.pen.colour, 0.9).path(&bars)) }
            @if joined.len() > 1 { (style.pen.line(joined)) }
            (style.markers(marks.iter().map(centre), if marks.len() > 24 { 1.8 } else { 2.9 }))
        }
    }
}

/// One point of a series.
pub(super) struct Mark {
    pub(super) x: f64,
    /// The bar's lower end, the value, and the bar's upper end.
    values: [f64; 3],
    is_joined: bool,
    /// How far the point's bin reaches to each side, if it holds several numbers.
    reach: f64,
}

/// The height of the main plot in a panel of this width.
pub(super) fn plot_height(width: f64) -> f64 {
    (0.3 * width + 90.0).round().clamp(170.0, 340.0)
}

pub(super) fn upright_title(y: f64, title: &str) -> Markup {
    html! { g transform={ "translate(13 " (rounded(y)) ") rotate(-90)" } { (AXIS_TITLE.put((0.0, 0.0), title)) } }
}

/// Where a factor's values lie across a panel.
pub(super) struct Across<'a> {
    axis: &'a Axis,
    width: f64,
    places: Vec<f64>,
    /// The width of each value's cell.
    rooms: Vec<f64>,
}

impl<'a> Across<'a> {
    /// The values to scale if they are numbers or bins, and else evenly spaced.
    pub(super) fn new(axis: &'a Axis, width: f64) -> Across<'a> {
        let Some(numbers) = axis.numbers() else { return Across::in_cells(axis, width) };
        let (first, span) = (numbers[0], numbers[numbers.len() - 1] - numbers[0]);
        let share = |number: f64| if span > 0.0 { (number - first) / span } else { 0.5 };
        let place = |&number: &f64| LEFT + 12.0 + (width - LEFT - RIGHT - 24.0) * share(number);
        Across { places: numbers.iter().map(place).collect(), ..Across::in_cells(axis, width) }
    }

    /// Each value in the middle of [its cell](Axis::cells).
    pub(super) fn in_cells(axis: &'a Axis, width: f64) -> Across<'a> {
        let length = width - LEFT - RIGHT;
        let place = |(left, right)| (LEFT + length * (left + right) / 2.0, length * (right - left));
        let (places, rooms) = axis.cells().into_iter().map(place).unzip();
        Across { axis, width, places, rooms }
    }

    /// The width of the row's cell.
    pub(super) fn room(&self, row: usize) -> f64 {
        self.rooms[self.axis.of_row[row]]
    }

    pub(super) fn x(&self, row: usize) -> f64 {
        self.places[self.axis.of_row[row]]
    }

    /// Returns a row's point in series number `series` of `count`. If no line joins the points,
    /// each series is shifted sideways so that they do not overlap.
    pub(super) fn mark(&self, row: usize, series: usize, count: usize, values: [f64; 3]) -> Mark {
        let is_joined = self.axis.is_ordered_at(row);
        let is_wide = self.axis.level(row).bin.is_some_and(Bin::is_wide);
        let step = if is_joined { 0.0 } else { (0.7 * self.room(row) / count as f64).min(12.0) };
        Mark {
            x: self.x(row) + step * (series as f64 - (count - 1) as f64 / 2.0),
            values,
            is_joined,
            reach: if is_wide { self.room(row) / 2.0 } else { 0.0 },
        }
    }

    pub(super) fn frame(&self, y: f64) -> Markup {
        let ticks =
            self.places.iter().zip(&self.axis.levels).map(|(&x, level)| (x, level.tick.clone()));
        horizontal_axis(ticks, y, self.width, self.axis.factor.axis_title())
    }
}

/// Ticks from left to right, with as many of their texts as fit, and the title below. Names cannot
/// be guessed from their neighbours, so those that do not fit go on a second line.
pub(super) fn horizontal_axis(
    ticks: impl Iterator<Item = (f64, String)>,
    y: f64,
    width: f64,
    title: &str,
) -> Markup {
    let (mut marks, mut texts, mut taken) = (String::new(), Vec::new(), [f64::MIN; 2]);
    for (x, text) in ticks {
        let half = text_width(&text, 11.0) / 2.0 + 2.5;
        let lines = if text.starts_with(char::is_alphabetic) { 2 } else { 1 };
        let middle = x.min(width + 4.0 - half);
        let line = (0..lines).find(|&line| middle - half >= taken[line]);
        marks += &format!("M{} {}v{}", rounded(x), rounded(y), line.map_or(3, |_| 5));
        if let Some(line) = line {
            texts.push(TICK.centred().put((middle, y + 13.0 + 12.0 * line as f64), &text));
            taken[line] = middle + half;
        }
    }
    let title_y = y + if taken[1] > f64::MIN { 40.0 } else { 32.0 };
    html! { (AXIS.path(&marks)) (group(texts)) (AXIS_TITLE.put(((LEFT + width - RIGHT) / 2.0, title_y), title)) }
}

/// A panel's title. One that is too long loses its middle, since a path differs at its ends.
pub(super) fn panel_title(title: &str, width: f64) -> Markup {
    const SIZE: f64 = 12.5;
    let fits = |text: &String| text_width(text, SIZE) * 1.2 <= width - 10.0;
    let letters: Vec<char> = title.chars().collect();
    let cut = |kept: usize| {
        let (head, tail) = (&letters[..kept / 3], &letters[letters.len() - (kept - kept / 3)..]);
        head.iter().chain(&['…']).chain(tail).collect()
    };
    let mut shorter = [title.into()].into_iter().chain((0..letters.len().min(100)).rev().map(cut));
    Font::new(SIZE, INK).bold().put((6.0, 11.0), &shorter.find(fits).unwrap_or_default())
}
