//! Scratch folders, and the locks that keep runs out of each other's way.

use std::ffi::OsStr;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::error::{SaveError, at};

const PREFIX: &str = ".maltius-";
/// The file in a scratch folder that its run keeps locked.
const SIGN_OF_LIFE: &str = "lock";
/// All that a scratch folder holds.
const CONTENTS: [&str; 3] = [SIGN_OF_LIFE, "new", "old"];

/// A run holds a folder's lock only while it moves files, which takes far less.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// A hidden, private folder for files on their way in or out, which is removed when dropped.
#[derive(Debug)]
pub struct Scratch {
    _sign_of_life: File,
    folder: TempDir,
}

impl Scratch {
    /// Makes one in `home`, whose [`lock`] the caller holds, and removes those of killed runs.
    pub fn new(home: &Path) -> io::Result<Scratch> {
        sweep(home);
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        // The whole error would name the temporary folder.
        let folder = builder.prefix(PREFIX).tempdir_in(home);
        let folder = folder.map_err(|error| io::Error::from(error.kind()))?;
        let sign_of_life = File::create(folder.path().join(SIGN_OF_LIFE))?;
        // Where files cannot be locked, no other run can take this one for dead either.
        let _ = sign_of_life.try_lock();
        Ok(Scratch { _sign_of_life: sign_of_life, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// A place for the file with this number, on its way in (`new`) or out (`old`).
    pub fn place(&self, way: &str, number: usize) -> io::Result<PathBuf> {
        let folder = self.path().join(way);
        fs::create_dir_all(&folder)?;
        Ok(folder.join(number.to_string()))
    }
}

/// Whether a file or folder has the name of something temporary of ours.
pub fn is_scratch(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
}

/// Removes the scratch folders in `home` whose runs are dead.
pub fn sweep(home: &Path) {
    let is_abandoned = |folder: &Path| -> io::Result<bool> {
        for entry in fs::read_dir(folder)? {
            let name = entry?.file_name();
            if !CONTENTS.iter().any(|own| name == *own) {
                return Ok(false);
            }
        }
        match File::options().write(true).open(folder.join(SIGN_OF_LIFE)) {
            Ok(sign_of_life) => Ok(sign_of_life.try_lock().is_ok()),
            Err(error) => Ok(error.kind() == io::ErrorKind::NotFound),
        }
    };
    for entry in fs::read_dir(home).into_iter().flatten().flatten() {
        if is_scratch(&entry.file_name()) && is_abandoned(&entry.path()).unwrap_or(false) {
            // What cannot be removed does no harm, and the next run tries again.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Keeps other runs from changing the folder's entries while the result lives. That is `None` on a
/// system that cannot lock a folder.
pub fn lock(folder: &Path) -> Result<Option<File>, SaveError> {
    let Ok(handle) = File::open(folder) else { return Ok(None) };
    let start = Instant::now();
    loop {
        match handle.try_lock() {
            Ok(()) => return Ok(Some(handle)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(_) if start.elapsed() > LONGEST_WAIT => return Err(SaveError::Busy(folder.into())),
            Err(_) => std::thread::sleep(Duration::from_millis(10)),
        }
    }
}

/// Moves each file. If one fails, those before it are undone.
pub fn move_all(moves: &[(PathBuf, PathBuf)]) -> Result<(), SaveError> {
    for (done, (from, to)) in moves.iter().enumerate() {
        let has_folder = to.parent().map_or(Ok(()), fs::create_dir_all);
        has_folder.and_then(|()| move_file(from, to)).map_err(|cause| {
            moves[..done].iter().rev().for_each(|(from, to)| _ = move_file(to, from));
            at(if to.iter().any(is_scratch) { from } else { to })(cause)
        })?;
    }
    Ok(())
}

/// Renames a file, or copies and removes it if it must go to another file system.
fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == io::ErrorKind::CrossesDevices && from.is_file() => {
            fs::copy(from, to).and_then(|_| fs::remove_file(from))
        }
        result => result,
    }
}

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
