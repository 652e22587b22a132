//! A text in blocks of whole lines, so that a large file is never held at once.

use std::io::Read;

use super::Encoding;
use super::input::{check_length, unreadable};
use crate::limits;
use crate::limits::check_memory;
use crate::problem::{Problem, Result};

pub const BLOCK_BYTES: usize = 1 << 20;
/// What DOS and some old programs put at the end of a text.
const END_OF_FILE_MARK: u8 = 0x1a;
/// The first block shows a layout, so it holds a few lines even if they are long.
const FIRST_LINES: usize = 4;
const MOST_FIRST_BYTES: usize = 1 << 24;

/// Some whole lines of a file.
#[derive(Clone, Debug)]
pub struct Block {
    bytes: Vec<u8>,
    /// What it was decoded from, if not UTF-8.
    encoding: Option<Encoding>,
    /// Counted from 1.
    pub first_line: usize,
    pub is_last: bool,
}

impl Block {
    pub fn text(&self) -> Result<&str> {
        let end = match (std::str::from_utf8(&self.bytes), memchr::memchr(0, &self.bytes)) {
            (Ok(text), None) => match self.encoding.and_then(|_| text.find(char::REPLACEMENT_CHARACTER)) {
                Some(undecoded) => undecoded,
                None => return Ok(text),
            },
            (Ok(_), Some(zero)) => zero,
            (Err(error), _) => error.valid_up_to(),
        };
        let start = memchr::memrchr2(b'\n', b'\r', &self.bytes[..end]).map_or(0, |ending| ending + 1);
        let line = String::from_utf8_lossy(&self.bytes[start..self.bytes.len().min(end + 40)]);
        let encoding = self.encoding.map_or("UTF-8", Encoding::name);
        Err(Problem::new(format!("this is not {encoding} text"))
            .on_line(self.first_line + line_endings(&self.bytes[..end]), &line, end - start..end - start + 3)
            .advise("name its encoding, as in {} or `latin1`, or save it as UTF-8", "encoding", "shift_jis"))
    }
}

pub struct Blocks {
    reader: Box<dyn Read + Send>,
    encoding: Option<Encoding>,
    carried: Vec<u8>,
    next_line: usize,
    finished: bool,
}

impl Blocks {
    /// `reader` gives UTF-8, which was decoded from `encoding` if there is one.
    pub(super) fn new(reader: Box<dyn Read + Send>, encoding: Option<Encoding>) -> Self {
        Self { reader, encoding, carried: Vec::new(), next_line: 1, finished: false }
    }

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
                bytes.pop_if(|last| *last == END_OF_FILE_MARK);
                break;
            }
            let lacks_rows =
                self.next_line == 1 && bytes.len() < MOST_FIRST_BYTES && line_endings(&bytes) < FIRST_LINES;
            if let Some(end) = last_row_end(&bytes).filter(|_| !lacks_rows) {
                self.carried = bytes.split_off(end);
                break;
            }
            check_length(bytes.len(), limits::LINE_BYTES, "length of a line")?;
        }
        let first_line = self.next_line;
        self.next_line += line_endings(&bytes);
        Ok(Block { bytes, encoding: self.encoding, first_line, is_last: self.finished })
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
