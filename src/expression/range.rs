//! Ranges with both ends included: `0..N`, or `-4..4 by 0.1`.

use super::compile::Known;
use super::formula::Formula;
use super::number::{Number, brief};
use super::{Expression, Fragment, parse};
use crate::chain::Axis;
use crate::problem::{Problem, ProblemKind, Result};

/// A range that has been parsed.
#[derive(Clone, Debug)]
pub struct Range {
    from: Expression,
    to: Expression,
    by: Option<Expression>,
}

/// A range that is ready to be evaluated.
#[derive(Clone, Debug)]
pub struct RangeFormula<N> {
    from: Formula<N>,
    to: Formula<N>,
    by: Option<Formula<N>>,
}

impl Range {
    pub fn read(fragment: Fragment) -> Result<Self> {
        let (from, to, by) = parse::range(fragment).map_err(|problem| {
            let has_dots = fragment.text.contains("..")
                && !fragment.text.contains("...")
                && !fragment.text.contains("..=");
            match has_dots && fragment.text.starts_with(|first| first != '[')
                || *problem.kind() != ProblemKind::Invalid
            {
                true => problem,
                false => Problem::new("this is not a range")
                    .help("write both ends, as in \"0..N\" or \"0..1 by 0.1\"")
                    .spanning(fragment.start..fragment.start + fragment.text.len()),
            }
        })?;
        let expression = |root| Expression { root, start: fragment.start };
        Ok(Self { from: expression(from), to: expression(to), by: by.map(expression) })
    }

    pub fn compile<N: Number>(&self, known: Known) -> Result<RangeFormula<N>> {
        let by = self.by.as_ref().map(|by| by.compile(known)).transpose()?;
        Ok(RangeFormula { from: self.from.compile(known)?, to: self.to.compile(known)?, by })
    }
}

impl<N: Number> RangeFormula<N> {
    pub fn is_constant(&self) -> bool {
        [&self.from, &self.to].into_iter().chain(&self.by).all(|formula| formula.constant().is_some())
    }

    pub fn axis(&self, variables: &[N]) -> Result<Axis> {
        let value = |formula: &Formula<N>| Ok::<_, Problem>(formula.evaluate(variables)?.to_float());
        let step = self.by.as_ref().map_or(Ok(1.0), value)?;
        if let Some(by) = self.by.as_ref().filter(|_| step <= 0.0) {
            let problem = Problem::new(format!("a step must be more than 0, and this is {}", brief(step)));
            return Err(by.blame(problem, variables));
        }
        Axis::new(value(&self.from)?, value(&self.to)?, step)
            .ok_or_else(|| self.blame(Problem::new("this range is past the limit of 15 digits"), variables))
    }

    /// Points a problem at the range's upper end.
    pub fn blame(&self, problem: Problem, variables: &[N]) -> Problem {
        self.to.blame(problem, variables)
    }
}
