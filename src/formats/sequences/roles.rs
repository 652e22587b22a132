//! What each column of a table of observations holds, and so whether the table is long or wide.

use std::collections::HashSet;
use std::ops::Range;

use super::Vocabulary;
use super::layout::Layout;
use super::lines::{Cut, Kind, Lines, has_arrow, split_mark};
use super::long::Long;
use super::times::is_date;
use crate::formats::choosing::find_column;
use crate::formats::table::{Head, Row, Table, headings};
use crate::formats::{ColumnRoles, ReadAs, Reading, Role, Settings, is_missing_mark, looks_numeric};
use crate::problem::{Problem, Result};

const MOST_SUGGESTIONS: usize = 6;

/// The columns of a table, as its first rows show them.
pub struct Columns<'a> {
    /// Their numbers, where there is no header.
    names: Vec<String>,
    header: Option<&'a Row<'a>>,
    rows: &'a [Row<'a>],
    is_complete: bool,
    settings: &'a Settings,
    vocabulary: Vocabulary<'a>,
}

pub fn choose(table: &Table, columns: &Columns) -> Result<Layout> {
    let Some(first) = columns.rows.first() else { return Err(Problem::new("the file has no sequences")) };
    let settings = columns.settings;
    let range = match settings.read_as {
        Some(ReadAs::Long) => None,
        Some(_) => Some(columns.given_range()?.unwrap_or(columns.labels().max(1)..usize::MAX)),
        None if settings.columns.get(Role::State).is_some_and(|state| state.contains("..")) => {
            columns.given_range()?
        }
        None => columns.wide_range().filter(|_| settings.columns.get(Role::State).is_none()),
    };
    let Some(range) = range else { return columns.long(table).map(Layout::Long) };
    settings.allow_only(&["read-as", "header"], &[Role::Id, Role::Group, Role::State], "a wide table")?;
    let certain = range.clone().take(2).find_map(|column| columns.certain_cut(column));
    let cut = match settings.read_as {
        Some(ReadAs::Letters) => Cut::Letters,
        Some(ReadAs::Lines) => {
            certain.or(split_mark(columns.values(range.start)).map(Cut::Mark)).unwrap_or(Cut::Words)
        }
        _ => certain.unwrap_or(Cut::Whole),
    };
    let kind = if settings.read_as == Some(ReadAs::Column) {
        Kind::Down { counts_blank_lines: false }
    } else {
        Kind::Wide
    };
    let range = if kind == Kind::Wide { range } else { range.start..range.start + 1 };
    let is_group =
        |column: &usize| kind == Kind::Wide && !range.contains(column) && columns.is_group(*column);
    let group = (0..columns.names.len()).find(is_group);
    Ok(Layout::Lines(Lines {
        table: table.clone(),
        first_line: first.line,
        columns: range,
        cut,
        kind,
        group,
    }))
}

/// Whether several names differ only in their numbers, as `t1, t2, t3` and `2019, 2020` do.
pub fn is_series(names: &[String]) -> bool {
    let is_numbered = |name: &String| name.contains(|letter: char| letter.is_ascii_digit());
    names.len() > 1
        && names.iter().all(|name| is_numbered(name) && headings::stem(name) == headings::stem(&names[0]))
}

/// Whether such names count times, as R's `V1, V2` may. `person1, person2` would count sequences.
pub fn is_series_of_times(names: &[String]) -> bool {
    let stem = names.last().map(|name| headings::stem(name)).unwrap_or_default();
    let counts = |first: usize| names.iter().zip(first..).all(|(name, number)| name.parse() == Ok(number));
    let is_of_times =
        headings::is_time(&stem) || ["v", "x", "day", "week", "month", "state"].contains(&&*stem);
    (is_of_times && (is_series(names) || is_series(&names[1..]))) || (names.len() > 1 && counts(0))
}

impl<'a> Columns<'a> {
    pub fn new(
        head: &'a Head<'a>,
        header: Option<usize>,
        settings: &'a Settings,
        vocabulary: Vocabulary<'a>,
    ) -> Self {
        let widest = head.rows.iter().map(Row::width).max().unwrap_or(0);
        let names = header.map_or_else(
            || (1..=widest).map(|number| number.to_string()).collect(),
            |header| head.rows[header].names(),
        );
        let first = header.map_or(0, |header| head.first_below(header, &Vec::from_iter(0..names.len())));
        let (header, rows) = (header.map(|header| &head.rows[header]), &head.rows[first..]);
        Self { names, header, rows, is_complete: head.is_complete, settings, vocabulary }
    }

    fn values(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        self.rows.iter().map(move |row| row.cell(column))
    }

    fn distinct(&self, columns: &[usize]) -> usize {
        let key = |row: &'a Row| columns.iter().map(|&column| row.cell(column)).collect::<Vec<_>>();
        self.rows.iter().map(key).collect::<HashSet<_>>().len()
    }

    /// How a column is cut, if each of its cells is plainly a whole sequence.
    fn certain_cut(&self, column: usize) -> Option<Cut> {
        let is_list = |cell: &str| cell.starts_with('[') && cell.ends_with(']');
        let are_lists =
            self.values(column).all(is_list) && self.values(column).any(|cell| cell.matches(',').count() > 1);
        are_lists.then_some(Cut::List).or(self.values(column).any(has_arrow).then_some(Cut::Arrows))
    }

    /// Whether each cell of a column might be a whole sequence, such as `A-B-A`.
    fn may_be_joined(&self, column: usize) -> bool {
        let is_chosen = self.settings.read_as == Some(ReadAs::Long) || self.is_time(column);
        !is_chosen
            && split_mark(self.values(column)).is_some()
            && !(0..self.names.len()).any(|other| self.is_time(other))
    }

    fn is_given(&self, column: usize, role: Role) -> bool {
        self.settings.columns.find(role, &self.names, None).is_ok_and(|given| given == Some(column))
    }

    fn is_id(&self, column: usize) -> bool {
        headings::is_id(&self.names[column]) || self.is_given(column, Role::Id)
    }

    fn is_time(&self, column: usize) -> bool {
        let mut values = self.values(column).filter(|value| !value.is_empty()).peekable();
        headings::is_time(&self.names[column]) || (values.peek().is_some() && values.all(is_date))
    }

    fn is_group(&self, column: usize) -> bool {
        headings::plain(&self.names[column]) == "group" || self.is_given(column, Role::Group)
    }

    /// How many columns on the left say whose row it is.
    fn labels(&self) -> usize {
        let is_label =
            |&column: &usize| self.names[column].is_empty() || self.is_id(column) || self.is_group(column);
        (0..self.names.len()).take_while(is_label).count()
    }

    /// The user's `state=FIRST..LAST`, or a single column.
    fn given_range(&self) -> Result<Option<Range<usize>>> {
        let Some(given) = self.settings.columns.get(Role::State) else { return Ok(None) };
        let (first, last) = given.split_once("..").unwrap_or((given, given));
        Ok(Some(find_column(first, &self.names)?..find_column(last, &self.names)? + 1))
    }

    /// The columns of each row's sequence, if the table is wide: after the labels, their names are a series;
    /// or each row has an id of its own, and neighbouring columns hold the same items.
    fn wide_range(&self) -> Option<Range<usize>> {
        let (labels, all) = (self.labels(), self.names.len());
        let has_own_ids = |ids: usize| self.distinct(&Vec::from_iter(0..ids)) == self.rows.len();
        let shares_items = |column: usize| {
            let before: HashSet<&str> = self.values(column - 1).collect();
            let mut own = self
                .values(column)
                .filter(|item| !item.is_empty() && !is_missing_mark(item) && *item != "%")
                .peekable();
            let is_alike = own.peek().is_none() || own.any(|item| before.contains(item));
            is_alike && !is_series(&self.names[column - 1..=column])
        };
        let start = match &self.names[labels..] {
            _ if self.header.is_none() || (0..all).any(|column| self.is_time(column)) => None,
            [_] => self.certain_cut(labels).map(|_| labels),
            rest if is_series(rest) => (labels > 0 || is_series_of_times(rest)).then_some(labels),
            [_, rest @ ..] if labels == 0 && is_series(rest) && has_own_ids(1) => Some(1),
            [_, _, ..] if labels > 0 && has_own_ids(labels) && (labels + 1..all).all(shares_items) => {
                Some(labels)
            }
            _ => None,
        };
        start.map(|start| start..usize::MAX)
    }

    /// A table is long if, after one id, one time and a group, one column is left for the state.
    fn long(&self, table: &Table) -> Result<Long> {
        let given = |role| self.settings.columns.find(role, &self.names, None);
        let taken: Vec<usize> = [Role::Id, Role::Time, Role::State, Role::Group]
            .into_iter()
            .map(given)
            .collect::<Result<Vec<_>>>()?
            .into_iter()
            .flatten()
            .collect();
        let free = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
            (0..self.names.len()).filter(|&column| !taken.contains(&column) && test(column)).collect()
        };
        let choices = |role, test: &dyn Fn(usize) -> bool| -> Result<Vec<usize>> {
            Ok(if self.settings.columns.get(role).is_some() {
                given(role)?.into_iter().collect()
            } else {
                free(test)
            })
        };
        let (ids, times) = (
            choices(Role::Id, &|column| self.is_id(column))?,
            choices(Role::Time, &|column| self.is_time(column))?,
        );
        let group = choices(Role::Group, &|column| self.is_group(column))?.first().copied();
        let is_filled = |column| self.values(column).any(|value| !value.is_empty()) || !self.is_complete;
        let is_unnamed =
            |column: usize| self.names[column].is_empty() || self.names[column].starts_with("Unnamed: ");
        let left = free(&|column| {
            !(self.is_id(column) || self.is_time(column) || self.is_group(column) || is_unnamed(column))
                && is_filled(column)
        });
        let states = self
            .settings
            .columns
            .get(Role::State)
            .map_or_else(|| Ok(self.walked(left.clone())), |_| given(Role::State).map(Vec::from_iter))?;
        let may_lack_id = self.settings.columns.get(Role::Id).is_none()
            && ids.is_empty()
            && left
                .iter()
                .any(|&column| !states.contains(&column) && self.could_be_id(column, times.first().copied()));
        match (&ids[..], &times[..], &states[..]) {
            (_, _, &[state]) if self.may_be_joined(state) => Err(self.joined(ids.first().copied(), state)),
            ([] | [_], [] | [_], &[state]) if !may_lack_id && self.certain_cut(state).is_none() => Ok(Long {
                table: table.clone(),
                first_line: self.rows[0].line,
                header: self.header.map(Row::names).unwrap_or_default(),
                names: self.names.clone(),
                id: ids.first().copied(),
                group,
                time: times.first().copied(),
                state,
            }),
            _ => Err(self.ambiguity(&ids, &times, &states, &left, table.is_cut_at_blanks())),
        }
    }

    /// `walk` writes both a hidden model's states and what they emit.
    fn walked(&self, mut left: Vec<usize>) -> Vec<usize> {
        if left.iter().map(|&column| &*self.names[column]).eq(["state", "observation"]) {
            left.retain(|&column| self.names[column] == self.vocabulary.words().1);
        }
        left
    }

    /// Whether a column's values repeat, and either stand together or tell apart rows of the same time.
    fn could_be_id(&self, column: usize, time: Option<usize>) -> bool {
        let (count, rows) = (self.distinct(&[column]), self.rows.len());
        let runs = self.rows.chunk_by(|row, next| row.cell(column) == next.cell(column)).count();
        let tells_apart =
            time.is_some_and(|time| self.distinct(&[time]) < rows && self.distinct(&[column, time]) == rows);
        count < rows && (count > 1 || !self.is_complete) && (runs == count || tells_apart)
    }

    /// Offers each state with the ids and times that could go with it, so that no advice joins two people.
    fn ambiguity(
        &self,
        ids: &[usize],
        times: &[usize],
        states: &[usize],
        left: &[usize],
        is_spaced: bool,
    ) -> Problem {
        let mut readings = Vec::new();
        let states = if states.is_empty() { ids } else { states };
        for &state in states.iter().rev().take(MOST_SUGGESTIONS) {
            let others =
                || left.iter().copied().filter(move |&column| column != state).take(MOST_SUGGESTIONS);
            let is_numbers = |&column: &usize| self.values(column).all(looks_numeric);
            let own_times: Vec<usize> =
                if times.is_empty() { others().filter(is_numbers).collect() } else { times.to_vec() };
            let named_ids: Vec<usize> = ids.iter().copied().filter(|&id| id != state).collect();
            let mut fits: Vec<[Option<usize>; 2]> = Vec::new();
            for time in own_times.into_iter().map(Some).chain(times.is_empty().then_some(None)) {
                let could_be =
                    |&id: &usize| Some(id) != time && (!named_ids.is_empty() || self.could_be_id(id, time));
                let own_ids: Vec<usize> =
                    if named_ids.is_empty() { others().collect() } else { named_ids.clone() };
                let own_ids: Vec<Option<usize>> = own_ids.into_iter().filter(could_be).map(Some).collect();
                let orders = |id: &Option<usize>| {
                    time.is_none_or(|time| {
                        !times.is_empty()
                            || self.distinct(&Vec::from_iter(id.iter().copied().chain([time])))
                                == self.rows.len()
                    })
                };
                fits.extend(
                    if own_ids.is_empty() { vec![None] } else { own_ids }
                        .into_iter()
                        .filter(orders)
                        .map(|id| [id, time]),
                );
            }
            let most = fits.iter().map(|fit| fit.iter().flatten().count()).max();
            fits.retain(|fit| Some(fit.iter().flatten().count()) == most);
            readings.extend(fits.into_iter().map(|[id, time]| {
                (id.is_none() as u8 + time.is_none() as u8, self.long_reading(id, time, state))
            }));
        }
        readings.sort_by_key(|&(lacking, _)| lacking);
        let readings = readings.into_iter().map(|(_, reading)| reading).take(MOST_SUGGESTIONS);
        let problem = Problem::new("it is not clear which of these columns hold the states").advise(
            "any column can be given a role: {}",
            "columns",
            "id=NAME,time=NAME,state=NAME",
        );
        self.header
            .unwrap_or(&self.rows[0])
            .blame_all(problem)
            .readings(readings.chain(self.other_readings(is_spaced)))
    }

    fn joined(&self, id: Option<usize>, state: usize) -> Problem {
        let across = Reading::new("a sequence in each cell").read_as(ReadAs::Lines);
        let across = across.column(Role::State, headings::reference(&self.names, state));
        let problem = Problem::new("each cell of this column may be one item, or a sequence of them");
        self.rows[0].blame(state, problem).readings([
            across.header(self.header.is_none().then_some(false)),
            self.long_reading(id, None, state).read_as(ReadAs::Long),
        ])
    }

    fn long_reading(&self, id: Option<usize>, time: Option<usize>, state: usize) -> Reading {
        let called = |column: usize| {
            if self.header.is_some() {
                format!("`{}`", self.names[column])
            } else {
                format!("column {}", column + 1)
            }
        };
        let each = id.map(|id| format!(" for each {}", called(id))).unwrap_or_default();
        let order = time.map_or("the rows".to_owned(), called);
        let mut reading =
            Reading::new(format!("a sequence of {}{each}, in the order of {order}", called(state)));
        for (role, column) in [(Role::Id, id), (Role::Time, time), (Role::State, Some(state))] {
            reading = reading.column(
                role,
                column
                    .map_or(ColumnRoles::NONE.to_owned(), |column| headings::reference(&self.names, column)),
            );
        }
        reading.header(self.header.is_none().then_some(false))
    }

    /// The readings other than a long table. Where a table `is_spaced`, the spaces may be inside names.
    fn other_readings(&self, is_spaced: bool) -> impl Iterator<Item = Reading> {
        let (header, last) = (self.header.is_some(), self.names.len() - 1);
        let first = (1..last)
            .find(|&first| header && is_series(&self.names[first..]))
            .unwrap_or(self.labels().max(1).min(last));
        let range = format!(
            "{}..{}",
            headings::reference(&self.names, first),
            headings::reference(&self.names, last)
        );
        let wide = Reading::new(format!("a sequence a row, from column {} on", first + 1))
            .read_as(ReadAs::Wide)
            .header(header);
        let wide = if header { wide.column(Role::State, range) } else { wide };
        let lines = Reading::new("a sequence a row, in which every cell is an item")
            .read_as(ReadAs::Lines)
            .header(header);
        let are_free = self.settings.columns.0.is_empty() && self.settings.read_as.is_none();
        let column = Reading::new("one sequence, in which each line is an item").read_as(ReadAs::Column);
        let pairs = Reading::new("a step a row, from the first column to the second").read_as(ReadAs::Pairs);
        let fits =
            [(is_spaced, column), (last == 1, pairs.header(header)), (first < last, wide), (true, lines)];
        fits.into_iter().filter_map(move |(fits, reading)| (fits && are_free).then_some(reading))
    }
}
