//! The eigenvalues of `P`, in O(n³) for each class.
//!
//! In class order `P` is block triangular, so its eigenvalues are those of its classes. Taking them a
//! class at a time keeps repeated ones exact, which a solver given the whole matrix would scatter.

mod unbalanced;

use faer::{Mat, Side, c64};
use rayon::prelude::*;

use super::{Chain, Class};
use crate::progress::{Progress, Unsolved};

/// Classes of up to this many states take some seconds.
const LARGEST_CLASS: usize = 2_000;
/// An eigenvalue is right to one part in this.
const GAP_SCALE: f64 = 1e14;

/// Every eigenvalue, with its multiplicity, by falling modulus.
#[derive(Clone, Debug)]
pub struct Spectrum {
    /// Complex in general, and real for a reversible chain. The first is 1.
    pub values: Vec<c64>,
    /// How many lie on the unit circle: a closed class puts as many there as its period.
    on_circle: usize,
}

impl Spectrum {
    /// The second largest modulus: 0 for a single state.
    pub fn second(&self) -> f64 {
        if self.on_circle > 1 { 1.0 } else { self.decay() }
    }

    /// 1 less [`Self::second`], without the digits that subtracting makes up. `None` if no digit is left.
    pub fn gap(&self) -> Option<f64> {
        Some(((1.0 - self.second()) * GAP_SCALE).round() / GAP_SCALE)
            .filter(|&gap| gap > 0.0 || self.on_circle > 1)
    }

    /// The largest modulus inside the unit circle: the rate at which all that dies out does so.
    pub fn decay(&self) -> f64 {
        self.values.get(self.on_circle).map_or(0.0, |value| value.norm().min(1.0))
    }
}

/// The eigenvalues of one class.
struct Part {
    values: Vec<c64>,
    /// About the most that its slowest decay can be, if that is all that is known of it.
    doubtful_modulus: Option<f64>,
}

impl Chain {
    /// The eigenvalues of `P`. A class of over 2,000 states is too costly.
    pub fn spectrum(&self, progress: &Progress) -> Result<Spectrum, Unsolved> {
        let classes = self.classes();
        if classes.iter().map(|class| (class.states.len() as f64).powi(3)).sum::<f64>()
            > 1.01 * (LARGEST_CLASS as f64).powi(3)
        {
            return Err(Unsolved::TooCostly);
        }
        let solve =
            |index| progress.check().and_then(|()| self.class_eigenvalues(classes.get(index), progress));
        let parts: Vec<Part> = (0..classes.iter().len())
            .into_par_iter()
            .with_min_len(256)
            .map(solve)
            .collect::<Result<_, _>>()?;
        let mut values: Vec<c64> = parts.iter().flat_map(|part| &part.values).copied().collect();
        sort(&mut values);
        let on_circle = classes.closed().map(|class| class.period.unwrap_or(1) as usize).sum();
        let spectrum = Spectrum { values, on_circle };
        let is_in_doubt = parts.iter().any(|part| part.doubtful_modulus >= Some(spectrum.decay()));
        if is_in_doubt { Err(Unsolved::Sensitive) } else { Ok(spectrum) }
    }

    fn class_eigenvalues(&self, class: Class, progress: &Progress) -> Result<Part, Unsolved> {
        let states = class.states;
        let block =
            Mat::from_fn(states.len(), states.len(), |from, to| self.probability(states[from], states[to]));
        if let [_] = states {
            return Ok(Part { values: vec![block[(0, 0)].into()], doubtful_modulus: None });
        }
        if !self.is_balanced(class) {
            let on_circle = class.period.filter(|_| class.closed).unwrap_or(0);
            return unbalanced::eigenvalues(block, on_circle as usize, progress);
        }
        // The block is then similar to this symmetric one, whose eigenvalues are real and well
        // conditioned. Those of a long biased chain are far from it.
        let symmetric =
            Mat::from_fn(states.len(), states.len(), |i, j| block[(i, j)].sqrt() * block[(j, i)].sqrt());
        let values = symmetric.self_adjoint_eigenvalues(Side::Lower).map_err(|_| Unsolved::NotConverged)?;
        Ok(Part { values: values.into_iter().map(c64::from).collect(), doubtful_modulus: None })
    }
}

fn sort(values: &mut [c64]) {
    values.sort_by(|a, b| b.norm().total_cmp(&a.norm()).then(b.re.total_cmp(&a.re)));
}
