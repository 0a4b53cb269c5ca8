//! The text between two boards: whose title, notes and saved games each line is.
//!
//! The rules are those of the SOK format, widened for the habits of plain text packs.

use super::line::{is_moves, unquoted};
use crate::format::text::one_line;
use crate::format::{Actions, Entry, Moves, Rules, SavedGame, Verdict, run_length};
use crate::moves::stored_moves;

/// Keys whose lines are notes even where a title could stand.
const NOTE_KEYS: &str = "author,collection,comment,comment-end,copyright,date,date created,date of last change,\
    description,difficulty,e-mail,email,game,homepage,note,optimality,optimizer,set,solution,solver,time,title,\
    url,view,web site,website";

/// A line of text, and its number.
#[derive(Clone, Copy)]
pub struct Note<'a> {
    pub text: &'a str,
    pub line: u64,
}

impl<'a> Note<'a> {
    pub fn new((text, line): (&'a str, u64)) -> Self {
        Self { text: text.trim_end(), line }
    }
}

impl std::ops::Deref for Note<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

/// The line without the marks of a quotation or a comment.
fn uncommented(line: &str) -> &str {
    let line = unquoted(line).trim_ascii();
    match line.strip_prefix("//") {
        Some(rest) => rest.trim_matches('/'),
        None => line.trim_start_matches(';'),
    }
    .trim_ascii()
}

/// The value of a `Key: value` line with this key.
pub fn value_of<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    let (name, value) = uncommented(line).split_once(':')?;
    name.trim_end().eq_ignore_ascii_case(key).then(|| value.trim())
}

pub fn is_note(line: &str) -> bool {
    let key = uncommented(line).split_once(':').and_then(|(key, _)| key.split('(').next());
    key.is_some_and(|key| NOTE_KEYS.split(',').any(|known| known.eq_ignore_ascii_case(key.trim_end())))
}

/// Whether the line may open a block of comment, or closes one.
pub fn comment_mark(line: &str) -> Option<bool> {
    ["comment", "comment-end", "comment_end"]
        .into_iter()
        .position(|key| value_of(line, key).is_some())
        .map(|at| at == 0)
}

pub fn is_ruler(line: &str) -> bool {
    line.bytes().all(|byte| b"-=_*#~ \t".contains(&byte))
}

fn is_comment(line: &str) -> bool {
    line.trim_ascii_start().starts_with(';')
}

fn in_quotes(text: &str) -> Option<&str> {
    ['\'', '"']
        .into_iter()
        .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.is_empty()))
}

/// Whether the line numbers a level, as `; 1`, `Level 1` and `1` do.
pub fn is_label(line: &str) -> bool {
    let text = uncommented(line).trim_matches(['*', '#', ' ', ':', '：', '.']);
    let word = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let known = ["", "level", "puzzle", "maze", "screen", "example", "示例"];
    word.len() < text.len()
        && known.iter().any(|known| word.trim_end_matches([' ', '#', ':', '.']).eq_ignore_ascii_case(known))
}

/// Whether the line is marked as a pack's own text, whatever else it looks like.
pub fn is_marked(line: &str) -> bool {
    is_comment(line)
        || line.trim_ascii_start().starts_with("::")
        || is_note(line)
        || is_label(line) && !line.ends_with(['#', '.'])
}

/// The title that a line gives.
pub fn title_in(line: &str) -> Option<String> {
    let text = uncommented(line);
    let heading = text.strip_prefix('#').and_then(|rest| rest.trim_start_matches('#').strip_prefix(' '));
    let text = heading.unwrap_or(text);
    one_line(in_quotes(text).unwrap_or(text))
}

/// What the lines above a board say about it.
#[derive(Default)]
pub struct Above<'a> {
    title: Option<&'a str>,
    heading: Option<&'a str>,
    notes: &'a [Note<'a>],
}

impl Above<'_> {
    pub fn apply(self, entry: &mut Entry, comments: &[Note<'_>]) {
        (entry.title, entry.heading) = (self.title.and_then(title_in), self.heading.and_then(title_in));
        add_text(entry, self.notes, comments);
    }
}

/// Splits the lines before a board into those of what came earlier, and the board's own, which are in the
/// last paragraph.
#[inline(never)]
pub fn split<'a>(all: &'a [Note<'a>], previous: Option<&Entry>) -> (&'a [Note<'a>], Option<Above<'a>>) {
    let Some(last) = all.iter().rposition(|line| !is_ruler(line)) else { return (all, None) };
    let start = all[..last].iter().rposition(|line| line.is_empty()).map_or(0, |blank| blank + 1);
    let (lines, line, before) = (&all[start..=last], all[last].text, all[start..last].last());
    let touches_previous = start == 0 && previous.is_some();
    let touches_board = all[last..].iter().all(|line| !line.is_empty());
    let from = |first: usize, title, heading, notes| (&all[..first], Some(Above { title, heading, notes }));

    // `Key: value` lines and games that sit on the board, with the title among them or above them.
    let is_head = touches_board && !touches_previous;
    let is_titled = lines.iter().any(|line| value_of(line, "title").is_some()) && is_note(&lines[0]);
    let has_keys = before.is_some() && lines[1..].iter().all(|line| is_note(line));
    if is_head && is_titled && lines.iter().all(|line| is_note(line) || is_moves(line)) {
        return from(start, None, None, lines);
    } else if is_head && has_keys && !is_note(&lines[0]) && !is_moves(&lines[0]) {
        return from(start, Some(lines[0].text), None, &lines[1..]);
    }
    let is_below_previous = touches_previous && !touches_board && before.is_none();
    if is_below_previous && previous.is_some_and(|entry| takes_title_below(entry, line))
        || ends_a_game(lines, touches_board, previous)
    {
        return (all, None);
    }
    let is_quoted = in_quotes(uncommented(line)).is_some();
    let stands_apart = before.is_none_or(|before| {
        let follows_notes = touches_previous && touches_board && (is_note(before) || is_moves(before));
        is_ruler(before) || is_comment(line) && (is_ruler(uncommented(before)) || follows_notes)
    });
    let first = (start..last).find(|&index| !is_ruler(&all[index])).unwrap_or(last);
    if is_quoted && before.is_some_and(|line| is_label(line)) {
        from(last - 1, Some(line), before.map(|line| line.text), &[])
    } else if is_label(line) || stands_apart && !is_note(line) && !is_ruler(uncommented(line)) {
        from(last, Some(line), None, &[])
    } else if is_quoted && !touches_previous && all[start..last].iter().all(|line| is_comment(line)) {
        from(start, Some(line), None, &all[start..last])
    } else if is_label(&all[first]) && !touches_previous {
        // A label such as `Maze: 1` may head a paragraph of notes.
        from(first, Some(all[first].text), None, &all[first + 1..=last])
    } else {
        (all, None)
    }
}

/// Whether the last paragraph before a board ends in moves. Titles such as `Dull` and `L2` are
/// spelled like moves, so a lone line must also be legal in the level before.
fn ends_a_game(paragraph: &[Note<'_>], touches_board: bool, previous: Option<&Entry>) -> bool {
    let (Some(previous), [before @ .., last]) = (previous, paragraph) else { return false };
    let is_legal = |moves: &Moves, level| moves.verify(level, Rules::Strict).verdict != Verdict::Illegal;
    if !is_moves(last) {
        return is_moves(uncommented(last)) && before.iter().any(|line| announces(line));
    } else if !before.is_empty() || last.len() > 16 || last.contains('[') {
        return true;
    }
    let moves = run_length::expand(last, 1 << 10, "").and_then(|moves| Actions::Lurd.read(&moves));
    !touches_board && matches!((moves, &previous.level), (Ok(moves), Ok(level)) if is_legal(&moves, level))
}

/// Whether the line right under a board is its title. Above a first board, a line that is no
/// label may have been the pack's own name.
fn takes_title_below(entry: &Entry, line: &str) -> bool {
    match &entry.title {
        None => {
            let marked = is_comment(line) || in_quotes(uncommented(line)).is_some();
            is_label(line) || marked && !is_note(line) && !is_ruler(uncommented(line))
        }
        Some(title) => entry.number == 1 && is_label(line) && !title.contains(|c: char| c.is_ascii_digit()),
    }
}

/// Gives an entry the lines under its board.
#[inline(never)]
pub fn attach(entry: &mut Entry, mut lines: &[Note<'_>], comments: &[Note<'_>]) {
    let (all, games) = (merged(lines, comments), entry.games.len());
    let is_keyed = lines.iter().any(|line| value_of(line, "title").is_some());
    if let [first, rest @ ..] = lines
        && takes_title_below(entry, first)
        && !is_keyed
        && (is_label(first) || next_game(lines).is_none_or(|(start, ..)| start > 0))
    {
        (entry.heading, lines) = (std::mem::replace(&mut entry.title, title_in(first)), rest);
    }
    add_text(entry, lines, comments);
    let (spans, numbers) = (&mut entry.spans, all.iter().filter(|it| !it.is_empty()).map(|it| it.line));
    let first_game = spans.games.get(games).map_or(u64::MAX, |span| span[0]);
    spans.notes_end = numbers.clone().rfind(|&line| line < first_game).unwrap_or(spans.board_end);
    spans.end = numbers.max().unwrap_or(spans.board_end);
}

/// Sorts lines into the level's title, author and notes, and its games with their notes.
fn add_text(entry: &mut Entry, mut lines: &[Note<'_>], mut comments: &[Note<'_>]) {
    let (mut is_in_game, mut is_titled) = (false, false);
    loop {
        let found = next_game(lines);
        let (notes, rest) = lines.split_at(found.as_ref().map_or(lines.len(), |(start, ..)| *start));
        let count = comments.partition_point(|it| rest.first().is_none_or(|next| it.line < next.line));
        let mut notes = notes.to_vec();
        notes.retain(|line| match ["title", "author"].map(|key| value_of(line, key).and_then(one_line)) {
            _ if is_in_game => true,
            [Some(title), _] if !std::mem::replace(&mut is_titled, true) => {
                let above = entry.title.replace(title.clone()).filter(|above| *above != title);
                entry.notes.extend(above.and_then(|above| entry.heading.replace(above)));
                false
            }
            [_, Some(author)] if entry.author.is_none() => entry.author.replace(author).is_some(),
            _ => true,
        });
        entry.spans.notes.resize(entry.notes.len(), 0);
        for Note { text, line } in merged(&notes, &comments[..count]) {
            let game = entry.games.last_mut().filter(|_| is_in_game);
            game.map_or(&mut entry.notes, |game| &mut game.notes).push(text.into());
            match entry.spans.games.last_mut().filter(|_| is_in_game) {
                Some([_, last]) => *last = line.max(*last),
                None => entry.spans.notes.push(line),
            }
        }
        let Some((_, length, game)) = found else { break };
        // `Solution: ...` is one of the level's notes, so those after it are too.
        is_in_game |= inline_solution(&rest[0]).is_none();
        entry.games.push(game);
        entry.spans.games.push([rest[0].line, rest[length - 1].line]);
        (lines, comments) = (&rest[length..], &comments[count..]);
    }
}

fn announces(line: &str) -> bool {
    uncommented(line).get(..8).is_some_and(|word| word.eq_ignore_ascii_case("solution"))
}

/// The label and the moves of `Solution: rRR` and of `Solution(moves 3):rRR`.
fn inline_solution(line: &str) -> Option<(&str, &str)> {
    let (label, moves) = uncommented(line).split_once(':').filter(|_| announces(line))?;
    (is_moves(moves) && !moves.ends_with(|c: char| c.is_ascii_digit())).then_some((label, moves.trim()))
}

/// Where the first saved game starts, how many lines it takes, and the game. Moves in a comment count only
/// right under the word `Solution`.
fn next_game(lines: &[Note<'_>]) -> Option<(usize, usize, SavedGame)> {
    let is_announced = |index: usize| index > 0 && announces(&lines[index - 1]);
    let starts = |&at: &usize| is_moves(if is_announced(at) { uncommented } else { unquoted }(&lines[at]));
    let first = (0..lines.len()).find(|at| starts(at) || inline_solution(&lines[*at]).is_some())?;
    let inline = inline_solution(&lines[first]);
    let bare = if is_comment(&lines[first]) { uncommented } else { unquoted };
    let more = lines[first + 1..].iter().map(|line| bare(line.text)).take_while(|line| is_moves(line));
    let moves = Vec::from_iter([inline.map_or(bare(&lines[first]), |it| it.1)].into_iter().chain(more));
    let above = lines[..first].iter().rposition(|line| !line.is_empty()).filter(|&index| {
        let is_alone = index == 0 || lines[index - 1].is_empty();
        inline.is_none() && (is_announced(first) || is_alone && !is_note(&lines[index]))
    });
    let label = inline.map(|(label, _)| label).filter(|label| label.trim().len() > 8);
    let title = above.map(|index| lines[index].text).or(label).and_then(title_in);
    let (start, lurd) = (above.unwrap_or(first), stored_moves(&moves.join(" ")));
    Some((start, first + moves.len() - start, SavedGame { title, lurd, notes: Vec::new() }))
}

/// Notes and comments in the file's order, without blank lines at either end.
pub fn merged<'a>(notes: &[Note<'a>], comments: &[Note<'a>]) -> Vec<Note<'a>> {
    let mut all = [notes, comments].concat();
    all.sort_by_key(|note| note.line);
    all.truncate(all.iter().rposition(|note| !note.is_empty()).map_or(0, |last| last + 1));
    all.into_iter().skip_while(|note| note.is_empty()).collect()
}
