//! A list of rows, whose columns stay lined up if they were.

use toml_edit::{Array, Item, Value};

use super::amounts::Amount;
use super::layout::{self, after, bare, before};

/// Changes the rows, and lines their columns up again if the author had.
pub fn edit(matrix: &mut Item, change: impl FnOnce(&mut Array)) {
    let Some(rows) = matrix.as_array_mut() else { return };
    let was_aligned = is_aligned(rows);
    change(rows);
    if was_aligned {
        align(rows);
    }
}

pub fn set(rows: &mut Array, row: usize, column: usize, amount: &Amount) {
    let entry = rows.get_mut(row).and_then(Value::as_array_mut).and_then(|row| row.get_mut(column));
    if let Some(entry) = entry.filter(|entry| layout::name_of(entry) != amount.text) {
        layout::replace(entry, amount.to_value());
    }
}

pub fn push_row(rows: &mut Array, amounts: impl Iterator<Item = Amount>) {
    let mut row = Array::new();
    for amount in amounts {
        row.push_formatted(amount.to_value().decorated(if row.is_empty() { "" } else { " " }, ""));
    }
    layout::push(rows, row.into());
}

pub fn each_row(rows: &mut Array) -> impl Iterator<Item = &mut Array> {
    rows.iter_mut().filter_map(Value::as_array_mut)
}

/// Whether each row is one line, with its entries starting under those of the row above.
fn is_aligned(rows: &Array) -> bool {
    let starts = |row: &Value| -> Option<Vec<usize>> {
        let mut used = 0;
        let start = |entry: &Value| {
            let start = used + before(entry.decor()).len();
            used = start + bare(entry).len() + after(entry.decor()).len();
            start
        };
        Some(row.as_array().filter(|_| !bare(row).contains('\n'))?.iter().map(start).collect())
    };
    let Some(first) = rows.get(0).and_then(starts) else { return false };
    rows.iter().skip(1).all(|row| before(row.decor()).contains('\n') && starts(row).as_ref() == Some(&first))
}

fn align(rows: &mut Array) {
    let mut widths: Vec<usize> = Vec::new();
    for row in each_row(rows) {
        widths.resize(widths.len().max(row.len()), 0);
        widths.iter_mut().zip(row.iter()).for_each(|(width, entry)| *width = bare(entry).len().max(*width));
    }
    for row in each_row(rows) {
        let mut gap = 0;
        for (entry, width) in row.iter_mut().zip(&widths) {
            *entry.decor_mut() = toml_edit::Decor::new(" ".repeat(gap), "");
            gap = width - bare(entry).len() + 1;
        }
        row.set_trailing(" ".repeat(gap.saturating_sub(1)));
    }
}
