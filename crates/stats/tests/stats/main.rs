//! The tests of the statistics. They are one program, so that only one is linked.

mod intervals;
mod summaries;
