//! MCMC with People (Sanborn and Griffiths, 2008): a person's choice between two shapes is a sampler's verdict.
//!
//! The pair is the proposal that the first lane's next step would make. A choice steers that step, so it can be
//! rewound and exported like any other. A step that nobody steers is the simulated person's.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::chain_view::ChainView;
use crate::chain::{Lattice, State, Steer, Walk};
use crate::clock::{Cost, Draws, Purpose};
use crate::models::metropolis::Metropolis;
use crate::network::layout::Point;
use crate::scenario::Text;
use crate::sim::{Derived, Jobs, Lanes, Sampling};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Direction, Hint, hints};
use crate::tui::overlay::Request;
use crate::tui::panels::grid::Map;
use crate::tui::panels::ready;
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::widgets::{Dots, centered, panel};
use crate::words::{Language, numbers};

pub struct People {
    model: Arc<Metropolis>,
    category: Text,
    /// The left shape and the right, each with the step that picks it. `None` until the walker has caught up.
    pair: Option<[(State, Steer); 2]>,
    /// How often each state was picked by the user, and by the simulated person.
    picks: Derived<[Vec<f64>; 2], u64>,
}

impl People {
    pub fn new(model: &Arc<Metropolis>, category: &Text) -> Self {
        Self { model: model.clone(), category: category.clone(), pair: None, picks: Derived::default() }
    }

    /// The new shape is on either side at random, so that nobody can favour it.
    fn pair_after(&self, walk: &Walk, here: State, seed: u64, step: u64) -> [(State, Steer); 2] {
        let draw = |purpose| Draws::new(seed, 0, purpose).at(step + 1);
        let proposal =
            self.model.explain(here, walk.chain().next(here, draw(Purpose::Step)), draw(Purpose::Detail));
        let mut pair = [here, proposal.to];
        pair.rotate_left(draw(Purpose::Method).index(2));
        pair.map(|to| (to, Steer::onto(walk.chain(), here, to)))
    }

    fn draw_picks(&self, lattice: &Lattice, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, picks) = (context.words, self.picks.read());
        let [own, simulated] = [0, 1].map(|who| picks.map(|picks| &picks[who][..]));
        let count = |picks: Option<&[f64]>| numbers::count(picks.map_or(0.0, |picks| picks.iter().sum()));
        let maps = [
            (words.your_choices(&count(own.ok())), own),
            (words.simulated_choices(&count(simulated.ok())), simulated),
            (words.simulated_belief(), context.answer(Ok(self.model.target()))),
        ];
        let areas: [Rect; 3] = area.layout(&Layout::horizontal([Constraint::Fill(1); 3]));
        for ((title, weights), area) in maps.into_iter().zip(areas) {
            let inner = panel(&title, area, buffer);
            let Some(weights) = ready(weights, context, inner, buffer) else { continue };
            let map = Map::new(lattice, context.first_lane().trail().here(), 1.0, inner);
            map.draw(|state| weights[state.index()], theme::heat, inner, buffer);
        }
    }
}

fn count_picks(walk: &Walk, last: u64) -> [Vec<f64>; 2] {
    let mut picks = [(); 2].map(|()| vec![0.0; walk.chain().len()]);
    for (step, state) in (0..).zip(walk.path(last)).skip(1) {
        picks[usize::from(walk.steer_at(step).is_none())][state.index()] += 1.0;
    }
    picks
}

/// A cup, whose width and height are a state's two variables.
fn draw_cup(lattice: &Lattice, state: State, area: Rect, buffer: &mut Buffer) {
    let (places, corner) = (lattice.places(state), Dots::corner_of(area));
    let [across, up] =
        [0, 1].map(|axis| (places[axis] + 2) as f64 / (lattice.variables()[axis].1.count() + 1) as f64);
    let unit = (corner.y - 4.0).min(corner.x / 2.0);
    let (radius, height, middle, floor) = (0.7 * unit * across, unit * up, corner.x / 2.0, corner.y - 2.0);
    let arc = |(x, y): (f64, f64), (wide, tall): (f64, f64), [from, to]: [f64; 2]| {
        let angles = (0..=32).map(move |part| from + (to - from) * f64::from(part) / 32.0);
        angles.map(move |angle| Point::new(x + wide * angle.cos(), y + tall * angle.sin()))
    };
    let (top, handle) = (floor - height, (0.28 * height).min(0.2 * unit));
    let rim = arc((middle, top), (radius, 1.6), [0.0, TAU]);
    let body =
        rim.chain(arc((middle, floor), (radius, 1.6), [0.0, PI])).chain([Point::new(middle - radius, top)]);
    let grip = arc((middle + radius, floor - height / 2.0), (1.2 * handle, handle), [-PI / 2.0, PI / 2.0]);
    let mut dots = Dots::new(area);
    for outline in [Vec::from_iter(body), Vec::from_iter(grip)] {
        outline.windows(2).for_each(|side| dots.line(side[0], side[1], theme::lane(0).bold()));
    }
    dots.render(buffer);
}

impl ChainView for People {
    fn name(&self, words: Language) -> String {
        words.view_people()
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        let (step, track) = (context.step.min(self.last_step()), &mut context.lanes.first.walk);
        track.follow(step, jobs);
        let (walk, here) = (track.process().clone(), track.state().here());
        self.pair = (track.step() == step).then(|| self.pair_after(&walk, here, context.scenario.seed, step));
        self.picks.demand(step, 30.0 * step as Cost, jobs, move |_| Ok(count_picks(&walk, step)));
    }

    fn request(&self, action: Action) -> Option<Request> {
        let Action::Pick(side) = action else { return None };
        Some(Request::Steer(self.pair?[usize::from(side == Direction::More)].1))
    }

    fn act(&mut self, _: Action, _: State, _: &mut ScreenState) -> bool {
        false
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let Some(lattice) = context.chain().names().lattice() else { return };
        let lower = Constraint::Length(if area.height < 18 { 0 } else { area.height / 2 });
        let [question, shapes, picks] =
            area.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1), lower]));
        centered(&context.words.which_is_better(context.words.pick(&self.category)), question, buffer);
        let sides: [Rect; 2] = shapes.layout(&Layout::horizontal([Constraint::Fill(1); 2]));
        for (place, side) in sides.into_iter().enumerate() {
            let inner = panel(&(place + 1).to_string(), side, buffer);
            self.pair.iter().for_each(|pair| draw_cup(lattice, pair[place].0, inner, buffer));
        }
        self.draw_picks(lattice, context, picks, buffer);
    }

    fn preview(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        self.draw(context, area, buffer);
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        Guide::new(context.words.guide_people())
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        vec![hints::PICK_LEFT, hints::PICK_RIGHT, hints::GO_TO, hints::HIDE, hints::SEED]
    }

    fn last_step(&self) -> u64 {
        Sampling::LAST_STEP
    }
}
