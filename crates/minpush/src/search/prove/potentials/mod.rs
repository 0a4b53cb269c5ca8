//! Finds a [`Potential`] that is high at the start.
//!
//! A linear program suggests the numbers for pairs. Nothing rests on it: they are rounded, and the scale and the numbers
//! for the player are then worked out in integers, so that no move falls too far.

mod program;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use program::Program;

use crate::board::{Board, CellId, Symmetries};
use crate::budget::{Budget, Maybe};
use crate::memory::Stash;
use crate::search::context::ProofContext;
use crate::search::knowledge::{ClosedList, Evidence, Potential};
use crate::{Direction, Limit, Objective};

/// With more pairs than this, the program would take most of a minute.
const MAX_PAIRS: u32 = 1 << 19;

/// The program is read after this many iterations, and whenever they have doubled.
const FIRST_READING: u32 = 512;
const LAST_READING: u32 = 1 << 13;

/// A* starts over for a new potential, so that must gain one part in this many.
const LEAST_GAIN: u32 = 100;

/// What one move is before rounding.
const UNIT: f32 = 1024.0;

/// The player goes from one place to another, and may push the box there to a third.
#[derive(Clone, Copy)]
struct Move {
    from: usize,
    to: usize,
    pushed: Option<usize>,
}

/// A level in the places of a [`Potential`].
struct Graph {
    floor: usize,
    live: usize,
    places: Vec<usize>,
    moves: Vec<Move>,
    boxes: Vec<usize>,
    goals: Vec<usize>,
    /// Where a last push can leave the player.
    ends: Vec<usize>,
    /// For each symmetry, and first for none: by place, its image.
    images: Vec<Vec<usize>>,
    player: usize,
}

pub(in crate::search) async fn potentials<const N: usize>(context: ProofContext<'_, N>) -> Result<(), Limit> {
    let (board, budget, knowledge) = (&context.forward().board, context.budget, context.knowledge());
    // As the second count, the moves have a bound only once the pushes are proven, and no certificate of it.
    let is_second = context.objective() == Objective::PushesMoves && !context.is_certifying();
    let suits = (context.objective().counts_moves_first() || is_second) && !board.has_spare_goals();
    let is_taken = context.shared(0, || Ok(AtomicBool::new(knowledge.potential().is_some())))?;
    if !suits || board.floor.len() * board.live.len() > MAX_PAIRS || is_taken.swap(true, SeqCst) {
        return Ok(());
    }
    while is_second && context.lower().first < context.upper().first {
        budget.idle().await;
    }
    let graph = Graph::new(board);
    let (mut program, mut best) = (Program::new(&graph, budget)?, 0);
    for iteration in 1..=LAST_READING {
        program.iterate(budget)?;
        if iteration >= FIRST_READING
            && iteration.is_power_of_two()
            && let Some(potential) = graph.potential(|player, cell| program.pair(player, cell), budget)?
        {
            let first = potential.of(board.boxes, board.player).map_or(0, |start| potential.moves(start));
            if first > best + best / LEAST_GAIN {
                let potential = Arc::new(potential);
                knowledge.set_potential(potential.clone());
                let evidence =
                    || Some(Evidence::Positions(Arc::new(ClosedList::new(None, Some(potential))), None));
                context
                    .raise(context.cost(if is_second { context.lower().first } else { 0 }, first), evidence);
                best = first;
            } else if first >= best - best / LEAST_GAIN {
                break;
            }
        }
        budget.pause().await;
    }
    Ok(())
}

impl Graph {
    fn new<const N: usize>(board: &Board<N>) -> Self {
        let cells = Vec::from_iter(board.live.into_iter().chain(board.floor - board.live));
        let mut places = vec![usize::MAX; board.cells];
        cells.iter().enumerate().for_each(|(place, &cell)| places[usize::from(cell)] = place);
        let (place, mut moves) = (|cell: CellId| places[usize::from(cell)], Vec::new());
        for (cell, direction) in cells.iter().flat_map(|&cell| Direction::ALL.map(|way| (cell, way))) {
            let next = board.step(cell, direction);
            if board.floor.has(next) {
                let (from, to, beyond) = (place(cell), place(next), board.step(next, direction));
                let pushed = (board.live.has(next) && board.live.has(beyond)).then(|| Some(place(beyond)));
                moves.extend([None].into_iter().chain(pushed).map(|pushed| Move { from, to, pushed }));
            }
        }
        let mut images = vec![Vec::from_iter(0..cells.len())];
        images.extend(
            Symmetries::new(board)
                .all
                .iter()
                .map(|it| cells.iter().map(|&cell| place(it.image(cell))).collect()),
        );
        let [boxes, goals, ends] =
            [board.boxes, board.goals, board.ends()].map(|set| set.into_iter().map(place).collect());
        let (live, player) = (board.live.len() as usize, place(board.player));
        Self { floor: cells.len(), live, places, moves, boxes, goals, ends, images, player }
    }

    /// The potential with these numbers for pairs, each added to those of its images, and with the least scale.
    fn potential(&self, pair: impl Fn(usize, usize) -> f32, budget: &Budget<'_>) -> Maybe<Potential> {
        let (live, mut pairs) = (self.live, Stash::filled(0, self.floor * self.live, budget)?);
        for (index, sum) in pairs.iter_mut().enumerate() {
            let rounded = |image: &Vec<usize>| (UNIT * pair(image[index / live], image[index % live])) as i32;
            *sum = self.images.iter().map(|image| rounded(image).clamp(-1 << 27, 1 << 27)).sum();
        }
        let at = |player: usize, cell: usize| i64::from(pairs[player * live + cell]);
        // The most that the pairs can fall, wherever the other boxes are.
        let fall = |&Move { from, to, pushed }: &Move| {
            let others = (0..live).filter(|&cell| cell != from && cell != to && Some(cell) != pushed);
            let own = pushed.map_or(0, |pushed| at(from, to) - at(to, pushed));
            own + others.map(|cell| (at(from, cell) - at(to, cell)).max(0)).sum::<i64>()
        };
        let (falls, mut ends) = (Vec::from_iter(self.moves.iter().map(fall)), vec![None; self.floor]);
        self.ends
            .iter()
            .for_each(|&end| ends[end] = Some(-self.goals.iter().map(|&goal| at(end, goal)).sum::<i64>()));
        budget.work(self.moves.len() * live / 4)?;
        let unit = UNIT as i64 * self.images.len() as i64;
        let (mut too_low, mut enough, mut best) = (unit / 2, 4 * unit, None);
        while enough - too_low > 1 {
            let scale = too_low.midpoint(enough);
            match self.players(ends.clone(), &falls, scale, budget)? {
                Some(players) => (enough, best) = (scale, Some(players)),
                None => too_low = scale,
            }
        }
        Ok(best.map(|players| Potential { scale: enough, places: self.places.clone(), live, players, pairs }))
    }

    /// The highest numbers for the player that a scale allows, by Bellman and Ford's method. There are none if a cycle
    /// falls too far.
    fn players(
        &self,
        mut most: Vec<Option<i64>>,
        falls: &[i64],
        scale: i64,
        budget: &Budget<'_>,
    ) -> Maybe<Vec<i64>> {
        for _ in 0..=self.floor {
            budget.work(self.moves.len() / 8)?;
            let mut is_settled = true;
            for (&Move { from, to, .. }, fall) in self.moves.iter().zip(falls) {
                let allowed = most[to].map(|after| after + scale - fall);
                if allowed.is_some_and(|allowed| most[from].is_none_or(|before| allowed < before)) {
                    (most[from], is_settled) = (allowed, false);
                }
            }
            if is_settled {
                return Ok(most.into_iter().collect());
            }
        }
        Ok(None)
    }
}
