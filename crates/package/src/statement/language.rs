//! The languages in which statements are written.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

/// Polygon and CMS file a statement under the English name of its language.
const ENGLISH_NAMES: &str = "ar arabic, az azerbaijani, be belarusian, bg bulgarian, bn bengali, \
    ca catalan, cs czech, da danish, de german, el greek, en english, es spanish, et estonian, \
    fa persian, fi finnish, fr french, he hebrew, hi hindi, hr croatian, hu hungarian, \
    hy armenian, id indonesian, is icelandic, it italian, ja japanese, ka georgian, kk kazakh, \
    ko korean, ky kyrgyz, lt lithuanian, lv latvian, mk macedonian, mn mongolian, ms malay, \
    nl dutch, no norwegian, pl polish, pt portuguese, ro romanian, ru russian, sk slovak, \
    sl slovenian, sr serbian, sv swedish, tg tajik, th thai, tk turkmen, tr turkish, \
    uk ukrainian, uz uzbek, vi vietnamese, zh chinese";

/// A language's code of two letters, such as `ru`, or that with a region, such as `pt-BR`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct LanguageCode(String);

impl LanguageCode {
    /// The language of a statement that names none.
    pub fn english() -> LanguageCode {
        LanguageCode("en".into())
    }

    /// The language that a name such as `statement.ru.md` gives.
    pub(crate) fn of_file(path: &Path) -> Option<LanguageCode> {
        Path::new(path.file_stem()?).extension()?.to_str()?.parse().ok()
    }

    /// The code without its region.
    pub(crate) fn base(&self) -> &str {
        &self.0[..2]
    }

    /// The language's name in small letters, such as `russian`.
    pub(crate) fn english_name(&self) -> Option<&'static str> {
        ENGLISH_NAMES.split(", ").find_map(|entry| entry.strip_prefix(self.base())).map(str::trim)
    }
}

impl FromStr for LanguageCode {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<LanguageCode, &'static str> {
        let is_code =
            |part: &str| part.len() == 2 && part.bytes().all(|it| it.is_ascii_alphabetic());
        match text.split_once(['-', '_']) {
            None if is_code(text) => Ok(LanguageCode(text.to_lowercase())),
            Some((base, region)) if is_code(base) && is_code(region) => {
                Ok(LanguageCode(format!("{}-{}", base.to_lowercase(), region.to_uppercase())))
            }
            _ => Err("expected the code of a language, such as ru, zh or pt-BR"),
        }
    }
}

impl fmt::Display for LanguageCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[test]
fn a_language_is_read_from_the_end_of_a_name() {
    let of = |name: &str| LanguageCode::of_file(name.as_ref()).map(|it| it.to_string());
    assert_eq!(of("a/statement.RU.md").as_deref(), Some("ru"));
    assert_eq!(of("story.pt_br.pdf").as_deref(), Some("pt-BR"));
    assert_eq!(["ru.md", "story.v2.md", "story.old.md"].map(of), [None, None, None]);
}
