//! A row that shares its line with a label, a tag, a quote or a line number.

use crate::format::alphabet::Script;
use crate::format::rows::Rows;
use crate::format::sok::{self, Kind};
use crate::format::text;

/// What may come right before a row, and right after it: the ends of labels, tags and long strings.
const OPENERS: &[&str] = &[":** ", ": ", "= ", "\"(", "[[", ":", "：", "=", "]", ">", "\"", "'", "`"];
const CLOSERS: &[&str] = &[")\"", "]", "}", "[/", "</", "\"", "'", "`", "\\"];

/// A line, as the row that it may hold and the text on either side of that.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub kind: Kind,
    pub lead: &'a str,
    pub row: &'a str,
    pub trail: &'a str,
}

impl<'a> Line<'a> {
    pub fn read(text: &'a str, script: &Script) -> Self {
        let bare = Self { kind: sok::classify(text, script), lead: "", row: text, trail: "" };
        let may_be_framed = matches!(bare.kind, Kind::Text | Kind::Doubtful);
        may_be_framed.then(|| framed(text, script)).flatten().unwrap_or(bare)
    }

    pub fn is_framed(&self) -> bool {
        !(self.lead.is_empty() && self.trail.is_empty())
    }
}

/// A line with its HTML entities resolved and `|` for each escaped line end, if it has any of those.
pub fn unescaped(line: &str) -> Option<String> {
    memchr::memchr3(b'&', b'<', b'\\', line.as_bytes())?;
    let ends = ["\\r\\n", "\\n", "<br>", "<br/>", "<br />"];
    let text = ends.iter().fold(text::unescaped(line).into_owned(), |text, end| text.replace(end, "|"));
    // A string may start with its line end.
    Some(text.replace("\"|", "\"").replace("'|", "'")).filter(|text| text != line)
}

/// Whether a row is rather a title such as `WOW`, beside a board in the standard letters.
pub fn is_word(row: &str, block: &str, script: &Script) -> bool {
    let is_letters = row.trim_ascii().bytes().all(|byte| byte.is_ascii_alphabetic()) && !row.contains("WWW");
    is_letters && script.chosen.is_none() && block.contains('@') && block.contains('#')
}

/// The first row that marks set off from the rest of its line.
fn framed<'a>(text: &'a str, script: &Script) -> Option<Line<'a>> {
    if text.len() < 3 || sok::is_marked(text) || text.trim_ascii_start().starts_with("//") {
        return None;
    }
    let mark_at = |index: usize, marks: &[&str]| {
        let rest = &text[index..];
        let mark = marks.iter().find(|mark| rest.starts_with(**mark))?;
        (!rest.starts_with(|letter| script.has(letter))).then_some(index + mark.len())
    };
    let places = |from: usize| text[from..].char_indices().map(move |(index, _)| from + index);
    let starts = places(0).take(256).filter_map(|index| mark_at(index, OPENERS));
    [0].into_iter().chain(starts).find_map(|start| {
        let is_mark = |&index: &usize| mark_at(index, CLOSERS).or(mark_at(index, OPENERS)).is_some();
        let end = places(start).take(1 << 16).find(is_mark).unwrap_or(text.len());
        let (lead, row, trail) = (&text[..start], &text[start..end], &text[end..]);
        let is_in_prose = !lead.is_empty()
            && trail.split(' ').skip(1).take_while(|it| !["//", "#"].contains(it)).any(sok::has_word);
        let kind = if is_in_prose { Kind::Text } else { sok::classify(row, script) };
        let has_cells = script.has_wall(row) || row.contains('.') || script.kinds_of_pieces(row) > 1;
        let is_row = kind == Kind::Words || matches!(kind, Kind::Row | Kind::Packed) && has_cells;
        let is_closed = trail.is_empty() || mark_at(end, CLOSERS).is_some();
        (is_row && is_closed && row.trim().len() > 1).then_some(Line { kind, lead, row, trail })
    })
}

/// The lines with their numbers as leads, if they have numbers. Those would pass for run lengths.
pub fn numbered<'a>(lines: &'a Rows, script: &Script) -> Option<Vec<Line<'a>>> {
    let is_digit = |letter: char| letter.is_ascii_digit() && !script.has(letter);
    let number =
        |text: &str| text.trim_start().split(|letter| !is_digit(letter)).next()?.parse::<usize>().ok();
    let first = number(lines.row(0)).filter(|_| lines.len() > 1)?;
    let without = |mark: &str| {
        let line = |(index, text): (usize, &'a str)| {
            let row = text.trim_start().trim_start_matches(is_digit).strip_prefix(mark)?;
            let line = Line { kind: Kind::Row, lead: &text[..text.len() - row.len()], row, trail: "" };
            (number(text) == first.checked_add(index) && !row.contains(is_digit)).then_some(line)
        };
        lines.iter().enumerate().map(line).collect()
    };
    // No run length is 0 or 1.
    [". ", ") ", " ", "\t", "|"].into_iter().chain((first <= 1).then_some("")).find_map(without)
}
