//! A bucket queue on two small integers: lowest first, and among equals the newest.

use std::collections::VecDeque;

use crate::Limit;
use crate::budget::Budget;
use crate::memory::{Lease, Stash};

const END: u32 = u32::MAX;

/// Items lie in chunks of this many, so that growing never copies many.
const CHUNK: u32 = 1 << 14;

/// The lists of one first key, by second key.
#[derive(Default)]
struct Layer {
    heads: Vec<u32>,
    /// No list before this one has an item.
    lowest: usize,
    lease: Lease,
}

pub(crate) struct BucketQueue<T> {
    layers: VecDeque<Layer>,
    /// The first key of the front layer.
    base: u32,
    /// Each item with the next of its list.
    links: Vec<Stash<(T, u32)>>,
    free: u32,
}

impl<T: Copy> BucketQueue<T> {
    pub fn new() -> Self {
        Self { layers: VecDeque::new(), base: 0, links: Vec::new(), free: END }
    }

    #[inline]
    pub fn push(&mut self, (first, second): (u32, u32), item: T, budget: &Budget<'_>) -> Result<(), Limit> {
        let second = second as usize;
        let layer = match self.layers.get_mut(first.wrapping_sub(self.base) as usize) {
            Some(layer) if second < layer.heads.len() => layer,
            _ => {
                self.make_room(first, second, budget)?;
                &mut self.layers[(first - self.base) as usize]
            }
        };
        let link = (item, layer.heads[second]);
        layer.heads[second] = match self.free {
            END => {
                if self.links.last().is_none_or(|last| last.len() == CHUNK as usize) {
                    self.links.push(Stash::default());
                }
                let last = self.links.len() - 1;
                let first =
                    (last as u32).checked_mul(CHUNK).filter(|&it| it < END - CHUNK).ok_or(Limit::Memory)?;
                first + self.links[last].push(link, budget)?
            }
            reused => {
                let old = &mut self.links[(reused / CHUNK) as usize][(reused % CHUNK) as usize];
                self.free = std::mem::replace(old, link).1;
                reused
            }
        };
        layer.lowest = layer.lowest.min(second);
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<((u32, u32), T)> {
        let key = self.least_key()?;
        let head = &mut self.layers[0].heads[key.1 as usize];
        let (item, next) = &mut self.links[(*head / CHUNK) as usize][(*head % CHUNK) as usize];
        (self.free, *head, *next) = (*head, *next, self.free);
        Some((key, *item))
    }

    #[inline]
    pub fn least_key(&mut self) -> Option<(u32, u32)> {
        loop {
            let layer = self.layers.front_mut()?;
            while let Some(&head) = layer.heads.get(layer.lowest) {
                if head != END {
                    return Some((self.base, layer.lowest as u32));
                }
                layer.lowest += 1;
            }
            self.layers.pop_front();
            self.base += 1;
        }
    }

    #[cold]
    fn make_room(&mut self, first: u32, second: usize, budget: &Budget<'_>) -> Result<(), Limit> {
        if self.layers.is_empty() {
            self.base = first;
        }
        while first < self.base {
            self.layers.push_front(Layer::default());
            self.base -= 1;
        }
        let index = (first - self.base) as usize;
        self.layers.resize_with(self.layers.len().max(index + 1), Layer::default);
        let layer = &mut self.layers[index];
        let length = second + second / 2 + 32;
        if layer.heads.is_empty() {
            layer.lowest = second;
        }
        layer.lease.grow(4 * (length - layer.heads.len()), budget)?;
        layer.heads.resize(length, END);
        budget.work(length / 32)
    }
}
