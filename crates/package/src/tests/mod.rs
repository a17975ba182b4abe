//! Tests of what holds for every format.

mod fixture;
mod folder;
mod layouts;
mod purposes;
mod scores;
mod statements;
mod words;

use std::io::{Cursor, Read};
use std::time::Duration;

use maltius_sets::xml::{content, find, parse, text_at};
use maltius_solver::{Dialect, StrictReader};

use maltius_run::{Expected, Submission};

use super::*;

fn format(name: &str) -> Format {
    Format::named(name).unwrap()
}

fn package(name: &str, dialect: Dialect) -> Package {
    with_options(name, dialect, |_| {})
}

fn with_options(name: &str, dialect: Dialect, set: impl Fn(&mut PackageOptions)) -> Package {
    let mut options = PackageOptions::default();
    set(&mut options);
    Package::new(&fixture::suite(dialect), format(name), &options).unwrap()
}

#[track_caller]
fn text<'a>(files: &'a Files, path: &str) -> &'a str {
    str::from_utf8(files.get(path).expect(path)).unwrap()
}

/// Returns the text of the element at this path in the package's `problem.xml`.
fn xml_text(files: &Files, path: &str) -> Option<String> {
    text_at(parse(text(files, "problem.xml")).unwrap().root_element(), path)
}

fn yaml_file(files: &Files, path: &str) -> serde_json::Value {
    yaml::read(text(files, path)).unwrap()
}

fn count(package: &Package, prefix: &str) -> usize {
    package.files.keys().filter(|path| path.starts_with(prefix)).count()
}

fn unzip(bytes: &[u8]) -> Files {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let numbers = 0..archive.len();
    let read = |number| {
        let (mut file, mut bytes) = (archive.by_index(number).unwrap(), Vec::new());
        assert_eq!(file.last_modified(), Some(zip::DateTime::default()));
        assert_eq!(file.unix_mode(), Some(0o100_644));
        file.read_to_end(&mut bytes).unwrap();
        (file.name().unwrap().to_string(), bytes)
    };
    numbers.map(read).collect()
}

fn manifest(package: &Package) -> &str {
    match package.format.manifest_path() {
        Some(path) => text(&package.files, &path),
        None => text(&package.companions, MANIFEST),
    }
}

#[test]
fn the_manifest_leads_to_every_test_and_covers_every_file() {
    for (&format, &dialect) in Format::ALL.iter().zip(Dialect::ALL.iter().cycle()) {
        let (suite, package) = (fixture::suite(dialect), package(format.name(), dialect));
        let mut files = package.files.clone();
        let inner = files.get("tests.zip").map(|zip| unzip(zip)).unwrap_or_default();
        files.extend(inner.into_iter().map(|(path, bytes)| (format!("tests.zip/{path}"), bytes)));

        if format.is_one_file() {
            let fps = parse(text(&package.files, "problem.xml")).unwrap();
            for (side, extension) in [("input", "in"), ("output", "out")] {
                for test in find(fps.root_element(), &format!("item/test_{side}")) {
                    let path =
                        format!("problem.xml/{}.{extension}", test.attribute("name").unwrap());
                    files.insert(path, content(test).into());
                }
            }
        }

        let rows = csv::Reader::from_reader(manifest(&package).as_bytes()).into_records();
        let rows: Vec<_> = rows.map(Result::unwrap).collect();
        assert_eq!(rows.len(), suite.tests.len());
        for (row, test) in rows.iter().zip(&suite.tests) {
            assert_eq!(text(&files, &row[1]), test.input());
            assert_eq!(text(&files, &row[2]), test.answer());
            let rest = [&test.purpose, &test.exposes.join(" "), format.name(), dialect.name(), "7"];
            assert!(row.iter().skip(9).take(5).eq(rest), "{row:?}");
        }

        let read = Manifest::read(manifest(&package).as_bytes()).unwrap();
        let recorded = read.files.keys().filter(|path| !path.starts_with(manifest::BESIDE));
        assert!(recorded.eq(package.files.keys()), "{format}");
    }
}

#[test]
fn another_table_is_no_manifest() {
    for csv in ["", "input,answer\n1.in,1.out\n", "input,answer,format,exposes\na,b,poj,\n"] {
        assert!(Manifest::read(csv.as_bytes()).is_none(), "{csv}");
    }
}

#[test]
fn an_archive_holds_the_files_in_a_folder_only_where_the_judge_wants_one() {
    for format in Format::ALL.iter().map(|format| format.name()) {
        let package = package(format, Dialect::Zero);
        let folder =
            if ["kattis", "icpc", "hydro-problem"].contains(&format) { "mycase2/" } else { "" };
        let files =
            package.files.iter().map(|(path, bytes)| (format!("{folder}{path}"), bytes.clone()));
        assert!(unzip(&package.zip("My-Case 2")) == files.collect(), "{format}");
    }
    assert_eq!(short_name("女王"), "queenscase");
}

#[test]
fn the_statement_is_true_to_the_dialect() {
    for (dialect, constraints) in [
        (Dialect::Single, "The input is one map of a palace.\n"),
        (Dialect::Eof, "at most 10. They follow one another until the end of the input.\n"),
        (Dialect::Zero, "at most 10. After the last comes a line <code>0 0</code>.</p>"),
    ] {
        let files = package("domjudge", dialect).files;
        let (page, latex) =
            (text(&files, "problem.html"), text(&files, "problem_statement/problem.en.tex"));
        assert!(page.contains(constraints) || latex.contains(constraints), "{dialect}");
        assert!(page.contains(text(&files, "data/sample/01.in")));
        for statement in [page, latex] {
            assert_eq!(statement.contains("0 0"), dialect == Dialect::Zero);
            assert!(statement.contains("2172 at Aizu") && !statement.contains("{{"));
        }
        let validator = text(&files, "input_validators/validate.py");
        let most = if dialect.holds_many() { 10 } else { 1 };
        assert!(
            validator.contains(&format!(
                "MOST_MAPS = {most}\nTERMINATOR = {:?}\n",
                dialect.terminator()
            ))
        );
    }
}

#[test]
fn a_title_stays_text() {
    let title = r"<b>It's  *50%* & $x_1$ \end{a} #";
    let files =
        with_options("domjudge", Dialect::Eof, |options| options.title = Some(title.into())).files;
    assert_eq!(yaml_file(&files, "problem.yaml")["name"], r"<b>It's *50%* & $x_1$ \end{a} #");
    for tag in ["h1", "title"] {
        let element = format!(r"<{tag}>&lt;b&gt;It's *50%* &amp; $x_1$ \end{{a}} #</{tag}>");
        assert!(text(&files, "problem.html").contains(&element), "{tag}");
    }
    assert!(text(&files, "problem_statement/problem.en.tex").starts_with(
        r"\problemname{\textless{}b\textgreater{}It's *50\%* \& \$x\_1\$ \textbackslash{}end\{a\} \#}"
    ));
    let chinese = with_options("icpc", Dialect::Eof, |options| options.title = Some("女王".into()));
    assert!(chinese.warnings[0].starts_with("LaTeX's fonts may lack the character '女'"));
}

#[test]
fn our_own_validator_rejects_the_invalid_inputs_too() {
    for &dialect in Dialect::ALL {
        let package = package("icpc", dialect);
        assert!(count(&package, "data/invalid_input/") >= 20);
        for (path, input) in package.files.iter().filter(|(path, _)| path.ends_with(".in")) {
            // Only a package promises a bound on the number of maps.
            let is_valid =
                !path.contains("invalid") || path.contains("too_many") && dialect.holds_many();
            let mut maps = StrictReader::new(&input[..], dialect);
            assert_eq!(maps.all(|map| map.is_ok()), is_valid, "{dialect}: {path}");
        }
    }
}

#[test]
fn a_package_has_the_solutions_that_get_their_verdicts() {
    let kinds = |package: &Package| {
        ["accepted", "wrong_answer", "time_limit_exceeded"]
            .map(|folder| count(package, &format!("submissions/{folder}/")))
    };
    for (dialect, expected) in [(Dialect::Single, [2, 6, 1]), (Dialect::Eof, [2, 7, 1])] {
        let package = package("kattis", dialect);
        assert_eq!((kinds(&package), package.warnings), (expected, vec![]));
    }

    let tight = with_options("icpc", Dialect::Single, |options| {
        (options.limits.memory_mib, options.limits.time) =
            (Some(64), Some(Duration::from_secs(30)));
    });
    assert_eq!((kinds(&tight), tight.warnings.len()), ([1, 4, 0], 2));

    let mut weak = fixture::suite(Dialect::Single);
    weak.tests.retain(|test| test.exposes != ["escape-on-arrival"]);
    let weak = Package::new(&weak, format("icpc"), &PackageOptions::default()).unwrap();
    let warning = "these solutions are left out, because no test would fail them: \
                   wrong_answer/escape_on_arrival.cpp";
    assert_eq!((kinds(&weak), weak.warnings), ([2, 5, 1], vec![warning.into()]));
}

#[test]
fn limits_stay_inside_what_the_judge_takes() {
    let check = |name, tests, millis: Option<u64>| {
        let mut options = PackageOptions::default();
        options.limits.time = millis.map(Duration::from_millis);
        options.check(format(name), Dialect::Eof, tests).map(|limits| limits.time.as_millis())
    };
    assert_eq!(check("kattis", 500, None), Ok(5000));
    assert_eq!(check("hydro", 10, None), Ok(1000));
    assert_eq!(check("hydro", 61, None), Ok(450));
    assert_eq!(check("polygon", 61, Some(1250)), Ok(1250));
    for millis in [200, 1234, 15_050] {
        let refused = check("polygon", 61, Some(millis));
        assert!(matches!(refused, Err(PackageError::RefusedLimit { .. })));
    }
    assert_eq!(check("hydro", 30, Some(2000)), Ok(2000));
    assert!(matches!(check("hydro", 31, Some(2000)), Err(PackageError::TooMuchTime { .. })));
    for name in ["hydro", "luogu"] {
        assert!(check(name, 100, None).is_ok());
        assert!(matches!(check(name, 101, None), Err(PackageError::TooManyTests { .. })));
    }
    for millis in [99, 60_001, u64::MAX] {
        assert_eq!(check("plain", usize::MAX, Some(millis)), Err(PackageError::TimeLimit));
    }
}

#[test]
fn a_test_that_no_judge_may_be_given_is_refused() {
    for (maps, dialect, fault) in [
        (&["3 1 AQE"][..], Dialect::Zero, "has a different input format"),
        (&["4 1 Q#AE"], Dialect::Single, "has a map in which a player cannot reach"),
        (&["3 1 AQE", "3 1 QAE"], Dialect::Single, "has several maps"),
        (&[], Dialect::Single, "has no map"),
    ] {
        let mut suite = fixture::suite(Dialect::Single);
        let maps = maps.iter().map(|map| map.parse::<maltius_solver::Map>().unwrap());
        suite.tests[1] = maltius_sets::Test::new("", maps, dialect);
        let error = Package::new(&suite, format("plain"), &PackageOptions::default()).unwrap_err();
        assert!(error.to_string().starts_with(&format!("test 2 {fault}")), "{error}");
    }
}

/// Saves the package, and reads it back as a command would.
fn read_back(package: &Package, name: &str) -> (maltius_sets::TestSet, PackageInfo) {
    let folder = tempfile::tempdir().unwrap();
    Destination::open(folder.path().join(name), package.format).unwrap().write(package).unwrap();
    let mut set = maltius_sets::TestSet::load(&[folder.path().join(name)]).unwrap();
    let info = PackageInfo::read(&mut set).unwrap();
    assert_eq!(info.not_applied, [""; 0]);
    assert!(!set.notes.iter().any(|note| note.is_warning()), "{:?}", set.notes);
    assert!(info.warnings.is_empty(), "{:?}", info.warnings);
    (set, info)
}

#[test]
fn every_format_gives_its_limits_and_the_setters_solutions_back() {
    let mut folder = Submission::new("two/Main.java", Expected::WrongAnswer, "class Main {}");
    folder.name = "two".into();
    folder.files.insert("two/Grid.java".into(), "class Grid {}".into());
    let own = vec![Submission::new("a.cpp", Expected::Accepted, "a[b[0]]>1 && <\n"), folder];
    for (format, name) in Format::ALL.iter().flat_map(|it| [(it.name(), "q"), (it.name(), "q.zip")])
    {
        let package = with_options(format, Dialect::Eof, |options| {
            options.limits.time = Some(Duration::from_millis(1500));
            (options.limits.memory_mib, options.solutions) = (Some(300), Some(own.clone()));
        });
        let (_, info) = read_back(&package, name);
        assert_eq!(info.limits.time, Some(Duration::from_millis(1500)), "{format} {name}");
        assert_eq!(info.limits.memory_mib, Some(300), "{format} {name}");
        assert_eq!(info.dialect, package.format.manifest_path().map(|_| Dialect::Eof));

        let shipped = match format {
            "hydro" | "luogu" | "fps" => 0,
            "polygon" | "hydro-problem" => 1,
            _ => 2,
        };
        let sources = |it: &Submission| (it.expected, Vec::from_iter(it.files.values().cloned()));
        assert!(
            info.solutions
                .iter()
                .map(|it| sources(&it.submission))
                .eq(own[..shipped].iter().map(sources)),
            "{format}"
        );
        let is_told = package
            .warnings
            .iter()
            .chain(&package.notes)
            .any(|it| it.ends_with("wrong_answer/two"));
        assert_eq!(is_told, shipped < 2, "{format}");
    }
}

#[test]
fn a_file_too_long_for_the_textbook_method_is_told() {
    let mut suite = fixture::suite(Dialect::Eof);
    let row = ".".repeat(30) + " ";
    let open: maltius_solver::Map = format!("30 30 AQE{}", &row.repeat(30)[3..]).parse().unwrap();
    suite.tests[1] = maltius_sets::Test::new("", vec![open; 300], Dialect::Eof);
    let package = Package::new(&suite, format("plain"), &PackageOptions::default()).unwrap();
    assert!(package.warnings[0].starts_with("test 2 holds so many large maps"));
}
