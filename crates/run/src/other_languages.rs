//! Languages that we do not build, and the commands with which a user can still test them.

use std::path::Path;

use maltius_work::words::{quoted, quoted_path};

use crate::shell;

/// The endings, the title, the command that builds a source and the command that runs it. `FILE`
/// is the source, and `OUT` is the program that is made of it.
#[rustfmt::skip]
const OTHERS: &[(&str, &str, &str, &str)] = &[
    ("awk", "AWK", "", "awk -f FILE"),
    ("bash", "Bash", "", "bash FILE"),
    ("clj", "Clojure", "", "clojure FILE"),
    ("cob cbl", "COBOL", "cobc -x -O2 -o OUT FILE", "OUT"),
    ("cr", "Crystal", "crystal build --release -o OUT FILE", "OUT"),
    ("d", "D", "ldc2 -O2 -of OUT FILE", "OUT"),
    ("dart", "Dart", "dart compile exe -o OUT FILE", "OUT"),
    ("exs", "Elixir", "", "elixir FILE"),
    ("f f90 f95 f03 f08", "Fortran", "gfortran -O2 -o OUT FILE", "OUT"),
    ("fs fsx", "F#", "", "dotnet fsi FILE"),
    ("groovy", "Groovy", "", "groovy FILE"),
    ("jl", "Julia", "", "julia FILE"),
    ("kts", "Kotlin scripts", "", "kotlinc -script FILE"),
    ("lisp lsp cl", "Lisp", "", "sbcl --script FILE"),
    ("lua", "Lua", "", "lua FILE"),
    ("ml", "OCaml", "ocamlopt -o OUT FILE", "OUT"),
    ("nim", "Nim", "nim compile -d:release FILE", "OUT"),
    ("pas pp dpr", "Pascal", "fpc -O2 FILE", "OUT"),
    ("php", "PHP", "", "php FILE"),
    ("pl perl", "Perl", "", "perl FILE"),
    ("py2", "Python 2", "", "python2 FILE"),
    ("r", "R", "", "Rscript FILE"),
    ("rkt", "Racket", "", "racket FILE"),
    ("scala sc", "Scala", "", "scala FILE"),
    ("swift", "Swift", "swiftc -O -o OUT FILE", "OUT"),
    ("tcl", "Tcl", "", "tclsh FILE"),
    ("ts mts", "TypeScript", "", "node --experimental-strip-types FILE"),
    ("zsh", "Zsh", "", "zsh FILE"),
];

/// How to run a source that we do not build. Each command is written for a POSIX shell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OtherLanguage {
    /// The command that compiles the source, if it needs compiling.
    pub build: Option<String>,
    /// The command that runs the source, or the program that `build` makes.
    pub run: String,
}

impl OtherLanguage {
    /// The commands for a source, if its `#!` line or the ending of its name tells its language.
    pub fn of(file: &Path) -> Option<OtherLanguage> {
        let (source, program) = (quoted_path(file), Path::new(".").join(file.with_extension("")));
        let head = String::from_utf8_lossy(&shell::head(file).unwrap_or_default()).into_owned();
        if let Some(line) = head.lines().next().and_then(|line| line.strip_prefix("#!")) {
            let mut words: Vec<_> = line.split_whitespace().map(quoted).collect();
            if line.split_whitespace().next().is_some_and(|tool| which::which(tool).is_ok()) {
                words.push(source);
                return Some(OtherLanguage { build: None, run: words.join(" ") });
            }
        }
        let (_, _, build, run) = row_of(file)?;
        let fill = |template: &str| {
            let words = template.split(' ').map(|word| match word {
                "FILE" => source.clone(),
                "OUT" => quoted_path(&program.components().collect::<std::path::PathBuf>()),
                _ => word.into(),
            });
            words.collect::<Vec<_>>().join(" ")
        };
        Some(OtherLanguage { build: (!build.is_empty()).then(|| fill(build)), run: fill(run) })
    }

    /// The name of a file's language, such as `Pascal`.
    pub(crate) fn title_of(file: &Path) -> Option<&'static str> {
        Some(row_of(file)?.1)
    }
}

fn row_of(file: &Path) -> Option<(&'static str, &'static str, &'static str, &'static str)> {
    let ending = file.extension()?.to_str()?.to_ascii_lowercase();
    OTHERS.iter().copied().find(|row| row.0.split(' ').any(|known| known == ending))
}

#[test]
fn the_commands_name_the_users_file() {
    let commands = |file: &str| OtherLanguage::of(file.as_ref()).map(|it| (it.build, it.run));
    assert_eq!(commands("my sol.pl"), Some((None, "perl 'my sol.pl'".into())));
    let pascal = (Some("fpc -O2 ./a.PAS".into()), "./a".into());
    assert_eq!(commands("./a.PAS"), Some(pascal));
    assert_eq!(commands("a.xyz"), None);
}
