//! The values of a swept option: items that are each a value, or a range `FIRST..LAST[:STEP]`.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::Hash;
use std::ops::Deref;
use std::str::FromStr;

use maltius_generator::{ExitsOn, Family, Fraction};
use maltius_solver::Size;

const MOST_IN_A_RANGE: usize = 10_000;

/// The values that one option takes in a sweep, each of them once.
///
/// ```
/// let exits: maltius_stats::List<usize> = "1..4,8..16:8,2".parse()?;
/// assert_eq!(*exits, [1, 2, 3, 4, 8, 16]);
/// # Ok::<(), maltius_stats::ListError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct List<T> {
    values: Vec<T>,
    /// The ranges whose steps miss their ends.
    pub(crate) shortfalls: Vec<Shortfall>,
}

/// A range whose steps stop short of its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortfall {
    /// The range as it was written.
    pub range: String,
    /// The last value that its steps reach.
    pub reached: String,
    /// The end that they miss.
    pub end: String,
}

/// The text is not a [`List`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each variant's message documents it")]
pub enum ListError {
    #[error("invalid value '{text}': {cause}")]
    Value { text: String, cause: String },
    #[error("invalid range '{text}': {cause}")]
    Range { text: String, cause: &'static str },
}

impl<T: Steps> List<T> {
    /// Reads a list as `parse` does, but leaves each single value and each end of a range to
    /// `read_value`, and lets `refuse` make the error for a bad range from its text and the cause.
    pub fn read_with<E>(
        text: &str,
        read_value: impl Fn(&str) -> Result<T, E>,
        refuse: impl Fn(&str, &'static str) -> E,
    ) -> Result<List<T>, E> {
        let mut list = List::default();
        for item in text.split(',').map(str::trim) {
            let Some((first, rest)) = item.split_once("..") else {
                list.values.push(read_value(item)?);
                continue;
            };
            let refuse = |cause| refuse(item, cause);
            let rest = rest.strip_prefix('=').unwrap_or(rest);
            let (last, step) =
                rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step.trim())));
            if first.is_empty() || last.is_empty() {
                return Err(refuse(
                    "a range needs both ends, as in FIRST..LAST or FIRST..LAST:STEP",
                ));
            }
            let (first, last) = (read_value(first.trim())?, read_value(last.trim())?);
            let steps = T::steps(first, last, step).map_err(refuse)?;
            let values: Vec<_> = steps.take(MOST_IN_A_RANGE + 1).collect();
            let reached = *values
                .last()
                .ok_or_else(|| refuse("its first value must not come after its last"))?;
            if values.len() > MOST_IN_A_RANGE {
                return Err(refuse("it has over 10,000 values"));
            } else if reached != last {
                let (reached, end) = (reached.to_string(), last.to_string());
                list.shortfalls.push(Shortfall { range: item.into(), reached, end });
            }
            list.values.extend(values);
        }
        Ok(List::joined([list]))
    }

    /// The values of all the lists, in order.
    pub fn joined(lists: impl IntoIterator<Item = List<T>>) -> List<T> {
        let (mut joined, mut seen) = (List::default(), HashSet::new());
        for List { values, shortfalls } in lists {
            joined.values.extend(values.into_iter().filter(|&value| seen.insert(value)));
            joined.shortfalls.extend(shortfalls);
        }
        joined
    }
}

impl<T> Default for List<T> {
    /// The empty list, which leaves the option at its default.
    fn default() -> List<T> {
        List { values: Vec::new(), shortfalls: Vec::new() }
    }
}

impl<T> Deref for List<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.values
    }
}

impl<T: Steps> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> List<T> {
        List::joined([List { values: values.into_iter().collect(), shortfalls: Vec::new() }])
    }
}

impl<T: Steps + FromStr<Err: Display>> FromStr for List<T> {
    type Err = ListError;

    fn from_str(text: &str) -> Result<List<T>, ListError> {
        let value = |text: &str| {
            let refuse =
                |cause: T::Err| ListError::Value { text: text.into(), cause: cause.to_string() };
            text.parse().map_err(refuse)
        };
        List::read_with(text, value, |text, cause| ListError::Range { text: text.into(), cause })
    }
}

/// A kind of value that a range can run through.
pub trait Steps: Copy + Eq + Hash + Display {
    /// The values from `first` up to `last`, of which there are none if the range runs backwards.
    /// The error says what is wrong with the range or its step.
    fn steps(
        first: Self,
        last: Self,
        step: Option<&str>,
    ) -> Result<impl Iterator<Item = Self>, &'static str>;
}

impl Steps for usize {
    fn steps(
        first: usize,
        last: usize,
        step: Option<&str>,
    ) -> Result<impl Iterator<Item = usize>, &'static str> {
        match step.map_or(Ok(1), str::parse) {
            Ok(step @ 1..) => Ok((first..=last).step_by(step)),
            _ => Err("its step must be a whole number, at least 1"),
        }
    }
}

impl Steps for Fraction {
    fn steps(
        first: Fraction,
        last: Fraction,
        step: Option<&str>,
    ) -> Result<impl Iterator<Item = Fraction>, &'static str> {
        let step = step.unwrap_or("0.05").parse().ok().filter(|&step| step > Fraction::default());
        let step = step.ok_or("its step must be a decimal greater than 0, such as 0.05")?;
        let all = std::iter::successors(Some(first), move |share| share.checked_add(step));
        Ok(all.take_while(move |&share| share <= last))
    }
}

impl Steps for Size {
    /// Both sides grow together, or one of them stays.
    fn steps(
        first: Size,
        last: Size,
        step: Option<&str>,
    ) -> Result<impl Iterator<Item = Size>, &'static str> {
        let growth = |side: fn(Size) -> usize| {
            side(last)
                .checked_sub(side(first))
                .ok_or("its first value must not come after its last")
        };
        let (wider, taller) = (growth(Size::width)?, growth(Size::height)?);
        if wider != taller && wider.min(taller) > 0 {
            return Err(
                "the width and the height must grow by the same amount, as in 5x3..10x8, or one of them must stay fixed, as in 5x3..30x3",
            );
        }
        let size = move |more: usize| {
            Size::new(first.width() + more.min(wider), first.height() + more.min(taller)).ok()
        };
        Ok(usize::steps(0, wider.max(taller), step)?.filter_map(size))
    }
}

impl Steps for Family {
    fn steps(
        first: Family,
        last: Family,
        step: Option<&str>,
    ) -> Result<impl Iterator<Item = Family>, &'static str> {
        steps_among(Family::ALL, first, last, step)
    }
}

impl Steps for ExitsOn {
    fn steps(
        first: ExitsOn,
        last: ExitsOn,
        step: Option<&str>,
    ) -> Result<impl Iterator<Item = ExitsOn>, &'static str> {
        steps_among(ExitsOn::ALL, first, last, step)
    }
}

/// A range of names, which run in the order of `all`.
fn steps_among<T: Copy + PartialEq>(
    all: &'static [T],
    first: T,
    last: T,
    step: Option<&str>,
) -> Result<impl Iterator<Item = T>, &'static str> {
    let place = |name| all.iter().take_while(|&&other| other != name).count();
    Ok(usize::steps(place(first), place(last), step)?.map(|place| all[place]))
}
