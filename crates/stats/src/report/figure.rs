//! A figure, which is a set of panels with one caption.

use maltius_explain::svg::{Font, INK, MUTED, Picture, legend, text_width};
use maud::{Markup, html};

use super::design::Slice;

/// The width in pixels for which a page's figures are drawn. The browser scales them from there.
pub(super) const PAGE_WIDTH: f64 = 1160.0;
/// A panel's width on a phone, and in a figure with many panels.
const NARROW: f64 = 290.0;
/// A page folds away a figure with more panels than this.
const MOST_UNFOLDED: usize = 12;

/// Draws the panel for a slice at a width.
type Painter<'a> = Box<dyn Fn(&Slice, f64) -> Picture + 'a>;

pub(super) struct Figure<'a> {
    /// The name of its file, without `.svg`.
    pub(super) name: String,
    pub(super) title: String,
    pub(super) caption: String,
    pub(super) keys: Vec<Picture>,
    /// The rows of each panel.
    pub(super) slices: Vec<Slice>,
    /// How many panels make a line of the file. A page has as many as fit.
    pub(super) columns: usize,
    pub(super) paint: Painter<'a>,
}

impl Figure<'_> {
    /// Each panel is an image of its own, so that on a phone they stack and keep their size. Up to
    /// three panels are drawn a second time, to fill the `room` that a wide screen has for them.
    pub(super) fn html(&self, room: f64, is_lead: bool) -> Markup {
        let count = self.slices.len();
        let columns = match count {
            ..=4 => count,
            _ if self.columns == 3 => 3,
            _ => 4,
        };
        let panels = |class: &str, width: f64| {
            html! {
                div.panels.(class) style={ "--columns:" (columns) } {
                    @for slice in &self.slices {
                        ((self.paint)(slice, width).element(&format!("{}: {}", self.title, slice.title)))
                    }
                }
            }
        };
        html! {
            details.figure id=(self.name) open[is_lead || count <= MOST_UNFOLDED] {
                summary { h3 { (self.title) } @if count > 1 { " " span.count { (count) " panels" } } }
                figure {
                    figcaption { (self.caption) }
                    div.keys { @for key in &self.keys { (key.element("Key")) } }
                    @if count <= 3 {
                        (panels("wide", (room / count as f64).floor()))
                        (panels("narrow", NARROW + 40.0))
                    } @else {
                        (panels("many", if columns == 3 { NARROW + 40.0 } else { NARROW }))
                    }
                }
            }
        }
    }

    /// One SVG file, with `source` under the caption so that it stands alone.
    pub(super) fn file(&self, source: &str) -> String {
        const MARGIN: f64 = 16.0;
        const LINE: f64 = 15.0;
        let columns = self.columns.min(self.slices.len()).max(1);
        let panel_width = [640.0, 460.0, 360.0].get(columns - 1).copied().unwrap_or(NARROW);
        let panels: Vec<_> =
            self.slices.iter().map(|slice| (self.paint)(slice, panel_width)).collect();
        let panel_height = panels.iter().map(|panel| panel.height).fold(0.0, f64::max);
        let width = (panel_width * columns as f64).max(1.2 * text_width(&self.title, 16.0) + 12.0);
        let legend = legend(&self.keys, width - 12.0);
        let panels_top = 46.0 + legend.height + if self.keys.is_empty() { -6.0 } else { 4.0 };
        let notes_top = panels_top + panel_height * panels.len().div_ceil(columns) as f64;
        let notes = wrap(&format!("{} {source}", self.caption), width - 12.0);
        let shapes = html! {
            (Font::new(16.0, INK).bold().put((MARGIN + 6.0, 24.0), &self.title))
            (legend.at((MARGIN + 6.0, 42.0)))
            @for (i, panel) in panels.iter().enumerate() {
                (panel.at((MARGIN + panel_width * (i % columns) as f64, panels_top + panel_height * (i / columns) as f64)))
            }
            @for (i, line) in notes.iter().enumerate() {
                (Font::new(11.0, MUTED).put((MARGIN + 6.0, notes_top + LINE * (i as f64 + 0.6)), line))
            }
        };
        let height = notes_top + LINE * notes.len() as f64 + MARGIN;
        Picture { width: width + 2.0 * MARGIN, height, shapes }.file(&self.title)
    }
}

fn wrap(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), 11.0) <= width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
