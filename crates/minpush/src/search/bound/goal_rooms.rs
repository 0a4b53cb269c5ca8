//! A bound on the reduced costs that sees when goals are being filled in a bad order.
//!
//! A *room* is some goals that touch. Its table has, for each way to fill it in part, the least that the rest must waste.
//! Boxes outside are left out: one may come in wherever it could, and one that leaves is gone. So unlike a lemma, it
//! knows which goals are still empty.

use foldhash::HashMap;

use crate::Limit;
use crate::board::{Bits, Board, CellId, Position, Push};
use crate::budget::Budget;
use crate::memory::Lease;
use crate::search::knowledge::{DEAD, ReducedCosts};
use crate::search::tables::BucketQueue;

/// A smaller room is not worth a search of its own, and a table doubles with each goal.
const FEWEST_GOALS: u32 = 4;
const MOST_GOALS: u32 = 16;

/// A room's boxes, and the first cell of the player's region among those alone.
type Filling<const N: usize> = (Bits<N>, Option<CellId>);

struct Room<const N: usize> {
    goals: Bits<N>,
    /// In units of reduced cost. A filling that is not here is lost.
    waste: HashMap<Filling<N>, u32>,
}

pub(in crate::search) struct GoalRooms<const N: usize> {
    rooms: Vec<Room<N>>,
    _lease: Lease,
}

impl<const N: usize> GoalRooms<N> {
    /// The rooms must share no goal, and the board must have a box for each goal.
    pub async fn new(
        board: &Board<N>,
        costs: &ReducedCosts<N>,
        goals: &[Bits<N>],
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let (mut rooms, mut lease) = (Vec::new(), Lease::default());
        for &goals in goals {
            rooms.push(Room::new(board, costs, goals, &mut lease, budget).await?);
        }
        Ok(Self { rooms, _lease: lease })
    }

    /// The least that a position with all the boxes must still waste, or [`DEAD`].
    pub fn waste(&self, board: &Board<N>, position: &Position<N>, budget: &Budget<'_>) -> u32 {
        budget.charge(self.rooms.len() * (3 + Board::<N>::FLOOD));
        let waste = |room: &Room<N>| {
            let boxes = position.boxes & room.goals;
            room.waste.get(&(boxes, board.region(&Position { boxes, ..*position }).first())).copied()
        };
        self.rooms.iter().map(waste).sum::<Option<_>>().unwrap_or(DEAD)
    }
}

/// The goals of each room. There are none if the goals are scattered.
pub(in crate::search) fn rooms<const N: usize>(board: &Board<N>) -> Vec<Bits<N>> {
    let mut rest = board.goals;
    let next = || Some(room_around(board, rest.first()?, rest)).inspect(|&room| rest -= room);
    std::iter::from_fn(next).filter(|room| room.len() >= FEWEST_GOALS).collect()
}

/// The goals that are joined to this one, or an even share of them if they are too many.
fn room_around<const N: usize>(board: &Board<N>, first: CellId, goals: Bits<N>) -> Bits<N> {
    let all = Bits::one(first).flood(goals, board.stride);
    let size = all.len().div_ceil(all.len().div_ceil(MOST_GOALS));
    let mut room = Bits::one(first);
    while room.len() < size {
        room |= ((board.beside(room) & all) - room).into_iter().take((size - room.len()) as usize).collect();
    }
    room
}

impl<const N: usize> Room<N> {
    /// Takes pushes back from the full room, cheapest first.
    async fn new(
        board: &Board<N>,
        costs: &ReducedCosts<N>,
        goals: Bits<N>,
        lease: &mut Lease,
        budget: &Budget<'_>,
    ) -> Result<Self, Limit> {
        let touches = |push: &Push| goals.has(push.from) || goals.has(board.to(*push));
        let pushes = Vec::from_iter(board.all_pushes().filter(|&push| costs.of(push) < DEAD).filter(touches));
        // A push from one room to another counts in the second alone, so that the rooms add up.
        let cost = |push| if (board.goals - goals).has(board.to(push)) { 0 } else { costs.of(push) };
        let (mut waste, mut open) = (HashMap::default(), BucketQueue::new());
        let mut outside = board.floor - goals;
        while let Some(first) = outside.first() {
            outside -= Bits::one(first).flood(outside, board.stride);
            waste.insert((goals, Some(first)), 0);
            open.push((0, 0), Position { boxes: goals, player: first }, budget)?;
        }
        while let Some(((so_far, _), position @ Position { boxes, .. })) = open.pop() {
            let region = board.region(&position);
            budget.work(pushes.len() / 8 + Board::<N>::FLOOD)?;
            if waste[&(boxes, region.first())] < so_far {
                continue;
            }
            lease.grow(3 * size_of::<(Filling<N>, u32)>(), budget)?;
            for &push in &pushes {
                let (to, player) = (board.to(push), board.before(push));
                let earlier = Position { boxes: boxes.without(to).with(push.from) & goals, player };
                if boxes.has(to) == goals.has(to)
                    && !boxes.has(push.from)
                    && region.has(board.after(push))
                    && !earlier.boxes.has(player)
                {
                    budget.charge(2 + Board::<N>::FLOOD);
                    let least = waste.entry((earlier.boxes, board.region(&earlier).first())).or_insert(DEAD);
                    if so_far + cost(push) < *least {
                        *least = so_far + cost(push);
                        open.push((*least, 0), earlier, budget)?;
                    }
                }
            }
            budget.pause().await;
        }
        Ok(Self { goals, waste })
    }
}
