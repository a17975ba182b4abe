//! One build: its commands, and running its compiler.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use maltius_work::Watch;

use super::flags::Flags;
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

#[derive(Clone)]
pub struct Compilation<'a> {
    pub source: &'a Source,
    /// The compiler or interpreter.
    pub tool: PathBuf,
    pub flags: Flags,
    pub is_sanitized: bool,
    /// Whether variables such as `CPATH` are removed from the compiler's environment.
    pub is_isolated: bool,
    pub watch: &'a Watch,
}

impl Compilation<'_> {
    /// Builds the source into this folder. If the compiler fails, this checks whether something
    /// other than the source was the cause.
    pub fn compile(&self, folder: &Path) -> Result<(), BuildError> {
        let flags = self.flags.best();
        let result = self.compile_files(self.source.units(), &flags, folder);
        let Err(BuildError::Compile { output, .. }) = &result else { return result };
        if let Some(name) = java::demanded_name(output) {
            return self.compile_renamed(name, &flags, folder);
        }
        if !self.flags.choices().is_empty() && self.source.language().is_c_family() {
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
        self.fill(self.source.language().0.run, &[entry], &self.flags.best(), folder)
    }

    /// The flags with which the compiler builds an empty C or C++ program.
    fn known_flags(&self, folder: &Path) -> Result<Vec<&str>, BuildError> {
        let probe = self.write_probe(folder)?;
        let knows = |flags: &[&str]| match self.compile_files(&probe, flags, folder) {
            Err(BuildError::Compile { .. }) => Ok(false),
            result => result.map(|()| true),
        };
        if knows(&self.flags.best())? || !knows(&self.flags.with([]))? {
            return Ok(self.flags.best());
        }
        let mut known = Vec::new();
        for forms in self.flags.choices() {
            for form in forms {
                if knows(&self.flags.with([form.as_str()]))? {
                    known.push(form.as_str());
                    break;
                }
            }
        }
        Ok(self.flags.with(known))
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
        let mut words = self.fill(self.source.language().0.build, files, flags, folder)?;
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
