//! Tests of `suite`, and of reading its packages back.

mod keeping;
mod problem;
mod secrets;
mod stored;

use std::io::{Cursor, Write};
#[cfg(unix)]
use std::process::Command;

use maltius_package::Format;

#[cfg(unix)]
use crate::support::BINARY;
use crate::support::{Folder, Run, column, data};

/// The sample alone, which takes no search.
const QUICK: &str = "suite --tests 6 --seed 1";

fn quick(folder: &Folder, arguments: &str) -> Run {
    folder.run(&format!("{QUICK} {arguments}"))
}

/// Every path under the folder, with a file's bytes.
fn snapshot(folder: &Folder) -> Vec<(String, Option<Vec<u8>>)> {
    let entries = walkdir::WalkDir::new(folder.path("")).min_depth(1).sort_by_file_name();
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(folder.path("")).unwrap().display().to_string();
        (name, std::fs::read(path).ok())
    };
    entries.into_iter().map(|entry| read(entry.unwrap().into_path())).collect()
}

/// Saves a manifest again as a spreadsheet does: with this separator, a byte-order mark and CRLF.
fn resaved(manifest: &str, separator: u8) -> String {
    let mut writer = csv::WriterBuilder::new();
    writer.delimiter(separator).terminator(csv::Terminator::CRLF);
    let mut table = writer.from_writer(Vec::from("\u{feff}"));
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(manifest.as_bytes());
    rows.into_records().for_each(|row| table.write_record(&row.unwrap()).unwrap());
    String::from_utf8(table.into_inner().unwrap()).unwrap()
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn the_default_suite_is_valid_right_and_passes_audit() {
    let folder = Folder::new();
    let run = folder.run("suite --seed 481516234210815 --out tests");
    assert_eq!(run.err, "wrote 60 tests with 60 maps in the dialect single to tests\n");
    assert_eq!(run.ok(), "");

    let manifest = folder.read("tests/about/manifest.csv");
    let read = |name| -> Vec<String> {
        column(&manifest, name).iter().map(|path| folder.read(&format!("tests/{path}"))).collect()
    };
    assert!(read("input").len() <= 60 && read("input").concat().starts_with(&data("sample.txt")));
    assert_eq!(folder.run("solve tests").ok(), read("answer").concat());
    assert_eq!(column(&manifest, "version")[0], env!("CARGO_PKG_VERSION"));
    folder.run("validate tests --dialect single").ok();
    assert!(folder.run("audit tests").ok().lines().last().unwrap().starts_with("PASSED: "));
}

#[test]
fn every_format_repeats_and_reads_back_zipped_or_not() {
    let (folder, again) = (Folder::new(), Folder::new());
    for format in Format::ALL {
        for out in [format.to_string(), format!("{format}.zip")] {
            for (folder, threads) in [(&folder, 1), (&again, 2)] {
                quick(folder, &format!("--format {format} --out {out} --threads {threads}")).ok();
            }
            let report = folder.run(&format!("audit {out}")).out;
            assert!(report.starts_with("6 input files with 6 maps and 6 answer files"), "{report}");
            assert!(report.contains("Invalid inputs: none\nWrong answers: none"), "{report}");
        }
    }
    assert!(snapshot(&folder) == snapshot(&again));
    assert_eq!(column(&folder.read("luogu.manifest.csv"), "input")[0], "1.in");
}

#[test]
fn it_says_what_few_tests_leave_out() {
    let run = quick(&Folder::new(), "--out Queens-Case --format kattis");
    run.fails(0, "uncovered");
    assert!(run.err.lines().count() < 12, "{run:?}");
    run.fails(0, "left out, because no test would fail them: time_limit_exceeded/sweeps.cpp");
    run.fails(0, "such as queenscase");
}

#[test]
fn it_includes_valid_maps_however_they_were_saved() {
    let folder = Folder::new();
    folder.write("mine.txt", "4 1\r\nq.ae\r\n");
    folder.run("suite --tests 7 --include mine.txt --out new/tests").ok();
    assert_eq!(folder.read("new/tests/07.in"), "4 1\nQ.AE\n");
    assert_eq!(folder.read("new/tests/07.out"), "Army can catch Queen.\n");

    folder.write("walled.txt", "3 1\nQAE\n4 1\nQ#AE\n");
    folder.write("many.txt", "3 1\nQAE\n".repeat(401));
    quick(&folder, "--include walled.txt --out x")
        .fails(2, "walled.txt:3:1: map 1: a player cannot");
    quick(&folder, "--include many.txt --out x").fails(2, "at most 400 maps");
    assert_eq!(folder.list(""), ["many.txt", "mine.txt", "new", "walled.txt"]);
}

#[test]
fn an_included_file_stays_whole_where_it_can_and_duplicates_are_named() {
    let folder = Folder::new();
    folder.write("pair.txt", "4 1\nQ.AE\n3 1\nQAE\n");
    folder.run("suite --dialect eof --tests 2 --include pair.txt --out whole").ok();
    assert_eq!(folder.read("whole/02.in"), folder.read("pair.txt"));

    let split = folder.run("suite --tests 7 --include pair.txt --out split");
    split.fails(0, "pair.txt is split into a test for each map");
    split.fails(0, "pair.txt: map 1 is left out: it is a duplicate");
}

#[test]
fn the_setters_statement_name_and_subtasks_reach_the_package() {
    let folder = Folder::new();
    folder.write("story.md", "\u{feff}# Siege\r\n\r\nShe runs.\r\n");
    folder.write("parts.txt", "rows 40 height=1\ngeneral 60\n");
    quick(&folder, "--format kattis --statement story.md --author Me --subtasks parts.txt --out p")
        .ok();
    let config = folder.read("p/problem.yaml");
    assert!(config.starts_with("type: scoring\nname: Siege\n") && config.contains("author: Me\n"));
    let statement = folder.read("p/problem_statement/problem.en.tex");
    assert!(statement.contains("She runs.") && statement.contains("40 points"), "{statement}");
    assert_eq!(folder.read("p/data/secret/group1/02.in"), "3 1\nQAE\n");
    quick(&folder, "--format kattis --statement story.md --out p").ok();
    assert!(folder.read("p/problem.yaml").contains("rights_owner: The setter of this problem"));

    folder.write("parts.txt", "rows 40 height=1\ngeneral sixty\n");
    quick(&folder, "--subtasks parts.txt --out x")
        .fails(2, "parts.txt: line 2: expected the subtask's");
}

#[test]
fn an_earlier_suite_of_any_format_is_replaced_whole() {
    let (folder, fresh) = (Folder::new(), Folder::new());
    for format in Format::ALL.iter().map(|format| format.name()).chain(["icpc"]) {
        quick(&folder, &format!("--format {format} --out tests/")).ok();
    }
    quick(&fresh, "--format icpc --out tests").ok();
    assert!(snapshot(&folder) == snapshot(&fresh));

    let here = Folder::new();
    here.write(".DS_Store", "");
    for _ in 0..2 {
        quick(&here, "--format dmoj --out .").ok();
    }
    assert_eq!(
        here.list(""),
        [".DS_Store", "init.yml", "manifest.csv", "statement.md", "tests.zip"]
    );
}

#[test]
fn a_folder_with_other_files_is_refused_untouched() {
    let folder = Folder::new();
    folder.write("theirs/01.in", "3 1\nQAE\n");
    folder.write("file", "");
    let before = snapshot(&folder);
    quick(&folder, "--out theirs")
        .fails(2, r#"theirs holds "01.in", which `maltius suite` did not"#);
    quick(&folder, "--out file").fails(2, "file is a file");
    assert!(snapshot(&folder) == before);
}

#[test]
fn bad_options_are_refused_and_leave_nothing() {
    let folder = Folder::new();
    for (arguments, message) in [
        ("--format katis", "a similar value exists: 'kattis'"),
        ("--tests 999999999999", "not 999999999999"),
        ("--format hydro --tests 101", "at most 100 tests"),
        ("--format hydro --tests 31 --time-limit 2", "31 tests of 2s"),
        ("--time-limit 1000", "from 100ms to 60s"),
        ("--memory-limit 262144", "from 16 to 16384 MiB"),
        ("--memory-limit 99999999999999999GB", "such as 256"),
        ("--memory-limit lots", "such as 256"),
        ("--title ' '", "the title must be"),
        ("--title 'two\nlines'", "the title must be"),
        ("--include missing.txt", "cannot read missing.txt"),
        ("--statement missing.md", "cannot read missing.md"),
        ("--subtasks missing.txt", "cannot read missing.txt"),
        ("--author ''", "the author must be"),
        ("--format polygon --time-limit 20", "only a time limit from 0.25 to 15 s"),
    ] {
        folder.run(&format!("suite --out tests {arguments}")).fails(2, message);
    }
    assert!(folder.list("").is_empty());
}

#[test]
fn the_title_and_the_limits_reach_the_package() {
    let folder = Folder::new();
    quick(&folder, "--format icpc --out p --title Siege --time-limit 3 --memory-limit 1GB").ok();
    let config = folder.read("p/problem.yaml");
    assert!(config.contains("name: Siege") && config.contains("memory: 1024\n  time_limit: 3\n"));
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_earlier_suite() {
    let folder = Folder::new();
    for out in ["tests", "tests.zip"] {
        quick(&folder, &format!("--out {out}")).ok();
        let before = snapshot(&folder);
        let script = format!("trap '' XFSZ; ulimit -f 1; \"$0\" {QUICK} --format icpc --out {out}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, BINARY]).current_dir(folder.path(""));
        Run::from(shell.output().unwrap()).fails(2, "cannot write tests");
        assert!(snapshot(&folder) == before);
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_earlier_suite() {
    let folder = Folder::new();
    quick(&folder, "--out tests").ok();
    let (before, files) = (snapshot(&folder), folder.list("tests"));
    // It waits for these maps with its scratch folder made.
    let mut command = folder.command("suite --out tests --include -");
    let mut child = command.stdin(std::process::Stdio::piped()).spawn().unwrap();
    let _open = child.stdin.take();
    while folder.list("tests") == files {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]).status().unwrap();
    assert_eq!(std::os::unix::process::ExitStatusExt::signal(&child.wait().unwrap()), Some(15));
    assert!(snapshot(&folder) == before);
}

#[cfg(unix)]
#[test]
fn links_and_streams_work_as_with_any_tool() {
    let folder = Folder::new();
    std::os::unix::fs::symlink("real", folder.path("link")).unwrap();
    for _ in 0..2 {
        quick(&folder, "--out link/").ok();
        assert!(folder.path("link").is_symlink() && folder.path("real/01.in").is_file());
    }
    quick(&folder, "--out /dev/null").ok();
    let archive = folder.command(&format!("{QUICK} --out -")).output().unwrap().stdout;
    assert!(folder.pipe(archive, "audit -").out.starts_with("6 input files"));
}

#[test]
fn tests_are_read_as_people_keep_them() {
    let folder = Folder::new();
    let (map, wrong) = (b"3 1\nQAE\n", b"Queen can escape.\n");
    let files: [(&str, &[u8]); 6] = [
        ("set\\10.IN", map),
        ("set\\10.OUT", wrong),
        ("./set/9.in", map),
        ("./set/9.ans", wrong),
        ("__MACOSX/set/._9.in", b"junk"),
        ("set/invalid_input/1.in", b"junk"),
    ];
    folder.write("set.zip", zip(&files));
    let report = folder.run("audit set.zip").out;
    assert!(report.starts_with("2 input files with 2 maps and 2 answer files"), "{report}");
    assert!(report.find("set.zip/set/9.").unwrap() < report.find("set.zip/set/10.").unwrap());

    folder.write("a.txt", map);
    folder.write("a.out", wrong);
    for path in ["a.txt", "."] {
        assert!(folder.run(&format!("audit {path}")).out.contains("Wrong answers: 1"));
    }
}

#[test]
fn damaged_empty_and_huge_test_sets_are_refused() {
    let folder = Folder::new();
    let archive = zip(&[("1.in", b"3 1\nQAE\n")]);
    folder.write("cut.zip", &archive[..archive.len() / 2]);
    folder.write("empty.zip", zip(&[]));
    std::fs::File::create(folder.path("huge.in")).unwrap().set_len(257 << 20).unwrap();
    // The directory's record of a file has its unzipped length at byte 24.
    let (mut bomb, record) = (archive.clone(), archive.windows(4).position(|w| w == b"PK\x01\x02"));
    bomb[record.unwrap() + 24..][..4].copy_from_slice(&(1u32 << 30).to_le_bytes());
    folder.write("bomb.zip", bomb);

    folder.run("audit cut.zip").fails(2, "cut.zip, which may be damaged or cut off");
    folder.run("audit empty.zip").fails(2, "empty.zip has no *.in or *.txt files");
    folder.run("audit huge.in").fails(2, "huge.in: the tests come to more than 256 MiB");
    folder.run("audit bomb.zip").fails(2, "bomb.zip/1.in: the tests come to more than 256 MiB");
}
