//! DMOJ's `init.yml`, and the archive of tests that it names.

use serde::Serialize;

use crate::files::Contents;
use crate::problem::{Packager, Problem};
use crate::profile::{Profile, Sharing, Unscored};
use crate::yaml::{self, List, Scalar};
use crate::{archive, solutions, statement};

const ARCHIVE: &str = "tests.zip";

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "dmoj",
        container: Some(ARCHIVE),
        sharing: Some(Sharing::Dependencies),
        unscored: Unscored::EndsJudging,
        is_scored_by_default: true,
        ..Profile::BARE
    },
    write,
};

/// The file `init.yml`.
#[derive(Default, Serialize)]
struct Config {
    archive: Scalar,
    test_cases: List<Entry>,
}

/// A single test, or a batch of tests.
#[derive(Default, Serialize)]
struct Entry {
    #[serde(skip_serializing_if = "Scalar::is_absent")]
    points: Scalar,
    #[serde(rename = "in", skip_serializing_if = "Scalar::is_absent")]
    input: Scalar,
    #[serde(skip_serializing_if = "Scalar::is_absent")]
    out: Scalar,
    /// The numbers of earlier batches, counted from 1.
    #[serde(skip_serializing_if = "List::is_empty")]
    dependencies: List<Scalar>,
    #[serde(skip_serializing_if = "Option::is_none")]
    batched: Option<List<Entry>>,
}

fn write(problem: &Problem, contents: &mut Contents) {
    let test = |&test: &usize| Entry {
        input: Scalar::from(&*problem.files[test].input).with_comment(&problem.tests[test].purpose),
        out: problem.files[test].answer.as_str().into(),
        ..Entry::default()
    };
    let entries = problem.groups_or_all().into_iter().map(|group| Entry {
        points: Scalar::integer(group.points).with_comment(&group.comment()),
        dependencies: List::numbers(&group.dependencies),
        batched: Some(List(group.listed.iter().map(test).collect())),
        ..Entry::default()
    });
    let config = Config { archive: ARCHIVE.into(), test_cases: List(entries.collect()) };
    let (seconds, kib) = (problem.seconds(), problem.limits.memory_mib * 1024);
    let limits =
        format!("# DMOJ keeps the limits on the problem's page: {seconds} s and {kib} KB.\n");
    contents.add("init.yml", limits + &yaml::write(&config));
    contents.add(ARCHIVE, archive::zip("", &problem.test_files()));
    statement::add_markdown(problem, contents, statement::markdown);
    solutions::add_as_notes(problem, contents);
}
