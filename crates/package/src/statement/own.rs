//! A setter's own statement, cut into the parts that judges ask for.

use std::path::Path;

use pulldown_cmark::{Event, HeadingLevel, Tag};

use super::error::{MOST_KIB, StatementError};
use super::language::LanguageCode;
use super::markup::{warnings, without_markup};
use super::pictures::Gallery;
use super::render::parser;
use super::words::Words;
use crate::files::Files;
use crate::text::{self, is_unprintable, line_at};

/// The parts of a statement. Each has the key of its heading among the [`Words`], and other ways in
/// which its heading starts in English, Chinese and Russian.
#[rustfmt::skip]
const HEADINGS: [(Part, &str, &[&str]); 6] = [
    (Part::Sample, "sample", &["sample", "example", "样例", "输入输出样例", "输入样例", "输出样例", "пример"]),
    (Part::Input, "input", &["input", "输入", "входные", "ввод", "формат ввода", "формат входн"]),
    (Part::Output, "output", &["output", "输出", "выходные", "вывод", "формат вывода", "формат выходн"]),
    (Part::Notes, "notes", &["note", "hint", "explanation", "说明", "提示", "примечан", "замечан", "пояснен"]),
    (Part::Notes, "source", &["source", "来源", "источник"]),
    (Part::Subtasks, "subtasks", &["subtasks", "子任务", "подзадач"]),
];

/// These headings introduce the story, so they are not taken for the problem's title.
const STORY_HEADINGS: [&str; 9] = [
    "description",
    "legend",
    "problem",
    "problem statement",
    "statement",
    "story",
    "题目描述",
    "题目背景",
    "условие",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Story,
    Input,
    Output,
    Subtasks,
    Sample,
    Notes,
}

/// The prose of a statement, in Markdown that holds no HTML.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Prose {
    pub story: String,
    pub input: Option<Section>,
    pub output: Option<Section>,
    /// What follows the sample.
    pub notes: Option<Section>,
}

/// A part of a statement that some judges want by itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    pub heading: String,
    pub body: String,
}

/// A statement in one language, read from Markdown.
///
/// Headings such as `## Input`, `## Output` and `## Notes` divide it. A package adds the limits,
/// the subtasks and the sample, in place of any that the text has. HTML in it is shown as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub language: LanguageCode,
    /// The statement's first line, if that is a top-level heading.
    pub title: Option<String>,
    pub prose: Prose,
    /// The pictures that the prose shows, by their names in it.
    pub pictures: Files,
    pub warnings: Vec<String>,
}

impl Prose {
    /// The text of each part, without its heading.
    pub fn bodies(&mut self) -> impl Iterator<Item = &mut String> {
        let sections = [&mut self.input, &mut self.output, &mut self.notes].into_iter().flatten();
        sections.map(|section| &mut section.body).chain([&mut self.story])
    }
}

impl Statement {
    /// Adds a top-level block to the part in which it stands.
    fn add(&mut self, part: Part, block: &Block, words: &Words) {
        let Prose { story, input, output, notes } = &mut self.prose;
        let section = match part {
            Part::Story => None,
            Part::Input => input.as_mut(),
            Part::Output | Part::Subtasks => output.as_mut().or(input.as_mut()),
            Part::Sample | Part::Notes => {
                Some(notes.get_or_insert_with(|| section(&words.heading("notes"))))
            }
        };
        let body = section.map_or(story, |section| &mut section.body);
        *body += block.source;
        *body += "\n\n";
    }

    /// Deals with a heading, and returns the part that follows it.
    fn enter(&mut self, part: Part, heading: &Block, words: &Words) -> Part {
        let Prose { input, output, notes, .. } = &mut self.prose;
        let (named, own) = (heading.part, Some(section(heading.source)));
        match (named, part) {
            (Some(Part::Sample), _) => return Part::Sample,
            (Some(Part::Input), _) if input.is_none() && part != Part::Sample => *input = own,
            (Some(Part::Output), _) if output.is_none() && part != Part::Sample => *output = own,
            // A second heading for the input or the output introduces a sample.
            (Some(Part::Input | Part::Output), _) if output.is_some() || part == Part::Sample => {
                return Part::Sample;
            }
            (Some(Part::Notes), _) if notes.is_none() && part != Part::Story => *notes = own,
            (Some(Part::Subtasks), _) => self.add(Part::Subtasks, heading, words),
            _ => {
                let part = if part == Part::Sample { Part::Notes } else { part };
                self.add(part, heading, words);
                return part;
            }
        }
        named.unwrap_or(part)
    }

    /// Reads the Markdown. Its pictures are read into the gallery, from paths that are relative to
    /// the folder beside it.
    pub fn read(
        source: &str,
        language: &LanguageCode,
        words: &Words,
        pictures: Option<(&mut Gallery, &Path)>,
    ) -> Result<Statement, StatementError> {
        if source.len() > MOST_KIB << 10 {
            return Err(StatementError::TooLong);
        }
        let source = source.replace("\r\n", "\n").replace('\r', "\n");
        let is_noise = |c: char| c == '\u{fffd}' || is_unprintable(c) && !"\t\n".contains(c);
        if let Some(offset) = source.find(is_noise) {
            return Err(StatementError::Unreadable(line_at(&source, offset)));
        }
        let (warnings, source) = (warnings(&source), without_markup(source)?);
        let (source, pictures) = match pictures {
            Some((gallery, folder)) => gallery.gather(&source, folder)?,
            None => (source, Files::new()),
        };
        // A horizontal rule is added at the end. It becomes code only if a code block was never
        // closed.
        let source = source + "\n\n***";
        let mut blocks = blocks(&source, words);
        if let Some(last) = blocks.pop().filter(|last| last.is_code) {
            return Err(StatementError::OpenCodeBlock(line_at(&source, last.offset)));
        }

        let has_title = blocks.first().is_some_and(Block::is_title);
        let title = has_title.then(|| text::line(&blocks.remove(0).words));
        drop_generated(&mut blocks, words);
        if blocks.is_empty() {
            return Err(StatementError::Empty);
        }
        let mut statement = Statement {
            language: language.clone(),
            title,
            prose: Prose::default(),
            pictures,
            warnings,
        };
        let (mut part, mut has_sample) = (Part::Story, false);
        let input = blocks.iter().find(|block| block.part == Some(Part::Input));
        for block in &blocks {
            // A heading such as `Example of a game`, before the input's, is still in the story.
            let is_story = input
                .is_some_and(|it| block.offset < it.offset && it.level <= block.level)
                && block.part == Some(Part::Sample);
            match part {
                Part::Story if is_story => statement.add(part, block, words),
                _ if block.level.is_some() => part = statement.enter(part, block, words),
                Part::Sample if block.is_code => has_sample = true,
                _ => statement.add(part, block, words),
            }
        }
        if has_sample {
            statement
                .warnings
                .push("the sample written in this statement is replaced; use --samples to choose the sample".into());
        }
        Ok(statement)
    }
}

fn section(heading: &str) -> Section {
    Section { heading: heading.into(), body: String::new() }
}

/// A top-level element of the text.
struct Block<'a> {
    offset: usize,
    source: &'a str,
    /// Its text without the markup.
    words: String,
    /// `None` unless the block is a heading.
    level: Option<HeadingLevel>,
    /// The part that the block opens, if it is such a heading.
    part: Option<Part>,
    is_code: bool,
}

impl Block<'_> {
    /// Whether the block, as the first of a statement, names the problem.
    fn is_title(&self) -> bool {
        self.level == Some(HeadingLevel::H1)
            && !matches!(self.part, Some(Part::Input | Part::Output))
            && !STORY_HEADINGS.contains(&self.words.trim().to_lowercase().as_str())
    }
}

/// The part that a heading with this text opens.
fn part_of(heading: &str, words: &Words) -> Option<Part> {
    let heading = heading.trim().to_lowercase();
    let opens = |(_, key, starts): &&(Part, &str, &[&str])| {
        heading.starts_with(&words.plain(key).to_lowercase())
            || starts.iter().any(|start| heading.starts_with(start))
    };
    HEADINGS.iter().find(opens).map(|(part, ..)| *part)
}

fn blocks<'a>(source: &'a str, words: &Words) -> Vec<Block<'a>> {
    let (mut blocks, mut depth) = (Vec::<Block>::new(), 0);
    for (event, range) in parser(source).into_offset_iter() {
        if depth == 0 {
            let level = match event {
                Event::Start(Tag::Heading { level, .. }) => Some(level),
                _ => None,
            };
            let is_code = matches!(event, Event::Start(Tag::CodeBlock(_)));
            let offset = source[..range.start].rfind('\n').map_or(0, |end| end + 1);
            blocks.push(Block {
                offset,
                source: "",
                words: String::new(),
                level,
                part: None,
                is_code,
            });
        }
        match (event, blocks.last_mut()) {
            (Event::Start(_), _) => depth += 1,
            (Event::End(_), _) => depth -= 1,
            (Event::Text(words) | Event::Code(words) | Event::InlineMath(words), Some(block)) => {
                block.words += &words;
            }
            _ => {}
        }
    }
    // A block runs up to the next, and so keeps any definitions of links that follow it.
    let mut end = source.len();
    for block in blocks.iter_mut().rev() {
        block.source = source[block.offset..end].trim_end();
        block.part = block.level.and_then(|_| part_of(&block.words, words));
        end = block.offset;
    }
    blocks
}

/// Drops the limits and the subtasks that a statement of ours has, since a setter may well edit one.
fn drop_generated(blocks: &mut Vec<Block>, words: &Words) {
    if blocks.first().is_some_and(|block| words.occur_in("limits", &block.words)) {
        blocks.remove(0);
    }
    let has_points = |line: &str| words.occur_in("points", line) && words.occur_in("subtask", line);
    let is_list = |block: &Block| block.source.lines().all(has_points);
    let is_ours = |pair: &[Block]| pair[0].part == Some(Part::Subtasks) && is_list(&pair[1]);
    if let Some(heading) = blocks.windows(2).position(is_ours) {
        blocks.drain(heading..heading + 2);
    }
}
