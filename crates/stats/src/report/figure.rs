//! Panels that belong together.

use maud::{Markup, html};

use crate::svg::{Font, INK, MUTED, Picture, legend, text_width};

/// A page folds away a figure with more panels than this.
const MOST_UNFOLDED: usize = 12;

pub(super) struct Figure {
    /// Of its file, without `.svg`.
    pub(super) name: String,
    pub(super) title: String,
    pub(super) caption: String,
    pub(super) keys: Vec<Picture>,
    /// Each with its title. All are of one size.
    pub(super) panels: Vec<(String, Picture)>,
    /// In the file. A page has as many as fit.
    pub(super) columns: usize,
}

impl Figure {
    fn panel_size(&self) -> (f64, f64) {
        self.panels.first().map_or((0.0, 0.0), |(_, panel)| (panel.width, panel.height))
    }

    /// Each panel is an image of its own, so that on a phone they stack and keep their size.
    pub(super) fn html(&self, is_unfolded: bool) -> Markup {
        let count = self.panels.len();
        html! {
            details.figure id=(self.name) open[is_unfolded || count <= MOST_UNFOLDED] {
                summary { h3 { (self.title) } @if count > 1 { " " span.count { (count) " panels" } } }
                figure {
                    figcaption { (self.caption) }
                    div.keys { @for key in &self.keys { (key.element("Key")) } }
                    div.panels style={ "--panel:" (self.panel_size().0) "px" } {
                        @for (title, panel) in &self.panels { (panel.element(&format!("{}: {title}", self.title))) }
                    }
                }
            }
        }
    }

    /// One SVG file, with `source` under the caption so that it stands alone.
    pub(super) fn file(&self, source: &str) -> String {
        const MARGIN: f64 = 16.0;
        const LINE: f64 = 15.0;
        let ((panel_width, panel_height), columns) = (self.panel_size(), self.columns);
        let width = (panel_width * columns as f64).max(1.2 * text_width(&self.title, 16.0) + 12.0);
        let legend = legend(&self.keys, width - 12.0);
        let panels_top = 46.0 + legend.height + if self.keys.is_empty() { -6.0 } else { 4.0 };
        let notes_top = panels_top + panel_height * self.panels.len().div_ceil(columns) as f64;
        let notes = wrap(&format!("{} {source}", self.caption), width - 12.0);
        let shapes = html! {
            (Font::new(16.0, INK).bold().put((MARGIN + 6.0, 24.0), &self.title))
            (legend.at((MARGIN + 6.0, 42.0)))
            @for (i, (_, panel)) in self.panels.iter().enumerate() {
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
