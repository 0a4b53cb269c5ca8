//! The positions of a solution that a pass has in sight.

use rand::Rng;

use crate::board::{Bits, Board, CellId, Push};

/// A step goes fewer than this many anchors on, so a pass keeps only so many at a time.
pub(super) const SIGHT: usize = 32;

/// How far on it looks for a position's anchor.
const LOOKAHEAD: usize = 24;

/// A push of the solution.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub push: Push,
    pub to: CellId,
    /// Whether positions at the anchor before it try no other push, if they can make this one.
    pub is_shut: bool,
}

pub(super) struct Anchors<const N: usize> {
    pub legs: Vec<Leg>,
    /// The anchor under way: the solution's position after this many pushes.
    pub now: usize,
    boxes: Vec<Bits<N>>,
}

impl<const N: usize> Anchors<N> {
    /// Few gains begin in the middle of a box's run, and most anchors lie there. So nearly all of those are shut.
    pub fn new(board: &Board<N>, line: &[Push], random: &mut impl Rng) -> Self {
        let leg = |(index, &push): (usize, &Push)| {
            let open_sixteenths: u32 = match line[..index].last() {
                Some(&last) if board.to(last) != push.from => 13,
                Some(last) if last.direction != push.direction => 5,
                Some(_) => 0,
                None => 16,
            };
            Leg { push, to: board.to(push), is_shut: random.next_u32() % 16 >= open_sixteenths }
        };
        let legs = line.iter().enumerate().map(leg).collect();
        let mut anchors = Self { legs, now: 0, boxes: vec![board.boxes; SIGHT] };
        (1..SIGHT).for_each(|anchor| anchors.sight(anchor));
        anchors
    }

    fn sight(&mut self, anchor: usize) {
        if let Some(leg) = self.legs.get(anchor - 1) {
            self.boxes[anchor % SIGHT] = self.boxes(anchor - 1).without(leg.push.from).with(leg.to);
        }
    }

    pub fn advance(&mut self) {
        self.sight(self.now + SIGHT);
        self.now += 1;
    }

    #[inline]
    pub fn boxes(&self, anchor: usize) -> &Bits<N> {
        &self.boxes[anchor % SIGHT]
    }

    /// Lists the anchors that these boxes could have after a push, each with their strays there.
    #[inline]
    pub fn near(&self, boxes: &Bits<N>, own: usize, near: &mut Vec<(usize, usize)>) {
        let mut strays = own;
        near.clear();
        near.push((self.now, own));
        for (leg, anchor) in self.legs[self.now..].iter().take(LOOKAHEAD).zip(self.now + 1..) {
            strays = strays + usize::from(boxes.has(leg.push.from)) - usize::from(boxes.has(leg.to));
            if strays > own + 1 {
                break;
            }
            near.push((anchor, strays));
        }
    }
}
