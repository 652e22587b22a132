//! PageRank's surfer: the network, beside a ranking that reorders as the distribution converges.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::Picture;
use super::network::NetworkPicture;
use super::shares::Shares;
use crate::chain::{Chain, State, ranked};
use crate::sim::{Jobs, Lane};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::widgets::{Bars, panel_with, put};
use crate::words::{Language, numbers};

#[derive(Default)]
pub struct SurferPicture(NetworkPicture);

impl Picture for SurferPicture {
    fn guide(&self, words: Language) -> String {
        words.guide_of_ranking()
    }

    fn title(&self, context: &ChainContext) -> String {
        self.0.title(context)
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        self.0.refresh(context, jobs);
    }

    fn act(&self, action: Action, walker: State, screen: &mut ScreenState) -> bool {
        self.0.act(action, walker, screen)
    }

    fn draw(&self, context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) -> String {
        self.0.draw(context, lane, area, buffer)
    }

    fn hints(&self, chain: &Chain) -> Vec<Hint> {
        [vec![hints::DAMPING], self.0.hints(chain)].concat()
    }

    fn draw_side(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) -> bool {
        // After a few steps the ranking gives the long run away, so while that is hidden the visits are
        // shown instead.
        let Some(jump) = context
            .chain()
            .jump()
            .filter(|_| !context.screen.controls.crowd && (context.is_asking || !context.hidden))
        else {
            return false;
        };
        let bars =
            Shares::Exact.bars(context, context.first_lane(), usize::from(area.height).saturating_sub(3));
        let bars = ranked(bars, |bar| bar.value);
        let legend = Shares::Exact.legend(context, context.first_lane(), bars.len(), area.width);
        let inner = panel_with(&context.words.ranking_title(), legend, area, buffer);
        let [dial, list] = inner.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]));
        let [damping, leaving] = [*jump.damping(), *jump.leaving()].map(|share| numbers::tidy(share, 4));
        put(&context.words.mixture_remark(&damping, &leaving), theme::category(2), (0, 0), dial, buffer);
        Bars { scale: Bars::scale_for(&bars), bars, style: theme::lane(0), lists_marks: true }
            .render(list, buffer);
        true
    }
}
