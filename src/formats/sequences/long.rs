//! A long table: a row for each observation. Rows are ordered by time within each id, and no step joins two ids.

use super::Sequences;
use super::items::Items;
use super::times::{Scale, count_in_months, is_gap, usual_spacing};
use crate::chain::{Names, State};
use crate::formats::table::{Row, Table, headings};
use crate::formats::{ColumnRoles, Note, ReadAs, Reading, Role, Settings};
use crate::problem::{Problem, Result};

pub struct Long {
    pub table: Table,
    pub first_line: usize,
    /// Empty if there is none.
    pub header: Vec<String>,
    pub names: Vec<String>,
    /// If this is the time's column, a sequence begins wherever the time starts again.
    pub id: Option<usize>,
    pub group: Option<usize>,
    pub time: Option<usize>,
    pub state: usize,
}

/// Some rows, in the order of the file.
#[derive(Default)]
pub struct Observations {
    pub states: Vec<State>,
    /// Empty if there are none.
    pub times: Vec<f64>,
    /// Where there are groups, each is its group, a zero byte and the id.
    pub ids: Names,
    /// The id and the number of rows of each run with one id.
    pub runs: Vec<(State, usize)>,
}

pub fn group_of(id: &str) -> Option<&str> {
    id.split_once('\0').map(|(group, _)| group)
}

impl Observations {
    /// The waits within each run.
    pub fn spacings(&self) -> impl Iterator<Item = f64> + Clone {
        let runs = self
            .runs
            .iter()
            .scan(0, |end, &(_, rows)| self.times.get(std::mem::replace(end, *end + rows)..*end));
        runs.flat_map(|times| times.windows(2).map(|pair| pair[1] - pair[0]))
    }

    fn add_run(&mut self, id: State, rows: usize) {
        match self.runs.last_mut() {
            Some((last, length)) if *last == id => *length += rows,
            _ => self.runs.push((id, rows)),
        }
    }

    /// The rows of each id in turn, and where each id's rows end among them.
    pub fn by_id(&self) -> (Vec<u32>, Vec<usize>) {
        let mut ends = vec![0; self.ids.len()];
        self.runs.iter().for_each(|&(id, rows)| ends[id.index()] += rows);
        ends.iter_mut().fold(0, |start, rows| start + std::mem::replace(rows, start));
        let (mut order, mut rows) = (vec![0; self.states.len()], 0..);
        for &(id, length) in &self.runs {
            order[ends[id.index()]..][..length]
                .iter_mut()
                .zip(&mut rows)
                .for_each(|(place, row)| *place = row);
            ends[id.index()] += length;
        }
        (order, ends)
    }
}

impl Long {
    pub fn check_settings(&self, settings: &Settings) -> Result<()> {
        let usable = &["gaps", "read-as", "header"][usize::from(self.time.is_none())..];
        settings.allow_only(usable, &[Role::Id, Role::Time, Role::State, Role::Group], "this long table")
    }

    pub fn read(&self, settings: &Settings, items: &mut Items, sequences: &mut Sequences) -> Result<()> {
        self.check_settings(settings)?;
        let mut all = self.observations(items)?;
        if self.scale()? == Scale::Dates {
            count_in_months(&mut all.times);
        }
        let (mut order, mut ends) = all.by_id();
        let ends_of_ids = ends.clone();
        if self.id == self.time && self.id.is_some() {
            let restarts = (1..order.len())
                .filter(|&place| all.times[order[place] as usize] <= all.times[order[place - 1] as usize]);
            ends.extend(restarts.collect::<Vec<_>>());
            ends.sort_unstable();
            ends.dedup();
        } else if ends.len() == order.len() && ends.len() > 1 && settings.columns.get(Role::Id).is_none() {
            return Err(self.one_row_each());
        }
        let usual = self
            .time
            .map(|_| self.put_in_order(&all.times, &mut order, &ends, settings, &mut sequences.notes))
            .transpose()?
            .flatten();
        let mut gaps = Vec::new();
        sequences.items.reserve(order.len());
        for rows in slices(&order, &ends) {
            let id =
                all.ids.name(State::new(ends_of_ids.partition_point(|&end| end <= sequences.items.len())));
            for (place, &row) in rows.iter().enumerate() {
                if place > 0
                    && usual.is_some_and(|usual| {
                        is_gap(all.times[row as usize] - all.times[rows[place - 1] as usize], usual)
                    })
                {
                    sequences.end_sequence_of(group_of(&id));
                    gaps.push(row);
                }
                sequences.items.push(all.states[row as usize]);
            }
            sequences.end_sequence_of(group_of(&id));
        }
        if let Some(&first) = gaps.iter().min() {
            sequences.notes.extend(
                self.look_at(first, |row| row.line)?.map(|line| Note::Gaps { line, count: gaps.len() }),
            );
        }
        Ok(())
    }

    pub fn scale(&self) -> Result<Scale> {
        let scale = |time: usize| self.look_at(0, |row| Scale::of(&self.names[time], row.cell(time)));
        Ok(self.time.map(scale).transpose()?.flatten().unwrap_or(Scale::Numbers))
    }

    /// Shows `take` the rows a block at a time, in order, with their states numbered as among the `items`.
    pub fn read_parts(
        &self,
        items: &mut Items,
        mut take: impl FnMut(Observations) -> Result<()> + Send,
    ) -> Result<()> {
        let (scale, vocabulary) = (self.scale()?, items.vocabulary);
        let begin = || (Observations::default(), Items::new(vocabulary), String::new());
        let parse = |(part, items, key): &mut (Observations, Items, String), row: &Row| {
            self.add(row, scale, part, items, key)
        };
        self.table.read(self.first_line, begin, parse, |(mut part, own_items, _)| {
            items.merge(&own_items, &mut part.states);
            take(part)
        })
    }

    pub fn observations(&self, items: &mut Items) -> Result<Observations> {
        let mut all = Observations::default();
        self.read_parts(items, |part| {
            Problem::check_limit(
                (all.states.len() + part.states.len()) as u64,
                crate::limits::EDGES,
                "rows",
            )?;
            let ids: Vec<State> = part.ids.iter().map(|id| all.ids.intern(&id)).collect();
            part.runs.into_iter().for_each(|(id, rows)| all.add_run(ids[id.index()], rows));
            all.states.extend(part.states);
            all.times.extend(part.times);
            Ok(())
        })?;
        Ok(all)
    }

    /// Files that were joined end to end repeat their header.
    #[inline]
    fn is_header(&self, row: &Row) -> bool {
        self.header.get(self.state).is_some_and(|name| name == row.cell(self.state))
            && self.header.len() > 1
            && row.names() == self.header
    }

    /// `key` is room to join a group and an id in.
    #[inline]
    fn add(
        &self,
        row: &Row,
        scale: Scale,
        part: &mut Observations,
        items: &mut Items,
        key: &mut String,
    ) -> Result<()> {
        if self.is_header(row) {
            return Ok(());
        }
        if row.cells.len() > self.names.len() && row.width() > self.names.len() {
            let problem = Problem::new(format!(
                "this row has {} cells, and the table has {} columns",
                row.width(),
                self.names.len()
            ));
            return Err(row.blame(
                self.names.len(),
                problem.help("put quotation marks around a cell that holds the separator"),
            ));
        }
        let mut id = match self.id.filter(|_| self.id != self.time) {
            Some(column) if row.cell(column).is_empty() || row.is_missing_mark(column) => {
                return Err(
                    row.blame(column, Problem::new("this row has no id").help("fill it in on every row"))
                );
            }
            column => column.map_or("", |column| row.cell(column)),
        };
        if let Some(group) = self.group {
            key.clear();
            key.extend([row.cell(group), "\0", id]);
            id = key;
        }
        match part.runs.last_mut() {
            Some((latest, rows)) if part.ids.name(*latest) == id => *rows += 1,
            _ => part.runs.push((part.ids.intern(id), 1)),
        }
        part.times.extend(self.time.map(|column| scale.read(row, column)).transpose()?);
        part.states.push(items.in_cell(row, self.state).map_err(|problem| row.blame(self.state, problem))?);
        Ok(())
    }

    /// Sorts each id's rows by time, and gives the usual spacing if there is one.
    pub fn put_in_order(
        &self,
        times: &[f64],
        order: &mut [u32],
        ends: &[usize],
        settings: &Settings,
        notes: &mut Vec<Note>,
    ) -> Result<Option<f64>> {
        let time = |row: &u32| times[*row as usize];
        let (mut start, mut first_step_back) = (0, None);
        for &end in ends {
            let rows = &mut order[std::mem::replace(&mut start, end)..end];
            let Some(back) = rows.windows(2).find(|pair| time(&pair[1]) < time(&pair[0])).map(|pair| pair[1])
            else {
                continue;
            };
            if rows.is_sorted_by_key(|row| -time(row)) {
                rows.reverse();
            } else {
                first_step_back.get_or_insert(back);
                rows.sort_by(|one, other| time(one).total_cmp(&time(other)));
            }
        }
        let pairs = || slices(order, ends).flat_map(|rows| rows.windows(2));
        let (spacings, count) =
            (pairs().map(|pair| time(&pair[1]) - time(&pair[0])), order.len() - ends.len());
        let ties = spacings.clone().filter(|&spacing| spacing == 0.0).count();
        let first_tie = || pairs().find(|pair| time(&pair[0]) == time(&pair[1])).map(|pair| pair[1]);
        let is_regular = || usual_spacing(spacings.clone(), count, None).is_some();
        let is_settled = settings.columns.get(Role::Id).is_some();
        // Without ids, only distinct times that fall into step show that the rows are of one sequence.
        let is_doubtful = match (self.id, first_step_back) {
            (None, None) => ties > 0,
            (None, Some(_)) => ties > 0 || !is_regular(),
            (Some(_), back) => back.is_some() && 10 * ties > count,
        };
        match first_step_back.or_else(|| (ties > 0).then(first_tie)?) {
            Some(row) if is_doubtful && !(is_settled && self.id.is_none()) => {
                return Err(self.restart(row, first_step_back.is_some())?);
            }
            _ => notes.extend((ties > 0).then_some(Note::SameTimes(ties))),
        }
        Ok(usual_spacing(spacings, count, settings.gaps))
    }

    fn restart(&self, place: u32, goes_back: bool) -> Result<Problem> {
        let time = self.time.unwrap_or_default();
        let name = headings::reference(&self.names, time);
        let whose = if self.id.is_some() { "within one id" } else { "and no column says whose each row is" };
        let cause = if goes_back { "starts again" } else { "is the same as in the row before" };
        let mut readings =
            vec![Reading::new("the rows are in order as they stand").column(Role::Time, ColumnRoles::NONE)];
        if goes_back {
            let restarts = Reading::new(format!("a new sequence begins wherever `{name}` starts again"));
            readings = vec![restarts.column(Role::Id, &name).column(Role::Time, &name)];
            readings.extend(self.id.is_none().then(|| {
                Reading::new("one sequence, to be sorted by time").column(Role::Id, ColumnRoles::NONE)
            }));
        }
        let problem = Problem::new(format!("the time {cause} here, {whose}")).readings(readings);
        Ok(self.look_at(place, |row| row.blame(time, problem.clone()))?.unwrap_or(problem))
    }

    fn one_row_each(&self) -> Problem {
        let name = |column: usize| headings::reference(&self.names, column);
        let id = self.id.or(self.group).unwrap_or_default();
        let across =
            |meaning, layout| Reading::new(meaning).read_as(layout).column(Role::State, name(self.state));
        Problem::new(format!("each `{}` has only one row, so no observation follows another", name(id)))
            .readings([
                Reading::new("one sequence down the rows").column(Role::Id, ColumnRoles::NONE),
                across("a sequence a row, with spaces between its items", ReadAs::Lines),
                across("a sequence a row, in which each letter is an item", ReadAs::Letters),
            ])
    }

    /// Something about the observation at a `place` in the order of the file.
    pub fn look_at<T>(&self, place: u32, look: impl Fn(&Row) -> T) -> Result<Option<T>> {
        let mut places = 0..;
        self.table.find(self.first_line, |row| {
            Ok((!self.is_header(row) && places.next() == Some(place)).then(|| look(row)))
        })
    }
}

pub fn slices<'a>(order: &'a [u32], ends: &'a [usize]) -> impl Iterator<Item = &'a [u32]> + Clone {
    [0].iter().chain(ends).zip(ends).map(|(&start, &end)| &order[start..end])
}
