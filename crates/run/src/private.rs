//! Temporary folders that other users cannot look into.

use std::io;
use std::path::Path;

use tempfile::TempDir;

/// Makes a temporary folder that only this user can enter, for solutions and their builds.
pub fn private_folder() -> io::Result<TempDir> {
    private_folder_in(&std::env::temp_dir(), "maltius-")
}

pub(crate) fn private_folder_in(parent: &Path, prefix: &str) -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix(prefix).tempdir_in(parent)
}

/// Makes a folder if it is missing, and closes it to other users. This fails if another user owns
/// the folder.
pub(crate) fn make_private(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    #[cfg(unix)]
    std::fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}
