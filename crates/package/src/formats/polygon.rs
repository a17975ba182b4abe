//! A Polygon package, which `polygon-cli`, `p2d` and VNOJ read.

use std::collections::HashSet;

use serde_json::json;

use super::cms;
use crate::files::{Contents, distinct, short_name};
use crate::groups::TestGroup;
use crate::judges::Platform;
use crate::problem::{Packager, Problem, TestFiles};
use crate::profile::{Caps, Profile, Sharing};
use crate::statement::{self, Edition, Headings, LanguageCode, Parts};
use crate::xml::Element;
use crate::{solutions, text, validators};
use maltius_run::{Expected, Submission};

const VALIDATOR: &str = "files/validator.cpp";
const CHECKER: &str = "files/check.cpp";
const CPP: &str = "cpp.g++17";
const MOST_TEST_BYTES: usize = 1 << 20;

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "polygon",
        paths: |slot| ["", ".a"].map(|extension| format!("tests/{:02}{extension}", slot.number)),
        uses_latex: true,
        imports_solution: |_| true,
        sharing: Some(Sharing::Groups),
        is_scored_by_default: true,
        caps: Caps { refuse, ..Caps::NONE },
        ..Profile::BARE
    },
    write,
};

fn refuse(millis: u128, memory_mib: u64) -> Option<&'static str> {
    if !(250..=15_000).contains(&millis) || !millis.is_multiple_of(50) {
        Some("a time limit from 0.25 to 15 s, in steps of 0.05 s")
    } else {
        (memory_mib > 1024).then_some("a memory limit of at most 1024 MiB")
    }
}

fn write(problem: &Problem, contents: &mut Contents) {
    contents.files.extend(problem.test_files());
    contents.add(VALIDATOR, validators::testlib(problem));
    contents.add(CHECKER, validators::CHECKER);
    contents.add("files/cms_conf.py", cms_settings(problem));
    let [names, statements] = add_statements(problem, contents);
    warn_of_tests(problem, contents);

    let nest = |outer: &str, inner: Element| Element::new(outer).holding([inner]);
    // Polygon has this standard checker. The source is for the tools that lack it.
    let checker = Element::new("checker").with("name", "std::wcmp.cpp").with("type", "testlib");
    let root = Element::new("problem").with("revision", 1);
    let root = root.with("short-name", short_name(&problem.main().title)).holding([
        names,
        statements,
        nest("judging", testset(problem)).with("input-file", "").with("output-file", ""),
        nest("files", nest("executables", nest("executable", source(VALIDATOR, CPP)))),
        Element::new("assets").holding([
            checker.holding([source(CHECKER, CPP)]),
            nest("validators", nest("validator", source(VALIDATOR, CPP))),
            Element::new("solutions").holding(add_solutions(problem, contents)),
        ]),
    ]);
    contents.add("problem.xml", root.to_document());
}

/// CMS ignores the groups when it imports a Polygon package, but runs this file for its settings.
fn cms_settings(problem: &Problem) -> String {
    let subtask = |group: &TestGroup| json!([group.points, cms::pattern(&group.required)]);
    let groups = problem.groups_or_all();
    let listed =
        groups.iter().filter(|it| it.points > 0 || it.constraints.is_some() || it.is_samples);
    let parameters: Vec<_> = listed.map(subtask).collect();
    let tests = json!({ "score_type": "GroupMin", "score_type_parameters": parameters });
    format!("general = {{}}\ndatasets = {}\n", json!({ "tests": tests }))
}

/// Warns of the tests that Polygon's site may refuse.
fn warn_of_tests(problem: &Problem, contents: &mut Contents) {
    for (test, TestFiles { number, .. }) in problem.originals() {
        if test.input().len() > MOST_TEST_BYTES {
            contents.warn(format!("test {number} is over the 1 MiB that Polygon takes; split it"));
        }
        let Some(copy) = problem.copies().iter().find(|copy| copy.test + 1 == *number) else {
            continue;
        };
        let same_test = problem.files.iter().filter(|files| files.test == copy.test);
        let mut groups = same_test.filter_map(|files| problem.groups.get(files.group?));
        if let Some(group) = groups.rfind(|it| it.constraints.is_some() && it.listed.len() == 1) {
            contents.warn(format!(
                "the subtask {} has no test of its own to carry its points, so test {} repeats \
                 test {number}; Polygon may refuse the repeat, so loosen the constraints of that subtask",
                group.name, copy.number
            ));
        }
    }
}

fn source(path: &str, language: &str) -> Element {
    Element::new("source").with("path", path).with("type", language)
}

fn testset(problem: &Problem) -> Element {
    let test = |files: &TestFiles| {
        let (mut element, test) =
            (Element::new("test").with("method", "manual"), &problem.tests[files.test]);
        if test.is_sample && files.number == files.test + 1 {
            element = element.with("sample", true);
        }
        if let Some(group) = files.group.map(|index| &problem.groups[index]) {
            element =
                element.with("group", &group.name).with("points", group.points_of(files.test));
        }
        element.with("description", text::line(&test.purpose))
    };
    let testset = Element::new("testset").with("name", "tests").holding([
        Element::text("time-limit", problem.limits.time.as_millis()),
        Element::text("memory-limit", problem.limits.memory_mib << 20),
        Element::text("test-count", problem.files.len()),
        Element::text("input-path-pattern", "tests/%02d"),
        Element::text("answer-path-pattern", "tests/%02d.a"),
        Element::new("tests").holding(problem.files.iter().map(test)),
    ]);
    testset.holding((!problem.groups.is_empty()).then(|| groups(problem)))
}

fn groups(problem: &Problem) -> Element {
    // A shared group must be written before the subtasks that depend on it.
    let mut groups: Vec<_> = problem.groups.iter().collect();
    groups.sort_by_key(|group| group.constraints.is_some());
    let dependency =
        |&need: &usize| Element::new("dependency").with("group", &problem.groups[need].name);
    Element::new("groups").holding(groups.into_iter().map(|group| {
        let dependencies =
            Element::new("dependencies").holding(group.dependencies.iter().map(dependency));
        Element::new("group")
            .with("name", &group.name)
            .with("points", group.points)
            .with("points-policy", "complete-group")
            .with("feedback-policy", "icpc")
            .holding((!group.dependencies.is_empty()).then_some(dependencies))
    }))
}

/// Adds the solutions' files, and returns their XML elements. The first accepted solution is tagged
/// `main`, and Polygon makes the answers with it.
fn add_solutions(problem: &Problem, contents: &mut Contents) -> Vec<Element> {
    let all = solutions::all(problem, contents);
    let mut singles = solutions::single_files(all, Platform::CODEFORCES, problem, contents);
    if !singles.iter().any(|(single, _)| single.expected == Expected::Accepted) {
        let fallback = vec![solutions::fallback(problem, contents)];
        singles.extend(solutions::single_files(fallback, Platform::CODEFORCES, problem, contents));
    }
    singles.sort_by_key(|(single, language)| (single.expected, !language.starts_with("cpp")));
    // Polygon keeps all of a problem's programs under distinct names.
    let mut taken = HashSet::from(["validator.cpp".into()]);
    let add = |(rank, (single, language)): (usize, (Submission, &str))| {
        let tag = match single.expected {
            Expected::Accepted if rank == 0 => "main",
            Expected::Accepted => "accepted",
            Expected::WrongAnswer => "wrong-answer",
            Expected::TimeLimitExceeded => "time-limit-exceeded",
            Expected::RunTimeError | Expected::Rejected | Expected::Undeclared => "rejected",
        };
        let (name, old) = (distinct(&single.name, &mut taken), solutions::path_of(&single));
        if name != single.name && language.starts_with("java") {
            contents.warn(format!(
                "{old} is left out, because Polygon needs distinct file names and a Java file must be \
                 named after its class; rename the class"
            ));
            return None;
        } else if name != single.name {
            contents.warn(format!(
                "{old} is renamed to {name}, because Polygon needs distinct file names"
            ));
        }
        let path = format!("solutions/{name}");
        contents.add(&path, single.files[&single.name].clone());
        Some(Element::new("solution").with("tag", tag).holding([source(&path, language)]))
    };
    singles.into_iter().enumerate().filter_map(add).collect()
}

/// Adds the statement in each language, and returns the XML elements `names` and `statements`.
fn add_statements(problem: &Problem, contents: &mut Contents) -> [Element; 2] {
    let (mut names, mut statements) = (Element::new("names"), Element::new("statements"));
    let (editions, pdfs) = (&problem.editions, &problem.statements.pdfs);
    let edition_in =
        |code: &LanguageCode| editions.iter().find(|edition| edition.language == *code);
    let only_in_pdf = pdfs.keys().filter(|code| edition_in(code).is_none());
    for code in editions.iter().map(|edition| &edition.language).chain(only_in_pdf) {
        let (language, edition) = (problem.language_name(code, contents), edition_in(code));
        let element = |name: &str| Element::new(name).with("language", &language);
        names
            .children
            .push(element("name").with("value", &edition.unwrap_or(problem.main()).title));
        if let Some(edition) = edition {
            add_latex(problem, edition, &language, contents);
            let tex =
                element("statement").with("path", format!("statements/{language}/problem.tex"));
            statements
                .children
                .push(tex.with("charset", "UTF-8").with("type", "application/x-tex"));
        }
        if let Some(pdf) = pdfs.get(code) {
            let path = format!("statements/.pdf/{language}/problem.pdf");
            statements
                .children
                .push(element("statement").with("path", &path).with("type", "application/pdf"));
            contents.add(path, pdf.clone());
        }
    }
    [names, statements]
}

/// Adds the statement in the language that Polygon calls `language`.
fn add_latex(problem: &Problem, edition: &Edition, language: &str, contents: &mut Contents) {
    let Parts { story, input, output, notes } = Parts::of(problem, edition, contents);
    let [legend, input, output, notes] =
        [story, input, output, notes].map(|part| statement::latex(&part, Headings::Bold));
    let [folder, sections_folder] =
        ["statements", "statement-sections"].map(|it| format!("{it}/{language}/"));
    contents.add_all(&folder, &edition.pictures);
    contents.add_all(&sections_folder, &edition.pictures);
    // Polygon chooses its fonts by the statement's language.
    if language == "english" {
        statement::warn_of_fonts(problem, edition, contents);
    }

    let (mut examples, mut samples) = (String::new(), Vec::new());
    for (number, test) in problem.samples() {
        let (input, answer) = (test.input(), test.answer());
        let name = format!("example.{number:02}");
        examples += &format!("\\exmpfile{{{name}}}{{{name}.a}}%\n");
        samples.push(json!({ "input": input, "output": answer }));
        contents.add(format!("{folder}{name}"), input);
        contents.add(format!("{folder}{name}.a"), answer);
    }

    // `polygon-cli` cuts this file by position, and ends the title at its first brace.
    let title = text::latex_without_braces(&edition.title);
    let [time, memory] = edition.limits(problem).map(|limit| text::latex_without_braces(&limit));
    let note = if notes.is_empty() { String::new() } else { format!("\\Note\n{notes}") };
    let page = format!(
        "\\begin{{problem}}{{{title}}}{{stdin}}{{stdout}}{{{time}}}\
         {{{memory}}}\n{legend}\\InputFile\n{input}\\OutputFile\n{output}\\Examples\n\n\
         \\begin{{example}}\n{examples}\\end{{example}}\n\n{note}\\end{{problem}}\n"
    );
    contents.add(format!("{folder}problem.tex"), page);

    let properties = json!({
        "name": edition.title, "authorName": problem.author, "language": language,
        "timeLimit": problem.limits.time.as_millis() as u64, "memoryLimit": problem.limits.memory_mib << 20,
        "inputFile": "stdin", "outputFile": "stdout",
        "legend": legend, "input": input, "output": output, "notes": notes,
        "scoring": null, "interaction": null, "tutorial": "", "sampleTests": samples,
    });
    contents.add(format!("{folder}problem-properties.json"), format!("{properties:#}\n"));
    let sections = [
        ("name", title),
        ("legend", legend),
        ("input", input),
        ("output", output),
        ("notes", notes),
    ];
    for (name, section) in sections.into_iter().filter(|(_, section)| !section.is_empty()) {
        contents.add(format!("{sections_folder}{name}.tex"), section);
    }
}
