//! The tests in a file of FPS XML, laid out as files.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::archive::Files;
use crate::content::text;
use crate::error::LoadError;
use crate::source::{Allowance, Source};
use crate::xml;

/// The XML itself is listed under this name, so that its limits can be read later.
const WHOLE: &str = ".fps.xml";

/// The text of an input's element, and that of the answer's element after it.
struct Pair {
    item: usize,
    is_sample: bool,
    input: String,
    answer: Option<String>,
}

/// Lists the tests as `1.in`, `1.out` and so on. A sample that is not also a test becomes
/// `sample1.in`. The files of a second problem are in the folder `item2`.
pub fn files(path: &Path, source: &Source) -> Result<Files, LoadError> {
    let bytes =
        Allowance::new().read(source).map_err(|cause| LoadError::unreadable(path, cause))?;
    let document = xml::printable(&text(&bytes));
    drop(bytes);
    let mut pairs = pairs(&document).map_err(|cause| LoadError::damaged(path, cause))?;
    let mut files = Files::from([(WHOLE.into(), held(document))]);

    let tests = pairs.iter().filter(|pair| !pair.is_sample);
    let tests: HashSet<_> = tests.map(|it| (&it.input, &it.answer)).collect();
    let is_repeat = |pair: &Pair| pair.is_sample && tests.contains(&(&pair.input, &pair.answer));
    let mut repeats = pairs.iter().map(is_repeat).collect::<Vec<_>>().into_iter();
    pairs.retain(|_| repeats.next() == Some(false));

    let mut counts = HashMap::new();
    for Pair { item, is_sample, input, answer } in pairs {
        let number = counts.entry((item, is_sample)).and_modify(|count| *count += 1).or_insert(1);
        let folder = if item > 1 { format!("item{item}/") } else { String::new() };
        let stem = format!("{folder}{}{number}", if is_sample { "sample" } else { "" });
        files.insert(format!("{stem}.in").into(), held(input));
        files.extend(answer.map(|answer| (format!("{stem}.out").into(), held(answer))));
    }
    Ok(files)
}

fn held(text: String) -> Source {
    Source::Held(text.into_bytes().into())
}

fn pairs(document: &str) -> Result<Vec<Pair>, Box<dyn std::error::Error>> {
    let (mut pairs, mut item) = (Vec::<Pair>::new(), 0);
    for element in xml::parse(document)?.descendants() {
        let name = element.tag_name().name();
        let is_sample = name.starts_with("sample");
        match name {
            "item" => item += 1,
            "test_input" | "sample_input" => {
                pairs.push(Pair { item, is_sample, input: xml::content(element), answer: None });
            }
            "test_output" | "sample_output" => match pairs.last_mut() {
                Some(pair) if pair.is_sample == is_sample && pair.answer.is_none() => {
                    pair.answer = Some(xml::content(element));
                }
                _ => return Err("the file has an answer with no input before it".into()),
            },
            _ => {}
        }
    }
    Ok(pairs)
}
