//! Lines that look like rows but are no clean board: which of them are a board, and which are text.

use std::ops::Range;

use super::fragment;
use super::frame::{self, Line};
use crate::ErrorKind;
use crate::format::alphabet::{KNOWN, Script, is_legend};
use crate::format::board::Reading;
use crate::format::rows::Rows;
use crate::format::sok::{self, Kind, Picture, Unpacker};

/// The board, unless all the lines are text.
pub fn find(block: &Rows, script: &Script, unpacker: &mut Unpacker) -> Option<Picture> {
    let lines = frame::numbered(block, script);
    let lines = lines.unwrap_or_else(|| block.iter().map(|text| Line::read(text, script)).collect());
    let is_word = |at: usize| frame::is_word(lines[at].row, &block.text, script);
    let all = trimmed(0..lines.len(), |at| is_text(&lines, at, script) || is_word(at));
    let text = String::from_iter(lines[all.clone()].iter().map(|line| line.row));
    let mut range = Some(all.clone()).filter(|all| !all.is_empty())?;
    let mut board = read(block, &lines, all.clone(), script, unpacker);

    // Rulers and short titles touch some boards. Closed walls show where the board ends.
    let core = trimmed(all.clone(), |index| match (lines[index], script.has_wall(lines[index].row)) {
        (line, has_wall) if board.is_err() => !has_wall || line.is_framed() || line.kind == Kind::Doubtful,
        (line, has_wall) => !has_wall && line.kind != Kind::Words && script.kinds_of_pieces(line.row) == 0,
    });
    let is_too_large = board.as_ref().is_err_and(|error| error.kind() == ErrorKind::TooLarge);
    if (core.len() >= 3 && core != all && !is_too_large)
        && let Ok(inner) = read(block, &lines, core.clone(), script, unpacker)
        && inner.level.is_enclosed()
    {
        (range, board) = (core, Ok(inner));
    }
    let kinds = script.kinds_of_pieces(&text);
    let is_meant = match &lines[range.clone()] {
        [line] if line.is_framed() => board.is_ok() && !is_legend(&text),
        _ if board.is_ok() || is_too_large => true,
        [_] if !text.contains('|') => {
            let has_alphabet = script.chosen.is_some() || KNOWN.iter().any(|known| known.fits(&text));
            kinds >= 4 || kinds >= 3 && has_alphabet || kinds >= 2 && sok::is_walled(&text, script)
        }
        own => {
            let is_clean = own.iter().all(|line| matches!(line.kind, Kind::Row | Kind::Packed));
            let walled =
                own.iter().flat_map(|it| it.row.split('|')).filter(|row| script.has_wall(row)).count();
            let has_words = own.iter().any(|line| line.kind == Kind::Words);
            has_words || kinds >= 2 || kinds == 1 && own.len() > 3 || is_clean && walled >= 3 - 2 * kinds
        }
    };
    let mut picture = is_meant.then(|| Picture::new(block, range.clone(), board))?;
    for (index, outline) in range.filter_map(|index| Some((index, picture.outline.as_ref()?))) {
        for side in [lines[index].lead, lines[index].trail].into_iter().filter(|it| !it.trim().is_empty()) {
            outline.judge(&mut picture.entry, [(side, block.place(index).line)].into_iter(), script);
        }
    }
    Some(picture)
}

/// Whether a line at either end does not fit its neighbours.
fn is_text(lines: &[Line<'_>], index: usize, script: &Script) -> bool {
    let length = |index: usize| lines.get(index).map(|line| line.row.trim().chars().count());
    let is_like_row =
        |row| lines.len() == 1 || sok::is_walled(row, script) || script.kinds_of_pieces(row) >= 2;
    match lines[index] {
        Line { kind: Kind::Text, .. } => true,
        Line { kind: Kind::Packed | Kind::Words, .. } => false,
        line if line.kind == Kind::Row && !line.is_framed() || is_like_row(line.row) => false,
        _ => ![index.wrapping_sub(1), index + 1].map(length).contains(&length(index)),
    }
}

/// A lead may or may not push its row aside. Closed walls, or a straight left side, show which.
fn read<'s>(
    block: &Rows,
    lines: &[Line<'_>],
    range: Range<usize>,
    script: &'s Script,
    unpacker: &mut Unpacker,
) -> Reading<'s> {
    let led = range.clone().find(|&index| !lines[index].lead.is_empty());
    let bare = lines[range.clone()].iter().filter(|line| line.lead.is_empty());
    let margin = bare.map(|line| sok::indent(line.row)).min().unwrap_or(0).min(1 << 10);
    for shift in [Some(0), None, Some(margin)] {
        let mut rows = Rows::default();
        for index in range.clone() {
            let lead = lines[index].lead.chars().count();
            let spaces = shift.filter(|_| lead > 0).unwrap_or(lead);
            let place = block.place(index).right(lead.saturating_sub(spaces));
            rows.push(&(" ".repeat(spaces) + lines[index].row), place, 1);
        }
        let (board, sides) = (unpacker.read(&rows, script), |row: &str| [sok::indent(row), row.len()]);
        let is_straight = rows.iter().all(|row| sides(row) == sides(rows.row(0)));
        if led.is_none() || is_straight || !board.as_ref().is_ok_and(|board| board.open) {
            return board;
        }
    }
    Err(fragment::doubt(block.place(led.unwrap_or(range.start)).line))
}

fn trimmed(range: Range<usize>, is_text: impl Fn(usize) -> bool) -> Range<usize> {
    let start = range.clone().find(|&index| !is_text(index)).unwrap_or(range.end);
    start..(start..range.end).rfind(|&index| !is_text(index)).map_or(start, |last| last + 1)
}
