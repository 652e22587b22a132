//! The `[hidden]` table.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::chain::{Names, Scalar, Start, State};
use crate::formats::{rescaling_note, sums_to_one, tidy_sum};
use crate::models::hidden::Hidden;
use crate::problem::Result;
use crate::scenario::context::Context;
use crate::scenario::toml_text::{matrix, name_list, number_list};
use crate::scenario::values::{Atom, List};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HiddenTable {
    /// The names of what can be observed.
    #[schemars(with = "Vec<Atom>")]
    symbols: List,
    /// A row for each state, with the chance of each symbol.
    #[schemars(with = "Vec<Vec<Atom>>")]
    emissions: Spanned<Vec<List>>,
    /// The chance of beginning in each state; by default uniform.
    #[schemars(with = "Option<Vec<Atom>>")]
    initial: Option<List>,
}

/// The model, and its initial distribution in the scenario's own kind of number.
pub fn build<W: Scalar>(
    table: &HiddenTable,
    states: &Names,
    context: &mut Context,
) -> Result<(Hidden, Start<W>)> {
    let (symbols, rows) = (context.names(&table.symbols)?, table.emissions.get_ref());
    if rows.len() != states.len() {
        let message = format!("there are {} states, and `emissions` has {} rows", states.len(), rows.len());
        return context.fail(&table.emissions, message);
    }
    let emissions = context.rows::<f64>(rows, states, symbols.len())?;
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
    Ok((
        Hidden::new(symbols, emissions.links, initial(table, states, context)?),
        initial(table, states, context)?,
    ))
}

fn initial<W: Scalar>(table: &HiddenTable, states: &Names, context: &Context) -> Result<Start<W>> {
    let all = State::all(states.len());
    let Some(list) = &table.initial else {
        return Ok(Start::weighted(all.map(|state| (state, W::one())))
            .unwrap_or_else(|| Start::at(State::default())));
    };
    if list.get_ref().len() != states.len() {
        return context
            .fail(list, format!("`initial` needs an entry for each of the {} states", states.len()));
    }
    context.mixture(list, all.zip(context.probabilities(list.get_ref().iter())?).collect())
}

pub fn write(
    symbols: &Names,
    initial: impl IntoIterator<Item = f64>,
    emissions: impl Iterator<Item = String>,
) -> String {
    format!(
        "\n[hidden]\nsymbols = {}\n# A row for each state: the chance of each symbol.\nemissions = {}\ninitial = {}\n",
        name_list(symbols, State::all(symbols.len())),
        matrix(emissions),
        number_list(initial),
    )
}
