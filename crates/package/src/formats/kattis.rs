//! The legacy problem package, which Kattis and `verifyproblem` take.

use serde_json::json;

use super::problem_package::{self, LegacyGroup};
use crate::files::Contents;
use crate::problem::{Packager, Problem, folder_of};
use crate::profile::{Profile, Sharing};
use crate::validators;
use crate::yaml::{self, Scalar};

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "kattis",
        sharing: Some(Sharing::Folders),
        ..problem_package::PROFILE
    },
    write,
};

fn write(problem: &Problem, contents: &mut Contents) {
    let mut config = problem_package::config(problem);
    if let Some(author) = &problem.author {
        config.author = author.as_str().into();
        if author.contains('&') {
            contents
                .warn("`verifyproblem` refuses `&` in an author's name: put commas between names");
        }
    }
    if !problem.groups.is_empty() {
        config.kind = "scoring".into();
        config.grading = json!({ "show_test_data_groups": true });
        add_groups(problem, contents);
    }
    config.validator_flags = "case_sensitive".into();
    contents.add("problem.yaml", yaml::write(&config));
    // This version has no key for the time limit.
    contents.add(".timelimit", problem.seconds() + "\n");
    problem_package::write(problem, contents, "problem_statement", "desc", |purpose| {
        purpose + "\n"
    });
    for (language, pdf) in &problem.statements.pdfs {
        contents.add(format!("problem_statement/problem.{language}.pdf"), pdf.clone());
    }
}

fn add_groups(problem: &Problem, contents: &mut Contents) {
    // These are the folders above the subtasks, each with its highest score and its grader's flags.
    // A solution that passes any subtask is accepted with the sum of its points.
    let total: u32 = problem.groups.iter().map(|group| group.points).sum();
    for (folder, most, flags) in [
        ("", total, "ignore_sample"),
        ("sample/", 0, "first_error"),
        ("secret/", total, "first_error accept_if_any_accepted"),
    ] {
        let rules = LegacyGroup {
            accept_score: if most == 0 { Scalar::Integer(0) } else { Scalar::Absent },
            range: Scalar::Text(format!("0 {most}")),
            on_reject: "continue".into(),
            grader_flags: flags.into(),
            input_validator_flags: Scalar::Absent,
        };
        contents.add(format!("data/{folder}testdata.yaml"), yaml::write(&rules));
    }
    for (index, group) in problem.groups.iter().enumerate() {
        let flags = group.constraints.as_ref().map(validators::constraint_arguments);
        let rules = LegacyGroup {
            accept_score: Scalar::integer(group.points).with_comment(&group.name),
            range: Scalar::Text(format!("0 {}", group.points)),
            on_reject: "break".into(),
            grader_flags: "min".into(),
            input_validator_flags: flags
                .filter(|it| !it.is_empty())
                .map(Scalar::Text)
                .unwrap_or_default(),
        };
        let folder = folder_of(index, &problem.groups);
        contents.add(format!("data/secret/{folder}/testdata.yaml"), yaml::write(&rules));
    }
    // `verifyproblem` warns of equal inputs unless all but one are links.
    for copy in problem.copies() {
        let original = &problem.files[copy.test];
        contents.links.insert(copy.input.clone(), original.input.clone());
        contents.links.insert(copy.answer.clone(), original.answer.clone());
    }
}
