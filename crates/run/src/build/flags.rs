//! The flags of one build. They come from the language or a judge, the solution, and the user.

/// The word that starts a comment which holds flags.
const MARKER: &str = "maltius-flags:";

/// A flag with one of these prefixes makes the compiler read no file that it does not list. Any
/// other flag may name a library, a plug-in or a file of more flags.
const PLAIN_PREFIXES: &str = "-D -U -I -O -g -m -w -W -std= -static --static -pedantic -pthread \
                              -fno- -fsanitize= --edition= -langversion:";

/// The flags that a build with sanitizers adds. The program stops at its first error, and the
/// indexes of the standard containers are checked too. Inlining could blame a caller's line.
const SANITIZER_FLAGS: &str = "-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all \
                               -fno-omit-frame-pointer -fno-inline -D_GLIBCXX_ASSERTIONS";

/// The flags that a source carries in a comment such as `// maltius-flags: -std=c++14`.
pub fn flags_in_comment(source: &[u8]) -> Vec<String> {
    let in_line = |line: &str| {
        let start = line.trim_start_matches(['\u{feff}', ' ', '\t']);
        let comment = start.trim_start_matches(['/', '*', '#', '-', '{', '!']);
        let text = comment.trim_start().strip_prefix(MARKER).filter(|_| comment != start)?;
        let text = text.trim_end().trim_end_matches("*/").trim_end_matches("-}");
        // If a quote is not closed, the compiler gets it and complains.
        shlex::split(text).or_else(|| Some(vec![text.trim().into()]))
    };
    String::from_utf8_lossy(source).lines().filter_map(in_line).flatten().collect()
}

/// The flags of one build.
#[derive(Clone, Debug)]
pub struct Flags {
    /// For each flag, the forms to try in order.
    choices: Vec<Vec<String>>,
    /// The flags that a user or a solution gave. They are never left out.
    given: Vec<String>,
    /// Whether the compiler reads only files that it lists, as far as the flags go.
    pub are_plain: bool,
}

impl Flags {
    /// `usual` are the flags of the language or the judge, in which `|` joins alternatives. The
    /// solution's `own` flags are added to them. The user's `chosen` flags replace the usual ones,
    /// and come after the solution's.
    pub fn new(usual: &str, own: &[String], chosen: Option<&[String]>) -> Flags {
        let usual = if chosen.is_some() { "" } else { usual };
        let chosen = chosen.unwrap_or_default();
        let kept = own.iter().filter(|flag| !is_replaced(flag, chosen));
        let given: Vec<String> = kept.chain(chosen).cloned().collect();
        let choices = usual.split_whitespace().filter(|flag| !is_replaced(flag, &given));
        let choices = choices.map(|flag| flag.split('|').map(String::from).collect()).collect();
        let is_plain = |flag: &String| {
            flag == "-lm"
                || !flag.starts_with("-Wl,")
                    && PLAIN_PREFIXES.split(' ').any(|start| flag.starts_with(start))
        };
        Flags { choices, are_plain: given.iter().all(is_plain), given }
    }

    /// Adds the sanitizers, whose libraries cannot be linked statically.
    pub fn with_sanitizers(mut self) -> Flags {
        self.choices.retain(|forms| !is_static(&forms[0]));
        self.given.retain(|flag| !is_static(flag));
        self.given.extend(SANITIZER_FLAGS.split(' ').map(String::from));
        self
    }

    /// For each usual flag, the forms to try in order.
    pub fn choices(&self) -> &[Vec<String>] {
        &self.choices
    }

    /// These usual flags, followed by those that were given.
    pub fn with<'a>(&'a self, usual: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
        usual.into_iter().chain(self.given.iter().map(String::as_str)).collect()
    }

    /// The flags for a compiler that knows them all.
    pub fn best(&self) -> Vec<&str> {
        self.with(self.choices.iter().map(|forms| forms[0].as_str()))
    }

    /// The flags with each standard in turn, for a command that does not link.
    pub fn by_standard(&self) -> Vec<Vec<&str>> {
        let choices = || self.choices.iter().filter(|forms| !is_static(&forms[0]));
        let count = choices().map(Vec::len).max().unwrap_or(1);
        let flags = |nth: usize| self.with(choices().map(|it| &*it[nth.min(it.len() - 1)]));
        (0..count).map(flags).collect()
    }
}

fn is_static(flag: &str) -> bool {
    matches!(flag, "-static" | "--static")
}

/// Whether a later flag sets the standard that this one sets. `rustc` refuses to get two.
fn is_replaced(flag: &str, later: &[String]) -> bool {
    let sets = |name: &str| later.iter().any(|other| other.split('=').next() == Some(name));
    flag.split_once('=').is_some_and(|(name, _)| matches!(name, "-std" | "--edition") && sets(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_comment_of_its_own_carries_flags() {
        let source = "\u{feff}// maltius-flags: -std=c++14 '-DA=b c'\r\n/* maltius-flags: -O0 */\n\
                      puts(\"maltius-flags: -x\");\n// see maltius-flags: -y\nmaltius-flags: -z\n";
        assert_eq!(flags_in_comment(source.as_bytes()), ["-std=c++14", "-DA=b c", "-O0"]);
    }

    #[test]
    fn a_solution_adds_to_the_usual_flags_and_the_user_has_the_last_word() {
        let words = |text| shlex::split(text).unwrap();
        let (usual, own) = ("-O2 -std=c++23|-std=c++2b", words("-std=c++14 -DA"));
        assert_eq!(Flags::new(usual, &[], None).best(), ["-O2", "-std=c++23"]);
        assert_eq!(Flags::new(usual, &own, None).best(), ["-O2", "-std=c++14", "-DA"]);
        assert_eq!(
            Flags::new(usual, &own, Some(&words("-std=c++17"))).best(),
            ["-DA", "-std=c++17"]
        );
        let edition = words("--edition 2018");
        assert_eq!(Flags::new("--edition=2021", &edition, None).best(), edition);
    }
}
