//! Which column of a table of people's lists holds what.

use crate::formats::table::{Head, Row};
use crate::formats::{Role, Settings};
use crate::problem::{Problem, Result};

/// The columns that every such table has, and what each may be called. The first name is the usual one.
const NEEDED: [(Role, &[&str]); 3] = [
    (Role::Id, &["id", "subject", "participant"]),
    (Role::List, &["listnum", "list"]),
    (Role::Item, &["item", "word"]),
];

pub struct Columns {
    pub id: usize,
    /// Without one, each person has one list.
    pub list: Option<usize>,
    pub item: usize,
    pub task: Option<usize>,
    pub time: Option<usize>,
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
        let roles = [Role::Id, Role::List, Role::Item, Role::ResponseTime, Role::Group];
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
        let needed =
            |(role, usual): (Role, &[&str])| match settings.columns.find(role, &names, named(usual))? {
                None if role != Role::List || settings.columns.get(role).is_none() => {
                    Err(lacking(first, role, usual[0]))
                }
                column => Ok(column),
            };
        let [id, list, item] = NEEDED.map(needed);
        let (id, list, item) = (id?.unwrap_or_default(), list?, item?.unwrap_or_default());
        let body = header.map_or(0, |header| head.first_below(header, &[id, item]));
        // A column with nothing in it is as good as none.
        let is_filled = |&column: &usize| {
            !head.is_complete || head.rows[body..].iter().any(|row| !row.cell(column).is_empty())
        };
        let filled = |name: &str| named(&[name]).filter(is_filled);
        Ok(Self {
            id,
            list,
            item,
            task: filled("category"),
            time: settings.columns.find(Role::ResponseTime, &names, filled("rt"))?,
            group: settings.columns.find(Role::Group, &names, filled("group"))?,
            place: filled("itemnum"),
            width: names.len(),
            header: header.map(|_| names).unwrap_or_default(),
            rows_above: body.saturating_sub(1),
            first_line: body.checked_sub(1).map_or(first.line, |above| head.rows[above].line + 1),
        })
    }
}

fn lacking(header: &Row, role: Role, name: &str) -> Problem {
    let help = "begin with the header `id,listnum,item`, or say which it is with {}";
    let problem = Problem::new(format!("no column is called `{name}`"));
    header.blame_all(problem.advise(help, "columns", format!("{}=NAME", role.name())))
}
