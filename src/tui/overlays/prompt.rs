//! Asking for one line of text.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::chain::Steer;
use crate::formats::Literal;
use crate::problem::{Problem, Result};
use crate::tui::context::DrawContext;
use crate::tui::keys::{Phrase, hints};
use crate::tui::opening::Exit;
use crate::tui::overlay::{Overlay, Reply, Request};
use crate::tui::theme;
use crate::tui::widgets::{Field, dialog, paragraph, row, wrapped};
use crate::words::{Language, numbers};

/// `None` refuses a text for the reason that the prompt's advice gives.
type Reader = Box<dyn Fn(&str) -> Result<Option<Request>>>;

pub struct Prompt {
    field: Field,
    question: Phrase,
    advice: Phrase,
    read: Reader,
    /// What was made of the text, if it has just been refused.
    refusal: Option<Option<Problem>>,
}

impl Prompt {
    pub fn new(
        question: Phrase,
        advice: Phrase,
        read: impl Fn(&str) -> Result<Option<Request>> + 'static,
    ) -> Self {
        Self { field: Field::default(), question, advice, read: Box::new(read), refusal: None }
    }

    pub fn for_step() -> Self {
        Self::new(Language::go_to_prompt, Language::not_a_step, |text| {
            Ok(numbers::parse_step(text).map(Request::GoTo))
        })
    }

    pub fn for_time() -> Self {
        Self::new(Language::go_to_time_prompt, Language::not_a_time, |text| {
            let time = numbers::with_decimal_point(text).and_then(|text| text.parse::<f64>().ok());
            Ok(time.filter(|time| (0.0..f64::INFINITY).contains(time)).map(Request::GoToTime))
        })
    }

    pub fn for_name() -> Self {
        Self::new(Language::name_prompt, Language::name_advice, |text| {
            Ok((!text.is_empty())
                .then(|| Request::Enrol(text.split_whitespace().collect::<Vec<_>>().join(" "))))
        })
    }

    pub fn for_draw() -> Self {
        Self::new(Language::draw_prompt, Language::not_a_draw, |text| {
            let draw = numbers::with_decimal_point(text).and_then(|text| Literal::<f64>::parse(&text).ok());
            Ok(draw.filter(|draw| draw.value < 1.0).map(|draw| Request::Steer(Steer::typed(draw.value))))
        })
    }

    /// For the name to save a model under, before any `exit`. `refusal` is why the `offered` name would not do.
    pub fn for_file(offered: &str, refusal: Option<Problem>, exit: Option<Exit>) -> Self {
        let read =
            move |text: &str| Ok((!text.is_empty()).then(|| Request::SaveAs(text.to_owned(), exit.clone())));
        let prompt = Self::new(Language::save_as_prompt, Language::save_as_advice, read);
        Self { field: Field::offering(offered), refusal: refusal.map(Some), ..prompt }
    }
}

impl Overlay for Prompt {
    fn takes_text(&self, _: &str) -> bool {
        true
    }

    fn press(&mut self, key: KeyEvent) -> Reply {
        self.refusal = None;
        match key.code {
            KeyCode::Esc => return Reply::Close(None),
            KeyCode::Enter => match (self.read)(self.field.text().trim()) {
                Ok(Some(request)) => return Reply::Close(Some(request)),
                refused => self.refusal = Some(refused.err()),
            },
            _ => drop(self.field.press(key)),
        }
        Reply::Stay
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let (words, advice) = (context.words, (self.advice)(context.words));
        let width = (advice.width() as u16).clamp(46, 64).min(area.width.saturating_sub(4));
        let (text, style) = match &self.refusal {
            Some(Some(problem)) => {
                let (cause, help) = words.summary(problem);
                (Vec::from_iter([cause].into_iter().chain(help)).join("\n"), theme::BAD.bold())
            }
            Some(None) => (advice, theme::BAD.bold()),
            None => (advice, theme::MUTED),
        };
        let rows = wrapped(&text, width).len().min(6) as u16;
        let inner = dialog(&(self.question)(words), (width, 1 + rows), area, buffer);
        self.field.draw("", row(inner, 0), buffer);
        paragraph(&text, style, Rect { y: inner.y + 1, ..inner }.intersection(inner), buffer);
    }

    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        vec![("Enter".to_owned(), context.words.hint_accept()), context.key_hint(&hints::CANCEL)]
    }
}
