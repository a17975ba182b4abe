//! The statement, which is written in Markdown once for each language, and set for each judge.

mod compose;
mod edition;
mod error;
mod formula;
mod language;
mod markup;
mod own;
mod pictures;
mod render;
mod statements;
mod typst;
mod words;

pub use compose::{
    Parts, add_markdown, html_page, hydro_markdown, latex_page, markdown, warn_of_fonts,
};
pub use edition::{Edition, our_text};
pub use language::LanguageCode;
pub use pictures::relinked;
pub use render::{Headings, html, latex};
pub use statements::Statements;
pub use typst::typeset;
pub use words::{OwnWords, check_word};
#[cfg(test)]
pub use {error::StatementError, own::Statement, words::Words};
