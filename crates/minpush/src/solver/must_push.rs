//! A level that starts solved, where a solution must have a push. Each first push gives a level of its own, and those
//! take turns, with twice the nodes in each round.

use super::{Objective, Solver};
use crate::budget::{Budget, Limits};
use crate::search::{Cost, Finding};
use crate::{Cell, Direction, Error, Game, Level, Limit};

const FIRST_NODES: u64 = 1000;

/// The solutions that begin with one push.
struct Opening {
    /// Where the player stands for it.
    stand: Cell,
    direction: Direction,
    lower: Cost,
    upper: Cost,
    /// The best moves after it.
    rest: Option<Vec<Direction>>,
}

impl Opening {
    /// The game up to the push, if it can be made.
    fn play<'a>(&self, level: &'a Level) -> Option<Game<'a>> {
        let (mut game, walk) = (Game::new(level), level.walk_to(self.stand)?);
        walk.directions().chain([self.direction]).all(|way| game.step(way).is_ok()).then_some(game)
    }

    fn moves(&self, level: &Level) -> Option<Vec<Direction>> {
        let rest = self.rest.as_ref()?;
        Some(self.play(level)?.played().directions().chain(rest.iter().copied()).collect())
    }

    fn search(
        &mut self,
        solver: &Solver,
        level: &Level,
        budget: &Budget<'_>,
    ) -> Result<Option<Limit>, Error> {
        if let Err(limit) = budget.work(level.width() * level.height()).and_then(|()| budget.node()) {
            return Ok(Some(limit));
        }
        let Some(game) = self.play(level) else {
            self.lower = Cost::INFINITE;
            return Ok(None);
        };
        let Finding { best, lower, limit, .. } =
            solver.find(&game.position(), self.rest.as_deref(), budget)?;
        let opening = Cost::of(solver.objective, 1, game.played().moves() as u32);
        self.lower = self.lower.max(lower.plus(opening));
        self.rest = best.or(self.rest.take());
        self.upper = self.cost(solver.objective, level);
        Ok(limit)
    }

    fn cost(&self, objective: Objective, level: &Level) -> Cost {
        let solution = self.moves(level).and_then(|moves| Game::replay(level, &moves));
        solution.map_or(Cost::INFINITE, |it| Cost::of(objective, it.pushes() as u32, it.moves() as u32))
    }
}

impl Solver {
    pub(super) fn find_with_a_push(
        &self,
        level: &Level,
        given: Option<&[Direction]>,
        budget: &Budget<'_>,
    ) -> Result<Finding, Error> {
        let solver = Self {
            must_push: false,
            checkpoints: None,
            on_progress: None,
            certifies: false,
            only_counts: true,
            ..self.clone()
        };
        let (mut openings, mut nodes, mut limit) =
            (openings(level, given, self.objective), FIRST_NODES, None);
        let allowed = || self.limits.nodes.map(|nodes| nodes - budget.nodes());
        while limit.is_none() {
            let upper = openings.iter().map(|it| it.upper).min().unwrap_or(Cost::INFINITE);
            let mut open = Vec::from_iter(openings.iter_mut().filter(|it| it.lower < upper));
            let count = open.len() as u64;
            if count == 0 || self.objective == Objective::Any && upper != Cost::INFINITE {
                break;
            }
            // The best so far has half of a round, and the last one left has all that there is.
            open.sort_by_key(|it| it.upper);
            for (index, opening) in open.into_iter().enumerate() {
                let share = (count > 1)
                    .then(|| if index == 0 && upper != Cost::INFINITE { nodes * count } else { nodes });
                let limits =
                    Limits { nodes: share.into_iter().chain(allowed()).min(), ..self.limits.clone() };
                let own = Budget::since(&limits, budget.started());
                let ended = opening.search(&solver, level, &own)?;
                budget.add_nodes(own.nodes());
                limit = ended.filter(|&it| it != Limit::Nodes || allowed() == Some(0));
                limit = limit.or_else(|| budget.work(own.spent() as usize).err());
                if limit.is_some() {
                    break;
                }
            }
            nodes *= 2;
        }
        let lower = openings.iter().map(|it| it.lower).min().unwrap_or(Cost::INFINITE);
        let mut best = openings.into_iter().min_by_key(|it| it.upper);
        if let Some((game, rest)) = best.as_mut().and_then(|it| it.play(level).zip(it.rest.as_mut())) {
            *rest = self.tidied(&game.position(), std::mem::take(rest));
        }
        Ok(Finding { best: best.and_then(|it| it.moves(level)), lower, limit, ..Finding::default() })
    }
}

/// Each push of each box, and after one of them what is left of the given moves.
fn openings(level: &Level, given: Option<&[Direction]>, objective: Objective) -> Vec<Opening> {
    let (mut game, mut player, mut known) = (Game::new(level), level.player(), None);
    for (index, &direction) in given.unwrap_or_default().iter().enumerate() {
        if game.step(direction) == Ok(true) {
            known = given.map(|given| (player, direction, &given[index + 1..]));
            break;
        }
        player = player.step(direction);
    }
    let opening = |cell: Cell, direction: Direction| {
        let stand = cell.step(direction.opposite());
        let rest = known.filter(|it| (it.0, it.1) == (stand, direction)).map(|it| it.2.to_vec());
        let opening =
            Opening { stand, direction, lower: Cost::of(objective, 1, 1), upper: Cost::INFINITE, rest };
        Opening { upper: opening.cost(objective, level), ..opening }
    };
    level.boxes().iter().flat_map(|&cell| Direction::ALL.map(|direction| opening(cell, direction))).collect()
}
