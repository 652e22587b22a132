//! `walklab schema`: the JSON Schema of scenario files.

use std::io::{self, Write};

use crate::cli::Outcome;
use crate::cli::output::Format;
use crate::scenario::json_schema;

#[derive(clap::Args)]
pub struct Schema;

impl Schema {
    pub fn run(self, _: Format) -> Outcome {
        Ok(writeln!(io::stdout().lock(), "{:#}", json_schema())?)
    }
}
