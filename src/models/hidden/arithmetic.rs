//! Three ways to add and multiply probabilities, so that one sweep serves every algorithm.

/// A semiring on floats that stand for probabilities.
pub trait Arithmetic: Send + Sync {
    const ZERO: f64;
    const ONE: f64;
    /// A row whose total falls below this is scaled back to one.
    const LOW: f64;
    /// Whether a small positive value can be rounded to zero.
    const UNDERFLOWS: bool;

    fn from_chance(chance: f64) -> f64;
    fn from_log(log: f64) -> f64;
    fn to_chance(value: f64) -> f64;
    fn to_log(value: f64) -> f64;
    fn add(left: f64, right: f64) -> f64;
    fn multiply(left: f64, right: f64) -> f64;
    /// `None` for a value that is zero, or too small to trust.
    fn inverse(value: f64) -> Option<f64>;
}

/// Probabilities as they are.
pub struct Scaled;

impl Arithmetic for Scaled {
    const ZERO: f64 = 0.0;
    const ONE: f64 = 1.0;
    const LOW: f64 = 1e-40;
    const UNDERFLOWS: bool = true;

    #[inline(always)]
    fn from_chance(chance: f64) -> f64 {
        chance
    }

    /// It is never rounded to zero, so that a sweep can tell when it has lost a state.
    #[inline(always)]
    fn from_log(log: f64) -> f64 {
        log.max(-600.0).exp()
    }

    #[inline(always)]
    fn to_chance(value: f64) -> f64 {
        value
    }

    #[inline(always)]
    fn to_log(value: f64) -> f64 {
        value.ln()
    }

    #[inline(always)]
    fn add(left: f64, right: f64) -> f64 {
        left + right
    }

    #[inline(always)]
    fn multiply(left: f64, right: f64) -> f64 {
        left * right
    }

    #[inline(always)]
    fn inverse(value: f64) -> Option<f64> {
        (value >= 1e-100).then(|| value.recip())
    }
}

/// Logs of probabilities. With `BEST`, a sum keeps only its largest term.
pub struct Logarithms<const BEST: bool>;

/// The sum over all paths, with no underflow.
pub type Logs = Logarithms<false>;
/// The most probable path alone.
pub type Best = Logarithms<true>;

impl<const BEST: bool> Arithmetic for Logarithms<BEST> {
    const ZERO: f64 = f64::NEG_INFINITY;
    const ONE: f64 = 0.0;
    const LOW: f64 = -50.0;
    const UNDERFLOWS: bool = false;

    #[inline(always)]
    fn from_chance(chance: f64) -> f64 {
        chance.ln()
    }

    #[inline(always)]
    fn from_log(log: f64) -> f64 {
        log
    }

    #[inline(always)]
    fn to_chance(value: f64) -> f64 {
        value.exp()
    }

    #[inline(always)]
    fn to_log(value: f64) -> f64 {
        value
    }

    #[inline(always)]
    fn add(left: f64, right: f64) -> f64 {
        // Unlike `f64::max`, which looks for NaN, this is one vector instruction.
        let larger = if left > right { left } else { right };
        let gap = (left - right).abs();
        // Past this gap the smaller term is below the last digit. Two zeros have no gap at all.
        if !BEST && gap < 40.0 { larger + (-gap).exp().ln_1p() } else { larger }
    }

    #[inline(always)]
    fn multiply(left: f64, right: f64) -> f64 {
        left + right
    }

    #[inline(always)]
    fn inverse(value: f64) -> Option<f64> {
        (value > Self::ZERO).then_some(-value)
    }
}

/// Sets `result` to the sum of `rows`, each times its weight. The weights lie `stride` apart.
///
/// A row is as long as `result`, which is a multiple of `LANES`: that many sums at a time stay in
/// registers.
#[inline(always)]
pub fn combine<A: Arithmetic, const LANES: usize>(
    weights: &[f64],
    stride: usize,
    rows: &[f64],
    result: &mut [f64],
) {
    let (parts, rows) = (result.as_chunks_mut::<LANES>().0, rows.as_chunks::<LANES>().0);
    let (width, count) = (parts.len(), weights.len().div_ceil(stride));
    for (part, result) in parts.iter_mut().enumerate() {
        let mut sums = rows[part];
        for sum in &mut sums {
            *sum = A::multiply(weights[0], *sum);
        }
        for index in 1..count {
            let (weight, row) = (weights[index * stride], &rows[index * width + part]);
            for lane in 0..LANES {
                sums[lane] = A::add(sums[lane], A::multiply(weight, row[lane]));
            }
        }
        *result = sums;
    }
}

/// The sum of a row whose length is a multiple of `LANES`.
#[inline(always)]
pub fn total<A: Arithmetic, const LANES: usize>(row: &[f64]) -> f64 {
    let mut sums = [A::ZERO; LANES];
    for part in row.as_chunks::<LANES>().0 {
        for lane in 0..LANES {
            sums[lane] = A::add(sums[lane], part[lane]);
        }
    }
    sums.into_iter().fold(A::ZERO, A::add)
}
