//! One item of a swept option: a value, or a range `FIRST..LAST[:STEP]`.

use std::ffi::OsStr;
use std::fmt::Display;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Command};
use maltius_generator::{Family, Fraction};
use maltius_solver::Size;

const MOST_VALUES: usize = 10_000;

#[derive(Clone)]
pub struct Span<T> {
    pub values: Vec<T>,
    /// A warning that the steps miss the range's end.
    pub shortfall: Option<String>,
}

/// A value that has a next one.
pub trait Steps: Copy + PartialEq + Display + Send + Sync + 'static {
    /// From `first` up to `last`, which is empty if the range runs backwards.
    fn steps(
        first: Self,
        last: Self,
        step: Option<&str>,
    ) -> Result<impl Iterator<Item = Self>, &'static str>;
}

/// Makes a parser of values take ranges too. Its help and its suggestions stay.
#[derive(Clone)]
pub struct Spans<P>(pub P);

impl<P: TypedValueParser<Value: Steps>> TypedValueParser for Spans<P> {
    type Value = Span<P::Value>;

    fn parse_ref(
        &self,
        command: &Command,
        arg: Option<&Arg>,
        text: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let value = |text: &str| self.0.parse_ref(command, arg, text.trim().as_ref());
        let text = text.to_string_lossy();
        let Some((first, rest)) = text.split_once("..") else {
            return Ok(Span { values: vec![value(&text)?], shortfall: None });
        };
        let refuse = |cause: &str| {
            let name = arg.map(Arg::to_string).unwrap_or_default();
            let message = format!("invalid range '{text}' for '{name}': {cause}");
            command.clone().error(ErrorKind::ValueValidation, message)
        };
        let rest = rest.strip_prefix('=').unwrap_or(rest);
        let (last, step) =
            rest.split_once(':').map_or((rest, None), |(last, step)| (last, Some(step.trim())));
        if first.is_empty() || last.is_empty() {
            return Err(refuse("a range has both ends, as in FIRST..LAST or FIRST..LAST:STEP"));
        }
        let (first, last) = (value(first)?, value(last)?);
        let steps = Steps::steps(first, last, step).map_err(refuse)?;
        let values: Vec<_> = steps.take(MOST_VALUES + 1).collect();
        let end = *values.last().ok_or_else(|| refuse("it runs backwards"))?;
        if values.len() > MOST_VALUES {
            return Err(refuse("it has over 10,000 values"));
        }
        let shortfall = (end != last)
            .then(|| format!("the steps of {text} end at {end}; add ,{last} to have that too"));
        Ok(Span { values, shortfall })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

impl Steps for usize {
    fn steps(
        first: usize,
        last: usize,
        step: Option<&str>,
    ) -> Result<impl Iterator<Item = usize>, &'static str> {
        match step.map_or(Ok(1), str::parse) {
            Ok(step @ 1..) => Ok((first..=last).step_by(step)),
            _ => Err("its step must be a whole number from 1"),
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
        let step = step.ok_or("its step must be a decimal over 0, such as 0.05")?;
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
            side(last).checked_sub(side(first)).ok_or("it runs backwards")
        };
        let (wider, taller) = (growth(Size::width)?, growth(Size::height)?);
        if wider != taller && wider.min(taller) > 0 {
            return Err(
                "both sides must grow alike, as in 5x3..10x8, or one must stay, as in 5x3..30x3",
            );
        }
        let size = move |more: usize| {
            Size::new(first.width() + more.min(wider), first.height() + more.min(taller)).ok()
        };
        Ok(usize::steps(0, wider.max(taller), step)?.filter_map(size))
    }
}

impl Steps for Family {
    /// In the order of the help.
    fn steps(
        first: Family,
        last: Family,
        step: Option<&str>,
    ) -> Result<impl Iterator<Item = Family>, &'static str> {
        let place = |family| Family::ALL.iter().take_while(|&&other| other != family).count();
        Ok(usize::steps(place(first), place(last), step)?.map(|place| Family::ALL[place]))
    }
}
