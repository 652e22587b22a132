//! The `[memory]` table.

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::context::Context;
use super::document::{Atom, Either, Entries, List};
use crate::chain::Names;
use crate::formats::read_categories;
use crate::models::memory::{Categories, Memory};
use crate::problem::{Problem, Result};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MemoryTable {
    /// The name of a file, or each category's items.
    #[schemars(with = "Either<Atom, Entries<Vec<Atom>>>")]
    pub categories: Spanned<Either<Atom, Entries<List>>>,
}

pub fn memory(table: &MemoryTable, states: &Names, context: &mut Context) -> Result<Memory> {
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
