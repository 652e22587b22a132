//! The `[memory]` table.

use std::borrow::Cow;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::chain::{Damping, Names, Scalar, State};
use crate::formats::read_categories;
use crate::models::memory::{Categories, Damage, Memory};
use crate::network::Network;
use crate::problem::{Problem, Result};
use crate::scenario::context::Context;
use crate::scenario::model::Finite;
use crate::scenario::toml_text::{name_list, quoted};
use crate::scenario::values::{Atom, Either, Entries, List, Value};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MemoryTable {
    /// The name of a file, or each category's items.
    #[schemars(with = "Either<Atom, Entries<Vec<Atom>>>")]
    categories: Spanned<Either<Atom, Entries<List>>>,
    /// The chance that a word which the walk comes back to is said again.
    #[schemars(with = "Option<Atom>")]
    fault: Option<Value>,
    /// The share of the network's edges to remove.
    #[schemars(with = "Option<Atom>")]
    lost_links: Option<Value>,
    /// The edges to add at random, as a share of the network's.
    #[schemars(with = "Option<Atom>")]
    false_links: Option<Value>,
    /// Runs a searcher that decides when to leave a patch, beside the walk.
    #[serde(default)]
    forager: bool,
}

impl MemoryTable {
    pub fn names_a_file(&self) -> bool {
        matches!(self.categories.get_ref(), Either::Plain(_))
    }
}

fn share(value: &Option<Value>, context: &Context) -> Result<f64> {
    value.as_ref().map_or(Ok(0.0), |value| Ok(context.probability::<f64>(value)?.value))
}

/// It also damages the model's links, if the table asks for that.
pub fn build<W: Scalar>(
    table: &MemoryTable,
    finite: &mut Finite<W>,
    context: &mut Context,
) -> Result<Memory> {
    let mut memory = with_categories(table, finite.chain.names(), context)?;
    (memory.fault, memory.has_forager) = (share(&table.fault, context)?, table.forager);
    let damage =
        Damage { lost: share(&table.lost_links, context)?, added: share(&table.false_links, context)? };
    memory.intact = (damage != Damage::default() || memory.fault > 0.0).then(|| finite.chain.floats());
    match table.lost_links.as_ref().or(table.false_links.as_ref()).filter(|_| damage != Damage::default()) {
        Some(place) if !finite.kind.is_network() => {
            return context.fail(place, "only a network has links to lose or gain");
        }
        Some(_) => {
            let walk = damage.applied(&Network::of_chain(&finite.chain)).walk();
            let jumping =
                finite.chain.jump().map(|jump| walk.with_jump(Damping::from(jump), jump.landing().to_vec()));
            finite.chain = Arc::new(jumping.unwrap_or(walk));
        }
        None => {}
    }
    Ok(memory)
}

fn with_categories(table: &MemoryTable, states: &Names, context: &mut Context) -> Result<Memory> {
    let written = &table.categories;
    let categories = match written.get_ref() {
        Either::Plain(Atom::Text(name)) => {
            let input = context.file(&Spanned::new(written.span(), name.clone()))?;
            read_categories(&input.encoded(context.options.settings.encoding), &mut context.notes)?
        }
        Either::Plain(_) => {
            return context.fail(written, "`categories` is a table of lists, or the name of a file");
        }
        Either::Table(entries) => listed(entries, context)?,
    };
    let memory = Memory::new(categories, states);
    if memory.reportable() == 0 {
        let problem = Problem::new("no node is in any category, so nothing could be recalled");
        return Err(context.blame(written, problem.help("names are matched by their letters, in any case")));
    }
    Ok(memory)
}

fn listed(entries: &Entries<List>, context: &Context) -> Result<Categories> {
    let mut categories = Categories::default();
    for (category, items) in &entries.0 {
        for item in items.get_ref() {
            if !categories.add(category.get_ref(), &context.name(item)?) {
                return context.fail(item, "an item is matched by its letters and digits, and this has none");
            }
        }
    }
    Ok(categories)
}

pub fn write(memory: &Memory, names: &Names) -> String {
    let categories = memory.categories.names();
    let mut members = vec![Vec::new(); categories.len()];
    for state in State::all(names.len()) {
        memory.categories_of(state).iter().for_each(|category| members[category.index()].push(state));
    }
    let line = |(category, members): (Cow<str>, Vec<State>)| {
        format!("{} = {}\n", quoted(&category), name_list(names, members.into_iter()))
    };
    let settings = [
        (memory.fault > 0.0).then(|| format!("fault = {}\n", memory.fault)),
        memory.has_forager.then(|| "forager = true\n".to_owned()),
    ];
    let settings = settings
        .into_iter()
        .flatten()
        .reduce(|all, one| all + &one)
        .map(|all| format!("\n[memory]\n{all}"))
        .unwrap_or_default();
    format!(
        "{settings}\n[memory.categories]\n{}",
        categories.iter().zip(members).map(line).collect::<String>()
    )
}
