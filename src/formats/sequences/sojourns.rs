//! A long table of the times at which states were entered, as the jumps and the time in each state.

use super::items::Items;
use super::layout::Layout;
use super::long::slices;
use super::times::Scale;
use super::{Opened, Vocabulary};
use crate::chain::{Adjacency, Arcs, Names, State};
use crate::formats::{Input, Note, Settings};
use crate::problem::{Problem, Result};

const SECONDS_A_DAY: f64 = 86_400.0;

/// What a fit in continuous time needs.
#[derive(Clone, Debug)]
pub struct Sojourns {
    /// What the states are called.
    pub names: Names,
    /// How often each state was left for each other.
    pub jumps: Adjacency,
    /// The time that was spent in each state. Dates are counted in days.
    pub times: Vec<f64>,
    /// What the user should know of how it was read.
    pub notes: Vec<Note>,
}

impl Sojourns {
    /// A row that repeats the state says that it was still there. The time next to a missing state is not counted.
    pub fn read(input: &Input, settings: &Settings) -> Result<Self> {
        Opened::new(input, settings, Vocabulary::States(None))
            .and_then(Self::of)
            .map_err(|problem| problem.in_file(input.name()))
    }

    fn of(Opened { layout, settings, vocabulary, mut notes }: Opened) -> Result<Self> {
        let long = match layout {
            Layout::Long(long) if long.time.is_some() && long.id != long.time => long,
            _ => {
                let problem =
                    Problem::new("rates need a table with the time at which each state was entered");
                return Err(problem.advise(
                    "give it the columns id, time and state, or name them with {}",
                    "columns",
                    "time=NAME",
                ));
            }
        };
        long.check_settings(&settings)?;
        let mut items = Items::new(vocabulary);
        let (all, unit) =
            (long.observations(&mut items)?, if long.scale()? == Scale::Dates { SECONDS_A_DAY } else { 1.0 });
        let ((mut order, ends), names) = (all.by_id(), items.into_names());
        long.put_in_order(&all.times, &mut order, &ends, &settings, &mut notes)?;
        let (mut jumps, mut times) = (Arcs::default(), vec![0.0; names.len()]);
        for rows in slices(&order, &ends).flat_map(<[u32]>::array_windows::<2>) {
            let ([from, to], [entered, left]) =
                (rows.map(|row| all.states[row as usize]), rows.map(|row| all.times[row as usize]));
            if from.max(to) != State::MISSING {
                times[from.index()] += (left - entered) / unit;
                if from != to {
                    jumps.push(from, to, 1.0);
                }
            }
        }
        Ok(Self { jumps: jumps.into_rows(names.len()), names, times, notes })
    }
}
