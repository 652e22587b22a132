//! Asking for one value.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::chain::Steer;
use crate::formats::Literal;
use crate::tui::context::DrawContext;
use crate::tui::keys::{Phrase, hints};
use crate::tui::overlay::{Overlay, Reply, Request};
use crate::tui::theme;
use crate::tui::widgets::{Field, dialog, put, row};
use crate::words::{Language, numbers};

pub struct Prompt {
    field: Field,
    question: Phrase,
    advice: Phrase,
    read: fn(&str) -> Option<Request>,
    was_refused: bool,
}

impl Prompt {
    fn new(question: Phrase, advice: Phrase, read: fn(&str) -> Option<Request>) -> Self {
        Self { field: Field::default(), question, advice, read, was_refused: false }
    }

    pub fn for_step() -> Self {
        Self::new(Language::go_to_prompt, Language::not_a_step, |text| {
            numbers::parse_step(text).map(Request::GoTo)
        })
    }

    pub fn for_name() -> Self {
        Self::new(Language::name_prompt, Language::name_advice, |text| {
            Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
                .filter(|name| !name.is_empty())
                .map(Request::Enrol)
        })
    }

    pub fn for_draw() -> Self {
        Self::new(Language::draw_prompt, Language::not_a_draw, |text| {
            let value: f64 = Literal::parse(&numbers::with_decimal_point(text)?).ok()?.value;
            (value < 1.0).then(|| Request::Steer(Steer::typed(value)))
        })
    }
}

impl Overlay for Prompt {
    fn takes_text(&self, _: &str) -> bool {
        true
    }

    fn press(&mut self, key: KeyEvent) -> Reply {
        self.was_refused = key.code == KeyCode::Enter;
        match key.code {
            KeyCode::Esc => Reply::Close(None),
            KeyCode::Enter => {
                (self.read)(self.field.text()).map_or(Reply::Stay, |request| Reply::Close(Some(request)))
            }
            _ => {
                self.field.press(key);
                Reply::Stay
            }
        }
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let inner = dialog(&(self.question)(context.words), (46, 2), area, buffer);
        self.field.draw("", row(inner, 0), buffer);
        put(
            &(self.advice)(context.words),
            if self.was_refused { theme::BAD.bold() } else { theme::MUTED },
            (0, 1),
            inner,
            buffer,
        );
    }

    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        vec![("Enter".to_owned(), context.words.hint_accept()), context.key_hint(&hints::CANCEL)]
    }
}
