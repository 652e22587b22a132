//! The `[hidden]` table.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::chain::{Adjacency, Names, Scalar, Start, State};
use crate::formats::{rescaling_note, sums_to_one, tidy_sum};
use crate::models::hidden::{Bell, Hidden};
use crate::problem::Result;
use crate::scenario::context::Context;
use crate::scenario::toml_text::{matrix, name_list, number_list};
use crate::scenario::values::{Atom, List, Value};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HiddenTable {
    /// The names of what can be observed.
    #[schemars(with = "Option<Vec<Atom>>")]
    symbols: Option<List>,
    /// A row for each state, with the chance of each symbol.
    #[schemars(with = "Option<Vec<Vec<Atom>>>")]
    emissions: Option<Spanned<Vec<List>>>,
    /// For measurements in place of symbols: the mean of each state's normal distribution.
    #[schemars(with = "Option<Vec<Atom>>")]
    means: Option<List>,
    /// For measurements: the standard deviation of each state's normal distribution.
    #[schemars(with = "Option<Vec<Atom>>")]
    deviations: Option<List>,
    /// The chance of beginning in each state; by default uniform.
    #[schemars(with = "Option<Vec<Atom>>")]
    initial: Option<List>,
}

/// The model, and its initial distribution in the scenario's own kind of number.
pub fn build<W: Scalar>(
    written: &Spanned<HiddenTable>,
    states: &Names,
    context: &mut Context,
) -> Result<(Hidden, Start<W>)> {
    let table = written.get_ref();
    let hidden = match (&table.symbols, &table.emissions, &table.means, &table.deviations) {
        (Some(symbols), Some(rows), None, None) => {
            let symbols = context.names(symbols)?;
            let emissions = emissions(rows, states, symbols.len(), context)?;
            Hidden::new(symbols, emissions, initial(table, states, context)?)
        }
        (None, None, Some(means), Some(deviations)) => {
            Hidden::normal(bells(means, deviations, states, context)?, initial(table, states, context)?)
        }
        _ => {
            return context
                .fail(written, "[hidden] needs `symbols` and `emissions`, or else `means` and `deviations`");
        }
    };
    Ok((hidden, initial(table, states, context)?))
}

fn bells(means: &List, deviations: &List, states: &Names, context: &Context) -> Result<Vec<Bell>> {
    let bell = |(mean, deviation)| match (context.number::<f64>(mean)?, context.number::<f64>(deviation)?) {
        (mean @ -1e100..1e100, deviation @ 1e-100..1e100) => Ok(Bell { mean, deviation }),
        (-1e100..1e100, _) => {
            context.fail(deviation, "a deviation is more than 0, and within 1e-100 to 1e100")
        }
        _ => context.fail(mean, "a mean is past the limit of 1e100"),
    };
    let means = one_each(means, "means", states, context)?;
    means.iter().zip(one_each(deviations, "deviations", states, context)?).map(bell).collect()
}

fn one_each<'a>(list: &'a List, key: &str, states: &Names, context: &Context) -> Result<&'a [Value]> {
    match list.get_ref().len() == states.len() {
        true => Ok(list.get_ref()),
        false => {
            context.fail(list, format!("`{key}` needs an entry for each of the {} states", states.len()))
        }
    }
}

fn emissions(
    written: &Spanned<Vec<List>>,
    states: &Names,
    symbols: usize,
    context: &mut Context,
) -> Result<Adjacency> {
    let rows = written.get_ref();
    if rows.len() != states.len() {
        let message = format!("there are {} states, and `emissions` has {} rows", states.len(), rows.len());
        return context.fail(written, message);
    }
    let emissions = context.rows::<f64>(rows, states, symbols)?;
    for (state, row) in State::all(states.len()).zip(rows) {
        let sum = emissions.links.row_total(state);
        if !sums_to_one(sum, emissions.row_slack[state.index()]) {
            return context.fail(
                row,
                format!("the emissions of `{}` sum to {}, not 1", states.name(state), tidy_sum(sum)),
            );
        }
    }
    context.notes.extend(rescaling_note(&emissions.links, states));
    Ok(emissions.links)
}

fn initial<W: Scalar>(table: &HiddenTable, states: &Names, context: &Context) -> Result<Start<W>> {
    let all = State::all(states.len());
    let Some(list) = &table.initial else {
        return Ok(Start::weighted(all.map(|state| (state, W::one())))
            .unwrap_or_else(|| Start::at(State::default())));
    };
    context.mixture(
        list,
        all.zip(context.probabilities(one_each(list, "initial", states, context)?.iter())?).collect(),
    )
}

/// `emissions` is left unread if there are `bells`.
pub fn write(
    symbols: &Names,
    bells: &[Bell],
    initial: impl IntoIterator<Item = f64>,
    emissions: impl Iterator<Item = String>,
) -> String {
    let emitted = match bells.is_empty() {
        true => format!(
            "symbols = {}\n# A row for each state: the chance of each symbol.\nemissions = {}",
            name_list(symbols, State::all(symbols.len())),
            matrix(emissions)
        ),
        false => {
            let list = |part: fn(&Bell) -> f64| format!("{:?}", Vec::from_iter(bells.iter().map(part)));
            format!("means = {}\ndeviations = {}", list(|bell| bell.mean), list(|bell| bell.deviation))
        }
    };
    format!("\n[hidden]\n{emitted}\ninitial = {}\n", number_list(initial))
}
