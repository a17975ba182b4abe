//! Test sets on disk: inputs with their expected answers, loose or in a judge's package.

mod select;
mod tree;

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::input::{Input, Inputs};
use crate::paths::is_standard_stream;
pub use select::is_not_for_solutions;
use tree::Tree;

/// All the tests are held in memory, so this much is the most that is read, once unzipped.
const MOST_MIB: u64 = 256;

const ANSWER_EXTENSIONS: [&str; 4] = ["out", "ans", "OUT", "ANS"];

/// One input file, as it was saved.
pub struct TestCase {
    /// Its path, through any archives, with nothing in it that a terminal would act on.
    pub name: String,
    pub input: Vec<u8>,
    /// The `.out` or `.ans` beside it.
    pub answer: Option<Vec<u8>>,
}

/// The tests in files, folders and zip archives: at least one for each path. `-`, or no path at
/// all, is standard input.
pub fn load(paths: &[PathBuf]) -> Result<Vec<TestCase>> {
    if paths.iter().filter(|path| is_standard_stream(path)).count() > 1 {
        bail!("standard input can be read only once");
    }
    let mut allowance = Allowance(MOST_MIB << 20);
    let mut tests = Vec::new();
    let standard_input = [PathBuf::from("-")];
    for path in if paths.is_empty() { &standard_input } else { paths } {
        tests.extend(if path.is_dir() && !is_standard_stream(path) {
            select::tests(Tree::of_folder(path)?, &mut allowance)?
        } else {
            load_file(path, &mut allowance)?
        });
    }
    Ok(tests)
}

fn load_file(path: &Path, allowance: &mut Allowance) -> Result<Vec<TestCase>> {
    let mut read = |path: &Path| -> Result<(String, Vec<u8>)> {
        let files = Inputs::new(&[path.into()])?;
        let file: &Input = &files[0];
        let bytes = allowance.read(file.open()?, files.bytes().unwrap_or(0));
        Ok((file.to_string(), bytes.with_context(|| format!("cannot read {file}"))?))
    };
    let (name, input) = read(path)?;
    if tree::is_zip(&input) {
        return select::tests(Tree::of_zip(name, input)?, allowance);
    }
    let answer = (ANSWER_EXTENSIONS.iter().map(|extension| path.with_extension(extension)))
        .find(|answer| !is_standard_stream(path) && answer != path && answer.is_file());
    let answer = answer.map(|path| read(&path)).transpose()?.map(|(_, bytes)| bytes);
    Ok(vec![TestCase { name, input, answer }])
}

/// How many more bytes may be read.
struct Allowance(u64);

impl Allowance {
    /// The length that a file declares lets us refuse it unread. It may be false.
    fn read(&mut self, file: impl Read, declared_len: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if declared_len <= self.0 {
            file.take(self.0 + 1).read_to_end(&mut bytes)?;
        }
        let Some(left) = self.0.checked_sub(declared_len.max(bytes.len() as u64)) else {
            bail!("the tests come to more than {MOST_MIB} MiB, which is the limit");
        };
        self.0 = left;
        Ok(bytes)
    }
}
