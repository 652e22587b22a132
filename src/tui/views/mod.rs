//! The views. [`of`] is the one place on the screen that knows every kind of model.

mod analysis;
mod chain_view;
mod compare;
mod deck;
mod fit;
mod growth;
mod hidden;
mod hitting;
mod matrix;
mod measures;
mod people;
mod recall;
mod sampler;
mod text;
mod time;
mod view;
mod walk;

use std::sync::Arc;

use self::chain_view::ChainView;
pub use self::view::View;
use super::panels::Picture;
use super::panels::board::BoardPicture;
use super::panels::metropolis::MetropolisPicture;
use super::panels::shape::Shape;
use crate::chain::Walk;
use crate::problem::{Problem, Result};
use crate::scenario::{Finite, Kind, Model, Scenario};
use crate::sim::{Lanes, Simulation};
use crate::words::Language;

/// The views of a simulation, in the order of their tabs: the model's own, then those of any chain.
pub fn of(simulation: &Simulation) -> Vec<Box<dyn View>> {
    let seed = simulation.scenario().seed;
    match (&simulation.scenario().model, &simulation.lanes) {
        (Model::Finite(Finite { rates: Some(rates), tick, .. }), _) => time::InTime::views(rates, *tick),
        (Model::Finite(finite), Some(lanes)) => {
            let walk = lanes.first.walk.process();
            let hidden = finite.hidden.iter().map(|model| hidden::Hidden::new(model, walk, seed).into_view());
            let recall = finite.memory.as_ref().map(|memory| recall::Recall::new(memory, walk));
            let last = recall.iter().flat_map(|recall| {
                [recall::OwnList::beside(recall).into_view(), recall::Infer::beside(recall).into_view()]
            });
            let last = Vec::from_iter(last);
            let forager = finite.memory.iter().filter(|memory| memory.has_forager);
            let views = hidden
                .chain(forager.map(|memory| recall::Foraging::new(memory, &lanes.first, seed).into_view()))
                .chain(recall.map(ChainView::into_view))
                .chain(of_kind(finite, simulation.scenario(), lanes))
                .chain(of_chain(finite, simulation.scenario(), walk));
            let given =
                (!finite.lists.is_empty()).then(|| recall::Infer::of_lists(&finite.lists).into_view());
            views.chain(given).chain(last).collect()
        }
        (Model::Finite(_), None) => Vec::new(),
        (Model::Deck(shuffle), _) => vec![Box::new(deck::Deck::new(*shuffle, seed))],
    }
}

/// The views of a changed simulation, with the settings that the user chose in the `old` ones.
pub fn rebuilt(simulation: &Simulation, old: &[Box<dyn View>]) -> Vec<Box<dyn View>> {
    let mut views = of(simulation);
    for view in &mut views {
        old.iter().for_each(|old| view.keep_settings(old.as_ref()));
    }
    views
}

/// The Walk and Compare views with the picture of a kind, after any views of its own.
fn of_kind(finite: &Finite, scenario: &Arc<Scenario>, lanes: &Lanes) -> Vec<Box<dyn View>> {
    let (walk, seed) = (lanes.first.walk.process(), scenario.seed);
    let with = |mut own: Vec<Box<dyn View>>, picture: &dyn Fn() -> Box<dyn Picture>| {
        own.extend([
            walk::Walk::new(picture(), finite).into_view(),
            compare::Compare::new(picture()).into_view(),
        ]);
        own
    };
    let by_shape = |own| {
        let shape = Shape::of(finite);
        with(own, &|| shape.picture())
    };
    let network = || Shape::of_network(&finite.chain).picture();
    match &finite.kind {
        Kind::Chain | Kind::Rules | Kind::Network => by_shape(Vec::new()),
        Kind::Board(board) => with(Vec::new(), &|| Box::new(BoardPicture::new(board))),
        Kind::Metropolis(model) => {
            let people =
                finite.category.iter().map(|category| people::People::new(model, category).into_view());
            let own = people.chain(sampler::Sampler::new(scenario).map(ChainView::into_view)).collect();
            let picture = || Box::new(MetropolisPicture::new(model, walk, seed)) as _;
            match finite.chain.names().lattice().map(|lattice| lattice.variables().len()) {
                // A few listed states are best met one walker at a time.
                None => with(Vec::new(), &picture).into_iter().chain(own).collect(),
                Some(1) => with(own, &picture),
                Some(_) => by_shape(own),
            }
        }
        Kind::Shuffle(shuffle) => with(vec![Box::new(deck::Deck::new(*shuffle, seed))], &network),
        Kind::Text(model) => {
            let orders = Box::new(text::Orders::new(model.ngrams().corpus()));
            with(vec![text::Writing::new(model, walk).into_view(), orders], &network)
        }
        // Its Compare view sets two growths side by side, and not two walks.
        Kind::Growth(growth) => vec![
            Box::new(growth::Growth::new(growth)),
            Box::new(growth::Pair::new(growth)),
            walk::Walk::new(network(), finite).into_view(),
        ],
    }
}

fn of_chain(
    finite @ Finite { chain, kind, .. }: &Finite,
    scenario: &Arc<Scenario>,
    walk: &Walk,
) -> Vec<Box<dyn View>> {
    // A model with views of its own has other questions, and no room for another tab.
    let has_hitting = match kind {
        Kind::Chain | Kind::Rules | Kind::Network | Kind::Board(_) | Kind::Metropolis(_) => {
            finite.hidden.is_none() && finite.memory.is_none()
        }
        Kind::Growth(_) | Kind::Shuffle(_) | Kind::Text(_) => false,
    };
    let views = [
        Some(matrix::Matrix::new(chain, kind).into_view()),
        Some(analysis::Analysis::new(chain).into_view()),
        // The tabs of a network or a sampler fill a narrow screen already.
        (scenario.options.fit || has_hitting && matches!(kind, Kind::Chain | Kind::Rules | Kind::Board(_)))
            .then(|| fit::Fit::new(finite, walk).into_view()),
        (has_hitting && chain.len() > 1).then(|| hitting::Hitting::new(scenario).into_view()),
        kind.is_network().then(|| measures::Measures::default().into_view()),
    ];
    views.into_iter().flatten().collect()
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
