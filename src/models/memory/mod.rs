//! Memory search: listing a category as a censored walk on a semantic network (Abbott, Austerweil
//! and Griffiths, 2012), and the network behind a person's lists.

mod baselines;
mod categories;
mod damage;
mod factored;
mod faults;
mod forager;
mod hierarchy;
mod inference;
mod likelihood;
mod links;
mod lists;
mod profile;
mod recall;
mod scoring;
mod shape;
mod statistics;

pub use self::baselines::Baseline;
pub use self::categories::{Categories, Category, ClusterRule, cleaned, cluster_sizes};
pub(crate) use self::damage::Damage;
pub use self::faults::{fit_fault, log_likelihood_with_fault};
pub(crate) use self::forager::Forager;
pub use self::hierarchy::Hierarchy;
pub(crate) use self::inference::Ascent;
pub use self::inference::{Inferred, Search};
pub use self::likelihood::log_likelihood_after_first;
pub use self::lists::{List, Person, Response, Spelling};
pub use self::profile::{Pace, Profile};
pub(crate) use self::recall::Fate;
pub use self::recall::{Listing, Memory, Recall, Report};
pub(crate) use self::scoring::{AmbiguousItem, ListScorer, Matcher};
pub use self::shape::Shape;
pub(crate) use self::statistics::{Spread, Welch, rank_correlation};
