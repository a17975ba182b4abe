//! Any line of text, written so that it stays text.

/// A quoted scalar.
pub fn yaml(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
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
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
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
            '≤' => escaped += r"$\le$",
            _ => escaped.push(symbol),
        }
    }
    escaped
}
