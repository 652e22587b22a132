//! A preset, a TOML file or a data file, turned into a validated [`Scenario`].
//!
//! ```
//! use walklab::progress::Progress;
//! use walklab::scenario::{Options, Scenario, Source};
//!
//! let scenario: Scenario = Scenario::load(Source::find("chibany")?, Options::default())?;
//! let stationary = scenario.require_chain()?.stationary(&Progress::default())?;
//! assert!((stationary.shares()[0] - 82.0 / 117.0).abs() < 1e-15);
//! # Ok::<(), walklab::problem::Problem>(())
//! ```

mod build;
mod chain_table;
mod context;
mod document;
pub mod edit;
mod file_keys;
mod growth_table;
mod hidden_table;
mod lab;
mod marking;
mod memory_table;
mod mistakes;
mod model_tables;
mod network_table;
mod origin;
mod presets;
mod quantity;
mod revision;
mod schema;
mod source;
mod text_table;
mod write;

use std::path::PathBuf;
use std::sync::Arc;

pub use self::build::USUAL_DAMPING;
pub use self::context::{find_state, parse_probability};
pub use self::lab::{Hiding, Lab, Page, Setting, Task};
pub use self::marking::TypedNumber;
pub use self::origin::{Origin, far_state};
pub use self::presets::{PRESETS, Preset};
pub use self::quantity::{Goal, Quantity, Standing};
pub use self::revision::Revision;
pub use self::schema::json_schema;
pub use self::source::Source;
pub use self::text_table::{TextModel, TextOptions};
pub use self::write::{TEMPLATE, write_fitted, write_learned, write_scenario};
use crate::chain::{Chain, Scalar, State};
use crate::formats::{Convention, Note, ReadOptions, Settings};
use crate::models::board::Board;
use crate::models::hidden::Hidden;
use crate::models::memory::Memory;
use crate::models::metropolis::Metropolis;
use crate::models::shuffle::Shuffle;
use crate::models::text::TextChain;
use crate::network::growth::Growth;
use crate::network::layout::Point;
use crate::problem::{Problem, Result};

/// Words for people, in one language or two.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Text {
    pub english: String,
    pub japanese: Option<String>,
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self { english: text.to_owned(), japanese: None }
    }
}

/// What the command line says about a source. Each setting overrides the source's own.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: Option<u64>,
    /// The seed to use if neither the user nor the source gives one.
    pub fresh_seed: u64,
    pub starts: Vec<String>,
    /// As it was typed, so that it can be read exactly.
    pub damping: Option<String>,
    pub jump_to: Vec<String>,
    pub undirected: bool,
    /// How to read its file.
    pub settings: Settings,
    /// The step at which a growing network is walked on, if not its last.
    pub grown_to: Option<u64>,
    pub text: TextOptions,
    /// The source is a lab's page, so any lessons of its own are not followed.
    pub skips_lessons: bool,
}

impl Options {
    /// A fresh seed that is short enough to read off a projector and type again.
    pub fn short_seed(entropy: u64) -> u64 {
        entropy % 1_000_000
    }

    /// Whether the model would be another without these options.
    pub fn changes_model(&self) -> bool {
        self.damping.is_some()
            || !self.jump_to.is_empty()
            || self.undirected
            || self.settings != Settings::default()
            || self.text.are_given()
    }

    fn for_reading(&self) -> ReadOptions {
        ReadOptions { settings: self.settings.clone(), undirected: self.undirected, ..ReadOptions::default() }
    }
}

/// What a scenario's chain stands for.
#[derive(Clone, Debug)]
pub enum Model {
    /// The probabilities were given.
    Chain,
    /// A walk on the chain's links, or a surfer if it has a jump.
    Network,
    /// The chain is the walk on the grown network.
    Growth(Growth),
    Board(Arc<Board>),
    Shuffle(Shuffle),
    Metropolis(Arc<Metropolis>),
    Text(Arc<TextChain>),
}

impl Model {
    /// Whether its source lists every state and link, and does not build them from a few parameters.
    pub fn is_listed(&self) -> bool {
        matches!(self, Self::Chain | Self::Network | Self::Metropolis(_))
    }

    /// Whether the chain's links are the edges of a network, and not probabilities.
    pub fn is_network(&self) -> bool {
        matches!(self, Self::Network | Self::Growth(_))
    }
}

/// A model with everything needed to run it. It never changes; an edit makes a new one.
#[derive(Clone, Debug)]
pub struct Scenario<W = f64> {
    pub title: Text,
    pub about: Text,
    pub seed: u64,
    /// The user or the source chose the seed.
    pub has_fixed_seed: bool,
    /// A lane each. There is at least one if there is a chain.
    pub starts: Vec<Origin<W>>,
    pub model: Model,
    /// `None` for a model with too many states to list.
    pub chain: Option<Arc<Chain<W>>>,
    /// What each state emits, if the states are hidden.
    pub hidden: Option<Arc<Hidden>>,
    /// Which states are reported, if the walk is a search of memory.
    pub memory: Option<Arc<Memory>>,
    /// The lab that was opened. If it has no model of its own, the rest is its first page's scenario.
    pub lab: Option<Arc<Lab>>,
    /// Where the author placed states.
    pub positions: Vec<(State, Point)>,
    /// Which way the author writes matrices.
    pub convention: Convention,
    pub notes: Vec<Note>,
    pub source: Source,
    /// The files that the source names.
    pub data_files: Vec<PathBuf>,
    pub options: Options,
}

impl<W: Scalar> Scenario<W> {
    /// Reads and checks a source, in floats or in exact fractions.
    pub fn load(source: Source, options: Options) -> Result<Self> {
        let name = source.name().to_owned();
        build::scenario(source, options).map_err(|problem| problem.in_file(name))
    }

    /// Every file that it was read from, or that its lab will read.
    pub fn files(&self) -> Vec<PathBuf> {
        let pages =
            self.lab.iter().flat_map(|lab| (0..lab.pages.len()).filter_map(|page| lab.source_at(page).ok()));
        let sources =
            pages.chain(self.lab.as_ref().map(|lab| lab.source.clone())).chain([self.source.clone()]);
        sources.filter_map(|source| source.path).chain(self.data_files.iter().cloned()).collect()
    }

    /// The shuffle, whose distance has a closed form and whose deck may be too large for a chain.
    pub fn shuffle(&self) -> Option<Shuffle> {
        if let Model::Shuffle(shuffle) = self.model { Some(shuffle) } else { None }
    }

    pub fn growth(&self) -> Option<&Growth> {
        if let Model::Growth(growth) = &self.model { Some(growth) } else { None }
    }

    pub fn text(&self) -> Option<&Arc<TextChain>> {
        if let Model::Text(model) = &self.model { Some(model) } else { None }
    }

    pub fn require_chain(&self) -> Result<&Arc<Chain<W>>> {
        let problem = || {
            Problem::new("this deck has too many orderings to list as a chain")
                .help("use six cards or fewer; `walk` and `evolve` take any deck")
                .in_file(self.source.name())
        };
        self.chain.as_ref().ok_or_else(problem)
    }
}
