//! The table of expected against given outcomes.

use std::fmt;

use maltius_run::RunError;
use maltius_solver::{Map, Outcome, Reason};
use maltius_work::words::{grouped, listed};

use super::evidence::Evidence;
use crate::runner::Runner;
use crate::stress::shrink::rank;

/// A map is written into the table if its rows take at most this many characters.
const LONGEST_MAP_SHOWN: usize = 48;

/// A summary that is longer than this takes two lines.
const LONGEST_SUMMARY: usize = 86;

/// How a solution answered all the maps that were tried.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnswerTable {
    /// The number of maps, by their [`Reason`] and by the [`Outcome`] that they were given.
    pub counts: [[u64; 3]; 4],
    /// For each reason and wrong outcome, the simplest such map, if it also fails when sent alone.
    pub simplest: Vec<(Reason, Outcome, Map)>,
}

impl AnswerTable {
    pub(super) fn new(runner: &Runner, evidence: &Evidence) -> Result<AnswerTable, RunError> {
        let mut simplest = Vec::new();
        for (reason, given) in Reason::ALL.into_iter().flat_map(|r| Outcome::ALL.map(|o| (r, o))) {
            let alike = evidence.wrong().filter(|it| (it.reason, it.given) == (reason, given));
            if let Some(map) = alike.map(|answer| answer.map).min_by_key(rank)
                && runner.run(runner.test(&[map]))?.given() == Some(vec![given])
            {
                simplest.push((reason, given, map));
            }
        }
        Ok(AnswerTable { counts: evidence.counts, simplest })
    }

    /// The numbers of wrong answers and of all answers on the maps with this reason.
    fn wrong_of(&self, reason: Reason) -> (u64, u64) {
        let row = self.counts[reason as usize];
        let all = row.iter().sum::<u64>();
        (all - row[reason.outcome() as usize], all)
    }

    /// One sentence, such as "The program was right on all 412 races, and wrong on 37 of 40 catches."
    pub(super) fn summary(&self) -> String {
        if self.counts.as_flattened().iter().all(|&count| count == 0) {
            return "The program has not answered any map.\n".into();
        }
        let (mut right, mut wrong) = (Vec::new(), Vec::new());
        for reason in Reason::ALL {
            let (errors, all) = self.wrong_of(reason);
            let every = match all {
                1 => format!("the one {}", nouns(reason)[0]),
                _ => format!("all {} {}", grouped(all), nouns(reason)[1]),
            };
            match errors {
                _ if all == 0 => {}
                0 => right.push(every),
                _ if errors == all => wrong.push(every),
                _ => wrong.push(format!(
                    "{} of {} {}",
                    grouped(errors),
                    grouped(all),
                    nouns(reason)[1]
                )),
            }
        }
        let parts = [("right", right), ("wrong", wrong)].into_iter().filter(|it| !it.1.is_empty());
        let parts = parts.map(|(word, kinds)| format!("{word} on {}", listed(kinds, "and")));
        let parts: Vec<_> = parts.collect();
        let link = if parts.concat().len() > LONGEST_SUMMARY { ",\nand " } else { ", and " };
        format!("The program was {}.\n", parts.join(link))
    }

    /// Each of the simplest maps in full, for the log.
    pub(super) fn details(&self) -> String {
        let show = |&(reason, given, map): &(Reason, Outcome, Map)| {
            format!(
                "\nThe simplest {} for which the program answers {given}:\n{map}",
                nouns(reason)[0]
            )
        };
        self.simplest.iter().map(show).collect()
    }
}

/// What one game and several games with this reason are called.
pub(super) fn nouns(reason: Reason) -> [&'static str; 2] {
    match reason {
        Reason::Race => ["escape by a race", "escapes by a race"],
        Reason::Fork => ["escape by a fork", "escapes by a fork"],
        Reason::Cornered => ["catch", "catches"],
        Reason::Standoff => ["draw", "draws"],
    }
}

/// The map's rows with `/` between them, or only its size if that would be too long.
fn in_one_line(map: &Map) -> String {
    let rows = map.to_string().lines().skip(1).collect::<Vec<_>>().join("/");
    if rows.len() <= LONGEST_MAP_SHOWN { rows } else { format!("a map of {}", map.size()) }
}

impl fmt::Display for AnswerTable {
    /// Writes one sentence, and then the table if any answer was wrong.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())?;
        if Reason::ALL.into_iter().all(|reason| self.wrong_of(reason).0 == 0) {
            return Ok(());
        }
        writeln!(f, "    expected \\ given   escape    catch     draw  simplest wrong answer")?;
        for reason in Reason::ALL {
            let label = nouns(reason)[0];
            let [escape, catch, draw] = self.counts[reason as usize].map(grouped);
            let mut row = format!("    {label:16}{escape:>9}{catch:>9}{draw:>9}");
            for (_, given, map) in self.simplest.iter().filter(|(own, ..)| *own == reason) {
                writeln!(f, "{:49}{given} for {}", std::mem::take(&mut row), in_one_line(map))?;
            }
            if !row.is_empty() {
                writeln!(f, "{row}")?;
            }
        }
        Ok(())
    }
}
