//! Files that describe a graph in a format of their own, one module a format.

mod dot;
mod entities;
mod gml;
mod graphml;
mod matrix_market;
mod nodes;
mod pajek;

use self::nodes::Nodes;
use super::{Data, Edges, Input, Note, Problem, ReadOptions, Result, Settings, looks_numeric};
use crate::chain::{Scalar, State};
use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GraphFormat {
    Gml,
    GraphMl,
    Pajek,
    MatrixMarket,
    Dot,
}

impl GraphFormat {
    /// By the file's opening, or else by its extension. `None` is a table.
    pub fn of(input: &Input) -> Result<Option<Self>> {
        let named = match &*input.extension() {
            "gml" => Some(Self::Gml),
            "graphml" => Some(Self::GraphMl),
            "net" | "paj" => Some(Self::Pajek),
            "mtx" => Some(Self::MatrixMarket),
            "dot" | "gv" => Some(Self::Dot),
            "csv" | "tsv" => return Ok(None),
            _ => None,
        };
        let Some(block) = input.blocks()?.next().transpose()? else { return Ok(named) };
        let text = block.text()?;
        // The table reader is the one that reports an empty file.
        Ok(Self::by_opening(text).or(named).filter(|_| !(block.is_last && text.trim().is_empty())))
    }

    fn by_opening(text: &str) -> Option<Self> {
        let text = text.trim_start();
        let opening = text[..text.floor_char_boundary(1 << 14)].to_lowercase();
        let is_comment = |line: &str| line.starts_with(['#', '%']) || line.starts_with("//");
        let mut lines = opening.split(['\n', '\r']).map(str::trim);
        let first = lines.find(|line| !line.is_empty() && !is_comment(line)).unwrap_or_default();
        if opening.trim_start_matches('%').starts_with("matrixmarket ") {
            Some(Self::MatrixMarket)
        } else if first.starts_with("<?xml") || (first.starts_with('<') && opening.contains("<graphml")) {
            Some(Self::GraphMl)
        } else if first.starts_with("*vertices") || first.starts_with("*network") {
            Some(Self::Pajek)
        } else if gml::opens(&opening) {
            Some(Self::Gml)
        } else {
            dot::opens(&opening).then_some(Self::Dot)
        }
    }

    pub fn read<W: Scalar>(
        self,
        input: &Input,
        options: &ReadOptions,
        notes: &mut Vec<Note>,
    ) -> Result<Data<W>> {
        let graph = match self {
            Self::Gml => gml::read(&input.text()?),
            Self::GraphMl => graphml::read(&input.text()?),
            Self::Pajek => pajek::read(input),
            Self::Dot => dot::read(&input.text()?, notes),
            Self::MatrixMarket => return matrix_market::read(input, options, notes),
        };
        graph?.into_data(options, notes)
    }
}

/// What a reader has found, before the nodes have their final names.
struct Graph<W> {
    nodes: Nodes,
    edges: Edges<W>,
    settings: Settings,
    weighing: Weighing,
}

impl<W: Scalar> Graph<W> {
    fn new() -> Self {
        Self {
            nodes: Nodes::default(),
            edges: Edges::default(),
            settings: Settings::default(),
            weighing: Weighing::default(),
        }
    }

    /// Makes the network directed, even if it turns out to have no edge.
    fn declare_directed(&mut self) {
        self.edges.push(State::default(), State::default(), W::zero(), Some(true));
    }

    fn into_data(mut self, options: &ReadOptions, notes: &mut Vec<Note>) -> Result<Data<W>> {
        notes.extend(self.weighing.notes());
        self.edges.names = self.nodes.into_names(notes);
        self.settings.apply(self.edges.into_network(options, notes)?)
    }
}

/// The edges so far that have a weight, and those that might be thought to.
#[derive(Default)]
struct Weighing {
    edges: usize,
    weighted: usize,
    /// Without a weight, and with a number in their label.
    labelled: usize,
}

impl Weighing {
    fn count(&mut self, has_weight: bool, label: Option<&str>) {
        let has_number = |label: &str| label.rsplit([' ', '=']).next().is_some_and(looks_numeric);
        self.edges += 1;
        self.weighted += usize::from(has_weight);
        self.labelled += usize::from(!has_weight && label.is_some_and(has_number));
    }

    fn notes(&self) -> impl Iterator<Item = Note> {
        let missing = Note::missing_weights(self.edges, self.weighted);
        missing.into_iter().chain((self.labelled > 0).then_some(Note::UnreadLabels(self.labelled)))
    }
}

/// Refuses a `depth` of lists or elements that is past the limit.
fn check_nesting(depth: usize) -> Result<()> {
    Problem::check_limit(depth as u64, limits::NESTING as u64, "levels of nesting")
}

fn second_graph() -> Problem {
    Problem::new("the file holds a second graph").help("save each graph in a file of its own")
}

/// A size from a header, refused before anything is allocated for it.
fn parse_count(text: &str, limit: u64, things: &str) -> Result<usize> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Problem::new(format!("the number of {things} is needed here")));
    }
    let count = text.parse().ok().filter(|&count: &usize| count as u64 <= limit);
    count.ok_or_else(|| Problem::new(format!("{text} {things} are past the limit of {limit}")))
}

/// The node with this number, among `count` that are numbered from 1.
#[inline]
fn numbered_node(text: &str, count: usize) -> Result<State> {
    match text.parse::<usize>() {
        Ok(number) if (1..=count).contains(&number) => Ok(State::new(number - 1)),
        _ if text.is_empty() => Err(Problem::new("an edge needs both a source and a target")),
        _ => {
            Err(Problem::new(format!("there is no node `{text}`: the header numbers them from 1 to {count}")))
        }
    }
}
