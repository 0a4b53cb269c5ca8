//! Moves as programs spell them, and their replay. [`format`](mod@crate::format) exports these.

mod actions;
mod verify;

pub(crate) use actions::stored_moves;
pub use actions::{Actions, Moves};
pub use verify::{Fault, Rules, Verdict, Verification};
