//! Which answer goes with which input, from their names alone.
//!
//! Each rule turns a name into a key, and files with the same key are paired. The rules run from
//! the strictest to the loosest, each on the files that are still unpaired. The last two rules use
//! no list of words. They remove whatever distinguishes the inputs' names from the answers' names.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::names::{is_role, words};

/// A file's number in the caller's list, and its path with `/` between folders.
type Named<'a> = (usize, &'a str);

/// Gives the key of each input and of each answer.
type Rule = fn(&Sides) -> [Vec<String>; 2];

const RULES: [Rule; 7] = [
    |sides| [sides.keys(0, str::to_owned), sides.keys(1, |name| stem(name).to_owned())],
    |sides| sides.both(|name| stem(name).to_owned()),
    |sides| sides.both(without_role_folders),
    |sides| sides.both(|name| without(stem(name), is_role, str::to_owned)),
    |sides| sides.both(|name| without(stem(name), is_role, folded)),
    without_one_sided_words,
    without_common_ends,
];

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Pairing {
    /// Each pair's input and answer.
    pub pairs: Vec<(usize, usize)>,
    /// The groups of inputs and answers whose names fit each other equally well. If a group has
    /// only one input or only one answer, its first input and first answer are also paired.
    pub doubts: Vec<[Vec<usize>; 2]>,
}

/// The inputs and the answers that have no partner yet.
struct Sides<'a> {
    left: [Vec<Named<'a>>; 2],
    /// Whether there was only one input and one answer from the start.
    is_one_test: bool,
}

impl Sides<'_> {
    fn keys(&self, side: usize, key: impl Fn(&str) -> String) -> Vec<String> {
        self.left[side].iter().map(|(_, name)| key(name)).collect()
    }

    fn both(&self, key: impl Fn(&str) -> String) -> [Vec<String>; 2] {
        [0, 1].map(|side| self.keys(side, &key))
    }
}

pub fn pair(inputs: Vec<Named>, answers: Vec<Named>) -> Pairing {
    let is_one_test = inputs.len() == 1 && answers.len() == 1;
    let mut sides = Sides { left: [inputs, answers], is_one_test };
    let (mut pairing, mut crowds) = (Pairing::default(), Vec::new());
    let mut settled = [HashSet::new(), HashSet::new()];
    for rule in RULES {
        if sides.left.iter().any(Vec::is_empty) {
            break;
        }
        let mut groups: BTreeMap<String, [Vec<Named>; 2]> = BTreeMap::new();
        for (side, keys) in rule(&sides).into_iter().enumerate() {
            for (key, &file) in keys.into_iter().zip(&sides.left[side]) {
                groups.entry(key).or_default()[side].push(file);
            }
        }
        for group in groups.into_values().filter(|group| !group.iter().any(Vec::is_empty)) {
            let [inputs, answers] = group.map(|mut files| {
                files.sort_by_key(|(_, name)| preference(name));
                files.into_iter().map(|(number, _)| number).collect::<Vec<_>>()
            });
            if inputs.len() > 1 && answers.len() > 1 {
                // A later rule may still pair these files.
                crowds.push([inputs, answers]);
                continue;
            }
            pairing.pairs.push((inputs[0], answers[0]));
            settled[0].extend(inputs.iter().copied());
            settled[1].extend(answers.iter().copied());
            if inputs.len() + answers.len() > 2 {
                pairing.doubts.push([inputs, answers]);
            }
        }
        for (left, settled) in sides.left.iter_mut().zip(&settled) {
            left.retain(|(number, _)| !settled.contains(number));
        }
    }
    for crowd in crowds {
        if crowd[0].iter().all(|input| !settled[0].contains(input)) {
            settled[0].extend(crowd[0].iter().copied());
            pairing.doubts.push(crowd);
        }
    }
    pairing
}

/// If several files fit equally well, those with the usual extensions are preferred.
fn preference(name: &str) -> usize {
    let name = name.to_lowercase();
    [".in", ".out", ".ans"].iter().position(|end| name.ends_with(end)).unwrap_or(usize::MAX)
}

/// Removes the extension. A number after a dot identifies the test, so it is kept.
fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((stem, extension)) if extension.chars().all(char::is_alphabetic) => stem,
        _ => name,
    }
}

/// A word in small letters, or a number without leading zeros.
fn folded(word: &str) -> String {
    word.trim_start_matches('0').to_lowercase()
}

fn without(name: &str, is_dropped: impl Fn(&str) -> bool, form: fn(&str) -> String) -> String {
    let kept = words(name).into_iter().filter(|word| !is_dropped(word));
    kept.map(|word| form(word) + " ").collect()
}

fn without_role_folders(name: &str) -> String {
    let (folders, file) = name.rsplit_once('/').unwrap_or(("", name));
    without(folders, is_role, str::to_owned) + "/" + stem(file)
}

/// Drops the words that several inputs have and no answer has, and the reverse, as in `entrada1`
/// and `salida1`. A word that only one file has is kept, since it probably names an unpaired test.
fn without_one_sided_words(sides: &Sides) -> [Vec<String>; 2] {
    let counts = sides.left.each_ref().map(|files| {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for (_, name) in files {
            for word in words(name).into_iter().map(folded).collect::<HashSet<_>>() {
                *counts.entry(word).or_default() += 1;
            }
        }
        counts
    });
    [0, 1].map(|side| {
        let is_dropped = |word: &str| {
            let (own, other) = (&counts[side], &counts[1 - side]);
            let is_common =
                sides.is_one_test || 2 * own[&folded(word)] > sides.left[side].len().max(2);
            let is_number = word.starts_with(|symbol: char| symbol.is_ascii_digit());
            is_role(word) || is_common && !is_number && !other.contains_key(&folded(word))
        };
        sides.keys(side, |name| without(name, is_dropped, folded))
    })
}

/// Drops the prefix and the suffix that all inputs or all answers share, as in `inbig` and
/// `outbig`.
fn without_common_ends(sides: &Sides) -> [Vec<String>; 2] {
    sides.left.each_ref().map(|files| {
        let mut names: Vec<Vec<char>> =
            files.iter().map(|(_, name)| name.chars().collect()).collect();
        // Each pass trims one end of the names, and reverses them for the next pass.
        for _ in 0..2 {
            let is_shared = |&(at, symbol): &(usize, &char)| {
                !symbol.is_ascii_digit() && names.iter().all(|name| name.get(at) == Some(symbol))
            };
            let shared = names[0].iter().enumerate().take_while(is_shared).count();
            for name in &mut names {
                name.drain(..if files.len() > 1 { shared } else { 0 });
                name.reverse();
            }
        }
        names.into_iter().map(String::from_iter).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairing(inputs: &str, answers: &str) -> Pairing {
        let mut pairing =
            pair(inputs.split(' ').enumerate().collect(), answers.split(' ').enumerate().collect());
        pairing.pairs.sort();
        pairing
    }

    #[test]
    fn names_pair_whatever_marks_their_roles() {
        for (inputs, answers) in [
            ("1.in 01.in", "1.in.out 01.in.out"),
            ("in/a1.in in/b1.in", "out/a1.out out/b1.out"),
            ("in/walk_in.txt in/walk_out.txt", "out/walk_in.txt out/walk_out.txt"),
            ("t.in1 t.in2", "t.out1 t.out2"),
            ("input.1 input.2", "OUTPUT.01 OUTPUT.02"),
            ("x/input y/input", "x/expected_output y/expected_output"),
            ("entrada1.txt entrada2.txt", "salida1.txt salida2.txt"),
            ("q/big.txt q/small.txt", "jury/big.a jury/small.a"),
            ("inbig inring", "outbig outring"),
        ] {
            let right = Pairing { pairs: vec![(0, 0), (1, 1)], doubts: vec![] };
            assert_eq!(pairing(inputs, answers), right, "{inputs}");
        }
    }

    #[test]
    fn strays_are_not_paired_and_doubts_are_told() {
        assert_eq!(pairing("1.in big.in", "1.out small.out").pairs, [(0, 0)]);
        assert_eq!(pairing("in1 in2 in3", "ans1 ans3 ans4").pairs, [(0, 0), (2, 1)]);
        let two_answers = Pairing { pairs: vec![(0, 1)], doubts: vec![[vec![0], vec![1, 0]]] };
        assert_eq!(pairing("1.in", "1.ans 1.out"), two_answers);
        assert_eq!(pairing("1.in 1.dat", "1.ans 1.out").doubts.len(), 1);
    }
}
