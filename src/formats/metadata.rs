//! What a list of edges does not say about a model. Exported files keep it where other tools pass
//! over it: in a comment, an attribute of the graph, or a column of its own.

use super::{Data, Literal, sums_to_one};
use crate::chain::{Damping, Scalar, State};
use crate::network::Network;
use crate::problem::{Problem, Result};

const DAMPING: &str = "walklab_damping";
const JUMP_TO: &str = "walklab_jump_to";

#[derive(Clone, Debug, Default)]
pub(super) struct Metadata {
    /// Whether the weights are a chain's probabilities, if that is stated.
    pub is_chain: Option<bool>,
    /// As it is written, so that it can be read exactly.
    pub damping: Option<String>,
    pub jump_to: Vec<String>,
}

impl Metadata {
    pub const MODEL: &str = "walklab_model";
    pub const KEYS: [&str; 3] = [Self::MODEL, DAMPING, JUMP_TO];
    /// In a format with no names, a comment with this key names the next node.
    pub const NODE: &str = "walklab_node";

    /// Any key other than [`Self::KEYS`] is some other tool's.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match (key, value) {
            (Self::MODEL, "chain" | "network") => self.is_chain = Some(value == "chain"),
            (Self::MODEL, _) => return Err(Problem::unknown("model", value, ["chain", "network"].iter())),
            (DAMPING, _) if Literal::<f64>::parse(value)?.value > 1.0 => {
                return Err(Problem::new(format!("the damping `{value}` is more than 1")));
            }
            (DAMPING, _) => self.damping = Some(value.to_owned()),
            (JUMP_TO, _) => {
                let problem = |_| Problem::new("a list of names is needed here, such as [\"Dog\", \"Cat\"]");
                self.jump_to = serde_json::from_str(value).map_err(problem)?;
            }
            _ => {}
        }
        Ok(())
    }

    /// The keys and values that [`Self::set`] reads back.
    pub fn entries(&self) -> Vec<(&'static str, String)> {
        let model = self.is_chain.map(|is_chain| if is_chain { "chain" } else { "network" }.to_owned());
        let jump_to = (!self.jump_to.is_empty()).then(|| serde_json::json!(self.jump_to).to_string());
        let values = [model, self.damping.clone(), jump_to];
        Self::KEYS.into_iter().zip(values).filter_map(|(key, value)| Some((key, value?))).collect()
    }

    /// The model that this makes of a network.
    pub fn apply<W: Scalar>(&self, network: Network<W>) -> Result<Data<W>> {
        if let Some(damping) = &self.damping {
            let names = network.names();
            let find = |name: &String| {
                names.find(name).ok_or_else(|| Problem::unknown("node", name, names.iter()).prefixed(JUMP_TO))
            };
            let landing = self.jump_to.iter().map(find).collect::<Result<_>>()?;
            return Ok(Data::Chain(
                network.walk().with_jump(Damping::exactly(&Literal::parse(damping)?.value), landing),
            ));
        }
        // Another tool may have changed the weights and kept the setting.
        let is_balanced = |state| sums_to_one(network.links().row_total(state).to_float(), 0.0);
        let is_chain = self.is_chain == Some(true)
            && network.is_directed()
            && State::all(network.len()).all(is_balanced);
        Ok(if is_chain { Data::Chain(network.walk()) } else { Data::Network(network) })
    }
}
