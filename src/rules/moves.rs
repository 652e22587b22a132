//! One move, compiled: its copies, its size and where it lands.

use super::{Move, Outside};
use crate::chain::{Axis, Lattice, State};
use crate::expression::{Constants, Formula, Known, Number, RangeFormula, brief};
use crate::limits;
use crate::problem::{Problem, Result};

/// Sums of such sizes stay finite.
const LARGEST_SIZE: f64 = 1e290;

/// Its formulas take the values of the variables, followed by those of its counters.
pub struct CompiledMove<N> {
    counters: Vec<Counter<N>>,
    when: Option<Formula<N>>,
    to: Vec<Formula<N>>,
    pub size: Formula<N>,
}

struct Counter<N> {
    range: RangeFormula<N>,
    /// Its values, if they are the same in every state.
    fixed: Option<Axis>,
}

impl<N: Number> Counter<N> {
    fn axis(&self, values: &[N]) -> Result<Axis> {
        self.fixed.map_or_else(|| self.range.axis(values), Ok)
    }
}

impl<N: Number> CompiledMove<N> {
    pub fn new(written: &Move, lattice: &Lattice, constants: &Constants) -> Result<Self> {
        let mut names: Vec<&str> = lattice.variables().iter().map(|(name, _)| name.as_str()).collect();
        let mut counters = Vec::new();
        for (name, range) in &written.counters {
            let range = range.compile(Known { constants, variables: &names })?;
            counters
                .push(Counter { fixed: range.is_constant().then(|| range.axis(&[])).transpose()?, range });
            names.push(name);
        }
        let known = Known { constants, variables: &names };
        Ok(Self {
            counters,
            when: written.when.as_ref().map(|when| when.compile_condition(known)).transpose()?,
            to: written.to.iter().map(|to| to.compile(known)).collect::<Result<_>>()?,
            size: written.size.compile(known)?,
        })
    }

    /// Calls `visit` for each copy, with the counters added to the `values` of the variables.
    #[inline]
    pub fn for_each_copy(
        &self,
        values: &mut Vec<N>,
        visit: &mut impl FnMut(&[N]) -> Result<()>,
    ) -> Result<()> {
        if self.counters.is_empty() { visit(values) } else { each_copy(&self.counters, 1, values, visit) }
    }

    /// About how many copies it has where the variables have these `values`: each counter is taken at its middle.
    pub fn count_copies(&self, mut values: Vec<N>) -> Result<u64> {
        let mut copies = 1;
        for counter in &self.counters {
            let axis = counter.axis(&values)?;
            copies = check_copies(copies, &axis, counter, &values)?;
            if copies == 0 {
                break;
            }
            values.push(N::ratio(axis.fraction(axis.count() / 2)));
        }
        Ok(copies)
    }

    /// `None` if this copy is not made, or has size 0.
    #[inline]
    pub fn size(&self, values: &[N]) -> Result<Option<N>> {
        if !self.when.as_ref().map_or(Ok(true), |when| when.holds(values))? {
            return Ok(None);
        }
        let size = self.size.evaluate(values)?;
        if size < N::zero() || size.scale() > LARGEST_SIZE {
            let cause = if size < N::zero() { "is negative" } else { "is past the limit of 1e290" };
            let problem = Problem::new(format!("this comes to {}, which {cause}", brief(size.to_float())));
            return Err(self
                .size
                .blame(problem.help("`when` keeps a move to the states where it makes sense"), values));
        }
        // A float below the normal range has lost its digits, and cannot be divided by.
        Ok(Some(size).filter(|size| !size.is_zero() && (N::EXACT || size.scale() >= f64::MIN_POSITIVE)))
    }

    /// The state that a copy leads to. `None` if it leaves the states, and `outside` allows that.
    #[inline]
    pub fn landing(&self, lattice: &Lattice, outside: Outside, values: &[N]) -> Result<Option<State>> {
        let is_allowed = matches!(outside, Outside::Stay | Outside::Skip | Outside::Reject);
        let mut cell = 0;
        for (to, (name, axis)) in self.to.iter().zip(lattice.variables()) {
            let (value, count) = (to.evaluate(values)?.to_float(), axis.count() as i64);
            let place = match axis.place(value) {
                Some(place) if (0..count).contains(&place) => place,
                Some(place) if outside == Outside::Wrap => place.rem_euclid(count),
                _ if is_allowed && !axis.spans(value) => return Ok(None),
                place => return Err(to.blame(missed(name, axis, value, place.is_some()), values)),
            };
            cell = cell * axis.count() + place as u64;
        }
        match lattice.state(cell) {
            None if !is_allowed => Err(self.excluded(values)),
            state => Ok(state),
        }
    }

    #[cold]
    fn excluded(&self, values: &[N]) -> Problem {
        let parts = self.to.iter().filter_map(|to| Some(brief(to.evaluate(values).ok()?.to_float())));
        let message =
            format!("this move leads to {}, which `where` leaves out", Vec::from_iter(parts).join(","));
        let problem = Problem::new(message)
            .help("add a `when` to the move, or put outside = \"stay\" or \"skip\" under [rules]");
        self.to[0].blame(problem, values)
    }
}

fn each_copy<N: Number>(
    counters: &[Counter<N>],
    outer_copies: u64,
    values: &mut Vec<N>,
    visit: &mut impl FnMut(&[N]) -> Result<()>,
) -> Result<()> {
    let Some((counter, inner)) = counters.split_first() else { return visit(values) };
    let axis = counter.axis(values)?;
    let copies = check_copies(outer_copies, &axis, counter, values)?;
    for place in 0..axis.count() {
        values.push(N::ratio(axis.fraction(place)));
        each_copy(inner, copies, values, visit)?;
        values.pop();
    }
    Ok(())
}

/// The copies, once each of the `outer` ones has one for each value of a `counter`.
fn check_copies<N: Number>(outer: u64, axis: &Axis, counter: &Counter<N>, values: &[N]) -> Result<u64> {
    let copies = outer.saturating_mul(axis.count());
    Problem::check_limit(copies, limits::COPIES, "copies of a move")
        .map_err(|problem| counter.range.blame(problem, values))?;
    Ok(copies)
}

#[cold]
fn missed(name: &str, axis: &Axis, value: f64, is_in_step: bool) -> Problem {
    let (opening, ends) = (
        format!("this move takes {name} to {}", brief(value)),
        [0, axis.count() - 1].map(|place| axis.name(place)),
    );
    match is_in_step {
        true => Problem::new(format!("{opening}, outside {}", ends.join("..")))
            .help("add a `when` to the move, or put outside = \"stay\", \"skip\" or \"wrap\" under [rules]"),
        false => Problem::new(format!("{opening}, which is not one of its values"))
            .help("floor(x) rounds down, and a range with `by` has finer steps"),
    }
}
