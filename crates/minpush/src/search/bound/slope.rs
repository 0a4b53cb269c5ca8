//! A lower bound on moves that counts the walks back: a player who pushes boxes downhill must climb again.
//!
//! Give each cell a height that differs from its neighbours' by at most one. A solution's moves are then
//! the height that the player gains in all, plus for each move one less its rise. That is never
//! negative, so the walks can be left out, and a matching bounds the pushes, at two for each one downhill.

use std::sync::Arc;

use super::{Bound, Counts, Made, Matching, Need};
use crate::Limit;
use crate::board::{Bits, Board, CellId, Distances, Position, Push, Symmetries, Way};
use crate::budget::{Budget, Maybe};
use crate::search::context::Context;

/// The cells that are tried as the bottom of a valley, and as the top of a hill.
const CENTRES: usize = 16;

/// The distances that may be measured to choose the heights.
const EFFORT: usize = 1 << 21;

/// Choosing them costs about as much as a search of this many positions.
const LEAST_EFFORT: u64 = 1 << 13;

/// By cell, for the forward game. There are none if the board is too large to try any.
pub(in crate::search) struct Heights(pub Option<Vec<i32>>);

struct Slope<'a, const N: usize> {
    board: &'a Board<N>,
    heights: Vec<i32>,
    /// The lowest cell on which the game can end.
    end: i32,
    matching: Matching<'static, N>,
    _shared: Option<Arc<Heights>>,
}

pub(super) fn make<'a, const N: usize>(
    Need { context, board, symmetries, effort, potential }: Need<'a, '_, N>,
) -> Made<'a, N> {
    // Beside a potential it adds nothing.
    let shared =
        if effort >= LEAST_EFFORT && potential.is_none() { heights(context, symmetries)? } else { None };
    let Some(Heights(Some(heights))) = shared.as_deref() else { return Ok(None) };
    let heights =
        heights.iter().map(|&height| if board.way == Way::Push { height } else { -height }).collect();
    Ok(Some(Box::new(Slope { _shared: shared.clone(), ..Slope::new(board, heights, context.budget)? })))
}

/// The heights that give the start its highest bound, where moves count. Each cell is as high as its images.
pub(in crate::search) fn heights<const N: usize>(
    context: Context<'_, N>,
    symmetries: &Symmetries,
) -> Maybe<Arc<Heights>> {
    let (board, budget) = (&context.forward().board, context.budget);
    let choose = || {
        let floor = board.floor.len() as usize;
        let orbit = |cell: CellId| symmetries.all.iter().map(|it| it.image(cell)).chain([cell]).collect();
        let centres = board
            .floor
            .into_iter()
            .step_by(floor.div_ceil(CENTRES))
            .flat_map(|it| [(orbit(it), 1), (orbit(it), -1)]);
        let (mut best, affordable) = (None::<(u32, Vec<i32>)>, EFFORT / floor / board.goals.len() as usize);
        for (centre, sign) in
            [(board.goals, 1), (board.boxes, -1)].into_iter().chain(centres).take(affordable)
        {
            let mut slope = Slope::new(board, heights_around(board, centre, sign), budget)?;
            let bound = slope.of(&board.start(), Counts::default(), budget)?.unwrap_or_default().moves;
            best = best.filter(|best| best.0 >= bound).or(Some((bound, slope.heights)));
        }
        Ok(Heights(best.map(|best| best.1)))
    };
    (context.objective().counts_moves() && !board.has_spare_goals())
        .then(|| context.shared(0, choose))
        .transpose()
}

impl<'a, const N: usize> Slope<'a, N> {
    fn new(board: &'a Board<N>, heights: Vec<i32>, budget: &Budget<'_>) -> Result<Self, Limit> {
        let distances = Distances::weighted(
            board,
            (board.floor, board.player),
            |it| weight(board, &heights, it),
            budget,
        )?;
        let end = board.ends().into_iter().map(|cell| heights[usize::from(cell)]).min().unwrap_or(0);
        Ok(Self {
            board,
            heights,
            end,
            matching: Matching::owning((board.clone(), distances)),
            _shared: None,
        })
    }

    /// `pushes` is what the pushes still to come must count for.
    #[inline]
    fn raise(&self, so_far: Counts, pushes: u32, player: CellId) -> Counts {
        so_far.with_moves(pushes.saturating_add_signed(self.end - self.heights[usize::from(player)]))
    }
}

impl<const N: usize> Bound<N> for Slope<'_, N> {
    fn of(&mut self, position: &Position<N>, so_far: Counts, budget: &Budget<'_>) -> Maybe<Counts> {
        Ok(self
            .matching
            .of(position, Bits::EMPTY, budget)?
            .map(|pushes| self.raise(so_far, pushes, position.player)))
    }

    fn after(&self, push: Push, so_far: Counts) -> Option<Counts> {
        Some(self.raise(so_far, self.matching.after_macro(self.board.as_move(push))?, self.board.after(push)))
    }

    fn before(&self, push: Push, so_far: Counts) -> Counts {
        let pushes = self.matching.last() + u32::from(weight(self.board, &self.heights, push));
        self.raise(so_far, pushes, self.board.before(push))
    }
}

/// A push from a wall is never made, so any weight will do for it.
#[inline]
fn weight<const N: usize>(board: &Board<N>, heights: &[i32], push: Push) -> u8 {
    let height = |cell: CellId| heights.get(usize::from(cell)).copied().unwrap_or(0);
    (1 + height(board.before(push)) - height(board.after(push))).clamp(0, 2) as u8
}

/// The walking distance from `centre` on the empty floor, times `sign`.
fn heights_around<const N: usize>(board: &Board<N>, centre: Bits<N>, sign: i32) -> Vec<i32> {
    let (mut heights, mut ring, mut unseen, mut height) = (vec![0; board.cells], centre, board.floor, 0);
    while !ring.is_empty() {
        ring.into_iter().for_each(|cell| heights[usize::from(cell)] = height);
        unseen -= ring;
        (ring, height) = (board.beside(ring) & unseen, height + sign);
    }
    heights
}
