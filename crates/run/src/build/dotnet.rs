//! Building C# with the .NET SDK. Its compiler is run directly, which needs no project file.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::compilation::Compilation;
use crate::error::BuildError;

/// The commands that replace those of Mono in the table of languages.
pub const BUILD: &str =
    "TOOL SUPPORT -nologo -preferreduilang:en -debug:portable FLAGS -out:{DIR}/solution.dll FILES";
pub const RUN: &str = "TOOL {DIR}/solution.dll";

/// The namespaces that a new .NET project uses in every file without saying so.
const IMPLICIT_USINGS: &str = "global using System; global using System.Collections.Generic; \
    global using System.IO; global using System.Linq; global using System.Threading; \
    global using System.Threading.Tasks;\n";
/// What both compilers say of a program with several entry points.
const SEVERAL_MAINS: &str = "error CS0017";

impl Compilation<'_> {
    pub fn is_dotnet(&self) -> bool {
        self.source.language.name() == "csharp" && crate::shell::is_named(&self.tool, "dotnet")
    }

    /// Compiles C#. If several classes have `Main`, the compiler is told which was stated.
    pub fn compile_csharp(&self, folder: &Path) -> Result<(), BuildError> {
        let (units, mut flags) = (&self.source.units, self.flags.best());
        let result = self.compile_files(units, &flags, folder);
        let Err(BuildError::Compile { output, .. }) = &result else { return result };
        let mut errors = output.lines().filter(|line| line.contains("error CS")).peekable();
        if errors.peek().is_none() || !errors.all(|line| line.contains(SEVERAL_MAINS)) {
            return result;
        }
        let Some(entry) = &self.source.entry else {
            return Err(BuildError::Ambiguous {
                path: self.source.path.clone(),
                choices: Vec::new(),
            });
        };
        let main = format!("-main:{}", entry.trim_end_matches(".cs"));
        flags.push(&main);
        self.compile_files(units, &flags, folder)
    }

    /// Writes the files that a project would bring. Returns the words that start the compiler.
    pub fn dotnet_support(&self, folder: &Path) -> Result<Vec<OsString>, BuildError> {
        let no_sdk = || BuildError::NoProgram {
            path: self.source.path.clone(),
            cause: "C# needs the .NET SDK, and only its runtime is installed. Install the SDK, or \
                    install Mono and add --compiler csharp=mcs"
                .into(),
        };
        let (_, sdk) = self.newest("TOOL --list-sdks", "")?.ok_or_else(no_sdk)?;
        let (version, runtime) =
            self.newest("TOOL --list-runtimes", "Microsoft.NETCore.App ")?.ok_or_else(no_sdk)?;
        let mut references = String::new();
        for entry in fs::read_dir(&runtime).map_err(BuildError::reading(&runtime))?.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_managed = name.starts_with("System.") && !name.contains(".Native")
                || name == "Microsoft.CSharp.dll";
            if is_managed && name.ends_with(".dll") {
                references += &format!("-r:\"{}\"\n", entry.path().display());
            }
        }
        let framework = serde_json::json!({ "name": "Microsoft.NETCore.App", "version": version });
        let config = serde_json::json!({ "runtimeOptions": { "framework": framework } });
        // A source that asks for an older C# cannot have implicit namespaces.
        let is_older = self.flags.best().iter().any(|flag| flag.starts_with("-langversion:"));
        for (name, text) in [
            ("references.rsp", &*references),
            ("solution.runtimeconfig.json", &config.to_string()),
            ("usings.cs", if is_older { "" } else { IMPLICIT_USINGS }),
        ] {
            fs::write(folder.join(name), text).map_err(BuildError::Write)?;
        }
        let mut words = vec!["exec".into(), sdk.join("Roslyn/bincore/csc.dll").into()];
        words.extend(self.fill("@{DIR}/references.rsp {DIR}/usings.cs", &[], &[], folder));
        Ok(words)
    }

    /// The version and the folder in the last line of a list, such as `8.0.100 [/usr/lib/dotnet/sdk]`.
    fn newest(&self, command: &str, prefix: &str) -> Result<Option<(String, PathBuf)>, BuildError> {
        Ok(self.text_of(command)?.lines().rev().find_map(|line| {
            let (version, folder) =
                line.strip_prefix(prefix)?.trim_end().strip_suffix(']')?.split_once(" [")?;
            Some((version.into(), Path::new(folder).join(version)))
        }))
    }
}
