//! `--features` and `--by`.

use std::collections::BTreeMap;

use maltius_solver::{Cell, Map, MapReader};
use maltius_stats::{Column, Kind};

use crate::support::{Folder, column, data};

const COUNTS: [&str; 5] = ["maps", "escape", "fork", "catch", "draw"];

/// Checks that each row of the summary counts just the maps whose values lie in its bins.
#[track_caller]
fn assert_groups_match(summary: &str, maps: &str, by: &str) {
    let of = |csv, names: &str| names.split(',').map(|name| column(csv, name)).collect::<Vec<_>>();
    let (bins, values) = (of(summary, by), of(maps, by));
    let holds = |bin: &str, value: &str| match (bin.split_once(".."), value.parse::<i32>()) {
        (Some((low, high)), Ok(n)) => (low.parse().unwrap()..=high.parse().unwrap()).contains(&n),
        _ => bin == value,
    };
    let (outcomes, reasons) = (column(maps, "outcome"), column(maps, "reason"));
    let mut expected = BTreeMap::new();
    for map in 0..outcomes.len() {
        let is_own = |&row: &usize| bins.iter().zip(&values).all(|(b, v)| holds(&b[row], &v[map]));
        let row = (0..bins[0].len()).find(is_own).expect("every map is in a group");
        for name in ["maps", &outcomes[map], &reasons[map]] {
            *expected.entry((row, name)).or_insert(0) += 1;
        }
    }
    for name in COUNTS {
        let count = |row| expected.get(&(row, name)).unwrap_or(&0).to_string();
        let counts: Vec<_> = (0..bins[0].len()).map(count).collect();
        assert_eq!(column(summary, name), counts, "{name} by {by}");
    }
}

#[test]
fn features_agree_with_plain_distances_and_lead_with_the_race() {
    let text = data("tricky.txt") + "4 1\nA#QE\n4 1\nQ#AE\n";
    let csv = Folder::new().pipe(&text, "analyze --features --out -").ok();
    let maps: Vec<Map> = MapReader::new(text.as_bytes()).map(Result::unwrap).collect();
    let names = ["queen_x", "army_y", "valid", "sides_distance", "lead", "reason"];
    let [queen_x, army_y, valid, apart, leads, reasons] = names.map(|name| column(&csv, name));
    for (row, map) in maps.iter().enumerate() {
        let [queen, army] =
            [map.queen(), map.army()].map(|own| map.layout().distances(&own.into()));
        assert_eq!(queen_x[row], map.queen().x().to_string());
        assert_eq!(army_y[row], map.army().y().to_string());
        assert_eq!(valid[row], map.is_valid().to_string());
        assert_eq!(apart[row].parse().ok(), queen[map.army().index()]);
        let lead = leads[row].parse::<i32>().ok();
        assert_eq!(lead > Some(0), reasons[row] == "race", "{map}");
        let at = |e: Cell| Some(i32::from(army[e.index()]?) - i32::from(queen[e.index()]?));
        assert!(!map.is_valid() || lead == map.layout().exits().iter().filter_map(at).max());
    }
}

#[test]
fn each_group_counts_the_maps_that_have_its_values() {
    let folder = Folder::new();
    folder.write("a.txt", data("tricky.txt"));
    folder.write("b.txt", data("sample.txt") + "\n");
    let studies = [
        ("--count 400", "family,exits"),
        ("--count 400", "lead"),
        ("--count 200 --size 9", "loop_lead,valid,queen_x,army_distance"),
        ("a.txt b.txt", "walls,width"),
        ("a.txt b.txt", "source,loops"),
    ];
    for (maps, by) in studies {
        folder
            .run(&format!("analyze {maps} --by {by} --features --out m.csv --summary s.csv"))
            .ok();
        assert_groups_match(&folder.read("s.csv"), &folder.read("m.csv"), by);
    }
}

#[test]
fn wide_ranges_are_binned_but_stay_exact_near_zero() {
    let run = Folder::new().run("analyze --count 3000 --by lead --summary -");
    let (bins, ends) = (column(&run.out, "lead"), column(&run.out, "lead_to"));
    assert!(
        bins.len() <= 44 && bins.join(" ").contains("-10..-6 -5 -4 -3 -2 -1 0 1 2 3 4 5 6..10")
    );
    assert!(bins.iter().zip(ends).all(|(bin, end)| bin.ends_with(&end)));
    assert!(run.err.lines().any(|line| line.starts_with("all") && line.contains("3,000")));
}

#[test]
fn an_option_keeps_a_column_beside_the_group_of_its_name() {
    let csv = Folder::new().run("analyze --count 99 --exits 1,2 --by family --summary -").ok();
    assert_eq!(column(&csv, "family")[..6], ["rubble", "maze", "rooms", "caves", "rings", "snake"]);
    assert_eq!(column(&csv, "asked_family"), ["mixed"; 12]);
    assert_eq!(column(&csv, "exits").concat(), "111111222222");
}

#[test]
fn a_grouped_census_counts_what_a_list_of_every_map_gives() {
    let tiles = |number: usize| (0..6).map(move |cell| b".#EQA"[number / 5usize.pow(cell) % 5]);
    let maps = (0..5usize.pow(6)).filter_map(|number| {
        let tiles = String::from_utf8(tiles(number).collect()).unwrap();
        format!("3 2 {} {}", &tiles[..3], &tiles[3..]).parse::<Map>().ok()
    });
    let connected = maps.filter(|map| map.layout().is_connected());
    let folder = Folder::new();
    let text: String = connected.map(|map| map.to_string()).collect();
    let rows = folder.pipe(text, "analyze --features --out -").ok();
    assert_eq!(rows.lines().count(), 1 + 1710);
    let numbers = Column::for_grouping().filter(|column| column.kind() == Kind::Integer);
    let several = ["walls,exits", "loops,dead_ends", "lead,exits", "queen_x,army_y,sides_distance"];
    for by in numbers.map(Column::name).chain(several) {
        let run = folder.run(&format!("census --size 3x2 --by {by} --summary -"));
        assert_groups_match(&run.out, &rows, by);
        assert!(run.err.contains("The rates are exact") && !run.err.contains('±'));
    }
}

#[test]
fn a_grouping_that_cannot_be_had_says_why() {
    let folder = Folder::new();
    folder.run("analyze --by led").fails(2, "unknown column `led`: expected source, family, size");
    folder.run("analyze --by ,").fails(2, "name at least one column");
    folder.run("analyze --by lead --all-starts").fails(2, "lead depends on the starts");
    folder.run("census --size 2 --by family").fails(0, "only generated maps have a family");
    folder.run("analyze --count 1 --features").fails(0, "add --out");
    let run =
        folder.run("analyze --count 1e15 --size 12 --by queen_x,queen_y,army_x,army_y --plots p");
    run.fails(2, "over 5,000 groups");
}
