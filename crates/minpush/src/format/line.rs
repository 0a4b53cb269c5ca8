//! What one line of a text file may be, taken by itself.

use std::borrow::Cow;

use super::alphabet::{Script, is_separator};
use super::run_length;
use crate::{ErrorKind, Tile};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Text,
    /// Nothing but the letters of boards.
    Row,
    /// One row or more, with run lengths or `|`.
    Packed,
    /// A row with a stray letter, or text that looks like one. Its neighbours decide.
    Doubtful,
}

/// Takes away what shows as nothing, and turns every kind of space into the plain one.
pub(super) fn visible(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
        return text;
    }
    let text = without_colours(text);
    let shown = text.chars().filter_map(|letter| match letter {
        '\t' => Some(letter),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\0' | '\x0c'
        | '\x1a' => None,
        _ if letter.is_whitespace() => Some(' '),
        // Control and direction characters could rewrite a terminal.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some(char::REPLACEMENT_CHARACTER),
        _ if letter.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(letter),
    });
    Cow::Owned(shown.collect())
}

/// Text copied from a terminal keeps its colour codes.
fn without_colours(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains("\x1b[") {
        return text;
    }
    let is_parameter = |letter: char| letter.is_ascii_digit() || letter == ';';
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.trim_start_matches(is_parameter).strip_prefix('m').unwrap_or(piece));
    Cow::Owned(first.into_iter().chain(rest).collect())
}

/// The row on a line of source code: in quotes, or beside those of a string of several lines.
pub(super) fn beside_string_mark<'a>(line: &'a str, script: &Script) -> Option<&'a str> {
    let quoted = line
        .trim_start_matches([' ', '\t', '+', '-'])
        .strip_prefix('"')
        .and_then(|rest| rest.split_once('"'));
    if let Some((row, after)) = quoted.filter(|(row, _)| !row.is_empty()) {
        let row = row.strip_suffix("\\n").unwrap_or(row);
        let is_row = script.is_plain(row.as_bytes()) && is_walled(row, script);
        return (is_row && after.chars().all(|mark| " +);,".contains(mark))).then_some(row);
    }
    let (before, after) = ["\"\"\"", "'''", "`"].into_iter().find_map(|mark| line.split_once(mark))?;
    let is_row = |text: &str| script.is_plain(text.as_bytes()) && text.contains(['#', '.']);
    if before.trim_end().ends_with(['=', '(']) && is_row(after) {
        return Some(after);
    }
    (is_row(before) && after.trim_end().chars().all(|mark| ");,".contains(mark))).then_some(before)
}

/// Text for a title: one line, with nothing that a terminal would obey.
pub(super) fn one_line(text: &str) -> Option<String> {
    let text = visible(text.into());
    let text = text.trim();
    (!text.is_empty()).then(|| text.chars().map(|letter| if letter == '\t' { ' ' } else { letter }).collect())
}

/// The line without the `>` marks of quoted e-mail.
#[inline]
pub(super) fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_ascii_start().strip_prefix('>') {
        line = rest;
    }
    line
}

/// Whether the line opens or closes a Markdown code block.
pub(super) fn is_fence(line: &str) -> bool {
    let line = line.trim_ascii();
    (line.starts_with("```") || line.starts_with("~~~"))
        && line.trim_start_matches(['`', '~']).trim_start().chars().all(|c| c.is_alphanumeric() || c == '+')
}

pub(super) fn classify(line: &str, script: &Script) -> Kind {
    let line = line.trim_ascii();
    if line.is_empty() {
        return Kind::Text;
    }
    if script.is_plain(line.as_bytes()) {
        return Kind::Row;
    }
    if line.starts_with([';', '/', ':']) && !line.starts_with(|letter| script.has(letter)) {
        return Kind::Text;
    }
    let (mut letters, mut marks, mut strays) = (0, 0, 0);
    for letter in line.chars().filter(|&letter| !is_separator(letter)) {
        match letter {
            _ if script.has(letter) => letters += 1,
            '0'..='9' | '(' | ')' | '|' => marks += 1,
            _ => strays += 1,
        }
    }
    match (marks, strays) {
        (0, 0) => Kind::Row,
        (_, 0) if letters > 0 && is_packed(line, script) => Kind::Packed,
        _ if has_word(line) => Kind::Text,
        _ if letters >= 2 * (marks + strays) || is_walled(line, script) => Kind::Doubtful,
        _ if letters >= marks + strays && line.contains(['#', '.']) && !line.contains(' ') => Kind::Doubtful,
        _ => Kind::Text,
    }
}

fn has_word(line: &str) -> bool {
    let is_word =
        |run: &[u8]| run.iter().all(u8::is_ascii_lowercase) && run.iter().any(|&byte| byte != run[0]);
    line.as_bytes().windows(3).any(is_word)
}

/// Whether the line starts and ends with a wall, or with the `X` that some files have for one.
pub(super) fn is_walled(line: &str, script: &Script) -> bool {
    let line = line.trim_matches([' ', '\t', '-', '_']);
    line.len() > 1 && [script.wall(), 'X'].iter().any(|&wall| line.starts_with(wall) && line.ends_with(wall))
}

/// Titles such as `#50 (3)` and `1.` use only the letters of a run-length row.
fn is_packed(line: &str, script: &Script) -> bool {
    let tile = |letter| script.main().tile(letter);
    if line.starts_with('|') || ('0'..='9').any(|digit| script.has(digit)) {
        return false;
    }
    if run_length::measure(line).is_err_and(|error| error.kind() != ErrorKind::TooLarge) {
        return false;
    }
    let mut cells = line.chars().filter_map(tile).filter(|&tile| tile != Tile::Floor);
    let is_edge = |tile| matches!(tile, Tile::Wall | Tile::BoxOnGoal);
    match (cells.next(), cells.next_back()) {
        (None, _) => line.contains('|') || line.ends_with(['-', '_']) && !line.contains(' '),
        (Some(first), last) => {
            is_edge(first)
                && last.is_none_or(is_edge)
                && (last.is_some() || !line.contains(' ') || line.ends_with('#'))
                || line.contains('|')
                || script.kinds_of_pieces(line) >= 3
        }
    }
}

/// Whether the line has only what LURD may hold, and at least one move or jump.
pub(super) fn is_moves(line: &str) -> bool {
    let is_move = |byte: u8| b"lurdLURD[]".contains(&byte);
    line.bytes().all(|byte| is_move(byte) || byte.is_ascii_digit() || b"(){}* \t".contains(&byte))
        && line.bytes().any(is_move)
}
