//! The statement, which is written once in Markdown and set for each judge.

mod compose;
mod error;
mod formula;
mod markup;
mod own;
mod render;

pub use compose::{Parts, SOURCE, html_page, latex_page, markdown, ours, setters, warn_of_fonts};
pub use error::StatementError;
pub use own::Statement;
pub use render::{Headings, html, latex};
