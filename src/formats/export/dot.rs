//! Graphviz's DOT, with each weight as a label too, so that it is drawn.

use std::io::{self, Write};

use super::decimal;
use crate::chain::State;
use crate::formats::Metadata;
use crate::network::Network;

pub fn write(out: &mut dyn Write, network: &Network, metadata: &Metadata) -> io::Result<()> {
    let (kind, arrow) = if network.is_directed() { ("digraph", "->") } else { ("graph", "--") };
    writeln!(out, "{kind} {{")?;
    for (key, value) in metadata.entries() {
        writeln!(out, "  {key}=\"{}\";", escaped(&value))?;
    }
    // An id has no way to escape a backslash, so such names go in the labels of numbered nodes.
    let names = network.names();
    let names_are_ids = names.iter().all(|name| escaped(&name) == name);
    let id = |node: State| {
        if names_are_ids { format!("\"{}\"", names.name(node)) } else { (node.index() + 1).to_string() }
    };
    for node in State::all(network.len()) {
        match names_are_ids {
            true => writeln!(out, "  {};", id(node))?,
            false => writeln!(out, "  {} [label=\"{}\"];", id(node), escaped(&names.name(node)))?,
        }
    }
    for (from, to, weight) in network.edges() {
        write!(out, "  {} {arrow} {}", id(from), id(to))?;
        if network.links().is_weighted() {
            write!(out, " [weight=\"{}\", label=\"{}\"]", decimal(weight), shortened(weight))?;
        }
        writeln!(out, ";")?;
    }
    writeln!(out, "}}")
}

/// Four significant digits are enough for a drawing.
fn shortened(weight: f64) -> String {
    decimal(format!("{weight:.3e}").parse().ok().filter(|_| weight < 1e3).unwrap_or(weight))
}

/// Text that Graphviz draws as it stands.
fn escaped(text: &str) -> String {
    let inner = text.len() - text.trim_start().len()..text.trim_end().len();
    let mut escaped = String::new();
    for (offset, letter) in text.char_indices() {
        match letter {
            '"' | '\\' => escaped.extend(['\\', letter]),
            '\n' => escaped.push_str("\\n"),
            _ if letter == '&' || letter.is_control() || !inner.contains(&offset) => {
                escaped.push_str(&format!("&#{};", u32::from(letter)))
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}
