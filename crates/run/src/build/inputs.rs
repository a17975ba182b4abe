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
use crate::language::Reads;
use crate::private::private_folder;

/// These directives make the assembler read a file that the compiler does not list.
const ASSEMBLER_INCLUDES: [&str; 2] = [".incbin", ".include"];

/// Prints the file of each module that a script imports from its own folder, from `PYTHONPATH`, or
/// from a folder that it adds to `sys.path` by its absolute name.
const PYTHON_MODULES: &str = r#"
import modulefinder, os, re, sys
folders = [os.path.dirname(os.path.realpath(sys.argv[1]))]
folders += filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
with open(sys.argv[1], errors="replace") as script:
    folders += re.findall(r"""sys\.path\b.*?["'](/[^"']+)""", script.read())
finder = modulefinder.ModuleFinder(folders)
finder.run_script(sys.argv[1])
for module in finder.modules.values():
    print(module.__file__ or "")
"#;

/// What a compiler reads for one build.
#[derive(Default)]
struct Inputs {
    files: Vec<PathBuf>,
    /// What else decides the build, such as the preprocessed text and the variables that it reads.
    facts: Vec<Vec<u8>>,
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
    pub fn fingerprint(&self) -> Result<Option<Fingerprint>, BuildError> {
        if !self.flags.are_plain {
            return Ok(None);
        }
        let Some(Inputs { files, mut facts }) = self.inputs()? else { return Ok(None) };
        let has = |word: &str| facts.iter().any(|it| String::from_utf8_lossy(it).contains(word));
        if ASSEMBLER_INCLUDES.into_iter().any(has) {
            return Ok(None);
        }

        let written = |file: &Path| fs::metadata(file).and_then(|it| it.modified()).ok();
        // A sanitizer's report names the source's folder, so such a build is of no use elsewhere.
        let place = self.is_sanitized.then(|| std::path::absolute(self.source.path()).ok());
        let tool = (&self.tool, written(&self.tool), std::env::var_os("JDK_JAVAC_OPTIONS"));
        let settings = (self.source.language().0, tool, self.flags.best(), place);
        facts.push(format!("{settings:?}").into_bytes());
        let times = files.iter().map(|file| written(file)).collect();
        for file in &files {
            let Ok(bytes) = fs::read(file) else { return Ok(None) };
            let mut precompiled = file.clone().into_os_string();
            precompiled.push(".gch");
            let name = (file.file_name(), written(precompiled.as_ref()));
            facts.extend([format!("{name:?}").into_bytes(), bytes]);
        }
        Ok(Some(Fingerprint { key: cache::key(facts.iter().map(Vec::as_slice)), times }))
    }

    /// The files of the program, without those that come with the compiler. It is `None` if the
    /// compiler cannot say.
    pub fn own_files(&self) -> Result<Option<Vec<PathBuf>>, BuildError> {
        let language = self.source.language();
        if language.name() == "python" {
            let entry = &self.source.units()[..1];
            let template = "TOOL -I -X utf8 -c FLAGS ENTRY";
            let answer = self.ask(template, entry, &[PYTHON_MODULES], Path::new(""))?;
            return Ok(answer.map(|text| {
                let text = String::from_utf8_lossy(&text);
                text.lines().filter(|line| !line.is_empty()).map(PathBuf::from).collect()
            }));
        } else if language.is_interpreted() {
            return Ok(None);
        }
        let Some(Inputs { mut files, .. }) = self.inputs()? else { return Ok(None) };
        if language.is_c_family() {
            let system = self.system_folders()?;
            let is_system = |file: PathBuf| system.iter().any(|folder| file.starts_with(folder));
            files.retain(|file| !fs::canonicalize(file).is_ok_and(is_system));
        }
        Ok(Some(files))
    }

    fn inputs(&self) -> Result<Option<Inputs>, BuildError> {
        let (language, units) = (self.source.language(), self.source.units());
        let template = match language.0.reads {
            Reads::Unknown => return Ok(None),
            Reads::OnlyGiven => return Ok(Some(Inputs { files: units.into(), facts: Vec::new() })),
            Reads::Listed(template) => template,
        };
        let folder = private_folder().map_err(BuildError::Write)?;
        let folder = folder.path();
        // A compiler can be a wrapper, as rustup's is, whose own file outlasts an upgrade.
        let version = self.ask("TOOL --version", units, &[], folder)?;
        let mut inputs = Inputs { files: Vec::new(), facts: Vec::from_iter(version) };
        for unit in units.chunks(1).take(if language.is_c_family() { units.len() } else { 1 }) {
            let mut text = None;
            for flags in self.flags.by_standard() {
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
            inputs.facts.extend(variables.map(Vec::from).chain([text]));
            inputs.files.extend(prerequisites(&rules));
        }
        Ok(Some(inputs))
    }

    /// The folders in which a C or C++ compiler looks for headers when nothing adds to them.
    fn system_folders(&self) -> Result<Vec<PathBuf>, BuildError> {
        let folder = private_folder().map_err(BuildError::Write)?;
        let probe = self.write_probe(folder.path())?;
        let words = self.fill("TOOL ENTRY -E -v", &probe, &[], folder.path())?;
        let run = Compilation { is_isolated: true, ..self.clone() }.run(&words)?;
        let text = String::from_utf8_lossy(&run.errors);
        let folders = text.lines().filter_map(|line| line.strip_prefix(' '));
        Ok(folders.filter_map(|folder| fs::canonicalize(folder).ok()).collect())
    }
}

/// The files that the first rule of a makefile depends on.
fn prerequisites(rules: &str) -> Vec<PathBuf> {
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
