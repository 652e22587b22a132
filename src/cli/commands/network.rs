//! `walklab network`: degrees, components, clustering and paths.

use crate::cli::Outcome;
use crate::cli::output::{Printer, Table, note};
use crate::cli::source::{SourceArguments, load_links};
use crate::cli::value::Value;
use crate::cli::waiting::with_progress;
use crate::clock::Cost;
use crate::network::{self, measures::Structure};
use crate::progress::PATIENCE;

const HOUR: Cost = 3.6e12;

#[derive(clap::Args)]
pub struct Network {
    /// Leave out the mean path and the diameter, which are slow on a large network
    #[arg(long)]
    no_paths: bool,
    #[command(flatten)]
    source: SourceArguments,
}

impl Network {
    pub fn run(self, printer: &Printer) -> Outcome {
        let network = network::Network::of_chain(&*load_links(&self.source, Vec::new())?);
        let structure = with_progress("joining", |_| Structure::of(&network));
        if !self.no_paths {
            warn_of_slow_paths(&structure);
        }
        let (components, clustering) = with_progress("clustering", |progress| {
            rayon::join(|| structure.components(), || structure.clustering(progress))
        });
        let clustering = clustering?;
        let find_paths = || with_progress("paths", |progress| structure.path_lengths(progress));
        let paths = (!self.no_paths).then(find_paths).transpose()?;
        let edges = network.edge_count();
        let measures = || -> [(&str, Value); 10] {
            [
                ("directed", network.is_directed().into()),
                ("nodes", network.len().into()),
                ("edges", edges.into()),
                ("components", components.count.into()),
                ("largest_component", components.largest.len().into()),
                ("mean_degree", structure.mean_degree().into()),
                ("clustering", clustering.mean.into()),
                ("transitivity", clustering.transitivity.into()),
                ("mean_path", paths.map(|paths| paths.mean).into()),
                ("diameter", paths.map(|paths| paths.diameter).into()),
            ]
        };
        let degrees = || structure.degrees().into_iter();
        printer.print(
            || {
                let degrees = Value::object(degrees().map(|(degree, count)| (degree.to_string(), count)));
                Value::object(measures().into_iter().chain([("degrees", degrees)]))
            },
            || {
                vec![
                    Table::new(
                        &["measures"],
                        ["measure", "value"],
                        measures().map(|(name, value)| row![name, value]),
                    ),
                    Table::new(
                        &["degrees"],
                        ["degree", "nodes"],
                        degrees().map(|(degree, count)| row![degree, count]),
                    ),
                ]
            },
        )
    }
}

fn warn_of_slow_paths(structure: &Structure) {
    let wait = match structure.path_cost() / rayon::current_num_threads() as Cost {
        cost if cost > 24.0 * HOUR => "days",
        cost if cost > HOUR => "hours",
        cost if cost > PATIENCE => "minutes",
        _ => return,
    };
    let nodes = structure.components().largest.len();
    note(&format!("exact paths among {nodes} nodes may take {wait}; add --no-paths to leave them out"));
}
