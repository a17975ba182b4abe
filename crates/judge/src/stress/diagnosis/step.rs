//! Following a solution's wrong answers to the round in which they begin.
//!
//! The right outcome of a position rests on a few of the positions one round later. If the solution
//! rates the queen too low, those are the positions after her best move and any reply. If it rates
//! her too high, they are the positions after any move of hers and the army's best reply. A solution
//! that is right on all of them, and yet wrong here, makes its mistake in this round.

use std::collections::HashSet;
use std::fmt;
use std::time::Duration;

use maltius_explain::{best_directions, describe_moves, place};
use maltius_run::RunError;
use maltius_solver::{Cell, Direction, Map, Move, Outcome, Position, Values};
use maltius_work::words::counted;

use super::evidence::Evidence;
use super::inquiry::Inquiry;

/// No further round is followed after this long.
const FOLLOWING_TIME: Duration = Duration::from_secs(5);
/// The columns and rows around the queen that are shown of a large board.
const WINDOW: (usize, usize) = (15, 7);

/// The position to which a solution's wrong answers lead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WrongStep {
    /// The position, as a map that the solution gets wrong.
    pub map: Map,
    /// The outcome that the solution gives it.
    pub given: Outcome,
    /// The rounds that lead there from the map that failed.
    pub rounds_later: usize,
    /// Why the wrong answers were followed no further.
    pub end: StepEnd,
    /// The queen's best move, if the outcome rests on that move alone.
    decisive_move: Option<Direction>,
    /// The answers on the positions that the outcome rests on.
    basis: Tally,
    /// Each move of the queen, with the army's best replies and the answers after any reply.
    moves: Vec<(Move, String, Tally)>,
}

/// Why the wrong answers were followed no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepEnd {
    /// The solution is right on every map that the outcome rests on.
    RightAfterwards,
    /// The next wrong answer is on a position that was seen before.
    Repeats,
    /// The time ran out, or the solution gave no answer on one of the next positions.
    Unfinished,
}

/// How a solution has answered a position at the end of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
enum Check {
    /// The word "right" would be confused with the move.
    #[strum(to_string = "correct")]
    Right,
    Wrong,
    Unanswered,
    /// The position cannot be written as a map, because the army stands on an exit.
    #[strum(to_string = "not tested")]
    OnExit,
}

/// The checks of several positions.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Tally(Vec<Check>);

/// Follows the wrong answers from the map that failed.
pub(super) fn find(inquiry: &mut Inquiry) -> Result<Option<WrongStep>, RunError> {
    let (mut map, mut rounds_later) = (inquiry.failed_map, 0);
    let (values, started) = (Values::new(map.layout()), inquiry.runner.now());
    let to_exit = map.layout().distances(map.layout().exits());
    let mut seen = HashSet::from([map]);
    loop {
        let Some(given) = inquiry.evidence.given(&map) else { return Ok(None) };
        let moves = values.moves(map.start());
        let shortcuts = Vec::from_iter(shortcuts(&values, &map));
        let later =
            moves.iter().flat_map(|choice| replies(&values, &map, choice)).map(|(_, at)| at);
        let later = later.chain(shortcuts.iter().map(|&(_, at)| at));
        inquiry.ask_all(&Vec::from_iter(later.filter_map(|at| as_map(&map, at))))?;

        let round = Round { map, values: &values, evidence: &inquiry.evidence };
        let (decisive_move, basis) = round.basis(given);
        let next = basis.iter().map(|&at| (1, at)).chain(shortcuts);
        let wrong = next.filter(|&(_, at)| round.check(at) == Some(Check::Wrong));
        let wrong = wrong.filter_map(|(rounds, at)| Some((rounds, as_map(&map, at)?)));
        // A draw comes no nearer to an end, so it is followed to where the moves matter most.
        let next = wrong.min_by_key(|(_, next)| {
            let rounds = values.value(next.start()).and_then(|value| value.rounds);
            (rounds, fewest_best_moves(&values, next), to_exit[next.queen().index()])
        });
        let basis = round.tally(basis);
        let end = match next {
            None if basis.count(Check::Unanswered) == 0 => StepEnd::RightAfterwards,
            Some((_, next)) if !seen.insert(next) => StepEnd::Repeats,
            Some((rounds, next)) if inquiry.runner.now() - started < FOLLOWING_TIME => {
                (map, rounds_later) = (next, rounds_later + rounds);
                continue;
            }
            _ => StepEnd::Unfinished,
        };
        let moves = moves.into_iter().map(|choice| round.rate(choice)).collect();
        return Ok(Some(WrongStep { map, given, rounds_later, end, decisive_move, basis, moves }));
    }
}

/// The army's replies to a move of the queen, each with the position that it leads to.
fn replies(values: &Values, map: &Map, choice: &Move) -> Vec<(Move, Position)> {
    let position = map.start().after(choice.to);
    values.moves(position).into_iter().map(|reply| (reply, position.after(reply.to))).collect()
}

/// The least number of best moves that a side has in the round that starts at this map.
fn fewest_best_moves(values: &Values, map: &Map) -> usize {
    let best = |at: Position| values.moves(at).into_iter().filter(|choice| choice.is_best);
    let of_army = best(map.start()).map(|choice| best(map.start().after(choice.to)).count());
    of_army.fold(best(map.start()).count(), usize::min)
}

/// The positions after 2, 4, 8 and more rounds of optimal play, each with that number. With them, a
/// long game is followed in few runs.
fn shortcuts(values: &Values, map: &Map) -> impl Iterator<Item = (usize, Position)> {
    let length = values.value(map.start()).and_then(|value| value.rounds).unwrap_or(0);
    let rounds = values.play(map.start()).step_by(2).enumerate().take(length as usize);
    rounds.skip(2).filter(|(rounds, _)| rounds.is_power_of_two())
}

/// The position as a map, unless it is that of `map` itself or cannot be written as one.
fn as_map(map: &Map, position: Position) -> Option<Map> {
    Map::new(*map.layout(), position.queen, position.army).ok().filter(|next| next != map)
}

/// The round that starts at a map, with the solution's answers on what follows.
struct Round<'a> {
    map: Map,
    values: &'a Values,
    evidence: &'a Evidence,
}

impl Round<'_> {
    /// The positions one round later that the map's outcome rests on, against the answer `given`. The
    /// first value is the queen's move, if they all follow one move.
    fn basis(&self, given: Outcome) -> (Option<Direction>, Vec<Position>) {
        let Round { map, values, .. } = self;
        let best = values.best_move(map.start()).expect("a map's game is not over");
        if best.value.outcome == Outcome::Escape || given == Outcome::Catch {
            let positions = replies(values, map, &best).into_iter().map(|(_, at)| at);
            return (Some(best.direction), positions.collect());
        }
        // The army needs only one good reply to each move, so one that the solution is right on will do.
        let after_best_reply = |choice: Move| {
            let best = replies(values, map, &choice).into_iter().filter(|(reply, _)| reply.is_best);
            best.map(|(_, at)| at).min_by_key(|&at| self.check(at))
        };
        (None, values.moves(map.start()).into_iter().filter_map(after_best_reply).collect())
    }

    /// How the solution has answered a later position. There is nothing to check if the game is over,
    /// or if both sides have stayed.
    fn check(&self, position: Position) -> Option<Check> {
        let value = self.values.value(position).filter(|value| !value.is_over())?;
        (position != self.map.start()).then(|| {
            match as_map(&self.map, position).map(|next| self.evidence.given(&next)) {
                None => Check::OnExit,
                Some(None) => Check::Unanswered,
                Some(Some(given)) if given == value.outcome => Check::Right,
                Some(Some(_)) => Check::Wrong,
            }
        })
    }

    fn tally(&self, positions: impl IntoIterator<Item = Position>) -> Tally {
        Tally(positions.into_iter().filter_map(|position| self.check(position)).collect())
    }

    fn rate(&self, choice: Move) -> (Move, String, Tally) {
        let (replies, positions): (Vec<_>, Vec<_>) =
            replies(self.values, &self.map, &choice).into_iter().unzip();
        (choice, best_directions(&replies), self.tally(positions))
    }
}

impl Tally {
    fn count(&self, check: Check) -> usize {
        self.0.iter().filter(|&&it| it == check).count()
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let checks = [Check::Right, Check::Wrong, Check::Unanswered, Check::OnExit];
        let counts =
            checks.map(|check| (self.count(check), check)).into_iter().filter(|it| it.0 > 0);
        f.write_str(
            &Vec::from_iter(counts.map(|(count, check)| format!("{count} {check}"))).join(", "),
        )
    }
}

impl WrongStep {
    /// The whole board and its moves, for the log.
    pub(super) fn details(&self) -> String {
        let moves = describe_moves(&Values::new(self.map.layout()), self.map.start());
        format!(
            "\nThe position that the program probably misjudges, for which it answers {}:\n{}\n{moves}",
            self.given, self.map
        )
    }

    /// What is known of the answers on the positions that the outcome rests on.
    fn finding(&self) -> String {
        let after = match self.decisive_move {
            Some(direction) => {
                format!("the queen's move `{direction}`,\nso it probably underrates that move")
            }
            None => "the army's best replies".into(),
        };
        match (self.end, self.basis.count(Check::Right)) {
            (StepEnd::RightAfterwards, 0) => {
                "The outcome is decided within one round, or in a position that cannot be tested"
                    .into()
            }
            (StepEnd::RightAfterwards, _) => {
                format!("It is right on every position that was tested after {after}")
            }
            (StepEnd::Repeats, _) => {
                "It is also wrong on later positions, which lead back to an earlier one".into()
            }
            (StepEnd::Unfinished, _) => {
                "Not all later positions could be tested, so the mistake may be in one of them"
                    .into()
            }
        }
    }

    /// The rows of the board, or of its part around the queen. `~` stands where more is left out.
    fn board(&self) -> Vec<String> {
        let around = |centre: usize, len: usize, most: usize| {
            let first = centre.saturating_sub(most / 2).min(len.saturating_sub(most));
            first..len.min(first + most)
        };
        let (size, queen) = (self.map.size(), self.map.queen());
        let columns = around(queen.x(), size.width(), WINDOW.0);
        let rows = around(queen.y(), size.height(), WINDOW.1);
        let is_cut = |at: usize, shown: &std::ops::Range<usize>, len: usize| {
            at == shown.start && at > 0 || at + 1 == shown.end && at + 1 < len
        };
        let symbol =
            |x, y| match is_cut(x, &columns, size.width()) || is_cut(y, &rows, size.height()) {
                true => '~',
                false => self.map.tile(Cell::new(x, y)).symbol(),
            };
        rows.clone().map(|y| columns.clone().map(|x| symbol(x, y)).collect()).collect()
    }
}

impl fmt::Display for WrongStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = match self.rounds_later {
            0 => "the starting position".into(),
            rounds => format!("the position after {}", counted(rounds as u64, "round")),
        };
        let [queen, army] = [self.map.queen(), self.map.army()].map(place);
        let subject = match self.end {
            StepEnd::RightAfterwards => "The program probably misjudges the moves in",
            StepEnd::Repeats | StepEnd::Unfinished => "The wrong answers were traced as far as",
        };
        writeln!(f, "{subject} {when}.")?;
        writeln!(
            f,
            "It answers {} with the queen at {queen} and the army at {army}, counted as (column, row).",
            self.given
        )?;
        writeln!(f, "{}.", self.finding())?;
        let board = self.board();
        let replies = "army's best reply";
        let width = self.moves.iter().map(|(_, it, _)| it.len()).fold(replies.len(), usize::max);
        let mut table = vec![format!(
            "queen's move  {:15}{replies:width$}  program's answers after each possible reply",
            "leads to"
        )];
        for (Move { direction, value, .. }, replies, tally) in &self.moves {
            table.push(format!("{direction:14}{value:15}{replies:width$}  {tally}"));
        }
        for line in 0..board.len().max(table.len()) {
            let [left, right] = [&board, &table].map(|it| it.get(line).map_or("", String::as_str));
            writeln!(f, "{}", format!("    {left:0$}   {right}", board[0].len()).trim_end())?;
        }
        if self.moves.iter().any(|(.., tally)| tally.count(Check::OnExit) > 0) {
            writeln!(
                f,
                "A position with the queen or the army on an exit is not tested, because no input can describe it."
            )?;
        }
        Ok(())
    }
}
