//! An expression as it was written.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub form: Form,
    pub span: Range<usize>,
}

/// A long sum or product is one node, so depth comes only from nesting.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// Its digits, so that they can be read exactly.
    Number(String),
    Name(String),
    Call(String, Vec<Node>),
    Sum(Vec<(Sign, Node)>),
    /// Operations from left to right.
    Product(Box<Node>, Vec<(Operator, Node)>),
    /// Each must hold between its neighbours, as in `0 < i < N`.
    Comparisons(Box<Node>, Vec<(Comparison, Node)>),
    All(Vec<Node>),
    Any(Vec<Node>),
    Not(Box<Node>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Plus,
    Minus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Multiply,
    Divide,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Node {
    pub fn is_condition(&self) -> bool {
        match &self.form {
            Form::Comparisons(..) | Form::All(_) | Form::Any(_) | Form::Not(_) => true,
            Form::Call(name, arguments) => name == "if" && arguments.iter().all(Self::is_condition),
            Form::Number(_) | Form::Name(_) | Form::Sum(_) | Form::Product(..) => false,
        }
    }

    pub fn collect_names<'a>(&'a self, names: &mut Vec<&'a str>) {
        let parts: Vec<&Self> = match &self.form {
            Form::Name(name) if !names.contains(&name.as_str()) => return names.push(name),
            Form::Name(_) | Form::Number(_) => return,
            Form::Call(_, parts) | Form::All(parts) | Form::Any(parts) => parts.iter().collect(),
            Form::Sum(terms) => terms.iter().map(|term| &term.1).collect(),
            Form::Product(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|part| &part.1)).collect()
            }
            Form::Comparisons(first, rest) => {
                [&**first].into_iter().chain(rest.iter().map(|part| &part.1)).collect()
            }
            Form::Not(inner) => vec![inner],
        };
        parts.into_iter().for_each(|part| part.collect_names(names));
    }
}
