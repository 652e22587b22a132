//! A chain or a network in other tools' formats. What is written reads back as the same model: its
//! nodes in their order, its direction, its weights to the bit, and its jump.

mod csv;
mod dot;
mod graphml;
mod matrix_market;

use std::io::{self, Write};
use std::sync::Arc;

use super::{Metadata, Note};
use crate::chain::{Adjacency, Chain};
use crate::network::Network;
use crate::problem::{Problem, Result};

/// A format that other programs read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    /// A matrix or an edge list.
    Csv,
    /// For Gephi, igraph and networkx.
    GraphMl,
    /// For SciPy, R and MATLAB.
    MatrixMarket,
    /// For Graphviz.
    Dot,
}

impl ExportFormat {
    /// `extension` is in lower case.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "csv" => Some(Self::Csv),
            "graphml" => Some(Self::GraphMl),
            "mtx" => Some(Self::MatrixMarket),
            "dot" | "gv" => Some(Self::Dot),
            _ => None,
        }
    }

    /// Why a name would not read back, if it would not.
    fn objection(self, name: &str) -> Option<&'static str> {
        let is_outside_xml = |letter| {
            matches!(letter, '\0'..' ' | '\u{fffe}' | '\u{ffff}') && !matches!(letter, '\t' | '\n' | '\r')
        };
        match self {
            Self::Csv if name != name.trim() => {
                Some("begins or ends with a space, which a table does not keep")
            }
            Self::Csv if name.contains('\0') => Some("holds a character that a table cannot"),
            Self::GraphMl if name.contains(is_outside_xml) => Some("holds a character that XML cannot"),
            _ => None,
        }
    }
}

/// A model that is ready to be written.
pub struct Export {
    format: ExportFormat,
    network: Network,
    metadata: Metadata,
}

impl Export {
    /// With `as_probabilities`, a chain that has no jump is written as its probabilities.
    /// Any other is written as its links.
    pub fn new(chain: &Chain, as_probabilities: bool, format: ExportFormat) -> Result<Self> {
        let names = chain.names();
        if let Some((objection, name)) = names.iter().find_map(|name| Some((format.objection(&name)?, name)))
        {
            return Err(
                Problem::new(format!("the name {name:?} {objection}")).help("rename it, or export to .toml")
            );
        }
        let is_chain = as_probabilities && chain.jump().is_none();
        let mut metadata = Metadata { is_chain: Some(is_chain), ..Metadata::default() };
        if let Some(jump) = chain.jump() {
            metadata.damping = Some(decimal(*jump.damping()));
            if jump.landing().len() < chain.len() {
                metadata.jump_to = jump.landing().iter().map(|&node| names.name(node).into_owned()).collect();
            }
        }
        let network = if is_chain { probabilities(chain) } else { Network::of_chain(chain) };
        Ok(Self { format, network, metadata })
    }

    /// Writes the file, and adds to `notes` what the user should know of it.
    pub fn write(&self, out: &mut dyn Write, notes: &mut Vec<Note>) -> io::Result<()> {
        let Self { format, network, metadata } = self;
        match format {
            ExportFormat::Csv => csv::write(out, network, metadata, notes),
            ExportFormat::GraphMl => graphml::write(out, network, metadata),
            ExportFormat::MatrixMarket => matrix_market::write(out, network, metadata),
            ExportFormat::Dot => dot::write(out, network, metadata),
        }
    }
}

fn probabilities(chain: &Chain) -> Network {
    let mut rows = Adjacency::default();
    chain.states().for_each(|from| rows.push_row(chain.moves(from)));
    Network::of_chain(&Chain::new(chain.names().clone(), Arc::new(rows)))
}

/// The shortest decimal that reads back as the same float.
fn decimal(value: f64) -> String {
    let mut text = format!("{value:?}");
    text.truncate(text.strip_suffix(".0").unwrap_or(&text).len());
    text
}
