//! What a suite had too few tests for.

use maltius_work::words::{counted, listed_briefly};

use crate::corpus::MAPS_IN_A_SET;

/// A warning names this many flaws or subtasks of each kind.
const MOST_NAMED: usize = 5;

/// Something that a [`Suite`](crate::Suite) leaves uncovered. The gravest sorts first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// The flaw with this name passes every test.
    Passes(&'static str),
    /// The subtask with this name has no test but the sample.
    BareSubtask(String),
    /// The flaw with this name fails on only one or two maps.
    SeldomFails(&'static str),
    /// There was room for only this many of the maps that cover the mistakes that no one has
    /// listed.
    FewHardMaps(usize),
}

/// Words the gaps as a message with one line for each kind, if there are any.
pub(super) fn warning(gaps: &[Gap]) -> Option<String> {
    let (mut passing, mut subtasks, mut seldom) = (Vec::new(), Vec::new(), Vec::new());
    let mut hard_maps = String::new();
    for gap in gaps {
        match gap {
            Gap::Passes(flaw) => passing.push(*flaw),
            Gap::BareSubtask(name) => subtasks.push(name),
            Gap::SeldomFails(flaw) => seldom.push(*flaw),
            Gap::FewHardMaps(count) => {
                hard_maps = format!(
                    "\n  The tests have room for {}, and good coverage needs about {MAPS_IN_A_SET}.",
                    counted(*count as u64, "hard map")
                );
            }
        }
    }
    let lists = [
        ("Known wrong solutions that pass all tests", listed_briefly(passing, MOST_NAMED)),
        ("Subtasks that have no test of their own", listed_briefly(subtasks, MOST_NAMED)),
        (
            "Known wrong solutions that fail on only one or two maps",
            listed_briefly(seldom, MOST_NAMED),
        ),
    ];
    let lists = lists.iter().filter(|(_, names)| !names.is_empty());
    let lines: String = lists.map(|(title, names)| format!("\n  {title}: {names}.")).collect();
    (!gaps.is_empty()).then(|| {
        format!(
            "these tests leave some mistakes uncovered, so raise --tests if you can:{lines}{hard_maps}\n  \
             To see what is missing, run `maltius audit` on the tests."
        )
    })
}
