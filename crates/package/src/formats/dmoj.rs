//! DMOJ's `init.yml`, and the archive of tests that it names.

use serde::{Deserialize, Serialize};

use crate::files::Contents;
use crate::info::{InfoError, ListedSubtask, PackageInfo};
use crate::problem::{Packager, Problem};
use crate::profile::{Profile, Sharing};
use crate::root::{Root, between};
use crate::yaml::{self, List, Scalar};
use crate::{archive, solutions};
use maltius_work::units::{mebibytes, time};

const ARCHIVE: &str = "tests.zip";

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "dmoj",
        container: Some(ARCHIVE),
        sharing: Some(Sharing::Dependencies),
        is_scored_by_default: true,
        ..Profile::BARE
    },
    write,
};

/// The file `init.yml`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Config {
    archive: Scalar,
    /// The points of each entry that states none.
    #[serde(skip_serializing)]
    points: Scalar,
    test_cases: List<Entry>,
}

/// A single test, or a batch of tests.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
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
        points: Scalar::integer(group.points).with_comment(&group.name),
        dependencies: List::numbers(&group.dependencies),
        batched: Some(List(group.listed.iter().map(test).collect())),
        ..Entry::default()
    });
    let config = Config {
        archive: ARCHIVE.into(),
        test_cases: List(entries.collect()),
        ..Config::default()
    };
    let (seconds, kib) = (problem.seconds(), problem.limits.memory_mib * 1024);
    let limits =
        format!("# DMOJ keeps the limits on the problem's page: {seconds} s and {kib} KB.\n");
    contents.add("init.yml", limits + &yaml::write(&config));
    contents.add(ARCHIVE, archive::zip("", &problem.test_files()));
    solutions::add_as_notes(problem, contents);
}

pub fn read(root: &Root, info: &mut PackageInfo) -> Result<Vec<ListedSubtask>, InfoError> {
    let (source, config) = (root.text("init.yml")?, root.yaml::<Config>("init.yml")?);
    let limits = between(&source, "on the problem's page: ", " KB");
    if let Some((seconds, kib)) = limits.and_then(|limits| limits.split_once(" and ")) {
        (info.limits.time, info.limits.memory_mib) = (time(seconds, "s"), mebibytes(kib, "k"));
    }
    let archive = config.archive.text().unwrap_or_default();
    let (mut names, mut batch_number) = (yaml::comments(&source, "- ").into_iter(), 0);
    let subtask = |(number, entry): (usize, &Entry)| {
        batch_number += usize::from(entry.batched.is_some());
        let tests = entry.batched.as_ref().map_or(std::slice::from_ref(entry), |tests| &tests.0);
        let inputs = tests.iter().filter_map(|test| test.input.text());
        ListedSubtask {
            id: if entry.batched.is_some() { batch_number.to_string() } else { String::new() },
            name: names.next().flatten().unwrap_or(number.to_string()),
            points: entry.points.number().or(config.points.number()).unwrap_or(0.0),
            inputs: inputs.map(|input| format!("{archive}/{input}")).collect(),
            dependencies: entry.dependencies.texts(),
            is_summed: false,
        }
    };
    Ok((1..).zip(&config.test_cases.0).map(subtask).collect())
}
