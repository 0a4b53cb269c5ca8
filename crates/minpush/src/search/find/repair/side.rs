//! The work at one end of the level: its half, and the search that reworks it.

use rand::Rng;
use rand::seq::IndexedRandom;

use super::half::{Draft, Half, Tip};
use super::search::Search;
use super::window::Window;
use crate::board::{Bits, Board, CellId, MacroMove, Position, Push, Way};
use crate::budget::Budget;
use crate::search::bound::Matching;
use crate::search::context::Context;
use crate::search::prune::Pruner;
use crate::search::tables::Id;
use crate::{Limit, Objective};

pub(super) struct Side<'a, const N: usize> {
    pub board: &'a Board<N>,
    budget: &'a Budget<'a>,
    pruner: Pruner<'a, N>,
    bound: Matching<'a, N>,
    /// Where the player may start.
    players: Vec<CellId>,
    pub half: Half<N>,
    /// The half when this run cost least.
    pub best: Half<N>,
    pub search: Search,
}

impl<'a, const N: usize> Side<'a, N> {
    pub fn new(context: Context<'a, N>, way: Way) -> Result<Self, Limit> {
        let problem = context.problem(way)?;
        let board = &problem.board;
        let players = Vec::from_iter(board.starts().iter().map(|start| start.player));
        let half = Half::new(board, players[0]);
        Ok(Self {
            board,
            budget: context.budget,
            pruner: context.pruner(way, Objective::Any)?,
            bound: Matching::new(board, &problem.distances),
            players,
            best: half.clone(),
            half,
            search: Search::new(),
        })
    }

    fn any_player(&self, random: &mut impl Rng) -> CellId {
        self.players.choose(random).copied().unwrap_or(self.half.player)
    }

    /// Starts over: from the best half with a zone left untouched, or with no zone from nothing.
    pub fn restart(&mut self, zone: Option<Bits<N>>, random: &mut impl Rng) {
        self.half = Half::new(self.board, self.any_player(random));
        if let Some(zone) = zone {
            self.half.adopt(self.best.without(self.board, &zone, (self.best.player, 0), self.budget).0);
        }
    }

    /// Takes a lead as its half, unless that is empty.
    pub fn follow(&mut self, lead: Vec<Push>) {
        let line = self.board.forward(lead);
        if let Some(&first) = line.first() {
            self.half = Half::new(self.board, self.board.before(first));
            let mut draft = self.half.unchanged();
            draft.extend(self.board, &line, self.budget);
            self.half.adopt(draft);
        }
    }

    /// Half the time, takes back the last of the pushes in a window, as those may be the mistake. It also
    /// gives the pushes elsewhere that were lost with them.
    pub fn step_back(&self, cells: &Bits<N>, random: &mut impl Rng) -> (Draft<N>, Vec<Push>) {
        let half = &self.half;
        if random.random() {
            return (half.unchanged(), Vec::new());
        }
        let visits = half.visits(self.board, cells);
        let mut back = visits.len() as u32;
        for _ in 0..random.random_range(1..=2u32) {
            back = random.random_range(0..=back);
        }
        let from = match visits.iter().rev().nth(back as usize) {
            Some(&index) => (half.player, index),
            None if self.players.len() > 1 && random.random() => (self.any_player(random), 0),
            None => (half.player, visits.first().copied().unwrap_or(half.line.len())),
        };
        half.without(self.board, cells, from, self.budget)
    }

    /// Goes on to a position of the search, and then makes what it can of the pushes that were lost.
    pub fn draft(&self, (root, lost): &(Draft<N>, Vec<Push>), window: &Window<N>, id: Id) -> Draft<N> {
        let on_board = |MacroMove { from, to, player }| MacroMove {
            from: window.cutout.cell(from),
            to: window.cutout.cell(to),
            player,
        };
        let (mut draft, pushes) =
            (root.clone(), Vec::from_iter(self.search.steps(id).map(|it| self.board.as_push(on_board(it)))));
        draft.extend(self.board, &pushes, self.budget);
        for &push in lost {
            draft.try_push(self.board, push, self.budget);
        }
        draft
    }

    pub fn is_lost(&mut self, draft: &Draft<N>) -> Result<bool, Limit> {
        let (board, Tip { boxes, region }) = (self.board, draft.tip);
        let Some(&last) = draft.added.last().filter(|_| boxes != self.half.tip.boxes) else {
            return Ok(false);
        };
        self.budget.charge(3 * Board::<N>::FLOOD);
        let (position, frozen) = (Position { boxes, player: board.after(last) }, board.frozen(boxes));
        Ok(!frozen.within(board.goals)
            || self.pruner.finds_deadlock(&position, region, board.to(last))?
            || self.bound.of(&position, frozen, self.budget)?.is_none())
    }
}
