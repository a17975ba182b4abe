//! Stress tests, benchmarks and grading, with mocks in place of real programs.

mod grading;
mod hints;
mod mock;
mod sample;
mod search;
mod shrinking;
mod steps;
mod timing;
