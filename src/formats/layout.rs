//! Whether a table is a matrix or a list of edges.

use super::matrix::{self, Shape};
use super::table::{Head, Row, Table};
use super::{
    Data, Input, Note, ReadAs, ReadOptions, Reading, adjacency_list, edge_list, is_fractional, printed,
};
use crate::chain::Scalar;
use crate::problem::{Problem, Result};

pub fn read_table<W: Scalar>(
    input: Input,
    mut options: ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Data<W>> {
    let by_extension = (input.extension() == "adjlist").then_some(ReadAs::AdjacencyList);
    options.settings.read_as = options.settings.read_as.or(options.if_table).or(by_extension);
    let read_as = options.settings.read_as;
    if read_as == Some(ReadAs::AdjacencyList) {
        return adjacency_list::read(&input, &options, notes);
    }
    let table = Table::open(&printed::as_table(input)?)?;
    let head = table.head()?;
    let shape = Shape::of(&head, options.settings.header, read_as.is_some());
    let says_edges = || edge_list::is_announced(&table, &head, &options.settings);
    let is_edge_list = match read_as {
        Some(ReadAs::Edges) => true,
        Some(ReadAs::Weights) => says_edges()? || (!shape.fits(&head) && fits_edges(&head)),
        Some(_) => false,
        None => says_edges()? || is_edge_list(&head, &shape)?,
    };
    match is_edge_list {
        true => edge_list::read(table.clone(), &options, notes),
        false => matrix::read(&table, &shape, &options, notes),
    }
}

/// Decides by shape alone. A table that fits neither goes to the reader that can best say what is wrong.
fn is_edge_list(head: &Head, shape: &Shape) -> Result<bool> {
    let is_whole_numbers =
        |row: &Row| (0..head.rows.len()).all(|column| row.cell(column).parse::<u64>().is_ok());
    match (shape.fits(head), fits_edges(head)) {
        (true, true) if shape.is_bare() && head.rows.iter().all(is_whole_numbers) => {
            let size = head.rows.len();
            let message =
                format!("this {size}x{size} table of whole numbers could be a matrix or a list of edges");
            Err(Problem::new(message).readings([
                Reading::new("a row for each edge").read_as(ReadAs::Edges),
                Reading::new("a matrix, with a row for each state").read_as(ReadAs::Matrix),
            ]))
        }
        (true, _) => Ok(false),
        (false, true) => Ok(true),
        (false, false) => {
            let last = head.rows[head.rows.len() - 1].cell(1);
            Ok(!head.rows.iter().any(has_chance) && last.starts_with(char::is_alphabetic))
        }
    }
}

/// Whether most rows are two names and perhaps a weight, after any row numbers.
fn fits_edges(head: &Head) -> bool {
    let skipped = usize::from(head.numbered_from(2).is_some());
    let is_edge = |row: &&Row| {
        row.width() <= skipped + 3
            && !row.cell(skipped).is_empty()
            && !(skipped..skipped + 2).any(|end| is_chance(row.cell(end)))
    };
    let edges = head.rows.iter().filter(is_edge).count();
    2 * edges > head.rows.len() && (skipped == 1 || !head.rows[0].cell(0).is_empty())
}

fn has_chance(row: &Row) -> bool {
    (0..2).any(|column| is_chance(row.cell(column)))
}

/// Nodes may be called `3.5`, but hardly `0.25` or `1/4`.
fn is_chance(cell: &str) -> bool {
    let is_large = cell.parse::<f64>().is_ok_and(|number| number.abs() > 1.0);
    is_fractional(cell) && !is_large
}
