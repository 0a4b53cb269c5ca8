//! Writes the evidence for a bound as the lines of a certificate. `docs/certificate-format.md` has the format.

mod audit;
mod justify;

use std::fmt::Write;
use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;

pub(super) use audit::audit;
use justify::{Reason, Support};

use super::context::Context;
use super::knowledge::{ClosedList, Cost, DEAD, Evidence, Partition, Relaxation};
use crate::Limit;
use crate::board::{CellId, Layout, Push, Way};
use crate::budget::Budget;

pub(super) enum Failure {
    Limit(Limit),
    /// The evidence does not show the bound. Unless it came from a checkpoint, that is a bug.
    Unjustified,
}

impl From<Limit> for Failure {
    fn from(limit: Limit) -> Self {
        Self::Limit(limit)
    }
}

/// The evidence that has the checker search the level for itself.
pub(super) const SEARCH: &str = "search\n";

/// Whether the level is sure to be within the checker's limits for that. A list of its positions would take the checker as
/// long, and the solver many times as long.
pub(super) fn is_searchable(Layout { floor, boxes, goals, stride, .. }: &Layout) -> bool {
    const MOST_PLACEMENTS: usize = 1 << 16;
    if boxes.len() > 4 || floor.len() > 64 {
        return false;
    }
    let can_move =
        |cell: CellId, by: i16| [by, -by].iter().all(|&by| floor.contains(&cell.wrapping_add_signed(by)));
    let cells = floor
        .iter()
        .filter(|&&cell| goals.contains(&cell) || can_move(cell, 1) || can_move(cell, *stride))
        .count();
    (0..boxes.len()).fold(1, |ways, placed| ways * cells.saturating_sub(placed) / (placed + 1))
        <= MOST_PLACEMENTS
}

/// The player's cell at a start, and the numbers of lemmas that hold there.
type Start = (CellId, Vec<u32>);

/// The lemmas that a partition's bound needs, with their reasons.
struct Proof<'a, const N: usize> {
    partition: Arc<Partition<N>>,
    /// For the last part, and then for the discounts.
    parts: Vec<(Support<'a, N>, Vec<Start>)>,
}

impl<'a, const N: usize> Proof<'a, N> {
    fn new(context: Context<'a, N>, partition: Arc<Partition<N>>) -> Result<Self, Limit> {
        let part = |it: &Arc<Relaxation<N>>| {
            Ok((Support::new(&context.problem(it.way)?.board, it.clone(), context.budget)?, Vec::new()))
        };
        let discounted = partition.discounted.iter().filter(|_| partition.first_units > 0);
        let parts =
            [&partition.last].into_iter().chain(discounted).map(part).collect::<Result<_, Limit>>()?;
        Ok(Self { partition, parts })
    }

    async fn show(&mut self, bound: Cost) -> Result<(), Failure> {
        for (index, (support, starts)) in self.parts.iter_mut().enumerate() {
            starts.clear();
            for start in support.board.starts() {
                let units = match (index == 0).then(|| self.partition.base(&start)) {
                    None => self.partition.first_units,
                    Some(_) if support.is_stranded(&start) => 0,
                    Some(_) if bound == Cost::INFINITE => DEAD,
                    Some(base) => {
                        ((i64::from(bound.first) - base).clamp(0, 2 * i64::from(DEAD)) as u32).div_ceil(2)
                    }
                };
                starts.push((start.player, support.prove(&start, units).await?));
            }
        }
        Ok(())
    }
}

#[inline(never)]
pub(super) fn write<const N: usize>(
    context: Context<'_, N>,
    layout: &Layout,
    evidence: &Evidence<N>,
    bound: Cost,
) -> Result<String, Failure> {
    let mut writer = Writer::new(layout);
    match evidence {
        Evidence::Positions(closed, keys) => writer.positions(closed, (bound, *keys), context.budget)?,
        Evidence::Lemmas(partition) => {
            let mut proof = Proof::new(context, partition.clone())?;
            let Poll::Ready(shown) = context.budget.turn(pin!(proof.show(bound)), u64::MAX) else {
                unreachable!("the turn has no end")
            };
            shown.and_then(|()| Ok(writer.parts(&proof, context.budget)?))?;
        }
    }
    Ok(writer.text)
}

struct Writer<'a> {
    layout: &'a Layout,
    /// The floor in the level's reading order, and by cell its place there.
    floor: Vec<CellId>,
    numbers: Vec<u32>,
    text: String,
}

impl<'a> Writer<'a> {
    fn new(layout: &'a Layout) -> Self {
        let (mut floor, mut numbers) = (layout.floor.clone(), vec![0; layout.cells]);
        floor.sort_unstable_by_key(|&cell| layout.cell(cell));
        floor.iter().zip(0..).for_each(|(&cell, number)| numbers[usize::from(cell)] = number);
        Self { layout, floor, numbers, text: String::new() }
    }

    fn word(&mut self, word: impl std::fmt::Display) -> &mut Self {
        let gap = if self.text.is_empty() || self.text.ends_with('\n') { "" } else { " " };
        let _ = write!(self.text, "{gap}{word}");
        self
    }

    fn words(&mut self, words: impl IntoIterator<Item = impl std::fmt::Display>) -> &mut Self {
        words.into_iter().fold(self, Self::word)
    }

    fn cells(&mut self, cells: impl IntoIterator<Item = CellId>) -> &mut Self {
        let mut numbers = Vec::from_iter(cells.into_iter().map(|cell| self.numbers[usize::from(cell)]));
        numbers.sort_unstable();
        self.words(numbers)
    }

    fn push(&mut self, push: Push) -> &mut Self {
        let letter = char::from(self.layout.turn(push.direction).letter(false));
        self.cells([push.from]).word(letter)
    }

    fn end_line(&mut self) {
        self.text.push('\n');
    }

    fn positions(
        &mut self,
        closed: &ClosedList,
        (bound, keys): (Cost, Option<[Cost; 2]>),
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        if let Some(potential) = &closed.potential {
            let place = |cell: CellId| potential.places[usize::from(cell)];
            let live =
                Vec::from_iter(self.floor.iter().copied().filter(|&cell| place(cell) < potential.live));
            self.word("scale").word(potential.scale).cells(live.iter().copied()).end_line();
            for player in self.floor.clone() {
                let pairs = live.iter().map(|&cell| potential.row(player)[place(cell)]);
                self.word("potential").word(potential.players[place(player)]).words(pairs).end_line();
                budget.work(live.len())?;
            }
        }
        if let Some(heights) = &closed.heights {
            let heights = Vec::from_iter(self.floor.iter().map(|&cell| heights[usize::from(cell)]));
            self.word("heights").words(heights).end_line();
        }
        let Some([forward, backward]) = keys else { return self.list(closed, (Way::Push, bound), budget) };
        let key = (backward != Cost::INFINITE).then_some([backward.first, backward.second]);
        self.word("backward").words(key.into_iter().flatten()).end_line();
        self.list(closed, (Way::Pull, backward), budget)?;
        self.word("forward").end_line();
        self.list(closed, (Way::Push, forward), budget)
    }

    fn list(&mut self, closed: &ClosedList, below: (Way, Cost), budget: &Budget<'_>) -> Result<(), Limit> {
        closed.below(below, self.layout.boxes.len(), |g, cells| {
            self.word("position")
                .words([g.first, g.second])
                .cells([cells[0]])
                .cells(cells[1..].iter().copied())
                .end_line();
            budget.work(4 * cells.len())
        })
    }

    fn parts<const N: usize>(
        &mut self,
        Proof { partition, parts }: &Proof<'_, N>,
        budget: &Budget<'_>,
    ) -> Result<(), Limit> {
        let board = parts[0].0.board;
        self.word("part").word(if board.way == Way::Push { "push" } else { "pull" }).end_line();
        for goal in board.goals {
            self.word("price").cells([goal]).word(partition.last.costs.prices[usize::from(goal)]).end_line();
        }
        for push in board.all_pushes() {
            if let units @ 1.. = partition.discounts[usize::from(push.from)][push.direction as usize] {
                self.word("discount").push(push).word(2 * u32::from(units)).end_line();
            }
        }
        for (index, (support, starts)) in parts.iter().enumerate() {
            self.text += if index > 0 { "discounted\n" } else { "" };
            for (lemma, units, reason) in support.lemmas() {
                match units {
                    DEAD => self.word("lemma dead"),
                    _ => self.word("lemma").word(2 * units),
                };
                self.cells(lemma.region.first()).cells(lemma.boxes);
                match reason {
                    Reason::Matching => _ = self.word("| matching"),
                    Reason::Pushes { corral, branches } => {
                        corral.iter().for_each(|&corral| _ = self.word("| corral").cells(corral));
                        branches
                            .iter()
                            .for_each(|(push, numbers)| _ = self.word('|').push(*push).words(numbers));
                    }
                }
                self.end_line();
                budget.work(64)?;
            }
            starts
                .iter()
                .for_each(|(player, numbers)| self.word("start").cells([*player]).words(numbers).end_line());
        }
        Ok(())
    }
}
