//! A scenario that is ready to run.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::lab::Lab;
use super::model::{Finite, Model};
use super::options::Options;
use super::source::Source;
use super::values::Text;
use crate::chain::Scalar;
use crate::formats::{Convention, Note};
use crate::problem::Result;

/// A model with everything needed to run it. It never changes; an edit makes a new one.
#[derive(Clone, Debug)]
pub struct Scenario<W = f64> {
    /// The name at the top of the screen.
    pub title: Text,
    /// A sentence or two about it.
    pub about: Text,
    /// What the screen calls some of the states, by their names.
    pub labels: HashMap<String, Text>,
    /// What fixes every random draw.
    pub seed: u64,
    /// The user or the source chose the seed.
    pub has_fixed_seed: bool,
    /// What moves.
    pub model: Model<W>,
    /// The lab that was opened. If it has no model of its own, the rest is its first page's scenario.
    pub lab: Option<Arc<Lab>>,
    /// Which way the author writes matrices.
    pub convention: Convention,
    /// What the user should know of how it was read.
    pub notes: Vec<Note>,
    /// Where it came from.
    pub source: Source,
    /// The files that the source names.
    pub data_files: Vec<PathBuf>,
    /// What it was loaded with.
    pub options: Options,
}

impl<W: Scalar> Scenario<W> {
    /// A scenario of a model that was built in code, such as a [`Chain`](crate::chain::Chain).
    pub fn new(title: &str, model: impl Into<Model<W>>) -> Self {
        Self {
            title: title.into(),
            about: Text::default(),
            labels: HashMap::new(),
            seed: 0,
            has_fixed_seed: false,
            model: model.into(),
            lab: None,
            convention: Convention::default(),
            notes: Vec::new(),
            source: Source::from_text(title, ""),
            data_files: Vec::new(),
            options: Options::default(),
        }
    }

    /// [`Model::finite`], with the source named in the reason.
    pub fn finite(&self) -> Result<&Finite<W>> {
        self.model.finite().map_err(|problem| problem.in_file(self.source.name()))
    }

    /// The name of the state that has this label in some language, or else the text itself.
    pub fn name_of_label<'a>(&'a self, text: &'a str) -> &'a str {
        let is_name = self.finite().is_ok_and(|finite| finite.chain.names().find(text).is_some());
        let has_it = |label: &Text| label.english == text || label.japanese.as_deref() == Some(text);
        let labelled = self.labels.iter().filter(|(_, label)| !is_name && has_it(label));
        labelled.map(|(name, _)| name.as_str()).min().unwrap_or(text)
    }

    /// Every file that it was read from, or that its lab will read.
    pub fn files(&self) -> Vec<PathBuf> {
        let pages =
            self.lab.iter().flat_map(|lab| (0..lab.pages.len()).filter_map(|page| lab.source_at(page).ok()));
        let sources =
            pages.chain(self.lab.as_ref().map(|lab| lab.source.clone())).chain([self.source.clone()]);
        sources.filter_map(|source| source.path).chain(self.data_files.iter().cloned()).collect()
    }
}
