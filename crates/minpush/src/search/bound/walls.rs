//! Distances with frozen boxes as walls, kept for each frozen set.

use foldhash::HashMap;

use crate::Limit;
use crate::board::{Bits, CellId, Distances};
use crate::budget::Budget;
use crate::tuning::uses;

/// Roughly the most bytes of tables to keep.
const CAPACITY: usize = 48 << 20;

/// The distances with no box as a wall.
pub(crate) enum Open<'a> {
    Shared(&'a Distances),
    Own(Distances),
}

pub(crate) struct Walls<'a, const N: usize> {
    open: Open<'a>,
    tables: Vec<Distances>,
    /// For each frozen set, a table for each part of the floor that the player was seen in.
    known: HashMap<Bits<N>, Vec<usize>>,
    /// Counts the times that the tables were thrown away, so that names are never reused.
    first_name: usize,
}

/// The name of a table.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Name(Option<usize>);

impl<'a, const N: usize> Walls<'a, N> {
    pub fn new(open: Open<'a>) -> Self {
        Self { open, tables: Vec::new(), known: HashMap::default(), first_name: 0 }
    }

    /// The table for this frozen set. It is valid until the next call.
    pub fn find(
        &mut self,
        frozen: Bits<N>,
        player: CellId,
        measure: impl FnOnce() -> Result<Distances, Limit>,
        budget: &Budget<'_>,
    ) -> Result<Name, Limit> {
        if frozen.is_empty() || !uses("walls") {
            return Ok(Name(None));
        }
        let mut known = self.known.get(&frozen).into_iter().flatten();
        if let Some(index) = known.find(|&&index| self.tables[index].sides.connects(player)) {
            return Ok(Name(Some(self.first_name + index)));
        }
        if self.tables.len() * self.get(Name(None)).bytes() > CAPACITY.min(budget.memory_share(16)) {
            self.first_name += self.tables.len();
            self.tables.clear();
            self.known.clear();
        }
        self.tables.push(measure()?);
        self.known.entry(frozen).or_default().push(self.tables.len() - 1);
        Ok(Name(Some(self.first_name + self.tables.len() - 1)))
    }

    #[inline]
    pub fn get(&self, table: Name) -> &Distances {
        match (table.0, &self.open) {
            (Some(name), _) => &self.tables[name - self.first_name],
            (None, Open::Shared(open)) => open,
            (None, Open::Own(open)) => open,
        }
    }
}
