//! The cleaner for pastes. It sees only text that the strict parsers have declined.
//!
//! `frame` finds a row in a line of other text, `picture` a board among doubtful lines, and `code` the lists
//! and strings of programs. `fragment` then makes sure that what they found is a whole board.

pub(super) mod code;
pub(super) mod fragment;
pub(super) mod frame;
pub(super) mod picture;
