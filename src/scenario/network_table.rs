//! The `[network]` table: a list of edges, or a file.

use toml::Spanned;

use super::context::Context;
use super::document::{List, NetworkTable};
use crate::chain::{Arcs, Names, Scalar};
use crate::formats::{Data, Edges, ReadOptions};
use crate::network::{Direction, Network};
use crate::problem::{Problem, Result};

pub fn build<W: Scalar>(spanned: &Spanned<NetworkTable>, context: &mut Context) -> Result<Data<W>> {
    let table = spanned.get_ref();
    let nodes = table.nodes.as_ref().map(|list| context.names(list)).transpose()?;
    let mut options = ReadOptions { directed: table.directed == Some(true), ..context.options.for_reading() };
    let network = match (&table.edges, &table.file) {
        (Some(edges), None) => {
            let edges = read_edges(edges.get_ref(), nodes.unwrap_or_default(), options.directed, context)?;
            table.file_keys().refuse(spanned, context)?;
            let network = edges.into_network(&options, &mut context.notes);
            context.place(spanned, network)?
        }
        (None, Some(file)) => {
            options.undirected |= table.directed == Some(false);
            options.if_table = table.read_as;
            let (read, jump) = match table.file_keys().read::<W>(file, options, context)? {
                Data::Network(network) => (network, None),
                Data::Chain(chain) => (Network::of_chain(&chain), chain.jump().cloned()),
            };
            let network = nodes.map_or_else(|| read.clone(), |nodes| reordered(&read, nodes));
            if let Some(jump) = jump {
                let landing =
                    jump.landing().iter().filter_map(|&node| network.names().find(&read.names().name(node)));
                return Ok(Data::Chain(network.walk().with_jump(&jump, landing.collect())));
            }
            network
        }
        _ => return context.fail(spanned, "[network] needs exactly one of `edges` and `file`"),
    };
    Ok(Data::Network(network))
}

fn read_edges<W: Scalar>(
    listed: &[List],
    nodes: Names,
    directed: bool,
    context: &Context,
) -> Result<Edges<W>> {
    let mut edges = Edges::default();
    edges.names = nodes;
    for edge in listed {
        let (from, to, weight) = match &edge.get_ref()[..] {
            [from, to] => (from, to, W::one()),
            [from, to, weight] => (from, to, context.weight(weight)?),
            _ => {
                let problem = Problem::new("an edge is two names, and perhaps a weight");
                return Err(context
                    .blame(edge, problem.help("write [\"Dog\", \"Wolf\"] or [\"Dog\", \"Wolf\", 2.5]")));
            }
        };
        let (from, to) = (edges.names.intern(&context.name(from)?), edges.names.intern(&context.name(to)?));
        edges.push(from, to, weight, Some(directed));
    }
    Ok(edges)
}

/// The same network with the `first` nodes first, whether or not it has them.
fn reordered<W: Scalar>(network: &Network<W>, mut first: Names) -> Network<W> {
    let places: Vec<_> = network.names().iter().map(|name| first.intern(&name)).collect();
    let arcs: Arcs<W> = network
        .edges()
        .map(|(from, to, weight)| (places[from.index()], places[to.index()], weight))
        .collect();
    let direction = if network.is_directed() { Direction::Directed } else { Direction::Undirected };
    Network::from_arcs(first, arcs, direction).0
}
