//! The programs that check a package's data, and inputs that they must reject.

use std::ops::RangeInclusive;

use maltius_solver::Dialect;

use super::problem::{Problem, most_maps};
use maltius_suite::subtasks::Constraints;

pub const ANSWER: &str = include_str!("../assets/validators/answer.py");

/// Compares a solution's output with the answer word by word, for a judge that uses testlib.
pub const CHECKER: &str = include_str!("../assets/validators/check.cpp");

/// The validators are written for the dialect `single`, and their settings are then replaced.
const TESTLIB: &str = include_str!("../assets/validators/validator.cpp");
const INPUT: &str = include_str!("../assets/validators/input.py");

const VALID_MAP: &str = "3 1\nQAE\n";

/// Each map has one fault, which its name gives.
const INVALID_MAPS: [(&str, &str); 19] = [
    ("army_walled_off", "4 1\nQE#A\n"),
    ("blank_line", "3 1\nQAE\n\n"),
    ("carriage_returns", "3 1\r\nQAE\r\n"),
    ("count_of_cases", "1\n3 1\nQAE\n"),
    ("exit_walled_off", "5 1\nQAE#E\n"),
    ("leading_zero", "03 1\nQAE\n"),
    ("missing_row", "3 2\nQAE\n"),
    ("no_army", "3 1\nQ.E\n"),
    ("no_exit", "3 1\nQA.\n"),
    ("no_map", ""),
    ("no_queen", "3 1\n.AE\n"),
    ("queen_walled_off", "4 1\nQ#AE\n"),
    ("short_row", "3 2\nQAE\n..\n"),
    ("sides_swapped", "1 3\nQAE\n"),
    ("too_wide", "31 1\nQAE............................\n"),
    ("trailing_space", "3 1\nQAE \n"),
    ("two_armies", "4 1\nQAEA\n"),
    ("two_queens", "4 1\nQAEQ\n"),
    ("unknown_character", "4 1\nQAEx\n"),
];

/// The input validator of a problem package.
pub fn input(problem: &Problem) -> String {
    let most = most_maps(problem.tests, problem.dialect);
    INPUT
        .replace("MOST_MAPS = 1\n", &format!("MOST_MAPS = {most}\n"))
        .replace("TERMINATOR = \"\"", &format!("TERMINATOR = {:?}", problem.dialect.terminator()))
}

/// Returns the arguments that make the [`input`] validator check a subtask's constraints.
pub fn constraint_arguments(constraints: &Constraints) -> String {
    let bounds = bounds(constraints).into_iter().zip(bounds(&Constraints::default()));
    let narrowed = bounds.filter(|(own, natural)| own != natural);
    let words =
        narrowed.map(|((name, range), _)| format!("{name}={}-{}", range.start(), range.end()));
    words.collect::<Vec<_>>().join(" ")
}

fn bounds(constraints: &Constraints) -> [(&'static str, RangeInclusive<usize>); 5] {
    [
        ("width", constraints.width()),
        ("height", constraints.height()),
        ("exits", constraints.exits()),
        ("walls", constraints.walls()),
        ("loops", constraints.loops()),
    ]
}

/// Returns the input validator for testlib. It also checks the constraints of each subtask.
pub fn testlib(problem: &Problem) -> String {
    let mut entries = String::new();
    for group in &problem.groups {
        let Some(constraints) = &group.constraints else { continue };
        let ranges =
            bounds(constraints).map(|(_, range)| format!("{{{}, {}}}", range.start(), range.end()));
        // A subtask's name is one word, so it needs no escaping.
        entries += &format!("    {{\"{}\", {{{}}}}},\n", group.name, ranges.join(", "));
    }
    let most = most_maps(problem.tests, problem.dialect);
    let has_zeros = problem.dialect == Dialect::Zero;
    TESTLIB
        .replace("MOST_MAPS = 1;", &format!("MOST_MAPS = {most};"))
        .replace("ENDS_IN_ZEROS = false;", &format!("ENDS_IN_ZEROS = {has_zeros};"))
        .replace("SUBTASKS = {\n", &format!("SUBTASKS = {{\n{entries}"))
}

/// Returns input files that the validator must reject, each with the name of its fault.
pub fn invalid_inputs(problem: &Problem) -> Vec<(&'static str, String)> {
    let file = |maps: &str| format!("{maps}{}", problem.dialect.terminator());
    let other_dialect = if problem.dialect == Dialect::Zero { Dialect::Eof } else { Dialect::Zero };
    let mut inputs = Vec::from(INVALID_MAPS.map(|(name, map)| (name, file(map))));
    inputs.extend([
        ("no_last_line_end", file(VALID_MAP).trim_end().into()),
        ("too_high", file(&format!("1 31\nQ\nA\n{}", "E\n".repeat(29)))),
        ("too_many_maps", file(&VALID_MAP.repeat(most_maps(problem.tests, problem.dialect) + 1))),
        ("wrong_ending", format!("{VALID_MAP}{}", other_dialect.terminator())),
    ]);
    inputs
}
