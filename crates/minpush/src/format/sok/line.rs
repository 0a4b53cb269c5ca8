//! What one line of a text file may be, taken by itself.

use crate::format::alphabet::{Script, is_separator};
use crate::format::run_length;
use crate::{ErrorKind, Tile};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Text,
    /// Nothing but the letters of boards.
    Row,
    /// One row or more, with run lengths or `|`.
    Packed,
    /// Cells of several letters, which stand apart.
    Words,
    /// A row with a stray letter, or text that looks like one. Its neighbours decide.
    Doubtful,
}

pub fn indent(row: &str) -> usize {
    row.len() - row.trim_start().len()
}

/// The cells of a row in which they stand apart. As a spreadsheet writes them, one may be empty.
pub fn cells(row: &str) -> Vec<&str> {
    const MARKS: [char; 3] = [',', ';', '\t'];
    match row.contains(MARKS) {
        true => row.split_terminator(MARKS).map(|cell| cell.trim().trim_matches('"')).collect(),
        false => row.split_whitespace().collect(),
    }
}

/// The line without the `>` marks of quoted e-mail.
#[inline]
pub fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_ascii_start().strip_prefix('>') {
        line = rest;
    }
    line
}

/// Whether the line opens or closes a Markdown code block.
pub fn is_fence(line: &str) -> bool {
    let line = line.trim_ascii();
    (line.starts_with("```") || line.starts_with("~~~"))
        && line.trim_start_matches(['`', '~']).trim_start().chars().all(|c| c.is_alphanumeric() || c == '+')
}

pub fn classify(line: &str, script: &Script) -> Kind {
    // A spreadsheet's row may start with a semicolon too, but no blank and other letter follow that.
    let is_comment = line.strip_prefix("; ").is_some_and(|rest| !rest.starts_with(';')) && !script.has(';');
    let line = line.trim_ascii();
    if line.is_empty() || is_comment {
        return Kind::Text;
    }
    let is_plain = script.is_plain(line.as_bytes());
    if script.has_words || script.chosen.is_some() && !is_plain {
        let cells = cells(line);
        let known = cells.iter().filter(|cell| script.value(cell).is_some()).count();
        let unknown = cells.iter().filter(|cell| !cell.is_empty()).count() - known;
        if known > 1 && (unknown == 0 || script.has_words && unknown < known) {
            return Kind::Words;
        }
    }
    if is_plain {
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

pub fn has_word(line: &str) -> bool {
    let is_word =
        |run: &[u8]| run.iter().all(u8::is_ascii_lowercase) && run.iter().any(|&byte| byte != run[0]);
    line.as_bytes().windows(3).any(is_word)
}

/// Whether the line starts and ends with a wall, or with the `X` that some files have for one.
pub fn is_walled(line: &str, script: &Script) -> bool {
    let line = line.trim_matches([' ', '\t', '-', '_']);
    let is_wall = |letter| letter == 'X' || script.is_wall(letter);
    line.len() > 1 && line.chars().next().is_some_and(|first| is_wall(first) && line.ends_with(first))
}

/// Titles such as `#50 (3)` and `1.` use only the letters of a run-length row.
fn is_packed(line: &str, script: &Script) -> bool {
    let tile = |letter| script.main().tile(letter);
    if line.starts_with('|') || ('0'..='9').any(|digit| script.has(digit)) {
        return false;
    }
    if run_length::expand(line, 1 << 10, "").is_err_and(|error| error.kind() != ErrorKind::TooLarge) {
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
pub fn is_moves(line: &str) -> bool {
    let is_move = |byte: u8| b"lurdLURD[]".contains(&byte);
    line.bytes().all(|byte| is_move(byte) || byte.is_ascii_digit() || b"(){}* \t".contains(&byte))
        && line.bytes().any(is_move)
}
