//! Finding the class at which a Java or Kotlin program starts, in the files that its compiler wrote.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use walkdir::WalkDir;

use crate::error::BuildError;
use crate::source::Source;

/// From Java 25 on, `main` needs to be neither public nor static, and needs no arguments.
const FIRST_WITH_PLAIN_MAIN: usize = 69;
/// The minor version of a class that needs `--enable-preview`.
const PREVIEW: usize = 0xffff;
const PUBLIC_STATIC: usize = 0x9;
const PRIVATE: usize = 0x2;
const WITH_ARGUMENTS: &str = "([Ljava/lang/String;)V";
/// The folders of Kotlin's own library, which its compiler puts into each jar.
const LIBRARY_FOLDERS: [&str; 4] = ["kotlin/", "org/jetbrains/", "org/intellij/", "META-INF/"];

/// What a class file says of its class. Names have dots between their parts.
#[derive(Debug, Default)]
pub struct Class {
    pub name: String,
    pub is_preview: bool,
    parent: String,
    /// The name of its source file.
    file: String,
    /// The classes that it refers to.
    uses: Vec<String>,
    has_main: bool,
    /// Whether its `main` is `public static void main(String[] args)`.
    has_classic_main: bool,
}

/// The class at which the program in this build folder starts. `first_file` is the name under
/// which the source's first unit was compiled.
pub fn main_class(folder: &Path, source: &Source, first_file: &str) -> Result<Class, BuildError> {
    let files = class_files(folder).map_err(BuildError::reading(folder))?;
    let mut classes: Vec<_> = files.iter().filter_map(|bytes| Class::parse(bytes)).collect();
    let stem = first_file.rsplit_once('.').map_or(first_file, |(stem, _)| stem);
    let is_in_first = |class: &Class| source.starts_in_first && class.file == first_file;
    let is_stated = |class: &Class| {
        let names = [
            &*class.name,
            class.short_name(),
            &class.file,
            class.file.split('.').next().unwrap_or_default(),
        ];
        source
            .entry
            .as_deref()
            .is_some_and(|entry| names.contains(&entry.rsplit('/').next().unwrap_or(entry)))
    };
    let inherits_main = |class: &Class| {
        let parent_of = |class: &&Class| classes.iter().find(|it| it.name == class.parent);
        std::iter::successors(Some(class), parent_of).take(classes.len()).any(|it| it.has_main)
    };
    let is_named = |class: &Class| is_in_first(class) && class.short_name() == stem;
    let is_main = |class: &Class| matches!(class.short_name(), "Main" | "MainKt");
    let is_unused = |class: &Class| {
        !classes
            .iter()
            .any(|it| it.outer_name() != class.outer_name() && it.uses.contains(&class.name))
    };

    let may_start = |it: &&Class| {
        it.has_main || (is_named(it) || is_main(it) || is_stated(it)) && inherits_main(it)
    };
    let mut choices: Vec<_> = classes.iter().filter(may_start).collect();
    // A file without `main` is no program, even if a file that it uses has one.
    if choices.is_empty()
        || source.path.is_file()
            && source.starts_in_first
            && !choices.iter().any(|it| is_in_first(it))
    {
        return Err(BuildError::NoMain(source.path.clone()));
    }
    let is_misstated = source.entry.is_some() && !choices.iter().any(|class| is_stated(class));
    let preferences: [&dyn Fn(&Class) -> bool; 6] =
        [&is_stated, &is_named, &is_main, &is_in_first, &is_unused, &|it| it.has_classic_main];
    for is_preferred in preferences.into_iter().filter(|_| !is_misstated) {
        if choices.iter().any(|class| is_preferred(class)) {
            choices.retain(|class| is_preferred(class));
        }
    }
    let choices: Vec<_> = choices.into_iter().map(|class| class.name.clone()).collect();
    match classes.iter().position(|class| choices == [&*class.name]) {
        Some(only) => Ok(classes.swap_remove(only)),
        None => Err(BuildError::Ambiguous { path: source.path.clone(), choices }),
    }
}

/// The contents of the class files in a folder, and in the jar that it may hold.
fn class_files(folder: &Path) -> io::Result<Vec<Vec<u8>>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension() == Some("class".as_ref()) {
            files.push(fs::read(path)?);
        } else if path.extension() == Some("jar".as_ref()) {
            let mut jar = zip::ZipArchive::new(io::BufReader::new(File::open(path)?))?;
            for index in 0..jar.len() {
                let mut file = jar.by_index(index)?;
                if !LIBRARY_FOLDERS.iter().any(|it| file.name_raw().starts_with(it.as_bytes())) {
                    let mut bytes = Vec::new();
                    file.read_to_end(&mut bytes)?;
                    files.push(bytes);
                }
            }
        }
    }
    Ok(files)
}

impl Class {
    fn short_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// The name of the top-level class that this one is, or is nested in.
    fn outer_name(&self) -> &str {
        self.name.split('$').next().unwrap_or_default()
    }

    /// Reads a class file, as chapter 4 of the JVM's specification describes it.
    fn parse(bytes: &[u8]) -> Option<Class> {
        let mut reader = Reader(bytes.strip_prefix(b"\xca\xfe\xba\xbe")?);
        let (is_preview, version) = (reader.number(2)? == PREVIEW, reader.number(2)?);
        let pool = reader.constants()?;
        let text = |index: usize| match pool.get(index) {
            Some(Constant::Text(text)) => text.as_str(),
            _ => "",
        };
        let name = |constant: &Constant| match *constant {
            Constant::Class(index) => Some(text(index).replace('/', ".")),
            _ => None,
        };
        let mut class =
            Class { is_preview, uses: pool.iter().filter_map(name).collect(), ..Class::default() };
        reader.take(2)?;
        class.name = name(pool.get(reader.number(2)?)?)?;
        class.parent = name(pool.get(reader.number(2)?)?).unwrap_or_default();
        let interfaces = reader.number(2)?;
        reader.take(2 * interfaces)?;
        // The fields come first, and then the methods. No field has a method's type.
        for _ in 0..2 {
            for _ in 0..reader.number(2)? {
                let (access, name, kind) =
                    (reader.number(2)?, reader.number(2)?, reader.number(2)?);
                reader.attributes()?;
                let is_classic =
                    text(kind) == WITH_ARGUMENTS && access & PUBLIC_STATIC == PUBLIC_STATIC;
                let is_plain =
                    matches!(text(kind), WITH_ARGUMENTS | "()V") && access & PRIVATE == 0;
                if text(name) == "main" {
                    class.has_classic_main |= is_classic;
                    class.has_main |=
                        is_classic || is_plain && (is_preview || version >= FIRST_WITH_PLAIN_MAIN);
                }
            }
        }
        if let Some((_, value)) =
            reader.attributes()?.into_iter().find(|it| text(it.0) == "SourceFile")
        {
            class.file = text(Reader(value).number(2)?).into();
        }
        Some(class)
    }
}

/// An entry of a class file's constant pool.
enum Constant {
    Text(String),
    /// A class, with the index of its name.
    Class(usize),
    Other,
}

/// The bytes of a class file that are still to be read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        self.0.split_off(..len)
    }

    fn number(&mut self, len: usize) -> Option<usize> {
        Some(self.take(len)?.iter().fold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// The constant pool, whose indices start at 1.
    fn constants(&mut self) -> Option<Vec<Constant>> {
        let (count, mut pool) = (self.number(2)?, vec![Constant::Other]);
        while pool.len() < count {
            let tag = self.number(1)?;
            let len = match tag {
                1 => self.number(2)?,
                7 | 8 | 16 | 19 | 20 => 2,
                15 => 3,
                5 | 6 => 8,
                _ => 4,
            };
            let bytes = self.take(len)?;
            match tag {
                1 => pool.push(Constant::Text(String::from_utf8_lossy(bytes).into())),
                7 => pool.push(Constant::Class(Reader(bytes).number(2)?)),
                // A number of 64 bits takes two places.
                5 | 6 => pool.extend([Constant::Other, Constant::Other]),
                _ => pool.push(Constant::Other),
            }
        }
        Some(pool)
    }

    /// The index of each attribute's name, and its value.
    fn attributes(&mut self) -> Option<Vec<(usize, &'a [u8])>> {
        let count = self.number(2)?;
        let attribute = |_| {
            let (name, len) = (self.number(2)?, self.number(4)?);
            Some((name, self.take(len)?))
        };
        (0..count).map(attribute).collect()
    }
}
