//! The facts about a map that many features share.

use maltius_solver::{Cell, Cells, Layout, Map, Reason, Side, Solution};

use super::positions::Positions;
use super::terrain::{Steps, Terrain};
use maltius_generator::geometry::{Frame, straight};
use maltius_solver::exact;

/// A side's moves are judged against only this many doors, the nearest to the queen.
pub(super) const MOST_DOORS: usize = 16;

pub(crate) struct Study {
    pub(crate) map: Map,
    pub(crate) solution: Solution,
    pub(crate) terrain: Terrain,
    /// The open cells that the sides can reach.
    pub(crate) reach: Cells,
    /// The cells in reach that lie on a loop or between loops.
    pub(crate) core: Cells,
    /// In a fork or a draw, the cells of the core that lie on a loop.
    pub(crate) on_loops: Cells,
    /// The cells that are strictly nearer to the queen than to the army.
    pub(crate) territory: Cells,
    /// A door is an exit that the queen can reach without crossing another. The nearest comes
    /// first.
    pub(crate) doors: Vec<Cell>,
    /// The rectangle around the starts and the exits.
    pub(crate) frame: Frame,
    pub(crate) to_exit: Steps,
    /// The values of all positions, in a fork or a draw.
    pub(crate) positions: Option<Positions>,
    /// In a draw, the cells on a shortest path from the army's start or a door to a door.
    pub(crate) routes: Cells,
    /// For each cell in turn, its steps to each of the first [`MOST_DOORS`] doors.
    door_steps: Vec<i32>,
}

impl Study {
    /// Studies a valid map.
    pub(crate) fn new(map: &Map) -> Study {
        let (layout, solution) = (map.layout(), exact::solve(map));
        let terrain = Terrain::new(layout);
        let (queen_steps, army_steps) =
            (terrain.steps_from(map.queen()), terrain.steps_from(map.army()));
        let reach = Cells::from(map.queen()).flood(layout.open());
        let floor = Cells::from(map.queen()).flood(&layout.floor());
        let mut doors: Vec<_> = floor.grow(layout.exits()).iter().collect();
        doors.sort_by_key(|&door| queen_steps.to(door));

        let is_contested = matches!(solution.reason, Reason::Fork | Reason::Standoff);
        let judged = if is_contested { doors.len().min(MOST_DOORS) } else { 0 };
        let mut door_steps = vec![0; Cell::TABLE_LEN * judged];
        for (number, &door) in doors[..judged].iter().enumerate() {
            let steps = terrain.steps_from(door);
            reach.iter().for_each(|at| door_steps[at.index() * judged + number] = steps.to(at));
        }
        let sources = doors[..judged].iter().copied().chain([map.army()]);
        let sources = sources.filter(|_| solution.reason == Reason::Standoff);
        let ends = doors.iter().copied().collect();
        let routes = sources.fold(Cells::EMPTY, |all, it| all | terrain.shortest_paths(it, ends));
        Study {
            map: *map,
            routes,
            solution,
            reach,
            core: layout.core() & reach,
            on_loops: match is_contested {
                true => terrain.cells_on_loops(map.queen(), &reach),
                false => Cells::EMPTY,
            },
            territory: reach
                .iter()
                .filter(|&cell| queen_steps.to(cell) < army_steps.to(cell))
                .collect(),
            doors,
            frame: Frame::around(&(*layout.exits() | starts(map))),
            to_exit: terrain.steps_from_any(layout.exits()),
            positions: is_contested.then(|| Positions::new(layout, &terrain, &floor)),
            door_steps,
            terrain,
        }
    }

    pub(crate) fn layout(&self) -> &Layout {
        self.map.layout()
    }

    pub(crate) fn exits(&self) -> &Cells {
        self.map.layout().exits()
    }

    pub(crate) fn is(&self, reason: Reason) -> bool {
        self.solution.reason == reason
    }

    /// The side whose moves are judged. It is the queen in a fork, and otherwise the army.
    pub(crate) fn judged_side(&self) -> Side {
        if self.is(Reason::Fork) { Side::Queen } else { Side::Army }
    }

    /// The steps from the queen's start.
    #[inline]
    pub(crate) fn queen_steps(&self) -> &Steps {
        self.terrain.steps_from(self.map.queen())
    }

    /// The steps from the army's start.
    #[inline]
    pub(crate) fn army_steps(&self) -> &Steps {
        self.terrain.steps_from(self.map.army())
    }

    /// By how many steps the queen gets to a cell after the army. It is negative in the queen's
    /// territory.
    pub(crate) fn lag(&self, cell: Cell) -> i32 {
        self.queen_steps().to(cell) - self.army_steps().to(cell)
    }

    /// The queen's least [lag](Study::lag) at any exit.
    pub(crate) fn best_lag(&self) -> i32 {
        self.exits().iter().map(|exit| self.lag(exit)).min().expect("a valid map has an exit")
    }

    /// By how many steps the queen would win her best race to an exit if there were no walls.
    pub(crate) fn lead_by_air(&self) -> i32 {
        let lead = |exit| straight(self.map.army(), exit) - straight(self.map.queen(), exit);
        self.exits().iter().map(lead).max().expect("a valid map has an exit")
    }

    pub(crate) fn wins_a_race_by_air(&self) -> bool {
        self.lead_by_air() > 0
    }

    /// The cells that the queen can reach without crossing the army's start.
    pub(crate) fn queens_side(&self) -> Cells {
        Cells::from(self.map.queen()).flood(&(self.reach - self.map.army().into()))
    }

    /// Whether every path from the queen to an exit crosses the army's start.
    pub(crate) fn is_cut_off_by_the_army(&self) -> bool {
        (self.queens_side() & *self.exits()).is_empty()
    }

    /// The steps between the two starts.
    pub(crate) fn apart(&self) -> i32 {
        self.queen_steps().to(self.map.army())
    }

    /// In a fork or a draw, the steps from a cell to each of the queen's nearest doors.
    #[inline]
    pub(crate) fn to_doors(&self, cell: Cell) -> &[i32] {
        let judged = self.door_steps.len() / Cell::TABLE_LEN;
        &self.door_steps[cell.index() * judged..][..judged]
    }

    /// The number of cells along the shorter side of the map.
    pub(crate) fn narrow_side(&self) -> usize {
        self.map.size().width().min(self.map.size().height())
    }

    /// The greatest Manhattan distance between two exits.
    pub(crate) fn exit_spread(&self) -> i32 {
        let spread = |sign: i32| {
            let along = || self.exits().iter().map(|exit| exit.x() as i32 + sign * exit.y() as i32);
            along().max().unwrap_or(0) - along().min().unwrap_or(0)
        };
        spread(1).max(spread(-1))
    }

    pub(crate) fn exits_where(&self, is_kept: impl Fn(Cell) -> bool) -> Cells {
        self.exits().iter().filter(|&exit| is_kept(exit)).collect()
    }

    /// The queen's nearest [doors](Study::doors), which are few enough to take in pairs.
    pub(crate) fn near_doors(&self) -> &[Cell] {
        &self.doors[..self.doors.len().min(12)]
    }

    /// Whether the cell lies on a shortest path between two other [near doors](Study::near_doors).
    pub(crate) fn is_between_exits(&self, cell: Cell) -> bool {
        let others = || self.near_doors().iter().copied().filter(move |&door| door != cell);
        let steps = |door: Cell, to: Cell| self.terrain.steps_from(door).to(to);
        let is_between = |one, two| steps(one, cell) + steps(two, cell) == steps(one, two);
        others().any(|one| others().any(|two| is_between(one, two)))
    }

    /// The cells that are at most `spare` steps farther from the start than every exit.
    pub(crate) fn no_farther_than_exits(&self, start: Cell, spare: i32) -> Cells {
        let steps = self.terrain.steps_from(start);
        let farthest = steps.most(self.exits());
        self.reach.iter().filter(|&cell| Some(steps.to(cell) - spare) <= farthest).collect()
    }

    /// The cells in reach whose number of open neighbours passes the test.
    pub(crate) fn with_ways(&self, is_wanted: fn(usize) -> bool) -> Cells {
        self.reach.iter().filter(|&cell| is_wanted(self.terrain.neighbours(cell).len())).collect()
    }

    /// The cells in the first and last rows and columns.
    pub(crate) fn border(&self) -> Cells {
        let (size, last) = (self.map.size(), self.map.size().height() - 1);
        let (whole, ends) = ((1 << size.width()) - 1, 1 | 1 << (size.width() - 1));
        Cells::from_rows((0..=last).map(|y| if y == 0 || y == last { whole } else { ends }))
    }

    /// The number of open cells that the input lists before this one.
    pub(crate) fn cells_before(&self, cell: Cell) -> usize {
        self.layout().open().iter().take_while(|&earlier| earlier < cell).count()
    }

    /// The number of exits that are one step from the cell.
    pub(crate) fn exits_beside(&self, cell: Cell) -> usize {
        self.terrain.neighbours(cell).iter().filter(|&&next| self.exits().contains(next)).count()
    }

    pub(crate) fn corners(&self) -> Cells {
        let (right, bottom) = (self.map.size().width() - 1, self.map.size().height() - 1);
        let corners = [(0, 0), (right, 0), (0, bottom), (right, bottom)];
        corners.into_iter().map(|(x, y)| Cell::new(x, y)).collect()
    }
}

pub(crate) fn starts(map: &Map) -> Cells {
    Cells::from_iter([map.queen(), map.army()])
}
