//! The binary, run as its user would run it.

mod analyze;
mod bench;
mod census;
mod counted_once;
mod drafts;
mod explain;
mod files;
mod generate;
mod grade;
mod groups;
mod manual;
mod merge;
mod moves;
mod outcome;
mod outputs;
mod play;
mod released;
mod report;
mod setters;
mod solve;
mod special_files;
mod stress;
mod suite;
mod support;
mod sweeps;
mod validate;
