//! SOK, with plain or run-length boards, and XSB, which is its boards under comment lines.

use std::sync::LazyLock;

use super::{Loss, Writer, cleaned, walled};
use crate::Error;
use crate::format::alphabet::{Alphabet, Script};
use crate::format::{Entry, Format, SavedGame, sok, text};

/// The width at which Sokoban programs wrap moves.
const MOVES_PER_LINE: usize = 70;

impl Writer {
    pub(super) fn sok_entry(&mut self, entry: &Entry, out: &mut String) -> Result<(), Error> {
        if let (Err(error), None) = (&entry.level, &entry.invalid_board) {
            return Err(error.clone());
        }
        if self.started {
            out.push('\n');
        }
        let title = cleaned(entry.title.as_ref());
        let own_line = entry.heading.is_none() && title.as_ref().is_some_and(|it| self.is_title_line(it));
        let above = match &entry.heading {
            _ if own_line => title.clone(),
            Some(heading) if self.is_title_line(heading) => Some(heading.clone()),
            Some(heading) => Some(format!("; {heading}")),
            // Other programs take the last note for the title, whatever it says.
            None if self.after_notes => Some((self.count + 1).to_string()),
            None => None,
        };
        match (above, self.format) {
            (Some(line), Format::Xsb) => out.extend(["; ", line.strip_prefix("; ").unwrap_or(&line), "\n"]),
            (Some(above), _) => out.extend([&above, "\n\n"]),
            (None, _) => {}
        }
        match &entry.level {
            Ok(level) => self.board(&walled(level), out),
            Err(_) => out.extend(entry.invalid_board.as_deref()),
        }
        self.after_notes = false;
        let author = cleaned(entry.author.as_ref());
        for (key, value) in [("Title: ", title.filter(|_| !own_line)), ("Author: ", author)] {
            out.extend(value.iter().flat_map(|value| [key, value, "\n"]));
        }
        if !entry.notes.is_empty() {
            // A line right under a board may be taken for its title.
            if !sok::is_note(&entry.notes[0]) {
                out.push('\n');
            }
            self.note_lines(&entry.notes, out);
        }
        if self.format == Format::Xsb {
            self.lose(Loss::Games, !entry.games.is_empty());
        } else {
            entry.games.iter().for_each(|game| self.game(game, out));
        }
        Ok(())
    }

    pub(crate) fn game(&mut self, game: &SavedGame, out: &mut String) {
        let title = cleaned(game.title.as_ref()).unwrap_or_else(|| "Solution".to_owned());
        let lurd: Vec<u8> = game.lurd.bytes().filter(u8::is_ascii_graphic).collect();
        out.extend(["\n", if is_text(&title) { "" } else { "; " }, &title, "\n"]);
        let mut rest = &lurd[..];
        while !rest.is_empty() {
            // Each line must hold a move, so none starts with the marks after the last one.
            let is_move = |byte: &u8| byte.is_ascii_alphabetic();
            let first = rest.iter().skip(MOVES_PER_LINE - 1).position(is_move).map(|it| MOVES_PER_LINE + it);
            let length = first.filter(|&length| rest[length..].iter().any(is_move)).unwrap_or(rest.len());
            out.extend(rest[..length].iter().copied().map(char::from).chain(['\n']));
            rest = &rest[length..];
        }
        self.after_notes = lurd.is_empty();
        if !game.notes.is_empty() {
            out.push('\n');
            self.note_lines(&game.notes, out);
        }
    }

    pub(super) fn note_lines(&mut self, lines: &[String], out: &mut String) {
        let mut is_in_comment = false;
        for (index, note) in lines.iter().enumerate() {
            let note = text::visible(note.trim_end().into());
            if let Some(opens) = sok::comment_mark(&note) {
                is_in_comment =
                    opens && lines[index + 1..].iter().find_map(|it| sok::comment_mark(it)) == Some(false);
            }
            let is_comment = is_in_comment || note.starts_with("; ") || note.trim_start().starts_with("::");
            let safe = is_comment || note.is_empty() || is_text(&note);
            out.extend([if safe { "" } else { "; " }, &note, "\n"]);
        }
        self.after_notes = true;
    }

    fn is_title_line(&self, title: &str) -> bool {
        let is_number = title.bytes().all(|byte| byte.is_ascii_digit());
        is_number
            || (self.format == Format::Xsb && !title.contains(['"', '\'']) || is_text(title))
                && !sok::is_note(title)
                && !sok::is_ruler(title)
                && sok::title_in(title).as_deref() == Some(title)
    }
}

/// Whether a line reads back as text, also for a reader who names the letters and so sees more lists of cells.
fn is_text(text: &str) -> bool {
    static SCRIPTS: LazyLock<[Script; 2]> =
        LazyLock::new(|| [None, "#-.$*@+".parse().ok().map(Alphabet::private)].map(Script::new));
    SCRIPTS.iter().all(|script| sok::is_text(text, script))
}
