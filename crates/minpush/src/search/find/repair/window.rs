//! The cells to work on next: a few boxes round a place where the halves disagree.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::half::Tip;
use super::hauls::Hauls;
use crate::board::{Bits, Board, CellId, Cutout, Patch};

/// Cutouts are tall, square or wide.
const WIDTHS: [i32; 4] = [9, 11, 11, 14];

/// Where boxes are few, a window stops growing after this many steps.
const MAX_STEPS: usize = 20;

pub(super) struct Window<const N: usize> {
    pub cutout: Cutout,
    /// The same cells in the cutout, and on the board.
    pub zone: Patch,
    pub cells: Bits<N>,
}

impl<const N: usize> Window<N> {
    /// It holds about `size` boxes; if it can, as many at each tip.
    pub fn random(
        board: &Board<N>,
        tips: &[Tip<N>; 2],
        hauls: &Hauls,
        size: u32,
        random: &mut impl Rng,
    ) -> Option<Self> {
        let [ahead, behind] = tips.map(|tip| tip.boxes);
        let seed = any_of(trouble(board, tips, random), random)?;
        // Some windows take in both ends of a haul.
        let partner = match (ahead.has(seed), behind.has(seed)) {
            _ if random.random_ratio(2, 3) => None,
            (true, false) => (behind - ahead).into_iter().min_by_key(|&to| hauls.between(seed, to)),
            (false, true) => (ahead - behind).into_iter().min_by_key(|&from| hauls.between(from, seed)),
            _ => None,
        };
        let partner = partner.unwrap_or(seed);
        let cutout = Cutout::new(board, *WIDTHS.choose(random)?, seed, partner);
        let [seeds, floor, ahead, behind] =
            [&Bits::one(seed).with(partner), &board.floor, &ahead, &behind].map(|cells| cutout.cut(cells));
        let floor = floor & cutout.inside();
        let zone = grow(seeds & floor, (floor, cutout.width()), [ahead, behind], size, random);
        Some(Self { cells: zone.into_iter().map(|cell| cutout.cell(cell)).collect(), cutout, zone })
    }
}

/// Cells where the tips differ, or boxes that shut a player out.
fn trouble<const N: usize>(board: &Board<N>, tips: &[Tip<N>; 2], random: &mut impl Rng) -> Bits<N> {
    let apart = tips[0].boxes ^ tips[1].boxes;
    if !apart.is_empty() && random.random_ratio(3, 4) {
        return apart;
    }
    let Tip { boxes, region } = tips[usize::from(random.random::<bool>())];
    let fence = boxes & board.beside(region) & board.beside(board.floor - boxes - region);
    [fence, apart].into_iter().find(|cells| !cells.is_empty()).unwrap_or(boxes)
}

/// Growth often goes on from just one cell, which gives windows of every shape.
fn grow(
    mut zone: Patch,
    (floor, width): (Patch, i16),
    boxes: [Patch; 2],
    size: u32,
    random: &mut impl Rng,
) -> Patch {
    let mut growing = zone;
    for _ in 0..MAX_STEPS {
        let [ahead, behind] = boxes.map(|boxes| (boxes & zone).len());
        if ahead.max(behind) >= if ahead == behind { size } else { size * 3 / 2 } {
            break;
        }
        growing |= growing.beside(width) & floor;
        zone |= growing;
        if random.random() {
            growing = any_of(zone, random).map_or(zone, Patch::one);
        }
    }
    zone
}

pub(super) fn any_of<const N: usize>(cells: Bits<N>, random: &mut impl Rng) -> Option<CellId> {
    cells.into_iter().nth(random.random_range(0..cells.len().max(1)) as usize)
}
