//! The queen's chances on one layout, cell by cell.

mod table;
mod text;

use maltius_solver::{Cell, Cells, Layout, Reason, Solver};

const ESCAPES: [Reason; 2] = [Reason::Race, Reason::Fork];

/// Something that can be put on a floor cell of a layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Choice {
    /// The army's start. The best cell leaves the queen the fewest escapes.
    Army,
    /// The queen's start. The best cell gives the queen the most escapes.
    Queen,
    /// One more exit. The best cell gives the queen the most escapes.
    Exit,
}

impl Choice {
    /// Every choice.
    pub const ALL: &[Choice] = &[Choice::Army, Choice::Queen, Choice::Exit];

    /// What is being chosen, as in "the best start of the army".
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Choice::Army => "start of the army",
            Choice::Queen => "start of the queen",
            Choice::Exit => "place for one more exit",
        }
    }
}

/// An exact count of escapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Escapes {
    /// The pairs of starts from which the queen escapes.
    pub count: u64,
    /// The pairs of starts that were counted. There is at least one.
    pub pairs: u64,
}

impl Escapes {
    /// The escapes as a share of the pairs, from 0 to 1.
    pub fn share(self) -> f64 {
        self.count as f64 / self.pairs as f64
    }
}

/// The layout cannot be made a valid map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the layout has no pair of starts: the queen and the army need two floor cells from which every exit can be reached"
)]
pub struct NoStarts;

/// The share of escapes on one layout: for each start of the army, each start of the queen, and
/// each place for one more exit. `Display` gives heat maps in text.
///
/// ```
/// use maltius_solver::{Cell, Map, Solver};
/// use maltius_explain::{Chances, Choice};
///
/// let map: Map = "5 1 EQA..".parse()?;
/// let chances = Chances::new(map.layout(), &mut Solver::default())?;
/// assert_eq!(chances.overall().share(), 0.5);
/// let (cells, escapes) = chances.best(Choice::Army).unwrap();
/// assert_eq!((cells, escapes.count), (Cell::new(1, 0).into(), 0));
/// assert!(chances.csv().starts_with("x,y,") && chances.svg().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chances {
    pub(crate) layout: Layout,
    /// The floor cells that can reach every exit.
    starts: Cells,
    /// The pairs of starts, by `Reason as usize`.
    reasons: [u64; 4],
    /// For each cell's index, the escapes by `Choice as usize`.
    escapes: Vec<[u64; 3]>,
}

impl Chances {
    /// Solves every pair of starts, and again for each place of one more exit. At 30×30 the fast
    /// engines take about a tenth of a second.
    pub fn new(layout: &Layout, solver: &mut Solver) -> Result<Chances, NoStarts> {
        let solved = solver.all_starts(layout);
        if solved.pairs() == 0 {
            return Err(NoStarts);
        }
        let (starts, reasons) = (*solved.starts(), solved.counts());
        let mut escapes = vec![[0; 3]; Cell::TABLE_LEN];
        for queen in starts {
            for army in ESCAPES.iter().flat_map(|&reason| solved.armies(queen, reason)) {
                escapes[army.index()][Choice::Army as usize] += 1;
                escapes[queen.index()][Choice::Queen as usize] += 1;
            }
        }
        for exit in starts {
            let with_exit =
                Layout::new(layout.size(), *layout.open(), *layout.exits() | exit.into());
            let solved = solver.all_starts(&with_exit.expect("the new exit is an open cell"));
            let count = ESCAPES.iter().map(|&reason| solved.count(reason)).sum();
            escapes[exit.index()][Choice::Exit as usize] = count;
        }
        Ok(Chances { layout: *layout, starts, reasons, escapes })
    }

    /// The escapes among all pairs of starts.
    pub fn overall(&self) -> Escapes {
        let count = ESCAPES.iter().map(|&reason| self.reasons[reason as usize]).sum();
        Escapes { count, pairs: self.reasons.iter().sum() }
    }

    /// The escapes among the pairs of starts that are left once this cell is chosen, if any are.
    pub fn at(&self, choice: Choice, cell: Cell) -> Option<Escapes> {
        let others = self.starts.len() as u64 - 1;
        let pairs = if choice == Choice::Exit { others * (others - 1) } else { others };
        let count = self.escapes[cell.index()][choice as usize];
        (self.starts.contains(cell) && pairs > 0).then_some(Escapes { count, pairs })
    }

    /// Each cell that can be chosen, in reading order, with its escapes.
    pub fn cells(&self, choice: Choice) -> impl Iterator<Item = (Cell, Escapes)> + Clone {
        self.starts.iter().filter_map(move |cell| Some((cell, self.at(choice, cell)?)))
    }

    /// All the cells that tie for best, and their escapes. `None` if no cell can be chosen.
    pub fn best(&self, choice: Choice) -> Option<(Cells, Escapes)> {
        let all = self.cells(choice).map(|(_, escapes)| escapes);
        let best = match choice {
            Choice::Army => all.min_by_key(|escapes| escapes.count),
            _ => all.max_by_key(|escapes| escapes.count),
        }?;
        let ties = self.cells(choice).filter(|&(_, escapes)| escapes == best);
        Some((ties.map(|(cell, _)| cell).collect(), best))
    }
}
