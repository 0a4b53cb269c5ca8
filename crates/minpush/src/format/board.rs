//! From rows of letters to a level: the alphabet, the spacing, the margins and the walls.

use super::alphabet::{Alphabet, GRID, KNOWN, REASONING_GYM, Script, Style, XSB, is_separator};
use super::paste::fragment;
use super::rows::Rows;
use super::{Entry, Warning};
use crate::level::Setup;
use crate::{Cell, Direction, Error, ErrorKind, Level, Place, Remedy, Tile};

pub(super) struct Drawn<'a> {
    pub level: Level,
    /// Whether the player can reach the edge, in an alphabet whose boards have walls.
    pub open: bool,
    pub alphabet: &'a Alphabet,
    /// Why the board is refused, unless another reading of its text closes its walls.
    doubt: Option<Error>,
}

const MULTIBAN: &str = ". Boards for two players or more (Multiban) are not supported";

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
    let (is_open, is_foreign) = board.as_ref().map_or((false, false), |it| (it.open, it.alphabet.is_not_sok));
    let mut entry = Entry::at(start.line, board.map(|board| board.level).map_err(|error| error.or_at(start)));
    entry.warnings.extend(is_open.then_some(Warning::OpenWalls));
    entry.spans.is_foreign = is_foreign;
    entry
}

pub(super) fn read<'a>(rows: &Rows, script: &'a Script, margin: Margin) -> Reading<'a> {
    rows.check_size()?;
    let board = read_in_any(rows, script.chosen.as_ref(), margin).map_err(|error| rows.locate(error))?;
    fragment::check(rows, &board, margin == Margin::Kept).map(|()| board)
}

/// From here on, the cell of an error is a row and a character of the rows as they were given.
fn read_in_any<'a>(rows: &Rows, chosen: Option<&'a Alphabet>, margin: Margin) -> Reading<'a> {
    if chosen.is_none_or(|alphabet| alphabet.style == Style::OneBox)
        && let Some(width) = rows.common_length()
        && is_one_box(rows.text.as_bytes())
    {
        return one_box(width, rows);
    }
    if let Some(alphabet) = chosen {
        return read_in(rows, alphabet, margin);
    }
    // Closed walls in the standard letters are the usual case, and fit no other alphabet.
    if rows.text.contains('@')
        && let board @ Ok(Drawn { open: false, .. }) = ragged(rows, &XSB, margin)
    {
        return board;
    }
    let alphabet = detect(&rows.text);
    let board = read_in(rows, alphabet, margin);
    // A board with no `#` may be in the standard letters or in reasoning-gym's, which shuffles them.
    if std::ptr::eq(alphabet, &XSB) && !rows.text.contains('#') && REASONING_GYM.fits(&rows.text) {
        return match (board, read_in(rows, &REASONING_GYM, margin)) {
            (Ok(_), Ok(_)) => {
                let cause = "the board is a level both in the standard letters and in reasoning-gym's";
                Err(Error::invalid(cause).with(Remedy::NameFormat))
            }
            (Err(_), other) if other.is_ok() || rows.text.matches('+').count() > 1 => other,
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

/// The first known alphabet that has all the letters, or else the one to name in the error.
pub(super) fn detect(text: &str) -> &'static Alphabet {
    let strays = |alphabet: &&Alphabet| {
        // `#`, `.` and `B` are standard letters too, so spaces among them alone are floor.
        let is_unlikely = alphabet.style == Style::OneBox && !text.contains(['S', 'T']);
        let is_wrong = is_unlikely && (text.contains(' ') || !alphabet.fits(text));
        usize::from(is_wrong) * text.len() + text.matches(|letter| alphabet.is_foreign(letter)).count()
    };
    let is_walled = |alphabet: &&Alphabet| text.matches(alphabet.letter(Tile::Wall)).nth(1).is_some();
    let fitting = KNOWN.into_iter().find(|alphabet| strays(alphabet) == 0);
    let nearest = fitting.or_else(|| KNOWN.into_iter().filter(is_walled).min_by_key(strays));
    nearest.unwrap_or_else(|| std::cmp::min_by_key(&XSB, &GRID, strays))
}

fn read_in<'a>(rows: &Rows, alphabet: &'a Alphabet, margin: Margin) -> Reading<'a> {
    if alphabet.style != Style::Ragged {
        return rectangle(rows, alphabet, margin);
    }
    let board = ragged(rows, alphabet, margin);
    match &board {
        Ok(Drawn { open: false, .. }) => board,
        Err(error) if error.kind() == ErrorKind::TooLarge => board,
        _ if is_hexagonal(rows, alphabet) => other_game("hexoban").map_or(board, Err),
        _ => respaced(rows, alphabet).unwrap_or(board),
    }
}

/// The error for a board of this game, if its cells are not square.
pub(super) fn other_game(name: &str) -> Option<Error> {
    let games = [("Hexoban", "hexagonal"), ("Trioban", "triangular"), ("Octoban", "octagonal")];
    let (name, shape) = games.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    let cause = format!("this is a {shape} ({name}) board; only square cells and one player are supported");
    Some(Error::new(ErrorKind::Unsupported, cause))
}

/// A board in an alphabet that has no use for spaces, except between all its cells.
fn rectangle<'a>(rows: &Rows, alphabet: &'a Alphabet, margin: Margin) -> Reading<'a> {
    let exact = margin == Margin::Kept && alphabet.style == Style::OneBox;
    let spaced = !exact && stand_apart(rows);
    let cells = rows.map(|row| match (exact, spaced) {
        (true, _) => row.into(),
        (_, true) => row.replace(is_separator, ""),
        _ => row.trim().into(),
    });
    let width = cells.iter().next().map_or(0, |row| row.chars().count());
    let fault = |(index, row): (usize, &str)| {
        let (length, stray) =
            (row.chars().count(), row.chars().zip(0..).find(|it| alphabet.tile(it.0).is_none()));
        let uneven = || Error::invalid(format!("this row has {length} cells, but the first has {width}"));
        let stray = stray.map(|(letter, column)| alphabet.stray(letter).at_cell(Cell::at(index, column)));
        stray.or_else(|| (length != width).then(|| uneven().at_cell(Cell::at(index, length.min(width)))))
    };
    let board = match cells.iter().enumerate().find_map(fault) {
        Some(error) => Err(error),
        None if alphabet.style == Style::OneBox => one_box(width, &cells),
        None => ragged(&cells, alphabet, Margin::Kept),
    };
    board.map_err(|error| if exact { error } else { traced(error, &cells, rows) })
}

fn one_box<'a>(width: usize, rows: &Rows) -> Reading<'a> {
    let level = Level::from_grid_letters(width, rows.text.as_bytes().to_vec())?;
    Ok(Drawn { level, open: false, alphabet: &GRID, doubt: None })
}

fn stand_apart(rows: &Rows) -> bool {
    rows.iter().all(|row| row.split(is_separator).all(|cell| cell.chars().nth(1).is_none()))
}

/// A board in which short rows end in floor.
fn ragged<'a>(rows: &Rows, alphabet: &'a Alphabet, margin: Margin) -> Reading<'a> {
    let own = |row| if margin == Margin::Kept { row } else { str::trim_ascii_end(row) };
    let width = rows.iter().map(|row| own(row).chars().count()).max().unwrap_or(0);
    let indents = rows.iter().map(|row| own(row).bytes().take_while(|&byte| byte == b' ').count());
    let indent = indents.min().filter(|_| margin == Margin::Dropped).unwrap_or(0);
    let mut setup = Setup::new(width - indent, rows.len())?;
    let mut outside = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        for (column, letter) in own(row)[indent..].chars().enumerate() {
            let (cell, at) =
                (Cell::at(index, column), |error: Error| error.at_cell(Cell::at(index, column + indent)));
            match alphabet.tile(letter).ok_or_else(|| at(alphabet.stray(letter)))? {
                tile @ (Tile::Wall | Tile::Floor) => setup.put_terrain(cell, tile),
                tile => setup.put(cell, tile).map_err(|error| at(error.adding(MULTIBAN)))?,
            }
            outside.extend(alphabet.is_outside(letter).then_some(cell));
        }
    }
    // What lies outside was put as wall. It stays one only where it borders on the inside.
    let letters = Vec::from_iter(
        rows.iter().filter(|_| !outside.is_empty()).map(|row| Vec::from_iter(row[indent..].chars())),
    );
    let letter_at = |cell: Cell| letters.get(cell.row as usize)?.get(cell.column as usize).copied();
    let is_inside = |cell| letter_at(cell).is_some_and(|letter| alphabet.tile(letter) != Some(Tile::Wall));
    outside.retain(|cell| !Direction::ALL.into_iter().any(|direction| is_inside(cell.step(direction))));
    outside.into_iter().for_each(|cell| setup.put_terrain(cell, Tile::Floor));
    let has_second_letter =
        alphabet.tile('B') == Some(Tile::BoxOnGoal) && alphabet.letter(Tile::BoxOnGoal) != 'B';
    let level = setup.finish().map_err(|error| match has_second_letter && rows.text.contains('B') {
        true => error.adding(", with `B` read as a box on a goal").with(Remedy::NameLetters),
        false => error,
    })?;
    let open = !level.is_enclosed();
    let doubt = (open && margin == Margin::Dropped).then(|| margin_in_reach(&level, rows, indent)).flatten();
    Ok(Drawn { open, level, alphabet, doubt: doubt.map(|cell| rows.locate(margin_doubt().at_cell(cell))) })
}

/// A blank that was dropped as a margin, and that the player could step onto.
fn margin_in_reach(level: &Level, rows: &Rows, indent: usize) -> Option<Cell> {
    let (floor, width) = (level.flood(|_| true), level.width());
    rows.iter().zip(floor.chunks(width)).enumerate().find_map(|(index, (row, cells))| match cells {
        [true, ..] if indent > 0 => Some(Cell::at(index, indent - 1)),
        [.., true] if row.chars().count() > indent + width => Some(Cell::at(index, indent + width)),
        _ => None,
    })
}

pub(super) fn margin_doubt() -> Error {
    let cure = "write that floor as `-`, remove the blanks, or close the walls";
    Error::invalid(format!("the walls are open, and the blanks here may be floor or a margin; {cure}"))
}

/// Hexagonal cells are drawn on one colour of a chessboard, with spaces on the other.
fn is_hexagonal(rows: &Rows, alphabet: &Alphabet) -> bool {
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
fn respaced<'a>(rows: &Rows, alphabet: &'a Alphabet) -> Option<Reading<'a>> {
    let read =
        |cells: Rows| ragged(&cells, alphabet, Margin::Dropped).map_err(|error| traced(error, &cells, rows));
    // Cells from a spreadsheet, where an empty one is floor.
    for separator in ['\t', ','] {
        let single = |row: &str| row.split(separator).all(|cell| cell.trim().chars().nth(1).is_none());
        let cell = |cell: &str| cell.trim().chars().next().unwrap_or(' ');
        if alphabet.tile(separator).is_none() && rows.text.contains(separator) && rows.iter().all(single) {
            return Some(read(rows.map(|row| String::from_iter(row.split(separator).map(cell)))));
        }
    }
    if rows.text.contains('\t') {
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
    let shows_floor = rows.text.contains(is_floor) || !" -_".contains(alphabet.letter(Tile::Floor));
    (shows_floor && rows.text.contains(' ') && stand_apart(rows))
        .then(|| rectangle(rows, alphabet, Margin::Dropped))
}

/// A tab's width is not stored, so it is taken only from a board that leaves no doubt.
fn with_tab_stops<'a>(rows: &Rows, read: impl Fn(Rows) -> Reading<'a>) -> Reading<'a> {
    let expand = |row: &str, stop: usize| {
        let pad = |part: &str| format!("{:1$}", part, (part.chars().count() / stop + 1) * stop);
        String::from_iter(row.split('\t').map(pad)).trim_end().to_owned()
    };
    let (eight, four) = (read(rows.map(|row| expand(row, 8)))?, read(rows.map(|row| expand(row, 4)))?);
    if eight.level == four.level || eight.open != four.open {
        return Ok(if four.open { eight } else { four });
    }
    let cause = "the board depends on how wide a tab is; replace the tabs with spaces";
    let tab = |(index, row): (usize, &str)| Some(Cell::at(index, row.find('\t')?));
    Err(rows.iter().enumerate().filter_map(tab).take(1).fold(Error::invalid(cause), Error::at_cell))
}

/// Moves an error's cell from respaced rows back to the given ones, which have the same letters.
fn traced(error: Error, cells: &Rows, given: &Rows) -> Error {
    let Some(Cell { row, column }) = error.cell() else { return error };
    let is_letter = |letter: &char| !is_separator(*letter);
    let (row, column) = (row as usize, column as usize);
    let before = cells.row(row).chars().take(column).filter(is_letter).count();
    let mut letters = given.row(row).chars().enumerate().filter(|(_, letter)| is_letter(letter));
    let column = letters.nth(before).map_or(given.row(row).trim_end().chars().count(), |(column, _)| column);
    error.at_cell(Cell::at(row, column))
}
