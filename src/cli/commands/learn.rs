//! `walklab learn`: Baum-Welch, from a given model or from random ones.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use crate::chain::{Names, State};
use crate::cli::Outcome;
use crate::cli::destination::{Destination, SCENARIO, extension};
use crate::cli::flags::{GapFlag, SourceFlags, refuse_without_source};
use crate::cli::observed::{Observed, check_size, hidden_model};
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::{load_beside_file, step_count};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::{Input, Settings, Vocabulary, first_measurement};
use crate::models::hidden::{Learned, Learner, LearningError, Symbol};
use crate::problem::{Problem, Result};
use crate::progress::Progress;
use crate::scenario::{Options, Scenario, Source, write_learned};
use crate::words::numbers::tidy;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("origin").required(true))]
pub struct Learn {
    /// Observed symbols or measurements: a sequence a line, a column, a table or FASTA
    file: PathBuf,
    /// Begin from this hidden model
    #[arg(long, value_name = "SOURCE", group = "origin")]
    from: Option<PathBuf>,
    /// Begin from ten random models with this many states; of a range such as 1..4, keep the best by BIC
    #[arg(long, value_name = "K", group = "origin", value_parser = state_counts)]
    states: Option<RangeInclusive<usize>>,
    /// Make exactly this many updates [default: until they gain next to nothing, or 2,000]
    #[arg(long, value_name = "N", value_parser = step_count)]
    iterations: Option<u64>,
    /// What the states emit [default: normal for numbers with decimals, and otherwise symbols]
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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Emissions {
    /// Each distinct item is a symbol
    Symbols,
    /// Each state emits numbers from a normal distribution
    Normal,
}

fn state_counts(text: &str) -> std::result::Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least @ 1..), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("expected a number from 1, or a range such as 1..4"),
    }
}

struct Fitted {
    learned: Learned,
    /// Each size of model that was tried: its states, its log likelihood and its BIC.
    models: Vec<(usize, f64, f64)>,
    states: Arc<Names>,
    observed: Observed,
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
            None => self.search(self.states.clone().unwrap_or(1..=1), &options, &settings)?,
        };
        if let Some(seed) = result.seed {
            printer.note_seed(seed, self.flags.seed.is_some());
        }
        if result.learned.model.is_collapsed() {
            note(
                "a state has shrunk onto one value, and its deviation is only a floor; try fewer states, or `--emissions symbols`",
            );
        }
        // The model is printed even if its file cannot be written, so that long work is not lost.
        let written = destination.iter().try_for_each(|destination| {
            destination.write_text(&write_learned(
                &result.learned.model,
                &result.states,
                &result.observed.names,
                &result.observed.name,
            ))
        });
        let printed = printer.print(|| result.json(), || result.tables());
        written?;
        printed
    }

    fn refine(&self, scenario: &Scenario, settings: &Settings) -> Result<Fitted> {
        let is_normal = hidden_model(scenario)?.is_normal();
        if self.emissions.is_some_and(|kind| (kind == Emissions::Normal) != is_normal) {
            return Err(
                Problem::new("`--emissions` does not match the model of `--from`").help("leave it out")
            );
        }
        let (observed, model) = Observed::of_model(&Input::open(&self.file)?, settings, scenario)?;
        let (learned, bic) = self.learn(&observed, |learner, progress| learner.climb(model, progress))?;
        let (states, models) = (
            scenario.finite()?.chain.names().clone(),
            vec![(learned.model.states(), learned.log_likelihood, bic)],
        );
        Ok(Fitted { learned, models, states, observed, seed: None })
    }

    fn search(&self, sizes: RangeInclusive<usize>, options: &Options, settings: &Settings) -> Result<Fitted> {
        refuse_without_source(options, "--from")?;
        let is_told_normal = self.emissions == Some(Emissions::Normal);
        let vocabulary = if is_told_normal { Vocabulary::Measurements } else { Vocabulary::Symbols(None) };
        let observed = Observed::read(&Input::open(&self.file)?, settings, vocabulary)?;
        let is_normal =
            is_told_normal || self.emissions.is_none() && first_measurement(&observed.names).is_some();
        check_size(*sizes.end(), if is_normal { 0 } else { observed.names.len() })?;
        let values = is_normal.then(|| observed.values(*sizes.end())).transpose()?;
        if values.as_ref().is_some_and(|values| values.iter().all(|value| *value == values[0])) {
            return Err(Problem::new("every measurement is the same, so there is nothing to learn")
                .in_file(&observed.name));
        }
        let seed = options.seed.unwrap_or(options.fresh_seed);
        let search = |states| {
            self.learn(&observed, |learner, progress| match &values {
                Some(values) => learner.search_normal(states, values, seed, progress),
                None => learner.search(states, observed.names.len(), seed, progress),
            })
        };
        let mut all = sizes.map(search).collect::<Result<Vec<_>>>()?;
        let models = all.iter().map(|(each, bic)| (each.model.states(), each.log_likelihood, *bic)).collect();
        all.sort_by(|(one, bic), (other, other_bic)| {
            one.model.is_collapsed().cmp(&other.model.is_collapsed()).then(bic.total_cmp(other_bic))
        });
        let (learned, _) = all.swap_remove(0);
        Ok(Fitted {
            states: Names::numbered(learned.model.states()).into(),
            learned,
            models,
            observed,
            seed: Some(seed),
        })
    }

    /// What the `work` learns, and its BIC.
    fn learn(
        &self,
        observed: &Observed,
        work: impl FnOnce(&Learner, &Progress) -> std::result::Result<Learned, LearningError>,
    ) -> Result<(Learned, f64)> {
        let learner = Learner { sequences: &observed.sequences(), updates: self.iterations };
        match with_progress("learning", |progress| work(&learner, progress)) {
            Ok(learned) => Ok((learned.clone(), learner.bic(&learned))),
            Err(LearningError::Impossible(place)) => Err(observed.explain(place)),
            Err(LearningError::Stopped(reason)) => Err(reason.into()),
        }
    }
}

impl Fitted {
    fn json(&self) -> Value<'_> {
        let (model, states, symbols) = (&self.learned.model, &*self.states, &*self.observed.names);
        let moves = move |from| each(states, move |to| model.transition(from, to));
        let emitted =
            move |state| each(symbols, move |entry| model.emission(state, Symbol::from_entry(entry)));
        let emissions = match model.bells() {
            [] => vec![("emissions", each(states, emitted))],
            bells => vec![
                ("means", each(states, |state| bells[state.index()].mean)),
                ("deviations", each(states, |state| bells[state.index()].deviation)),
            ],
        };
        let size =
            |&(states, fit, bic)| object! { "states" => states, "log_likelihood" => fit, "bic" => bic };
        let general = [
            ("log_likelihood", self.learned.log_likelihood.into()),
            ("iterations", self.learned.updates.into()),
            ("converged", self.learned.has_converged.into()),
            ("seed", self.seed.into()),
            ("models", Value::list(self.models.iter().map(size))),
            ("initial", each(states, |state| model.initial(state))),
            ("transitions", each(states, moves)),
        ];
        Value::object(general.into_iter().chain(emissions))
    }

    /// The first has a row for each state, so that CSV holds the whole model.
    fn tables(&self) -> Vec<Table<'_>> {
        let model = &self.learned.model;
        let moves = self.states.iter().map(|name| format!("to {name}"));
        let emitted = match model.bells() {
            [] => self.observed.names.iter().map(|name| format!("emits {name}")).collect(),
            _ => vec!["mean".to_owned(), "deviation".to_owned()],
        };
        let headers = ["state", "initial"].map(String::from).into_iter().chain(moves).chain(emitted);
        let rows = State::all(model.states()).map(move |state| {
            let moves = State::all(model.states()).map(|to| model.transition(state, to));
            let emitted = match model.bells().get(state.index()) {
                Some(bell) => vec![bell.mean, bell.deviation],
                None => Symbol::all(model.symbols()).map(|symbol| model.emission(state, symbol)).collect(),
            };
            let mut row = row![self.states.name(state), model.initial(state)];
            row.extend(moves.chain(emitted).map(Value::from));
            row
        });
        let keys = &["initial", "transitions", "emissions", "means", "deviations"];
        let sizes = (self.models.len() > 1).then(|| {
            let rows = self.models.iter().map(|&(states, fit, bic)| row![states, fit, bic]);
            let caption = format!("the model above has {} states; a lower BIC is better", model.states());
            Table::new(&["models"], ["states", "log likelihood", "BIC"], rows).caption(caption)
        });
        [Table::new(keys, headers, rows).caption(self.caption())].into_iter().chain(sizes).collect()
    }

    fn caption(&self) -> String {
        let Learned { log_likelihood, updates, has_converged, .. } = &self.learned;
        let search = self.seed.map(|seed| format!(", the best of {} starts, seed {seed}", Learner::STARTS));
        let unit = if *updates == 1 { "update" } else { "updates" };
        let verdict = if *has_converged {
            "it has converged"
        } else {
            "it has not converged: `--iterations` allows more updates"
        };
        format!(
            "log likelihood {} after {updates} {unit}{}\n{verdict}",
            tidy(*log_likelihood, 10),
            search.unwrap_or_default()
        )
    }
}

fn each<'a, T: Into<Value<'a>>>(names: &'a Names, value: impl Fn(State) -> T + 'a) -> Value<'a> {
    Value::by_state(names, State::all(names.len()), value)
}
