//! Changes that are made on the screen. None of them touches a file.

use std::path::Path;
use std::sync::Arc;

use super::{Options, Origin, Scenario, Source, TextOptions};
use crate::models::text::{HIGHEST_ORDER, START};
use crate::problem::Result;

/// The dampings that the dial stops at, in hundredths.
const DAMPINGS: [u8; 15] = [5, 10, 20, 30, 40, 50, 60, 70, 75, 80, 85, 90, 95, 99, 100];

#[derive(Clone, Debug)]
pub enum Revision {
    Seed(u64),
    Starts(Vec<Origin>),
    Damping(f64),
    /// The order of a text model.
    Order(usize),
    /// Walk on a growing network as it is at this step.
    Grown(u64),
    /// An edit: the whole new TOML.
    Document(String),
}

impl Revision {
    /// Whether the walk begins again, and does not carry on at its step.
    pub fn restarts(&self) -> bool {
        matches!(self, Self::Starts(_) | Self::Grown(_))
    }
}

impl Scenario {
    pub fn revised(&self, revision: Revision) -> Result<Self> {
        let options = Options { fresh_seed: self.seed, ..self.options.clone() };
        let reload = |options| Self::load(self.source.clone(), options);
        match revision {
            Revision::Seed(seed) if self.growth().is_some() => {
                reload(Options { seed: Some(seed), ..options })
            }
            Revision::Seed(seed) => {
                Ok(Self { seed, options: Options { seed: Some(seed), ..options }, ..self.clone() })
            }
            Revision::Starts(starts) => {
                let names = self.require_chain()?.names();
                let named: Option<_> = starts.iter().map(|start| start.name(names)).collect();
                Ok(Self {
                    starts,
                    options: Options { starts: named.unwrap_or_default(), ..options },
                    ..self.clone()
                })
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
                let chain = self.require_chain()?;
                let landing = chain.jump().map(|jump| jump.landing().to_vec()).unwrap_or_default();
                let options = Options { damping: Some(damping.to_string()), ..options };
                Ok(Self { chain: Some(Arc::new(chain.with_jump(damping, landing))), options, ..self.clone() })
            }
        }
    }

    /// Another version of this scenario. It keeps the seed, and the chosen starts while they exist.
    pub fn rebuilt(&self, source: Source, options: Options) -> Result<Self> {
        let options =
            Options { seed: self.options.seed, fresh_seed: self.seed, starts: Vec::new(), ..options };
        let mut new = Self::load(source, options)?;
        let parse = |start: &String| Origin::parse(start, new.chain.as_ref()?.names()).ok();
        let chosen: Option<Vec<_>> = self.options.starts.iter().map(parse).collect();
        if let Some(starts) = chosen.filter(|starts| !starts.is_empty()) {
            (new.starts, new.options.starts) = (starts, self.options.starts.clone());
        }
        Ok(new)
    }

    /// This scenario as its `file` is now. A flag or the dial does not overrule what has changed there.
    pub fn reloaded(&self, file: &Path) -> Result<Self> {
        let (source, mut options) = (Source::find(file)?, Options { grown_to: None, ..self.options.clone() });
        if options.damping.is_some() || options.text.are_given() {
            let parse = |source: &Source| source.scenario_text().ok()??.parse::<toml::Table>().ok();
            let [old, new] = [&self.source, &source].map(|source| parse(source).unwrap_or_default());
            let damping = |document: &toml::Table| document.get("network")?.get("damping").cloned();
            options.damping.take_if(|_| damping(&old) != damping(&new));
            if old.get("text") != new.get("text") {
                options.text = TextOptions::default();
            }
        }
        self.rebuilt(source, options)
    }

    /// The next stop of the model's dial, if it has one that way.
    pub fn turn_dial(&self, up: bool) -> Option<Revision> {
        if let Some(model) = self.text() {
            let order = model.ngrams().order().checked_add_signed(if up { 1 } else { -1 })?;
            return (order <= HIGHEST_ORDER).then_some(Revision::Order(order));
        }
        let chain = self.chain.as_ref().filter(|chain| self.model.is_network() || chain.jump().is_some())?;
        let damping = chain.jump().map_or(1.0, |jump| *jump.damping());
        let mut stops = DAMPINGS.iter().map(|&hundredths| f64::from(hundredths) / 100.0);
        if up { stops.find(|&stop| stop > damping) } else { stops.rfind(|&stop| stop < damping) }
            .map(Revision::Damping)
    }
}
