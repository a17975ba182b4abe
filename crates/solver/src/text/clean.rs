//! The quick way to read a map that is written just as a judge would, with LF or CRLF.
//!
//! It checks every byte, gives up on anything else, and leaves the diagnosis to the word-by-word
//! reader. Each row becomes three masks, and all else is done on whole sets, without a branch that
//! depends on the cells.

use crate::cells::{FULL_ROWS, row_at, slot};
use crate::vector::{Bits, Vector};
use crate::{Cell, Cells, Layout, Size};

/// The longest map that [`parse`] takes.
pub(super) const LONGEST: usize = 7 + 30 * 32;

/// The bytes that [`parse_rows`] may load, whatever the size of the map.
const WINDOW: usize = 33 * 32;

/// A layout, with the starts of the queen and the army unless the text has neither.
pub(super) type Board = (Layout, Option<[Cell; 2]>);

/// The board at the start of `text`, and the number of its bytes.
#[inline(always)]
pub(super) fn parse<V: Vector>(text: &[u8]) -> Option<(Board, usize)> {
    let (width, [b' ', rest @ ..]) = side(text)? else { return None };
    let (height, rest) = side(rest)?;
    let size = Size::new(width, height).ok()?;
    let (line_end, rows) = match rest {
        [b'\n', rows @ ..] => (1, rows),
        [b'\r', b'\n', rows @ ..] => (2, rows),
        _ => return None,
    };
    let length = text.len() - rows.len() + height * (width + line_end);
    if length > text.len() {
        return None;
    }
    Some((parse_rows::<V>(size, rows, line_end)?, length))
}

#[inline(always)]
fn side(text: &[u8]) -> Option<(usize, &[u8])> {
    match text {
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
            Some((usize::from((tens - b'0') * 10 + (ones - b'0')), rest))
        }
        [ones @ b'1'..=b'9', rest @ ..] => Some((usize::from(ones - b'0'), rest)),
        _ => None,
    }
}

/// Thirty cells of plain floor and then LF, or CRLF. A row's pattern is a window on one of these.
static FLOOR_ROWS: [[u8; 62]; 2] = {
    let mut rows = [[b'.'; 62]; 2];
    (rows[0][30], rows[1][30], rows[1][31]) = (b'\n', b'\r', b'\n');
    rows
};

/// The board whose rows start `text`, each followed by a line end of this many bytes.
#[inline(always)]
fn parse_rows<V: Vector>(size: Size, text: &[u8], line_end: usize) -> Option<Board> {
    let (width, height, stride) = (size.width(), size.height(), size.width() + line_end);
    // Loads go past the end of a map, so the last maps of a text are copied.
    let mut padded;
    let text: &[u8; WINDOW] = match text.first_chunk() {
        Some(window) => window,
        None => {
            padded = [0; WINDOW];
            padded[..text.len()].copy_from_slice(text);
            &padded
        }
    };

    // Bit x of a row stands for its byte x here, and a line end counts as floor. The rows of the
    // border and those below the map get junk, which is masked off later.
    let [mut walls, mut floor, mut exits] = [[Bits::NONE; 2]; 3];
    let floor_row = FLOOR_ROWS[line_end - 1][Size::MAX_SIDE - width..].first_chunk()?;
    let bytes = |row: usize| text[row.saturating_sub(1) * stride % 1024..].first_chunk();
    for group in 0..=height / 8 {
        for row in 0..4 {
            // Rows that are four apart are stored side by side.
            let rows = [bytes(8 * group + row)?, bytes(8 * group + row + 4)?];
            let (part, pair) = (slot(row) / 16, slot(row) / 2 + group % 4);
            walls[part].set_pair(pair, V::equal_bytes(rows, &[b'#'; 32]));
            floor[part].set_pair(pair, V::equal_bytes(rows, floor_row));
            exits[part].set_pair(pair, V::equal_bytes(rows, &[b'E'; 32]));
        }
    }

    let columns = V::splat((1 << width) - 1);
    let line_ends = V::splat(((1 << line_end) - 1) << width);
    let mut layout = Layout { size, open: Cells::EMPTY, exits: Cells::EMPTY };
    let (mut others, mut occupied) = ([Bits::NONE; 2], 0);
    let (mut all_exits, mut bad_line_ends) = (V::splat(0), V::splat(0));
    for (part, others) in others.iter_mut().enumerate() {
        let rows = V::load(&Bits(FULL_ROWS[height].words.as_chunks().0[part]));
        let floor = V::load(&floor[part]);
        let open = rows.and(columns).without(V::load(&walls[part]));
        let exits = open.and(V::load(&exits[part]));
        let rest = open.without(floor).without(exits);
        all_exits = all_exits.or(exits);
        bad_line_ends = bad_line_ends.or(rows.and(line_ends).without(floor));
        layout.open.words.as_chunks_mut().0[part] = open.shift_left(1).store().0;
        layout.exits.words.as_chunks_mut().0[part] = exits.shift_left(1).store().0;
        *others = rest.store();
        occupied |= rest.occupied_pairs() << (8 * part);
    }
    if all_exits.is_empty() | !bad_line_ends.is_empty() {
        return None;
    }
    if occupied == 0 {
        return Some((layout, None));
    }
    let [first, last] = only_two(&others, occupied)?;
    let (first_symbol, last_symbol) = (symbol(text, stride, first)?, symbol(text, stride, last)?);
    let is_queen_first = (first_symbol == b'Q') & (last_symbol == b'A');
    let is_army_first = (first_symbol == b'A') & (last_symbol == b'Q');
    if !(is_queen_first | is_army_first) {
        return None;
    }
    let starts = std::hint::select_unpredictable(is_queen_first, [first, last], [last, first]);
    Some((layout, Some(starts)))
}

#[inline(always)]
fn symbol(text: &[u8], stride: usize, cell: Cell) -> Option<u8> {
    text.get(cell.y() * stride + cell.x()).copied()
}

/// The cells of a set of bytes, if it has exactly two. `occupied` marks its pairs of words that
/// are not zero.
#[inline(always)]
fn only_two(words: &[Bits; 2], occupied: u32) -> Option<[Cell; 2]> {
    let (first, last) = (occupied.trailing_zeros() as usize, occupied.checked_ilog2()? as usize);
    let (low, high) = (words[first / 8 % 2].pair(first), words[last / 8 % 2].pair(last));
    let count = low.count_ones() + u32::from(first != last) * high.count_ones();
    if (count != 2) | (occupied.count_ones() > 2) {
        return None;
    }
    let bits =
        [64 * first + low.trailing_zeros() as usize, 64 * last + high.checked_ilog2()? as usize];
    Some(bits.map(|bit| Cell::from_index(row_at(bit / 32) * 32 + bit % 32 + 1)))
}
