//! The keys that stand beside a table's `file`, and say how to read it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::context::Context;
use super::values::{Atom, Either, Value};
use crate::chain::Scalar;
use crate::formats::{self, ColumnRoles, Data, Encoding, ReadOptions, Reading, Settings};
use crate::problem::{Problem, Result};

/// `true` or `false`, or the flag's `"yes"` or `"no"`.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected true, false, \"yes\" or \"no\"")]
pub enum Header {
    Flag(bool),
    Word(YesOrNo),
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum YesOrNo {
    Yes,
    No,
}

/// The flag's text, or a table of roles.
pub type Columns = Spanned<Either<Atom, BTreeMap<String, Value>>>;

/// Each table that has a `file` declares these keys itself, since serde cannot flatten values that keep their places.
pub struct FileKeys<'a> {
    pub header: Option<Header>,
    pub columns: &'a Option<Columns>,
    pub part: &'a Option<Value>,
    pub encoding: Option<Encoding>,
}

impl FileKeys<'_> {
    pub const NAMES: [&'static str; 7] =
        ["file", "read_as", "convention", "header", "columns", "part", "encoding"];

    fn settings(&self, context: &Context) -> Result<Settings> {
        Ok(Settings {
            header: self
                .header
                .map(|header| matches!(header, Header::Flag(true) | Header::Word(YesOrNo::Yes))),
            columns: self
                .columns
                .as_ref()
                .map(|columns| roles(columns, context))
                .transpose()?
                .unwrap_or_default(),
            part: self.part.as_ref().map(|part| context.text(part).into_owned()),
            encoding: self.encoding,
            ..Settings::default()
        })
    }

    /// Refuses these keys in a `table` that has no `file`.
    pub fn refuse<T>(&self, table: &Spanned<T>, context: &Context) -> Result<()> {
        match self.settings(context)? == Settings::default() {
            true => Ok(()),
            false => context.fail(table, "`header`, `columns`, `part` and `encoding` are for a `file`"),
        }
    }

    /// Reads the file. A flag in `options` outranks a key.
    pub fn read<W: Scalar>(
        &self,
        file: &Spanned<String>,
        options: ReadOptions,
        context: &mut Context,
    ) -> Result<Data<W>> {
        let options = ReadOptions { settings: options.settings.or(&self.settings(context)?), ..options };
        formats::read(&context.file(file)?, &options, &mut context.notes).map_err(|problem| {
            let keys =
                |reading: &Reading| Vec::from_iter(reading.settings.given().map(|key| key.to_string()));
            match problem.possible_readings().first().map(|reading| keys(reading).join(" and ")) {
                Some(keys) => {
                    problem.help(format!("or say so in the scenario, beside `file`, as in: {keys}"))
                }
                None => problem,
            }
        })
    }
}

fn roles(columns: &Columns, context: &Context) -> Result<ColumnRoles> {
    let roles = match columns.get_ref() {
        Either::Plain(text) => text.text("").parse(),
        Either::Table(table) => table.iter().try_fold(ColumnRoles::default(), |mut roles, (role, column)| {
            roles.insert(role, &context.text(column)).map(|()| roles)
        }),
    };
    context.place(columns, roles.map_err(Problem::new))
}
