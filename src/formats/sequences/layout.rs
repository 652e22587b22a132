//! Which layout a file of observations has.
//!
//! FASTA shows itself. A header that names columns makes a table, whose [roles](super::roles) decide
//! between long, wide and pairs. So does a column of labels, such as ids or dates. All else is [text](super::text).

use std::collections::HashSet;

use super::lines::{Lines, has_arrow, is_fasta};
use super::long::Long;
use super::roles::{self, Columns};
use super::times::is_date;
use super::{Vocabulary, items, misfits, text};
use crate::formats::table::{Comments, Dialect, Head, Row, Separator, Table, headings};
use crate::formats::{Input, Note, ReadAs, Role, Settings, edge_list, looks_numeric};
use crate::problem::Result;

pub enum Layout {
    Fasta(Input),
    Lines(Lines),
    Long(Long),
    Pairs(Table),
}

pub fn choose(
    input: &Input,
    settings: &Settings,
    vocabulary: Vocabulary,
    notes: &mut Vec<Note>,
) -> Result<Layout> {
    let plain =
        Table::with_dialect(input, Dialect::plain(Separator::Punctuation))?.with_comments(Comments::Spaced);
    let plain = plain.with_short_head()?;
    if matches!(settings.read_as, None | Some(ReadAs::Letters)) && is_fasta(plain.opening()?) {
        settings.allow_only(&["read-as"], &[], "FASTA")?;
        return Ok(Layout::Fasta(input.clone()));
    }
    misfits::refuse(&plain, settings)?;
    let is_said_to_be_table = !settings.columns.0.is_empty()
        || matches!(settings.read_as, Some(ReadAs::Long | ReadAs::Wide | ReadAs::Pairs));
    let may_be_table = settings.read_as.is_none() && plain.opening()?.trim().contains(['\n', '\r']);
    // The starts of very long lines are enough to show that they are no table.
    let start_is_table =
        || as_table(plain.clone().with_own_dialect()?, settings, false, vocabulary, &mut Vec::new());
    let may_be_table = may_be_table && !(plain.has_short_head() && matches!(start_is_table(), Ok(None)));
    if (is_said_to_be_table || may_be_table)
        && let Some(layout) = as_table(Table::open(input)?, settings, is_said_to_be_table, vocabulary, notes)?
    {
        return Ok(layout);
    }
    text::choose(&plain, settings, vocabulary, notes).map(Layout::Lines)
}

/// `None` unless it `is_table` by the user's word, by its header, or by a column of labels.
fn as_table(
    table: Table,
    settings: &Settings,
    is_table: bool,
    vocabulary: Vocabulary,
    notes: &mut Vec<Note>,
) -> Result<Option<Layout>> {
    let mut table = table.with_comments(Comments::Spaced);
    // In `full time->part time`, the spaces are inside names.
    let has_spaced_names =
        |head: Head| head.rows.iter().any(|row| row.cells.iter().rev().skip(1).any(|cell| has_arrow(cell)));
    if !is_table && table.head().ok().is_none_or(|head| table.is_cut_at_blanks() && has_spaced_names(head)) {
        return Ok(None);
    }
    let names_ends = |head: Head| {
        let header =
            edge_list::named_header(&head, &Settings { header: settings.header, ..Settings::default() });
        header.is_some_and(|header| {
            headings::ends(&head.rows[header].names()).is_some_and(|(_, is_certain)| is_certain)
                && is_fresh(&head.rows[header..])
        })
    };
    let is_for_pairs = Role::OF_EDGES.iter().any(|&role| settings.columns.get(role).is_some());
    if settings
        .read_as
        .map_or_else(|| is_for_pairs || table.head().is_ok_and(names_ends), |layout| layout == ReadAs::Pairs)
    {
        return Ok(Some(Layout::Pairs(table)));
    }
    // Columns that are given by number are counted as the user sees them.
    let is_numbered =
        settings.header != Some(false) && settings.columns.0.is_empty() && table.drop_row_numbers(1)?;
    let head = table.head()?;
    let known =
        head.header_with(&settings.columns).or_else(|| known_header(&head)).or(is_numbered.then_some(0));
    let header = match (settings.header, known) {
        (Some(false), _) => None,
        (_, Some(known)) => Some(known),
        (Some(true), None) => Some(0),
        (None, None) => {
            (head.rows.len() > 1 && is_fresh(&head.rows) && could_name_columns(&head.rows)).then_some(0)
        }
    };
    let body = &head.rows[header.map_or(0, |header| header + 1)..];
    let is_known = known.is_some() && header.is_some();
    if !(is_table || is_known || has_labels(body, header.is_some(), vocabulary)) {
        return Ok(None);
    }
    let columns = Columns::new(&head, header, settings, vocabulary);
    let layout = roles::choose(&table, &columns)?;
    notes.extend(is_numbered.then_some(Note::RowNumbers));
    notes.extend(table.title_note(header.map_or(0, |header| header + usize::from(!is_known))));
    Ok(Some(layout))
}

/// The first row of several names, some of which walklab knows, with only titles above it.
fn known_header(head: &Head) -> Option<usize> {
    let is_header = |place: &usize| {
        let (rows, names) = (&head.rows[*place..], head.rows[*place].names());
        let below = cells_below(rows);
        let is_new = |name: &String| !below.contains(&**name);
        let is_role = |name: &String| {
            let is_known = headings::is_id(name)
                || headings::is_time(name)
                || ["state", "observation"].contains(&&*headings::plain(name));
            is_known && is_new(name)
        };
        let has_corner = names.first().is_some_and(String::is_empty)
            && rows[1..].iter().all(|row| !row.cell(0).is_empty());
        let has_series_after_label = names.len() > 2
            && roles::is_series(&names[1..])
            && !roles::is_series(&names)
            && names.iter().all(is_new);
        let is_named = names.iter().any(is_role)
            || has_corner
            || roles::is_series_of_times(&names)
            || has_series_after_label;
        let is_numbers = !has_words(&rows[0]) && !has_corner;
        names.len() > 1
            && rows.len() > 1
            && is_named
            && is_fresh(rows)
            && !(is_numbers && rows[1..].iter().any(|row| row.width() != names.len()))
            && rows[1..].iter().filter(|row| row.width() > names.len()).count() * 2 < rows.len() - 1
    };
    let titles = (0..head.rows.len().min(Head::HEADER_ROWS))
        .take_while(|&place| is_fresh(&head.rows[place..]))
        .count();
    (0..titles).find(is_header)
}

/// Whether the first of some `rows` has words, begins unlike the second, and has no numbers but rising ones.
fn could_name_columns(rows: &[Row]) -> bool {
    let numbers: Vec<f64> = rows[0].cells.iter().filter_map(|cell| cell.parse().ok()).collect();
    let stem = |row: &Row| headings::stem(row.cell(0));
    has_words(&rows[0])
        && (rows[0].cell(0).is_empty() || stem(&rows[0]) != stem(&rows[1]))
        && numbers.len() != 1
        && numbers.is_sorted_by(|number, next| number < next)
}

fn has_words(row: &Row) -> bool {
    row.cells.iter().any(|cell| !cell.is_empty() && !looks_numeric(cell))
}

/// The cells below the first of some `rows`, other than in a copy of that row.
fn cells_below<'r>(rows: &'r [Row]) -> HashSet<&'r str> {
    rows[1..]
        .iter()
        .filter(|row| row.cells != rows[0].cells)
        .flat_map(|row| &row.cells)
        .map(|cell| &**cell)
        .collect()
}

/// Whether most cells of the first of some `rows` are nowhere below it.
/// Beside words, numbers do not count: columns may be numbered as states are.
fn is_fresh(rows: &[Row]) -> bool {
    let below = cells_below(rows);
    let skips_numbers = has_words(&rows[0]) || rows[0].cell(0).is_empty();
    let own: Vec<&str> = rows[0]
        .cells
        .iter()
        .map(|cell| &**cell)
        .filter(|cell| !(cell.is_empty() || (skips_numbers && looks_numeric(cell))))
        .collect();
    let fresh: HashSet<&str> = own.iter().copied().filter(|cell| !below.contains(cell)).collect();
    2 * fresh.len() > own.len() || own.is_empty()
}

/// Whether some column holds no items: it is dates, or it counts, or it is the first and has values of its own.
fn has_labels(rows: &[Row], is_headed: bool, vocabulary: Vocabulary) -> bool {
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    let are_all_names = vocabulary.known().is_some_and(|names| {
        rows.iter().all(|row| (0..row.width()).all(|column| items::find(names, row.name(column)).is_some()))
    });
    if width < 2 || rows.len() < 2 || are_all_names {
        return false;
    }
    let is_dates = |column: usize| rows.iter().all(|row| is_date(row.cell(column)));
    let counts = |column: usize| {
        let number = |row: &Row| row.cell(column).parse::<i64>().ok();
        let steps = rows.windows(2).filter(|pair| {
            number(&pair[0])
                .and_then(|last| last.checked_add(1))
                .is_some_and(|next| number(&pair[1]) == Some(next))
        });
        rows.len() > if is_headed { 2 } else { 4 } && 4 * steps.count() >= 3 * (rows.len() - 1)
    };
    let firsts: HashSet<&str> = rows.iter().map(|row| row.cell(0)).collect();
    let others: Vec<&str> = rows
        .iter()
        .flat_map(|row| &row.cells[1..])
        .map(|cell| &**cell)
        .filter(|cell| !cell.is_empty())
        .collect();
    let distinct: HashSet<&str> = others.iter().copied().collect();
    let stands_apart = rows.len() > 2
        && firsts.len() > 1
        && firsts.is_disjoint(&distinct)
        && 2 * distinct.len() <= others.len()
        && !others.contains(&">")
        && !others.contains(&"->")
        && !others.contains(&"→");
    stands_apart || (0..width.min(4)).any(|column| is_dates(column) || counts(column))
}
