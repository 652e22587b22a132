//! A chain as a matrix with names, and a network as `source,target,weight,type`.

use std::io::{self, Write};

use super::decimal;
use crate::chain::State;
use crate::formats::{self, Data, Input, Metadata, Note, ReadOptions, escape_formula, write_csv_row};
use crate::network::Network;

/// A larger chain is nearly always sparse, and is written as its edges.
const LARGEST_MATRIX: usize = 1_000;

pub fn write(
    out: &mut dyn Write,
    network: &Network,
    metadata: &Metadata,
    notes: &mut Vec<Note>,
) -> io::Result<()> {
    let is_chain = metadata.is_chain == Some(true);
    if is_chain && network.len() <= LARGEST_MATRIX {
        let text = matrix(network)?;
        if reads_back(&text, network) {
            return out.write_all(text.as_bytes());
        }
    }
    // An edge list is a network unless it says otherwise.
    let mut extras = metadata.entries();
    extras.retain(|&(key, _)| is_chain || key != Metadata::MODEL);
    write_csv_row(
        out,
        ["source", "target", "weight", "type"].into_iter().chain(extras.iter().map(|extra| extra.0)),
    )?;
    let (names, edges) = (network.names(), in_order_of_nodes(network));
    let kind = if network.is_directed() { "Directed" } else { "Undirected" };
    for (index, &(from, to, weight)) in edges.iter().enumerate() {
        let cells =
            [&*escape_formula(&names.name(from)), &*escape_formula(&names.name(to)), &decimal(weight), kind]
                .map(str::to_owned);
        let extras = extras.iter().map(|extra| if index == 0 { &*extra.1 } else { "" });
        write_csv_row(out, cells.iter().map(String::as_str).chain(extras))?;
    }
    let placeholders = edges.iter().filter(|edge| edge.2 == 0.0).count();
    notes.extend((placeholders > 0).then_some(Note::PlaceholderRows(placeholders)));
    Ok(())
}

fn matrix(chain: &Network) -> io::Result<String> {
    let names: Vec<String> = chain.names().iter().map(|name| escape_formula(&name).into_owned()).collect();
    let mut bytes = Vec::new();
    write_csv_row(&mut bytes, [""].into_iter().chain(names.iter().map(String::as_str)))?;
    for (from, name) in State::all(chain.len()).zip(&names) {
        let chances = State::all(chain.len()).map(|to| decimal(chain.links().weight(from, to)));
        write_csv_row(&mut bytes, [name.clone()].into_iter().chain(chances))?;
    }
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// States called `0.5`, or `from` and `to`, make a matrix look like something else.
fn reads_back(text: &str, chain: &Network) -> bool {
    match formats::read::<f64>(
        &Input::from_text("matrix.csv", text),
        &ReadOptions::default(),
        &mut Vec::new(),
    ) {
        Ok(Data::Chain(read)) => {
            read.names().iter().eq(chain.names().iter()) && read.links() == chain.links()
        }
        _ => false,
    }
}

/// The edges, ordered so that the nodes first appear in their own order. A node that no edge can
/// introduce in its turn gets a loop of weight 0, which is no edge.
fn in_order_of_nodes(network: &Network) -> Vec<(State, State, f64)> {
    let mut edges: Vec<_> = network.edges().collect();
    let mut looks_back = vec![false; network.len()];
    edges.iter().for_each(|&(from, to, _)| looks_back[from.max(to).index()] = true);
    let leads_on = |node: State| network.links().find(node, State::new(node.index() + 1)).is_some();
    let unmet = State::all(network.len()).filter(|&node| !looks_back[node.index()] && !leads_on(node));
    edges.extend(unmet.map(|node| (node, node, 0.0)));
    // The edge that introduces two nodes at once must be the first to name either.
    let is_pair = |from: State, to: State| from.index() + 1 == to.index() && !looks_back[from.index()];
    edges.sort_by_key(|&(from, to, _)| (from.max(to), !is_pair(from, to)));
    edges
}
