//! A preset, a TOML file or a data file, turned into a validated [`Scenario`].
//!
//! ```
//! use walklab::progress::Progress;
//! use walklab::scenario::{Options, Scenario, Source};
//!
//! let scenario: Scenario = Scenario::load(Source::find("chibany")?, Options::default())?;
//! let stationary = scenario.finite()?.chain.stationary(&Progress::default())?;
//! assert!((stationary.shares()[0] - 82.0 / 117.0).abs() < 1e-15);
//! # Ok::<(), walklab::problem::Problem>(())
//! ```

mod blank;
mod build;
mod context;
mod dial;
mod document;
pub mod edit;
mod file_keys;
mod kinds;
mod lab;
mod layers;
mod loaded;
mod marking;
mod mistakes;
mod model;
mod options;
mod origin;
mod page;
mod parameter;
mod presets;
mod quantity;
mod revise;
mod revision;
mod schema;
mod scope;
mod source;
mod toml_text;
mod trajectory;
mod values;
mod vary;
mod write;

pub use self::blank::Blank;
pub(crate) use self::context::parse_probability;
pub use self::dial::Dial;
pub(crate) use self::kinds::network::USUAL_DAMPING;
pub use self::kinds::text::TextModel;
pub use self::lab::{Lab, Setting};
pub use self::loaded::Scenario;
pub use self::marking::TypedNumber;
pub use self::model::{Finite, Kind, Model};
pub use self::options::{Options, TextOptions};
pub use self::origin::Origin;
pub(crate) use self::origin::far_state;
pub use self::page::{Hiding, Page, Task};
pub use self::presets::{PRESETS, Preset, Topic};
pub use self::quantity::{Goal, Label, Quantity, Standing};
pub use self::revision::Revision;
pub use self::schema::json_schema;
pub use self::scope::Scope;
pub(crate) use self::scope::find_state;
pub use self::source::Source;
pub use self::trajectory::{Row, Shuffling, Trajectory, Walking};
pub use self::values::Text;
pub use self::write::{TEMPLATE, write_fitted, write_learned, write_scenario};
