//! The scenarios that are built into the binary.

use super::Text;
use super::document::Document;

pub struct Preset {
    pub name: &'static str,
    pub text: &'static str,
}

impl Preset {
    pub fn title(&self) -> Text {
        Document::parse(self.text).ok().and_then(|document| document.title).unwrap_or_default()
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
