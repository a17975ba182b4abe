//! Lists and ranges in `analyze`.

use crate::support::{Folder, column};

fn summary(options: &str) -> String {
    Folder::new().run(&format!("analyze --count 20 {options} --summary -")).ok()
}

#[test]
fn lists_and_ranges_include_both_ends() {
    let cases = [
        (
            "--family rubble --walls 0.05..0.45:0.05",
            "wall_fraction",
            "0.05 0.1 0.15 0.2 0.25 0.3 0.35 0.4 0.45",
        ),
        ("--family rubble --walls 0.1..0.3:0.1,0", "wall_fraction", "0.1 0.2 0.3 0.0"),
        ("--family rubble --walls 10%..20%", "wall_fraction", "0.1 0.15 0.2"),
        ("--exits 1..3,3..=9:3", "exits", "1 2 3 6 9"),
        ("--exits '1, 2' --exits 8", "exits", "1 2 8"),
        ("--family rubble --size 5..15:5,4x3", "height", "5 10 15 3"),
        ("--size 4x3..6x3", "width", "4 5 6"),
        ("--family rubble --size 4x3..6x5", "height", "3 4 5"),
        ("--family snake,rubble..rooms", "family", "snake rubble maze rooms"),
    ];
    for (options, name, values) in cases {
        let csv = summary(options);
        assert_eq!(column(&csv, name).join(" "), values, "{options}");
        assert!(column(&csv, "maps").iter().all(|maps| maps == "20"));
    }
}

#[test]
fn steps_that_miss_the_end_get_a_warning() {
    Folder::new()
        .run("analyze --count 1 --size 5..30:10")
        .fails(0, "5..30:10 end at 25x25; write 5..30:10,30x30");
}

#[test]
fn the_table_names_the_options_that_all_its_rows_share() {
    let folder = Folder::new();
    let last_line = |command: &str| folder.run(command).ok().lines().last().unwrap().to_owned();
    let study = "analyze --family rubble --size 6 --count 9";
    assert_eq!(
        last_line(&format!("{study} --exits 1,2 --walls 0.2 --seed 4 --summary a.csv")),
        "The maps were generated with --family rubble --size 6x6 --walls 0.2 --seed 4."
    );
    folder.run(&format!("{study} --exits 1 --summary b.csv")).ok();
    assert_eq!(
        last_line("merge --pool a.csv b.csv"),
        "The maps were generated with --family rubble --size 6x6."
    );
    assert!(!folder.pipe("3 1 AQE", "analyze").ok().contains("generated"));
}

#[test]
fn adding_a_value_leaves_the_other_rows_alone() {
    let few = summary("--family caves --size 9 --walls 0.1,0.3 --exits 2");
    let many = summary("--family rubble,caves --size 8,9 --walls 0.1..0.3:0.1 --exits 4,2");
    assert_eq!((few.lines().count(), many.lines().count()), (1 + 2, 1 + 24));
    assert!(few.lines().all(|line| many.lines().any(|other| other == line)));
}

#[test]
fn each_combination_numbers_its_maps_from_0() {
    let csv = Folder::new().run("analyze --count 2 --size 6 --exits 1,4 --out -").ok();
    assert_eq!(column(&csv, "index"), ["0", "1", "0", "1"]);
    assert_eq!(column(&csv, "exits"), ["1", "1", "4", "4"]);
}

#[test]
fn an_impossible_combination_is_named_before_any_work() {
    let cases = [
        (
            "--family rubble,snake --walls 0.05",
            "--family snake --size 30x30 --walls 0.05: at 30x30",
        ),
        ("--size 30,2 --exits 3", "--size 2x2 --exits 3: no room"),
        ("--exits 2,1 --outcome fork", "--exits 1 --outcome fork: a fork needs"),
        ("--family rubble --size 9,3x2 --walls 0.34 --exits 2 --outcome fork", "--size 3x2"),
    ];
    for (options, message) in cases {
        let run = Folder::new().run(&format!("analyze --count 1000000000000 {options} --out -"));
        run.fails(2, message);
        assert_eq!(run.out, "");
    }
}

#[test]
fn a_bad_list_is_refused_with_its_cause() {
    let cases = [
        ("--exits 8..1", "must not come after its last"),
        ("--size 9..5", "must not come after its last"),
        ("--exits 1,x", "expected a whole number"),
        ("--exits 1..", "a range needs both ends"),
        ("--exits 1..8:0", "a whole number, at least 1"),
        ("--exits 1..18446744073709551615", "over 10,000 values"),
        ("--walls 0..1:0", "a decimal greater than 0"),
        ("--walls 0..1:0.000000000000000001", "over 10,000 values"),
        ("--walls 0.1..7", "a decimal from 0 to 1"),
        ("--size 3x3..9x5", "must grow by the same amount"),
        ("--size 5..31", "from 1 to 30"),
        ("--family rubble,cavs", "a similar value exists: 'caves'"),
        ("--walls 0..0.9:0.001 --exits 1..900", "over 100,000 combinations"),
        ("--walls 0..0.5:0.001 --exits 1..10 --report r.html", "plots show at most 5,000"),
    ];
    for (options, message) in cases {
        Folder::new().run(&format!("analyze {options}")).fails(2, message);
    }
}

#[test]
fn a_board_too_small_for_its_family_gets_a_warning() {
    let folder = Folder::new();
    folder.run("analyze --family snake --size 4,5 --count 9").fails(0, "4x4 is too small");
    assert_eq!(folder.run("analyze --family rubble,mixed --size 4 --count 9").err, "");
}

#[test]
fn groups_that_go_with_the_families_are_pointed_out_by_analyze_and_by_merge() {
    let folder = Folder::new();
    let change = "the mix of families differs between rows";
    folder.run("analyze --count 50 --by walls --summary s.csv").fails(0, change);
    folder.run("merge s.csv").fails(0, "add --by family");
    for options in
        ["--exits 1,2", "--walls 0.48,0.51 --by family", "--walls 0.48,0.51 --family caves"]
    {
        assert_eq!(folder.run(&format!("analyze --count 50 {options}")).err, "");
    }
}

#[test]
fn a_sweep_along_which_the_mix_changes_gets_a_row_for_each_family() {
    let folder = Folder::new();
    for options in ["--walls 0.48,0.51", "--size 4,5"] {
        let run = folder.run(&format!("analyze --count 50 {options} --summary s.csv"));
        run.fails(0, "each family has rows of its own");
        assert!(!run.out.contains(" all "), "{run:?}");
        let grouped = folder.run(&format!("analyze --count 50 {options} --by family --summary -"));
        assert_eq!(folder.read("s.csv"), grouped.out);
        folder.run(&format!("analyze --precision 0.1 {options}")).fails(2, "--family rubble");
    }
    folder.run("analyze --count 9 --walls 0.48 --summary a.csv").ok();
    folder.run("analyze --count 9 --walls 0.51 --summary b.csv").ok();
    folder.run("merge --pool a.csv b.csv").fails(2, "run both with --by family");
}

#[test]
fn a_column_keeps_the_type_of_its_first_rows() {
    let folder = Folder::new();
    let csv =
        folder.run("analyze --family rubble --size 5 --walls 0,0.21 --count 5 --summary -").ok();
    assert_eq!(column(&csv, "wall_fraction"), ["0.0", "0.21"]);
    assert_eq!(column(&csv, "wall_count"), ["0", "5"]);
    let csv = folder.run("analyze --count 3000 --by queen_distance,family,exits --summary -").ok();
    assert_eq!(column(&csv, "queen_distance")[0], "1..1");
    assert_eq!(folder.pipe(csv.clone(), "merge - --summary -").ok(), csv);
}

#[test]
fn shares_that_round_to_the_same_walls_get_a_warning() {
    let run = Folder::new().run("analyze --count 5 --family rubble --walls 0.645,0.646,0.647");
    run.fails(0, "--walls 0.645 and 0.646 both round to 581 walls at 30x30");
}

#[test]
fn a_precision_bounds_every_interval() {
    for options in ["--size 6 --exits 1,3", "--size 5,8 --all-starts"] {
        let csv = Folder::new().run(&format!("analyze --precision 4% {options} --summary -")).ok();
        for outcome in ["escape", "catch", "draw", "fork"] {
            let [low, rate, high] = ["low", "rate", "high"].map(|end| {
                let cells = column(&csv, &format!("{outcome}_{end}"));
                cells.iter().map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>()
            });
            assert!((0..2).all(|i| rate[i] - low[i] <= 0.04 && high[i] - rate[i] <= 0.04));
        }
        assert!(options.contains("all-starts") || column(&csv, "maps") == ["601"; 2]);
    }
    Folder::new().run("analyze --precision 0.1 --count 5").fails(2, "cannot be used with");
    Folder::new().run("analyze --precision 0").fails(2, "such as 0.001");
}

#[test]
fn exits_on_the_border_show_in_the_summary_and_the_ids() {
    let folder = Folder::new();
    let options = "--count 2e0 --family uniform --size 6 --exits-on anywhere,border";
    let maps = folder.run(&format!("analyze {options} --summary s.csv --out -")).ok();
    let is_on_border: Vec<_> = column(&maps, "id").iter().map(|id| id.contains("border")).collect();
    assert_eq!(is_on_border, [false, false, true, true]);
    assert_eq!(column(&folder.read("s.csv"), "exits_on"), ["anywhere", "border"]);
    assert_eq!(folder.run("merge s.csv --summary -").ok(), folder.read("s.csv"));
}
