//! A lower bound on the moves that push nothing.
//!
//! A push moves the player and a box alike, and the boxes' total displacement is fixed. So pushes
//! alone would leave the player at a known point, and walks must make up the way from there to a
//! cell where the last push can end, or in the backward game to the player's start.

use super::{Bound, Counts, Made, Need};
use crate::Limit;
use crate::board::{Bits, Board, CellId, Position, Push, Symmetries};
use crate::budget::Budget;

/// A row and a column, which may lie off the board.
type Point = [i32; 2];

struct Walking<'a, const N: usize> {
    board: &'a Board<N>,
    /// The displacement that the last position's boxes still need.
    drift: Point,
    points: Vec<Point>,
    goal_sum: Point,
    far_corner: Point,
    stride: i32,
    /// By cell: the Manhattan distance to the nearest cell where the game can end.
    to_end: Vec<u16>,
}

pub(super) fn make<'a, const N: usize>(need: Need<'a, '_, N>) -> Made<'a, N> {
    Ok((!need.context.is_certifying()).then(|| Box::new(Walking::new(need.board, need.symmetries)) as _))
}

/// A push leaves the player's cell plus the drift as it was.
impl<const N: usize> Bound<N> for Walking<'_, N> {
    fn of(
        &mut self,
        position: &Position<N>,
        so_far: Counts,
        _: &Budget<'_>,
    ) -> Result<Option<Counts>, Limit> {
        let sum = self.sum(position.boxes);
        self.drift = [self.goal_sum[0] - sum[0], self.goal_sum[1] - sum[1]];
        Ok(Some(self.raise(so_far, position.player)))
    }

    fn after(&self, push: Push, so_far: Counts) -> Option<Counts> {
        Some(self.raise(so_far, self.board.before(push)))
    }

    fn before(&self, push: Push, so_far: Counts) -> Counts {
        self.raise(so_far, self.board.after(push))
    }
}

impl<'a, const N: usize> Walking<'a, N> {
    /// The backward game may end at the player's start or at an image of it.
    fn new(board: &'a Board<N>, symmetries: &Symmetries) -> Self {
        let (cells, stride) = (board.cells, board.stride as usize);
        let points = Vec::from_iter(
            (0..cells / stride).flat_map(|row| (0..stride).map(move |column| [row as i32, column as i32])),
        );
        let mut to_end = vec![u16::MAX / 2; cells];
        for end in board.ends() {
            let images = symmetries.all.iter().map(|symmetry| symmetry.image(end));
            images.chain([end]).for_each(|end| to_end[usize::from(end)] = 0);
        }
        let mut relax = |cell: usize, near: usize| {
            to_end[cell] = to_end[cell].min(to_end[near] + 1);
        };
        for (cell, point) in points.iter().enumerate() {
            relax(cell, if point[1] > 0 { cell - 1 } else { cell });
            relax(cell, cell.checked_sub(stride).unwrap_or(cell));
        }
        for cell in (0..cells).rev() {
            relax(cell, if points[cell][1] + 1 < stride as i32 { cell + 1 } else { cell });
            relax(cell, if cell + stride < cells { cell + stride } else { cell });
        }
        let mut walking = Self {
            board,
            drift: [0; 2],
            far_corner: points[cells - 1],
            points,
            goal_sum: [0; 2],
            stride: stride as i32,
            to_end,
        };
        walking.goal_sum = walking.sum(board.goals);
        walking
    }

    /// Adds the fewest walking moves still needed, if at least one push is.
    #[inline]
    fn raise(&self, so_far: Counts, player: CellId) -> Counts {
        let point = self.points[usize::from(player)];
        let end = [0, 1].map(|axis| point[axis] + self.drift[axis]);
        let [row, column] = [0, 1].map(|axis| end[axis].min(self.far_corner[axis]).max(0));
        let walk = u32::from(self.to_end[(row * self.stride + column) as usize]);
        so_far.with_moves(so_far.pushes + walk + end[0].abs_diff(row) + end[1].abs_diff(column))
    }

    #[inline]
    fn sum(&self, cells: Bits<N>) -> Point {
        let points = cells.into_iter().map(|cell| self.points[usize::from(cell)]);
        points.fold([0; 2], |sum, point| [sum[0] + point[0], sum[1] + point[1]])
    }
}
