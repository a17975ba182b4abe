//! The constraints that a subtask puts on each of its maps.

use std::borrow::Borrow;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use maltius_solver::MapFeature;
use maltius_solver::{Map, Size};

const SIDE: usize = Size::MAX_SIDE;

/// The features that a subtask can bound, each with the bounds that every valid map keeps.
const BOUNDED: [(MapFeature, Bounds); 5] = [
    (MapFeature::Width, (1, SIDE)),
    (MapFeature::Height, (1, SIDE)),
    (MapFeature::Exits, (1, SIDE * SIDE - 2)),
    (MapFeature::Walls, (0, SIDE * SIDE - 3)),
    (MapFeature::Loops, (0, (SIDE - 1) * (SIDE - 1))),
];
const WIDTH: usize = 0;
const HEIGHT: usize = 1;
const EXITS: usize = 2;
const WALLS: usize = 3;
const LOOPS: usize = 4;

/// The least and the most, both allowed.
type Bounds = (usize, usize);

/// Bounds on a map's size, exits, walls and [loops](MapFeature::Loops). The default admits every map.
///
/// Its text is a list of bounds, such as `size<=20 exits=1 loops=0`. The names are `size` (both
/// sides), `width`, `height`, `exits`, `walls` and `loops`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraints([Bounds; BOUNDED.len()]);

/// Why a text is no [`Constraints`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConstraintsError {
    /// A bound starts with this word, which names nothing that can be bounded.
    #[error("a constraint can limit size, width, height, exits, walls or loops, but not {0:?}")]
    UnknownName(String),
    /// The text from here on is no bound.
    #[error("expected a constraint such as size<=10, exits=1 or walls>=100, not {0:?}")]
    Syntax(String),
    /// The bounds contradict each other, or the rules of a map.
    #[error("no map can meet these constraints")]
    Impossible,
}

impl Default for Constraints {
    fn default() -> Constraints {
        Constraints(BOUNDED.map(|(_, natural)| natural))
    }
}

impl Constraints {
    /// Whether the map keeps the constraints.
    pub fn admits(&self, map: &Map) -> bool {
        self.narrowed().all(|((feature, _), (least, most))| {
            feature.of(map).is_some_and(|value| (least..=most).contains(&(value as usize)))
        })
    }

    /// Whether all these maps keep the constraints, as those of one test must.
    pub fn admits_all(&self, maps: impl IntoIterator<Item = impl Borrow<Map>>) -> bool {
        maps.into_iter().all(|map| self.admits(map.borrow()))
    }

    /// Whether every map that keeps `other` also keeps these constraints.
    pub fn contains(&self, other: &Constraints) -> bool {
        self.0.iter().zip(&other.0).all(|(own, other)| own.0 <= other.0 && other.1 <= own.1)
    }

    /// The widths that it allows.
    pub fn width(&self) -> RangeInclusive<usize> {
        self.range(WIDTH)
    }

    /// The heights that it allows.
    pub fn height(&self) -> RangeInclusive<usize> {
        self.range(HEIGHT)
    }

    /// The numbers of exits that it allows.
    pub fn exits(&self) -> RangeInclusive<usize> {
        self.range(EXITS)
    }

    /// The numbers of walls that it allows.
    pub fn walls(&self) -> RangeInclusive<usize> {
        self.range(WALLS)
    }

    /// The numbers of [loops](MapFeature::Loops) that it allows.
    pub fn loops(&self) -> RangeInclusive<usize> {
        self.range(LOOPS)
    }

    fn range(&self, feature: usize) -> RangeInclusive<usize> {
        self.0[feature].0..=self.0[feature].1
    }

    /// The features whose bounds are narrower than those that every map keeps, with those bounds.
    fn narrowed(&self) -> impl Iterator<Item = ((MapFeature, Bounds), Bounds)> {
        BOUNDED.into_iter().zip(self.0).filter(|((_, natural), bounds)| natural != bounds)
    }

    /// Whether some board has room for a map that keeps the constraints. It may wrongly say yes,
    /// but never wrongly says no.
    fn seems_possible(&self) -> bool {
        let fits = |width: usize, height: usize| {
            let (area, open_loops) = (width * height, (width - 1) * (height - 1));
            // A wall takes at most three loops away from an open board.
            let fewest_loops = open_loops.saturating_sub(3 * self.0[WALLS].1);
            area >= 2 + self.0[EXITS].0 + self.0[WALLS].0
                && open_loops >= self.0[LOOPS].0
                && fewest_loops <= self.0[LOOPS].1
        };
        self.0.iter().all(|(least, most)| least <= most)
            && self.width().any(|width| self.height().any(|height| fits(width, height)))
    }
}

impl FromStr for Constraints {
    type Err = ConstraintsError;

    fn from_str(text: &str) -> Result<Constraints, ConstraintsError> {
        let is_gap = |symbol: char| symbol.is_whitespace() || ",;".contains(symbol);
        let mut constraints = Constraints::default();
        let mut rest = text.trim_matches(is_gap);
        while !rest.is_empty() {
            let (features, (least, most), after) = read_bound(rest)?;
            for bounds in &mut constraints.0[features] {
                *bounds = (bounds.0.max(least), bounds.1.min(most));
            }
            rest = after.trim_start_matches(is_gap);
        }
        if constraints.seems_possible() {
            Ok(constraints)
        } else {
            Err(ConstraintsError::Impossible)
        }
    }
}

/// Reads the bound at the start of `text`: its features, its bounds, and the text after it.
fn read_bound(text: &str) -> Result<(RangeInclusive<usize>, Bounds, &str), ConstraintsError> {
    fn split(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
        let text = text.trim_start();
        text.split_at(text.find(|symbol| !belongs(symbol)).unwrap_or(text.len()))
    }
    let syntax = || ConstraintsError::Syntax(text.chars().take(40).collect());
    let (name, rest) = split(text, char::is_alphabetic);
    let (relation, rest) = split(rest, |symbol| "<=>≤≥".contains(symbol));
    let (number, rest) = split(rest, char::is_alphanumeric);

    let named = BOUNDED.iter().position(|(feature, _)| feature.name().eq_ignore_ascii_case(name));
    let features = match named {
        Some(feature) => feature..=feature,
        None if name.eq_ignore_ascii_case("size") => WIDTH..=HEIGHT,
        None if relation.is_empty() || name.is_empty() => return Err(syntax()),
        None => return Err(ConstraintsError::UnknownName(name.chars().take(40).collect())),
    };
    let number: usize = number.parse().map_err(|_| syntax())?;
    let bounds = match relation {
        "=" | "==" => (number, number),
        "<=" | "≤" => (0, number),
        ">=" | "≥" => (number, usize::MAX),
        "<" => (0, number.checked_sub(1).ok_or(ConstraintsError::Impossible)?),
        ">" => (number.saturating_add(1), usize::MAX),
        _ => return Err(syntax()),
    };
    Ok((features, bounds, rest))
}

impl fmt::Display for Constraints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_square = self.0[WIDTH] == self.0[HEIGHT];
        let mut bounds = Vec::new();
        for ((feature, natural), (least, most)) in self.narrowed() {
            let name = match feature.name() {
                "width" if is_square => "size",
                "height" if is_square => continue,
                name => name,
            };
            if least == most {
                bounds.push(format!("{name}={most}"));
                continue;
            }
            bounds.extend((least > natural.0).then(|| format!("{name}>={least}")));
            bounds.extend((most < natural.1).then(|| format!("{name}<={most}")));
        }
        f.pad(&bounds.join(" "))
    }
}
