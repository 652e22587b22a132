//! Asking before work would be lost.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::problem::printable;
use crate::tui::context::DrawContext;
use crate::tui::draft::SaveMode;
use crate::tui::keys::{self, Action, Phrase, hints};
use crate::tui::opening::Exit;
use crate::tui::overlay::{Overlay, Reply, Request};
use crate::tui::theme;
use crate::tui::widgets::{dialog, paragraph, put, wrapped};
use crate::words::Language;

pub struct Confirmation {
    title: Phrase,
    /// The name of the answer file that the question is about, and how many answers it has.
    file: Option<(String, usize)>,
    /// Each with its key. Enter takes the first, which loses nothing.
    options: Vec<(char, Phrase, Request)>,
}

impl Confirmation {
    pub fn of_leaving(exit: Exit) -> Self {
        let save = Request::Save(SaveMode::IfUnchanged, Some(exit.clone()));
        let options = vec![
            ('s', Language::choose_save as Phrase, save),
            ('d', Language::choose_discard, Request::Leave(exit)),
        ];
        Self { title: Language::unsaved_title, file: None, options }
    }

    pub fn of_lost_answers(exit: Exit) -> Self {
        let retry = Request::Act(Action::Save);
        let options = vec![
            ('s', Language::choose_retry as Phrase, retry),
            ('d', Language::choose_discard, Request::Leave(exit)),
        ];
        Self { title: Language::lost_answers_title, file: None, options }
    }

    pub fn of_typed_answers(exit: Exit) -> Self {
        let options = vec![
            ('b', Language::choose_answer as Phrase, Request::ShowTyped),
            ('d', Language::choose_drop, Request::DropTyped(exit)),
        ];
        Self { title: Language::typed_answer_title, file: None, options }
    }

    pub fn of_resuming(file: String, answers: usize) -> Self {
        let options = vec![
            ('r', Language::choose_resume as Phrase, Request::Resume(true)),
            ('n', Language::choose_other_name, Request::Resume(false)),
        ];
        Self { title: Language::resume_title, file: Some((file, answers)), options }
    }

    pub fn of_overwriting(exit: Option<Exit>) -> Self {
        let options = vec![
            ('c', Language::choose_copy as Phrase, Request::Save(SaveMode::Copy, exit.clone())),
            ('o', Language::choose_overwrite, Request::Save(SaveMode::Overwrite, exit)),
        ];
        Self { title: Language::outdated_title, file: None, options }
    }
}

impl Overlay for Confirmation {
    fn press(&mut self, key: KeyEvent) -> Reply {
        let place = match (keys::narrowed(key.code), keys::action(key)) {
            (KeyCode::Esc, _) => return Reply::Close(self.file.is_some().then_some(Request::Resume(false))),
            (KeyCode::Enter, _) | (_, Some(Action::Save)) => Some(0),
            // A second Ctrl-C leaves, as it does in any terminal program.
            (_, Some(Action::Quit)) if key.modifiers == KeyModifiers::CONTROL => self
                .options
                .iter()
                .position(|option| matches!(option.2, Request::Leave(_) | Request::DropTyped(_))),
            (code, _) => self.options.iter().position(|option| code == KeyCode::Char(option.0)),
        };
        place.map_or(Reply::Stay, |place| Reply::Close(Some(self.options.swap_remove(place).2)))
    }

    fn takes_every_key(&self) -> bool {
        true
    }

    fn draw(&self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let about =
            self.file.as_ref().map(|(file, answers)| context.words.file_exists(&printable(file), *answers));
        let (width, lines) = about.as_ref().map_or((40, 0), |about| (52, wrapped(about, 52).len()));
        let inner = dialog(
            &(self.title)(context.words),
            (width, (lines + self.options.len()) as u16 + 3),
            area,
            buffer,
        );
        let inner = about.map_or(inner, |about| paragraph(&about, theme::PLAIN, inner, buffer));
        let options = self.options.iter().map(|(key, label, _)| (key.to_string(), label(context.words)));
        for (index, (key, label)) in
            options.chain([("Esc".to_owned(), context.words.choose_stay())]).enumerate()
        {
            put(&format!("{key:>4}"), theme::ACCENT.bold(), (0, index + 1), inner, buffer);
            put(&label, theme::PLAIN, (6, index + 1), inner, buffer);
        }
    }

    fn hints(&self, context: &DrawContext) -> Vec<(String, String)> {
        vec![("Enter".to_owned(), (self.options[0].1)(context.words)), context.key_hint(&hints::CANCEL)]
    }
}
