//! The library's one error type.

use std::fmt;

use crate::{Cell, Level};

/// Input or options that cannot be used, with the cause and, where there is one, the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    cause: String,
    cell: Option<Cell>,
    place: Option<Place>,
    remedies: Vec<Remedy>,
    /// The level, if all that is wrong with it is that it has spare goals.
    spared: Option<Level>,
}

/// The broad class of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is not a level, or not a sequence of legal moves.
    Invalid,
    /// The input is past a stated limit.
    TooLarge,
    /// The request does not apply to this level.
    Unsupported,
    /// A limit or a cancellation came before there was anything to return.
    Stopped,
    /// The input could not be read.
    Io,
    /// A bug in minpush: a solution failed its replay and was withheld.
    Internal,
}

/// An option that may cure an [`Error`]. Each interface has its own name for it, or lacks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remedy {
    /// Name a private alphabet.
    NameLetters,
    /// Name the format.
    NameFormat,
    /// Name the spelling of the moves.
    NameActions,
    /// Allow more goals than boxes.
    AllowSpareGoals,
    /// Leave the choice of algorithm to the solver.
    UseFastestAlgorithm,
}

impl Remedy {
    /// The advice up to the option's name, and the command's name for that.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::NameLetters => ("if the file has its own alphabet, name it with", "--letters"),
            Self::NameFormat => ("choose xsb or reasoning-gym with", "--from"),
            Self::NameActions => ("name the spelling with", "--actions"),
            Self::AllowSpareGoals => ("if goals may stay empty, use", "--spare-goals"),
            Self::UseFastestAlgorithm => ("use", "--algorithm auto"),
        }
    }
}

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Place {
    /// The line, from 1.
    pub line: u64,
    /// The character in the line, from 1.
    pub column: u64,
}

impl Place {
    pub(crate) fn right(self, columns: usize) -> Self {
        Self { column: self.column + columns as u64, ..self }
    }

    /// The place after some UTF-8 that starts here.
    #[inline]
    pub(crate) fn after(self, text: &[u8]) -> Self {
        let columns = |text: &[u8]| text.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        let Some(end) = memchr::memrchr(b'\n', text) else { return self.right(columns(text)) };
        let line = self.line + 1 + memchr::memchr_iter(b'\n', &text[..end]).count() as u64;
        Self { line, column: 1 }.right(columns(&text[end + 1..]))
    }
}

impl Error {
    #[cold]
    pub(crate) fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            kind,
            cause: cause.into(),
            cell: None,
            place: None,
            remedies: Vec::new(),
            spared: None,
        }))
    }

    pub(crate) fn invalid(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, cause)
    }

    pub(crate) fn too_large(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    pub(crate) fn too_deep(things: &str) -> Self {
        Self::too_large(format!("{things} nest past the limit of {}", crate::format::MAX_DEPTH))
    }

    /// Sets the place, unless a closer one is known.
    pub(crate) fn or_at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    pub(crate) fn at_cell(mut self, cell: Cell) -> Self {
        self.0.cell = Some(cell);
        self
    }

    pub(crate) fn sparing(mut self, level: Level) -> Self {
        self.0.spared = Some(level);
        self
    }

    /// The level that this error refuses only for its spare goals, or else the error.
    pub(crate) fn into_spared(mut self) -> Result<Level, Self> {
        self.0.spared.take().ok_or(self)
    }

    /// The same error with more to say.
    pub(crate) fn adding(mut self, words: &str) -> Self {
        self.0.cause += words;
        self
    }

    pub(crate) fn with(mut self, remedy: Remedy) -> Self {
        self.0.remedies.push(remedy);
        self
    }

    /// The options that may cure it.
    pub fn remedies(&self) -> &[Remedy] {
        &self.0.remedies
    }

    /// The place, the cause, and each remedy that `option` has a name for. `Display` has the command's names.
    pub fn describe(&self, option: impl Fn(Remedy) -> Option<&'static str>) -> String {
        let mut text = match (self.0.place, self.0.cell) {
            (Some(Place { line, column }), _) => format!("line {line}, column {column}: {}", self.0.cause),
            (None, Some(cell)) => format!("{cell}: {}", self.0.cause),
            (None, None) => self.0.cause.clone(),
        };
        let advice = |&remedy: &Remedy| Some(format!("; {} {}", remedy.words().0, option(remedy)?));
        text.extend(self.0.remedies.iter().filter_map(advice));
        text
    }

    /// The broad class.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What is wrong, in words, without the place or the remedies.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// The cell at fault, if one is.
    pub fn cell(&self) -> Option<Cell> {
        self.0.cell
    }

    /// Where in the text the fault is, if the level was read from text.
    pub fn place(&self) -> Option<Place> {
        self.0.place
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|remedy| Some(remedy.words().1)))
    }
}

impl std::error::Error for Error {}
