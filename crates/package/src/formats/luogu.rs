//! Luogu's test data: `1.in`, `1.out`, … and `config.yml`, and nothing else.

use super::hydro;
use crate::files::Contents;
use crate::problem::{Packager, Problem};
use crate::profile::{Caps, Profile, Sharing};
use crate::solutions;

pub const PACKAGER: Packager = Packager {
    profile: Profile {
        name: "luogu",
        sharing: Some(Sharing::Copies),
        // Scores are whole numbers, so beyond 100 tests some would count for nothing.
        caps: Caps { tests: Some(100), bytes: Some(50_000_000), ..Caps::NONE },
        ..hydro::PACKAGER.profile
    },
    write,
};

fn write(problem: &Problem, contents: &mut Contents) {
    let (time, memory) = (problem.limits.time.as_millis(), problem.limits.memory_mib * 1024);
    let entry = |input: &str, score: usize, id: usize| {
        format!(
            "{input}:\n  timeLimit: {time}\n  memoryLimit: {memory}\n  score: {score}\n  \
             subtaskId: {id}\n"
        )
    };
    let mut config = String::new();
    for (index, batch) in problem.batches.iter().enumerate() {
        for (rank, case) in problem.listed(index).enumerate() {
            config += &entry(&case.place_in(index).input, batch.points_of(rank), index + 1);
        }
        if (1..batch.listed.len()).contains(&(batch.points as usize)) {
            contents.warn(format!(
                "the subtask {} has more tests than points, so some of them carry none; set it to \
                 all or nothing on the site",
                batch.name
            ));
        }
    }
    if problem.batches.is_empty() {
        for (rank, case) in problem.cases.iter().enumerate() {
            config += &entry(&case.places[0].input, (100 + rank) / problem.cases.len(), 0);
        }
    }
    contents.add("config.yml", config);
    contents.files.extend(problem.test_files());
    solutions::add_as_notes(problem, contents);
}
