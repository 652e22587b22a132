//! What has been typed into rows of probabilities, so that it stays as it was typed.

use crate::formats::Literal;
use crate::scenario::edit::Cell;

#[derive(Default)]
pub struct Typing {
    /// The oldest first, and each cell once.
    entries: Vec<(Cell, String)>,
    /// How many of the last entries were typed in one pass along one row.
    in_pass: usize,
}

fn are_in_one_row(one: Cell, other: Cell) -> bool {
    (one.part, one.row) == (other.part, other.row)
}

impl Typing {
    pub fn entries(&self) -> &[(Cell, String)] {
        &self.entries
    }

    fn pass(&self) -> &[(Cell, String)] {
        &self.entries[self.entries.len() - self.in_pass..]
    }

    pub fn add(&mut self, cell: Cell, text: String) {
        if cell.part.has_chances() {
            let goes_on =
                self.pass().iter().all(|(earlier, _)| are_in_one_row(*earlier, cell) && *earlier != cell);
            self.in_pass = if goes_on { self.in_pass + 1 } else { 1 };
            self.entries.retain(|(earlier, _)| *earlier != cell);
            self.entries.push((cell, text));
        }
    }

    /// Called for any edit other than typing a number, which shows that the user has finished the row.
    pub fn end_pass(&mut self) {
        self.in_pass = 0;
    }

    /// Whether the user is still filling in the row under the `cursor`: of its `length` entries at least
    /// two are not typed, and those that are typed sum to less than 1.
    pub fn is_midway(&self, cursor: Cell, length: usize) -> bool {
        let sum: f64 =
            self.pass().iter().filter_map(|(_, text)| Some(Literal::<f64>::parse(text).ok()?.value)).sum();
        self.pass().last().is_some_and(|(last, _)| are_in_one_row(*last, cursor))
            && self.in_pass + 2 <= length
            && sum < 1.0 - 1e-9
    }
}
