//! U-INVITE, one move of its climb at each step.
//!
//! ```text
//! ╭ the network so far ─────────╮╭ the true network, or the lists ╮
//! ╭ the last move ──────────────╮╭ the log likelihood, by move ───╮
//! ```

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;

use super::Recall;
use super::trial::Items;
use crate::chain::{Chain, Names, Start, State, Walk};
use crate::clock::Cost;
use crate::models::memory::{Ascent, Memory, Person, cleaned};
use crate::network::layout::{Point, fitted, spread, stress_layout};
use crate::network::{Direction, Network};
use crate::problem::printable;
use crate::progress::{Progress, Unsolved};
use crate::sim::{Derived, Jobs, Lanes};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::panels::{plot_panel, ready};
use crate::tui::screen_state::ScreenState;
use crate::tui::theme;
use crate::tui::views::chain_view::ChainView;
use crate::tui::widgets::graph::{Edge, Emphasis, Graph, Node, Placements};
use crate::tui::widgets::{Axis, Plot, Series, centered, panel, panel_with, paragraph};
use crate::words::Language;

/// The simulated lists are of a part of the network that is small enough to draw twice.
const SIMULATED_NODES: usize = 12;
const SIMULATED_LISTS: usize = 12;
const MOST_ITEMS: usize = 300;

type Pair = (usize, usize);

#[derive(Default)]
pub struct Infer {
    /// The scenario's own.
    given: Vec<Vec<String>>,
    memory: Option<Arc<Memory>>,
    own_list: Rc<RefCell<Items>>,
    shows_own: bool,
    /// By the lists that are not simulated.
    study: Derived<Option<Study>, Vec<Vec<String>>>,
    placements: Placements,
}

struct Study {
    lists: Vec<Vec<State>>,
    ascent: Ascent,
    truth: Option<BTreeSet<Pair>>,
    /// The edges that the nodes are laid out by, and a place for each node.
    links: Vec<Pair>,
    points: Vec<Point>,
}

fn pair([one, other]: [State; 2]) -> Pair {
    (one.min(other).index(), one.max(other).index())
}

fn pairs(network: &Network) -> BTreeSet<Pair> {
    network.edges().map(|(one, other, _)| pair([one, other])).collect()
}

/// The words that are nearest to the first one, and the edges among them.
fn small_part(chain: &Chain, memory: &Memory) -> Network {
    let is_word = |state: &State| !memory.categories_of(*state).is_empty();
    let (mut nodes, mut edges, mut next) = (Vec::from_iter(chain.states().find(is_word)), Vec::new(), 0);
    while let Some(&node) = nodes.get(next) {
        for &other in chain.links().targets(node).iter().filter(|other| is_word(other) && **other != node) {
            nodes.extend((nodes.len() < SIMULATED_NODES && !nodes.contains(&other)).then_some(other));
            edges.extend(
                nodes
                    .iter()
                    .position(|&known| known == other)
                    .map(|place| pair([next, place].map(State::new))),
            );
        }
        next += 1;
    }
    let arcs =
        BTreeSet::from_iter(edges).into_iter().map(|(one, other)| (State::new(one), State::new(other), 1.0));
    Network::from_arcs(
        nodes.iter().map(|&node| chain.names().name(node)).collect(),
        arcs.collect(),
        Direction::Mirrored,
    )
    .0
}

impl Study {
    fn simulated(truth: &Network, seed: u64, progress: &Progress) -> Result<Option<Self>, Unsolved> {
        let chain = Arc::new(truth.walk());
        let Some(start) = Start::weighted(chain.states().map(|node| (node, chain.links().row_total(node))))
        else {
            return Ok(None);
        };
        let list = |index| {
            let mut is_said = vec![false; chain.len()];
            let is_new = |state: &State| !std::mem::replace(&mut is_said[state.index()], true);
            Walk::new(chain.clone(), &start, seed, index).path(5_000).filter(is_new).collect()
        };
        Self::new(
            Names::clone(truth.names()),
            (0..SIMULATED_LISTS).map(list).collect(),
            Some(pairs(truth)),
            seed,
            progress,
        )
    }

    fn new(
        items: Names,
        lists: Vec<Vec<State>>,
        truth: Option<BTreeSet<Pair>>,
        seed: u64,
        progress: &Progress,
    ) -> Result<Option<Self>, Unsolved> {
        if items.len() > MOST_ITEMS {
            return Err(Unsolved::TooCostly);
        }
        let Some(ascent) = Ascent::of(items.clone(), &lists, seed, progress)? else { return Ok(None) };
        let mut study = Self { lists, ascent, truth, links: Vec::new(), points: Vec::new() };
        study.links = Vec::from_iter(study.truth.clone().unwrap_or_else(|| study.edges_after(usize::MAX)));
        let arcs = study.links.iter().map(|&(one, other)| (State::new(one), State::new(other), 1.0));
        let shape = Network::from_arcs(items, arcs.collect(), Direction::Mirrored).0;
        study.points = spread(fitted(stress_layout(shape.links(), progress)?));
        Ok(Some(study))
    }

    fn edges_after(&self, moves: usize) -> BTreeSet<Pair> {
        let mut edges = pairs(&self.ascent.first.0);
        for edge in self.ascent.moves.iter().take(moves).map(|step| pair(step.0)) {
            if !edges.remove(&edge) {
                edges.insert(edge);
            }
        }
        edges
    }

    fn name(&self, node: usize) -> String {
        printable(&self.ascent.first.0.names().name(State::new(node))).into_owned()
    }

    fn log_likelihoods(&self) -> impl Iterator<Item = f64> + Clone {
        [self.ascent.first.1].into_iter().chain(self.ascent.moves.iter().map(|step| step.1))
    }
}

impl Infer {
    pub fn of_lists(lists: &[Vec<String>]) -> Self {
        Self { given: lists.to_vec(), ..Self::default() }
    }

    /// It shares the student's list with the `recall` view.
    pub fn beside(recall: &Recall) -> Self {
        Self { memory: Some(recall.memory().clone()), own_list: recall.own_list.clone(), ..Self::default() }
    }

    fn draw_graph(
        &self,
        study: &Study,
        edges: impl Iterator<Item = (Pair, Style, Emphasis)>,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let node =
            |(node, &point)| Node { point, name: study.name(node), style: theme::PLAIN, ..Node::default() };
        let edges =
            edges.map(|((from, to), style, emphasis)| Edge { from, to, style, emphasis, ..Edge::default() });
        Graph::new(study.points.iter().enumerate().map(node).collect(), edges.collect(), study.links.clone())
            .render(&self.placements, area, buffer);
    }

    fn draw_networks(
        &self,
        study: &Study,
        step: usize,
        context: &ChainContext,
        [left, right]: [Rect; 2],
        buffer: &mut Buffer,
    ) {
        let (words, edges, truth) =
            (context.words, study.edges_after(step), study.truth.as_ref().filter(|_| !context.hidden));
        let latest = step.checked_sub(1).map(|last| pair(study.ascent.moves[last].0));
        let look = |edge: Pair| match truth {
            _ if Some(edge) == latest => (edge, theme::lane(0).bold(), Emphasis::Focus),
            Some(truth) if !truth.contains(&edge) => (edge, theme::BAD, Emphasis::None),
            _ => (edge, theme::ACCENT, Emphasis::Near),
        };
        let score = truth.map(|truth| {
            words.edges_found(edges.intersection(truth).count(), truth.len(), edges.difference(truth).count())
        });
        let inner = panel_with(&words.inferred_title(edges.len()), score.unwrap_or_default(), left, buffer);
        self.draw_graph(study, edges.iter().copied().map(look), inner, buffer);
        if let Some(truth) = truth {
            let edges = truth.iter().map(|&edge| (edge, theme::ACCENT, Emphasis::None));
            return self.draw_graph(
                study,
                edges,
                panel(&words.true_network(study.lists.len()), right, buffer),
                buffer,
            );
        }
        let line =
            |list: &Vec<State>| Vec::from_iter(list.iter().map(|item| study.name(item.index()))).join(" ");
        let text = Vec::from_iter(
            study.lists.iter().take(right.height.into()).map(|list| format!("► {}", line(list))),
        )
        .join("\n");
        paragraph(&text, theme::PLAIN, panel(&words.the_lists(study.lists.len()), right, buffer), buffer);
    }

    fn draw_move(study: &Study, step: usize, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, levels) = (context.words, Vec::from_iter(study.log_likelihoods()));
        let mut text = step.checked_sub(1).map_or_else(
            || words.climb_invitation(),
            |last| {
                let (edge, factor) =
                    (pair(study.ascent.moves[last].0), format!("{:.2}", (levels[step] - levels[last]).exp()));
                let name = format!("{} - {}", study.name(edge.0), study.name(edge.1));
                if study.edges_after(step).contains(&edge) {
                    words.edge_goes_in(&name, &factor)
                } else {
                    words.edge_goes_out(&name, &factor)
                }
            },
        );
        if step == study.ascent.moves.len() {
            text = words.sentences(&[text, words.climb_over()]);
        }
        paragraph(
            &text,
            theme::PLAIN,
            panel(&words.move_of(step, study.ascent.moves.len()), area, buffer),
            buffer,
        );
    }
}

impl ChainView for Infer {
    fn name(&self, words: Language) -> String {
        words.view_infer()
    }

    fn keep_settings(&mut self, old: &Self) {
        self.shows_own = old.shows_own;
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        let own = || {
            vec![
                self.own_list
                    .borrow()
                    .iter()
                    .map(|item| cleaned(&item.0))
                    .filter(|item| !item.is_empty())
                    .collect(),
            ]
        };
        let lists = if self.shows_own { own() } else { self.given.clone() };
        let (memory, chain, seed) =
            (self.memory.clone(), context.lanes.chain().clone(), context.scenario.seed);
        self.study.demand(lists.clone(), Cost::INFINITY, jobs, move |progress| {
            match memory.filter(|_| lists.is_empty()) {
                Some(memory) => Study::simulated(&small_part(&chain, &memory), seed, progress),
                None => {
                    let (items, lists) = Person::of_lists(&lists).numbered();
                    Study::new(items, lists, None, seed, progress)
                }
            }
        });
    }

    fn act(&mut self, action: Action, _: State, _: &mut ScreenState) -> bool {
        let switches = action == Action::Mode && self.memory.is_some();
        self.shows_own ^= switches;
        switches
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, Some(study)) = (context.words, ready(self.study.read(), context, area, buffer)) else {
            return;
        };
        let Some(study) = study else { return centered(&words.no_list_to_infer(), area, buffer) };
        let step = (context.screen.simulation.step() as usize).min(study.ascent.moves.len());
        let rows: [Rect; 2] = area
            .layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length((area.height / 3).min(9))]));
        let [networks, [last, history]] =
            rows.map(|row| row.layout(&Layout::horizontal([Constraint::Fill(1); 2])));
        self.draw_networks(study, step, context, networks, buffer);
        Self::draw_move(study, step, context, last, buffer);
        let (levels, moves) = (study.log_likelihoods(), study.ascent.moves.len() as f64);
        let y = Axis::linear(study.ascent.first.1.floor(), levels.clone().fold(f64::MIN, f64::max).ceil());
        let series = vec![Series::line((0..).map(f64::from).zip(levels.take(step + 1)), theme::lane(0))];
        plot_panel(
            &words.climb_title(),
            "",
            Ok(Plot { x: Axis::whole(0.0, moves), y, series }),
            context,
            history,
            buffer,
        );
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        Guide::new(context.words.guide_infer())
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        self.memory
            .iter()
            .map(|_| hints::WHOSE_LISTS)
            .chain([hints::SEED, hints::GO_TO, hints::HIDE])
            .collect()
    }

    fn reached(&self, _: &Lanes, clock: u64) -> u64 {
        clock.min(self.last_step())
    }

    fn last_step(&self) -> u64 {
        self.study.read().map_or(crate::limits::STEPS, |study| {
            study.as_ref().map_or(0, |study| study.ascent.moves.len() as u64)
        })
    }
}
