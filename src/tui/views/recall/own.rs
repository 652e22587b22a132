//! The student's own list beside the model's. Until they have made one it names no item, since that would cue them.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Recall;
use crate::chain::State;
use crate::sim::{Jobs, Lanes};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::overlay::Request;
use crate::tui::screen_state::ScreenState;
use crate::tui::views::chain_view::ChainView;
use crate::tui::widgets::{centered, panel};
use crate::words::Language;

pub struct OwnList(Recall);

impl OwnList {
    /// It shares its list with the `recall` view.
    pub fn beside(recall: &Recall) -> Self {
        Self(Recall {
            own_list: recall.own_list.clone(),
            ..Recall::new(recall.memory(), &recall.track.process().walk)
        })
    }
}

impl ChainView for OwnList {
    fn name(&self, words: Language) -> String {
        words.view_yours()
    }

    fn keep_settings(&mut self, old: &Self) {
        self.0.own_list.replace(old.0.own_list.borrow().clone());
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        self.0.refresh(context, jobs);
    }

    fn request(&self, action: Action) -> Option<Request> {
        self.0.request(action)
    }

    fn act(&mut self, _: Action, _: State, _: &mut ScreenState) -> bool {
        false
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        if self.0.own_list.borrow().is_empty() {
            centered(&context.words.no_list_yet(), panel(&context.words.trial_title(), area, buffer), buffer);
        } else {
            self.0.trial().draw_lists(context, area, buffer);
        }
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        Guide { about: context.words.guide_yours(), ..self.0.guide(context) }
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        vec![hints::TRY_IT]
    }
}
