//! Mean totals by BiCGSTAB (van der Vorst, 1992), which subtracts freely, and so must prove its answer.
//!
//! `(I - Q)⁻¹` has no negative entry. So where every reward is positive, and each entry of the residual is
//! within a share of its own reward, each total is within that share of the truth. Where that cannot be
//! shown, as on a chain that nearly falls apart, no answer is given.

use nalgebra::DVector;

use super::Region;
use crate::chain::{Adjacency, State, Weight};
use crate::clock::{Draws, Purpose};
use crate::progress::{Progress, Unsolved};

/// The relative error that must be proven.
const TOLERANCE: f64 = 1e-11;
/// Each round solves for what the earlier ones left, and ends when it has shrunk that by its share.
const ROUNDS: [f64; 3] = [1e-7, 1e-6, 1e-3];
/// A round is given up after so many steps that do not shrink its residual tenfold.
const MOST_IDLE_STEPS: usize = 120;

type Vector = DVector<f64>;

pub fn totals<W: Weight>(
    region: &Region<W>,
    rewards: &[W],
    progress: &Progress,
) -> Result<Vec<f64>, Unsolved> {
    let rewards = Vector::from_iterator(rewards.len(), rewards.iter().map(W::to_float));
    if !rewards.iter().all(|&reward| reward > 0.0) {
        return Err(Unsolved::NotConverged);
    }
    let system = System::of(region);
    // The rounds' answers stay apart until the end, since their sum would round more than the residual allows.
    let (mut totals, mut residual, mut rounding) =
        (Vector::zeros(rewards.len()), rewards.clone(), Vector::zeros(rewards.len()));
    for (round, share) in ROUNDS.into_iter().enumerate() {
        let part = system.solve(&residual, share, progress)?;
        system.subtract(&part, &mut residual, &mut rounding);
        if round == 0 {
            // This rounding amounts to moving each rate in its last digit, as elimination's does too.
            rounding.fill(0.0);
        }
        totals += part;
        let errors = (residual.abs() + &rounding).component_div(&rewards);
        if errors.iter().all(|&error| error <= TOLERANCE) {
            return Ok(totals.data.into());
        }
    }
    Err(Unsolved::NotConverged)
}

/// Divided by its diagonal, `I - Q` is `I - L - U`: the steps to earlier nodes, and to later ones.
struct System<'a, W> {
    region: &'a Region<W>,
    /// The sum of the ways out of each node.
    leaving: Vector,
    earlier: Adjacency,
    later: Adjacency,
}

impl<'a, W: Weight> System<'a, W> {
    fn of(region: &'a Region<W>) -> Self {
        let (rates, exits) = (&region.rates, &region.exits);
        let leaving = Vector::from_fn(exits.len(), |node, _| {
            (rates.row_total(State::new(node)) + exits[node].clone()).to_float()
        });
        let (mut earlier, mut later) = (Adjacency::default(), Adjacency::default());
        for from in State::all(exits.len()) {
            let steps = rates.row(from).map(|(to, rate)| (to, rate.to_float() / leaving[from.index()]));
            earlier.push_row(steps.clone().filter(|&(to, _)| to < from));
            later.push_row(steps.filter(|&(to, _)| to > from));
        }
        Self { region, leaving, earlier, later }
    }

    /// Takes `(I - Q) values` from `residual`, and adds to `rounding` the most that this can have erred by.
    fn subtract(&self, values: &Vector, residual: &mut Vector, rounding: &mut Vector) {
        for (node, &own) in values.iter().enumerate() {
            // Neighbours have nearly the same total, so their differences are small, and so is their rounding.
            let steps = self
                .region
                .rates
                .row(State::new(node))
                .map(|(to, rate)| rate.to_float() * (own - values[to.index()]));
            for term in steps.chain([self.region.exits[node].to_float() * own]) {
                residual[node] -= term;
                rounding[node] += 4.0 * f64::EPSILON * (term.abs() + residual[node].abs());
            }
        }
    }

    /// `values` becomes `(I - L)⁻¹ values`.
    fn sweep_forward(&self, values: &mut [f64]) {
        (0..values.len()).for_each(|node| values[node] += self.earlier.dot(State::new(node), values));
    }

    /// `values` becomes `(I - U)⁻¹ values`.
    fn sweep_back(&self, values: &mut [f64]) {
        (0..values.len()).rev().for_each(|node| values[node] += self.later.dot(State::new(node), values));
    }

    /// Sets `product` to `(I - L)⁻¹ (I - L - U) (I - U)⁻¹ values`, in one pass over the steps (Eisenstat, 1981).
    fn multiply(&self, values: &Vector, product: &mut Vector, spare: &mut Vector) {
        spare.copy_from(values);
        self.sweep_back(spare.as_mut_slice());
        values.sub_to(spare, product);
        self.sweep_forward(product.as_mut_slice());
        *product += &*spare;
    }

    /// `(I - Q)⁻¹ rewards`, roughly: to a `share` of the residual. Between two sweeps, the system takes fewer steps.
    fn solve(&self, rewards: &Vector, share: f64, progress: &Progress) -> Result<Vector, Unsolved> {
        let mut swept = rewards.component_div(&self.leaving);
        self.sweep_forward(swept.as_mut_slice());
        let mut answer = self.iterate(swept, share, progress)?;
        self.sweep_back(answer.as_mut_slice());
        Ok(answer)
    }

    fn iterate(&self, mut residual: Vector, share: f64, progress: &Progress) -> Result<Vector, Unsolved> {
        let [mut answer, mut times_direction, mut times_residual, mut spare] =
            [(); 4].map(|()| Vector::zeros(residual.len()));
        // The shadow residual is random. On a regular network a constant one is orthogonal to nearly every
        // later residual, and the method would break down.
        let mut stream = Draws::new(0, 0, Purpose::Method).stream(0);
        let shadow = Vector::from_fn(residual.len(), |_, _| stream.draw().value());
        let (mut direction, mut overlap, first) = (residual.clone(), shadow.dot(&residual), residual.norm());
        let (mut mark, mut idle) = (first, 0);
        while idle < MOST_IDLE_STEPS && overlap.is_finite() {
            self.multiply(&direction, &mut times_direction, &mut spare);
            let length = overlap / shadow.dot(&times_direction);
            answer.axpy(length, &direction, 1.0);
            residual.axpy(-length, &times_direction, 1.0);
            let size = residual.norm();
            if size <= share * first {
                return Ok(answer);
            }
            progress.report((size / first).ln() / share.ln())?;
            (mark, idle) = if size < mark / 10.0 { (size, 0) } else { (mark, idle + 1) };
            self.multiply(&residual, &mut times_residual, &mut spare);
            let damping = times_residual.dot(&residual) / times_residual.norm_squared();
            answer.axpy(damping, &residual, 1.0);
            residual.axpy(-damping, &times_residual, 1.0);
            let earlier = std::mem::replace(&mut overlap, shadow.dot(&residual));
            direction.axpy(-damping, &times_direction, 1.0);
            direction.axpy(1.0, &residual, overlap / earlier * length / damping);
        }
        Err(Unsolved::NotConverged)
    }
}
