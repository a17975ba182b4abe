//! Checking a request: which families can meet it, and with how many walls.

use std::ops::RangeInclusive;

use maltius_solver::Size;
use maltius_work::words::counted;

use crate::family::shape::Shape;
use crate::family::uniform;
use crate::{ExitsOn, Family, Fraction, GenerateError, Target};

/// [`Options`](crate::Options) with the walls as a count. This is all that a map depends on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub(crate) family: Family,
    pub(crate) size: Size,
    pub(crate) walls: Option<usize>,
    pub(crate) exits: Option<usize>,
    pub(crate) exits_on: ExitsOn,
    pub(crate) outcome: Option<Target>,
    pub(crate) seed: u64,
}

/// A family that can meet a request.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) family: Family,
    pub(crate) shape: &'static Shape,
    pub(crate) usual_walls: usize,
    pub(crate) allowed_walls: RangeInclusive<usize>,
}

impl Request {
    pub(crate) fn fewest_exits(&self) -> usize {
        self.exits.unwrap_or(if self.outcome == Some(Target::Fork) { 2 } else { 1 })
    }

    /// At least one plan, or the reason why there is none.
    pub(crate) fn plans(&self) -> Result<Vec<Plan>, GenerateError> {
        if let Some(reason) = self.lack_of_room().or_else(|| self.known_impossibility()) {
            return Err(GenerateError::Impossible(reason));
        }
        match self.family {
            // Rubble meets every request that got this far.
            Family::Mixed => {
                Ok(Family::MIXED.iter().filter_map(|&family| self.plan(family).ok()).collect())
            }
            family => Ok(vec![self.plan(family).map_err(GenerateError::Impossible)?]),
        }
    }

    fn lack_of_room(&self) -> Option<String> {
        let (size, exits, walls) = (self.size, self.exits.unwrap_or(1), self.walls.unwrap_or(0));
        let open = size.area().saturating_sub(walls);
        if exits == 0 {
            return Some("a map needs at least one exit".into());
        }
        let places = self.exits_on.cells(size).len();
        if self.exits_on == ExitsOn::Border && exits > places {
            return Some(format!(
                "no room for {exits} exits: the border of a {size} board has {places} cells"
            ));
        }
        (open < exits.saturating_add(2)).then(|| {
            let with_walls = if walls > 0 { format!(" with {walls} walls") } else { String::new() };
            let exits = if exits == 1 { "an exit".into() } else { format!("{exits} exits") };
            format!("no room for the queen, the army and {exits}: a {size} board{with_walls} has only {}", counted(open as u64, "open cell"))
        })
    }

    fn known_impossibility(&self) -> Option<String> {
        let (width, height) = (self.size.width(), self.size.height());
        let is_thin = width.min(height) == 1;
        let open = self.size.area() - self.walls.unwrap_or(0);
        let reason = match self.outcome? {
            Target::Fork if self.exits == Some(1) => "a fork needs at least two exits",
            Target::Fork | Target::Draw if is_thin => {
                "a draw or a fork needs a loop, and a board with only one row or column has none"
            }
            Target::Fork | Target::Draw if open < 4 => {
                "a draw or a fork needs a loop, which takes four open cells"
            }
            Target::Fork if width.max(height) <= 3 => {
                "no fork fits on a board of 3x3 or less: the smallest is 4x3"
            }
            Target::Catch if self.walls == Some(0) && !is_thin => {
                "a catch needs a dead end, and a board without walls has none"
            }
            _ => return None,
        };
        Some(reason.into())
    }

    fn plan(&self, family: Family) -> Result<Plan, String> {
        let (size, shape) = (self.size, family.shape(self.size));
        let budget = (shape.budget)(size);
        let (fewest, mut most) = (budget.fewest, budget.most);
        let mut why = "; the families rubble and caves allow any share";
        if (family, self.exits_on) == (Family::Uniform, ExitsOn::Border) {
            most = uniform::most_walls_for_border_exits(size);
            why = ". With exits on the border and more walls, the maps might not be uniform, because the Markov chain that samples them is not known to mix; use --exits-on anywhere or --family rubble";
        }
        let walls = self.walls.map_or(fewest..=most, |walls| walls..=walls);
        if *walls.start() < fewest || *walls.end() > most {
            let [low, high, asked] =
                [fewest, most, *walls.start()].map(|walls| Fraction::shortest(walls, size.area()));
            return Err(format!(
                "at {size} the family {family} takes a share of walls from {low} to {high} ({fewest} to {most} walls), not {asked}{why}"
            ));
        }
        if budget.is_tree_from.is_some_and(|tree| *walls.start() >= tree)
            && let Some(target @ (Target::Draw | Target::Fork)) = self.outcome
        {
            return Err(format!(
                "a {target} needs a loop, and with these walls the family {family} has none"
            ));
        }
        most = (*walls.end()).min(size.area() - 2 - self.fewest_exits());
        if most < *walls.start() {
            let exits = size.area() - 2 - fewest;
            return Err(format!(
                "at {size} the family {family} has room for at most {exits} exits"
            ));
        }
        let usual_walls = budget.natural.clamp(*walls.start(), most);
        Ok(Plan { family, shape, usual_walls, allowed_walls: *walls.start()..=most })
    }
}
