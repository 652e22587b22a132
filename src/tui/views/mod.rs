//! The views. [`of`] is the one place on the screen that knows every kind of model.

mod analysis;
mod chain_view;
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

use self::chain_view::ChainView;
pub use self::view::View;
use super::panels::Picture;
use super::panels::board::BoardPicture;
use super::panels::metropolis::MetropolisPicture;
use super::panels::network::NetworkPicture;
use super::panels::ranking::SurferPicture;
use crate::problem::{Problem, Result};
use crate::scenario::{Model, Scenario};
use crate::sim::{Lanes, Simulation};
use crate::words::Language;

/// The views of a simulation, in the order of their tabs: the model's own, then those of any chain.
pub fn of(simulation: &Simulation) -> Vec<Box<dyn View>> {
    let (scenario, lanes) = (simulation.scenario(), simulation.lanes.as_ref());
    let mut views = lanes.map_or_else(Vec::new, |lanes| of_walk_output(scenario, lanes));
    if let Some(shuffle) = scenario.shuffle() {
        views.push(Box::new(deck::Deck::new(shuffle, scenario.seed)));
    }
    if let Some(growth) = scenario.growth() {
        views.push(Box::new(growth::Growth::new(growth)));
        views.push(Box::new(growth::Pair::new(growth)));
    }
    if let Some(lanes) = lanes {
        views.extend(of_chain(scenario, lanes));
    }
    views
}

/// The views of a changed simulation, with the settings that the user chose in the `old` ones.
pub fn rebuilt(simulation: &Simulation, old: &[Box<dyn View>]) -> Vec<Box<dyn View>> {
    let mut views = of(simulation);
    for view in &mut views {
        old.iter().for_each(|old| view.keep_settings(old.as_ref()));
    }
    views
}

/// The views of what a model makes of its walk: symbols, a recalled list, or text.
fn of_walk_output(scenario: &Scenario, lanes: &Lanes) -> Vec<Box<dyn View>> {
    let (walk, mut views) = (lanes.first.walk.process(), Vec::new());
    if let Some(model) = &scenario.hidden {
        views.push(hidden::Hidden::new(model, walk, scenario.seed).into_view());
    }
    if let Some(memory) = &scenario.memory {
        views.push(recall::Recall::new(memory, walk).into_view());
    }
    if let Some(model) = scenario.text() {
        views.push(text::Writing::new(model, walk).into_view());
        views.push(Box::new(text::Orders::new(model.ngrams().corpus())));
    }
    views
}

fn of_chain(scenario: &Scenario, lanes: &Lanes) -> Vec<Box<dyn View>> {
    let mut views = vec![walk::Walk::new(picture(scenario, lanes)).into_view()];
    if scenario.growth().is_none() {
        views.push(compare::Compare::new(picture(scenario, lanes)).into_view());
    }
    views.push(matrix::Matrix::new(lanes.chain(), &scenario.model).into_view());
    views.push(analysis::Analysis::new(lanes.chain()).into_view());
    if scenario.model.is_network() {
        views.push(measures::Measures::default().into_view());
    }
    views
}

fn picture(scenario: &Scenario, lanes: &Lanes) -> Box<dyn Picture> {
    match &scenario.model {
        Model::Board(board) => Box::new(BoardPicture::new(board)),
        Model::Metropolis(model) => {
            Box::new(MetropolisPicture::new(model, lanes.first.walk.process(), scenario.seed))
        }
        _ if lanes.chain().jump().is_some() => Box::new(SurferPicture::default()),
        _ => Box::new(NetworkPicture::default()),
    }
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
