//! The positions of a solution that a pass has in sight.

use rand::Rng;

use super::shape::MAX_STRAYS;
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
    /// By cell: the anchors in sight that have a box there, each as the bit of its place in `boxes`.
    holders: Vec<u32>,
    /// For each number of anchors from this one on: the cells where all of them have a box, and where any has.
    spans: Vec<[Bits<N>; 2]>,
}

/// The anchors that a position could have after a push. Bit 0 stands for the anchor under way.
pub(super) struct Near {
    /// By the position's strays there, plus one.
    by_strays: [u32; MAX_STRAYS + 4],
    pub least: usize,
    pub count: usize,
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
        let (boxes, holders) = (vec![Bits::EMPTY; SIGHT], vec![0; board.cells]);
        let mut anchors = Self { legs, now: 0, boxes, holders, spans: Vec::new() };
        anchors.set(0, board.boxes);
        (1..SIGHT).for_each(|anchor| anchors.sight(anchor));
        anchors.measure_spans();
        anchors
    }

    fn set(&mut self, anchor: usize, boxes: Bits<N>) {
        for cell in std::mem::replace(&mut self.boxes[anchor % SIGHT], boxes) ^ boxes {
            self.holders[usize::from(cell)] ^= 1 << (anchor % SIGHT);
        }
    }

    fn sight(&mut self, anchor: usize) {
        if let Some(leg) = self.legs.get(anchor - 1) {
            self.set(anchor, self.boxes(anchor - 1).without(leg.push.from).with(leg.to));
        }
    }

    fn measure_spans(&mut self) {
        let mut span = [*self.boxes(self.now); 2];
        self.spans.clear();
        self.spans.push(span);
        for leg in self.legs.iter().skip(self.now).take(LOOKAHEAD) {
            span = [span[0].without(leg.push.from), span[1].with(leg.to)];
            self.spans.push(span);
        }
    }

    pub fn advance(&mut self) {
        self.sight(self.now + SIGHT);
        self.now += 1;
        self.measure_spans();
    }

    #[inline]
    pub fn boxes(&self, anchor: usize) -> &Bits<N> {
        &self.boxes[anchor % SIGHT]
    }

    /// For boxes with so many strays at the anchor under way.
    #[inline]
    pub fn near(&self, boxes: &Bits<N>, own: usize) -> Near {
        let (mut near, mut strays) = (Near { by_strays: [0; _], least: own, count: 1 }, own);
        near.by_strays[own + 1] = 1;
        for leg in self.legs[self.now..].iter().take(LOOKAHEAD) {
            strays = strays + usize::from(boxes.has(leg.push.from)) - usize::from(boxes.has(leg.to));
            if strays > own + 1 {
                break;
            }
            near.by_strays[strays + 1] |= 1 << near.count;
            (near.least, near.count) = (near.least.min(strays), near.count + 1);
        }
        near
    }

    /// The cells where all of those have a box, and where any has.
    #[inline]
    pub fn span(&self, near: &Near) -> &[Bits<N>; 2] {
        &self.spans[near.count - 1]
    }

    /// The last anchor with the fewest strays after a box has gone from one cell to another, and those, up to a limit.
    #[inline]
    pub fn nearest(&self, near: &Near, [from, to]: [CellId; 2], most: usize) -> Option<(usize, usize)> {
        let [left, entered] =
            [from, to].map(|cell| self.holders[usize::from(cell)].rotate_right((self.now % SIGHT) as u32));
        (near.least.saturating_sub(1)..=most).find_map(|strays| {
            let [fewer, same, more] = [0, 1, 2].map(|offset| near.by_strays[strays + offset]);
            let anchors = fewer & left & !entered | same & !(left ^ entered) | more & !left & entered;
            Some((self.now + anchors.checked_ilog2()? as usize, strays))
        })
    }
}
