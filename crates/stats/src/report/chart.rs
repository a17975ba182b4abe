//! Axes, scales and series: what the panels of every figure are built from.

use maltius_generator::Target;
use maud::{Markup, html};

use super::sweep::Axis;
use crate::svg::{
    BLUE, Font, GREEN, GRID, INK, MUTED, Pen, Picture, Point, Shape, VERMILION, WHITE,
};
use crate::svg::{group, key, n, text_width};

/// Room for the vertical axis, on the left.
pub(super) const LEFT: f64 = 54.0;
pub(super) const RIGHT: f64 = 12.0;
/// Room for a panel's title.
pub(super) const TOP: f64 = 30.0;
/// Room for the horizontal axis.
pub(super) const BOTTOM: f64 = 46.0;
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
    pub(super) const SERIES: [Style; 6] = [
        Style::new(BLUE, None, Shape::Circle, false),
        Style::new(VERMILION, Some("6 3"), Shape::Triangle, false),
        Style::new(GREEN, Some("2 2"), Shape::Diamond, true),
        Style::new("#4b5563", Some("8 3 2 3"), Shape::Square, true),
        Style::new("#b8508a", None, Shape::Square, false),
        Style::new("#b87d00", Some("4 4"), Shape::Circle, true),
    ];

    const fn new(
        colour: &'static str,
        dashes: Option<&'static str>,
        shape: Shape,
        is_hollow: bool,
    ) -> Style {
        Style { pen: Pen { colour, width: 1.6, dashes }, shape, is_hollow }
    }

    pub(super) fn of(target: Target) -> Style {
        Style::SERIES[match target {
            Target::Escape => 0,
            Target::Catch => 1,
            Target::Fork => 2,
            _ => 3,
        }]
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

/// A scale with round steps.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    step: f64,
    /// Its ends, in steps.
    first: u32,
    last: u32,
}

impl Scale {
    pub(super) const PERCENT: Scale = Scale { step: 25.0, first: 0, last: 4 };

    /// The tightest from 0 to `top` in at most `most` steps, none finer than `finest`, which is a
    /// power of ten.
    pub(super) fn reaching(top: f64, most: u32, finest: f64) -> Scale {
        let powers = std::iter::successors(Some(finest), |power| Some(power * 10.0));
        let mut steps = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
        let step = steps
            .find(|step| top <= step * f64::from(most) || step.is_infinite())
            .unwrap_or(finest);
        Scale { step, first: 0, last: ((top / step).ceil() as u32).max(1) }
    }

    /// A scale for percentages up to `top`.
    pub(super) fn percent(top: f64, most: u32) -> Scale {
        let whole = Scale { step: 100.0 / f64::from(most & !1), first: 0, last: most & !1 };
        Some(Scale::reaching(top, most, 0.001)).filter(|scale| scale.top() < 100.0).unwrap_or(whole)
    }

    /// A scale that closes in on these percentages, for where the differences are the point.
    pub(super) fn around(percentages: impl Iterator<Item = f64>) -> Scale {
        let (low, high) =
            percentages.fold((100.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
        let step = Scale::reaching(if high > low { high - low } else { 1.0 }, 5, 0.01).step;
        let last = ((high / step).ceil() as u32).max(1);
        Scale { step, first: ((low / step) as u32).min(last - 1), last }
    }

    pub(super) fn top(self) -> f64 {
        self.step * f64::from(self.last)
    }

    /// Where a value lies, from 0 to 1.
    pub(super) fn place(self, value: f64) -> f64 {
        (value / self.step - f64::from(self.first)) / f64::from(self.last - self.first)
    }

    /// Each step's place from 0 to 1, and its text.
    pub(super) fn ticks(self) -> impl Iterator<Item = (f64, String)> {
        (self.first..=self.last).map(move |i| {
            let value = (self.step * f64::from(i) * 1e6).round() / 1e6;
            (f64::from(i - self.first) / f64::from(self.last - self.first), value.to_string())
        })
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

    /// Markers with bars from `low` to `high`, for points of `(x, [low, value, high])`.
    pub(super) fn series(
        &self,
        points: &[(f64, [f64; 3])],
        style: Style,
        is_joined: bool,
    ) -> Markup {
        let centres = || points.iter().map(|&(x, [_, value, _])| (x, self.y(value)));
        let bar = |&(x, [low, _, high]): &(f64, [f64; 3])| {
            let (low, high) = (n(self.y(low)), n(self.y(high)));
            format!("M{0} {low}h8M{0} {high}h8M{1} {low}V{high}", n(x - 4.0), n(x))
        };
        html! {
            (Pen::new(style.pen.colour, 0.9).path(&points.iter().map(bar).collect::<String>()))
            @if is_joined { (style.pen.line(centres())) }
            (style.markers(centres(), if points.len() > 20 { 1.6 } else { 2.7 }))
        }
    }
}

pub(super) fn upright_title(y: f64, title: &str) -> Markup {
    html! { g transform={ "translate(13 " (n(y)) ") rotate(-90)" } { (AXIS_TITLE.put((0.0, 0.0), title)) } }
}

/// Where an option's values lie across a panel: to scale if they are numbers, else evenly.
pub(super) struct Across<'a> {
    axis: &'a Axis,
    pub(super) width: f64,
    pub(super) is_to_scale: bool,
    places: Vec<f64>,
}

impl<'a> Across<'a> {
    /// A figure with few `panels` can afford wider ones.
    pub(super) fn new(axis: &'a Axis, panels: usize) -> Across<'a> {
        let is_roomy = panels <= 3;
        let (count, numbers) = (axis.levels.len() as f64, axis.numbers());
        let width = match numbers {
            Some(_) => {
                if is_roomy {
                    380.0
                } else {
                    290.0
                }
            }
            None => {
                (LEFT + RIGHT + 46.0 * count).clamp(if is_roomy { 290.0 } else { 220.0 }, 400.0)
            }
        };
        let room = width - LEFT - RIGHT;
        let places = match &numbers {
            Some(numbers) => {
                let (first, span) = (numbers[0], numbers[numbers.len() - 1] - numbers[0]);
                let share = |number: f64| if span > 0.0 { (number - first) / span } else { 0.5 };
                numbers.iter().map(|&number| LEFT + 12.0 + (room - 24.0) * share(number)).collect()
            }
            None => {
                (0..axis.levels.len()).map(|i| LEFT + room * (i as f64 + 0.5) / count).collect()
            }
        };
        Across { axis, width, is_to_scale: numbers.is_some(), places }
    }

    /// A row's place. Where no lines join them, series `i` of `count` steps aside from the others.
    pub(super) fn x(&self, row: usize, i: usize, count: usize) -> f64 {
        let room = (self.width - LEFT - RIGHT) / self.places.len() as f64;
        let step = if self.is_to_scale { 0.0 } else { (0.7 * room / count as f64).min(10.0) };
        self.places[self.axis.of_row[row]] + step * (i as f64 - (count - 1) as f64 / 2.0)
    }

    pub(super) fn frame(&self, y: f64) -> Markup {
        let ticks =
            self.places.iter().zip(&self.axis.levels).map(|(&x, level)| (x, level.tick.clone()));
        horizontal_axis(ticks, y, self.width, self.axis.factor.axis_title())
    }
}

/// Ticks from left to right, with as many of their texts as fit, and the title below.
pub(super) fn horizontal_axis(
    ticks: impl Iterator<Item = (f64, String)>,
    y: f64,
    width: f64,
    title: &str,
) -> Markup {
    let (mut marks, mut texts, mut taken) = (String::new(), Vec::new(), f64::MIN);
    for (x, text) in ticks {
        let half = text_width(&text, 11.0) / 2.0 + 3.5;
        let fits = x - half >= taken;
        marks += &format!("M{} {}v{}", n(x), n(y), if fits { 5 } else { 3 });
        if fits {
            texts.push(TICK.centred().put((x, y + 14.0), &text));
            taken = x + half;
        }
    }
    html! { (AXIS.path(&marks)) (group(texts)) (AXIS_TITLE.put(((LEFT + width - RIGHT) / 2.0, y + 32.0), title)) }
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
