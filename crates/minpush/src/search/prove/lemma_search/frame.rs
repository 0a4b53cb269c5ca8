//! One position on the path of a lemma search, and what is known of its pushes.

use super::Mode;
use super::shrink::Marks;
use crate::board::{Bits, Position, Push, Pushes};
use crate::search::bound::{Group, Penalties, Sum};
use crate::search::knowledge::DEAD;
use crate::search::prune::pi_corral::Corral;

/// What the frame above this one is doing.
#[derive(Clone, Copy, Default)]
pub(super) enum Stage {
    /// It tries this position relaxed.
    #[default]
    Probing,
    /// It searches this child.
    Searching(usize),
    /// It tries this position without one of the blamed boxes.
    Shrinking,
}

/// A push that is legal now, or would be with fewer boxes.
pub(super) struct Child {
    pub push: Push,
    /// The number of its box.
    pub index: usize,
    pub cost: u32,
    /// The lemmas that hold after the push and have its box. Those without it held before.
    pub own: Penalties,
    /// A sum that is known to hold after the push. A second look for it might miss.
    pub known: Sum,
}

impl Child {
    /// The push's cost and a high sum after it, within a group. It looks no further above `enough`.
    #[inline]
    pub fn bound(&self, held: &Penalties, group: Group, enough: u32) -> Sum {
        let Some(left) = enough.checked_sub(self.cost) else { return Sum { group: 0, cost: self.cost } };
        let rest = self.sum_after(held, group, left);
        Sum { cost: (rest.cost + self.cost).min(DEAD), ..rest }
    }

    #[inline]
    fn sum_after(&self, held: &Penalties, group: Group, enough: u32) -> Sum {
        let own = || self.own.iter().filter(|own| own.group & !group == 0);
        if let Some(own) = own().find(|own| own.cost > enough) {
            return Sum { group: own.group, cost: own.cost };
        }
        let known = if self.known.group & !group == 0 { self.known } else { Sum::default() };
        if known.cost > enough {
            return known;
        }
        let others = held.sum(group & !(1 << self.index), enough);
        let mut best = if others.cost > known.cost { others } else { known };
        for first in own() {
            if best.cost > enough || first.cost + others.cost <= best.cost {
                continue;
            }
            let is_apart = first.group & others.group == 0;
            let rest = if is_apart { others } else { held.sum(group & !first.group, enough - first.cost) };
            if first.cost + rest.cost > best.cost {
                best = Sum { group: first.group | rest.group, cost: first.cost + rest.cost };
            }
        }
        best
    }
}

pub(super) struct Frame<const N: usize> {
    pub mode: Mode,
    pub group: Group,
    pub position: Position<N>,
    pub region: Bits<N>,
    pub slack: u32,
    /// The box that was pushed to get here.
    pub last: Option<usize>,
    pub held: Penalties,
    pub stage: Stage,
    /// The boxes whose pushes must all fail.
    pub blamed: Group,
    /// What lemmas about the other boxes take of the slack. Their pushes need no look.
    pub rest: Sum,
    /// The blamed boxes' pushes that must fail.
    pub needed: Pushes<N>,
    pub corral: Option<Corral<N>>,
    /// Only the first `child_count` belong to this position. The others lend their memory.
    pub children: Vec<Child>,
    pub child_count: usize,
    pub marks: Marks,
}

impl<const N: usize> Default for Frame<N> {
    fn default() -> Self {
        Self {
            mode: Mode::Relaxed,
            group: 0,
            position: Position { boxes: Bits::EMPTY, player: 0 },
            region: Bits::EMPTY,
            slack: 0,
            last: None,
            held: Penalties::default(),
            stage: Stage::default(),
            blamed: 0,
            rest: Sum::default(),
            needed: [Bits::EMPTY; 4],
            corral: None,
            children: Vec::new(),
            child_count: 0,
            marks: Marks::default(),
        }
    }
}

impl<const N: usize> Frame<N> {
    /// Makes this the frame of another position, whose lemmas are already in `held`.
    #[inline]
    pub fn reset(&mut self, mode: Mode, group: Group, position: Position<N>, region: Bits<N>, slack: u32) {
        (self.mode, self.group, self.position, self.region, self.slack) =
            (mode, group, position, region, slack);
        (self.last, self.child_count) = (None, 0);
    }

    /// Takes in why a child failed. Lemmas without the child's box hold here too, and if they refute
    /// this position, no other push needs a look.
    pub fn take_refutation(&mut self, child: usize, held: &Penalties, sum: Sum) -> Option<Sum> {
        let (child, mut is_news) = (&mut self.children[child], false);
        for &penalty in held.iter() {
            match penalty.group >> child.index & 1 {
                0 => is_news |= self.held.add(penalty),
                _ => _ = child.own.add(penalty),
            }
        }
        child.known = sum;
        let is_here = sum.group >> child.index & 1 == 0 && sum.cost > self.slack;
        let known = if is_here || !is_news {
            is_here.then_some(sum)
        } else {
            Some(self.held.sum(self.group, self.slack))
        };
        known.filter(|known| known.cost > self.slack)
    }
}
