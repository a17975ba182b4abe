//! Small maps that are set into larger ones.

use maltius_generator::Random;
use maltius_generator::edit::MapBuilder;
use maltius_generator::geometry::Frame;
use maltius_solver::{Map, exact};

use super::mutation::turned;

/// A twin of `large` in which the game of `small` is played. The small map replaces a part of the
/// large one and gets a wall around it. In half of the twins that wall has a gap. Returns `None` if
/// the small map does not fit, or the twin would have the answer of the large map.
pub(crate) fn inset(small: &Map, large: &Map, random: &mut Random) -> Option<Map> {
    let (small, size) = (turned(small, random), large.size());
    if 4 * small.size().area() > size.area() || !is_known_by_its_walls(large) {
        return None;
    }
    // Many goals concern the border, so the small map often lies against it.
    let mut offset = |spare: usize| {
        let anywhere = random.between(0, spare);
        *random.pick(&[0, spare, anywhere]) as isize
    };
    let left = offset(size.width().checked_sub(small.size().width())?);
    let top = offset(size.height().checked_sub(small.size().height())?);
    let mut twin = MapBuilder::of(&small).moved(size, |cell| cell.offset(left, top))?;
    let (frame, inner) = (Frame::around(&twin.open), twin.open);
    twin.open |= *large.layout().open() - frame.cells(1);
    if random.below(2) == 0 {
        twin.open.extend(random.member(&(inner.grow(&size.cells()) - frame.cells(0))));
    }
    twin.build().filter(|twin| exact::outcome(twin) != exact::outcome(large))
}

/// The twin keeps only the walls of the large map, so it looks like no map that has few walls or
/// many exits.
fn is_known_by_its_walls(map: &Map) -> bool {
    let (layout, area) = (map.layout(), map.size().area());
    (area / 6..area * 2 / 3).contains(&layout.walls().len()) && 20 * layout.exits().len() < area
}

#[test]
fn an_inset_plays_the_small_game_and_keeps_the_rest_of_the_large_map() {
    let small: Map = "4 3 A.E. .#.Q .E..".parse().unwrap();
    let rows = format!("QAE......... {}", ".#..#....#.. ".repeat(11));
    let large: Map = format!("12 12 {rows}").parse().unwrap();
    let random = &mut Random::new(1, 0);
    let twins: Vec<_> = (0..100).filter_map(|_| inset(&small, &large, random)).collect();
    assert!(twins.len() > 50 && twins.iter().any(|twin| twin != &twins[0]));
    for twin in twins {
        assert!(twin.is_valid() && exact::reason(&twin) == exact::reason(&small), "{twin}");
        let (new, old) = (*twin.layout().open(), *large.layout().open());
        assert!((new ^ old).len() <= 6 * 5, "{twin}");
    }
    assert_eq!(inset(&large, &large, random), None);
    assert_eq!(
        inset(&"3 1 QAE".parse().unwrap(), &"4 4 Q### A### E### ####".parse().unwrap(), random),
        None
    );
}
