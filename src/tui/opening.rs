//! A source that is to be opened on the screen.

use std::path::PathBuf;

use crate::clock::Cost;
use crate::formats::Reading;
use crate::problem::Result;
use crate::scenario::{Options, Scenario, Source};

#[derive(Clone, Debug, Default)]
pub struct Opening {
    /// A file or a preset.
    pub path: PathBuf,
    /// The source, if it has been found already. Standard input can be read only once.
    pub source: Option<Source>,
    pub options: Options,
    /// The view to open on, and whether to play at once.
    pub view: Option<String>,
    pub plays: bool,
}

impl Opening {
    pub fn of(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// The same source, read in one of the ways that it can be.
    pub(super) fn read_as(&self, reading: &Reading) -> Self {
        let options =
            Options { settings: reading.settings.or(&self.options.settings), ..self.options.clone() };
        Self { options, ..self.clone() }
    }

    pub(super) fn load(&self) -> Result<Scenario> {
        Scenario::load(
            self.source.clone().map_or_else(|| Source::find(&self.path), Ok)?,
            self.options.clone(),
        )
    }

    /// A preset is small, and a file may be of any size.
    pub(super) fn cost(&self) -> Cost {
        if Source::preset(&self.path.to_string_lossy()).is_some() { 0.0 } else { Cost::INFINITY }
    }
}

/// How the user leaves the present model: by quitting, or by opening another.
#[derive(Clone, Debug)]
pub enum Exit {
    Quit,
    Open(Box<Opening>),
}
