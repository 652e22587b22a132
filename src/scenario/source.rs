//! Where a scenario comes from: a preset, a scenario file, or a data file.

use std::path::{Path, PathBuf};

use super::presets::PRESETS;
use crate::formats::{Input, Problem, Result};

#[derive(Clone, Debug)]
pub struct Source {
    pub input: Input,
    /// Where the files that it names are.
    pub folder: PathBuf,
    is_preset: bool,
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
        Ok(Self { input: Input::open(path)?, folder, is_preset: false })
    }

    pub fn preset(name: &str) -> Option<Self> {
        let preset = PRESETS.iter().find(|preset| preset.name == name)?;
        Some(Self { is_preset: true, ..Self::from_text(name, preset.text) })
    }

    /// A scenario or a data file that is already in memory. `name` is what errors call it.
    pub fn from_text(name: &str, text: &str) -> Self {
        Self { input: Input::from_text(name, text), folder: PathBuf::new(), is_preset: false }
    }

    pub fn name(&self) -> &str {
        self.input.name()
    }

    /// The TOML, if this is a scenario and not a data file.
    pub fn scenario_text(&self) -> Result<Option<String>> {
        let read = || {
            let is_scenario = self.is_preset || self.input.extension() == "toml" || self.has_model_table()?;
            is_scenario.then(|| self.input.text()).transpose()
        };
        read().map_err(|problem| problem.in_file(self.name()))
    }

    /// Standard input has no extension, and Notepad adds `.txt`.
    fn has_model_table(&self) -> Result<bool> {
        let Some(block) = self.input.blocks()?.next().transpose()? else { return Ok(false) };
        let opens_table = |line: &str| {
            let name = line.trim().strip_prefix('[').and_then(|rest| rest.split([']', '.']).next());
            name.is_some_and(|name| super::build::MODEL_TABLES.contains(&name.trim()))
        };
        Ok(block.text()?.split(['\n', '\r']).take(1_000).any(opens_table))
    }
}
