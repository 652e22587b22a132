//! Files that some layout would take, though their writer probably meant something else by them.

use std::collections::HashSet;

use crate::formats::table::{Row, Table};
use crate::formats::{ReadAs, Reading, Settings, looks_numeric};
use crate::problem::{Problem, Result};

/// Refuses such a `table`, which is cut at commas, semicolons and tabs, unless the `settings` say how to read it.
pub fn refuse(table: &Table, settings: &Settings) -> Result<()> {
    let Ok(head) = table.head() else { return Ok(()) };
    let [first, body @ ..] = &head.rows[..] else { return Ok(()) };
    if body.is_empty() || settings.read_as.is_some() || !settings.columns.0.is_empty() {
        return Ok(());
    }
    let as_it_is = Reading::new("a sequence a line, in which every cell is an item").read_as(ReadAs::Lines);
    let problem = if is_matrix(first, body) {
        Problem::new("this is a matrix, with the same names down its side as along its top")
            .help("counts need no fitting: open the file as a chain")
    } else if head.rows.iter().all(|row| row.is_divided() && row.cell(0).contains(": ")) {
        Problem::new("each line seems to begin with a label")
            .help("put a comma in place of each colon, or remove the labels")
            .readings([as_it_is])
    } else if first.width() == 1
        && body.iter().all(is_decimal_comma)
        && !table.opening()?.contains([';', '\t', ' '])
    {
        Problem::new("the commas below this header may be decimal, or stand between two items")
            .help("if they are decimal, save the numbers with points")
            .readings([as_it_is.header(true)])
    } else if settings.header.is_none() && counts_columns(table, first, body)? {
        Problem::new("this row may number the columns, as pandas does, or be data").readings([
            Reading::new("a header, which is left out").header(true),
            Reading::new("data like the rest").header(false),
        ])
    } else {
        return Ok(());
    };
    Err(first.blame_all(problem))
}

fn is_matrix(header: &Row, body: &[Row]) -> bool {
    let side: HashSet<&str> = body.iter().map(|row| row.cell(0)).collect();
    let top: HashSet<&str> = (1..header.width()).map(|column| header.cell(column)).collect();
    let is_counts =
        |row: &Row| row.width() == header.width() && row.cells[1..].iter().all(|cell| looks_numeric(cell));
    let has_corner = !side.contains(header.cell(0)) && !top.iter().all(|name| looks_numeric(name));
    side == top && side.len() == body.len() && body.len() > 1 && has_corner && body.iter().all(is_counts)
}

fn is_decimal_comma(row: &Row) -> bool {
    row.width() == 2 && row.cell(0).parse::<i64>().is_ok() && row.cell(1).parse::<u64>().is_ok()
}

/// Whether the `first` row is `0,1,2` above rows as wide, or a `0` that never comes again above numbers that do.
fn counts_columns(table: &Table, first: &Row, body: &[Row]) -> Result<bool> {
    let is_alike = |row: &Row| row.cells.len() == first.cells.len() && looks_numeric(row.cell(0));
    let counts = first.cells.iter().enumerate().all(|(place, cell)| cell.parse() == Ok(place));
    if !counts || body.len() < 3 || !body.iter().all(is_alike) {
        return Ok(false);
    }
    if first.width() > 1 {
        return Ok(first.width() > 2);
    }
    let repeats = 2 * HashSet::<&str>::from_iter(body.iter().map(|row| row.cell(0))).len() <= body.len();
    Ok(repeats && !table.has_again(first.line + 1, ["0"].into(), 1, |row| vec![row.cell(0)])?)
}
