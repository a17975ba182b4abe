//! The HTML around the plots.

use maltius_explain::svg::{dark_theme, printable};
use maltius_explain::{game_keys, game_picture, verdict};
use maltius_solver::{Map, Reason, exact};
use maltius_work::words::{grouped, listed};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::design::Design;
use super::figure::{Figure, PAGE_WIDTH};
use super::views::Views;
use super::words::{OUTCOMES, interval, percent};
use super::{findings, provenance, sections};
use crate::histogram::Histogram;
use crate::summary::row::SummaryRow;

/// The table is folded away if it has more rows.
const MOST_UNFOLDED: usize = 24;

/// A map to draw in the report.
#[derive(Clone, Debug)]
pub struct ExampleMap {
    /// The number of the summary's row that the map belongs to.
    pub row: usize,
    /// The map itself.
    pub map: Map,
    /// A command that shows the map again, if there is one.
    pub command: Option<String>,
}

pub(super) fn render(
    views: &Views,
    given: &[SummaryRow],
    caveats: &[String],
    command: &str,
    example_maps: &[ExampleMap],
) -> Markup {
    let design = &views.detail;
    let mut factors: Vec<&str> = Vec::new();
    for axis in views.whole.axes().into_iter().chain(design.axes()) {
        factors.extend(Some(axis.factor.name()).filter(|name| !factors.contains(name)));
    }
    let title = match factors[..] {
        [] => "How often the queen escapes".into(),
        _ => format!("How the queen's chances depend on {}", listed(factors, "and")),
    };
    let plots = sections::all(views).into_iter().enumerate();
    let mut sections: Vec<_> = plots
        .map(|(i, section)| (section.id, section.heading, figures(&section.figures, i == 0)))
        .collect();
    sections.extend(
        (!example_maps.is_empty()).then(|| {
            ("examples", "Example maps", examples(&Design::new(given.into()), example_maps))
        }),
    );
    sections.extend([
        ("numbers", "The numbers", table(design)),
        ("method", "How to read this report", method(views)),
    ]);
    let command = command.lines().map(printable).collect::<Vec<_>>().join("\n");
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) (PreEscaped(dark_theme())) }
            }
            body {
                header {
                    p.kicker { "Queen's Case · a study by maltius" }
                    h1 { (title) }
                    p.lead { (printable(&provenance::source(&views.whole))) }
                    @for caveat in caveats { p.caveat role="note" { strong { "Warning: " } (printable(caveat)) } }
                    dl.findings { @for finding in findings::all(views) {
                        dt { (finding.heading) }
                        dd { @for line in finding.text.lines() { p { (printable(line)) } } }
                    } }
                    p {
                        @if !is_exact(views) { "The ranges in brackets are confidence intervals. " }
                        "To repeat this study, run:"
                    }
                    pre { code { (command) } }
                    nav { @for (id, heading, _) in &sections { a href={ "#" (id) } { (heading) } " " } }
                }
                main { @for (id, heading, body) in &sections { section id=(id) { h2 { (heading) } (body) } } }
            }
        }
    }
}

/// A section's figures. Two neighbours with one panel each share a line, unless one leads the page.
fn figures(figures: &[Figure], has_lead: bool) -> Markup {
    let (mut lines, mut rest) = (Vec::new(), figures);
    while let [first, others @ ..] = rest {
        let is_lead = has_lead && lines.is_empty();
        let is_pair = !is_lead
            && others.first().is_some_and(|next| first.slices.len() + next.slices.len() == 2);
        let (line, room) =
            if is_pair { (&rest[..2], PAGE_WIDTH / 2.0 - 16.0) } else { (&rest[..1], PAGE_WIDTH) };
        lines.push(html! { div.line { @for figure in line { (figure.html(room, is_lead)) } } });
        rest = &rest[line.len()..];
    }
    html! { @for line in lines { (line) } }
}

fn examples(design: &Design, example_maps: &[ExampleMap]) -> Markup {
    html! {
        div.keys { @for key in game_keys() { (key.element("Key")) } }
        div.specimens {
            @for ExampleMap { row, map, command } in example_maps {
                @let solution = exact::solve(map);
                @let superlative = if design.rows[*row].all_starts { "An" } else { "The longest" };
                figure {
                    h3 {
                        @match solution.reason {
                            Reason::Race => { (superlative) " escape by a race" }
                            Reason::Fork => { (superlative) " escape by a fork" }
                            Reason::Cornered => { (superlative.trim_end_matches('n')) " catch" }
                            Reason::Standoff => "A draw",
                        }
                    }
                    p { (verdict(solution)) "." br; "From " (printable(&design.title(*row, &[]))) "." }
                    (game_picture(map, 450.0).element(&verdict(solution)))
                    @if let Some(command) = command { figcaption { code { (printable(command)) } } }
                }
            }
        }
    }
}

fn table(design: &Design) -> Markup {
    let has_rounds = design.has_rounds();
    let rounds = |histogram: &Histogram| {
        html! {
            td { @if let (Some(median), Some(longest)) = (histogram.percentile(50), histogram.percentile(100)) {
                (median) small { "longest " (longest) }
            } }
        }
    };
    html! {
        details open[design.rows.len() <= MOST_UNFOLDED] {
            summary { h3 { @if design.is_exact() { "Exact rates" } @else { "Rates with their 95% intervals" } } }
            div.scroll tabindex="0" { table {
                thead { tr {
                    th {} th { "maps" }
                    @for target in OUTCOMES { th { (target) } }
                    @if has_rounds { th { "escape" small { "median rounds" } } th { "catch" small { "median rounds" } } }
                } }
                tbody { @for (number, row) in design.rows.iter().enumerate() { tr {
                    th scope="row" { (printable(&design.title(number, &[]))) }
                    td { (grouped(row.tally.maps())) }
                    @for target in OUTCOMES { td { @if let Some(rate) = row.rate(target) {
                        (percent(rate.value)) @if let Some(ends) = interval(rate) { small { (ends) } }
                    } } }
                    @if has_rounds { (rounds(row.tally.escape_rounds())) (rounds(row.tally.catch_rounds())) }
                } } }
            } }
        }
    }
}

fn is_exact(views: &Views) -> bool {
    views.detail.is_exact() && views.total.is_exact()
}

fn method(views: &Views) -> Markup {
    let design = &views.detail;
    let is_read = design.rows.iter().any(|row| row.source.is_read());
    html! {
        p {
            "A queen runs for an exit while an army hunts her. In each round the queen stays or takes one step, and then the army does the same. "
            "Every map in this report was solved exactly, assuming that both sides play perfectly."
        }
        dl {
            dt { "escape" } dd { "The queen is on an exit at the end of a round, and the army has not caught her." }
            dt { "race" } dd { "The usual kind of escape: the queen is nearer to some exit than the army is." }
            dt { "fork" } dd { "The other kind of escape: the army is at least as near to every exit, but it cannot guard them all." }
            dt { "catch" } dd { "The army and the queen are on the same cell." }
            dt { "draw" } dd { "The army can guard the exits, but it can never catch the queen." }
            dt { "rounds" } dd { "The length of a game, when the winner wins as fast as possible and the loser holds out as long as possible." }
        }
        p {
            @if is_exact(views) {
                "Every case was counted, so the rates are exact and have no intervals."
            } @else {
                @if design.has_rounds() {
                    "The plots and the table show 95% Wilson score intervals. Each interval is for a single rate, so about one in twenty will miss the true value."
                } @else {
                    "A layout is a map without starting cells, and each pair of starting cells counts as one map. The pairs of one layout are not independent, so the intervals are computed from the variance between layouts."
                }
                @if is_read { " The intervals treat the maps in the files as a random sample, so they mean little if the maps were picked on purpose." }
                " Each finding at the top of the page compares several figures. Its intervals, in brackets, are therefore widened (Bonferroni correction), so that they all hold together with 95% confidence."
                @if design.rows.len() > 1 {
                    " A crossing is the point at which one outcome becomes more common than another. It lies between the last value at which one outcome is clearly ahead and the first value at which the other is. "
                    "The estimate of a crossing comes from linear interpolation between the measured points."
                }
            }
        }
    }
}
