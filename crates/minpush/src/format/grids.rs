//! The boards in a value of JSON or of source code, with what the objects around them say.

use super::alphabet::{Script, is_legend};
use super::board::{self, Margin, Reading};
use super::json::Value;
use super::paste::fragment;
use super::rows::Rows;
use super::sok::is_moves;
use super::{Entry, SavedGame, text};
use crate::moves::stored_moves;
use crate::{Error, Place};

/// Keys that say what their value is, and so are no title for it.
const PLAIN_KEYS: &str =
    "board boards cells content data gamestr grid grids input layout level levels map maps puzzle rows tiles";
/// Keys whose values are text, even where that is a drawing of a board.
const TEXT_KEYS: &str = "title name id author comment comments description note notes";
const SETTINGS: [&str; 4] = ["objective", "after", "time_limit", "node_limit"];

type Fields<'a> = &'a [(std::borrow::Cow<'a, str>, Value<'a>)];

/// Whether a key is one of these, whatever its case and its `_` and `-`.
fn is_among(key: &str, names: &str) -> bool {
    let plain = |key| str::bytes(key).filter(|it| !b"_-".contains(it)).map(|it| it.to_ascii_lowercase());
    names.split(' ').any(|name| plain(name).eq(plain(key)))
}

impl Value<'_> {
    /// A string or a number, or a list of them apart by commas.
    fn flat(&self) -> Option<String> {
        match self {
            Self::Bare(word, _) if ["null", "None"].contains(&&**word) => None,
            Self::Text(text, _) | Self::Bare(text, _) => Some(text.to_string()),
            Self::List(items) => Some(items.iter().map(Self::flat).collect::<Option<Vec<_>>>()?.join(",")),
            Self::Object(_) => None,
        }
    }

    fn cell(&self, script: &Script) -> Option<char> {
        match self {
            Self::Text(text, _) => text.parse().ok().or_else(|| script.value(text)),
            Self::Bare(word, _) => script.value(word),
            _ => None,
        }
    }

    /// The cells, if this is a list of nothing else.
    pub fn cells(&self, script: &Script) -> Option<String> {
        let Self::List(items) = self else { return None };
        items.iter().map(|item| item.cell(script)).collect::<Option<String>>().filter(|row| !row.is_empty())
    }

    /// Whether this is a string of one line, a cell, or a list of cells.
    pub fn may_be_row(&self, script: &Script) -> bool {
        match self {
            Self::Text(text, _) => !text.trim_matches('\n').contains('\n'),
            Self::List(cells) => cells.iter().take(2).any(|cell| cell.cell(script).is_some()),
            other => other.cell(script).is_some(),
        }
    }

    /// The item of a list of one.
    fn unwrapped(&self) -> &Self {
        match self {
            Self::List(items) if items.len() == 1 => &items[0],
            _ => self,
        }
    }

    fn place(&self) -> Option<Place> {
        match self {
            Self::Text(_, place) | Self::Bare(_, place) => Some(*place),
            Self::List(items) => items.iter().find_map(Self::place),
            Self::Object(fields) => fields.iter().find_map(|(_, value)| value.place()),
        }
    }

    /// The error for a value where a cell or a row must stand.
    fn misfit(&self, script: &Script) -> Error {
        let error = match self {
            Self::Bare(word, _) if word == "*" => Error::invalid("a program computes this row; write it out"),
            Self::Bare(word, _) if script.chosen.is_some() => script.main().stray(word),
            Self::Text(word, _) if script.has_words => script.main().stray(word),
            Self::Bare(..) => Error::invalid("this value is not in quotes, so it is no row and no cell"),
            _ => Error::invalid("a cell must be a string of one letter"),
        };
        self.place().into_iter().fold(error, Error::or_at)
    }
}

/// The items as rows, and the first fault among them. There are none if any item holds more than a row.
fn rows_of(items: &[Value<'_>], script: &Script) -> Option<(Rows, Option<Error>)> {
    let (mut rows, mut fault, mut place) = (Rows::default(), None, items.iter().find_map(Value::place)?);
    let unwraps = matches!(items[0].unwrapped(), Value::Text(row, _) if fragment::is_leftover(row, script));
    for item in items.iter().map(|item| if unwraps { item.unwrapped() } else { item }) {
        place = item.place().unwrap_or(place);
        match (item, item.cell(script)) {
            (_, Some(cell)) => rows.push(cell.encode_utf8(&mut [0; 4]), place, 0),
            (Value::Text(row, _), _) if item.may_be_row(script) => {
                rows.push(text::unescaped(row).trim_matches('\n'), place, 1)
            }
            (Value::List(cells), _) if cells.is_empty() || item.may_be_row(script) => {
                let stray = cells.iter().find(|cell| cell.cell(script).is_none());
                fault = fault.or(stray.map(|cell| cell.misfit(script)));
                let second = cells.get(1).and_then(Value::place).filter(|second| second.line == place.line);
                let step = second.map_or(0, |second| second.column.saturating_sub(place.column) as u32);
                rows.push(&String::from_iter(cells.iter().filter_map(|cell| cell.cell(script))), place, step);
            }
            (Value::Bare(..), _) => fault = fault.or(Some(item.misfit(script))),
            _ => return None,
        }
    }
    Some((rows, fault)).filter(|(rows, _)| !rows.text.is_empty())
}

pub(super) struct Finder<'a> {
    script: &'a Script,
    found: Vec<Entry>,
    /// The objects around the value in hand.
    objects: Vec<Fields<'a>>,
}

impl<'a> Finder<'a> {
    /// A value that `is_meant` as a board is an error if it is none. Any other must look like one.
    pub fn search(value: &'a Value<'a>, is_meant: bool, script: &'a Script) -> Vec<Entry> {
        let mut finder = Self { script, found: Vec::new(), objects: Vec::new() };
        finder.visit(value, "", is_meant);
        finder.found
    }

    fn visit(&mut self, value: &'a Value<'a>, key: &str, is_meant: bool) {
        let (script, mut rows, is_plain) = (self.script, Rows::default(), is_among(key, PLAIN_KEYS));
        let fits =
            |text: &str, kinds| script.is_mostly_letters(text) && script.kinds_of_pieces(text) >= kinds;
        match value {
            Value::Text(text, place) if text.contains('\n') && fits(text, 2) => {
                text.lines().filter(|row| !row.trim().is_empty()).for_each(|row| rows.push(row, *place, 0));
                self.add(*place, board::read(&rows, script, Margin::Dropped));
            }
            Value::Text(text, place) if is_plain && script.is_plain(text.as_bytes()) && fits(text, 3) => {
                rows.push(text, *place, 1);
                self.add(*place, self.read_flat(&rows, is_meant));
            }
            Value::List(items) => {
                let Some((rows, fault)) = rows_of(items, script) else {
                    return items.iter().for_each(|item| self.visit(item, "", is_meant));
                };
                // Legends, pairs of numbers and a call's arguments are common in programs.
                let cells = items.iter().filter(|item| item.cell(script).is_some()).count();
                let is_flat = cells == items.len() || rows.len() == 1;
                let is_narrow = !is_plain && !key.is_empty() && rows.text.len() < 3 * rows.len();
                let is_data = is_narrow && script.chosen.is_some() || cells > 1 && is_legend(&rows.text);
                let kinds = if is_flat || cells > 1 { 3 - usize::from(rows.len() == 1) } else { 1 };
                if is_meant || fits(&rows.text, kinds) && !is_data {
                    let board = match fault {
                        Some(fault) => Err(fault),
                        None if is_flat => self.read_flat(&rows, is_meant || rows.len() == 1),
                        None => board::read(&rows, script, Margin::Kept),
                    };
                    self.add(rows.place(0), board);
                }
            }
            Value::Object(fields) => self.visit_object(fields),
            _ => {}
        }
    }

    fn visit_object(&mut self, fields: Fields<'a>) {
        let before = self.found.len();
        self.objects.push(fields);
        for (key, value) in fields.iter().filter(|(key, _)| !is_among(key, TEXT_KEYS)) {
            let first = self.found.len();
            self.visit(value, key, is_among(key, "rows grid board"));
            if let ([entry], false) = (&mut self.found[first..], is_among(key, PLAIN_KEYS)) {
                entry.title = entry.title.take().or(text::one_line(key));
            }
        }
        self.objects.pop();
        let is_object = |value: &Value<'_>| matches!(value.unwrapped(), Value::Object(_));
        let [entry] = &mut self.found[before..] else { return };
        let get = |name| fields.iter().find(|(key, _)| is_among(key, name)).and_then(|it| it.1.flat());
        let line = |name| text::one_line(&get(name)?);
        let is_wrapper = fields.iter().any(|(key, value)| is_among(key, PLAIN_KEYS) && is_object(value));
        let own = entry.title.clone().filter(|_| is_wrapper);
        entry.title = own.or(["title", "name", "id"].into_iter().find_map(line)).or(entry.title.take());
        entry.author = entry.author.take().or(line("author"));
        let (all, best) = (get("solutions").unwrap_or_default(), get("solution"));
        let best = best.as_deref().filter(|&best| all.split(',').all(|moves| moves != best));
        let solutions = all.split(',').chain(best).filter(|moves| is_moves(moves)).map(stored_moves);
        entry.games.extend(solutions.map(|lurd| SavedGame { lurd, ..SavedGame::default() }));
    }

    /// The fields of the objects around, from the nearest.
    fn fields(&self) -> impl Iterator<Item = (&'a str, &'a Value<'a>)> {
        self.objects.iter().rev().flat_map(|fields| fields.iter().take(64)).map(|it| (&*it.0, &it.1))
    }

    /// A flat list of cells, or a single row. Its width is stated beside it, or shown by its lines.
    fn read_flat(&self, rows: &Rows, may_be_line: bool) -> Reading<'a> {
        let cells = Vec::from_iter(rows.text.chars());
        let fold = |width: usize| {
            let mut folded = Rows::default();
            cells.chunks(width).for_each(|row| folded.push(&String::from_iter(row), rows.place(0), 0));
            board::read(&folded, self.script, Margin::Kept)
        };
        let numbers = self.fields().filter(|(key, _)| !is_among(key, TEXT_KEYS));
        let numbers = Vec::from_iter(numbers.filter_map(|(key, it)| Some((key.to_lowercase(), it.flat()?))));
        let number = |names: &[&str]| {
            let is_named = |key: &str| key == names[0] || names[1..].iter().any(|end| key.ends_with(end));
            numbers.iter().filter(|(key, _)| is_named(key)).find_map(|(_, value)| value.parse::<usize>().ok())
        };
        let (count, height) = (cells.len(), number(&["h", "height", "rows"]));
        let width = number(&["w", "width", "cols", "columns"]).or_else(|| count.checked_div(height?));
        let is_divisor =
            |word: &str| word.parse().is_ok_and(|it| (2..count).contains(&it) && count % it == 0);
        let first_line = (0..rows.len()).take_while(|&at| rows.place(at).line == rows.place(0).line).count();
        match width.filter(|&width| width > 0 && height.is_none_or(|it| width.checked_mul(it) == Some(count)))
        {
            Some(width) if count % width == 0 => fold(width),
            Some(width) if width < count => {
                Err(Error::invalid(format!("{count} cells do not fill rows of {width}")))
            }
            None if (3..rows.len()).contains(&first_line) && fold(first_line).is_ok_and(|it| !it.open) => {
                fold(first_line)
            }
            _ if !may_be_line || numbers.iter().any(|(_, all)| all.split(',').any(is_divisor)) => {
                Err(fragment::flat(count))
            }
            _ => board::read(rows, self.script, Margin::Kept),
        }
    }

    fn add(&mut self, place: Place, board: Reading<'_>) {
        let mut entry = board::entry(place, board);
        let setting = |name| {
            let (_, value) = self.fields().find(|(key, _)| is_among(key, name))?;
            Some((name, text::one_line(&value.flat()?).unwrap_or_default()))
        };
        entry.settings = SETTINGS.into_iter().filter_map(setting).collect();
        self.found.push(entry);
    }
}
