//! The order of the states along a line.

use crate::chain::{Names, State};

/// More names than this are not read to see whether they are numbers.
const MOST_NUMBERED: usize = 20_000;

/// By default, the declared order.
#[derive(Default)]
pub struct Order {
    states: Vec<State>,
    /// Each state's place, and the number that is its name.
    places: Vec<(usize, f64)>,
    /// The numbers are so unevenly spaced that a path among the close ones would look flat.
    pub is_uneven: bool,
}

impl Order {
    /// For any states: by number if their names are numbers, and otherwise as they come, as those of rules do.
    pub fn of(names: &Names) -> Self {
        names.lattice().is_none().then(|| Self::by_number(names)).flatten().unwrap_or_default()
    }

    /// The rising order of names that are all numbers.
    pub fn by_number(names: &Names) -> Option<Self> {
        if names.len() > MOST_NUMBERED {
            return None;
        }
        let number = |name: &str| name.parse().ok().filter(|number: &f64| number.abs() < 1e100);
        let mut places: Vec<(usize, f64)> =
            names.iter().map(|name| Some((0, number(&name)?))).collect::<Option<_>>()?;
        let mut states: Vec<State> = State::all(names.len()).collect();
        states.sort_by(|a, b| places[a.index()].1.total_cmp(&places[b.index()].1));
        states.iter().enumerate().for_each(|(place, state)| places[state.index()].0 = place);
        let gaps = states.windows(2).map(|pair| places[pair[1].index()].1 - places[pair[0].index()].1);
        let is_uneven = gaps.clone().fold(0.0, f64::max) > 5.0 * gaps.fold(f64::MAX, f64::min);
        Some(Self { states, places, is_uneven })
    }

    pub fn state(&self, place: usize) -> State {
        self.states.get(place).copied().unwrap_or(State::new(place))
    }

    pub fn place(&self, state: State) -> usize {
        self.places.get(state.index()).map_or(state.index(), |entry| entry.0)
    }

    /// The number that a state stands for, or else its place, counted from 1.
    pub fn value(&self, names: &Names, state: State) -> f64 {
        match (self.places.get(state.index()), names.lattice()) {
            (Some(&(_, number)), _) => number,
            (None, Some(lattice)) if lattice.variables().len() == 1 => {
                lattice.variables()[0].1.value(lattice.cell(state))
            }
            (None, _) => state.index() as f64 + 1.0,
        }
    }
}
