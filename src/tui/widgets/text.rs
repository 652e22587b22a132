//! Text, measured in terminal cells.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::problem::printable;
use crate::tui::theme;

/// `text`, ending in `…` if it is wider than `width`.
pub fn clipped(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 0;
    let fitting = text.graphemes(true).take_while(|letter| {
        used += letter.width();
        used < width
    });
    fitting.chain((width > 0).then_some("…")).collect()
}

/// Half-width kana's voicing marks take a column each. Ratatui 0.30 counts each twice, with unicode-width 0.2.3.
pub const VOICING_MARKS: [char; 2] = ['ﾞ', 'ﾟ'];

/// Writes at an offset within `area`, and no further than its edge.
pub fn put(text: &str, style: Style, (mut x, y): (usize, usize), area: Rect, buffer: &mut Buffer) {
    for piece in text.split_inclusive(VOICING_MARKS) {
        let (plain, room) =
            (piece.trim_end_matches(VOICING_MARKS), usize::from(area.width).saturating_sub(x));
        if room == 0 || y >= area.height.into() {
            return;
        }
        let (end, row) = buffer.set_stringn(area.x + x as u16, area.y + y as u16, plain, room, style);
        // A mark goes in the cell of its kana, and hides the next cell as a wide letter does.
        if plain.len() < piece.len()
            && plain.width() < room
            && plain.ends_with(|kana| ('ｦ'..='ﾝ').contains(&kana))
        {
            let voiced = format!("{}{}", buffer[(end - 1, row)].symbol(), &piece[plain.len()..]);
            buffer[(end - 1, row)].set_symbol(&voiced);
            buffer[(end, row)].reset();
        }
        x += piece.width();
    }
}

/// Writes spans along the first row of `area`, as [`put`] writes text.
pub fn put_line(line: &Line, area: Rect, buffer: &mut Buffer) {
    let mut x = 0;
    for span in &line.spans {
        put(&span.content, line.style.patch(span.style), (x, 0), area, buffer);
        x += span.width();
    }
}

/// One row of an area, which is empty past its end.
pub fn row(area: Rect, index: usize) -> Rect {
    area.rows().nth(index).unwrap_or(Rect { height: 0, ..area })
}

/// Lines that break at spaces, or between the characters of a script that has none.
pub fn wrapped(text: &str, width: u16) -> Vec<String> {
    let mut lines = Vec::new();
    for source in text.lines().map(printable) {
        let mut line = String::new();
        let words = source.split_inclusive(|letter: char| letter == ' ' || letter >= '\u{2e80}');
        let pieces = words.flat_map(|word| {
            if word.width() > width.into() { word.graphemes(true).collect() } else { vec![word] }
        });
        for piece in pieces {
            if line.width() + piece.trim_end().width() > width.into() && !line.is_empty() {
                // Japanese lines do not begin with a stop, a closing bracket or a small kana.
                let carried = piece
                    .starts_with(|letter| "。、」）ーっゃゅょッャュョァィェォ".contains(letter))
                    .then(|| line.pop())
                    .flatten();
                lines.push(std::mem::replace(&mut line, carried.into_iter().collect()));
            }
            line += piece;
        }
        lines.push(line);
    }
    lines
}

/// Wrapped text. Gives the area that is left below it.
pub fn paragraph(text: &str, style: Style, area: Rect, buffer: &mut Buffer) -> Rect {
    let lines = wrapped(text, area.width);
    lines.iter().enumerate().for_each(|(index, line)| put(line, style, (0, index), area, buffer));
    let used = lines.len().min(area.height.into()) as u16;
    Rect { y: area.y + used, height: area.height - used, ..area }
}

/// A quiet message in the middle of an area.
pub fn centered(text: &str, area: Rect, buffer: &mut Buffer) {
    let lines = wrapped(text, area.width);
    let top = usize::from(area.height).saturating_sub(lines.len()) / 2;
    for (index, line) in lines.into_iter().enumerate() {
        Line::styled(line, theme::MUTED).centered().render(row(area, top + index), buffer);
    }
}
