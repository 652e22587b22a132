//! Tables of two columns, with or without a header: `category,item` and `correct,wrong`.

use super::labels::Labels;
use super::{Cases, Remark};
use crate::formats::table::{Head, Row, Table};
use crate::formats::{Input, Note, Settings};
use crate::models::memory::{Categories, Spelling, cleaned};
use crate::problem::{Problem, Result};

/// What each of the two columns may be called. The first name is the usual one.
type Headings = [&'static [&'static str]; 2];

const CATEGORIES: Headings = [&["category", "categories", "subcategory"], &["item", "items", "word"]];
const SPELLING: Headings = [&["correct", "correction"], &["wrong", "incorrect", "misspelling", "misspelled"]];

/// Reads `category,item`.
pub fn read_categories(input: &Input, notes: &mut Vec<Note>) -> Result<Categories> {
    let (mut categories, mut labels) = (Categories::default(), Labels::default());
    read_pairs(input, CATEGORIES, notes, |category, item| {
        !category.is_empty() && categories.add(labels.usual(category), item)
    })?;
    notes.extend(labels.note());
    Ok(categories)
}

/// Reads `correct,wrong`. Of two corrections of one item, the later is used.
pub fn read_spelling(input: &Input, notes: &mut Vec<Note>) -> Result<Spelling> {
    let (mut spelling, mut conflicts) = (Spelling::default(), Cases::default());
    read_pairs(input, SPELLING, notes, |correct, wrong| {
        let (correct, wrong) = (cleaned(correct), cleaned(wrong));
        let is_whole = !correct.is_empty() && !wrong.is_empty();
        if is_whole && !spelling.add(&correct, &wrong) {
            conflicts.add(|| format!("`{wrong}`"));
        }
        is_whole
    })?;
    notes.extend(conflicts.note(Remark::TwoCorrections));
    Ok(spelling)
}

/// Shows `add` each pair. It gives `false` for one that it cannot use.
fn read_pairs(
    input: &Input,
    headings: Headings,
    notes: &mut Vec<Note>,
    mut add: impl FnMut(&str, &str) -> bool,
) -> Result<()> {
    let form = format!("write a pair on each line: `{},{}`", headings[0][0], headings[1][0]);
    let mut read = || {
        let table = Table::open(&input.prepared(&Settings::default())?.0)?;
        let header = |(above, row): (usize, &Row)| {
            Some((above, row.line + 1, row.cells.len(), [row.column(headings[0])?, row.column(headings[1])?]))
        };
        let head = table.head()?;
        let header = head.rows.iter().take(Head::HEADER_ROWS).enumerate().find_map(header);
        let (above, first_line, width, columns) = header.unwrap_or((0, head.rows[0].line, 2, [0, 1]));
        notes.extend(table.title_note(above));
        let (mut skipped, mut has_pairs) = (Cases::default(), false);
        table.for_each(first_line, |row| {
            if row.width() > width {
                let problem = Problem::new(format!("this row has {} cells, and not {width}", row.width()));
                return Err(row.blame(width, problem.help(&form)));
            }
            match add(row.name(columns[0]), row.name(columns[1])) {
                true => has_pairs = true,
                false => skipped.add(|| format!("{}:{}", input.name(), row.line)),
            }
            Ok(())
        })?;
        notes.extend(skipped.note(Remark::HalfPair));
        if has_pairs { Ok(()) } else { Err(Problem::new("the file has no pairs of words").help(&form)) }
    };
    read().map_err(|problem| problem.in_file(input.name()))
}
