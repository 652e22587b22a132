//! Rounded frames, with a title in the upper edge and a remark in the lower.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::text::{clipped, put, put_line, row};
use crate::problem::printable;
use crate::tui::theme;

/// A titled frame. Gives the area inside it, less a margin on each side.
pub fn panel(title: &str, area: Rect, buffer: &mut Buffer) -> Rect {
    panel_with(title, "", area, buffer)
}

/// A [`panel`] with an [`aside`].
pub fn panel_with<'a>(title: &str, remark: impl Into<Line<'a>>, area: Rect, buffer: &mut Buffer) -> Rect {
    styled_panel(title, theme::STRONG, remark, area, buffer)
}

/// A [`panel`] that is marked as having the focus.
pub fn focus_panel(title: &str, area: Rect, buffer: &mut Buffer) -> Rect {
    let inner = styled_panel(title, theme::ACCENT.bold(), "", area, buffer);
    let body = area.inner(Margin::new(1, 1));
    for position in area.positions().filter(|&position| !body.contains(position)) {
        buffer[position].set_style(theme::ACCENT.bold());
    }
    inner
}

/// A frame in the middle of `area`, marked as having the focus. The sizes are those of its inside.
pub fn dialog(title: &str, (width, height): (u16, u16), area: Rect, buffer: &mut Buffer) -> Rect {
    let frame = area
        .centered(Constraint::Length(width.saturating_add(4)), Constraint::Length(height.saturating_add(2)));
    focus_panel(title, frame, buffer)
}

/// A [`panel`] with its own style of title, and an [`aside`].
pub fn styled_panel<'a>(
    title: &str,
    style: Style,
    remark: impl Into<Line<'a>>,
    area: Rect,
    buffer: &mut Buffer,
) -> Rect {
    let title = clipped(&printable(title), usize::from(area.width).saturating_sub(4));
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(theme::MUTED);
    Clear.render(area, buffer);
    block.render(area, buffer);
    put(&format!(" {title} "), style, (0, 0), area.inner(Margin::new(1, 0)), buffer);
    aside(remark, area, buffer);
    area.inner(Margin::new(2, 1))
}

/// A few words in the lower edge of the panel that fills `area`. They are muted unless styled.
pub fn aside<'a>(remark: impl Into<Line<'a>>, area: Rect, buffer: &mut Buffer) {
    let mut remark = cut_at_a_word(remark.into(), usize::from(area.width).saturating_sub(4));
    if remark.width() > 0 && area.height > 1 {
        // A line's own style would colour the whole edge.
        let style = theme::MUTED.patch(std::mem::take(&mut remark.style));
        remark.spans.iter_mut().for_each(|span| span.style = style.patch(span.style));
        remark.spans.insert(0, " ".into());
        remark.spans.push(" ".into());
        let edge = row(area, usize::from(area.height) - 1).inner(Margin::new(1, 0));
        let width = edge.width.min(remark.width() as u16);
        put_line(&remark, Rect { x: edge.right() - width, width, ..edge }, buffer);
    }
}

/// Shortens a line by whole words, since half a word or half a number could be misread.
fn cut_at_a_word(mut line: Line<'_>, width: usize) -> Line<'_> {
    if line.width() <= width {
        return line;
    }
    while line.width() >= width
        && let Some(last) = line.spans.last_mut()
    {
        match last.content.rsplit_once(' ') {
            Some((rest, _)) => last.content = rest.to_owned().into(),
            None => drop(line.spans.pop()),
        }
    }
    line.spans.extend((line.width() > 0).then_some("…".into()));
    line
}
