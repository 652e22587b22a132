//! The `[memory]` table.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use crate::chain::{Names, State};
use crate::formats::read_categories;
use crate::models::memory::{Categories, Memory};
use crate::problem::{Problem, Result};
use crate::scenario::context::Context;
use crate::scenario::toml_text::{name_list, quoted};
use crate::scenario::values::{Atom, Either, Entries, List};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MemoryTable {
    /// The name of a file, or each category's items.
    #[schemars(with = "Either<Atom, Entries<Vec<Atom>>>")]
    categories: Spanned<Either<Atom, Entries<List>>>,
}

impl MemoryTable {
    pub fn names_a_file(&self) -> bool {
        matches!(self.categories.get_ref(), Either::Plain(_))
    }
}

pub fn build(table: &MemoryTable, states: &Names, context: &mut Context) -> Result<Memory> {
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
    format!("\n[memory.categories]\n{}", categories.iter().zip(members).map(line).collect::<String>())
}
