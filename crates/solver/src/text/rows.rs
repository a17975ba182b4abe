//! From words to a map, with the likely cause when they make none. Both readers use it.

use super::error::{Fault, Place, fault, quoted};
use super::words::Word;
use crate::map::Draft;
use crate::{Cell, Layout, Map, MapError, Size, Tile};

/// The size that two words give, or `None` for the terminator `0 0`.
pub(super) fn size(width: &Word, height: &Word) -> Result<Option<Size>, Fault> {
    let [w, h] = [side(width, "width")?, side(height, "height")?];
    if (w, h) == (0, 0) {
        return Ok(None);
    }
    Size::new(w, h).map(Some).or_else(|_| {
        let (word, name) =
            if Size::new(w, 1).is_ok() { (height, "height") } else { (width, "width") };
        fault(word.place, format!("the {name} is {}, but must be from 1 to 30", word.text))
    })
}

pub(super) fn side(word: &Word, name: &str) -> Result<usize, Fault> {
    if let Some(number) = word.number() {
        return Ok(number.try_into().unwrap_or(usize::MAX));
    }
    let hint = match name {
        "width" if word.is_row() => {
            "the line `W H` is missing, or the map before has more rows than its H says"
        }
        _ => "a map starts with a line `W H`, two whole numbers with a space between",
    };
    fault(word.place, format!("expected the {name}, found {}: {hint}", quoted(&word.text)))
}

/// A map that is being read row by row.
pub(super) struct Rows {
    draft: Draft,
    header: Place,
    count: usize,
}

impl Rows {
    pub(super) fn new(size: Size, header: Place) -> Rows {
        Rows { draft: Draft::new(size), header, count: 0 }
    }

    pub(super) fn size(&self) -> Size {
        self.draft.layout.size
    }

    pub(super) fn is_complete(&self) -> bool {
        self.count == self.size().height()
    }

    pub(super) fn push(&mut self, row: &Word) -> Result<(), Fault> {
        let (width, height, y) = (self.size().width(), self.size().height(), self.count);
        if row.number().is_some() && row.text.len() <= 2 {
            let cause =
                format!("expected row {} of {height}, found the number {}", y + 1, row.text);
            return fault(row.place, cause + ": a row is missing, or H is too big");
        }
        for (x, symbol) in row.text.chars().enumerate() {
            let place = row.place.shifted(x);
            let Some(tile) = Tile::from_symbol(symbol) else {
                return fault(place, unknown_character(symbol));
            };
            if x < width {
                self.draft
                    .put(Cell::new(x, y), tile)
                    .or_else(|error| fault(place, error.to_string()))?;
            }
        }
        let length = row.text.len();
        if length != width {
            let kind = if length < width { "short" } else { "long" };
            let mut cause =
                format!("row {} is too {kind}: its length is {length}, but W is {width}", y + 1);
            if y == 0 && length == height {
                cause += "; W and H look swapped: the width comes first";
            }
            return fault(row.place.shifted(length.min(width)), cause);
        }
        self.count += 1;
        Ok(())
    }

    pub(super) fn cut_off(&self, end: Place) -> Fault {
        let (count, height) = (self.count, self.size().height());
        Fault::At(
            end,
            format!("the file is cut off: it ends after {count} of this map's {height} rows"),
        )
    }

    pub(super) fn finish(self) -> Result<Map, Fault> {
        self.draft.finish().or_else(|error| fault(self.header, error.to_string()))
    }

    /// The layout, and the map if it has both starts.
    pub(super) fn finish_layout(self) -> Result<(Layout, Option<Map>), Fault> {
        let layout = self.draft.layout;
        if layout.exits.is_empty() {
            return fault(self.header, MapError::NoExit.to_string());
        }
        Ok((layout, self.draft.finish().ok()))
    }
}

fn unknown_character(symbol: char) -> String {
    let hint = match symbol {
        '…' => "an editor has probably turned `...` into one character",
        char::REPLACEMENT_CHARACTER => "this byte is no UTF-8; a row holds only `.#EQA`",
        _ => "a row holds only `.`, `#`, `E`, `Q` and `A`",
    };
    format!("unknown character {}: {hint}", quoted(&symbol.to_string()))
}

pub(super) fn spaces_between_cells(place: Place) -> Fault {
    Fault::At(place, "there are spaces between cells: write a row as one word".into())
}

pub(super) fn no_maps(place: Place) -> Fault {
    Fault::At(place, "the file has no maps: expected a line `W H`, then H rows".into())
}
