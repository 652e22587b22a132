//! From a draw to the next state, in O(1).
//!
//! A step takes the first state, in declared order, whose cumulative probability exceeds the draw.
//! The jump is the row's last segment. A guide table (Chen and Asau, 1974) cuts [0, 1) into buckets,
//! and most buckets name their state outright.

use std::hint::black_box;
use std::ops::Range;

use super::{Adjacency, Chain, State};
use crate::clock::Draw;

/// The guide gets finer until it has this many buckets in all.
const BUCKET_BUDGET: usize = 1 << 21;
const FINEST: u32 = 8;
/// The tables for more arcs than this do not stay in the cache.
const CACHED_ARCS: usize = 1 << 15;
/// Marks a bucket that spans several segments. The rest of its bits say where to start looking.
const STRADDLES: u32 = 1 << 31;

/// Picks from the rows of one [`Adjacency`] in proportion to their weights.
#[derive(Debug, Default)]
pub(crate) struct RowSampler {
    /// For each arc, the share of its row up to and including it. Unweighted rows need no tables.
    cumulative: Vec<f64>,
    guide: Vec<u32>,
    /// Each arc has `2^fineness` buckets.
    fineness: u32,
}

impl RowSampler {
    pub fn new(rows: &Adjacency) -> Self {
        if !rows.is_weighted() {
            return Self::default();
        }
        let fineness = (BUCKET_BUDGET / rows.arc_count()).max(1).ilog2().min(FINEST);
        let mut sampler = Self {
            cumulative: Vec::with_capacity(rows.arc_count()),
            guide: Vec::with_capacity(rows.arc_count() << fineness),
            fineness,
        };
        State::all(rows.len()).for_each(|from| sampler.add_row(rows, from));
        sampler
    }

    fn add_row(&mut self, rows: &Adjacency, from: State) {
        let (span, total) = (rows.span(from), rows.row_total(from));
        // The last sum is the total to the bit, so the last share is 1 and exceeds every draw.
        self.cumulative.extend(rows.row(from).scan(0.0, |sum, (_, weight)| {
            *sum += weight;
            Some(*sum / total)
        }));
        let (buckets, mut arc) = (span.len() << self.fineness, span.start);
        for bucket in 0..buckets {
            let (least, greatest) = Draw::bounds(bucket, buckets);
            arc = self.search(arc, least);
            self.guide.push(match self.cumulative[arc] > greatest.value() {
                true => rows.target(arc).index() as u32,
                false => STRADDLES | (arc - span.start) as u32,
            });
        }
    }

    #[inline]
    fn search(&self, mut arc: usize, draw: Draw) -> usize {
        while self.cumulative[arc] <= draw.value() {
            arc += 1;
        }
        arc
    }

    #[inline]
    fn bucket(&self, span: &Range<usize>, draw: Draw) -> usize {
        (span.start << self.fineness) + draw.index(span.len() << self.fineness)
    }

    /// Loads into the cache what some picks will read. A pick branches on what it reads, so its cache misses
    /// come one after another. These reads do not branch, so their misses overlap.
    #[inline]
    fn prefetch<const N: usize>(&self, rows: &Adjacency, from: &[State; N], draws: &[Draw; N]) {
        let arcs: [usize; N] = std::array::from_fn(|index| {
            let span = rows.span(from[index]);
            let entry = self.guide.get(self.bucket(&span, draws[index])).copied().unwrap_or(0);
            (span.start + ((entry & !STRADDLES) * (entry / STRADDLES)) as usize)
                .min(self.cumulative.len() - 1)
        });
        black_box(arcs.map(|arc| (self.cumulative[arc], rows.target(arc))));
    }

    /// The target that `draw` picks from a row of the `rows` that built this. `None` if it is empty.
    #[inline]
    pub fn pick(&self, rows: &Adjacency, from: State, draw: Draw) -> Option<State> {
        let span = rows.span(from);
        let count = span.end - span.start;
        if count == 0 {
            return None;
        }
        if self.guide.is_empty() {
            return Some(rows.target(span.start + draw.index(count)));
        }
        let entry = self.guide[self.bucket(&span, draw)];
        Some(match entry & STRADDLES {
            0 => State::new(entry as usize),
            _ => rows.target(self.search(span.start + (entry ^ STRADDLES) as usize, draw)),
        })
    }
}

/// One kind of step from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Along a link to this state, or staying where there is no link.
    To(State),
    /// By the chain's jump, wherever that lands.
    Jump,
}

/// The draws that lead to one move.
#[derive(Clone, Debug, PartialEq)]
pub struct Segment {
    /// What the walker does on these draws.
    pub to: Move,
    /// The width of `draws`, without the rounding of its ends.
    pub probability: f64,
    /// The part of [0, 1) that a draw must fall in.
    pub draws: Range<f64>,
}

impl Chain {
    /// The step function, with its tables at hand for a run of many steps.
    #[inline]
    pub fn stepper(&self) -> impl Fn(State, Draw) -> State + '_ {
        let (links, jump) = (&*self.links, self.jump.as_ref());
        let sampler = self.sampler.get_or_init(|| RowSampler::new(links));
        #[inline(always)]
        move |from, draw| {
            let Some(jump) = jump else {
                return sampler.pick(links, from, draw).unwrap_or(from);
            };
            let land = |draw: Draw| jump.landing[draw.index(jump.landing.len())];
            match draw.value() {
                _ if links.degree(from) == 0 => land(draw),
                value if value >= jump.follow => land(Draw::from_value((value - jump.follow) / jump.leave)),
                value => sampler.pick(links, from, Draw::from_value(value / jump.follow)).unwrap_or(from),
            }
        }
    }

    /// A function that loads the tables for the next step of several walks. `None` if they fit in the cache.
    pub(super) fn prefetcher<const N: usize>(&self) -> Option<impl Fn(&[State; N], &[Draw; N]) + '_> {
        let sampler = self
            .sampler
            .get()
            .filter(|sampler| sampler.cumulative.len() > CACHED_ARCS && self.jump.is_none())?;
        Some(|from: &[State; N], draws: &[Draw; N]| sampler.prefetch(&self.links, from, draws))
    }

    /// Where one step from `from` leads with this draw.
    pub fn next(&self, from: State, draw: Draw) -> State {
        self.stepper()(from, draw)
    }

    /// Whether this draw makes the walker jump.
    pub fn jumps(&self, from: State, draw: Draw) -> bool {
        self.jump.as_ref().is_some_and(|jump| self.links.degree(from) == 0 || draw.value() >= jump.follow)
    }

    /// A row, laid out along [0, 1).
    pub fn segments(&self, from: State) -> impl Iterator<Item = Segment> + Clone + '_ {
        let jump = Some((Move::Jump, self.jump_share(from))).filter(|&(_, share)| share > 0.0);
        let moves = self.moves(from).map(|(to, probability)| (Move::To(to), probability));
        moves.chain(jump).scan(0.0, |end, (to, probability)| {
            let start = *end;
            *end += probability;
            Some(Segment { to, probability, draws: start..*end })
        })
    }
}
