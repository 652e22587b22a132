//! The one thing that moves in a scenario.

use std::sync::Arc;

use super::origin::Origin;
use super::scope::Scope;
use super::values::Text;
use crate::chain::{Chain, Passage, Rates, Scalar, State, Stops};
use crate::formats::Data;
use crate::models::board::Board;
use crate::models::hidden::Hidden;
use crate::models::memory::Memory;
use crate::models::metropolis::Metropolis;
use crate::models::shuffle::Shuffle;
use crate::models::text::TextChain;
use crate::network::Network;
use crate::network::growth::Growth;
use crate::network::layout::Point;
use crate::problem::{Problem, Result};
use crate::progress::{Progress, Unsolved};

/// What a scenario steps.
#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a scenario has one model, which is nearly always finite")]
pub enum Model<W = f64> {
    /// A chain whose states are listed.
    Finite(Finite<W>),
    /// A deck with too many orders to list. It can be shuffled, and its distance has a closed form.
    Deck(Shuffle),
}

/// A chain, what it stands for, and what is laid over it.
#[derive(Clone, Debug)]
pub struct Finite<W = f64> {
    /// The states and the chance of each step.
    pub chain: Arc<Chain<W>>,
    /// Present in continuous time. Then `chain` is [`Rates::chain`], whose steps are not the walker's jumps.
    pub rates: Option<Arc<Rates<W>>>,
    /// In continuous time, how far one key moves the clock.
    pub tick: f64,
    /// What the chain was built from.
    pub kind: Kind,
    /// A lane each.
    pub starts: Vec<Origin<W>>,
    /// What each state emits, if the states are hidden.
    pub hidden: Option<Arc<Hidden>>,
    /// Which states are reported, if the walk is a search of memory.
    pub memory: Option<Arc<Memory>>,
    /// The lists of words that the network was inferred from, if it was.
    pub lists: Vec<Vec<String>>,
    /// What the chain was fitted to, if it was. A missing item stands between two sequences.
    pub observations: Option<Arc<[State]>>,
    /// What a person judges the states as examples of, if their choices are a sampler's verdicts.
    pub category: Option<Text>,
    /// Where the author placed states.
    pub positions: Vec<(State, Point)>,
    /// The parameters and the values.
    pub scope: Arc<Scope>,
}

/// What a chain stands for.
#[derive(Clone, Debug)]
pub enum Kind {
    /// The probabilities were given.
    Chain,
    /// The probabilities follow from rules.
    Rules,
    /// A walk on the chain's links, or a surfer if it has a jump.
    Network,
    /// The walk on a network that has grown.
    Growth(Growth),
    /// A race with one die.
    Board(Arc<Board>),
    /// The orders of a small deck.
    Shuffle(Shuffle),
    /// A sampler, whose proposal was given as a chain or a network.
    Metropolis(Arc<Metropolis>),
    /// The last few letters or words of a text.
    Text(Arc<TextChain>),
}

/// Each of these names every kind, so that the compiler asks about a new one.
impl Kind {
    /// Whether its source lists every state and link, and does not build them from a few parameters.
    pub fn is_listed(&self) -> bool {
        match self {
            Self::Chain | Self::Network | Self::Metropolis(_) => true,
            Self::Rules | Self::Growth(_) | Self::Board(_) | Self::Shuffle(_) | Self::Text(_) => false,
        }
    }

    /// Whether the chain's links are the edges of a network, and not probabilities.
    pub fn is_network(&self) -> bool {
        match self {
            Self::Network | Self::Growth(_) => true,
            Self::Chain
            | Self::Rules
            | Self::Board(_)
            | Self::Shuffle(_)
            | Self::Metropolis(_)
            | Self::Text(_) => false,
        }
    }

    /// Whether its links are written for other programs as probabilities, and not as the weights of edges.
    pub fn has_probabilities(&self) -> bool {
        match self {
            Self::Chain | Self::Rules => true,
            Self::Network
            | Self::Growth(_)
            | Self::Board(_)
            | Self::Shuffle(_)
            | Self::Metropolis(_)
            | Self::Text(_) => false,
        }
    }

    /// Whether another seed gives another chain.
    pub fn is_random(&self) -> bool {
        match self {
            Self::Growth(_) => true,
            Self::Chain
            | Self::Rules
            | Self::Network
            | Self::Board(_)
            | Self::Shuffle(_)
            | Self::Metropolis(_)
            | Self::Text(_) => false,
        }
    }
}

impl<W> Model<W> {
    /// The chain and all that goes with it, or the reason that there is none.
    pub fn finite(&self) -> Result<&Finite<W>> {
        match self {
            Self::Finite(finite) => Ok(finite),
            Self::Deck(_) => Err(Problem::new("this deck has too many orderings to list as a chain")
                .help("use six cards or fewer; `walk` and `evolve` take any deck")),
        }
    }

    /// The distance to the long run at steps 0, 1, 2 and so on, where a formula gives it with no chain.
    pub fn known_distances(&self) -> Option<impl Fn() -> Box<dyn Iterator<Item = f64> + Send>> {
        let shuffle = match self {
            Self::Deck(shuffle) => shuffle,
            // The formula is for one deck that begins in a known order.
            Self::Finite(Finite { kind: Kind::Shuffle(shuffle), starts, .. })
                if matches!(starts[..], [Origin::State(_)]) =>
            {
                shuffle
            }
            Self::Finite(_) => return None,
        };
        Some(|| shuffle.distances())
    }
}

impl<W: Scalar> Model<W> {
    /// A chain of this kind, with one lane that begins at its first state.
    pub fn new(chain: Chain<W>, kind: Kind) -> Self {
        Self::Finite(Finite::new(Arc::new(chain), kind))
    }

    /// The same in continuous time. Its tick is a power of ten, and no longer than a usual wait.
    pub fn continuous(rates: Rates<W>, kind: Kind) -> Self {
        let totals =
            rates.chain.states().map(|state| rates.total(state).to_float()).filter(|&total| total > 0.0);
        let digits = totals.clone().map(f64::log10).sum::<f64>() / totals.count().max(1) as f64;
        let plain = Finite::new(rates.chain.clone(), kind);
        Self::Finite(Finite {
            tick: 10f64.powi((-digits).floor() as i32),
            rates: Some(Arc::new(rates)),
            ..plain
        })
    }
}

impl<W: Scalar> Finite<W> {
    fn new(chain: Arc<Chain<W>>, kind: Kind) -> Self {
        Self {
            chain,
            rates: None,
            tick: 1.0,
            kind,
            starts: vec![Origin::State(State::default())],
            hidden: None,
            memory: None,
            observations: None,
            category: None,
            lists: Vec::new(),
            positions: Vec::new(),
            scope: Arc::default(),
        }
    }

    /// Some mean steps of the chain, or a total over them, in the model's own time.
    pub fn time(&self, steps: W) -> W {
        self.rates.iter().fold(steps, |steps, rates| rates.time(steps))
    }

    /// [`Chain::passage`], in the model's own time.
    pub fn passage(&self, stops: &Stops, progress: &Progress) -> std::result::Result<Passage<W>, Unsolved> {
        Ok(self
            .rates
            .iter()
            .fold(self.chain.passage(stops, progress)?, |passage, rates| rates.passage(passage)))
    }

    /// [`Chain::autocorrelation_time`], in the model's own time.
    pub fn autocorrelation_time(
        &self,
        values: &[W],
        progress: &Progress,
    ) -> std::result::Result<Option<W>, Unsolved> {
        let steps = self.chain.autocorrelation_time(values, progress)?;
        Ok(steps.map(|steps| self.rates.iter().fold(steps, |steps, rates| rates.autocorrelation_time(steps))))
    }

    /// Refuses a model in continuous time. `what` is something that counts steps.
    pub fn require_steps(&self, what: &str) -> Result<()> {
        self.rates.as_ref().map_or(Ok(()), |_| {
            Err(Problem::new(format!("{what} counts steps, and this model runs in continuous time")))
        })
    }

    /// Where the first lane begins.
    pub fn start(&self) -> Origin<W> {
        self.starts.first().cloned().unwrap_or(Origin::State(State::default()))
    }

    /// The states that a text means: a name, an expression such as `N - 1, 1`, or a condition such as `i == 0`.
    pub fn states(&self, text: &str) -> Result<Vec<State>> {
        self.scope.states(self.chain.names(), text.into()).map_err(|problem| problem.typed_as(text))
    }

    /// The states that any of some texts mean, in order and once each.
    pub fn union(&self, texts: &[String]) -> Result<Vec<State>> {
        let mut states = texts.iter().map(|text| self.states(text)).collect::<Result<Vec<_>>>()?.concat();
        states.sort();
        states.dedup();
        Ok(states)
    }

    /// Where a walk stops, from texts for its targets and for the states to avoid. No state may be both.
    pub fn stops(&self, targets: &[String], avoided: &[String]) -> Result<Stops> {
        let stops = Stops { targets: self.union(targets)?, avoided: self.union(avoided)? };
        match stops.avoided.iter().find(|state| stops.targets.binary_search(state).is_ok()) {
            Some(&both) => Err(Problem::new(format!(
                "`{}` is both a target and a state to avoid",
                self.chain.names().name(both)
            ))),
            None => Ok(stops),
        }
    }

    /// The start that a text means: `uniform`, `stationary`, or some [states](Self::states) with equal chances.
    pub fn origin(&self, text: &str) -> Result<Origin<W>> {
        Origin::read(text.into(), self.chain.names(), &self.scope).map_err(|problem| problem.typed_as(text))
    }

    /// A number for each state, which may be negative: one of the `[values]` by its name, else 1 at the state of
    /// that name and 0 elsewhere, else an expression.
    pub fn values(&self, text: &str) -> Result<Vec<W>> {
        self.scope.values(self.chain.names(), text).map_err(|problem| problem.typed_as(text))
    }

    /// What to estimate if nothing is asked for: the first variable, or else the first of the `[values]`.
    pub fn usual_value(&self) -> Option<&str> {
        self.value_names().first().copied()
    }

    /// The variables, and then the `[values]`.
    pub fn value_names(&self) -> Vec<&str> {
        self.scope.state_names(self.chain.names())
    }

    /// So many states, evenly spaced from the first to the last. A sampler's all have some weight.
    pub fn spread_states(&self, count: usize) -> Vec<State> {
        let is_possible = |state: &State| match &self.kind {
            Kind::Metropolis(_) => self.chain.classes().of(*state).closed,
            _ => true,
        };
        let states = Vec::from_iter(self.chain.states().filter(is_possible));
        (0..count).map(|place| states[place * (states.len() - 1) / (count - 1).max(1)]).collect()
    }

    /// Whether it is a walk along edges, with or without jumps.
    pub fn follows_edges(&self) -> bool {
        self.kind.is_network() || self.chain.jump().is_some()
    }
}

impl<W: Scalar> From<Chain<W>> for Model<W> {
    fn from(chain: Chain<W>) -> Self {
        let kind = if chain.jump().is_some() { Kind::Network } else { Kind::Chain };
        Self::new(chain, kind)
    }
}

impl<W: Scalar> From<&Network<W>> for Model<W> {
    fn from(network: &Network<W>) -> Self {
        Self::new(network.walk(), Kind::Network)
    }
}

impl<W: Scalar> From<Data<W>> for Model<W> {
    fn from(data: Data<W>) -> Self {
        match data {
            Data::Chain(chain) => chain.into(),
            Data::Network(network) => (&network).into(),
            Data::Rates(rates) => Self::continuous(rates, Kind::Chain),
        }
    }
}
