//! `analyze --outcome`.

use crate::support::{Folder, column, repository};

fn number(csv: &str, name: &str) -> f64 {
    column(csv, name)[0].parse().unwrap()
}

#[test]
fn the_maps_are_like_those_that_a_filter_leaves_of_an_ordinary_sample() {
    let folder = Folder::new();
    let all = folder.run("analyze --size 14 --count 40000 --summary -").ok();
    let run = folder.run("analyze --size 14 --count 2000 --outcome catch --summary -");
    let only = &run.out;
    let ratio = number(only, "catch_rounds_mean") / number(&all, "catch_rounds_mean");
    assert!((0.92..1.08).contains(&ratio), "{ratio}");
    let ratio = 2000.0 / number(only, "tried") / number(&all, "catch_rate");
    assert!((0.9..1.1).contains(&ratio), "{ratio}");
    assert_eq!([number(only, "catch"), number(only, "catch_low")], [2000.0, 1.0]);
    assert!(run.err.contains("that were tried"), "{run:?}");
}

#[test]
fn the_tries_survive_groups_shards_and_pooling() {
    let folder = Folder::new();
    let study = "analyze --size 8 --count 30 --outcome catch";
    let tried = number(&folder.run(&format!("{study} --summary -")).ok(), "tried");
    for shard in 1..=2 {
        folder.run(&format!("{study} --by exits --shard {shard}/2 --summary {shard}.csv")).ok();
    }
    folder.run("merge 1.csv 2.csv --summary a.csv --report a.html").ok();
    assert_eq!(number(&folder.read("a.csv"), "tried"), tried);
    folder.run(&format!("{study} --by exits --seed 1 --summary b.csv")).ok();
    let pooled = folder.run("merge --pool a.csv b.csv --summary -").ok();
    assert_eq!(number(&pooled, "tried"), tried + number(&folder.read("b.csv"), "tried"));
}

#[test]
fn a_rare_outcome_is_refused_with_its_rate_and_a_count_that_works() {
    let folder = Folder::new();
    let study = "analyze --family rubble --size 6 --walls 0 --exits 2 --outcome fork";
    folder.run(study).fails(2, " of 131,072 maps tried had it, which is 0.0");
    let study = "analyze --family rubble --size 6 --walls 0.03 --exits 2 --outcome catch";
    let run = folder.run(&format!("{study} --count 1e6"));
    run.fails(2, "too rare to reach the count");
    let count = run.err.split("--count ").nth(1).unwrap().split(' ').next().unwrap();
    folder.run(&format!("{study} --count {count} --shard 1/{count}")).ok();
    folder.run("analyze --outcome catch --all-starts").fails(2, "leave out --outcome");
}

#[test]
fn a_summary_of_the_earlier_method_opens_with_its_own_maps_and_joins_no_new_one() {
    let folder = Folder::new();
    let stored = repository("crates/analyzer/tests/fixtures/released/df43be8/outcome.csv");
    folder.write("old.csv", std::fs::read(stored).unwrap());
    folder.run("merge old.csv --summary again.csv --report r.html").fails(0, "are biased");
    assert!(folder.read("r.html").contains("explain --id mixed-8x8-catch-s7-n"));
    folder.run("analyze --size 8 --count 20 --outcome catch --summary new.csv").ok();
    for old in ["old.csv", "again.csv"] {
        folder
            .run(&format!("merge --pool {old} new.csv"))
            .fails(2, "the earlier, biased --outcome");
    }
}

#[test]
fn the_report_takes_the_outcomes_rate_from_the_maps_that_were_tried() {
    let folder = Folder::new();
    folder.run("analyze --size 9 --exits 1,4 --count 300 --outcome escape --report r.html").ok();
    let page = folder.read("r.html");
    assert!(page.contains("comes from exits: escapes go from 4"), "{page}");
}
