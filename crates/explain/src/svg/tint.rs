//! The colours of a heat map: one hue, stronger for more.

use maud::{Markup, html};

use super::scale::Scale;
use super::shapes::{Font, INK, MUTED, Picture, Point, WHITE, rounded, text_width};

/// A hue and the percentages that it spans. It is laid on as a wash, so that it suits a light page
/// and a dark one, and keeps its order in grey.
#[derive(Clone, Copy)]
pub struct Tint {
    colour: &'static str,
    /// The percentages from the palest tint to the strongest.
    pub scale: Scale,
}

impl Tint {
    /// A tint whose scale spans these percentages. It reaches down to half of the greatest or
    /// further, so that a tiny difference never looks like a large one.
    pub fn around(colour: &'static str, percents: impl Iterator<Item = f64>) -> Tint {
        let (least, most) =
            percents.fold((100.0, 1.0), |(least, most), own| (own.min(least), own.max(most)));
        Tint { colour, scale: Scale::around([least.min(most / 2.0), most].into_iter()) }
    }

    fn wash(self, (x, y): Point, width: f64, height: f64, place: f64) -> Markup {
        html! {
            rect x=(rounded(x - width / 2.0)) y=(rounded(y - height / 2.0)) width=(rounded(width)) height=(rounded(height))
                fill=(self.colour) fill-opacity=(format!("{:.2}", 0.06 + 0.94 * place)) {}
        }
    }

    /// A rectangle around `centre` in the colour for this percentage.
    pub fn patch(self, centre: Point, width: f64, height: f64, percent: f64) -> Markup {
        self.wash(centre, width, height, self.scale.place(percent))
    }

    /// Text that can be read on the patch for this percentage.
    pub fn label(self, centre: Point, percent: f64, text: &str) -> Markup {
        let colour = if self.scale.place(percent) > 0.7 { WHITE } else { INK };
        Font::new(11.0, colour).centred().put(centre, text)
    }

    /// The key: a bar of the colours, with its ticks and its unit.
    pub fn bar(self, unit: &str) -> Picture {
        const SLICES: u32 = 36;
        const WIDTH: f64 = 216.0;
        let places = (0..SLICES).map(|slice| (f64::from(slice) + 0.5) / f64::from(SLICES));
        let shapes = html! {
            @for place in places { (self.wash((12.0 + place * WIDTH, 9.0), WIDTH / f64::from(SLICES), 10.0, place)) }
            @for (place, text) in self.scale.ticks() { (Font::new(11.0, MUTED).centred().put((12.0 + place * WIDTH, 23.0), &text)) }
            (Font::new(12.0, INK).put((WIDTH + 24.0, 9.0), unit))
        };
        Picture { width: WIDTH + 24.0 + text_width(unit, 12.0), height: 32.0, shapes }
    }
}
