//! The ways in which the rows of a summary can differ, and the words for each.

use maltius_generator::ExitsOn;
use maltius_solver::MapFeature;
use maltius_solver::Size;

use crate::column::Column;
use crate::groups::bin::Bin;
use crate::mix::make_up;
use crate::source::Source;
use crate::summary::row::SummaryRow;

/// The file that a row is from, an option that can be swept, or a column that it is grouped by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Factor {
    Source,
    Family,
    Size,
    Walls,
    Exits,
    ExitsOn,
    Outcome,
    Group(Column),
}

/// One value of a [`Factor`].
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Level {
    /// A short text, for an axis.
    pub(super) tick: String,
    /// A text that is understood on its own, for a title, a legend or a sentence.
    pub(super) phrase: String,
    /// The value, if it is one number.
    pub(super) number: Option<f64>,
    /// The group that it stands for, if the factor is a column.
    pub(super) bin: Option<Bin>,
}

impl Level {
    fn new(tick: impl ToString, phrase: impl ToString) -> Level {
        Level { tick: tick.to_string(), phrase: phrase.to_string(), number: None, bin: None }
    }

    fn named(name: impl ToString) -> Level {
        Level::new(name.to_string(), name)
    }

    fn size(size: Size) -> Level {
        let number = (size.width() == size.height()).then_some(size.width() as f64);
        Level { number, ..Level::named(format!("{}×{}", size.width(), size.height())) }
    }

    /// A count of things whose name ends in `s`.
    fn count(count: impl ToString, things: &str) -> Level {
        let tick = count.to_string();
        let things = if tick == "1" { things.trim_end_matches('s') } else { things };
        Level { number: tick.parse().ok(), ..Level::new(&tick, format!("{tick} {things}")) }
    }

    fn group(column: Column, bin: Bin) -> Level {
        let level = match bin {
            Bin::Family(family) => Level::named(family),
            Bin::Size(size) => Level::size(size),
            Bin::Range(..) if matches!(column, Column::Walls | Column::Exits | Column::Loops) => {
                Level::count(bin, column.name())
            }
            _ => Level {
                number: bin.to_string().parse().ok(),
                ..Level::new(bin, format!("{column} {bin}"))
            },
        };
        Level { bin: Some(bin), ..level }
    }

    /// The least and the greatest number that the value stands for, if it has its place in an order.
    pub(super) fn span(&self) -> Option<(f64, f64)> {
        let range = self.bin.and_then(Bin::range).map(|(low, high)| (low.into(), high.into()));
        range.or(self.number.map(|number| (number, number)))
    }

    pub(super) fn is_quantity(&self) -> bool {
        self.span().is_some()
    }
}

impl Factor {
    /// The factors that every row has, in the order in which a title names them.
    pub(super) const OF_SUBJECT: [Factor; 7] = [
        Factor::Source,
        Factor::Family,
        Factor::Size,
        Factor::Walls,
        Factor::Exits,
        Factor::ExitsOn,
        Factor::Outcome,
    ];

    pub(super) fn name(self) -> &'static str {
        match self {
            Factor::Source => "file",
            Factor::Family => "family",
            Factor::Size => "size",
            Factor::Walls => "walls",
            Factor::Exits => "exits",
            Factor::ExitsOn => "exits_on",
            Factor::Outcome => "only_outcome",
            Factor::Group(column) => column.name(),
        }
    }

    pub(super) fn axis_title(self) -> &'static str {
        match self {
            Factor::Family | Factor::Group(Column::Family) => "Family",
            Factor::Size | Factor::Group(Column::Size) => "Board size (cells)",
            Factor::Walls => "Share of walls",
            Factor::Group(Column::Walls) => "Number of walls",
            Factor::Exits | Factor::Group(Column::Exits) => "Number of exits",
            Factor::Group(Column::Loops) => "Number of loops",
            Factor::ExitsOn => "Place of the exits",
            _ => self.name(),
        }
    }

    /// Whether the factor is a row of the board. Those are numbered from the top.
    pub(super) fn runs_down(self) -> bool {
        matches!(self, Factor::Group(Column::Feature(MapFeature::QueenY | MapFeature::ArmyY)))
    }

    /// The row's value. It is `None` where an option was left to the generator, or does not apply.
    pub(super) fn level(self, row: &SummaryRow) -> Option<Level> {
        let options = row.source.options();
        Some(match self {
            Factor::Source => Level::named(match &row.source {
                Source::File(path) => path.to_string_lossy().into(),
                Source::Files(count) => format!("all {count} files"),
                Source::Piped => "standard input".to_owned(),
                _ => return None,
            }),
            Factor::Family => {
                // Rows of different make-up get different levels, and so never share a line.
                let options = options?;
                let name = match row.group.get(Column::Family) {
                    Some(Bin::Family(own)) if !own.is_cramped_on(options.size) => {
                        options.family.to_string()
                    }
                    _ => make_up(options),
                };
                Level::new(name.replace(" without ", " − ").replace(" and ", " − "), name)
            }
            Factor::Size => Level::size(row.source.size()?),
            Factor::Walls => {
                let share = options?.walls?;
                Level { number: Some(share.into()), ..Level::new(share, format!("walls {share}")) }
            }
            Factor::Exits => Level::count(options?.exits?, "exits"),
            Factor::ExitsOn if options?.exits_on == ExitsOn::default() => return None,
            Factor::ExitsOn => {
                Level::new(options?.exits_on, format!("exits on the {}", options?.exits_on))
            }
            Factor::Outcome => Level::new(options?.outcome?, format!("only {}", options?.outcome?)),
            Factor::Group(column) => Level::group(column, row.group.get(column)?),
        })
    }

    /// What stands for a row that has no [level](Factor::level), among rows that have one.
    pub(super) fn unset(self) -> Level {
        match self {
            Factor::Source => Level::named("generated"),
            Factor::Walls => Level::new("default", "default walls"),
            Factor::ExitsOn => Level::new("anywhere", "exits anywhere"),
            Factor::Outcome => Level::new("any", "any outcome"),
            _ => Level::new("any", format!("any {}", self.name())),
        }
    }
}
