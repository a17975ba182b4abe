//! What a subtask promises about each of its maps.

use std::borrow::Borrow;
use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use maltius_solver::{Map, Size, Solver};
use maltius_work::words::{counted, listed};

const SIDE: usize = Size::MAX_SIDE;

/// Something that can be counted on a map, and so bounded.
struct Quantity {
    name: &'static str,
    /// The least and the most that any valid map has.
    natural: Bounds,
    count: fn(&Map) -> usize,
}

const QUANTITIES: [Quantity; 5] = [
    Quantity { name: "width", natural: (1, SIDE), count: |map| map.size().width() },
    Quantity { name: "height", natural: (1, SIDE), count: |map| map.size().height() },
    Quantity {
        name: "exits",
        natural: (1, SIDE * SIDE - 2),
        count: |map| map.layout().exits().len(),
    },
    Quantity {
        name: "walls",
        natural: (0, SIDE * SIDE - 3),
        count: |map| map.layout().walls().len(),
    },
    Quantity { name: "loops", natural: (0, (SIDE - 1) * (SIDE - 1)), count: loops },
];
const WIDTH: usize = 0;
const HEIGHT: usize = 1;
const EXITS: usize = 2;
const WALLS: usize = 3;
const LOOPS: usize = 4;

/// The least and the most, both allowed.
type Bounds = (usize, usize);

/// Bounds on a map's size, exits, walls and [`loops`]. The default admits every map.
///
/// Its text is a list of bounds, such as `size<=20 exits=1 loops=0`. The names are `size` (both
/// sides), `width`, `height`, `exits`, `walls` and `loops`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constraints([Bounds; QUANTITIES.len()]);

/// Why a text is no [`Constraints`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConstraintsError {
    /// A bound starts with this word, which names nothing that can be bounded.
    #[error("a promise can bound size, width, height, exits, walls and loops, but not {0:?}")]
    UnknownName(String),
    /// The text from here on is no bound.
    #[error("expected a bound such as size<=10, exits=1 or walls>=100, not {0:?}")]
    Syntax(String),
    /// The bounds contradict each other, or the rules of a map.
    #[error("no map can keep this promise")]
    Impossible,
}

/// The number of independent loops among the cells that are not walls, sealed-off ones included.
///
/// It is the number of steps between neighbours that must be forbidden to leave no round trip, so
/// an open 2×2 block is one loop.
pub fn loops(map: &Map) -> usize {
    // A solver is costly to make, and searches ask this of very many maps.
    thread_local!(static SOLVER: Solver = Solver::default());
    SOLVER.with(|solver| solver.survey(map).loops as usize)
}

impl Default for Constraints {
    fn default() -> Constraints {
        Constraints(QUANTITIES.map(|quantity| quantity.natural))
    }
}

impl Constraints {
    /// Whether the map keeps the promise.
    pub fn admits(&self, map: &Map) -> bool {
        self.narrowed()
            .all(|(quantity, (least, most))| (least..=most).contains(&(quantity.count)(map)))
    }

    /// Whether all these maps keep the promise, as those of one test must.
    pub fn admits_all(&self, maps: impl IntoIterator<Item = impl Borrow<Map>>) -> bool {
        maps.into_iter().all(|map| self.admits(map.borrow()))
    }

    /// Whether each bound of `other` lies within this promise's, so that its maps keep this too.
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

    /// The numbers of [`loops`] that it allows.
    pub fn loops(&self) -> RangeInclusive<usize> {
        self.range(LOOPS)
    }

    fn range(&self, quantity: usize) -> RangeInclusive<usize> {
        self.0[quantity].0..=self.0[quantity].1
    }

    /// The quantities on which it promises more than every map keeps, with their bounds.
    fn narrowed(&self) -> impl Iterator<Item = (&'static Quantity, Bounds)> {
        QUANTITIES.iter().zip(self.0).filter(|(quantity, bounds)| quantity.natural != *bounds)
    }

    /// Whether some board has room for the promise. It errs only towards yes.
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

    /// The promise as a phrase of the statement, in Markdown.
    pub fn in_words(&self) -> String {
        let side = |name: &str, bounds: Bounds| match bounds {
            (1, SIDE) => None,
            (least, most) if least == most => Some(format!("{name} = {most}")),
            (1, most) => Some(format!("{name} ≤ {most}")),
            (least, most) => Some(format!("{least} ≤ {name} ≤ {most}")),
        };
        let mut phrases: Vec<String> = match self.0[WIDTH] == self.0[HEIGHT] {
            true => side("*W*, *H*", self.0[WIDTH]).into_iter().collect(),
            false => {
                side("*W*", self.0[WIDTH]).into_iter().chain(side("*H*", self.0[HEIGHT])).collect()
            }
        };
        let amount = |(quantity, noun): (usize, &str)| {
            let (natural, (least, most)) = (QUANTITIES[quantity].natural, self.0[quantity]);
            let number = |count| match count {
                1 => format!("one {noun}"),
                _ => counted(count as u64, noun),
            };
            (natural != (least, most)).then(|| match () {
                _ if most == 0 => format!("no {noun}s"),
                _ if least == most => format!("exactly {}", number(most)),
                _ if least == natural.0 => format!("at most {}", number(most)),
                _ if most == natural.1 => format!("at least {}", number(least)),
                _ => format!("from {least} to {}", number(most)),
            })
        };
        let nouns = [(EXITS, "exit"), (WALLS, "wall"), (LOOPS, "loop")];
        let amounts: Vec<String> = nouns.into_iter().filter_map(amount).collect();
        if !amounts.is_empty() {
            phrases.push(format!("a map has {}", listed(amounts, "and")));
        }
        if phrases.is_empty() { "no further promises".into() } else { phrases.join("; ") }
    }
}

impl FromStr for Constraints {
    type Err = ConstraintsError;

    fn from_str(text: &str) -> Result<Constraints, ConstraintsError> {
        let is_gap = |symbol: char| symbol.is_whitespace() || ",;".contains(symbol);
        let mut constraints = Constraints::default();
        let mut rest = text.trim_matches(is_gap);
        while !rest.is_empty() {
            let (quantities, (least, most), after) = read_bound(rest)?;
            for bounds in &mut constraints.0[quantities] {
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

/// Reads the bound at the start of `text`: its quantities, its bounds, and the text after it.
fn read_bound(text: &str) -> Result<(RangeInclusive<usize>, Bounds, &str), ConstraintsError> {
    fn split(text: &str, belongs: impl Fn(char) -> bool) -> (&str, &str) {
        let text = text.trim_start();
        text.split_at(text.find(|symbol| !belongs(symbol)).unwrap_or(text.len()))
    }
    let syntax = || ConstraintsError::Syntax(text.chars().take(40).collect());
    let (name, rest) = split(text, char::is_alphabetic);
    let (relation, rest) = split(rest, |symbol| "<=>≤≥".contains(symbol));
    let (number, rest) = split(rest, char::is_alphanumeric);

    let named = QUANTITIES.iter().position(|quantity| quantity.name.eq_ignore_ascii_case(name));
    let quantities = match named {
        Some(quantity) => quantity..=quantity,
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
    Ok((quantities, bounds, rest))
}

impl fmt::Display for Constraints {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_square = self.0[WIDTH] == self.0[HEIGHT];
        let mut bounds = Vec::new();
        for (quantity, (least, most)) in self.narrowed() {
            let name = match quantity.name {
                "width" if is_square => "size",
                "height" if is_square => continue,
                name => name,
            };
            if least == most {
                bounds.push(format!("{name}={most}"));
                continue;
            }
            bounds.extend((least > quantity.natural.0).then(|| format!("{name}>={least}")));
            bounds.extend((most < quantity.natural.1).then(|| format!("{name}<={most}")));
        }
        f.pad(&bounds.join(" "))
    }
}
