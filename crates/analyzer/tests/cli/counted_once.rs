//! A figure counts each map once, whatever a spreadsheet has done to a summary.

use crate::support::{Folder, column, data};

/// The text with the line of this number written so many times.
fn with_line(text: &str, line: usize, times: usize) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    lines.map(|(number, own)| own.repeat(if number == line { times } else { 1 })).collect()
}

/// The summary as an earlier release wrote it, without this column.
fn without_column(text: &str, name: &str) -> String {
    let place = text.lines().next().unwrap().split(',').position(|own| own == name).unwrap();
    let line = |line: &str| {
        let mut cells: Vec<_> = line.split(',').collect();
        cells.remove(place);
        cells.join(",") + "\n"
    };
    text.lines().map(line).collect()
}

#[test]
fn a_row_that_was_deleted_or_repeated_is_refused() {
    let folder = Folder::new();
    folder.write("a.txt", data("tricky.txt"));
    folder.write("b.txt", data("sample.txt"));
    for study in [
        "analyze --size 8 --count 200 --by lead",
        "analyze --size 6 --count 40 --exits 1..3",
        "analyze --size 6 --count 40 --all-starts --by exits",
        "analyze a.txt b.txt",
        "analyze a.txt b.txt --by exits",
        "analyze a.txt b.txt --by source,exits",
        "census --size 3x2 --by exits",
    ] {
        folder.run(&format!("{study} --summary whole.csv")).ok();
        for shard in 1..=2 {
            folder.run(&format!("{study} --shard {shard}/2 --summary {shard}.csv")).ok();
        }
        for times in [0, 2] {
            for name in ["whole", "1", "2"] {
                let text = folder.read(&format!("{name}.csv"));
                folder.write(&format!("bad-{name}.csv"), with_line(&text, 2, times));
            }
            for files in ["1.csv bad-2.csv", "bad-1.csv bad-2.csv"] {
                folder.run(&format!("merge {files}")).fails(2, "cannot read bad-");
            }
            for merge in ["merge bad-whole.csv", "merge --pool bad-whole.csv"] {
                // The other rows of a study that is not grouped are still right.
                match times == 0 && !study.contains("--by") {
                    true => _ = folder.run(merge).ok(),
                    false => folder.run(merge).fails(2, "cannot read bad-whole.csv: line"),
                }
            }
        }
    }
}

#[test]
fn summaries_pasted_into_one_file_share_no_seed() {
    let folder = Folder::new();
    for seed in [1, 2] {
        folder.run(&format!("analyze --size 6 --count 9 --seed {seed} --summary {seed}.csv")).ok();
    }
    folder.write("both.csv", folder.read("1.csv") + &folder.read("2.csv"));
    folder.run("merge --pool both.csv 2.csv").fails(2, "the same maps twice");
    let pooled = folder.run("merge --pool both.csv --summary -").ok();
    assert_eq!(column(&pooled, "seeds"), ["1=9 2=9"]);
    folder
        .pipe(pooled + &folder.read("2.csv"), "merge -")
        .fails(2, "already counts the maps of seed 2");
}

#[test]
fn a_rounded_seed_is_restored_or_refused() {
    const SEED: &str = "1234567890123456789";
    let folder = Folder::new();
    for options in ["", "--by exits", "--all-starts"] {
        let study = format!("analyze --size 8 --count 300 {options} --summary -");
        let original = folder.run(&format!("{study} --seed {SEED}")).ok();
        folder.write("original.csv", &original);
        for rounded in [
            "1.23457E+18",
            "\"1,23457E+18\"",
            "1.2345678901234568e+18",
            "1234570000000000000",
            "1234567890123450000",
            "\"1,234,567,890,123,460,000\"",
            "1234567890123456768",
        ] {
            folder.write("new.csv", original.replace(SEED, rounded));
            assert_eq!(folder.run("merge new.csv --summary -").ok(), original);
            folder.run("merge --pool original.csv new.csv").fails(2, "the same maps twice");
            folder.write("old.csv", without_column(&original, "seed_hex").replace(SEED, rounded));
            folder.run("merge --pool original.csv old.csv").fails(2, "a spreadsheet has rounded");
            if options != "--all-starts" {
                folder.run("merge old.csv").fails(2, "a spreadsheet has rounded");
            }
        }
    }
}

#[test]
fn a_rounded_seed_among_pooled_seeds_is_refused() {
    let folder = Folder::new();
    for (name, seed) in [("long", "1234567890123456789"), ("short", "5")] {
        folder
            .run(&format!("analyze --size 8 --count 300 --seed {seed} --summary {name}.csv"))
            .ok();
    }
    let pooled = folder.run("merge --pool long.csv short.csv --summary -").ok();
    folder.write("pooled.csv", pooled.replace("456789=", "450000="));
    folder.run("merge --pool long.csv pooled.csv").fails(2, "a spreadsheet has rounded");
}

#[test]
fn long_seeds_that_only_look_rounded_still_pool() {
    let folder = Folder::new();
    for last in 0..3 {
        let study = format!("analyze --size 8 --count 300 --seed 100000000000000000{last}");
        let summary = folder.run(&format!("{study} --summary -")).ok();
        folder.write(&format!("old{last}.csv"), without_column(&summary, "seed_hex"));
        folder.write(&format!("new{last}.csv"), summary);
    }
    folder.run("merge --pool new0.csv new1.csv --summary two.csv").ok();
    for files in ["two.csv new2.csv", "old0.csv old1.csv old2.csv"] {
        let pooled = folder.run(&format!("merge --pool {files} --summary -")).ok();
        assert_eq!(column(&pooled, "maps"), ["900"]);
    }
}

#[test]
fn a_rounded_count_is_refused() {
    let folder = Folder::new();
    let summary = folder.run("analyze --size 5 --count 1 --all-starts --summary -").ok();
    let (header, row) = summary.split_once('\n').unwrap();
    let mut cells: Vec<_> = row.split(',').collect();
    cells[header.split(',').position(|name| name == "fork").unwrap()] = "1.23457E+11";
    folder.pipe(format!("{header}\n{}", cells.join(",")), "merge -").fails(2, "rounded the fork");
}

#[test]
fn a_file_that_is_named_twice_counts_once() {
    let folder = Folder::new();
    folder.write("maps/a.txt", "3 1\nAQE\n");
    let run = folder.run("analyze maps ./maps/a.txt --summary -");
    run.fails(0, "named more than once, but are counted once: ./maps/a.txt");
    assert_eq!(column(&run.out, "maps"), ["1"]);
}
