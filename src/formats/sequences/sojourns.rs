//! A long table of the times at which states were entered, as the jumps and the time in each state.

use super::items::Items;
use super::layout::Layout;
use super::long::{Long, slices};
use super::times::Scale;
use super::{Opened, Vocabulary, notes_on};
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
    /// A row that repeats the state says that it was still there. A missing state ends what is known, with no jump.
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
        check_no_compact_date(&long)?;
        let mut items = Items::new(vocabulary);
        let (all, unit) =
            (long.observations(&mut items)?, if long.scale()? == Scale::Dates { SECONDS_A_DAY } else { 1.0 });
        let ((mut order, ends), names) = (all.by_id(), items.into_names());
        long.put_in_order(&all.times, &mut order, &ends, &settings, &mut notes)?;
        let (mut jumps, mut times) = (Arcs::default(), vec![0.0; names.len()]);
        for rows in slices(&order, &ends).flat_map(<[u32]>::array_windows::<2>) {
            let ([from, to], [entered, left]) =
                (rows.map(|row| all.states[row as usize]), rows.map(|row| all.times[row as usize]));
            if from != State::MISSING {
                times[from.index()] += (left - entered) / unit;
                if from != to && to != State::MISSING {
                    jumps.push(from, to, 1.0);
                }
            }
        }
        notes.extend(notes_on(&names, all.states.iter().filter(|&&state| state == State::MISSING).count()));
        Ok(Self { jumps: jumps.into_rows(names.len()), names, times, notes })
    }
}

/// As a number, `20240201` is 70 after `20240131`.
fn check_no_compact_date(long: &Long) -> Result<()> {
    let (column, is_number) = (long.time.unwrap_or_default(), long.scale()? == Scale::Numbers);
    let problem = long.look_at(0, |row| {
        let problem = Problem::new("this time may be a number or a date");
        let help =
            "if it is a date, call its column `date`; if it is a number, write it with a decimal point";
        (is_number && Scale::of("date", row.cell(column)) == Scale::Dates)
            .then(|| row.blame(column, problem.help(help)))
    })?;
    problem.flatten().map_or(Ok(()), Err)
}
