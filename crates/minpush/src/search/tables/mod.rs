//! The containers that the searches share, and the loop that runs over them. All count against the memory limit.

pub(super) mod best_first;
mod encoding;
mod positions;
mod queue;

pub(super) use positions::{Id, ROOT, SharedTables, Table};
pub(super) use queue::BucketQueue;
