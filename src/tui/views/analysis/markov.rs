//! The Markov property, seen: where the walk went after one state, split by the state before that.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Span;

use crate::chain::{State, top_states};
use crate::sim::{History, Jobs, Track};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::theme;
use crate::tui::widgets::{centered, clipped, grid, panel_with};
use crate::words::numbers;

#[derive(Default)]
pub struct Markov(Option<Track<History>>);

impl Markov {
    pub fn refresh(&mut self, context: &RefreshContext, jobs: &mut Jobs) {
        let today = context.controls.selected;
        self.0.take_if(|track| track.process().today != today);
        let history = || Track::new(History { walk: context.lanes.first.walk.process().clone(), today });
        self.0.get_or_insert_with(history).follow(context.step, jobs);
    }

    pub fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, Some(track)) = (context.words, &self.0) else { return };
        let (today, counts, chain) = (track.process().today, &track.state().counts, context.chain());
        let remark = context.lag(track.step()).unwrap_or_else(|| words.markov_remark());
        let inner = panel_with(&words.markov_title(&context.name(today)), remark, area, buffer);
        if counts.is_empty() {
            return centered(&words.markov_invitation(), inner, buffer);
        }
        let fitting = (usize::from(inner.width).saturating_sub(12) / 5).max(1);
        let successors = chain.moves(today).map(|(tomorrow, _)| tomorrow);
        let mut tomorrows =
            top_states(successors, fitting, |tomorrow| chain.move_probability(today, tomorrow));
        tomorrows.sort();
        if tomorrows.is_empty() {
            tomorrows = chain.states().take(fitting).collect();
        }
        let name_width =
            (usize::from(inner.width).saturating_sub(4) / (tomorrows.len() + 1)).saturating_sub(1).max(4);
        let name = |state| clipped(&context.name(state), name_width);
        let line = |first: String, cell: &dyn Fn(State) -> String, last: String, style| {
            let cells = [first].into_iter().chain(tomorrows.iter().map(|&state| cell(state)));
            cells
                .map(|text| Span::styled(text, style))
                .chain([Span::styled(last, theme::MUTED)])
                .collect::<Vec<_>>()
        };
        let mut rows = vec![line(String::new(), &name, "n".to_owned(), theme::MUTED)];
        for (&yesterday, followers) in counts.iter().take(usize::from(inner.height).saturating_sub(2)) {
            let total = followers.values().sum::<u64>() as f64;
            let share = |state| format!("{:.2}", *followers.get(&state).unwrap_or(&0) as f64 / total);
            rows.push(line(name(yesterday), &share, numbers::brief(total), theme::lane(0)));
        }
        rows.push(line(
            "P".to_owned(),
            &|state| format!("{:.2}", chain.probability(today, state)),
            String::new(),
            theme::STRONG,
        ));
        grid(&rows, inner, buffer);
    }
}
