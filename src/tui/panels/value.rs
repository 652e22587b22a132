//! One of a scenario's `[values]` along the walk, with its running average closing on the long-run mean.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::chain::{Chain, Moments, Start, State};
use crate::clock::{Trace, Traced};
use crate::problem::{Problem, printable};
use crate::progress::{Progress, Unsolved};
use crate::sim::{Averaging, Derived, Jobs, Sum, Track, solving_cost};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::panels::ready;
use crate::tui::theme;
use crate::tui::widgets::{Axis, Plot, Series, panel, panel_with, paragraph};
use crate::words::numbers;

pub struct ValuePanel {
    name: String,
    values: Derived<Result<Arc<[f64]>, Problem>>,
    mean: Derived<f64>,
    /// Until the walk enters a closed class, if it begins outside them.
    total: Derived<Option<f64>>,
    /// The inner trace is of the value, and the outer of its average.
    track: Option<Track<Traced<Traced<Averaging>>>>,
}

impl ValuePanel {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            values: Derived::default(),
            mean: Derived::default(),
            total: Derived::default(),
            track: None,
        }
    }

    pub fn refresh(&mut self, context: &RefreshContext, jobs: &mut Jobs) {
        let (scenario, name, lane) = (context.scenario.clone(), self.name.clone(), &context.lanes.first);
        let cost = 100.0 * lane.chain().len() as f64;
        self.values.demand((), cost, jobs, move |_| {
            Ok(scenario.finite().and_then(|finite| finite.values(&name)).map(Arc::from))
        });
        let Ok(Ok(values)) = self.values.read() else { return };
        if let Ok(long_run) = lane.long_run() {
            let (values, shares) = (values.clone(), long_run.shares.clone());
            self.mean.demand((), cost, jobs, move |_| Ok(Moments::of(&values, &shares).mean));
        }
        let (chain, start, own) = (lane.chain().clone(), lane.start().clone(), values.clone());
        self.total.demand((), solving_cost(&chain), jobs, move |progress| {
            total_until_absorbed(&chain, &start, &own, progress)
        });
        let traced = || {
            let (process, own) =
                (Averaging { walk: lane.walk.process().clone(), values: values.clone() }, values.clone());
            let value_at = move |here: State| own[here.index()];
            let process = Traced { process, measure: Some(Arc::new(move |sum: &Sum| value_at(sum.here))) };
            Track::new(Traced {
                process,
                measure: Some(Arc::new(|trace: &Trace<Sum>| trace.state.average())),
            })
        };
        self.track.get_or_insert_with(traced).follow(context.step, jobs);
    }

    pub fn draw(&self, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, title) = (context.words, context.words.value_title(&printable(&self.name)));
        let Some(track) = &self.track else {
            let inner = panel(&title, area, buffer);
            if let Some(Err(problem)) = ready(self.values.read(), context, inner, buffer) {
                paragraph(problem.message(), theme::BAD, inner, buffer);
            }
            return;
        };
        let (averages, values) = (&track.state().samples, &track.state().state.samples);
        let mean = context.answer(self.mean.read()).ok().copied();
        let average = track.state().latest().filter(|_| !context.masks_visits(context.first_lane()));
        let keys = [
            average.map(|average| {
                Span::styled(format!("━ {}  ", words.average_key(&numbers::tidy(average, 4))), theme::lane(0))
            }),
            mean.map(|mean| {
                Span::styled(format!("━ {}", words.long_run_key(&numbers::tidy(mean, 4))), theme::ACCENT)
            }),
        ];
        let mut inner = panel_with(&title, keys.into_iter().flatten().collect::<Line>(), area, buffer);
        if let Ok(&Some(total)) = context.answer(self.total.read()) {
            inner = paragraph(&words.mean_total(&numbers::tidy(total, 6)), theme::STRONG, inner, buffer);
        }
        let all = values.iter().map(|sample| sample.1).chain(mean);
        let (low, high) =
            all.fold((f64::MAX, f64::MIN), |(low, high), value| (value.min(low), value.max(high)));
        let mut series = vec![Series::trace(values, theme::MUTED)];
        series.extend(
            mean.map(|mean| Series::line([(0.0, mean), (f64::MAX, mean)], theme::ACCENT).taking_turns()),
        );
        series.push(Series::trace(averages, theme::lane(0).bold()).taking_turns());
        Plot { x: Axis::steps(track.step()), y: Axis::linear(low, high), series }.render(inner, buffer);
    }
}

fn total_until_absorbed(
    chain: &Chain,
    start: &Start,
    values: &[f64],
    progress: &Progress,
) -> Result<Option<f64>, Unsolved> {
    let is_recurrent = |state: &State| chain.classes().of(*state).closed;
    if start.shares().iter().all(|(state, _)| is_recurrent(state)) {
        return Ok(None);
    }
    let totals =
        chain.total_until(values, &chain.states().filter(is_recurrent).collect::<Vec<_>>(), progress)?;
    Ok(start.mean_of(|state| totals[state.index()]))
}
