//! Which options vary among the rows of a summary, and how the rows fall into panels.

use std::cmp::Reverse;

use maltius_generator::Options;

use crate::{Subject, SummaryRow};

/// An option that can be swept, in the order of the rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Factor {
    Family,
    Size,
    Walls,
    Exits,
}

/// One value of a swept option.
#[derive(Clone, PartialEq)]
pub(super) struct Level {
    /// Short, for an axis.
    pub(super) tick: String,
    /// Understood on its own, for a title or a legend.
    pub(super) phrase: String,
    pub(super) number: Option<f64>,
}

impl Factor {
    const ALL: [Factor; 4] = [Factor::Family, Factor::Size, Factor::Walls, Factor::Exits];

    pub(super) fn name(self) -> &'static str {
        ["family", "size", "walls", "exits"][self as usize]
    }

    pub(super) fn axis_title(self) -> &'static str {
        ["Family", "Board size (cells)", "Share of walls", "Number of exits"][self as usize]
    }

    /// `None` where the option was left to the generator.
    fn level(self, options: &Options) -> Option<Level> {
        let (width, height) = (options.size.width(), options.size.height());
        let (tick, number) = match self {
            Factor::Family => (options.family.to_string(), None),
            Factor::Size => {
                (format!("{width}×{height}"), (width == height).then_some(width as f64))
            }
            Factor::Walls => (options.walls?.to_string(), options.walls.map(f64::from)),
            Factor::Exits => (options.exits?.to_string(), options.exits.map(|exits| exits as f64)),
        };
        let phrase = match self {
            Factor::Walls => format!("walls {tick}"),
            Factor::Exits if tick == "1" => "1 exit".into(),
            Factor::Exits => format!("{tick} exits"),
            _ => tick.clone(),
        };
        Some(Level { tick, phrase, number })
    }
}

/// An option with at least two values.
pub(super) struct Axis {
    pub(super) factor: Factor,
    /// Rising if they are numbers, and else as they were given.
    pub(super) levels: Vec<Level>,
    /// Each row's place in `levels`.
    pub(super) of_row: Vec<usize>,
}

impl Axis {
    fn new(factor: Factor, rows: &[SummaryRow]) -> Option<Axis> {
        let level = |row: &SummaryRow| factor.level(row.subject.options()?);
        let by_row: Vec<Level> = rows.iter().map(level).collect::<Option<_>>()?;
        let mut levels = Vec::new();
        for level in &by_row {
            if !levels.contains(level) {
                levels.push(level.clone());
            }
        }
        if levels.iter().all(|level| level.number.is_some()) {
            levels.sort_by(|a, b| a.number.unwrap_or(0.0).total_cmp(&b.number.unwrap_or(0.0)));
        }
        let place = |level| levels.iter().position(|known| known == level);
        let of_row = by_row.iter().filter_map(place).collect();
        (levels.len() > 1).then_some(Axis { factor, levels, of_row })
    }

    /// The values, if they all are numbers.
    pub(super) fn numbers(&self) -> Option<Vec<f64>> {
        self.levels.iter().map(|level| level.number).collect()
    }
}

/// The rows that one panel shows: they agree on every option but those that it plots.
pub(super) struct Group {
    pub(super) title: String,
    pub(super) rows: Vec<usize>,
}

pub(super) struct Sweep<'a> {
    pub(super) rows: &'a [SummaryRow],
    /// The most telling first: numbers before names, then by the count of values.
    pub(super) axes: Vec<Axis>,
}

impl<'a> Sweep<'a> {
    pub(super) fn new(rows: &'a [SummaryRow]) -> Sweep<'a> {
        let mut axes: Vec<_> =
            Factor::ALL.iter().filter_map(|&factor| Axis::new(factor, rows)).collect();
        axes.sort_by_key(|axis| (axis.numbers().is_none(), Reverse(axis.levels.len())));
        Sweep { rows, axes }
    }

    fn others(&self, plotted: &[&Axis]) -> impl Iterator<Item = &Axis> {
        let others = Factor::ALL
            .into_iter()
            .filter(|&factor| plotted.iter().all(|axis| axis.factor != factor));
        others.filter_map(|factor| self.axes.iter().find(|axis| axis.factor == factor))
    }

    /// A group for each combination of the options that are not plotted.
    pub(super) fn groups(&self, plotted: &[&Axis]) -> Vec<Group> {
        let key = |&row: &usize| match self.axes.is_empty() {
            true => vec![row],
            false => self.others(plotted).map(|axis| axis.of_row[row]).collect(),
        };
        let mut rows: Vec<usize> = (0..self.rows.len()).collect();
        rows.sort_by_cached_key(|row| (key(row), plotted.first().map(|axis| axis.of_row[*row])));
        let group =
            |rows: &[usize]| Group { title: self.title(rows[0], plotted), rows: rows.into() };
        rows.chunk_by(|a, b| key(a) == key(b)).map(group).collect()
    }

    /// How many panels make a natural line of the figure.
    pub(super) fn columns(&self, plotted: &[&Axis]) -> usize {
        match self.others(plotted).last().map_or(self.rows.len(), |axis| axis.levels.len()) {
            _ if !self.axes.is_empty() && plotted.len() == self.axes.len() => 1,
            count @ ..=4 => count.max(1),
            5 | 6 | 9 => 3,
            _ => 4,
        }
    }

    /// What sets a row apart, leaving out what is plotted. If nothing is left, what all rows share.
    pub(super) fn title(&self, row: usize, plotted: &[&Axis]) -> String {
        let options = match &self.rows[row].subject {
            Subject::File(path) => return path.to_string_lossy().into(),
            Subject::Piped => return "standard input".into(),
            Subject::Files(count) => return format!("{count} files"),
            Subject::Census(size) => return format!("{}×{}", size.width(), size.height()),
            Subject::Generated(options) => options,
        };
        let mut factors: Vec<_> = self.others(plotted).map(|axis| axis.factor).collect();
        if factors.is_empty() {
            factors = self.fixed().collect();
        }
        phrases(&factors, options)
    }

    fn fixed(&self) -> impl Iterator<Item = Factor> {
        Factor::ALL.into_iter().filter(|&factor| self.axes.iter().all(|axis| axis.factor != factor))
    }

    /// The options that all generated rows share, such as `rubble, 30×30`.
    pub(super) fn shared(&self) -> Option<String> {
        let options = self.rows.first()?.subject.options()?;
        Some(phrases(&self.fixed().collect::<Vec<_>>(), options)).filter(|text| !text.is_empty())
    }
}

fn phrases(factors: &[Factor], options: &Options) -> String {
    let levels = factors.iter().filter_map(|factor| factor.level(options));
    levels.map(|level| level.phrase).collect::<Vec<_>>().join(", ")
}
