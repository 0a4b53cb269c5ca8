//! One end's game within a window. The boxes outside stand still, so each part of the floor there is a
//! room that the player reaches whole or not at all.

use super::half::Tip;
use super::window::Window;
use crate::board::{Bits, Board, CellId, Patch, Position, Push, Pushes, each_direction};
use crate::budget::Budget;
use crate::search::prune::freeze::is_frozen_off_goal;

struct Room {
    /// Its cells in the cutout, and those with the window's cells beside them.
    cells: Patch,
    entrance: Patch,
    size: u32,
}

pub(super) struct Scene {
    pub game: Board<2>,
    zone: Patch,
    /// The floor, less the boxes outside.
    open: Patch,
    /// The boxes outside that are off the cutout's rim.
    still: Patch,
    rooms: Vec<Room>,
    /// The cells outside that are closed to the player, whatever happens in the window.
    shut: u32,
    /// The start.
    pub boxes: Patch,
    pub region: Patch,
}

impl Scene {
    pub fn new<const N: usize>(
        board: &Board<N>,
        window: &Window<N>,
        tip: &Tip<N>,
        budget: &Budget<'_>,
    ) -> Self {
        let (cutout, zone) = (&window.cutout, window.zone);
        let (game, boxes) = (cutout.game(board), cutout.cut(&tip.boxes));
        let outside = board.floor - tip.boxes - window.cells;
        let (mut unseen, mut rooms) = (outside, Vec::new());
        let beside = board.beside(window.cells);
        while let Some(cell) = (beside & unseen).first() {
            let room = Bits::one(cell).flood(outside, board.stride);
            unseen -= room;
            let cells = cutout.cut(&room);
            rooms.push(Room { cells, entrance: cells | game.beside(cells) & zone, size: room.len() });
        }
        budget.charge(30 + rooms.len() * (4 + Board::<N>::FLOOD));
        Self {
            zone,
            open: game.floor - (boxes - zone),
            still: (boxes - zone) & cutout.inside(),
            rooms,
            shut: (unseen - tip.region).len(),
            boxes: boxes & zone,
            region: cutout.cut(&tip.region),
            game,
        }
    }

    /// The pushes that stay in the window.
    #[inline]
    pub fn pushes(&self, boxes: Patch, region: Patch) -> Pushes<2> {
        let all = self.game.pushes(boxes, region);
        each_direction(|way| all[way as usize] & self.game.facing(self.zone, way))
    }

    /// It may take a box for frozen that a pull over the rim would free. Another window will find that.
    #[inline]
    pub fn is_frozen_off_goal(&self, position: &Position<2>, moved: CellId) -> bool {
        is_frozen_off_goal(&self.game, &Position { boxes: position.boxes | self.still, ..*position }, moved)
    }

    /// The player's region in the cutout, after a push from `region`.
    #[inline]
    pub fn region_after(&self, region: Patch, push: Push, next: &Position<2>) -> Patch {
        let (free, mut region) = (self.zone - next.boxes, self.game.region_kept(region, push, next));
        loop {
            for room in &self.rooms {
                if room.entrance.meets(region) {
                    region |= room.cells;
                }
            }
            let border = self.game.beside(region) & (free - region);
            if border.is_empty() {
                return region;
            }
            region |= border.flood(free - region, self.game.stride);
        }
    }

    /// The whole board's, plus a constant.
    #[inline]
    pub fn tightness(&self, boxes: Patch) -> u32 {
        self.game.tightness(self.open - boxes)
    }

    /// The cells of the whole board that are closed to the player.
    #[inline]
    pub fn closed_cells(&self, boxes: Patch, region: Patch) -> u32 {
        let in_rooms = self.rooms.iter().map(|room| room.size * u32::from(!room.cells.meets(region)));
        (self.zone - boxes - region).len() + in_rooms.sum::<u32>() + self.shut
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::seq::IndexedRandom;
    use rand_chacha::ChaCha8Rng;

    use super::super::hauls::Hauls;
    use super::*;
    use crate::Objective;
    use crate::board::{Way, each_push};
    use crate::search::tests::levels::{random_levels, trials, with_tail};
    use crate::search::tests::with_run;

    /// Plays at random in the scene and on the whole board, and counts the pushes.
    fn play_both(
        board: &Board<32>,
        window: &Window<32>,
        start: Position<32>,
        scene: &Scene,
        random: &mut ChaCha8Rng,
    ) -> usize {
        let on_board = |push: Push| Push { from: window.cutout.cell(push.from), ..push };
        let tightness = |position: &Position<32>| board.tightness(board.floor - position.boxes);
        let offset = tightness(&start).wrapping_sub(scene.tightness(scene.boxes));
        let (mut whole, mut boxes, mut region) = (start, scene.boxes, scene.region);
        for count in 0..20 {
            let reached = board.region(&whole);
            assert_eq!(scene.closed_cells(boxes, region), (board.floor - whole.boxes - reached).len());
            assert_eq!(scene.tightness(boxes).wrapping_add(offset), tightness(&whole));
            assert_eq!(region & window.zone, window.cutout.cut(&reached) & window.zone);
            let own = Vec::from_iter(each_push(&scene.pushes(boxes, region)));
            let stays = |&push: &Push| window.cells.has(push.from) && window.cells.has(board.to(push));
            let all = Vec::from_iter(each_push(&board.pushes(whole.boxes, reached)).filter(stays));
            assert_eq!(Vec::from_iter(own.iter().copied().map(on_board)), all);
            let Some(&push) = own.choose(random) else { return count };
            let next = scene.game.play(boxes, push);
            (boxes, region) = (next.boxes, scene.region_after(region, push, &next));
            whole = board.play(whole.boxes, on_board(push));
        }
        20
    }

    #[test]
    fn play_in_a_window_is_play_on_the_board() {
        let (mut random, mut pushes) = (ChaCha8Rng::seed_from_u64(3), 0);
        let padded = random_levels(23, 40).map(|level| with_tail(&level, 30));
        for level in
            random_levels(22, 100).chain(padded).chain(trials().into_iter().map(|entry| entry.level.unwrap()))
        {
            with_run::<32>(&level, Objective::Any, |context, _| {
                let boards = [Way::Push, Way::Pull].map(|way| &context.problem(way).unwrap().board);
                let starts = boards.map(|board| board.starts()[0]);
                let tips = starts.map(|start| Tip { boxes: start.boxes, region: boards[0].region(&start) });
                let hauls = Hauls::new(boards[0], context.budget).unwrap();
                for size in 1..=12 {
                    let window = Window::random(boards[0], &tips, &hauls, size, &mut random).unwrap();
                    let side = size as usize % 2;
                    let scene = Scene::new(boards[side], &window, &tips[side], context.budget);
                    pushes += play_both(boards[side], &window, starts[side], &scene, &mut random);
                }
            });
        }
        assert!(pushes > 2000, "{pushes}");
    }
}
