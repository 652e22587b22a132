//! Counting a long table as it is read, which needs each id's rows to be together and in order of time.
//!
//! Whether a long wait is a gap depends on all the spacings. The first block's answer is taken on trust, and
//! checked at the end. If anything is not as was hoped, the table is read again, into memory.

use super::items::Items;
use super::long::{Long, Observations, group_of};
use super::times::{Scale, are_equal, is_gap, usual_spacing};
use super::{Counted, Vocabulary, notes_on};
use crate::chain::{Names, State};
use crate::formats::{Gaps, Note, Settings};
use crate::models::fit::Counter;
use crate::problem::{Problem, Result};

/// Dates that are further apart may be spaced in months, which only all of them can show.
const FOUR_WEEKS: f64 = 28.0 * 86_400.0;

struct Stream {
    counter: Counter,
    ids: Names,
    groups: Names,
    /// The latest row's group, and its time.
    group: State,
    time: f64,
    rows: usize,
    missing: usize,
    spacings: Spacings,
}

#[derive(Default)]
struct Spacings {
    /// The one that gaps are measured against, if there are gaps.
    usual: Option<f64>,
    count: usize,
    latest: f64,
    /// Those that equal `usual`, or without one, those that equal the spacing before them.
    alike: usize,
    gaps: usize,
    first_gap: usize,
}

impl Spacings {
    /// Whether the whole table would have given the same `usual`.
    fn are_as_hoped(&self, rule: Option<Gaps>) -> bool {
        match (rule, self.usual) {
            (Some(Gaps::Ignore), _) => true,
            _ if self.count == 0 => true,
            (Some(Gaps::Break), usual) => usual.is_some() && 2 * self.alike > self.count,
            (None, Some(_)) => 4 * self.alike > 3 * self.count,
            // If three quarters were equal, half would follow an equal one.
            (None, None) => 2 * (self.alike + 1) < self.count,
        }
    }
}

impl Long {
    /// `None` if the table must be read into memory.
    pub fn stream(&self, settings: &Settings, order: usize) -> Result<Option<Counted>> {
        self.check_settings(settings)?;
        if self.id.is_some() && self.id == self.time {
            return Ok(None);
        }
        let (mut items, mut stream, mut is_in_order) =
            (Items::new(Vocabulary::States(None)), Stream::new(order), true);
        let shortest_month = if self.scale()? == Scale::Dates { FOUR_WEEKS } else { f64::INFINITY };
        let outcome = self.read_parts(&mut items, |part| {
            if stream.rows == 0 {
                is_in_order =
                    part.spacings().any(|spacing| spacing < shortest_month) || part.times.is_empty();
                stream.spacings.usual =
                    usual_spacing(part.spacings(), part.spacings().count(), settings.gaps);
            }
            is_in_order = is_in_order && stream.add(&part);
            // An error is the one way to stop the reading.
            if is_in_order { Ok(()) } else { Err(Problem::new("the rows are not in order")) }
        });
        if !is_in_order {
            return Ok(None);
        }
        outcome?;
        let Stream { counter, ids, groups, rows, missing, spacings, .. } = stream;
        if !spacings.are_as_hoped(settings.gaps) || ids.len() == rows || missing == rows {
            return Ok(None);
        }
        let first_gap = (spacings.gaps > 0).then(|| self.look_at(spacings.first_gap as u32, |row| row.line));
        let gaps = first_gap.transpose()?.flatten().map(|line| Note::Gaps { line, count: spacings.gaps });
        let names = items.into_names();
        let notes = gaps.into_iter().chain(notes_on(&names, missing)).collect();
        Counted::checked(counter, rows, [names, groups], notes).map(Some)
    }
}

impl Stream {
    fn new(order: usize) -> Self {
        let (ids, groups, group, spacings) = Default::default();
        Self {
            counter: Counter::new(order),
            ids,
            groups,
            group,
            time: f64::NAN,
            rows: 0,
            missing: 0,
            spacings,
        }
    }

    /// Gives `false` if an id has come back, or a time has not risen.
    fn add(&mut self, part: &Observations) -> bool {
        self.missing += part.states.iter().filter(|&&state| state == State::MISSING).count();
        let mut start = 0;
        part.runs.iter().all(|&(id, length)| {
            let (id, rows, known) = (part.ids.name(id), start..start + length, self.ids.len());
            start += length;
            match self.ids.intern(&id).index() {
                new if new == known => {
                    self.group = group_of(&id).map(|group| self.groups.intern(group)).unwrap_or_default();
                    self.counter.begin(self.group, 1.0);
                    self.time = f64::NAN;
                }
                latest if latest + 1 == known => {}
                _ => return false,
            }
            self.add_run(&part.states[rows.clone()], part.times.get(rows).unwrap_or_default())
        })
    }

    fn add_run(&mut self, states: &[State], times: &[f64]) -> bool {
        let (spacings, mut counted) = (&mut self.spacings, 0);
        for (place, &time) in times.iter().enumerate() {
            let spacing = time - std::mem::replace(&mut self.time, time);
            if spacing <= 0.0 {
                return false;
            } else if spacing.is_nan() {
                continue;
            }
            let before = std::mem::replace(&mut spacings.latest, spacing);
            spacings.alike += usize::from(are_equal(&spacing, &spacings.usual.unwrap_or(before)));
            spacings.count += 1;
            if spacings.usual.is_some_and(|usual| is_gap(spacing, usual)) {
                spacings.first_gap = if spacings.gaps == 0 { self.rows + place } else { spacings.first_gap };
                spacings.gaps += 1;
                self.counter.extend(&states[std::mem::replace(&mut counted, place)..place]);
                self.counter.begin(self.group, 1.0);
            }
        }
        self.counter.extend(&states[counted..]);
        self.rows += states.len();
        true
    }
}
