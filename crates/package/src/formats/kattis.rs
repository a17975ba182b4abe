//! The legacy problem package, which Kattis and `verifyproblem` take.

use super::problem_package;
use crate::files::Contents;
use crate::problem::{Packager, Problem, folder_of};
use crate::profile::{Profile, Sharing};
use crate::{text, validators};

/// How the scores of the groups under `data/` add up: the sample counts for nothing, and a solution
/// that passes any subtask is accepted with the sum of its points.
const GRADING: [(&str, &str); 3] = [
    ("", "range: 0 100\ngrader_flags: ignore_sample\n"),
    ("sample/", "range: 0 0\naccept_score: 0\ngrader_flags: first_error\n"),
    ("secret/", "range: 0 100\ngrader_flags: first_error accept_if_any_accepted\n"),
];

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "kattis",
        sharing: Some(Sharing::Folders),
        ..problem_package::PROFILE
    },
    write,
};

fn write(problem: &Problem, contents: &mut Contents) {
    let mut config = String::new();
    if let Some(author) = &problem.author {
        config += &format!("author: {}\n", text::yaml(author));
        if author.contains('&') {
            contents
                .warn("`verifyproblem` refuses `&` in an author's name: put commas between names");
        }
    }
    if !problem.batches.is_empty() {
        config += "type: scoring\ngrading:\n  show_test_data_groups: true\n";
        add_groups(problem, contents);
    }
    config += "validator_flags: case_sensitive\n";
    contents.add("problem.yaml", problem_package::config(problem, &config));
    // This version has no key for the time limit.
    contents.add(".timelimit", problem.seconds() + "\n");
    problem_package::write(problem, contents, "problem_statement", "desc", text::line);
}

fn add_groups(problem: &Problem, contents: &mut Contents) {
    for (folder, rules) in GRADING {
        contents
            .add(format!("data/{folder}testdata.yaml"), format!("on_reject: continue\n{rules}"));
    }
    for (index, batch) in problem.batches.iter().enumerate() {
        let (folder, name, points) =
            (folder_of(index, &problem.batches), &batch.name, batch.points);
        let mut rules = format!(
            "accept_score: {points}  # {name}\nrange: 0 {points}\non_reject: break\n\
             grader_flags: min\n"
        );
        let promise = batch.promise.as_ref().map(validators::promise_arguments);
        if let Some(arguments) = promise.filter(|arguments| !arguments.is_empty()) {
            rules += &format!("input_validator_flags: {arguments}\n");
        }
        contents.add(format!("data/secret/{folder}/testdata.yaml"), rules);
    }
    // `verifyproblem` warns of equal inputs unless all but one are links.
    for (own, copies) in problem.cases.iter().filter_map(|case| case.places.split_first()) {
        for copy in copies {
            contents.links.insert(copy.input.clone(), own.input.clone());
            contents.links.insert(copy.answer.clone(), own.answer.clone());
        }
    }
}
