//! Levels to text.

mod json;
mod slc;
mod sok;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::{self, Write};

use super::alphabet::{Alphabet, Style, TILES};
use super::sok::MAX_PACKED;
use super::{Entry, Format, run_length, text};
use crate::{Cell, Error, ErrorKind, Level, Tile};

/// Something that a format has no place for. It displays as a plural noun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Loss {
    /// The levels' titles.
    Titles,
    /// The levels' authors.
    Authors,
    /// The notes of the levels or of the file.
    Notes,
    /// Solutions and saved games.
    Games,
    /// What JSON requests ask for.
    Settings,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["titles", "authors", "notes", "solutions", "settings"][*self as usize])
    }
}

/// Writes a file piece by piece, appending to a string that the caller may empty at any time.
///
/// ```
/// use minpush::format::{Collection, Format, Loss, Writer};
///
/// let pack = Collection::read(b"; Corridor\n#####\n#@$.#\n#####")?;
/// let (mut writer, mut text) = (Writer::new(Format::Grid), String::new());
/// writer.notes(&pack.notes, &mut text);
/// writer.entry(&pack.entries[0], &mut text)?;
/// let losses = writer.finish(&mut text);
/// assert_eq!((text.as_str(), losses), ("#####\n#SBT#\n#####\n", vec![Loss::Titles]));
/// # Ok::<(), minpush::Error>(())
/// ```
pub struct Writer {
    format: Format,
    started: bool,
    count: u64,
    after_notes: bool,
    losses: BTreeSet<Loss>,
    tiles: Vec<Tile>,
    /// SLC starts with the size of its largest level, so it is held until the end: the file's notes, the levels,
    /// and their greatest width and height.
    slc: (Vec<String>, String, [usize; 2]),
}

impl Writer {
    /// A writer at the start of a file.
    pub fn new(format: Format) -> Self {
        let (losses, tiles, slc) = Default::default();
        Self { format, started: false, count: 0, after_notes: false, losses, tiles, slc }
    }

    /// Writes the file's own notes. They have a place only before the first entry.
    pub fn notes(&mut self, notes: &[String], out: &mut String) {
        match self.format {
            _ if notes.is_empty() => {}
            Format::Slc if !self.started => self.slc.0 = notes.to_vec(),
            Format::Xsb | Format::Sok | Format::Rle if !self.started => {
                self.note_lines(notes, out);
                self.started = true;
            }
            _ => self.lose(Loss::Notes, true),
        }
    }

    /// Writes a level with all that the format can keep of its entry. In XSB and SOK, an invalid
    /// board that was drawn is written as it was read. In those, SLC and Boxoban, a level that the
    /// player could walk out of gets a wall on its open sides, since other programs need one.
    ///
    /// # Errors
    ///
    /// If the level is invalid or the format cannot hold it. Nothing is then written.
    pub fn entry(&mut self, entry: &Entry, out: &mut String) -> Result<(), Error> {
        if matches!(self.format, Format::Xsb | Format::Sok | Format::Rle) {
            self.sok_entry(entry, out)?;
        } else {
            let level = entry.level.as_ref().map_err(Error::clone)?;
            let needs_wall = matches!(self.format, Format::Slc | Format::Boxoban);
            let level = &*if needs_wall { walled(level) } else { Cow::Borrowed(level) };
            self.check(level)?;
            self.lose(Loss::Notes, !entry.notes.is_empty() || entry.heading.is_some());
            self.lose(Loss::Games, self.format != Format::Json && !entry.games.is_empty());
            match self.format {
                Format::Slc => self.slc_entry(entry, level),
                Format::Json => self.json_entry(entry, level, out),
                _ => self.bare_entry(entry, level, out),
            }
        }
        self.lose(Loss::Settings, !entry.settings.is_empty());
        (self.started, self.count) = (true, self.count + 1);
        Ok(())
    }

    /// Ends the file, and tells what the format could not keep.
    pub fn finish(mut self, out: &mut String) -> Vec<Loss> {
        if self.format == Format::Slc && self.started {
            self.end_slc(out);
        }
        Vec::from_iter(self.losses)
    }

    fn lose(&mut self, loss: Loss, lost: bool) {
        self.losses.extend(lost.then_some(loss));
    }

    fn check(&self, level: &Level) -> Result<(), Error> {
        let (width, height, boxes) = (level.width(), level.height(), level.boxes());
        let one_box = Alphabet::of(self.format).style == Style::OneBox;
        let lacks_letters = one_box || self.format == Format::Boxoban;
        let is_goal = |cell: &Cell| level.goals().binary_search(cell).is_ok();
        let cause = match self.format {
            Format::Boxoban if (width, height) != (10, 10) => {
                &format!("holds only 10x10 levels, and this one is {width}x{height} with its wall")
            }
            _ if one_box && boxes.len() > 1 => {
                &format!("holds only one box, and this level has {}", boxes.len())
            }
            _ if one_box && level.goals().len() > 1 => "holds only one goal",
            _ if lacks_letters && boxes.iter().any(is_goal) => "has no letter for a box on its goal",
            _ if lacks_letters && is_goal(&level.player()) => "has no letter for a player on a goal",
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::Unsupported, format!("the format {} {cause}", self.format)))
    }

    fn bare_entry(&mut self, entry: &Entry, level: &Level, out: &mut String) {
        let mut title = entry.title.as_deref();
        if self.format == Format::Boxoban {
            let start = out.len() + 2;
            let _ = writeln!(out, "; {}", self.count);
            title = title.filter(|&title| title != out[start..].trim_end());
        } else if self.count > 0 && self.format != Format::Leetcode {
            out.push('\n');
        }
        self.lose(Loss::Titles, title.is_some());
        self.lose(Loss::Authors, entry.author.is_some());
        self.board(level, out);
        if self.format == Format::Boxoban {
            out.push('\n');
        }
    }

    /// Appends each row between two strings, with a third between its cells.
    fn rows(&mut self, level: &Level, floor: char, [before, between, after]: [&str; 3], out: &mut String) {
        let letters = TILES
            .map(|tile| if tile == Tile::Floor { floor } else { Alphabet::of(self.format).letter(tile) });
        for row in 0..level.height() {
            level.row_tiles(row, &mut self.tiles);
            out.push_str(before);
            for &tile in &self.tiles {
                out.push(letters[tile as usize]);
                if !between.is_empty() {
                    out.push_str(between);
                }
            }
            out.truncate(out.len() - between.len());
            if after == "\n" {
                out.truncate(out.trim_ascii_end().len());
            }
            out.push_str(after);
        }
    }

    /// Appends a board and a line end.
    fn board(&mut self, level: &Level, out: &mut String) {
        let floor = Alphabet::of(self.format).letter(Tile::Floor);
        match self.format {
            Format::Leetcode => {
                out.push('[');
                self.rows(level, floor, ["[\"", "\",\"", "\"],"], out);
                out.pop();
                out.push_str("]\n");
            }
            Format::Rle if (level.width() + 1) * level.height() <= MAX_PACKED => {
                let mut rows = String::new();
                self.rows(level, '-', ["", "", "|"], &mut rows);
                // The last `|` marks a single row as a board.
                out.push_str(&run_length::compress(&rows));
                out.truncate(out.len() - usize::from(level.height() > 1));
                out.push('\n');
            }
            Format::ReasoningGym => self.rows(level, floor, ["", " ", "\n"], out),
            _ if floor == ' ' && level.needs_visible_floor() => self.rows(level, '-', ["", "", "\n"], out),
            _ => self.rows(level, floor, ["", "", "\n"], out),
        }
    }
}

impl fmt::Debug for Writer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Writer({}, {} levels written)", self.format, self.count)
    }
}

impl Format {
    /// One level as a file in this format, without the last line end.
    ///
    /// ```
    /// let level = "#####\n#@$.#\n#####".parse()?;
    /// assert_eq!(minpush::format::Format::Ragen.write(&level)?, "#####\n#PXO#\n#####");
    /// # Ok::<(), minpush::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the format cannot hold the level.
    pub fn write(self, level: &Level) -> Result<String, Error> {
        let (mut writer, mut text) = (Writer::new(self), String::new());
        writer.entry(&Entry::new(level.clone()), &mut text)?;
        writer.finish(&mut text);
        text.truncate(text.trim_end().len());
        Ok(text)
    }
}

/// The level with closed walls, unless that would take it past the size limit.
fn walled(level: &Level) -> Cow<'_, Level> {
    (!level.has_border()).then(|| level.walled().ok()).flatten().map_or(Cow::Borrowed(level), Cow::Owned)
}

/// A title or an author that a caller may have set, made safe to write.
fn cleaned(text: Option<&String>) -> Option<String> {
    text.and_then(|text| text::one_line(text))
}
