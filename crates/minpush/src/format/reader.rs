//! The public reader, which picks the parser.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::alphabet::{Alphabet, Script};
use super::parser::Parser;
use super::source::{Input, Source};
use super::{Collection, Encoding, Entry, Format, Letters, Warning};
use crate::{Error, Level, Remedy};

/// Streams the levels of a file in any format and encoding. Text and JSON lines take constant memory.
///
/// A bad board is an [`Entry`] whose `level` is an error, and the boards after it still read. An
/// `Err` item concerns the whole file and is the last: it has no board, or cannot be read further.
///
/// A drawn board is given once the next one is read, because its title may come after it. An input
/// that returns [`WouldBlock`](std::io::ErrorKind::WouldBlock) after a blank line gets it at once,
/// and is then read again.
///
/// ```
/// use minpush::format::Reader;
///
/// let text = "#####\n#@$.#\n#####\n\n#####\n#@$ #\n#####\n\n[\"SBT\"]";
/// let entries = Reader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert!(entries[0].level.is_ok() && entries[2].level.is_ok());
/// let error = entries[1].level.as_ref().unwrap_err();
/// assert_eq!(error.to_string(), "line 5, column 1: the level has 1 box and 0 goals");
/// # Ok::<(), minpush::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Reader<'a> {
    /// The input until it is opened, and then its parser until it ends.
    input: Option<Input<'a>>,
    parser: Option<Box<Parser<'a>>>,
    format: Option<Format>,
    letters: Option<Letters>,
    encoding: Option<&'static Encoding>,
    spares_goals: bool,
    notes: Vec<String>,
    count: u64,
}

/// A file's text, as a [`Reader`] sees it.
///
/// # Errors
///
/// If it is damaged, past a limit, or no text.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (mut source, mut text, mut offset) = (Source::new(Box::new(bytes), None), String::new(), 0);
    while let Ok(line) = source.look_ahead(&mut offset) {
        text.extend([&line, "\n"]);
    }
    source.failure.map_or(Ok(text), Err)
}

impl<'a> Reader<'a> {
    /// A reader that detects the format. It buffers the input itself.
    pub fn new(input: impl Read + Send + 'a) -> Self {
        Self { input: Some(Box::new(input)), ..Self::default() }
    }

    /// Names the encoding, where detection would be wrong. Call it before the first entry is read.
    pub fn encoding(mut self, encoding: &'static Encoding) -> Self {
        self.encoding = Some(encoding);
        self
    }

    /// Overrides detection. Call it before the first entry is read.
    pub fn format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// Names a private alphabet. Call it before the first entry is read.
    pub fn letters(mut self, letters: Letters) -> Self {
        self.letters = Some(letters);
        self
    }

    /// Reads levels with more goals than boxes too. Such a level is solved when every box is on a goal.
    pub fn spare_goals(mut self) -> Self {
        self.spares_goals = true;
        self
    }

    /// The lines of text before the first level, once that has been read.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Reads all that is left.
    ///
    /// # Errors
    ///
    /// As [`Collection::read`].
    pub fn into_collection(mut self) -> Result<Collection, Error> {
        let entries = self.by_ref().collect::<Result<_, _>>()?;
        Ok(Collection { notes: self.notes, entries })
    }

    /// Reads a text that holds one level.
    ///
    /// # Errors
    ///
    /// If it holds none, an invalid one, or several.
    pub fn into_level(mut self) -> Result<Level, Error> {
        let level = self.next().ok_or_else(|| self.no_level())??.level?;
        let second =
            |entry: Entry| format!("one level is wanted, but a second starts on line {}", entry.line);
        self.next().transpose()?.map_or(Ok(level), |entry| Err(Error::invalid(second(entry))))
    }

    /// For the command alone, and no part of the public surface. Hands over the rows of the small one-box
    /// grids with which the input starts, a line of JSON each, and makes no entry of those that `take`
    /// accepts. Call it before the first entry is read, again and again until it returns `false`.
    #[doc(hidden)]
    pub fn pass_grids(&mut self, mut take: impl FnMut(&[&[u8]]) -> bool) -> bool {
        self.open();
        let parser = self.parser.as_mut().filter(|_| self.format.is_none() && self.letters.is_none());
        parser.is_some_and(|parser| parser.pass_grids(|rows| take(rows).then(|| self.count += 1).is_some()))
    }

    fn open(&mut self) {
        if let Some(input) = self.input.take() {
            let named = self.format.filter(|&format| format != Format::Json).map(Alphabet::of).cloned();
            let script = Script::new(self.letters.map(Alphabet::private).or(named));
            self.parser = Some(Box::new(Parser::new(Source::new(input, self.encoding), script, self.format)));
        }
    }

    fn no_level(&self) -> Error {
        const NOTHING: &str = "there is no board in a known alphabet, no JSON grid and no SLC";
        let error = match (self.format, self.letters) {
            (_, Some(letters)) => Error::invalid(format!("no level found in the letters `{letters}`")),
            (Some(format), _) => Error::invalid(format!("no level found in the format {format}")),
            _ => Error::invalid(format!("no level found: {NOTHING}")).with(Remedy::NameLetters),
        };
        error.or_at(crate::Place { line: 1, column: 1 })
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.open();
        let parser = self.parser.as_mut()?;
        let mut entry = match parser.next() {
            Ok(Some(entry)) => entry,
            last => {
                self.parser = None;
                return last.err().or_else(|| (self.count == 0).then(|| self.no_level())).map(Err);
            }
        };
        if self.count == 0 {
            self.notes.clone_from(&parser.lines.shelf.notes);
        }
        self.count += 1;
        entry.number = self.count;
        if self.spares_goals && entry.level.is_err() {
            entry.level = entry.level.or_else(Error::into_spared);
            let is_open = entry.level.as_ref().is_ok_and(|level| !level.is_enclosed());
            entry.warnings.extend(is_open.then_some(Warning::OpenWalls));
        }
        Some(Ok(entry))
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Reader({} levels read)", self.count)
    }
}

/// Reads one level in any text format, as [`Reader::into_level`] does.
impl FromStr for Level {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Reader::new(text.as_bytes()).into_level()
    }
}
