//! The files in a folder of solutions, without editors' backups and build products.

use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::error::BuildError;
use crate::executable::is_machine_code;
use crate::language::Language;
use crate::shell;

/// A folder with more sources than this is refused, since each is shown to its compiler.
const MOST_SOURCES: usize = 1000;

/// The names of backups, of build products, and of what editors and systems keep for themselves.
/// They are in small letters, and a `*` stands for any text.
const LEFTOVERS: &str = "*~ #*# .#* *.swp *.swo *.bak *.orig *.rej *.old *.save *.tmp *.autosave \
    a.out a.exe *.o *.obj *.gch *.pch *.class *.pyc *.pyo *.hi *.dyn_hi *.dyn_o *.rlib *.rmeta \
    *.pdb *.mdb *.ilk *.dsym __pycache__ cmakefiles cmake-build-* \
    .git* .hg* .svn .idea .vs .vscode .history .cph .*_cache .ipynb_checkpoints .editorconfig \
    .clang* .keep .ds_store ._* __macosx thumbs.db desktop.ini .maltius-*";

/// Whether some part of this relative path has the name of a backup, a build product, or a file
/// that an editor or a system keeps for itself.
pub fn is_leftover(path: &Path) -> bool {
    path.iter().any(|name| {
        let name = name.to_string_lossy().to_lowercase();
        LEFTOVERS.split(' ').any(|pattern| match pattern.split_once('*') {
            Some((start, end)) => name.strip_prefix(start).is_some_and(|it| it.ends_with(end)),
            None => name == pattern,
        })
    })
}

/// Whether a file with this name and these first bytes is a compiler's output.
pub fn is_compiled(file: &Path, head: &[u8]) -> bool {
    is_machine_code(head) || file.extension().is_some_and(|ending| ending == "jar")
}

/// What a folder holds at any depth, in the order of names. Links are followed.
#[derive(Debug, Default)]
pub struct Listing {
    /// The files in a language that we build.
    pub sources: Vec<PathBuf>,
    /// The other ordinary files.
    pub others: Vec<PathBuf>,
    /// What is never built or shipped: hidden files, compiled programs, pipes and the like.
    pub unusable: Vec<PathBuf>,
}

impl Listing {
    /// Lists a folder. A file is listed as itself, whatever its name is.
    pub fn of(folder: &Path) -> Result<Listing, BuildError> {
        let mut listing = Listing::default();
        let mut walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = walk.next() {
            let path = match &entry {
                Ok(entry) => entry.path().to_owned(),
                Err(error) => error.path().unwrap_or(folder).to_owned(),
            };
            let inner = path.strip_prefix(folder).unwrap_or(&path);
            let is_inside = inner != Path::new("");
            let is_hidden = inner.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
            let is_dropped = is_inside && (is_leftover(inner) || is_built_from_a_neighbour(&path));
            if is_dropped || is_hidden {
                if entry.is_ok_and(|entry| entry.file_type().is_dir()) {
                    walk.skip_current_dir();
                }
                listing.unusable.extend((!is_dropped).then_some(path));
                continue;
            }
            let kind = entry.map_err(|error| BuildError::reading(&path)(error.into()))?.file_type();
            let is_library = inner.iter().any(|name| name == "node_modules");
            if kind.is_dir() {
                continue;
            } else if !kind.is_file() || is_compiled_file(&path) {
                listing.unusable.push(path);
            } else if Language::of(&path).is_some() && !is_library {
                listing.sources.push(path);
            } else {
                listing.others.push(path);
            }
            if listing.sources.len() > MOST_SOURCES {
                let cause = format!("it is a folder of over {MOST_SOURCES} source files");
                return Err(BuildError::NoProgram { path: folder.into(), cause });
            }
        }
        Ok(listing)
    }

    /// The part of the listing that lies under this path.
    pub fn under(&self, path: &Path) -> Listing {
        let [sources, others, unusable] = [&self.sources, &self.others, &self.unusable]
            .map(|files| files.iter().filter(|file| file.starts_with(path)).cloned().collect());
        Listing { sources, others, unusable }
    }
}

fn is_compiled_file(file: &Path) -> bool {
    shell::head(file).is_some_and(|head| is_compiled(file, &head))
}

/// Whether this is a program that lies beside its source, or the output folder of Cargo or .NET.
fn is_built_from_a_neighbour(path: &Path) -> bool {
    let beside = |is_origin: &dyn Fn(&Path) -> bool| {
        let entries = fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten();
        entries.into_iter().any(|entry| is_origin(&entry.path()))
    };
    if path.is_dir() {
        let is_project = |file: &Path| file.extension().is_some_and(|ending| ending == "csproj");
        path.join("CACHEDIR.TAG").exists()
            || (path.ends_with("bin") || path.ends_with("obj")) && beside(&is_project)
    } else {
        is_compiled_file(path)
            && beside(&|file| Language::of(file).is_some() && file.file_stem() == path.file_stem())
    }
}

#[test]
fn backups_and_build_products_are_dropped_and_all_else_is_listed() {
    let root = tempfile::tempdir().unwrap();
    let names = "a.cpp a.cpp~ #a.cpp# .a.cpp.swp a.o A.class __pycache__/a.pyc .git/hook.sh \
                 target/CACHEDIR.TAG target/x.rs p.csproj obj/x.cs notes.txt .old.c a fast";
    for name in names.split(' ') {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, if name.contains('.') { "" } else { "\x7fELF\0" }).unwrap();
    }
    let Listing { sources, others, unusable } = Listing::of(root.path()).unwrap();
    let paths = |names: &[&str]| names.iter().map(|it| root.path().join(it)).collect::<Vec<_>>();
    assert_eq!(sources, paths(&["a.cpp"]));
    assert_eq!(others, paths(&["notes.txt", "p.csproj"]));
    assert_eq!(unusable, paths(&[".old.c", "fast"]));
}
