//! `walklab memory infer`: the network behind each person's lists.

use std::path::{Path, PathBuf};

use hashbrown::HashSet;

use super::study::{Searching, Study, caption};
use super::{Record, record_table};
use crate::cli::Outcome;
use crate::cli::destination::{Destination, MODEL, extension};
use crate::cli::flags::FileFlags;
use crate::cli::output::{Format, Printer, Table, note};
use crate::cli::source::print_notes;
use crate::cli::value::Value;
use crate::formats::{Export, ExportFormat};
use crate::models::memory::{Inferred, Person};
use crate::network::Network;
use crate::problem::Result;
use crate::scenario::{Scenario, write_scenario};

#[derive(clap::Args)]
pub struct Infer {
    #[command(flatten)]
    study: Study,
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

impl Infer {
    pub fn run(self, printer: &Printer) -> Outcome {
        let export = self
            .output
            .as_deref()
            .map(|path| extension(path, MODEL))
            .transpose()?
            .and_then(ExportFormat::of_extension);
        let (people, _) = self.study.read(&self.flags.settings())?;
        let files = self.output.as_ref().map_or_else(Vec::new, |path| file_names(path, &people));
        let destination = |path| Destination::new(path, self.force, &self.study.files());
        let destinations: Vec<_> =
            files.iter().map(|file| file.as_deref().map(destination).transpose()).collect::<Result<_>>()?;
        let (networks, search) = self.searching.infer(&people, printer)?;
        let results = || {
            people
                .iter()
                .zip(&networks)
                .zip((0..).map(|index| destinations.get(index).and_then(Option::as_ref)))
        };
        // The networks are printed even if a file cannot be written, so that long work is not lost.
        let written = results().try_for_each(|((person, inferred), file)| {
            file.map_or(Ok(()), |file| write(file, export, person, &inferred.network))
        });
        let json = || {
            let networks = results().map(|((person, inferred), file)| {
                let edges = Value::list(edges(&inferred.network).map(Value::list));
                Value::object(record(person, inferred, file.map(Destination::path), edges))
            });
            object! { "seed" => search.seed, "networks" => Value::list(networks) }
        };
        let tables = || match printer.format {
            Format::Csv if !printer.has_table() => vec![edge_table(&people, &networks)],
            _ => {
                let records = results().map(|((person, inferred), file)| {
                    record(
                        person,
                        inferred,
                        file.map(Destination::path),
                        inferred.network.edge_count().into(),
                    )
                });
                let shows_edges = printer.has_table() || (people.len() == 1 && files.is_empty());
                let summary = record_table(&["networks"], records).caption(caption(search));
                [summary].into_iter().chain(shows_edges.then(|| edge_table(&people, &networks))).collect()
            }
        };
        let printed = printer.print(json, tables);
        written?;
        printed
    }
}

fn write(file: &Destination, export: Option<ExportFormat>, person: &Person, network: &Network) -> Result<()> {
    let Some(format) = export else {
        let scenario = Scenario {
            about: "An estimate from one person's lists, by U-INVITE.".into(),
            ..Scenario::new(&format!("The network of {}", person.id), network)
        };
        return file.write_text(&write_scenario(&scenario, file.path())?);
    };
    let (links, mut notes) = (Export::new(&network.walk(), false, format)?, Vec::new());
    file.write(|out| links.write(out, &mut notes))?;
    print_notes(&notes);
    Ok(())
}

/// A file for each person who named anything. No two are the same, even where capitals are ignored.
fn file_names(path: &Path, people: &[Person]) -> Vec<Option<PathBuf>> {
    let [stem, extension] =
        [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    let mut taken = HashSet::new();
    let name = |person: &Person| {
        if person.lists.iter().all(|list| list.responses.is_empty()) {
            note(&format!("`{}` named nothing, and so has no network to write", person.id));
            return None;
        }
        if people.len() == 1 {
            return Some(path.to_owned());
        }
        let safe = |letter: char| if letter.is_alphanumeric() || letter == '-' { letter } else { '_' };
        let id: String = person.id.chars().take(40).map(safe).collect();
        let mut names = [id.clone()].into_iter().chain((2..).map(|copy| format!("{id}-{copy}")));
        let name = names.find(|name| taken.insert(name.to_lowercase()))?;
        Some(path.with_file_name(format!("{stem}-{name}.{extension}")))
    };
    people.iter().map(name).collect()
}

fn record<'a>(
    person: &'a Person,
    inferred: &Inferred,
    file: Option<&'a Path>,
    edges: Value<'a>,
) -> Record<'a> {
    vec![
        ("id", person.id.as_str().into()),
        ("group", person.group.as_deref().into()),
        ("lists", person.lists.len().into()),
        ("nodes", inferred.network.len().into()),
        ("edges", edges),
        ("log_likelihood", inferred.log_likelihood.into()),
        ("file", file.map(Path::to_string_lossy).into()),
    ]
}

fn edges(network: &Network) -> impl Iterator<Item = [Value<'_>; 2]> {
    network.edges().map(|(one, other, _)| [one, other].map(|node| network.names().name(node).into()))
}

fn edge_table<'a>(people: &'a [Person], networks: &'a [Inferred]) -> Table<'a> {
    let rows = people.iter().zip(networks).flat_map(|(person, inferred)| {
        edges(&inferred.network)
            .map(|[one, other]| row![person.id.as_str(), person.group.as_deref(), one, other, "Undirected"])
    });
    Table::new(&["edges"], ["id", "group", "source", "target", "type"], rows)
}
