//! Judging Queen's Case: wrong solvers, hard tests, stress-testing and judge packages.
//!
//! A hard test set, as the archive that DOMjudge imports:
//!
//! ```
//! use maltius_judge::Suite;
//! use maltius_judge::package::{Format, Package, PackageOptions};
//! use maltius_solver::Dialect;
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//!
//! let format: Format = "domjudge".parse()?;
//! let problem = PackageOptions::default();
//! let mut options = problem.suite_options(format, Dialect::Single);
//! (options.seed, options.tests) = (40917, Some(8));
//!
//! let suite = Suite::build(&options)?;
//! let package = Package::new(&suite, format, &problem)?;
//! package.save("queenscase.zip")?;
//! assert!(package.files.contains_key("data/secret/08.in"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Choose tests that fail wrong solutions | [`Suite`], and [`Included`] for maps of your own |
//! | Lay them out for a judge | [`package`] and [`subtasks`] |
//! | Check anyone's tests against each known [`Flaw`] | [`Audit`] |
//! | Find and shrink an input on which a program fails | [`stress`] |
//! | Time a program | [`mod@bench`] |
//! | Tell why a game ends as it does | [`explain()`] |
//! | Search for an extreme map | [`Hunt`] |

mod audit;
pub mod bench;
mod boundary;
mod coverage;
mod embedded;
mod explain;
mod flaws;
pub mod grade;
mod hunt;
mod include;
mod judges;
pub mod package;
mod stock;
pub mod stress;
pub mod subtasks;
mod suite;

pub use audit::{
    Advice, Aspect, Audit, AuditFinding, BestScore, Coverage, FindingKind, SlowFlaw, Submitted,
};
pub use embedded::sample;
pub use explain::{ExplainOptions, describe_play, explain, explain_with};
pub use flaws::{Failure, Flaw};
pub use hunt::{Budget, Goal, Hunt};
pub use include::{IncludeError, Included};
pub use judges::{Judge, Limits};
use maltius_solver::exact;
pub use maltius_work::{Cancel, Watch};
pub use suite::{
    Gap, HardInput, HardInputs, Repeat, Suite, SuiteError, SuiteOptions, Test, hard_inputs,
    hard_maps, slow_maps,
};
