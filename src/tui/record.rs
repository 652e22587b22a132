//! The run so far as CSV, for a lab report.

use std::io::{self, Write};

use super::context::DrawContext;
use crate::chain::{State, Walk};
use crate::formats::{escape_formula, write_csv_row};

/// A longer run keeps its last steps, so that a spreadsheet can open it.
pub const MOST_ROWS: u64 = 1_000_000;

pub type Record = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send>;

/// The first step that the record of a run up to `last` holds.
pub fn first_step(last: u64) -> u64 {
    last.saturating_sub(MOST_ROWS - 1)
}

/// A row for each step: the first lane's draw, whether a person chose it, and each lane's state.
pub fn of_lanes(context: &DrawContext) -> Option<Record> {
    let (lanes, scenario) =
        (context.screen.simulation.lanes.as_ref()?, context.screen.simulation.scenario().clone());
    let (last, is_secret) = (lanes.first.walk.step(), context.hides_states());
    let shown = if is_secret { 0 } else { lanes.count() };
    // The first lane is walked even in secret, for its symbols.
    let walks: Vec<Walk> = lanes.iter().take(shown.max(1)).map(|lane| lane.walk.process().clone()).collect();
    let leader = lanes.first.walk.process().clone();
    Some(Box::new(move |out| {
        let emit = scenario.hidden.as_ref().map(|hidden| (&hidden.symbols, hidden.emitter(scenario.seed)));
        let states =
            (1..=shown).map(|lane| if lane == 1 { "state".to_owned() } else { format!("lane {lane}") });
        let labels = ["t"].into_iter().chain(emit.as_ref().map(|_| "observation")).map(str::to_owned);
        let draws = ["draw", "steered"].into_iter().filter(|_| !is_secret).map(str::to_owned);
        write_csv_row(out, labels.chain(states).chain(draws))?;

        let (mut places, mut from): (Vec<State>, u64) = (walks.iter().map(Walk::first).collect(), 0);

        for step in first_step(last)..=last {
            walks
                .iter()
                .zip(&mut places)
                .for_each(|(walk, place)| *place = walk.run(*place, from, step, |_| {}));
            from = step;
            let symbol =
                emit.as_ref().zip(places.first()).map(|((symbols, emit), &at)| emit(at, step).name(symbols));
            let names = symbol
                .into_iter()
                .chain(places.iter().take(shown).map(|&place| leader.chain().names().name(place)));
            let draw = [
                if step == 0 { String::new() } else { format!("{:.6}", leader.draw(step).value()) },
                leader.steer_at(step).map_or("", |_| "yes").to_owned(),
            ];
            let names = names.map(|name| escape_formula(&name).into_owned());
            write_csv_row(
                out,
                [step.to_string()].into_iter().chain(names).chain(draw.into_iter().filter(|_| !is_secret)),
            )?;
        }
        Ok(())
    }))
}
