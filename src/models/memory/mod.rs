//! Memory search: listing a category as a censored walk on a semantic network (Abbott, Austerweil
//! and Griffiths, 2012), and the network behind a person's lists.

mod categories;
mod profile;
mod recall;

pub use self::categories::{Categories, Category, ClusterRule, cleaned, cluster_sizes};
pub use self::profile::Profile;
pub use self::recall::{Fate, Listing, Memory, Recall, Report};
