//! The flags that say how to read a source, or any other file.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::source::entropy;
use crate::formats::{ColumnRoles, Convention, Encoding, Gaps, ReadAs, Role, Settings};
use crate::problem::{Problem, Result};
use crate::scenario::{Options, TextOptions};

/// What every reader takes.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct FileFlags {
    /// Whether a table's first row is names
    #[arg(long, help_heading = "Reading a file", value_parser = PossibleValuesParser::new(["yes", "no"]).map(|word| word == "yes"))]
    header: Option<bool>,
    /// Which column is which, by name or number, as in source=Sender,weight=none
    ///
    /// The roles are source, target and weight; id, time, state and group; list, item and rt.
    #[arg(long, help_heading = "Reading a file", value_name = "ROLE=NAME,...")]
    columns: Option<ColumnRoles>,
    /// How a table is laid out
    #[arg(long, help_heading = "Reading a file", value_name = "KIND")]
    read_as: Option<ReadAs>,
    /// Which sheet, relation or network, where a file holds several
    #[arg(long, help_heading = "Reading a file", value_name = "NAME")]
    part: Option<String>,
    /// The text's encoding, such as shift_jis or latin1 [default: UTF-8]
    #[arg(long, help_heading = "Reading a file", value_name = "LABEL")]
    encoding: Option<Encoding>,
}

impl FileFlags {
    pub fn settings(&self) -> Settings {
        let Self { header, columns, read_as, part, encoding } = self.clone();
        Settings {
            header,
            columns: columns.unwrap_or_default(),
            read_as,
            part,
            encoding,
            ..Settings::default()
        }
    }
}

/// What a file of observations takes besides.
#[derive(clap::Args, Clone, Copy, Debug)]
pub struct GapFlag {
    /// What a long wait between two rows means [default: break, if most waits are equal]
    #[arg(long, value_name = "RULE", help_heading = "Reading a file")]
    gaps: Option<Gaps>,
}

impl GapFlag {
    pub fn added_to(self, settings: Settings) -> Settings {
        Settings { gaps: self.gaps, ..settings }
    }
}

#[derive(clap::Args, Clone, Debug, Default)]
pub struct SourceFlags {
    /// Fix the random draws, so that a run can be repeated
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Give a parameter another value, such as p=0.45; repeat it for more
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Follow a link with this chance, and otherwise jump
    #[arg(long, value_name = "P", help_heading = "Reading a source")]
    damping: Option<String>,
    /// Read every edge as going both ways
    #[arg(long, help_heading = "Reading a source")]
    undirected: bool,
    /// Which way a matrix is written
    #[arg(long, value_name = "WAY", help_heading = "Reading a source")]
    convention: Option<Convention>,
    #[command(flatten)]
    text: TextOptions,
    #[command(flatten)]
    file: FileFlags,
}

fn assignment(text: &str) -> std::result::Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name and a value, as in p=0.45")?;
    if value.split_once(',').is_some_and(|(first, rest)| !first.contains('(') && rest.contains('=')) {
        return Err("give each parameter a --set of its own");
    }
    Ok((name.trim().to_owned(), value.trim().to_owned()))
}

impl SourceFlags {
    pub fn options(&self) -> Options {
        Options {
            seed: self.seed,
            fresh_seed: Options::short_seed(entropy()),
            parameters: self.set.clone(),
            damping: self.damping.clone(),
            undirected: self.undirected,
            settings: Settings { convention: self.convention, ..self.file.settings() },
            text: self.text,
            ..Options::default()
        }
    }

    /// For a command that reads a source and a file of data: the source's options, and the file's settings.
    /// A layout or a role goes to the one that it suits, and the rest go to the file.
    pub fn split(&self) -> (Options, Settings) {
        let (mut options, mut file) = (self.options(), self.file.settings());
        let is_pairs = file.read_as == Some(ReadAs::Pairs);
        let of_edges = file.columns.0.extract_if(.., |role, _| Role::OF_EDGES.contains(role) && !is_pairs);
        options.settings = Settings {
            columns: ColumnRoles(of_edges.collect()),
            read_as: file.read_as.take_if(|layout| !layout.is_for_observations()),
            convention: self.convention,
            ..Settings::default()
        };
        (options, file)
    }
}

/// Refuses `options` that are for a source, where a command has none. `flag` would give it one.
pub fn refuse_without_source(options: &Options, flag: &str) -> Result<()> {
    match options.changes_model() {
        true => Err(Problem::new("some of these flags are for a source, and there is none")
            .help(format!("add `{flag}`, or leave them out"))),
        false => Ok(()),
    }
}
