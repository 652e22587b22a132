//! Distributions as bars: the walk's visits, the exact distribution, or the crowd.

use std::collections::BTreeSet;

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::chain::{State, top_states};
use crate::sim::{Crowd, Lane};
use crate::tui::chain_context::ChainContext;
use crate::tui::keys::Action;
use crate::tui::screen_state::{Controls, Shading};
use crate::tui::theme;
use crate::tui::widgets::Bar;
use crate::words::numbers;

/// Smaller chains are searched for their likeliest states in every frame.
const MOST_SEARCHED: usize = 5_000;
/// Too small to change the order of shares that differ on the screen.
const TIE_BREAK: f64 = 1e-9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shares {
    /// Against the long run.
    Visits,
    /// Against the long run.
    Exact,
    /// Against the exact distribution.
    Crowd,
}

impl Shares {
    /// The crowd if it is out, and otherwise this.
    pub fn or_crowd(self, context: &ChainContext) -> Self {
        if context.screen.controls.crowd { Self::Crowd } else { self }
    }

    /// What a picture shows that usually shows this.
    pub fn as_chosen(self, controls: &Controls) -> Self {
        match controls.shading {
            _ if controls.crowd => Self::Crowd,
            Shading::Visits => Self::Visits,
            Shading::Probability => Self::Exact,
            Shading::Trail | Shading::Degree | Shading::Community | Shading::LongRun | Shading::Slowest => {
                self
            }
        }
    }

    pub fn title(self, context: &ChainContext) -> String {
        match self {
            Self::Visits => context.words.share_of_visits(),
            Self::Exact => context.words.probability_now(),
            Self::Crowd => context.words.crowd_of(&numbers::grouped(Crowd::SIZE as u64)),
        }
    }

    /// Each state's share, which is 0 if it is withheld.
    pub fn values<'a>(self, context: &'a ChainContext, lane: &'a Lane) -> impl Fn(State) -> f64 + 'a {
        let crowd = if self == Self::Crowd { lane.crowd.state().counts() } else { Default::default() };
        let exact = (!context.masks_distribution(lane)).then(|| lane.distribution());
        move |state: State| match self {
            Self::Visits => lane.visits.state().state.share(state),
            Self::Exact => exact.map_or(0.0, |exact| exact[state.index()]),
            Self::Crowd => crowd.get(&state).map_or(0.0, |&count| count as f64 / Crowd::SIZE as f64),
        }
    }

    /// What a state's share is set against, if that is known.
    pub fn mark(self, context: &ChainContext, lane: &Lane, state: State) -> Option<f64> {
        match self {
            Self::Crowd => context.chance(lane, state),
            _ => context.long_run(lane).ok().map(|long_run| long_run.shares[state.index()]),
        }
    }

    /// A bar for each state if there are `rows` enough, and otherwise for those that matter most.
    pub fn bars(self, context: &ChainContext, lane: &Lane, rows: usize) -> Vec<Bar> {
        self.bars_of(self.listed(context, lane, rows), context, lane)
    }

    pub fn bars_of(self, states: Vec<State>, context: &ChainContext, lane: &Lane) -> Vec<Bar> {
        let value = self.values(context, lane);
        let has_walker = |state| self != Self::Crowd && state == lane.trail().here();
        states
            .into_iter()
            .map(|state| Bar {
                name: context.name(state),
                has_walker: has_walker(state),
                value: value(state),
                mark: self.mark(context, lane, state),
                earlier: context.earlier_share(lane, state).filter(|_| self != Self::Crowd),
                is_masked: if self == Self::Visits {
                    context.masks_visits(lane)
                } else {
                    context.masks_distribution(lane)
                },
            })
            .collect()
    }

    /// All the states if they fit, and otherwise the likeliest. A large chain is searched only among
    /// the leaders of its long run, the states of any crowd, and those near the walker.
    pub fn listed(self, context: &ChainContext, lane: &Lane, rows: usize) -> Vec<State> {
        let (long_run, value) = (context.long_run(lane).ok(), self.values(context, lane));
        // Of states that are level, such as those not yet visited, the likelier in the long run come first.
        let value = |state: State| {
            value(state) + long_run.map_or(0.0, |long_run| TIE_BREAK * long_run.shares[state.index()])
        };
        match lane.chain().len() {
            count if count <= rows => lane.chain().states().collect(),
            ..=MOST_SEARCHED => top_states(lane.chain().states(), rows, value),
            _ => {
                let around =
                    |state| lane.chain().links().targets(state).iter().copied().take(20).chain([state]);
                let mut known: BTreeSet<State> = lane.trail().iter().flat_map(around).collect();
                known.extend(
                    (self == Self::Crowd)
                        .then(|| lane.crowd.state().counts().into_keys())
                        .into_iter()
                        .flatten(),
                );
                known.extend(long_run.iter().flat_map(|long_run| &long_run.leaders));
                top_states(known.into_iter(), rows, value)
            }
        }
    }

    /// What the bars and the marks stand for, or why there are no marks, or that they lag.
    pub fn legend(self, context: &ChainContext, lane: &Lane, shown: usize, room: u16) -> Line<'static> {
        let words = context.words;
        let (step, bar) = match self {
            Self::Visits => (lane.visits.step(), words.visits()),
            Self::Exact => (lane.exact.step(), words.now()),
            Self::Crowd => (lane.crowd.step(), words.crowd()),
        };
        let mut spans = vec![
            Span::styled("■ ", theme::lane(lane.index)),
            Span::styled(context.lag(step).unwrap_or(bar), theme::MUTED),
        ];
        let mark = if self == Self::Crowd {
            (!context.masks_distribution(lane)).then(|| words.exact())
        } else {
            context.long_run(lane).ok().map(|_| words.long_run())
        };
        spans.extend(
            mark.into_iter()
                .flat_map(|mark| [Span::styled("  ┃ ", theme::PLAIN), Span::styled(mark, theme::MUTED)]),
        );
        if self != Self::Crowd && context.screen.earlier.is_some() && context.long_run(lane).is_ok() {
            // The bars need no key as much as the new mark does.
            spans.drain(..if room < 42 { 2 } else { 0 });
            spans.extend([
                Span::styled(" ┊ ", theme::EARLIER),
                Span::styled(words.before_edits(), theme::MUTED),
            ]);
        }
        let mut line = Line::from(spans);
        if let left_out @ 1.. = lane.chain().len().saturating_sub(shown) {
            let more = format!("  {}", words.more(&numbers::brief(left_out as f64)));
            line.spans.extend(
                (line.width() + more.width() + 4 <= room.into()).then(|| Span::styled(more, theme::MUTED)),
            );
        }
        if let Some(first) = line.spans.first_mut() {
            first.content = first.content.trim_start().to_owned().into();
        }
        line
    }
}

/// The keys of a picture that shows the `usual` shares itself: to zoom, and to swap visits and probability.
pub fn act_on_shares(usual: Shares, action: Action, controls: &mut Controls) -> bool {
    match action {
        Action::Zoom(direction) => controls.camera.change_zoom(direction),
        Action::Mode if controls.shading != Shading::Trail => controls.shading = Shading::Trail,
        Action::Mode if usual == Shares::Visits => controls.shading = Shading::Probability,
        Action::Mode => controls.shading = Shading::Visits,
        _ => return false,
    }
    true
}
