//! Typing the targets, or the states to avoid.

use std::sync::Arc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::problem::Result;
use crate::scenario::Scenario;
use crate::tui::context::DrawContext;
use crate::tui::keys::{StopKind, hints};
use crate::tui::overlay::{Overlay, Reply, Request};
use crate::tui::screen_state::StopTexts;
use crate::tui::theme;
use crate::tui::widgets::{Field, dialog, paragraph, row};

pub struct StopsPrompt {
    scenario: Arc<Scenario>,
    kind: StopKind,
    texts: StopTexts,
    field: Field,
    refusal: Option<String>,
}

impl StopsPrompt {
    pub fn new(scenario: Arc<Scenario>, kind: StopKind, texts: StopTexts) -> Self {
        Self { scenario, kind, texts, field: Field::default(), refusal: None }
    }

    fn read(&self) -> Result<StopTexts> {
        let (finite, text) = (self.scenario.finite()?, self.field.text().trim());
        let parts = if finite.chain.names().find(text).is_some() {
            vec![text]
        } else {
            text.split([';', '；']).map(str::trim).collect()
        };
        let typed: Vec<String> =
            parts.into_iter().filter(|part| !part.is_empty()).map(str::to_owned).collect();
        let chosen = finite.union(&typed)?;
        // What is typed now overrules anything in the other set that it meets.
        let apart = |others: &[String]| {
            let is_apart = |other: &&String| {
                finite
                    .states(other)
                    .is_ok_and(|states| states.iter().all(|state| chosen.binary_search(state).is_err()))
            };
            others.iter().filter(is_apart).cloned().collect()
        };
        Ok(match self.kind {
            StopKind::Target => StopTexts { avoided: apart(&self.texts.avoided), targets: typed },
            StopKind::Avoided => StopTexts { targets: apart(&self.texts.targets), avoided: typed },
        })
    }
}

impl Overlay for StopsPrompt {
    fn takes_text(&self, _: &str) -> bool {
        true
    }

    fn press(&mut self, key: KeyEvent) -> Reply {
        self.refusal = None;
        match key.code {
            KeyCode::Esc => return Reply::Close(None),
            KeyCode::Enter => match self.read() {
                Ok(texts) => return Reply::Close(Some(Request::Stop(texts))),
                Err(problem) => {
                    let (message, help) = problem.summary();
                    self.refusal = Some(message + &help.map(|help| format!("\n{help}")).unwrap_or_default());
                }
            },
            _ => drop(self.field.press(key)),
        }
        Reply::Stay
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let words = context.words;
        let title =
            if self.kind == StopKind::Target { words.targets_prompt() } else { words.avoided_prompt() };
        let inner = dialog(&title, (62, 3), area, buffer);
        self.field.draw("", row(inner, 0), buffer);
        let (advice, style) = self
            .refusal
            .clone()
            .map_or((words.sets_advice(), theme::MUTED), |refusal| (refusal, theme::BAD.bold()));
        paragraph(&advice, style, row(inner, 1).union(row(inner, 2)).intersection(inner), buffer);
    }

    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        vec![("Enter".to_owned(), context.words.hint_accept()), context.key_hint(&hints::CANCEL)]
    }
}
