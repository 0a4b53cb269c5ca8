//! How programs spell moves.

use std::fmt;

use crate::Direction::{self, Down, Left, Right, Up};
use crate::format::run_length;
use crate::{Error, ErrorKind, Remedy, Solution};

/// The most moves that run lengths may add to a text.
const MAX_REPEATS: usize = 1 << 24;
/// The directions in the order of RAGEN's and gym-sokoban's numbers.
const UP_DOWN_LEFT_RIGHT: [Direction; 4] = [Up, Down, Left, Right];
const LURD: &str = "lurdLURD";
const NSEW: &str = "wnesWNES";

/// A spelling of moves. It parses from and displays as the command's name for it.
///
/// ```
/// use minpush::format::Actions;
///
/// let outcome = minpush::Solver::new().solve(&"T.B.\n...S".parse()?)?;
/// let solution = outcome.solution().unwrap();
/// assert_eq!(Actions::Words.write(solution), "Up || Left || Left");
/// assert_eq!(Actions::Jumanji.codes(solution), Some(vec![0, 3, 3]));
/// # Ok::<(), minpush::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Actions {
    /// `lurd` walks and `LURD` pushes, with run lengths. In one letter case, any step may push.
    #[default]
    Lurd,
    /// reasoning-gym: `UDLR` for every step.
    Udlr,
    /// RAGEN and VAGEN: `Up || Left`, or with commas.
    Words,
    /// 1 up, 2 down, 3 left, 4 right.
    Ragen,
    /// 1 to 4 push or walk up, down, left, right; 5 to 8 only walk; 0 waits.
    GymSokoban,
    /// 0 up, 1 right, 2 down, 3 left.
    Jumanji,
    /// The contest problem "Pushing Boxes": `nsew` walks and `NSEW` pushes, north being up.
    Nsew,
}

/// What a step says that it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Either(Direction),
    /// A small LURD letter among capitals.
    Walk(Direction),
    /// A capital LURD letter among small ones.
    Push(Direction),
    /// A step that a box blocks.
    OnlyWalk(Direction),
    Wait,
}

/// Steps that have been read but not played. [`Self::verify`] plays them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moves(pub(super) Vec<Step>);

impl Moves {
    /// The number of steps.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there is no step.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<Direction> for Moves {
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> Self {
        Self(directions.into_iter().map(Step::Either).collect())
    }
}

crate::names::named!(Actions, "a spelling of actions", {
    Lurd = "lurd", Udlr = "udlr", Words = "words", Ragen = "ragen", GymSokoban = "gym-sokoban",
    Jumanji = "jumanji", Nsew = "nsew",
});

impl Actions {
    /// Reads steps. White space and commas between them mean nothing, nor do the brackets and
    /// quotes of a list. Letters and words may have their number before them, as in `3 U R R`.
    ///
    /// # Errors
    ///
    /// If the text holds anything else, or its run lengths add more than 16,777,216 moves. A game
    /// played in reverse, or by several players, is [`ErrorKind::Unsupported`].
    pub fn read(self, text: &str) -> Result<Moves, Error> {
        match split_count(text).filter(|_| self.code(Up).is_none()) {
            None => self.read_steps(text),
            Some((count, steps)) => match self.read_steps(steps)? {
                moves if moves.len() == count => Ok(moves),
                moves if moves.len() == 1 && self == Self::Lurd => self.read_steps(text),
                moves => Err(Error::invalid(format!(
                    "the count before the steps is {count}, but there are {}; a run length has no space after it",
                    moves.len()
                ))),
            },
        }
    }

    fn read_steps(self, text: &str) -> Result<Moves, Error> {
        let is_filler = |letter: char| letter.is_whitespace() || ",;|[]()'\"\u{feff}".contains(letter);
        let words = text.split(is_filler).filter(|word| !word.is_empty());
        // In a list, `12` is a wrong number rather than two steps.
        let is_listed = self == Self::Words || self.code(Up).is_some() && text.contains(',');
        let items = words.flat_map(|word| word.split_inclusive(move |_| !is_listed));
        let step = |item: &str| match self {
            Self::Words => {
                let is_named =
                    |&way: &Direction| word_for(way).eq_ignore_ascii_case(item.trim_end_matches('.'));
                Direction::ALL.into_iter().find(is_named).map(Step::Either)
            }
            Self::Udlr => direction_of(item.parse().ok()?).map(Step::Either),
            _ => self.step(item.parse::<u8>().ok()?.into()),
        };
        match self {
            Self::Lurd => read_lurd(text),
            Self::Nsew => read_lurd(
                &self.each(items, |item| respell(item.parse().ok()?, NSEW, LURD))?.iter().collect::<String>(),
            ),
            _ => self.each(items, step).map(Moves),
        }
    }

    fn each<I: Copy + fmt::Display, T>(
        self,
        items: impl Iterator<Item = I>,
        read: impl Fn(I) -> Option<T>,
    ) -> Result<Vec<T>, Error> {
        items.enumerate().map(|(index, item)| read(item).ok_or_else(|| self.stray(index, item))).collect()
    }

    /// Reads steps from their numbers.
    ///
    /// # Errors
    ///
    /// If a number is not an action, or this spelling has no numbers.
    pub fn read_codes(self, codes: impl IntoIterator<Item = i64>) -> Result<Moves, Error> {
        self.each(codes.into_iter(), |code| self.step(code)).map(Moves)
    }

    /// Spells a solution. Numbers are written as digits with nothing between them.
    pub fn write(self, solution: &Solution) -> String {
        match (self, self.codes(solution)) {
            (_, Some(codes)) => codes.into_iter().map(|code| char::from(b'0' + code)).collect(),
            (Self::Udlr, _) => solution.lurd().to_ascii_uppercase(),
            (Self::Words, _) => Vec::from_iter(solution.directions().map(word_for)).join(" || "),
            (Self::Nsew, _) => {
                solution.lurd().chars().filter_map(|letter| respell(letter, LURD, NSEW)).collect()
            }
            _ => solution.lurd().to_owned(),
        }
    }

    /// The number of each step, if this spelling has numbers.
    pub fn codes(self, solution: &Solution) -> Option<Vec<u8>> {
        self.code(Up)?;
        solution.directions().map(|direction| self.code(direction)).collect()
    }

    /// The number of a step that walks or pushes, if this spelling has numbers.
    pub fn code(self, direction: Direction) -> Option<u8> {
        (0..=4).find(|&code| self.step(code.into()) == Some(Step::Either(direction)))
    }

    fn step(self, code: i64) -> Option<Step> {
        Some(match (self, code) {
            (Self::Ragen | Self::GymSokoban, 1..=4) => Step::Either(UP_DOWN_LEFT_RIGHT[code as usize - 1]),
            (Self::GymSokoban, 5..=8) => Step::OnlyWalk(UP_DOWN_LEFT_RIGHT[code as usize - 5]),
            (Self::GymSokoban, 0) => Step::Wait,
            (Self::Jumanji, 0..=3) => Step::Either(Direction::ALL[code as usize]),
            _ => return None,
        })
    }

    fn stray(self, index: usize, found: impl fmt::Display) -> Error {
        let known = match self {
            Self::Lurd => "lurd and LURD",
            Self::Udlr => "U, D, L and R",
            Self::Words => "Up, Down, Left and Right",
            Self::Ragen => "1 to 4",
            Self::GymSokoban => "0 to 8",
            Self::Jumanji => "0 to 3",
            Self::Nsew => "nsew and NSEW",
        };
        let found: String = found.to_string().chars().take(20).flat_map(char::escape_debug).collect();
        let cause = format!("action {} is `{found}`, but the {self} actions are {known}", index + 1);
        Error::invalid(cause).with(Remedy::NameActions)
    }
}

fn respell(letter: char, from: &str, to: &str) -> Option<char> {
    to.chars().nth(from.find(letter)?)
}

/// A number that stands apart at the start and is the only one, and the text after it.
fn split_count(text: &str) -> Option<(usize, &str)> {
    let (count, steps) =
        text.trim_start().split_once(|letter: char| letter.is_whitespace() || ",:".contains(letter))?;
    Some((count.parse().ok()?, steps))
        .filter(|_| !steps.contains(|letter: char| letter.is_ascii_digit() || letter == '('))
}

/// The LURD of a file as a saved game holds it: on one line, and without a count of its steps.
pub(crate) fn stored_moves(text: &str) -> String {
    let is_count = |&(count, steps): &(usize, &str)| steps.matches(char::is_alphabetic).count() == count;
    split_count(text).filter(is_count).map_or(text, |(_, steps)| steps).split_whitespace().collect()
}

fn word_for(direction: Direction) -> &'static str {
    ["Up", "Right", "Down", "Left"][direction as usize]
}

fn direction_of(letter: char) -> Option<Direction> {
    u8::try_from(letter).ok().filter(u8::is_ascii_alphabetic).and_then(Direction::from_letter)
}

fn read_lurd(text: &str) -> Result<Moves, Error> {
    let text = text.replace(|letter: char| letter.is_whitespace() || "*,\u{feff}".contains(letter), "");
    let is_mark = |letter: char| letter.is_ascii_digit() || "()[]{}".contains(letter);
    let mut letters = text.chars().filter(|&letter| !is_mark(letter)).enumerate();
    if let Some((index, letter)) = letters.find(|&(_, letter)| direction_of(letter).is_none()) {
        return Err(Actions::Lurd.stray(index, letter));
    }
    if text.contains(|letter: char| letter.is_ascii_digit()) && !text.contains(char::is_alphabetic) {
        return Err(Error::invalid("these actions are numbers").with(Remedy::NameActions));
    }
    for (marks, game) in [(['[', ']'], "played in reverse"), (['{', '}'], "for several players")] {
        if text.contains(marks) {
            return Err(Error::new(ErrorKind::Unsupported, format!("the game is {game}")));
        }
    }
    let expanded = run_length::expand(&text, text.len().max(MAX_REPEATS), "moves")?;
    let cased = text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
    let step = |letter: u8| {
        let step = match (cased, letter.is_ascii_uppercase()) {
            (false, _) => Step::Either,
            (true, false) => Step::Walk,
            (true, true) => Step::Push,
        };
        Direction::from_letter(letter).map(step)
    };
    Ok(Moves(expanded.bytes().filter_map(step).collect()))
}
