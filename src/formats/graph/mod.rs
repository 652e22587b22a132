//! Files that describe a graph in a format of their own, one module a format.

mod builder;
mod dot;
mod entities;
mod gexf;
mod gml;
mod graphml;
mod matrix_market;
mod node_link;
mod nodes;
mod pajek;
mod xml;

use std::collections::HashSet;

use self::builder::Graph;
use self::nodes::Nodes;
use super::{Data, Input, Note, ReadAs, ReadOptions, Role, Settings};
use crate::chain::{Scalar, State};
use crate::limits;
use crate::problem::{Problem, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum GraphFormat {
    Gml,
    GraphMl,
    Gexf,
    NodeLink,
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
            "gexf" => Some(Self::Gexf),
            "net" | "paj" => Some(Self::Pajek),
            "mtx" => Some(Self::MatrixMarket),
            "dot" | "gv" => Some(Self::Dot),
            "csv" | "tsv" | "xlsx" | "adjlist" => return Ok(None),
            _ => None,
        };
        let opening = input.opening()?.to_lowercase();
        let opening =
            opening.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        // The table reader is the one that reports an empty file.
        Ok(Self::by_opening(opening).or(named).filter(|_| !opening.is_empty()))
    }

    fn by_opening(opening: &str) -> Option<Self> {
        let is_comment = |line: &str| line.starts_with(['#', '%']) || line.starts_with("//");
        let mut lines = opening.split(['\n', '\r']).map(str::trim);
        let first = lines.find(|line| !line.is_empty() && !is_comment(line)).unwrap_or_default();
        if opening.trim_start_matches('%').starts_with("matrixmarket ") {
            Some(Self::MatrixMarket)
        } else if first.starts_with('<') && opening.contains("<gexf") {
            Some(Self::Gexf)
        } else if first.starts_with("<?xml") || (first.starts_with('<') && opening.contains("<graphml")) {
            Some(Self::GraphMl)
        } else if opening.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
            Some(Self::NodeLink)
        } else if first.starts_with("*vertices") || first.starts_with("*network") {
            Some(Self::Pajek)
        } else if gml::opens(opening) {
            Some(Self::Gml)
        } else {
            dot::opens(opening).then_some(Self::Dot)
        }
    }

    pub fn read<W: Scalar>(
        self,
        input: &Input,
        options: &ReadOptions,
        notes: &mut Vec<Note>,
    ) -> Result<Data<W>> {
        self.check(&options.settings)?;
        let choose = |mut graphs: Vec<Graph<W>>, notes: &mut Vec<Note>| {
            let names = part_names(graphs.iter().map(|graph| graph.name.as_deref()));
            graphs.swap_remove(options.settings.choose_part(&names, "network")?).into_data(options, notes)
        };
        let parse_whole = match self {
            Self::MatrixMarket => return matrix_market::read(input, options, notes),
            Self::Pajek => return pajek::read(input, options, notes),
            Self::GraphMl | Self::Gexf => {
                let stream = if self == Self::Gexf { gexf::read } else { graphml::read };
                let data = stream(input).and_then(|graphs| choose(graphs, notes));
                return data.map_err(|problem| input.locate(problem));
            }
            Self::Gml => gml::read,
            Self::NodeLink => node_link::read,
            Self::Dot => dot::read,
        };
        let text = input.text()?;
        parse_whole(&text)
            .and_then(|graphs| choose(graphs, notes))
            .map_err(|problem| problem.placed_in(&text))
    }

    /// Refuses the settings that are for tables.
    fn check(self, settings: &Settings) -> Result<()> {
        let is_usable = |layout: &ReadAs| {
            *layout == ReadAs::Weights || (*layout == ReadAs::Matrix && self == Self::MatrixMarket)
        };
        let settings =
            Settings { read_as: settings.read_as.filter(|layout| !is_usable(layout)), ..settings.clone() };
        match self {
            Self::MatrixMarket => settings.allow_only(&["convention"], &[], "a Matrix Market file"),
            _ => settings.allow_only(&["part"], &[Role::Weight], "a graph file"),
        }
    }
}

/// What `--part` calls each: its own name, or its number where it has none or shares it.
fn part_names<'a>(own: impl Iterator<Item = Option<&'a str>>) -> Vec<String> {
    let own: Vec<&str> = own.map(Option::unwrap_or_default).collect();
    let distinct: HashSet<&str> = own.iter().copied().filter(|name| !name.is_empty()).collect();
    let name = |(name, number): (&&str, usize)| {
        if distinct.len() == own.len() { (*name).to_owned() } else { number.to_string() }
    };
    own.iter().zip(1..).map(name).collect()
}

/// Refuses a `depth` of lists or elements that is past the limit.
fn check_nesting(depth: usize) -> Result<()> {
    Problem::check_limit(depth as u64, limits::NESTING as u64, "levels of nesting")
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
