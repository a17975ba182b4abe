//! Reads Polygon's `problem.xml`.

use std::collections::BTreeMap;

use maltius_run::Expected::{self, *};
use maltius_run::Submission;
use maltius_sets::{Checker, LoadError};
use maltius_suite::subtasks::Constraints;

use super::listing::{Label, ListedSubtask, Listing, MOST_TESTS, Part, constraints_of};
use super::root::{Root, between};
use super::section::Section;
use crate::info::{PackageInfo, Requirement, Solution, TestRules};
use crate::judges::Platform;

const FILE: &str = "problem.xml";
const CHECKERS: &[(&str, Checker)] = &[
    ("std::wcmp.cpp", Checker::Words),
    ("std::lcmp.cpp", Checker::WordsByLine),
    ("std::fcmp.cpp", Checker::Lines),
];

/// The verdict that each tag declares. A tag that allows a choice has the verdicts that it permits.
const TAGS: &[(&str, (Expected, &[Expected]))] = &[
    ("main", (Accepted, &[])),
    ("accepted", (Accepted, &[])),
    ("wrong-answer", (WrongAnswer, &[])),
    ("presentation-error", (WrongAnswer, &[])),
    ("time-limit-exceeded", (TimeLimitExceeded, &[])),
    ("memory-limit-exceeded", (RunTimeError, &[])),
    ("rejected", (Rejected, &[])),
    ("failed", (Rejected, &[])),
    ("time-limit-exceeded-or-accepted", (Undeclared, &[Accepted, TimeLimitExceeded])),
];

pub fn read(root: &Root, listing: &mut Listing) -> Result<(), LoadError> {
    let mut problem = root.xml(FILE)?.section("problem");
    listing.info.platform = Some(Platform::CODEFORCES);
    problem.ignore("revision short-name url names statements tutorials documents materials tags");
    problem.ignore("properties stresses");
    name_resources(problem.section("files"));

    let mut assets = problem.section("assets");
    assets.ignore("validators validator programs");
    for solution in assets.section("solutions").sections("solution") {
        read_solution(root, solution, &mut listing.info)?;
    }
    let rules = TestRules { checker: checker(assets.section("checker")), ..TestRules::default() };

    let mut judging = problem.section("judging");
    judging.ignore("cpu-name cpu-speed");
    judging.allow("input-file", &["stdin"]);
    judging.allow("output-file", &["stdout"]);
    judging.allow("run-count", &["1"]);
    let testsets = judging.sections("testset").into_iter();
    let mut testsets: Vec<_> =
        testsets.map(|mut it| (it.text("name").unwrap_or_default(), it)).collect();
    testsets.sort_by_key(|(name, _)| name != "tests");
    for (rank, (name, mut testset)) in testsets.into_iter().enumerate() {
        if rank == 0 {
            read_testset(testset, rules, &root.text("files/validator.cpp")?, listing);
        } else {
            judging.not_applied("testset", &name);
            testset.ignore_rest();
        }
    }
    Ok(())
}

/// Names the resources that Polygon adds to the solutions, such as a header or a grader.
fn name_resources(mut files: Section) {
    files.ignore("executables attachments");
    for mut file in files.section("resources").sections("file") {
        if file.has("assets") {
            let path = file.text("path").unwrap_or_default();
            files.not_applied("resources", &format!("{path}, which is added to solutions"));
        }
        file.ignore_rest();
    }
}

fn checker(mut section: Section) -> Checker {
    let checker = section.choice("name", CHECKERS);
    if checker.is_none() && !section.has("name") {
        // The path of the package's own checker is left, and so is named.
        section.section("source").ignore("type");
    }
    section.ignore("type source binary copy testset");
    checker.unwrap_or_default()
}

fn read_solution(
    root: &Root,
    mut section: Section,
    info: &mut PackageInfo,
) -> Result<(), LoadError> {
    section.ignore("binary note");
    let mut source = section.section("source");
    let path = source.text("path").unwrap_or_default();
    let is_unwanted = section.choice("tag", &[("do-not-run", ())]).is_some();
    if is_unwanted || !root.has(&path) {
        let cause = if is_unwanted { "it is tagged do-not-run" } else { "it is not there" };
        info.warnings.push(format!("the solution {} is left out: {cause}", root.name_of(&path)));
        source.ignore_rest();
        return Ok(());
    }
    let (expected, permitted) = section.choice("tag", TAGS).unwrap_or((Undeclared, &[]));
    let name = path.rsplit('/').next().unwrap_or(&path);
    let mut solution = Solution::from(Submission::new(name, expected, root.bytes(&path)?));
    solution.label = source.parse("type", label);
    if !permitted.is_empty() {
        let (source, permitted) = (FILE.into(), permitted.into());
        solution.requirements.push(Requirement { source, permitted, ..Requirement::default() });
    }
    info.solutions.push(solution);
    Ok(())
}

/// The label of our compiler for a source type. Polygon has several builds of g++ for one standard.
fn label(source_type: &str) -> Option<&'static str> {
    let standard = |label: &'_ str| label.rsplit_once("g++").map(|(_, it)| it.to_owned());
    let mut labels = Platform::CODEFORCES.compilers.iter().map(|compiler| compiler.label);
    labels.find(|&it| {
        it == source_type || standard(it).is_some() && standard(it) == standard(source_type)
    })
}

fn read_testset(mut testset: Section, rules: TestRules, validator: &str, listing: &mut Listing) {
    listing.info.limits = testset.limits(["time-limit", "ms"], ["memory-limit", "b"]);
    let inputs = testset.text("input-path-pattern").unwrap_or("tests/%02d".into());
    let answers = testset.text("answer-path-pattern");
    let count = testset.parse("test-count", |it| it.parse().ok().filter(|&it| it <= MOST_TESTS));
    let mut entries = testset.section("tests").sections("test");

    // The tests of each group, with the points that each states. Tests in no group come first.
    let mut members = BTreeMap::<String, Vec<Part>>::new();
    for index in 0..entries.len().max(count.unwrap_or(0)) {
        let answer = answers.as_ref().map(|pattern| numbered(pattern, index + 1));
        let test = listing.add(numbered(&inputs, index + 1), answer, rules);
        let Some(entry) = entries.get_mut(index) else { continue };
        entry.ignore("method cmd from-file sample description");
        let part = Part::single(entry.number("points").unwrap_or(0.0), test);
        members.entry(entry.text("group").unwrap_or_default()).or_default().push(part);
    }

    let subtask = |name: &str, parts| {
        let label = Label::named(if name.is_empty() { "tests" } else { name });
        ListedSubtask::new(
            name,
            Label { constraints: constraints(validator, name), ..label },
            parts,
        )
    };
    for mut group in testset.section("groups").sections("group") {
        group.ignore("feedback-policy");
        let name = group.text("name").unwrap_or_default();
        let singles = members.remove(&name).unwrap_or_default();
        let tests: Vec<_> = singles.iter().map(|part| part.tests[0]).collect();
        let (points, sum) = (group.number("points"), singles.iter().map(|it| it.points).sum());
        let policies = [("complete-group", false), ("each-test", true)];
        let parts = match group.choice("points-policy", &policies) {
            Some(true) if sum > 0.0 => singles,
            Some(true) => Part::shares(points.unwrap_or(0.0), &tests),
            _ => Part::whole(points.unwrap_or(sum), tests),
        };
        let mut needs = group.section("dependencies").sections("dependency");
        let dependencies = needs.iter_mut().filter_map(|need| need.text("group")).collect();
        listing.subtasks.push(ListedSubtask { dependencies, ..subtask(&name, parts) });
    }
    listing.subtasks.extend(members.into_iter().map(|(name, parts)| subtask(&name, parts)));
}

/// The constraints that our validator has for a group, on a line such as
/// `{"small", {{1, 10}, {1, 10}, {1, 898}, {0, 897}, {0, 841}}},`.
fn constraints(validator: &str, group: &str) -> Option<Constraints> {
    let ranges = between(validator, &format!("{{\"{group}\", {{{{"), "}}}")?.split("}, {");
    let bounds = ["width", "height", "exits", "walls", "loops"].into_iter().zip(ranges);
    constraints_of(bounds.map(|(name, range)| Some((name, range.split_once(", ")?))))
}

/// The path that a pattern such as `tests/%02d` gives for a number.
fn numbered(pattern: &str, number: usize) -> String {
    let (before, rest) = pattern.split_once('%').unwrap_or((pattern, ""));
    let (digits, after) = rest.split_once('d').unwrap_or_default();
    format!(
        "{before}{number:0width$}{after}",
        width = usize::from(digits.parse::<u8>().unwrap_or(0))
    )
}
