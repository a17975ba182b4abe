//! The table of languages.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use maltius_work::words::listed;

/// A language that solutions can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language(pub(crate) &'static Recipe);

/// How a language is recognised, built and run. Spaces separate the items of each list.
///
/// In a command, `TOOL` is the compiler or interpreter, `FILES` are the source files and `ENTRY` the
/// one where the program starts, in the folder `{HOME}`. `OUT` is the program to make, in the
/// folder `{DIR}`. `FLAGS` are those in `flags`, or what replaces them. `SUPPORT` stands for the
/// words that we add for our own ends, which errors do not show. A JVM gets the main class after its command.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Recipe {
    pub name: &'static str,
    pub title: &'static str,
    /// The endings of its files.
    pub endings: &'static str,
    /// Its compilers or interpreters. The first that is on the `PATH` is taken.
    pub tools: &'static str,
    /// The default flags. Where `|` joins alternatives, the first that the compiler knows is used.
    pub flags: &'static str,
    /// The command that compiles a program or checks its syntax. It is empty if there is none.
    pub build: &'static str,
    /// The command that runs a program.
    pub run: &'static str,
    /// How the files that the `build` command reads are known.
    pub reads: Reads,
}

/// How the files that a compiler reads are known.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Reads {
    /// This command lists them as a rule of a makefile, in `{DIR}/inputs.d`.
    Listed(&'static str),
    /// The compiler reads only the files that it is given.
    OnlyGiven,
    /// The files cannot be known, so the build is never cached.
    Unknown,
}

/// The flags for C++ are Kattis's, with the `ONLINE_JUDGE` that most other judges define.
#[rustfmt::skip]
static RECIPES: &[Recipe] = &[
    Recipe { name: "c", title: "C", endings: "c", tools: "gcc clang cc", flags: "-g -O2 -std=gnu17|-std=gnu11 -static -DONLINE_JUDGE", build: "TOOL FILES FLAGS -o OUT -lm", run: "OUT", reads: Reads::Listed("TOOL ENTRY FLAGS -E -P -MD -MF {DIR}/inputs.d") },
    Recipe { name: "cpp", title: "C++", endings: "cpp cc cxx c++ C", tools: "g++ clang++ c++", flags: "-g -O2 -std=gnu++23|-std=gnu++2b|-std=gnu++20|-std=gnu++17|-std=gnu++14 -static -DONLINE_JUDGE", build: "TOOL FILES FLAGS SUPPORT -o OUT", run: "OUT", reads: Reads::Listed("TOOL ENTRY FLAGS -E -P -MD -MF {DIR}/inputs.d") },
    Recipe { name: "java", title: "Java", endings: "java", tools: "javac", flags: "-encoding UTF-8", build: "TOOL SUPPORT -J-Duser.language=en -cp {DIR} FLAGS -sourcepath {DIR} -d {DIR} FILES", run: "java -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -XX:+UseSerialGC -cp {DIR}", reads: Reads::OnlyGiven },
    Recipe { name: "python", title: "Python", endings: "py py3", tools: "python3 pypy3 python", flags: "", build: "TOOL -I -c 'import py_compile, sys; sys.exit(not py_compile.compile(*sys.argv[1:]))' ENTRY OUT", run: "TOOL -B FLAGS ENTRY", reads: Reads::OnlyGiven },
    Recipe { name: "rust", title: "Rust", endings: "rs", tools: "rustc", flags: "-O --edition=2021 --cfg ONLINE_JUDGE", build: "TOOL FLAGS --crate-name solution -o OUT ENTRY", run: "OUT", reads: Reads::Listed("TOOL FLAGS --crate-name solution --emit=dep-info -o {DIR}/inputs.d ENTRY") },
    Recipe { name: "javascript", title: "JavaScript", endings: "js cjs mjs", tools: "node nodejs", flags: "", build: "TOOL --check ENTRY", run: "TOOL FLAGS ENTRY", reads: Reads::OnlyGiven },
    Recipe { name: "csharp", title: "C#", endings: "cs", tools: "dotnet mcs", flags: "-optimize+ -unsafe -define:ONLINE_JUDGE", build: "TOOL -debug -r:System.Numerics FLAGS -out:{DIR}/solution.exe FILES", run: "mono --debug {DIR}/solution.exe", reads: Reads::OnlyGiven },
    Recipe { name: "go", title: "Go", endings: "go", tools: "go", flags: "", build: "TOOL build FLAGS -o OUT SUPPORT FILES", run: "OUT", reads: Reads::Unknown },
    Recipe { name: "kotlin", title: "Kotlin", endings: "kt", tools: "kotlinc", flags: "", build: "TOOL SUPPORT FLAGS -include-runtime -d {DIR}/solution.jar FILES", run: "java -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -XX:+UseSerialGC -cp {DIR}/solution.jar", reads: Reads::OnlyGiven },
    Recipe { name: "haskell", title: "Haskell", endings: "hs", tools: "ghc", flags: "-O2", build: "TOOL -v0 FLAGS -rtsopts -i -i{HOME} -outputdir {DIR} -o OUT ENTRY", run: "OUT", reads: Reads::Unknown },
    Recipe { name: "ruby", title: "Ruby", endings: "rb", tools: "ruby", flags: "", build: "TOOL -c ENTRY", run: "TOOL FLAGS ENTRY", reads: Reads::OnlyGiven },
    Recipe { name: "shell", title: "shell", endings: "sh", tools: "bash sh", flags: "", build: "", run: "TOOL FLAGS ENTRY", reads: Reads::OnlyGiven },
];

/// The error of a name that no [`Language`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a known language; the languages are {names}", names = listed(Language::all().map(Language::name), "and"))]
pub struct UnknownLanguage(String);

impl Language {
    /// Every language.
    pub fn all() -> impl Iterator<Item = Language> {
        RECIPES.iter().map(Language)
    }

    /// The language of a file, by the ending of its name.
    pub fn of(file: impl AsRef<Path>) -> Option<Language> {
        let ending = file.as_ref().extension()?.to_str()?;
        Language::with_ending(ending).or(Language::with_ending(&ending.to_ascii_lowercase()))
    }

    /// The name on the command line, such as `cpp`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Whether programs in the language can be built with sanitizers, as those in C and C++ can.
    pub(crate) fn has_sanitizers(self) -> bool {
        self.is_c_family()
    }

    /// Whether a program runs from its source files, and finds its other files only then.
    pub(crate) fn is_interpreted(self) -> bool {
        self.0.run.contains("ENTRY")
    }

    /// Whether the compiler must be given every source file. Otherwise it finds them from the first.
    pub(crate) fn takes_all_files(self) -> bool {
        self.0.build.contains("FILES")
    }

    /// Whether a program's entry point is a class.
    pub(crate) fn has_classes(self) -> bool {
        matches!(self.name(), "java" | "kotlin" | "csharp")
    }

    /// Whether the language is C or C++.
    pub(crate) fn is_c_family(self) -> bool {
        matches!(self.name(), "c" | "cpp")
    }

    pub(crate) fn endings(self) -> impl Iterator<Item = &'static str> {
        self.0.endings.split(' ')
    }

    fn with_ending(ending: &str) -> Option<Language> {
        Language::all().find(|language| language.endings().any(|known| known == ending))
    }
}

impl FromStr for Language {
    type Err = UnknownLanguage;

    /// Takes a language's name, its title or an ending of its files, in any case.
    fn from_str(name: &str) -> Result<Language, UnknownLanguage> {
        let lower = name.to_ascii_lowercase();
        let named = Language::all().find(|language| {
            language.name() == lower || language.0.title.eq_ignore_ascii_case(name)
        });
        named.or(Language::with_ending(&lower)).ok_or_else(|| UnknownLanguage(name.into()))
    }
}

impl fmt::Display for Language {
    /// The name as people write it, such as `C++`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0.title)
    }
}

#[test]
fn every_language_is_found_by_its_names_and_endings() {
    for language in Language::all() {
        assert_eq!(language.name().parse(), Ok(language));
        assert_eq!(language.to_string().parse(), Ok(language));
        assert!(language.endings().all(|end| Language::of(format!("a.{end}")) == Some(language)));
        assert!(shlex::split(language.0.build).is_some());
    }
    assert_eq!(Language::of("A.CPP").map(Language::name), Some("cpp"));
    assert_eq!(Language::of("notes.txt"), None);
}
