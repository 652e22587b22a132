//! The states of some rules. They are found in floats, so they are the same for any weight.

use rayon::prelude::*;

use super::Rules;
use crate::chain::Lattice;
use crate::expression::{Constants, Formula, Known, Number};
use crate::limits;
use crate::problem::{Problem, ProblemKind, Result};

/// Fewer words of 64 cells than this are not shared among threads.
const WORDS_A_TASK: usize = 1 << 10;

pub fn lattice(rules: &Rules, constants: &Constants) -> Result<Lattice> {
    let names: Vec<&str> = rules.variables.iter().map(|(name, _)| name.as_str()).collect();
    let (mut variables, mut cells) = (Vec::new(), 1u64);
    for (name, range) in &rules.variables {
        let range =
            range.compile::<f64>(Known { constants, variables: &[] }).map_err(|problem| {
                match problem.kind() {
                ProblemKind::Unknown { name, .. } if names.contains(&name.as_str()) => problem.help(
                    "a range cannot use a variable: widen it, and add `where`, as in where = \"s + i <= N\"",
                ),
                _ => problem,
            }
            })?;
        let axis = range.axis(&[])?;
        if axis.count() == 0 {
            let problem = Problem::new(format!("`{name}` has no values")).help("put the lower end first");
            return Err(range.blame(problem, &[]));
        }
        cells = cells.saturating_mul(axis.count());
        Problem::check_limit(cells, limits::STATES, "states").map_err(|problem| range.blame(problem, &[]))?;
        variables.push((name.clone(), axis));
    }
    let all = Lattice::new(variables);
    let Some(written) = &rules.condition else { return Ok(all) };
    let bits = kept_cells(&all, &written.compile_condition(Known { constants, variables: &names })?)?;
    Some(all.keeping(bits))
        .filter(|lattice| !lattice.is_empty())
        .ok_or_else(|| written.blame(Problem::new("this never holds, so there are no states")))
}

fn kept_cells(all: &Lattice, condition: &Formula<f64>) -> Result<Vec<u64>> {
    let fill = |(task, words): (usize, &mut [u64])| {
        let (first, mut values) = (task * WORDS_A_TASK * 64, vec![0.0; all.variables().len()]);
        for offset in 0..(words.len() * 64).min(all.len() - first) {
            variables_in(all, (first + offset) as u64, &mut values);
            words[offset / 64] |= u64::from(condition.holds(&values)?) << (offset % 64);
        }
        Ok(())
    };
    let mut bits = vec![0; all.len().div_ceil(64)];
    let outcomes: Vec<Result<()>> = bits.par_chunks_mut(WORDS_A_TASK).enumerate().map(fill).collect();
    outcomes.into_iter().collect::<Result<()>>().map(|()| bits)
}

/// Puts the variables' values in a cell at the start of `values`.
#[inline]
pub fn variables_in<N: Number>(lattice: &Lattice, cell: u64, values: &mut [N]) {
    let values = values[..lattice.variables().len()].iter_mut().rev();
    values
        .zip(lattice.places_in(cell))
        .for_each(|(value, (axis, place))| *value = N::ratio(axis.fraction(place)));
}
