//! Where a file's bytes are: on disk, in a pipe, or inside other files.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use flate2::read::MultiGzDecoder;
use maltius_work::pipeline::lock;
use zip::ZipArchive;

use crate::content::{Content, HEAD_LEN};
use crate::error::past_limit;

/// The largest size of one unpacked archive, or of one file of a zip, in a temporary file.
const MOST_UNPACKED_GIB: u64 = 1;
/// Unpacked data that is larger than this goes to a temporary file.
const MOST_UNPACKED_IN_MEMORY: usize = 64 << 10;

pub type Reader = Box<dyn Read + Send>;

#[derive(Clone)]
pub enum Source {
    Disk(PathBuf),
    /// A pipe or a device that is not yet open. `-` is standard input.
    Stream(PathBuf),
    /// A stream whose first bytes have been examined. It can still be read once from its start.
    Opened(Arc<Mutex<Option<Reader>>>),
    Part(Part),
    Zipped(ZipArchive<Part>, usize),
    Held(Arc<[u8]>),
    Gzipped(Box<Source>),
    /// A symbolic link whose target does not exist.
    Dangling,
    /// Something in a folder or an archive that is never opened, with the words for what it is.
    /// Opening a named pipe would wait for its writer, and a device may have no end.
    Special(&'static str),
}

impl Source {
    /// Names the kind of thing at a path that is neither an ordinary file nor a folder.
    pub fn special(path: &Path) -> Source {
        #[cfg(unix)]
        use std::os::unix::fs::FileTypeExt;
        Source::Special(match path.metadata().map(|metadata| metadata.file_type()) {
            #[cfg(unix)]
            Ok(kind) if kind.is_fifo() => "a named pipe",
            #[cfg(unix)]
            Ok(kind) if kind.is_socket() => "a socket",
            _ => "a device",
        })
    }

    pub fn open(&self) -> io::Result<Reader> {
        Ok(match self {
            Source::Disk(path) => Box::new(File::open(path)?),
            Source::Stream(path) => match open_stream(path)? {
                (_, Content::Foreign(kind)) => return refuse(kind),
                (_, Content::Zip) => return refuse("zip"),
                (_, Content::Tar) => return refuse("tar"),
                (reader, _) => reader,
            },
            Source::Opened(reader) => {
                lock(reader).take().ok_or(io::Error::other("a pipe can be read only once"))?
            }
            Source::Part(part) => Box::new(part.clone()),
            // A zip's reader borrows the archive, so it cannot be returned.
            Source::Zipped(..) => Box::new(self.seekable()?),
            Source::Held(bytes) => Box::new(Cursor::new(bytes.clone())),
            Source::Gzipped(inner) => Box::new(MultiGzDecoder::new(inner.open()?)),
            Source::Special(kind) => {
                return Err(io::Error::other(format!("it is {kind}, and not an ordinary file")));
            }
            Source::Dangling => {
                return Err(io::Error::new(
                    io::ErrorKind::NotFound,
                    "No such file: it is a broken symbolic link",
                ));
            }
        })
    }

    /// Calls a closure with a reader. Unlike [`Source::open`], this unpacks only what is read.
    pub fn lend<T>(&self, work: &mut dyn FnMut(&mut dyn Read) -> io::Result<T>) -> io::Result<T> {
        match self {
            Source::Zipped(archive, index) => work(&mut archive.clone().by_index(*index)?),
            Source::Gzipped(inner) => inner.lend(&mut |gzip| work(&mut MultiGzDecoder::new(gzip))),
            _ => work(&mut self.open()?),
        }
    }

    /// Finds out what the file holds. The returned source unpacks the file if it is gzip.
    pub fn look(&self) -> io::Result<(Source, Content)> {
        if let Source::Stream(path) = self {
            let (reader, content) = open_stream(path)?;
            return Ok((Source::Opened(Arc::new(Mutex::new(Some(reader)))), content));
        }
        let mut head = Vec::with_capacity(HEAD_LEN);
        self.lend(&mut |reader| reader.take(HEAD_LEN as u64).read_to_end(&mut head))?;
        match (Content::of(&head), self) {
            (Content::Gzip, Source::Gzipped(_)) => Ok((self.clone(), Content::Foreign("gz"))),
            (Content::Gzip, _) => Source::Gzipped(Box::new(self.clone())).look(),
            (content, _) => Ok((self.clone(), content)),
        }
    }

    /// The length that the file declares, which in a zip may be false.
    pub fn len(&self) -> Option<u64> {
        match self {
            Source::Disk(path) => path.metadata().ok().map(|metadata| metadata.len()),
            Source::Part(part) => Some(part.len),
            Source::Zipped(archive, index) => Some(archive.by_index_data(*index).ok()?.size()),
            Source::Held(bytes) => Some(bytes.len() as u64),
            _ => None,
        }
    }

    /// Returns the bytes in a form that allows seeking, as reading an archive needs.
    pub fn seekable(&self) -> io::Result<Part> {
        let too_much = || past_limit(format!("it unpacks to more than {MOST_UNPACKED_GIB} GiB"));
        let most = MOST_UNPACKED_GIB << 30;
        match self {
            Source::Disk(path) => Part::whole(File::open(path)?),
            Source::Part(part) => Ok(part.clone()),
            _ if self.len().is_some_and(|len| len > most) => Err(too_much()),
            _ => {
                let mut file = tempfile::spooled_tempfile(MOST_UNPACKED_IN_MEMORY);
                let len =
                    self.lend(&mut |reader| io::copy(&mut reader.take(most + 1), &mut file))?;
                if len > most { Err(too_much()) } else { Part::whole(file) }
            }
        }
    }
}

/// Opens a stream and examines the bytes that have arrived. It waits only for the first read,
/// because the writer may be waiting for our answer.
fn open_stream(path: &Path) -> io::Result<(Reader, Content)> {
    let peek = |reader: Reader| -> io::Result<(Reader, Content)> {
        let mut reader = BufReader::with_capacity(HEAD_LEN, reader);
        let content = Content::of(reader.fill_buf()?);
        // The end of a terminal's input is signalled only once.
        let has_ended = reader.buffer().is_empty();
        Ok((if has_ended { Box::new(io::empty()) } else { Box::new(reader) }, content))
    };
    let is_standard_input = path == Path::new("-");
    match peek(if is_standard_input { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })?
    {
        (gzip, Content::Gzip) => peek(Box::new(MultiGzDecoder::new(gzip))),
        plain => Ok(plain),
    }
}

fn refuse(kind: &str) -> io::Result<Reader> {
    let cause = format!("it holds data of the type {kind}, not text; save it to a file first");
    Err(io::Error::new(io::ErrorKind::InvalidData, cause))
}

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

/// A range of a shared file, with a read position of its own.
#[derive(Clone)]
pub struct Part {
    file: Arc<Mutex<dyn Seekable>>,
    start: u64,
    len: u64,
    position: u64,
}

impl Part {
    fn whole(mut file: impl Seekable + 'static) -> io::Result<Part> {
        let len = file.seek(SeekFrom::End(0))?;
        Ok(Part { file: Arc::new(Mutex::new(file)), start: 0, len, position: 0 })
    }

    /// Returns a part of this range, or `None` if that part would go past the end.
    pub fn slice(&self, start: u64, len: u64) -> Option<Part> {
        (start.checked_add(len)? <= self.len).then(|| Part {
            file: self.file.clone(),
            start: self.start + start,
            len,
            position: 0,
        })
    }
}

impl Read for Part {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(left @ 1..) = self.len.checked_sub(self.position) else { return Ok(0) };
        let mut file = lock(&self.file);
        file.seek(SeekFrom::Start(self.start + self.position))?;
        let count = (&mut *file).take(left).read(buffer)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Part {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.len.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// How many more bytes may be read into memory.
pub struct Allowance(u64);

impl Allowance {
    const MOST_MIB: u64 = 256;

    pub fn new() -> Allowance {
        Allowance(Allowance::MOST_MIB << 20)
    }

    /// Reads a whole file. A file that declares too great a length is refused without being read.
    pub fn read(&mut self, source: &Source) -> io::Result<Vec<u8>> {
        let declared_len = source.len().unwrap_or(0);
        let mut bytes = Vec::new();
        if declared_len <= self.0 {
            bytes.reserve_exact(declared_len as usize);
            source.lend(&mut |reader| reader.take(self.0 + 1).read_to_end(&mut bytes))?;
            bytes.shrink_to_fit();
        }
        self.0 = self.0.checked_sub(declared_len.max(bytes.len() as u64)).ok_or_else(|| {
            past_limit(format!("the tests come to more than {} MiB", Allowance::MOST_MIB))
        })?;
        Ok(bytes)
    }
}
