//! Symmetry: a position costs as much to finish as its turned or mirrored image, so of the two a search
//! needs only the one that it reached more cheaply.

use super::{Pruner, Rule, RuleId};
use crate::Objective;
use crate::board::Symmetries;

#[derive(Default)]
pub(super) struct Symmetry;

impl<const N: usize> Rule<N> for Symmetry {
    const NAME: &'static str = "symmetry";
    const KEEPS: &'static [Objective] = Objective::ALL;
    // The list has each position with all its images.
    const IS_CHECKABLE: bool = true;
}

impl<const N: usize> Pruner<'_, N> {
    /// The symmetries that a search may use.
    pub fn symmetries(&self) -> Symmetries {
        if self.applies(RuleId::Symmetry) { Symmetries::new(self.scope.board) } else { Symmetries::default() }
    }
}
