//! Every layout of a small board.
