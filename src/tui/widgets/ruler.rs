//! Places in a row, such as a variable's values, laid along so many cells.

use std::ops::Range;

use super::plot::round_up;
use super::window::window;

/// Each *bin* of neighbouring places gets `pitch` cells.
pub struct Ruler {
    /// Those in sight.
    pub places: Range<usize>,
    per_bin: usize,
    pub pitch: usize,
}

impl Ruler {
    /// All `count` places if at most `most_per_bin` need share a cell, and otherwise those around the `cursor`.
    /// A `zoom` above 1 shows fewer.
    pub fn new(count: usize, cursor: usize, cells: usize, most_per_bin: usize, zoom: f64) -> Self {
        let cells = cells.max(1);
        let shown = ((count.min(cells * most_per_bin) as f64 / zoom).round() as usize).max(1);
        // Many walks are at only every other place, and would fill bins of an odd length unevenly.
        let per_bin = if shown <= cells { 1 } else { shown.div_ceil(cells).next_multiple_of(2) };
        // The view moves in strides, so that most steps leave it still.
        let stride = (shown / 4 / per_bin).max(1) * per_bin;
        let places = window((cursor / stride * stride + stride / 2).min(count), shown, count);
        Self { pitch: cells / shown.div_ceil(per_bin), places, per_bin }
    }

    /// All `count` places, in as many of the cells as they can fill.
    pub fn whole(count: usize, cells: usize) -> Self {
        let per_bin = count.div_ceil(cells.max(1)).max(1);
        Self { pitch: (cells / count.div_ceil(per_bin).max(1)).max(1), places: 0..count, per_bin }
    }

    pub fn bins(&self) -> impl ExactSizeIterator<Item = Range<usize>> + Clone + use<> {
        let (end, per_bin) = (self.places.end, self.per_bin);
        self.places.clone().step_by(per_bin).map(move |first| first..end.min(first + per_bin))
    }

    /// Whether places share cells.
    pub fn is_merged(&self) -> bool {
        self.per_bin > 1
    }

    /// The cells that it takes.
    pub fn length(&self) -> usize {
        self.bins().len() * self.pitch
    }

    /// The first cell of a place's bin, if that is in sight.
    pub fn cell(&self, place: usize) -> Option<usize> {
        self.places.contains(&place).then(|| (place - self.places.start) / self.per_bin * self.pitch)
    }

    /// Evenly spaced places, at least `gap` cells apart. If places have evenly spaced values, those are round.
    /// Where a round step allows it, they are also a whole number of `grain`s of cells apart.
    pub fn ticks(
        &self,
        (gap, grain): (usize, usize),
        value: impl Fn(usize) -> f64,
    ) -> impl Iterator<Item = usize> {
        let least = round_up((gap.div_ceil(self.pitch) * self.per_bin) as f64).round().max(1.0) as usize;
        let steps =
            std::iter::successors(Some(least), |&step| Some(round_up(1.1 * step as f64).round() as usize));
        let step = steps
            .take(3)
            .take_while(|&step| 2 * step <= self.places.len())
            .find(|step| (step * self.pitch).is_multiple_of(self.per_bin * grain))
            .unwrap_or(least);
        let first = self.places.start;
        let to_zero =
            if self.places.len() > 1 { value(first) / (value(first) - value(first + 1)) } else { 0.0 };
        let offset = (to_zero.round() as i64).rem_euclid(step as i64) as usize;
        (first + offset..self.places.end).step_by(step)
    }
}
