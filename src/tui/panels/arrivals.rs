//! The time to reach some targets: walkers' times pile up as the clock runs, under the exact distribution.

use std::sync::Arc;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use crate::chain::{ArrivalTimes, Arriving, Passage, PassageFrom, Race, Standings, Stops};
use crate::sim::{Crowd, Derived, Jobs, Reading, Track, solving_cost};
use crate::tui::chain_context::{ChainContext, RefreshContext};
use crate::tui::panels::ready;
use crate::tui::theme;
use crate::tui::widgets::{Bars, Histogram, Ruler, centered, panel_with, put};
use crate::words::{Language, numbers};

/// A shorter distribution is still drawn on a line this long.
const FEWEST_STEPS: usize = 8;

/// Once all but this share of the hits have come, the exact chances are followed no further.
const NEGLIGIBLE: f64 = 1e-7;

/// Of the first lane's start.
pub struct Arrivals {
    pub stops: Arc<Stops>,
    /// With the numbers for the start, and the mean return if that is a target.
    passage: Derived<(Passage, PassageFrom, Option<f64>)>,
    exact: Option<Track<Arriving>>,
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
            exact: None,
        }
    }

    pub fn passage(&self) -> Reading<&Passage> {
        self.passage.read().map(|all| &all.0)
    }

    pub fn refresh(&mut self, context: &RefreshContext, jobs: &mut Jobs) {
        let (lane, seed) = (&context.lanes.first, context.scenario.seed);
        let question = || (lane.chain().clone(), lane.start().clone(), self.stops.clone());
        let (chain, start, stops) = question();
        self.passage.demand((), 3.0 * solving_cost(&chain), jobs, move |progress| {
            let passage = chain.passage(&stops, progress)?;
            let from = passage.from(&start);
            let back = match start.shares() {
                &[(state, _)] if stops.targets.contains(&state) => {
                    Some(passage.steps_to_return(&chain, state).unwrap_or(f64::INFINITY))
                }
                _ => None,
            };
            Ok((passage, from, back))
        });
        if let Ok(&(_, PassageFrom { probability, steps_if_hit, .. }, _)) = self.passage.read() {
            let (chain, start, stops) = question();
            let exact = self.exact.get_or_insert_with(|| {
                Track::new(Arriving { chain: chain.clone(), start: start.clone(), stops: stops.clone() })
            });
            if !is_over(exact, probability) || exact.step() > context.step {
                exact.follow(context.step, jobs);
            }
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

    /// The exact chances of arriving at the clock's step and by it, unless they are still being worked out.
    fn chances_now(&self, probability: f64, context: &ChainContext) -> Option<String> {
        let (track, clock) = (self.exact.as_ref()?, context.screen.simulation.step());
        let (now, so_far) = match track.state() {
            arrived
                if track.step() == clock
                    && (arrived.now > NEGLIGIBLE * probability || !is_over(track, probability)) =>
            {
                (numbers::tidy(arrived.now, 4), arrived.so_far)
            }
            _ if track.step() <= clock && is_over(track, probability) => ("≈ 0".to_owned(), probability),
            _ => return None,
        };
        Some(context.words.at_and_by(&now, &numbers::tidy(so_far, 4)))
    }

    pub fn draw(&self, title: &str, context: &ChainContext, area: Rect, buffer: &mut Buffer) {
        let (words, Some(race)) = (context.words, &self.race) else {
            return centered(&context.words.working(), panel_with(title, "", area, buffer), buffer);
        };
        let lag = context.lag(race.step()).filter(|_| race.state().running() > 0);
        let inner = panel_with(title, lag.unwrap_or_else(|| words.arrivals_key()), area, buffer);
        let Some((_, exact, back)) = ready(context.answer(self.passage.read()), context, inner, buffer)
        else {
            return;
        };
        let [chart, below] = inner.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(4)]));
        let back = back.map(|steps| {
            words.mean_return(&if steps.is_finite() { numbers::tidy(steps, 5) } else { words.never() })
        });
        put(&back.unwrap_or_else(|| summary(exact, words)), theme::STRONG, (0, 0), below, buffer);
        put(&standing(race.state(), race.step(), words), theme::lane(0), (0, 3), below, buffer);
        put(
            &self.chances_now(exact.probability, context).unwrap_or_default(),
            theme::PLAIN,
            (0, 2),
            below,
            buffer,
        );
        let Some(times) = ready(self.times.read(), context, chart, buffer) else { return };
        if let Some((shortest, median)) = times.shortest.zip(times.median) {
            put(
                &words.shortest_and_median(&numbers::grouped(shortest), &numbers::grouped(median)),
                theme::PLAIN,
                (0, 1),
                below,
                buffer,
            );
            draw_histogram(times, race.state(), context.screen.simulation.step(), chart, buffer);
        }
    }
}

fn is_over(exact: &Track<Arriving>, probability: f64) -> bool {
    exact.state().so_far >= probability * (1.0 - NEGLIGIBLE)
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
