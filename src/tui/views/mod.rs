//! The views. [`of`] is the one place on the screen that knows every kind of model.

mod analysis;
mod compare;
mod deck;
mod growth;
mod hidden;
mod matrix;
mod measures;
mod recall;
mod text;
mod view;
mod walk;

pub use self::view::View;
use super::keys::Action;
use super::panels::Picture;
use super::panels::board::BoardPicture;
use super::panels::metropolis::MetropolisPicture;
use super::panels::network::NetworkPicture;
use super::panels::ranking::SurferPicture;
use super::screen_state::ScreenState;
use crate::problem::{Problem, Result};
use crate::scenario::Model;
use crate::sim::{Jobs, Simulation};
use crate::words::Language;

pub fn of(simulation: &Simulation) -> Vec<Box<dyn View>> {
    let scenario = simulation.scenario();
    let picture = || -> Box<dyn Picture> {
        match &scenario.model {
            Model::Board(board) => Box::new(BoardPicture::new(board)),
            Model::Metropolis(model) => Box::new(MetropolisPicture::new(model, simulation)),
            _ if scenario.chain.as_ref().is_some_and(|chain| chain.jump().is_some()) => {
                Box::new(SurferPicture::default())
            }
            _ => Box::new(NetworkPicture::default()),
        }
    };
    let mut views: Vec<Box<dyn View>> = Vec::new();
    if let Some(model) = &scenario.hidden {
        views.push(Box::new(hidden::Hidden::new(model, simulation)));
    }
    if let Some(memory) = &scenario.memory {
        views.push(Box::new(recall::Recall::new(memory, simulation)));
    }
    views.extend(text::views(simulation));
    if let Some(shuffle) = scenario.shuffle() {
        views.push(Box::new(deck::Deck::new(shuffle, scenario.seed)));
    }
    if let Some(growth) = scenario.growth() {
        views.push(Box::new(growth::Growth::new(growth)));
        views.push(Box::new(growth::Pair::new(growth)));
    }
    if let Some(chain) = &scenario.chain {
        views.push(Box::new(walk::Walk::new(picture())));
        if scenario.growth().is_none() {
            views.push(Box::new(compare::Compare::new(picture())));
        }
        views.push(Box::new(matrix::Matrix::new(chain, &scenario.model)));
        views.push(Box::new(analysis::Analysis::new(chain)));
    }
    if scenario.model.is_network() {
        views.push(Box::new(measures::Measures::default()));
    }
    views
}

/// The place of a view, by its English name.
pub fn find(views: &[Box<dyn View>], name: &str) -> Result<usize> {
    let names = views.iter().map(|view| view.name(Language::English).to_lowercase());
    let place = names.clone().position(|known| known.eq_ignore_ascii_case(name));
    place.ok_or_else(|| Problem::unknown("view of this model", name, names))
}

/// Fails if a simulation has no view of that name.
pub fn check_view(simulation: &Simulation, name: &str) -> Result<()> {
    find(&of(simulation), name).map(drop)
}

/// The keys that every view with a walker shares.
fn act_on_walker(action: Action, screen: &mut ScreenState) -> bool {
    match action {
        Action::Steer(direction) => screen.pick_next(direction),
        Action::Crowd => screen.controls.crowd ^= true,
        _ => return false,
    }
    true
}

/// Brings all of the first lane to the clock's step.
fn follow_leader(screen: &mut ScreenState, jobs: &mut Jobs) {
    let step = screen.simulation.step();
    let lane = &mut screen.simulation.lanes[0];
    lane.walk.follow(step, jobs);
    lane.follow_visits(step, jobs);
    lane.follow_exact(step, jobs);
    if screen.controls.crowd {
        lane.crowd.follow(step, jobs);
    }
}
