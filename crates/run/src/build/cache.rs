//! The cache of builds, precompiled headers and compilers' logs. Each is kept in a folder that is
//! named by a hash of its inputs.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use tempfile::TempDir;

use crate::private::{make_private, private_folder, private_folder_in};

const DRAFT_PREFIX: &str = "draft-";
const KEY_LEN: usize = 40;
const HOUR: Duration = Duration::from_secs(60 * 60);

/// One part of the cache.
pub struct Cache {
    /// This is `None` if the user has no folder that can be written to.
    folder: Option<PathBuf>,
    /// Only this many of the latest entries are kept.
    kept: usize,
    /// An entry that was used within this time may still be in use, and so is never removed.
    in_use: Duration,
}

/// The folder of a finished build.
pub enum Stored {
    Cached(PathBuf),
    Temporary(TempDir),
}

/// The name of the build that is made from these parts.
pub fn key<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut hash = sha1_smol::Sha1::new();
    for part in parts {
        hash.update(&(part.len() as u64).to_le_bytes());
        hash.update(part);
    }
    hash.digest().to_string()
}

impl Cache {
    /// A static C++ program takes about 3 MB, and may run for hours.
    pub fn builds() -> Cache {
        Cache::open("builds", 200, 24 * HOUR)
    }

    /// A precompiled header takes over 100 MB, and is needed only during a build.
    pub fn headers() -> Cache {
        Cache::open("headers", 4, HOUR / 6)
    }

    pub fn logs() -> Cache {
        Cache::open("logs", 20, HOUR)
    }

    /// The part lies in `$MALTIUS_CACHE`, or else in the user's usual folder for caches. Other
    /// users cannot enter it.
    fn open(part: &str, kept: usize, in_use: Duration) -> Cache {
        let named = std::env::var_os("MALTIUS_CACHE").filter(|folder| !folder.is_empty());
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("maltius"));
        let folder = named.map(PathBuf::from).or_else(usual);
        let folder = folder.and_then(|folder| std::path::absolute(folder.join(part)).ok());
        Cache { folder: folder.filter(|folder| make_private(folder).is_ok()), kept, in_use }
    }

    /// The build with this key, which now counts as just used.
    pub fn find(&self, key: &str) -> Option<PathBuf> {
        let build = Some(self.folder.as_ref()?.join(key)).filter(|build| build.is_dir())?;
        let _ = File::open(&build).and_then(|folder| folder.set_modified(SystemTime::now()));
        Some(build)
    }

    /// An empty folder to build in.
    pub fn draft(&self) -> io::Result<TempDir> {
        self.draft_inside().map_or_else(private_folder, Ok)
    }

    /// An empty folder inside the cache, if the cache can be written to.
    pub fn draft_inside(&self) -> Option<TempDir> {
        private_folder_in(self.folder.as_ref()?, DRAFT_PREFIX).ok()
    }

    /// Renames a finished build to its key in one step, so that no process finds half a build.
    pub fn store(&self, draft: TempDir, key: &str) -> Stored {
        if let Some(folder) = &self.folder {
            // If this fails because another process stored the same build first, we use that build.
            let _ = fs::rename(draft.path(), folder.join(key));
            prune(folder, self.kept, SystemTime::now() - self.in_use);
        }
        self.find(key).map_or(Stored::Temporary(draft), Stored::Cached)
    }
}

impl Stored {
    pub fn into_temporary(self) -> Option<TempDir> {
        match self {
            Stored::Cached(_) => None,
            Stored::Temporary(folder) => Some(folder),
        }
    }

    pub fn path(&self) -> &Path {
        match self {
            Stored::Cached(path) => path,
            Stored::Temporary(folder) => folder.path(),
        }
    }
}

/// Removes abandoned drafts and all but the latest builds, if they were last used before `cutoff`.
fn prune(folder: &Path, kept: usize, cutoff: SystemTime) {
    let mut builds = Vec::new();
    let mut doomed = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let Ok(used) = entry.metadata().and_then(|metadata| metadata.modified()) else { continue };
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(DRAFT_PREFIX) {
            doomed.push((used, entry.path()));
        } else if name.len() == KEY_LEN && name.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            builds.push((used, entry.path()));
        }
    }
    builds.sort();
    doomed.extend(builds.into_iter().rev().skip(kept));
    for (_, path) in doomed.into_iter().filter(|(used, _)| *used < cutoff) {
        let _ = fs::remove_dir_all(path);
    }
}

#[test]
fn pruning_keeps_the_latest_builds_and_whatever_is_not_ours() {
    const KEPT: usize = 20;
    let folder = tempfile::tempdir().unwrap();
    let builds = (0..KEPT + 5).map(|number| key([&number.to_le_bytes()[..]]));
    for name in builds.chain(["draft-1".into(), "notes".into()]) {
        fs::create_dir(folder.path().join(name)).unwrap();
    }
    let count = || fs::read_dir(folder.path()).unwrap().count();
    prune(folder.path(), KEPT, SystemTime::now() - HOUR);
    assert_eq!(count(), KEPT + 7);
    prune(folder.path(), KEPT, SystemTime::now() + HOUR);
    assert_eq!(count(), KEPT + 1);
    assert!(folder.path().join("notes").exists());
}
