//! Which column of a table of people's lists holds what.

use crate::formats::table::{Head, Row, headings};
use crate::formats::{Role, Settings, looks_numeric};
use crate::problem::{Problem, Result};

/// What the main columns may be called.
const NEEDED: [(Role, &[&str]); 3] = [
    (Role::Id, &["id", "subject", "participant", "sid", "subj"]),
    (Role::List, &["listnum", "list"]),
    (Role::Item, &["item", "word", "entry", "response"]),
];

pub struct Columns {
    pub id: usize,
    /// Without one, each person has one list.
    pub list: Option<usize>,
    /// Several, if each row is a whole list.
    pub items: Vec<usize>,
    pub task: Option<usize>,
    pub time: Option<usize>,
    /// Whether that is the time since the list began, and not since the response before.
    pub is_since_start: bool,
    pub group: Option<usize>,
    /// Of each response in its list.
    pub place: Option<usize>,
    /// Empty if there is none.
    pub header: Vec<String>,
    pub width: usize,
    pub rows_above: usize,
    pub first_line: usize,
}

impl Columns {
    pub fn find(head: &Head, settings: &Settings) -> Result<Self> {
        let roles = [Role::Id, Role::List, Role::Item, Role::ResponseTime, Role::Time, Role::Group];
        settings.allow_only(&["header"], &roles, "people's lists")?;
        let lacks = |row: &Row| NEEDED.iter().filter(|(_, names)| row.column(names).is_none()).count();
        let top = 0..head.rows.len().min(Head::HEADER_ROWS);
        let likeliest =
            head.header_with(&settings.columns).or(top.min_by_key(|&above| lacks(&head.rows[above])));
        let header = likeliest.filter(|_| settings.header != Some(false));
        let first = &head.rows[header.unwrap_or(0)];
        let names = header.map_or_else(
            || vec![String::new(); first.cells.len()],
            |_| first.cells.iter().map(|cell| cell.to_string()).collect(),
        );
        let named = |names: &[&str]| header.and_then(|_| first.column(names));
        let [id, list, item] = NEEDED.map(|(role, usual)| settings.columns.find(role, &names, named(usual)));
        let (id, list) = (id?.ok_or_else(|| lacking(first, Role::Id, "id"))?, list?);
        let items = item?.map_or_else(|| numbered(&names), |item| vec![item]);
        let &first_item = items.first().ok_or_else(|| lacking(first, Role::Item, "item"))?;
        let body = header.map_or(0, |header| head.first_below(header, &[id, first_item]));
        // A column with nothing in it is as good as none.
        let is_filled = |&column: &usize| {
            !head.is_complete || head.rows[body..].iter().any(|row| !row.cell(column).is_empty())
        };
        let filled = |name: &str| named(&[name]).filter(is_filled);
        let of_responses = |name: &str| filled(name).filter(|_| items.len() == 1);
        let is_numbers =
            |&column: &usize| head.rows[body..].iter().any(|row| looks_numeric(row.cell(column)));
        let since_start =
            settings.columns.find(Role::Time, &names, of_responses("time").filter(is_numbers))?;
        let usual = of_responses("rt")
            .filter(|_| settings.columns.get(Role::Time).is_none() || since_start.is_none());
        let since_last = settings.columns.find(Role::ResponseTime, &names, usual)?;
        Ok(Self {
            id,
            list,
            task: filled("category"),
            time: since_last.or(since_start),
            is_since_start: since_last.is_none(),
            group: settings.columns.find(Role::Group, &names, filled("group"))?,
            place: of_responses("itemnum"),
            items,
            width: names.len(),
            header: header.map(|_| names).unwrap_or_default(),
            rows_above: body.saturating_sub(1),
            first_line: body.checked_sub(1).map_or(first.line, |above| head.rows[above].line + 1),
        })
    }
}

/// The columns of a row that is a whole list: `Response_01`, `Response_02` and so on, in the order of their numbers.
fn numbered(names: &[String]) -> Vec<usize> {
    let number =
        |name: &String| name.replace(|letter: char| !letter.is_ascii_digit(), "").parse::<u64>().ok();
    let mut columns = Vec::from_iter(
        names
            .iter()
            .enumerate()
            .filter_map(|(column, name)| Some((headings::stem(name), number(name)?, column))),
    );
    columns.sort();
    let families = Vec::from_iter(columns.chunk_by(|a, b| a.0 == b.0).filter(|family| family.len() > 1));
    let named = families.iter().find(|family| NEEDED[2].1.contains(&family[0].0.as_str()));
    named
        .or(families.first().filter(|_| families.len() == 1))
        .map_or_else(Vec::new, |family| family.iter().map(|entry| entry.2).collect())
}

fn lacking(header: &Row, role: Role, name: &str) -> Problem {
    let help = "begin with the header `id,listnum,item`, or say which it is with {}";
    let problem = Problem::new(format!("no column is called `{name}`"));
    header.blame_all(problem.advise(help, "columns", format!("{}=NAME", role.name())))
}
