//! The file as lines of words.

use std::iter::Peekable;
use std::ops::RangeInclusive;

use crate::Checked;
use crate::board::{Board, Cell};
use crate::cost::{Cost, MAX_COUNT};

pub struct Lines<'a> {
    rest: Peekable<std::str::Lines<'a>>,
    /// The line that a refusal is about, from 1.
    pub number: usize,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start_matches('\u{feff}').trim_end().lines().peekable(), number: 0 }
    }

    /// The first word of the next line.
    pub fn peek(&mut self) -> Option<&'a str> {
        self.rest.peek()?.split_ascii_whitespace().next()
    }

    /// The rest of the next line, if it starts with this word.
    pub fn take(&mut self, keyword: &str) -> Option<&'a str> {
        self.peek().filter(|&word| word == keyword)?;
        self.number += 1;
        Some(self.rest.next()?.trim_ascii()[keyword.len()..].trim_ascii())
    }

    pub fn expect(&mut self, keyword: &str) -> Checked<&'a str> {
        self.take(keyword).ok_or_else(|| {
            self.number += 1;
            match self.rest.peek() {
                Some(line) => format!("`{keyword}` must come here, not {}", shown(line)),
                None => format!("the file stops where `{keyword}` must come"),
            }
        })
    }

    pub fn end(&mut self) -> Checked<()> {
        let is_last = self.expect("end")?.is_empty() && self.rest.peek().is_none();
        if is_last { Ok(()) } else { Err("nothing may follow `end`".into()) }
    }
}

/// The start of a text, safe to print.
pub fn shown(text: &str) -> String {
    format!("`{}`", String::from_iter(text.chars().take(24)).escape_debug())
}

/// The words of a line, or of a part of one.
pub struct Words<'a>(pub Peekable<std::str::SplitAsciiWhitespace<'a>>);

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        Self(text.split_ascii_whitespace().peekable())
    }

    pub fn is_empty(&mut self) -> bool {
        self.0.peek().is_none()
    }

    pub fn end(mut self) -> Checked<()> {
        self.0.next().map_or(Ok(()), |word| Err(format!("{} is one word too many", shown(word))))
    }

    pub fn number(&mut self, what: &str, range: RangeInclusive<i64>) -> Checked<i64> {
        let word = self.0.next().ok_or_else(|| format!("{what} is missing"))?;
        let number = word.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            format!("{what} must be from {} to {}, not {}", range.start(), range.end(), shown(word))
        })
    }

    pub fn cost(&mut self) -> Checked<Cost> {
        Ok(Cost(self.number("a cost", 0..=MAX_COUNT)?, self.number("a cost", 0..=MAX_COUNT)?))
    }

    pub fn cell(&mut self, board: &Board) -> Checked<Cell> {
        self.number("a cell", 0..=board.size() as i64 - 1).map(|cell| cell as Cell)
    }

    pub fn direction(&mut self) -> Checked<usize> {
        let word = self.0.next().unwrap_or_default();
        ["u", "r", "d", "l"]
            .iter()
            .position(|&letter| letter == word)
            .ok_or_else(|| format!("{} is no direction", shown(word)))
    }

    /// All that is left, as the cells of boxes.
    pub fn boxes(mut self, board: &Board) -> Checked<Vec<Cell>> {
        let mut boxes = Vec::new();
        while !self.is_empty() {
            boxes.push(self.cell(board)?);
        }
        if boxes.len() > board.boxes.len() || !boxes.is_sorted_by(|one, next| one < next) {
            return Err("boxes must be in rising order, and no more than the level has".into());
        }
        Ok(boxes)
    }

    /// All that is left, as the player's cell and then the boxes'.
    pub fn position(mut self, board: &Board) -> Checked<(Cell, Vec<Cell>)> {
        let (player, boxes) = (self.cell(board)?, self.boxes(board)?);
        if boxes.contains(&player) { Err("the player stands on a box".into()) } else { Ok((player, boxes)) }
    }
}
