//! Text files: XSB, SOK, and every other format that draws its boards in lines.

mod block;
mod line;
mod notes;
mod shelf;

pub(super) use block::{MAX_PACKED, Picture, Unpacker};
pub(crate) use line::is_moves;
pub(super) use line::{Kind, classify, has_word, indent, is_walled, unquoted};
pub(crate) use notes::value_of;
pub(super) use notes::{comment_mark, is_marked, is_note, is_ruler, title_in};
pub(super) use shelf::Shelf;

use super::alphabet::Script;
use super::paste::frame::{self, Line};
use super::paste::{code, fragment, picture};
use super::rows::Rows;
use super::source::Source;
use super::text;
use crate::{Place, Tile};

/// Whether a line is a row, or the cleaner could find one in it.
pub(super) fn may_be_row(text: &str, script: &Script) -> bool {
    Line::read(unquoted(text), script).kind != Kind::Text
}

/// Whether a line reads back as a note or a title, and as nothing else.
pub(super) fn is_text(text: &str, script: &Script) -> bool {
    let own = unquoted(text).trim_start();
    let is_markup = own.starts_with(['<', '[', '{', '#']) || own.starts_with("::") || line::is_fence(own);
    let is_row = may_be_row(text, script) || frame::unescaped(text).is_some_and(|it| may_be_row(&it, script));
    !(is_markup || own.is_empty() || is_moves(own) || is_row || code::may_start(text, script))
}

/// Gathers lines into blocks of rows and the text between those.
#[derive(Default)]
pub(super) struct Lines {
    pub shelf: Shelf,
    block: Rows,
    unpacker: Unpacker,
    /// Whether the block's last row has text before it.
    is_led: bool,
    /// Whether the last board was not quoted, so that a `>` in its notes is the author's own.
    is_unquoted: bool,
    /// The last line of a `Comment:` block.
    pub comment_end: u64,
}

impl Lines {
    pub fn is_in_pack(&self) -> bool {
        self.shelf.waiting.is_some() || self.block.len() > 0
    }

    /// Takes the first line of the source, which ends here. Unless `has_rows`, it is text.
    pub fn read(&mut self, source: &mut Source<'_>, end: usize, has_rows: bool, script: &Script) {
        let (place, bytes) = (source.place, &source.window()[..end]);
        let (has_rows, is_blank) = (has_rows && place.line > self.comment_end, bytes.trim_ascii().is_empty());
        self.unpacker.bytes_read = source.bytes_read;
        if has_rows && !is_blank && !script.has_words && script.is_plain(bytes) {
            self.block.push(&source.text(0..end), place, 1);
            self.is_led = false;
        } else if !(is_blank && self.is_spaced(source, end + 1, script)) {
            let text = text::visible(source.text(0..end)).into_owned();
            let cleaned = frame::unescaped(&text).filter(|_| !is_marked(&text));
            if !(has_rows && self.add_row(cleaned.as_ref().unwrap_or(&text), place, script)) {
                self.end_block(script);
                self.add_text(&text, place.line);
            }
            if comment_mark(&text) == Some(true) && has_rows {
                let mut offset = end + 1;
                let lines = std::iter::from_fn(|| source.look_ahead(&mut offset).ok()).take(1 << 10);
                let mark = lines.zip(1..).find_map(|(line, count)| Some((comment_mark(&line)?, count)));
                self.comment_end = if let Some((false, count)) = mark { place.line + count } else { 0 };
            }
        }
        source.pass(end + 1);
        if let Err(error) = self.shelf.check_size().and(self.block.check_size()) {
            source.fail(error);
        }
    }

    /// Whether a blank line lies within a board that has one after each row.
    fn is_spaced(&mut self, source: &mut Source<'_>, mut next: usize, script: &Script) -> bool {
        let (block, rows) = (&self.block, self.block.len());
        let is_row = |row: &str| may_be_row(row, script) && !is_marked(row) && !row.contains('|');
        let cells = |text: &str| Line::read(text, script).row.trim().len();
        let is_leftover = |text: &str| fragment::is_leftover(Line::read(text, script).row, script);
        let fits = |row: &str| {
            let is_alike =
                script.has_wall(&block.text) && script.has_wall(row) || cells(row) == cells(block.row(0));
            is_row(row) && is_alike && (is_leftover(row) || block.iter().all(is_leftover))
        };
        (1..1 << 10).contains(&rows)
            && block.place(0).line + 2 * rows as u64 - 1 == source.place.line
            && is_row(block.row(0))
            && !self.unpacker.read(block, script).is_ok_and(|board| rows == 1 || board.level.is_enclosed())
            && source.look_ahead(&mut next).is_ok_and(|row| fits(&row))
            && source.look_ahead(&mut next).ok().is_none_or(|line| line.trim().is_empty())
    }

    pub fn add_text(&mut self, text: &str, line: u64) {
        let own = unquoted(text);
        let is_inert = line <= self.comment_end || own.trim_start().starts_with("::");
        let is_blank = own.trim().is_empty() || line::is_fence(own) && !is_inert;
        let text = if self.is_unquoted { text } else { own };
        self.shelf.add_text(if is_blank { &own[..indent(own)] } else { text }, line, is_inert);
    }

    /// A lead opens a board, unless every row has one. Likewise, a trail closes it.
    fn add_row(&mut self, text: &str, place: Place, script: &Script) -> bool {
        let own = if script.has('>') { text } else { unquoted(text) };
        let line = Line::read(own, script);
        // Text that starts like a row, right under one, is a damaged row.
        let start = own.trim_start().split(|letter| !script.has(letter)).next().unwrap_or(own);
        let is_damaged = |last: &str| {
            start.starts_with(script.main().letter(Tile::Wall))
                && script.has_wall(last)
                && (script.kinds_of_pieces(last) > 0 || start.contains(['@', '$']))
        };
        if line.kind == Kind::Text && !self.block.iter().next_back().is_some_and(is_damaged) {
            return false;
        }
        if !std::mem::replace(&mut self.is_led, !line.lead.is_empty()) && self.is_led {
            self.end_block(script);
        }
        let is_last = line.lead.is_empty() && !line.trail.is_empty() && !line.trail.starts_with('\\');
        let has_next = line.trail.len() < 1 << 10 && !Line::read(line.trail, script).lead.is_empty();
        let rest = if has_next { line.trail } else { "" };
        self.block.push(&own[..own.len() - rest.len()], place.right(text.len() - own.len()), 1);
        // Where each row is a string, only the walls show the end.
        let is_closed = |found: Picture| found.entry.level.is_ok_and(|level| level.is_enclosed());
        let may_close = self.is_led && self.block.len() < 1 << 8 && !line.row.trim().ends_with('|');
        let mut find = || picture::find(&self.block, script, &mut self.unpacker);
        if is_last || may_close && find().is_some_and(is_closed) {
            self.end_block(script);
        }
        if has_next {
            self.add_row(rest, place.right(text.len() - rest.len()), script);
        }
        true
    }

    #[inline]
    pub fn end_block(&mut self, script: &Script) {
        if self.block.len() == 0 {
            return;
        }
        let (block, unpacker) = (std::mem::take(&mut self.block), &mut self.unpacker);
        let found =
            Picture::strict(&block, script, unpacker).or_else(|| picture::find(&block, script, unpacker));
        let range = found.as_ref().map_or(0..0, |found| found.range.clone());
        let text = |shelf: &mut Shelf, at| shelf.add_text(block.row(at), block.place(at).line, false);
        (0..range.start).for_each(|at| text(&mut self.shelf, at));
        if let Some(picture) = found {
            self.is_unquoted = block.place(range.start).column == 1;
            self.shelf.add_drawn(picture, script);
        }
        (range.end..block.len()).for_each(|at| text(&mut self.shelf, at));
    }
}
