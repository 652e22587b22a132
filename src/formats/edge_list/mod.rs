//! Edge lists, as SNAP, KONECT, Gephi and networkx write them.

mod attributes;
mod columns;
mod part;

pub(super) use self::columns::{Columns, named_header};
use self::part::Part;
use super::matrix::Shape;
use super::table::{Head, Row, Table, headings};
use super::{Data, Edges, Literal, Note, ReadOptions, Role, Settings, Spellings, weights};
use crate::chain::Scalar;
use crate::problem::{Problem, Result};

/// What the comments above the edges say.
#[derive(Default)]
struct Preamble {
    directed: Option<bool>,
    is_konect: bool,
    /// The two columns number their nodes separately.
    is_bipartite: bool,
}

impl Preamble {
    fn of(text: &str) -> Self {
        let first = text.trim_start().lines().next().unwrap_or_default().to_lowercase();
        let words: Vec<&str> =
            first.split([' ', '\t', ':']).filter(|word| !word.is_empty()).take(3).collect();
        match words[..] {
            ["%", kind @ ("sym" | "asym" | "bip"), ..] => {
                Self { directed: Some(kind == "asym"), is_konect: true, is_bipartite: kind == "bip" }
            }
            ["#", kind @ ("directed" | "undirected"), "graph"] => {
                Self { directed: Some(kind == "directed"), ..Self::default() }
            }
            _ => Self::default(),
        }
    }
}

/// Whether something other than its shape says that a table is an edge list.
pub(super) fn is_announced(table: &Table, head: &Head, settings: &Settings) -> Result<bool> {
    // Above a square, `V1,V2,V3` names the columns of a matrix.
    let is_certain = |header: usize| {
        let names = head.rows[header].names();
        let is_sure = headings::ends(&names).is_some_and(|(_, is_certain)| is_certain);
        is_sure || !Shape::of(head, Some(true), false).fits(head)
    };
    Ok(Preamble::of(table.opening()?).is_konect
        || !settings.columns.0.is_empty()
        || named_header(head, settings).is_some_and(is_certain))
}

/// How to read each row.
struct Plan<'a> {
    columns: &'a Columns,
    preamble: &'a Preamble,
    /// A place among the attributes.
    weight: Option<usize>,
    /// For each end, whether its whole numbers are written with `.0` and the other's are not, as pandas
    /// writes a column that once had a gap.
    has_point_zero: [bool; 2],
    /// Among codes such as `EU` and `AS`, `NA` is one too.
    has_codes: bool,
}

impl<'a> Plan<'a> {
    fn new(head: &Head, columns: &'a Columns, preamble: &'a Preamble, weight: Option<usize>) -> Self {
        let body = || head.rows.iter().filter(|row| row.line >= columns.first_line);
        let all =
            |side: usize, test: &dyn Fn(&str) -> bool| body().all(|row| test(row.cell(columns.ends[side])));
        let is_whole = |name: &str| name.parse::<i64>().is_ok();
        let has_point_zero = [0, 1].map(|side| {
            all(side, &|name| name.strip_suffix(".0").is_some_and(is_whole)) && all(1 - side, &is_whole)
        });
        let is_code = |name: &str| name.len() == 2 && name.bytes().all(|byte| byte.is_ascii_uppercase());
        Self { columns, preamble, weight, has_point_zero, has_codes: all(0, &is_code) && all(1, &is_code) }
    }

    /// A number, or one of networkx's attributes.
    #[inline]
    fn weight<W: Scalar>(&self, row: &Row) -> Result<Option<Literal<W>>> {
        let Some(place) = self.weight else { return Ok(None) };
        if !self.columns.has_dictionaries {
            let advise = |problem: Problem| match row.cell(place).starts_with(char::is_alphabetic) {
                true => problem.advise("if this column holds no weights, add {}", "columns", "weight=none"),
                false => problem,
            };
            return (!row.cell(place).is_empty()).then(|| row.number(place).map_err(advise)).transpose();
        }
        let key = &self.columns.attributes[place].name;
        let entry = attributes::entries(row.cell(2)).find(|entry| entry.0 == key).map(|entry| entry.1);
        let bare = Some(row.cell(2)).filter(|cell| !cell.is_empty() && !cell.starts_with('{'));
        entry.or(bare).map(|value| Literal::parse(value).map_err(|problem| row.blame(2, problem))).transpose()
    }

    fn read<W: Scalar>(&self, table: &Table) -> Result<Edges<W>> {
        let (mut edges, mut spellings) = (Edges::default(), Spellings::default());
        let merge = |part: Part<W>| part.merge_into(&mut edges, &mut spellings, self.preamble.directed);
        table.read_blocks(self.columns.first_line, |rows| Part::of(rows, self), merge)?;
        Ok(edges)
    }
}

pub(super) fn read<W: Scalar>(
    mut table: Table,
    options: &ReadOptions,
    notes: &mut Vec<Note>,
) -> Result<Data<W>> {
    let settings = &options.settings;
    settings.allow_only(&["read-as", "header"], Role::OF_EDGES, "an edge list")?;
    let mut preamble = Preamble::of(table.opening()?);
    // Columns that are given by number are counted as the user sees them.
    let is_numbered = settings.header != Some(false)
        && settings.columns.get(Role::Source).is_none()
        && table.drop_row_numbers(2)?;
    notes.extend(is_numbered.then_some(Note::RowNumbers));
    // KONECT's fourth column is a time.
    let mut columns = Columns::find(&table, settings, is_numbered, if preamble.is_konect { 4 } else { 3 })?;
    let named = |name: &str| columns.header.iter().position(|own| own.eq_ignore_ascii_case(name));
    // SNAFU lists every pair of items, with a 1 where they are joined.
    if let (Some(edge), Some(_), Some(_)) = (named("edge"), named("item1"), named("item2")) {
        named("subj").map_or(Ok(()), |column| check_one_subject(&table, columns.first_line, column))?;
        (columns.attributes[edge].name, preamble.directed) = ("weight".to_owned(), Some(false));
    }
    notes.extend(table.title_note(columns.skipped).into_iter().chain(table.comment_note()));
    let head = table.head()?;
    let data = weights::weigh(&columns.attributes, options, notes, |weight| {
        Plan::new(&head, &columns, &preamble, weight).read(&table)
    });
    let has_rates = columns.header.iter().any(|name| headings::plain(name) == "rate");
    data.map_err(|problem| match has_rates && !problem.possible_readings().is_empty() {
        true => problem.help("weights give a walk in steps: for continuous time, put the rates in a generator or under [chain.rates]"),
        false => problem,
    })
}

fn check_one_subject(table: &Table, first_line: usize, column: usize) -> Result<()> {
    let mut first = None;
    table.for_each(first_line, |row| {
        match first.get_or_insert_with(|| row.cell(column).to_owned()) == row.cell(column) {
            true => Ok(()),
            false => Err(row.blame(
                column,
                Problem::new("the file holds the networks of several people").help("keep the rows of one"),
            )),
        }
    })
}
