//! The scenarios that are built into the binary.

use super::values::Text;

/// A scenario that needs no file.
#[derive(Debug)]
pub struct Preset {
    /// What a user types for it.
    pub name: &'static str,
    /// Its TOML.
    pub text: &'static str,
    /// What it is about.
    pub topic: Topic,
}

/// A group of presets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// Small chains, for the basic ideas.
    Chains,
    /// Walks and urns that are written as rules.
    Rules,
    /// Board games and cards.
    Games,
    /// Markov chain Monte Carlo.
    Samplers,
    /// Walks on networks, and networks that grow.
    Networks,
    /// Hidden states, text and memory.
    Sequences,
    /// Pages to work through.
    Labs,
}

impl Preset {
    /// The name at the top of its screen.
    pub fn title(&self) -> Text {
        #[derive(serde::Deserialize)]
        struct Titled {
            title: Text,
        }
        toml::from_str(self.text).map(|Titled { title }| title).unwrap_or_default()
    }
}

macro_rules! presets {
    ($($topic:ident => $($name:literal),*;)* @labs $($lab:literal),*) => {
        &[
            $($(Preset {
                name: $name,
                text: include_str!(concat!("../../scenarios/", $name, ".toml")),
                topic: Topic::$topic,
            },)*)*
            $(Preset {
                name: concat!("lab-", $lab),
                text: include_str!(concat!("../../scenarios/labs/", $lab, ".toml")),
                topic: Topic::Labs,
            },)*
        ]
    };
}

/// In the order in which a course might meet them.
pub const PRESETS: &[Preset] = presets! {
    Chains => "animals", "chibany", "two-letters", "three-state", "ball-game", "two-dice", "flip-flop",
        "two-islands", "bottleneck";
    Rules => "gamblers-ruin", "ehrenfest", "coupons", "wright-fisher", "knight", "drunkard", "queue", "epidemic";
    Games => "chutes-and-ladders", "shuffle", "riffle";
    Samplers => "metropolis", "coin-posterior", "two-peaks", "gibbs", "mcmc-with-people";
    Networks => "karate", "micro-web", "random-network", "small-world", "preferential";
    Sequences => "casino", "geyser", "company-names", "sentences", "memory-search", "forager";
    @labs "chains", "ruin", "networks", "memory", "hidden", "mcmc", "queues"
};
