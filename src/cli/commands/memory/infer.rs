//! `walklab memory infer`: the network behind each person's lists.

use std::path::{Path, PathBuf};

use hashbrown::HashSet;

use super::study::{Searching, Study, caption};
use super::{Record, record_table};
use crate::cli::Outcome;
use crate::cli::output::{Format, Table, note};
use crate::cli::source::print_notes;
use crate::cli::value::Value;
use crate::formats::{Export, ExportFormat, Note, Problem, Result, check_writable, write_file};
use crate::models::memory::{Inferred, Person};
use crate::network::Network;
use crate::scenario::{Options, Scenario, Source, write_scenario};

#[derive(clap::Args)]
pub struct Infer {
    #[command(flatten)]
    study: Study,
    #[command(flatten)]
    searching: Searching,
    /// Also write the network: .toml, .csv, .graphml, .mtx or .dot. Several people get a file each, NAME-ID.EXTENSION
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
}

impl Infer {
    pub fn run(self, format: Format) -> Outcome {
        let export = self.output.as_deref().map(export_format).transpose()?.flatten();
        let (people, _) = self.study.read()?;
        let files = self.output.as_ref().map_or_else(Vec::new, |path| file_names(path, &people));
        files.iter().flatten().try_for_each(|path| check_writable(path, self.force))?;
        let (networks, search) = self.searching.infer(&people, format)?;
        let results = || {
            people.iter().zip(&networks).zip((0..).map(|index| files.get(index).and_then(Option::as_deref)))
        };
        // The networks are printed even if a file cannot be written, so that long work is not lost.
        let written = results().try_for_each(|((person, inferred), file)| {
            file.map_or(Ok(()), |path| self.write(path, export, person, &inferred.network))
        });
        let json = || {
            let networks = results().map(|((person, inferred), file)| {
                let edges = Value::list(edges(&inferred.network).map(Value::list));
                Value::object(record(person, inferred, file, edges))
            });
            object! { "seed" => search.seed, "networks" => Value::list(networks) }
        };
        let tables = || match format {
            Format::Csv => vec![edge_table(&people, &networks)],
            _ => {
                let records = results().map(|((person, inferred), file)| {
                    record(person, inferred, file, inferred.network.edge_count().into())
                });
                let shows_edges = people.len() == 1 && files.is_empty();
                let summary = record_table(records).caption(caption(search));
                [summary].into_iter().chain(shows_edges.then(|| edge_table(&people, &networks))).collect()
            }
        };
        let printed = format.print(json, tables);
        written?;
        printed
    }

    fn write(
        &self,
        path: &Path,
        export: Option<ExportFormat>,
        person: &Person,
        network: &Network,
    ) -> Result<()> {
        let (walk, mut notes) = (network.walk(), Vec::<Note>::new());
        let links = Export::new(&walk, false, export.unwrap_or(ExportFormat::GraphMl))?;
        if export.is_some() {
            write_file(path, self.force, |out| links.write(out, &mut notes))?;
            print_notes(&notes);
            return Ok(());
        }
        // A scenario is made only by reading a source, which also proves that the file will open.
        let mut graph = Vec::new();
        links.write(&mut graph, &mut notes).map_err(|error| Problem::new(error.to_string()))?;
        let source = Source::from_text("inferred.graphml", &String::from_utf8_lossy(&graph));
        let scenario = Scenario {
            title: format!("The network of {}", person.id).as_str().into(),
            about: "An estimate from one person's lists, by U-INVITE.".into(),
            ..Scenario::load(source, Options::default())?
        };
        let text = write_scenario(&scenario, path)?;
        write_file(path, self.force, |out| out.write_all(text.as_bytes()))
    }
}

/// `None` stands for a scenario.
fn export_format(path: &Path) -> Result<Option<ExportFormat>> {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "toml" => Ok(None),
        extension => ExportFormat::of_extension(extension).map(Some).ok_or_else(|| {
            Problem::new("the file's name does not say what to write")
                .help("end it in .toml, .csv, .graphml, .mtx or .dot")
                .in_file(path.display())
        }),
    }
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
    Table::new(["id", "group", "source", "target", "type"], rows)
}
