//! One build: its commands, and running its compiler.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use maltius_work::Watch;

use super::java;
use crate::error::BuildError;
use crate::execution::{Ending, Execution};
use crate::limits::Limits;
use crate::shell;
use crate::source::Source;
use crate::supervisor::{self, Order};

/// These limits only stop a compiler that runs away, as one can on a recursive template.
const COMPILER_LIMITS: Limits =
    Limits { stack_mib: Some(64), ..Limits::new(Duration::from_secs(120), 4096) };

/// The flags that a build with sanitizers adds. The program stops at its first error, and the indexes of the
/// standard containers are checked too.
const SANITIZER_FLAGS: [&str; 6] = [
    "-g",
    "-O1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-omit-frame-pointer",
    "-D_GLIBCXX_ASSERTIONS",
];

pub struct Compilation<'a> {
    pub source: &'a Source,
    /// The compiler or interpreter.
    pub tool: PathBuf,
    /// The user's flags, if they replace the language's.
    pub own_flags: Option<&'a [String]>,
    pub is_sanitized: bool,
    /// Whether variables such as `CPATH` are removed from the compiler's environment.
    pub is_isolated: bool,
    pub watch: &'a Watch,
}

impl Compilation<'_> {
    /// Builds the source into this folder. If the compiler fails, this checks whether something
    /// other than the source was the cause.
    pub fn compile(&self, folder: &Path) -> Result<(), BuildError> {
        let flags = self.best_flags();
        let result = self.compile_files(self.source.units(), &flags, folder);
        let Err(BuildError::Compile { output, .. }) = &result else { return result };
        if let Some(name) = java::demanded_name(output) {
            return self.compile_renamed(name, &flags, folder);
        }
        if self.own_flags.is_none() && self.source.language().is_c_family() {
            let known = self.known_flags(folder)?;
            if known != flags {
                return self.compile_files(self.source.units(), &known, folder);
            }
        }
        result
    }

    /// The command that runs the build in this folder, from any current folder.
    pub fn command(&self, folder: &Path) -> Result<Vec<OsString>, BuildError> {
        let path = self.source.units()[0].clone();
        let entry = std::path::absolute(&path).map_err(|cause| BuildError::Read { path, cause })?;
        self.fill(self.source.language().0.run, &[entry], &self.best_flags(), folder)
    }

    /// For each flag, the forms to try in order.
    pub fn flag_choices(&self) -> Vec<Vec<&str>> {
        let usual = self.source.language().0.flags.split_whitespace();
        let mut choices: Vec<Vec<&str>> = match self.own_flags {
            Some(own) => own.iter().map(|flag| vec![flag.as_str()]).collect(),
            None => usual.map(|flag| flag.split('|').collect()).collect(),
        };
        // The sanitizers' libraries cannot be linked statically.
        choices.retain(|forms| !(self.is_sanitized && forms[0] == "-static"));
        choices
    }

    /// The flags, followed by those of the sanitizers if the build has them.
    pub fn all_flags<'f>(&self, flags: &[&'f str]) -> Vec<&'f str> {
        [flags, if self.is_sanitized { &SANITIZER_FLAGS } else { &[] }].concat()
    }

    pub fn best_flags(&self) -> Vec<&str> {
        self.flag_choices().iter().map(|forms| forms[0]).collect()
    }

    /// The flags with which the compiler builds an empty C or C++ program.
    fn known_flags(&self, folder: &Path) -> Result<Vec<&str>, BuildError> {
        let probe = self.write_probe(folder)?;
        let knows = |flags: &[&str]| match self.compile_files(&probe, flags, folder) {
            Err(BuildError::Compile { .. }) => Ok(false),
            result => result.map(|()| true),
        };
        if knows(&self.best_flags())? || !knows(&[])? {
            return Ok(self.best_flags());
        }
        let mut known = Vec::new();
        for forms in self.flag_choices() {
            for form in forms {
                if knows(&[form])? {
                    known.push(form);
                    break;
                }
            }
        }
        Ok(known)
    }

    /// Writes an empty C or C++ program into the folder.
    pub fn write_probe(&self, folder: &Path) -> Result<[PathBuf; 1], BuildError> {
        let ending = self.source.language().endings().next().unwrap_or_default();
        let probe = folder.join("empty").with_extension(ending);
        fs::write(&probe, "int main(void) { return 0; }\n").map_err(BuildError::Write)?;
        Ok([probe])
    }

    /// What a command prints, or `None` if it fails.
    pub fn ask(
        &self,
        template: &str,
        files: &[PathBuf],
        flags: &[&str],
        folder: &Path,
    ) -> Result<Option<Vec<u8>>, BuildError> {
        let run = self.run(&self.fill(template, files, flags, folder)?)?;
        Ok((run.ending == Ending::Exited(0)).then_some(run.output))
    }

    pub fn run(&self, words: &[OsString]) -> Result<Execution, BuildError> {
        let order = Order {
            limits: COMPILER_LIMITS,
            is_isolated: self.is_isolated,
            ..Order::checked(words)?
        };
        Ok(supervisor::run(order, b"", &|| self.watch.is_cancelled())?)
    }

    /// Compiles a copy of the first file under another name. Errors still name the original.
    fn compile_renamed(&self, name: &str, flags: &[&str], folder: &Path) -> Result<(), BuildError> {
        let mut files = self.source.units().to_vec();
        let original = std::mem::replace(&mut files[0], folder.join(name));
        fs::copy(&original, &files[0]).map_err(BuildError::Write)?;
        let mut result = self.compile_files(&files, flags, folder);
        if let Err(BuildError::Compile { command, output, .. }) = &mut result {
            for text in [command, output] {
                *text = text.replace(&*files[0].to_string_lossy(), &original.to_string_lossy());
            }
        }
        result
    }

    fn compile_files(
        &self,
        files: &[PathBuf],
        flags: &[&str],
        folder: &Path,
    ) -> Result<(), BuildError> {
        let flags = self.all_flags(flags);
        let mut words = self.fill(self.source.language().0.build, files, &flags, folder)?;
        if words.is_empty() {
            return Ok(());
        }
        let run = self.run(&words)?;
        let mut output = String::from_utf8_lossy(&[run.output, run.errors].concat()).into_owned();
        match run.ending {
            Ending::Exited(0) => return Ok(()),
            Ending::Exited(_) => {}
            Ending::Signalled(signal) => output += &format!("Signal {signal} ended it."),
            Ending::OutOfTime | Ending::Blocked => output += "It was stopped for taking too long.",
            Ending::OutOfMemory => output += "It was stopped for taking too much memory.",
            Ending::TooMuchOutput => output += "It was stopped for printing too much.",
        }
        // The error shows the command without our temporary folder, so that the user can repeat it.
        words[0] = self.tool.file_name().unwrap_or_default().into();
        let command = shell::typed(&words).replace(&*folder.to_string_lossy(), ".");
        let output = output.trim_end().into();
        Err(BuildError::Compile { path: self.source.path().into(), command, output })
    }

    /// The words of a command from the table of languages.
    pub fn fill(
        &self,
        template: &str,
        files: &[PathBuf],
        flags: &[&str],
        folder: &Path,
    ) -> Result<Vec<OsString>, BuildError> {
        // A compiler must not take a file's name for an option.
        let as_word = |file: &PathBuf| match file.to_string_lossy().starts_with(['-', '@']) {
            true => Path::new(".").join(file).into_os_string(),
            false => file.into(),
        };
        let no_main = || BuildError::NoProgram {
            path: self.source.path().into(),
            cause: "no class has `public static void main(String[] args)`".into(),
        };
        let mut words = Vec::new();
        for word in shlex::split(template).expect("the table's quotes are paired") {
            match word.as_str() {
                "TOOL" => words.push(self.tool.clone().into()),
                "FLAGS" => words.extend(flags.iter().map(OsString::from)),
                "FILES" => words.extend(files.iter().map(as_word)),
                "ENTRY" => words.push(as_word(&files[0])),
                "DIR" => words.push(folder.into()),
                "OUT" => words.push(folder.join(format!("solution{EXE_SUFFIX}")).into()),
                "LIST" => words.push(folder.join("inputs.d").into()),
                "JAR" => words.push(folder.join("solution.jar").into()),
                "CLASS" => {
                    words.push(java::main_class(folder, &files[0]).ok_or_else(no_main)?.into())
                }
                _ => words.push(word.into()),
            }
        }
        Ok(words)
    }
}
