//! Groups of tests that score together.

use maltius_solver::Map;

use super::problem::Case;

const FULL_SCORE: usize = 100;

pub struct Kind {
    pub name: &'static str,
    /// For the statement, in Markdown.
    pub promise: &'static str,
    /// Its score, unless another subtask is empty or needs more.
    share: usize,
    admits: fn(&Map) -> bool,
}

/// A test belongs to the first that admits all its maps.
static KINDS: [Kind; 3] = [
    Kind {
        name: "small",
        promise: "*W*, *H* ≤ 10",
        share: 30,
        admits: |map| map.size().width().max(map.size().height()) <= 10,
    },
    Kind {
        name: "one-exit",
        promise: "a map has exactly one exit",
        share: 20,
        admits: |map| map.layout().exits().len() == 1,
    },
    Kind { name: "general", promise: "no further promises", share: 50, admits: |_| true },
];

/// How a judge turns verdicts into points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scoring {
    /// A subtask gives its score if all its tests pass.
    BySubtask,
    /// Each test has a score, so a subtask needs a point for each.
    ByTest,
}

pub struct Subtask<'a> {
    pub kind: &'static Kind,
    pub score: usize,
    pub cases: Vec<&'a Case<'a>>,
}

pub fn kind_of(case: &Case) -> &'static Kind {
    let admits = |kind: &&Kind| case.test.maps.iter().all(kind.admits);
    KINDS.iter().find(admits).expect("the last kind admits every map")
}

/// The subtasks that have any tests. Their scores sum to 100.
pub fn group<'a>(cases: &'a [Case], scoring: Scoring) -> Vec<Subtask<'a>> {
    let subtask = |kind: &'static Kind| {
        let cases: Vec<_> = cases.iter().filter(|case| kind_of(case).name == kind.name).collect();
        let score = if scoring == Scoring::ByTest { cases.len() } else { 1 };
        (!cases.is_empty()).then_some(Subtask { kind, score, cases })
    };
    let mut subtasks: Vec<_> = KINDS.iter().filter_map(subtask).collect();
    for _ in subtasks.iter().map(|subtask| subtask.score).sum()..FULL_SCORE {
        let furthest_below_its_share =
            subtasks.iter_mut().min_by_key(|subtask| subtask.score * 1000 / subtask.kind.share);
        if let Some(subtask) = furthest_below_its_share {
            subtask.score += 1;
        }
    }
    subtasks
}
