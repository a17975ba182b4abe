//! `generate`.

use std::collections::HashSet;

use maltius_solver::{Dialect, MapReader};

use crate::support::Folder;

#[test]
fn map_i_depends_only_on_the_seed_and_the_options() {
    let folder = Folder::new();
    for options in ["", "--family maze --exits 3 --outcome draw --size 14", "--unique --size 3"] {
        let maps = folder.run(&format!("generate --count 300 --threads 1 {options}")).ok();
        assert_eq!(
            folder
                .run(&format!("generate --count 300 --threads 5 --engine reference {options}"))
                .ok(),
            maps
        );
        assert!(maps.starts_with(&folder.run(&format!("generate --count 70 {options}")).ok()));
        assert_ne!(folder.run(&format!("generate --count 300 --seed 1 {options}")).ok(), maps);
    }
}

#[test]
fn every_dialect_passes_validate() {
    let folder = Folder::new();
    for &dialect in Dialect::ALL {
        let count = if dialect.holds_many() { 200 } else { 1 };
        folder.run(&format!("generate --count {count} --dialect {dialect} --out maps.txt")).ok();
        folder
            .run(&format!("validate maps.txt --dialect {dialect}"))
            .fails(0, &format!(": {count} map"));
    }
}

#[test]
fn an_id_gives_its_map() {
    let folder = Folder::new();
    let three = folder
        .run("generate --count 3 --family caves --size 9x7 --walls 0.3 --exits 2 --seed 5")
        .ok();
    assert!(three.ends_with(&folder.run("generate --id caves-9x7-w19-e2-s5-n2").ok()));
    assert_eq!(
        folder.run("generate --family uniform --size 9x7 --exits-on border").ok(),
        folder.run("generate --id uniform-9x7-border-s0-n0").ok()
    );
}

#[test]
fn unique_leaves_out_rotations_and_reflections() {
    let text = Folder::new().run("generate --unique --size 3 --count 1500").ok();
    assert_eq!(
        MapReader::new(text.as_bytes())
            .map(|map| map.unwrap().canonical())
            .collect::<HashSet<_>>()
            .len(),
        1500
    );
}

#[test]
fn requests_that_cannot_be_met_end_with_a_reason() {
    let folder = Folder::new();
    for (arguments, reason) in [
        ("--size 1x1", "no room"),
        ("--size 31", "from 1 to 30"),
        ("--walls 20", "from 0 to 1"),
        ("--count 0", "from 1 to"),
        ("--count 2 --dialect single", "one map in a file"),
        ("--outcome fork --exits 1", "at least two exits"),
        ("--outcome fork --size 4x2", "none found"),
        ("--unique --size 3x1 --count 4", "at most 3 unique maps"),
        ("--unique --size 4x1 --walls 0.25 --count 8", "none found"),
        ("--family mase", "a similar value exists: 'maze'"),
        ("--id nonsense", "not the id of a map"),
        ("--id maze-9x9-s0-n0 --seed 3", "cannot be used with"),
        ("--threads 0", "1..=1024"),
    ] {
        folder.run(&format!("generate {arguments}")).fails(2, reason);
    }
}

#[test]
fn a_negative_number_is_a_wrong_value_and_a_name_may_be_in_capitals() {
    let folder = Folder::new();
    folder.run("generate --count -1").fails(2, "invalid value '-1' for '--count <N>'");
    assert!(folder.run("generate --dialect ZERO --engine Portable").ok().ends_with("\n0 0\n"));
}
