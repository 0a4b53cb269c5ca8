//! One worker's way into the positions that have been reached from one end of the level.

use std::sync::RwLockReadGuard;

use crate::board::{Bits, Board, Push, Way};
use crate::budget::Budget;
use crate::search::context::Context;
use crate::search::problem::Problem;
use crate::search::prune::Pruner;
use crate::search::tables::best_first::{Flow, Node};
use crate::search::tables::{Id, SharedTables, Table};
use crate::{Limit, Objective};

// A position's marks.
pub(super) const QUEUED: u64 = 1;
pub(super) const EXPANDED: u64 = 2;
const CHECKED: u64 = 4;
const LOST: u64 = 8;

/// Searches for deadlocks may take one part in this many of the work.
const CHECKING_PARTS: u64 = 3;

/// Work that they have not used is saved up to this much.
const MAX_CREDIT: i64 = 20_000;

/// The work for which a worker keeps the tables from growing. No position costs less than 8.
const BATCH: u64 = 1 << 10;

pub(super) struct End<'a, const N: usize> {
    pub context: Context<'a, N>,
    pub budget: &'a Budget<'a>,
    pub problem: &'a Problem<N>,
    pub board: &'a Board<N>,
    opposite: &'a Board<N>,
    pub pruner: Pruner<'a, N>,
    tables: &'a SharedTables<N>,
    /// The first ids are the game's starts.
    pub starts: Id,
    pub worked: u64,
    credit: i64,
}

/// This end's table, and the other's.
pub(super) type Tables<'t, const N: usize> = [&'t Table<N>; 2];

impl<'a, const N: usize> End<'a, N> {
    pub fn new(context: Context<'a, N>, way: Way, tables: &'a SharedTables<N>) -> Result<Self, Limit> {
        let (problem, opposite) = (context.problem(way)?, &context.problem(way.opposite())?.board);
        let (board, budget, pruner) = (&problem.board, context.budget, context.pruner(way, Objective::Any)?);
        let starts = board.starts().len() as Id;
        Ok(Self { context, budget, problem, board, opposite, pruner, tables, starts, worked: 0, credit: 0 })
    }

    /// Forward, then backward.
    pub fn tables(&self) -> Result<RwLockReadGuard<'a, [Table<N>; 2]>, Limit> {
        let most = BATCH as usize / 8 + 4 * self.board.boxes.len() as usize;
        self.tables.open(most * self.context.workers(), self.budget)
    }

    /// Takes steps of a search for this much work, or until one does not give `More`.
    pub async fn run<T>(
        &mut self,
        work: u64,
        mut step: impl FnMut(&mut Self, Tables<'_, N>) -> Result<Flow<T>, Limit>,
    ) -> Result<Flow<T>, Limit> {
        let (until, side, mut flow) = (self.worked + work, self.board.way as usize, Flow::More);
        while self.worked < until && matches!(flow, Flow::More) {
            self.budget.pause().await;
            let (before, tables) = (self.budget.spent(), self.tables()?);
            while self.budget.spent() < before + BATCH && matches!(flow, Flow::More) {
                flow = step(self, [&tables[side], &tables[1 - side]])?;
            }
            self.worked += self.budget.spent() - before;
            self.credit = MAX_CREDIT.min(self.credit + (self.budget.spent() - before) as i64);
        }
        Ok(flow)
    }

    /// Records a position, and gives its number. If the other end has it too, it gives the solution instead.
    #[inline]
    pub fn arrive(
        &self,
        [own, other]: Tables<'_, N>,
        node: &Node<N, ()>,
        region: &Bits<N>,
    ) -> Result<Result<Id, Vec<Push>>, Limit> {
        if let Some(id) = own.find(node.position.boxes, region) {
            return Ok(Ok(id));
        }
        let id = own.insert(node.position.boxes.hash32(), node)?;
        let Some(met) = other.find(node.position.boxes, region) else { return Ok(Ok(id)) };
        let mut halves = [own.line(self.board, id), other.line(self.opposite, met)];
        halves.rotate_left(self.board.way as usize);
        Ok(Err(halves.concat()))
    }

    /// Whether a position is known to be lost, after a search for a deadlock if there is credit for one.
    pub fn is_lost<T>(&mut self, (table, id): (&Table<N>, Id), node: &mut Node<N, T>) -> Result<bool, Limit> {
        let (note, before) = (table.note(id), self.budget.spent());
        let Some(moved) = node.moved().filter(|_| note & CHECKED == 0) else { return Ok(note & LOST != 0) };
        let (mut is_lost, region) = (self.pruner.is_deadlock(&node.position, moved), node.region(self.board));
        if !is_lost && self.credit < 0 {
            return Ok(false);
        } else if !is_lost {
            is_lost = self.pruner.finds_deadlock(&node.position, region, moved)?;
            self.credit -= (CHECKING_PARTS * (self.budget.spent() - before)) as i64;
        }
        table.mark(id, if is_lost { CHECKED | LOST } else { CHECKED });
        Ok(is_lost)
    }
}
