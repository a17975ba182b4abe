//! What `analyze`, `merge` and `census` make of a summary's rows.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use maltius_stats::{Report, Summary, SummaryRow, Warning, write_summary};

use super::overview;
use crate::output::{self, Output};
use crate::{message, paths};

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Outputs")]
pub struct Paths {
    /// Write the counts and rates as a CSV file, with a row for each combination, file or group
    ///
    /// The column escape_rate is the share of escapes, from 0 to 1. The columns escape_low and
    /// escape_high are the ends of its 95% confidence interval (Wilson score). Catches, draws and
    /// forks have the same three columns. The share of walls is in wall_fraction. docs/csv.md
    /// defines every column.
    #[arg(long, value_name = "CSV")]
    summary: Option<PathBuf>,
    /// Write one HTML page with the findings, plots, example maps and the command to repeat the study
    #[arg(long, value_name = "HTML")]
    report: Option<PathBuf>,
    /// Write each plot as an SVG file in this folder
    ///
    /// The file names say what is plotted. rates-by-walls.svg shows all outcomes against the share
    /// of walls. If two options vary, escape-by-walls-and-exits.svg shows the escape rate with a
    /// line for each number of exits (up to six), and heat-escape.svg shows it as a heat map.
    /// rounds.svg shows how long the games last. Other files in the folder are left alone.
    #[arg(long, value_name = "DIR")]
    plots: Option<PathBuf>,
    /// Write a CSV file of the points at which one outcome becomes more common than another
    ///
    /// For example, it gives the share of walls at which catches overtake draws, with a 95%
    /// confidence interval.
    #[arg(long, value_name = "CSV")]
    crossings: Option<PathBuf>,
}

/// The outputs of [`Paths`], after they have been opened for writing.
pub struct Outputs {
    /// The CSV with a row for each map.
    pub records: Option<Output>,
    summary: Option<Output>,
    report: Option<Output>,
    crossings: Option<Output>,
    plots: Option<PathBuf>,
    /// The paths that no plot may take.
    others: Vec<PathBuf>,
    inputs: Vec<PathBuf>,
    /// This comes last, so that the drafts inside the folders are dropped before it.
    _new_folders: NewFolders,
}

/// Folders that were made before the work, innermost first. Those that stay empty are removed.
#[derive(Default)]
struct NewFolders(Vec<PathBuf>);

impl NewFolders {
    fn make(folder: &Path) -> Result<NewFolders> {
        let missing = folder.ancestors().take_while(|path| !path.exists());
        let made = NewFolders(missing.map(Path::to_path_buf).collect());
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create the folder {}", folder.display()))?;
        Ok(made)
    }
}

impl Drop for NewFolders {
    fn drop(&mut self) {
        self.0.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

impl Paths {
    pub fn open<'a>(
        &self,
        records: Option<&Path>,
        inputs: impl Iterator<Item = &'a Path>,
    ) -> Result<Outputs> {
        let (summary, report) = (self.summary.as_deref(), self.report.as_deref());
        let crossings = self.crossings.as_deref();
        let given = [records, summary, report, crossings, self.plots.as_deref()];
        let (outputs, inputs): (Vec<_>, Vec<_>) =
            (given.into_iter().flatten().collect(), inputs.collect());
        let mut new_folders = NewFolders::default();
        if let Some(folder) = &self.plots {
            paths::writable_home(folder)
                .with_context(|| format!("cannot write plots to {}", folder.display()))?;
            // Another output may be meant to lie in the folder of the plots, or on the way to it.
            if given[..4].iter().flatten().any(|path| !paths::folder_of(path).exists()) {
                new_folders = NewFolders::make(folder)?;
            }
        }
        paths::check_distinct(&outputs, inputs.iter().copied())?;
        let create = |path: Option<&Path>| {
            path.map(|path| Output::create(path).map(|own| own.one_of(outputs.len()))).transpose()
        };
        Ok(Outputs {
            records: create(records)?,
            summary: create(summary)?,
            report: create(report)?,
            crossings: create(crossings)?,
            plots: self.plots.clone(),
            others: outputs.into_iter().map(Path::to_path_buf).collect(),
            inputs: inputs.into_iter().map(Path::to_path_buf).collect(),
            _new_folders: new_folders,
        })
    }
}

impl Outputs {
    fn has_plots(&self) -> bool {
        self.report.is_some() || self.plots.is_some()
    }

    /// The most rows that the outputs can hold.
    pub fn most_rows(&self) -> usize {
        if self.has_plots() { Report::MOST_ROWS } else { SummaryRow::MOST }
    }

    /// Refuses more rows than the outputs can hold.
    pub fn check_rows(&self, rows: usize) -> Result<()> {
        ensure!(
            rows <= self.most_rows() || !self.has_plots() && self.summary.is_none(),
            "{} at most {} files, combinations or groups, but this study has {}",
            if self.has_plots() { "plots show" } else { "a summary holds" },
            message::grouped(self.most_rows() as u64),
            message::grouped(rows as u64)
        );
        Ok(())
    }

    /// Writes everything, prints the table and its warnings, and puts the files in place.
    /// `typed_paths` are the inputs as the user named them, if that is known.
    pub fn finish(mut self, summary: &Summary, typed_paths: &[PathBuf]) -> Result<()> {
        if let Some(file) = &mut self.summary {
            let mut csv = Vec::new();
            write_summary(&summary.rows, &mut csv)?;
            file.write(csv)?;
        }
        if let Some(page) = &mut self.report {
            page.write(summary.html(typed_paths)?)?;
        }
        if let Some(file) = &mut self.crossings {
            file.write(Report::new(&summary.rows).crossings_csv())?;
        }
        let plots = self.draw_plots(&summary.rows)?;

        let outputs: Vec<_> = [self.records, self.summary, self.report, self.crossings]
            .into_iter()
            .flatten()
            .chain(plots)
            .collect();
        let text = overview::render(summary);
        match outputs.iter().any(Output::is_stdout) {
            true => message::note(text.trim_end()),
            false => output::print(text)?,
        }
        summary.warnings.iter().for_each(show);
        output::commit(outputs)
    }

    fn draw_plots(&self, rows: &[SummaryRow]) -> Result<Vec<Output>> {
        let Some(folder) = &self.plots else { return Ok(Vec::new()) };
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create the folder {}", folder.display()))?;
        let mut plots = Vec::new();
        for (name, svg) in Report::new(rows).plots() {
            let path = folder.join(name);
            let outputs: Vec<_> = self.others.iter().chain([&path]).map(AsRef::as_ref).collect();
            paths::check_distinct(&outputs, self.inputs.iter().map(AsRef::as_ref))?;
            let mut plot = Output::create(&path)?;
            plot.write(svg)?;
            plots.push(plot);
        }
        Ok(plots)
    }
}

pub fn show(warning: &Warning) {
    match warning {
        Warning::Input(note) => message::warnings([note]),
        _ => message::warning(warning),
    }
}
