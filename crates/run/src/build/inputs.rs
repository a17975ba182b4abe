//! Asking a compiler what it reads.
//!
//! The compiler is asked before every build. A list that was kept from an earlier build would miss
//! a new header that is now found in place of an old one.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::cache;
use super::compilation::Compilation;
use crate::error::BuildError;
use crate::language::{Language, Reads};
use crate::private::private_folder;
use crate::source::real;

/// These directives make the assembler read a file that the compiler does not list.
const ASSEMBLER_INCLUDES: [&str; 2] = [".incbin", ".include"];

/// What a compiler reads for one build.
#[derive(Default)]
pub struct Inputs {
    pub files: Vec<PathBuf>,
    /// What the compiler says of its version. It can be a wrapper, as rustup's is, whose own file
    /// outlasts an upgrade.
    pub version: String,
    /// What else decides the build, such as the preprocessed text and the variables that it reads.
    facts: Vec<String>,
}

/// The state of all that a build depends on.
#[derive(PartialEq, Eq)]
pub struct Fingerprint {
    /// The name of the build in the cache.
    pub key: String,
    /// When each file was last written. This shows a change that was undone during the build.
    times: Vec<Option<SystemTime>>,
}

impl Compilation<'_> {
    /// The state of the build's inputs, or `None` if they cannot all be known.
    pub fn fingerprint(&self, inputs: Option<&Inputs>) -> Option<Fingerprint> {
        let Inputs { files, version, facts } = inputs?;
        let has = |word: &str| facts.iter().any(|fact| fact.contains(word));
        let is_unlisted = self.source.language.0.reads == Reads::Unknown;
        if is_unlisted || !self.flags.are_plain || ASSEMBLER_INCLUDES.into_iter().any(has) {
            return None;
        }
        // A sanitizer's report names the source's folder, so such a build is of no use elsewhere.
        let place = self.is_sanitized.then(|| std::path::absolute(&self.source.path).ok());
        let tool = (&self.tool, written(&self.tool), std::env::var_os("JDK_JAVAC_OPTIONS"));
        let header = self.header.as_ref().filter(|_| has("pch_preprocess")).map(|it| &it.stamp);
        let entry = self.source.entry.as_ref().filter(|_| self.source.language.name() == "csharp");
        let settings =
            (self.source.language.0, tool, version, self.flags.best(), place, header, entry);
        let mut parts = vec![format!("{settings:?}").into_bytes()];
        let times = files.iter().map(|file| written(file)).collect();
        for file in files {
            let mut precompiled = file.clone().into_os_string();
            precompiled.push(".gch");
            let name = (file.file_name(), written(precompiled.as_ref()));
            parts.extend([format!("{name:?}").into_bytes(), fs::read(file).ok()?]);
        }
        let parts = parts.iter().map(Vec::as_slice).chain(facts.iter().map(String::as_bytes));
        Some(Fingerprint { key: cache::key(parts), times })
    }

    /// The files of the program, without those that come with the compiler. It is `None` if the
    /// compiler cannot say.
    pub fn own_files(&self, inputs: Option<Inputs>) -> Result<Option<Vec<PathBuf>>, BuildError> {
        let language = self.source.language;
        match language.name() {
            "python" => {
                return self.listed_by(
                    "TOOL -I -X utf8 -c FLAGS ENTRY",
                    include_str!("../../assets/imports.py"),
                );
            }
            "javascript" => {
                return self.listed_by(
                    "TOOL --expose-internals -e FLAGS ENTRY",
                    include_str!("../../assets/imports.js"),
                );
            }
            "ruby" => {
                return self
                    .listed_by("TOOL -e FLAGS ENTRY", include_str!("../../assets/imports.rb"));
            }
            "haskell" => return self.haskell_modules(),
            "shell" => return Ok(None),
            _ => {}
        }
        let Some(Inputs { mut files, .. }) = inputs else { return Ok(None) };
        if language.is_c_family() {
            let mut system = self.system_folders()?;
            system.extend(self.header.iter().map(|header| real(header.folder.as_ref())));
            files.retain(|file| !system.iter().any(|folder| real(file).starts_with(folder)));
        }
        Ok(Some(files))
    }

    /// What the compiler reads, or `None` if it refuses to say.
    pub fn inputs(&self) -> Result<Option<Inputs>, BuildError> {
        let (language, units) = (self.source.language, &self.source.units);
        let Reads::Listed(template) = language.0.reads else {
            let version = if self.is_dotnet() {
                self.text_of("TOOL --list-runtimes")?
            } else {
                String::new()
            };
            return Ok(Some(Inputs { files: units.clone(), version, facts: Vec::new() }));
        };
        let folder = private_folder().map_err(BuildError::Write)?;
        let folder = folder.path();
        let mut inputs = Inputs { version: self.text_of("TOOL --version")?, ..Inputs::default() };
        for unit in units.chunks(1) {
            let mut text = None;
            for mut flags in self.flags.by_standard() {
                flags.extend(
                    self.header
                        .iter()
                        .flat_map(|it| it.flags().into_iter().chain(["-fpch-preprocess"])),
                );
                text = self.ask(template, unit, &flags, folder)?;
                if text.is_some() {
                    break;
                }
            }
            let (Some(text), Ok(rules)) = (text, fs::read_to_string(folder.join("inputs.d")))
            else {
                return Ok(None);
            };
            let variables = rules.lines().filter(|line| line.starts_with("# env-dep:"));
            inputs.facts.extend(variables.map(String::from));
            inputs.facts.push(String::from_utf8_lossy(&text).into());
            inputs.files.extend(prerequisites(&rules));
        }
        Ok(Some(inputs))
    }

    /// What a command without files prints. It is empty if the command fails.
    pub fn text_of(&self, template: &str) -> Result<String, BuildError> {
        let output = self.ask(template, &[], &[], Path::new(""))?.unwrap_or_default();
        Ok(String::from_utf8_lossy(&output).into())
    }

    /// The files that a script of ours prints, one on each line, when the interpreter runs it.
    fn listed_by(&self, template: &str, script: &str) -> Result<Option<Vec<PathBuf>>, BuildError> {
        let output = self.ask(template, &self.source.units, &[script], Path::new(""))?;
        Ok(output.map(|text| {
            String::from_utf8_lossy(&text).lines().map(|line| self.as_typed(line.into())).collect()
        }))
    }

    fn haskell_modules(&self) -> Result<Option<Vec<PathBuf>>, BuildError> {
        let folder = private_folder().map_err(BuildError::Write)?;
        let template =
            "TOOL FLAGS -i -i{HOME} -M -dep-suffix '' -dep-makefile {DIR}/inputs.d ENTRY";
        let output = self.ask(template, &self.source.units, &self.flags.best(), folder.path())?;
        let rules = output.and_then(|_| fs::read_to_string(folder.path().join("inputs.d")).ok());
        let is_source = |file: &PathBuf| Language::of(file).is_some();
        Ok(rules.map(|rules| rules.lines().flat_map(prerequisites).filter(is_source).collect()))
    }

    /// The folders in which a C or C++ compiler looks for headers when nothing adds to them.
    fn system_folders(&self) -> Result<Vec<PathBuf>, BuildError> {
        let folder = private_folder().map_err(BuildError::Write)?;
        let probe = self.write_probe(folder.path())?;
        let words = self.fill("TOOL ENTRY -E -v", &probe, &[], folder.path());
        let run = Compilation { is_isolated: true, ..self.clone() }.run(&words)?;
        let text = String::from_utf8_lossy(&run.errors);
        let folders = text.lines().filter_map(|line| line.strip_prefix(' '));
        Ok(folders.filter_map(|folder| fs::canonicalize(folder).ok()).collect())
    }
}

/// When a file was last written.
pub fn written(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|metadata| metadata.modified()).ok()
}

/// The files that the first rule of a makefile depends on.
pub fn prerequisites(rules: &str) -> Vec<PathBuf> {
    let rules = rules.replace("\\\r\n", " ").replace("\\\n", " ");
    let rule = rules.lines().next().and_then(|line| line.split_once(": "));
    // No path has a zero byte, so one can stand for an escaped space.
    let names = rule.unwrap_or_default().1.replace("\\ ", "\0");
    let path = |name: &str| name.replace('\0', " ").replace("\\#", "#").replace("$$", "$").into();
    names.split(' ').filter(|name| !name.is_empty()).map(path).collect()
}

#[test]
fn a_makefile_rule_gives_its_files_with_their_odd_characters() {
    let files = prerequisites("a.o: a.cpp my\\ lib/\\#1.tpp \\\n /usr/$$x.h\n\na.cpp:\n");
    assert_eq!(files, ["a.cpp", "my lib/#1.tpp", "/usr/$x.h"].map(PathBuf::from));
}
