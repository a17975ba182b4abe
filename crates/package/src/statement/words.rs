//! The words that are filled into a statement, in each language.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

use maltius_work::words::listed;

use super::language::LanguageCode;
use crate::text;

type Table = BTreeMap<String, String>;

/// The words that a setter has given for each language, by their keys.
pub type OwnWords = BTreeMap<LanguageCode, Table>;

static BUILT_IN: LazyLock<BTreeMap<String, Table>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/statement/words.toml")).expect("the tests read them")
});

/// The words of one language. They are plain text, with names in braces that are filled in.
#[derive(Clone, Debug)]
pub struct Words(Table);

impl Words {
    /// Takes the setter's words for the language, and ours where the setter has given none.
    pub fn new(language: &LanguageCode, own: &OwnWords) -> Words {
        // A code without a region sorts first, so the words for the region replace its words.
        let applies = |code: &LanguageCode| code == language || code.to_string() == language.base();
        let own = own.iter().filter(|(code, _)| applies(code)).map(|(_, table)| table);
        Words(BUILT_IN.get(language.base()).into_iter().chain(own).flat_map(Table::clone).collect())
    }

    /// The keys that the language lacks. English takes their place.
    pub fn missing(&self) -> Vec<&'static str> {
        BUILT_IN["en"].keys().filter(|key| !self.0.contains_key(*key)).map(String::as_str).collect()
    }

    /// The words as plain text, with nothing filled in.
    pub fn plain(&self, key: &str) -> &str {
        self.0.get(key).unwrap_or(&BUILT_IN["en"][key])
    }

    /// The words as Markdown.
    pub fn get(&self, key: &str) -> String {
        self.fill(key, &[])
    }

    /// The words as Markdown, with a piece of Markdown in the place of each name.
    pub fn fill(&self, key: &str, values: &[(&str, &str)]) -> String {
        filled(self.plain(key), values)
    }

    /// The words as plain text, with a number in the place of `{n}`.
    pub fn with_number(&self, key: &str, number: impl Display) -> String {
        self.plain(key).replace("{n}", &number.to_string())
    }

    /// A heading of the second level.
    pub fn heading(&self, key: &str) -> String {
        format!("## {}", self.get(key))
    }

    /// A number of points as Markdown, in the form that goes with the number.
    pub fn points(&self, points: u32) -> String {
        let forms: Vec<&str> = self.plain("points").split('|').collect();
        let form = match (&forms[..], points % 10, points % 100) {
            ([one, _], ..) if points == 1 => one,
            ([_, _, many], _, 11..=14) => many,
            ([one, _, _], 1, _) => one,
            ([_, few, _], 2..=4, _) => few,
            _ => &forms[forms.len() - 1],
        };
        filled(form, &[("n", &points.to_string())])
    }

    /// Whether the text holds some form of these words, whatever was filled into them.
    pub fn occur_in(&self, key: &str, text: &str) -> bool {
        let is_in_text = |form: &str| {
            let fixed = form.split('{').map(|part| part.split_once('}').map_or(part, |it| it.1));
            fixed.into_iter().all(|part| text.contains(part))
        };
        self.plain(key).split('|').any(is_in_text)
    }
}

fn filled(words: &str, values: &[(&str, &str)]) -> String {
    let mut parts = words.split('{');
    let first = text::markdown(parts.next().unwrap_or_default());
    let fill = |part: &str| {
        let named = |(name, value): &(&str, &str)| {
            let rest = part.strip_prefix(name)?.strip_prefix('}')?;
            Some(format!("{value}{}", text::markdown(rest)))
        };
        values.iter().find_map(named).unwrap_or(text::markdown(&format!("{{{part}")))
    };
    first + &parts.map(fill).collect::<String>()
}

/// Checks a setter's replacement for the words with this key. The error says what is wrong.
pub fn check_word(key: &str, words: &str) -> Result<(), String> {
    let Some(english) = BUILT_IN["en"].get(key) else {
        return Err(format!(
            "unknown key {key:?}; the keys are {}",
            listed(BUILT_IN["en"].keys(), "and")
        ));
    };
    let mut names = english.split('{').filter_map(|part| Some(part.split_once('}')?.0));
    match names.find(|name| !words.contains(&format!("{{{name}}}"))) {
        Some(name) => Err(format!("{key} must hold {{{name}}}, as in {english:?}")),
        None if words.is_empty() => Err(format!("{key} is empty")),
        None => Ok(()),
    }
}

#[test]
fn each_of_our_languages_has_every_word() {
    for (language, table) in BUILT_IN.iter() {
        assert!(table.keys().eq(BUILT_IN["en"].keys()), "{language}");
        table.iter().for_each(|(key, words)| check_word(key, words).unwrap());
    }
}

#[test]
fn points_take_the_form_of_their_number() {
    let words = |code: &str| Words::new(&code.parse().unwrap(), &OwnWords::new());
    let russian = [1, 11, 21, 23, 30, 112].map(|points| words("ru").points(points));
    assert_eq!(russian, ["1 балл", "11 баллов", "21 балл", "23 балла", "30 баллов", "112 баллов"]);
    assert_eq!([1, 21].map(|points| words("en").points(points)), ["1 point", "21 points"]);
}
