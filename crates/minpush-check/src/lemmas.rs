//! Lemmas: "these boxes alone, with the player in this region, cost at least this much".
//!
//! More boxes never make it cheaper, so lemmas with no box in common add up. Each follows in one step
//! from others. They may lean on each other in a circle, since the induction is on a solution's length.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use crate::Checked;
use crate::board::{Cell, has, is_within};
use crate::cost::{INFINITE, MAX_COUNT, add};
use crate::distances::Distances;
use crate::game::{Game, Step, Way};
use crate::lines::{Lines, Words};

/// The cells times goals times frozen groups for which distances are kept.
const KEPT_ENTRIES: usize = 1 << 23;

/// What lemmas are about. Neither cost is ever negative.
pub struct Costs<'a> {
    pub step: &'a dyn Fn(Step) -> i64,
    /// Of ending with a box on this goal, and the player on that cell's side of it.
    pub stay: &'a dyn Fn(Cell, Cell) -> i64,
}

struct Lemma {
    cost: i64,
    player: Cell,
    boxes: Vec<Cell>,
    region: FixedBitSet,
}

pub struct Lemmas<'a> {
    game: &'a Game<'a>,
    costs: &'a Costs<'a>,
    all: Vec<Lemma>,
}

impl<'a> Lemmas<'a> {
    /// Reads lemmas, and checks each.
    pub fn read(game: &'a Game<'a>, costs: &'a Costs<'a>, lines: &mut Lines<'_>) -> Checked<Self> {
        let (mut lemmas, mut reasons, before) =
            (Self { game, costs, all: Vec::new() }, Vec::new(), lines.number);
        while let Some(line) = lines.take("lemma") {
            let mut clauses = line.split('|').map(str::trim_ascii);
            let mut words = Words::new(clauses.next().unwrap_or_default());
            let cost = if words.0.next_if_eq(&"dead").is_some() {
                INFINITE
            } else {
                words.number("a cost", 0..=MAX_COUNT)?
            };
            let (player, boxes) = words.position(game.board)?;
            game.fuel.burn(8 * game.board.size())?;
            lemmas.all.push(Lemma { cost, player, region: game.board.region(player, &boxes), boxes });
            reasons.push(clauses);
        }
        let mut distances = HashMap::new();
        for (index, (lemma, reason)) in lemmas.all.iter().zip(reasons).enumerate() {
            lines.number = before + 1 + index;
            let shown = if reason.clone().eq(["matching"]) {
                lemmas.by_matching(lemma, &mut distances)
            } else {
                lemmas.by_steps(lemma, reason)
            };
            if shown.map_err(|cause| format!("lemma {index}: {cause}"))? < lemma.cost {
                return Err(format!("lemma {index} does not follow from its reason"));
            }
        }
        Ok(lemmas)
    }

    /// The total of the lemmas with these numbers, which must hold in the position and share no box.
    pub fn sum(&self, mut numbers: Words<'_>, boxes: &[Cell], player: Cell) -> Checked<i64> {
        let (mut unused, mut sum) = (boxes.to_vec(), 0);
        while !numbers.is_empty() {
            let number = numbers.number("a lemma's number", 0..=self.all.len() as i64 - 1)?;
            let lemma = &self.all[number as usize];
            self.game.fuel.burn(8 * boxes.len())?;
            if lemma.boxes.is_empty() || !is_within(&lemma.boxes, &unused) || !lemma.region[player] {
                return Err(format!("lemma {number} does not hold where it is used"));
            }
            unused.retain(|&cell| !has(&lemma.boxes, cell));
            sum = add(sum, lemma.cost);
        }
        Ok(sum)
    }

    /// The least cost of ending now, or of any first step with the lemmas named for it.
    fn by_steps<'t>(&self, lemma: &Lemma, reason: impl Iterator<Item = &'t str>) -> Checked<i64> {
        let (game, board) = (self.game, self.game.board);
        let mut clauses = reason.peekable();
        game.fuel.burn(8 * board.size() + 64 * lemma.boxes.len())?;
        let (mut least, steps) = match clauses
            .next_if(|clause| clause.split_ascii_whitespace().next() == Some("corral"))
        {
            Some(clause) => {
                (INFINITE, self.corral_steps(lemma, &Words::new(&clause["corral".len()..]).boxes(board)?)?)
            }
            None => (
                self.ending(lemma),
                game.steps(&lemma.boxes).filter(|step| lemma.region[step.before]).collect(),
            ),
        };
        let mut named = HashMap::new();
        for mut words in clauses.map(Words::new) {
            if named.insert((words.cell(board)?, words.direction()?), words).is_some() {
                return Err("it names a step twice".into());
            }
        }
        for step in steps {
            let numbers = named.remove(&(step.from, step.direction));
            let after =
                numbers.map_or(Ok(0), |numbers| self.sum(numbers, &step.play(&lemma.boxes), step.after))?;
            least = least.min(add((self.costs.step)(step), after));
        }
        if named.is_empty() { Ok(least) } else { Err("it names a step that is not one of its first".into()) }
    }

    /// The cost if none of the boxes moves again. Backward, the player must end on the level's start.
    fn ending(&self, lemma: &Lemma) -> i64 {
        let game = self.game;
        if !game.is_solved(&lemma.boxes) || game.way == Way::Pull && !lemma.region[game.board.player] {
            return INFINITE;
        }
        lemma.boxes.iter().map(|&goal| (self.costs.stay)(goal, lemma.player)).sum()
    }

    /// The first pushes of a PI-corral's boxes. One of them must be made some time, and can as well be
    /// made now: the player can get to it, and it goes where no other box can be until then.
    fn corral_steps(&self, lemma: &Lemma, corral: &[Cell]) -> Checked<Vec<Step>> {
        let game = self.game;
        if game.way != Way::Push || !is_within(corral, &lemma.boxes) || game.is_solved(corral) {
            return Err("a corral needs pushes, boxes of its lemma, and a box that is on no goal".into());
        }
        let outside = game.board.region(lemma.player, corral);
        let steps = Vec::from_iter(game.steps(corral).filter(|step| outside[step.before]));
        let goes_in =
            |step: &Step| lemma.region[step.before] && !outside[step.to] && !has(&lemma.boxes, step.to);
        if steps.iter().all(goes_in) {
            Ok(steps)
        } else {
            Err("a push of its corral does not go in, or cannot be made now".into())
        }
    }

    /// The least cost of giving each box a goal, with the frozen ones as walls.
    fn by_matching(&self, lemma: &Lemma, kept: &mut HashMap<Vec<Cell>, Distances>) -> Checked<i64> {
        let (game, frozen) = (self.game, self.game.frozen(&lemma.boxes)?);
        if kept.len() * game.board.size() * game.goals.len() > KEPT_ENTRIES {
            kept.clear();
        }
        let known = kept.remove(&frozen).filter(|distances| distances.sides.reaches(lemma.player));
        let distances =
            known.map_or_else(|| Distances::new(game, &frozen, lemma.player, self.costs.step), Ok)?;
        kept.entry(frozen).or_insert(distances).matching(game, &lemma.boxes, lemma.player)
    }
}
