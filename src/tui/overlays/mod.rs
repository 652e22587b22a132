//! Panels that open over the view and take the keys until they close.

mod chooser;
mod confirmation;
mod editor;
mod help;
mod picker;
mod preview;
mod prompt;
mod readings;
mod report;
mod states;

pub use self::confirmation::Confirmation;
pub use self::help::Help;
pub use self::picker::Picker;
pub use self::prompt::Prompt;
pub use self::readings::Readings;
pub use self::report::Report;
use super::keys::Action;
use super::overlay::Overlay;
use crate::sim::Simulation;

/// The overlay that an action opens, if it has one for this model.
pub fn for_action(action: Action, simulation: &Simulation) -> Option<Box<dyn Overlay>> {
    let lanes = simulation.lanes.as_ref();
    Some(match action {
        Action::Edit => Box::new(editor::Editor::new(simulation.scenario().clone())),
        Action::Open => Box::new(Picker::new(None)),
        Action::GoTo if simulation.scenario().finite().is_ok_and(|finite| finite.rates.is_some()) => {
            Box::new(prompt::Prompt::for_time())
        }
        Action::GoTo => Box::new(prompt::Prompt::for_step()),
        Action::TypeDraw if lanes.is_some() => Box::new(prompt::Prompt::for_draw()),
        Action::Starts => Box::new(states::Starts::new(lanes?)),
        Action::Find => Box::new(states::Finder::new(lanes?)),
        _ => return None,
    })
}
