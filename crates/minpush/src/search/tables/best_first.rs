//! Best-first search. A*, the greedy searches and the optimisers are all this loop, with other strategies.
//!
//! An open list holds steps under a quick estimate. A position is built, looked up and evaluated only when
//! its turn comes, which for most it never does (deferred evaluation; Richter and Helmert 2009).

use super::{Id, ROOT, Table};
use crate::Limit;
use crate::board::{Bits, Board, CellId, MacroMove, Position};
use crate::budget::{Budget, Maybe};

/// What a search does in its own way.
pub(in crate::search) trait Strategy<const N: usize> {
    /// What a step carries from the open list.
    type Data;
    /// What an evaluation finds.
    type Value;
    /// What ends the search.
    type End;

    fn board(&self) -> &Board<N>;

    /// Takes the best step from the open list, and plays it.
    fn pop(&mut self, table: &Table<N>) -> Maybe<Node<N, Self::Data>>;

    #[inline]
    fn hash(&self, boxes: Bits<N>) -> u32 {
        boxes.hash32()
    }

    /// Whether an earlier position with the same hash makes this one needless.
    #[inline]
    fn covers(&self, table: &Table<N>, earlier: Id, node: &mut Node<N, Self::Data>) -> bool {
        node.is_at(self.board(), table, earlier)
    }

    /// There is no value if the position is lost, or of no use.
    fn evaluate(&mut self, node: &mut Node<N, Self::Data>) -> Maybe<Self::Value>;

    /// Puts the position's steps on the open list.
    fn expand(
        &mut self,
        table: &Table<N>,
        id: Id,
        node: &mut Node<N, Self::Data>,
        value: Self::Value,
    ) -> Maybe<Self::End>;
}

pub(in crate::search) enum Flow<T> {
    More,
    /// The open list is empty.
    Exhausted,
    Ended(T),
}

/// One step of a search. The table must have room.
#[inline]
pub(in crate::search) fn advance<const N: usize, S: Strategy<N>>(
    strategy: &mut S,
    table: &Table<N>,
) -> Result<Flow<S::End>, Limit> {
    let Some(mut node) = strategy.pop(table)? else { return Ok(Flow::Exhausted) };
    let hash = strategy.hash(node.position.boxes);
    if node.id.is_none() && table.with_hash(hash).any(|earlier| strategy.covers(table, earlier, &mut node)) {
        return Ok(Flow::More);
    }
    let Some(value) = strategy.evaluate(&mut node)? else { return Ok(Flow::More) };
    let id = node.id.map_or_else(|| table.insert(hash, &node), Ok)?;
    Ok(strategy.expand(table, id, &mut node, value)?.map_or(Flow::More, Flow::Ended))
}

impl<const N: usize> Table<N> {
    /// Runs a search until it ends or its open list is empty.
    pub async fn search<S: Strategy<N>>(&mut self, strategy: &mut S, budget: &Budget<'_>) -> Maybe<S::End> {
        loop {
            self.make_room(1, budget)?;
            match advance(strategy, self)? {
                Flow::More => budget.pause().await,
                Flow::Exhausted => return Ok(None),
                Flow::Ended(end) => return Ok(Some(end)),
            }
        }
    }
}

/// A position that a search has reached.
pub(in crate::search) struct Node<const N: usize, T> {
    pub position: Position<N>,
    /// Where the player can walk, once that is known.
    pub region: Option<Bits<N>>,
    pub parent: Id,
    pub step: MacroMove,
    /// Its number, if the table has it already.
    pub id: Option<Id>,
    /// What the table is to keep with it: 48 bits of the strategy's own.
    pub note: u64,
    pub data: T,
}

impl<const N: usize, T> Node<N, T> {
    #[inline]
    pub fn start(position: Position<N>, data: T) -> Self {
        let step = MacroMove { from: 0, to: 0, player: position.player };
        Self { position, region: None, parent: ROOT, step, id: None, note: 0, data }
    }

    /// One step on from a position of the table, or from [`ROOT`], one of the game's starts.
    #[inline]
    pub fn after(board: &Board<N>, table: &Table<N>, parent: Id, step: MacroMove, data: T) -> Self {
        let position = match parent {
            ROOT => Position { boxes: board.boxes, player: step.player },
            _ => step.play(table.boxes(parent)),
        };
        Self { parent, step, ..Self::start(position, data) }
    }

    #[inline]
    pub fn stored(table: &Table<N>, id: Id, data: T) -> Self {
        let (parent, step, note) = (table.parent(id), table.step(id), table.note(id));
        Self { position: table.position(id), region: None, parent, step, id: Some(id), note, data }
    }

    #[inline]
    pub fn region(&mut self, board: &Board<N>) -> Bits<N> {
        *self.region.get_or_insert_with(|| board.region(&self.position))
    }

    /// Where the last step left its box.
    #[inline]
    pub fn moved(&self) -> Option<CellId> {
        Some(self.step.to).filter(|&to| to != 0)
    }

    /// Whether a position of the table has the same boxes, and its player in the same region.
    #[inline]
    pub fn is_at(&mut self, board: &Board<N>, table: &Table<N>, id: Id) -> bool {
        table.boxes(id) == self.position.boxes && self.region(board).has(table.step(id).player)
    }
}
