//! The matching bound in reduced costs, for any of a position's boxes. It is above 0 where too many
//! boxes are bound for the same goals, or frozen boxes bar their way.

use super::assignment::Assignment;
use super::penalties::{Group, Sum, members};
use super::walls::{Name, Open, Walls};
use crate::Limit;
use crate::board::{Bits, Board, CellId, Distances};
use crate::budget::{Budget, Maybe};
use crate::search::knowledge::{DEAD, ReducedCosts};

pub(in crate::search) struct ReducedMatching<const N: usize> {
    assignment: Assignment,
    walls: Walls<'static, N>,
    table: Name,
}

/// A position whose boxes are numbered.
#[derive(Clone, Copy)]
pub(in crate::search) struct Numbered<'a> {
    pub cells: &'a [CellId],
    pub player: CellId,
}

impl<const N: usize> ReducedMatching<N> {
    pub fn new(board: &Board<N>, costs: &ReducedCosts<N>, budget: &Budget<'_>) -> Result<Self, Limit> {
        let open = measure(board, costs, Bits::EMPTY, board.player, budget)?;
        let assignment = Assignment::new(board.goals.len() as usize);
        Ok(Self { assignment, walls: Walls::new(Open::Own(open)), table: Name::default() })
    }

    /// A few of the group's boxes whose matching costs more than `slack`, if the group's does.
    pub fn excess(
        &mut self,
        (board, costs): (&Board<N>, &ReducedCosts<N>),
        position: Numbered<'_>,
        (mut group, frozen): (Group, Bits<N>),
        slack: u32,
        budget: &Budget<'_>,
    ) -> Maybe<Sum> {
        let walled = self.walls.find(
            frozen,
            position.player,
            || measure(board, costs, frozen, position.player, budget),
            budget,
        )?;
        let mut cost = self.cost(walled, position, group, budget)?;
        if cost <= slack {
            return Ok(None);
        }
        let open_cost = self.cost(Name::default(), position, group, budget)?;
        let (table, walls) =
            if open_cost > slack { (Name::default(), Bits::EMPTY) } else { (walled, frozen) };
        cost = if open_cost > slack { open_cost } else { cost };
        for index in members(group).filter(|&index| !walls.has(position.cells[index])) {
            let without = self.cost(table, position, group & !(1 << index), budget)?;
            if without > slack {
                (group, cost) = (group & !(1 << index), without);
            }
        }
        Ok(Some(Sum { group, cost }))
    }

    fn cost(
        &mut self,
        table: Name,
        position: Numbered<'_>,
        group: Group,
        budget: &Budget<'_>,
    ) -> Result<u32, Limit> {
        if std::mem::replace(&mut self.table, table) != table {
            self.assignment.forget_slots();
        }
        let distances = self.walls.get(table);
        for (index, &cell) in position.cells.iter().enumerate() {
            let slot = if group >> index & 1 == 1 {
                distances.sides.slot(cell, position.player)
            } else {
                distances.absent()
            };
            self.assignment.place(index, slot, distances);
        }
        budget.work(2 + position.cells.len() / 2)?;
        Ok(self.assignment.total(distances, budget)?.unwrap_or(DEAD))
    }
}

fn measure<const N: usize>(
    board: &Board<N>,
    costs: &ReducedCosts<N>,
    frozen: Bits<N>,
    player: CellId,
    budget: &Budget<'_>,
) -> Result<Distances, Limit> {
    let weight = |push| costs.of(push).try_into().unwrap_or(u8::MAX);
    Distances::weighted(board, (board.floor - frozen, player), weight, budget)
}
