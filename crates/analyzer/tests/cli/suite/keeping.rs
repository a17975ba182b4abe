//! `suite` replaces only what it wrote.

use std::process::{Child, Stdio};

use super::{QUICK, quick, snapshot};
use crate::support::{Folder, Run};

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
        quick(&folder, "--format luogu --out q.zip").fails(0, "kept your q.statement.md");
        quick(&folder, "--format hydro --out r.zip").fails(0, "beside it r.zip.manifest.csv");
    }
    assert_eq!([folder.read("q.statement.md"), folder.read("r.manifest.csv")], ["mine", "mine"]);
}

#[test]
fn edited_and_added_files_are_kept_and_named() {
    let folder = Folder::new();
    let own = ["problem_statement/problem.en.tex", "submissions/accepted/my own.cpp"];
    quick(&folder, "--format kattis --out q").ok();
    own.iter().for_each(|path| folder.write(&format!("q/{path}"), "mine"));
    for seconds in ["2", "3"] {
        let run = quick(&folder, &format!("--format kattis --time-limit {seconds} --out q"));
        run.fails(0, "kept your q/problem_statement/problem.en.tex in place of ours");
        run.fails(0, "kept what you added or edited: q/submissions/accepted/my own.cpp\n");
        assert_eq!(folder.read("q/.timelimit").trim(), seconds);
    }
    quick(&folder, "--out q").ok();
    assert!(own.iter().all(|path| folder.read(&format!("q/{path}")) == "mine"));
    assert_eq!(
        (folder.list("q/submissions"), folder.list("")),
        (vec!["accepted".into()], vec!["q".into()])
    );
}

#[test]
fn an_edited_input_keeps_its_answer_and_an_edited_manifest_is_copied() {
    let folder = Folder::new();
    let suite = |map: &str| {
        folder.write("mine.txt", map);
        folder.run("suite --tests 7 --include mine.txt --out q")
    };
    suite("4 1 Q.AE").ok();
    folder.write("q/07.in", "5 1\nQ..AE\n");
    let manifest = folder.read("q/about/manifest.csv").replace("sample", "example");
    folder.write("q/about/manifest.csv", &manifest);
    suite("4 1 A.QE").fails(0, "kept a copy in q.kept");
    assert_eq!(folder.read("q/07.in"), "5 1\nQ..AE\n");
    assert_eq!(folder.read("q/07.out"), "Army can catch Queen.\n");
    assert_eq!(folder.read("q.kept/about/manifest.csv"), manifest);
}

#[test]
fn a_suite_with_no_record_is_replaced_and_its_other_files_are_copied() {
    for (format, manifest, edited, copy) in [
        ("plain", "q/about/manifest.csv", "q/about/statement.md", "about/statement.md"),
        ("kattis", "q/manifest.csv", "q/problem.yaml", "problem.yaml"),
        ("dmoj", "q/manifest.csv", "q/init.yml", "init.yml"),
        ("hydro", "q.manifest.csv", "q.statement.md", "statement.md"),
    ] {
        let folder = Folder::new();
        quick(&folder, &format!("--format {format} --out q")).ok();
        let mut fresh = snapshot(&folder);
        drop_record(&folder, manifest);
        folder.write(edited, "mine");
        quick(&folder, &format!("--format {format} --out q")).fails(0, "kept a copy in q.kept");
        assert_eq!(folder.read(&format!("q.kept/{copy}")), "mine");

        let (copies, rest): (Vec<_>, _) =
            snapshot(&folder).into_iter().partition(|(name, _)| name.starts_with("q.kept"));
        assert!(copies.iter().all(|(name, _)| !name.ends_with(".in") && !name.ends_with(".zip")));
        fresh.retain(|file| !rest.contains(file));
        assert!(fresh.is_empty(), "{format}");
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_the_setters_link() {
    let folder = Folder::new();
    quick(&folder, "--out q").ok();
    folder.write("elsewhere/accepted/retrograde.cpp", "mine");
    std::os::unix::fs::symlink("../elsewhere", folder.path("q/submissions")).unwrap();
    quick(&folder, "--format kattis --out q").fails(0, "kept your q/submissions");
    assert_eq!(folder.read("elsewhere/accepted/retrograde.cpp"), "mine");
}

/// Starts a run on the suite `q`, and returns once it has its scratch folder and waits for maps.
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
        quick(&folder, &format!("--format {format} --out q")).ok();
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
    quick(&folder, "--out q").fails(0, "kept your q/about/statement.md");
    assert_eq!((folder.read(statement), folder.list("")), (edited, vec!["q".into()]));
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
