//! Data files in and out, one module a format, on one shared table reader.
//!
//! A file is read only if one reading fits it. Where several do, the [`Problem`](crate::problem::Problem) lists each
//! [`Reading`], with the [`Settings`] that choose it.

mod adjacency_list;
mod answers;
mod blocks;
mod choosing;
mod edge_list;
mod edges;
mod export;
mod fluency;
mod generator;
mod graph;
mod input;
mod layout;
mod literal;
mod matrix;
mod metadata;
mod note;
mod output;
mod printed;
mod sequences;
mod spellings;
mod square;
mod table;
mod weights;
mod workbook;

pub use self::answers::{Answer, read_answers};
pub(crate) use self::answers::{
    composed, find_answer_file, find_answers, no_answers_here, record_answers, student_key,
};
pub(crate) use self::edges::Edges;
pub use self::export::{Export, ExportFormat};
pub(crate) use self::fluency::Cases;
pub use self::fluency::{Remark, Selection, read_categories, read_lists, read_spelling};
pub use self::input::Input;
pub use self::literal::Literal;
pub(crate) use self::literal::{is_fractional, is_missing_mark, looks_numeric};
pub use self::note::Note;
pub use self::output::write_file;
pub(crate) use self::output::{
    BYTE_ORDER_MARK, check_writable, escape_formula, unescape_formula, write_csv_row, xml_text,
};
pub use self::sequences::{Counted, Sequences, Sojourns, Vocabulary};
pub(crate) use self::sequences::{first_measurement, measurements};
pub(crate) use self::square::{Square, rescaling_note, sums_to_one, tidy_sum};
pub use crate::settings::{ColumnRoles, Convention, Encoding, Gaps, ReadAs, Reading, Role, Settings};

pub(crate) use self::generator::check_diagonal;
use self::graph::GraphFormat;
use self::metadata::Metadata;
use self::spellings::Spellings;
use crate::chain::{Chain, Rates, Scalar};
use crate::network::Network;
use crate::problem::Result;

/// What a data file holds.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one for each file read")]
pub enum Data<W> {
    /// Probabilities, or a network with the jump that its file gives it.
    Chain(Chain<W>),
    /// Edges, and perhaps their weights.
    Network(Network<W>),
    /// A generator, whose rows sum to 0.
    Rates(Rates<W>),
}

/// How to read a chain or a network.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// One that cannot apply to the file is an error.
    pub settings: Settings,
    /// The layout, if the file is a table. Unlike a setting, it is no error for another kind of file.
    pub if_table: Option<ReadAs>,
    /// In the same way, which way the file is written if it is a matrix.
    pub if_matrix: Option<Convention>,
    /// Every edge goes both ways, whatever the file says.
    pub undirected: bool,
    /// The user has said that the edges are directed, and needs no note about it.
    pub directed: bool,
}

impl ReadOptions {
    fn convention(&self) -> Convention {
        self.settings.convention.or(self.if_matrix).unwrap_or_default()
    }
}

/// Reads a matrix, an edge list or a graph file.
pub fn read<W: Scalar>(input: &Input, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Data<W>> {
    let mut read = || {
        let (input, settings) = input.prepared(&options.settings)?;
        let options = ReadOptions { settings, ..options.clone() };
        if let Some(layout) = options.settings.read_as.filter(|layout| layout.is_for_observations()) {
            let stray = Settings { read_as: Some(layout), ..Settings::default() };
            stray.allow_only(&[], &[], "a chain or a network")?;
        }
        match GraphFormat::of(&input)? {
            Some(format) => format.read(&input, &options, notes),
            None => layout::read_table(input, options, notes),
        }
    };
    read().map_err(|problem| problem.in_file(input.name()))
}
