//! Which figures a study gets, and in what order.

use std::collections::HashSet;

use super::design::{Axis, Design};
use super::factor::Factor;
use super::figure::Figure;
use super::views::Views;
use super::words::OUTCOMES;
use super::{heat, origins, rates, rounds};
use crate::mix::has_changing_mix;

pub(super) struct Section<'a> {
    pub(super) id: &'static str,
    pub(super) heading: &'static str,
    pub(super) figures: Vec<Figure<'a>>,
}

/// The sections that have any figure. Each begins with the most maps taken together.
pub(super) fn all(views: &Views) -> Vec<Section<'_>> {
    let Views { whole, total, detail, .. } = views;
    let is_folder = whole.axes().is_empty() && whole.axis(Factor::Source).is_some();
    let (outcomes, lengths, files) = match is_folder && !total.rows.is_empty() {
        true => {
            let pooled_lengths = lengths(total).into_iter().map(pooled).collect();
            let by_file = outcomes(whole).into_iter().chain(lengths(whole));
            let titled =
                by_file.map(|figure| Figure { title: figure.title + ", for each file", ..figure });
            (vec![pooled(rates::bars(total))], pooled_lengths, titled.collect())
        }
        false => (outcomes(whole), lengths(whole), Vec::new()),
    };
    // Where the families change along a sweep, only the groups make a series.
    let is_split =
        whole.axes().is_empty() && has_changing_mix(&whole.rows) && !views.columns.is_empty();
    let outcomes = if is_split { Vec::new() } else { outcomes };
    let heat =
        Some(heat_maps(whole)).filter(|maps| !maps.is_empty()).unwrap_or_else(|| heat_maps(detail));
    let sections = [
        ("outcomes", "Outcomes", outcomes),
        ("groups", "Groups", groups(views)),
        ("heat-maps", "Heat maps", heat),
        ("lengths", "Length of games", lengths),
        ("files", "Each file", files),
    ];
    let mut sections =
        Vec::from(sections.map(|(id, heading, figures)| Section { id, heading, figures }));
    sections.retain(|section| !section.figures.is_empty());

    // An option and a column can share a name, as `--walls` and `--by walls` do.
    let mut names = HashSet::new();
    for figure in sections.iter_mut().flat_map(|section| &mut section.figures) {
        while !names.insert(figure.name.clone()) {
            figure.name += "-again";
        }
    }
    sections
}

fn pooled(figure: Figure<'_>) -> Figure<'_> {
    Figure { name: figure.name + "-pooled", ..figure }
}

fn outcomes(design: &Design) -> Vec<Figure<'_>> {
    let axes = design.axes();
    let mut figures: Vec<_> = axes.iter().map(|axis| rates::against(design, axis)).collect();
    match axes[..] {
        [] => figures.push(rates::bars(design)),
        [_] => {}
        [first, second, ..] => drop(figures.splice(1..1, overlays(design, first, second))),
    }
    figures
}

fn overlays<'a>(design: &'a Design, axis: &'a Axis, lines: &'a Axis) -> Vec<Figure<'a>> {
    let figure = |target| rates::compared(design, axis, lines, target);
    OUTCOMES.into_iter().filter_map(figure).collect()
}

fn groups(views: &Views) -> Vec<Figure<'_>> {
    let mut figures = Vec::new();
    for view in &views.columns {
        let apart = view.axis(&view.apart).map(|axis| (&view.apart, axis));
        // Where each file or combination has one group, only all of them together show the column.
        let together = view.axis(&view.together).map(|axis| (&view.together, axis));
        let together = together.filter(|_| views.bears_pooling());
        let is_swept_too =
            views.whole.axes().iter().any(|axis| axis.factor.name() == view.column.name());
        let Some((design, axis)) = apart.or(together.filter(|_| !is_swept_too)) else { continue };
        figures.push(rates::against(design, axis));
        figures.extend(together.map(|(design, axis)| origins::figure(design, axis)));
        if let Some(swept) =
            view.apart.axes().into_iter().find(|axis| !matches!(axis.factor, Factor::Group(_)))
        {
            let figure = rates::against(&view.apart, swept);
            let (name, title) = (
                format!("{}-and-{}", figure.name, view.column),
                format!("{}, for each value of {}", figure.title, view.column),
            );
            figures.extend(apart.map(|_| Figure { name, title, ..figure }));
            figures.extend(
                apart.into_iter().flat_map(|(design, lines)| overlays(design, swept, lines)),
            );
        }
        figures.extend(rounds::against(design, axis));
    }
    figures
}

fn heat_maps(design: &Design) -> Vec<Figure<'_>> {
    let [first, second, ..] = design.axes()[..] else { return Vec::new() };
    OUTCOMES.into_iter().filter_map(|target| heat::map(design, first, second, target)).collect()
}

fn lengths(design: &Design) -> Vec<Figure<'_>> {
    let against = design.axes().first().and_then(|axis| rounds::against(design, axis));
    against.into_iter().chain(rounds::histograms(design)).collect()
}
