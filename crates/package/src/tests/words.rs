//! A setter's text reaches the judge, and is never taken for markup or code.

use super::*;
use crate::statement::{Statement, StatementError, Words};

const HOSTILE: &str = r#"a]]> <script>&amp; \input{x} } % "it's": #1"#;

const OWN: &str = "# Siege\n\nShe runs. <!-- secret -->\n\n## Input format\n\n$1 \\le W_1$\n\n\
    ## Output\n\nOne line.\n\n## Examples\n\n### Input\n\n```\n9 9\n```\n\nShe gets away.\n";

fn read(source: &str) -> Result<Statement, StatementError> {
    let english = LanguageCode::english();
    Statement::read(source, &english, &Words::new(&english, &Default::default()), None)
}

fn own(source: &str) -> Statements {
    Statements { texts: vec![read(source).unwrap()], ..Statements::default() }
}

fn with_statement(format: &str, source: &str) -> Package {
    with_options(format, Dialect::Single, |options| options.statements = own(source))
}

#[test]
fn no_words_break_out_of_yaml_or_xml() {
    let mut suite = fixture::suite(Dialect::Single);
    suite.tests[0].purpose = "x\nescaped: 1\u{85}escaped: 2\u{2028}escaped: 3\0".into();
    let options = PackageOptions {
        title: Some(HOSTILE.into()),
        author: Some(HOSTILE.into()),
        statements: own(HOSTILE),
        solutions: Some(vec![Submission::new("\"a&<b>\n.cpp", Expected::Accepted, "]]>\x0c")]),
        ..PackageOptions::default()
    };
    for &format in Format::ALL {
        let files = Package::new(&suite, format, &options).unwrap().files;
        let yaml_files =
            files.keys().filter(|path| path.ends_with(".yaml") || path.ends_with(".yml"));
        for source in yaml_files.map(|path| text(&files, path)) {
            let config: serde_json::Value = yaml::read(source).unwrap();
            assert!(config["escaped"].is_null() && !source.contains(['\u{85}', '\u{2028}', '\0']));
            for key in ["name", "title", "author", "credits", "rights_owner"] {
                if (format.name(), key) == ("cms", "name") {
                    continue;
                }
                assert!(config[key].as_str().is_none_or(|words| words == HOSTILE), "{format}");
            }
        }
        for page in files.keys().filter(|path| path.ends_with(".html") || path.ends_with(".md")) {
            assert!(!text(&files, page).contains("<script"), "{format}: {page}");
        }
        for page in files.keys().filter(|path| path.ends_with(".tex")) {
            let mut lines = text(&files, page).lines().filter(|line| !line.starts_with("%%"));
            assert!(lines.all(|line| !line.contains(r"\input")), "{format}: {page}");
        }
        if files.contains_key("problem.xml") {
            let root = parse(text(&files, "problem.xml")).unwrap();
            let name = find(root.root_element(), "names/name")
                .first()
                .and_then(|name| name.attribute("value"));
            assert_eq!(name.or(xml_text(&files, "item/title").as_deref()), Some(HOSTILE));
            assert!(!xml_text(&files, "item/description").unwrap_or_default().contains("<script"));
        }
    }
}

#[test]
fn a_statement_gets_the_limits_and_our_sample_in_place_of_its_own() {
    assert_eq!(read(OWN).unwrap().title.as_deref(), Some("Siege"));
    let package = with_statement("plain", OWN);
    let page = text(&package.files, "about/statement.md");
    assert!(page.contains("512 MiB.\n\nShe runs.\n\n## Input format\n"), "{page}");
    assert!(page.contains("One line.\n\n## Sample\n\n### Input 1\n\n```\n2 2\n"), "{page}");
    assert!(page.ends_with("```\n\n## Notes\n\nShe gets away.\n") && !page.contains("9 9"));
    assert_eq!(
        package.warnings,
        ["the sample written in this statement is replaced; use --samples to choose the sample"]
    );

    let files = with_statement("polygon", OWN).files;
    let page = text(&files, "statements/english/problem.tex");
    assert!(
        page.contains("She runs.\n\n\\InputFile\n$1 \\le  W_{1}$\n\n\\OutputFile\nOne"),
        "{page}"
    );
    let package = with_statement("fps", OWN);
    assert_eq!(
        xml_text(&package.files, "item/input").as_deref(),
        Some("<p>1 ≤ <em>W</em><sub>1</sub></p>")
    );
}

#[test]
fn our_own_statement_can_be_given_back() {
    let ours = package("dmoj", Dialect::Single).files;
    let again = with_statement("dmoj", text(&ours, "statement.md")).files;
    assert_eq!(text(&again, "statement.md"), text(&ours, "statement.md"));
}

#[test]
fn a_judge_that_needs_every_part_gets_ours_for_a_missing_one() {
    let package = with_statement("fps", "Only a story.");
    assert!(xml_text(&package.files, "item/output").unwrap().contains("Queen can escape."));
    assert_eq!(package.warnings.len(), 2);
}

#[test]
fn markup_that_could_run_is_shown_as_typed() {
    let source = "<div onclick=x>\n\n[a](JavaScript:b) <javascript:c> [d](https://e.org) $\\input{f}$\n\n\
                  ```\n\\end{verbatim}\\input{g}\n```\n\n- [h]\n";
    let package = with_statement("domjudge", source);
    let page = text(&package.files, "problem.html");
    assert_eq!((page.matches("<a ").count(), page.contains("<div")), (1, false), "{page}");
    let latex = text(&package.files, "problem_statement/problem.en.tex");
    assert!(!latex.contains(r"\input") && !latex.contains(r"\item ["), "{latex}");
    assert!(package.warnings[0].starts_with("line 3: this formula is too complex"));
}

#[test]
fn a_bad_statement_gets_its_line() {
    for (source, expected) in [
        ("# Title\n", StatementError::Empty),
        ("a\n\n```\nb\n", StatementError::OpenCodeBlock(3)),
        ("a\nb\u{fffd}", StatementError::Unreadable(2)),
    ] {
        assert_eq!(read(source), Err(expected));
    }
}

#[test]
fn a_formula_holds_no_tag_or_link_for_a_markdown_without_formulas() {
    let package = with_statement("plain", "$<script>$ $[a](javascript:b)$ $a<=b$");
    let page = text(&package.files, "about/statement.md");
    assert!(page.contains("$< script>$ $[a] (javascript:b)$ $a<=b$"), "{page}");
}

#[test]
fn a_heading_is_judged_by_its_place_too() {
    let title = |source: &str| read(source).unwrap().title;
    assert_eq!(title("# Notebook\n\na"), Some("Notebook".into()));
    assert_eq!(title("# Description\n\na\n\n# Input\n\nb"), None);

    let source = "a\n\n## Example of a game\n\n```\nQAE\n```\n\n## Input\n\nb\n\n## Output\n\nc";
    let package = with_statement("fps", source);
    assert!(xml_text(&package.files, "item/description").unwrap().contains("QAE"));
    assert_eq!(
        (xml_text(&package.files, "item/input").as_deref(), &package.warnings[..]),
        (Some("<p>b</p>"), &[][..])
    );
}

#[test]
fn a_statement_gets_the_true_bound_on_the_maps_in_a_file() {
    let bound = "The input holds at least one map and at most";
    for source in ["a\n\n## Input\n\nb".into(), format!("a\n\n## Input\n\n{bound} 990. b")] {
        let set = |options: &mut PackageOptions| options.statements = own(&source);
        let files = with_options("plain", Dialect::Eof, set).files;
        let page = text(&files, "about/statement.md");
        assert!(page.matches(bound).count() == 1 && page.contains("at most 10."), "{page}");
    }
}

#[test]
fn a_name_that_bt_would_paste_into_latex_is_told() {
    let set = |options: &mut PackageOptions| options.author = Some("100% me".into());
    assert!(with_options("icpc", Dialect::Eof, set).warnings[0].contains("copies the author"));
    assert!(with_options("kattis", Dialect::Eof, set).warnings.is_empty());
}
