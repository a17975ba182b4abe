//! A part of a settings file, which names whatever its reader does not understand.
//!
//! A reader takes each key that it applies, as a typed value, and says which keys cannot change a
//! verdict or a score. A key with any other name, or with a value of another form, stays in the
//! section. When the section is dropped, those keys are recorded as not applied. So no reader can
//! pass over a setting in silence.

use std::time::Duration;

use maltius_run::LimitOverrides;
use maltius_sets::xml;
use maltius_work::units;
use roxmltree::Node;
use serde_json::{Map, Value};

use super::root::Root;

/// No setting lies deeper than this in an XML file.
const MOST_DEPTH: usize = 16;

/// A mapping of a YAML file, an element of an XML file, or a whole INI file.
pub struct Section<'a> {
    root: &'a Root<'a>,
    file: String,
    /// The keys that lead to this section, each followed by a dot.
    place: String,
    keys: Map<String, Value>,
}

impl<'a> Section<'a> {
    /// The top of a file.
    pub fn new(root: &'a Root<'a>, file: &str, value: Value) -> Section<'a> {
        let keys = match value {
            Value::Object(keys) => keys,
            Value::Null => Map::new(),
            _ => {
                root.not_applied(file, "the whole file, because it holds no keys");
                Map::new()
            }
        };
        Section { root, file: file.into(), place: String::new(), keys }
    }

    pub fn has(&self, key: &str) -> bool {
        self.keys.get(key).is_some_and(|value| !value.is_null())
    }

    /// The keys that have not been taken.
    pub fn keys(&self) -> Vec<String> {
        self.keys.keys().cloned().collect()
    }

    /// Takes a key, if `read` understands its value.
    pub fn take<T>(&mut self, key: &str, read: impl FnOnce(&Value) -> Option<T>) -> Option<T> {
        let taken = read(self.keys.get(key)?)?;
        self.keys.remove(key);
        Some(taken)
    }

    /// Takes a key, if its value is a text or a number that `read` understands.
    pub fn parse<T>(&mut self, key: &str, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        self.take(key, |value| read(&text(value)?))
    }

    pub fn text(&mut self, key: &str) -> Option<String> {
        self.take(key, text)
    }

    pub fn number(&mut self, key: &str) -> Option<f64> {
        self.take(key, number)
    }

    /// Takes a time, where a bare number is in the unit `bare`.
    pub fn time(&mut self, key: &str, bare: &str) -> Option<Duration> {
        self.parse(key, |text| units::time(text, bare))
    }

    /// Takes a time limit and a memory limit. Each is given as its key, and the unit of a bare
    /// number.
    pub fn limits(&mut self, time: [&str; 2], memory: [&str; 2]) -> LimitOverrides {
        LimitOverrides {
            time: self.time(time[0], time[1]),
            memory_mib: self.parse(memory[0], |text| units::mebibytes(text, memory[1])),
            ..LimitOverrides::default()
        }
    }

    /// Takes a key whose value is one of these words, and gives what that word stands for.
    pub fn choice<T: Copy>(&mut self, key: &str, choices: &[(&str, T)]) -> Option<T> {
        self.parse(key, |text| Some(choices.iter().find(|(word, _)| *word == text)?.1))
    }

    /// Takes a key if it has one of these values, which all say what we do anyway.
    pub fn allow(&mut self, key: &str, values: &[&str]) {
        self.parse(key, |text| values.contains(&text).then_some(()));
    }

    /// Takes keys that cannot change a verdict or a score. Spaces separate them.
    pub fn ignore(&mut self, keys: &str) {
        keys.split_whitespace().for_each(|key| _ = self.keys.remove(key));
    }

    /// Takes all the other keys, of a section that cannot change a verdict or a score.
    pub fn ignore_rest(&mut self) {
        self.keys.clear();
    }

    /// Records a setting that was taken, or that is the default, as not applied.
    pub fn not_applied(&self, key: &str, value: &str) {
        self.root.not_applied(&self.file, &format!("{}{key} = {}", self.place, brief(value)));
    }

    /// Takes a mapping. If there is none, the section is empty.
    pub fn section(&mut self, key: &str) -> Section<'a> {
        let keys = self.keys.get_mut(key).and_then(Value::as_object_mut).map(std::mem::take);
        self.inner(key, keys.unwrap_or_default())
    }

    /// Takes a list of mappings. A single mapping counts as a list of one.
    pub fn sections(&mut self, key: &str) -> Vec<Section<'a>> {
        let all = match self.keys.get_mut(key) {
            Some(Value::Object(keys)) => vec![std::mem::take(keys)],
            Some(Value::Array(items)) if items.iter().all(Value::is_object) => {
                items.iter_mut().filter_map(Value::as_object_mut).map(std::mem::take).collect()
            }
            _ => return Vec::new(),
        };
        self.keys.remove(key);
        all.into_iter().map(|keys| self.inner(key, keys)).collect()
    }

    fn inner(&self, key: &str, keys: Map<String, Value>) -> Section<'a> {
        let place = format!("{}{}.", self.place, brief(key));
        Section { root: self.root, file: self.file.clone(), place, keys }
    }
}

impl Drop for Section<'_> {
    fn drop(&mut self) {
        for (key, value) in self.keys.iter().filter(|(_, value)| !is_empty(value)) {
            self.not_applied(&brief(key), &text(value).unwrap_or_else(|| value.to_string()));
        }
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::Null => true,
        Value::String(text) => text.trim().is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Object(keys) => keys.is_empty(),
        Value::Bool(_) | Value::Number(_) => false,
    }
}

/// The start of a text, for a message.
fn brief(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// A text, a number or a truth value, as text. Judges accept any of them for most settings.
pub fn text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

/// A number that can be points or a factor.
pub fn number(value: &Value) -> Option<f64> {
    text(value)?.trim().parse().ok().filter(|number| (0.0..=1e9).contains(number))
}

/// A list whose items `read` all understands. A single value counts as a list of one.
pub fn list<T>(value: &Value, read: impl Fn(&Value) -> Option<T>) -> Option<Vec<T>> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(read).collect()
}

/// The words of a text, or of a list of texts.
pub fn words(value: &Value) -> Option<Vec<String>> {
    Some(list(value, text)?.join(" ").split_whitespace().map(String::from).collect())
}

/// An element as a mapping of its attributes and children, with its own text under the key `text`.
/// A repeated child becomes a list, and an element with nothing but text becomes that text.
pub fn of_xml(element: Node, depth: usize) -> Value {
    let attributes = element.attributes().map(|it| (it.name().into(), it.value().into()));
    let mut keys: Map<String, Value> = attributes.collect();
    for child in element.children().filter(Node::is_element) {
        let value = if depth < MOST_DEPTH { of_xml(child, depth + 1) } else { "...".into() };
        match keys.entry(child.tag_name().name()).or_insert(Value::Null) {
            entry @ Value::Null => *entry = value,
            Value::Array(items) => items.push(value),
            first => *first = Value::Array(vec![first.take(), value]),
        }
    }
    match xml::content(element) {
        text if text.trim().is_empty() => {}
        text if keys.is_empty() => return text.trim().into(),
        text => _ = keys.insert("text".into(), text.into()),
    }
    keys.into()
}

/// The lines `key = value` of an INI file.
pub fn of_ini(text: &str) -> Value {
    let lines = text.lines().filter_map(|line| line.split([';', '#']).next()?.split_once('='));
    lines.map(|(key, value)| (key.trim(), value.trim().trim_matches(['"', '\'']))).collect()
}
