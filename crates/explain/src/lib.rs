//! Why a map ends as it does, in plain text.

mod fork;
mod game;
mod picture;
mod standoff;
mod starts;

use maltius_solver::{Cell, Map, Outcome, Reason, Side, Strategy};
use maltius_work::words::counted;

use maltius_solver::exact;
use picture::{Picture, place, side_by_side};

/// What [`explain_with`] shows beyond what [`explain`] does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ExplainOptions {
    /// Whether to show every round of a long game, and of a draw until a position repeats.
    pub all_rounds: bool,
    /// Whether to add tables of the outcome from every start of either side.
    pub all_starts: bool,
}

/// The outcome and its reason, both sides' territories, and [optimal play](describe_play).
pub fn explain(map: &Map) -> String {
    explain_with(map, ExplainOptions::default())
}

/// What [`explain`] gives, with more of the game.
pub fn explain_with(map: &Map, options: ExplainOptions) -> String {
    let [hers, its] = [Side::Queen, Side::Army].map(|side| map.territory(side));
    let owner = |cell| {
        [(hers, 'q'), (its, 'a')]
            .into_iter()
            .find(|(cells, _)| cells.contains(cell))
            .map(|(_, mark)| mark)
    };
    let pictures = side_by_side(&[
        Picture::new(&format!("the map, {}", map.size()), map, map.start(), |_| None),
        Picture::new("territories", map, map.start(), owner),
    ]);
    let [her_cells, its_cells] = [hers, its].map(|cells| counted(cells.len() as u64, "cell"));
    let starts =
        if options.all_starts { format!("\n{}", starts::describe(map)) } else { "".into() };
    format!(
        "{}\n{}\n\n{pictures}She gets first to {her_cells} (q), and the army to {its_cells} (a).\n\n{}{starts}",
        exact::outcome(map).sentence(),
        why(map),
        play(map, options.all_rounds),
    )
}

/// Optimal play round by round, shortened when it is long. For a draw, how the army holds the exits
/// and where the queen keeps out of its reach.
pub fn describe_play(map: &Map) -> String {
    play(map, false)
}

fn play(map: &Map, all_rounds: bool) -> String {
    let strategy = Strategy::new(map.layout());
    match exact::outcome(map) {
        Outcome::Draw if all_rounds => {
            standoff::describe(map, &strategy) + &game::until_it_repeats(map, &strategy)
        }
        Outcome::Draw => standoff::describe(map, &strategy),
        _ => game::describe(map, &strategy, all_rounds),
    }
}

fn why(map: &Map) -> String {
    let solution = exact::solve(map);
    let rounds = counted(solution.rounds.unwrap_or(0).into(), "round");
    match solution.reason {
        Reason::Race => format!("It is a race, won in {rounds}: {}.", race(map)),
        Reason::Fork => format!(
            "It is a fork, won in {rounds}: the army is at least as near to every exit,\nbut cannot guard them all."
        ),
        Reason::Cornered => format!(
            "She is cornered, and lasts {rounds}: she gets to no exit and no loop\nbefore the army does."
        ),
        Reason::Standoff => {
            "It is a standoff: she gets to no exit unharmed, but keeps out of the army's reach."
                .into()
        }
    }
}

fn race(map: &Map) -> String {
    let [queen, army] =
        [map.queen(), map.army()].map(|start| map.layout().distances(&start.into()));
    let won = map.territory(Side::Queen) & *map.layout().exits();
    let exit: Cell =
        won.iter().min_by_key(|exit| queen[exit.index()]).expect("a race is won at an exit");
    let hers = counted(queen[exit.index()].unwrap_or(0).into(), "step");
    let its =
        army[exit.index()].map_or("cannot get there".into(), |steps| format!("needs {steps}"));
    format!("she needs {hers} to the exit at {},\nand the army {its}", place(exit))
}
