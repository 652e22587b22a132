//! The `[rules]` table.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::table::{ModelTable, Written};
use crate::chain::{Rates, Scalar};
use crate::expression::{Expression, Range, check_name};
use crate::limits;
use crate::models::metropolis::Method;
use crate::problem::{Problem, Result};
use crate::rules::{Move, Outside, Rules, Sizes};
use crate::scenario::context::Context;
use crate::scenario::model::{Kind, Model};
use crate::scenario::parameter::Parameter;
use crate::scenario::values::{Atom, Entries, Value};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RulesTable {
    /// Each variable's range, with both ends included: `{ i = "0..N" }`, or `{ x = "-4..4 by 0.1" }`.
    #[schemars(with = "Entries<String>")]
    variables: Spanned<Entries<Value>>,
    /// Which combinations of the variables are states; by default all.
    #[serde(rename = "where")]
    #[schemars(with = "Option<String>")]
    condition: Option<Value>,
    /// What happens to a move that leaves the states; by default it is an error.
    #[serde(default)]
    outside: Outside,
    /// The ways to leave a state. A Gibbs sampler needs none.
    #[schemars(with = "Option<Vec<MoveTable>>")]
    moves: Option<Spanned<Vec<Spanned<MoveTable>>>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct MoveTable {
    /// Makes a copy of the move for each combination of these ranges: `{ k = "0..N" }`.
    #[serde(rename = "for")]
    #[schemars(with = "Option<Entries<String>>")]
    counters: Option<Spanned<Entries<Value>>>,
    /// The condition under which the move is made; by default always.
    #[schemars(with = "Option<String>")]
    when: Option<Value>,
    /// The next value of each variable, with commas between: "s - 1, i + 1".
    #[schemars(with = "Atom")]
    to: Value,
    /// Its probability. What the moves leave of 1 stays put.
    #[schemars(with = "Option<Atom>")]
    chance: Option<Value>,
    /// Its size, which is divided by the total of the state's moves.
    #[schemars(with = "Option<Atom>")]
    weight: Option<Value>,
    /// How often it happens in a unit of time. Rules with rates run in continuous time.
    #[schemars(with = "Option<Atom>")]
    rate: Option<Value>,
}

impl ModelTable for RulesTable {
    fn build<W: Scalar>(table: &Spanned<Self>, context: &mut Context) -> Result<Model<W>> {
        let (rules, parameters) = (rules(table, context)?, &context.scope.parameters);
        let built = match rules.outside {
            Outside::Reject => rules.proposal(parameters),
            _ => rules.chain(parameters).map(|chain| (chain, Vec::new())),
        };
        let chain;
        (chain, context.leaving) = context.place(&moves_place(table), context.located(built))?;
        Ok(match rules.sizes {
            Sizes::Rates => Model::continuous(Rates::new(chain.names().clone(), chain.links()), Kind::Rules),
            _ => Model::new(chain, Kind::Rules),
        })
    }

    fn names_a_file(&self) -> bool {
        false
    }

    fn parameters(_: Written, _: &Model) -> Vec<Parameter> {
        Vec::new()
    }
}

fn moves_place(table: &Spanned<RulesTable>) -> Spanned<()> {
    Spanned::new(table.get_ref().moves.as_ref().map_or(table.span(), Spanned::span), ())
}

fn rules(whole: &Spanned<RulesTable>, context: &Context) -> Result<Rules> {
    let (table, is_gibbs) = (whole.get_ref(), context.method == Some(Method::Gibbs));
    let variables = ranges(&table.variables, &[], context)?;
    if variables.is_empty() {
        return context.fail(&table.variables, "rules need a variable, such as { i = \"0..10\" }");
    }
    let written = table.moves.as_ref().filter(|_| !is_gibbs).map_or(&[][..], |moves| moves.get_ref());
    let sizes = match written.first() {
        Some(first) => size(first, context)?.0,
        None if is_gibbs => Sizes::Chances,
        None => {
            return context
                .fail(&moves_place(whole), "rules need a move, such as { to = \"i + 1\", chance = 0.5 }");
        }
    };
    let moves = written.iter().map(|written| read_move(written, &variables, sizes, context));
    Ok(Rules {
        condition: table.condition.as_ref().map(|condition| context.expression(condition)).transpose()?,
        moves: moves.collect::<Result<_>>()?,
        variables,
        sizes,
        outside: if context.method.is_some() && table.outside != Outside::Wrap {
            Outside::Reject
        } else {
            table.outside
        },
    })
}

/// Their names must differ from those of the parameters, and of the `outer` ranges.
fn ranges(
    table: &Spanned<Entries<Value>>,
    outer: &[(String, Range)],
    context: &Context,
) -> Result<Vec<(String, Range)>> {
    let entries = &table.get_ref().0;
    context.place(table, Problem::check_limit(entries.len() as u64, limits::NESTING as u64, "variables"))?;
    let range = |(key, value): &(Spanned<String>, Value)| {
        let name = key.get_ref();
        context.place(key, check_name(name))?;
        if context.scope.parameters.get(name).is_some() || outer.iter().any(|(other, _)| other == name) {
            return context.fail(key, format!("`{name}` is already a variable or a parameter"));
        }
        Ok((name.clone(), context.read(value, Range::read)?))
    };
    entries.iter().map(range).collect()
}

fn size<'a>(written: &'a Spanned<MoveTable>, context: &Context) -> Result<(Sizes, &'a Value)> {
    match written.get_ref() {
        MoveTable { chance: Some(chance), weight: None, rate: None, .. } => Ok((Sizes::Chances, chance)),
        MoveTable { chance: None, weight: Some(weight), rate: None, .. } => Ok((Sizes::Weights, weight)),
        MoveTable { chance: None, weight: None, rate: Some(rate), .. } => Ok((Sizes::Rates, rate)),
        _ => context.fail(written, "a move needs exactly one of `chance`, `weight` and `rate`"),
    }
}

fn read_move(
    written: &Spanned<MoveTable>,
    variables: &[(String, Range)],
    sizes: Sizes,
    context: &Context,
) -> Result<Move> {
    let (table, (own_sizes, size)) = (written.get_ref(), size(written, context)?);
    if own_sizes != sizes {
        return context
            .fail(size, "every move has a `chance`, or every move a `weight`, or every move a `rate`");
    }
    let to = context.read(&table.to, Expression::read_list)?;
    if to.len() != variables.len() {
        let names = Vec::from_iter(variables.iter().map(|(name, _)| name.as_str())).join(", ");
        let problem = Problem::new(format!("`to` needs one value for each of: {names}"));
        let help = if to.len() < variables.len() {
            "put commas between them, and repeat a variable that does not change"
        } else {
            "write a move for each place to go to"
        };
        return Err(context.blame(&table.to, problem.help(help)));
    }
    if let Some(condition) = to.iter().find(|part| part.is_condition()) {
        let problem = Problem::new("this is a condition, and `to` is the next value")
            .help("write only the new value, as in i + 1");
        return context.located(Err(condition.blame(problem)));
    }
    Ok(Move {
        counters: table
            .counters
            .as_ref()
            .map_or(Ok(Vec::new()), |counters| ranges(counters, variables, context))?,
        when: table.when.as_ref().map(|when| context.expression(when)).transpose()?,
        to,
        size: context.expression(size)?,
    })
}
