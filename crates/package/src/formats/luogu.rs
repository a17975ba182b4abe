//! Luogu's test data: `1.in`, `1.out`, … and `config.yml`, and nothing else.

use std::collections::BTreeMap;

use serde::Serialize;

use super::hydro;
use crate::files::Contents;
use crate::problem::{Packager, Problem};
use crate::profile::{Caps, Profile, Sharing, Unscored};
use crate::yaml::{self, Scalar};
use crate::{solutions, statement};

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "luogu",
        sharing: Some(Sharing::Copies),
        unscored: Unscored::IsOrdinary,
        // Scores are whole numbers, so beyond 100 tests some would count for nothing. Hydro's default
        // number of tests leaves room for their copies.
        caps: Caps {
            tests: Some(100),
            default_tests: Caps::HYDRO.default_tests,
            bytes: Some(50_000_000),
            ..Caps::NONE
        },
        ..hydro::PACKAGER.profile
    },
    write,
};

/// The settings of one test. `config.yml` maps the name of each input file to these.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    time_limit: Scalar,
    memory_limit: Scalar,
    score: Scalar,
    subtask_id: Scalar,
}

fn write(problem: &Problem, contents: &mut Contents) {
    // Each entry is written by itself, so that the entries keep their order.
    let entry = |input: &str, score: usize, id: usize| {
        let entry = Entry {
            time_limit: Scalar::integer(problem.limits.time.as_millis()),
            memory_limit: Scalar::integer(problem.limits.memory_mib * 1024),
            score: Scalar::integer(score),
            subtask_id: Scalar::integer(id),
        };
        yaml::write(&BTreeMap::from([(input, entry)]))
    };
    let mut config = String::new();
    for (index, group) in problem.groups.iter().enumerate() {
        config += &format!("# subtask {} {}\n", index + 1, group.comment());
        let mut own: Vec<_> = problem.files.iter().filter(|it| it.group == Some(index)).collect();
        own.sort_by_key(|files| files.test);
        for files in own {
            config += &entry(&files.input, group.points_of(files.test), index + 1);
        }
        if (1..group.listed.len()).contains(&(group.points as usize)) {
            contents.warn(format!(
                "the subtask {} has more tests than points, so some tests are worth 0; set its \
                 scoring to all or nothing on Luogu's site",
                group.name
            ));
        }
    }
    if problem.groups.is_empty() {
        for (rank, files) in problem.files.iter().enumerate() {
            config += &entry(&files.input, (100 + rank) / problem.tests.len(), 0);
        }
    }
    contents.add("config.yml", config);
    contents.files.extend(problem.test_files());
    statement::add_markdown(problem, contents, statement::markdown);
    solutions::add_as_notes(problem, contents);
}
