//! The steps of a Gibbs sampler: pick a variable, and draw it from the target given the others.

use super::Target;
use crate::chain::{Adjacency, Lattice, Scalar, State};

pub fn links<W: Scalar>(lattice: &Lattice, target: &Target<W>) -> Adjacency<W> {
    let (mut links, mut row) = (Adjacency::default(), Vec::new());
    for from in State::all(lattice.len()) {
        let (cell, mut stride, mut stay) = (lattice.cell(from), 1, W::zero());
        for (axis, place) in lattice.places_in(cell) {
            let cells = (0..axis.count()).map(|other| cell - place * stride + other * stride);
            let line = Vec::from_iter(cells.filter_map(|cell| lattice.state(cell)));
            // Where the target is 0 all along, the walker must still be able to find a way out.
            let even = || vec![W::one() / W::from_count(line.len()); line.len()];
            for (&to, chance) in line.iter().zip(target.steps_among(&line).unwrap_or_else(even)) {
                if to == from { stay += chance } else { row.push((to, chance)) }
            }
            stride *= axis.count();
        }
        row.push((from, stay));
        row.sort_by_key(|entry| entry.0);
        links.push_row(row.drain(..));
    }
    links
}
