//! Bytes into text: a file or a buffer, perhaps gzipped, in UTF-8 unless it is marked or said to be otherwise.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::blocks::{BLOCK_BYTES, Blocks, line_endings};
use super::{BYTE_ORDER_MARK, Encoding, Settings, workbook};
use crate::limits;
use crate::limits::check_memory;
use crate::problem::{Problem, ProblemKind, Result};

/// A whole text is copied and parsed, which takes several times its size.
const MEMORY_A_BYTE: u64 = 8;
/// Formats that are not read: their extensions, their names, and what to save instead.
const UNREAD: [(&[&str], &str, &str); 6] = [
    (&["lgl"], "LGL", "write it as GraphML or NCOL"),
    (&["xls"], "Excel 97-2003", "save it as .xlsx or CSV"),
    (&["ods"], "OpenDocument", "save it as .xlsx or CSV"),
    (&["rda", "rdata", "rds"], "R data", "write it with `write.csv`"),
    (&["mat"], "MATLAB", "write it with `writematrix`"),
    (&["npy", "npz"], "NumPy", "write it with `numpy.savetxt`"),
];

/// Something to read, as often as needed.
#[derive(Clone, Debug)]
pub struct Input {
    name: String,
    content: Content,
    encoding: Option<Encoding>,
    is_sheet: bool,
}

#[derive(Clone, Debug)]
enum Content {
    Held(Arc<[u8]>),
    /// A large file, which is streamed.
    File(PathBuf),
}

/// A pipe or a device has no length, and may have no end.
fn read_whole(reader: impl Read) -> Result<Arc<[u8]>> {
    let mut bytes = Vec::new();
    reader.take(limits::PIPED_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_length(bytes.len(), limits::PIPED_BYTES, "piped input")?;
    check_memory(bytes.len() as u64, 1, "bytes")?;
    Ok(bytes.into())
}

impl Input {
    /// A file, or standard input for `-`. Small files and pipes are read at once, and held.
    pub fn open(path: &Path) -> Result<Self> {
        let is_standard_input = path == Path::new("-");
        let name = if is_standard_input { "standard input".to_owned() } else { path.display().to_string() };
        let content = || {
            if is_standard_input {
                read_whole(io::stdin()).map(Content::Held)
            } else if path.metadata().map_err(unreadable)?.len() > BLOCK_BYTES as u64 {
                Ok(Content::File(path.to_owned()))
            } else {
                read_whole(File::open(path).map_err(unreadable)?).map(Content::Held)
            }
        };
        Ok(Self::new(&name, content().map_err(|problem| problem.in_file(&name))?))
    }

    fn new(name: &str, content: Content) -> Self {
        Self { name: name.to_owned(), content, encoding: None, is_sheet: false }
    }

    /// Text that is already in memory. `name` is what errors call it, and its extension counts.
    pub fn from_text(name: &str, text: &str) -> Self {
        Self::new(name, Content::Held(text.as_bytes().into()))
    }

    /// The same bytes, as text in this encoding.
    pub fn encoded(&self, encoding: Option<Encoding>) -> Self {
        Self { encoding: encoding.filter(|encoding| encoding.0 != encoding_rs::UTF_8), ..self.clone() }
    }

    /// The text to read under some `settings`, and those of them that are left for its reader.
    /// The text of a workbook is one of its sheets.
    pub(super) fn prepared(&self, settings: &Settings) -> Result<(Self, Settings)> {
        let extension = self.extension();
        if let Some((_, format, advice)) = UNREAD.iter().find(|unread| unread.0.contains(&&*extension)) {
            return Err(Problem::new(format!("{format} files (.{extension}) are not read")).help(*advice));
        }
        if !self.is_workbook() {
            return Ok((
                self.encoded(settings.encoding.or(self.encoding)),
                Settings { encoding: None, ..settings.clone() },
            ));
        }
        let bytes = read_whole(self.bytes().map_err(unreadable)?)?;
        let sheet = Content::Held(workbook::sheet_as_csv(&bytes, settings)?.into());
        Ok((
            Self { is_sheet: true, ..Self::new(&self.name, sheet) },
            Settings { part: None, ..settings.clone() },
        ))
    }

    /// A workbook is a zip archive.
    pub fn is_workbook(&self) -> bool {
        self.bytes().and_then(|mut bytes| Ok(bytes.fill_buf()?.starts_with(b"PK\x03\x04"))).unwrap_or(false)
    }

    /// Whether this is a workbook's sheet, which is CSV with commas.
    pub(super) fn is_sheet(&self) -> bool {
        self.is_sheet
    }

    /// The start of the text, for telling what it is. What is not UTF-8 is left for its reader to refuse.
    pub fn opening(&self) -> Result<String> {
        let mut bytes = Vec::new();
        self.stream()?.take(1 << 18).read_to_end(&mut bytes).map_err(unreadable)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Shows a problem's place, if that is a span of [`Self::stream`].
    pub(super) fn locate(&self, problem: Problem) -> Problem {
        let search = |problem: Problem| {
            let Some(mut span) = problem.span() else { return Ok(problem) };
            for block in self.blocks()? {
                let block = block?;
                let text = block.text()?;
                if span.start < text.len() || block.is_last {
                    let start = text.floor_char_boundary(span.start.min(text.trim_end().len()));
                    let line_start = text[..start].rfind(['\n', '\r']).map_or(0, |ending| ending + 1);
                    let line = block.first_line + line_endings(&text.as_bytes()[..line_start]);
                    let marked = start - line_start..span.end.saturating_sub(line_start);
                    return Ok(problem.on_line(line, &text[line_start..], marked));
                }
                span = span.start - text.len()..span.end.saturating_sub(text.len());
            }
            Ok(problem)
        };
        search(problem).unwrap_or_else(|earlier| earlier)
    }

    /// What errors call it.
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
        Ok(Blocks::new(self.stream()?, self.encoding))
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
            let length = text.len() + block.text()?.len();
            check_length(length, limit, "text")?;
            check_memory(length as u64, MEMORY_A_BYTE, "bytes of text")?;
            // A file that was saved twice may have two byte order marks.
            match block.text()?.trim_start_matches(BYTE_ORDER_MARK) {
                part if part.contains('\r') => text.push_str(&part.replace("\r\n", "\n").replace('\r', "\n")),
                part => text.push_str(part),
            }
        }
        Ok(text)
    }

    fn bytes(&self) -> io::Result<Box<dyn BufRead + Send>> {
        let mut bytes: Box<dyn BufRead + Send> = match &self.content {
            Content::Held(bytes) => Box::new(Cursor::new(bytes.clone())),
            Content::File(path) => Box::new(BufReader::new(File::open(path)?)),
        };
        if bytes.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
            bytes = Box::new(BufReader::new(MultiGzDecoder::new(bytes)));
        }
        Ok(bytes)
    }

    /// The text as UTF-8. Bad UTF-8 passes through, to be refused by line: replacing it could merge two names.
    pub(super) fn stream(&self) -> Result<Box<dyn Read + Send>> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let other = self.encoding.map(|encoding| encoding.0);
        decoder.encoding(other).utf8_passthru(other.is_none()).bom_override(true).strip_bom(true);
        Ok(Box::new(decoder.build(self.bytes().map_err(unreadable)?)))
    }
}

/// Refuses a `thing` of which more `bytes` than its `limit` have been read already.
pub(super) fn check_length(bytes: usize, limit: u64, thing: &str) -> Result<()> {
    if bytes as u64 > limit {
        return Err(Problem::new(format!("the {thing} is past the limit of {} MB", limit / 1_000_000)));
    }
    Ok(())
}

pub(super) fn unreadable(error: io::Error) -> Problem {
    let problem = match error.kind() {
        io::ErrorKind::UnexpectedEof => Problem::new("the file is cut short"),
        io::ErrorKind::NotFound => Problem::new("there is no such file"),
        io::ErrorKind::IsADirectory => Problem::new("this is a folder, and a file is needed"),
        _ => Problem::new(format!("the file cannot be read: {error}")),
    };
    problem.of_kind(ProblemKind::Io(error.kind()))
}
