//! Everywhere that one box can be taken while the others stand still: the one-box problem again.

use super::rooms::Rooms;
use super::{Bits, Board, CellId, Position, Push, Way};
use crate::budget::Budget;
use crate::memory::Stash;
use crate::{Direction, Limit};

/// On a huge board, a box is followed no further than this.
const MAX_STOPS: usize = 1 << 12;

/// One box taken any distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MacroMove {
    pub from: CellId,
    pub to: CellId,
    /// Where the player ends.
    pub player: CellId,
}

impl MacroMove {
    #[inline]
    pub fn play<const N: usize>(self, boxes: Bits<N>) -> Position<N> {
        Position { boxes: boxes.without(self.from).with(self.to), player: self.player }
    }
}

/// A cell that the box can reach, with the player's region there.
pub(crate) struct Stop<const N: usize> {
    pub step: MacroMove,
    pub pushes: u32,
    pub region: Bits<N>,
    /// Whether the box leaves the player all the floor that it could.
    pub whole: bool,
    /// The parts of the floor, less those in the starting position.
    pub parts: i8,
    /// The blocked links between rooms.
    pub links: u16,
    previous: u32,
    direction: Direction,
}

pub(crate) struct Reach<'a, const N: usize> {
    board: &'a Board<N>,
    rooms: Rooms,
    boxes: Bits<N>,
    stops: Stash<Stop<N>>,
    /// By cell: the sides of the box on which the player has been.
    sides: Vec<u8>,
}

impl<'a, const N: usize> Reach<'a, N> {
    pub fn new(board: &'a Board<N>) -> Self {
        Self {
            board,
            rooms: Rooms::new(board),
            boxes: Bits::EMPTY,
            stops: Stash::default(),
            sides: vec![0; board.cells],
        }
    }

    /// The stops of the box on `from`, nearest first. The first is where it stands.
    pub fn explore(
        &mut self,
        boxes: Bits<N>,
        region: Bits<N>,
        from: CellId,
        budget: &Budget<'_>,
    ) -> Result<&[Stop<N>], Limit> {
        self.explore_if(boxes, region, from, |_, _| true, budget)
    }

    /// The same, through only the stops that `allows` passes, given the pushes to them.
    pub fn explore_if(
        &mut self,
        boxes: Bits<N>,
        region: Bits<N>,
        from: CellId,
        allows: impl Fn(MacroMove, u32) -> bool,
        budget: &Budget<'_>,
    ) -> Result<&[Stop<N>], Limit> {
        let board = self.board;
        if boxes != self.boxes {
            self.boxes = boxes;
            self.rooms.set_boxes(boxes);
            budget.charge(2 * boxes.len() as usize);
        }
        self.stops.iter().for_each(|stop| self.sides[usize::from(stop.step.to)] = 0);
        self.stops.clear();
        let (label, links) = self.rooms.lift(from);
        let effect = self.rooms.effect(from);
        let open = region.with(from);
        let open =
            if effect.cuts == 0 { open } else { open.flood((board.floor - boxes).with(from), board.stride) };
        let step = MacroMove { from, to: from, player: from };
        self.add(
            Stop {
                step,
                pushes: 0,
                region,
                whole: effect.cuts == 0,
                parts: 0,
                links: links + u16::from(effect.links),
                previous: 0,
                direction: Direction::Up,
            },
            budget,
        )?;
        let (mut next, mut floods) = (0, 1);
        while let Some(&Stop { step: MacroMove { to: cell, .. }, pushes, region, .. }) =
            self.stops.get(next).filter(|_| next < MAX_STOPS)
        {
            for direction in Direction::ALL {
                let push = Push { from: cell, direction };
                let (to, player) = (board.to(push), board.after(push));
                let side = if board.way == Way::Push { direction.opposite() } else { direction };
                if !(region.has(board.before(push)) && board.live.has(to) && open.has(to) && open.has(player))
                    || self.sides[usize::from(to)] >> side as u8 & 1 == 1
                    || !allows(MacroMove { from, to, player }, pushes + 1)
                {
                    continue;
                }
                let here = self.rooms.effect(to);
                let free = open.without(to);
                floods += usize::from(here.cuts > 0);
                self.add(
                    Stop {
                        step: MacroMove { from, to, player },
                        pushes: pushes + 1,
                        region: if here.cuts == 0 {
                            free
                        } else {
                            // A box that leaves the region takes nothing from it.
                            if region.has(to) { Bits::one(player) } else { region.with(player) }
                                .flood(free, board.stride)
                        },
                        whole: here.cuts == 0,
                        parts: here.cuts as i8 - effect.cuts as i8,
                        links: links + u16::from(here.links),
                        previous: next as u32,
                        direction,
                    },
                    budget,
                )?;
            }
            next += 1;
        }
        self.rooms.put_back(from, label);
        budget.work(floods * Board::<N>::FLOOD + self.stops.len() * (3 + N / 4) + boxes.len() as usize)?;
        Ok(&self.stops)
    }

    #[inline]
    fn add(&mut self, stop: Stop<N>, budget: &Budget<'_>) -> Result<(), Limit> {
        for side in Direction::ALL {
            let reached = stop.region.has(self.board.step(stop.step.to, side));
            self.sides[usize::from(stop.step.to)] |= u8::from(reached) << side as u8;
        }
        self.stops.push(stop, budget).map(drop)
    }

    /// The single steps of a series of steps from `start`, each by its fewest pushes, in the forward game's order.
    pub fn unfold(
        &mut self,
        mut position: Position<N>,
        steps: impl Iterator<Item = MacroMove>,
        budget: &Budget<'_>,
    ) -> Result<Vec<Push>, Limit> {
        let mut line = Vec::new();
        for step in steps {
            self.explore(position.boxes, self.board.region(&position), step.from, budget)?;
            let arrives = |stop: &&Stop<N>| stop.step.to == step.to && stop.region.has(step.player);
            let (mut stop, first) =
                (self.stops.iter().find(arrives).expect("steps come from stops"), line.len());
            while stop.pushes > 0 {
                let previous = &self.stops[stop.previous as usize];
                line.push(Push { from: previous.step.to, direction: stop.direction });
                stop = previous;
            }
            line[first..].reverse();
            position = step.play(position.boxes);
        }
        Ok(self.board.forward(line))
    }
}

/// The boxes that have a push.
pub(crate) fn movers<const N: usize>([up, right, down, left]: super::Pushes<N>) -> Bits<N> {
    up | right | down | left
}
