//! The text that the walker writes.
//!
//! ```text
//! ╭ the samples so far ────╮╭ what may come next ╮
//! ╭ the last step's draw ────────────────────────╮
//! ```

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::samples::{Samples, legend, title};
use crate::chain::{State, Walk, ranked};
use crate::models::text::{EDGE, TextChain, Transcript};
use crate::problem::printable;
use crate::sim::{Jobs, Lanes, Track};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Direction, Hint, hints};
use crate::tui::panels::split_side;
use crate::tui::panels::step::panel_of_step;
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::views::chain_view::ChainView;
use crate::tui::widgets::{Bar, Bars, panel_with};
use crate::words::{Language, numbers};

pub struct Writing {
    transcript: Track<Transcript>,
}

/// A token that may come next.
struct Choice {
    /// In the walker's row.
    place: usize,
    to: State,
    chance: f64,
}

impl Writing {
    pub fn new(model: &Arc<TextChain>, walk: &Walk) -> Self {
        Self { transcript: Track::new(Transcript { model: model.clone(), walk: walk.clone() }) }
    }

    fn model(&self) -> &TextChain {
        &self.transcript.process().model
    }

    fn here(&self) -> State {
        self.transcript.state().0
    }

    /// Likeliest first.
    fn choices(&self) -> Vec<Choice> {
        let moves = self.transcript.process().walk.chain().moves(self.here()).enumerate();
        ranked(moves.map(|(place, (to, chance))| Choice { place, to, chance }).collect(), |choice| {
            choice.chance
        })
    }

    /// Steers down the bars, which are not in the row's order.
    fn pick_next(&self, direction: Direction, screen: &mut ScreenState) {
        let choices = self.choices();
        let first = if direction == Direction::More { 0 } else { choices.len() - 1 };
        let next = picked(&choices, screen).map_or(first, |rank| direction.cycle(rank, choices.len()));
        screen.controls.steering = Some(choices[next].place);
    }

    fn token_name(&self, words: Language, to: State) -> String {
        match self.model().ngrams().corpus().spelling(self.model().written(to)) {
            spelling if spelling.is_empty() => words.end_of_sample(),
            spelling if spelling.trim().is_empty() => words.space_letter(),
            spelling => printable(&spelling).into_owned(),
        }
    }

    fn draw_choices(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, ngrams, choices) = (context.words, self.model().ngrams(), self.choices());
        let preceding = &self.model().tokens(self.here())[..ngrams.order()];
        let title = match preceding.last() {
            None => words.choices_anywhere(),
            Some(&EDGE) => words.choices_at_start(),
            Some(_) => words.choices_after(&format!("\"{}\"", ngrams.corpus().label(preceding))),
        };
        let rows = usize::from(area.height).saturating_sub(2);
        let mut remark = match ngrams.count(preceding) {
            1 => words.seen_once(),
            count => words.seen_times(&numbers::brief(count as f64)),
        };
        if let left_out @ 1.. = choices.len().saturating_sub(rows) {
            remark = format!("{remark}  {}", words.more(&numbers::brief(left_out as f64)));
        }
        let inner = panel_with(&title, remark, area, buffer);
        let bar = |choice: &Choice| Bar {
            name: self.token_name(words, choice.to),
            has_walker: context.screen.controls.steering == Some(choice.place),
            value: choice.chance,
            is_masked: context.is_asking,
            ..Bar::default()
        };
        let scrolled = picked(&choices, context.screen).map_or(0, |rank| (rank + 1).saturating_sub(rows));
        let bars: Vec<Bar> = choices.iter().skip(scrolled).take(rows).map(bar).collect();
        // Thin bars from the top, so that they do not leap about as their number changes.
        let height = Some(2 * bars.len())
            .filter(|&spaced| spaced <= rows + 1)
            .map_or(bars.len(), |spaced| spaced.saturating_sub(1));
        let list = Rect { height: height as u16, ..inner };
        let scale = Bars::scale_for(&[bar(&choices[0])]);
        Bars { bars, style: theme::lane(0), scale, lists_marks: false }.render(list, buffer);
    }
}

/// The rank of the choice that is being steered to.
fn picked(choices: &[Choice], screen: &ScreenState) -> Option<usize> {
    choices.iter().position(|choice| Some(choice.place) == screen.controls.steering)
}

impl ChainView for Writing {
    fn name(&self, words: Language) -> String {
        words.view_text()
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        context.lanes.first.walk.follow(context.step, jobs);
        self.transcript.follow(context.step, jobs);
    }

    fn act(&mut self, action: Action, _: State, screen: &mut ScreenState) -> bool {
        let Action::Steer(direction) = action else { return false };
        if screen.settled_lane().is_some() && self.transcript.step() == screen.simulation.step() {
            self.pick_next(direction, screen);
        }
        true
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let step_height = match area.height {
            ..12 => 0,
            12..30 => 5,
            _ => 7,
        };
        let [top, step] =
            area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(step_height)]));
        let ([text, side], ngrams) = (split_side(top, 0), self.model().ngrams());
        let title = title(context.words, ngrams.corpus().unit(), Some(ngrams.order()));
        let legend = legend(context.words.novelty_legend());
        self.preview(context, panel_with(&title, legend, text, buffer), buffer);
        self.draw_choices(context, side, buffer);
        panel_of_step(context, step, buffer);
    }

    fn preview(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (ngrams, choices) = (self.model().ngrams(), self.choices());
        let offered =
            picked(&choices, context.screen).map(|rank| self.token_name(context.words, choices[rank].to));
        Samples::new(ngrams.corpus(), &self.transcript.state().1, ngrams.order()).render(
            offered.as_deref(),
            area,
            buffer,
        );
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        Guide::new(context.words.guide_text()).term(
            context.words.hint_order(),
            context.words.means_order(),
            None,
        )
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        vec![hints::STEER, hints::ORDER, hints::SEED, hints::SPEED, hints::GO_TO]
    }

    fn reached(&self, lanes: &Lanes, clock: u64) -> u64 {
        let steps = [self.transcript.step(), lanes.first.walk.step()];
        steps.into_iter().find(|&step| step != clock).unwrap_or(steps[0])
    }
}
