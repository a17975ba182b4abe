//! `maltius man`.

use anyhow::Result;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::{Status, output};

/// Print the man page, with every command in it
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  maltius man | man -l -\n  maltius man > maltius.1")]
pub struct Args {}

pub fn run(command: &clap::Command) -> Result<Status> {
    let mut page = Vec::new();
    let whole = Man::new(command.clone());
    whole.render_title(&mut page)?;
    whole.render_name_section(&mut page)?;
    whole.render_synopsis_section(&mut page)?;
    whole.render_options_section(&mut page)?;
    let mut sections = Roff::new();
    for subcommand in command.get_subcommands() {
        let name = format!("maltius {}", subcommand.get_name());
        let help = subcommand.clone().bin_name(&name).term_width(72).render_long_help();
        add_section(&mut sections, &name, &help.to_string());
    }
    add_section(
        &mut sections,
        "notes",
        &command.get_after_help().map(ToString::to_string).unwrap_or_default(),
    );
    sections.to_writer(&mut page)?;
    output::print(page)?;
    Ok(Status::Done)
}

fn add_section(page: &mut Roff, title: &str, text: &str) {
    page.control("SH", [title.to_uppercase().as_str()]).control("nf", []);
    for line in text.lines() {
        page.text([roman(line)]);
    }
    page.control("fi", []);
}
