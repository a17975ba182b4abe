//! The quick way to read a map that is written just as a judge would, with LF or CRLF.
//!
//! It gives up on anything else, and leaves the diagnosis to the word-by-word reader.

use wide::u8x32;

use crate::map::Draft;
use crate::small::bits;
use crate::{Cell, Map, Size, Tile};

/// The longest map that [`parse`] takes.
pub(super) const LONGEST: usize = 7 + 30 * 32;

/// The map at the start of `text`, and the number of its bytes.
#[inline]
pub(super) fn parse(text: &[u8]) -> Option<(Map, usize)> {
    let (width, [b' ', rest @ ..]) = side(text)? else { return None };
    let (height, rest) = side(rest)?;
    let size = Size::new(width, height).ok()?;
    let (rows, map) = match rest {
        [b'\n', rows @ ..] => (rows, parse_rows(size, rows, *b"\n")?),
        [b'\r', b'\n', rows @ ..] => (rows, parse_rows(size, rows, *b"\r\n")?),
        _ => return None,
    };
    let line_end = rest.len() - rows.len();
    Some((map, text.len() - rows.len() + height * (width + line_end)))
}

#[inline]
fn side(text: &[u8]) -> Option<(usize, &[u8])> {
    let value = |digit: &u8| usize::from(digit - b'0');
    match text {
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
            Some((value(tens) * 10 + value(ones), rest))
        }
        [ones @ b'1'..=b'9', rest @ ..] => Some((value(ones), rest)),
        _ => None,
    }
}

#[inline]
fn parse_rows<const N: usize>(size: Size, text: &[u8], line_end: [u8; N]) -> Option<Map> {
    let (width, stride) = (size.width(), size.width() + N);
    // A row is loaded as 32 bytes, whatever its width.
    let mut padded;
    let text = if text.len() >= size.height() * stride + 32 {
        text
    } else {
        padded = [0; LONGEST + 32];
        padded[..text.len()].copy_from_slice(text);
        &padded
    };

    let mut draft = Draft::new(size);
    let columns = (1 << width) - 1;
    let (mut others, mut rows_with_others) = ([0; 32], 0u32);
    for y in 0..size.height() {
        let row: &[u8; 32] = text[y * stride..].first_chunk()?;
        if row[width..stride] != line_end {
            return None;
        }
        let find = |symbol| u8x32::from_array(*row).simd_eq(u8x32::splat(symbol)).to_bitmask();
        let open = columns & !find(b'#');
        draft.layout.open.set_row(y, open);
        others[y] = open & !find(b'.');
        rows_with_others |= u32::from(others[y] != 0) << y;
    }
    for y in bits(rows_with_others) {
        for x in bits(others[y]) {
            let tile = match text[y * stride + x] {
                b'E' => Tile::Exit,
                b'Q' => Tile::Queen,
                b'A' => Tile::Army,
                _ => return None,
            };
            draft.put(Cell::new(x, y), tile).ok()?;
        }
    }
    draft.finish().ok()
}
