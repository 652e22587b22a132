//! The command line: one module a command, and table, CSV or JSON output.

#[macro_use]
mod value;

mod commands;
mod destination;
mod flags;
mod observed;
mod output;
mod source;
mod span;
mod start;
mod waiting;

use std::io;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use self::commands::*;
use self::output::{Printer, tell};
use crate::problem::{Problem, printable};
use crate::progress::Unsolved;
use crate::words::flags::report;

const EXAMPLES: &str = "\
Examples:
  walklab                               step through a walk on a small network
  walklab lab-chains                    take a guided lesson
  walklab edges.csv --undirected        walk on a network of your own
  walklab stationary chibany --exact    print a preset's long run in fractions";

/// Markov chains and random walks on networks, to step through on screen or to compute.
///
/// With no command, walklab opens SOURCE on the screen. Press ? there for the keys.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    printer: Printer,
    #[command(flatten)]
    open: open::Open,
}

impl Arguments {
    /// Exits on bad usage. clap quotes the argument, which may be a file's name with control characters.
    pub fn from_environment() -> Self {
        Self::try_parse().unwrap_or_else(|error| {
            let shown =
                std::env::args_os().map(|argument| printable(&argument.to_string_lossy()).into_owned());
            let error = Self::try_parse_from(shown).err().unwrap_or(error);
            let misspelt =
                std::env::args_os().nth(1).and_then(|first| open::misspelt_command(first.as_ref()));
            match misspelt.filter(|_| error.use_stderr()) {
                Some(problem) => {
                    output::complain(problem);
                    std::process::exit(error.exit_code())
                }
                None => error.exit(),
            }
        })
    }
}

/// Declares each command once: its help, its name and the arguments that run it.
macro_rules! commands {
    ($($(#[$help:meta])* $name:ident($arguments:ty),)*) => {
        #[derive(Subcommand)]
        enum Command {
            $($(#[$help])* $name($arguments),)*
        }

        impl Command {
            fn run(self, printer: &Printer) -> Outcome {
                match self {
                    $(Self::$name(command) => command.run(printer),)*
                }
            }
        }
    };
}

commands! {
    /// List the presets
    List(list::List),
    /// Write a commented scenario to edit
    New(new::New),
    /// Say whether sources are valid
    Check(check::Check),
    /// Take one random walk
    Walk(walk::Walk),
    /// Follow the exact distribution from each start
    Evolve(evolve::Evolve),
    /// Find every stationary distribution
    Stationary(stationary::Stationary),
    /// Explain a chain: classes, periods, mixing, absorption and more
    Analyze(analyze::Analyze),
    /// Find the chance of reaching some states, and how long that takes
    Hit(hit::Hit),
    /// Find the mean of a value: in the long run, step by step, or in total
    Mean(mean::Mean),
    /// Print P, a power of it, the mean visits, the mean passage times or the reversed chain
    Matrix(matrix::Matrix),
    /// Find the probability of the sequences in a file
    Score(score::Score),
    /// Estimate a chain from sequences
    Fit(fit::Fit),
    /// Run several chains of a sampler, and set their diagnostics beside the exact answers
    Sample(sample::Sample),
    /// Rank the nodes by PageRank
    Rank(rank::Rank),
    /// Measure a network: degrees, components, clustering and paths
    Network(network::Network),
    /// Find the hidden states behind the symbols in a file
    Decode(decode::Decode),
    /// Learn a hidden model from the symbols in a file
    Learn(learn::Learn),
    /// Write new text from a model of letters or words
    Generate(generate::Generate),
    /// Study memory search: people's lists, and the networks behind them
    Memory(memory::Memory),
    /// Sum up a class's answers to a lab
    Report(report::Report),
    /// Print the JSON Schema of scenario files, for an editor
    Schema(schema::Schema),
    /// Print completions for a shell
    Completions(completions::Completions),
    /// Write a model as TOML, CSV, GraphML, Matrix Market or DOT
    Export(export::Export),
    /// Draw one frame of the screen, as text or SVG
    Snapshot(snapshot::Snapshot),
}

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error("{}", report(.0))]
    Input(#[from] Problem),
    #[error("error: cannot write the output: {0}")]
    Output(#[from] io::Error),
    /// The problems have been printed already.
    #[error("")]
    Reported,
}

impl From<Unsolved> for Failure {
    fn from(reason: Unsolved) -> Self {
        Self::Input(reason.into())
    }
}

type Outcome = Result<(), Failure>;

/// Runs a command, and reports a user's mistake in plain words.
pub fn run(arguments: Arguments) -> ExitCode {
    let outcome = match arguments.command {
        None => arguments.open.run(&arguments.printer),
        Some(command) => command.run(&arguments.printer),
    };
    match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        // The reader has all that it wants, as `head` does.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
        Err(Failure::Reported) => {}
        Err(failure) => tell(failure),
    }
    ExitCode::FAILURE
}
