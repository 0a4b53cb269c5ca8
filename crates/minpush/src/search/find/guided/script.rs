//! How the far end is to be untangled: a relaxed solution of the opposite game, to be played back.
//!
//! Played back, its boxes *arrive* where they vanished, and its pushes become *shifts*. The order of
//! the shifts is fixed. Boxes may arrive in any order that leaves the rest of the script possible.

use foldhash::HashMap;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::board::{Bits, Board, CellId, Position, Push};
use crate::budget::Maybe;
use crate::search::prove::{Guide, Oracle, Verdict};

/// The nodes in which the opposite game must be solved again. Its lemmas make that quick.
const NODES: u64 = 2000;

pub(super) struct Script<'a, const N: usize> {
    /// The opposite game.
    board: &'a Board<N>,
    start: CellId,
    line: Vec<Push>,
    /// By the shifts left: where boxes can stand, and the discounts on those shifts.
    pub stages: Vec<(Bits<N>, u32)>,
    checked: HashMap<(Position<N>, usize), bool>,
}

impl<'a, const N: usize> Script<'a, N> {
    pub fn new(board: &'a Board<N>, guide: &mut Guide<'_, N>, random: &mut ChaCha8Rng) -> Maybe<Self> {
        let (mut starts, units) = (board.starts(), guide.first_units());
        starts.shuffle(random);
        guide.first.forget_hints();
        for start in starts {
            if matches!(guide.first.ask(&start, units, NODES)?, Verdict::Solved { .. }) {
                let (mut position, mut line, mut stages) = (start, Vec::new(), vec![(start.boxes, 0)]);
                while let (boxes, Some(push)) = guide.first.hint(&position) {
                    position = board.play(boxes, push);
                    stages.push((position.boxes, stages[line.len()].1 + guide.discount(board.undoing(push))));
                    line.push(push);
                }
                return Ok(Some(Self {
                    board,
                    start: start.player,
                    line,
                    stages,
                    checked: HashMap::default(),
                }));
            }
        }
        Ok(None)
    }

    pub fn shifts(&self) -> usize {
        self.line.len()
    }

    /// The next shift, when this many are left.
    pub fn shift(&self, left: usize) -> Option<Push> {
        left.checked_sub(1).map(|index| self.board.undoing(self.line[index]))
    }

    /// Whether the script can go on from the boxes that have arrived, with this many shifts left.
    pub fn allows(&mut self, oracle: &mut Oracle<'_, N>, arrived: Position<N>, left: usize) -> bool {
        let (board, line) = (self.board, &self.line[..left]);
        let key = Position { player: board.region(&arrived).first().unwrap_or(0), ..arrived };
        *self.checked.entry((key, left)).or_insert_with(|| {
            let mut kept = vec![arrived.boxes];
            for &push in line.iter().rev() {
                kept.push(kept[kept.len() - 1].without(board.to(push)).with(push.from));
            }
            let mut position = Position { boxes: board.boxes, player: self.start };
            for (&push, &kept) in line.iter().zip(kept.iter().rev()) {
                let (boxes, region) = oracle.untangle(&position, kept);
                if !kept.within(boxes) || !board.pushes(boxes, region)[push.direction as usize].has(push.from)
                {
                    return false;
                }
                position = board.play(boxes, push);
            }
            let (boxes, region) = oracle.untangle(&position, arrived.boxes);
            boxes == arrived.boxes && region.has(arrived.player)
        })
    }
}
