//! Data files in and out, one module a format, on one shared table reader.

mod answers;
mod edge_list;
mod edges;
mod export;
mod fluency;
mod graph;
mod input;
mod literal;
mod matrix;
mod note;
mod output;
mod problem;
mod room;
mod sequences;
mod settings;
mod spellings;
mod square;
pub mod table;

pub use self::answers::{Answer, find_answers, no_answers_here, read_answers, record_answers};
pub use self::edges::Edges;
pub use self::export::{Export, ExportFormat};
pub use self::fluency::{Cases, Remark, Selection, read_categories, read_lists, read_spelling};
pub use self::input::Input;
pub use self::literal::{Literal, looks_numeric};
pub use self::note::Note;
pub use self::output::{
    BYTE_ORDER_MARK, check_writable, guarded, unguarded, write_csv_row, write_file, xml_text,
};
pub use self::problem::{Problem, Result, is_control, printable};
pub use self::room::{check_memory, check_network_memory};
pub use self::sequences::{Guess, Sequences, Vocabulary};
pub use self::spellings::look_alikes;
pub use self::square::{Convention, Square, rescaling_note, sums_to_one, tidy_sum};

use self::edge_list::{Columns, Preamble};
use self::graph::GraphFormat;
use self::matrix::{Shape, is_fractional};
use self::settings::Settings;
use self::spellings::Spellings;
use self::table::{Head, Row, Table};
use crate::chain::{Chain, Scalar};
use crate::network::Network;

/// What a data file holds.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one for each file read")]
pub enum Data<W> {
    /// Probabilities, or a network with the jump that its file gives it.
    Chain(Chain<W>),
    Network(Network<W>),
}

/// What a table is, where its shape does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, schemars::JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum ReadAs {
    /// A row for each edge
    Edges,
    /// A matrix of probabilities, or of whole counts
    Matrix,
    /// A matrix of any weights
    Weights,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    pub read_as: Option<ReadAs>,
    pub convention: Convention,
    pub undirected: bool,
    /// The user has said that the edges are directed, and needs no note about it.
    pub directed: bool,
}

/// Reads a matrix, an edge list or a graph file.
pub fn read<W: Scalar>(input: &Input, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Data<W>> {
    let data = GraphFormat::of(input).and_then(|format| match format {
        Some(format) => format.read(input, options, notes),
        None => read_table(input, options, notes),
    });
    data.map_err(|problem| problem.in_file(input.name()))
}

fn read_table<W: Scalar>(input: &Input, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Data<W>> {
    let mut table = Table::open(input)?;
    let (head, preamble) = (table.head()?, Preamble::of(table.opening()?));
    let shape = Shape::of(&head, options.read_as.is_some());
    let is_edge_list = match options.read_as {
        Some(kind) => kind == ReadAs::Edges,
        None => Columns::named(&head).is_some() || preamble.is_konect || is_edge_list(&head, &shape)?,
    };
    if !is_edge_list {
        return matrix::read(table, &shape, options, notes);
    }
    let was_numbered = table.drop_row_numbers(2)?;
    notes.extend(was_numbered.then_some(Note::RowNumbers));
    let head = table.head()?;
    let columns =
        Columns::named(&head).map_or_else(|| Columns::in_order(&head, &preamble, was_numbered), Ok)?;
    edge_list::read(table, &columns, &preamble, options, notes)
}

/// Decides a table without an edge list's header by its shape.
fn is_edge_list(head: &Head, shape: &Shape) -> Result<bool> {
    if !shape.is_square(head) {
        let last = &head.rows[head.rows.len() - 1];
        let narrow = head.rows.iter().filter(|row| row.width() <= 3).count();
        // Nodes are not called 0.25: this is a small matrix with a fault, which its reader will name.
        let has_chances = |row: &&Row| (0..2).any(|column| is_fractional(row.cell(column)));
        if head.rows.len() <= 4 && 2 * head.rows.iter().filter(has_chances).count() >= head.rows.len().max(3)
        {
            return Ok(false);
        }
        let joins_names =
            |row: &Row| row.width() <= 4 && !(1..3).any(|column| is_fractional(row.cell(column)));
        if head.rows.len() > 4 && head.numbered_from(2).is_some() && head.rows.iter().all(joins_names) {
            return Ok(true);
        }
        let has_gaps = head.rows[0].cell(0).is_empty() || last.cell(0).is_empty();
        return Ok((2 * narrow > head.rows.len() && !has_gaps)
            || !(last.cell(1).is_empty() || looks_numeric(last.cell(1))));
    }
    let is_whole = |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
    let size = head.rows.len();
    if shape.is_bare()
        && (2..=3).contains(&size)
        && head.rows.iter().all(|row| (0..size).all(|column| is_whole(row.cell(column))))
    {
        return Err(Problem::new(format!(
            "this {size}x{size} table of whole numbers could be a matrix or a list of edges"
        ))
        .help("say which with `--read-as edges`, `--read-as matrix` or `--read-as weights`"));
    }
    // One row of a name and a number is an edge.
    Ok(size == 1 && !shape.is_bare())
}
