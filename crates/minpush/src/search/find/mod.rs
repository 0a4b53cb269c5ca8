//! The searches that may only offer a solution. They cut freely, and can prove nothing: a
//! [`Context`](super::context::Context) has no way to raise the bound or to write a lemma.

mod bidirectional;
pub(super) mod feature_space;
mod gap;
mod guided;
mod neighbourhood;
mod recreate;
mod relay;
mod repair;
mod vicinity;

pub(super) use bidirectional::bidirectional;
pub(super) use guided::guided;
pub(super) use neighbourhood::neighbourhood;
pub(super) use recreate::recreate;
pub(super) use relay::relay;
pub(super) use repair::repair;
pub(super) use vicinity::{Vicinity, Weights, vicinity};
