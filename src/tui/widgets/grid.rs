//! A small table of text.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;

use super::text::{clipped, put};

/// Spreads the columns over the area, and leaves out the last ones if they do not fit.
pub fn grid(rows: &[Vec<Span>], area: Rect, buffer: &mut Buffer) {
    let width = usize::from(area.width);
    let widest = |column: usize| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(Span::width)
            .max()
            .unwrap_or(0)
            .min(width / if column == 0 && rows[0].len() > 3 { 3 } else { 2 } + 2)
    };
    let mut widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(widest).collect();
    while widths.iter().map(|width| width + 1).sum::<usize>() > width + 1 {
        widths.pop();
    }
    let gap = (width.saturating_sub(widths.iter().sum()) / widths.len().saturating_sub(1).max(1)).min(5);
    let pitch = ((usize::from(area.height) + 1) / rows.len().max(1)).clamp(1, 2);
    for (index, row) in rows.iter().enumerate() {
        let mut x = 0;
        for (cell, &width) in row.iter().zip(&widths) {
            put(&clipped(&cell.content, width), cell.style, (x, index * pitch), area, buffer);
            x += width + gap;
        }
    }
}
