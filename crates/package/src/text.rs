//! Escapes a user's text for CSV, Markdown, HTML and LaTeX.

/// The symbols that LaTeX's text fonts lack, with the commands that set them in a formula.
pub const SYMBOLS: [(char, &str); 22] = [
    ('≤', "le"),
    ('≤', "leq"),
    ('≤', "leqslant"),
    ('≥', "ge"),
    ('≥', "geq"),
    ('≥', "geqslant"),
    ('≠', "ne"),
    ('≠', "neq"),
    ('≈', "approx"),
    ('×', "times"),
    ('⋅', "cdot"),
    ('±', "pm"),
    ('∞', "infty"),
    ('→', "to"),
    ('→', "rightarrow"),
    ('←', "leftarrow"),
    ('∈', "in"),
    ('∑', "sum"),
    ('∼', "sim"),
    ('…', "ldots"),
    ('…', "dots"),
    ('⋯', "cdots"),
];

/// Whether YAML or XML has no way to hold the character, or a terminal would act on it.
pub fn is_unprintable(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}')
}

/// Puts the words on one line, with single spaces between them. The result is safe in a comment.
pub fn line(text: &str) -> String {
    let words = text.split(|symbol: char| symbol.is_whitespace() || is_unprintable(symbol));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The number of the line, from 1, that holds the byte at this offset.
pub fn line_at(source: &str, offset: usize) -> usize {
    source.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// The [`line()`] as a cell that no spreadsheet takes for a formula.
pub fn cell(text: &str) -> String {
    maltius_work::words::text_as_cell(&line(text))
}

pub fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        match symbol {
            // Not every judge's Markdown lets a backslash escape these.
            '&' | '<' | '>' | '$' | '~' | '|' => escaped += &format!("&#{};", symbol as u8),
            '\\' | '`' | '*' | '_' | '[' | ']' | '#' | '{' | '}' => escaped.extend(['\\', symbol]),
            _ => escaped.push(symbol),
        }
    }
    escaped
}

pub fn html(text: &str) -> String {
    quick_xml::escape::partial_escape(text).into()
}

pub fn latex(text: &str) -> String {
    let mut escaped = String::new();
    for symbol in text.chars() {
        match symbol {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', symbol]),
            '\\' => escaped += r"\textbackslash{}",
            '^' => escaped += r"\textasciicircum{}",
            '~' => escaped += r"\textasciitilde{}",
            '<' => escaped += r"\textless{}",
            '>' => escaped += r"\textgreater{}",
            '|' => escaped += r"\textbar{}",
            _ => match SYMBOLS.iter().find(|(known, _)| *known == symbol) {
                Some((_, command)) => escaped += &format!("$\\{command}$"),
                None => escaped.push(symbol),
            },
        }
    }
    escaped
}

/// Like [`latex`], for a reader that takes the first `}` for the end of the text.
pub fn latex_without_braces(text: &str) -> String {
    let spell = |symbol: char| match symbol {
        '{' => r"\textbraceleft ".into(),
        '}' => r"\textbraceright ".into(),
        _ => latex(&symbol.to_string()).replace("{}", " "),
    };
    // TeX drops every space after a command's name, so a real one there must be written `\ `.
    text.chars().map(spell).collect::<String>().replace("  ", r"\ ")
}

/// Whether LaTeX can set the character with the further fonts that our statements ask for.
pub fn is_cyrillic_or_greek(symbol: char) -> bool {
    matches!(symbol, '\u{370}'..='\u{4ff}' | '№')
}

/// The first character that LaTeX's fonts may lack.
pub fn foreign_to_latex(text: &str) -> Option<char> {
    let is_known = |symbol: char| {
        symbol <= '\u{17f}'
            || is_cyrillic_or_greek(symbol)
            || "–—‘’“”„".contains(symbol)
            || SYMBOLS.iter().any(|(known, _)| *known == symbol)
    };
    text.chars().find(|&symbol| !is_known(symbol))
}
