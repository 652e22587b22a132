//! Try it yourself: a minute of typing, and then your list beside the model's.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::list::{self, Entry};
use crate::chain::Names;
use crate::formats::{escape_formula, write_csv_row};
use crate::models::memory::{Memory, Report, cleaned};
use crate::problem::printable;
use crate::tui::context::DrawContext;
use crate::tui::file_job::FileJob;
use crate::tui::keys::{self, Action, hints};
use crate::tui::overlay::{Overlay, Reply, Request};
use crate::tui::theme;
use crate::tui::widgets::{Field, dialog, paragraph, put, row};

const ALLOWED: Duration = Duration::from_secs(60);
/// Times are as fine as this.
const TICK: Duration = Duration::from_millis(50);

/// Each item as it was typed, and when it was entered.
pub type Items = Vec<(String, Duration)>;

pub struct Trial {
    memory: Arc<Memory>,
    names: Arc<Names>,
    model: Vec<Report>,
    field: Field,
    /// The time since the first key, or `None` before it.
    elapsed: Option<Duration>,
    items: Items,
    is_over: bool,
    /// The list that was last closed, which the next trial opens on.
    kept: Rc<RefCell<Items>>,
    is_reopened: bool,
}

impl Trial {
    pub fn new(memory: Arc<Memory>, names: Arc<Names>, model: Vec<Report>, kept: Rc<RefCell<Items>>) -> Self {
        let items = kept.borrow().clone();
        let is_over = !items.is_empty();
        Self {
            memory,
            names,
            model,
            field: Field::default(),
            elapsed: None,
            items,
            is_over,
            kept,
            is_reopened: is_over,
        }
    }

    /// In seconds, to a tenth. The first item has none.
    fn response_time(&self, index: usize) -> Option<f64> {
        let gap = self.items[index].1 - self.items[index.checked_sub(1)?].1;
        Some((gap.as_secs_f64() * 10.0).round() / 10.0)
    }

    fn enter(&mut self) {
        let field = std::mem::take(&mut self.field);
        if !cleaned(field.text()).is_empty() {
            self.items.push((field.text().trim().to_owned(), self.elapsed.unwrap_or_default()));
        }
    }

    /// In the columns that the `memory` commands read.
    fn save(&self) -> FileJob {
        let line = |(index, (item, time)): (usize, &(String, Duration))| {
            let gap = self.response_time(index).map(|gap| gap.to_string()).unwrap_or_default();
            [
                "me".to_owned(),
                "1".to_owned(),
                escape_formula(item).into_owned(),
                gap,
                format!("{:.1}", time.as_secs_f64()),
            ]
        };
        let rows: Vec<_> = self.items.iter().enumerate().map(line).collect();
        FileJob::new_file("my-list".as_ref(), "csv", 0.0, move |out| {
            write_csv_row(out, ["id", "listnum", "item", "rt", "time"])?;
            rows.iter().try_for_each(|cells| write_csv_row(out, cells))
        })
    }

    pub fn draw_lists(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let entry = |(index, (item, _)): (usize, &(String, _))| Entry {
            name: printable(item).into_owned(),
            categories: self.memory.categories.of_typed(item),
            response_time: self.response_time(index),
        };
        let own: Vec<_> = self.items.iter().enumerate().map(entry).collect();
        let model =
            list::of_reports(&self.model[..own.len().min(self.model.len())], &self.memory, &self.names);
        let [left, right] = area.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        list::draw(&context.words.your_list(own.len()), &own, &self.memory, context, left, buffer);
        list::draw(&context.words.model_list(model.len()), &model, &self.memory, context, right, buffer);
    }
}

impl Overlay for Trial {
    fn press(&mut self, key: KeyEvent) -> Reply {
        match key.code {
            KeyCode::Esc if self.items.is_empty() => return Reply::Close(None),
            KeyCode::Esc if self.is_over => {
                self.kept.replace(self.items.clone());
                return Reply::Close(None);
            }
            KeyCode::Enter if self.is_reopened => {
                (self.items, self.is_over, self.is_reopened) = Default::default()
            }
            KeyCode::Esc => self.is_over = true,
            _ if self.is_over && keys::action(key) == Some(Action::Save) => {
                return Reply::Ask(Request::Run(self.save()));
            }
            // Whoever is still typing when time runs out must not lose their list to a stray key.
            _ if self.is_over => {}
            KeyCode::Enter | KeyCode::Char(',' | '、') => self.enter(),
            _ => {
                self.elapsed.get_or_insert_default();
                self.field.press(key);
            }
        }
        Reply::Stay
    }

    fn tick_period(&self) -> Option<Duration> {
        self.elapsed.filter(|_| !self.is_over).map(|_| TICK)
    }

    fn tick(&mut self, passed: Duration) {
        self.elapsed = self.elapsed.map(|elapsed| elapsed + passed);
        self.is_over |= self.elapsed >= Some(ALLOWED);
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let (words, inner) =
            (context.words, dialog(&context.words.trial_title(), (area.width, area.height), area, buffer));
        if self.is_over {
            return self.draw_lists(
                context,
                paragraph(&words.trial_over(), theme::PLAIN, inner, buffer),
                buffer,
            );
        }
        let rest = paragraph(&words.trial_instructions(), theme::PLAIN, inner, buffer);
        let left = ALLOWED.saturating_sub(self.elapsed.unwrap_or_default());
        let bar =
            "█".repeat((f64::from(rest.width.saturating_sub(4)) * left.div_duration_f64(ALLOWED)) as usize);
        put(&format!("{:2.0}  {bar}", left.as_secs_f64().ceil()), theme::ACCENT, (0, 1), rest, buffer);
        self.field.draw("", row(rest, 3), buffer);
        // Earlier items stay out of sight, since seeing them would cue the next.
        put(&words.items_so_far(self.items.len()), theme::MUTED, (0, 5), rest, buffer);
    }

    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        match self.is_over {
            true => {
                let again = self.is_reopened.then(|| ("Enter".to_owned(), context.words.hint_try_again()));
                again
                    .into_iter()
                    .chain([hints::SAVE, hints::CLOSE].map(|hint| context.key_hint(&hint)))
                    .collect()
            }
            false => vec![
                ("Enter".to_owned(), context.words.hint_next_item()),
                ("Esc".to_owned(), context.words.hint_stop()),
            ],
        }
    }
}
