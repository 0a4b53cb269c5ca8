//! Picks out of a store the lemmas that a bound needs, and finds again why each holds.
//!
//! The searches keep no reasons, so they lose no speed. Each lemma followed in one push from others, which
//! the store still has, and only as much of its cost is justified as is needed.

use std::ops::ControlFlow;
use std::sync::Arc;

use foldhash::HashMap;

use super::Failure;
use crate::Limit;
use crate::board::{Bits, Board, CellId, Position, Push, Way, each_push};
use crate::budget::Budget;
use crate::search::bound::{Group, Numbered, Penalties, Penalty, ReducedMatching, UNREACHED};
use crate::search::knowledge::{DEAD, Lemma, LemmaId, Lemmas, Relaxation};

pub(super) enum Reason<const N: usize> {
    Matching,
    /// The numbers of the lemmas that hold after each push, of all boxes or of a corral's.
    Pushes {
        corral: Option<Bits<N>>,
        branches: Vec<(Push, Vec<u32>)>,
    },
}

/// Lemmas with no box in common, each with the units that are wanted of it.
type Choice = Vec<(LemmaId, u32)>;

pub(super) struct Support<'a, const N: usize> {
    pub board: &'a Board<N>,
    relaxation: Arc<Relaxation<N>>,
    budget: &'a Budget<'a>,
    index: Arc<Lemmas<N>>,
    matching: ReducedMatching<N>,
    /// By number in the certificate: the lemma, the units wanted of it, and its reason unless that waits.
    needed: Vec<(LemmaId, u32, Option<Reason<N>>)>,
    numbers: HashMap<LemmaId, u32>,
    waiting: Vec<u32>,
}

/// A lemma whose reason is sought.
struct Case<const N: usize> {
    cells: Vec<CellId>,
    boxes: Bits<N>,
    region: Bits<N>,
    units: u32,
    held: Vec<Penalty>,
    /// Whether to try every sum, and not only the likely ones.
    is_thorough: bool,
    tried: Vec<(Push, Option<Choice>)>,
}

impl<'a, const N: usize> Support<'a, N> {
    pub fn new(
        board: &'a Board<N>,
        relaxation: Arc<Relaxation<N>>,
        budget: &'a Budget<'a>,
    ) -> Result<Self, Limit> {
        let (index, matching) =
            (relaxation.lemmas.lemmas(), ReducedMatching::new(board, &relaxation.costs, budget)?);
        let (needed, numbers, waiting) = Default::default();
        Ok(Self { board, relaxation, budget, index, matching, needed, numbers, waiting })
    }

    /// The numbers of lemmas by which a position costs these units. All that they rest on is then listed.
    pub async fn prove(&mut self, position: &Position<N>, units: u32) -> Result<Vec<u32>, Failure> {
        let held = self.all_holding(position, &Vec::from_iter(position.boxes));
        let numbers = self.require(self.choose(&held, units, true).ok_or(Failure::Unjustified)?);
        while let Some(number) = self.waiting.pop() {
            self.budget.pause().await;
            let (id, units, _) = self.needed[number as usize];
            let reason = self.justify(id, units)?;
            // A lemma may turn out to want more of itself.
            if self.needed[number as usize].1 == units {
                self.needed[number as usize].2 = Some(reason);
            } else {
                self.waiting.push(number);
            }
        }
        Ok(numbers)
    }

    /// Whether a box can reach no goal.
    pub fn is_stranded(&self, Position { boxes, player }: &Position<N>) -> bool {
        boxes.into_iter().any(|cell| self.relaxation.costs.potential(cell, *player) == UNREACHED)
    }

    /// In the order of their numbers.
    pub fn lemmas(&self) -> impl Iterator<Item = (&Lemma<N>, u32, &Reason<N>)> {
        self.needed
            .iter()
            .filter_map(|(id, units, reason)| Some((self.index.get(*id), *units, reason.as_ref()?)))
    }

    fn require(&mut self, choice: Choice) -> Vec<u32> {
        let number = |(id, units): (LemmaId, u32)| {
            let number = *self.numbers.entry(id).or_insert_with(|| {
                self.waiting.push(self.needed.len() as u32);
                self.needed.push((id, units, None));
                self.needed.len() as u32 - 1
            });
            let (_, wanted, reason) = &mut self.needed[number as usize];
            if units > *wanted {
                *wanted = units;
                self.waiting.extend(reason.take().map(|_| number));
            }
            number
        };
        choice.into_iter().map(number).collect()
    }

    fn justify(&mut self, id: LemmaId, units: u32) -> Result<Reason<N>, Failure> {
        let &Lemma { boxes, region, .. } = self.index.get(id);
        let (cells, player) = (Vec::from_iter(boxes), region.first().ok_or(Failure::Unjustified)?);
        let held = self.all_holding(&Position { boxes, player }, &cells);
        let mut case = Case { cells, boxes, region, units, held, is_thorough: false, tried: Vec::new() };
        loop {
            self.budget.work(16 * Board::<N>::FLOOD)?;
            let corral = self.corral(&mut case);
            let pushes = self.pushes(corral.unwrap_or(boxes), region).0;
            let is_closed = corral.is_some()
                || self.relaxation.costs.ending(self.board, boxes, region, player) >= units
                    && pushes.iter().all(|&push| self.refutes(&mut case, push));
            if is_closed {
                let needed = case.tried.into_iter().filter(|(push, _)| pushes.contains(push));
                let named = needed
                    .filter_map(|(push, choice)| Some((push, choice.filter(|choice| !choice.is_empty())?)));
                return Ok(Reason::Pushes {
                    corral,
                    branches: named.map(|(push, choice)| (push, self.require(choice))).collect(),
                });
            }
            if case.is_thorough {
                return Err(Failure::Unjustified);
            }
            if self.has_matching(&case, player)? {
                return Ok(Reason::Matching);
            }
            case.is_thorough = true;
            case.tried.retain(|(_, choice)| choice.is_some());
        }
    }

    /// The pushes that these boxes would have alone, and the player's region among them.
    fn pushes(&self, boxes: Bits<N>, within: Bits<N>) -> (Vec<Push>, Bits<N>) {
        let region = within.flood(self.board.floor - boxes, self.board.stride);
        (
            each_push(&self.board.pushes(boxes, region))
                .filter(|&push| self.relaxation.costs.of(push) < DEAD)
                .collect(),
            region,
        )
    }

    /// The largest PI-corral whose pushes all fail. Fewer boxes only free more pushes, so a box that
    /// spoils a corral spoils every smaller one too.
    fn corral(&self, case: &mut Case<N>) -> Option<Bits<N>> {
        let (board, mut corral) = (self.board, case.boxes);
        while board.way == Way::Push && board.floor - case.boxes != case.region && !corral.within(board.goals)
        {
            let (pushes, outside) = self.pushes(corral, case.region);
            let goes_in = |push: Push| {
                case.region.has(board.before(push)) && !(outside | case.boxes).has(board.to(push))
            };
            let mut spoilers: Bits<N> =
                pushes.iter().filter(|&&push| !goes_in(push)).map(|push| push.from).collect();
            if spoilers.is_empty() {
                spoilers =
                    pushes.iter().filter(|&&push| !self.refutes(case, push)).map(|push| push.from).collect();
            }
            if spoilers.is_empty() {
                return Some(corral);
            }
            corral -= spoilers;
        }
        None
    }

    /// Whether a push, with the lemmas that hold after it, costs the case's units.
    fn refutes(&self, case: &mut Case<N>, push: Push) -> bool {
        if let Some((_, choice)) = case.tried.iter().find(|(tried, _)| *tried == push) {
            return choice.is_some();
        }
        let units =
            if case.units == DEAD { DEAD } else { case.units.saturating_sub(self.relaxation.costs.of(push)) };
        let mut after = Vec::new();
        if units > 0 {
            let (index, to) = (case.cells.partition_point(|&cell| cell < push.from), self.board.to(push));
            after.extend(case.held.iter().filter(|penalty| penalty.group >> index & 1 == 0));
            case.cells[index] = to;
            self.holding(&self.board.play(case.boxes, push), to, &case.cells, &mut after);
            case.cells[index] = push.from;
        }
        case.tried.push((push, self.choose(&after, units, case.is_thorough)));
        case.tried[case.tried.len() - 1].1.is_some()
    }

    /// Lemmas that come to these units. Those that are needed already are tried first.
    fn choose(&self, held: &[Penalty], mut units: u32, is_thorough: bool) -> Option<Choice> {
        let as_needed = |penalty: &Penalty| {
            Some(Penalty { cost: self.needed[*self.numbers.get(&penalty.id)? as usize].1, ..*penalty })
        };
        let sum = |penalties: &mut dyn Iterator<Item = Penalty>, is_thorough: bool| {
            let (mut all, mut ids) = (Penalties::default(), Vec::new());
            penalties.for_each(|penalty| _ = all.add(penalty));
            let likely = all.sum(Group::MAX, units.saturating_sub(1));
            let group =
                if likely.cost >= units { likely.group } else { is_thorough.then_some(Group::MAX)? };
            all.name(group, units, &mut ids)
                .then(|| Vec::from_iter(all.iter().filter(|penalty| ids.contains(&penalty.id)).copied()))
        };
        self.budget.charge(8 + held.len());
        let chosen = sum(&mut held.iter().filter_map(as_needed), false)
            .or_else(|| sum(&mut held.iter().copied(), is_thorough))?;
        let part = |penalty: Penalty| {
            let part = penalty.cost.min(units);
            units -= part;
            (part > 0).then_some((penalty.id, part))
        };
        Some(chosen.into_iter().filter_map(part).collect())
    }

    fn all_holding(&self, position: &Position<N>, cells: &[CellId]) -> Vec<Penalty> {
        let (mut held, mut rest) = (Vec::new(), *position);
        for &cell in cells {
            self.holding(&rest, cell, cells, &mut held);
            rest.boxes = rest.boxes.without(cell);
        }
        held
    }

    /// Adds the lemmas that hold in a position and have a box on `cell`. The boxes count as in `cells`.
    fn holding(&self, position: &Position<N>, cell: CellId, cells: &[CellId], held: &mut Vec<Penalty>) {
        let _ = self.index.holding(position, cell, self.budget, |id, lemma| {
            let group =
                (0..).zip(cells).map(|(index, &cell)| Group::from(lemma.boxes.has(cell)) << index).sum();
            held.push(Penalty { group, cost: lemma.cost(), id });
            ControlFlow::Continue(())
        });
    }

    fn has_matching(&mut self, case: &Case<N>, player: CellId) -> Result<bool, Limit> {
        let (board, mut cells) = (self.board, case.cells.clone());
        let (group, frozen) = (
            Group::MAX >> (Group::BITS - case.boxes.len()),
            board.frozen(board.frozen(case.boxes) & board.goals),
        );
        cells.resize(board.goals.len() as usize, 0);
        let position = Numbered { cells: &cells, player };
        Ok(self
            .matching
            .excess((board, &self.relaxation.costs), position, (group, frozen), case.units - 1, self.budget)?
            .is_some())
    }
}
