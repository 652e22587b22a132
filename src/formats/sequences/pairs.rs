//! A table of steps: `from`, `to`, and perhaps a count.

use super::items::Items;
use super::{Sequences, Vocabulary};
use crate::formats::edge_list::Columns;
use crate::formats::table::{Table, headings};
use crate::formats::{Literal, Note, Role, Settings, weights};
use crate::problem::{Problem, Result};

/// Each row is a sequence of two.
pub fn read(
    mut table: Table,
    settings: &Settings,
    items: &mut Items,
    sequences: &mut Sequences,
) -> Result<()> {
    settings.allow_only(&["read-as", "header"], Role::OF_EDGES, "a table of pairs")?;
    if !matches!(items.vocabulary, Vocabulary::States(_)) {
        return Err(Problem::new("this table holds pairs, and a hidden model needs whole sequences"));
    }
    let is_numbered =
        settings.header != Some(false) && settings.columns.0.is_empty() && table.drop_row_numbers(2)?;
    let columns = Columns::find(&table, settings, is_numbered, 3)?;
    sequences
        .notes
        .extend(is_numbered.then_some(Note::RowNumbers).into_iter().chain(table.title_note(columns.skipped)));
    let counts = weights::choose(&columns.attributes, settings, |_| false)?;
    table.for_each(columns.first_line, |row| {
        let is_total =
            headings::is_total(row.cell(0)) && columns.ends.iter().any(|&end| row.cell(end).is_empty());
        if row.cells == columns.header || is_total {
            return Ok(());
        }
        let count = match counts.filter(|&column| !row.cell(column).is_empty() || !columns.header.is_empty())
        {
            Some(column) => {
                Some(row.number(column)?)
                    .filter(Literal::<f64>::is_whole)
                    .ok_or_else(|| {
                        let problem = Problem::new("a count of steps is a whole number");
                        row.blame(
                            column,
                            problem
                                .help("a table of probabilities is a chain already: try `walklab analyze`"),
                        )
                    })?
                    .value
            }
            None => 1.0,
        };
        for column in columns.ends.into_iter().filter(|_| count > 0.0) {
            sequences.items.push(items.in_cell(row, column).map_err(|problem| row.blame(column, problem))?);
        }
        sequences.end_sequence();
        sequences.counts.resize(sequences.ends.len(), count);
        Ok(())
    })
}
