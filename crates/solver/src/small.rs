//! Boards that fit in one word.
