//! What a level editor needs of the engine: checks, a view from any place, and the objects' pictures.
//!
//! ```
//! use gloom::editing::{Situation, check};
//! use gloom::formats::map::Map;
//!
//! let report = check(&Map::default(), &Situation::default());
//! assert!(!report.passes());
//! assert_eq!(report.problems[0].message, "There is no start for player 1.");
//! ```
//!
//! It follows the needs of this project's editor, and may change in any release.

mod check;
mod objects;
mod preview;

pub use check::{Meter, Problem, Report, Severity, Situation, check};
pub use objects::object_picture;
pub use preview::Preview;
