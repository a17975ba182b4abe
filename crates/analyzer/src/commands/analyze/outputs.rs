//! What `analyze`, `merge` and `census` make of a summary's rows.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use maltius_stats::{Report, Subject, SummaryRow, write_summary};

use super::specimens::{self, Shelf};
use super::{map_options, overview};
use crate::output::{self, Output};
use crate::{message, paths};

#[derive(clap::Args)]
#[group(skip)]
pub struct Paths {
    /// Write a row for each file or combination of options
    #[arg(long, value_name = "CSV")]
    summary: Option<PathBuf>,
    /// Write one page with plots and example maps, which needs no network
    #[arg(long, value_name = "HTML")]
    report: Option<PathBuf>,
    /// Write each plot as an SVG file in this folder
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
}

/// [`Paths`], known to be writable.
pub struct Outputs {
    /// The CSV with a row for each map.
    pub records: Option<Output>,
    summary: Option<Output>,
    report: Option<Output>,
    plots: Option<PathBuf>,
    /// The paths that no plot may take.
    others: Vec<PathBuf>,
    inputs: Vec<PathBuf>,
}

impl Paths {
    pub fn open<'a>(
        &self,
        records: Option<&Path>,
        inputs: impl Iterator<Item = &'a Path>,
    ) -> Result<Outputs> {
        let (summary, report) = (self.summary.as_deref(), self.report.as_deref());
        let given = [records, summary, report, self.plots.as_deref()];
        let (outputs, inputs): (Vec<_>, Vec<_>) =
            (given.into_iter().flatten().collect(), inputs.collect());
        paths::check_distinct(&outputs, inputs.iter().copied())?;
        if let Some(folder) = &self.plots {
            paths::writable_home(folder)
                .with_context(|| format!("cannot write plots to {}", folder.display()))?;
        }
        let create = |path: Option<&Path>| {
            path.map(|path| Output::create(path).map(|own| own.one_of(outputs.len()))).transpose()
        };
        Ok(Outputs {
            records: create(records)?,
            summary: create(summary)?,
            report: create(report)?,
            plots: self.plots.clone(),
            others: outputs.into_iter().map(Path::to_path_buf).collect(),
            inputs: inputs.into_iter().map(Path::to_path_buf).collect(),
        })
    }
}

impl Outputs {
    /// Refuses more rows than the outputs can hold.
    pub fn check_rows(&self, rows: usize) -> Result<()> {
        let has_plots = self.report.is_some() || self.plots.is_some();
        let (most, what) = if has_plots {
            (Report::MOST_ROWS, "plots show")
        } else {
            (SummaryRow::MOST, "a summary holds")
        };
        ensure!(
            rows <= most || !has_plots && self.summary.is_none(),
            "{what} at most {} files or combinations, and here are {}",
            message::grouped(most as u64),
            message::grouped(rows as u64)
        );
        Ok(())
    }

    /// Writes everything, prints the table with `more` under it, and puts the files in place. `files`
    /// are the inputs as they were typed, if that is known.
    pub fn finish(
        mut self,
        rows: &[SummaryRow],
        files: &[PathBuf],
        shelf: &Shelf,
        more: &str,
    ) -> Result<()> {
        if let Some(summary) = &mut self.summary {
            let mut csv = Vec::new();
            write_summary(rows, &mut csv)?;
            summary.write(csv)?;
        }
        let mut plots = Vec::new();
        if self.report.is_some() || self.plots.is_some() {
            let report = Report::new(rows);
            if let Some(page) = &mut self.report {
                page.write(report.html(&command(rows, files), &specimens::collect(rows, shelf)?))?;
            }
            if let Some(folder) = &self.plots {
                fs::create_dir_all(folder)
                    .with_context(|| format!("cannot make {}", folder.display()))?;
                for (name, svg) in report.plots() {
                    let path = folder.join(name);
                    let outputs: Vec<_> =
                        self.others.iter().chain([&path]).map(AsRef::as_ref).collect();
                    paths::check_distinct(&outputs, self.inputs.iter().map(AsRef::as_ref))?;
                    let mut plot = Output::create(&path)?;
                    plot.write(svg)?;
                    plots.push(plot);
                }
            }
        }

        let outputs: Vec<_> =
            [self.records, self.summary, self.report].into_iter().flatten().chain(plots).collect();
        let text = overview::render(rows) + more;
        match outputs.iter().any(Output::is_stdout) {
            true => message::note(text.trim_end()),
            false => output::print(text)?,
        }
        output::commit(outputs)
    }
}

/// The command that gives these rows. Threads, engine and outputs change nothing, so it has none.
fn command(rows: &[SummaryRow], files: &[PathBuf]) -> String {
    let first = &rows[0];
    let mut words = vec![match &first.subject {
        Subject::Census(size) => format!("maltius census --size {size}"),
        _ => "maltius analyze".into(),
    }];
    let path = |row: &SummaryRow| match &row.subject {
        Subject::File(path) => Some(quote(path)),
        Subject::Piped => Some("-".into()),
        _ => None,
    };
    match files {
        [] => words.extend(rows.iter().filter_map(path)),
        _ => words.extend(files.iter().map(|file| quote(file))),
    }
    if let Some(options) = first.subject.options() {
        let combinations: Vec<_> = rows.iter().filter_map(|row| row.subject.options()).collect();
        let count = if first.all_starts { first.tally.layouts() } else { first.tally.maps() };
        words.extend([
            map_options::flags(&combinations),
            format!("--count {count} --seed {}", options.seed),
        ]);
    }
    words.extend(first.all_starts.then(|| "--all-starts".into()));
    words.join(" ")
}

/// A path as one word for a shell, which no command takes for an option.
pub fn quote(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') && text != "-" { format!("./{text}") } else { text.into() };
    maltius_judge::stress::quoted(&text)
}
