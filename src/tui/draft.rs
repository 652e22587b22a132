//! A model's edits: the documents to undo to, and how the last of them is saved.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file_job::{FileJob, FileOutcome, free_name};
use super::opening::{UNNAMED, scenario_file};
use crate::clock::Cost;
use crate::formats::{BYTE_ORDER_MARK, Input, check_writable, write_file};
use crate::problem::{Problem, Result};
use crate::scenario::{Lab, Options, Scenario, Setting, Source, write_scenario};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveMode {
    /// Over the scenario's file, unless something else has changed it.
    IfUnchanged,
    Overwrite,
    /// Under a new name.
    Copy,
}

pub struct Draft {
    pub setting: Setting,
    source: Source,
    options: Options,
    /// What each edit was made to, oldest first.
    history: Vec<(Source, Options)>,
    /// The file that it was opened from or saved to.
    file: Option<PathBuf>,
    /// The document as it was opened or saved. A data file has none.
    saved: Option<Arc<str>>,
}

impl Draft {
    fn new(setting: Setting, Scenario { source, options, .. }: &Scenario) -> Self {
        let (file, saved) = (source.path.clone(), source.document().cloned());
        Self { setting, source: source.clone(), options: options.clone(), history: Vec::new(), file, saved }
    }

    pub fn reopen(&mut self, scenario: &Scenario) {
        *self = Self::new(self.setting.clone(), scenario);
    }

    pub fn file(&self) -> Option<&PathBuf> {
        self.file.as_ref()
    }

    /// Says that it has never been saved, even if it has a file to be saved in.
    pub fn mark_new(&mut self) {
        self.saved = None;
    }

    /// Whether it is new, and has no file to be saved in.
    pub fn is_unnamed(&self) -> bool {
        self.file.is_none() && self.source.name() == UNNAMED
    }

    pub fn has_a_copy(&self) -> bool {
        self.file != self.source.path
    }

    pub fn edit(&mut self, old: &Scenario, new: &Scenario) {
        if old.source.document() != new.source.document() {
            self.history.push((old.source.clone(), old.options.clone()));
            (self.source, self.options) = (new.source.clone(), new.options.clone());
        }
    }

    pub fn before_last_edit(&self) -> Option<&(Source, Options)> {
        self.history.last()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.history.pop() {
            (self.source, self.options) = earlier;
        }
    }

    pub fn was_saved_as(&self, source: &Source) -> bool {
        self.saved.is_some() && source.document() == self.saved.as_ref()
    }

    pub fn is_unsaved(&self) -> bool {
        self.source.document().is_some() && !self.was_saved_as(&self.source)
    }

    /// A preset, a data file or a file that is not ours to write is saved as a copy, in `folder` if
    /// it cannot be beside the original.
    pub fn save(&self, mode: SaveMode, folder: &Path) -> Option<FileJob> {
        let (setting, document) = (self.setting.clone(), self.source.document()?.clone());
        let (original, saved) = (self.file.clone(), self.saved.clone());
        let name = format!("{}-edited", self.source.stem().trim_end_matches("-edited"));
        let elsewhere = folder.join(&name);
        Some(FileJob::new(0.0, move || {
            let file = match (original.filter(|file| check_writable(file, true).is_ok()), saved) {
                (None, _) => write_copy(&elsewhere, &document)?,
                (Some(file), Some(saved)) if mode != SaveMode::Copy && !is_protected(&file) => {
                    if mode == SaveMode::IfUnchanged && differs(&file, &saved) {
                        return Ok(FileOutcome::Conflict);
                    }
                    rewrite(&file, &document).map(|()| file)?
                }
                (Some(file), None) if scenario_file(&file) == file && !file.exists() => {
                    write_new(file, &document)?
                }
                (Some(file), _) => write_copy(&file.with_file_name(name), &document)?,
            };
            Ok(FileOutcome::Saved { setting, file, document })
        }))
    }

    /// Saves the `scenario` that is on show in a new `file`, for which `name` was typed.
    pub fn save_as(&self, scenario: &Scenario, name: &str, file: PathBuf) -> FileJob {
        let (setting, replaced, name) =
            (self.setting.clone(), self.source.document().cloned(), name.to_owned());
        let scenario = Scenario { lab: None, ..scenario.clone() };
        FileJob::new(if replaced.is_some() { 0.0 } else { Cost::INFINITY }, move || {
            let save = || {
                if file.symlink_metadata().is_ok() {
                    return Err(Problem::new(format!("`{}` exists already", file.display()))
                        .help("type another name"));
                }
                let document: Arc<str> = write_scenario(&scenario, &file)?.into();
                Ok(FileOutcome::SavedAs { file: write_new(file, &document)?, setting, replaced, document })
            };
            Ok(save().unwrap_or_else(|problem| FileOutcome::Refused { name, problem }))
        })
    }
}

/// Whether a file must not be overwritten: it is compressed, and we write plain text, or it is read-only.
fn is_protected(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
        || file.metadata().is_ok_and(|file| file.permissions().readonly())
}

fn differs(file: &Path, saved: &str) -> bool {
    file.exists() && !Input::open(file).and_then(|input| input.text()).is_ok_and(|text| text == saved)
}

fn write_copy(stem: &Path, document: &str) -> Result<PathBuf> {
    write_new(free_name(stem, "toml"), document)
}

fn write_new(file: PathBuf, document: &str) -> Result<PathBuf> {
    write_file(&file, false, |out| out.write_all(document.as_bytes())).map(|()| file)
}

/// Keeps the file's line endings and byte-order mark, so that only the edits show in a diff.
fn rewrite(file: &Path, document: &str) -> Result<()> {
    let old = fs::read(file).unwrap_or_default();
    let mark = if old.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
    let ending = if old.contains(&b'\r') { "\r\n" } else { "\n" };
    write_file(file, true, |out| write!(out, "{mark}{}", document.replace('\n', ending)))
}

/// A lab visits several models, and each keeps its edits.
pub struct Drafts {
    pub current: Draft,
    others: Vec<Draft>,
}

impl Drafts {
    pub fn of(scenario: &Scenario) -> Self {
        // A lab with no model of its own has loaded its first page's.
        let setting =
            |lab: &Lab| if scenario.options.skips_lessons { lab.setting(0) } else { lab.own_setting() };
        Self {
            current: Draft::new(scenario.lab.as_deref().map(setting).unwrap_or_default(), scenario),
            others: Vec::new(),
        }
    }

    /// What a setting that is not on show has been edited into.
    pub fn edited(&self, setting: &Setting) -> Option<(Source, Options)> {
        let draft = self.others.iter().find(|draft| draft.setting == *setting)?;
        Some((draft.source.clone(), draft.options.clone()))
    }

    pub fn visit(&mut self, setting: Setting, scenario: &Scenario) {
        let kept = self.others.extract_if(.., |draft| draft.setting == setting).next();
        let left =
            std::mem::replace(&mut self.current, kept.unwrap_or_else(|| Draft::new(setting, scenario)));
        self.others.extend(Some(left).filter(|draft| !draft.history.is_empty() || draft.is_unsaved()));
    }

    pub fn unsaved(&self) -> impl Iterator<Item = &Draft> {
        self.others.iter().chain([&self.current]).filter(|draft| draft.is_unsaved())
    }

    fn find(&mut self, setting: &Setting) -> Option<&mut Draft> {
        self.others.iter_mut().chain([&mut self.current]).find(|draft| draft.setting == *setting)
    }

    pub fn mark_saved(&mut self, setting: &Setting, file: &Path, document: Arc<str>) {
        if let Some(draft) = self.find(setting) {
            (draft.file, draft.saved) = (Some(file.to_owned()), Some(document));
        }
    }

    /// The saved `document` stands for the one that it `replaced`, unless that has been edited meanwhile.
    pub fn mark_saved_as(
        &mut self,
        setting: &Setting,
        file: &Path,
        replaced: Option<Arc<str>>,
        document: Arc<str>,
    ) {
        if let Some(draft) = self.find(setting).filter(|draft| draft.source.document() == replaced.as_ref()) {
            draft.source = draft.source.with_text(&document);
        }
        self.mark_saved(setting, file, document);
    }
}
