//! How a probe ranks positions. No one mix suits every level, so each probe draws its own.

use rand::Rng;

use crate::search::knowledge::Taste;

/// What there is to count in a position. Lower is better throughout.
#[derive(Clone, Copy)]
pub(super) struct Features {
    /// The matching bound on the pushes to the target.
    pub left: u32,
    /// Boxes where the target has none.
    pub misplaced: u32,
    /// Areas closed to the player.
    pub corrals: u32,
    /// See `Board::tightness`.
    pub tightness: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Weights(Features);

impl Weights {
    #[inline]
    pub fn of(&self, position: Features) -> u32 {
        self.0.left * position.left
            + self.0.misplaced * position.misplaced
            + self.0.corrals * position.corrals
            + self.0.tightness * position.tightness
    }

    pub fn per_corral(&self) -> u32 {
        self.0.corrals
    }
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    /// Whether to head for the far end, and not for its d-node.
    pub aims_at_end: bool,
    /// For the order in which positions are tried.
    pub order: Weights,
    /// For turning to another box.
    pub per_switch: u32,
    pub taste: Taste,
    /// For the choice of the next d-node.
    pub d_node: Weights,
    pub per_closed_cell: u32,
    /// The features that tell one kind of position from another.
    kinds: u32,
}

impl Style {
    pub fn random(random: &mut impl Rng) -> Self {
        let mut one_of = |options: &[u32]| options[random.random_range(0..options.len() as u32) as usize];
        let zeal = one_of(&[1, 1, 3]);
        Self {
            aims_at_end: one_of(&[0, 0, 0, 0, 0, 1]) == 1,
            order: Weights(Features {
                left: 2,
                misplaced: one_of(&[0, 4, 10]),
                corrals: one_of(&[4, 8, 16, 32]),
                tightness: one_of(&[0, 2, 4, 6]),
            }),
            per_switch: one_of(&[0, 2, 6]),
            taste: Taste { unseen: 12 * zeal, rare: zeal, stale: 2 * zeal },
            d_node: Weights(Features {
                left: one_of(&[0, 1, 2, 4]),
                misplaced: one_of(&[0, 8]),
                corrals: 16,
                tightness: one_of(&[8, 20, 32]),
            }),
            per_closed_cell: one_of(&[4, 10]),
            kinds: one_of(&[0b0001, 0b0010, 0b0011, 0b0110, 0b0111, 0b1010, 0b1011]),
        }
    }

    /// A number for the kind of a position that is so many pushes into its probe.
    #[inline]
    pub fn kind(&self, position: Features, pushes: u32) -> u64 {
        let features = [position.misplaced, position.corrals, position.left / 4, pushes / 4];
        (0..4)
            .map(|index| u64::from((self.kinds >> index & 1) * features[index] % 1024) << (10 * index))
            .sum()
    }
}
