//! Lists and matrices as Python, NumPy and R print them, rewritten as plain tables.

use super::{Input, write_csv_row};
use crate::problem::Result;

/// The table that was printed, or the input as it is if it is no such print.
pub fn as_table(input: Input) -> Result<Input> {
    let Some(first) = input.blocks()?.next().transpose()? else { return Ok(input) };
    let line = first.text()?.trim_start().lines().next().unwrap_or_default();
    let second = first.text()?.trim_start().lines().nth(1).unwrap_or_default();
    let rewrite: fn(&str) -> Option<String> = match line {
        _ if line.starts_with("[,1]") || second.trim_start().starts_with("[1,]") => r_matrix,
        _ if line.starts_with("[1] ") && !line.ends_with(']') => r_vector,
        _ if line.split_once('[').is_some_and(|(before, _)| is_preamble(before)) => lists,
        _ if line.split_once('(').is_some_and(|(before, _)| is_before_tuple(before)) => tuple,
        _ => return Ok(input),
    };
    Ok(rewrite(&input.text()?).map_or(input.clone(), |table| Input::from_text(input.name(), &table)))
}

/// What may stand before a list: nothing, `P =`, `array(`, or both.
fn is_preamble(text: &str) -> bool {
    let call = text.rsplit('=').next().unwrap_or_default().trim();
    call.is_empty() || call.ends_with("array(") || call.ends_with("matrix(")
}

fn is_before_tuple(text: &str) -> bool {
    matches!(text.rsplit(['=', '-']).next().unwrap_or_default().trim(), "" | "c")
}

/// R's `c(1, 2, 1)` or a tuple of Python, if it is all that there is. `(0, 1)` may be the name of a cell.
fn tuple(text: &str) -> Option<String> {
    let list =
        text.split_once('(')?.1.trim_end().strip_suffix(')').filter(|list| !list.contains(['(', ')']))?;
    let mut table = Vec::new();
    write_items(&mut table, list)?;
    String::from_utf8(table).ok()
}

/// A row for each innermost list, on the line where it begins unless an earlier one is there.
fn lists(text: &str) -> Option<String> {
    let (mut table, mut rest, mut lines_owed) = (Vec::new(), text, 0);
    while let Some((before, after)) = rest.split_once(']') {
        let (outside, list) = before.rsplit_once('[').map_or((before, None), |(a, b)| (a, Some(b)));
        let between = outside.trim_matches(|letter: char| letter.is_whitespace() || "[,)".contains(letter));
        if !is_preamble(between) {
            return None;
        }
        lines_owed += outside.matches('\n').count() as isize;
        if let Some(list) = list {
            table.extend(std::iter::repeat_n(b'\n', lines_owed.max(0) as usize));
            lines_owed = lines_owed.min(0) + list.matches('\n').count() as isize - 1;
            write_items(&mut table, list)?;
        }
        rest = after;
    }
    let end = rest.trim_matches(|letter: char| letter.is_whitespace() || ",)".contains(letter));
    (end.is_empty() || end.starts_with("dtype=")).then(|| String::from_utf8(table).ok())?
}

/// Items stand between commas, or in NumPy's print between spaces. Either may be inside quotation marks.
fn write_items(table: &mut Vec<u8>, list: &str) -> Option<()> {
    let mut quote = None;
    let ends_item = |letter: char| {
        match quote {
            None if letter == '\'' || letter == '"' => quote = Some(letter),
            Some(open) if letter == open => quote = None,
            _ => {}
        }
        quote.is_none() && (letter == ',' || letter.is_whitespace())
    };
    let written: Vec<&str> = list.split(ends_item).filter(|item| !item.is_empty()).collect();
    write_csv_row(table, written.into_iter().map(python_value)).ok()
}

/// A value without the `np.float64(...)` or the quotation marks around it. `None` and `nan` are nothing.
pub fn python_value(text: &str) -> &str {
    let inner = text.strip_prefix("np.").and_then(|call| call.split_once('(')?.1.strip_suffix(')'));
    let text = inner.unwrap_or(text);
    let unquoted = |mark| text.strip_prefix(mark)?.strip_suffix(mark);
    unquoted('\'').or_else(|| unquoted('"')).unwrap_or(if matches!(text, "None" | "nan") { "" } else { text })
}

/// R begins each line of a vector with the place of its first item.
fn r_vector(text: &str) -> Option<String> {
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("Levels:"));
    let items = lines.map(|line| Some(line.trim_start().strip_prefix('[')?.split_once(']')?.1));
    items.collect()
}

/// R prints a wide matrix in blocks of columns, one below another, each with all the rows' labels.
fn r_matrix(text: &str) -> Option<String> {
    let lines: Vec<Vec<&str>> = text.lines().map(|line| line.split_whitespace().collect()).collect();
    let lines: Vec<&Vec<&str>> = lines.iter().filter(|cells| !cells.is_empty()).collect();
    let first_label = lines.get(1)?[0];
    let height =
        (3..lines.len()).find(|&line| lines[line][0] == first_label).map_or(lines.len(), |line| line - 1);
    let row = |line: usize| {
        let later = lines[line..].iter().step_by(height).skip(1);
        let cells = lines[line].iter().chain(later.flat_map(|cells| &cells[usize::from(line > 0)..]));
        cells.map(|cell| cell.trim_matches(['[', ',', ']'])).collect::<Vec<_>>().join(" ") + "\n"
    };
    Some((0..height).map(row).collect())
}
