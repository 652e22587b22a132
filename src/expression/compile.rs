//! From what was written to what is evaluated: names are looked up, and what has no variable is worked out.

use super::constants::Constants;
use super::functions::Function;
use super::number::Number;
use super::syntax::{Form, Node};
use super::term::Term;
use crate::formats::Literal;
use crate::problem::{Problem, Result};

/// The names that an expression may use.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub constants: &'a Constants,
    /// In the order in which their values will be given.
    pub variables: &'a [&'a str],
}

impl Known<'_> {
    pub(super) fn condition<N: Number>(self, node: &Node) -> Result<Term<N>> {
        let term = self.term(node)?;
        if node.is_condition() {
            return Ok(term);
        }
        let problem = Problem::new("this is a number, and a condition is needed");
        Err(problem.help("compare it with something, as in i > 0 or i == N").spanning(node.span.clone()))
    }

    pub(super) fn term<N: Number>(self, node: &Node) -> Result<Term<N>> {
        Ok(self.folded(self.unfolded(node).map_err(|problem| problem.spanning(node.span.clone()))?, node))
    }

    fn folded<N: Number>(self, term: Term<N>, node: &Node) -> Term<N> {
        let mut names = Vec::new();
        node.collect_names(&mut names);
        // A constant part that fails is kept, since a condition may never let it be evaluated.
        match names.iter().any(|name| self.variables.contains(name)) {
            true => term,
            false => term.evaluate(&[]).map_or(term, Term::Constant),
        }
    }

    fn unfolded<N: Number>(self, node: &Node) -> Result<Term<N>> {
        let conditions =
            |nodes: &[Node]| nodes.iter().map(|node| self.condition(node)).collect::<Result<_>>();
        Ok(match &node.form {
            Form::Number(digits) => Term::Constant(Literal::parse(digits)?.value),
            Form::Name(name) => self.look_up(name)?,
            Form::Call(name, arguments) => self.call(name, arguments, node)?,
            Form::Sum(terms) => Term::Sum(self.each(terms)?, node.span.clone()),
            Form::Product(first, rest) => {
                let spans = rest.iter().map(|(_, operand)| first.span.start..operand.span.end);
                let rest = self.each(rest)?.into_iter().zip(spans);
                Term::Product(
                    self.term(first)?.into(),
                    rest.map(|((operator, term), span)| (operator, term, span)).collect(),
                )
            }
            Form::Comparisons(first, rest) => {
                Term::Comparisons(self.operand(first)?.into(), self.each(rest)?)
            }
            Form::All(parts) => Term::All(conditions(parts)?),
            Form::Any(parts) => Term::Any(conditions(parts)?),
            Form::Not(inner) => Term::Not(self.condition(inner)?.into()),
        })
    }

    fn each<O: Copy, N: Number>(self, operands: &[(O, Node)]) -> Result<Vec<(O, Term<N>)>> {
        operands.iter().map(|(operator, node)| Ok((*operator, self.operand(node)?))).collect()
    }

    /// A sum stays a sum even if it is constant, since the size of its terms says how rounded it is.
    fn operand<N: Number>(self, node: &Node) -> Result<Term<N>> {
        let term = self.unfolded(node).map_err(|problem| problem.spanning(node.span.clone()))?;
        Ok(if matches!(term, Term::Sum(..)) { term } else { self.folded(term, node) })
    }

    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.variables.iter().copied().chain(self.constants.iter().map(|constant| constant.name.as_str()))
    }

    pub(super) fn look_up<N: Number>(self, name: &str) -> Result<Term<N>> {
        if let Some(place) = self.variables.iter().position(|&variable| variable == name) {
            return Ok(Term::Variable(place));
        }
        if let Some(constant) = self.constants.get(name) {
            return N::of(constant).map(Term::Constant);
        }
        let kind = if self.variables.is_empty() { "parameter" } else { "variable or parameter" };
        let problem = Problem::unknown(kind, name, self.names());
        let halves = |first| {
            Some((first, name.strip_prefix(first)?))
                .filter(|(_, rest)| self.names().any(|other| other == *rest))
        };
        Err(match self.names().find_map(halves) {
            Some((first, second)) => problem.help(format!("to multiply, write {first} * {second}")),
            None if self.names().next().is_none() => problem.help("give it a value under [parameters]"),
            None => problem,
        })
    }

    fn call<N: Number>(self, name: &str, arguments: &[Node], node: &Node) -> Result<Term<N>> {
        let function = Function::find(name, arguments.len()).map_err(|problem| {
            match self.names().any(|known| known == name) {
                true => problem.help(format!("to multiply, write {name} * (...)")),
                false => problem,
            }
        })?;
        let argument = |(place, node)| match (function, place) {
            (Function::If, 0) => self.condition(node),
            _ => self.term(node),
        };
        let mut terms = arguments.iter().enumerate().map(argument).collect::<Result<Vec<_>>>()?;
        // `min` and `max` take their arguments in pairs, then the pairs in pairs, and so on.
        while terms.len() > 2 && matches!(function, Function::Min | Function::Max) {
            let pair = terms.drain(..2).collect();
            terms.push(Term::Call(function, pair, node.span.clone()));
        }
        Ok(Term::Call(function, terms, node.span.clone()))
    }
}
