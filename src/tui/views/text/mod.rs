//! The views of a text model.

mod orders;
mod samples;
mod writing;

pub use self::orders::Orders;
pub use self::writing::Writing;
