//! Why a statement is refused.

pub const MOST_KIB: usize = 256;

/// Why a text is no statement.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StatementError {
    #[error("the statement has no text")]
    Empty,
    #[error("a statement may have at most {MOST_KIB} KiB")]
    TooLong,
    #[error("line {0}: this is not readable text; save the statement as Markdown, in UTF-8")]
    Unreadable(usize),
    #[error("line {0}: this code block is never closed")]
    OpenCodeBlock(usize),
    #[error("line {0}: HTML and links are nested too deeply here")]
    NestedTooDeeply(usize),
    #[error("line {line}: cannot use the picture {path}: {cause}")]
    Picture { line: usize, path: String, cause: String },
}
