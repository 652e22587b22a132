//! Bytes into text: a file or a buffer, perhaps gzipped, in UTF-8 or marked UTF-16.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::{Problem, Result, check_memory};
use crate::limits;

const BLOCK_BYTES: usize = 1 << 20;
/// A whole text is copied and parsed, which takes several times its size.
const MEMORY_A_BYTE: u64 = 8;

/// Something to read, as often as needed.
#[derive(Clone, Debug)]
pub struct Input {
    name: String,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Held(Arc<[u8]>),
    /// A large file, which is streamed.
    File(PathBuf),
}

impl Content {
    /// A pipe or a device has no length, and may have no end.
    fn held(reader: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        reader.take(limits::PIPED_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
        check_length(bytes.len(), limits::PIPED_BYTES, "piped input")?;
        check_memory(bytes.len() as u64, 1, "bytes")?;
        Ok(Self::Held(bytes.into()))
    }
}

impl Input {
    /// A file, or standard input for `-`. Small files and pipes are read at once, and held.
    pub fn open(path: &Path) -> Result<Self> {
        let is_standard_input = path == Path::new("-");
        let name = if is_standard_input { "standard input".to_owned() } else { path.display().to_string() };
        let content = || {
            if is_standard_input {
                Content::held(io::stdin())
            } else if path.metadata().map_err(unreadable)?.len() > BLOCK_BYTES as u64 {
                Ok(Content::File(path.to_owned()))
            } else {
                Content::held(File::open(path).map_err(unreadable)?)
            }
        };
        Ok(Self { content: content().map_err(|problem| problem.in_file(&name))?, name })
    }

    pub fn from_text(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), content: Content::Held(text.as_bytes().into()) }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// In lower case, and not counting `.gz`.
    pub fn extension(&self) -> String {
        let name = self.name.to_lowercase();
        let path = Path::new(name.strip_suffix(".gz").unwrap_or(&name));
        path.extension().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The text in blocks of whole lines.
    pub fn blocks(&self) -> Result<Blocks> {
        let reader = self.decoded().map_err(unreadable)?;
        Ok(Blocks { reader, carried: Vec::new(), next_line: 1, finished: false })
    }

    /// The whole text, with every line ending as `\n`.
    pub fn text(&self) -> Result<String> {
        self.text_within(limits::DOCUMENT_BYTES)
    }

    /// As [`Self::text`]. Reading stops as soon as it passes `limit` bytes.
    pub fn text_within(&self, limit: u64) -> Result<String> {
        let mut text = String::new();
        for block in self.blocks()? {
            let block = block?;
            let length = text.len() + block.bytes.len();
            check_length(length, limit, "text")?;
            check_memory(length as u64, MEMORY_A_BYTE, "bytes of text")?;
            match block.text()? {
                part if part.contains('\r') => text.push_str(&part.replace("\r\n", "\n").replace('\r', "\n")),
                part => text.push_str(part),
            }
        }
        Ok(text)
    }

    fn decoded(&self) -> io::Result<Box<dyn Read + Send>> {
        let mut bytes: Box<dyn BufRead + Send> = match &self.content {
            Content::Held(bytes) => Box::new(Cursor::new(bytes.clone())),
            Content::File(path) => Box::new(BufReader::new(File::open(path)?)),
        };
        if bytes.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
            bytes = Box::new(BufReader::new(MultiGzDecoder::new(bytes)));
        }
        // Bad UTF-8 passes through, to be refused by line: replacing it could merge two names.
        Ok(Box::new(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)))
    }
}

/// Refuses a `thing` of which more `bytes` than its `limit` have been read already.
fn check_length(bytes: usize, limit: u64, thing: &str) -> Result<()> {
    if bytes as u64 > limit {
        return Err(Problem::new(format!("the {thing} is past the limit of {} MB", limit / 1_000_000)));
    }
    Ok(())
}

fn unreadable(error: io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => Problem::new("the file is cut short"),
        io::ErrorKind::NotFound => Problem::new("there is no such file"),
        io::ErrorKind::IsADirectory => Problem::new("this is a folder, and a file is needed"),
        _ => Problem::new(format!("the file cannot be read: {error}")),
    }
}

/// Some whole lines of a file.
#[derive(Debug)]
pub struct Block {
    bytes: Vec<u8>,
    /// Counted from 1.
    pub first_line: usize,
    pub is_last: bool,
}

impl Block {
    pub fn text(&self) -> Result<&str> {
        let end = match (std::str::from_utf8(&self.bytes), memchr::memchr(0, &self.bytes)) {
            (Ok(text), None) => return Ok(text),
            (Ok(_), Some(zero)) => zero,
            (Err(error), _) => error.valid_up_to(),
        };
        let start = memchr::memrchr2(b'\n', b'\r', &self.bytes[..end]).map_or(0, |ending| ending + 1);
        let line = String::from_utf8_lossy(&self.bytes[start..self.bytes.len().min(end + 40)]);
        Err(Problem::new("this is not UTF-8 text")
            .on_line(self.first_line + line_endings(&self.bytes[..end]), &line, end - start..end - start + 3)
            .help("save the file as UTF-8; in a spreadsheet, choose \"CSV UTF-8\""))
    }
}

pub struct Blocks {
    reader: Box<dyn Read + Send>,
    carried: Vec<u8>,
    next_line: usize,
    finished: bool,
}

impl Blocks {
    fn read(&mut self) -> Result<Block> {
        let mut bytes = std::mem::take(&mut self.carried);
        loop {
            // Doubling keeps a very long line from being searched over and over.
            let wanted = BLOCK_BYTES.max(bytes.len());
            check_memory(bytes.len() as u64, 2, "bytes in one line")?;
            bytes.reserve(wanted);
            self.finished =
                (&mut self.reader).take(wanted as u64).read_to_end(&mut bytes).map_err(unreadable)? < wanted;
            if self.finished {
                break;
            }
            if let Some(end) = last_row_end(&bytes) {
                self.carried = bytes.split_off(end);
                break;
            }
            check_length(bytes.len(), limits::LINE_BYTES, "length of a line")?;
        }
        let first_line = self.next_line;
        self.next_line += line_endings(&bytes);
        Ok(Block { bytes, first_line, is_last: self.finished })
    }
}

impl Iterator for Blocks {
    type Item = Result<Block>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        let block = self.read();
        self.finished |= block.is_err();
        Some(block)
    }
}

/// Just past the last line ending that is outside quotation marks, or else past the very last.
fn last_row_end(bytes: &[u8]) -> Option<usize> {
    let quotes = |part: &[u8]| memchr::memchr_iter(b'"', part).count();
    // A return at the very end may have its line feed still to come.
    let is_whole = |&at: &usize| bytes[at] == b'\n' || bytes.get(at + 1).is_some_and(|&next| next != b'\n');
    let mut endings = memchr::memrchr2_iter(b'\n', b'\r', bytes).filter(is_whole);
    let last = endings.next()?;
    let (mut end, mut open) = (last, quotes(&bytes[..last]) % 2);
    while open == 1 {
        let Some(earlier) = endings.next() else { return Some(last + 1) };
        open ^= quotes(&bytes[earlier..end]) % 2;
        end = earlier;
    }
    Some(end + 1)
}

pub(super) fn line_endings(bytes: &[u8]) -> usize {
    let lone_returns = memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    memchr::memchr_iter(b'\n', bytes).count() + lone_returns.count()
}
