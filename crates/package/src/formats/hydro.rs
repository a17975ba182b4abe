//! Hydro's test data: `1.in`, `1.out`, … and `config.yaml`.

use crate::files::Contents;
use crate::problem::{Case, Packager, Place, Problem};
use crate::profile::{Caps, HYDRO_TIME, Profile, Sharing};
use crate::{batches, solutions, text};

/// Hydro refuses to judge more tests than this.
const MOST_RUNS: usize = 100;
/// The Files page takes fewer files than this, except from the site's administrator.
const TOO_MANY_FILES: usize = 100;
const MOST_MEMORY_MIB: u64 = 512;

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "hydro",
        paths: |slot| ["in", "out"].map(|extension| format!("{}.{extension}", slot.number)),
        notes_folder: None,
        sharing: Some(Sharing::Dependencies),
        is_scored_by_default: true,
        caps: Caps { tests: Some(MOST_RUNS), summed_time: Some(HYDRO_TIME), ..Caps::HYDRO },
        ..Profile::BARE
    },
    write: |problem, contents| {
        add_test_data(problem, contents, "");
        solutions::add_as_notes(problem, contents);
    },
};

/// Adds the tests, and their list under `folder`.
pub fn add_test_data(problem: &Problem, contents: &mut Contents, folder: &str) {
    let (time, memory) = (problem.limits.time.as_millis(), problem.limits.memory_mib);
    let mut config = format!("time: {time}ms\nmemory: {memory}m\n");
    if warn_of_limits(problem, contents) {
        config += "time_limit_rate: {java: 1, kt.jvm: 1}\n";
        contents.warn(format!(
            "Hydro's double time for Java and Kotlin would take the limits of all tests past its \
             {HYDRO_TIME:?}, so config.yaml gives them no extra time"
        ));
    }
    let line = |case: &Case| {
        let Place { input, answer, .. } = &case.places[0];
        let [input, answer] = [input, answer].map(|path| &path[folder.len()..]);
        format!("  - {{input: {input}, output: {answer}}}  # {}\n", text::line(&case.test.purpose))
    };
    config += "subtasks:\n";
    for (index, batch) in problem.batches.iter().enumerate() {
        config += &format!("- score: {}  # {}\n  id: {}\n", batch.points, batch.name, index + 1);
        if !batch.needs.is_empty() {
            let ids: Vec<usize> = batch.needs.iter().map(|need| need + 1).collect();
            config += &format!("  if: {ids:?}\n");
        }
        config += "  type: min\n  cases:\n";
        config.extend(problem.listed(index).map(line));
    }
    if problem.batches.is_empty() {
        config += "- score: 100  # all\n  id: 1\n  type: min\n  cases:\n";
        config.extend(problem.cases.iter().map(line));
    }
    contents.add(format!("{folder}config.yaml"), config);
    contents.files.extend(problem.test_files());

    let files = 2 * problem.cases.len() + 1;
    if files >= TOO_MANY_FILES {
        contents.warn(format!(
            "the test data is {files} files, and Hydro's Files page takes under {TOO_MANY_FILES} \
             from anyone but the site's administrator; ask for at most {} tests",
            TOO_MANY_FILES / 2 - 1
        ));
    }
}

/// Warns of what a Hydro site with its default settings would not judge. Returns whether the
/// package is past the cap on time once Java's limits are doubled.
pub fn warn_of_limits(problem: &Problem, contents: &mut Contents) -> bool {
    let runs = batches::runs(&problem.batches).max(problem.cases.len());
    let (each, memory) = (problem.limits.time, problem.limits.memory_mib);
    let summed = each * runs as u32;
    let mut warn = |excess: String, remedy: &str| {
        contents.warn(format!("Hydro fails every submission {excess}; ask for {remedy}"));
    };
    if runs > MOST_RUNS {
        warn(format!("on over {MOST_RUNS} tests, and this package runs {runs}"), "fewer tests");
    }
    if summed > HYDRO_TIME {
        let excess = format!(
            "if the time limits sum to over {HYDRO_TIME:?}, as these {runs} runs of {each:?} do"
        );
        warn(excess, "fewer tests or a lower time limit");
    }
    if memory > MOST_MEMORY_MIB {
        warn(format!("if the memory limit is over {MOST_MEMORY_MIB} MiB"), "a lower one");
    }
    2 * summed > HYDRO_TIME
}
