//! The binary: it parses the arguments and hands them to [`walklab::cli`].

use std::process::ExitCode;

use walklab::cli::{self, Arguments};

fn main() -> color_eyre::Result<ExitCode> {
    // Users' mistakes are reported by `cli`. This is for ours.
    color_eyre::config::HookBuilder::default()
        .panic_section("This is a bug in walklab. Please report it, with the command that led to it.")
        .install()?;
    Ok(cli::run(Arguments::from_environment()))
}
