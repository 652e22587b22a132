//! Where a scenario comes from: a preset, a scenario file, or a data file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::kinds;
use super::presets::PRESETS;
use crate::formats::Input;
use crate::problem::{Problem, Result};

/// A preset, a scenario file or a data file that is yet to be loaded.
#[derive(Clone, Debug)]
pub struct Source {
    /// Its bytes.
    pub input: Input,
    /// Where the files that it names are.
    pub folder: PathBuf,
    /// The file that it was read from, if it is one.
    pub path: Option<PathBuf>,
    /// Its TOML, once that has been read. A later change to the file does not reach it.
    document: Option<Arc<str>>,
}

impl Source {
    /// The file at `name`, or else the preset of that name. `-` is standard input.
    pub fn find(name: impl AsRef<Path>) -> Result<Self> {
        let path = name.as_ref();
        let text = path.to_string_lossy();
        if let Some(preset) = Self::preset(&text).filter(|_| !path.is_file()) {
            return Ok(preset);
        }
        if !path.exists() && text != "-" && !text.contains(['.', '/', '\\']) {
            return Err(Problem::unknown("preset or file", &text, PRESETS.iter().map(|preset| preset.name)));
        }
        let folder = path.parent().unwrap_or(Path::new("")).to_owned();
        Ok(Self {
            input: Input::open(path)?,
            folder,
            path: path.is_file().then(|| path.to_owned()),
            document: None,
        })
    }

    /// What this source means by `name`: a file beside it, or else a preset. A preset means only presets.
    pub fn neighbor(&self, name: &str) -> Result<Self> {
        let path = self.folder.join(name);
        match Self::preset(name) {
            Some(preset) if self.path.is_none() || !path.is_file() => Ok(preset),
            _ if path.is_file() && name != "-" => Self::find(path),
            _ if name.contains(['.', '/', '\\']) => {
                Err(Problem::new(format!("there is no file `{}`", path.display()))
                    .help("a file is named relative to the lab"))
            }
            _ => Err(Problem::unknown("preset or file", name, PRESETS.iter().map(|preset| preset.name))),
        }
    }

    /// The same source, as if it held this scenario.
    pub fn with_text(&self, text: &str) -> Self {
        Self { input: Input::from_text(self.name(), text), document: Some(text.into()), ..self.clone() }
    }

    /// Its name without a folder or an extension, to name other files after.
    pub fn stem(&self) -> String {
        Path::new(self.name()).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The preset of this name.
    pub fn preset(name: &str) -> Option<Self> {
        let preset = PRESETS.iter().find(|preset| preset.name == name)?;
        Some(Self::from_text(name, "").with_text(preset.text))
    }

    /// A scenario or a data file that is already in memory. `name` is what errors call it.
    pub fn from_text(name: &str, text: &str) -> Self {
        Self { input: Input::from_text(name, text), folder: PathBuf::new(), path: None, document: None }
    }

    /// A scenario that is to be saved at `path`, and is not there yet.
    pub fn unsaved(path: &Path, text: &str) -> Self {
        let (folder, name) = (path.parent().unwrap_or(Path::new("")).to_owned(), path.display().to_string());
        Self { folder, path: Some(path.to_owned()), ..Self::from_text(&name, "").with_text(text) }
    }

    /// Whether its text is a preset's.
    pub fn is_preset(&self) -> bool {
        PRESETS.iter().any(|preset| self.document.as_deref() == Some(preset.text))
    }

    /// What errors call it.
    pub fn name(&self) -> &str {
        self.input.name()
    }

    /// The TOML that a loaded scenario was built from. A data file has none.
    pub fn document(&self) -> Option<&Arc<str>> {
        self.document.as_ref()
    }

    /// The TOML, if this is a scenario and not a data file.
    pub fn scenario_text(&self) -> Result<Option<String>> {
        let read = || {
            let is_scenario =
                self.document.is_some() || self.input.extension() == "toml" || self.has_model_table()?;
            is_scenario.then(|| self.input.text()).transpose()
        };
        read().map_err(|problem| problem.in_file(self.name()))
    }

    /// Whether an early line opens a model's or a lesson's table. This finds a scenario on standard input, or saved as `.txt`.
    fn has_model_table(&self) -> Result<bool> {
        let opens_table = |line: &str| {
            let name = line.trim().strip_prefix('[').and_then(|rest| rest.split([']', '.']).next());
            name.is_some_and(|name| name == "[lesson" || kinds::KEYS.contains(&name.trim()))
        };
        Ok(self.input.opening()?.split(['\n', '\r']).take(1_000).any(opens_table))
    }
}
