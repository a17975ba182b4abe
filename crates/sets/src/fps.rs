//! The tests in a file of FPS XML, laid out as files.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::Event;

use crate::archive::Files;
use crate::content::text;
use crate::error::LoadError;
use crate::source::{Allowance, Source};

/// Where the XML itself is put, for whoever wants its limits.
const WHOLE: &str = ".fps.xml";

/// The text of an input's element, and that of the answer's element after it.
struct Pair {
    item: usize,
    is_sample: bool,
    input: String,
    answer: Option<String>,
}

/// The tests as `1.in` and `1.out`, and as `sample1.in` the samples that are not among them. Those
/// of a second problem are under `item2`.
pub fn files(path: &Path, source: &Source) -> Result<Files, LoadError> {
    let bytes =
        Allowance::new().read(source).map_err(|cause| LoadError::unreadable(path, cause))?;
    let xml = text(&bytes);
    drop(bytes);
    let mut pairs = pairs(&xml).map_err(|cause| LoadError::damaged(path, cause))?;
    let mut files = Files::from([(WHOLE.into(), held(xml))]);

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

fn pairs(xml: &str) -> Result<Vec<Pair>, Box<dyn std::error::Error>> {
    let mut reader = Reader::from_str(xml);
    let mut pairs: Vec<Pair> = Vec::new();
    let (mut item, mut text) = (0, String::new());
    reader.config_mut().expand_empty_elements = true;
    loop {
        match reader.read_event()? {
            Event::Start(element) => {
                item += usize::from(element.name().as_ref() == "item");
                text.clear();
            }
            Event::Text(piece) => text += &piece.xml10_content(),
            Event::CData(piece) => text += &piece.xml10_content(),
            Event::GeneralRef(entity) => text += &unescape(&format!("&{};", &*entity))?,
            Event::End(element) => match element.name().as_ref().split_once('_') {
                Some((kind @ ("test" | "sample"), "input")) => {
                    let input = std::mem::take(&mut text);
                    pairs.push(Pair { item, is_sample: kind == "sample", input, answer: None });
                }
                Some((kind @ ("test" | "sample"), "output")) => {
                    let is_waiting = |pair: &&mut Pair| {
                        pair.is_sample == (kind == "sample") && pair.answer.is_none()
                    };
                    let pair = pairs.last_mut().filter(is_waiting);
                    let pair = pair.ok_or("an answer does not follow an input of its own")?;
                    pair.answer = Some(std::mem::take(&mut text));
                }
                None if element.name().as_ref() == "fps" => return Ok(pairs),
                _ => {}
            },
            Event::Eof => return Err("it ends before </fps>".into()),
            _ => {}
        }
    }
}
