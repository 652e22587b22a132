//! Response times around a switch of category (Hills, Jones and Todd, 2012).
//!
//! Each time is divided by its list's mean. Positions 1, 2 and 3 are the first items of the new
//! cluster, and -1 and -2 the last of the old one. Ratios are averaged within a list, then over lists.

use super::{Category, ClusterRule, cluster_sizes};

const SHORTEST_LIST: usize = 4;

/// The mean relative response time at each position around a switch, over the lists added so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile([Mean; Profile::POSITIONS.len()]);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    fn add(&mut self, value: Option<f64>) {
        self.sum += value.unwrap_or(0.0);
        self.count += usize::from(value.is_some());
    }

    fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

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
        let (categories, mut times): (Vec<_>, Vec<_>) =
            list.into_iter().filter(|item| !item.0.is_empty()).unzip();
        if times.len() < SHORTEST_LIST {
            return;
        }
        times[0] = None;
        let mut usual = Mean::default();
        times.iter().for_each(|&time| usual.add(time));
        let Some(usual) = usual.value().filter(|&mean| mean > 0.0) else { return };
        let (mut own, mut switch) = (Self::default(), 0);
        for sizes in cluster_sizes(categories, rule).windows(2) {
            switch += sizes[0];
            for (mean, position) in own.0.iter_mut().zip(Self::POSITIONS) {
                if position.unsigned_abs() <= sizes[usize::from(position > 0)] {
                    let place = switch.saturating_add_signed(position - isize::from(position > 0));
                    mean.add(times[place].map(|time| time / usual));
                }
            }
        }
        self.0.iter_mut().zip(own.0).for_each(|(all, own)| all.add(own.value()));
    }

    /// At each of [`Self::POSITIONS`], or `None` where no list has an item.
    pub fn ratios(&self) -> [Option<f64>; 5] {
        self.0.map(Mean::value)
    }
}
