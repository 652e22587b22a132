//! One state's equation, in names and then with its numbers filled in.
//!
//! ```text
//! m(3) = 1 + 0.50×m(2) + 0.50×m(4)
//!      = 1 + 0.50×16 + 0.50×24 = 21
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::chain::{Chain, State, top_states};
use crate::sim::{Derived, Jobs};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::theme;
use crate::tui::widgets::{clipped, put};
use crate::words::numbers;

const MOST_TERMS: usize = 12;

/// The steps that an equation sums over.
#[derive(Clone, Copy)]
pub enum Sum {
    /// Those that leave its state, as for a hitting time.
    Leaving,
    /// Those that enter it, as for the long run.
    Entering,
}

/// The likeliest steps of the selected state's sum, and how many it has in all.
pub struct Equation {
    sum: Sum,
    terms: Derived<(Vec<(State, f64)>, usize), State>,
}

impl Sum {
    fn terms(self, chain: &Chain, state: State) -> (Vec<(State, f64)>, usize) {
        let chance = |other| match self {
            Self::Leaving => chain.probability(state, other),
            Self::Entering => chain.probability(other, state),
        };
        let others: Vec<State> = chain.states().filter(|&other| chance(other) > 0.0).collect();
        let mut likeliest = top_states(others.iter().copied(), MOST_TERMS, chance);
        likeliest.sort();
        (likeliest.into_iter().map(|other| (other, chance(other))).collect(), others.len())
    }
}

impl Equation {
    pub fn new(sum: Sum) -> Self {
        Self { sum, terms: Derived::default() }
    }

    pub fn refresh(&mut self, context: &RefreshContext, jobs: &mut Jobs) {
        let (chain, state, sum) = (context.lanes.chain().clone(), context.controls.selected, self.sum);
        self.terms.demand(state, 30.0 * chain.len() as f64, jobs, move |_| Ok(sum.terms(&chain, state)));
    }

    /// The state that it is ready to draw.
    pub fn state(&self) -> Option<State> {
        self.terms.key().copied()
    }

    /// `unknown` names the function, and `constant` begins the sum. Without `values`, it is only in names.
    pub fn draw(
        &self,
        [unknown, constant]: [&str; 2],
        values: Option<&dyn Fn(State) -> f64>,
        context: &ChainContext,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let (Some(state), Ok((terms, count))) = (self.state(), self.terms.read()) else { return };
        let named = |state: State| format!("{unknown}({})", clipped(&context.name(state), 16));
        let sum = |factor: &dyn Fn(State) -> String, shown: usize| {
            let terms = terms[..shown].iter().map(|&(other, chance)| match self.sum {
                Sum::Leaving => format!("{}×{}", numbers::chance(chance), factor(other)),
                Sum::Entering => format!("{}×{}", factor(other), numbers::chance(chance)),
            });
            let rest =
                (shown < *count).then(|| "…".to_owned()).or_else(|| (*count == 0).then(|| "0".to_owned()));
            format!("= {constant}{}", terms.chain(rest).collect::<Vec<_>>().join(" + "))
        };
        let lines = |shown: usize| {
            let filled = values.map(|values| {
                format!(
                    "{} = {}",
                    sum(&|other| numbers::tidy(values(other), 4), shown),
                    numbers::tidy(values(state), 4)
                )
            });
            [sum(&named, shown), filled.unwrap_or_default()]
        };
        let indent = named(state).width() + 1;
        let fitting = (0..=terms.len())
            .rev()
            .map(lines)
            .find(|lines| lines.iter().all(|line| indent + line.width() <= area.width.into()));
        put(&named(state), theme::ACCENT.bold(), (0, 0), area, buffer);
        for (row, line) in fitting.iter().flatten().enumerate() {
            put(line, theme::PLAIN, (indent, row), area, buffer);
        }
    }
}
