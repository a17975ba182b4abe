//! Running other people's programs, and finding the inputs that break them.
