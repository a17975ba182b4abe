//! Zip archives whose bytes depend only on the files in them.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use super::files::Files;

/// Makes an archive of the files, with `prefix` before each path.
pub fn zip(prefix: &str, files: &Files) -> Vec<u8> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    // HUSTOJ starts a problem when it meets this file, so it must come before the others.
    let mut files: Vec<_> = files.iter().collect();
    files.sort_by_key(|(path, _)| *path != "problem.yaml");
    let write = || -> ZipResult<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        let mut folders = BTreeSet::new();
        for (path, bytes) in files {
            // DOMjudge finds a solution that is a folder only through an entry for that folder.
            if let ["submissions", verdict, name, _, ..] = path.split('/').collect::<Vec<_>>()[..]
                && folders.insert((verdict, name))
            {
                let folder = format!("{prefix}submissions/{verdict}/{name}");
                archive.add_directory(folder, options.unix_permissions(0o755))?;
            }
            archive.start_file(format!("{prefix}{path}"), options)?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().expect("small files with distinct names always fit in an archive in memory")
}
