//! The likelihood of a person's whole list under a walk on a network: of its first item, and of the rest.

use hashbrown::HashMap;

use super::{Spelling, cleaned, log_likelihood_with_fault};
use crate::chain::{Chain, State};
use crate::progress::{Progress, Unsolved};

/// A chain, and where lists begin on it.
pub(crate) struct ListScorer<'a> {
    chain: &'a Chain,
    /// Each state's chance of being a list's first item.
    first: Vec<f64>,
}

/// An item that could be either of two states.
pub(crate) struct AmbiguousItem {
    pub item: String,
    pub states: [State; 2],
}

impl<'a> ListScorer<'a> {
    /// `None` if the chance of a first item is undefined, since some states cannot reach others.
    pub fn new(chain: &'a Chain, progress: &Progress) -> Result<Option<Self>, Unsolved> {
        let first = first_chances(chain, progress)?;
        Ok(first.map(|first| Self { chain, first }))
    }

    pub fn log_likelihood(&self, list: &[State], fault: f64) -> f64 {
        let first = list.first().map_or(1.0, |state| self.first[state.index()]);
        first.ln() + log_likelihood_with_fault(self.chain, list, fault)
    }
}

/// The states that an item could be.
pub(crate) struct Matcher(HashMap<String, Vec<State>>);

impl Matcher {
    pub fn new(chain: &Chain, spelling: &Spelling) -> Self {
        Self(states_by_item(chain, spelling))
    }

    /// Each of the `items` that is no state is shown to `on_absent`, and left out.
    pub fn states<'i>(
        &self,
        items: impl IntoIterator<Item = &'i str>,
        mut on_absent: impl FnMut(&str),
    ) -> Result<Vec<State>, AmbiguousItem> {
        let mut path = Vec::new();
        for item in items {
            match *self.0.get(item).map_or(&[][..], Vec::as_slice) {
                [] => on_absent(item),
                [state] => path.push(state),
                [one, other, ..] => {
                    return Err(AmbiguousItem { item: item.to_owned(), states: [one, other] });
                }
            }
        }
        Ok(path)
    }
}

/// A state whose name is an item as it stands is preferred to one whose name must be corrected first.
fn states_by_item(chain: &Chain, spelling: &Spelling) -> HashMap<String, Vec<State>> {
    let (mut corrected, mut plain) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    for state in chain.states() {
        let name = cleaned(&chain.names().name(state));
        let item = spelling.corrected(&name);
        if item == name { &mut plain } else { &mut corrected }
            .entry(item.to_owned())
            .or_default()
            .push(state);
    }
    corrected.extend(plain);
    corrected
}

/// A list begins where the walk is in the long run, which on an undirected network is by degree.
fn first_chances(chain: &Chain, progress: &Progress) -> Result<Option<Vec<f64>>, Unsolved> {
    let degrees: Vec<f64> = chain.states().map(|state| chain.links().row_total(state)).collect();
    let total: f64 = degrees.iter().sum();
    if chain.is_undirected() && chain.jump().is_none() && total > 0.0 {
        return Ok(Some(degrees.iter().map(|degree| degree / total).collect()));
    }
    if !chain.classes().is_irreducible() {
        return Ok(None);
    }
    Ok(Some(chain.stationary(progress)?.shares().to_vec()))
}
