//! A list that a text field narrows.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::problem::printable;
use crate::tui::context::DrawContext;
use crate::tui::keys::{self, Direction, hints};
use crate::tui::targets::Target;
use crate::tui::theme;
use crate::tui::widgets::{Field, clipped, put, row};

pub struct Chooser<T> {
    pub field: Field,
    /// What matches the field, each with its label.
    items: Vec<(T, String)>,
    selected: usize,
}

impl<T> Default for Chooser<T> {
    fn default() -> Self {
        Self { field: Field::default(), items: Vec::new(), selected: 0 }
    }
}

impl<T> Chooser<T> {
    const MOST_LISTED: usize = 500;

    /// Lists the `items` whose labels hold the field's text, with an exact match selected.
    pub fn offer<S: AsRef<str>>(&mut self, items: impl Iterator<Item = (T, S)>) {
        let wanted = self.field.text().trim().to_lowercase();
        let holds = |label: &str| match label.is_ascii() {
            true => {
                wanted.is_empty()
                    || label
                        .as_bytes()
                        .windows(wanted.len())
                        .any(|part| part.eq_ignore_ascii_case(wanted.as_bytes()))
            }
            false => label.to_lowercase().contains(&wanted),
        };
        let matching = items.filter(|(_, label)| holds(label.as_ref())).take(Self::MOST_LISTED);
        self.items = matching.map(|(item, label)| (item, label.as_ref().to_owned())).collect();
        self.selected = self.items.iter().position(|(_, label)| label.to_lowercase() == wanted).unwrap_or(0);
    }

    pub fn selected(&self) -> Option<&T> {
        self.items.get(self.selected).map(|(item, _)| item)
    }

    pub fn select(&mut self, is_it: impl Fn(&T) -> bool) {
        self.selected = self.items.iter().position(|(item, _)| is_it(item)).unwrap_or(self.selected);
    }

    /// Gives `true` if the text changed, so that the list needs offering again.
    pub fn press(&mut self, key: KeyEvent) -> bool {
        let count = self.items.len();
        self.selected = match key.code {
            KeyCode::Up => Direction::Less.cycle(self.selected, count),
            KeyCode::Down => Direction::More.cycle(self.selected, count),
            KeyCode::PageUp => self.selected.saturating_sub(10),
            KeyCode::PageDown => (self.selected + 10).min(count.saturating_sub(1)),
            _ => return self.field.press(key),
        };
        false
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    /// Lists these whatever the field's text is.
    pub fn list(&mut self, items: Vec<(T, String)>) {
        (self.items, self.selected) = (items, 0);
    }

    pub fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        self.draw_grouped(context, |_, label| (None, label.to_owned()), area, buffer);
    }

    /// `describe` gives the heading of an item's group, and what to show in place of its label.
    pub fn draw_grouped(
        &self,
        context: &DrawContext,
        describe: impl Fn(&T, &str) -> (Option<String>, String),
        area: Rect,
        buffer: &mut Buffer,
    ) {
        self.field.draw(&context.words.type_to_filter(), row(area, 0), buffer);
        if self.items.is_empty() {
            put(&context.words.no_match(), theme::MUTED, (2, 1), area, buffer);
        }
        let (mut lines, mut group) = (Vec::new(), None);
        for (index, (item, label)) in self.items.iter().enumerate() {
            let (heading, label) = describe(item, label);
            lines.extend(heading.clone().filter(|_| heading != group).map(|heading| (None, heading)));
            lines.push((Some(index), label));
            group = heading;
        }
        let selected = lines.iter().position(|line| line.0 == Some(self.selected)).unwrap_or(0);
        let (rows, width) = (usize::from(area.height).saturating_sub(1), usize::from(area.width));
        let first = selected.saturating_sub(rows / 2).min(lines.len().saturating_sub(rows));
        for (y, (index, text)) in (1..).zip(lines.into_iter().skip(first).take(rows)) {
            let (sign, style) = match index {
                None => ("", theme::MUTED.bold()),
                Some(index) if index == self.selected => ("► ", theme::ACCENT.bold().reversed()),
                Some(_) => ("  ", theme::PLAIN),
            };
            let text = clipped(&format!("{sign}{}", printable(&text)), width);
            put(&(text + &" ".repeat(width)), style, (0, y), area, buffer);
            if let Some(index) = index {
                context.targets.add(row(area, y), Target::Row(index as isize - self.selected as isize));
            }
        }
    }
}

pub fn list_hints(context: &DrawContext) -> Vec<(String, String)> {
    let choose = (keys::label(hints::UP_AND_DOWN, context.display.ascii), context.words.hint_choose());
    vec![choose, ("Enter".to_owned(), context.words.hint_accept()), context.key_hint(&hints::CANCEL)]
}
