//! A setter's own statement, cut into the parts that judges ask for.

use std::str::FromStr;

use pulldown_cmark::{Event, HeadingLevel, Tag};

use super::error::{MOST_KIB, StatementError};
use super::markup::{warnings, without_markup};
use super::render::parser;
use crate::files::Contents;
use crate::problem::{Prose, Section};
use crate::text::{self, is_unprintable, line_at};

/// The parts of a statement, by how their headings start in English, Chinese and Russian.
const HEADINGS: [(Part, &[&str]); 5] = [
    (
        Part::Sample,
        &["sample", "example", "样例", "输入输出样例", "输入样例", "输出样例", "пример"],
    ),
    (Part::Input, &["input", "输入", "входные", "формат ввода", "формат входных"]),
    (Part::Output, &["output", "输出", "выходные", "формат вывода", "формат выходных"]),
    (Part::Notes, &["note", "hint", "explanation", "source", "说明", "提示", "примечан"]),
    (Part::Subtasks, &["subtasks"]),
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

/// A setter's statement, read from Markdown with [`str::parse`].
///
/// Headings such as `## Input`, `## Output` and `## Notes` divide it. A package adds the limits,
/// the subtasks and the sample, in place of any that the text has. HTML in it is shown as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    title: Option<String>,
    prose: Prose,
    warnings: Vec<String>,
}

impl Statement {
    /// The statement's first line, if that is a top-level heading.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Returns the text, and adds the statement's warnings to those of the package.
    pub(crate) fn prose(&self, contents: &mut Contents) -> Prose {
        contents.warnings.extend_from_slice(&self.warnings);
        self.prose.clone()
    }

    /// Adds a top-level block to the part in which it stands.
    fn add(&mut self, part: Part, block: &Block) {
        let Prose { story, input, output, notes } = &mut self.prose;
        let section = match part {
            Part::Story => None,
            Part::Input => input.as_mut(),
            Part::Output | Part::Subtasks => output.as_mut().or(input.as_mut()),
            Part::Sample | Part::Notes => Some(notes.get_or_insert_with(|| section("## Notes"))),
        };
        let body = section.map_or(story, |section| &mut section.body);
        *body += block.source;
        *body += "\n\n";
    }

    /// Deals with a heading, and returns the part that follows it.
    fn enter(&mut self, part: Part, heading: &Block) -> Part {
        let Prose { input, output, notes, .. } = &mut self.prose;
        let (named, own) = (heading.part(), Some(section(heading.source)));
        match (named, part) {
            (Some(Part::Sample), _) => return Part::Sample,
            (Some(Part::Input), _) if input.is_none() && part != Part::Sample => *input = own,
            (Some(Part::Output), _) if output.is_none() && part != Part::Sample => *output = own,
            // A second heading for the input or the output introduces a sample.
            (Some(Part::Input | Part::Output), _) if output.is_some() || part == Part::Sample => {
                return Part::Sample;
            }
            (Some(Part::Notes), _) if notes.is_none() && part != Part::Story => *notes = own,
            (Some(Part::Subtasks), _) => self.add(Part::Subtasks, heading),
            _ => {
                let part = if part == Part::Sample { Part::Notes } else { part };
                self.add(part, heading);
                return part;
            }
        }
        named.unwrap_or(part)
    }
}

fn section(heading: &str) -> Section {
    Section { heading: heading.into(), body: String::new() }
}

impl FromStr for Statement {
    type Err = StatementError;

    fn from_str(source: &str) -> Result<Statement, StatementError> {
        if source.len() > MOST_KIB << 10 {
            return Err(StatementError::TooLong);
        }
        let source = source.replace("\r\n", "\n").replace('\r', "\n");
        let is_noise = |c: char| c == '\u{fffd}' || is_unprintable(c) && !"\t\n".contains(c);
        if let Some(offset) = source.find(is_noise) {
            return Err(StatementError::Unreadable(line_at(&source, offset)));
        }
        // A horizontal rule is added at the end. It becomes code only if a code block was never
        // closed.
        let source = without_markup(source)? + "\n\n***";
        let mut blocks = blocks(&source);
        if let Some(last) = blocks.pop().filter(|last| last.is_code) {
            return Err(StatementError::OpenCodeBlock(line_at(&source, last.offset)));
        }

        let has_title = blocks.first().is_some_and(Block::is_title);
        let title = has_title.then(|| text::line(&blocks.remove(0).words));
        drop_generated(&mut blocks);
        if blocks.is_empty() {
            return Err(StatementError::Empty);
        }
        let mut statement =
            Statement { title, prose: Prose::default(), warnings: warnings(&source) };
        let (mut part, mut has_sample) = (Part::Story, false);
        let input = blocks.iter().find(|block| block.part() == Some(Part::Input));
        for block in &blocks {
            // A heading such as `Example of a game`, before the input's, is still in the story.
            let is_story = input
                .is_some_and(|it| block.offset < it.offset && it.level <= block.level)
                && block.part() == Some(Part::Sample);
            match part {
                Part::Story if is_story => statement.add(part, block),
                _ if block.level.is_some() => part = statement.enter(part, block),
                Part::Sample if block.is_code => has_sample = true,
                _ => statement.add(part, block),
            }
        }
        if has_sample {
            statement.warnings.push("the statement's sample is replaced by the package's".into());
        }
        Ok(statement)
    }
}

/// A top-level element of the text.
struct Block<'a> {
    offset: usize,
    source: &'a str,
    /// Its text without the markup.
    words: String,
    /// `None` unless the block is a heading.
    level: Option<HeadingLevel>,
    is_code: bool,
}

impl Block<'_> {
    /// Whether the block, as the first of a statement, names the problem.
    fn is_title(&self) -> bool {
        self.level == Some(HeadingLevel::H1)
            && !matches!(self.part(), Some(Part::Input | Part::Output))
            && !STORY_HEADINGS.contains(&self.words.trim().to_lowercase().as_str())
    }

    /// The part that a heading with these words opens.
    fn part(&self) -> Option<Part> {
        let words = self.words.trim().to_lowercase();
        let opens = |starts: &[&str]| starts.iter().any(|start| words.starts_with(start));
        self.level.and(HEADINGS.iter().find(|(_, starts)| opens(starts)).map(|(part, _)| *part))
    }
}

fn blocks(source: &str) -> Vec<Block<'_>> {
    let (mut blocks, mut depth) = (Vec::<Block>::new(), 0);
    for (event, range) in parser(source).into_offset_iter() {
        if depth == 0 {
            let level = match event {
                Event::Start(Tag::Heading { level, .. }) => Some(level),
                _ => None,
            };
            let is_code = matches!(event, Event::Start(Tag::CodeBlock(_)));
            let offset = source[..range.start].rfind('\n').map_or(0, |end| end + 1);
            blocks.push(Block { offset, source: "", words: String::new(), level, is_code });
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
        end = block.offset;
    }
    blocks
}

/// Drops the limits and the subtasks that a statement of ours has, since a setter may well edit one.
fn drop_generated(blocks: &mut Vec<Block>) {
    let is_limits = |block: &Block| {
        let words = &block.words;
        words.starts_with("Time limit: ") && words.contains(" s. Memory limit: ")
    };
    if blocks.first().is_some_and(is_limits) {
        blocks.remove(0);
    }
    let has_points = |line: &str| line.contains(" points: ") || line.contains(" point: ");
    let is_list = |block: &Block| block.source.lines().all(has_points);
    let is_ours = |pair: &[Block]| pair[0].part() == Some(Part::Subtasks) && is_list(&pair[1]);
    if let Some(heading) = blocks.windows(2).position(is_ours) {
        blocks.drain(heading..heading + 2);
    }
}
