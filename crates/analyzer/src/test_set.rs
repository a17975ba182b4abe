//! Test sets on disk: inputs with their expected answers.
