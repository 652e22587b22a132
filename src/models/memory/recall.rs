//! The censored walk. A node is reported the first time the walk reaches it, and only if it is in
//! some category. Time counts from 1 at the start.

use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::{Categories, Category, ClusterRule, Profile, cleaned};
use crate::chain::{Chain, Names, Start, State, Walk};
use crate::clock::{Cost, Process};

/// What a chain needs to become a search of memory.
#[derive(Clone, Debug)]
pub struct Memory {
    /// The scheme that decides which states are reported, and where clusters end.
    pub categories: Categories,
    /// For each state, its categories and its length in letters.
    words: Vec<(Vec<Category>, u64)>,
    reportable: usize,
    /// The chance that a word which the walk comes back to is said again.
    pub fault: f64,
    /// The chain before its links were damaged, if they or the monitor were.
    pub(crate) intact: Option<Arc<Chain>>,
    /// Whether a forager searches beside the walk.
    pub(crate) has_forager: bool,
}

/// What becomes of one visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Reported,
    Repeat,
    /// A repeat that is said aloud.
    Slip,
    /// It is in no category.
    Outside,
}

/// The first visit to a state that is in some category.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// The state that was named.
    pub state: State,
    /// When it was reached, where the start is time 1.
    pub time: u64,
    /// The time since the report before, plus the word's length. The first report has none.
    pub response_time: Option<u64>,
}

/// A list so far.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    /// In the order in which they were made. A state comes twice only by a fault.
    pub reports: Vec<Report>,
    is_reported: Vec<bool>,
    pub(super) time: u64,
    here: State,
}

impl Memory {
    /// With faults a list never stops growing, so its walk goes no further than this.
    pub const LAST_FAULTY_STEP: u64 = 100_000;

    /// Matches each of a chain's `states` to the categories by its [`cleaned`] name.
    pub fn new(categories: Categories, states: &Names) -> Self {
        let word = |name: &str| (categories.of(name).to_vec(), name.graphemes(true).count() as u64);
        let words: Vec<_> = states.iter().map(|name| word(&cleaned(&name))).collect();
        let reportable = words.iter().filter(|word| !word.0.is_empty()).count();
        Self { reportable, words, categories, fault: 0.0, intact: None, has_forager: false }
    }

    /// Empty for a state that is never reported.
    pub fn categories_of(&self, state: State) -> &[Category] {
        &self.words[state.index()].0
    }

    /// The number of states that are in some category.
    pub(crate) fn reportable(&self) -> usize {
        self.reportable
    }

    /// What is reported of a path.
    pub fn censor(&self, path: impl IntoIterator<Item = State>) -> Listing {
        let mut listing = Listing {
            reports: Vec::new(),
            is_reported: vec![false; self.words.len()],
            time: 0,
            here: State::default(),
        };
        path.into_iter().for_each(|state| self.visit(&mut listing, state, || false));
        listing
    }

    #[inline]
    pub(super) fn visit(&self, listing: &mut Listing, state: State, slips: impl FnOnce() -> bool) {
        (listing.time, listing.here) = (listing.time + 1, state);
        let (categories, length) = &self.words[state.index()];
        let is_new = !std::mem::replace(&mut listing.is_reported[state.index()], true);
        if !categories.is_empty() && (is_new || slips()) {
            let response_time = listing.reports.last().map(|last| listing.time - last.time + length);
            listing.reports.push(Report { state, time: listing.time, response_time });
        }
    }

    /// What became of the visit to `state` at a step that `listing` has passed.
    pub(crate) fn fate(&self, listing: &Listing, state: State, step: u64) -> Fate {
        match listing.reports.binary_search_by_key(&(step + 1), |report| report.time) {
            Ok(place) if listing.reports[..place].iter().any(|report| report.state == state) => Fate::Slip,
            Ok(_) => Fate::Reported,
            Err(_) if self.categories_of(state).is_empty() => Fate::Outside,
            Err(_) => Fate::Repeat,
        }
    }

    /// The list numbered `index` among those of a seed. List 0 is the first lane's.
    pub fn list(
        self: &Arc<Self>,
        chain: &Arc<Chain>,
        start: &Start,
        seed: u64,
        index: usize,
        steps: u64,
    ) -> Vec<Report> {
        let recall = Recall { memory: self.clone(), walk: Walk::new(chain.clone(), start, seed, index) };
        let mut listing = recall.start();
        recall.advance(&mut listing, 0, steps);
        listing.reports
    }

    /// The response times around the switches of some simulated lists.
    pub fn profile(&self, lists: impl IntoIterator<Item = impl AsRef<[Report]>>) -> Profile {
        let mut profile = Profile::default();
        lists.into_iter().for_each(|list| profile.add(self.timed(list.as_ref()), ClusterRule::Fluid));
        profile
    }

    /// Each report's categories and response time.
    pub(crate) fn timed(&self, list: &[Report]) -> impl Iterator<Item = (&[Category], Option<f64>)> {
        list.iter()
            .map(|report| (self.categories_of(report.state), report.response_time.map(|time| time as f64)))
    }
}

/// A walk that lists what it finds.
#[derive(Clone)]
pub struct Recall {
    /// It decides which visits are reported.
    pub memory: Arc<Memory>,
    /// The search itself, on the chain that `memory` was made for.
    pub walk: Walk,
}

impl Process for Recall {
    type State = Listing;

    fn start(&self) -> Listing {
        self.memory.censor([self.walk.first()])
    }

    fn advance(&self, listing: &mut Listing, from: u64, to: u64) {
        let (fault, draws) = (self.memory.fault, self.walk.side_draws());
        self.walk.run(listing.here, from, to, |state| {
            let time = listing.time;
            self.memory.visit(listing, state, || fault > 0.0 && draws.at(time).value() < fault);
        });
    }

    fn cost(&self, from: u64, to: u64) -> Cost {
        1.5 * self.walk.cost(from, to)
    }

    fn state_bytes(&self) -> usize {
        let repeats = (self.memory.fault * Memory::LAST_FAULTY_STEP as f64) as usize;
        self.memory.words.len() + (self.memory.reportable + repeats) * size_of::<Report>()
    }
}
