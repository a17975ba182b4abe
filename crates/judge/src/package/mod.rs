//! A suite as the files that a judge imports.
