//! The views of a text model.

mod orders;
mod samples;
mod writing;

use crate::models::text::Unit;
use crate::sim::Simulation;
use crate::tui::views::view::View;
use crate::words::Language;

/// None, unless the scenario is a text.
pub fn views(simulation: &Simulation) -> Vec<Box<dyn View>> {
    let (Some(model), Some(lane)) = (simulation.scenario().text(), simulation.lanes.first()) else {
        return Vec::new();
    };
    vec![
        Box::new(writing::Writing::new(model, lane.walk.process())),
        Box::new(orders::Orders::new(model.ngrams().corpus())),
    ]
}

/// The order is `None` for the uniform rule.
fn title(words: Language, unit: Unit, order: Option<usize>) -> String {
    match (unit, order) {
        (Unit::Letter, None) => words.uniform_letters(),
        (Unit::Word, None) => words.uniform_words(),
        (Unit::Letter, Some(order)) => words.letters_of_order(order),
        (Unit::Word, Some(order)) => words.words_of_order(order),
    }
}
