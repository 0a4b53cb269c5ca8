//! Which letter stands for which tile.

use super::{Format, Letters};
use crate::{Error, Remedy, Tile};

pub(super) const TILES: [Tile; 7] =
    [Tile::Wall, Tile::Floor, Tile::Goal, Tile::Box, Tile::BoxOnGoal, Tile::Player, Tile::PlayerOnGoal];

/// In rows, each word of an alphabet is one letter of Unicode's private area, from this one on.
const FIRST_WORD: u32 = 0xe000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// A space is floor, and rows may differ in length.
    Ragged,
    /// A space is no cell, and rows are equally long.
    Rectangle,
    /// A rectangle with one box, whose edge needs no wall.
    OneBox,
}

/// The letters that one kind of board is read and written in.
#[derive(Clone)]
pub(super) struct Alphabet {
    /// In the order of [`Tile`]. A NUL marks a tile that has no letter.
    letters: [char; 7],
    ascii: [Option<Tile>; 128],
    pub style: Style,
    /// Whether it is another program's, which a pack cannot be written in.
    pub is_not_sok: bool,
    /// A private alphabet's own values.
    values: Vec<Value>,
}

#[derive(Clone)]
struct Value {
    text: String,
    letter: char,
    /// What lies outside has none.
    tile: Option<Tile>,
}

pub(super) static XSB: Alphabet = Alphabet::new(['#', ' ', '.', '$', '*', '@', '+'], Style::Ragged)
    .with(b'W', Tile::Wall)
    .with(b'b', Tile::Box)
    .with(b'B', Tile::BoxOnGoal)
    .with(b'p', Tile::Player)
    .with(b'P', Tile::PlayerOnGoal);
pub(super) static GRID: Alphabet = Alphabet::new(['#', '.', 'T', 'B', '\0', 'S', '\0'], Style::OneBox);
pub(super) static LMGAME: Alphabet = Alphabet::new(['#', ' ', '?', '$', '*', '@', '+'], Style::Ragged);
pub(super) static RAGEN: Alphabet = Alphabet::new(['#', '_', 'O', 'X', '√', 'P', 'S'], Style::Rectangle);
pub(super) static REASONING_GYM: Alphabet =
    Alphabet::new(['+', '-', 'X', '@', '$', '*', '%'], Style::Rectangle);

/// The alphabets that are detected, the likeliest first among those that fit the same letters.
pub(super) static KNOWN: [&Alphabet; 5] = [&GRID, &XSB, &LMGAME, &RAGEN, &REASONING_GYM];

impl Alphabet {
    const fn new(letters: [char; 7], style: Style) -> Self {
        let mut ascii = [None; 128];
        if matches!(style, Style::Ragged) {
            let floor = Some(Tile::Floor);
            (ascii[b' ' as usize], ascii[b'-' as usize], ascii[b'_' as usize]) = (floor, floor, floor);
        }
        let mut index = 0;
        while index < 7 {
            if letters[index].is_ascii() && letters[index] != '\0' {
                ascii[letters[index] as usize] = Some(TILES[index]);
            }
            index += 1;
        }
        Self { letters, ascii, style, is_not_sok: letters[2] != '.', values: Vec::new() }
    }

    const fn with(mut self, letter: u8, tile: Tile) -> Self {
        self.ascii[letter as usize] = Some(tile);
        self
    }

    pub fn private(letters: Letters) -> Self {
        let values = letters.values().into_iter().zip(FIRST_WORD..).map(|((text, tile), code)| {
            let letter = text.parse().ok().or(char::from_u32(code)).unwrap_or_default();
            Value { text: text.to_owned(), letter, tile }
        });
        let values = Vec::from_iter(values);
        let letters = TILES.map(|tile| match values.iter().find(|value| value.tile == Some(tile)) {
            Some(value) => value.letter,
            None if values.iter().any(|value| value.letter == tile.letter()) => '\0',
            None => tile.letter(),
        });
        let ascii = values.iter().filter(|value| value.letter.is_ascii());
        let alphabet = ascii.fold(Self::new(letters, Style::Ragged), |alphabet, value| {
            alphabet.with(value.letter as u8, value.tile.unwrap_or(Tile::Wall))
        });
        Self { values, is_not_sok: false, ..alphabet }
    }

    pub fn of(format: Format) -> &'static Self {
        match format {
            Format::Xsb | Format::Sok | Format::Rle | Format::Slc | Format::Boxoban | Format::Json => &XSB,
            Format::Leetcode | Format::Grid => &GRID,
            Format::ReasoningGym => &REASONING_GYM,
            Format::Ragen => &RAGEN,
            Format::Lmgame => &LMGAME,
        }
    }

    /// What lies outside is a wall here.
    #[inline]
    pub fn tile(&self, letter: char) -> Option<Tile> {
        if letter.is_ascii() {
            return self.ascii[letter as usize];
        }
        match self.values.iter().find(|value| value.letter == letter) {
            Some(value) => value.tile.or(Some(Tile::Wall)),
            None => self.letters.iter().position(|&known| known == letter).map(|index| TILES[index]),
        }
    }

    pub fn is_outside(&self, letter: char) -> bool {
        self.values.iter().any(|value| value.letter == letter && value.tile.is_none())
    }

    pub fn letter(&self, tile: Tile) -> char {
        self.letters[tile as usize]
    }

    pub fn is_foreign(&self, letter: char) -> bool {
        self.tile(letter).is_none() && !is_separator(letter)
    }

    pub fn fits(&self, text: &str) -> bool {
        !text.contains(|letter| self.is_foreign(letter))
    }

    /// The error for a cell that is not in the alphabet.
    pub fn stray(&self, cell: impl ToString) -> Error {
        let shown = |&letter: &char| match self.values.iter().find(|value| value.letter == letter) {
            _ if letter == ' ' => "-".to_owned(),
            Some(value) => value.text.clone(),
            None => letter.to_string(),
        };
        let known = if self.style == Style::OneBox { &['#', '.', 'S', 'B', 'T'] } else { &self.letters[..] };
        let cell = String::from_iter(cell.to_string().chars().take(20).flat_map(char::escape_debug));
        let known = Vec::from_iter(known.iter().filter(|&&letter| letter != '\0').map(shown)).join(" ");
        Error::invalid(format!("`{cell}` is not one of `{known}`")).with(Remedy::NameLetters)
    }
}

/// The letters that the boards of one file may use: those of one alphabet, or of any known one.
#[derive(Clone)]
pub(super) struct Script {
    pub chosen: Option<Alphabet>,
    /// Whether some cells are written with several letters.
    pub has_words: bool,
    /// For each byte, whether it is by itself a letter or a separator.
    plain: [bool; 256],
}

impl Script {
    pub fn new(chosen: Option<Alphabet>) -> Self {
        let mut values = chosen.iter().flat_map(|alphabet| &alphabet.values);
        let has_words = values.any(|value| value.text.chars().count() > 1);
        let mut script = Self { chosen, has_words, plain: [false; 256] };
        for byte in 0..128 {
            script.plain[usize::from(byte)] = script.has(char::from(byte));
        }
        script
    }

    /// Whether a row may hold this character.
    pub fn has(&self, letter: char) -> bool {
        let knows = |alphabet: &Alphabet| !alphabet.is_foreign(letter);
        self.chosen.as_ref().map_or_else(|| KNOWN.into_iter().any(knows), knows)
    }

    /// The letter for one of a private alphabet's values. A whole number may end in `.0`.
    pub fn value(&self, text: &str) -> Option<char> {
        let values = &self.chosen.as_ref()?.values;
        let whole = text.trim_end_matches('0').strip_suffix('.').filter(|whole| whole.parse::<i64>().is_ok());
        let is_named = |value: &&Value| value.text == text || Some(value.text.as_str()) == whole;
        values.iter().find(is_named).map(|value| value.letter)
    }

    /// Whether all the bytes are ASCII that a row may hold.
    #[inline]
    pub fn is_plain(&self, bytes: &[u8]) -> bool {
        bytes.iter().fold(true, |plain, &byte| plain & self.plain[usize::from(byte)])
    }

    /// Whether at least two in three characters are the letters of boards, or line ends.
    pub fn is_mostly_letters(&self, text: &str) -> bool {
        let sample = text.chars().filter(|&letter| letter != '\n').take(1 << 12);
        let letters = sample.clone().filter(|&letter| self.has(letter)).count();
        letters > 0 && 3 * letters >= 2 * sample.count()
    }

    /// The alphabet that tells walls and floor while a board's own is not yet known.
    pub fn main(&self) -> &Alphabet {
        self.chosen.as_ref().unwrap_or(&XSB)
    }

    pub fn may_be_one_box(&self) -> bool {
        self.chosen.as_ref().is_none_or(|alphabet| alphabet.style == Style::OneBox)
    }

    pub fn is_wall(&self, letter: char) -> bool {
        self.main().tile(letter) == Some(Tile::Wall)
    }

    pub fn has_wall(&self, text: &str) -> bool {
        text.contains(|letter| self.is_wall(letter))
    }

    /// How many different letters of boxes, goals and players the text holds, up to four.
    pub fn kinds_of_pieces(&self, text: &str) -> usize {
        let is_terrain = |letter| matches!(self.main().tile(letter), Some(Tile::Wall | Tile::Floor));
        let mut seen = arrayvec::ArrayVec::<char, 4>::new();
        for letter in text.chars().filter(|&letter| !is_terrain(letter) && !is_separator(letter)) {
            if !seen.contains(&letter) && self.has(letter) && seen.try_push(letter).is_err() {
                break;
            }
        }
        seen.len()
    }
}

/// Whether people put this between cells.
pub(super) const fn is_separator(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | ',')
}

/// Whether no letter comes twice, as in a list of an alphabet's letters.
pub(super) fn is_legend(text: &str) -> bool {
    let is_repeated = |(index, letter)| !is_separator(letter) && text[..index].contains(letter);
    text.len() < 64 && !text.char_indices().any(is_repeated)
}
