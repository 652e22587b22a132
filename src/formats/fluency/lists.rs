//! People's lists: a row for each response, under a header of `id,listnum,item` and perhaps
//! `category`, `rt` and `group`, in any order and among any others.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use super::columns::Columns;
use super::labels::{Labels, are_same};
use super::{Cases, Remark};
use crate::formats::table::{Row, Table, headings};
use crate::formats::{Input, Note, Settings, looks_numeric};
use crate::models::memory::{List, Person, Response, Spelling, cleaned};
use crate::problem::{Problem, Result};

/// What R, pandas, spreadsheets, SPSS and people write for a number that is missing.
const NO_NUMBER: [&str; 9] = ["", "na", "n/a", "#n/a", "nan", "null", "none", ".", "-"];

/// Which lists to read.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Everyone, if there are none.
    pub ids: Vec<String>,
    /// A value of `category`. It is needed where there are several.
    pub task: Option<String>,
}

/// People and their lists, each in the order of first appearance. There is at least one of each.
pub fn read_lists(
    input: &Input,
    settings: &Settings,
    selection: &Selection,
    spelling: &Spelling,
    notes: &mut Vec<Note>,
) -> Result<Vec<Person>> {
    let mut read = || {
        let (input, settings) = input.prepared(settings)?;
        let mut table = Table::open(&input)?;
        notes.extend(
            (settings == Settings::default() && table.drop_row_numbers(3)?).then_some(Note::RowNumbers),
        );
        let columns = Columns::find(&table.head()?, &settings)?;
        notes.extend(table.title_note(columns.rows_above).into_iter().chain(table.comment_note()));
        let mut reader = Reader::default();
        table.for_each(columns.first_line, |row| match reader.selected_id(row, &columns, selection)? {
            Some(id) => reader.add(&id, row, &columns, spelling),
            None => Ok(()),
        })?;
        reader.check(selection)?;
        let mut people = reader.finish(notes);
        people.iter_mut().filter(|_| columns.is_since_start).try_for_each(take_differences)?;
        Ok(people)
    };
    read().map_err(|problem: Problem| problem.in_file(input.name()))
}

/// Turns times since the start of each list into times since the response before.
fn take_differences(Person { id, lists, .. }: &mut Person) -> Result<()> {
    for List { label, responses } in lists {
        let mut before = None;
        for response in responses {
            response.time = response
                .time
                .zip(std::mem::replace(&mut before, response.time))
                .map(|(now, before)| now - before);
            if response.time.is_some_and(|time| time < 0.0) {
                let problem = format!(
                    "in list {label} of `{id}`, the time falls at `{}`, so it is not the time since the start",
                    response.item
                );
                let help =
                    "if it is the time since the response before, add {}; to leave it out, say time=none";
                return Err(Problem::new(problem).advise(help, "columns", "rt=time"));
            }
        }
    }
    Ok(())
}

#[derive(Default)]
struct Reader {
    /// Everyone in the file, and the tasks of those who are selected.
    ids: Labels,
    tasks: Labels,
    groups: Labels,
    people: Vec<Person>,
    /// For each id, its places among `people`: one for each of its groups, the latest last.
    namesakes: HashMap<String, Vec<usize>>,
    /// For a person and a label, the list's place among theirs, and whether it has been interrupted.
    lists: HashMap<(usize, String), (usize, bool)>,
    latest: Option<(usize, usize)>,
    cleaned: Cases,
    corrected: Cases,
    skipped: Cases,
    scattered: Cases,
    shared: Cases,
    totals: Cases,
    /// For a person and one of their lists, the `itemnum` of each response.
    places: BTreeMap<(usize, usize), Vec<f64>>,
}

impl Reader {
    /// Whose row this is, if it is to be read.
    fn selected_id(&mut self, row: &Row, columns: &Columns, selection: &Selection) -> Result<Option<String>> {
        if row.width() > columns.width {
            let problem =
                Problem::new(format!("this row has {} cells, and the header {}", row.width(), columns.width));
            return Err(row.blame(
                columns.width,
                problem.help("put quotation marks around a cell that holds the separator"),
            ));
        }
        // Files that were joined end to end repeat their header.
        if row.cells == columns.header {
            return Ok(None);
        }
        let item = row.cell(columns.items[0]);
        if (item.is_empty() || looks_numeric(item))
            && [0, columns.id].iter().any(|&column| headings::is_total(row.cell(column)))
        {
            self.totals.add(|| row.line.to_string());
            return Ok(None);
        }
        let id = self.ids.usual(required(row, columns.id, "id")?).to_owned();
        if !selection.ids.is_empty() && !selection.ids.iter().any(|wanted| are_same(wanted, &id)) {
            return Ok(None);
        }
        let Some(column) = columns.task else { return Ok(Some(id)) };
        let task = self.tasks.usual(required(row, column, "category")?);
        Ok(selection.task.as_ref().is_none_or(|wanted| are_same(wanted, task)).then_some(id))
    }

    fn add(&mut self, id: &str, row: &Row, columns: &Columns, spelling: &Spelling) -> Result<()> {
        let group = columns.group.map(|column| row.name(column)).filter(|group| !matches!(*group, "" | "NA"));
        let group = group.map(|group| self.groups.usual(group).to_owned());
        let person = self.person(id, group.as_deref());
        let is_whole_list = columns.items.len() > 1;
        let own_label = (if is_whole_list { self.people[person].lists.len() + 1 } else { 1 }).to_string();
        let label = columns.list.map_or(Ok(&*own_label), |column| required(row, column, "listnum"))?;
        // pandas writes whole numbers so, in a column that once had a gap.
        let list = self.list(person, label.strip_suffix(".0").unwrap_or(label));
        // A short list in a row of its own is padded.
        let mut filled =
            columns.items.iter().filter(|&&column| !is_whole_list || !matches!(row.name(column), "" | "NA"));
        filled.try_for_each(|&column| {
            self.add_response(row.name(column), (person, list), row, columns, spelling)
        })
    }

    fn add_response(
        &mut self,
        written: &str,
        (person, list): (usize, usize),
        row: &Row,
        columns: &Columns,
        spelling: &Spelling,
    ) -> Result<()> {
        let plain = cleaned(written);
        if plain.is_empty() || matches!(written, "NA" | "N/A" | "#N/A") {
            self.skipped.add(|| row.line.to_string());
            return Ok(());
        }
        let item = spelling.corrected(&plain).to_owned();
        if plain != written {
            self.cleaned.add(|| format!("`{written}` → `{plain}`"));
        }
        if item != plain {
            self.corrected.add(|| format!("`{plain}` → `{item}`"));
        }
        let has_time =
            |&column: &usize| !NO_NUMBER.iter().any(|mark| row.cell(column).eq_ignore_ascii_case(mark));
        let time = columns.time.filter(has_time).map(|column| row.number::<f64>(column)).transpose()?;
        self.people[person].lists[list].responses.push(Response { item, time: time.map(|time| time.value) });
        if let Some(column) = columns.place {
            self.places.entry((person, list)).or_default().push(row.number::<f64>(column)?.value);
        }
        Ok(())
    }

    /// A row with no group belongs with the id's latest, since a group is often written only once.
    fn person(&mut self, id: &str, group: Option<&str>) -> usize {
        let namesakes = self.namesakes.entry_ref(id).or_default();
        let fits = |own: Option<&str>| group.is_none() || own.is_none() || own == group;
        let person = match namesakes.iter().rposition(|&person| fits(self.people[person].group.as_deref())) {
            Some(found) => namesakes.remove(found),
            None => {
                if namesakes.len() == 1 {
                    self.shared.add(|| format!("`{id}`"));
                }
                self.people.push(Person { id: id.to_owned(), ..Person::default() });
                self.people.len() - 1
            }
        };
        namesakes.push(person);
        let own = &mut self.people[person].group;
        *own = own.take().or_else(|| group.map(str::to_owned));
        person
    }

    fn list(&mut self, person: usize, label: &str) -> usize {
        let Person { id, lists, .. } = &mut self.people[person];
        let (list, is_scattered) =
            self.lists.entry((person, label.to_owned())).or_insert((lists.len(), false));
        if *list == lists.len() {
            lists.push(List { label: label.to_owned(), responses: Vec::new() });
        } else if self.latest != Some((person, *list)) && !std::mem::replace(is_scattered, true) {
            self.scattered.add(|| format!("`{id}`, `{label}`"));
        }
        self.latest = Some((person, *list));
        *list
    }

    fn check(&self, selection: &Selection) -> Result<()> {
        if self.ids.all().is_empty() {
            return Err(Problem::new("the file has no responses"));
        }
        if let Some(id) =
            selection.ids.iter().find(|id| !self.ids.all().iter().any(|known| are_same(known, id)))
        {
            return Err(Problem::unknown("person", id, self.ids.all().iter()));
        }
        let Some(task) = &selection.task else {
            let some: Vec<_> = self.tasks.all().iter().take(12).cloned().collect();
            let problem =
                Problem::new(format!("the `category` column names {} tasks", self.tasks.all().len()));
            let problem = problem.advise(&format!("choose one with {{}}: {}", some.join(", ")), "task", "");
            return if some.len() > 1 { Err(problem) } else { Ok(()) };
        };
        if self.tasks.all().is_empty() {
            return Err(Problem::new("there is no `category` column to choose a task by").advise(
                "leave out {}",
                "task",
                "",
            ));
        }
        if self.people.is_empty() {
            return Err(Problem::unknown("task", task, self.tasks.all().iter()));
        }
        match selection.ids.iter().find(|&id| self.people.iter().all(|person| !are_same(&person.id, id))) {
            Some(id) => Err(Problem::new(format!("`{id}` has no list in the task `{task}`"))),
            None => Ok(()),
        }
    }

    /// Puts the responses of each list in the order of their `itemnum`.
    fn reorder(&mut self) -> Cases {
        let mut reordered = Cases::default();
        for (&(person, list), places) in self.places.iter().filter(|(_, places)| !places.is_sorted()) {
            let Person { id, lists, .. } = &mut self.people[person];
            let List { label, responses } = &mut lists[list];
            let mut placed: Vec<(&f64, Response)> = places.iter().zip(responses.drain(..)).collect();
            placed.sort_by(|one, other| one.0.total_cmp(other.0));
            responses.extend(placed.into_iter().map(|(_, response)| response));
            reordered.add(|| format!("`{id}`, `{label}`"));
        }
        reordered
    }

    fn finish(mut self, notes: &mut Vec<Note>) -> Vec<Person> {
        let found = [
            self.reorder().note(Remark::Reordered),
            self.totals.note(Remark::Total),
            self.ids.note(),
            self.tasks.note(),
            self.groups.note(),
            self.cleaned.note(Remark::Cleaned),
            self.corrected.note(Remark::Corrected),
            self.skipped.note(Remark::NoItem),
            self.scattered.note(Remark::Scattered),
            self.shared.note(Remark::SharedId),
        ];
        notes.extend(found.into_iter().flatten());
        self.people
    }
}

fn required<'a>(row: &'a Row, column: usize, heading: &str) -> Result<&'a str> {
    match row.name(column) {
        "" => Err(row
            .blame_all(Problem::new(format!("this row has no `{heading}`")).help("fill it in on every row"))),
        name => Ok(name),
    }
}
