//! The loader on whole folders and archives.

mod containers;
mod layouts;
mod parts;

use maltius_solver::Dialect;

use crate::{Inputs, LoadError, TestSet};
use containers::{Files, files};

const MAP: &str = "3 1\nAQE\n";
const ESCAPE: &str = "Queen can escape.\n";

fn load(files: &Files) -> Result<TestSet, LoadError> {
    let root = tempfile::tempdir().unwrap();
    TestSet::load(&[containers::folder(root.path(), files)])
}

/// Each test's path, with `+` if it has an answer and `!` if it should have one.
fn listing(set: &TestSet) -> String {
    let tests = set.tests.iter().map(|test| {
        let mark = [(test.answer.is_some(), "+"), (test.lacks_answer, "!")];
        let mark: String = mark.iter().filter(|(is_so, _)| *is_so).map(|(_, mark)| *mark).collect();
        format!("{}{mark}", test.path.display())
    });
    tests.collect::<Vec<_>>().join(" ")
}

fn notes(set: &TestSet) -> String {
    set.notes.iter().map(|note| format!("{note}\n")).collect()
}

#[test]
fn every_file_of_maps_is_read_or_named() {
    let buried = "a\nb\nc\nd\ne\nf\ng\n".to_owned() + MAP;
    let mut files = files(&[
        ("a.in", MAP),
        ("b.txt", MAP),
        ("c.txt", "4 1\nAQx.\n"),
        ("a.in~", MAP),
        (".old/d.in", MAP),
        ("e.txt", &buried),
        ("notes.txt", "notes"),
        ("f.md", MAP),
    ]);
    files.push(("g.zip".into(), containers::zip(&files)));
    files.push(("h.7z".into(), b"7z\xBC\xAF\x27\x1C\0\0".into()));
    let set = load(&files).unwrap();
    assert_eq!(listing(&set), "a.in b.txt c.txt");
    for name in ["a.in~", "d.in", "e.txt", "notes.txt", "f.md", "g.zip", "h.7z is an archive"] {
        assert!(notes(&set).contains(name), "{name} in {}", notes(&set));
    }
}

#[test]
fn a_garbled_file_has_the_role_of_its_series() {
    let set = load(&files(&[
        ("t/01", MAP),
        ("t/01.a", ESCAPE),
        ("t/02", ""),
        ("t/02.a", "YES"),
        ("t/3.in", MAP),
        ("t/3.out", MAP),
        ("t/4.out", ESCAPE),
    ]));
    let set = set.unwrap();
    assert_eq!(listing(&set), "t/01+ t/02+ t/3.in+");
    assert!(notes(&set).starts_with("no input was found for these answers"));
}

#[test]
fn two_answers_for_one_input_are_told() {
    let set = load(&files(&[("1.in", MAP), ("1.ans", "Army can catch Queen."), ("1.out", ESCAPE)]));
    let set = set.unwrap();
    assert_eq!(set.tests[0].answer.as_deref(), Some(ESCAPE.as_bytes()));
    assert!(notes(&set).contains("ambiguous") && notes(&set).contains("1.ans"));
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_only_a_dangling_test_stops_the_set() {
    let mut files = files(&[
        ("a/1.in", MAP),
        ("a/1.out", ESCAPE),
        ("a/2.in", "->1.in"),
        ("a/2.out", "->../a/1.out"),
        ("b", "->a"),
        ("a/up", "->.."),
        ("latest.log", "->nowhere"),
    ]);
    let root = tempfile::tempdir().unwrap();
    for path in containers::every_way(root.path(), &files) {
        let set = TestSet::load(&[path]).unwrap();
        assert_eq!(listing(&set) + &notes(&set), "a/1.in+ a/2.in+ b/1.in+ b/2.in+");
    }
    files.push(("3.in".into(), "->3.in".into()));
    let root = tempfile::tempdir().unwrap();
    for path in containers::every_way(root.path(), &files) {
        assert!(Inputs::new(&[path]).unwrap_err().to_string().contains("3.in: No such file"));
    }
}

#[test]
fn answers_may_come_by_another_path() {
    let root = tempfile::tempdir().unwrap();
    let files = files(&[("in/1.txt", MAP), ("in/2.txt", MAP), ("out/1.txt", ESCAPE)]);
    let root = containers::folder(root.path(), &files);
    for paths in [&["in", "out"][..], &["in/1.txt", "in/2.txt", "out/1.txt"]] {
        let paths: Vec<_> = paths.iter().map(|path| root.join(path)).collect();
        let set = TestSet::load(&paths).unwrap();
        assert!(set.tests[0].answer.is_some() && set.tests[1].lacks_answer);
        assert_eq!(Inputs::new(&paths).unwrap().len(), 2);
    }
    assert!(matches!(TestSet::load(&[root.join("out")]), Err(LoadError::NoInputs(_))));
}

#[test]
fn only_a_package_s_tests_count() {
    let polygon = files(&[
        ("problem.xml", "<problem/>"),
        ("tests/01", MAP),
        ("tests/01.a", ESCAPE),
        ("statements/english/example.01", MAP),
        ("files/tests/validator-tests/01", MAP),
    ]);
    let set = load(&polygon).unwrap();
    assert_eq!(listing(&set), "tests/01+");
    assert!(set.notes.len() == 1 && !set.notes[0].is_warning());

    let pair = |kind: &str, input: &str| {
        format!("<{kind}_input>{input}</{kind}_input><{kind}_output>{ESCAPE}</{kind}_output>")
    };
    let tests = pair("sample", MAP)
        + &pair("sample", "3 1 EQA")
        + &pair("test", "3 1&#10;<![CDATA[AQE\n]]>");
    let xml = format!("<?xml version='1.0'?><fps><item>{tests}</item></fps>");
    let set = load(&files(&[("problem.xml", &xml)])).unwrap();
    assert_eq!(listing(&set), "1.in+ sample1.in+");
    assert_eq!(set.tests[0].input, MAP.as_bytes());
    let cut = load(&files(&[("problem.xml", xml.trim_end_matches("</fps>"))]));
    assert!(matches!(cut, Err(LoadError::Damaged { .. })));
}

#[test]
fn what_cannot_be_read_is_named_for_what_it_is() {
    let tar = containers::tar(&files(&[("1.in", &MAP.repeat(200))]));
    let mut nested = containers::zip(&files(&[("1.in", MAP)]));
    for _ in 0..3 {
        nested = containers::zip(&vec![("a.zip".into(), nested)]);
    }
    for (name, bytes, message) in [
        ("t.7z", &b"7z\xBC\xAF\x27\x1C\0\0"[..], "t.7z is an archive of the type 7z"),
        ("1.in.xz", b"\xFD7zXZ\0\0", "1.in.xz is an archive of the type xz"),
        ("1.in", b"%PDF-1.4", "1.in is a file of the type pdf"),
        ("t.tar", &tar[..1000], "t.tar, which may be damaged or cut off"),
        ("1.in.gz", &containers::gzip(MAP.as_bytes())[..14], "cannot read"),
        ("t.zip", &nested, "more than 3 deep"),
        ("1.in", "3 1 AQE ".repeat(TestSet::MOST_MAPS + 1).as_bytes(), "than 1,000,000 maps"),
    ] {
        let error = load(&vec![(name.into(), bytes.into())]).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_test_is_sent_as_a_judge_would_send_it() {
    let set = load(&files(&[("1.in", "\u{feff}3 1\r\naqe\r\n0 0"), ("2.in", MAP)])).unwrap();
    assert_eq!(set.dialect(), Dialect::Zero);
    let test = crate::Test::new("", set.tests[0].maps().map(Result::unwrap), set.dialect());
    assert_eq!((test.input(), &*test.answer()), ("3 1\nAQE\n0 0\n", "Queen can escape.\n"));
}
