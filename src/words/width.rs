//! How many terminal columns a text takes.

use ratatui::buffer::CellWidth;
use unicode_segmentation::UnicodeSegmentation;

pub trait Width {
    fn width(&self) -> usize;
}

/// As ratatui's buffer counts: unlike Unicode's tables, it gives a half-width voicing mark (`ﾞ`) a column.
impl Width for str {
    fn width(&self) -> usize {
        if self.is_ascii() {
            return self.len();
        }
        let letters = self.graphemes(true).filter(|letter| !letter.contains(char::is_control));
        letters.map(|letter| usize::from(letter.cell_width())).sum()
    }
}
