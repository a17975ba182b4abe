//! Markdown as HTML and as LaTeX.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::formula::Formula;
use super::pictures::{caption, is_local};
use crate::text;

/// LaTeX refuses lists and quotations that are nested deeper.
const DEEPEST_LIST: usize = 4;

/// How headings are set in LaTeX.
#[derive(Clone, Copy)]
pub enum Headings {
    Sections,
    /// As bold lines, for a judge that keeps the sections to itself.
    Bold,
}

/// The Markdown that we read: CommonMark with tables and formulas.
pub fn parser(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_MATH)
}

/// The elements of the Markdown, with formulas turned into styled text, and HTML into plain text.
pub fn with_formulas(markdown: &str) -> impl Iterator<Item = Event<'_>> {
    parser(markdown).flat_map(|event| match event {
        Event::InlineMath(source) | Event::DisplayMath(source) => match Formula::read(&source) {
            Some(formula) => formula.events,
            None => vec![Event::Text(format!("${source}$").into())],
        },
        Event::Html(source) | Event::InlineHtml(source) => vec![Event::Text(source)],
        event => vec![event],
    })
}

/// The body of a page.
pub fn html(markdown: &str) -> String {
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, with_formulas(markdown));
    page
}

/// The body of a document, in commands that need no package but `amssymb` and `graphicx`.
pub fn latex(markdown: &str, headings: Headings) -> String {
    let mut writer = LatexWriter { page: String::new(), headings, closers: Vec::new(), lists: 0 };
    let mut events = parser(markdown);
    while let Some(event) = events.next() {
        let piece = match event {
            Event::Start(Tag::CodeBlock(_)) => code_block(&mut events),
            Event::Start(Tag::Image { dest_url, .. }) if is_local(&dest_url) => {
                caption(&mut events);
                writer.picture(&dest_url)
            }
            Event::Start(tag) => writer.open(&tag),
            Event::End(tag) => writer.close(tag),
            Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => words_of(&words),
            Event::Code(code) => format!("``\\texttt{{{}}}''", text::latex(&code)),
            Event::InlineMath(source) | Event::DisplayMath(source) => {
                match Formula::read(&source) {
                    Some(formula) if !formula.latex.is_empty() => format!("${}$", formula.latex),
                    _ => words_of(&format!("${source}$")),
                }
            }
            Event::SoftBreak => "\n".into(),
            Event::HardBreak => "\\mbox{}\\newline\n".into(),
            _ => "\n\n".into(),
        };
        writer.page += &piece;
    }
    writer.page
}

struct LatexWriter {
    page: String,
    headings: Headings,
    /// What ends each element that is open.
    closers: Vec<String>,
    /// The number of lists and quotations that are open.
    lists: usize,
}

impl LatexWriter {
    fn open(&mut self, tag: &Tag) -> String {
        let pair = |opener: &str, closer: &str| (opener.to_owned(), closer.to_owned());
        let environment =
            |name: &str| (format!("\\begin{{{name}}}\n"), format!("\\end{{{name}}}\n\n"));
        self.lists += usize::from(matches!(tag, Tag::List(_) | Tag::BlockQuote(_)));
        let (opener, closer) = match (tag, self.headings) {
            (Tag::Paragraph | Tag::HtmlBlock, _) => pair("", "\n\n"),
            (Tag::Heading { .. }, Headings::Sections) => pair("\\section*{", "}\n\n"),
            (Tag::Heading { .. }, Headings::Bold) => pair("\\textbf{", "}\n\n"),
            (Tag::Emphasis, _) => pair("\\textit{", "}"),
            (Tag::Strong, _) => pair("\\textbf{", "}"),
            (Tag::List(_) | Tag::BlockQuote(_), _) if self.lists > DEEPEST_LIST => pair("\n", ""),
            (Tag::List(None), _) => environment("itemize"),
            (Tag::List(Some(_)), _) => environment("enumerate"),
            (Tag::BlockQuote(_), _) => environment("quote"),
            (Tag::Item, _) if self.lists > DEEPEST_LIST => pair("", "\n\n"),
            (Tag::Item, _) => pair("  \\item ", "\n"),
            (Tag::Table(columns), _) => (
                format!("\\begin{{tabular}}{{|{}}}\n\\hline\n", "l|".repeat(columns.len())),
                "\\end{tabular}\n\n".into(),
            ),
            (Tag::TableHead | Tag::TableRow, _) => pair("", " \\\\ \\hline\n"),
            (Tag::TableCell, _) if !self.page.ends_with("\\hline\n") => pair(" & {}", ""),
            (Tag::TableCell, _) => pair("{}", ""),
            (Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }, _) => {
                pair("", &format!(" ({})", words_of(dest_url)))
            }
            _ => pair("", ""),
        };
        self.closers.push(closer);
        opener
    }

    /// A picture in an ordinary paragraph gets a line of its own. Any other is kept small, since it
    /// may be in a table.
    fn picture(&self, name: &str) -> String {
        let size = match (self.headings, self.closers.len()) {
            // Such a judge shows the statement as a web page, where a picture has its own size.
            (Headings::Bold, _) => "",
            (_, 1) => r"[width=0.6\textwidth]",
            _ => r"[width=0.2\textwidth]",
        };
        let picture = format!("\\includegraphics{size}{{{name}}}");
        match &self.closers[..] {
            [closer] if closer == "\n\n" => {
                format!("\\begin{{center}}\n{picture}\n\\end{{center}}\n")
            }
            _ => picture,
        }
    }

    fn close(&mut self, tag: TagEnd) -> String {
        self.lists -= usize::from(matches!(tag, TagEnd::List(_) | TagEnd::BlockQuote(_)));
        self.closers.pop().unwrap_or_default()
    }
}

/// Text in a paragraph. A bare `[` after `\item` or `\\` would start that command's argument.
fn words_of(words: &str) -> String {
    text::latex(words).replace('[', "{[}")
}

/// Reads the rest of a code block, and returns its text.
pub fn code<'a>(events: &mut impl Iterator<Item = Event<'a>>) -> String {
    let lines = events.map_while(|event| match event {
        Event::Text(code) => Some(code.into_string()),
        _ => None,
    });
    lines.collect()
}

/// The rest of a code block, line by line: in `verbatim`, the code itself could end the block.
fn code_block(events: &mut Parser) -> String {
    let code = code(events);
    let line =
        |line: &str| format!("\\mbox{{\\texttt{{{}}}}}", text::latex(line).replace(' ', "~"));
    format!("\\noindent\n{}\n\n", code.lines().map(line).collect::<Vec<_>>().join("\\\\\n"))
}
