//! One walker.
//!
//! ```text
//! ╭ the picture ───────────╮╭ visits, or the crowd ╮
//! ╭ the last step's draw, or the crowd's paths ────╮
//! ╭ distances to the long run ─────────────────────╮
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::chain_view::{ChainView, act_on_walker};
use crate::chain::State;
use crate::scenario::Finite;
use crate::sim::{Jobs, Lanes};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::panels::shares::Shares;
use crate::tui::panels::value::ValuePanel;
use crate::tui::panels::{Picture, distance, paths, picture_panel, split_side, step};
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::widgets::{Bars, panel_with};
use crate::words::Language;

pub struct Walk {
    picture: Box<dyn Picture>,
    values: Vec<ValuePanel>,
    /// The place of the value that has the side panel, if one has.
    shown_value: Option<usize>,
}

impl Walk {
    pub fn new(picture: Box<dyn Picture>, finite: &Finite) -> Self {
        Self { picture, values: finite.scope.value_names().map(ValuePanel::new).collect(), shown_value: None }
    }

    /// Takes the right of `area` for a value, the picture's own panel or the bars, and gives the rest.
    fn draw_side(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) -> Rect {
        let [rest, side] = split_side(area, if self.shown_value.is_some() { area.width / 2 } else { 0 });
        match self.shown_value {
            Some(place) => self.values[place].draw(context, side, buffer),
            None if self.picture.draw_side(context, side, buffer) => {}
            None => return bars_panel(context, area, buffer),
        }
        rest
    }

    /// The rows of the step's panel and of the sparklines', out of so many.
    fn lower_heights(context: &ChainContext, shows_crowd: bool, rows: u16) -> (u16, u16) {
        // Beside a page, the picture needs the rows more than a welcome does.
        let is_welcome = context.is_guided
            && context.first_lane().walk.step() == 0
            && context.screen.controls.steering.is_none();
        // All but the smallest models need the rows more than tall sparklines do.
        let is_small = context.chain().len() <= 3;
        match rows {
            ..12 => (0, 0),
            ..14 if shows_crowd => (0, 0),
            _ if is_welcome && !shows_crowd && (rows < 18 || context.hidden) => (0, 0),
            12..18 => (5 + 2 * u16::from(shows_crowd), 0),
            ..26 if shows_crowd => (if context.chain().len() <= paths::MOST_LETTERS { 7 } else { 5 }, 3),
            18..26 => (5, 3 + u16::from(is_small)),
            _ if shows_crowd => (7, 4),
            26..38 => (5, if is_small { 6 } else { 4 }),
            _ => (7, if is_small { 9 } else { 6 }),
        }
    }
}

impl ChainView for Walk {
    fn name(&self, words: Language) -> String {
        words.view_walk()
    }

    fn keep_settings(&mut self, old: &Self) {
        self.shown_value = old.shown_value.filter(|&place| place < self.values.len());
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        context.follow_first_lane(jobs);
        self.picture.refresh(context, jobs);
        if let Some(place) = self.shown_value {
            self.values[place].refresh(context, jobs);
        }
    }

    fn act(&mut self, action: Action, walker: State, screen: &mut ScreenState) -> bool {
        if action == Action::Figure && !self.values.is_empty() {
            self.shown_value = Some(self.shown_value.map_or(0, |place| place + 1))
                .filter(|&place| place < self.values.len());
            return true;
        }
        act_on_walker(action, screen) || self.picture.act(action, walker, screen)
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let is_steering = context.screen.controls.steering.is_some();
        let shows_crowd = context.screen.controls.crowd && !is_steering;
        let (step_height, distance_height) = Self::lower_heights(context, shows_crowd, area.height);
        let heights =
            [Constraint::Fill(1), Constraint::Length(step_height), Constraint::Length(distance_height)];
        let [top, middle, distances] = area.layout(&Layout::vertical(heights));
        let rest = self.draw_side(context, top, buffer);
        picture_panel(&*self.picture, context, rest, buffer);
        if shows_crowd {
            paths::crowd_panel(context, context.first_lane(), middle, buffer);
        } else if is_steering || !self.picture.draw_step(context, middle, buffer) {
            step::panel_of_step(context, middle, buffer);
        }
        distance::sparklines(context, distances, buffer);
    }

    fn preview(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        self.picture.draw(context, context.first_lane(), area, buffer);
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        let words = context.words;
        let about = words.sentences(&[self.picture.guide(words), words.guide_walk()]);
        Guide::new(about).visits(context).long_run(context).distance(context)
    }

    fn hints(&self, lanes: &Lanes) -> Vec<Hint> {
        let usual =
            [hints::CROWD, hints::HIDE, hints::GO_TO, hints::STARTS, hints::SEED, hints::SPEED, hints::DRAW];
        let values = (!self.values.is_empty())
            .then(|| hints::figure(Language::hint_values, Language::figures_of_walk));
        values
            .into_iter()
            .chain([hints::STEER])
            .chain(self.picture.hints(lanes.chain()))
            .chain(usual)
            .collect()
    }
}

/// Takes the right of `area`, if it is wide enough, and gives the rest.
fn bars_panel(context: &ChainContext, area: Rect, buffer: &mut Buffer) -> Rect {
    let shares = Shares::Visits.or_crowd(context);
    let rows = usize::from(area.height).saturating_sub(2);
    let bars = shares.bars(context, context.first_lane(), rows);
    // Where the listed states change with the walk, their names must not move the frame.
    let wanted = if bars.len() == context.chain().len() { Bars::width_for(&bars, rows) + 4 } else { 0 };
    let [rest, area] = split_side(area, wanted);
    let inner = panel_with(
        &if bars.len() < context.chain().len() {
            context.words.top(&shares.title(context), bars.len())
        } else {
            shares.title(context)
        },
        shares.legend(context, context.first_lane(), bars.len(), area.width),
        area,
        buffer,
    );
    Bars { scale: Bars::scale_for(&bars), bars, style: theme::lane(0), lists_marks: true }
        .render(inner, buffer);
    rest
}
