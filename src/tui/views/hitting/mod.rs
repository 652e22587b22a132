//! Reaching some targets, perhaps before some other states.
//!
//! ```text
//! ╭ each state's chance and mean steps ╮╭ the times of walkers, and their exact distribution ╮
//! ╭ the first-step equation of the state under the cursor ───────────────────────────────────╮
//! ```

mod prompt;
mod table;

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::chain_view::{ChainView, move_selection};
use crate::chain::{Exact, Passage, State, Stops};
use crate::progress::Unsolved;
use crate::scenario::{Finite, Scenario, far_state};
use crate::sim::{Derived, Jobs, Lanes};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::guide::Guide;
use crate::tui::keys::{Action, Hint, hints};
use crate::tui::overlay::Request;
use crate::tui::panels::arrivals::Arrivals;
use crate::tui::panels::equation::{Equation, Sum};
use crate::tui::panels::{fractions, split_side};
use crate::tui::screen_state::{ScreenState, StopTexts};
use crate::tui::targets::Target;
use crate::tui::theme;
use crate::tui::widgets::{aside, centered, panel, paragraph};
use crate::words::{Language, numbers};

/// A larger set can be typed, and not marked state by state.
const MOST_MARKED: usize = 1_000;

pub struct Hitting {
    scenario: Arc<Scenario>,
    stops: Derived<Arc<Stops>, StopTexts>,
    /// For the stops that were last worked out, in floats and in fractions.
    answers: Option<(Arrivals, Derived<Passage<Exact>>)>,
    equation: Equation,
}

/// The stops that some texts mean. Without targets, or if the model no longer has them, they are the absorbing
/// states, or else one that is far from the start.
fn stops_of(finite: &Finite, texts: &StopTexts, start: State) -> Stops {
    let chain = &finite.chain;
    let Stops { mut targets, avoided } = finite.stops(&texts.targets, &texts.avoided).unwrap_or_default();
    if targets.is_empty() {
        targets.extend(
            chain
                .states()
                .filter(|&state| chain.is_absorbing(state) && avoided.binary_search(&state).is_err()),
        );
    }
    if targets.is_empty() {
        let mut others = [far_state(chain, start)].into_iter().chain(chain.states().rev());
        targets.extend(others.find(|state| avoided.binary_search(state).is_err()));
    }
    Stops { targets, avoided }
}

impl Hitting {
    pub fn new(scenario: &Arc<Scenario>) -> Self {
        Self {
            scenario: scenario.clone(),
            stops: Derived::default(),
            answers: None,
            equation: Equation::new(Sum::Leaving),
        }
    }

    /// The texts after a state has gone from neither to target, from that to avoided, or back to neither.
    fn marking(&self, state: State) -> Option<StopTexts> {
        let (Stops { mut targets, mut avoided }, names) =
            (Stops::clone(self.stops.read().ok()?), self.scenario.finite().ok()?.chain.names());
        match (targets.binary_search(&state), avoided.binary_search(&state)) {
            (Ok(place), _) => avoided.push(targets.remove(place)),
            (_, Ok(place)) => drop(avoided.remove(place)),
            // The first target that the user chooses takes the place of those that the view guessed.
            _ if self.stops.key()?.targets.is_empty() => targets = vec![state],
            _ => targets.push(state),
        }
        let named =
            |states: Vec<State>| states.into_iter().map(|state| names.name(state).into_owned()).collect();
        (targets.len() + avoided.len() <= MOST_MARKED)
            .then(|| StopTexts { targets: named(targets), avoided: named(avoided) })
    }

    fn draw_equation(&self, arrivals: &Arrivals, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, Some(state)) = (context.words, self.equation.state()) else { return };
        let (name, hitting) = (context.name(state), arrivals.passage().ok().map(|passage| &passage.hitting));
        let inner = panel(&words.first_step_title(&name), area, buffer);
        let is_among = |states: &[State]| states.binary_search(&state).is_ok();
        match hitting {
            _ if is_among(&arrivals.stops.targets) => {
                paragraph(&words.at_target(&name), theme::PLAIN, inner, buffer);
            }
            _ if is_among(&arrivals.stops.avoided) => {
                paragraph(&words.at_avoided(&name), theme::PLAIN, inner, buffer);
            }
            Some(hitting) => {
                let is_certain = hitting.steps[state.index()].is_some();
                let value = |state: State| {
                    if is_certain {
                        hitting.steps[state.index()].unwrap_or(f64::INFINITY)
                    } else {
                        hitting.probabilities[state.index()]
                    }
                };
                let (names, key) = if is_certain {
                    (["m", "1 + "], words.mean_steps_key())
                } else {
                    (["h", ""], words.hit_chance_key())
                };
                self.equation.draw(names, (!context.hidden).then_some(&value), context, inner, buffer);
                aside(key, area, buffer);
            }
            None => {}
        }
    }
}

impl ChainView for Hitting {
    fn name(&self, words: Language) -> String {
        words.view_hitting()
    }

    fn refresh(&mut self, context: &mut RefreshContext, jobs: &mut Jobs) {
        let (scenario, texts, start) = (
            self.scenario.clone(),
            context.controls.stops.clone(),
            context.lanes.first.start().shares()[0].0,
        );
        self.stops.demand(texts.clone(), 100.0 * context.lanes.chain().len() as f64, jobs, move |_| {
            scenario
                .finite()
                .map(|finite| Arc::new(stops_of(finite, &texts, start)))
                .map_err(|_| Unsolved::Cancelled)
        });
        let Ok(stops) = self.stops.read().cloned() else { return };
        self.answers.take_if(|(arrivals, _)| !Arc::ptr_eq(&arrivals.stops, &stops));
        let (arrivals, exact) =
            self.answers.get_or_insert_with(|| (Arrivals::new(stops.clone()), Derived::default()));
        arrivals.refresh(context, jobs);
        fractions::demand(exact, (), context, jobs, move |chain, progress| chain.passage(&stops, progress));
        self.equation.refresh(context, jobs);
    }

    fn act(&mut self, action: Action, _: State, screen: &mut ScreenState) -> bool {
        match (action == Action::Select).then(|| self.marking(screen.controls.selected)).flatten() {
            Some(texts) => screen.controls.stops = texts,
            None => return move_selection(action, screen),
        }
        true
    }

    fn request(&self, action: Action) -> Option<Request> {
        let Action::TypeStops(kind) = action else { return None };
        Some(Request::Show(Box::new(prompt::for_stops(
            self.scenario.clone(),
            kind,
            self.stops.key().cloned().unwrap_or_default(),
        ))))
    }

    fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let Some((arrivals, exact)) = &self.answers else {
            return centered(&context.words.working(), area, buffer);
        };
        context.targets.add(area, Target::List);
        let lower = Constraint::Length(if area.height < 13 { 0 } else { 4 });
        let [top, equation] = area.layout(&Layout::vertical([Constraint::Fill(1), lower]));
        let [states, times] = split_side(top, top.width / 2);
        table::draw(&arrivals.stops, arrivals.passage(), exact.read().ok(), context, states, buffer);
        arrivals.draw(
            &context.words.steps_from(&context.start_name(context.first_lane())),
            context,
            times,
            buffer,
        );
        self.draw_equation(arrivals, context, equation, buffer);
    }

    fn guide(&self, context: &ChainContext) -> Guide {
        let (words, lane) = (context.words, context.first_lane());
        let passage = self.answers.as_ref().and_then(|(arrivals, _)| context.answer(arrivals.passage()).ok());
        let from_start = passage.map(|passage| passage.from(lane.start()));
        let here =
            |value: Option<f64>| Some(words.here_from(&context.start_name(lane), &numbers::tidy(value?, 4)));
        let from_start = from_start.as_ref();
        Guide::new(words.guide_hitting())
            .term(
                words.chance_column(),
                words.means_hit_chance(),
                here(from_start.map(|all| all.probability)),
            )
            .term(words.mean_column(), words.means_hit_steps(), here(from_start.and_then(|all| all.steps)))
            .term(
                words.variance_column(),
                words.means_hit_variance(),
                here(from_start.and_then(|all| all.variance)),
            )
            .term(
                words.if_hit_column(),
                words.means_if_hit(),
                here(from_start.and_then(|all| all.steps_if_hit)),
            )
    }

    fn hints(&self, _: &Lanes) -> Vec<Hint> {
        vec![
            hints::TARGETS,
            hints::MARK,
            hints::STATE,
            hints::AVOIDED,
            hints::STARTS,
            hints::FIND,
            hints::GO_TO,
            hints::HIDE,
        ]
    }

    /// Its walkers have their own pace, and the histogram says when they lag.
    fn reached(&self, _: &Lanes, clock: u64) -> u64 {
        clock
    }
}
