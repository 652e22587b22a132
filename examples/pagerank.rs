//! PageRank from a list of links.

use std::error::Error;

use walklab::chain::Chain;
use walklab::progress::Progress;

fn main() -> Result<(), Box<dyn Error>> {
    let links = [("home", "news"), ("home", "shop"), ("news", "home"), ("shop", "cart"), ("blog", "home")];
    let web = Chain::from_edges(links.map(|(from, to)| (from, to, 1.0)))?;

    // With no landing states given, a jump lands on any page.
    let surfer = web.with_damping(0.85, &[])?;
    let ranks = surfer.stationary(&Progress::default())?;
    for page in ranks.ranking(surfer.len()) {
        println!("{:.4} {}", ranks.share(page), surfer.names().name(page));
    }
    Ok(())
}
