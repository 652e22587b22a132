//! An expression that is ready to be evaluated many times.

use super::Expression;
use super::compile::Known;
use super::number::{Number, brief};
use super::term::Term;
use crate::problem::{Problem, Result};

#[derive(Clone, Debug)]
pub struct Formula<N> {
    term: Term<N>,
    written: Expression,
    /// Each name in it, with what it stands for.
    names: Vec<(String, Term<N>)>,
}

impl Expression {
    pub(crate) fn compile<N: Number>(&self, known: Known) -> Result<Formula<N>> {
        self.formula(known.term(&self.root), known)
    }

    /// As [`Self::compile`], for one that must be true or false.
    pub(crate) fn compile_condition<N: Number>(&self, known: Known) -> Result<Formula<N>> {
        self.formula(known.condition(&self.root), known)
    }

    fn formula<N: Number>(&self, term: Result<Term<N>>, known: Known) -> Result<Formula<N>> {
        let term = term.map_err(|problem| problem.shifted(self.start))?;
        let names = self.names().into_iter().map(|name| Ok((name.to_owned(), known.look_up(name)?)));
        Ok(Formula { term, written: self.clone(), names: names.collect::<Result<_>>()? })
    }
}

impl<N: Number> Formula<N> {
    /// `variables` are the values of those that it was compiled with.
    #[inline]
    pub fn evaluate(&self, variables: &[N]) -> Result<N> {
        self.term.evaluate(variables).map_err(|problem| self.blame(problem, variables))
    }

    #[inline]
    pub fn holds(&self, variables: &[N]) -> Result<bool> {
        self.term.holds(variables).map_err(|problem| self.blame(problem, variables))
    }

    /// Its value, if that depends on no variable.
    pub fn constant(&self) -> Option<&N> {
        if let Term::Constant(value) = &self.term { Some(value) } else { None }
    }

    /// Points a problem at this expression, and adds the value that each of its names had.
    #[cold]
    pub fn blame(&self, problem: Problem, variables: &[N]) -> Problem {
        let value = |(name, term): &(String, Term<N>)| {
            Some(format!("{name} = {}", brief(term.evaluate(variables).ok()?.to_float())))
        };
        let values: Vec<String> = self.names.iter().filter_map(value).collect();
        self.written.blame(if values.is_empty() { problem } else { problem.labelled(values.join(", ")) })
    }
}
