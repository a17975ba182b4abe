//! The formulas of a statement. Only plain ones are set, so that none can run a command in LaTeX.

use std::iter::Peekable;
use std::str::Chars;

use pulldown_cmark::{Event, Tag};

use crate::text::{self, SYMBOLS};

const DEEPEST_GROUP: usize = 8;

/// A formula, written out anew for each kind of page.
#[derive(Default)]
pub struct Formula {
    pub latex: String,
    /// The formula as text with emphasis and scripts, for a page that sets no mathematics.
    pub events: Vec<Event<'static>>,
}

type Source<'a> = Peekable<Chars<'a>>;

impl Formula {
    /// Reads what stands between dollar signs: letters, numbers, operators, the [`SYMBOLS`],
    /// subscripts, superscripts, and words in `\text` and its like. Anything else gives `None`.
    pub fn read(source: &str) -> Option<Formula> {
        let (mut source, mut formula) = (source.chars().peekable(), Formula::default());
        formula.sequence(&mut source, 0)?;
        source.next().is_none().then_some(formula)
    }

    fn push(&mut self, latex: &str, text: &str) {
        self.latex += latex;
        self.events.extend((!text.is_empty()).then(|| Event::Text(text.to_owned().into())));
    }

    /// Reads up to a closing brace, or to the end.
    fn sequence(&mut self, source: &mut Source, depth: usize) -> Option<()> {
        // TeX refuses a second script of one kind on the same thing.
        let mut scripts = String::new();
        while let Some(&symbol) = source.peek().filter(|&&symbol| symbol != '}') {
            match symbol {
                '_' | '^' if scripts.contains(symbol) => return None,
                '_' | '^' => {
                    scripts.extend(source.next());
                    let tag = if symbol == '_' { Tag::Subscript } else { Tag::Superscript };
                    self.latex.extend([symbol, '{']);
                    self.events.push(Event::Start(tag.clone()));
                    self.atom(source, depth)?;
                    self.latex.push('}');
                    self.events.push(Event::End(tag.to_end()));
                }
                _ => {
                    if !symbol.is_whitespace() {
                        scripts.clear();
                    }
                    self.atom(source, depth)?;
                }
            }
        }
        Some(())
    }

    /// Reads one character, command or group.
    fn atom(&mut self, source: &mut Source, depth: usize) -> Option<()> {
        let symbol = source.next()?;
        let plain = symbol.to_string();
        match symbol {
            '{' if depth < DEEPEST_GROUP => {
                self.push("{", "");
                self.sequence(source, depth + 1)?;
                source.next()?;
                self.push("}", "");
            }
            '\\' => self.command(source)?,
            'a'..='z' | 'A'..='Z' => {
                self.events.push(Event::Start(Tag::Emphasis));
                self.push(&plain, &plain);
                self.events.push(Event::End(Tag::Emphasis.to_end()));
            }
            _ if symbol.is_whitespace() => self.push(" ", " "),
            _ if symbol.is_ascii_digit() || "+-*/=<>()[]|,.;:!".contains(symbol) => {
                self.push(&plain, &plain);
            }
            _ => self.push_symbol(SYMBOLS.iter().find(|(known, _)| *known == symbol)?),
        }
        Some(())
    }

    fn command(&mut self, source: &mut Source) -> Option<()> {
        let name: String =
            std::iter::from_fn(|| source.next_if(char::is_ascii_alphabetic)).collect();
        match name.as_str() {
            "" => match source.next()? {
                symbol @ ('{' | '}' | '%' | '#') => {
                    self.push(&format!("\\{symbol}"), &symbol.to_string());
                }
                ',' | ';' | ' ' => self.push(r"\,", " "),
                _ => return None,
            },
            "min" | "max" | "log" => self.push(&format!("\\{name} "), &name),
            "text" | "texttt" | "mathrm" => {
                source.next_if_eq(&'{')?;
                let words: String = std::iter::from_fn(|| source.next_if(|&c| c != '}')).collect();
                source.next()?;
                let words = words.replace(r"\#", "#");
                let font = if name == "texttt" { "texttt" } else { "textrm" };
                self.push(&format!("\\{font}{{{}}}", text::latex(&words)), &words);
            }
            _ => self.push_symbol(SYMBOLS.iter().find(|(_, known)| *known == name)?),
        }
        Some(())
    }

    fn push_symbol(&mut self, (symbol, command): &(char, &str)) {
        self.push(&format!("\\{command} "), &symbol.to_string());
    }
}
