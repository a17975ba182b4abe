//! DMOJ's `init.yml`, and the archive of tests that it names.

use crate::files::Contents;
use crate::problem::{Case, Packager, Place, Problem};
use crate::profile::{Profile, Sharing};
use crate::{archive, solutions, text};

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

fn write(problem: &Problem, contents: &mut Contents) {
    let mut config = format!(
        "# DMOJ keeps the limits on the problem's page: {} s and {} KB.\n\
         archive: {ARCHIVE}\ntest_cases:\n",
        problem.seconds(),
        problem.limits.memory_mib * 1024
    );
    for (index, batch) in problem.batches.iter().enumerate() {
        config += &format!("- points: {}  # {}\n", batch.points, batch.name);
        if !batch.needs.is_empty() {
            let numbers: Vec<usize> = batch.needs.iter().map(|need| need + 1).collect();
            config += &format!("  dependencies: {numbers:?}\n");
        }
        config += "  batched:\n";
        config.extend(problem.listed(index).map(line));
    }
    if problem.batches.is_empty() {
        config += "- points: 100  # all\n  batched:\n";
        config.extend(problem.cases.iter().map(line));
    }
    contents.add("init.yml", config);
    contents.add(ARCHIVE, archive::zip("", &problem.test_files()));
    solutions::add_as_notes(problem, contents);
}

fn line(case: &Case) -> String {
    let Place { input, answer, .. } = &case.places[0];
    format!("  - {{in: {input}, out: {answer}}}  # {}\n", text::line(&case.test.purpose))
}
