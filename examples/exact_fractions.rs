//! The weather in the Land of Oz (Kemeny and Snell, 1960): its long run, and the wait for snow, as fractions.

use std::error::Error;

use walklab::chain::{Chain, Exact};
use walklab::progress::Progress;

fn main() -> Result<(), Box<dyn Error>> {
    let quarters = |count: u32| Exact::from(count) / Exact::from(4);
    let rows = [[2, 1, 1], [2, 0, 2], [1, 1, 2]].map(|row| row.map(quarters));
    let weather = Chain::from_matrix(["rain", "nice", "snow"], rows)?;

    let progress = Progress::default();
    let stationary = weather.stationary(&progress)?;
    let snow = weather.names().find("snow").ok_or("no state is called snow")?;
    let hitting = weather.hitting(&[snow], &progress)?;

    for state in weather.states() {
        let (name, share) = (weather.names().name(state), stationary.share(state));
        match &hitting.steps[state.index()] {
            Some(days) => println!("{name}: {share} of all days, and {days} days until snow"),
            None => println!("{name}: {share} of all days, and it may never snow"),
        }
    }
    Ok(())
}
