//! The statement, which is written once in Markdown and set for each judge.

mod compose;
mod formula;
mod own;
mod render;

pub use compose::{Parts, SOURCE, html_page, latex_page, markdown, ours, warn_of_fonts};
pub use own::{Statement, StatementError};
pub use render::{Headings, html, latex};
