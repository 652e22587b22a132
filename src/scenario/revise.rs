//! From a scenario to the next, after a change on the screen or in its file.

use std::path::Path;
use std::sync::Arc;

use super::document::Document;
use super::kinds;
use super::loaded::Scenario;
use super::model::{Finite, Model};
use super::options::{Options, TextOptions};
use super::revision::Revision;
use super::source::Source;
use crate::expression::Expression;
use crate::models::text::START;
use crate::problem::Result;

impl Scenario {
    /// This scenario after a change.
    pub fn revised(&self, revision: Revision) -> Result<Self> {
        let options = Options { fresh_seed: self.seed, ..self.options.clone() };
        let reload = |options| Self::load(self.source.clone(), options);
        match revision {
            Revision::Seed(seed) if self.finite().is_ok_and(|finite| finite.kind.is_random()) => {
                reload(Options { seed: Some(seed), ..options })
            }
            Revision::Seed(seed) => {
                Ok(Self { seed, options: Options { seed: Some(seed), ..options }, ..self.clone() })
            }
            Revision::Starts(starts) => {
                let finite = self.finite()?;
                let named: Option<_> = starts.iter().map(|start| start.name(finite.chain.names())).collect();
                Ok(Self {
                    model: Model::Finite(Finite { starts, ..finite.clone() }),
                    options: Options { starts: named.unwrap_or_default(), ..options },
                    ..self.clone()
                })
            }
            Revision::Turn { parameter, stops } => {
                let Some(value) = self.turned(&parameter, stops) else { return Ok(self.clone()) };
                let mut options = options;
                options.parameters.retain(|(name, _)| *name != parameter);
                options.parameters.push((parameter.clone(), value.clone()));
                self.rebuilt(self.source.clone(), options)
                    .map_err(|problem| problem.prefixed(format!("{parameter} = {value}")))
            }
            Revision::Document(text) => self.with_document(&text),
            Revision::Grown(step) => reload(Options { grown_to: Some(step), starts: Vec::new(), ..options }),
            // The start is the one state that every order has.
            Revision::Order(order) => reload(Options {
                text: TextOptions { order: Some(order as u64), ..options.text },
                starts: vec![START.to_owned()],
                ..options
            }),
            Revision::Damping(damping) => {
                let finite @ Finite { chain, .. } = self.finite()?;
                let landing = chain.jump().map(|jump| jump.landing().to_vec()).unwrap_or_default();
                let options = Options { damping: Some(damping.to_string()), ..options };
                let chain = Arc::new(chain.with_jump(damping, landing));
                Ok(Self { model: Model::Finite(Finite { chain, ..finite.clone() }), options, ..self.clone() })
            }
        }
    }

    /// Another version of this scenario. It keeps the seed, and the chosen starts while they exist.
    pub fn rebuilt(&self, source: Source, options: Options) -> Result<Self> {
        let options =
            Options { seed: self.options.seed, fresh_seed: self.seed, starts: Vec::new(), ..options };
        let chosen = Options { starts: self.options.starts.clone(), ..options.clone() };
        let kept = (!chosen.starts.is_empty()).then(|| Self::load(source.clone(), chosen).ok());
        kept.flatten().map_or_else(|| Self::load(source, options), Ok)
    }

    /// A parameter's value after so many `stops` of its dial, or at the dial's end. `None` if it would not move.
    pub fn turned(&self, parameter: &str, stops: isize) -> Option<String> {
        let scope = &self.finite().ok()?.scope;
        let dial = scope.dials.iter().find(|dial| dial.name == parameter)?;
        let first = dial.next(scope.parameters.get(parameter)?.value, stops > 0);
        let next = |text: &String| dial.next(Expression::parse(text).ok()?.value().ok()?, stops > 0);
        std::iter::successors(first, next).take(stops.unsigned_abs()).last()
    }

    /// This scenario as its `file` is now. A flag or the dial does not overrule what has changed there.
    pub fn reloaded(&self, file: &Path) -> Result<Self> {
        let (source, mut options) = (Source::find(file)?, Options { grown_to: None, ..self.options.clone() });
        if options.changes_model() {
            let parse = |source: &Source| source.scenario_text().ok()??.parse::<toml::Table>().ok();
            let [old, new] = [&self.source, &source].map(|source| parse(source).unwrap_or_default());
            let damping = |document: &toml::Table| document.get("network")?.get("damping").cloned();
            options.damping.take_if(|_| damping(&old) != damping(&new));
            let written = |document: &toml::Table, name: &str| document.get("parameters")?.get(name).cloned();
            options.parameters.retain(|(name, _)| written(&old, name) == written(&new, name));
            if old.get("text") != new.get("text") {
                options.text = TextOptions::default();
            }
        }
        self.rebuilt(source, options)
    }

    /// The next stop of the model's dial, if it has one that way.
    pub fn turn_dial(&self, up: bool) -> Option<Revision> {
        kinds::turn_dial(self.finite().ok()?, up)
    }

    /// Loads edited TOML, without the options that the edit has written into it.
    pub fn with_document(&self, text: &str) -> Result<Self> {
        let Options { skips_lessons, student, varied, fit, .. } = self.options.clone();
        let mut options = Options { skips_lessons, student, varied, fit, ..Options::default() };
        // Only a network has a place for a jump.
        let has_jump = self.options.damping.is_some() || !self.options.jump_to.is_empty();
        if has_jump && Document::parse(text)?.network.is_none() {
            (options.damping, options.jump_to) = (self.options.damping.clone(), self.options.jump_to.clone());
        }
        self.rebuilt(self.source.with_text(text), options)
    }
}
