//! Changes a pack's file by whole lines. It decodes nothing that it copies, so every encoding survives.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;

use crate::format::{Entry, Format, Reader, Writer, utf16};
use crate::{Error, ErrorKind};

/// A hash of all that a pack holds: its boards, titles, notes and games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fingerprint(u64);

impl Fingerprint {
    /// That of a file.
    ///
    /// # Errors
    ///
    /// If the file is damaged as a whole.
    pub fn of(mut reader: Reader<'_>) -> Result<Self, Error> {
        reader.try_fold(Self::default(), |before, entry| Ok(before.and(&entry?)))
    }

    /// The order of the text is left out, since a note goes under its board and a game to the level's end.
    fn and(self, entry: &Entry) -> Self {
        let games = entry.games.iter().flat_map(|game| game.notes.iter().chain([&game.lurd]));
        let mut text = Vec::from_iter(entry.notes.iter().chain(games).filter(|note| !note.is_empty()));
        text.sort_unstable();
        let mut hasher = DefaultHasher::new();
        (self.0, entry.level.as_ref().ok(), &entry.title, &entry.author, text).hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// Copies a pack, with the notes and games that `change` adds to each entry or takes from it. The `reader`
/// reads these bytes. If anything changed, it gives the [`Fingerprint`] that the new file must have.
///
/// # Errors
///
/// If the file is not XSB or SOK, or writing fails.
pub fn edit(
    bytes: &[u8],
    reader: Reader<'_>,
    mut output: impl Write,
    mut change: impl FnMut(&mut Entry),
) -> Result<Option<Fingerprint>, Error> {
    let mut write =
        |bytes: &[u8]| output.write_all(bytes).map_err(|it| Error::new(ErrorKind::Io, it.to_string()));
    let (mut lines, mut fingerprint, mut is_changed) = (Lines::new(bytes), Fingerprint::default(), false);
    let (is_packed, mut writer) = (bytes.starts_with(&[0x1f, 0x8b]), Writer::new(Format::Sok));
    for old in reader {
        let (old, mut games) = (old?, String::new());
        let (mut new, spans) = (old.clone(), &old.spans);
        if is_packed || old.level.is_ok() && (spans.board_end == 0 || spans.is_foreign) {
            return Err(Error::new(
                ErrorKind::Unsupported,
                "only an unpacked XSB or SOK file can hold results",
            ));
        }
        change(&mut new);
        fingerprint = fingerprint.and(&new);
        let notes = String::from_iter(missing(&new.notes, &old.notes).flat_map(|at| [&new.notes[at], "\n"]));
        missing(&new.games, &old.games).for_each(|at| writer.game(&new.games[at], &mut games));
        // Each edit keeps the lines up to one, drops those up to another, and adds text.
        let mut edits = vec![(spans.notes_end, spans.notes_end, &*notes), (spans.end, spans.end, &*games)];
        edits.retain(|(.., text)| !text.is_empty());
        edits.extend(missing(&old.notes, &new.notes).map(|at| (spans.notes[at] - 1, spans.notes[at], "")));
        let dropped = missing(&old.games, &new.games).map(|at| spans.games[at]);
        edits.extend(dropped.map(|[first, last]| (first - 1, last, "")));
        edits.sort_by_key(|&(kept, dropped, _)| (kept, dropped));
        for (index, &(kept, dropped, text)) in edits.iter().enumerate() {
            // A game takes the blank line above it along.
            write(lines.up_to(kept.saturating_sub(1)))?;
            let last = lines.up_to(kept);
            write(if dropped > kept + 1 && last == lines.end { &[] } else { last })?;
            let is_unended = !last.is_empty() && !last.ends_with(lines.end) && !text.is_empty();
            lines.up_to(dropped);
            let rest = &bytes[lines.at..];
            let is_followed = edits.get(index + 1).is_none_or(|next| next.0 > dropped) && !rest.is_empty();
            let gap = !text.is_empty() && is_followed && !rest.starts_with(lines.end);
            write(&lines.encode(&[&"\n"[..is_unended.into()], text, &"\n"[..gap.into()]].concat()))?;
            is_changed = true;
        }
    }
    write(&bytes[lines.at..]).map(|()| is_changed.then_some(fingerprint))
}

/// The indices of the items that the others lack.
fn missing<T: PartialEq>(items: &[T], others: &[T]) -> impl Iterator<Item = usize> {
    (0..items.len()).filter(|&index| !others.contains(&items[index]))
}

/// The lines of a file, as a [`Reader`] counts them. Its units are bytes or those of UTF-16.
struct Lines<'a> {
    bytes: &'a [u8],
    at: usize,
    passed: u64,
    /// The last line end that was passed.
    end: &'a [u8],
    line_feed: &'static [u8],
}

impl<'a> Lines<'a> {
    fn new(bytes: &'a [u8]) -> Self {
        let is_big = |order| order == encoding_rs::UTF_16BE;
        let line_feed: &[u8] = utf16(bytes).map_or(b"\n", |it| if is_big(it) { b"\0\n" } else { b"\n\0" });
        Self { bytes, at: 0, passed: 0, end: line_feed, line_feed }
    }

    /// ASCII in the file's units, with its line ends.
    fn encode(&self, text: &str) -> Vec<u8> {
        let unit = |letter: u8| self.line_feed.iter().map(move |&byte| if byte == 0 { 0 } else { letter });
        text.bytes().flat_map(|it| if it == b'\n' { self.end.to_vec() } else { unit(it).collect() }).collect()
    }

    /// Passes the lines up to the one with this number, and gives them.
    fn up_to(&mut self, last: u64) -> &'a [u8] {
        let (start, width, r) = (self.at, self.line_feed.len(), self.encode("\r"));
        let ends =
            [[&r, &r, self.line_feed].concat(), [&r, self.line_feed].concat(), r, self.line_feed.into()];
        while self.passed < last && self.at < self.bytes.len() {
            let rest = &self.bytes[self.at..];
            let end =
                ends.iter().find(|it| rest[0] < b' ' && rest.starts_with(it)).map(|it| &rest[..it.len()]);
            (self.end, self.passed) = (end.unwrap_or(self.end), self.passed + u64::from(end.is_some()));
            self.at += end.map_or(width.min(rest.len()), <[u8]>::len);
        }
        &self.bytes[start..self.at]
    }
}
