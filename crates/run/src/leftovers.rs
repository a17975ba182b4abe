//! Editors' backups and build products. They are never solutions, nor parts of one.

use std::path::Path;

/// The names of such files and folders, in small letters. A `*` stands for any text.
const PATTERNS: &str = "*~ #*# .#* *.swp *.swo *.bak *.orig *.rej *.old *.save *.tmp *.autosave \
    a.out a.exe *.o *.obj *.gch *.pch *.class *.pyc *.pyo *.hi *.dyn_hi *.dyn_o *.rlib *.rmeta \
    *.pdb *.mdb *.ilk *.dsym __pycache__ cmakefiles cmake-build-* \
    .git* .hg* .svn .idea .vs .vscode .history .cph .*_cache .ipynb_checkpoints .editorconfig \
    .clang* .keep .ds_store ._* __macosx thumbs.db desktop.ini .maltius-*";

/// Whether some part of this relative path has the name of a backup, a build product, or a file
/// that an editor or a system keeps for itself.
pub fn is_leftover(path: &Path) -> bool {
    path.iter().any(|name| {
        let name = name.to_string_lossy().to_lowercase();
        PATTERNS.split(' ').any(|pattern| match pattern.split_once('*') {
            Some((start, end)) => name.strip_prefix(start).is_some_and(|it| it.ends_with(end)),
            None => name == pattern,
        })
    })
}
