//! What a user says about a source, beside what it says itself.

use crate::formats::{ReadOptions, Settings};
use crate::models::text::{Split, Unit};

/// Where both speak, the user's word holds.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Fixes every random draw.
    pub seed: Option<u64>,
    /// The seed to use if neither the user nor the source gives one.
    pub fresh_seed: u64,
    /// A lane each: a state's name, `uniform`, `stationary` or an expression.
    pub starts: Vec<String>,
    /// Parameters by name, each with the expression that replaces its own. The last for a name holds.
    pub parameters: Vec<(String, String)>,
    /// The chance of following an edge and not jumping. It is text, so that it can be read exactly.
    pub damping: Option<String>,
    /// The nodes on which a jump lands.
    pub jump_to: Vec<String>,
    /// Whether a network's edges go both ways, whatever its source says.
    pub undirected: bool,
    /// How to read its file.
    pub settings: Settings,
    /// The step at which a growing network is walked on, if not its last.
    pub grown_to: Option<u64>,
    /// How to model it, if it is a text.
    pub text: TextOptions,
    /// Whether to fit a chain: to a data file's observations, or else to the model's own walk.
    pub fit: bool,
    /// The source is a lab's page, so any lessons of its own are not followed.
    pub skips_lessons: bool,
    /// The name that a lab draws its varied numbers from.
    pub student: String,
    /// The numbers that a lab has drawn already, by name. A model may use them as it does its parameters.
    pub varied: Option<Vec<(String, String)>>,
}

impl Options {
    /// A fresh seed that is short enough to read off a projector and type again.
    pub fn short_seed(entropy: u64) -> u64 {
        entropy % 1_000_000
    }

    /// Whether they change what the source's model table means.
    pub fn changes_model(&self) -> bool {
        !self.parameters.is_empty()
            || self.damping.is_some()
            || !self.jump_to.is_empty()
            || self.undirected
            || self.settings != Settings::default()
            || self.text.are_given()
    }

    pub(super) fn value_set(&self, parameter: &str) -> Option<&str> {
        self.parameters.iter().rfind(|(name, _)| name == parameter).map(|(_, value)| value.as_str())
    }

    pub(super) fn for_reading(&self) -> ReadOptions {
        ReadOptions { settings: self.settings.clone(), undirected: self.undirected, ..ReadOptions::default() }
    }
}

/// How to model a text. Any of these marks a plain file as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "app", derive(clap::Args))]
pub struct TextOptions {
    /// Model a text by letters or by words [default: word, if the script has spaces]
    #[cfg_attr(feature = "app", arg(long, help_heading = "Modelling a text"))]
    pub unit: Option<Unit>,
    /// How many letters or words the next one depends on [default: 2]
    #[cfg_attr(feature = "app", arg(long, value_name = "K", help_heading = "Modelling a text"))]
    pub order: Option<u64>,
    /// What one sample of a text is [default: sentences]
    #[cfg_attr(feature = "app", arg(long, help_heading = "Modelling a text"))]
    pub split: Option<Split>,
}

impl TextOptions {
    /// Whether any is set.
    pub fn are_given(&self) -> bool {
        *self != Self::default()
    }
}
