//! The boards of a file in their order. Each waits here for the text that belongs to it.

use std::collections::VecDeque;

use super::Picture;
use super::notes::{self, Note};
use crate::format::alphabet::Script;
use crate::format::paste::fragment::{self, Outline};
use crate::format::{Entry, board};
use crate::{Error, Place};

/// The most text between two boards. Each line counts 32 bytes more than it holds.
const MAX_NOTES: usize = 64 << 20;

#[derive(Default)]
pub struct Shelf {
    /// The text before the first board.
    pub notes: Vec<String>,
    pub ready: VecDeque<Entry>,
    pub boards: u64,
    /// The lines since the last board. Inert ones, which are comments, have no part in titles and games.
    gap: Vec<(String, u64, bool)>,
    gap_bytes: usize,
    /// The last board, which waits for the text under it.
    pub waiting: Option<(Entry, Option<Outline>)>,
}

/// The rows of an invalid board that may be the rest of one beside it, with their lines.
fn leftover<'a>(entry: &'a Entry, script: &Script) -> impl DoubleEndedIterator<Item = (&'a str, u64)> {
    let rows = entry.invalid_board.as_deref().filter(|rows| fragment::is_leftover(rows, script));
    Vec::from_iter(rows.unwrap_or_default().lines().zip(entry.line..)).into_iter()
}

impl Shelf {
    pub fn check_size(&self) -> Result<(), Error> {
        let cause = || format!("the text between two boards is past the limit of {} MiB", MAX_NOTES >> 20);
        if self.gap_bytes > MAX_NOTES { Err(Error::too_large(cause())) } else { Ok(()) }
    }

    pub fn add_text(&mut self, text: &str, line: u64, is_inert: bool) {
        // Long runs of blank lines say nothing, and must not fill the gap.
        if !text.is_empty() || self.gap.iter().rev().take_while(|it| it.0.is_empty()).nth(2).is_none() {
            self.gap.push((text.to_owned(), line, is_inert));
            self.gap_bytes += text.len() + 32;
        }
    }

    /// Adds a board whose title and notes are the text around it.
    pub fn add_drawn(&mut self, Picture { mut entry, outline, .. }: Picture, script: &Script) {
        if let Some(outline) = &outline {
            let above = self.gap.iter().filter(|line| !line.2).map(|(text, line, _)| (text.as_str(), *line));
            let before = self.waiting.iter().flat_map(|(before, _)| leftover(before, script));
            outline.judge(&mut entry, before.chain(above).rev(), script);
        }
        self.boards += 1;
        entry.number = self.boards;
        self.end_gap(Some(&mut entry), script);
        self.waiting = Some((entry, outline));
    }

    /// Adds a board in brackets. The text around it is code or prose, of which only a line such as
    /// `Example 1:` is kept.
    #[inline]
    pub fn add_listed(&mut self, mut entry: Entry, script: &Script) {
        if self.waiting.is_some() || !self.gap.is_empty() {
            let lines = self.gap.iter().rev().map(|line| line.0.as_str()).filter(|line| !line.is_empty());
            let label = lines.take(3).find(|line| notes::is_label(line));
            entry.title = entry.title.or_else(|| notes::title_in(label?.trim_matches(['*', ':', '：', ' '])));
            self.end_gap(None, script);
        }
        self.boards += 1;
        self.ready.push_back(entry);
    }

    /// At a pause in the input, gives up a board after which a blank line has come.
    pub fn release(&mut self, script: &Script) {
        if let (Some(_), Some(blank)) = (&self.waiting, self.gap.iter().rposition(|it| it.0.is_empty())) {
            let rest = self.gap.split_off(blank + 1);
            self.end_gap(None, script);
            self.gap = rest;
        }
    }

    /// Shares the gap between the board before it and the next one.
    pub fn end_gap(&mut self, next: Option<&mut Entry>, script: &Script) {
        let select = |is_inert| self.gap.iter().filter(move |it| it.2 == is_inert).map(|it| (&*it.0, it.1));
        if let Some((entry, Some(outline))) = &mut self.waiting {
            let after = next.iter().flat_map(|next| leftover(next, script));
            outline.judge(entry, select(false).map(|line| (line.0, line.1)).chain(after), script);
        }
        let [mut comments, lines] = [true, false].map(|inert| Vec::from_iter(select(inert).map(Note::new)));
        let (mut earlier, is_first) = (&lines[..], self.boards == 1 && next.is_some());
        if let Some(next) = next {
            let above;
            (earlier, above) = notes::split(&lines, self.waiting.as_ref().map(|(entry, _)| entry));
            let start = lines.get(earlier.len()).map_or(u64::MAX, |first| first.line);
            let own = comments.split_off(comments.partition_point(|it| it.line < start));
            above.unwrap_or_default().apply(next, &own);
        }
        if let Some((mut entry, _)) = self.waiting.take() {
            notes::attach(&mut entry, earlier, &comments);
            let mut all = entry.notes.iter().chain(self.notes.iter().take(32));
            if let Some(error) = all.find_map(|it| notes::value_of(it, "game")).and_then(board::other_game) {
                entry.refuse(error.or_at(Place { line: entry.line, column: 1 }));
            }
            self.ready.push_back(entry);
        } else if is_first {
            self.notes = notes::merged(earlier, &comments).iter().map(|note| note.text.to_owned()).collect();
        }
        self.gap.clear();
        self.gap_bytes = 0;
    }
}
