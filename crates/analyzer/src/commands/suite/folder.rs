//! A folder whose earlier suite is replaced whole or not at all.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use maltius_judge::package::{Files, Format, Manifest};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::interrupt;
use crate::paths::{folder_of, follow_links, walk_error, writable_home};

const SCRATCH_PREFIX: &str = ".maltius-";

/// Far more than any manifest of ours.
const MOST_MANIFEST_BYTES: u64 = 16 << 20;

pub struct Folder {
    path: PathBuf,
    /// Where the manifest is if the earlier suite's format has no place for it.
    manifest_beside: PathBuf,
    /// Holds `new` until the commit, and `old` after it.
    scratch: TempDir,
}

impl Folder {
    /// Fails unless the folder is missing, empty, or holds only an earlier suite.
    pub fn open(path: &Path, manifest_beside: PathBuf) -> Result<Folder> {
        if path.exists() && !path.is_dir() {
            bail!(
                "{} is a file; --out takes a folder, or a name that ends in .zip",
                path.display()
            );
        }
        check_contents(path, &manifest_beside)?;
        let open = || -> Result<Folder> {
            // Without a trailing slash, a link whose target is missing can be followed.
            let path: PathBuf = path.components().collect();
            let path = follow_links(&path)?.unwrap_or(path);
            // A folder that is there stays: it may be a mount point, or a shell's own.
            let home = writable_home(&path)?;
            let scratch = interrupt::track(|| {
                tempfile::Builder::new().prefix(SCRATCH_PREFIX).tempdir_in(home)
            })?;
            Ok(Folder { path, manifest_beside, scratch })
        };
        open().with_context(|| cannot_write(path))
    }

    /// Writes the files out of sight.
    pub fn draft(&self, files: &Files) -> Result<()> {
        for (name, bytes) in files {
            // Ctrl-C must not remove the scratch folder while this makes it again.
            let _uninterrupted = interrupt::postpone();
            let path = self.scratch.path().join("new").join(name);
            (fs::create_dir_all(folder_of(&path)).and_then(|()| fs::write(&path, bytes)))
                .with_context(|| cannot_write(&self.path.join(name)))?;
        }
        Ok(())
    }

    /// Puts the draft in the earlier suite's place.
    pub fn commit(self) -> Result<()> {
        // Someone may have added a file since the start.
        check_contents(&self.path, &self.manifest_beside)?;
        let _uninterrupted = interrupt::postpone();
        self.moves().and_then(|moves| move_all(&moves)).with_context(|| cannot_write(&self.path))
    }

    fn moves(&self) -> io::Result<Vec<(PathBuf, PathBuf)>> {
        let [new, old] = ["new", "old"].map(|name| self.scratch.path().join(name));
        if !self.path.exists() {
            fs::create_dir_all(folder_of(&self.path))?;
            return Ok(vec![(new, self.path.clone())]);
        }
        fs::create_dir(&old)?;
        let mut moves = Vec::new();
        for (from, to) in [(&self.path, &old), (&new, &self.path)] {
            let names = fs::read_dir(from)?.map(|entry| Ok(entry?.file_name()));
            let names: Vec<OsString> = names.collect::<io::Result<_>>()?;
            let names = names.iter().filter(|name| !is_litter(name));
            moves.extend(names.map(|name| (from.join(name), to.join(name))));
        }
        Ok(moves)
    }
}

/// If one fails, those before it are undone.
fn move_all(moves: &[(PathBuf, PathBuf)]) -> io::Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        fs::rename(from, to).inspect_err(|_| {
            moves[..done].iter().rev().for_each(|(from, to)| _ = fs::rename(to, from));
        })?;
    }
    Ok(())
}

fn check_contents(folder: &Path, manifest_beside: &Path) -> Result<()> {
    if !folder.exists() {
        return Ok(());
    }
    let inside = Format::ALL.iter().filter_map(|format| Some(folder.join(format.manifest_path()?)));
    let manifest = (inside.chain([manifest_beside.into()]))
        .filter(|path| path.is_file())
        .find_map(|path| Manifest::read(File::open(path).ok()?.take(MOST_MANIFEST_BYTES)));

    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_litter(entry.file_name())) {
        let entry = entry.map_err(walk_error)?;
        let path = entry.path().strip_prefix(folder)?;
        if !manifest.as_ref().is_some_and(|manifest| manifest.covers(path)) {
            bail!(
                "{} holds {path:?}, which is no part of an earlier suite; move it away, or choose a new folder",
                folder.display()
            );
        }
    }
    Ok(())
}

/// What file managers leave behind, and our own scratch folders.
fn is_litter(name: &OsStr) -> bool {
    name == ".DS_Store"
        || name == "Thumbs.db"
        || name.as_encoded_bytes().starts_with(SCRATCH_PREFIX.as_bytes())
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_fails_undoes_those_before_it() {
        let folder = tempfile::tempdir().unwrap();
        let [a, b, c, missing] = ["a", "b", "c", "missing"].map(|name| folder.path().join(name));
        fs::write(&a, "old").unwrap();
        fs::write(&c, "new").unwrap();
        let moves = [(a.clone(), b.clone()), (c.clone(), a.clone()), (missing, c)];
        assert!(move_all(&moves).is_err());
        assert_eq!(fs::read_to_string(a).unwrap(), "old");
        assert!(!b.exists());
    }
}
