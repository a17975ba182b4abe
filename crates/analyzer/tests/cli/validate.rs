//! `validate`.

use crate::support::{Folder, data};

#[test]
fn the_status_tells_valid_from_invalid_from_unreadable() {
    let folder = Folder::new();
    folder.write("good.in", data("sample.txt"));
    folder.write("crlf.in", "3 1\r\nQAE\r\n");
    folder.write("apart.in", "4 1\nQ#AE\n");
    folder
        .run("validate good.in")
        .fails(0, "PASSED: 6 maps in 1 file followed the input format `eof`");
    folder
        .run("validate good.in --dialect single")
        .fails(1, "good.in:4:1: map 1 (the 2nd): a second map");
    let run = folder.run("validate .");
    run.fails(1, "crlf.in:1:4: map 0 (the 1st): a carriage return");
    run.fails(1, "apart.in:2:4: map 0 (the 1st): the queen cannot reach this exit");
    run.fails(1, "FAILED: 2 of 3 files");
    folder.run("validate missing.in").fails(2, "cannot read missing.in");
}

#[test]
fn many_errors_fit_on_a_screen_unless_all_are_wanted() {
    let folder = Folder::new();
    (0..60).for_each(|number| folder.write(&format!("{number}.in"), "3 1\nQAE \n"));
    for (arguments, errors) in [("validate .", 20), ("validate . --verbose", 60)] {
        let run = folder.run(arguments);
        assert_eq!((run.status, run.err.lines().count()), (Some(1), errors + 1));
        assert!(run.err.lines().last().unwrap().starts_with("FAILED: 60 of 60 files"), "{run:?}");
    }
}
