//! Moves shown one after another.

use super::{Picture, words};
use crate::{Error, Game, Level, Solution};

/// Moves played on a level, as pictures or (with the feature `raster`) as a GIF.
///
/// ```
/// use minpush::{Animation, Level, Solver};
///
/// let level = Level::from_grid(&["SB.T"])?;
/// let outcome = Solver::new().solve(&level)?;
/// let animation = Animation::new(&level, outcome.solution().unwrap())?;
/// assert!(animation.frames().last().unwrap().text().starts_with("    @@**"));
/// # Ok::<(), minpush::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Animation<'a> {
    level: &'a Level,
    pub(super) moves: &'a Solution,
    pub(super) first: Picture,
}

impl<'a> Animation<'a> {
    /// The level's start, and then each of the moves, which need not solve it.
    ///
    /// # Errors
    ///
    /// If a move is illegal on this level, or as [`Picture::new`].
    pub fn new(level: &'a Level, moves: &'a Solution) -> Result<Self, Error> {
        let mut game = Game::new(level);
        for (step, direction) in (1..).zip(moves.directions()) {
            game.step(direction).map_err(|obstacle| Error::invalid(format!("move {step}: {obstacle}")))?;
        }
        Ok(Self { level, moves, first: Picture::new(level)?.caption(&words::counts(0, 0)) })
    }

    /// Writes a line above the board. Whatever it holds stays text.
    pub fn title(self, title: &str) -> Self {
        Self { first: self.first.title(title), ..self }
    }

    /// The start, and the position after each move, with the counts so far as its caption.
    pub fn frames(&self) -> impl Iterator<Item = Picture> + '_ {
        let mut game = Game::new(self.level);
        let later = self.moves.directions().map_while(move |direction| {
            game.step(direction).ok()?;
            let caption = words::counts(game.played().pushes(), game.played().moves());
            Some(Picture { title: self.first.title.clone(), caption, ..Picture::from_game(&game).ok()? })
        });
        std::iter::once(self.first.clone()).chain(later)
    }
}
