//! The rules as lines of expressions, which read as they do in the file.
//!
//! ```text
//! states  i in 0..N   where ·   outside ·
//! move 1  when 0 < i < N   to [i + 1]  chance p
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::Focus;
use crate::problem::printable;
use crate::scenario::edit::RuleField;
use crate::tui::theme;
use crate::tui::widgets::{put, row, window};
use crate::words::Language;

pub fn draw(focus: Focus, words: Language, area: Rect, buffer: &mut Buffer) {
    let (lines, cursor) = (&focus.editable.rules, focus.place());
    let left = lines.iter().map(|(line, _)| words.rule_line(*line).width()).max().unwrap_or(0) as u16 + 2;
    let shown = window(cursor.0, area.height.into(), lines.len());
    for (y, place) in shown.clone().enumerate() {
        let ((line, fields), is_current) = (&lines[place], place == cursor.0);
        put(
            &words.rule_line(*line),
            if is_current { theme::ACCENT.bold() } else { theme::PLAIN },
            (0, y),
            area,
            buffer,
        );
        let room = Rect { x: area.x + left, width: area.width.saturating_sub(left), ..row(area, y) };
        fitted(fields, is_current.then_some(cursor.1), room.width.into()).render(room, buffer);
    }
    let more = [(shown.start > 0, "▲", 0), (shown.end < lines.len(), "▼", shown.len().saturating_sub(1))];
    for (_, sign, y) in more.into_iter().filter(|(is_more, ..)| *is_more) {
        put(sign, theme::ACCENT, (usize::from(left) - 2, y), area, buffer);
    }
}

/// The fields, less any at the start that would push the `cursor`'s out of the `room`.
fn fitted(fields: &[RuleField], cursor: Option<usize>, room: usize) -> Line<'static> {
    let spans = |place: usize| {
        let RuleField { label, text, .. } = &fields[place];
        let shown = printable(text.as_deref().unwrap_or("·"));
        let entry = match text {
            _ if cursor == Some(place) => Span::styled(format!("[{shown}]"), theme::ACCENT.bold().reversed()),
            Some(_) => Span::styled(format!(" {shown} "), theme::STRONG),
            None => Span::styled(format!(" {shown} "), theme::FAINT),
        };
        [Span::styled(printable(label).into_owned(), theme::MUTED), entry, " ".into()]
    };
    let last = cursor.unwrap_or(0);
    let fits =
        |first: &usize| (*first..=last).flat_map(spans).map(|span| span.width()).sum::<usize>() + 2 <= room;
    let first = (0..last).find(fits).unwrap_or(last);
    let hidden = (first > 0).then(|| Span::styled("◄ ", theme::ACCENT));
    hidden.into_iter().chain((first..fields.len()).flat_map(spans)).collect()
}
