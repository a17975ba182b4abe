//! The order that people draw into maps: symmetry, repeated rows and empty margins.

use maltius_generator::edit::MapBuilder;
use maltius_generator::geometry::Frame;
use maltius_solver::{Cell, Cells, Map, Size, Symmetry, exact};

/// Whether the symmetry turns these cells of a board into themselves.
pub(crate) fn is_symmetric(symmetry: Symmetry, size: Size, cells: &Cells) -> bool {
    symmetry.size(size) == size
        && cells.iter().all(|cell| cells.contains(symmetry.cell(size, cell)))
}

/// The symmetries that turn the map's walls into themselves, the identity among them.
pub(crate) fn symmetries_of_walls(map: &Map) -> Vec<Symmetry> {
    Symmetry::all().filter(|&it| is_symmetric(it, map.size(), map.layout().open())).collect()
}

/// The cells together with all their images.
pub(crate) fn with_images(symmetries: &[Symmetry], size: Size, cells: Cells) -> Cells {
    let images = |cell| symmetries.iter().map(move |symmetry| symmetry.cell(size, cell));
    cells.iter().flat_map(images).collect()
}

/// The map that has these rows of `map`, in this order. A side keeps the first copy of its row.
pub(crate) fn with_rows(map: &Map, rows: &[usize]) -> Option<Map> {
    let copied = |cells: &Cells| Cells::from_rows(rows.iter().map(|&y| cells.row(y)));
    let placed = |at: Cell| Some(Cell::new(at.x(), rows.iter().position(|&y| y == at.y())?));
    let size = Size::new(map.size().width(), rows.len()).ok()?;
    let (open, exits) = (copied(map.layout().open()), copied(map.layout().exits()));
    MapBuilder { size, open, exits, queen: placed(map.queen())?, army: placed(map.army())? }.build()
}

/// The numbers of the rows that remain if no block of `period` rows may come more than `most`
/// times in a row. A block counts only if it has no exit, and if its first two rows differ.
fn without_repeats(map: &Map, period: usize, most: usize) -> Vec<usize> {
    let row = |y: usize| {
        let has = |side: Cell| side.y() == y;
        (map.layout().open().row(y), map.layout().exits().row(y), has(map.queen()), has(map.army()))
    };
    let (mut kept, span) = (Vec::new(), period * (most + 1));
    for y in 0..map.size().height() {
        kept.push(y);
        let Some(last) = kept.len().checked_sub(span).map(|first| &kept[first..]) else { continue };
        let repeats = last.iter().zip(&last[period..]).all(|(&one, &next)| row(one) == row(next));
        let has_exits = last.iter().any(|&y| map.layout().exits().row(y) != 0);
        if repeats && !has_exits && (period == 1 || row(last[0]) != row(last[1])) {
            kept.truncate(kept.len() - period);
        }
    }
    kept
}

/// How many copies in a row of a block of `period` rows must stay for the outcome to stay. It is 0
/// if one copy of each block is enough.
pub(crate) fn needed_repeats(map: &Map, period: usize) -> usize {
    let is_too_few = |&most: &usize| {
        let rows = without_repeats(map, period, most);
        rows.len() < map.size().height()
            && with_rows(map, &rows).is_some_and(|cut| exact::outcome(&cut) != exact::outcome(map))
    };
    (1..).take_while(is_too_few).last().map_or(0, |most| most + 1)
}

/// The fewest rows, from 2 to half the height, after which all these sets of cells repeat.
pub(crate) fn period(size: Size, sets: &[&Cells]) -> Option<usize> {
    let repeats = |period: usize, cells: &Cells| {
        (period..size.height()).all(|y| cells.row(y) == cells.row(y - period))
    };
    let least = (1..=size.height() / 2).find(|&it| sets.iter().all(|cells| repeats(it, cells)));
    least.filter(|&period| period > 1)
}

/// The box around all that is not plain floor. What lies outside it is the map's empty margin.
pub(crate) fn drawn_part(map: &Map) -> Frame {
    let layout = map.layout();
    Frame::around(&(layout.walls() | *layout.exits() | MapBuilder::of(map).starts()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn map(text: &str) -> Map {
        text.parse().unwrap()
    }

    #[test]
    fn repeated_rows_are_cut_by_whole_blocks() {
        let stretch = map("2 7 QE .. .. .. .. .. A#");
        assert_eq!(without_repeats(&stretch, 1, 2), [0, 1, 2, 6]);
        assert_eq!(without_repeats(&stretch, 2, 1).len(), 7);
        let comb = map("2 8 QE .# .. .# .. .# .. A.");
        assert_eq!(without_repeats(&comb, 2, 1), [0, 1, 2, 7]);
        assert_eq!(with_rows(&comb, &[0, 1, 2, 7]), Some(map("2 4 QE .# .. A.")));
    }

    #[test]
    fn symmetries_and_periods_are_found() {
        let turned = map("3 3 #Q. .E. .A#");
        assert!(symmetries_of_walls(&turned).contains(&Symmetry::HALF_TURN));
        assert!(!symmetries_of_walls(&turned).contains(&Symmetry::LEFT_RIGHT));
        let comb = map("2 5 Q# .. A# .. E#");
        assert_eq!(period(comb.size(), &[comb.layout().open()]), Some(2));
        assert_eq!(period(comb.size(), &[comb.layout().open(), comb.layout().exits()]), None);
    }

    #[test]
    fn a_race_that_is_won_by_length_needs_its_repeats() {
        // The army has five steps to go and she has three, so two of its four plain rows are too few.
        let map = "1 9 Q . . E . . . . A".parse().unwrap();
        assert_eq!(needed_repeats(&map, 1), 3);
    }
}
