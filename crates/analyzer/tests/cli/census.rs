//! Tests of census.
