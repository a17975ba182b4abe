//! Loads maps and test sets from files, folders and archives.
