//! Commands that start a compiler or an interpreter, and no solution.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::Path;

use maltius_work::words::quoted_path;

use crate::executable::is_machine_code;
use crate::language::Language;
use crate::shell;
use crate::source::real;

/// Programs that make a solution, and never run one.
const COMPILERS: &str = "gcc g++ cc c++ clang clang++ javac rustc kotlinc ghc mcs csc fpc gfortran \
                         ldc dmd gdc ocamlopt swiftc scalac tsc make cmake";
/// Programs that run a solution if they are given one, and otherwise may run their input.
const INTERPRETERS: &str = "python pypy node nodejs ruby irb java kotlin scala mono dotnet go cargo \
                            sh bash dash zsh perl php lua luajit tclsh julia Rscript runghc ghci \
                            deno bun ocaml racket sbcl awk";
/// The options by which an interpreter gets a program inside the same word, as in `-mmodule`.
const INLINE_PROGRAMS: [&str; 6] = ["-c", "-e", "-m", "--eval=", "--print=", "--module="];
/// The options of `java` and `python` whose value is the next word.
const WITH_A_VALUE: [&str; 5] = ["-cp", "-classpath", "--class-path", "-X", "-W"];

/// Refuses a compiler, an interpreter with no program, and an interpreter with a source that is in
/// another language.
pub fn check(command: &[OsString]) -> Result<(), String> {
    let Some((tool, arguments)) = shell::unwrapped(command).split_first() else { return Ok(()) };
    let Some(name) = installed_name(tool.as_ref()) else { return Ok(()) };
    let is_in = |names: &str| names.split_whitespace().any(|known| known == name);
    let words: Vec<_> = arguments.iter().map(|word| word.to_string_lossy()).collect();
    let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&&**word));
    let source = arguments.iter().map(Path::new).find(|word| Language::of(word).is_some());
    let advice = match source {
        Some(source) => format!("Pass only {}, and Maltius will build it", quoted_path(source)),
        None => "Pass the solution's source file, and Maltius will build it".into(),
    };

    let is_building = is_in(COMPILERS) && !has(&["-script", "-run", "run", "-e"])
        || is_in("go cargo dotnet") && words.first().is_some_and(|word| word == "build");
    let script = arguments.first().map(Path::new).filter(|file| file.is_file());
    let own = Language::all().find(|it| it.is_interpreted() && is_in(it.0.tools));
    let is_compiled = |file| shell::head(file).is_some_and(|head| is_machine_code(&head));
    if is_building {
        Err(format!("it is a compiler, and not a solution. {advice}"))
    } else if is_in(INTERPRETERS) && !names_a_program(&words) {
        Err(format!("it is given no program to run. {advice}"))
    } else if let Some((_, given)) =
        own.zip(script.and_then(Language::of)).filter(|it| it.0 != it.1)
    {
        Err(format!("it cannot run {given} source files. {advice}"))
    } else if let Some(file) = script.filter(|file| own.is_some() && is_compiled(file)) {
        Err(format!("{} is a compiled program, and not a script. {advice}", quoted_path(file)))
    } else if let [option, line] = &words[..]
        && option == "-c"
        && is_in("sh bash dash zsh")
        && !line.contains(['&', ';', '|', '<', '$', '\n'])
    {
        let inner = shlex::split(line).unwrap_or_default();
        check(&inner.into_iter().map(OsString::from).collect::<Vec<_>>())
    } else {
        Ok(())
    }
}

/// Whether any of an interpreter's arguments can be a program, and not only an option.
fn names_a_program(words: &[Cow<str>]) -> bool {
    words.iter().enumerate().any(|(place, word)| {
        let is_value = place > 0 && WITH_A_VALUE.contains(&&*words[place - 1]);
        let has_program = |option: &&str| word.len() > option.len() && word.starts_with(option);
        let is_inline = INLINE_PROGRAMS.iter().any(has_program) && !WITH_A_VALUE.contains(&&**word);
        is_inline || !word.starts_with('-') && !is_value
    })
}

/// The name of an installed tool without its version and target, such as `g++` for
/// `x86_64-linux-gnu-g++-12`. A solution of the user's may be called `./go`, and has no such name.
fn installed_name(tool: &Path) -> Option<String> {
    let found = which::which(tool).ok()?;
    let name = tool.file_name()?.to_str()?;
    let is_on_path = which::which(name).is_ok_and(|it| real(&it) == real(&found));
    let is_in_bin = tool.is_absolute() && tool.parent()?.ends_with("bin");
    let name = name
        .trim_end_matches(".exe")
        .trim_end_matches(|it: char| it.is_ascii_digit() || ".-".contains(it));
    let name = name.rsplit_once("-gnu-").map_or(name, |(_, name)| name);
    (is_on_path || is_in_bin).then(|| name.into())
}

#[cfg(unix)]
#[test]
fn a_tool_is_no_solution_unless_it_is_given_one() {
    let verdict = |line: &str| check(&line.split(' ').map(OsString::from).collect::<Vec<_>>());
    for line in ["sh", "/bin/sh -e", "env A=1 sh", "timeout 5 sh", "sh -c sh", "cargo"] {
        assert!(verdict(line).unwrap_err().contains("no program"), "{line}");
    }
    assert!(verdict("rustc -O a.rs").unwrap_err().contains("Pass only a.rs"));
    assert!(verdict("cargo build").unwrap_err().contains("a compiler"));
    assert!(verdict("sh src/lib.rs").unwrap_err().contains("cannot run Rust"));
    for line in ["sh a.sh", "sh -c ./a", "cargo run", "cat", "./sh"] {
        assert_eq!(verdict(line), Ok(()), "{line}");
    }
}
