//! Which letter stands for which tile.

use std::fmt;
use std::str::FromStr;

use super::Format;
use crate::{Error, Tile};

const TILES: [Tile; 7] =
    [Tile::Wall, Tile::Floor, Tile::Goal, Tile::Box, Tile::BoxOnGoal, Tile::Player, Tile::PlayerOnGoal];

/// A private alphabet. It parses from seven letters: wall, floor, goal, box, box on goal, player,
/// and player on goal. A space, `-` and `_` are floor too, unless they are among the seven.
///
/// ```
/// use minpush::format::Reader;
///
/// let reader = Reader::new(&b"WWWWW\nWabcW\nWWWWW"[..]).letters("W-cbBaA".parse()?);
/// assert_eq!(reader.into_level()?.to_string(), "#####\n#@$.#\n#####");
/// # Ok::<(), minpush::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Letters([char; 7]);

impl FromStr for Letters {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |cause: String| {
            Error::invalid(format!(
                "{cause}; give seven different letters: wall, floor, goal, box, box on goal, player, \
                 player on goal, as in '#-.$*@+'"
            ))
        };
        let given: Vec<char> = text.chars().filter(|&letter| letter != '\u{fe0f}').collect();
        let letters = <[char; 7]>::try_from(&given[..])
            .map_err(|_| refuse(format!("{text:?} has {} letters", given.len())))?;
        for (index, letter) in letters.iter().enumerate() {
            if letters[..index].contains(letter) {
                return Err(refuse(format!("{letter:?} is given twice")));
            }
            if letter.is_control() || letter.is_whitespace() && (index, *letter) != (1, ' ') {
                return Err(refuse(format!("{letter:?} cannot stand for this tile")));
            }
        }
        Ok(Self(letters))
    }
}

impl fmt::Display for Letters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(self.0))
    }
}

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
}

pub(super) static XSB: Alphabet = Alphabet::new(['#', ' ', '.', '$', '*', '@', '+'], Style::Ragged)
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
        let mut alphabet = Self { letters, ascii: [None; 128], style };
        if matches!(style, Style::Ragged) {
            alphabet = alphabet.with(b' ', Tile::Floor).with(b'-', Tile::Floor).with(b'_', Tile::Floor);
        }
        let mut index = 0;
        while index < 7 {
            if letters[index].is_ascii() && letters[index] != '\0' {
                alphabet = alphabet.with(letters[index] as u8, TILES[index]);
            }
            index += 1;
        }
        alphabet
    }

    const fn with(mut self, letter: u8, tile: Tile) -> Self {
        self.ascii[letter as usize] = Some(tile);
        self
    }

    pub fn private(letters: Letters) -> Self {
        Self::new(letters.0, Style::Ragged)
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

    #[inline]
    pub const fn tile(&self, letter: char) -> Option<Tile> {
        if letter.is_ascii() {
            return self.ascii[letter as usize];
        }
        let mut index = 0;
        while index < 7 {
            if self.letters[index] == letter {
                return Some(TILES[index]);
            }
            index += 1;
        }
        None
    }

    pub fn letter(&self, tile: Tile) -> char {
        self.letters[tile as usize]
    }

    /// Each tile's letter, with this one for floor.
    pub fn letters_with(&self, floor: char) -> [char; 7] {
        let mut letters = self.letters;
        letters[Tile::Floor as usize] = floor;
        letters
    }

    /// The error for a letter that is not in the alphabet.
    pub fn stray(&self, letter: char) -> Error {
        let known = if self.style == Style::OneBox { &['#', '.', 'S', 'B', 'T'] } else { &self.letters[..] };
        let known: Vec<_> =
            known.iter().map(|&known| if known == ' ' { '-' } else { known }.to_string()).collect();
        Error::invalid(format!(
            "`{}` is not one of `{}`; if the file has its own alphabet, name it with --letters",
            letter.escape_debug(),
            known.join(" ")
        ))
    }
}

/// The letters that the boards of one file may use: those of one alphabet, or of any known one.
#[derive(Clone)]
pub(super) struct Script {
    pub chosen: Option<Alphabet>,
    /// For each byte, whether it is by itself a letter or a separator.
    plain: [bool; 256],
}

impl Script {
    pub fn new(chosen: Option<Alphabet>) -> Self {
        let mut script = Self { chosen, plain: [false; 256] };
        for byte in 0..128 {
            script.plain[usize::from(byte)] = script.has(char::from(byte));
        }
        script
    }

    /// Whether a row may hold this character.
    pub fn has(&self, letter: char) -> bool {
        is_separator(letter)
            || match &self.chosen {
                Some(alphabet) => alphabet.tile(letter).is_some(),
                None => KNOWN.iter().any(|alphabet| alphabet.tile(letter).is_some()),
            }
    }

    /// Whether all the bytes are ASCII that a row may hold.
    #[inline]
    pub fn is_plain(&self, bytes: &[u8]) -> bool {
        bytes.iter().fold(true, |plain, &byte| plain & self.plain[usize::from(byte)])
    }

    /// The alphabet that tells walls and floor while a board's own is not yet known.
    pub fn main(&self) -> &Alphabet {
        self.chosen.as_ref().unwrap_or(&XSB)
    }

    pub fn wall(&self) -> char {
        self.main().letter(Tile::Wall)
    }

    /// Whether the letter may be a box, a goal or the player.
    fn is_piece(&self, letter: char) -> bool {
        !matches!(self.main().tile(letter), Some(Tile::Wall | Tile::Floor))
            && !is_separator(letter)
            && self.has(letter)
    }

    pub fn has_piece(&self, text: &str) -> bool {
        text.contains(|letter| self.is_piece(letter))
    }

    /// How many different pieces' letters the text holds, up to four.
    pub fn kinds_of_pieces(&self, text: &str) -> usize {
        let mut seen = arrayvec::ArrayVec::<char, 4>::new();
        for letter in text.chars().filter(|&letter| self.is_piece(letter)) {
            if !seen.contains(&letter) && seen.try_push(letter).is_err() {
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
