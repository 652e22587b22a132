//! The `[values]` table.

use toml::Spanned;

use crate::chain::Names;
use crate::expression::{Known, check_name};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::scenario::context::Context;
use crate::scenario::scope::StateValue;
use crate::scenario::values::{Atom, Either, Entries, Value};

pub type ValuesTable = Entries<Spanned<Either<Atom, Entries<Value>>>>;

/// Adds the values to the context's scope, in order. They are evaluated when they are asked for.
pub fn define(table: &ValuesTable, names: &Names, context: &mut Context) -> Result<()> {
    Problem::check_limit(table.0.len() as u64, limits::NAMES, "values")?;
    for (key, entry) in &table.0 {
        let name = key.get_ref();
        context.place(key, check_name(name))?;
        let is_variable =
            names.lattice().is_some_and(|lattice| lattice.variables().iter().any(|own| own.0 == *name));
        if is_variable || context.scope.parameters.get(name).is_some() {
            return context.fail(key, format!("`{name}` is already a variable or a parameter"));
        }
        let value = match entry.get_ref() {
            Either::Plain(atom) => {
                let expression = context.expression(&Spanned::new(entry.span(), atom.clone()))?;
                let known = Known {
                    constants: &context.scope.parameters,
                    variables: &context.scope.state_names(names),
                };
                context.located(expression.compile::<f64>(known))?;
                StateValue::Expression(expression)
            }
            Either::Table(entries) => {
                let mut listed = Vec::new();
                for (key, value) in &entries.0 {
                    context.number::<f64>(value)?;
                    let expression = context.expression(value)?;
                    listed.extend(
                        context.states(names, key)?.into_iter().map(|state| (state, expression.clone())),
                    );
                }
                StateValue::Table(listed)
            }
        };
        context.scope.values.push((name.clone(), value));
    }
    Ok(())
}
