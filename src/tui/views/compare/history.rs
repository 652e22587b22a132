//! Each lane's distribution as the steps go: as a table, or as one state's curve.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::chain::State;
use crate::clock::Traced;
use crate::sim::{Jobs, Lane, Recent, Rows, Track};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::theme;
use crate::tui::widgets::{Axis, Plot, Series, centered, clipped, grid, panel, panel_with, styled_panel};
use crate::words::numbers;

/// A table of up to this many states always begins at the first, and a longer one at the cursor.
const MOST_FIXED: usize = 4;
const MOST_COLUMNS: usize = 12;

#[derive(Default)]
pub struct History {
    state: State,
    /// For each lane. Its trace is of `state`.
    tracks: Vec<Track<Traced<Recent>>>,
}

impl History {
    pub fn refresh(&mut self, context: &RefreshContext, jobs: &mut Jobs) {
        let (state, count) = (context.controls.selected, context.lanes.chain().len());
        if self.tracks.is_empty() || self.state != state {
            let first = if count <= MOST_FIXED { 0 } else { state.index().min(count - MOST_FIXED) };
            let track = |lane: &Lane| {
                let process = Recent {
                    evolution: lane.exact.process().process.clone(),
                    watched: first..count.min(first + MOST_COLUMNS),
                };
                Track::new(Traced {
                    process,
                    measure: Some(Arc::new(move |rows: &Rows| rows.now[state.index()])),
                })
            };
            *self = Self { state, tracks: context.lanes.iter().map(track).collect() };
        }
        self.tracks.iter_mut().for_each(|track| track.follow(context.step, jobs));
    }

    pub fn draw_table(&self, context: &ChainContext, lane: &Lane, area: Rect, buffer: &mut Buffer) {
        let (words, Some(track)) = (context.words, self.tracks.get(lane.index)) else { return };
        let inner = styled_panel(
            &words.table_title(&context.start_name(lane)),
            theme::lane(lane.index).bold(),
            "",
            area,
            buffer,
        );
        if context.masks_distribution(lane) {
            return centered(&words.missing(context.withheld_reason()), inner, buffer);
        }
        let names = track
            .process()
            .process
            .watched
            .clone()
            .map(|state| Span::styled(clipped(&context.name(State::new(state)), 10), theme::MUTED));
        let latest = &track.state().state.latest;
        let line = |(step, shares): &(u64, Vec<f64>)| {
            let style = if *step == track.step() { theme::lane(lane.index).bold() } else { theme::PLAIN };
            let label = ["v", "vP"]
                .get(*step as usize)
                .map_or_else(|| format!("vP^{step}"), |&label| label.to_owned());
            [label]
                .into_iter()
                .chain(shares.iter().map(|&share| numbers::share(share)))
                .map(|text| Span::styled(text, style))
                .collect()
        };
        let lines = latest.iter().skip((latest.len() + 1).saturating_sub(inner.height.into())).map(line);
        let rows: Vec<_> =
            [[Span::from("")].into_iter().chain(names).collect()].into_iter().chain(lines).collect();
        grid(&rows, Rect { height: inner.height.min(rows.len() as u16), ..inner }, buffer);
    }

    pub fn draw_curves(&self, context: &ChainContext, lanes: &[&Lane], area: Rect, buffer: &mut Buffer) {
        let (words, title) = (context.words, context.words.one_state_title(&context.name(self.state)));
        if lanes.iter().any(|lane| context.masks_distribution(lane)) {
            return centered(&words.missing(context.withheld_reason()), panel(&title, area, buffer), buffer);
        }
        let long_runs: Vec<f64> = lanes
            .iter()
            .filter_map(|lane| Some(context.long_run(lane).ok()?.shares[self.state.index()]))
            .collect();
        let mut spelled: Vec<String> = long_runs.iter().map(|&share| numbers::share(share)).collect();
        spelled.dedup();
        let key = if spelled.is_empty() {
            String::new()
        } else {
            format!("━ {}", words.long_run_key(&spelled.join(", ")))
        };
        let inner = panel_with(&title, Line::styled(key, theme::PLAIN), area, buffer);
        let traces =
            || lanes.iter().zip(&self.tracks).map(|(lane, track)| (lane.index, &track.state().samples));
        let highest = traces()
            .flat_map(|(_, samples)| samples)
            .map(|sample| sample.1)
            .chain(long_runs.iter().copied())
            .fold(1e-9, f64::max);
        let levels =
            long_runs.iter().map(|&share| Series::line([(0.0, share), (f64::MAX, share)], theme::PLAIN));
        let series = levels
            .chain(traces().map(|(lane, samples)| Series::trace(samples, theme::lane(lane)).taking_turns()))
            .collect();
        let last = self.tracks.first().map_or(0, Track::step);
        Plot { x: Axis::steps(last), y: Axis::up_to(highest), series }.render(inner, buffer);
    }
}
