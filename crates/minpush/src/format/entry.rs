//! What a file holds: levels, and the text and games stored with each.

use std::fmt;

use super::{Actions, Moves, Reader};
use crate::{Error, Level, Solution};

/// A whole file. [`Reader`] gives the same entries one at a time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Collection {
    /// The lines of text before the first level.
    pub notes: Vec<String>,
    /// The boards in file order, valid or not.
    pub entries: Vec<Entry>,
}

impl Collection {
    /// Reads a file in any format and encoding.
    ///
    /// # Errors
    ///
    /// If it holds no board, or is damaged as a whole. A bad board is an error in its own entry.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        Reader::new(bytes).into_collection()
    }
}

/// One board of a file, with what is stored beside it. No text in it holds a control character
/// other than a tab in a note.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Its place in the file, from 1. Invalid boards count.
    pub number: u64,
    /// The line on which the board starts, from 1.
    pub line: u64,
    /// The level, or why the board is not one.
    pub level: Result<Level, Error>,
    /// The title.
    pub title: Option<String>,
    /// The level's own author, if it names one.
    pub author: Option<String>,
    /// The other lines of text, with SOK's `::` comments.
    pub notes: Vec<String>,
    /// The solutions and unfinished games.
    pub games: Vec<SavedGame>,
    /// What the reader had to assume.
    pub warnings: Vec<Warning>,
    pub(super) settings: Box<[(&'static str, String)]>,
    /// The line above the board, where another line gave the title.
    pub(crate) heading: Option<String>,
    /// The lines of an invalid board, so that writing the pack back loses nothing.
    pub(super) invalid_board: Option<Box<str>>,
    pub(crate) spans: Spans,
}

/// The lines of a text file that an entry's parts stand on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Spans {
    /// Whether the board is in other letters than a pack's.
    pub is_foreign: bool,
    /// The last line of the board, or 0 if it is not drawn.
    pub board_end: u64,
    /// The last line under the board before any game's, and the last of all.
    pub notes_end: u64,
    pub end: u64,
    /// One for each note, and the first and the last for each game.
    pub notes: Vec<u64>,
    pub games: Vec<[u64; 2]>,
}

impl Entry {
    /// An entry with nothing but a level, for a [`Writer`](super::Writer).
    pub fn new(level: Level) -> Self {
        Self::at(1, Ok(level))
    }

    /// What a JSON object asks for beside its rows: any of `objective`, `after`, `time_limit` and
    /// `node_limit`, each with its value as it was written.
    pub fn settings(&self) -> &[(&'static str, String)] {
        &self.settings
    }

    pub(super) fn at(line: u64, level: Result<Level, Error>) -> Self {
        Self {
            number: 1,
            line,
            level,
            title: None,
            author: None,
            notes: Vec::new(),
            games: Vec::new(),
            warnings: Vec::new(),
            settings: Box::default(),
            heading: None,
            invalid_board: None,
            spans: Spans::default(),
        }
    }

    /// Makes the board invalid after all.
    pub(super) fn refuse(&mut self, error: Error) {
        if let Ok(level) = std::mem::replace(&mut self.level, Err(error)) {
            self.invalid_board.get_or_insert_with(|| format!("{level}\n").into());
        }
        self.warnings.clear();
    }
}

/// A solution or an unfinished game, as it is stored. Nothing about it has been checked.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedGame {
    /// The title, such as `Solution 230/97`.
    pub title: Option<String>,
    /// LURD on one line, with any run lengths, jumps and position mark.
    pub lurd: String,
    /// The lines of text after it.
    pub notes: Vec<String>,
}

impl SavedGame {
    /// A solution under the usual title, which gives its moves and pushes.
    pub fn new(solution: &Solution) -> Self {
        let title = format!("Solution {}/{}", solution.moves(), solution.pushes());
        Self { title: Some(title), lurd: solution.lurd().to_owned(), notes: Vec::new() }
    }

    /// Whether its title says that it is a game in progress, as `SaveGame` and `Snapshot` do.
    pub fn is_snapshot(&self) -> bool {
        let title = self.title.as_deref().unwrap_or_default().to_ascii_lowercase().replace(' ', "");
        !title.contains("solution")
            && ["savegame", "savedgame", "snapshot"].iter().any(|word| title.contains(word))
    }

    /// The moves.
    ///
    /// # Errors
    ///
    /// As [`Actions::read`]. A game played in reverse, or by several players, is
    /// [`Unsupported`](crate::ErrorKind::Unsupported).
    pub fn moves(&self) -> Result<Moves, Error> {
        Actions::Lurd.read(&self.lurd)
    }
}

/// Something that the reader had to assume about a valid level. It displays in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Warning {
    /// The player can reach the edge of the board, which counts as a wall.
    OpenWalls,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OpenWalls => "the walls are not closed; the edge of the board counts as a wall",
        })
    }
}
