//! The text that the walker writes.
//!
//! ```text
//! ╭ the samples so far ────╮╭ what may come next ╮
//! ╭ the last step's draw ────────────────────────╮
//! ```

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::page::{Sheet, legend};
use crate::chain::{State, Walk};
use crate::models::text::{EDGE, TextChain, Transcript};
use crate::problem::printable;
use crate::sim::{Jobs, Track};
use crate::tui::keys::{Action, Hint, Way, hints};
use crate::tui::panels::split_side;
use crate::tui::panels::step::panel_of_step;
use crate::tui::stage::{Scene, Stage};
use crate::tui::theme;
use crate::tui::views::View;
use crate::tui::widgets::{Bar, Bars, panel_with};
use crate::words::{Language, numbers};

const ORDER: Hint = (hints::DIAL, Language::hint_order);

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
        let mut choices: Vec<_> = moves.map(|(place, (to, chance))| Choice { place, to, chance }).collect();
        choices.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        choices
    }

    /// Steers down the bars, which are not in the row's order.
    fn pick_next(&self, way: Way, stage: &mut Stage) {
        let choices = self.choices();
        let first = if way == Way::More { 0 } else { choices.len() - 1 };
        let next = picked(&choices, stage).map_or(first, |rank| way.cycle(rank, choices.len()));
        stage.controls.steering = Some(choices[next].place);
    }

    fn token_name(&self, words: Language, to: State) -> String {
        match self.model().ngrams().corpus().spelling(self.model().written(to)) {
            spelling if spelling.is_empty() => words.end_of_sample(),
            spelling if spelling.trim().is_empty() => words.space_letter(),
            spelling => printable(&spelling).into_owned(),
        }
    }

    fn draw_choices(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) {
        let (words, ngrams, choices) = (scene.words, self.model().ngrams(), self.choices());
        let context = &self.model().tokens(self.here())[..ngrams.order()];
        let title = match context.last() {
            None => words.choices_anywhere(),
            Some(&EDGE) => words.choices_at_start(),
            Some(_) => words.choices_after(&format!("\"{}\"", ngrams.corpus().label(context))),
        };
        let rows = usize::from(area.height).saturating_sub(2);
        let mut remark = match ngrams.count(context) {
            1 => words.seen_once(),
            count => words.seen_times(&numbers::brief(count as f64)),
        };
        if let left_out @ 1.. = choices.len().saturating_sub(rows) {
            remark = format!("{remark}  {}", words.more(&numbers::brief(left_out as f64)));
        }
        let inner = panel_with(&title, remark, area, buffer);
        let bar = |choice: &Choice| Bar {
            name: self.token_name(words, choice.to),
            has_walker: scene.stage.controls.steering == Some(choice.place),
            value: choice.chance,
            is_masked: scene.is_asking,
            ..Bar::default()
        };
        let scrolled = picked(&choices, scene.stage).map_or(0, |rank| (rank + 1).saturating_sub(rows));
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
fn picked(choices: &[Choice], stage: &Stage) -> Option<usize> {
    choices.iter().position(|choice| Some(choice.place) == stage.controls.steering)
}

impl View for Writing {
    fn name(&self, words: Language) -> String {
        words.view_text()
    }

    fn refresh(&mut self, stage: &mut Stage, jobs: &mut Jobs) {
        let step = stage.simulation.step();
        stage.simulation.lanes[0].walk.follow(step, jobs);
        self.transcript.follow(step, jobs);
    }

    fn act(&mut self, action: Action, stage: &mut Stage) -> bool {
        let Action::Steer(way) = action else { return false };
        if self.reached(stage) == stage.simulation.step() {
            self.pick_next(way, stage);
        }
        true
    }

    fn draw(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) {
        let step_height = match area.height {
            ..12 => 0,
            12..30 => 5,
            _ => 7,
        };
        let [top, step] =
            area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(step_height)]));
        let ([text, side], ngrams) = (split_side(top, 0), self.model().ngrams());
        let title = super::title(scene.words, ngrams.corpus().unit(), Some(ngrams.order()));
        let legend = legend(scene.words.novelty_legend());
        self.preview(scene, panel_with(&title, legend, text, buffer), buffer);
        self.draw_choices(scene, side, buffer);
        panel_of_step(scene, step, buffer);
    }

    fn preview(&self, scene: &Scene, area: Rect, buffer: &mut Buffer) {
        let (ngrams, choices) = (self.model().ngrams(), self.choices());
        let offered =
            picked(&choices, scene.stage).map(|rank| self.token_name(scene.words, choices[rank].to));
        Sheet::new(ngrams.corpus(), &self.transcript.state().1, ngrams.order()).render(
            offered.as_deref(),
            area,
            buffer,
        );
    }

    fn hints(&self, _: &Stage) -> Vec<Hint> {
        vec![hints::STEER, ORDER, hints::SEED, hints::SPEED, hints::GO_TO]
    }

    fn reached(&self, stage: &Stage) -> u64 {
        let steps = [self.transcript.step(), stage.simulation.lanes[0].walk.step()];
        steps.into_iter().find(|&step| step != stage.simulation.step()).unwrap_or(steps[0])
    }
}
