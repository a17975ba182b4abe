//! One build: its commands, and running its compiler.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use maltius_work::Watch;

use super::flags::Flags;
use super::header::Header;
use super::{dotnet, java};
use crate::error::BuildError;
use crate::execution::{Ending, Execution};
use crate::limits::Limits;
use crate::shell;
use crate::source::{Source, real};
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
    /// The precompiled header that the compiler is offered.
    pub header: Option<Header>,
    pub is_sanitized: bool,
    /// Whether variables such as `CPATH` are removed from the compiler's environment.
    pub is_isolated: bool,
    pub watch: &'a Watch,
}

impl Compilation<'_> {
    /// Builds the source into this folder.
    pub fn compile(&self, folder: &Path) -> Result<(), BuildError> {
        match self.source.language.name() {
            "c" | "cpp" => self.compile_c(folder),
            "java" => self.compile_java(folder),
            "csharp" => self.compile_csharp(folder),
            _ => self.compile_files(&self.source.units, &self.flags.best(), folder),
        }
    }

    /// The command that runs the build in this folder, from any current folder.
    pub fn command(&self, folder: &Path) -> Result<Vec<OsString>, BuildError> {
        let entry = &self.source.units[0];
        let entry = std::path::absolute(entry).map_err(BuildError::reading(entry))?;
        let template = if self.is_dotnet() { dotnet::RUN } else { self.source.language.0.run };
        Ok(self.fill(template, &[entry], &self.flags.best(), folder))
    }

    /// If the compiler fails, this checks whether one of our own flags was the cause.
    fn compile_c(&self, folder: &Path) -> Result<(), BuildError> {
        let flags = self.flags.best();
        let result = self.compile_files(&self.source.units, &flags, folder);
        if matches!(result, Err(BuildError::Compile { .. })) && !self.flags.choices().is_empty() {
            let known = self.known_flags(folder)?;
            if known != flags {
                return self.compile_files(&self.source.units, &known, folder);
            }
        }
        result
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
        let ending = self.source.language.endings().next().unwrap_or_default();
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
        let run = self.run(&self.fill(template, files, flags, folder))?;
        Ok((run.ending == Ending::Exited(0)).then_some(run.output))
    }

    pub fn run(&self, words: &[OsString]) -> Result<Execution, BuildError> {
        let order = Order {
            limits: COMPILER_LIMITS,
            is_isolated: self.is_isolated,
            is_measured: false,
            ..Order::checked(words)?
        };
        Ok(supervisor::run(order, b"", &|| self.watch.is_cancelled())?)
    }

    pub fn compile_files(
        &self,
        files: &[PathBuf],
        flags: &[&str],
        folder: &Path,
    ) -> Result<(), BuildError> {
        let template = if self.is_dotnet() { dotnet::BUILD } else { self.source.language.0.build };
        if template.is_empty() {
            return Ok(());
        }
        let (before, after) = template.split_once("SUPPORT").unwrap_or((template, ""));
        let [before, after] = [before, after].map(|part| self.fill(part, files, flags, folder));
        let support = self.support(folder)?;
        let run = self.run(&[&before[..], &support, &after].concat())?;
        let mut output = String::from_utf8_lossy(&[run.output, run.errors].concat()).into_owned();
        match run.ending {
            Ending::Exited(0) => return Ok(()),
            Ending::Exited(_) => {}
            Ending::Signalled(signal) => {
                output.insert_str(0, &format!("The compiler was killed by signal {signal}.\n"))
            }
            Ending::OutOfTime | Ending::Blocked => {
                output.insert_str(0, "The compiler was stopped for taking too long.\n")
            }
            Ending::OutOfMemory => {
                output.insert_str(0, "The compiler was stopped for taking too much memory.\n")
            }
            Ending::TooMuchOutput => {
                output.insert_str(0, "The compiler was stopped for printing too much.\n")
            }
        }
        // The error shows the command without our additions, so that the user can repeat it.
        let mut words = [before, after].concat();
        words[0] = if self.is_dotnet() {
            "csc".into()
        } else {
            self.tool.file_name().unwrap_or_default().into()
        };
        let command = shell::typed(&words).replace(&*folder.to_string_lossy(), ".");
        let output = output.trim_end().into();
        Err(BuildError::Compile { path: self.source.path.clone(), command, output })
    }

    /// The words that we add for our own ends. Any files that they name are written now.
    fn support(&self, folder: &Path) -> Result<Vec<OsString>, BuildError> {
        match self.source.language.name() {
            "csharp" if self.is_dotnet() => self.dotnet_support(folder),
            "java" | "kotlin" => Ok(vec![java::QUICK_START.into()]),
            "go" => self.go_support(folder),
            _ => Ok(self.header.iter().flat_map(Header::flags).map(OsString::from).collect()),
        }
    }

    fn go_support(&self, folder: &Path) -> Result<Vec<OsString>, BuildError> {
        // Go wants all files in one folder. An overlay makes ours appear there, without writing it.
        let (ours, overlay) = (folder.join("stack.go"), folder.join("overlay.json"));
        let place = self.source.home().join("maltius_stack.go");
        let json =
            serde_json::json!({ "Replace": { place.to_string_lossy(): ours.to_string_lossy() } });
        fs::write(&ours, include_str!("../../assets/stack.go")).map_err(BuildError::Write)?;
        fs::write(&overlay, json.to_string()).map_err(BuildError::Write)?;
        Ok(vec!["-overlay".into(), overlay.into(), as_word(&place)])
    }

    /// The path by which the user would name a file that a tool has found near the source.
    pub fn as_typed(&self, file: PathBuf) -> PathBuf {
        match file.strip_prefix(real(self.source.home())) {
            Ok(inner) => self.source.units[0].with_file_name(inner),
            Err(_) => file,
        }
    }

    /// The words of a command from the table of languages.
    pub fn fill(
        &self,
        template: &str,
        files: &[PathBuf],
        flags: &[&str],
        folder: &Path,
    ) -> Vec<OsString> {
        let mut words = Vec::new();
        for word in shlex::split(template).expect("the table's quotes are paired") {
            let places = [("{DIR}", folder), ("{HOME}", self.source.home())];
            let place =
                places.into_iter().find_map(|(name, path)| Some((word.split_once(name)?, path)));
            match (word.as_str(), place) {
                ("TOOL", _) => words.push(self.tool.clone().into()),
                ("FLAGS", _) => words.extend(flags.iter().map(OsString::from)),
                ("FILES", _) => words.extend(files.iter().map(|file| as_word(file))),
                ("ENTRY", _) => words.push(as_word(&files[0])),
                ("OUT", _) => words.push(folder.join(format!("solution{EXE_SUFFIX}")).into()),
                (_, Some(((start, end), path))) => words
                    .push([start.as_ref(), path.as_os_str(), end.as_ref()].into_iter().collect()),
                _ => words.push(word.into()),
            }
        }
        words
    }
}

/// A compiler must not take a file's name for an option.
fn as_word(file: &Path) -> OsString {
    match file.to_string_lossy().starts_with(['-', '@']) {
        true => Path::new(".").join(file).into(),
        false => file.into(),
    }
}
