//! What `javac` needs beyond a line in the table of languages.

use std::fs;
use std::path::{Path, PathBuf};

use super::compilation::Compilation;
use crate::error::BuildError;
use crate::private::private_folder;
use crate::source::real;

/// A compiler on a JVM is done before the optimizing JIT has paid for itself.
pub const QUICK_START: &str = "-J-XX:TieredStopAtLevel=1";
/// What `javac` says of a public class whose file has another name.
const MISNAMED: &str = "should be declared in a file named ";
/// What it says of a source without a class, whose file has a name that no class can have.
const UNNAMEABLE: &str = "error: bad file name";
/// What it says of a class that it has not been given.
const MISSING: [&str; 2] = ["cannot find symbol", "does not exist"];
/// The folder of a build that holds each renamed source, as `OWN NAME/NEW NAME`.
const RENAMED: &str = "renamed";

/// The name of each source that a build compiled under another name, and that other name.
pub fn renamed_files(build: &Path) -> Vec<(String, String)> {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let name = |entry: &fs::DirEntry| entry.file_name().to_string_lossy().into_owned();
    let pair = |own: fs::DirEntry| Some((name(&own), name(&entries(&own.path()).next()?)));
    entries(&build.join(RENAMED)).filter_map(pair).collect()
}

impl Compilation<'_> {
    /// Compiles Java. Judges rename each submission, so people often keep a `public class Main` in
    /// a file of any name. A copy of such a file is compiled, and errors still name the original.
    pub fn compile_java(&self, folder: &Path) -> Result<(), BuildError> {
        let units = &self.source.units;
        let mut files = units.clone();
        loop {
            let mut result = self.compile_files(&files, &self.flags.best(), folder);
            let Err(BuildError::Compile { command, output, .. }) = &mut result else {
                return result;
            };
            let misnamed = output.lines().find_map(|line| {
                let demanded = line.split_once(MISNAMED).map(|(_, name)| name.trim());
                let name = demanded.or(line.contains(UNNAMEABLE).then_some("Main.java"))?;
                let is_blamed = |file: &PathBuf| {
                    line.contains(&format!("{}:", file.file_name().unwrap_or_default().display()))
                };
                Some((files.iter().position(is_blamed)?, name))
            });
            let Some((index, name)) = misnamed.filter(|&(index, _)| files[index] == units[index])
            else {
                for (copy, own) in files.iter().zip(units) {
                    let [copy, own] = [copy, own].map(|path| path.to_string_lossy());
                    *command =
                        command.replace(&copy.replace(&*folder.to_string_lossy(), "."), &own);
                    *output = output.replace(&*copy, &own);
                }
                return result;
            };
            let home = folder.join(RENAMED).join(units[index].file_name().unwrap_or_default());
            files[index] = home.join(name);
            fs::create_dir_all(home).map_err(BuildError::Write)?;
            fs::copy(&units[index], &files[index]).map_err(BuildError::Write)?;
        }
    }

    /// If a Java file has failed for lack of a class, this asks `javac` which of the files around
    /// it it needs. The file is tried alone first, because that is how a judge gets it.
    pub fn java_helpers(&self, error: &BuildError) -> Result<Vec<PathBuf>, BuildError> {
        let is_lacking = matches!(error, BuildError::Compile { output, .. } if MISSING.iter().any(|it| output.contains(it)));
        if !is_lacking || self.source.language.name() != "java" || self.source.units.len() > 1 {
            return Ok(Vec::new());
        }
        let home = self.source.home();
        let mut log = self.javac_log(home)?;
        // The classes of a package are looked for from the folder in which its name starts.
        let class = log.lines().find_map(|line| line.strip_prefix("[checking "));
        let depth = class.map_or(0, |name| name.matches('.').count());
        if let Some(root) = real(home).ancestors().nth(depth).filter(|_| depth > 0) {
            log = self.javac_log(root)?;
        }
        // A line is like `[parsing started DirectoryFileObject[/home/src:game/Grid.java]]`.
        let parsed = log.lines().filter_map(|line| {
            let (kind, path) =
                line.strip_prefix("[parsing started ")?.strip_suffix("]]")?.split_once('[')?;
            let parts = path.rsplit_once(':').filter(|_| kind == "DirectoryFileObject");
            Some(parts.map_or(path.into(), |(folder, file)| Path::new(folder).join(file)))
        });
        let entry = real(&self.source.units[0]);
        Ok(parsed
            .filter(|file: &PathBuf| real(file) != entry)
            .map(|file| self.as_typed(file))
            .collect())
    }

    /// What `javac` says of its work when it may take sources from this folder.
    fn javac_log(&self, root: &Path) -> Result<String, BuildError> {
        let folder = private_folder().map_err(BuildError::Write)?;
        let template = "TOOL -J-Duser.language=en -cp {DIR} FLAGS -verbose -proc:none \
                        -XDshould-stop.ifError=FLOW -d {DIR} ENTRY -sourcepath";
        let mut words = self.fill(template, &self.source.units, &self.flags.best(), folder.path());
        words.extend([root.into(), QUICK_START.into()]);
        Ok(String::from_utf8_lossy(&self.run(&words)?.errors).into())
    }
}
