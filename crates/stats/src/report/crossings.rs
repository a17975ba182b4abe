//! Where one outcome overtakes another along a series.
//!
//! The interval reaches from the last point at which one outcome is clearly ahead to the first at
//! which the other is. It assumes nothing about the curve between the points, so it holds on a
//! coarse grid too. A fitted curve would give a narrower interval, and miss where the fit is poor.

use std::cmp::Ordering;

use maltius_generator::Target;
use maltius_solver::Size;

use super::certainty::Certainty;
use super::factor::Factor;
use super::series::{self, Series};
use super::views::real_share;
use super::words::{ENDINGS, capitalised, plural};
use crate::column::Column;
use crate::summary::row::SummaryRow;
use crate::value::Value;

const PAIRS: [(Target, Target); 3] = [
    (Target::Catch, Target::Draw),
    (Target::Escape, Target::Draw),
    (Target::Escape, Target::Catch),
];

pub(super) struct Crossing<'a> {
    series: &'a Series<'a>,
    /// The outcome that overtakes, and the one that is overtaken.
    pub(super) outcomes: [Target; 2],
    /// The last row before the crossing and the first after it, among those with a clear lead.
    rows: [usize; 2],
    pub(super) low: f64,
    pub(super) estimate: f64,
    pub(super) high: f64,
}

/// One row of a series, as a comparison of two outcomes sees it.
struct Point {
    row: usize,
    /// The least and the greatest value of the factor that the row stands for.
    span: (f64, f64),
    /// The first outcome's rate less the second's.
    lead: f64,
    /// Whether the first outcome is clearly ahead, clearly behind, or neither.
    order: Ordering,
}

/// The crossings of each series that has an order, with an empty list where it shows none.
pub(super) fn all<'a>(series: &'a [Series<'a>]) -> Vec<(&'a Series<'a>, Vec<Crossing<'a>>)> {
    let ordered = series.iter().filter(|own| own.axis.is_ordered_at(own.rows[0]));
    let certainty = series::certainty(ordered.clone(), ENDINGS.len());
    let of = |own| PAIRS.into_iter().flat_map(|pair| between(own, pair, certainty)).collect();
    ordered.map(|own| (own, of(own))).collect()
}

fn between<'a>(
    series: &'a Series<'a>,
    (first, second): (Target, Target),
    certainty: Certainty,
) -> Vec<Crossing<'a>> {
    let point = |&row: &usize| {
        let (a, b) = (series.rate(row, first, certainty)?, series.rate(row, second, certainty)?);
        let order = (a.low > b.high).cmp(&(b.low > a.high));
        Some(Point { row, span: span(series, row)?, lead: a.value - b.value, order })
    };
    let points: Vec<Point> = series.rows.iter().filter_map(point).collect();
    let clear: Vec<usize> = (0..points.len()).filter(|&i| points[i].order.is_ne()).collect();
    let stretches = clear.windows(2).map(|ends| &points[ends[0]..=ends[1]]);
    let crossing = |stretch: &[Point]| {
        let [before, .., after] = stretch else { return None };
        let outcomes = if after.order.is_gt() { [first, second] } else { [second, first] };
        (before.order != after.order).then(|| Crossing {
            series,
            outcomes,
            rows: [before.row, after.row],
            low: before.span.0,
            estimate: estimate(stretch),
            high: after.span.1,
        })
    };
    stretches.filter_map(crossing).collect()
}

/// The row's place along the series. Walls count by their real share, whatever was asked for.
fn span(series: &Series, row: usize) -> Option<(f64, f64)> {
    if series.axis.factor != Factor::Walls {
        return series.axis.level(row).span();
    }
    let source = &series.design.rows[row].source;
    let share = source.wall_count()? as f64 / source.size()?.area() as f64;
    Some((share, share))
}

/// Where straight lines through all the points cross zero. Noise can make them cross an odd number
/// of times, and then the middle place is taken.
fn estimate(points: &[Point]) -> f64 {
    let middle = |point: &Point| point.span.0.midpoint(point.span.1);
    let zero = |pair: &[Point]| {
        let (a, b) = (&pair[0], &pair[1]);
        let place = middle(a) + (middle(b) - middle(a)) * a.lead / (a.lead - b.lead);
        ((a.lead > 0.0) != (b.lead > 0.0)).then_some(place)
    };
    let zeros: Vec<f64> = points.windows(2).filter_map(zero).collect();
    zeros[zeros.len() / 2]
}

impl Crossing<'_> {
    pub(super) fn sentence(&self) -> String {
        let Crossing { series, low, estimate, high, .. } = *self;
        let is_share = series.axis.factor == Factor::Walls;
        let [from, to] = self.rows.map(|row| match real_share(&series.design.rows[row].source) {
            Some(share) if is_share => format!("walls {share}"),
            _ => series.axis.level(row).phrase.clone(),
        });
        // The estimate gets one more digit than it takes to tell the two ends apart.
        let decimals = (1.0 - (high - low).log10().floor()).max(0.0) as usize;
        let estimate = match is_share || high - low > 1.0 {
            true => format!(". Linear interpolation puts the point near {estimate:.decimals$}"),
            false => String::new(),
        };
        let (rising, falling) = (capitalised(plural(self.outcomes[0])), plural(self.outcomes[1]));
        format!(
            "{rising} overtake {falling} between {from} and {to}{}{estimate}.",
            series.condition()
        )
    }

    fn cells(&self) -> [Value; 8] {
        let places = [self.estimate, self.low, self.high];
        let size = self.series.design.rows[self.rows[0]].source.size();
        let area = size.filter(|_| self.series.axis.factor == Factor::Walls).map(Size::area);
        let walls =
            |share: f64| area.map_or(Value::Missing, |area| Value::Decimal(share * area as f64));
        let ([a, b, c], [d, e, f]) = (places.map(Value::Decimal), places.map(walls));
        let [rising, falling] = self.outcomes.map(|target| Value::Name(target.name()));
        [rising, falling, a, b, c, d, e, f]
    }
}

const HEADER: &str = "source,family,width,height,wall_fraction,wall_count,exits,exits_on,only_outcome,along,rising,falling,estimate,low,high,wall_count_estimate,wall_count_low,wall_count_high";
/// The first columns of the header say which series a row is about.
const NAMING_COLUMNS: usize = 9;

/// The file of `--crossings`. A series without a crossing gets a row that names only the series.
pub(super) fn csv(series: &[Series]) -> String {
    let mut csv = csv::Writer::from_writer(Vec::new());
    let mut write =
        |cells: Vec<String>| csv.write_record(cells).expect("writing to memory cannot fail");
    write(HEADER.split(',').map(String::from).collect());
    for (series, crossings) in all(series) {
        let mut results: Vec<_> = crossings.iter().map(Crossing::cells).collect();
        if results.is_empty() {
            results.push(std::array::from_fn(|_| Value::Missing));
        }
        let names = HEADER.split(',').take(NAMING_COLUMNS).map(|column| shared(series, column));
        let names: Vec<_> = names.chain([Value::Name(series.axis.factor.name())]).collect();
        for cells in results {
            write(names.iter().chain(&cells).map(Value::to_string).collect());
        }
    }
    let bytes = csv.into_inner().expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("every cell is text")
}

/// The value that all the rows of a series have in a column, if they agree.
fn shared(series: &Series, column: &str) -> Value {
    let value = |row: &SummaryRow| match (column, row.group.get(Column::Family)) {
        ("family", Some(family)) => family.value(),
        _ => {
            let rarer = row.rarer_request().map(|(name, value, _)| (name, value));
            let mut cells = row.request().into_iter().chain(rarer);
            cells.find(|(name, _)| *name == column).map_or(Value::Missing, |(_, value)| value)
        }
    };
    let mut values = series.rows.iter().map(|&row| value(&series.design.rows[row]));
    let first = values.next().unwrap_or(Value::Missing);
    if values.all(|other| other == first) { first } else { Value::Missing }
}
