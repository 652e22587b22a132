//! Response times around a switch of category (Hills, Jones and Todd, 2012).
//!
//! Each time is divided by its list's mean. Positions 1, 2 and 3 are the first items of the new
//! cluster, and -1 and -2 the last of the old one. Ratios are averaged within a list, then over lists.

use super::{Category, ClusterRule, Spread, cluster_sizes};

const SHORTEST_LIST: usize = 4;

/// The mean relative response time at each position around a switch, over the lists added so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile([Spread; Profile::POSITIONS.len()]);

impl Profile {
    /// The places around a switch that are measured. There is no place 0.
    pub const POSITIONS: [isize; 5] = [-2, -1, 1, 2, 3];

    /// What this method gives for the 297 animal lists published by Zemla, Cao, Mueller and
    /// Austerweil (2020), with the categories of Troyer, Hills and their colleagues.
    pub(crate) const PEOPLE: [f64; 5] = [0.935, 0.989, 1.294, 0.720, 0.800];

    /// Adds a list, given each item's categories and its response time. The first item's time never counts.
    pub fn add<'a>(
        &mut self,
        list: impl IntoIterator<Item = (&'a [Category], Option<f64>)>,
        rule: ClusterRule,
    ) {
        let (sizes, times) = clustered(list, rule);
        let usual = Spread::of(times.iter().copied()).mean().filter(|&mean| mean > 0.0);
        let Some(usual) = usual.filter(|_| times.len() >= SHORTEST_LIST) else { return };
        let (mut own, mut switch) = (Self::default(), 0);
        for sizes in sizes.windows(2) {
            switch += sizes[0];
            for (mean, position) in own.0.iter_mut().zip(Self::POSITIONS) {
                if position.unsigned_abs() <= sizes[usize::from(position > 0)] {
                    let place = switch.saturating_add_signed(position - isize::from(position > 0));
                    mean.add(times[place].map(|time| time / usual));
                }
            }
        }
        self.0.iter_mut().zip(own.0).for_each(|(all, own)| all.add(own.mean()));
    }

    /// At each of [`Self::POSITIONS`], or `None` where no list has an item.
    pub fn ratios(&self) -> [Option<f64>; 5] {
        self.0.map(Spread::mean)
    }

    /// The standard error of each ratio, over the lists.
    pub fn errors(&self) -> [Option<f64>; 5] {
        self.0.map(Spread::error)
    }

    /// The number of lists behind each ratio.
    pub fn counts(&self) -> [usize; 5] {
        self.0.map(|spread| spread.count)
    }
}

/// The sizes of a list's clusters, and the times of their items. The first item's time never counts.
fn clustered<'a>(
    list: impl IntoIterator<Item = (&'a [Category], Option<f64>)>,
    rule: ClusterRule,
) -> (Vec<usize>, Vec<Option<f64>>) {
    let (categories, mut times): (Vec<_>, Vec<_>) =
        list.into_iter().filter(|item| !item.0.is_empty()).unzip();
    times.iter_mut().take(1).for_each(|first| *first = None);
    (cluster_sizes(categories, rule), times)
}

/// Two times that the marginal value theorem says are equal: a forager leaves when a patch is no better than the average.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pace {
    /// The mean response time of the last items of the clusters that a switch ends.
    pub leave_time: Option<f64>,
    /// The mean response time of the list.
    pub mean_time: Option<f64>,
}

impl Pace {
    /// Of a list, given as for [`Profile::add`].
    pub fn of<'a>(list: impl IntoIterator<Item = (&'a [Category], Option<f64>)>, rule: ClusterRule) -> Self {
        let ((sizes, times), mut end) = (clustered(list, rule), 0);
        let last = |size: &usize| {
            end += size;
            times[end - 1]
        };
        let leave_time = Spread::of(sizes[..sizes.len().saturating_sub(1)].iter().map(last)).mean();
        Self { leave_time, mean_time: Spread::of(times).mean() }
    }
}
