//! The shapes and colours that every picture is made of.
//!
//! Styles are attributes, so that LaTeX, Inkscape and office programs draw the same. Only a page
//! overrides them with CSS, for a dark theme.
//!
//! The colours of the outcomes come from Okabe and Ito's palette for colour-blind readers, and
//! nothing else takes those colours. Colour is never the only cue.

use maud::{Markup, html};

/// The colour of text.
pub const INK: &str = "#1c2430";
/// The colour of less important text.
pub const MUTED: &str = "#566070";
/// The colour of grid lines.
pub const GRID: &str = "#e3e7ec";
/// The colour of the background.
pub const WHITE: &str = "#ffffff";
/// The colour of escapes.
pub const BLUE: &str = "#0072b2";
/// The colour of catches.
pub const VERMILION: &str = "#d55e00";
/// The colour of forks.
pub const GREEN: &str = "#009e73";
/// A lighter variant of [`BLUE`].
pub const PALE_BLUE: &str = "#4aa8e0";
/// A darker variant of [`BLUE`].
pub const DEEP_BLUE: &str = "#08386b";
/// The colour of draws.
pub const SLATE: &str = "#4b5563";
pub(crate) const PURPLE: &str = "#8a3ab9";
pub(crate) const WALL: &str = "#8b95a3";

/// What each colour turns into on a dark page.
const ON_DARK: [(&str, &str); 12] = [
    (INK, "#e6eaf0"),
    (MUTED, "#a5afbd"),
    (GRID, "#2e3642"),
    (WHITE, "#14181f"),
    (BLUE, "#56b4e9"),
    (VERMILION, "#ff8a47"),
    (GREEN, "#35c79c"),
    (PALE_BLUE, "#2f86c4"),
    (DEEP_BLUE, "#b9e2ff"),
    (SLATE, "#b8c0cc"),
    (PURPLE, "#cf94f2"),
    (WALL, "#525c6b"),
];

/// The CSS that recolours a page's pictures for a reader whose theme is dark.
pub fn dark_theme() -> String {
    let rule = |(light, dark)| {
        ["fill", "stroke"].map(|part| format!("[{part}=\"{light}\"]{{{part}:{dark}}}"))
    };
    format!(
        "@media screen and (prefers-color-scheme: dark) {{{}}}",
        ON_DARK.map(rule).concat().concat()
    )
}

const FONT: &str = "Helvetica, Arial, 'Liberation Sans', sans-serif";

/// A place in a picture, as pixels from the left and from the top.
pub type Point = (f64, f64);

/// Shapes in a box whose top left is the origin.
#[derive(Clone)]
pub struct Picture {
    /// The width of the box.
    pub width: f64,
    /// The height of the box.
    pub height: f64,
    /// The SVG elements.
    pub shapes: Markup,
}

impl Picture {
    /// The shapes, moved so that their top left is at this point.
    pub fn at(&self, (x, y): Point) -> Markup {
        html! { g transform={ "translate(" (rounded(x)) " " (rounded(y)) ")" } { (self.shapes) } }
    }

    /// An `svg` element for a page.
    pub fn element(&self, title: &str) -> Markup {
        self.root(title, None)
    }

    /// A whole file, on white.
    pub fn file(&self, title: &str) -> String {
        let shapes = html! { (rect((0.0, 0.0), self.width, self.height, WHITE)) (self.shapes) };
        let root = Picture { shapes, ..*self }.root(title, Some("http://www.w3.org/2000/svg"));
        root.into_string() + "\n"
    }

    fn root(&self, title: &str, namespace: Option<&str>) -> Markup {
        let (width, height) = (rounded(self.width), rounded(self.height));
        html! {
            svg xmlns=[namespace] width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) }
                role="img" font-family=(FONT) font-size="12" fill=(INK) {
                title { (printable(title)) }
                (self.shapes)
            }
        }
    }
}

/// Rounds a coordinate to a tenth of a pixel, so that it is short in print.
pub fn rounded(value: f64) -> f64 {
    (value * 10.0).round() / 10.0 + 0.0
}

/// Text without the characters that XML forbids.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

/// About how wide text is set. There are no font metrics to ask, so it errs on the wide side.
pub fn text_width(text: &str, size: f64) -> f64 {
    let ems = |c: char| match c {
        'i' | 'j' | 'l' | 't' | 'f' | 'r' | ' ' | '.' | ',' | '/' | ':' | '\'' | '-' => 0.36,
        'm' | 'w' | '%' | 'A'..='Z' => 0.85,
        '\u{2e80}'.. => 1.0,
        _ => 0.6,
    };
    size * text.chars().map(ems).sum::<f64>()
}

/// How a line of text is set.
#[derive(Clone, Copy)]
pub struct Font {
    size: f64,
    colour: &'static str,
    anchor: Option<&'static str>,
    weight: Option<&'static str>,
}

impl Font {
    /// A font of normal weight, for text that starts at its point.
    pub const fn new(size: f64, colour: &'static str) -> Font {
        Font { size, colour, anchor: None, weight: None }
    }

    /// Centres the text on its point.
    pub const fn centred(self) -> Font {
        Font { anchor: Some("middle"), ..self }
    }

    /// Ends the text at its point.
    pub const fn right(self) -> Font {
        Font { anchor: Some("end"), ..self }
    }

    /// Makes the text bold.
    pub const fn bold(self) -> Font {
        Font { weight: Some("bold"), ..self }
    }

    /// The text, with its middle at the height of `y`.
    pub fn put(self, (x, y): Point, text: &str) -> Markup {
        html! {
            text x=(rounded(x)) y=(rounded(y + 0.35 * self.size)) font-size=(rounded(self.size)) fill=(self.colour)
                text-anchor=[self.anchor] font-weight=[self.weight] { (printable(text)) }
        }
    }
}

/// How a line is drawn.
#[derive(Clone, Copy)]
pub struct Pen {
    /// The colour of the line.
    pub colour: &'static str,
    /// The thickness of the line.
    pub width: f64,
    /// The value of `stroke-dasharray`, for a dashed line.
    pub dashes: Option<&'static str>,
}

impl Pen {
    /// A pen for a solid line.
    pub const fn new(colour: &'static str, width: f64) -> Pen {
        Pen { colour, width, dashes: None }
    }

    /// Draws a line through these points.
    pub fn line(self, points: impl IntoIterator<Item = Point>) -> Markup {
        self.path(&through(points))
    }

    /// Draws the SVG path that has these steps.
    pub fn path(self, steps: &str) -> Markup {
        html! {
            path d=(steps) fill="none" stroke=(self.colour) stroke-width=(rounded(self.width))
                stroke-dasharray=[self.dashes] stroke-linejoin="round" {}
        }
    }
}

/// The steps of a path through these points.
pub(crate) fn through(points: impl IntoIterator<Item = Point>) -> String {
    let step =
        |(i, (x, y))| format!("{}{} {}", if i == 0 { 'M' } else { 'L' }, rounded(x), rounded(y));
    points.into_iter().enumerate().map(step).collect()
}

/// A filled rectangle with its top left at this point.
pub fn rect((x, y): Point, width: f64, height: f64, fill: &str) -> Markup {
    html! { rect x=(rounded(x)) y=(rounded(y)) width=(rounded(width)) height=(rounded(height)) fill=(fill) {} }
}

/// A marker's shape, which tells things apart where colour cannot.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each name says it all")]
pub enum Shape {
    Circle,
    Square,
    Triangle,
    Diamond,
}

impl Shape {
    /// The steps of a path around the shape. All shapes of one radius look about as heavy.
    pub fn outline(self, (x, y): Point, radius: f64) -> String {
        let corners: &[Point] = match self {
            Shape::Circle => {
                let (r, d) = (rounded(radius), rounded(2.0 * rounded(radius)));
                let (left, y) = (rounded(x - r), rounded(y));
                return format!("M{left} {y}a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0 -{d} 0z");
            }
            Shape::Square => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
            Shape::Triangle => &[(0.0, -1.3), (1.2, 0.85), (-1.2, 0.85)],
            Shape::Diamond => &[(0.0, -1.3), (1.2, 0.0), (0.0, 1.3), (-1.2, 0.0)],
        };
        through(corners.iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius))) + "z"
    }
}

/// Small pictures with their meanings, in as many lines as `width` makes necessary.
pub fn legend(entries: &[Picture], width: f64) -> Picture {
    const GAP: f64 = 18.0;
    let line_height = entries.iter().map(|entry| entry.height).fold(0.0, f64::max);
    let (mut x, mut y, mut shapes) = (0.0, 0.0, Vec::new());
    for entry in entries {
        if x > 0.0 && x + entry.width > width {
            (x, y) = (0.0, y + line_height);
        }
        shapes.push(entry.at((x, y)));
        x += entry.width + GAP;
    }
    Picture { width, height: y + line_height, shapes: group(shapes) }
}

/// An entry of a legend: a symbol that is `width` wide and 22 high, and its meaning.
pub fn key(symbol: Markup, width: f64, meaning: &str) -> Picture {
    let shapes = html! { (symbol) (Font::new(12.0, INK).put((width + 6.0, 11.0), meaning)) };
    Picture { width: width + 6.0 + text_width(meaning, 12.0), height: 22.0, shapes }
}

/// Joins the shapes into one piece of markup.
pub fn group(shapes: impl IntoIterator<Item = Markup>) -> Markup {
    html! { @for shape in shapes { (shape) } }
}
