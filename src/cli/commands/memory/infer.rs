//! `walklab memory infer`: the network behind each person's lists.

use std::path::{Path, PathBuf};

use hashbrown::HashSet;
use rayon::prelude::*;

use super::study::{Searching, Study, caption, groups};
use super::{Record, record_table};
use crate::cli::Outcome;
use crate::cli::destination::{Destination, MODEL, extension};
use crate::cli::flags::FileFlags;
use crate::cli::output::{Format, Printer, Table, note};
use crate::cli::source::print_notes;
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::formats::{Export, ExportFormat};
use crate::models::memory::{
    Baseline, Hierarchy, Inferred, Person, Search, fit_fault, log_likelihood_with_fault,
};
use crate::network::Network;
use crate::problem::{Problem, Result};
use crate::progress::{Progress, Unsolved};
use crate::scenario::{Model, Scenario, write_scenario};

#[derive(clap::Args)]
pub struct Infer {
    #[command(flatten)]
    study: Study,
    /// How to estimate; the last four pool each group's lists
    #[arg(long, value_enum, default_value_t)]
    method: Method,
    /// Also fit each person's chance of saying a word again
    #[arg(long, value_name = "fit", value_parser = ["fit"])]
    fault: Option<String>,
    #[command(flatten)]
    searching: Searching,
    #[command(flatten)]
    flags: FileFlags,
    /// Also write the network: .toml, .csv, .graphml, .mtx or .dot. Several people get a file each, NAME-ID.EXTENSION
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long, requires = "output")]
    force: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Method {
    /// Each person's likeliest network
    #[default]
    Uinvite,
    /// The same under a prior from the rest of the group, and a network for the group
    Hierarchical,
    /// Join each list's first two items
    FirstEdge,
    /// Join all neighbours in the lists
    Naive,
    /// Join items that are near each other more often than by chance
    Conceptual,
    /// Join items along the shortest distances in the lists
    Pathfinder,
}

impl Method {
    fn baseline(self) -> Option<Baseline> {
        match self {
            Self::Uinvite | Self::Hierarchical => None,
            Self::FirstEdge => Some(Baseline::FirstEdge),
            Self::Naive => Some(Baseline::Naive),
            Self::Conceptual => Some(Baseline::Conceptual),
            Self::Pathfinder => Some(Baseline::Pathfinder),
        }
    }
}

/// A network, and whose it is. A group's belongs to a person who has all of its lists.
struct Estimate<'a> {
    person: &'a Person,
    network: Network,
    log_likelihood: Option<f64>,
    fault: Option<f64>,
}

impl Infer {
    pub fn run(self, printer: &Printer) -> Outcome {
        let export = self
            .output
            .as_deref()
            .map(|path| extension(path, MODEL))
            .transpose()?
            .and_then(ExportFormat::of_extension);
        if self.fault.is_some() && self.method.baseline().is_some() {
            return Err(Problem::new("a fault is fitted only with --method uinvite or hierarchical").into());
        }
        let people = self.searching.read(&self.study, &self.flags.settings())?;
        let pools = if self.method == Method::Uinvite { Vec::new() } else { pooled(&people) };
        let individuals = if self.method.baseline().is_some() { &[] } else { &people[..] };
        let owners = Vec::from_iter(individuals.iter().chain(&pools));
        let files = self.output.as_ref().map_or_else(Vec::new, |path| file_names(path, &owners));
        let inputs = Vec::from_iter(self.study.files().into_iter().chain(&self.searching.categories));
        let destination = |path| Destination::new(path, self.force, &inputs);
        let destinations: Vec<_> =
            files.iter().map(|file| file.as_deref().map(destination).transpose()).collect::<Result<_>>()?;
        let search = self.method.baseline().is_none().then(|| self.searching.search(printer));
        let estimates =
            with_progress("inferring", |progress| self.estimates(&people, &pools, search, progress))?;
        let results =
            || estimates.iter().zip((0..).map(|index| destinations.get(index).and_then(Option::as_ref)));
        // The networks are printed even if a file cannot be written, so that long work is not lost.
        let written = results()
            .try_for_each(|(estimate, file)| file.map_or(Ok(()), |file| estimate.write(file, export)));
        let json = || {
            let each = || {
                results().map(|(estimate, file)| {
                    Value::object(self.record(
                        estimate,
                        file,
                        Value::list(edges(&estimate.network).map(Value::list)),
                    ))
                })
            };
            let count = if self.method == Method::Hierarchical { people.len() } else { estimates.len() };
            let entries = [
                ("seed", search.map(|search| search.seed).into()),
                ("networks", Value::list(each().take(count))),
            ];
            Value::object(
                entries
                    .into_iter()
                    .chain((count < estimates.len()).then(|| ("groups", Value::list(each().skip(count))))),
            )
        };
        let tables = || match printer.format {
            Format::Csv if !printer.has_table() => vec![edge_table(&estimates)],
            _ => {
                let records = results().map(|(estimate, file)| {
                    self.record(estimate, file, estimate.network.edge_count().into())
                });
                let shows_edges = printer.has_table() || (estimates.len() == 1 && files.is_empty());
                let caption = search.map_or("each group's lists, pooled".to_owned(), |search| {
                    caption(search, !pools.is_empty())
                });
                let summary = record_table(&["networks"], records).caption(caption);
                [summary].into_iter().chain(shows_edges.then(|| edge_table(&estimates))).collect()
            }
        };
        let printed = printer.print(json, tables);
        written?;
        printed
    }

    /// Each person's if there is a `search`, and then each of the `pools`'.
    fn estimates<'a>(
        &self,
        people: &'a [Person],
        pools: &'a [Person],
        search: Option<Search>,
        progress: &Progress,
    ) -> std::result::Result<Vec<Estimate<'a>>, Unsolved> {
        let (mut inferred, mut shared) = (Vec::new(), Vec::new());
        match (search, self.method.baseline()) {
            (Some(search), _) if pools.is_empty() => {
                inferred.extend(search.infer(people, progress)?.into_iter().enumerate())
            }
            (Some(search), _) => {
                for (_, places) in groups(people) {
                    let members = Vec::from_iter(places.iter().map(|&place| people[place].clone()));
                    let Hierarchy { networks, group } = search.infer_together(&members, progress)?;
                    inferred.extend(places.into_iter().zip(networks));
                    shared.push(group);
                }
            }
            (None, baseline) => shared.extend(pools.iter().filter_map(|pool| Some(baseline?.infer(pool)))),
        }
        inferred.sort_by_key(|entry| entry.0);
        let own = |(place, Inferred { network, log_likelihood }): (usize, Inferred)| {
            let estimate = Estimate {
                person: &people[place],
                network,
                log_likelihood: Some(log_likelihood),
                fault: None,
            };
            if self.fault.is_some() { estimate.with_fault() } else { estimate }
        };
        let own: Vec<_> = inferred.into_par_iter().map(own).collect();
        let shared = pools.iter().zip(shared).map(|(person, network)| Estimate {
            person,
            network,
            log_likelihood: None,
            fault: None,
        });
        Ok(own.into_iter().chain(shared).collect())
    }

    fn record<'a>(
        &self,
        estimate: &'a Estimate,
        file: Option<&'a Destination>,
        edges: Value<'a>,
    ) -> Record<'a> {
        let fields = [
            ("id", estimate.person.id.as_str().into()),
            ("group", estimate.person.group.as_deref().into()),
            ("lists", estimate.person.lists.len().into()),
            ("nodes", estimate.network.len().into()),
            ("edges", edges),
            ("log_likelihood", estimate.log_likelihood.into()),
            ("file", file.map(|file| file.path().to_string_lossy()).into()),
        ];
        fields.into_iter().chain(self.fault.as_ref().map(|_| ("fault", estimate.fault.into()))).collect()
    }
}

/// For each group, one person who has all of its lists. The id is one that nobody has.
fn pooled(people: &[Person]) -> Vec<Person> {
    let pool = |(group, places): (Option<&str>, Vec<usize>)| Person {
        id: group.map_or("(all)".to_owned(), |group| format!("({group})")),
        group: group.map(str::to_owned),
        lists: places.into_iter().flat_map(|place| people[place].lists.clone()).collect(),
    };
    groups(people).into_iter().map(pool).collect()
}

impl Estimate<'_> {
    /// Repeats do not change the order of first mentions, so the network stands, and the fault is fitted under it.
    fn with_fault(self) -> Self {
        if self.network.edge_count() == 0 {
            return self;
        }
        let (chain, names) = (self.network.walk(), self.network.names());
        let lists = Vec::from_iter(
            self.person
                .lists
                .iter()
                .map(|list| Vec::from_iter(list.items().filter_map(|item| names.find(item)))),
        );
        let fault = fit_fault(&chain, &lists);
        let gain = |list: &Vec<_>| {
            log_likelihood_with_fault(&chain, list, fault) - log_likelihood_with_fault(&chain, list, 0.0)
        };
        let log_likelihood = self.log_likelihood.map(|without| without + lists.iter().map(gain).sum::<f64>());
        Self { fault: Some(fault), log_likelihood, ..self }
    }

    fn write(&self, file: &Destination, export: Option<ExportFormat>) -> Result<()> {
        let Some(format) = export else {
            let mut scenario = Scenario {
                about: "An estimate from lists of words.".into(),
                ..Scenario::new(&format!("The network of {}", self.person.id), &self.network)
            };
            if let (Model::Finite(finite), Some(_)) = (&mut scenario.model, self.log_likelihood) {
                finite.lists =
                    self.person.lists.iter().map(|list| list.items().map(str::to_owned).collect()).collect();
            }
            return file.write_text(&write_scenario(&scenario, file.path())?);
        };
        let (links, mut notes) = (Export::new(&self.network.walk(), false, format)?, Vec::new());
        file.write(|out| links.write(out, &mut notes))?;
        print_notes(&notes);
        Ok(())
    }
}

/// A file for each person who named anything. No two are the same, even where capitals are ignored.
fn file_names(path: &Path, people: &[&Person]) -> Vec<Option<PathBuf>> {
    let [stem, extension] =
        [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    let mut taken = HashSet::new();
    let name = |person: &&Person| {
        if person.lists.iter().all(|list| list.responses.is_empty()) {
            note(&format!("`{}` named nothing, and so has no network to write", person.id));
            return None;
        }
        if people.len() == 1 {
            return Some(path.to_owned());
        }
        let safe = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
        let id: String = person.id.trim_matches(['(', ')']).chars().take(40).map(safe).collect();
        let mut names = [id.clone()].into_iter().chain((2..).map(|copy| format!("{id}-{copy}")));
        let name = names.find(|name| taken.insert(name.to_lowercase()))?;
        Some(path.with_file_name(format!("{stem}-{name}.{extension}")))
    };
    people.iter().map(name).collect()
}

fn edges(network: &Network) -> impl Iterator<Item = [Value<'_>; 2]> {
    network.edges().map(|(one, other, _)| [one, other].map(|node| network.names().name(node).into()))
}

fn edge_table<'a>(estimates: &'a [Estimate]) -> Table<'a> {
    let rows = estimates.iter().flat_map(|Estimate { person, network, .. }| {
        edges(network)
            .map(|[one, other]| row![person.id.as_str(), person.group.as_deref(), one, other, "Undirected"])
    });
    Table::new(&["edges"], ["id", "group", "source", "target", "type"], rows)
}
