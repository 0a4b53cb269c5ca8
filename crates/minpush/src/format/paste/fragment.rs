//! Whether a board is whole. No reader may answer for a fragment, and this is where that is decided.
//!
//! Closed walls show where a board ends, and so do the brackets of a list of rows. Any other board is
//! whole only if the text beside it, above it and below it could not be a row of it. A single line of
//! cells is whole only if it is not a board's rows laid end to end.

use crate::format::alphabet::{Alphabet, Script, Style, is_separator};
use crate::format::board::{self, Drawn};
use crate::format::rows::Rows;
use crate::format::{Entry, sok};
use crate::{Cell, Error, Level, Place, Tile};

/// What a further row of a board with open walls would be like, and its first and last lines.
pub struct Outline {
    alphabet: Alphabet,
    width: usize,
    lines: [u64; 2],
}

impl Outline {
    pub fn new(board: &Drawn<'_>, lines: [u64; 2]) -> Option<Self> {
        let is_open = board.open || board.alphabet.style == Style::OneBox && !board.level.is_enclosed();
        is_open.then(|| Self { alphabet: board.alphabet.clone(), width: board.level.width(), lines })
    }

    /// Refuses the board if a line may hold a row of it. The lines come in order of their distance.
    pub fn judge<'a>(&self, entry: &mut Entry, lines: impl Iterator<Item = (&'a str, u64)>, script: &Script) {
        let is_ragged = self.alphabet.style == Style::Ragged;
        let is_wall =
            |letter: char| self.alphabet.tile(letter) == Some(Tile::Wall) && !letter.is_alphanumeric();
        for (index, (raw, line)) in lines.filter(|(text, _)| !text.is_empty()).take(2).enumerate() {
            let (text, touches) = (raw.trim(), (self.lines[0] - 1..=self.lines[1] + 1).contains(&line));
            let is_heading = text.trim_start_matches('#').strip_prefix(' ').is_some_and(sok::has_word);
            let is_prose = || sok::is_ruler(text) && !script.has_wall(text) || !sok::may_be_row(text, script);
            let is_suspect = index == 0 && !sok::is_marked(text) && !is_heading && (touches || !is_prose());
            let may_be_row = |run: &str| {
                let cells = run.chars().filter(|&letter| !is_separator(letter)).count();
                let is_long = touches && cells > self.width.min(3.max(self.width / 2));
                self.width > 3 && cells == self.width && run.trim().chars().count() == self.width
                    || is_suspect && (cells == self.width || is_long || is_ragged && run.contains(is_wall))
            };
            if text.is_empty() && is_ragged && touches && raw.len() >= self.width {
                entry.refuse(board::margin_doubt().or_at(Place { line, column: 1 }));
            } else if self.runs(text).any(may_be_row) {
                return entry.refuse(doubt(line));
            }
        }
    }

    /// The stretches of a text that are in the board's letters, and no part of a word.
    fn runs<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let is_foreign = |letter| self.alphabet.is_foreign(letter);
        let mut follows_word = false;
        text.split_inclusive(is_foreign).map(move |stretch| {
            let mut run = stretch.trim_end_matches(is_foreign);
            let precedes_word = stretch[run.len()..].starts_with(char::is_alphanumeric);
            // `TEST`, `so...` and `#3` are words.
            if std::mem::replace(&mut follows_word, precedes_word) && !run.starts_with("....") {
                run = run.trim_start_matches(char::is_alphanumeric).trim_start_matches('.');
            }
            run.trim_end_matches(|letter: char| {
                precedes_word && (letter.is_alphanumeric() || run.ends_with(" #") && letter == '#')
            })
        })
    }
}

/// Whether rows that are no level could be the rest of one: they have nothing that a level has once.
pub fn is_leftover(text: &str, script: &Script) -> bool {
    let is_player = |letter| matches!(script.main().tile(letter), Some(Tile::Player | Tile::PlayerOnGoal));
    !text.contains(|letter| is_player(letter) || script.may_be_one_box() && matches!(letter, 'S' | 'B' | 'T'))
}

/// The error for a board to which this line may belong.
pub fn doubt(line: u64) -> Error {
    let cause = "this line may hold a row of the board beside it, whose walls do not show where it ends; \
                 put each row alone on its line, with no blank line between rows";
    Error::invalid(cause).or_at(Place { line, column: 1 })
}

/// The error for cells that do not say where their rows end.
pub fn flat(cells: usize) -> Error {
    let cure = "give each row its own, or a `width` beside them";
    Error::invalid(format!("these {cells} cells are in one flat list or line; {cure}"))
}

/// Refuses a board that may be a misreading of its rows: laid end to end, or each after a list's bullet.
pub fn check(rows: &Rows, board: &Drawn<'_>, is_quoted: bool) -> Result<(), Error> {
    let Drawn { level, alphabet, open, .. } = board;
    let (cells, is_drawn) = (level.width() * level.height(), alphabet.style == Style::Ragged && !is_quoted);
    let starts_each = |bullet: &str| rows.iter().all(|row| row.trim_start().starts_with(bullet));
    if *open && is_drawn && rows.len() > 1 && (starts_each("- ") || starts_each("* ")) {
        let cause = "each row starts with what may be a bullet; remove it, or close the walls";
        return Err(Error::invalid(cause));
    } else if level.width().min(level.height()) > 1 || cells > 1 << 16 {
        return Ok(());
    }
    let tiles =
        Vec::from_iter((0..cells).map(|at| level.tile(Cell::at(at / level.width(), at % level.width()))));
    let ends_in_walls =
        |count| tiles[..count].iter().chain(&tiles[cells - count..]).all(|&tile| tile == Tile::Wall);
    // One-box grids are often random, and some would close by chance.
    let closes = |width: usize| {
        (alphabet.style != Style::OneBox || ends_in_walls(width + 1))
            && Level::from_tiles(width, &tiles).is_ok_and(|folded| folded.is_enclosed())
    };
    // Web pages run rows together, with spaces between them.
    let lengths = Vec::from_iter(rows.text.split_whitespace().map(str::len));
    let is_even =
        rows.len() == 1 && !is_quoted && lengths.len() > 1 && lengths.iter().all(|&it| it == lengths[0]);
    let is_joined =
        is_even && (lengths[0] > 1 && rows.text.contains(['-', '_']) || lengths[0].min(lengths.len()) > 2);
    let is_flat = cells >= 15 && (is_drawn && ends_in_walls(3) || (3..=cells / 3).any(closes));
    if is_joined || is_flat { Err(flat(cells)) } else { Ok(()) }
}
