//! The settings that are read from a package, and the scoring that its subtasks amount to.

use std::collections::{BTreeSet, HashMap};

use maltius_sets::LoadError;
use maltius_solver::Dialect;

use maltius_run::{LimitOverrides, Submission};
use maltius_suite::subtasks::{Group, Scoring};

/// The settings that a package holds beside its tests. They are all empty for a folder of bare
/// tests.
#[derive(Clone, Debug, Default)]
pub struct PackageInfo {
    /// The limits on time and memory that the package states.
    pub limits: LimitOverrides,
    /// The dialect that the package's manifest states. Without a manifest, it must be guessed from
    /// the tests.
    pub dialect: Option<Dialect>,
    /// The subtasks as the package's configuration has them, with indices into the set's tests.
    pub scoring: Option<Scoring>,
    /// The package's own solutions, the right ones first.
    pub solutions: Vec<Submission>,
    /// A warning for each part of the package that could not be used.
    pub warnings: Vec<String>,
}

/// Why a package's files could not be read.
#[derive(Debug, thiserror::Error)]
pub enum InfoError {
    /// A file could not be read at all.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A file is not the YAML or XML that its name promises.
    #[error("cannot read {file}: {cause}")]
    Malformed {
        /// The file's path, through any archive.
        file: String,
        /// What is wrong with it.
        cause: String,
    },
}

/// A subtask as a package lists it.
#[derive(Default)]
pub struct ListedSubtask {
    /// The name by which other subtasks refer to this one.
    pub id: String,
    pub name: String,
    pub points: f64,
    /// The paths of its inputs, from the package's root.
    pub inputs: Vec<String>,
    /// The ids of the subtasks that it depends on.
    pub dependencies: Vec<String>,
    /// Whether each test earns its share of the points by itself.
    pub is_summed: bool,
}

/// Works out which tests each subtask requires. `index_of` finds an input file among the tests. The
/// error is the path of a listed input that is not there.
pub fn scoring<'a>(
    listings: &'a [ListedSubtask],
    index_of: impl Fn(&str) -> Option<usize>,
) -> Result<Option<Scoring>, &'a str> {
    let by_id: HashMap<&str, &ListedSubtask> =
        listings.iter().map(|it| (it.id.as_str(), it)).collect();
    let indices = |listing: &'a ListedSubtask| -> Result<Vec<usize>, &str> {
        listing.inputs.iter().map(|path| index_of(path).ok_or(path.as_str())).collect()
    };
    let mut groups = Vec::new();
    for listing in listings.iter().filter(|it| it.points > 0.0 && !it.inputs.is_empty()) {
        let (mut needed, mut seen) = (BTreeSet::new(), BTreeSet::from([&listing.id]));
        let mut waiting: Vec<&String> = listing.dependencies.iter().collect();
        while let Some(id) = waiting.pop() {
            if let Some(&other) = by_id.get(id.as_str()).filter(|_| seen.insert(id)) {
                needed.extend(indices(other)?);
                waiting.extend(&other.dependencies);
            }
        }
        let own = indices(listing)?;
        let parts = own.chunks(if listing.is_summed { 1 } else { own.len() });
        let count = parts.len();
        groups.extend((1..).zip(parts).map(|(number, part)| Group {
            name: match count {
                1 => listing.name.clone(),
                _ => format!("{}.{number}", listing.name),
            },
            points: listing.points / count as f64,
            tests:
                needed.iter().chain(part).copied().collect::<BTreeSet<_>>().into_iter().collect(),
        }));
    }
    // Some formats demand a group, so our packages without subtasks have one group named `all`.
    let is_unscored = matches!(&groups[..], [only] if only.name == "all") || groups.is_empty();
    Ok((!is_unscored).then_some(Scoring { groups }))
}
