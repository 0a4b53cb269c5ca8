//! From rows of letters to a level: the alphabet, the spacing, the margins and the walls.

use super::alphabet::{Alphabet, GRID, KNOWN, REASONING_GYM, Style, XSB, is_separator};
use super::rows::{Rows, View};
use super::whole::{self, Outline};
use super::{Entry, Warning};
use crate::level::Setup;
use crate::{Cell, Direction, Error, ErrorKind, Level, Place, Tile};

pub(super) struct Drawn<'a> {
    pub level: Level,
    /// Whether the player can reach the edge, in an alphabet whose boards have walls.
    pub open: bool,
    alphabet: &'a Alphabet,
    /// Why the board is refused, unless another reading of its text closes its walls.
    doubt: Option<Error>,
}

pub(super) type Reading<'a> = Result<Drawn<'a>, Error>;

/// What the spaces around a board mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Margin {
    /// Nothing: the rows are lines of text.
    Dropped,
    /// Floor: the rows are quoted.
    Kept,
}

pub(super) fn entry(start: Place, board: Reading<'_>) -> Entry {
    let board = board.and_then(|mut board| board.doubt.take().map_or(Ok(board), Err));
    let open = board.as_ref().is_ok_and(|board| board.open);
    let mut entry = Entry::at(start.line, board.map(|board| board.level).map_err(|error| error.or_at(start)));
    if open {
        entry.warnings.push(Warning::OpenWalls);
    }
    entry
}

/// The outline of rows that have no brackets round them, unless their walls are known to be closed.
pub(super) fn outline(rows: View<'_>, board: &Reading<'_>, chosen: Option<&Alphabet>) -> Option<Outline> {
    match board {
        Ok(board) if !board.open && board.alphabet.style != Style::OneBox => None,
        Ok(board) => Some(Outline::new(rows, board.alphabet, Some(&board.level))),
        Err(error) if error.kind() != ErrorKind::Invalid => None,
        Err(_) => Some(Outline::new(rows, chosen.unwrap_or_else(|| detect(rows.text())), None)),
    }
}

pub(super) fn read<'a>(rows: View<'_>, chosen: Option<&'a Alphabet>, margin: Margin) -> Reading<'a> {
    let board = read_in_any(rows, chosen, margin).map_err(|error| rows.place(error))?;
    whole::check_line(&board.level, board.alphabet.style, margin == Margin::Kept)?;
    if board.open && margin == Margin::Dropped && board.alphabet.style == Style::Ragged && chosen.is_none() {
        whole::check_bullets(rows)?;
    }
    whole::check_joined(rows, margin == Margin::Kept).map(|()| board)
}

/// From here on, the cell of an error is a row and a character of the rows as they were given.
fn read_in_any<'a>(rows: View<'_>, chosen: Option<&'a Alphabet>, margin: Margin) -> Reading<'a> {
    if chosen.is_none_or(|alphabet| alphabet.style == Style::OneBox)
        && let Some(width) = rows.common_length()
        && is_one_box(rows.text().as_bytes())
    {
        let level = Level::from_grid_letters(width, rows.text().as_bytes().to_vec())?;
        return Ok(Drawn { level, open: false, alphabet: &GRID, doubt: None });
    }
    if let Some(alphabet) = chosen {
        return read_in(rows, alphabet, margin);
    }
    // Closed walls in the standard letters are the usual case, and fit no other alphabet.
    if rows.text().contains('@')
        && let board @ Ok(Drawn { open: false, .. }) = ragged(rows, &XSB, margin)
    {
        return board;
    }
    let alphabet = detect(rows.text());
    let board = read_in(rows, alphabet, margin);
    // A board with no `#` may be in the standard letters or in reasoning-gym's, which shuffles them.
    if std::ptr::eq(alphabet, &XSB) && !rows.text().contains('#') && fits(rows.text(), &REASONING_GYM) {
        return match (board, read_in(rows, &REASONING_GYM, margin)) {
            (Ok(_), Ok(_)) => Err(Error::invalid(
                "the board is a level both in the standard letters and in reasoning-gym's; \
                 choose with --from xsb or --from reasoning-gym",
            )),
            (Err(_), other) if other.is_ok() || rows.text().matches('+').count() > 1 => other,
            (board, _) => board,
        };
    }
    board
}

/// Letters are compared many at a time, without a branch, so the check is vectorised.
fn is_one_box(letters: &[u8]) -> bool {
    let known = |byte| (byte == b'#') | (byte == b'.') | (byte == b'S') | (byte == b'B') | (byte == b'T');
    letters.chunks(64).all(|chunk| chunk.iter().fold(true, |all, &byte| all & known(byte)))
}

fn is_foreign(letter: char, alphabet: &Alphabet) -> bool {
    alphabet.tile(letter).is_none() && !is_separator(letter)
}

pub(super) fn fits(text: &str, alphabet: &Alphabet) -> bool {
    !text.chars().any(|letter| is_foreign(letter, alphabet))
}

/// The first known alphabet that has all the letters, or else the one to name in the error.
fn detect(text: &str) -> &'static Alphabet {
    // `#`, `.` and `B` are standard letters too, so spaces among them alone are floor.
    let is_unlikely = |alphabet: &Alphabet| alphabet.style == Style::OneBox && !text.contains(['S', 'T']);
    if let Some(alphabet) = KNOWN
        .into_iter()
        .find(|alphabet| fits(text, alphabet) && !(is_unlikely(alphabet) && text.contains(' ')))
    {
        return alphabet;
    }
    let strays = |alphabet: &&Alphabet| {
        let spaces = if is_unlikely(alphabet) { text.len() } else { 0 };
        spaces + text.chars().filter(|&letter| is_foreign(letter, alphabet)).count()
    };
    let walled =
        KNOWN.into_iter().filter(|alphabet| text.matches(alphabet.letter(Tile::Wall)).nth(1).is_some());
    walled.min_by_key(strays).or_else(|| [&XSB, &GRID].into_iter().min_by_key(strays)).unwrap_or(&XSB)
}

fn read_in<'a>(rows: View<'_>, alphabet: &'a Alphabet, margin: Margin) -> Reading<'a> {
    if alphabet.style != Style::Ragged {
        return rectangle(rows, alphabet, margin);
    }
    let board = ragged(rows, alphabet, margin);
    match &board {
        Ok(Drawn { open: false, .. }) => board,
        Err(error) if error.kind() == ErrorKind::TooLarge => board,
        _ if is_hexagonal(rows, alphabet) => Err(other_game("hexagonal (Hexoban)")),
        _ => respaced(rows, alphabet).unwrap_or(board),
    }
}

pub(super) fn other_game(kind: &str) -> Error {
    let cause = format!("this is a {kind} board; only square cells and one player are supported");
    Error::new(ErrorKind::Unsupported, cause)
}

/// A board in an alphabet that has no use for spaces, except between all its cells.
fn rectangle<'a>(rows: View<'_>, alphabet: &'a Alphabet, margin: Margin) -> Reading<'a> {
    let exact = margin == Margin::Kept && alphabet.style == Style::OneBox;
    let spaced = !exact && stand_apart(rows);
    let cells = rows.map(|row| match (exact, spaced) {
        (true, _) => row.into(),
        (_, true) => row.replace(is_separator, ""),
        _ => row.trim().into(),
    });
    let cells = cells.view();
    let build = || {
        let width = cells.iter().next().map_or(0, |row| row.chars().count());
        for (index, row) in cells.iter().enumerate() {
            if let Some((column, letter)) = row.chars().enumerate().find(|&(_, c)| alphabet.tile(c).is_none())
            {
                return Err(alphabet.stray(letter).at_cell(Cell::at(index, column)));
            }
            let length = row.chars().count();
            if length != width {
                let cause = format!("this row has {length} cells, but the first has {width}");
                return Err(Error::invalid(cause).at_cell(Cell::at(index, length.min(width))));
            }
        }
        if alphabet.style == Style::OneBox {
            let level = Level::from_grid_letters(width, cells.text().as_bytes().to_vec())?;
            return Ok(Drawn { level, open: false, alphabet, doubt: None });
        }
        ragged(cells, alphabet, Margin::Kept)
    };
    build().map_err(|error| if exact { error } else { traced(error, cells, rows) })
}

fn stand_apart(rows: View<'_>) -> bool {
    rows.iter().all(|row| row.split(is_separator).all(|cell| cell.chars().nth(1).is_none()))
}

/// A board in which short rows end in floor.
fn ragged<'a>(rows: View<'_>, alphabet: &'a Alphabet, margin: Margin) -> Reading<'a> {
    let ascii = rows.text().is_ascii();
    let (mut indent, mut width) = (usize::MAX, 0);
    for row in rows.iter() {
        let row = if margin == Margin::Kept { row } else { row.trim_ascii_end() };
        indent = indent.min(row.bytes().take_while(|&byte| byte == b' ').count());
        width = width.max(if ascii { row.len() } else { row.chars().count() });
    }
    let indent = if margin == Margin::Kept { 0 } else { indent.min(width) };
    let mut setup = Setup::new(width - indent, rows.len())?;
    for (index, row) in rows.iter().enumerate() {
        let row = if margin == Margin::Kept { row } else { row.trim_ascii_end() };
        let mut put = |(column, letter)| {
            let placed = match alphabet.tile(letter) {
                Some(tile @ (Tile::Wall | Tile::Floor)) => {
                    setup.put_terrain(Cell::at(index, column), tile);
                    return Ok(());
                }
                Some(tile) => setup.put(Cell::at(index, column), tile).map_err(several_players),
                None => Err(alphabet.stray(letter)),
            };
            placed.map_err(|error| error.at_cell(Cell::at(index, column + indent)))
        };
        if ascii {
            row[indent..].bytes().map(|byte| char::from(byte & 0x7f)).enumerate().try_for_each(&mut put)?;
        } else {
            row[indent..].chars().enumerate().try_for_each(&mut put)?;
        }
    }
    if alphabet.outside().next().is_some() {
        clear_outside(&mut setup, rows, indent, alphabet);
    }
    let level = setup.finish().map_err(|error| explain_counts(error, rows, alphabet))?;
    let open = !level.is_enclosed();
    let doubt = (open && margin == Margin::Dropped).then(|| check_margins(&level, rows, indent).err());
    Ok(Drawn { open, level, alphabet, doubt: doubt.flatten().map(|error| rows.place(error)) })
}

/// Refuses a board whose player can reach blanks that were dropped as a margin, since they may be floor.
fn check_margins(level: &Level, rows: View<'_>, indent: usize) -> Result<(), Error> {
    let (floor, width) = (level.flood(|_| true), level.width());
    let column_of = |(row, cells): (&str, &[bool])| match cells {
        [true, ..] if indent > 0 => Some(indent - 1),
        [.., true] if row.chars().count() > indent + width => Some(indent + width),
        _ => None,
    };
    let rows = rows.iter().zip(floor.chunks(width)).map(column_of);
    rows.enumerate().find_map(|(row, column)| Some(Cell::at(row, column?))).map_or(Ok(()), |cell| {
        let cause = "the walls are open, and the blanks here may be floor or a margin; \
                     write that floor as `-`, remove the blanks, or close the walls";
        Err(Error::invalid(cause).at_cell(cell))
    })
}

/// What lies outside was put as wall. It stays one only where it borders on the inside.
fn clear_outside(setup: &mut Setup, rows: View<'_>, indent: usize, alphabet: &Alphabet) {
    let letters = Vec::from_iter(rows.iter().map(|row| Vec::from_iter(row.chars().skip(indent))));
    let letter_at = |cell: Cell| letters.get(cell.row as usize)?.get(cell.column as usize).copied();
    let is_inside = |cell| letter_at(cell).is_some_and(|letter| alphabet.tile(letter) != Some(Tile::Wall));
    for (index, row) in letters.iter().enumerate() {
        for (column, &letter) in row.iter().enumerate() {
            let cell = Cell::at(index, column);
            if alphabet.outside().any(|outside| outside == letter)
                && !Direction::ALL.into_iter().any(|direction| is_inside(cell.step(direction)))
            {
                setup.put_terrain(cell, Tile::Floor);
            }
        }
    }
}

fn several_players(error: Error) -> Error {
    Error::invalid(format!("{}. Boards for two players or more (Multiban) are not supported", error.cause()))
}

fn explain_counts(error: Error, rows: View<'_>, alphabet: &Alphabet) -> Error {
    let is_second_letter =
        alphabet.tile('B') == Some(Tile::BoxOnGoal) && alphabet.letter(Tile::BoxOnGoal) != 'B';
    if !(is_second_letter && rows.text().contains('B')) {
        return error;
    }
    error
        .adding(". `B` was read as a box on a goal; if the file has its own alphabet, name it with --letters")
}

/// Hexagonal cells are drawn on one colour of a chessboard, with spaces on the other.
fn is_hexagonal(rows: View<'_>, alphabet: &Alphabet) -> bool {
    let mut colours = [0; 2];
    for (index, row) in rows.iter().enumerate() {
        for (column, letter) in row.chars().enumerate() {
            colours[(index + column) % 2] += usize::from(alphabet.tile(letter) != Some(Tile::Floor));
        }
    }
    let walled = |row: &str| row.matches(alphabet.letter(Tile::Wall)).nth(1).is_some();
    colours.contains(&0) && rows.len() >= 3 && rows.iter().all(walled)
}

/// The board under another reading of its white space, if its text calls for one.
fn respaced<'a>(rows: View<'_>, alphabet: &'a Alphabet) -> Option<Reading<'a>> {
    let read = |cells: Rows| {
        cells.check_size()?;
        ragged(cells.view(), alphabet, Margin::Dropped).map_err(|error| traced(error, cells.view(), rows))
    };
    // Cells from a spreadsheet, where an empty one is floor.
    for separator in ['\t', ','] {
        let single = |row: &str| row.split(separator).all(|cell| cell.trim().chars().nth(1).is_none());
        if alphabet.tile(separator).is_none() && rows.text().contains(separator) && rows.iter().all(single) {
            let cell = |cell: &str| cell.trim().chars().next().unwrap_or(' ');
            return Some(read(rows.map(|row| String::from_iter(row.split(separator).map(cell)))));
        }
    }
    if rows.text().contains('\t') {
        return Some(with_tab_stops(rows, read));
    }
    let indent = rows.iter().map(|row| row.len() - row.trim_start_matches(' ').len()).min()?;
    let letters = |row| str::chars(row).skip(indent);
    if rows.iter().all(|row| letters(row).skip(1).step_by(2).all(|letter| letter == ' '))
        && let board @ Ok(Drawn { open: false, .. }) =
            read(rows.map(|row| String::from_iter(letters(row).step_by(2))))
    {
        return Some(board);
    }
    // Where floor has a letter, spaces between all the cells are no floor.
    let is_floor = |letter| letter != ' ' && alphabet.tile(letter) == Some(Tile::Floor);
    let shows_floor = rows.text().contains(is_floor) || !" -_".contains(alphabet.letter(Tile::Floor));
    (shows_floor && rows.text().contains(' ') && stand_apart(rows))
        .then(|| rectangle(rows, alphabet, Margin::Dropped))
}

/// A tab's width is not stored, so it is taken only from a board that leaves no doubt.
fn with_tab_stops<'a>(rows: View<'_>, read: impl Fn(Rows) -> Reading<'a>) -> Reading<'a> {
    let with_stop = |stop: usize| read(rows.map(|row| expand_tabs(row, stop)));
    let (eight, four) = (with_stop(8)?, with_stop(4)?);
    match (eight.open, four.open) {
        _ if eight.level == four.level => Ok(eight),
        (false, true) => Ok(eight),
        (true, false) => Ok(four),
        _ => {
            let tab = rows.iter().enumerate().find_map(|(index, row)| {
                Some(Cell::at(index, row.chars().position(|letter| letter == '\t')?))
            });
            let cause = "the board depends on how wide a tab is; replace the tabs with spaces";
            Err(Error::invalid(cause).at_cell(tab.unwrap_or(Cell::new(0, 0))))
        }
    }
}

fn expand_tabs(row: &str, stop: usize) -> String {
    let (mut expanded, mut column) = (String::new(), 0);
    for letter in row.chars() {
        let (letter, count) = if letter == '\t' { (' ', stop - column % stop) } else { (letter, 1) };
        expanded.extend(std::iter::repeat_n(letter, count));
        column += count;
    }
    expanded
}

/// Moves an error's cell from respaced rows back to the given ones, which have the same letters.
fn traced(error: Error, cells: View<'_>, given: View<'_>) -> Error {
    let Some(Cell { row, column }) = error.cell() else { return error };
    let is_letter = |letter: &char| !is_separator(*letter);
    let (row, column) = (row as usize, column as usize);
    let before = cells.row(row).chars().take(column).filter(is_letter).count();
    let mut letters = given.row(row).chars().enumerate().filter(|(_, letter)| is_letter(letter));
    let column = letters.nth(before).map_or(given.row(row).trim_end().chars().count(), |(column, _)| column);
    error.at_cell(Cell::at(row, column))
}
