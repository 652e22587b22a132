//! The editor's frame: its tabs and the cursor's place above, and hints or the text field below.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::{Editor, Focus, Question, commands, rules, table};
use crate::chain::State;
use crate::problem::{Problem, printable};
use crate::scenario::edit::Part;
use crate::tui::context::DrawContext;
use crate::tui::theme;
use crate::tui::widgets::{Field, aside, clipped, focus_panel, paragraph, put, row, wrapped};
use crate::words::Language;

impl Editor {
    pub(super) fn draw_panel(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let title = context.words.editor_title();
        let inner = focus_panel(&title, area, buffer);
        let Some(focus) = self.focus() else {
            let cause = self.editable.as_ref().err().map(|problem| context.words.summary(problem).0);
            paragraph(&cause.unwrap_or_default(), theme::BAD, inner, buffer);
            return;
        };
        let explanation = self.explanation(context.words, area.width.saturating_sub(4));
        let [entries, below] = inner
            .layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(explanation.len() as u16)]));
        match focus.cell.part {
            Part::Rules => rules::draw(focus, context.words, entries, buffer),
            _ => table::draw(focus, context, entries, buffer),
        }
        for (y, (line, style)) in explanation.iter().enumerate() {
            put(line, *style, (0, y), below, buffer);
        }

        let edge = |index| row(area, index).inner(Margin::new(1, 0));
        let (top, bottom) = (edge(0), edge(usize::from(area.height).saturating_sub(1)));
        let [_, top] = top
            .layout(&Layout::horizontal([Constraint::Length(title.width() as u16 + 2), Constraint::Fill(1)]));
        let (tabs, place) = (tabs(focus, context.words), format!(" {} ", describe(focus, context)));
        if tabs.width() + place.width() < top.width.into() {
            put(&place, theme::STRONG, (usize::from(top.width) - place.width(), 0), top, buffer);
        }
        tabs.render(top, buffer);

        match (&self.field, self.short_refusal()) {
            (Some((question, field)), _) => self.draw_field(*question, field, focus, context, bottom, buffer),
            (None, Some(problem)) => {
                let message = clipped(
                    &printable(&context.words.summary(problem).0),
                    usize::from(bottom.width).saturating_sub(2),
                );
                aside(Line::styled(message, theme::BAD.bold()), area, buffer);
            }
            (None, None) => {
                aside(fitting(commands::further_hints(focus, context), bottom.width), area, buffer)
            }
        }
    }

    /// The reason for a refusal, if it is brief enough for the panel's edge.
    fn short_refusal(&self) -> Option<&Problem> {
        self.refusal.as_ref().filter(|problem| problem.line().is_none() && problem.summary().1.is_none())
    }

    /// The lines that explain any other refusal: its cause, and how to mend it.
    pub(super) fn explanation(&self, words: Language, width: u16) -> Vec<(String, Style)> {
        let Some(problem) = self.refusal.as_ref().filter(|_| self.short_refusal().is_none()) else {
            return Vec::new();
        };
        let (cause, help) = words.summary(problem);
        let lines = |text: &str, style| {
            wrapped(&printable(text), width).into_iter().take(2).map(move |line| (line, style))
        };
        lines(&cause, theme::BAD.bold())
            .chain(help.into_iter().flat_map(|help| lines(&help, theme::PLAIN)))
            .collect()
    }

    fn draw_field(
        &self,
        question: Question,
        field: &Field,
        focus: Focus,
        context: &DrawContext,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let words = context.words;
        let (label, example) = match (question, focus.cell.part) {
            (Question::Value, part) if part.has_chances() => {
                (describe(focus, context), words.example_chance())
            }
            (Question::Value, Part::Edges | Part::Target) => {
                (describe(focus, context), words.example_weight())
            }
            (Question::Value, _) => (describe(focus, context), String::new()),
            (Question::NewState, _) => (words.ask_new_state(), String::new()),
            (Question::NewVariable, _) => (words.ask_new_variable(), String::new()),
            (Question::NewParameter, _) => (words.ask_new_parameter(), String::new()),
            (Question::Name, _) => (words.ask_name(), String::new()),
            (Question::Title, _) => (words.ask_title(), String::new()),
            (Question::About, _) => (words.ask_about(), String::new()),
            (Question::Row, _) => (words.ask_row(), String::new()),
            (Question::Column, _) => (words.ask_column(), String::new()),
        };

        let (advice, style) = match self.short_refusal() {
            Some(problem) => (printable(&words.summary(problem).0).into_owned(), theme::BAD.bold()),
            None => (example, theme::MUTED),
        };
        let typed = (field.text().width() + 4).clamp(10, (usize::from(area.width) * 3 / 4).max(10));
        let mut label = format!(" {} ", clipped(&label, usize::from(area.width) / 3));
        // Why an entry is refused matters more than the question, which has been answered.
        if self.short_refusal().is_some() && label.width() + typed + advice.width() >= area.width.into() {
            label.clear();
        }
        let widths = [label.width(), typed].map(|width| Constraint::Length(width as u16));
        let [name, entry, rest] =
            area.layout(&Layout::horizontal([widths[0], widths[1], Constraint::Fill(1)]));
        put(&label, theme::STRONG, (0, 0), name, buffer);
        Clear.render(entry, buffer);
        field.draw("", entry, buffer);
        if let Some(marked) =
            self.refusal.as_ref().and_then(|problem| problem.marked_in(field.text().trim_end()))
        {
            field.mark(marked, entry, buffer);
        }
        if !advice.is_empty() {
            put(&clipped(&format!("{advice} "), rest.width.into()), style, (0, 0), rest, buffer);
        }
    }
}

fn tabs(focus: Focus, words: Language) -> Line<'static> {
    let tab = |part| match part == focus.cell.part {
        true => Span::styled(format!("[{}]", words.part(part)), theme::ACCENT.bold()),
        false => Span::styled(format!(" {} ", words.part(part)), theme::MUTED),
    };
    let mut tabs: Line = focus.editable.grids.iter().map(|grid| tab(grid.part)).collect();
    if focus.editable.grids.len() > 1 {
        tabs.extend([
            Span::styled(" m ", theme::ACCENT.bold()),
            Span::styled(words.hint_switch(), theme::MUTED),
        ]);
    }
    tabs.push_span(" ");
    tabs
}

/// The entry under the cursor, in words.
fn describe(focus: Focus, context: &DrawContext) -> String {
    let (Focus { grid, cell, .. }, words) = (focus, context.words);
    let (from, to) = (grid.rows.name(State::new(cell.row)), grid.column_name(cell.column));
    let (from, to) = (context.label(&from), context.label(&to));
    let text = match cell.part {
        Part::Edges if focus.entry() == grid.entry(cell.column, cell.row) => format!("{from} – {to}"),
        Part::Moves | Part::Rates | Part::Edges | Part::Emissions => format!("{from} → {to}"),
        Part::Bells => format!("{from}: {}", words.parameter(to)),
        Part::Initial => words.starting_at(to),
        Part::Target => words.weight_of(to),
        Part::Jumps => words.jump_from(to),
        Part::Parameters => words.parameter(to),
        Part::Rules => focus.editable.rule(cell).map(|field| field.label.clone()).unwrap_or_default(),
    };
    printable(&text).into_owned()
}

/// As many of the hints as fit in `width`.
fn fitting(hints: Vec<(String, String)>, width: u16) -> Line<'static> {
    let mut line = Line::default();
    for (keys, action) in hints {
        let keys = if line.spans.is_empty() { keys } else { format!("  {keys}") };
        if line.width() + keys.width() + action.width() + 3 > width.into() {
            break;
        }
        line.extend([
            Span::styled(keys, theme::ACCENT.bold()),
            Span::styled(format!(" {action}"), theme::MUTED),
        ]);
    }
    line
}
