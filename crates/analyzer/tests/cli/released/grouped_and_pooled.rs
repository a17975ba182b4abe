//! Grouped and pooled summaries as commit df43be8 wrote them.

use std::fs;

use super::{assert_keeps_columns, quoted, stored};
use crate::support::{Folder, column};

const STUDY: &str = "analyze --size 6 --family rubble --count 60 --by exits";

#[test]
fn they_open_whole_and_so_does_what_is_made_of_them() {
    let folder = Folder::new();
    for name in ["grouped", "pooled", "census", "all-starts", "outcome", "file-named-twice"] {
        let name = format!("df43be8/{name}.csv");
        folder.run(&format!("merge {} --summary again.csv --report page.html", quoted(&name))).ok();
        let again = folder.read("again.csv");
        assert_eq!(folder.run("merge again.csv --summary -").ok(), again);
        if name.contains("twice") {
            // The two rows of each group become one.
            let maps = column(&again, "maps").into_iter().map(|it| it.parse::<u64>().unwrap());
            assert_eq!(maps.sum::<u64>(), 24);
        } else {
            assert_keeps_columns(&again, &name);
        }
    }
}

#[test]
fn their_shards_join_each_other_and_new_ones() {
    let folder = Folder::new();
    folder.run(&format!("{STUDY} --seed 7 --shard 2/2 --summary new.csv")).ok();
    for second in [&quoted("df43be8/shard-2.csv"), "new.csv"] {
        let merge = format!("merge {} {second} --summary -", quoted("df43be8/shard-1.csv"));
        assert_keeps_columns(&folder.run(&merge).ok(), "df43be8/grouped.csv");
    }
}

#[test]
fn their_census_shards_join_new_ones() {
    let folder = Folder::new();
    for (name, size) in [("census-shard", "7x2"), ("census-shard-by-starts", "5x2 --by won_exits")]
    {
        folder.run(&format!("census --size {size} --shard 2/2 --summary new.csv")).ok();
        let merge = format!("merge {} new.csv --summary -", quoted(&format!("df43be8/{name}.csv")));
        let whole = folder.run(&format!("census --size {size} --summary -")).ok();
        assert_eq!(folder.run(&merge).ok(), whole);
    }
}

#[test]
fn they_pool_with_new_seeds() {
    let folder = Folder::new();
    folder.run(&format!("{STUDY} --seed 8 --summary new.csv")).ok();
    let [grouped, pooled] = ["df43be8/grouped.csv", "df43be8/pooled.csv"].map(quoted);
    let all = folder.run(&format!("merge --pool {grouped} {pooled} new.csv --summary -")).ok();
    assert_eq!(column(&all, "total")[0], "240");
}

#[test]
fn a_lost_group_is_noticed_where_the_count_is_known() {
    let folder = Folder::new();
    let first_shard = quoted("df43be8/shard-1.csv");
    for (name, other) in [("pooled", ""), ("census", ""), ("shard-2", &first_shard)] {
        let text = fs::read_to_string(stored(&format!("df43be8/{name}.csv"))).unwrap();
        folder.write("cut.csv", text.trim_end().rsplit_once('\n').unwrap().0);
        folder.run(&format!("merge {other} cut.csv")).fails(2, "a row was deleted");
    }
}
