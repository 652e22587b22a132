//! `walklab learn`: Baum-Welch, from a given model or from random ones.

use std::path::PathBuf;

use super::decode::{check_size, explain, hidden_model};
use crate::chain::{Names, State};
use crate::cli::Outcome;
use crate::cli::destination::{Destination, SCENARIO, extension};
use crate::cli::flags::{GapFlag, SourceFlags, refuse_without_source};
use crate::cli::observed::Observed;
use crate::cli::output::{Printer, Table};
use crate::cli::source::{load_beside_file, step_count};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::{Settings, Vocabulary};
use crate::models::hidden::{Learned, Learner, LearningError, Symbol};
use crate::problem::Result;
use crate::progress::Progress;
use crate::scenario::{Options, Scenario, Source, write_learned};
use crate::words::numbers::tidy;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("origin").required(true))]
pub struct Learn {
    /// Observed symbols: a sequence a line, a column, a table or FASTA
    file: PathBuf,
    /// Begin from this hidden model
    #[arg(long, value_name = "SOURCE", group = "origin")]
    from: Option<PathBuf>,
    /// Begin from ten random models with this many states, and keep the best
    #[arg(long, value_name = "K", group = "origin", value_parser = clap::value_parser!(u32).range(1..))]
    states: Option<u32>,
    /// Make exactly this many updates [default: until one gains less than 1e-6]
    #[arg(long, value_name = "N", value_parser = step_count)]
    iterations: Option<u64>,
    /// What the states emit. Numbers with decimals are symbols only if this says so
    #[arg(long, value_name = "KIND")]
    emissions: Option<Emissions>,
    /// Also write the model as a scenario
    #[arg(short, long, value_name = "SCENARIO")]
    output: Option<PathBuf>,
    /// Replace the scenario if it exists
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    flags: SourceFlags,
    #[command(flatten)]
    gaps: GapFlag,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Emissions {
    /// Each distinct item is a symbol
    Symbols,
}

struct Fitted {
    learned: Learned,
    states: Names,
    symbols: Names,
    file: String,
    /// Of the random starts, if there were any.
    seed: Option<u64>,
}

impl Learn {
    pub fn run(self, printer: &Printer) -> Outcome {
        let (options, settings) = self.flags.split();
        let settings = self.gaps.added_to(settings);
        let load = |source| load_beside_file(Source::find(source)?, options.clone(), &settings);
        let start = self.from.as_ref().map(load).transpose()?;
        let inputs: Vec<PathBuf> =
            start.iter().flat_map(Scenario::files).chain([self.file.clone()]).collect();
        let destination =
            |path| extension(path, SCENARIO).and_then(|_| Destination::new(path, self.force, &inputs));
        let destination = self.output.as_deref().map(destination).transpose()?;
        let result = match &start {
            Some(scenario) => self.refine(scenario, &settings)?,
            None => self.search(self.states.unwrap_or(1) as usize, &options, &settings)?,
        };
        if let Some(seed) = result.seed {
            printer.note_seed(seed, self.flags.seed.is_some());
        }
        // The model is printed even if its file cannot be written, so that long work is not lost.
        let written = destination.iter().try_for_each(|destination| {
            destination.write_text(&write_learned(
                &result.learned.model,
                &result.states,
                &result.symbols,
                &result.file,
            ))
        });
        let printed = printer.print(|| result.json(), || vec![result.table()]);
        written?;
        printed
    }

    fn refine(&self, scenario: &Scenario, settings: &Settings) -> Result<Fitted> {
        let (model, states, symbols) = hidden_model(scenario)?;
        let observed = Observed::read(&self.file, settings, Vocabulary::Symbols(Some(symbols)))?;
        let learned = self.learn(&observed, symbols, |learner, progress| learner.climb(model, progress))?;
        Ok(Fitted {
            learned,
            states: states.clone(),
            symbols: symbols.clone(),
            file: observed.name,
            seed: None,
        })
    }

    fn search(&self, states: usize, options: &Options, settings: &Settings) -> Result<Fitted> {
        refuse_without_source(options, "--from")?;
        let observed = Observed::read(&self.file, settings, Vocabulary::Symbols(None))?;
        if self.emissions.is_none() {
            let help = "put them in a few classes; or if they are classes already, add `--emissions symbols`";
            observed.refuse_measurements("symbol", help)?;
        }
        let symbols = observed.content.names.clone();
        check_size(states, symbols.len())?;
        let seed = options.seed.unwrap_or(options.fresh_seed);
        let learned = self.learn(&observed, &symbols, |learner, progress| {
            learner.search(states, symbols.len(), seed, progress)
        })?;
        Ok(Fitted {
            learned,
            states: Names::numbered(states),
            symbols,
            file: observed.name,
            seed: Some(seed),
        })
    }

    fn learn(
        &self,
        observed: &Observed,
        symbols: &Names,
        work: impl FnOnce(&Learner, &Progress) -> std::result::Result<Learned, LearningError>,
    ) -> Result<Learned> {
        let sequences = Symbol::sequences(observed.content.iter());
        let learner = Learner {
            sequences: &Vec::from_iter(sequences.iter().map(Vec::as_slice)),
            updates: self.iterations,
        };
        with_progress("learning", |progress| work(&learner, progress)).map_err(|error| match error {
            LearningError::Impossible(place) => explain(place, observed, symbols),
            LearningError::Stopped(reason) => reason.into(),
        })
    }
}

impl Fitted {
    fn json(&self) -> Value<'_> {
        let (model, states, symbols) = (&self.learned.model, &self.states, &self.symbols);
        let moves = move |from| each(states, move |to| model.transition(from, to));
        let emitted =
            move |state| each(symbols, move |entry| model.emission(state, Symbol::from_entry(entry)));
        object! {
            "log_likelihood" => self.learned.log_likelihood,
            "iterations" => self.learned.updates,
            "seed" => self.seed,
            "initial" => each(states, |state| model.initial(state)),
            "transitions" => each(states, moves),
            "emissions" => each(states, emitted),
        }
    }

    /// A row for each state, so that CSV holds the whole model.
    fn table(&self) -> Table<'_> {
        let Learned { model, log_likelihood, updates } = &self.learned;
        let moves = self.states.iter().map(|name| format!("to {name}"));
        let emitted = self.symbols.iter().map(|name| format!("emits {name}"));
        let headers = ["state", "initial"].map(String::from).into_iter().chain(moves).chain(emitted);
        let rows = State::all(model.states()).map(move |state| {
            let moves = State::all(model.states()).map(|to| model.transition(state, to));
            let emitted = Symbol::all(model.symbols()).map(|symbol| model.emission(state, symbol));
            let mut row = row![self.states.name(state), model.initial(state)];
            row.extend(moves.chain(emitted).map(Value::from));
            row
        });
        let search = self.seed.map(|seed| format!(", the best of {} starts, seed {seed}", Learner::STARTS));
        let unit = if *updates == 1 { "update" } else { "updates" };
        Table::new(&["initial", "transitions", "emissions"], headers, rows).caption(format!(
            "log likelihood {} after {updates} {unit}{}",
            tidy(*log_likelihood, 10),
            search.unwrap_or_default()
        ))
    }
}

fn each<'a, T: Into<Value<'a>>>(names: &'a Names, value: impl Fn(State) -> T + 'a) -> Value<'a> {
    Value::by_state(names, State::all(names.len()), value)
}
