//! The programs that check a package's data, and inputs that they must reject.

use maltius_solver::Dialect;

use super::problem::Problem;

pub const ANSWER: &str = include_str!("../../assets/validators/answer.py");

/// For the dialect `single`.
const INPUT: &str = include_str!("../../assets/validators/input.py");

const VALID_MAP: &str = "3 1\nQAE\n";

/// Each has one fault, which its name gives.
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

pub fn input(problem: &Problem) -> String {
    INPUT
        .replace("MOST_MAPS = 1\n", &format!("MOST_MAPS = {}\n", problem.most_maps()))
        .replace("TERMINATOR = \"\"", &format!("TERMINATOR = {:?}", problem.dialect.terminator()))
}

/// Whole input files, by the name of their fault.
pub fn invalid_inputs(problem: &Problem) -> Vec<(&'static str, String)> {
    let file = |maps: &str| format!("{maps}{}", problem.dialect.terminator());
    let other_dialect = if problem.dialect == Dialect::Zero { Dialect::Eof } else { Dialect::Zero };
    let mut inputs = Vec::from(INVALID_MAPS.map(|(name, map)| (name, file(map))));
    inputs.extend([
        ("no_last_line_end", file(VALID_MAP).trim_end().into()),
        ("too_high", file(&format!("1 31\nQ\nA\n{}", "E\n".repeat(29)))),
        ("too_many_maps", file(&VALID_MAP.repeat(problem.most_maps() + 1))),
        ("wrong_ending", format!("{VALID_MAP}{}", other_dialect.terminator())),
    ]);
    inputs
}
