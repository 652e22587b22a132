//! Whether some chains agree, and how many independent draws they are worth: the rank-normalised, split statistics
//! of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021).
//!
//! A draw is a state, so ranks and quantiles come from counting the states, and the draws are never sorted.

use rayon::prelude::*;
use realfft::RealFftPlanner;
use statrs::distribution::{ContinuousCDF, Normal};

use crate::chain::State;

/// The draws of some chains, which are equally long.
#[derive(Clone, Debug)]
pub struct Samples<'a> {
    /// The states of each chain, in order.
    pub chains: Vec<&'a [State]>,
    /// The value that is being estimated, at each state.
    pub values: &'a [f64],
}

/// Each is `None` for a value that never changes, or for fewer than four draws a chain.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Diagnostics {
    /// Near 1 if the halves of the chains agree. It needs two chains, and is infinite if each is stuck apart.
    pub r_hat: Option<f64>,
    /// The effective sample size for the middle of the distribution.
    pub ess_bulk: Option<f64>,
    /// The same for its 5% and 95% quantiles, whichever is less.
    pub ess_tail: Option<f64>,
}

fn mean(numbers: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = numbers.len() as f64;
    numbers.sum::<f64>() / count
}

fn variance(numbers: impl ExactSizeIterator<Item = f64> + Clone) -> f64 {
    let (centre, count) = (mean(numbers.clone()), numbers.len() as f64);
    numbers.map(|number| (number - centre).powi(2)).sum::<f64>() / (count - 1.0)
}

/// The different values that were drawn, in order, each with the number of draws up to and including it.
struct Ranks(Vec<(f64, usize)>);

impl Ranks {
    fn of(counts: &[usize], values: &[f64]) -> Self {
        let drawn = values.iter().copied().zip(counts.iter().copied()).filter(|entry| entry.1 > 0);
        let (mut ranks, mut total) = (Vec::from_iter(drawn), 0);
        ranks.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranks.dedup_by(|later, kept| (later.0 == kept.0).then(|| kept.1 += later.1).is_some());
        for (_, count) in &mut ranks {
            total += *count;
            *count = total;
        }
        Self(ranks)
    }

    fn total(&self) -> usize {
        self.0.last().map_or(0, |last| last.1)
    }

    /// The draw of this rank, counted from 1.
    fn nth(&self, rank: usize) -> f64 {
        self.0[self.0.partition_point(|entry| entry.1 < rank)].0
    }

    /// Between the two nearest draws. The order of the arithmetic is SciPy's, since it decides ties.
    fn quantile(&self, share: f64) -> f64 {
        let place = self.total() as f64 * share + (1.0 - share);
        let rank = (place as usize).clamp(1, self.total() - 1);
        let part = (place - rank as f64).clamp(0.0, 1.0);
        (1.0 - part) * self.nth(rank) + part * self.nth(rank + 1)
    }

    /// The normal quantile of a value's mean rank. It is 0 for one that was not drawn.
    fn score(&self, value: f64) -> f64 {
        let place = self.0.partition_point(|entry| entry.0 < value);
        let Some(&(_, last)) = self.0.get(place).filter(|entry| entry.0 == value) else { return 0.0 };
        let rank = (place.checked_sub(1).map_or(0, |before| self.0[before].1) + 1 + last) as f64 / 2.0;
        Normal::standard().inverse_cdf((rank - 0.375) / (self.total() as f64 + 0.25))
    }
}

impl<'a> Samples<'a> {
    fn length(&self) -> usize {
        self.chains.first().map_or(0, |chain| chain.len())
    }

    /// How often each state was drawn.
    pub fn counts(&self) -> Vec<usize> {
        let mut counts = vec![0; self.values.len()];
        self.chains.iter().copied().flatten().for_each(|state| counts[state.index()] += 1);
        counts
    }

    /// The mean of the value over all the draws.
    pub fn mean(&self) -> f64 {
        mean(self.chains.iter().map(|chain| mean(self.series(chain))))
    }

    /// All three diagnostics.
    pub fn diagnose(&self) -> Diagnostics {
        let Some((halves, counts)) = self.halves() else { return Diagnostics::default() };
        let ranks = Ranks::of(&self.counts(), self.values);
        let below = |share: f64| {
            let quantile = ranks.quantile(share);
            Vec::from_iter(self.values.iter().map(|&value| f64::from(value <= quantile)))
        };
        let series = [scores(&counts, self.values), below(0.05), below(0.95)];
        let sizes: Vec<f64> =
            series.par_iter().map(|values| halves.with(values).effective_size(&counts)).collect();
        Diagnostics { r_hat: self.r_hat(), ess_bulk: Some(sizes[0]), ess_tail: Some(sizes[1].min(sizes[2])) }
    }

    /// R-hat alone: the larger of that for the values, and that for their distances from the median.
    pub fn r_hat(&self) -> Option<f64> {
        let (halves, counts) = self.halves().filter(|_| self.chains.len() > 1)?;
        let median = Ranks::of(&counts, self.values).quantile(0.5);
        let folded = Vec::from_iter(self.values.iter().map(|value| (value - median).abs()));
        let of = |values: &[f64]| halves.with(&scores(&counts, values)).scale_reduction();
        let (bulk, tail) = rayon::join(|| of(self.values), || of(&folded));
        Some(bulk.max(tail))
    }

    /// The autocorrelation at each lag from 0, within the chains. `None` if none of them has moved.
    pub fn autocorrelations(&self) -> Option<Vec<f64>> {
        let covariances = self.halves().map(|_| self.autocovariances()).filter(|all| all[0] > 0.0)?;
        Some(covariances.iter().map(|covariance| covariance / covariances[0]).collect())
    }

    /// Each chain as two, with the counts of their draws. `None` if there is nothing to diagnose.
    fn halves(&self) -> Option<(Self, Vec<usize>)> {
        let (length, half) = (self.length(), self.length() / 2);
        let chains = self.chains.iter().flat_map(|chain| [&chain[..half], &chain[length - half..]]).collect();
        let halves = Self { chains, values: self.values };
        let counts = halves.counts();
        (length >= 4 && Ranks::of(&counts, self.values).0.len() > 1).then_some((halves, counts))
    }

    fn with<'b>(&'b self, values: &'b [f64]) -> Samples<'b> {
        Samples { chains: self.chains.clone(), values }
    }

    fn series(&self, chain: &'a [State]) -> impl ExactSizeIterator<Item = f64> + Clone {
        chain.iter().map(|state| self.values[state.index()])
    }

    fn variance_of_means(&self) -> f64 {
        variance(Vec::from_iter(self.chains.iter().map(|chain| mean(self.series(chain)))).into_iter())
    }

    fn scale_reduction(&self) -> f64 {
        let (within, length) =
            (mean(self.chains.iter().map(|chain| variance(self.series(chain)))), self.length() as f64);
        // A chain that is stuck still has the rounding of its mean as a variance.
        let within = if within < 1e-20 { 0.0 } else { within };
        (self.variance_of_means() / within + (length - 1.0) / length).sqrt()
    }

    /// The mean over the chains, at every lag. It is the inverse transform of their mean power spectrum.
    fn autocovariances(&self) -> Vec<f64> {
        let (length, mut planner) = (self.length(), RealFftPlanner::<f64>::new());
        let size = (2 * length).next_power_of_two();
        let (forward, inverse) = (planner.plan_fft_forward(size), planner.plan_fft_inverse(size));
        let (mut signal, mut scratch) = (forward.make_input_vec(), forward.make_scratch_vec());
        let (mut spectrum, mut power) = (forward.make_output_vec(), forward.make_output_vec());
        for chain in &self.chains {
            let centre = mean(self.series(chain));
            signal.iter_mut().zip(self.series(chain)).for_each(|(place, value)| *place = value - centre);
            signal[length..].fill(0.0);
            // A transform fails only on buffers of the wrong size, and these are its own.
            let _ = forward.process_with_scratch(&mut signal, &mut spectrum, &mut scratch);
            power.iter_mut().zip(&spectrum).for_each(|(power, wave)| power.re += wave.norm_sqr());
        }
        let _ = inverse.process(&mut power, &mut signal);
        signal[..length].iter().map(|sum| sum / (size * length * self.chains.len()) as f64).collect()
    }

    /// Geyer's (1992) sum: autocorrelations are added in pairs while those are positive, and no pair may rise.
    fn effective_size(&self, counts: &[usize]) -> f64 {
        let (length, draws) = (self.length(), (self.length() * self.chains.len()) as f64);
        if Ranks::of(counts, self.values).0.len() < 2 {
            return draws;
        }
        let covariances = self.autocovariances();
        let within = covariances[0] * length as f64 / (length - 1) as f64;
        let pooled = covariances[0] + self.variance_of_means();
        let correlation =
            |lag: usize| if lag == 0 { 1.0 } else { 1.0 - (within - covariances[lag]) / pooled };
        let pair = |lag: usize| correlation(lag) + correlation(lag + 1);
        let (mut lag, mut lowest, mut sum) = (0, f64::MAX, 0.0);
        while lag + 4 < length && pair(lag) > 0.0 {
            lowest = lowest.min(pair(lag));
            (lag, sum) = (lag + 2, sum + lowest);
        }
        let last = if pair(lag) >= 0.0 { correlation(lag) } else { correlation(lag).max(0.0) };
        draws / (2.0 * sum + last - 1.0).max(draws.log10().recip())
    }
}

/// Each state's value as the normal score of its rank.
fn scores(counts: &[usize], values: &[f64]) -> Vec<f64> {
    let ranks = Ranks::of(counts, values);
    values.iter().map(|&value| ranks.score(value)).collect()
}
