//! The markup in a setter's statement that could run, or that a judge would not show.

use std::ops::Range;

use pulldown_cmark::{Event, Tag};

use super::error::StatementError;
use super::formula::Formula;
use super::pictures::is_local;
use super::render::parser;
use crate::text::line_at;

/// Escaping markup can uncover more markup. Only a hostile text needs more rounds than this.
const MOST_ROUNDS: usize = 20;

/// The text without its comments, and with HTML and links that could run a script made plain.
pub fn without_markup(mut source: String) -> Result<String, StatementError> {
    let mut line = 1;
    for _ in 0..MOST_ROUNDS {
        let (mut plain, mut done) = (String::new(), 0);
        for (event, range) in parser(&source).into_offset_iter() {
            let Some(replacement) = made_plain(&event, &source[range.clone()]) else { continue };
            if let Some(before) = source.get(done..range.start) {
                plain.extend([before, &replacement]);
                done = range.end;
            }
        }
        if done == 0 {
            return Ok(source);
        }
        line = line_at(&source, done);
        source = plain + &source[done..];
    }
    Err(StatementError::NestedTooDeeply(line))
}

/// Returns a safe replacement for an element's source, or `None` if the source is safe already.
fn made_plain(event: &Event, source: &str) -> Option<String> {
    let is_comment = |source: &str| {
        source.starts_with("<!--") && source.find("-->") == source.len().checked_sub(3)
    };
    let is_safe = |url: &str| {
        let scheme = url.split_once(':').map(|(scheme, _)| scheme.to_ascii_lowercase());
        matches!(scheme.as_deref(), None | Some("http" | "https" | "mailto"))
    };
    match event {
        Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => match is_comment(source.trim()) {
            true => Some("\n".repeat(source.matches('\n').count())),
            false => Some(source.replace('<', "&lt;")),
        },
        Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
            (!is_safe(dest_url)).then(|| source.replace('<', "&lt;").replace('[', "&#91;"))
        }
        // A judge's Markdown may know no formulas, and a space means nothing inside one.
        Event::InlineMath(_) | Event::DisplayMath(_) => {
            let mut spaced = String::new();
            for symbol in source.chars() {
                let opens_tag = spaced.ends_with('<') && !" =$".contains(symbol);
                let opens_link = spaced.ends_with(']') && symbol == '(';
                spaced.extend((opens_tag || opens_link).then_some(' ').into_iter().chain([symbol]));
            }
            Some(spaced).filter(|spaced| spaced != source)
        }
        _ => None,
    }
}

/// Warns of pictures and formulas that will not be shown as the setter meant.
pub fn warnings(source: &str) -> Vec<String> {
    let warning = |(event, range): (Event, Range<usize>)| {
        let fault = match event {
            Event::Start(Tag::Image { dest_url, .. }) if !is_local(&dest_url) => {
                "this picture is not a local file, so it is not packaged; save it next to the statement"
            }
            Event::Html(html) | Event::InlineHtml(html)
                if html.trim_start().starts_with("<img") =>
            {
                "HTML is shown as text, so write a picture as ![The palace](plan.png)"
            }
            Event::InlineMath(formula) | Event::DisplayMath(formula)
                if Formula::read(&formula).is_none() =>
            {
                "this formula is too complex to convert, so HTML and LaTeX statements show it as typed"
            }
            _ => return None,
        };
        Some(format!("line {}: {fault}", line_at(source, range.start)))
    };
    let mut warnings: Vec<String> = parser(source).into_offset_iter().filter_map(warning).collect();
    warnings.dedup();
    warnings
}
