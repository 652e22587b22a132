//! The part of a grid that is around the cursor.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use unicode_width::UnicodeWidthStr;

use super::Focus;
use crate::chain::{Names, State};
use crate::formats::Literal;
use crate::problem::printable;
use crate::scenario::edit::Part;
use crate::tui::context::DrawContext;
use crate::tui::theme;
use crate::tui::widgets::{clipped, put, window};
use crate::words::{Language, numbers};

const WIDEST_NAME: usize = 14;
/// A number that is written at greater length is shown rounded.
const WIDEST_NUMBER: usize = 7;
const WIDEST_EXPRESSION: usize = 20;

/// The rows and columns that fit.
struct Extent {
    rows: Range<usize>,
    columns: Range<usize>,
    /// The width of the names on the left, and of each column. Both include a gap.
    left: usize,
    width: usize,
}

impl Extent {
    fn around(focus: Focus, context: &DrawContext, area: Rect) -> Self {
        let ((side, top), cursor, (corner, strip)) =
            (focus.headings(), focus.place(), labels(focus, context.words));
        let rows = window(cursor.0, usize::from(area.height).saturating_sub(1), side.len());
        let row_widths =
            (0..side.len()).map(|row| strip.clone().unwrap_or_else(|| name(context, side, row)).width());
        let left =
            row_widths.fold(corner.width(), usize::max).min(WIDEST_NAME).min(usize::from(area.width) / 4) + 2;
        let room = usize::from(area.width).saturating_sub(left + 1);

        // Widths are measured near the cursor, since a board may have a million columns.
        let near = || window(cursor.1, 200, top.len());
        let names = near()
            .map(|column| column_name(focus, context, column).width())
            .max()
            .unwrap_or(0)
            .min(WIDEST_NAME);
        let entries =
            rows.clone().flat_map(|row| near().map(move |column| entry(focus, (row, column)).0.width()));
        let width = column_width(names, entries.max().unwrap_or(0), top.len(), room);
        Self { rows, columns: window(cursor.1, (room / width).max(1), top.len()), left, width }
    }
}

pub fn draw(focus: Focus, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
    let ((side, top), cursor, (corner, strip)) =
        (focus.headings(), focus.place(), labels(focus, context.words));
    let Extent { rows, columns, left, width } = Extent::around(focus, context, area);
    let heading = |is_current| if is_current { theme::ACCENT.bold() } else { theme::PLAIN };
    put(&clipped(&corner, left - 2), theme::MUTED, (0, 0), area, buffer);
    for (y, row) in (1..).zip(rows.clone()) {
        let style = if strip.is_some() { theme::MUTED } else { heading(row == cursor.0) };
        put(
            &clipped(&strip.clone().unwrap_or_else(|| name(context, side, row)), left - 2),
            style,
            (0, y),
            area,
            buffer,
        );
    }
    for (x, column) in (left..).step_by(width).zip(columns.clone()) {
        put(
            &centered(&column_name(focus, context, column), width - 1),
            heading(column == cursor.1),
            (x, 0),
            area,
            buffer,
        );
        for (y, row) in (1..).zip(rows.clone()) {
            let (text, style) = match entry(focus, (row, column)) {
                (text, _) if (row, column) == cursor => {
                    (format!("[{}]", centered(&text, width - 3)), theme::ACCENT.bold().reversed())
                }
                (text, style) => (centered(&text, width - 1), style),
            };
            put(&text, style, (x, y), area, buffer);
        }
    }
    let more = [
        (rows.start > 0, "▲", (left - 2, 1)),
        (rows.end < side.len(), "▼", (left - 2, rows.len())),
        (columns.start > 0, "◄", (left - 1, 0)),
        (columns.end < top.len(), "►", (left + width * columns.len(), 0)),
    ];
    for (_, sign, place) in more.into_iter().filter(|(is_more, ..)| *is_more) {
        put(sign, theme::ACCENT, place, area, buffer);
    }
}

fn column_name(focus: Focus, context: &DrawContext, column: usize) -> String {
    let name = name(context, focus.headings().1, column);
    if matches!(focus.cell.part, Part::Parameters | Part::Bells) {
        context.words.parameter(&name)
    } else {
        name
    }
}

/// What goes in the corner, and beside the one row of a strip.
fn labels(focus: Focus, words: Language) -> (String, Option<String>) {
    match focus.cell.part {
        Part::Moves if focus.grid.is_transposed => (words.corner_to_from(), None),
        Part::Moves | Part::Rates | Part::Edges => (words.corner_from_to(), None),
        Part::Emissions | Part::Bells => (words.corner_emits(), None),
        Part::Initial => (words.corner_state(), Some(words.chance_column())),
        Part::Target => (words.corner_state(), Some(words.strip_weight())),
        Part::Jumps => (words.corner_square(), Some(words.strip_jump())),
        Part::Parameters | Part::Rules => (String::new(), Some(String::new())),
    }
}

/// With its gap. Entries always fit, between the cursor's brackets; long names give way so that more
/// columns do, and a few columns spread out.
fn column_width(names: usize, entries: usize, count: usize, room: usize) -> usize {
    let least = (entries + 3).max(names.min(8) + 1);
    (room / count).clamp(least, least.max(names + 3).max(room / 12))
}

fn name(context: &DrawContext, names: &Names, place: usize) -> String {
    printable(context.label(&names.name(State::new(place)))).into_owned()
}

fn centered(text: &str, width: usize) -> String {
    let text = clipped(text, width);
    let spare = width.saturating_sub(text.width());
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare - spare / 2))
}

/// The text at a place on screen. A probability has the colour that it has in the Matrix view.
fn entry(focus: Focus, place: (usize, usize)) -> (String, Style) {
    let (row, column) = focus.grid.as_written(place);
    let Some(written) = focus.grid.entry(row, column) else { return ("·".to_owned(), theme::FAINT) };
    let value = Literal::<f64>::parse(written).map(|literal| literal.value).ok();
    let text = match value {
        Some(value) if written.len() > WIDEST_NUMBER => numbers::tidy(value, 3),
        _ => clipped(&printable(written), WIDEST_EXPRESSION),
    };
    match (focus.cell.part, value) {
        (part, Some(chance)) if part.has_chances() => (text, theme::heat_cell(chance)),
        (Part::Edges, _) => (text, theme::heat_cell(0.0)),
        _ => (text, theme::STRONG),
    }
}
