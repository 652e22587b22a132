//! `walklab schema`: the JSON Schema of scenario files.

use std::io::{self, Write};

use crate::cli::Outcome;
use crate::cli::output::Printer;
use crate::scenario::json_schema;

#[derive(clap::Args)]
pub struct Schema;

impl Schema {
    pub fn run(self, printer: &Printer) -> Outcome {
        printer.refuse_table("`schema`")?;
        Ok(writeln!(io::stdout().lock(), "{:#}", json_schema())?)
    }
}
