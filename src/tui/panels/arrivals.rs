//! The time to reach some targets: walkers' times pile up as the clock runs, under the exact distribution.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use crate::chain::{ArrivalTimes, Passage, PassageFrom, Race, Standings, Stops};
use crate::sim::{Crowd, Derived, Jobs, Reading, Track, solving_cost};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::panels::ready;
use crate::tui::theme;
use crate::tui::widgets::{Bars, Histogram, Ruler, centered, panel_with, put};
use crate::words::{Language, numbers};

/// A shorter distribution is still drawn on a line this long.
const FEWEST_STEPS: usize = 8;

/// Of the first lane's start.
pub struct Arrivals {
    pub stops: Arc<Stops>,
    passage: Derived<(Passage, PassageFrom)>,
    times: Derived<ArrivalTimes>,
    prepared: Derived<Race>,
    race: Option<Track<Race>>,
}

impl Arrivals {
    pub fn new(stops: Arc<Stops>) -> Self {
        Self {
            stops,
            passage: Derived::default(),
            times: Derived::default(),
            prepared: Derived::default(),
            race: None,
        }
    }

    pub fn passage(&self) -> Reading<&Passage> {
        self.passage.read().map(|both| &both.0)
    }

    pub fn refresh(&mut self, context: &RefreshContext, jobs: &mut Jobs) {
        let (lane, seed) = (&context.lanes.first, context.scenario.seed);
        let question = || (lane.chain().clone(), lane.start().clone(), self.stops.clone());
        let (chain, start, stops) = question();
        self.passage.demand((), 3.0 * solving_cost(&chain), jobs, move |progress| {
            let passage = chain.passage(&stops, progress)?;
            let from = passage.from(&start);
            Ok((passage, from))
        });
        if let Ok(&(_, PassageFrom { probability, steps_if_hit, .. })) = self.passage.read() {
            let (chain, start, stops) = question();
            let cost = 10.0 * steps_if_hit.unwrap_or(1.0) * (50 + chain.size()) as f64;
            self.times.demand((), cost, jobs, move |progress| {
                ArrivalTimes::of(&chain, &start, &stops, probability, progress)
            });
        }
        let (chain, start, stops) = question();
        self.prepared.demand((), 50.0 * chain.size() as f64, jobs, move |_| {
            Ok(Race::new(chain, start, &stops, Crowd::SIZE, seed))
        });
        if let Ok(race) = self.prepared.read() {
            let track = self.race.get_or_insert_with(|| Track::new(race.clone()));
            // Nothing changes once the last walker has stopped, however far the clock goes.
            if track.state().running() > 0 || track.step() > context.step {
                track.follow(context.step, jobs);
            }
        }
    }

    pub fn draw(&self, title: &str, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, Some(race)) = (context.words, &self.race) else {
            return centered(&context.words.working(), panel_with(title, "", area, buffer), buffer);
        };
        let lag = context.lag(race.step()).filter(|_| race.state().running() > 0);
        let inner = panel_with(title, lag.unwrap_or_else(|| words.arrivals_key()), area, buffer);
        let Some((_, exact)) = ready(context.answer(self.passage.read()), context, inner, buffer) else {
            return;
        };
        let [chart, below] = inner.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(4)]));
        put(&summary(exact, words), theme::STRONG, (0, 0), below, buffer);
        put(&standing(race.state(), race.step(), words), theme::lane(0), (0, 3), below, buffer);
        let Some(times) = ready(self.times.read(), context, chart, buffer) else { return };
        if let Some((shortest, median)) = times.shortest.zip(times.median) {
            put(
                &words.shortest_and_median(&numbers::grouped(shortest), &numbers::grouped(median)),
                theme::PLAIN,
                (0, 1),
                below,
                buffer,
            );
            let now = context.screen.simulation.step();
            if let Some(so_far) = times.chances.get(..=now as usize).filter(|_| times.width == 1) {
                let [at, by] =
                    [so_far[now as usize], so_far.iter().sum()].map(|chance| numbers::tidy(chance, 3));
                put(&words.at_and_by(&at, &by), theme::PLAIN, (0, 2), below, buffer);
            }
            draw_histogram(times, race.state(), now, chart, buffer);
        }
    }
}

fn summary(exact: &PassageFrom, words: Language) -> String {
    match (exact.steps.zip(exact.variance), exact.steps_if_hit) {
        (Some((mean, variance)), _) => {
            words.mean_and_spread(&numbers::tidy(mean, 5), &numbers::tidy(variance.sqrt(), 4))
        }
        (None, Some(mean)) => {
            words.chance_and_mean(&numbers::tidy(exact.probability, 4), &numbers::tidy(mean, 4))
        }
        (None, None) => words.never_arrives(),
    }
}

fn standing(standings: &Standings, step: u64, words: Language) -> String {
    if step == 0 && standings.running() == Crowd::SIZE {
        return words.release_walkers(Crowd::SIZE);
    }
    // The mean of those who are in so far would be too low, and so waits for the last.
    let mean = standings
        .mean()
        .filter(|_| standings.running() == 0)
        .map(|mean| words.their_mean(&numbers::tidy(mean, 4)));
    words.arrived(standings.hits(), Crowd::SIZE) + &mean.unwrap_or_default()
}

fn draw_histogram(times: &ArrivalTimes, standings: &Standings, now: u64, area: Rect, buffer: &mut Buffer) {
    let (count, part) = (times.chances.len().max(FEWEST_STEPS), |step: u64| (step / times.width) as usize);
    let mut shares = vec![0.0; count];
    for &(step, hits) in standings.arrivals.iter().take_while(|arrival| part(arrival.0) < count) {
        shares[part(step)] += hits as f64 / Crowd::SIZE as f64;
    }
    let histogram = Histogram::new(Ruler::new(count, 0, area.width.into(), count, 1.0), area);
    let (piles, marks) = (
        histogram.means(|part| shares[part]),
        histogram.means(|part| times.chances.get(part).copied().unwrap_or(0.0)),
    );
    // The scale follows the exact curve alone, so that it stays still as the piles grow.
    let scale = Bars::scale_over(1.1 * marks.iter().copied().fold(0.0, f64::max));
    histogram.draw_columns(&piles, scale, theme::lane(0), buffer);
    histogram.draw_marks([&marks, &piles], scale, ("━", theme::STRONG), theme::lane(0), buffer);
    let step = |part: usize| (part as u64 * times.width) as f64;
    histogram.draw_line(count, |part| numbers::brief(step(part)), step, buffer);
    histogram.draw_sign(part(now), "t", theme::walker(0), buffer);
}
