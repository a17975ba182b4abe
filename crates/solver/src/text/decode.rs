//! The one step from a user's bytes to text. Only the strict reader looks at the raw bytes.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The input without its byte-order mark, converted to UTF-8 if that mark names UTF-16. Other input
/// passes through unchanged, so it may be invalid UTF-8.
pub fn decoded<R: Read>(input: R) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input)
}

/// Whether this is an invisible character that editors leave in text: a byte-order mark, a
/// zero-width space, or the Ctrl-Z that ends a DOS file.
#[inline]
pub fn is_stray(symbol: char) -> bool {
    matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{1a}')
}
