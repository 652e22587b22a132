//! Many simulated lists, summed up and drawn.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::chain::{Chain, Start, State};
use crate::models::memory::{ClusterRule, Memory, Pace, Profile, Report, Spread, cluster_sizes};
use crate::progress::{Progress, Unsolved};
use crate::sim::Reading;
use crate::tui::context::DrawContext;
use crate::tui::panels::ready;
use crate::tui::theme;
use crate::tui::widgets::{Bar, Bars, aside, grid, panel, panel_with, paragraph};

const LISTS: usize = 500;

pub struct Sample {
    pub first: Vec<Report>,
    profile: Profile,
    /// The means of the different words, the repeats and the size of a cluster.
    measures: [f64; 3],
    pub leave_time: f64,
    pub mean_time: f64,
}

impl Sample {
    pub fn of_walks(
        memory: &Arc<Memory>,
        chain: &Arc<Chain>,
        start: &Start,
        seed: u64,
        progress: &Progress,
    ) -> Result<Self, Unsolved> {
        Self::of(memory, chain, |index, steps| memory.list(chain, start, seed, index, steps), progress)
    }

    /// `list` is given a number and some steps: enough to find a good part of the items, as a person's minute is.
    pub fn of(
        memory: &Memory,
        chain: &Chain,
        list: impl Fn(usize, u64) -> Vec<Report>,
        progress: &Progress,
    ) -> Result<Self, Unsolved> {
        let steps = (3 * chain.len() as u64).next_multiple_of(50).min(2_000);
        let mut lists = (0..LISTS)
            .map(|index| progress.check().map(|()| list(index, steps)))
            .collect::<Result<Vec<_>, _>>()?;
        let mean = |of: &dyn Fn(&[Report]) -> Option<f64>| {
            Spread::of(lists.iter().map(|list| of(list))).mean().unwrap_or(0.0)
        };
        let words = |list: &[Report]| {
            hashbrown::HashSet::<State>::from_iter(list.iter().map(|report| report.state)).len() as f64
        };
        let clusters = |list: &[Report]| {
            cluster_sizes(memory.timed(list).map(|item| item.0), ClusterRule::Fluid).len().max(1) as f64
        };
        let pace = |list: &[Report]| Pace::of(memory.timed(list), ClusterRule::Fluid);
        Ok(Self {
            measures: [
                mean(&|list| Some(words(list))),
                mean(&|list| Some(list.len() as f64 - words(list))),
                mean(&|list| Some(list.len() as f64 / clusters(list))),
            ],
            leave_time: mean(&|list| pace(list).leave_time),
            mean_time: mean(&|list| pace(list).mean_time),
            profile: memory.profile(&lists),
            first: lists.swap_remove(0),
        })
    }

    pub fn draw_against(&self, intact: &Self, context: &DrawContext, area: Rect, buffer: &mut Buffer) {
        let words = context.words;
        let headings = [words.mean_of_lists(), words.intact(), words.damaged()]
            .map(|text| Span::styled(text, theme::MUTED));
        let rows = [words.different_words(), words.repeats(), words.cluster_size()]
            .into_iter()
            .enumerate()
            .map(|(place, name)| {
                let [before, now] = [intact, self].map(|sample| format!("{:.1}", sample.measures[place]));
                vec![name.into(), before.into(), Span::styled(now, theme::lane(0).bold())]
            });
        let inner = panel_with(&words.not_a_diagnosis(), words.simulated_lists(LISTS), area, buffer);
        grid(&Vec::from_iter([headings.to_vec()].into_iter().chain(rows)), inner, buffer);
    }
}

/// The times around a switch, beside people's, above a `remark`.
pub fn draw_profile(
    sample: Reading<&Sample>,
    remark: String,
    context: &DrawContext,
    area: Rect,
    buffer: &mut Buffer,
) {
    let words = context.words;
    let legend = Line::from(vec![
        Span::styled("■ ", theme::lane(0)),
        Span::styled(words.simulated_lists(LISTS), theme::MUTED),
        Span::styled(" ┃ ", theme::PLAIN),
        Span::styled(words.people(), theme::MUTED),
    ]);
    let inner = panel(&words.profile_title(), area, buffer);
    let Some(sample) = ready(sample, context, inner, buffer) else { return };
    aside(legend, area, buffer);
    let ratios = sample.profile.ratios();
    let bar = |name, value, mark| Bar { name, value, mark, ..Bar::default() };
    let position = |index: usize| {
        let name = match Profile::POSITIONS[index] {
            1 => words.at_switch(),
            position => format!("{position:2}"),
        };
        Some(bar(name, ratios[index]?, Some(Profile::PEOPLE[index])))
    };
    let bars: Vec<_> =
        (0..ratios.len()).filter_map(position).chain([bar(words.mean_time(), 1.0, Some(1.0))]).collect();
    let [chart, foot] = inner.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]));
    Bars { scale: Bars::scale_for(&bars), bars, style: theme::lane(0), lists_marks: true }
        .render(chart, buffer);
    paragraph(&remark, theme::MUTED, foot, buffer);
}
