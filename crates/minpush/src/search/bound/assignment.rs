//! The cheapest way to give each box a goal of its own (the Hungarian method; Kuhn 1955).
//!
//! The prices prove the total: no distance is less than its box's price plus its goal's. They stay
//! from one position to the next, so only the boxes that moved are matched again.

use crate::Limit;
use crate::board::{Distances, FAR};
use crate::budget::{Budget, Maybe};

const NONE: u32 = u32::MAX;

/// What an unreachable goal costs. Prices stay far below it.
const BLOCKED: i32 = 1 << 29;

/// Prices that drift past this are reset.
const MAX_PRICE: i32 = 1 << 26;

#[derive(Clone, Copy)]
struct Row {
    slot: u32,
    price: i32,
    goal: u32,
}

pub(crate) struct Assignment {
    rows: Vec<Row>,
    goal_prices: Vec<i32>,
    owners: Vec<u32>,
    /// For the search for an augmenting path, by goal.
    slack: Vec<i32>,
    reached_from: Vec<u32>,
    /// The goals that the search has passed, each with its distance.
    settled: Vec<(u32, i32)>,
}

#[inline(always)]
fn cost(distance: u16) -> i32 {
    if distance == FAR { BLOCKED } else { distance.into() }
}

impl Assignment {
    pub fn new(boxes: usize) -> Self {
        Self {
            rows: vec![Row { slot: NONE, price: 0, goal: NONE }; boxes],
            goal_prices: vec![0; boxes],
            owners: vec![NONE; boxes],
            slack: vec![0; boxes],
            reached_from: vec![0; boxes],
            settled: Vec::with_capacity(boxes),
        }
    }

    /// Marks every box as moved, for a change of table.
    pub fn forget_slots(&mut self) {
        self.rows.iter_mut().for_each(|row| row.slot = NONE);
    }

    /// Puts a box in a slot. It keeps its goal if that is still its best.
    #[inline]
    pub fn place(&mut self, index: usize, slot: usize, distances: &Distances) {
        if self.rows[index].slot == slot as u32 {
            return;
        }
        let price = self.price_at(distances.row(slot));
        let row = &mut self.rows[index];
        (row.slot, row.price) = (slot as u32, price);
        let goal = row.goal as usize;
        if row.goal != NONE
            && (price > MAX_PRICE || cost(distances.row(slot)[goal]) - self.goal_prices[goal] != price)
        {
            (self.owners[goal], row.goal) = (NONE, NONE);
        }
    }

    /// The least total distance, or `None` if the boxes cannot all have goals.
    #[inline]
    pub fn total(&mut self, distances: &Distances, budget: &Budget<'_>) -> Maybe<u32> {
        for index in 0..self.rows.len() {
            if self.rows[index].goal == NONE && !self.augment(index, distances, budget)? {
                return Ok(None);
            }
        }
        let distance = |row: &Row| u32::from(distances.row(row.slot as usize)[row.goal as usize]);
        Ok(Some(self.rows.iter().map(distance).sum()))
    }

    /// At least how much the total would rise if a box had these distances; `None` if it would
    /// have no goal.
    #[inline]
    pub fn rise(&self, index: usize, distances: &[u16]) -> Option<i32> {
        let price = self.price_at(distances);
        (price < BLOCKED / 2).then(|| price - self.rows[index].price)
    }

    pub fn goal_prices(&self) -> &[i32] {
        &self.goal_prices
    }

    /// After [`Self::total`]: the box that has a goal.
    pub fn owner(&self, goal: usize) -> usize {
        self.owners[goal] as usize
    }

    /// After a failed [`Self::total`]: the goals that too few boxes can reach.
    pub fn short_goals(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.rows.len()).filter(|&goal| self.owners[goal] == NONE)
    }

    #[inline]
    pub fn price_at(&self, distances: &[u16]) -> i32 {
        distances
            .iter()
            .zip(&self.goal_prices)
            .map(|(&far, price)| cost(far) - price)
            .fold(i32::MAX, i32::min)
    }

    /// Gives a box a goal along the cheapest chain of exchanges.
    fn augment(&mut self, start: usize, distances: &Distances, budget: &Budget<'_>) -> Result<bool, Limit> {
        const SETTLED: i32 = -1;
        let count = self.rows.len();
        self.slack.fill(i32::MAX);
        self.settled.clear();
        let (mut index, mut length) = (start, 0);
        let mut goal = loop {
            budget.work(1 + count / 8)?;
            let row = self.rows[index];
            if row.price > BLOCKED / 2 {
                return Ok(false);
            }
            let (costs, prices) = (distances.row(row.slot as usize), &self.goal_prices[..count]);
            let (slack, from) = (&mut self.slack[..count], &mut self.reached_from[..count]);
            let (costs, base) = (&costs[..count], length - row.price);
            let mut least = u32::MAX;
            for goal in 0..count {
                let through = base + cost(costs[goal]) - prices[goal];
                from[goal] = if through < slack[goal] { index as u32 } else { from[goal] };
                slack[goal] = slack[goal].min(through);
                // As unsigned, a settled goal is the farthest.
                least = least.min(slack[goal] as u32);
            }
            if least > BLOCKED as u32 / 2 {
                return Ok(false);
            }
            length = least as i32;
            let mut nearest = 0;
            for goal in (0..count).filter(|&goal| slack[goal] == length) {
                nearest = goal;
                if self.owners[goal] == NONE {
                    break;
                }
            }
            if self.owners[nearest] == NONE {
                break nearest;
            }
            slack[nearest] = SETTLED;
            self.settled.push((nearest as u32, length));
            index = self.owners[nearest] as usize;
        };
        self.rows[start].price += length;
        let mut drifted = false;
        for &(passed, at) in &self.settled {
            self.goal_prices[passed as usize] -= length - at;
            self.rows[self.owners[passed as usize] as usize].price += length - at;
            drifted |= self.goal_prices[passed as usize] < -MAX_PRICE;
        }
        loop {
            let index = self.reached_from[goal];
            self.owners[goal] = index;
            match std::mem::replace(&mut self.rows[index as usize].goal, goal as u32) {
                NONE => break,
                freed => goal = freed as usize,
            }
        }
        if drifted { self.restart(distances, budget) } else { Ok(true) }
    }

    #[cold]
    fn restart(&mut self, distances: &Distances, budget: &Budget<'_>) -> Result<bool, Limit> {
        let old = std::mem::replace(self, Self::new(self.rows.len()));
        for (index, row) in old.rows.iter().enumerate() {
            self.place(index, row.slot as usize, distances);
        }
        Ok(self.total(distances, budget)?.is_some())
    }
}
