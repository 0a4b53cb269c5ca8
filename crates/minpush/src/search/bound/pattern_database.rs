//! The exact moves that a few boxes would need if they were alone (Culberson and Schaeffer 1998). The
//! hardest group in a position bounds the moves of the whole. It is for the forward game.

use std::sync::Arc;

use super::{Bound, Counts, Made, Need};
use crate::board::{Bits, Board, Position, Push, Way};
use crate::budget::{Budget, Maybe};
use crate::memory::Stash;
use crate::{Direction, Limit};

/// With more boxes than this, a position has too many groups to look up.
const MAX_BOXES: usize = 8;
const MAX_GROUP: usize = 4;

/// A larger table would take more than some hundredths of a second to build.
const MAX_ENTRIES: u64 = 1 << 21;

/// A position of a search costs about as much as this many entries.
const ENTRIES_PER_NODE: u64 = 600;

const LOST: u8 = u8::MAX;

struct PatternDatabase {
    size: usize,
    /// By cell and by place in a sorted group: what it adds to the group's rank.
    ranks: Vec<[u32; MAX_GROUP]>,
    /// By cell: its number among the floor's cells.
    places: Vec<u32>,
    floor: usize,
    /// By rank, then by the player's place.
    moves: Stash<u8>,
}

fn choose(from: u64, count: usize) -> u64 {
    (0..count as u64).fold(1, |ways, taken| ways * from.saturating_sub(taken) / (taken + 1))
}

/// With the largest groups that the effort pays for.
pub(super) fn make<'a, const N: usize>(Need { context, board, effort, .. }: Need<'a, '_, N>) -> Made<'a, N> {
    let (boxes, most) =
        (board.boxes.len() as usize, effort.saturating_mul(ENTRIES_PER_NODE).min(MAX_ENTRIES));
    let entries = |size| choose(board.live.len().into(), size).saturating_mul(board.floor.len().into());
    let suits = boxes <= MAX_BOXES && board.way == Way::Push && !context.is_certifying();
    let Some(size) = (2..boxes.min(MAX_GROUP + 1)).rfind(|&size| suits && entries(size) <= most) else {
        return Ok(None);
    };
    let table = context.shared(size as u32, || PatternDatabase::new(board, size, context.budget))?;
    Ok(Some(Box::new(Patterns { board, table, boxes: board.boxes })))
}

struct Patterns<'a, const N: usize> {
    board: &'a Board<N>,
    table: Arc<PatternDatabase>,
    /// Those of the last position.
    boxes: Bits<N>,
}

impl<const N: usize> Bound<N> for Patterns<'_, N> {
    fn of(&mut self, position: &Position<N>, so_far: Counts, _: &Budget<'_>) -> Maybe<Counts> {
        self.boxes = position.boxes;
        Ok(self.table.bound(position).map(|moves| so_far.with_moves(moves)))
    }

    fn after(&self, push: Push, so_far: Counts) -> Option<Counts> {
        self.table.bound(&self.board.play(self.boxes, push)).map(|moves| so_far.with_moves(moves))
    }

    fn before(&self, push: Push, so_far: Counts) -> Counts {
        let after = Position { boxes: self.boxes, player: self.board.after(push) };
        so_far.with_moves(self.table.bound(&after).map_or(0, |moves| moves + 1))
    }
}

impl PatternDatabase {
    /// Searches in reverse from every choice of goals, with all of a group's player cells at once.
    fn new<const N: usize>(board: &Board<N>, size: usize, budget: &Budget<'_>) -> Result<Self, Limit> {
        let (mut ranks, mut places) = (vec![[0; MAX_GROUP]; board.cells], vec![0; board.cells]);
        for (cell, index) in board.live.into_iter().zip(0..) {
            (0..size).for_each(|place| ranks[usize::from(cell)][place] = choose(index, place + 1) as u32);
        }
        board.floor.into_iter().zip(0..).for_each(|(cell, place)| places[usize::from(cell)] = place);
        let (count, floor) = (choose(board.live.len().into(), size) as usize, board.floor.len() as usize);
        let mut table =
            Self { size, ranks, places, floor, moves: Stash::filled(LOST, count * floor, budget)? };
        // By rank: the player cells seen, and those new in this layer and in the next.
        let mut cells = Stash::filled([Bits::<N>::EMPTY; 3], count, budget)?;
        let (mut layer, mut next) = (Stash::<(u32, Bits<N>)>::default(), Stash::default());
        let goals = Vec::from_iter(board.goals);
        for chosen in (0u32..1 << goals.len()).filter(|chosen| chosen.count_ones() as usize == size) {
            let boxes: Bits<N> =
                (0..goals.len()).filter(|index| chosen >> index & 1 == 1).map(|index| goals[index]).collect();
            let (rank, players) = (table.rank(boxes), board.floor - boxes);
            cells[rank] = [players, players, Bits::EMPTY];
            layer.push((rank as u32, boxes), budget)?;
        }
        for depth in 0usize.. {
            let (now, then) = (1 + depth % 2, 2 - depth % 2);
            for &(rank, boxes) in layer.iter() {
                budget.work(4 + 2 * N)?;
                let (rank, free) = (rank as usize, board.floor - boxes);
                let players = std::mem::take(&mut cells[rank][now]);
                let row = &mut table.moves[rank * floor..][..floor];
                for player in players {
                    row[table.places[usize::from(player)] as usize] =
                        u8::try_from(depth).unwrap_or(LOST).min(LOST - 1);
                }
                let mut reach = |rank: usize, boxes, players: Bits<N>| {
                    let (seen, fresh) = (cells[rank][then], players - cells[rank][0]);
                    cells[rank][0] |= fresh;
                    cells[rank][then] |= fresh;
                    if seen.is_empty() && !fresh.is_empty() {
                        next.push((rank as u32, boxes), budget).map(drop)
                    } else {
                        Ok(())
                    }
                };
                reach(rank, boxes, board.beside(players) & free)?;
                for player in players & board.beside(boxes) & board.live {
                    for direction in Direction::ALL {
                        let (to, back) =
                            (board.step(player, direction), board.step(player, direction.opposite()));
                        if boxes.has(to) && free.has(back) {
                            let boxes = boxes.without(to).with(player);
                            reach(table.rank(boxes), boxes, Bits::one(back))?;
                        }
                    }
                }
            }
            layer.clear();
            std::mem::swap(&mut layer, &mut next);
            if layer.is_empty() {
                break;
            }
        }
        Ok(table)
    }

    #[inline]
    fn rank<const N: usize>(&self, group: Bits<N>) -> usize {
        group
            .into_iter()
            .zip(0..MAX_GROUP)
            .map(|(cell, place)| self.ranks[usize::from(cell)][place] as usize)
            .sum()
    }

    /// The fewest moves for the position's hardest group, or `None` if one has no solution.
    #[inline]
    fn bound<const N: usize>(&self, position: &Position<N>) -> Option<u32> {
        let (mut ranks, mut count) = ([[0; MAX_GROUP]; MAX_BOXES], 0);
        for cell in position.boxes {
            ranks[count % MAX_BOXES] = self.ranks[usize::from(cell)];
            count += 1;
        }
        let (ranks, place) = (&ranks[..count], self.places[usize::from(position.player)] as usize);
        let mut most = 0;
        let mut look = |rank: u32| most = most.max(self.moves[rank as usize * self.floor + place]);
        if self.size + 1 == count {
            // Each group leaves out one box.
            let mut rank = (1..count).map(|index| ranks[index][index - 1]).sum();
            look(rank);
            for index in 1..count {
                rank = rank - ranks[index][index - 1] + ranks[index - 1][index - 1];
                look(rank);
            }
        } else {
            each_rank(ranks, self.size, 0, &mut look);
        }
        (most != LOST).then_some(most.into())
    }
}

fn each_rank(boxes: &[[u32; MAX_GROUP]], size: usize, so_far: u32, visit: &mut impl FnMut(u32)) {
    for last in size - 1..boxes.len() {
        let rank = so_far + boxes[last][size - 1];
        if size == 1 { visit(rank) } else { each_rank(&boxes[..last], size - 1, rank, visit) }
    }
}
