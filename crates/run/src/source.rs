//! Finding the files of a program.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use maltius_work::words::{listed, shown};
use walkdir::WalkDir;

use crate::error::BuildError;
use crate::language::Language;
use crate::shell;

const HEADER_ENDINGS: [&str; 6] = ["h", "hpp", "hh", "hxx", "inc", "inl"];
/// A folder with more files than this is not taken for a solution, since it is slow to read.
const MOST_FILES: usize = 1000;

/// The files on disk that make one program: a file with those that it brings in, or a folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    path: PathBuf,
    language: Language,
    /// The file where the program starts comes first.
    files: Vec<PathBuf>,
    /// The files that a compiler is given, with the same one first.
    units: Vec<PathBuf>,
    /// The flags that a package states for this program.
    pub flags: Vec<String>,
}

/// Whether the first word of a command names a source to build. Otherwise it names something to run
/// as it is, such as a script that can start itself or a program on the `PATH`.
pub fn names_a_source(word: impl AsRef<Path>) -> bool {
    let path = word.as_ref();
    let is_runnable = || which::which(path).is_ok();
    match shell::head(path) {
        Some(head) => Language::of(path).is_some() && !(head.starts_with(b"#!") && is_runnable()),
        None => path.is_dir() && !is_runnable(),
    }
}

/// Walks through a folder in the order of names. It follows links, and passes over hidden files.
pub fn visible_entries(
    folder: &Path,
) -> impl Iterator<Item = Result<walkdir::DirEntry, walkdir::Error>> {
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    walk.filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
    })
}

impl Source {
    /// Finds the files of the program in this file or folder.
    pub fn open(path: impl Into<PathBuf>) -> Result<Source, BuildError> {
        let path = path.into();
        match fs::metadata(&path) {
            Err(cause) => Err(BuildError::Read { path, cause }),
            Ok(metadata) if metadata.is_dir() => Source::of_folder(path),
            Ok(metadata) if metadata.is_file() => Source::of_file(path),
            Ok(_) => {
                let cause = "it is a pipe, a socket or a device, and not an ordinary file".into();
                Err(BuildError::NoProgram { path, cause })
            }
        }
    }

    /// The files in a folder, at any depth, at which a program starts. The folder is one program if
    /// there is one such file, and a collection of programs if there are more.
    pub fn entry_points(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, BuildError> {
        Ok(entry_points(&code_in(folder.as_ref())?))
    }

    /// The file or folder, as it was named.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The language of the file where the program starts.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The files that the program seems to be made of, judging by its text. It starts in the first.
    /// `Builder::files_of` asks the compiler instead.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The files that a compiler is given. The program starts in the first.
    pub fn units(&self) -> &[PathBuf] {
        &self.units
    }

    /// The flags that the sources carry in comments.
    pub fn flags_in_comments(&self) -> Vec<String> {
        let texts = self.units.iter().filter_map(|file| fs::read(file).ok());
        texts.flat_map(|text| crate::flags_in_comment(&text)).collect()
    }

    fn of_file(path: PathBuf) -> Result<Source, BuildError> {
        let Some(language) = Language::of(&path) else {
            let endings = Language::all().flat_map(|it| it.endings().next());
            let endings = listed(endings.map(|ending| format!(".{ending}")), "or");
            let cause = format!("its name does not end in {endings}");
            return Err(BuildError::NoProgram { path, cause });
        };
        let files = with_imports(vec![path.clone()]);
        // C's `#include` has already put the other files into the first.
        let is_unit = |file: &&PathBuf| {
            **file == path || !language.is_c_family() && Language::of(file) == Some(language)
        };
        let units = files.iter().filter(is_unit).cloned().collect();
        Ok(Source { path, language, files, units, flags: Vec::new() })
    }

    fn of_folder(path: PathBuf) -> Result<Source, BuildError> {
        let code = code_in(&path)?;
        let entries = entry_points(&code);
        let is_main = |file: &&PathBuf| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
            stem.trim_matches('_') == "main" && file.parent() == Some(&path)
        };
        let entry = match &entries[..] {
            [only] => Some(only),
            // A source with no `main` is accepted here. Its compiler will report the error.
            [] => code.iter().find(|file| Language::of(file).is_some()),
            _ => entries.iter().find(is_main),
        };
        let Some((entry, language)) = entry.and_then(|it| Some((it.clone(), Language::of(it)?)))
        else {
            let some = listed(entries.iter().take(2).map(|file| shown(file)), "and");
            let cause = match entries.len() {
                0 => "it is a folder with no source file".into(),
                count => format!("it is a folder of {count} programs, such as {some}; name one"),
            };
            return Err(BuildError::NoProgram { path, cause });
        };

        let others = code.into_iter().filter(|file| *file != entry && !entries.contains(file));
        let own: Vec<_> = [entry.clone()].into_iter().chain(others).collect();
        let included: Vec<_> = match language.is_c_family() {
            true => own.iter().flat_map(|file| imports_of(file)).collect(),
            false => Vec::new(),
        };
        let is_unit = |file: &&PathBuf| {
            **file == entry || Language::of(file) == Some(language) && !included.contains(file)
        };
        let units = own.iter().filter(is_unit).cloned().collect();
        Ok(Source { path, language, files: with_imports(own), units, flags: Vec::new() })
    }
}

fn is_code(file: &Path) -> bool {
    let is_header = HEADER_ENDINGS.iter().any(|&ending| file.extension() == Some(ending.as_ref()));
    (is_header || Language::of(file).is_some()) && file.is_file()
}

/// The sources and headers in a folder, at any depth, but for hidden ones.
fn code_in(folder: &Path) -> Result<Vec<PathBuf>, BuildError> {
    let mut code = Vec::new();
    for entry in visible_entries(folder) {
        let entry = entry.map_err(|error| BuildError::Read {
            path: error.path().unwrap_or(folder).into(),
            cause: error.into(),
        })?;
        code.extend(Some(entry.into_path()).filter(|file| is_code(file)));
        if code.len() > MOST_FILES {
            let cause = format!("it is a folder of over {MOST_FILES} source files");
            return Err(BuildError::NoProgram { path: folder.into(), cause });
        }
    }
    Ok(code)
}

/// Returns the files that define `main`. In a language without `main`, it returns the files that no
/// other file imports.
fn entry_points(code: &[PathBuf]) -> Vec<PathBuf> {
    let imported: BTreeSet<_> = code.iter().flat_map(|file| imports_of(file)).collect();
    let is_entry = |file: &&PathBuf| {
        Language::of(file).is_some_and(|language| match language.0.has_main {
            true => defines_main(file),
            false => !imported.contains(*file) && !file.ends_with("__init__.py"),
        })
    };
    code.iter().filter(is_entry).cloned().collect()
}

fn defines_main(file: &Path) -> bool {
    let text = text_of(file);
    text.match_indices("main").any(|(at, word)| {
        let is_word = !text[..at].ends_with(|before: char| is_in_name(before) || before == '.');
        is_word && text[at + word.len()..].trim_start().starts_with('(')
    })
}

/// The files, followed by all that they bring in, directly or not.
fn with_imports(mut files: Vec<PathBuf>) -> Vec<PathBuf> {
    let real = |file: &PathBuf| fs::canonicalize(file).unwrap_or_else(|_| file.clone());
    let mut seen: BTreeSet<_> = files.iter().map(real).collect();
    let mut next = 0;
    while let Some(file) = files.get(next) {
        let imports = imports_of(file);
        files.extend(imports.into_iter().filter(|import| seen.insert(real(import))));
        next += 1;
    }
    files
}

/// The files near this one that it names on a line such as `#include`, `import` or `mod`. No
/// language is parsed, so a file that is only mentioned there is taken too.
fn imports_of(file: &Path) -> Vec<PathBuf> {
    let language = Language::of(file);
    let keywords = language.map_or("include embed", |language| language.0.imports);
    let is_import = |line: &&str| {
        let mut words = line.split(|symbol| !is_in_name(symbol)).filter(|word| !word.is_empty());
        keywords == "*" || words.any(|word| keywords.split(' ').any(|keyword| keyword == word))
    };
    let text = text_of(file);
    // In Python's `from collections import deque`, the last word is no file.
    let lines = text.lines().filter(is_import).map(|line| {
        let module = line.strip_prefix("from ").and_then(|rest| rest.split(' ').next());
        module.filter(|&module| module != ".").unwrap_or(line)
    });
    let is_separator = |symbol| !is_in_name(symbol) && !"./-+".contains(symbol);
    let names: BTreeSet<_> =
        lines.flat_map(|line| line.split(is_separator).chain(line.split('"'))).collect();

    let folder = file.parent().unwrap_or(Path::new(""));
    let ending = file.extension().unwrap_or_default().to_string_lossy();
    let mut found = BTreeSet::new();
    for name in names.into_iter().filter(|name| !name.is_empty()) {
        let name = name.strip_prefix("./").unwrap_or(name);
        found.insert(folder.join(name));
        if language.is_some_and(|language| !language.is_c_family()) {
            for module in name.split('.').chain([&*name.replace('.', "/")]) {
                found.insert(folder.join(format!("{module}.{ending}")));
                found.insert(folder.join(format!("{module}/mod.{ending}")));
                found.insert(folder.join(format!("{module}/index.{ending}")));
                found.insert(file.with_extension("").join(format!("{module}.{ending}")));
            }
        }
    }
    // In Python's `from game import rules`, the last word can be a file in the folder `game`.
    let pairs =
        text.lines().filter_map(|line| line.trim().strip_prefix("from ")?.split_once(" import"));
    for (package, modules) in pairs {
        let package = folder.join(package.trim_start_matches('.').replace('.', "/"));
        let modules = modules.split(|symbol| !is_in_name(symbol));
        found.extend(modules.map(|module| package.join(format!("{module}.{ending}"))));
    }
    // In some languages any line can name a file. A file that is a program itself is then ignored.
    let is_import = |other: &PathBuf| match keywords {
        _ if other == file => false,
        "*" => is_code(other) && !defines_main(other),
        _ => other.extension().is_some() && other.is_file(),
    };
    found.into_iter().filter(is_import).collect()
}

fn is_in_name(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// A file that cannot be read counts as empty here. Building it reports the cause.
fn text_of(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILES: [(&str, &str); 16] = [
        ("a.cpp", "#include <b>\n#include \"lib/grid util.h\"\nint main () {}"),
        ("b.cpp", "int main() {}"),
        ("lib/grid util.h", "#include \"../cell.hpp\""),
        ("cell.hpp", "#include \"lib/grid util.h\""),
        ("Main.java", "class Main { void main(String[] a) { Grid.read(); new Other(); } }"),
        ("Grid.java", "class Grid {}"),
        ("Other.java", "class Other { void main() {} }"),
        ("split/solve.c", "#include \"table.c\"\nint main(void) {}"),
        ("split/table.c", "int table[9];"),
        ("split/grid.c", "int domain(void) {}"),
        ("split/.old.c", "int main() {}"),
        ("snake/run.py", "from game.rules import play"),
        ("snake/game/__init__.py", ""),
        ("snake/game/rules.py", ""),
        ("crab/main.rs", "mod grid;\nfn main() {}"),
        ("crab/grid/mod.rs", ""),
    ];

    #[test]
    fn a_source_has_the_files_that_it_needs_and_no_other_programs() {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in FILES {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let names = |files: &[PathBuf]| {
            let names = files.iter().map(|file| file.file_name().unwrap().to_str().unwrap());
            names.collect::<Vec<_>>().join(",")
        };
        for (path, files, units) in [
            ("a.cpp", "a.cpp,grid util.h,cell.hpp", "a.cpp"),
            ("Main.java", "Main.java,Grid.java", "Main.java,Grid.java"),
            ("split", "solve.c,grid.c,table.c", "solve.c,grid.c"),
            ("snake", "run.py,__init__.py,rules.py", "run.py,__init__.py,rules.py"),
            ("crab/main.rs", "main.rs,mod.rs", "main.rs,mod.rs"),
        ] {
            let source = Source::open(root.path().join(path)).unwrap();
            assert_eq!([names(source.files()), names(source.units())], [files, units], "{path}");
        }
        let entries = Source::entry_points(root.path()).unwrap();
        assert_eq!(names(&entries), "Main.java,Other.java,a.cpp,b.cpp,main.rs,run.py,solve.c");
        let error = Source::open(root.path().join("lib")).unwrap_err();
        assert!(error.to_string().ends_with("it is a folder with no source file"), "{error}");
    }
}
