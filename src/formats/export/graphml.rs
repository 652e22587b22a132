//! GraphML. A name is the label, which Gephi shows. If the schema allows every name as an id, it is the id
//! too, which networkx goes by.

use std::io::{self, Write};

use super::decimal;
use crate::chain::State;
use crate::formats::{Metadata, xml_text};
use crate::network::Network;

const OPENING: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="weight" for="edge" attr.name="weight" attr.type="double"/>"#;

pub fn write(out: &mut dyn Write, network: &Network, metadata: &Metadata) -> io::Result<()> {
    writeln!(out, "{OPENING}")?;
    for (key, _) in metadata.entries() {
        writeln!(out, r#"  <key id="{key}" for="graph" attr.name="{key}" attr.type="string"/>"#)?;
    }
    writeln!(
        out,
        r#"  <graph edgedefault="{}">"#,
        if network.is_directed() { "directed" } else { "undirected" }
    )?;
    for (key, value) in metadata.entries() {
        writeln!(out, r#"    <data key="{key}">{}</data>"#, xml_text(&value))?;
    }
    let names = network.names();
    let names_are_ids = names.iter().all(|name| name.chars().all(is_name_character));
    let id = |node: State| if names_are_ids { names.name(node) } else { format!("n{}", node.index()).into() };
    for node in State::all(names.len()) {
        let (id, name) = (id(node), xml_text(&names.name(node)));
        writeln!(out, r#"    <node id="{id}"><data key="label">{name}</data></node>"#)?;
    }
    for (from, to, weight) in network.edges() {
        let (from, to, weight) = (id(from), id(to), decimal(weight));
        writeln!(
            out,
            r#"    <edge source="{from}" target="{to}"><data key="weight">{weight}</data></edge>"#
        )?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}

/// An id is an `NMTOKEN`. These are the common letters and marks that every edition of XML allows in one.
fn is_name_character(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || matches!(letter, '.' | '-' | '_' | ':' | 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='ı' | 'ぁ'..='ゔ' | 'ァ'..='ヺ' | '一'..='龥')
}
