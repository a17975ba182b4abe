//! What people put above the first map: a title, a count of cases, or both.

use super::error::{Fault, Place, Warning, fault, quoted};
use super::words::{Word, Words};

const MOST_TITLE_LINES: usize = 5;
const MOST_TITLE_WORDS: usize = 60;

/// Reads up to the first map. Returns the count of cases and its place, if there is one.
pub(super) fn skip(
    words: &mut Words,
    warnings: &mut Vec<Warning>,
) -> Result<Option<(u64, Place)>, Fault> {
    let mut title: Vec<Word> = Vec::new();
    for line in 0.. {
        let length = title_length(words)?;
        if length == 0 {
            break;
        }
        for _ in 0..length {
            title.extend(words.next()?);
        }
        if line == MOST_TITLE_LINES || title.len() > MOST_TITLE_WORDS {
            let cause =
                "no map starts here, and the text is too long for a title: expected a line `W H`";
            return fault(title[0].place, cause);
        }
    }
    if let Some(first) = title.first() {
        let text = title.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
        let message = format!("skipped {} as a title", quoted(&text));
        warnings.push(Warning { place: first.place, message });
    }

    // Three numbers in a row start with a count, unless the lines say `W H` and then a third.
    let numbers = [number(words, 0)?, number(words, 1)?, number(words, 2)?];
    let [Some((count, place)), Some((_, second)), Some((_, third))] = numbers else {
        return Ok(None);
    };
    if place.line == second.line && second.line != third.line {
        return Ok(None);
    }
    words.next()?;
    warnings.push(Warning {
        place,
        message: format!("read {count} as a count of cases, which no judge sends"),
    });
    Ok(Some((count, place)))
}

fn number(words: &mut Words, skip: usize) -> Result<Option<(u64, Place)>, Fault> {
    Ok(words.peek(skip)?.and_then(|word| Some((word.number()?, word.place))))
}

/// Bytes that are no UTF-8 count as letters, since a title may be saved in any code page.
fn is_letter(symbol: char) -> bool {
    symbol.is_alphabetic() || symbol == char::REPLACEMENT_CHARACTER
}

/// How many words of the next line are a title. A line of only rows or numbers is none, so that a
/// broken first map gets an error and is not skipped.
fn title_length(words: &mut Words) -> Result<usize, Fault> {
    let Some(line) = words.peek(0)?.map(|word| word.place.line) else { return Ok(0) };
    let mut has_text = false;
    let mut length = 0;
    while length <= MOST_TITLE_WORDS {
        match words.peek(length)? {
            Some(word) if word.place.line == line => {
                has_text |= word.text.chars().any(is_letter) && !word.is_row()
                    || word.text.chars().all(|symbol| "=-_*`~/".contains(symbol));
            }
            _ => break,
        }
        // The map may follow on the same line, as when a page is pasted.
        if number(words, length)?.is_some()
            && number(words, length + 1)?.is_some()
            && (length == 0 || words.peek(length + 2)?.is_some_and(Word::is_row))
        {
            break;
        }
        length += 1;
    }
    Ok(if has_text { length } else { 0 })
}
