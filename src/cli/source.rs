//! The arguments that every command with a `SOURCE` takes.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rand::TryRng;

use super::flags::SourceFlags;
use super::output::note;
use super::waiting::with_progress;
use crate::chain::{Chain, Scalar};
use crate::formats::{Note, Reading, Settings};
use crate::problem::{Problem, Result};
use crate::scenario::{Options, Scenario, Source, TextModel};
use crate::words::Language;

#[derive(clap::Args, Clone, Debug)]
pub struct SourceArguments {
    /// A preset, a scenario file, a data file, or - for standard input
    pub source: PathBuf,
    #[command(flatten)]
    pub flags: SourceFlags,
}

/// A number from the operating system. Without one, runs are merely less varied.
pub fn entropy() -> u64 {
    rand::rngs::SysRng.try_next_u64().unwrap_or_default()
}

impl SourceArguments {
    pub fn load<W: Scalar>(&self) -> Result<Scenario<W>> {
        self.load_from(&[])
    }

    /// With these starts in place of the source's own, if there are any. It refuses a model in continuous time.
    pub fn load_from<W: Scalar>(&self, starts: &[String]) -> Result<Scenario<W>> {
        in_steps(self.load_timed(starts)?)
    }

    /// The same for a command that knows of continuous time.
    pub fn load_timed<W: Scalar>(&self, starts: &[String]) -> Result<Scenario<W>> {
        load(&self.source, Options { starts: starts.to_vec(), ..self.flags.options() })
    }
}

fn in_steps<W: Scalar>(scenario: Scenario<W>) -> Result<Scenario<W>> {
    let help = "stationary, analyze, hit, mean, evolve, walk and export take such a model";
    scenario
        .finite()
        .iter()
        .try_for_each(|finite| finite.require_steps("this command"))
        .map_err(|problem| problem.help(help))?;
    Ok(scenario)
}

/// Loads a scenario and prints its notes.
pub fn load<W: Scalar>(source: &Path, options: Options) -> Result<Scenario<W>> {
    let scenario = load_quietly(source, options)?;
    print_notes(&scenario.notes);
    Ok(scenario)
}

/// Loads the source of a command that also reads a file of data, under these `settings`. A source that is
/// a data file too is taken to have the same encoding.
pub fn load_beside_file(source: Source, mut options: Options, settings: &Settings) -> Result<Scenario> {
    if source.scenario_text()?.is_none() && !source.input.is_workbook() {
        options.settings.encoding = settings.encoding;
    }
    let advise = |problem: Problem| {
        let is_for_the_file =
            |reading: &Reading| reading.settings.header.is_some() || reading.settings.part.is_some();
        match problem.possible_readings().iter().any(is_for_the_file) {
            true => problem.help("here that flag is for the other file: first give it to `walklab export SOURCE -o model.toml`"),
            false => problem,
        }
    };
    let scenario = with_progress("reading", |_| Scenario::load(source, options)).map_err(advise)?;
    print_notes(&scenario.notes);
    in_steps(scenario)
}

pub fn load_quietly<W: Scalar>(source: &Path, options: Options) -> Result<Scenario<W>> {
    let source = Source::find(source)?;
    with_progress("reading", |_| Scenario::load(source, options))
}

/// The source as a model of text, if it is one.
pub fn load_text(source: &Source, options: &Options) -> Result<Option<TextModel>> {
    match with_progress("reading", |_| TextModel::load(source, options))? {
        Some(_) if options.damping.is_some() => {
            Err(Problem::new("`--damping` does not apply to writing or scoring text"))
        }
        model => Ok(model),
    }
}

pub fn print_notes<'a>(notes: impl IntoIterator<Item = &'a Note>) {
    notes.into_iter().for_each(|each| note(&Language::English.note(each)));
}

/// For clap: a step, as `1000000`, `1,000,000` or `1e6`.
pub fn step_count(text: &str) -> std::result::Result<u64, String> {
    crate::words::numbers::parse_step(text).ok_or_else(|| "expected a whole number from 0 to 1e15".to_owned())
}

/// A source's chain, for a command in which no dead end keeps a walker and so none needs a note.
pub fn load_links(source: &SourceArguments, jump_to: Vec<String>) -> Result<Arc<Chain>> {
    let scenario = in_steps(load_quietly(&source.source, Options { jump_to, ..source.flags.options() })?)?;
    print_notes(scenario.notes.iter().filter(|note| !matches!(note, Note::DeadEnds { .. })));
    Ok(scenario.finite()?.chain.clone())
}

/// For clap: what is added to every count.
pub fn smoothing(text: &str) -> std::result::Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|count| *count == 0.0 || (1e-100..=1e9).contains(count))
        .ok_or("expected a number from 0 to 1e9")
}
