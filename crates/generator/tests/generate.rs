//! What the generator promises.

use std::collections::HashSet;

use maltius_generator::{
    ExitsOn, Family, Fraction, GenerateError, Generator, Target, Unique, edit,
};
use maltius_solver::{Cell, Dialect, Map, Size, Solver, StrictReader, Tile};
use maltius_work::{Cancel, Watch};
use xxhash_rust::xxh3::xxh3_64;

fn by_id(prefix: &str) -> Result<Generator, GenerateError> {
    Generator::from_id(&format!("{prefix}-s0-n0")).map(|(generator, _)| generator)
}

fn maps(prefix: &str, count: u64) -> Vec<Map> {
    let generator = by_id(prefix).unwrap();
    (0..count).map(|index| generator.generate(index).unwrap().map).collect()
}

fn loops(map: &Map) -> usize {
    map.layout().open().iter().map(|cell| ways_on(map, cell)).sum::<usize>() / 2 + 1
        - map.layout().open().len()
}

fn ways_on(map: &Map, cell: Cell) -> usize {
    map.layout().moves(cell).count() - 1
}

fn is_in_a_square(map: &Map, cell: Cell) -> bool {
    let is_open = |dx, dy| cell.offset(dx, dy).is_some_and(|cell| map.tile(cell) != Tile::Wall);
    [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .into_iter()
        .any(|(x, y)| is_open(x, 0) && is_open(0, y) && is_open(x, y))
}

#[test]
fn every_family_gives_valid_connected_maps_of_every_size() {
    let sizes =
        (1..=30).flat_map(|width| (1..=30).map(move |height| Size::new(width, height).unwrap()));
    for size in sizes.filter(|size| size.area() >= 3) {
        for map in Family::ALL.iter().flat_map(|family| maps(&format!("{family}-{size}"), 4)) {
            assert!(map.size() == size && map.layout().is_connected(), "{map:?}");
            assert_eq!(
                StrictReader::new(map.to_string().as_bytes(), Dialect::Single)
                    .next()
                    .unwrap()
                    .unwrap(),
                map
            );
        }
    }
}

#[test]
fn walls_and_exits_are_exact_over_each_family_s_whole_range() {
    for size in [
        "3x1", "2x2", "1x30", "4x9", "5x5", "6x5", "7x8", "5x30", "30x6", "13x21", "29x29", "30x30",
    ] {
        let area = size.parse::<Size>().unwrap().area();
        for &family in Family::ALL {
            let mut taken = Vec::new();
            // The uniform family's chain is too slow to try with every number of walls.
            if family == Family::Uniform && area > 60 {
                continue;
            }
            for walls in 0..=area - 3 {
                let exits = 1 + walls * 7 % (area - walls - 2);
                match by_id(&format!("{family}-{size}-w{walls}-e{exits}")) {
                    Ok(generator) => {
                        let map = generator.generate(0).unwrap().map;
                        assert_eq!(
                            (map.layout().walls().len(), map.layout().exits().len()),
                            (walls, exits),
                            "{family}{map:?}"
                        );
                        assert!(map.layout().is_connected(), "{family}{map:?}");
                        taken.push(walls);
                    }
                    Err(error) => assert!(
                        error.to_string().contains("takes a share of walls from"),
                        "{error}"
                    ),
                }
            }
            assert_eq!(taken.len(), taken[taken.len() - 1] - taken[0] + 1);
            if matches!(family, Family::Rubble | Family::Caves | Family::Mixed) {
                assert_eq!(taken.len(), area - 2);
            }
        }
    }
}

#[test]
fn shares_are_decimal_and_round_halves_up() {
    let share = |text: &str, total| text.parse::<Fraction>().unwrap().of(total);
    assert_eq!(
        [
            share("0.145", 100),
            share("0.285", 900),
            share(".5", 9),
            share("25%", 900),
            share("1", 7)
        ],
        [15, 257, 5, 225, 7]
    );
    for text in
        ["", ".", "-0.1", "+0.1", "1.01", "0,2", "1e-1", "nan", "101%", "0.1234567890123456789"]
    {
        assert!(text.parse::<Fraction>().is_err(), "{text}");
    }
    assert!((0..=900).all(|walls| Fraction::shortest(walls, 900).of(900) == walls));
    assert_eq!(Fraction::shortest(451, 900).to_string(), "0.501");
}

#[test]
fn rubble_is_scattered_and_caves_are_clumped() {
    let rim_per_wall = |prefix| {
        let rim =
            |map: &Map| map.layout().walls().iter().map(|wall| ways_on(map, wall)).sum::<usize>();
        maps(prefix, 20).iter().map(rim).sum::<usize>() as f64 / (20.0 * 270.0)
    };
    assert!(rim_per_wall("rubble-30x30-w270") > 2.5);
    assert!(rim_per_wall("caves-30x30-w270") < 1.2);
}

#[test]
fn a_maze_has_a_loop_for_each_wall_it_lacks_and_no_open_square() {
    for (walls, expected) in [(451, 0), (440, 11), (304, 147)] {
        for map in maps(&format!("maze-30x30-w{walls}"), 10) {
            assert_eq!(loops(&map), expected);
            assert!(!map.layout().open().iter().any(|cell| is_in_a_square(&map, cell)));
        }
    }
}

#[test]
fn every_cell_of_rooms_is_in_a_room_or_is_a_door() {
    for map in maps("rooms-30x30", 20) {
        let doors: Vec<_> =
            map.layout().open().iter().filter(|&cell| !is_in_a_square(&map, cell)).collect();
        assert!((12..=32).contains(&doors.len()), "{map:?}");
        assert!(doors.iter().all(|&door| ways_on(&map, door) == 2), "{map:?}");
    }
}

#[test]
fn rings_lie_an_odd_number_of_cells_from_the_edge() {
    for map in maps("rings-30x24", 20) {
        let inset = |cell: Cell| cell.x().min(cell.y()).min(29 - cell.x()).min(23 - cell.y());
        let insets: HashSet<_> = map.layout().walls().iter().map(inset).collect();
        assert!(insets.len() >= 4 && insets.iter().all(|inset| inset % 2 == 1), "{map:?}");
    }
}

#[test]
fn a_snake_is_one_winding_corridor() {
    for map in maps("snake-30x30", 20).into_iter().chain(maps("snake-30x30-w600", 20)) {
        let cells = map.layout().open().iter();
        assert!(loops(&map) == 0 && cells.clone().all(|cell| ways_on(&map, cell) <= 2), "{map:?}");
        let is_bend = |&cell: &Cell| {
            map.layout().moves(cell).filter(|next| next.x() == cell.x()).count() == 2
        };
        assert!(cells.filter(is_bend).count() * 12 > map.layout().open().len(), "{map:?}");
    }
}

#[test]
fn a_lasso_is_one_long_ring_with_a_long_tail() {
    let (mut rings, mut tails) = (Vec::new(), Vec::new());
    for map in maps("lasso-30x30", 40) {
        let (layout, ring) = (map.layout(), map.layout().core());
        assert!(loops(&map) == 1 && !layout.open().iter().any(|cell| is_in_a_square(&map, cell)));
        rings.push(ring.len());
        tails.extend(layout.distances(&ring).into_iter().flatten().max());
    }
    rings.sort();
    tails.sort();
    assert!(rings[0] >= 50 && rings[20] >= 120 && tails[20] >= 60, "{rings:?} {tails:?}");
}

#[test]
fn uniform_maps_are_exact_and_connected_at_any_density() {
    for (size, walls) in
        [("30x30", 300), ("30x30", 750), ("30x30", 897), ("1x30", 20), ("30x2", 40)]
    {
        let map = maps(&format!("uniform-{size}-w{walls}"), 1)[0];
        assert!(map.layout().walls().len() == walls && map.layout().is_connected(), "{map:?}");
    }
}

#[test]
fn exits_on_the_border_lie_there_and_ids_say_so() {
    for family in Family::ALL {
        for (size, exits) in [("30x30", 8), ("6x5", 3), ("9x1", 2)] {
            let prefix = format!("{family}-{size}-e{exits}-border");
            assert_eq!(by_id(&prefix).unwrap().id(0), format!("{prefix}-s0-n0"));
            for map in maps(&prefix, 10) {
                let (right, bottom) = (map.size().width() - 1, map.size().height() - 1);
                let is_on_border =
                    |exit: &Cell| [0, right].contains(&exit.x()) || [0, bottom].contains(&exit.y());
                assert_eq!(
                    map.layout().exits().iter().filter(is_on_border).count(),
                    exits,
                    "{map:?}"
                );
            }
        }
    }
    let whole_border = maps("uniform-10x10-w30-e36-border", 1)[0];
    assert_eq!(*whole_border.layout().exits(), ExitsOn::Border.cells(whole_border.size()));
    let walled_up = by_id("maze-6x6-e12-border").unwrap().generate(0);
    assert!(matches!(walled_up, Err(GenerateError::BorderWalledUp { .. })));
}

#[test]
fn names_are_read_back_in_any_case() {
    assert!(Family::ALL.iter().all(|&family| family.to_string().parse() == Ok(family)));
    assert_eq!(("Fork".parse(), "BORDER".parse()), (Ok(Target::Fork), Ok(ExitsOn::Border)));
    assert!(
        "tie".parse::<Target>().unwrap_err().to_string().contains("escape, catch, draw or fork")
    );
}

#[test]
fn a_series_is_the_first_maps_and_can_be_cancelled() {
    let (generator, watch) = (by_id("rubble-3x3").unwrap(), Watch::default());
    let mut first = maps("rubble-3x3", 400);
    assert_eq!(generator.series(400).to_vec(&watch).unwrap(), first);
    assert_eq!(generator.series(0).unique(true).to_vec(&watch).unwrap(), []);
    let mut seen = HashSet::new();
    first.retain(|map| seen.insert(map.canonical()));
    assert!(first.len() < 400);
    assert_eq!(generator.series(first.len() as u64).unique(true).to_vec(&watch).unwrap(), first);

    let cancel = Cancel::default();
    let watch = watch.cancelled_by(cancel.clone()).on_progress(move |_| cancel.cancel());
    assert!(matches!(generator.series(u64::MAX).to_vec(&watch), Err(GenerateError::Cancelled(_))));
}

#[test]
fn mixed_draws_among_the_families_that_can_meet_the_options() {
    let families = |prefix| {
        let generator = by_id(prefix).unwrap();
        let drawn: HashSet<_> =
            (0..200).map(|index| generator.generate(index).unwrap().family).collect();
        assert_eq!(drawn, generator.families().collect());
        drawn
    };
    assert_eq!(families("mixed-30x30"), Family::MIXED.into());
    assert_eq!(families("mixed-30x30-w9"), [Family::Rubble, Family::Caves].into());
    assert!(!families("mixed-12x12-draw").contains(&Family::Snake));
}

#[test]
fn an_outcome_gives_only_such_maps() {
    let mut solver = Solver::default();
    for &target in Target::ALL {
        for prefix in ["mixed-30x30", "rubble-4x3", "maze-15x9", "caves-20x20"] {
            for map in maps(&format!("{prefix}-{target}"), 10) {
                assert!(target.reasons().contains(&solver.reason(&map)), "{target}{map:?}");
            }
        }
    }
}

#[test]
fn impossible_requests_get_their_reason() {
    for (prefix, reason) in [
        ("mixed-1x1", "no room for the queen, the army and an exit"),
        ("rubble-3x3-e8", "no room for the queen, the army and 8 exits"),
        ("rubble-3x3-w7", "with 7 walls"),
        ("rubble-3x3-e0", "at least one exit"),
        ("rubble-3x3-e18446744073709551615", "no room"),
        ("maze-30x30-e700", "room for at most 594 exits"),
        ("maze-30x30-w90", "from 0.338 to 0.501"),
        ("mixed-30x30-e1-fork", "at least two exits"),
        ("mixed-3x3-fork", "the smallest is 4x3"),
        ("mixed-30x1-draw", "needs a loop"),
        ("snake-30x30-draw", "needs a loop"),
        ("maze-30x30-w451-fork", "needs a loop"),
        ("rubble-9x9-w0-catch", "needs a dead end"),
        ("rubble-5x5-e17-border", "the border of a 5x5 board has 16 cells"),
        ("uniform-30x30-w361-border", "not known to mix"),
        ("rubble-9x9-w1-w2", "not the id of a map"),
    ] {
        let error = by_id(prefix).unwrap_err().to_string();
        assert!(error.contains(reason), "{prefix}: {error}");
    }
    assert!(matches!(
        by_id("rubble-4x2-fork").unwrap().generate(0),
        Err(GenerateError::NoneFound { .. })
    ));
}

#[test]
fn unique_finds_every_map_once_and_then_gives_up() {
    let generator = by_id("rubble-3x2-w1-e1").unwrap();
    let all: HashSet<_> = maps("rubble-3x2-w1-e1", 20_000).iter().map(Map::canonical).collect();
    let mut unique = Unique::new(&generator, all.len() as u64).unwrap();
    let verdicts = (0..)
        .map_while(|index| unique.admit(generator.generate(index).unwrap().fingerprint()).ok());
    assert_eq!(verdicts.filter(|&is_new| is_new).count(), all.len());
    assert!(Unique::new(&generator, 1000).unwrap_err().to_string().contains("at most"));
}

#[test]
fn edits_keep_a_map_valid() {
    let map: Map = "4 3 E..Q .#E. .A#E".parse().unwrap();
    let text = |map: Option<Map>| map.map(|map| map.to_string().replace('\n', " "));
    assert_eq!(
        text(edit::with_tile(&map, Cell::new(1, 1), Tile::Queen)).unwrap(),
        "4 3 E... .QE. .A#E "
    );
    assert_eq!(edit::with_tile(&map, Cell::new(1, 0), Tile::Wall), None);
    assert_eq!(edit::with_tile(&map, Cell::new(4, 0), Tile::Floor), None);

    let mut random = maltius_generator::Random::new(0, 0);
    for &(one, _) in edit::LOCAL {
        let edited: Vec<_> =
            (0..100).filter_map(|_| edit::mutate(&map, &[(one, 1)], &mut random)).collect();
        assert!(!edited.is_empty() && edited.iter().all(|new| new.is_valid() && *new != map));
    }
}

/// A seed must give the same maps in every release. Never change these.
#[test]
fn maps_are_pinned() {
    let pins: [(&str, u64); 18] = [
        ("rubble-30x30", 2986964859699728530),
        ("maze-30x30", 9580383216485332838),
        ("rooms-30x30", 4471370064778699171),
        ("caves-30x30", 2193567783448163662),
        ("rings-30x30", 16168623160153547965),
        ("snake-30x30", 16980859961595412068),
        ("mixed-13x8-w40-e4", 12154363238020089991),
        ("mixed-3x7", 286256813364258566),
        ("mixed-20x11-escape", 2606424522695375441),
        ("mixed-20x11-catch", 12692131574602544590),
        ("mixed-20x11-draw", 3762195996750824829),
        ("mixed-4x3-fork", 8019064909694891180),
        ("lasso-30x30", 18186359883758606598),
        ("uniform-30x30", 7991054787371544220),
        ("uniform-12x9-w70", 1911110580561182049),
        ("uniform-16x16-w100-e9-border", 7253618439132447981),
        ("uniform-9x9-border", 2129939402402164522),
        ("mixed-20x11-border", 10013579243993959794),
    ];
    let hash = |(prefix, _)| (prefix, xxh3_64(Dialect::Eof.write(&maps(prefix, 50)).as_bytes()));
    assert_eq!(pins.map(hash), pins);
}
