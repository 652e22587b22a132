//! Adjacency lists, as networkx writes them: a line for each node, and then its neighbours.

use super::table::{Dialect, Row, Separator, Table, is_dictionary};
use super::{Data, Edges, Input, Note, ReadOptions, Spellings};
use crate::chain::Scalar;
use crate::problem::{Problem, Result};

pub fn read<W: Scalar>(input: &Input, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Data<W>> {
    options.settings.allow_only(&["read-as", "header"], &[], "an adjacency list")?;
    let mut table = Table::with_dialect(input, Dialect::plain(Separator::Punctuation))?;
    if !table.head()?.rows.iter().any(Row::is_divided) {
        table = table.with_separator(Separator::Blanks);
    }
    let first_line = table.head()?.rows[0].line + usize::from(options.settings.header == Some(true));
    let (mut edges, mut spellings) = (Edges::default(), Spellings::default());
    table.for_each(first_line, |row| {
        // People type `a: b, c`, whose first cell holds a neighbour too.
        let (node, beside) = row.name(0).split_once(": ").unwrap_or((row.name(0), ""));
        let node = node.strip_suffix(':').unwrap_or(node).trim();
        if node.is_empty() {
            return Err(row.blame_all(Problem::new("a line begins with the node that its edges leave")));
        }
        if is_dictionary(row.cell(1)) {
            let problem =
                Problem::new("an adjacency list has only names, and these are an edge's attributes");
            return Err(
                row.blame(1, problem.help("save the network with `write_adjlist` or `write_edgelist`"))
            );
        }
        let from = spellings.intern(&mut edges.names, node);
        let neighbors = [beside.trim()].into_iter().chain((1..row.width()).map(|column| row.name(column)));
        for name in neighbors.filter(|name| !name.is_empty()) {
            let to = spellings.intern(&mut edges.names, name);
            edges.push(from, to, W::one(), None);
        }
        Ok(())
    })?;
    edges.into_data(options, notes)
}
