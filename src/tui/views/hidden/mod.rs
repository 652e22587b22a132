use super::View;
use crate::sim::Simulation;
pub fn views(_: &Simulation) -> Vec<Box<dyn View>> {
    Vec::new()
}
