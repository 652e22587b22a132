//! The scenarios that are built into the binary.

use super::values::Text;

/// A scenario that needs no file.
#[derive(Debug)]
pub struct Preset {
    /// What a user types for it.
    pub name: &'static str,
    /// Its TOML.
    pub text: &'static str,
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
    ($($name:literal,)* labs: $($lab:literal,)*) => {
        &[
            $(Preset { name: $name, text: include_str!(concat!("../../scenarios/", $name, ".toml")) },)*
            $(Preset {
                name: concat!("lab-", $lab),
                text: include_str!(concat!("../../scenarios/labs/", $lab, ".toml")),
            },)*
        ]
    };
}

/// In the order in which a course might meet them.
pub const PRESETS: &[Preset] = presets![
    "animals",
    "chibany",
    "two-letters",
    "three-state",
    "ball-game",
    "two-dice",
    "flip-flop",
    "two-islands",
    "bottleneck",
    "gamblers-ruin",
    "ehrenfest",
    "coupons",
    "wright-fisher",
    "knight",
    "drunkard",
    "chutes-and-ladders",
    "shuffle",
    "riffle",
    "metropolis",
    "karate",
    "micro-web",
    "random-network",
    "small-world",
    "preferential",
    "casino",
    "company-names",
    "sentences",
    "memory-search",
    labs: "chains", "networks", "memory", "hidden",
];
