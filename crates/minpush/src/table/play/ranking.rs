//! Numbers for the placements of the boxes in a room.

use crate::board::CellSet;

/// Numbers the placements of the boxes on the live cells from 0, by the combinatorial number system.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// By box, in reading order, and by its cell.
    terms: Vec<[u32; 64]>,
    pub count: usize,
}

impl Ranking {
    /// `None` if there are more than `most` placements.
    pub fn new(live: CellSet, boxes: u32, most: u32) -> Option<Self> {
        let (mut binomials, mut terms) = ([1_u32; 65], Vec::new());
        for _ in 0..boxes {
            let mut sum = 0_u32;
            for binomial in &mut binomials {
                (*binomial, sum) = (sum, sum.saturating_add(*binomial));
            }
            terms.push(std::array::from_fn(|cell| binomials[(live & !(!0 << cell)).count_ones() as usize]));
        }
        let count = binomials[live.count_ones() as usize];
        (count <= most).then_some(Self { terms, count: count as usize })
    }

    pub fn boxes(&self) -> usize {
        self.terms.len()
    }

    #[inline(always)]
    pub fn rank(&self, mut boxes: CellSet) -> usize {
        let mut rank = 0;
        for terms in &self.terms {
            rank += terms[boxes.trailing_zeros() as usize % 64];
            boxes &= boxes.wrapping_sub(1);
        }
        rank as usize
    }
}
