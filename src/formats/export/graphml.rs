//! GraphML. A name is both the id, which networkx goes by, and the label, which Gephi shows.

use std::io::{self, Write};

use super::decimal;
use crate::formats::{Settings, xml_text};
use crate::network::Network;

const OPENING: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="weight" for="edge" attr.name="weight" attr.type="double"/>"#;

pub fn write(out: &mut dyn Write, network: &Network, settings: &Settings) -> io::Result<()> {
    writeln!(out, "{OPENING}")?;
    for (key, _) in settings.entries() {
        writeln!(out, r#"  <key id="{key}" for="graph" attr.name="{key}" attr.type="string"/>"#)?;
    }
    writeln!(
        out,
        r#"  <graph edgedefault="{}">"#,
        if network.is_directed() { "directed" } else { "undirected" }
    )?;
    for (key, value) in settings.entries() {
        writeln!(out, r#"    <data key="{key}">{}</data>"#, xml_text(&value))?;
    }
    let names: Vec<String> = network.names().iter().map(|name| xml_text(&name)).collect();
    for name in &names {
        writeln!(out, r#"    <node id="{name}"><data key="label">{name}</data></node>"#)?;
    }
    for (from, to, weight) in network.edges() {
        let (from, to, weight) = (&names[from.index()], &names[to.index()], decimal(weight));
        writeln!(
            out,
            r#"    <edge source="{from}" target="{to}"><data key="weight">{weight}</data></edge>"#
        )?;
    }
    writeln!(out, "  </graph>\n</graphml>")
}
