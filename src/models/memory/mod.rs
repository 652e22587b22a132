//! Memory search: listing a category as a censored walk on a semantic network (Abbott, Austerweil
//! and Griffiths, 2012), and the network behind a person's lists.

mod categories;
mod factored;
mod inference;
mod likelihood;
mod links;
mod lists;
mod profile;
mod recall;
mod scoring;
mod shape;

pub use self::categories::{Categories, Category, ClusterRule, cleaned, cluster_sizes};
pub use self::inference::{Inferred, Search};
pub use self::likelihood::log_likelihood_after_first;
pub use self::lists::{List, Person, Response, Spelling};
pub use self::profile::Profile;
pub(crate) use self::recall::Fate;
pub use self::recall::{Listing, Memory, Recall, Report};
pub(crate) use self::scoring::{AmbiguousItem, ListScorer};
pub use self::shape::Shape;
