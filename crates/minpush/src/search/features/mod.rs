//! Feature-space search, for any solution (Shoham and Schaeffer 2020).
//!
//! A move takes one box any distance. Positions fall into niches by their features, and the niches
//! take turns, so progress in any feature gets attention. Within a niche, moves that advisors chose
//! come first. Nothing here supports a proof.

mod hotspots;
mod niches;
mod packer;
mod pincer;
mod plan;
mod planner;
mod restarts;
mod score;
mod style;
mod survey;
mod tree;

pub(super) use hotspots::Hotspots;
pub(super) use restarts::Restarts;
pub(super) use style::Style;

use packer::Packer;
use pincer::Pincer;

use super::{Engine, Run};
use crate::Limit;

pub(super) fn start<'a, const N: usize>(
    run: Run<'a, N>,
    style: Style,
) -> Result<Box<dyn Engine + 'a>, Limit> {
    Ok(match style.planning {
        Some(planning) => Box::new(Packer::new(run, planning, style)?),
        None => Box::new(Pincer::new(run, style)?),
    })
}
