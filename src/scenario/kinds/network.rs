//! The `[network]` table: a list of edges, or a file.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::Deserialize;
use toml::Spanned;

use super::table::{ModelTable, Written};
use crate::chain::{Arcs, Chain, Damping, Names, Scalar, State};
use crate::formats::{Data, Edges, Encoding, ReadAs, ReadOptions};
use crate::network::{Direction, Network};
use crate::problem::{Problem, Result};
use crate::scenario::context::{Context, parse_probability};
use crate::scenario::file_keys::{Columns, FileKeys, Header};
use crate::scenario::model::{Finite, Model};
use crate::scenario::parameter::{Parameter, Range, States};
use crate::scenario::revision::Revision;
use crate::scenario::toml_text::{name_list, number, quoted};
use crate::scenario::values::{Atom, Either, Entries, List, Value};

/// The damping of a surfer that is given none.
pub const USUAL_DAMPING: &str = "0.85";
/// The dampings that the dial stops at, in hundredths.
const DAMPINGS: [u8; 15] = [5, 10, 20, 30, 40, 50, 60, 70, 75, 80, 85, 90, 95, 99, 100];

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NetworkTable {
    /// Fixes the order of the nodes, and adds those that have no edge.
    #[schemars(with = "Option<Vec<Atom>>")]
    nodes: Option<List>,
    /// Pairs of names, each with an optional weight: `["Cat", "Lion", 2.5]`.
    #[schemars(with = "Option<Vec<Vec<Atom>>>")]
    edges: Option<Spanned<Vec<List>>>,
    /// A data file that holds the network, relative to this file.
    #[schemars(with = "Option<String>")]
    file: Option<Spanned<String>>,
    /// How the file's table is laid out, where its shape does not say.
    read_as: Option<ReadAs>,
    /// Whether the first row of the file's table is names.
    header: Option<Header>,
    /// Which of the file's columns is which, by name or by number: `{ source = "Sender", weight = "none" }`.
    #[schemars(with = "Option<Either<Atom, Entries<Atom>>>")]
    columns: Option<Columns>,
    /// Which sheet, relation or network, where the file holds several.
    #[schemars(with = "Option<Atom>")]
    part: Option<Value>,
    /// The file's encoding, such as "shift_jis" or "latin1"; by default UTF-8.
    #[schemars(with = "Option<String>")]
    encoding: Option<Encoding>,
    /// Whether edges go one way only; by default false for `edges`.
    directed: Option<bool>,
    /// The chance of following an edge. Otherwise the walker jumps.
    #[schemars(with = "Option<Atom>")]
    damping: Option<Value>,
    /// The nodes on which a jump lands; by default all.
    #[schemars(with = "Option<Vec<Atom>>")]
    jump_to: Option<List>,
}

impl NetworkTable {
    fn file_keys(&self) -> FileKeys<'_> {
        FileKeys { header: self.header, columns: &self.columns, part: &self.part, encoding: self.encoding }
    }
}

impl ModelTable for NetworkTable {
    fn build<W: Scalar>(table: &Spanned<Self>, context: &mut Context) -> Result<Model<W>> {
        read(table, context).map(Model::from)
    }

    fn names_a_file(&self) -> bool {
        self.file.is_some()
    }

    fn parameters(written: Written, _: &Model) -> Vec<Parameter> {
        let usual = if written("jump_to").is_some() { USUAL_DAMPING } else { "1" };
        vec![Parameter::new("damping", Range::Chance, Some(usual), States::Kept)]
    }

    fn turn_dial(finite: &Finite, up: bool) -> Option<Revision> {
        let damping = finite.chain.jump().map_or(1.0, |jump| *jump.damping());
        let mut stops = DAMPINGS.iter().map(|&hundredths| f64::from(hundredths) / 100.0);
        let stop = if up { stops.find(|&stop| stop > damping) } else { stops.rfind(|&stop| stop < damping) };
        stop.filter(|_| finite.follows_edges()).map(Revision::Damping)
    }

    fn write(finite: &Finite) -> Option<String> {
        finite.follows_edges().then(|| write_edges(&finite.chain))
    }
}

fn read<W: Scalar>(spanned: &Spanned<NetworkTable>, context: &mut Context) -> Result<Data<W>> {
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
                Data::Rates(_) => {
                    return context.fail(file, "this file holds rates, so it belongs under [chain]");
                }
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

/// The jump of any chain. An option outranks the scenario, which outranks a jump that came with its data file.
pub fn jump<W: Scalar>(
    table: Option<&NetworkTable>,
    chain: &Chain<W>,
    context: &Context,
) -> Result<Option<(Damping<W>, Vec<State>)>> {
    let (options, names) = (context.options, chain.names());
    let written = |node: &Value| {
        context.read_text(node, &context.name(node)?, |text| context.scope.states(names, text))
    };
    let typed = |node: &String| {
        context.scope.states(names, node.as_str().into()).map_err(|problem| problem.typed_as(node))
    };
    let mut landing: Vec<State> = match table.and_then(|table| table.jump_to.as_ref()) {
        Some(list) if list.get_ref().is_empty() => {
            return context.fail(list, "`jump_to` needs at least one node");
        }
        Some(list) if options.jump_to.is_empty() => {
            list.get_ref().iter().map(written).collect::<Result<Vec<_>>>()?.concat()
        }
        _ => options.jump_to.iter().map(typed).collect::<Result<Vec<_>>>()?.concat(),
    };
    let damping = match (&options.damping, table.and_then(|table| table.damping.as_ref())) {
        (Some(typed), _) => Damping::exactly(&parse_probability(typed)?.value),
        (None, Some(written)) => Damping::exactly(&context.probability(written)?.value),
        (None, None) if landing.is_empty() => return Ok(None),
        (None, None) => {
            chain.jump().map_or(Damping::exactly(&parse_probability(USUAL_DAMPING)?.value), Damping::from)
        }
    };
    if let Some(own) = chain.jump().filter(|_| landing.is_empty()) {
        landing = own.landing().to_vec();
    }
    Ok(Some((damping, landing)))
}

fn write_edges(chain: &Chain) -> String {
    let (network, names) = (Network::of_chain(chain), chain.names());
    let mut text = format!("[network]\ndirected = {}\n", network.is_directed());
    if let Some(jump) = chain.jump() {
        let _ = writeln!(text, "damping = {}", number(*jump.damping()));
        if jump.landing().len() < chain.len() {
            let _ = writeln!(text, "jump_to = {}", name_list(names, jump.landing().iter().copied()));
        }
    }
    let _ = writeln!(
        text,
        "nodes = {}\n# Two names, and a weight if it is not 1.\nedges = [",
        name_list(names, chain.states())
    );
    for (from, to, weight) in network.edges() {
        let weight = if weight == 1.0 { String::new() } else { format!(", {}", number(weight)) };
        let _ = writeln!(text, "  [{}, {}{weight}],", quoted(&names.name(from)), quoted(&names.name(to)));
    }
    text + "]\n"
}
