//! The lists and objects of any language, as JSON values.
//!
//! It follows brackets and strings and passes over the rest, so `vec!`, `new char[][]` and the stars of a
//! comment block need no rules of their own.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::format::alphabet::Script;
use crate::format::json::Value;
use crate::format::source::{Dry, Source};
use crate::format::{MAX_DEPTH, text};
use crate::{Error, Place};

const QUOTES: [char; 3] = ['"', '\'', '`'];
const OPENERS: [char; 3] = ['[', '{', '('];
/// What may stand before the text of a line in a comment or a quotation.
const MARGIN: [char; 8] = [' ', '\t', '>', '/', '*', '#', '!', '-'];

/// The line with the quotes and the brackets that a program would see.
fn plain(line: &str) -> String {
    let line = text::visible(text::unescaped(line)).replace(['“', '”'], "\"").replace(['‘', '’'], "'");
    let line = line.replace("\\[", "[").replace("\\]", "]").replace("\\#", "#");
    // A list that is itself in a string.
    let unquoted = || line.replace("\"[", " [").replace("]\"", "] ").replace("\\\"", "\"");
    if line.contains("[\\\"") { unquoted() } else { line }
}

/// The string that the text starts with, and its bytes.
fn string(text: &str) -> Option<(String, usize)> {
    let (quote, rest) = text.split_at(1);
    let (content, _) = rest.split_once(quote).filter(|_| !rest.starts_with(&quote.repeat(2)))?;
    let decoded = serde_json::from_str(&format!("\"{content}\"")).unwrap_or_else(|_| content.to_owned());
    Some((decoded, content.len() + 2))
}

/// The offset of the first row or cell of a list. `is_open` says that an earlier line has its bracket.
fn first_item(line: &str, is_open: bool, script: &Script) -> Option<usize> {
    let margin = is_open.then(|| line.len() - line.trim_start_matches(MARGIN).len());
    let starts = margin.into_iter().chain(line.match_indices(OPENERS).map(|(at, _)| at + 1));
    let is_row = |item: &str| {
        let text = item.trim_start_matches([' ', 'b', 'r', 'u', 'L']);
        let text = text.starts_with(QUOTES).then(|| string(text)).flatten();
        text.is_some_and(|(text, _)| script.is_mostly_letters(&text) || script.value(&text).is_some())
    };
    starts.take(64).find(|&at| {
        let (word, rest) = line[at..].trim_start().split_once([',', ' ']).unwrap_or_default();
        is_row(&line[at..]) || is_row(rest) && !word.contains(QUOTES) || cell_in(word, script).is_some()
    })
}

/// The value of a private alphabet that a word names, as `Tile.Wall` does.
fn cell_in<'a>(word: &'a str, script: &Script) -> Option<&'a str> {
    [word, word.rsplit([':', '.']).next()?].into_iter().find(|word| script.value(word).is_some())
}

/// Whether the text starts with a key and a colon, as an object's field does.
fn is_field(text: &str) -> bool {
    let key = text.split_once(':').filter(|it| !it.1.starts_with(':')).map_or("", |it| it.0.trim());
    !key.is_empty() && key.trim_matches(QUOTES).chars().all(|it| it.is_alphanumeric() || it == '_')
}

/// Whether a list of rows may start on the line.
pub fn may_start(line: &str, script: &Script) -> bool {
    line.trim_end().ends_with(OPENERS) || first_item(&plain(line), false, script).is_some()
}

/// An open bracket.
struct List {
    place: Place,
    bracket: char,
    items: Vec<Value<'static>>,
    /// The keys in braces, by the index of their values.
    keys: HashMap<usize, Cow<'static, str>>,
    /// The last word, unless an item has come since the last comma.
    word: Option<Value<'static>>,
    has_item: bool,
}

impl List {
    fn new(bracket: char, place: Place) -> Self {
        Self { place, bracket, items: Vec::new(), keys: HashMap::new(), word: None, has_item: false }
    }

    fn add(&mut self, item: Value<'static>) {
        self.items.push(item);
        (self.word, self.has_item) = (None, true);
    }

    fn end_item(&mut self) {
        self.items.extend(self.word.take().filter(|_| !self.has_item));
        self.has_item = false;
    }

    /// There is none for an index, a size, or the arguments of a call such as `.split("")`.
    fn into_value(mut self) -> Option<Value<'static>> {
        self.end_item();
        match &self.items[..] {
            _ if !self.keys.is_empty() => {
                let field = |(at, item)| (self.keys.remove(&at).unwrap_or_default(), item);
                Some(Value::Object(self.items.into_iter().enumerate().map(field).collect()))
            }
            [] | [Value::Bare(..)] => None,
            [Value::Text(text, _)] if self.bracket == '(' && text.is_empty() => None,
            [_] if self.bracket == '(' => self.items.pop(),
            _ => Some(Value::List(self.items)),
        }
    }
}

/// Adds a line to the open lists, of which the first is the text around them. Before the offset `first`, `#` and
/// quotes are prose. It gives `None` at a string that does not end.
fn scan(line: &str, first: usize, mut place: Place, lists: &mut Vec<List>, script: &Script) -> Option<()> {
    let mut rest = line;
    while let Some(letter) = rest.chars().next() {
        let (is_lead, mut length, depth) = (line.len() - rest.len() < first, letter.len_utf8(), lists.len());
        let list = lists.last_mut()?;
        match letter {
            '[' | '{' | '(' if depth > MAX_DEPTH => return None,
            '[' | '{' | '(' => lists.push(List::new(letter, place)),
            ']' | '}' | ')' if depth > 1 => {
                lists.pop()?.into_value().into_iter().for_each(|value| lists[depth - 2].add(value))
            }
            _ if is_lead => {}
            '"' | '\'' | '`' if depth > 1 => {
                let (text, bytes) = string(rest)?;
                (_, length) = (list.add(Value::Text(text.into(), place.right(1))), bytes);
            }
            '/' if rest.starts_with("/*") => length = rest.find("*/").map_or(2, |end| end + 2),
            '#' | '/' | '-' if ["#", "//", "-- "].iter().any(|mark| rest.starts_with(mark)) => break,
            // Statements show that braces hold code, and no list.
            ';' if list.bracket == '{' => list.items.retain(|item| !item.may_be_row(script)),
            ',' | ';' => list.end_item(),
            ':' if list.bracket == '{' && (list.has_item || list.word.is_some()) => {
                list.end_item();
                match list.items.pop()? {
                    Value::Text(key, _) | Value::Bare(key, _) => _ = list.keys.insert(list.items.len(), key),
                    other => list.items.push(other),
                }
            }
            // A row that a program computes.
            _ if list.has_item && (letter == '*' || letter == '+' || rest.starts_with(".repeat(")) => {
                *list.items.last_mut()? = Value::Bare("*".into(), place)
            }
            _ if letter.is_alphanumeric() || letter == '-' || rest.starts_with("...") => {
                let is_end = |it: char| !it.is_alphanumeric() && !"_.:-".contains(it);
                length = rest.find(is_end).unwrap_or(rest.len());
                length = if is_field(&rest[..length]) { rest.find(':')? } else { length };
                let (word, after) = rest.split_at(length);
                let number = Some(word).filter(|word| script.chosen.is_some() && word.parse::<f64>().is_ok());
                match cell_in(word, script).or(number).filter(|_| depth > 1 && !after.starts_with(QUOTES)) {
                    Some(cell) => list.add(Value::Bare(cell.to_owned().into(), place)),
                    None => list.word = Some(Value::Bare(word.to_owned().into(), place)),
                }
            }
            _ => {}
        }
        (place, rest) = (place.right(rest[..length].chars().count()), &rest[length..]);
    }
    Some(())
}

/// Reads the lists that start on the first line. It gives them, or the error for rows whose list never ends,
/// and the bytes of their lines.
pub fn read(
    source: &mut Source<'_>,
    is_json: bool,
    script: &Script,
) -> (Result<Vec<Value<'static>>, Error>, usize) {
    let (mut place, mut bytes, mut is_commented, mut has_long_string) = (source.place, 0, false, false);
    let mut lists = vec![List::new(' ', place)];
    let is_row =
        |list: &List| list.keys.is_empty() && list.items.first().is_some_and(|it| it.may_be_row(script));
    let has_rows = |list: &&List| is_json || is_row(list);
    let open_grid = |lists: &[List]| lists[1..].iter().find(has_rows).map(|list| list.place);
    loop {
        let (mut end, is_in_grid) = (bytes, open_grid(&lists).is_some());
        let line = match source.look_ahead(&mut end) {
            Err(Dry::Pause) if is_in_grid => continue,
            Err(_) => break,
            Ok(line) => plain(&line),
        };
        let object = lists.last().filter(|list| list.bracket == '{').map(|_| 0);
        let mut objects = object.into_iter().chain(line.match_indices('{').map(|(at, _)| at + 1)).take(8);
        let field = objects.find(|&at| is_field(&line[at..]));
        let first = first_item(&line, lists.len() > 1, script).into_iter().chain(field).min();
        let first = first.filter(|_| !is_in_grid);
        let is_bracket = line.trim_end().ends_with(OPENERS) || line.trim_start().starts_with([']', '}', ')']);
        // After a grid that is cut off, a file of one grid a line goes on.
        let is_grid = line.starts_with("{\"")
            || line.starts_with("[[\"")
            || line.starts_with("[\"") && line.find("\",") != Some(3);
        let is_next = is_json && is_grid && line.ends_with([']', '}']);
        if bytes > 0 && if is_in_grid { is_next } else { first.is_none() && !is_bracket } {
            break;
        }
        is_commented |= first.is_some() && line.trim_start().starts_with(['/', '#', '-']);
        let text = line.trim_start_matches(if is_commented { &MARGIN[..] } else { &[' ', '>', '*'] });
        let is_whole =
            scan(&line, first.unwrap_or(line.len() - text.len()), place, &mut lists, script).is_some();
        has_long_string = !is_whole && ["\"\"\"", "'''", "`"].iter().any(|quote| line.contains(quote));
        (bytes, place) = (end, Place { line: place.line + 1, column: 1 });
        // Lists of cells on lines that follow each other are the rows of one board.
        let is_row = lists[0].items.last().is_some_and(|last| last.cells(script).is_some());
        if !is_whole || lists.len() == 1 && !is_row {
            break;
        }
    }
    // A string of several lines shows that this was no JSON.
    if let Some(start) = open_grid(&lists).filter(|_| !has_long_string) {
        let cause = format!("this grid is cut off: its brackets are still open on line {}", place.line - 1);
        return (Err(Error::invalid(cause).or_at(start)), bytes);
    }
    let mut values = Vec::from_iter(lists.into_iter().flat_map(|list| list.items));
    values.retain(|value| matches!(value, Value::List(_) | Value::Object(_)));
    let are_rows = values.len() > 1 && values.iter().all(|value| value.may_be_row(script));
    (Ok(if are_rows { vec![Value::List(values)] } else { values }), bytes)
}
