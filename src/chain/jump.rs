//! A way to leave any state that ignores its links, as PageRank's surfer does.

use super::{Exact, Scalar, State, Weight};

/// The rule by which a walker ignores the links. [`Chain::with_damping`](super::Chain::with_damping) adds one.
#[derive(Clone, Debug)]
pub struct Jump<W = f64> {
    /// The chance of following a link, from a state that has one.
    pub(super) follow: W,
    /// The chance of jumping from such a state. A state with no link always jumps.
    pub(super) leave: W,
    /// The jump lands evenly on these, which ascend.
    pub(super) landing: Vec<State>,
}

impl<W: Weight> Jump<W> {
    /// The chance of following a link, from a state that has one.
    pub fn damping(&self) -> &W {
        &self.follow
    }

    /// One less the damping.
    pub fn leaving(&self) -> &W {
        &self.leave
    }

    /// The states that a jump picks among evenly: ascending, and at least one.
    pub fn landing(&self) -> &[State] {
        &self.landing
    }
}

/// The chance of following a link, and that of not doing so. The second is found in exact arithmetic,
/// since in floats `1 - 0.999999999999` has only four right digits.
#[derive(Clone, Debug)]
pub(crate) struct Damping<W> {
    pub(super) follow: W,
    pub(super) leave: W,
}

impl<W: Scalar> Damping<W> {
    /// From a chance as it was typed.
    pub fn exactly(follow: &Exact) -> Self {
        let leave = Exact::ONE.excess_over(follow);
        Self { follow: W::from_exact(&Exact::ONE.excess_over(&leave)), leave: W::from_exact(&leave) }
    }
}

/// A float stands for the shortest decimal that reads back as it.
impl<W: Scalar> From<W> for Damping<W> {
    fn from(follow: W) -> Self {
        let nearest = follow.to_float();
        Self::exactly(
            &follow.as_exact().cloned().unwrap_or_else(|| Exact::from_decimal(&nearest.to_string(), nearest)),
        )
    }
}

impl<W: Weight> From<&Jump<W>> for Damping<W> {
    fn from(jump: &Jump<W>) -> Self {
        Self { follow: jump.follow.clone(), leave: jump.leave.clone() }
    }
}
