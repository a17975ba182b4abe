//! A precompiled `bits/stdc++.h`, which saves most of the time of building a typical C++ solution.
//!
//! Its folder is put on the compiler's search path. GCC itself decides whether it fits a source,
//! and reads the ordinary header if it does not.

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use maltius_work::pipeline::lock;

use super::cache::{self, Cache};
use super::compilation::Compilation;
use super::inputs::{Inputs, prerequisites, written};
use crate::error::BuildError;

const NAME: &str = "bits/stdc++.h";
const COMMAND: &str = "TOOL FLAGS -g0 -x c++-header {DIR}/bits/stdc++.h -MD -MF {DIR}/inputs.d \
                       -o {DIR}/bits/stdc++.h.gch";

/// Builds that run side by side wait for one header, and do not each make their own.
static MAKING: Mutex<()> = Mutex::new(());

/// A precompiled header in the cache.
#[derive(Clone, Debug)]
pub struct Header {
    pub folder: String,
    /// A hash of the times of the library's headers that it was made from.
    pub stamp: String,
}

impl Header {
    /// The flags that offer the header to the compiler. Debugging information does not change the
    /// program, only a sanitizer would read it, and it slows the build down.
    pub fn flags(&self) -> [&str; 3] {
        ["-I", &self.folder, "-g0"]
    }
}

impl Compilation<'_> {
    /// The header for this compiler and these flags, if the cache has one that is up to date.
    pub fn find_header(&self) -> Option<Header> {
        let folder = Cache::headers().find(&self.header_key()?)?;
        let stamp = stamp_of(&folder)?;
        if fs::read_to_string(folder.join("stamp")).ok()? != stamp {
            let _ = fs::remove_dir_all(folder);
            return None;
        }
        Some(Header { folder: folder.to_str()?.into(), stamp })
    }

    /// Makes the header, if the compiler has listed it among the inputs. If that fails, the source
    /// is simply built without it.
    pub fn make_header(&self, inputs: &Inputs) -> Result<Option<Header>, BuildError> {
        let is_gcc = inputs.version.contains("Free Software Foundation");
        let is_wanted =
            self.header.is_none() && is_gcc && inputs.files.iter().any(|it| it.ends_with(NAME));
        let Some(key) = self.header_key().filter(|_| is_wanted) else { return Ok(None) };
        let (_turn, cache) = (lock(&MAKING), Cache::headers());
        if let Some(header) = self.find_header() {
            return Ok(Some(header));
        }
        let Some(draft) = cache.draft_inside() else { return Ok(None) };
        let folder = draft.path();
        fs::create_dir(folder.join("bits")).map_err(BuildError::Write)?;
        fs::write(folder.join(NAME), format!("#include_next <{NAME}>\n"))
            .map_err(BuildError::Write)?;
        for flags in self.flags.by_standard() {
            if self.ask(COMMAND, &[], &shared(flags), folder)?.is_some() {
                let Some(stamp) = stamp_of(folder) else { break };
                fs::write(folder.join("stamp"), stamp).map_err(BuildError::Write)?;
                cache.store(draft, &key);
                return Ok(self.find_header());
            }
        }
        Ok(None)
    }

    /// The header's name in the cache, or `None` if this build cannot have one. Another search path
    /// could lead to other headers than those that were precompiled.
    fn header_key(&self) -> Option<String> {
        let flags = shared(self.flags.best());
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let has_search_path = flags.iter().any(|flag| flag.starts_with("-I"))
            || is_set("CPATH")
            || is_set("CPLUS_INCLUDE_PATH");
        let has_sanitizer = flags.iter().any(|flag| flag.starts_with("-fsanitize"));
        let is_usual = self.flags.are_plain && !has_sanitizer && !has_search_path;
        (is_usual && self.source.language.name() == "cpp").then(|| {
            cache::key([format!("{:?}", (&self.tool, written(&self.tool), flags)).as_bytes()])
        })
    }
}

/// Leaves out the flags that do not change the header, so that more builds share it.
fn shared(mut flags: Vec<&str>) -> Vec<&str> {
    let is_own_macro = |flag: &str| {
        flag.starts_with("-D") && !flag.starts_with("-D_") && !matches!(flag, "-D" | "-DNDEBUG")
    };
    flags.retain(|flag| {
        !(flag.starts_with("-W")
            || flag.starts_with("-g")
            || flag.ends_with("-static")
            || *flag == "-lm"
            || is_own_macro(flag))
    });
    flags
}

fn stamp_of(folder: &Path) -> Option<String> {
    let files = prerequisites(&fs::read_to_string(folder.join("inputs.d")).ok()?);
    // The first file is our own, which has moved with its folder.
    let times: Vec<_> = files.iter().skip(1).map(|file| written(file)).collect();
    Some(cache::key([format!("{times:?}").as_bytes()]))
}
