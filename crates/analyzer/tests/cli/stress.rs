//! Tests of stress.
