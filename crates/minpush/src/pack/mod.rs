//! A pack as a document: the games and claims that it holds, and how new ones join them.
//!
//! minpush signs what it stores, and only ever removes what has its mark and nobody else's words.
//! [`edit`] changes those lines of a file and no other byte.
//!
//! ```
//! use minpush::format::Reader;
//! use minpush::pack::{self, Gain};
//! use minpush::{Objective, Solver};
//!
//! let old = b":: My pack\r\n5#|#@$.#|5#\r\n";
//! let mut new = Vec::new();
//! pack::edit(old, Reader::new(&old[..]), &mut new, |entry| {
//!     let outcome = Solver::new().solve(entry.level.as_ref().unwrap()).unwrap();
//!     entry.add(&Gain::of(&outcome, Objective::Pushes));
//! })?;
//! assert!(new.starts_with(b":: My pack\r\n5#|#@$.#|5#\r\n\r\nSolution 1/1\r\nR\r\n"));
//! # Ok::<(), minpush::Error>(())
//! ```

mod audit;
mod claim;
mod edit;
mod merge;
mod record;

pub use audit::Falsehood;
pub use edit::{Fingerprint, edit};
pub use merge::Merger;
pub use record::{Gain, Stored};

pub use crate::level::Duplicates;
