//! States that are combinations of some variables' values, found by arithmetic and named on demand.
//!
//! The combinations, or *cells*, are counted in rising order with the first variable slowest. If only
//! some of them are states, a bit a cell and a running count give the way between a cell and its state.

use std::fmt::Write;

use super::{Exact, State, Weight};

/// Whole numbers up to this are exact as floats.
const EXACT_WHOLES: f64 = (1u64 << 53) as f64;
/// A value within this share of a step from one of an axis's is that one.
const LANDING: f64 = 1e-9;

/// Evenly spaced values: `(first + k * step) / denominator` for each `k` below `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    first: i64,
    step: i64,
    denominator: i64,
    count: u64,
}

/// The fraction that a float was meant to be: 1/10 for 0.1, and 3/10 for 0.1 + 0.2.
pub(crate) fn simplest_fraction(value: f64) -> Exact {
    if value.fract() == 0.0 {
        return Exact::from_float(value);
    }
    let margin = 4.0 * f64::EPSILON * value.abs();
    Exact::simplest_in(Exact::from_float(value - margin), Exact::from_float(value + margin))
}

impl Axis {
    /// The values from `from` up to `to`, in positive steps of `by`. `None` if they need over 15 digits.
    pub(crate) fn new(from: f64, to: f64, by: f64) -> Option<Self> {
        let is_whole = |value: f64| value.abs() < EXACT_WHOLES && value as i64 as f64 == value;
        if [from, to, by].into_iter().all(is_whole) {
            let (first, step) = (from as i64, by as i64);
            let count = (to as i64 - first).checked_div_euclid(step)? + 1;
            return Some(Self { first, step, denominator: 1, count: count.max(0) as u64 });
        }
        let [from, to, by] = [from, to, by].map(simplest_fraction);
        let lowest = Exact::from(from.denominator().clone());
        let denominator = &lowest * Exact::from((&by * &lowest).denominator().clone());
        let whole =
            |value: Exact| Some(value.to_float()).filter(|&value| is_whole(value)).map(|value| value as i64);
        let [first, last, step] = [from, to, by].map(|value| whole((value * &denominator).floor().into()));
        let count = (last? - first?).checked_div_euclid(step?)? + 1;
        Some(Self {
            first: first?,
            step: step?,
            denominator: whole(denominator)?,
            count: count.max(0) as u64,
        })
    }

    /// How many values there are.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The value at a place, as a numerator and a denominator.
    #[inline]
    pub(crate) fn fraction(&self, place: u64) -> (i64, i64) {
        (self.first + place as i64 * self.step, self.denominator)
    }

    /// The value at a place.
    pub fn value(&self, place: u64) -> f64 {
        self.fraction(place).0 as f64 / self.denominator as f64
    }

    /// The place of a value, were the axis to go on for ever. `None` if it is between two.
    #[inline]
    pub(crate) fn place(&self, value: f64) -> Option<i64> {
        let (scaled, step) = (value * self.denominator as f64, self.step as f64);
        let steps = (scaled - self.first as f64) / step;
        let nearest = (steps + 0.5f64.copysign(steps)) as i64;
        let rounding = 4.0 * f64::EPSILON * scaled.abs() / step;
        ((steps - nearest as f64).abs() <= LANDING + rounding).then_some(nearest)
    }

    /// Whether a value lies between the two ends.
    pub(crate) fn spans(&self, value: f64) -> bool {
        let [first, last] = [0, self.count - 1].map(|place| self.fraction(place).0 as f64);
        (first..=last).contains(&(value * self.denominator as f64))
    }

    /// The value at a place, as a short decimal.
    pub fn name(&self, place: u64) -> String {
        let mut text = String::new();
        self.write_name(place, &mut text);
        text
    }

    fn write_name(&self, place: u64, text: &mut String) {
        let (numerator, denominator) = self.fraction(place);
        if numerator % denominator == 0 {
            return text.push_str(itoa::Buffer::new().format(numerator / denominator));
        }
        // A decimal that never ends is cut three digits past the step's first.
        let ends = (1..=18).find(|&places| 10i64.pow(places) % denominator == 0).map(f64::from);
        let places =
            ends.unwrap_or_else(|| (denominator as f64 / self.step as f64).log10().ceil().max(0.0) + 3.0);
        let _ = write!(text, "{:.*}", places as usize, numerator as f64 / denominator as f64);
        text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    }

    /// The place of the value with this name.
    fn find(&self, name: &str) -> Option<u64> {
        let steps =
            (name.parse::<f64>().ok()? * self.denominator as f64 - self.first as f64) / self.step as f64;
        Some(steps.round() as u64).filter(|&place| place < self.count && self.name(place) == name)
    }
}

/// The states of a model that is written as rules.
#[derive(Clone, Debug)]
pub struct Lattice {
    variables: Vec<(String, Axis)>,
    /// `None` if every cell is a state.
    kept: Option<Kept>,
    len: usize,
}

#[derive(Clone, Debug)]
struct Kept {
    bits: Vec<u64>,
    /// The states before each word of `bits`.
    before: Vec<u32>,
}

impl Lattice {
    /// Every combination. The caller has checked that there are not too many.
    pub(crate) fn new(variables: Vec<(String, Axis)>) -> Self {
        let len = variables.iter().map(|(_, axis)| axis.count as usize).product();
        Self { variables, kept: None, len }
    }

    /// Only the cells whose bit is set, 64 to a word from the lowest bit up.
    pub(crate) fn keeping(self, bits: Vec<u64>) -> Self {
        let (mut before, mut len) = (Vec::with_capacity(bits.len()), 0);
        for word in &bits {
            before.push(len);
            len += word.count_ones();
        }
        Self { kept: Some(Kept { bits, before }), len: len as usize, ..self }
    }

    /// The number of states.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether no combination is a state.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Each variable's name and values.
    pub fn variables(&self) -> &[(String, Axis)] {
        &self.variables
    }

    /// The state of a cell, if it is one.
    #[inline]
    pub(crate) fn state(&self, cell: u64) -> Option<State> {
        let Some(Kept { bits, before }) = &self.kept else { return Some(State::new(cell as usize)) };
        let (word, bit) = (cell as usize / 64, 1 << (cell % 64));
        let earlier = before[word] + (bits[word] & (bit - 1)).count_ones();
        (bits[word] & bit != 0).then_some(State::new(earlier as usize))
    }

    /// The state in which the variables have these values, if there is one.
    pub(crate) fn state_with(&self, values: &[f64]) -> Option<State> {
        let cell = self.variables.iter().zip(values).try_fold(0, |cell, ((_, axis), &value)| {
            let place = u64::try_from(axis.place(value)?).ok().filter(|&place| place < axis.count)?;
            Some(cell * axis.count + place)
        });
        self.state(cell?)
    }

    pub(crate) fn cell(&self, state: State) -> u64 {
        let Some(Kept { bits, before }) = &self.kept else { return state.index() as u64 };
        let word = before.partition_point(|&count| count as usize <= state.index()) - 1;
        let rest = (before[word] as usize..state.index()).fold(bits[word], |bits, _| bits & (bits - 1));
        word as u64 * 64 + u64::from(rest.trailing_zeros())
    }

    /// The cell of each state from `first` on. The caller stops at the last state.
    pub(crate) fn cells_from(&self, first: State) -> impl Iterator<Item = u64> {
        let is_kept = |cell: &u64| {
            self.kept.as_ref().is_none_or(|kept| kept.bits[*cell as usize / 64] >> (cell % 64) & 1 == 1)
        };
        (self.cell(first)..).filter(is_kept)
    }

    /// The place of each variable in a cell, the last variable first.
    #[inline]
    pub(crate) fn places_in(&self, cell: u64) -> impl Iterator<Item = (&Axis, u64)> {
        // Cells fit in 32 bits, which divide faster.
        let mut rest = cell as u32;
        self.variables.iter().rev().map(move |(_, axis)| {
            let place = rest % axis.count as u32;
            rest /= axis.count as u32;
            (axis, place.into())
        })
    }

    /// The place of each variable's value in a state.
    pub fn places(&self, state: State) -> Vec<u64> {
        let mut places: Vec<u64> = self.places_in(self.cell(state)).map(|(_, place)| place).collect();
        places.reverse();
        places
    }

    pub(crate) fn name(&self, state: State) -> String {
        let mut name = String::new();
        for ((_, axis), place) in self.variables.iter().zip(self.places(state)) {
            name.extend((!name.is_empty()).then_some(','));
            axis.write_name(place, &mut name);
        }
        name
    }

    pub(super) fn find(&self, name: &str) -> Option<State> {
        let mut parts = name.split(',');
        let cell = self
            .variables
            .iter()
            .try_fold(0, |cell, (_, axis)| Some(cell * axis.count + axis.find(parts.next()?)?))?;
        self.state(cell).filter(|_| parts.next().is_none())
    }
}
