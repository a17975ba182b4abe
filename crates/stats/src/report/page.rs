//! The HTML around the plots.

use maltius_solver::{Reason, Solver};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::figure::Figure;
use super::sweep::Sweep;
use super::words::{OUTCOMES, grouped, listed, percent};
use super::{Report, Specimen};
use crate::draw::{play, verdict};
use crate::svg::printable;
use crate::{Histogram, Subject};

/// The table is folded away if it has more rows.
const MOST_UNFOLDED: usize = 24;

pub(super) fn render(report: &Report, command: &str, specimens: &[Specimen]) -> Markup {
    let sweep = &report.sweep;
    let swept: Vec<_> = sweep.axes.iter().map(|axis| axis.factor.name()).collect();
    let title = match swept[..] {
        [] => "How the queen fares".into(),
        _ => format!("How the queen's chances depend on {}", listed(&swept)),
    };
    let figures = |figures: &[Figure], is_first_unfolded: bool| {
        let is_unfolded = |i| i == 0 && is_first_unfolded;
        (!figures.is_empty()).then(|| html! { @for (i, figure) in figures.iter().enumerate() { (figure.html(is_unfolded(i))) } })
    };
    let sections = [
        ("outcomes", "Outcomes", figures(&report.rates, true)),
        ("heat-maps", "Heat maps", figures(&report.heat_maps, false)),
        ("lengths", "Length of games", figures(&report.rounds, false)),
        ("examples", "Example maps", (!specimens.is_empty()).then(|| examples(sweep, specimens))),
        ("numbers", "The numbers", Some(table(sweep))),
        ("method", "How to read this", Some(method(sweep))),
    ];
    let sections: Vec<_> =
        sections.into_iter().filter_map(|(id, heading, body)| Some((id, heading, body?))).collect();
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                header {
                    p.kicker { "Queen's Case · a study by maltius" }
                    h1 { (title) }
                    p.lead { (report.source()) }
                    pre { code { (printable(command)) } }
                    nav { @for (id, heading, _) in &sections { a href={ "#" (id) } { (heading) } " " } }
                }
                main { @for (id, heading, body) in &sections { section id=(id) { h2 { (heading) } (body) } } }
            }
        }
    }
}

fn examples(sweep: &Sweep, specimens: &[Specimen]) -> Markup {
    let mut solver = Solver::default();
    html! {
        div.keys { @for key in play::keys() { (key.element("Key")) } }
        div.specimens {
            @for Specimen { row, map, command } in specimens {
                @let solution = solver.solve(map);
                @let superlative = if sweep.rows[*row].all_starts { "An" } else { "The longest" };
                figure {
                    h3 {
                        @match solution.reason {
                            Reason::Race => { (superlative) " escape by a race" }
                            Reason::Fork => { (superlative) " escape by a fork" }
                            Reason::Cornered => { (superlative.trim_end_matches('n')) " catch" }
                            Reason::Standoff => "A draw",
                        }
                    }
                    p { (verdict(solution)) "." br; "From " (printable(&sweep.title(*row, &[]))) "." }
                    (play::picture(map, solution.outcome(), 450.0).element(&verdict(solution)))
                    @if let Some(command) = command { figcaption { code { (printable(command)) } } }
                }
            }
        }
    }
}

fn table(sweep: &Sweep) -> Markup {
    let has_rounds = !sweep.rows.iter().any(|row| row.all_starts);
    let rounds = |histogram: &Histogram| {
        html! {
            td { @if let (Some(median), Some(longest)) = (histogram.percentile(50), histogram.percentile(100)) {
                (median) small { "longest " (longest) }
            } }
        }
    };
    html! {
        details open[sweep.rows.len() <= MOST_UNFOLDED] {
            summary { h3 { "Rates with their 95% intervals" } }
            div.scroll tabindex="0" { table {
                thead { tr {
                    th {} th { "maps" }
                    @for target in OUTCOMES { th { (target) } }
                    @if has_rounds { th { "escape" small { "median rounds" } } th { "catch" small { "median rounds" } } }
                } }
                tbody { @for (number, row) in sweep.rows.iter().enumerate() { tr {
                    th scope="row" { (printable(&sweep.title(number, &[]))) }
                    td { (grouped(row.tally.maps())) }
                    @for target in OUTCOMES { td { @if let Some(rate) = row.rate(target) {
                        (percent(rate.value)) small { (format!("{:.2} to {:.2}", 100.0 * rate.low, 100.0 * rate.high)) }
                    } } }
                    @if has_rounds { (rounds(row.tally.escape_rounds())) (rounds(row.tally.catch_rounds())) }
                } } }
            } }
        }
    }
}

fn method(sweep: &Sweep) -> Markup {
    let first = sweep.rows.first();
    let subject = first.map(|row| &row.subject);
    html! {
        p {
            "A queen runs for an exit while an army hunts her. In each round she stays or takes one step, and then so does the army. "
            "Every map here was solved exactly, for perfect play on both sides."
        }
        dl {
            dt { "escape" } dd { "She ends a round on an exit, alone. Mostly she just wins the race to one." }
            dt { "fork" } dd { "An escape that is no race: the army is at least as near to every exit, but cannot guard them all." }
            dt { "catch" } dd { "The army gets to her cell." }
            dt { "draw" } dd { "The army holds the exits, and she dodges it for ever." }
            dt { "rounds" } dd { "A game's length when the winner hurries and the loser delays." }
        }
        p {
            @if let Some(Subject::Census(_)) = subject {
                "Every map was counted, so the rates are exact and each interval is a point."
            } @else if first.is_some_and(|row| row.all_starts) {
                "Each pair of starts counts as a map. The pairs of one layout are not independent, so the intervals rest on how much the layouts differ."
            } @else {
                "The intervals are Wilson's, each for one rate alone: about one in twenty will miss the true value."
            }
            @if let Some(Subject::File(_) | Subject::Piped) = subject {
                " They treat a file as a random sample, and mean little for maps that were chosen."
            }
        }
    }
}
