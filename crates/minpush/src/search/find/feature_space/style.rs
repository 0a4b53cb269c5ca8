//! The ways to set up a feature-space search. No one way suits every level.

use rand::Rng;

use crate::board::Way;

/// When the planner counts a box as out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Exit {
    /// It can reach this many tenths of the boxes' starting cells.
    Most(u32),
    /// It can reach a starting cell that no other box has claimed.
    Own,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) struct Planning {
    /// The game that the plan is for.
    pub way: Way,
    pub exit: Exit,
    /// Whether boxes that can leave at the same time make one stage.
    pub layered: bool,
    /// Shuffles the planner's choices, unless it is 0.
    pub seed: u32,
}

impl Planning {
    const USUAL: Self = Self { way: Way::Push, exit: Exit::Most(5), layered: false, seed: 0 };

    fn random(random: &mut impl Rng) -> Self {
        let exits = [Exit::Most(1), Exit::Most(3), Exit::Most(5), Exit::Most(8), Exit::Own, Exit::Own];
        Self {
            way: if random.random_ratio(3, 4) { Way::Push } else { Way::Pull },
            exit: exits[random.random_range(0..exits.len() as u32) as usize],
            layered: random.random(),
            seed: random.random(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) struct Style {
    /// With no plan, the search runs from both ends.
    pub planning: Option<Planning>,
    /// Whether progress is the lower bound, rather than the boxes placed.
    pub by_distance: bool,
    /// Whether blocked links between rooms part the classes.
    pub by_links: bool,
    /// Whether a position that is worse than its parent stays in the parent's class.
    pub sticky: bool,
    pub minds_stranded: bool,
    pub minds_hotspots: bool,
    /// Whether a box that can be packed at no loss always is, and every other move is dropped.
    pub eager: bool,
    /// Whether every other turn goes to the classes that have packed most.
    pub focused: bool,
    /// Whether a move that no advisor chose waits longer for each feature that it makes worse.
    pub wary: bool,
    /// What each repeat of a move adds to its weight.
    pub delay: u16,
    /// How many of the advisors are asked.
    pub advisors: usize,
}

impl Style {
    /// The best single style for levels with goal rooms.
    pub const PLANNED: Self = Self {
        planning: Some(Planning::USUAL),
        by_distance: false,
        by_links: false,
        sticky: true,
        minds_stranded: true,
        minds_hotspots: true,
        eager: true,
        focused: true,
        wary: true,
        delay: 1,
        advisors: 5,
    };

    /// The best single style, by any plan.
    pub fn planned(random: &mut impl Rng) -> Self {
        Self { planning: Some(Planning::random(random)), ..Self::PLANNED }
    }

    /// The best single style. A seed other than 0 breaks the planner's ties another way.
    pub fn usual(seed: u64) -> Self {
        Self { planning: Some(Planning { seed: seed as u32, ..Planning::USUAL }), ..Self::PLANNED }
    }

    pub fn random(random: &mut impl Rng) -> Self {
        let planning = random.random_ratio(3, 4).then(|| Planning::random(random));
        Self {
            planning,
            by_distance: planning.is_none() && random.random(),
            by_links: random.random(),
            sticky: random.random(),
            minds_stranded: random.random(),
            minds_hotspots: random.random(),
            eager: random.random(),
            focused: random.random(),
            wary: random.random(),
            delay: random.random_range(0..3),
            advisors: random.random_range(4..8u32) as usize,
        }
    }
}
