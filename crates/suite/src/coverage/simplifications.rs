//! The table of simplifications. Each row is a local edit that looks harmless, and that a solver may
//! make everywhere before it plays.
//!
//! A row draws the place of its edit. `.` is plain floor, `#` is a wall or lies outside the map, and
//! `?` is anything. The edit turns the floor at `x` into a wall, or the wall at `X` into floor.

use maltius_solver::{Cell, Cells, Size, Symmetry, exact};

use super::analysis::Analysis;
use super::properties::{Property, property};
use super::study::starts;

#[rustfmt::skip]
pub(crate) static SIMPLIFICATIONS: &[Property] = &[
    property("cutting off the corners of rooms changes the answer", 110, |it| turns(it, &["?#??", "#x.?", "?...", "??.?"])),
    property("narrowing each passage that is two cells wide changes the answer", 110, |it| turns(it, &["###", "...", ".x.", "###"])),
    property("narrowing each passage that is three cells wide changes the answer", 30, |it| turns(it, &["###", "...", "...", ".x.", "###"])),
    property("filling each 2x2 bulge of a corridor changes the answer", 50, |it| turns(it, &["?##?", "#xx#", "....", "?##?"])),
    property("filling the notch of each L-shaped obstacle changes the answer", 90, |it| turns(it, &["....", ".##.", ".#x.", "...."])),
    property("removing each wall that has only floor around it changes the answer", 110, |it| turns(it, &["...", ".X.", "..."])),
    property("removing the tip of each thin wall changes the answer", 30, |it| turns(it, &["...", ".X.", ".#."])),
];

/// Whether the outcome changes when the edit is made in each rotation and reflection in turn.
fn turns(it: &Analysis, drawing: &[&str]) -> bool {
    let size = Size::new(drawing[0].len(), drawing.len()).expect("a drawing is small");
    let marks = || size.cells().iter().map(|cell| (cell, drawing[cell.y()].as_bytes()[cell.x()]));
    let (edited, _) = marks().find(|(_, mark)| b"xX".contains(mark)).expect("each has an edit");
    let special = *it.exits() | starts(&it.map);
    let mut open = *it.layout().open();
    for symmetry in Symmetry::all() {
        let origin = symmetry.cell(size, edited);
        let offset = |cell: Cell| {
            let cell = symmetry.cell(size, cell);
            (cell.x() as isize - origin.x() as isize, cell.y() as isize - origin.y() as isize)
        };
        let mut places = it.map.size().cells();
        for (cell, mark) in marks() {
            let (dx, dy) = offset(cell);
            match mark {
                _ if places.is_empty() => break,
                b'.' | b'x' => places &= shifted(open - special, -dx, -dy),
                b'#' | b'X' => places -= shifted(open, -dx, -dy),
                _ => {}
            }
        }
        for (cell, _) in marks().filter(|(_, mark)| !places.is_empty() && b"xX".contains(mark)) {
            let (dx, dy) = offset(cell);
            open ^= shifted(places, dx, dy);
        }
    }
    open != *it.layout().open()
        && exact::rebuilt(&it.map, open, *it.exits())
            .is_some_and(|map| map.is_valid() && exact::outcome(&map) != it.solution.outcome())
}

fn shifted(cells: Cells, dx: isize, dy: isize) -> Cells {
    let rows = (0..Size::MAX_SIDE).map(|y| cells.row(y.wrapping_add_signed(-dy)));
    Cells::from_rows(rows.map(|row| if dx < 0 { row >> -dx } else { row << dx }))
}

#[test]
fn an_edit_counts_in_any_direction_and_only_where_it_changes_the_answer() {
    use super::structures::has;
    // The wall costs the army two steps, which decide the race.
    assert!(has("9 3 .......Q. A.#.E.... .........", "only floor around it"));
    assert!(!has("9 3 .....Q... A.#.E.... .........", "only floor around it"));
    // The bulge is the only loop.
    assert!(has("7 2 #..#### ....QAE", "bulge") && has("2 7 .# .. .. .# Q# A# E#", "bulge"));
    assert!(!has("10 2 ..#..##### .......QAE", "bulge"));
}
