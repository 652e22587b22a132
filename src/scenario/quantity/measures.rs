//! The measures of a network that a lab can ask for.

use schemars::json_schema;

use crate::network::Network;
use crate::network::measures::Structure;
use crate::problem::{Problem, Result};
use crate::progress::{Progress, Unsolved};
use crate::scenario::values::{Atom, schemas};

pub type Measure = fn(&Network, &Structure, &Progress) -> std::result::Result<f64, Unsolved>;

const MEASURES: [(&str, Measure); 9] = [
    ("nodes", |network, _, _| Ok(network.len() as f64)),
    ("edges", |network, _, _| Ok(network.edge_count() as f64)),
    ("mean_degree", |_, structure, _| Ok(structure.mean_degree())),
    ("components", |_, structure, _| Ok(structure.components().count as f64)),
    ("largest_component", |_, structure, _| Ok(structure.components().largest.len() as f64)),
    ("clustering", |_, structure, progress| Ok(structure.clustering(progress)?.mean)),
    ("transitivity", |_, structure, progress| Ok(structure.clustering(progress)?.transitivity)),
    ("mean_path", |_, structure, progress| Ok(structure.path_lengths(progress)?.mean)),
    ("diameter", |_, structure, progress| Ok(structure.path_lengths(progress)?.diameter as f64)),
];

/// The name of a network's measure.
pub enum MeasureName {}

/// A value for some of a network's measures.
pub enum MeasureValues {}

schemas! {
    MeasureName => |_| json_schema!({ "enum": MEASURES.map(|(name, _)| name) }),
    MeasureValues => |generator| {
        let keys = MEASURES.map(|(name, _)| {
            let mut value = generator.subschema_for::<Atom>();
            value.insert("description".into(), format!("The value that `{name}` must have.").into());
            (name, value)
        });
        json_schema!({ "type": "object", "properties": serde_json::Value::from_iter(keys), "additionalProperties": false })
    },
}

pub fn measure(name: &str) -> Result<(&'static str, Measure)> {
    let known = MEASURES.into_iter().find(|measure| measure.0 == name);
    known.ok_or_else(|| Problem::unknown("network measure", name, MEASURES.iter().map(|measure| measure.0)))
}
