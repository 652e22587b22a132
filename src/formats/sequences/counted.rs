//! A file of observations as the counts that a fit needs.

use super::layout::Layout;
use super::measurements::first_measurement;
use super::{Opened, Sequences, Vocabulary};
use crate::chain::{Names, State};
use crate::formats::{Input, Note, Settings};
use crate::models::fit::{Counter, Windows};
use crate::problem::{Problem, Result};

/// What was counted in some sequences.
#[derive(Clone, Debug)]
pub struct Counted {
    /// Each observation, with those before it.
    pub windows: Windows,
    /// What the items are called.
    pub names: Names,
    /// What the groups are called. It is empty if there are none.
    pub groups: Names,
    /// What the user should know of how it was read.
    pub notes: Vec<Note>,
}

impl Counted {
    /// For a fit of this `order`. A long table that is sorted by id and time is never held in memory.
    pub fn read(input: &Input, settings: &Settings, order: usize) -> Result<Self> {
        let read = || {
            let opened = Opened::new(input, settings, Vocabulary::States(None))?;
            let streamed = match &opened.layout {
                Layout::Long(long) => long.stream(&opened.settings, order)?,
                _ => None,
            };
            match streamed {
                Some(counted) => Ok(Self { notes: [opened.notes, counted.notes].concat(), ..counted }),
                None => Self::of(&opened.read()?, order),
            }
        };
        read().map_err(|problem| problem.in_file(input.name()))
    }

    /// As [`Self::read`], for sequences that have been read already.
    pub fn of(sequences: &Sequences, order: usize) -> Result<Self> {
        let mut counter = Counter::new(order);
        let groups = sequences.groups.iter().copied().chain(std::iter::repeat(State::default()));
        for ((sequence, times), group) in sequences.counted().zip(groups) {
            counter.begin(group, times);
            counter.extend(sequence);
        }
        let Sequences { names, group_names, notes, items, .. } = sequences;
        Self::checked(counter, items.len(), [names.clone(), group_names.clone()], notes.clone())
    }

    pub(super) fn checked(
        counter: Counter,
        items: usize,
        [names, groups]: [Names; 2],
        notes: Vec<Note>,
    ) -> Result<Self> {
        // A few values that keep coming back, such as grades, are states.
        if let Some(first) = (2 * names.len() > items).then(|| first_measurement(&names)).flatten() {
            let message = format!(
                "these are measurements, such as `{first}`, and each number would be a state of its own"
            );
            let help =
                "put them in a few classes, such as low and high; or find hidden states with `walklab learn`";
            return Err(Problem::new(message).help(help));
        }
        Problem::check_limit(
            names.len().max(groups.len()) as u64,
            counter.most_states(),
            "states at this order",
        )?;
        Ok(Self { windows: counter.finish(), names, groups, notes })
    }
}
