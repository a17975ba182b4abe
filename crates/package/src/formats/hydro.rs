//! Hydro's test data: `1.in`, `1.out`, … and `config.yaml`.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::files::Contents;
use crate::problem::{Packager, Problem};
use crate::profile::{Caps, HYDRO_TIME, Profile, Sharing, Unscored};
use crate::yaml::{self, List, Scalar};
use crate::{groups, solutions, statement};

/// Hydro refuses to judge more tests than this.
pub const MOST_RUNS: usize = 100;
/// The Files page takes fewer files than this, except from the site's administrator.
const TOO_MANY_FILES: usize = 100;
pub const MOST_MEMORY_MIB: u64 = 512;

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "hydro",
        paths: |slot| ["in", "out"].map(|extension| format!("{}.{extension}", slot.number)),
        notes_folder: None,
        sharing: Some(Sharing::Dependencies),
        unscored: Unscored::GetsRemainder,
        is_scored_by_default: true,
        caps: Caps { tests: Some(MOST_RUNS), summed_time: Some(HYDRO_TIME), ..Caps::HYDRO },
        ..Profile::BARE
    },
    write: |problem, contents| {
        add_test_data(problem, contents, "");
        statement::add_markdown(problem, contents, statement::hydro_markdown);
        solutions::add_as_notes(problem, contents);
    },
};

/// The file `config.yaml`.
#[derive(Default, Serialize)]
struct Config {
    time: Scalar,
    memory: Scalar,
    /// The factor on the time limit for each language.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    time_limit_rate: BTreeMap<&'static str, u32>,
    subtasks: List<Subtask>,
}

#[derive(Default, Serialize)]
struct Subtask {
    score: Scalar,
    id: Scalar,
    #[serde(rename = "if", skip_serializing_if = "List::is_empty")]
    dependencies: List<Scalar>,
    #[serde(rename = "type")]
    aggregation: Scalar,
    cases: List<Entry>,
}

#[derive(Default, Serialize)]
struct Entry {
    input: Scalar,
    output: Scalar,
}

/// Adds the tests, and the file `config.yaml` under `folder`.
pub fn add_test_data(problem: &Problem, contents: &mut Contents, folder: &str) {
    let name = |path: &str| Scalar::from(&path[folder.len()..]);
    let entry = |&test: &usize| Entry {
        input: name(&problem.files[test].input).with_comment(&problem.tests[test].purpose),
        output: name(&problem.files[test].answer),
    };
    let subtasks = (1..).zip(problem.groups_or_all()).map(|(id, group)| Subtask {
        score: Scalar::integer(group.points).with_comment(&group.comment()),
        id: Scalar::Integer(id),
        dependencies: List::numbers(&group.dependencies),
        aggregation: "min".into(),
        cases: List(group.listed.iter().map(entry).collect()),
    });
    let mut config = Config {
        time: Scalar::Text(format!("{}ms", problem.limits.time.as_millis())),
        memory: Scalar::Text(format!("{}m", problem.limits.memory_mib)),
        time_limit_rate: BTreeMap::new(),
        subtasks: List(subtasks.collect()),
    };
    if warn_of_limits(problem, contents) {
        config.time_limit_rate.extend([("java", 1), ("kt.jvm", 1)]);
        contents.note(format!(
            "config.yaml gives Java and Kotlin no extra time. With Hydro's usual double time, the \
             tests together would exceed its limit of {HYDRO_TIME:?}."
        ));
    }
    contents.add(format!("{folder}config.yaml"), yaml::write(&config));
    contents.files.extend(problem.test_files());

    let files = 2 * problem.tests.len() + 1;
    // The import of a whole problem, whose test data has a folder, takes any number of files.
    if files >= TOO_MANY_FILES && folder.is_empty() {
        contents.warn(format!(
            "the test data has {files} files, but only a site administrator can upload \
             {TOO_MANY_FILES} or more to Hydro; set --tests to at most {}",
            TOO_MANY_FILES / 2 - 1
        ));
    }
}

/// Warns of what a Hydro site with its default settings would not judge. Returns whether the
/// package is past the cap on time once Java's limits are doubled.
pub fn warn_of_limits(problem: &Problem, contents: &mut Contents) -> bool {
    let runs = groups::runs(&problem.groups).max(problem.tests.len());
    let (each, memory) = (problem.limits.time, problem.limits.memory_mib);
    let summed = each * runs as u32;
    let mut warn = |excess: String, remedy: &str| {
        contents.warn(format!("Hydro fails every submission {excess}; lower {remedy}"));
    };
    if runs > MOST_RUNS {
        warn(
            format!("if there are over {MOST_RUNS} tests, and this package has {runs}"),
            "--tests",
        );
    }
    if summed > HYDRO_TIME {
        let excess = format!(
            "if the time limits sum to over {HYDRO_TIME:?}, and this package has {runs} tests of {each:?}"
        );
        warn(excess, "--tests or --time-limit");
    }
    if memory > MOST_MEMORY_MIB {
        warn(format!("if the memory limit is over {MOST_MEMORY_MIB} MiB"), "--memory-limit");
    }
    2 * summed > HYDRO_TIME
}
