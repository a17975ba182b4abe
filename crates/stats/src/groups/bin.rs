//! The values that a group stands for, and how numbers are gathered into ranges.

use std::fmt;

use maltius_generator::Family;
use maltius_solver::Size;

use crate::value::Value;

/// The value, or the range of values, that the maps of a group have in one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Bin {
    /// The family that made the maps.
    Family(Family),
    /// The size of the maps.
    Size(Size),
    /// True or false.
    Flag(bool),
    /// The whole numbers from the first to the second, both included. The two may be equal.
    Range(i32, i32),
    /// The maps have no value in the column. For example, a map without loops has no loop distance.
    Missing,
}

impl Bin {
    /// Whether this bin holds all that the other does.
    pub(crate) fn holds(self, other: Bin) -> bool {
        match (self, other) {
            (Bin::Range(low, high), Bin::Range(first, last)) => low <= first && last <= high,
            _ => self == other,
        }
    }

    pub(crate) fn range(self) -> Option<(i32, i32)> {
        if let Bin::Range(low, high) = self { Some((low, high)) } else { None }
    }

    /// Whether the bin holds several numbers.
    pub(crate) fn is_wide(self) -> bool {
        self.range().is_some_and(|(low, high)| low < high)
    }

    /// The bin as a cell of the summary.
    pub(crate) fn value(self) -> Value {
        match self {
            Bin::Family(family) => Value::Name(family.name()),
            Bin::Flag(flag) => Value::Flag(flag),
            Bin::Range(low, high) if low == high => Value::Integer(low.into()),
            Bin::Range(..) | Bin::Size(_) => Value::Text(self.to_string()),
            Bin::Missing => Value::Missing,
        }
    }
}

impl fmt::Display for Bin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Bin::Family(family) => family.fmt(f),
            Bin::Size(size) => size.fmt(f),
            Bin::Flag(flag) => flag.fmt(f),
            Bin::Range(low, high) if low == high => low.fmt(f),
            Bin::Range(low, high) => write!(f, "{low}..{high}"),
            Bin::Missing => f.pad("none"),
        }
    }
}

/// How coarsely the numbers of a column are gathered into bins.
///
/// Every bin lies inside one bin of each coarser grain, so counts can be made coarser without the
/// maps. That lets shards which chose different grains join exactly. Zero is always a bin of its
/// own, and negative bins mirror positive ones, so no bin hides the sign of a lead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Grain(usize);

/// For each grain, pairs of a magnitude and the width of the bins up to that magnitude. Bins end at
/// multiples of their width. They are narrow near zero, where one step matters most.
const WIDTHS: [&[(i32, i32)]; 8] = [
    &[(1000, 1)],
    &[(5, 1), (1000, 5)],
    &[(5, 1), (20, 5), (1000, 10)],
    &[(5, 1), (20, 5), (50, 10), (1000, 50)],
    &[(5, 1), (20, 5), (50, 10), (200, 50), (1000, 100)],
    &[(10, 5), (20, 10), (50, 50), (100, 50), (200, 100), (1000, 500)],
    &[(10, 10), (100, 100), (1000, 1000)],
    &[(1000, 1000)],
];

impl Grain {
    /// The next grain, unless this is the coarsest.
    pub(crate) fn coarser(self) -> Option<Grain> {
        (self.0 + 1 < WIDTHS.len()).then_some(Grain(self.0 + 1))
    }

    /// The bin of this grain that holds all of `bin`, if there is one.
    #[inline]
    pub(crate) fn widen(self, bin: Bin) -> Option<Bin> {
        let Bin::Range(low, high) = bin else { return Some(bin) };
        let (first, last) = match low {
            0 => (0, 0),
            1.. => self.around(low)?,
            _ => self.around(low.checked_neg()?).map(|(near, far)| (-far, -near))?,
        };
        (low..=last).contains(&high).then_some(Bin::Range(first, last))
    }

    /// The finest grain, from this one on, that has a bin for all of `bin`.
    pub(crate) fn fit_for(self, bin: Bin) -> Option<Grain> {
        std::iter::successors(Some(self), |grain| grain.coarser())
            .find(|grain| grain.widen(bin).is_some())
    }

    /// The ends of the bin that holds a positive number.
    fn around(self, number: i32) -> Option<(i32, i32)> {
        let mut start = 0;
        for &(end, width) in WIDTHS[self.0] {
            if number <= end {
                let below = (number - 1) / width * width;
                return Some((below.max(start) + 1, end.min(below + width)));
            }
            start = end;
        }
        None
    }
}

#[test]
fn each_bin_holds_its_number_and_lies_inside_a_coarser_one() {
    for number in -1000..=1000 {
        let mut finer = Bin::Range(number, number);
        for grain in (0..WIDTHS.len()).map(Grain) {
            let bin = grain.widen(finer).unwrap();
            let (low, high) = bin.range().unwrap();
            assert!((low..=high).contains(&number) && low.signum() == high.signum());
            assert_eq!([low, high].map(|end| grain.widen(Bin::Range(end, end))), [Some(bin); 2]);
            finer = bin;
        }
    }
    assert_eq!(Grain::default().fit_for(Bin::Range(-1, 1)), None);
}
