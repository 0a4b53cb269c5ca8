//! Offers each part of a file to the strict parsers, and to the cleaner what they all decline.

use super::alphabet::Script;
use super::grids::Finder;
use super::json::{self, Extent, Value};
use super::paste::{code, fragment};
use super::sok::{self, Lines};
use super::source::{Dry, Source};
use super::{Entry, Format};
use crate::{Error, Level, Place, Remedy};

const NO_GRID: &str =
    "this JSON value holds no grid: an array of rows, each a string or an array of one-letter strings";

pub(super) struct Parser<'a> {
    pub source: Source<'a>,
    pub lines: Lines,
    script: Script,
    format: Option<Format>,
    /// Where the long JSON list starts whose items are being read.
    collection: Option<Place>,
    /// Code up to this line is known to hold no list of rows.
    barren_end: u64,
}

impl<'a> Parser<'a> {
    pub fn new(source: Source<'a>, script: Script, format: Option<Format>) -> Self {
        Self { source, lines: Lines::default(), script, format, collection: None, barren_end: 0 }
    }

    pub fn next(&mut self) -> Result<Option<Entry>, Error> {
        while self.lines.shelf.ready.is_empty() {
            match self.step() {
                Ok(()) => {}
                Err(Dry::Pause) => self.lines.shelf.release(&self.script),
                Err(Dry::End) => {
                    // A board that a failure has cut short could pass for a smaller one.
                    if self.source.failure.is_none() {
                        self.lines.end_block(&self.script);
                        let cut = |start| Error::invalid("this list is cut off").or_at(start);
                        self.source.failure = self.collection.take().map(cut);
                    }
                    self.lines.shelf.end_gap(None, &self.script);
                    break;
                }
            }
        }
        let entry = self.lines.shelf.ready.pop_front();
        self.source.failure.take_if(|_| entry.is_none()).map_or(Ok(entry), Err)
    }

    /// Passes the small one-box grids with which a file starts, for as long as `take` accepts them.
    /// It reads the input once at most, and tells whether more may follow.
    pub fn pass_grids(&mut self, mut take: impl FnMut(&[&[u8]]) -> bool) -> bool {
        let has_ended = self.source.fill() == Err(Dry::End);
        let (window, mut rows, mut passed) = (self.source.window(), Default::default(), 0);
        while let Some(length) = json::plain_rows(&window[passed..], &mut rows).filter(|_| take(&rows)) {
            passed += length;
            self.lines.shelf.boards += 1;
        }
        let is_unfinished = window.len() - passed < 1 << 16 && !window[passed..].contains(&b'\n');
        drop(rows);
        self.source.pass(passed);
        is_unfinished && !has_ended
    }

    fn step(&mut self) -> Result<(), Dry> {
        let (place, window, format) = (self.source.place, self.source.window(), self.format);
        let is_gap = |&&byte: &&u8| b" \t".contains(&byte) || byte == b',' && place.column > 1;
        let gap = window.iter().take_while(is_gap).count();
        let head = window[gap..window.len().min(gap + 256)].split(|&it| it == b'\n').next().unwrap_or(&[]);
        if window.is_empty() {
            return self.source.fill();
        } else if self.collection.is_some() && matches!(head, [] | [b']', ..]) {
            self.collection.take_if(|_| !head.is_empty());
            self.source.pass(gap + 1);
            return Ok(());
        }
        let has_lists = !matches!(format, Some(Format::Sok | Format::Rle | Format::Boxoban | Format::Slc))
            && place.line > self.lines.comment_end.max(self.barren_end);
        let may_be_json = has_lists && json::may_start(head, self.lines.is_in_pack());
        if may_be_json && self.read_json(gap).is_some() {
            return Ok(());
        }
        let end = self.source.line_end(0)?;
        let line = &self.source.window()[..end];
        // `;;` is Lisp's comment.
        let is_own = self.script.is_plain(line) && !self.script.has_words
            || [&b"; "[..], b"::", b"Title:", b"Author:"].iter().any(|start| line.starts_with(start));
        let may_be_slc = self.lines.shelf.boards == 0 && matches!(format, None | Some(Format::Slc));
        if !is_own && may_be_slc && is_xml(line) {
            #[cfg(feature = "xml")]
            let read = super::slc::read(&mut self.source, &self.script, &mut self.lines.shelf);
            #[cfg(not(feature = "xml"))]
            let read = Err(Error::new(crate::ErrorKind::Unsupported, "this build has no `xml` feature"));
            read.unwrap_or_else(|error| self.source.fail(error));
        } else if is_own || !has_lists || self.read_code(end, may_be_json).is_none() {
            let has_rows = !matches!(format, Some(Format::Json | Format::Slc));
            self.lines.read(&mut self.source, end, has_rows, &self.script);
        }
        Ok(())
    }

    /// Takes the value after these blanks, if it is strict JSON.
    fn read_json(&mut self, gap: usize) -> Option<()> {
        self.source.pass(gap);
        let (start, script) = (self.source.place, &self.script);
        let (mut level, mut rows) = (None, Default::default());
        let length = json::plain_rows(self.source.window(), &mut rows).filter(|_| script.may_be_one_box());
        let length = length.filter(|_| Level::from_grid(&rows).map(|found| level = Some(found)).is_ok());
        drop(rows);
        let length = match length.map(Extent::Closed).or_else(|| json::extent(&mut self.source))? {
            Extent::Collection => {
                return self.collection.replace(start).is_none().then(|| self.source.pass(1));
            }
            Extent::Closed(length) => length,
        };
        let cells = || json::plain_cells(&self.source.window()[..length]).filter(|_| script.may_be_one_box());
        if let Some(level) = level.or_else(cells) {
            return self.take([Entry::at(start.line, Ok(level))], length);
        }
        let text = self.source.text(0..length);
        // A list of cells with no player is one row of a board that has a list on each line.
        let is_row = |it: &Value<'_>| it.cells(script).is_some_and(|row| fragment::is_leftover(&row, script));
        let mut found = Finder::search(&json::parse(&text, start).filter(|it| !is_row(it))?, true, script);
        if found.is_empty() {
            found.push(Entry::at(
                start.line,
                Err(Error::invalid(NO_GRID).with(Remedy::NameLetters).or_at(start)),
            ));
        }
        self.take(found, length)
    }

    /// Takes the code that starts on the line which ends here, if it has a list of rows.
    fn read_code(&mut self, end: usize, is_broken_json: bool) -> Option<()> {
        let (start, script) = (self.source.place, &self.script);
        let may_start = is_broken_json || code::may_start(&self.source.text(0..end), script);
        let (lists, length) = may_start.then(|| code::read(&mut self.source, is_broken_json, script))?;
        let found = match lists {
            Ok(lists) => {
                Vec::from_iter(lists.iter().flat_map(|it| Finder::search(it, is_broken_json, script)))
            }
            Err(error) => {
                // What was cut off may be a row of a board below.
                let text = super::text::one_line(&self.source.text(0..end)).unwrap_or_default();
                let taken = self.take([Entry::at(start.line, Err(error))], length);
                self.lines.add_text(&text, start.line);
                return taken;
            }
        };
        if found.is_empty() {
            self.barren_end = start.after(&self.source.window()[..length.saturating_sub(1)]).line;
            return None;
        }
        self.take(found, length)
    }

    #[inline]
    fn take(&mut self, found: impl IntoIterator<Item = Entry>, length: usize) -> Option<()> {
        self.lines.end_block(&self.script);
        found.into_iter().for_each(|entry| self.lines.shelf.add_listed(entry, &self.script));
        self.source.pass(length + usize::from(self.source.window().get(length) == Some(&b'\n')));
        Some(())
    }
}

fn is_xml(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(&line[..line.len().min(256)]);
    let starts = ["<?xml", "<Sokoban", "<!DOCTYPE Sok", "<LevelCollection", "<Level ", "<Level>"];
    starts.iter().any(|start| sok::unquoted(&line).trim_start().starts_with(start))
}
