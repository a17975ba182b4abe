//! Statements in several languages, with pictures and as PDF.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;

use super::*;

const PNG: &str = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
/// The names and the contents of some files.
type Given<'a> = &'a [(&'a str, &'a [u8])];

const PDF: &[u8] = b"%PDF-1.7 mine";

const ENGLISH: &str = "# Siege\n\nShe runs.\n\n## Input\n\n{{maps}}\n\n## Output\n\nA line.";
const RUSSIAN: &str = "# Осада\n\nОна бежит.\n\n![План][1]\n\n## Формат ввода\n\nКарта.\n\n\
    ## Формат вывода\n\nСтрока.\n\n[1]: img/my%20plan.PNG";

/// Reads the files whose names start with `s`, from a folder that also holds two pictures.
fn read(files: Given, statements: Statements) -> Result<Statements, JobError> {
    let (folder, png, mut statements) = (tempfile::tempdir().unwrap(), png(), statements);
    std::fs::create_dir(folder.path().join("img")).unwrap();
    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg"/>"#;
    for (name, bytes) in files.iter().chain(&[("img/my plan.PNG", &png[..]), ("a.svg", svg)]) {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let named = files.iter().filter(|(name, _)| name.starts_with('s'));
    statements.read(&Vec::from_iter(named.map(|(name, _)| folder.path().join(name))))?;
    Ok(statements)
}

fn png() -> Vec<u8> {
    BASE64_STANDARD.decode(PNG).unwrap()
}

fn with_files(format: &str, files: Given) -> Package {
    let statements = read(files, Statements::default()).unwrap();
    with_options(format, Dialect::Eof, |options| options.statements = statements.clone())
}

fn bilingual(format: &str) -> Package {
    with_files(format, &[("s.ru.md", RUSSIAN.as_bytes()), ("s.md", ENGLISH.as_bytes())])
}

#[test]
fn each_statement_is_filed_under_its_language_with_its_pictures() {
    for (format, english, russian, picture, link) in [
        (
            "polygon",
            "statements/english/problem.tex",
            "statements/russian/problem.tex",
            "statements/russian",
            "{my-plan.png}",
        ),
        (
            "kattis",
            "problem_statement/problem.en.tex",
            "problem_statement/problem.ru.tex",
            "problem_statement",
            "]{my-plan.png}",
        ),
        (
            "icpc",
            "statement/problem.en.tex",
            "statement/problem.ru.tex",
            "statement",
            "]{my-plan.png}",
        ),
        (
            "hydro-problem",
            "problem_en.md",
            "problem_ru.md",
            "additional_file",
            "![План](file://my-plan.png)",
        ),
        ("plain", "about/statement.md", "about/statement.md", "about", "![План](my-plan.png)"),
    ] {
        let files = bilingual(format).files;
        assert!(text(&files, english).contains("at most 10. They follow"), "{format}");
        let russian = text(&files, russian);
        assert!(russian.contains("не больше 10.") && russian.contains(link), "{russian}");
        assert_eq!(files[&format!("{picture}/my-plan.png")], png(), "{format}");
    }
    let names = &yaml_file(&bilingual("icpc").files, "problem.yaml")["name"];
    assert_eq!(*names, json!({ "en": "Siege", "ru": "Осада" }));

    let embedded = format!("data:image/png;base64,{PNG}");
    assert!(text(&bilingual("domjudge").files, "problem.html").contains(&embedded));
    assert!(text(&bilingual("luogu").companions, "statement.md").contains(&embedded));
    let fps = bilingual("fps");
    assert_eq!(xml_text(&fps.files, "item/img/base64").as_deref(), Some(PNG));
    let address = xml_text(&fps.files, "item/img/src").unwrap();
    assert!(
        xml_text(&fps.files, "item/description").unwrap().contains(&format!("src=\"{address}\""))
    );
    assert!(fps.notes[0].contains("the language ru was used"));
}

#[test]
fn our_statement_has_no_english_in_another_language() {
    for (code, &dialect) in
        ["ru", "zh"].into_iter().flat_map(|it| [it; 3].into_iter().zip(Dialect::ALL))
    {
        let package =
            with_options("dmoj", dialect, |it| it.statements.language = code.parse().ok());
        let page = text(&package.files, "statement.md");
        let prose = page.split('`').step_by(2).collect::<String>().to_lowercase();
        let words = prose.split(|symbol: char| !symbol.is_ascii_alphabetic());
        let names = "maltius mib queen case aizu online judge hdu baekjoon";
        let english: Vec<_> = words.filter(|it| it.len() > 1 && !names.contains(it)).collect();
        assert!(english.is_empty() && package.warnings.is_empty(), "{code}: {english:?}");
    }
}

#[test]
fn the_setters_words_divide_and_fill_a_statement_in_any_language() {
    let words = [("input", "Eingabe"), ("output", "Ausgabe"), ("points", "{n} <Punkte>")];
    let table = words.map(|(key, words)| (key.into(), words.into())).into();
    let own =
        Statements { words: [("de".parse().unwrap(), table)].into(), ..Statements::default() };
    let statements = read(&[("s.de.md", b"a\n\n## Eingabe\n\nb\n\n## Ausgabe\n\nc")], own).unwrap();
    let package = with_options("polygon", Dialect::Single, |it| it.statements = statements.clone());
    let section = |name| text(&package.files, &format!("statement-sections/german/{name}.tex"));
    assert_eq!([section("input"), section("output")], ["b\n\n", "c\n\n"]);
    assert!(section("notes").contains(r"30 \textless{}Punkte"));
    let [warning] = &package.warnings[..] else { panic!("{:?}", package.warnings) };
    assert!(
        warning.contains("[words.de]") && warning.contains("limits") && !warning.contains("points")
    );
}

#[test]
fn a_statement_that_names_no_language_is_in_the_main_one() {
    let files: [(&str, &[u8]); 1] = [("s.md", RUSSIAN.as_bytes())];
    assert!(with_files("dmoj", &files).warnings[0].contains("is treated as English"));
    let russian = Statements { language: "ru".parse().ok(), ..Statements::default() };
    let text = read(&files, russian).unwrap().texts.remove(0);
    assert_eq!((text.language.to_string(), text.warnings), ("ru".into(), vec![]));
}

#[test]
fn hydro_shows_the_title_and_the_limits_itself() {
    let package = with_files("hydro-problem", &[("s.md", ENGLISH.as_bytes())]);
    let page = text(&package.files, "problem.md");
    assert!(page.starts_with("She runs.") && !page.contains("limit"), "{page}");
    assert!(page.contains("```input1\n2 2\n") && page.contains("```\n\n```output1\n"), "{page}");
}

#[test]
fn a_pdf_is_shipped_where_the_judge_takes_one() {
    for (format, path) in [
        ("polygon", "statements/.pdf/russian/problem.pdf"),
        ("kattis", "problem_statement/problem.ru.pdf"),
        ("icpc", "statement/problem.ru.pdf"),
        ("domjudge", "problem.pdf"),
        ("hydro-problem", "additional_file/statement.ru.pdf"),
        ("cms", "statement/statement.pdf"),
    ] {
        assert_eq!(with_files(format, &[("s.ru.pdf", PDF)]).files[path], PDF);
    }
    assert!(
        with_files("fps", &[("s.ru.pdf", PDF)]).warnings[0]
            .contains("cannot hold your PDF statement (ru)")
    );

    let task =
        with_files("cms", &[("s.md", ENGLISH.as_bytes()), ("s.ru.pdf", PDF), ("s.zh.pdf", PDF)]);
    assert!(
        task.files.contains_key("statement/chinese.pdf")
            && task.notes[0].contains("there is none in en")
    );
    assert_eq!(yaml_file(&task.files, "task.yaml")["primary_language"], "ru");
    assert_eq!(task.import_command, Some("cmsImportTask"));
}

#[test]
fn the_setter_decides_whether_the_source_is_credited() {
    for (credits_source, is_in_text, is_in_config) in
        [(None, false, true), (Some(true), true, true), (Some(false), false, false)]
    {
        let statements = Statements { credits_source, ..Statements::default() };
        let statements = read(&[("s.md", ENGLISH.as_bytes())], statements).unwrap();
        let files =
            with_options("kattis", Dialect::Eof, |it| it.statements = statements.clone()).files;
        let has_credit = |path| text(&files, path).contains("Aizu");
        assert_eq!(
            ["problem_statement/problem.en.tex", "problem.yaml"].map(has_credit),
            [is_in_text, is_in_config]
        );
    }
}

#[test]
fn what_cannot_be_shipped_is_an_error() {
    let files: [(Given, &str); 4] = [
        (&[("s.md", b"a\n\n![](gone.png)")], "s.md: line 3: cannot use the picture"),
        (&[("s.md", b"![](problem.toml)"), ("problem.toml", b"seed = 5")], "it is not a PNG"),
        (&[("s.pdf", b"text")], "s.pdf: this file is not a PDF"),
        (&[("s.md", b"a"), ("s.en.md", b"b")], "a second statement in the language en"),
    ];
    for (files, message) in files {
        let error = read(files, Statements::default()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let statements = read(&[("s.md", b"![](a.svg)")], Statements::default()).unwrap();
    let options = PackageOptions { statements, ..PackageOptions::default() };
    let check = |name| options.check(format(name), Dialect::Single, 6);
    assert!(
        check("hydro-problem").is_ok()
            && matches!(check("kattis"), Err(PackageError::Picture { .. }))
    );
}
