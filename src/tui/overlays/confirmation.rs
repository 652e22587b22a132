//! Asking before work would be lost.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Overlay, Reply, Request, dialog};
use crate::tui::app::Exit;
use crate::tui::draft::Manner;
use crate::tui::frame::spell;
use crate::tui::keys::{self, Action, Phrase, hints};
use crate::tui::stage::{Scene, Stage};
use crate::tui::theme;
use crate::tui::widgets::put;
use crate::words::Language;

pub struct Confirmation {
    title: Phrase,
    /// Each with its key. Enter takes the first, which loses nothing.
    options: Vec<(char, Phrase, Request)>,
}

impl Confirmation {
    pub fn of_leaving(exit: Exit) -> Self {
        let save = Request::Save(Manner::IfUnchanged, Some(exit.clone()));
        let options = vec![
            ('s', Language::choose_save as Phrase, save),
            ('d', Language::choose_discard, Request::Leave(exit)),
        ];
        Self { title: Language::unsaved_title, options }
    }

    pub fn of_lost_answers(exit: Exit) -> Self {
        let retry = Request::Act(Action::Save);
        let options = vec![
            ('s', Language::choose_retry as Phrase, retry),
            ('d', Language::choose_discard, Request::Leave(exit)),
        ];
        Self { title: Language::lost_answers_title, options }
    }

    pub fn of_overwriting(exit: Option<Exit>) -> Self {
        let options = vec![
            ('c', Language::choose_copy as Phrase, Request::Save(Manner::Copy, exit.clone())),
            ('o', Language::choose_overwrite, Request::Save(Manner::Overwrite, exit)),
        ];
        Self { title: Language::outdated_title, options }
    }
}

impl Overlay for Confirmation {
    fn press(&mut self, key: KeyEvent, _: &Stage) -> Reply {
        let place = match (keys::narrowed(key.code), keys::action(key)) {
            (KeyCode::Esc, _) => return Reply::Close(None),
            (KeyCode::Enter, _) | (_, Some(Action::Save)) => Some(0),
            // A second Ctrl-C leaves, as it does in any terminal program.
            (_, Some(Action::Quit)) if key.modifiers == KeyModifiers::CONTROL => {
                self.options.iter().position(|option| matches!(option.2, Request::Leave(_)))
            }
            (code, _) => self.options.iter().position(|option| code == KeyCode::Char(option.0)),
        };
        place.map_or(Reply::Stay, |place| Reply::Close(Some(self.options.swap_remove(place).2)))
    }

    fn takes_every_key(&self) -> bool {
        true
    }

    fn draw(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) {
        let inner = dialog(&(self.title)(scene.words), (40, self.options.len() as u16 + 3), area, buffer);
        let options = self.options.iter().map(|(key, label, _)| (key.to_string(), label(scene.words)));
        for (index, (key, label)) in
            options.chain([("Esc".to_owned(), scene.words.choose_stay())]).enumerate()
        {
            put(&format!("{key:>4}"), theme::ACCENT.bold(), (0, index + 1), inner, buffer);
            put(&label, theme::PLAIN, (6, index + 1), inner, buffer);
        }
    }

    fn hints(&self, scene: &Scene) -> Vec<(String, String)> {
        vec![("Enter".to_owned(), (self.options[0].1)(scene.words)), spell(&hints::CANCEL, scene)]
    }
}
