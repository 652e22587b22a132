//! Matrix Market coordinates, with the names in comments.

use std::io::{self, Write};

use super::decimal;
use crate::formats::Metadata;
use crate::network::Network;

pub fn write(out: &mut dyn Write, network: &Network, metadata: &Metadata) -> io::Result<()> {
    let symmetry = if network.is_directed() { "general" } else { "symmetric" };
    writeln!(out, "%%MatrixMarket matrix coordinate real {symmetry}")?;
    for (key, value) in metadata.entries() {
        writeln!(out, "% {key} {value}")?;
    }
    let names = network.names();
    if !names.iter().zip(1..).all(|(name, number): (_, usize)| name == number.to_string()) {
        for name in names.iter() {
            writeln!(out, "% {} {}", Metadata::NODE, serde_json::Value::from(name))?;
        }
    }
    writeln!(out, "{size} {size} {}", network.edges().count(), size = network.len())?;
    for (from, to, weight) in network.edges() {
        // A symmetric matrix lists its lower triangle.
        let (row, column) = if network.is_directed() { (from, to) } else { (to, from) };
        writeln!(out, "{} {} {}", row.index() + 1, column.index() + 1, decimal(weight))?;
    }
    Ok(())
}
