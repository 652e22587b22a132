//! `walklab fit --continuous`: a rate is the jumps from one state to another, over the time spent in the first.

use statrs::distribution::{ContinuousCDF, Gamma};

use crate::chain::{Arcs, Rates, State};
use crate::cli::Outcome;
use crate::cli::destination::Destination;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::print_notes;
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::{Input, Settings, Sojourns};
use crate::models::fit::Level;
use crate::problem::Problem;
use crate::scenario::{Kind, Model, Scenario, write_scenario};

/// Garwood's (1936) interval for the mean of a Poisson count, which is at least 1.
fn interval(count: f64, level: Level) -> [f64; 2] {
    let tail = (1.0 - level.share()) / 2.0;
    [(count, tail), (count + 1.0, 1.0 - tail)]
        .map(|(shape, share)| Gamma::new(shape, 1.0).map_or(0.0, |gamma| gamma.inverse_cdf(share)))
}

pub fn run(
    input: &Input,
    settings: &Settings,
    level: Level,
    destination: Option<Destination>,
    printer: &Printer,
) -> Outcome {
    let Sojourns { names, jumps, times, notes } =
        &with_progress("reading", |_| Sojourns::read(input, settings))?;
    print_notes(notes);
    let states = || State::all(names.len());
    if let Some((state, ..)) = jumps.arcs().find(|arc| !times[arc.0.index()].is_normal()) {
        let problem = Problem::new(format!(
            "no time passes in `{}`, so its rates would be infinite",
            names.name(state)
        ));
        return Err(problem.in_file(input.name()).into());
    }
    if let Some(state) = states().find(|&state| jumps.degree(state) == 0) {
        note(&format!(
            "states that are never left are made absorbing (the first is `{}`)",
            names.name(state)
        ));
    }
    if let Some(destination) = destination {
        let links = jumps
            .arcs()
            .map(|(from, to, count)| (from, to, count / times[from.index()]))
            .collect::<Arcs>()
            .into_rows(names.len());
        let scenario = Scenario::new(
            &format!("Fitted to {}", input.name()),
            Model::continuous(Rates::new(names.clone().into(), &links), Kind::Chain),
        );
        destination.write_text(&write_scenario(&scenario, destination.path())?)?;
    }
    let each = |part: fn(f64, f64, Level) -> Value<'static>| {
        let row = move |from: State| {
            Value::object(
                jumps
                    .row(from)
                    .map(move |(to, count)| {
                        (names.name(to).into_owned(), part(count, times[from.index()], level))
                    })
                    .collect::<Vec<_>>(),
            )
        };
        Value::object(states().map(|state| (names.name(state).into_owned(), row(state))).collect::<Vec<_>>())
    };
    let json = || {
        object! {
            "rates" => each(|count, time, _| (count / time).into()),
            "counts" => each(|count, _, _| (count as u64).into()),
            "times" => Value::object(Vec::from_iter(names.iter().map(String::from).zip(times.iter().copied()))),
            "standard_errors" => each(|count, time, _| (count.sqrt() / time).into()),
            "intervals" => each(|count, time, level| Value::list(interval(count, level).map(|end| end / time))),
        }
    };
    let rows = jumps.arcs().map(|(from, to, count)| {
        let (time, [low, high]) = (times[from.index()], interval(count, level));
        let mut row = row![
            names.name(from).into_owned(),
            names.name(to).into_owned(),
            count as u64,
            time,
            count / time
        ];
        row.extend([count.sqrt(), low, high].map(|jumps| Value::rounded(jumps / time)));
        row
    });
    let headers = ["from", "to", "jumps", "time", "rate", "standard error", "low", "high"];
    printer.print(json, || {
        vec![Table::new(
            &["rates", "counts", "times", "standard_errors", "intervals"],
            headers,
            rows.collect::<Vec<_>>(),
        )]
    })
}
