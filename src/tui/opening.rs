//! A source that is to be opened on the screen.

use std::path::{Path, PathBuf};

use crate::clock::Cost;
use crate::formats::Reading;
use crate::problem::Result;
use crate::scenario::{Blank, Options, Scenario, Source};
use crate::words::Language;

/// What a new model is called until it is saved.
pub(super) const UNNAMED: &str = "untitled";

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
    /// It is in no file yet, and opens in the editor.
    pub is_new: bool,
}

impl Opening {
    pub fn of(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// A new model with these `states`, which is to be saved in `file` if that is known.
    pub(super) fn of_blank(
        kind: Blank,
        states: &[&str],
        file: Option<&Path>,
        words: Language,
    ) -> Result<Self> {
        let source = match file {
            Some(file) => Source::unsaved(
                file,
                &kind.text(&file.file_stem().unwrap_or_default().to_string_lossy(), states)?,
            ),
            None => Source::from_text(UNNAMED, "").with_text(&kind.text(&words.blank_title(kind), states)?),
        };
        Ok(Self { path: source.name().into(), source: Some(source), is_new: true, ..Self::default() })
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
        if self.is_new || Source::preset(&self.path.to_string_lossy()).is_some() {
            0.0
        } else {
            Cost::INFINITY
        }
    }
}

/// How the user leaves the present model: by quitting, or by opening another.
#[derive(Clone, Debug)]
pub enum Exit {
    Quit,
    Open(Box<Opening>),
}

/// The scenario file that a typed `name` means: itself if it ends in `.toml`, and otherwise with that added.
pub fn scenario_file(name: &Path) -> PathBuf {
    match name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        true => name.to_owned(),
        false => name.with_added_extension("toml"),
    }
}
