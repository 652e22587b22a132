//! The run so far as CSV, for a lab report.

use std::io::{self, Write};

use super::context::DrawContext;
use crate::chain::Walk;
use crate::formats::{escape_formula, write_csv_row};
use crate::scenario::{Row, Trajectory, Walking};
use crate::sim::Lane;

/// A longer run keeps its last steps, so that a spreadsheet can open it.
pub const MOST_ROWS: u64 = 1_000_000;

pub type Record = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + Send>;

/// The first step that the record of a run up to `last` holds.
pub fn first_step(last: u64) -> u64 {
    last.saturating_sub(MOST_ROWS - 1)
}

/// A row for each step: each lane's state, the first lane's draw, and whether a person chose it.
pub fn of_lanes(context: &DrawContext) -> Option<Record> {
    let (lanes, scenario) = (context.screen.simulation.lanes.as_ref()?, context.screen.simulation.scenario());
    let (leader, is_secret) = (lanes.first.walk.process().clone(), context.hides_states());
    let mut hidden = scenario.finite().ok()?.hidden.clone().map(|hidden| (hidden, scenario.seed));
    let run = |lane: &Lane| Walking { walk: lane.walk.process().clone(), hidden: hidden.take() };
    // The first lane is walked even in secret, for its symbols.
    let runs = lanes.iter().take(if is_secret { 1 } else { usize::MAX }).map(run).collect();
    let shown = if is_secret { 0 } else { lanes.count() };
    let heading = |lane| if lane == 1 { "state".to_owned() } else { format!("lane {lane}") };
    Some(of(
        runs,
        (1..=shown).map(heading).collect(),
        (!is_secret).then_some(leader),
        lanes.first.walk.step(),
    ))
}

/// The rows up to `last` of some `runs`. Those that have `headings` show their states, and a `leader` its draws.
pub fn of(
    runs: Vec<impl Trajectory + 'static>,
    headings: Vec<String>,
    leader: Option<Walk>,
    last: u64,
) -> Record {
    Box::new(move |out| {
        let symbols = runs.iter().filter(|run| run.emits()).map(|_| "observation");
        let draws = ["draw", "steered"].into_iter().filter(|_| leader.is_some());
        write_csv_row(
            out,
            ["t"].into_iter().chain(symbols).chain(headings.iter().map(String::as_str)).chain(draws),
        )?;
        let mut runs: Vec<_> = runs.iter().map(|run| run.rows(first_step(last)..=last)).collect();
        (first_step(last)..=last).try_for_each(|step| {
            let rows: Vec<Row> = runs.iter_mut().flat_map(Iterator::next).collect();
            let states = rows.iter().take(headings.len()).map(|row| &row.state);
            let names = rows.iter().flat_map(|row| &row.observation).chain(states);
            let names = names.map(|name| escape_formula(name).into_owned());
            let draw = leader.iter().flat_map(|leader| draw_cells(leader, step));
            write_csv_row(out, [step.to_string()].into_iter().chain(names).chain(draw))
        })
    })
}

fn draw_cells(walk: &Walk, step: u64) -> [String; 2] {
    let draw = if step == 0 { String::new() } else { format!("{:.6}", walk.draw(step).value()) };
    [draw, walk.steer_at(step).map_or("", |_| "yes").to_owned()]
}
