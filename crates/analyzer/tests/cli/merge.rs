//! `--shard`, `merge` and `merge --pool`.

use crate::support::{Folder, column, data};

#[test]
fn shards_join_into_the_bytes_of_one_run() {
    let folder = Folder::new();
    folder.write("=tricky.txt", data("tricky.txt"));
    folder.write("one.txt", "3 1\nAQE\n");
    let studies = [
        "analyze --size 12 --family rubble,snake --exits 1,3 --count 301 --seed 18446744073709551615",
        "analyze --size 8 --count 250 --all-starts",
        "analyze --size 8 --count 2 --outcome catch",
        "analyze --size 8 --count 1 --all-starts",
        "analyze =tricky.txt one.txt",
        "census --size 4x3",
        "census --size 3x1",
        "analyze --count 400 --exits 1,3 --by family,lead",
        "analyze --size 8 --count 2 --all-starts --by loops",
        "analyze =tricky.txt one.txt --by size,walls",
        "analyze =tricky.txt one.txt --by source,territory",
        "census --size 4x2 --by exits,lead",
    ];
    for study in studies {
        folder.run(&format!("{study} --summary whole.csv --report whole.html")).ok();
        for shard in 1..=3 {
            folder.run(&format!("{study} --shard {shard}/3 --summary {shard}.csv")).ok();
        }
        folder.run("merge 3.csv 1.csv 2.csv --summary merged.csv --report merged.html").ok();
        assert_eq!(folder.read("merged.csv"), folder.read("whole.csv"), "{study}");
        // Only maps from files cannot be drawn again from a summary.
        assert_eq!(
            folder.read("merged.html") == folder.read("whole.html"),
            !study.contains(".txt"),
            "{study}"
        );
    }
}

#[test]
fn shards_share_out_the_rows_for_maps() {
    let ids = |shard: &str| {
        column(
            &Folder::new().run(&format!("analyze --size 5 --count 10 {shard} --out -")).ok(),
            "id",
        )
    };
    assert_eq!(["--shard 1/3", "--shard 2/3", "--shard 3/3"].map(ids).concat(), ids(""));
}

#[test]
fn shards_that_make_no_whole_are_refused_by_name() {
    let folder = Folder::new();
    let shards = [
        ("a", "--count 9 --shard 1/3"),
        ("b", "--count 9 --shard 2/3"),
        ("copy", "--count 9 --shard 2/3"),
        ("seed", "--count 9 --shard 3/3 --seed 1"),
        ("count", "--count 10 --shard 3/3"),
        ("rows", "--count 9 --shard 3/3 --exits 1,2"),
        ("starts", "--count 9 --shard 3/3 --all-starts"),
        ("four", "--count 9 --shard 3/4"),
        ("many", "--count 9 --shard 3/1000000"),
        ("whole", "--count 9 --out maps.csv"),
    ];
    for (name, options) in shards {
        folder.run(&format!("analyze --size 5 {options} --summary {name}.csv")).ok();
    }
    folder.write("cut.csv", folder.read("b.csv").trim_end().trim_end_matches(",1"));
    folder.write("new.csv", folder.read("b.csv").replace(",1\n", ",2\n"));
    folder.write("empty.csv", "");
    folder.write("out.csv", "earlier");
    let cases = [
        ("a.csv b.csv", "shard 3/3 is missing"),
        ("b.csv", "shards 1/3, 3/3 are missing"),
        ("many.csv", "11/1000000 and 999989 more are missing"),
        ("a.csv b.csv copy.csv", "shard 2/3 is repeated: in b.csv and in copy.csv"),
        (
            "a.csv b.csv seed.csv",
            r#"seed.csv is from another study than a.csv: in row 1, seed is "1", not "0""#,
        ),
        ("a.csv b.csv count.csv", "count.csv is from another study than a.csv: in row 1, --count"),
        ("a.csv b.csv rows.csv", "rows is 2, not 1"),
        ("a.csv b.csv starts.csv", r#"method is "all-starts""#),
        ("a.csv b.csv four.csv", "one of 4 shards, not of 3"),
        ("a.csv whole.csv", "it is a whole study"),
        ("a.csv maps.csv", "maps.csv: line 1: this file was not written by --summary"),
        ("a.csv cut.csv", "cut.csv: line 2: the row is cut short"),
        ("a.csv new.csv", "format_version is 2"),
        ("a.csv empty.csv", "empty.csv: line 1: the summary has no rows"),
        ("a.csv out.csv", "out.csv is an input"),
    ];
    for (files, message) in cases {
        folder.run(&format!("merge {files} --summary out.csv")).fails(2, message);
    }
    assert_eq!(folder.read("out.csv"), "earlier");
}

#[test]
fn a_file_that_changed_between_shards_is_noticed() {
    let folder = Folder::new();
    for (shard, maps) in [(1, "3 1 AQE 3 1 QAE"), (2, "3 1 AQE 3 1 QEA")] {
        folder.write("maps.txt", maps);
        folder.run(&format!("analyze maps.txt --shard {shard}/2 --summary {shard}.csv")).ok();
    }
    folder.run("merge 1.csv 2.csv").fails(2, "the maps that were read are not the same");
}

#[test]
fn a_shard_is_from_1_to_n() {
    for shard in ["0/3", "4/3", "1/0", "3", "1/99999999999"] {
        Folder::new().run(&format!("census --size 3 --shard {shard}")).fails(2, "I from 1 to N");
    }
}

#[test]
fn pooling_adds_points_as_if_they_had_been_swept() {
    let folder = Folder::new();
    for by in ["", "--by lead"] {
        let study = format!("analyze --family rubble --count 200 {by}");
        for (name, walls) in [("a", "0.1,0.6"), ("b", "0.3"), ("whole", "0.1,0.3,0.6")] {
            folder.run(&format!("{study} --walls {walls} --summary {name}.csv")).ok();
        }
        assert_eq!(
            folder.run("merge --pool b.csv a.csv --summary -").ok(),
            folder.read("whole.csv")
        );
    }
}

#[test]
fn pooling_adds_up_seeds_and_remembers_them() {
    let folder = Folder::new();
    for (seed, options) in
        [(1, "--exits 1,2 --count 30"), (2, "--exits 2 --count 500"), (3, "--exits 2")]
    {
        folder.run(&format!("analyze --size 6 {options} --seed {seed} --summary {seed}.csv")).ok();
    }
    folder.run("merge --pool 2.csv 1.csv --summary 12.csv").ok();
    folder.run("merge --pool 12.csv 3.csv --summary all.csv --report r.html").ok();
    let all = folder.read("all.csv");
    assert_eq!(folder.run("merge --pool 3.csv 1.csv 2.csv --summary -").ok(), all);
    assert_eq!(column(&all, "maps"), ["30", "10530"]);
    assert_eq!(column(&all, "seed"), ["1", ""]);
    assert_eq!(column(&all, "seeds"), ["", "1=30 2=500 3=10000"]);
    let page = folder.read("r.html");
    assert!(page.contains("--exits 2 --count 500 --seed 2") && page.contains("-e2-s3-n"));
    folder.run("merge --pool 12.csv 2.csv").fails(2, "--exits 2 --seed 2");
}

#[test]
fn pooling_refuses_repeated_maps_and_other_questions() {
    let folder = Folder::new();
    folder.write("a.txt", data("tricky.txt"));
    folder.write("copy.txt", data("tricky.txt"));
    folder.write("b.txt", data("sample.txt"));
    let twice = "would count the same maps twice";
    let cases = [
        ("analyze --count 5", "analyze --count 9", twice),
        ("analyze --count 5 --walls 0.645", "analyze --count 5 --walls 0.646", twice),
        ("census --size 2", "census --size 2", twice),
        ("analyze b.txt", "analyze a.txt ./b.txt", twice),
        ("analyze a.txt", "analyze copy.txt", twice),
        ("analyze a.txt b.txt --by exits", "analyze b.txt --by exits", "may hold the same maps"),
        ("analyze --count 5", "analyze --count 5 --seed 1 --shard 1/2", "first merge its shards"),
        ("analyze --count 5", "analyze --count 5 --seed 1 --all-starts", "it counts all starts"),
        ("analyze --count 5", "analyze --count 5 --outcome draw", "--outcome draw"),
        ("analyze --count 5", "analyze --count 5 --seed 1 --by exits", "--by is"),
        ("analyze a.txt", "analyze b.txt", ""),
        ("census --size 2", "census --size 3x1", ""),
    ];
    for (first, second, refusal) in cases {
        folder.run(&format!("{first} --summary 1.csv")).ok();
        folder.run(&format!("{second} --summary 2.csv")).ok();
        let status = if refusal.is_empty() { 0 } else { 2 };
        folder.run("merge --pool 1.csv 2.csv --report r.html").fails(status, refusal);
    }
    folder.run("merge 1.csv 2.csv").fails(2, "--pool joins whole studies");
}
