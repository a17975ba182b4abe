//! The README and the manual agree with the program.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{BINARY, Folder, Run, repository};

/// The README and the other Markdown files for readers, each with its text.
fn pages() -> Vec<(PathBuf, String)> {
    let files = ["", "docs", "reports"].map(|folder| fs::read_dir(repository(folder)).unwrap());
    let paths = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// Runs the commands of a page's `console` blocks in order, in one folder, and counts them. In the
/// expected output, a line of `...` stands for any lines and `[..]` for any text within a line.
fn run_examples(page: &str) -> usize {
    let folder = Folder::new();
    for shared in ["data", "examples"] {
        symlink(repository(shared), folder.path(shared)).unwrap();
    }
    let binaries = Path::new(BINARY).parent().unwrap().display();
    let path = format!("{binaries}:{}", std::env::var("PATH").unwrap());

    let blocks = page.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    for example in &examples {
        let (command, expected) = example.split_once('\n').unwrap_or((example, ""));
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {command}")]);
        shell.env("PATH", &path).current_dir(folder.path("."));
        let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
        snapbox::assert_data_eq!(printed.trim_end(), expected);
    }
    examples.len()
}

fn page(path: &str) -> String {
    fs::read_to_string(repository(path)).unwrap()
}

#[test]
fn the_readme_is_true() {
    assert!(run_examples(&page("README.md")) >= 4);
}

#[test]
fn the_tutorial_is_true() {
    assert!(run_examples(&page("docs/tutorial.md")) >= 6);
}

#[test]
fn the_other_pages_are_true() {
    let tested_above =
        |path: &Path| ["README.md", "docs/tutorial.md"].iter().any(|page| path == repository(page));
    let others = pages().into_iter().filter(|(path, _)| !tested_above(path));
    assert!(others.map(|(_, text)| run_examples(&text)).sum::<usize>() >= 6);
}

/// The anchor that GitHub gives to a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn links_lead_to_files_and_headings() {
    let mut broken = Vec::new();
    for (path, text) in pages() {
        let outside_code: String = text.split('`').step_by(2).collect();
        let links = outside_code.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = fs::read_to_string(&target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                headings.any(|line| anchor(line.trim_start_matches('#')) == heading)
            };
            if !target.exists() || !(heading.is_empty() || has_heading()) {
                broken.push(format!("{}: {link}", path.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

fn help(command: &str) -> String {
    let folder = Folder::new();
    let output = folder.command(&format!("{command} --help")).env_remove("COLUMNS").output();
    let help = Run::from(output.unwrap()).ok();
    help.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

/// The names of the commands, as `maltius --help` lists them.
fn commands() -> Vec<String> {
    let help = help("");
    let list = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = list.take_while(|line| !line.is_empty()).filter(|line| !line.starts_with("   "));
    let names = names.map(|line| line.split_whitespace().next().unwrap().to_string());
    names.filter(|name| name != "help").collect()
}

#[test]
fn the_readme_lists_every_command() {
    let readme = page("README.md");
    assert!(commands().len() > 15);
    for command in commands() {
        assert!(readme.contains(&format!("(docs/commands.md#{command})")), "{command}");
    }
}

/// Removes the section of the shared options, which ends at the next line that is not indented.
fn without_shared_options(help: &str) -> String {
    let mut shared = false;
    let kept = help.split_inclusive('\n').filter(|line| {
        if !line.starts_with([' ', '\n']) {
            shared = line.starts_with("Options of every command");
        }
        !shared
    });
    kept.collect()
}

/// `make commands` runs this test with `SNAPSHOTS=overwrite`, which writes the page.
#[test]
fn the_page_of_commands_is_current() {
    let mut text = format!(
        "# Commands\n\nThis page holds the `--help` of every command, and `make commands` generates \
         it.\n\n```text\n{}```\n",
        help("")
    );
    for command in commands() {
        let help = without_shared_options(&help(&command));
        text += &format!("\n## {command}\n\n```text\n{}\n```\n", help.trim_end());
    }
    let page = snapbox::Data::read_from(&repository("docs/commands.md"), None);
    snapbox::assert_data_eq!(text, page.raw());
}
