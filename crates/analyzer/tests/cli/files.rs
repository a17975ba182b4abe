//! Every command reads the same containers, and writes what a name promises.

use crate::support::{Folder, data, repository};

#[test]
fn every_command_reads_an_archive_and_none_overwrites_it() {
    let folder = Folder::new();
    let package = repository("crates/analyzer/tests/fixtures/released/dmoj.zip");
    let package = std::fs::read(package).unwrap();
    folder.write("p.zip", &package);
    folder.run("validate p.zip --dialect single").fails(0, "6 maps in 6 files");
    assert_eq!(folder.pipe(&package, "solve").ok(), folder.run("solve p.zip").ok());
    assert_eq!(folder.run("analyze p.zip --out -").ok().lines().count(), 7);
    folder.run("explain p.zip --index 5").ok();
    for command in ["analyze p.zip --out p.zip", "explain p.zip --svg p.zip"] {
        folder.run(command).fails(2, "p.zip is an input");
    }
}

#[test]
fn an_archive_of_another_kind_is_no_invalid_test() {
    let folder = Folder::new();
    folder.write("t.rar", b"Rar!\x1A\x07\0\0");
    for command in ["solve", "validate", "analyze", "explain", "audit"] {
        folder.run(&format!("{command} t.rar")).fails(2, "t.rar is an archive of the type rar");
    }
}

#[test]
fn a_gz_output_is_compressed_and_reads_back() {
    let folder = Folder::new();
    folder.run("generate --count 300 --out maps.txt.gz").ok();
    let compressed = std::fs::read(folder.path("maps.txt.gz")).unwrap();
    assert!(compressed.starts_with(b"\x1f\x8b"));
    let answers = folder.pipe(folder.run("generate --count 300").ok(), "solve").ok();
    assert_eq!(folder.run("solve maps.txt.gz").ok(), answers);
    assert_eq!(folder.pipe(compressed, "solve").ok(), answers);

    folder.run("analyze maps.txt.gz --summary summary.csv.gz").ok();
    folder.run("merge summary.csv.gz --report page.html").ok();
    let run = folder.pipe(data("sample.txt"), "analyze --out rows.parquet");
    run.fails(0, "rows.parquet will hold plain text, because maltius cannot write .parquet");
}
