//! What the help says of a view: how to read it, and what its terms mean with this model's numbers.

use super::chain_context::ChainContext;
use crate::words::numbers;

#[derive(Default)]
pub struct Guide {
    pub about: String,
    /// Each with what it means.
    pub terms: Vec<(String, String)>,
    /// Each with what it does. Only an overlay lists its own, since a view's come from its hints.
    pub keys: Vec<(String, String)>,
}

impl Guide {
    pub fn new(about: String) -> Self {
        Self { about, ..Self::default() }
    }

    /// `here` is a sentence with the model's own number, unless that is withheld or not known.
    pub fn term(mut self, name: String, meaning: String, here: Option<String>) -> Self {
        let gap = if meaning.ends_with('。') { "" } else { " " };
        self.terms.push((name, meaning + &here.map(|here| format!("{gap}{here}")).unwrap_or_default()));
        self
    }

    pub fn visits(self, context: &ChainContext) -> Self {
        let (words, lane) = (context.words, context.first_lane());
        let here = (!context.masks_visits(lane) && lane.visits.step() > 0).then(|| {
            let state = lane.trail().here();
            words.here_visits(&context.name(state), &numbers::tidy(lane.visits.state().state.share(state), 3))
        });
        self.term(words.visits(), words.means_visits(), here)
    }

    pub fn long_run(self, context: &ChainContext) -> Self {
        let words = context.words;
        let here = context.long_run(context.first_lane()).ok().and_then(|long_run| {
            let state = *long_run.leaders.first()?;
            let (name, share) = (context.name(state), numbers::tidy(long_run.shares[state.index()], 3));
            Some(if long_run.is_absorbed {
                words.here_ending(&name, &share)
            } else {
                words.here_long_run(&name, &share)
            })
        });
        self.term(words.long_run(), words.means_long_run(), here)
    }

    pub fn distance(self, context: &ChainContext) -> Self {
        let (words, lane) = (context.words, context.first_lane());
        let latest = lane.exact.state().latest().filter(|_| context.long_run(lane).is_ok());
        let here = latest.map(|distance| {
            let step = numbers::grouped(lane.exact.step());
            words.here_distance(&context.start_name(lane), &step, &numbers::distance(distance))
        });
        self.term(words.exact_distribution(), words.means_exact(), None).term(
            words.distance(),
            words.means_distance(),
            here,
        )
    }
}
