//! `suite` deletes only what it wrote, and never leaves a package half old and half new.

#[cfg(unix)]
use std::process::{Child, Stdio};

#[cfg(unix)]
use super::QUICK;
use super::{quick, resaved, snapshot, zip};
use crate::support::Folder;
#[cfg(unix)]
use crate::support::Run;

const MAP: &str = "3 1\nAQE\n";

/// Cuts the manifest down to the columns of the first release, which kept no record of its files.
fn drop_record(folder: &Folder, manifest: &str) {
    let (text, mut table) = (folder.read(manifest), csv::Writer::from_writer(Vec::new()));
    for row in csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).records() {
        table.write_record(row.unwrap().iter().take(15)).unwrap();
    }
    folder.write(manifest, table.into_inner().unwrap());
}

#[test]
fn an_archives_manifest_is_not_taken_for_a_folders() {
    for is_recorded in [true, false] {
        let folder = Folder::new();
        folder.write("q/1.in", MAP);
        quick(&folder, "--format hydro --out q.zip").ok();
        if !is_recorded {
            drop_record(&folder, "q.manifest.csv");
        }
        quick(&folder, "--out q").fails(2, r#"q holds "1.in""#);
        assert_eq!(folder.read("q/1.in"), MAP);
    }
}

#[test]
fn a_folder_and_an_archive_of_one_name_each_keep_their_manifest() {
    for (first, second, manifest) in [("q", "q.zip", "q.zip"), ("q.zip", "q", "q.folder")] {
        let folder = Folder::new();
        for _ in 0..2 {
            quick(&folder, &format!("--format hydro --out {first}")).ok();
            quick(&folder, &format!("--format luogu --out {second}")).ok();
        }
        assert!(folder.read("q.manifest.csv").contains(",hydro,"));
        assert!(folder.read(&format!("{manifest}.manifest.csv")).contains(",luogu,"));
    }
}

#[test]
fn the_setters_files_beside_a_package_are_kept() {
    let folder = Folder::new();
    folder.write("q.statement.md", "mine");
    folder.write("r.manifest.csv", "mine");
    for _ in 0..2 {
        quick(&folder, "--format luogu --out q.zip").fails(0, "q.zip.statement.md");
        quick(&folder, "--format hydro --out r.zip").fails(0, "also wrote r.zip.manifest.csv");
    }
    assert_eq!([folder.read("q.statement.md"), folder.read("r.manifest.csv")], ["mine", "mine"]);
}

#[test]
fn edited_files_are_set_aside_and_added_ones_stay() {
    let (folder, fresh) = (Folder::new(), Folder::new());
    let (edited, added) = ("problem_statement/problem.en.tex", "submissions/accepted/my own.cpp");
    quick(&folder, "--format kattis --out q").ok();
    for path in [edited, added, ".git/HEAD"] {
        folder.write(&format!("q/{path}"), "mine");
    }
    let run = quick(&folder, "--format kattis --time-limit 2 --out q");
    run.fails(0, "moved to q.kept/problem_statement/problem.en.tex\n");
    run.fails(0, "are still in the package: q/submissions/accepted/my own.cpp\n");
    quick(&fresh, "--format kattis --time-limit 2 --out q").ok();
    assert_eq!(folder.read(&format!("q/{edited}")), fresh.read(&format!("q/{edited}")));

    quick(&folder, "--out q").ok();
    for path in [format!("q.kept/{edited}"), format!("q/{added}"), "q/.git/HEAD".into()] {
        assert_eq!(folder.read(&path), "mine");
    }
    assert_eq!(folder.list("q/submissions"), ["accepted"]);
    assert_eq!(folder.list(""), ["q", "q.kept"]);
}

/// The files outside the folders of what was set aside.
fn package(folder: &Folder) -> Vec<(String, Option<Vec<u8>>)> {
    snapshot(folder).into_iter().filter(|(name, _)| !name.contains(".kept")).collect()
}

#[test]
fn the_tests_the_configuration_and_the_manifest_agree_whatever_was_edited() {
    for (format, edits) in [
        ("plain", &["q/03.in", "q/99.in", "q/01.ans"][..]),
        ("dmoj", &["q/init.yml", "q/tests.zip"]),
        ("hydro", &["q/config.yaml", "q/1.out", "q.statement.md"]),
        ("polygon", &["q/problem.xml", "q/tests/06.a"]),
    ] {
        let (folder, fresh) = (Folder::new(), Folder::new());
        quick(&folder, &format!("--format {format} --out q")).ok();
        edits.iter().for_each(|path| folder.write(path, "mine"));
        let again = format!("suite --format {format} --dialect eof --tests 1 --seed 2 --out q");
        fresh.run(&again).ok();
        let run = folder.run(&again);
        assert!(package(&folder) == snapshot(&fresh), "{format}");
        for path in edits.iter().map(|path| format!("q.kept/{}", path.trim_start_matches("q/"))) {
            run.fails(0, &path);
            assert_eq!(folder.read(&path), "mine");
        }
        if format == "plain" {
            assert!(folder.path("q.kept/03.out").exists(), "an edited input keeps its answer");
        }
    }
}

#[test]
fn line_ends_that_git_has_changed_are_no_edit() {
    let (folder, fresh) = (Folder::new(), Folder::new());
    quick(&folder, "--out q").ok();
    for (path, bytes) in snapshot(&folder) {
        let text = bytes.map(|bytes| String::from_utf8(bytes).unwrap().replace('\n', "\r\n"));
        text.inspect(|text| folder.write(&path, text));
    }
    for folder in [&folder, &fresh] {
        folder.run("suite --dialect eof --tests 1 --seed 2 --out q").ok();
    }
    assert!(snapshot(&folder) == snapshot(&fresh));
}

#[test]
fn a_manifest_from_a_spreadsheet_is_understood_and_set_aside() {
    let suite = "suite --dialect zero --tests 1 --time-limit 1.5 --out q";
    let utf16 = |text: String| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::new();
    folder.run(suite).ok();
    let (whole, manifest) = (snapshot(&folder), folder.read("q/about/manifest.csv"));
    let forms: [Vec<u8>; 4] = [
        resaved(&manifest, b',').into(),
        resaved(&manifest, b';').replace("1.5", "1,5").into(),
        utf16(resaved(&manifest, b'\t')),
        format!("My tests,,\n\n{manifest},,\n").into(),
    ];
    for form in forms {
        folder.write("q/about/manifest.csv", &form);
        std::fs::remove_file(folder.path("q/about/statement.md")).unwrap();
        let mut set = maltius_sets::TestSet::load(&[folder.path("q")]).unwrap();
        let info = maltius_package::PackageInfo::read(&mut set).unwrap();
        assert_eq!(info.dialect, Some(maltius_solver::Dialect::Zero));
        assert_eq!(info.limits.time, Some(std::time::Duration::from_millis(1500)));

        folder.run(suite).fails(0, "moved to q.kept/about/manifest.csv\n");
        assert!(package(&folder) == whole);
        assert_eq!(std::fs::read(folder.path("q.kept/about/manifest.csv")).unwrap(), form);
        std::fs::remove_dir_all(folder.path("q.kept")).unwrap();
    }

    folder.write("q/about/manifest.csv", "test\n1\n");
    folder.run(suite).fails(2, "q/about/manifest.csv cannot be read as a suite's manifest");
    folder.run("audit q").fails(1, "q/about/manifest.csv cannot be read as a suite's manifest");
}

#[test]
fn an_unrelated_archive_or_xml_file_is_refused_untouched() {
    let folder = Folder::new();
    folder.write("q.zip", zip(&[("notes.txt", b"mine")]));
    folder.write("text.zip", "mine");
    folder.write("q.xml", "<notes>mine</notes>");
    let before = snapshot(&folder);
    for arguments in ["q.zip", "q.zip --format luogu", "text.zip", "q.xml --format fps"] {
        quick(&folder, &format!("--out {arguments}")).fails(2, "no manifest shows that");
    }
    assert!(snapshot(&folder) == before);
}

#[test]
fn an_archive_or_xml_file_is_replaced_unless_it_was_changed() {
    for (format, out) in [
        ("plain", "q.zip"),
        ("kattis", "q.zip"),
        ("luogu", "q.zip"),
        ("hydro-problem", "q.zip"),
        ("fps", "q.zip"),
        ("fps", "q.xml"),
    ] {
        let folder = Folder::new();
        let suite = || quick(&folder, &format!("--format {format} --out {out}"));
        // An empty file, such as `mktemp` makes, holds nothing to lose.
        folder.write(out, "");
        suite().ok();
        let whole = snapshot(&folder);
        suite().ok();
        assert!(snapshot(&folder) == whole, "{format}");

        if out == "q.xml" {
            folder.write(out, folder.read(out) + "<!-- mine -->");
        } else {
            let file = std::fs::File::options().read(true).write(true).open(folder.path(out));
            let mut archive = zip::ZipWriter::new_append(file.unwrap()).unwrap();
            archive.start_file("notes.txt", zip::write::SimpleFileOptions::default()).unwrap();
            archive.finish().unwrap();
        }
        let changed = std::fs::read(folder.path(out)).unwrap();
        let set_aside = format!("{}.kept/{out}", out.trim_end_matches(".zip"));
        suite().fails(0, &set_aside);
        assert!(std::fs::read(folder.path(&set_aside)).unwrap() == changed);
        assert!(package(&folder) == whole, "{format}");
    }
}

#[test]
fn no_input_is_changed_or_moved() {
    let folder = Folder::new();
    for out in ["q", "r.zip --format luogu"] {
        quick(&folder, &format!("--out {out}")).ok();
    }
    folder.write("q/01.out", "all 100\n");
    folder.write("q/about/statement.md", "She runs.\n");
    let before = snapshot(&folder);
    for (arguments, input) in [
        ("--include q --out q", "q/01.in"),
        ("--include q/03.in --out q", "q/03.in"),
        ("--subtasks q/01.out --out q", "q/01.out"),
        ("--statement q/about/statement.md --out q", "q/about/statement.md"),
        ("--statement r.statement.md --out r.zip", "r.statement.md"),
        ("--include r.zip --out r.zip", "r.zip"),
    ] {
        let run = folder.run(&format!("suite --dialect eof --tests 1 {arguments}"));
        run.fails(2, &format!("{input} is an input"));
        assert!(snapshot(&folder) == before, "{arguments}");
    }

    folder.write("q/mine.in", "4 1\nQ.AE\n");
    folder.run("suite --tests 7 --include q/mine.in --out q").ok();
    assert_eq!(folder.read("q/mine.in"), folder.read("q/07.in"));
}

#[test]
fn a_given_solution_stays_even_if_the_package_leaves_it_out() {
    use maltius_package::{Destination, Package, PackageOptions};

    let folder = Folder::new();
    quick(&folder, "--format kattis --out q").ok();
    let (before, format) = (snapshot(&folder), "kattis".parse().unwrap());
    let options = PackageOptions { solutions: Some(Vec::new()), ..PackageOptions::default() };
    let mut tests = options.suite_options(format, maltius_solver::Dialect::Single, 0);
    tests.tests = Some(6);
    let suite = maltius_suite::Suite::build(&tests, &Default::default()).unwrap();
    let mut destination = Destination::open(folder.path("q"), format).unwrap();
    destination.protect(&folder.path("q/submissions")).unwrap();
    let error = destination.write(&Package::new(&suite, format, &options).unwrap()).unwrap_err();
    assert!(error.to_string().contains("guard_sets.py is an input"), "{error}");
    assert!(snapshot(&folder) == before);
}

#[test]
fn a_suite_with_no_record_is_set_aside_whole() {
    for (format, manifest, edited) in [
        ("plain", "q/about/manifest.csv", "01.in"),
        ("kattis", "q/manifest.csv", "problem.yaml"),
        ("dmoj", "q/manifest.csv", "init.yml"),
        ("hydro", "q.manifest.csv", "config.yaml"),
    ] {
        let folder = Folder::new();
        quick(&folder, &format!("--format {format} --out q")).ok();
        let fresh = snapshot(&folder);
        drop_record(&folder, manifest);
        folder.write(&format!("q/{edited}"), "mine");
        quick(&folder, &format!("--format {format} --out q")).fails(0, "moved to q.kept/");
        assert_eq!(folder.read(&format!("q.kept/{edited}")), "mine");
        assert!(package(&folder) == fresh, "{format}");
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_the_setters_link() {
    let folder = Folder::new();
    quick(&folder, "--out q").ok();
    folder.write("elsewhere/accepted/retrograde.cpp", "mine");
    std::os::unix::fs::symlink("../elsewhere", folder.path("q/submissions")).unwrap();
    quick(&folder, "--format kattis --out q").fails(0, "moved to q.kept/submissions");
    assert_eq!(folder.read("elsewhere/accepted/retrograde.cpp"), "mine");
    assert!(folder.path("q.kept/submissions").is_symlink());
}

/// Starts a run on the suite `q`, and returns once it has its scratch folder and waits for maps.
#[cfg(unix)]
fn waiting_run(folder: &Folder, format: &str) -> Child {
    let before = folder.list("q").len();
    let mut command = folder.command(&format!("{QUICK} --format {format} --out q --include -"));
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    while folder.list("q").len() == before {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::yield_now();
    }
    child
}

#[cfg(unix)]
#[test]
fn runs_at_once_leave_one_whole_suite_and_a_killed_run_leaves_nothing() {
    use std::io::Write;

    let folder = Folder::new();
    let wholes = ["icpc", "polygon", "plain"].map(|format| {
        folder.pipe(MAP, &format!("{QUICK} --format {format} --out q --include -")).ok();
        snapshot(&folder)
    });
    let mut runs = ["icpc", "polygon"].map(|format| waiting_run(&folder, format));
    let mut killed = waiting_run(&folder, "dmoj");
    killed.kill().and_then(|()| killed.wait()).unwrap();
    for run in &mut runs {
        run.stdin.take().unwrap().write_all(MAP.as_bytes()).unwrap();
    }
    runs.into_iter().for_each(|run| _ = Run::from(run.wait_with_output().unwrap()).ok());
    assert!(wholes[..2].contains(&snapshot(&folder)));
}

#[test]
fn a_file_that_the_package_was_made_from_stays_the_setters() {
    let (folder, statement) = (Folder::new(), "q/about/statement.md");
    quick(&folder, "--out q").ok();
    let edited = folder.read(statement).replace("The army of Maltius", "A mob");
    folder.write(statement, &edited);
    for _ in 0..2 {
        let run = quick(&folder, &format!("--statement {statement} --out q"));
        assert!(!run.err.contains("kept"), "{run:?}");
    }
    quick(&folder, "--out q").fails(0, "moved to q.kept/about/statement.md");
    assert_eq!(folder.read("q.kept/about/statement.md"), edited);
}

#[test]
fn a_removed_test_comes_back_with_its_links() {
    let folder = Folder::new();
    let suite = || quick(&folder, "--format kattis --subtasks standard --out q");
    suite().ok();
    let whole = snapshot(&folder);
    std::fs::remove_dir_all(folder.path("q/data/sample")).unwrap();
    assert!(!suite().err.contains("kept") && snapshot(&folder) == whole);
}
