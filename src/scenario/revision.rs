//! Changes that are made on the screen. None of them touches a file.

use super::origin::Origin;

/// A change that makes another scenario of one.
#[derive(Clone, Debug)]
pub enum Revision {
    /// Other random draws.
    Seed(u64),
    /// A start for each lane.
    Starts(Vec<Origin>),
    /// Turns a parameter's dial by so many stops, up or down.
    Turn {
        /// The parameter's name.
        parameter: String,
        /// Negative is down.
        stops: isize,
    },
    /// The chance of following an edge.
    Damping(f64),
    /// The order of a text model.
    Order(usize),
    /// Walk on a growing network as it is at this step.
    Grown(u64),
    /// An edit: the whole new TOML.
    Document(String),
}

impl Revision {
    /// Whether the walk begins again, and does not carry on at its step.
    pub fn restarts(&self) -> bool {
        matches!(self, Self::Starts(_) | Self::Grown(_))
    }
}
