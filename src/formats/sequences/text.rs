//! Observations with no named columns: a sequence a line, one item a line, or letters.

use std::collections::{HashMap, HashSet};

use super::Vocabulary;
use super::items::find;
use super::lines::{self, Cut, Kind, Lines, MARKS, has_arrow};
use crate::chain::Names;
use crate::formats::table::{Comments, Head, Row, Separator, Table, headings};
use crate::formats::{Gaps, Note, ReadAs, Reading, Settings, is_fractional, is_missing_mark, looks_numeric};
use crate::problem::{Problem, Result};

const MOST_WORDS_IN_A_NAME: usize = 5;

/// `table` is cut at commas, semicolons and tabs.
pub fn choose(
    table: &Table,
    settings: &Settings,
    vocabulary: Vocabulary,
    notes: &mut Vec<Note>,
) -> Result<Lines> {
    let table = &with_comments(table, vocabulary, notes)?;
    let head = table.head()?;
    if let [only] = &head.rows[..]
        && settings.header != Some(false)
        && is_header_alone(&only.names())
    {
        return Err(only.blame_all(Problem::new("the file has a header, and no rows below it")));
    }
    let strays = stray_lines(table, &head, vocabulary)?;
    // A title of one word is told from a header by the empty line below it.
    let is_title =
        |place: usize| words(&head.rows[place]).len() > 1 || head.rows[place + 1].blank_lines_above > 0;
    let skipped = match settings.header {
        Some(false) => 0,
        Some(true) if strays == 0 => 1.min(head.rows.len() - 1),
        _ => (0..strays).find(|&place| !is_title(place)).map_or(strays, |header| header + 1),
    };
    let (body, table) = (&head.rows[skipped..], table.without_margin(&head.rows[skipped..]));
    let is_headed = skipped > 0 && is_heading(head.rows[skipped - 1].cell(0));
    let rows = &table.head()?.rows[skipped..];
    let layout = match settings.read_as {
        Some(layout) => layout,
        None if is_headed
            && is_one_cell(rows)
            && are_names(rows)
            && rows.iter().any(|row| words(row).len() > 1) =>
        {
            ReadAs::Column
        }
        None if may_have_decimal_commas(rows, vocabulary) => return Err(comma_is_unclear(&rows[0])),
        None if matches!(vocabulary, Vocabulary::Measurements) => {
            if rows.iter().all(|row| words(row).len() == 1) { ReadAs::Column } else { ReadAs::Lines }
        }
        None => only_fit(&table, rows, vocabulary.known())?,
    };
    let is_settled = settings.header.is_some() || vocabulary.known().is_some() || is_headed;
    if skipped > 0 && layout != ReadAs::Column && !is_settled {
        let problem =
            Problem::new("the words of this line never come again, so it may be a title or a sequence");
        return Err(head.rows[0].blame_all(problem).readings([
            Reading::new("a title or a header, which is left out").header(true),
            Reading::new("a sequence like the others").header(false),
        ]));
    }
    let usable = &["gaps", "read-as", "header"][usize::from(layout != ReadAs::Column)..];
    settings.allow_only(usable, &[], "observations that are not in a table")?;
    notes.extend((skipped > 0 && !(is_headed && skipped == 1)).then_some(Note::SkippedTitle(skipped)));
    notes.extend((layout == ReadAs::Letters && settings.read_as.is_none()).then_some(Note::Letters));
    let (table, cut, kind, columns) = match layout {
        ReadAs::Column => {
            let is_double_spaced = body.len() > 2 && body[1..].iter().all(|row| row.blank_lines_above > 0);
            let counts_blank_lines = !is_double_spaced && settings.gaps != Some(Gaps::Ignore);
            let table = if have_one_comma(rows) {
                table.with_separator(Separator::Mark(b';'))
            } else {
                table.clone()
            };
            (table, Cut::Whole, Kind::Down { counts_blank_lines }, 0..1)
        }
        ReadAs::Letters => (table.clone(), Cut::Letters, Kind::Across, 0..usize::MAX),
        _ => {
            let (table, cut) = separated(&table, rows)?;
            (table, cut, Kind::Across, 0..usize::MAX)
        }
    };
    Ok(Lines { table, first_line: body[0].line, columns, cut, kind, group: None })
}

/// A line that begins `# ` is a comment, unless the model has an item `#`.
fn with_comments(table: &Table, vocabulary: Vocabulary, notes: &mut Vec<Note>) -> Result<Table> {
    let whole = table.clone().with_comments(Comments::None);
    if vocabulary.known().is_some_and(|names| names.find("#").or(names.find("%")).is_some()) {
        return Ok(whole);
    }
    let is_mark = |word: &&str| matches!(*word, "#" | "%");
    let Ok(head) = whole.head() else { return Ok(table.clone()) };
    let (comments, data): (Vec<&Row>, Vec<&Row>) =
        head.rows.iter().partition(|row| row.is_comment(Comments::Spaced));
    let Some(first) = comments.first() else { return Ok(table.clone()) };
    if data.iter().any(|row| words(row).iter().any(is_mark)) {
        let problem =
            Problem::new("this line may be a comment or a sequence, since its mark is also an item");
        return Err(
            first.blame_all(problem.help("remove the line, or put its first item in quotation marks"))
        );
    }
    notes.push(Note::Comments { line: first.line, count: comments.len() });
    Ok(table.clone())
}

/// What would be a line's items, if it were a sequence.
fn words<'r>(row: &'r Row) -> Vec<&'r str> {
    let is_whole = row.is_divided() || row.is_quoted(0);
    let cut = |cell: &str| match cell {
        _ if has_arrow(cell) => Cut::Arrows,
        _ if is_whole => Cut::Whole,
        _ => Cut::Words,
    };
    row.cells.iter().flat_map(|cell| cut(cell).apply(cell)).filter(|word| !word.is_empty()).collect()
}

fn letters<'r>(row: &'r Row) -> Vec<&'r str> {
    Cut::Letters.apply(row.cell(0))
}

fn is_header_alone(names: &[String]) -> bool {
    let is_named = names
        .first()
        .is_some_and(|first| headings::is_id(first) || is_heading(first) || headings::is_time(first));
    let are_distinct = HashSet::<&String>::from_iter(names).len() == names.len();
    are_distinct && (is_named || headings::ends(names).is_some_and(|(_, is_certain)| is_certain))
}

fn is_heading(cell: &str) -> bool {
    ["state", "observation", "symbol", "sequence"].contains(&headings::plain(cell).trim_end_matches('s'))
}

/// How many lines at the top are mostly words that never come again, above items that do. A model's
/// names settle it: such a line has none of them, and nothing like one.
fn stray_lines(table: &Table, head: &Head, vocabulary: Vocabulary) -> Result<usize> {
    let top = &head.rows[..(head.rows.len() - 1).min(Head::HEADER_ROWS)];
    if let Some(names) = vocabulary.known() {
        return Ok(top.iter().take_while(|row| is_foreign(row, names)).count());
    }
    let later = &head.rows[head.rows.len() / 2..];
    let is_one_word = later.iter().all(|row| words(row).len() == 1);
    match if is_one_word && are_spelled(later) { 0 } else { rare_lines(table, head, top, false)? } {
        0 if is_one_word => rare_lines(table, head, top, true),
        count => Ok(count),
    }
}

/// As [`stray_lines`] among the `top` rows with no model, by their words or else `by_letters`.
fn rare_lines(table: &Table, head: &Head, top: &[Row], by_letters: bool) -> Result<usize> {
    let (later, items) = (&head.rows[head.rows.len() / 2..], if by_letters { letters } else { words });
    let is_numbers = later.iter().all(|row| words(row).iter().all(|word| looks_numeric(word)));
    let has_numbers = later.iter().any(|row| words(row).iter().any(|word| looks_numeric(word)));
    let mut count = 0;
    for row in top {
        let (own, mut counts) = (items(row), HashMap::new());
        own.iter().for_each(|&word| *counts.entry(word).or_insert(0) += 1);
        // A rare number among numbers is only a rare state.
        let is_word = |word: &&str| {
            (by_letters || counts[word] == 1)
                && !(has_numbers && looks_numeric(word))
                && !is_missing_mark(word)
        };
        let rare: HashSet<&str> = own.iter().copied().filter(is_word).collect();
        let to_spare = rare.len().saturating_sub(own.len() / 2);
        if to_spare == 0 || table.has_again(row.line + 1, rare, to_spare, items)? {
            break;
        }
        count += 1;
    }
    let mut seen = HashSet::new();
    let has_repeats = || head.rows[count..].iter().flat_map(items).any(|word| !seen.insert(word));
    let is_above_data = count > 0 && (is_numbers || !head.is_complete || { has_repeats }());
    // Where every first line is so, the items are merely many.
    Ok(if !is_above_data {
        0
    } else if count == Head::HEADER_ROWS {
        1
    } else {
        count
    })
}

fn is_foreign(row: &Row, names: &Names) -> bool {
    let is_name = |word: &str| find(names, word).is_some() || is_missing_mark(word);
    let is_spelled = |word: &str| {
        2 * Cut::Letters.apply(word).into_iter().filter(|letter| is_name(letter)).count()
            > word.chars().count()
    };
    let is_near = |word: &str| Problem::unknown("", word, names.iter()).has_suggestion();
    let words = words(row);
    let own =
        words.iter().take(100).filter(|word| is_name(word) || is_spelled(word) || is_near(word)).count();
    let is_numbers = words.iter().all(|word| looks_numeric(word))
        && names.iter().take(100).any(|name| looks_numeric(&name));
    !is_name(row.name(0))
        && !is_numbers
        && 2 * own < words.len().min(100)
        && split_mark(std::slice::from_ref(row)).is_none_or(|mark| !row.cell(0).split(mark).any(is_name))
}

fn is_decimal(cell: &str) -> bool {
    is_fractional(cell) || (looks_numeric(cell) && cell.contains('.'))
}

/// Whether every line is a number, and some are written as `4,165` is.
fn have_one_comma(rows: &[Row]) -> bool {
    let is_number =
        |row: &Row| row.width() <= 2 && looks_numeric(&row.names().join(",")) || row.is_missing_mark(0);
    rows.iter().all(is_number) && rows.iter().any(|row| row.width() == 2)
}

/// Decimals take many more values than the whole parts before them, and the second items of pairs do not.
fn may_have_decimal_commas(rows: &[Row], vocabulary: Vocabulary) -> bool {
    let values = |column: usize| rows.iter().map(|row| row.cell(column)).collect::<HashSet<_>>().len();
    have_one_comma(rows)
        && (matches!(vocabulary, Vocabulary::Measurements)
            || vocabulary.known().is_none() && values(1) > 3 * values(0))
}

fn comma_is_unclear(row: &Row) -> Problem {
    row.blame_all(Problem::new("this comma may mark decimals, or stand between two items")).readings([
        Reading::new("one sequence, with a number on each line").read_as(ReadAs::Column),
        Reading::new("a sequence of two on each line").read_as(ReadAs::Lines),
    ])
}

fn is_one_cell(rows: &[Row]) -> bool {
    rows.iter().all(|row| row.width() == 1 && !has_arrow(row.cell(0)))
}

/// Whether each line could be one name: it is short, and has no word twice.
fn are_names(rows: &[Row]) -> bool {
    let is_name = |words: Vec<&str>| {
        words.len() <= MOST_WORDS_IN_A_NAME && HashSet::<&&str>::from_iter(&words).len() == words.len()
    };
    rows.iter().all(|row| is_name(words(row))) && !are_spelled(rows) && split_mark(rows).is_none()
}

/// Whether most lines are long runs of a few letters, as `HHTHTTTHHT` is.
fn are_spelled(rows: &[Row]) -> bool {
    let is_spelled = |row: &&Row| {
        let letters = letters(row);
        letters.len() >= 10
            && letters.len() >= 2 * HashSet::<&&str>::from_iter(&letters).len()
            && !is_decimal(row.cell(0))
    };
    2 * rows.iter().filter(is_spelled).count() > rows.len()
}

fn split_mark(rows: &[Row]) -> Option<char> {
    lines::split_mark(rows.iter().map(|row| row.cell(0)))
}

/// Whether most lines differ, though they are spelled with a handful of letters, as `HHTH` and `THTT` are.
fn are_short_runs(rows: &[Row]) -> bool {
    let alphabet: HashSet<&str> = rows.iter().flat_map(letters).collect();
    let distinct: HashSet<&str> = rows.iter().map(|row| row.cell(0)).collect();
    alphabet.len() <= 4 && 2 * distinct.len() > rows.len() && distinct.iter().any(|line| line.len() > 3)
}

/// The one layout that fits some `rows`, which are the first of `table`.
fn only_fit(table: &Table, rows: &[Row], known: Option<&Names>) -> Result<ReadAs> {
    if !is_one_cell(rows) {
        return Ok(ReadAs::Lines);
    }
    let has_spaces = rows.iter().any(|row| words(row).len() > 1);
    if let Some(names) = known {
        let are_whole =
            rows.iter().filter(|row| find(names, row.name(0)).is_some() || row.is_missing_mark(0)).count();
        let is_letters = names.iter().take(1_000).all(|name| name.chars().count() == 1);
        let is_column = are_whole == rows.len()
            || (2 * are_whole > rows.len()
                && !has_spaces
                && !(is_letters && rows.iter().any(|row| letters(row).len() > 1)));
        return Ok(if is_column { ReadAs::Column } else { ReadAs::Lines });
    }
    let mut seen = HashSet::new();
    let repeats =
        table.find(rows[0].line, |row| Ok((!seen.insert(row.cell(0).to_owned())).then_some(())))?.is_some();
    let fits: &[ReadAs] = match has_spaces {
        true if !repeats || !are_names(rows) => &[ReadAs::Lines],
        true => spaced_fits(rows),
        false
            if rows.iter().any(|row| is_decimal(row.cell(0)))
                && rows.iter().all(|row| looks_numeric(row.cell(0)) || row.is_missing_mark(0)) =>
        {
            &[ReadAs::Column]
        }
        false if rows.iter().all(|row| letters(row).len() == 1) => &[ReadAs::Column],
        false if split_mark(rows).is_some() || (!repeats && first_mark(rows).is_some()) => {
            &[ReadAs::Lines, ReadAs::Column, ReadAs::Letters]
        }
        false if repeats && !are_spelled(rows) && !are_short_runs(rows) => &[ReadAs::Column],
        false if !repeats && are_few_letters(rows) => &[ReadAs::Letters],
        false => &[ReadAs::Column, ReadAs::Letters],
    };
    let reading = |&layout: &ReadAs| {
        let meaning = match layout {
            ReadAs::Column => "one sequence, in which each line is an item".to_owned(),
            ReadAs::Letters => "a sequence a line, in which each letter is an item".to_owned(),
            _ => format!(
                "a sequence a line, with `{}` between its items",
                first_mark(rows).filter(|_| !has_spaces).unwrap_or(' ')
            ),
        };
        Reading::new(meaning).read_as(layout)
    };
    match fits {
        [only] => Ok(*only),
        _ => Err(rows[0]
            .blame_all(Problem::new("each line may be one item, or a sequence of them"))
            .readings(fits.iter().map(reading))),
    }
}

/// For short lines that repeat, some with spaces. The words of names stay in their places: one that ends
/// `light rain` does not begin another name. A word that stands alone and nowhere else is a name too.
fn spaced_fits(rows: &[Row]) -> &'static [ReadAs] {
    let (alone, longer): (Vec<Vec<&str>>, Vec<_>) =
        rows.iter().map(words).partition(|words| words.len() == 1);
    let lasts: HashSet<&str> = longer.iter().map(|words| words[words.len() - 1]).collect();
    let inner: HashSet<&str> = longer.iter().flatten().copied().collect();
    match (alone.is_empty(), alone.iter().any(|words| inner.contains(words[0]))) {
        (false, false) => &[ReadAs::Column],
        (true, _) if longer.iter().any(|words| lasts.contains(words[0])) => &[ReadAs::Lines],
        _ => &[ReadAs::Lines, ReadAs::Column],
    }
}

/// Whether the letters come twice each, on average.
fn are_few_letters(rows: &[Row]) -> bool {
    let all: Vec<&str> = rows.iter().flat_map(letters).collect();
    all.len() >= 2 * HashSet::<&&str>::from_iter(&all).len() || rows.len() == 1
}

fn first_mark(rows: &[Row]) -> Option<char> {
    let is_inside = |mark: &char| rows.iter().any(|row| row.cell(0).trim_matches(*mark).contains(*mark));
    split_mark(rows).or_else(|| MARKS.into_iter().find(is_inside))
}

/// The table to read sequences across, and how to cut its cells.
fn separated(table: &Table, rows: &[Row]) -> Result<(Table, Cut)> {
    let cells = || rows.iter().flat_map(|row| &row.cells);
    if cells().any(|cell| has_arrow(cell)) {
        return Ok((table.clone(), Cut::Arrows));
    }
    if !rows.iter().any(Row::is_divided) {
        let mark = first_mark(rows).filter(|_| {
            rows.iter().all(|row| words(row).len() == 1)
                && !rows.iter().any(|row| row.cell(0).contains("\" "))
        });
        return Ok(mark.map_or_else(
            || (table.with_separator(Separator::Blanks), Cut::Words),
            |mark| (table.clone(), Cut::Mark(mark)),
        ));
    }
    // In `1,5 2,25`, the commas are decimal.
    for separator in [Separator::Mark(b';'), Separator::Blanks] {
        let other = table.with_separator(separator);
        let is_numbers = |row: &Row| row.cells.iter().all(|cell| looks_numeric(cell) && !cell.ends_with(','));
        let fits = |head: Head| {
            head.rows
                .iter()
                .filter(|row| row.line >= rows[0].line)
                .all(|row| row.cells.len() > 1 && is_numbers(row))
        };
        if other.head().is_ok_and(fits) {
            return Ok((other, Cut::Whole));
        }
    }
    // Someone who types some lines with commas and some without uses no names with spaces.
    let items: HashSet<&str> = rows.iter().filter(|row| row.is_divided()).flat_map(words).collect();
    let is_mixed =
        cells().any(|cell| cell.contains(' ') && cell.split_whitespace().all(|word| items.contains(word)));
    let has_spaced_names = items
        .iter()
        .any(|item| item.contains(' ') && !item.split_whitespace().all(|word| items.contains(word)));
    Ok((table.clone(), if is_mixed && !has_spaced_names { Cut::Words } else { Cut::Whole }))
}
