//! Each state's chance of a hit and its times, as fractions where those are short.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::chain::{Exact, Passage, Scalar, State, Stops};
use crate::scenario::Origin;
use crate::sim::Reading;
use crate::tui::chain_context::ChainContext;
use crate::tui::panels::fractions::{prefer, spelled};
use crate::tui::panels::ready;
use crate::tui::theme;
use crate::tui::widgets::{grid, panel_with, window};

/// The mean and the variance where every hit is certain, and otherwise the chance and the mean given a hit.
fn numbers<W: Scalar>(passage: &Passage<W>, states: &[State], are_certain: bool) -> Vec<Vec<String>> {
    let text = |value: &Option<W>| value.as_ref().map_or("-".to_owned(), spelled);
    let row = |state: usize| match are_certain {
        true => vec![text(&passage.hitting.steps[state]), text(&passage.variances[state])],
        false => vec![spelled(&passage.hitting.probabilities[state]), text(&passage.steps_if_hit[state])],
    };
    states.iter().map(|state| row(state.index())).collect()
}

/// The first few names of a set.
fn listed(states: &[State], context: &ChainContext) -> String {
    let names = states.iter().take(3).map(|&state| context.name(state));
    names.chain((states.len() > 3).then(|| "…".to_owned())).collect::<Vec<_>>().join(&context.words.or())
}

pub fn draw(
    stops: &Stops,
    passage: Reading<&Passage>,
    exact: Option<&Passage<Exact>>,
    context: &ChainContext,
    area: Rect,
    buffer: &mut Buffer,
) {
    let (words, chosen, targets) =
        (context.words, context.screen.controls.selected, listed(&stops.targets, context));
    let title = if stops.avoided.is_empty() {
        words.reaching(&targets)
    } else {
        words.reaching_before(&targets, &listed(&stops.avoided, context))
    };
    let inner = panel_with(&title, words.stops_key(), area, buffer);
    let Some(passage) = ready(passage, context, inner, buffer) else { return };
    let shown: Vec<State> =
        window(chosen.index(), usize::from(inner.height).saturating_sub(1), context.chain().len())
            .map(State::new)
            .collect();
    let are_certain = shown.iter().all(|state| passage.hitting.steps[state.index()].is_some());
    let mut rows = numbers(passage, &shown, are_certain);
    exact
        .into_iter()
        .for_each(|exact| prefer(&mut rows, &numbers(exact, &shown, are_certain), inner.width * 2));
    let headers = if are_certain {
        [words.mean_column(), words.variance_column()]
    } else {
        [words.chance_column(), words.if_hit_column()]
    };
    let header = [format!("  {}", words.state_column())]
        .into_iter()
        .chain(headers)
        .map(|header| Span::styled(header, theme::MUTED))
        .collect();
    let line = |(&state, numbers): (&State, Vec<String>)| {
        let (sign, style) = match () {
            () if stops.targets.binary_search(&state).is_ok() => ("◆", theme::GOOD.bold()),
            () if stops.avoided.binary_search(&state).is_ok() => ("×", theme::BAD.bold()),
            () if context.first_lane().origin == Origin::State(state) => ("@", theme::lane(0).bold()),
            () => (" ", theme::PLAIN),
        };
        let (cursor, looks) =
            if state == chosen { ("►", theme::ACCENT.bold()) } else { (" ", theme::PLAIN) };
        let name = Span::styled(
            format!("{cursor}{sign}{}", context.name(state)),
            if sign == " " { looks } else { style },
        );
        let numbers = numbers
            .into_iter()
            .map(|number| Span::styled(if context.hidden { "?".to_owned() } else { number }, looks));
        [name].into_iter().chain(numbers).collect()
    };
    grid(&[header].into_iter().chain(shown.iter().zip(rows).map(line)).collect::<Vec<_>>(), inner, buffer);
}
