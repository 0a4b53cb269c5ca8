//! Strict JSON: where a value ends, and its tree, in which each string knows its place.

use std::borrow::Cow;
use std::cell::Cell;

use arrayvec::ArrayVec;
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess};

use super::MAX_DEPTH;
use super::source::{Dry, Source};
use crate::{Error, Level, Place};

/// A value of JSON or of source code.
pub(super) enum Value<'a> {
    Text(Cow<'a, str>, Place),
    /// A number or a word.
    Bare(Cow<'a, str>, Place),
    List(Vec<Value<'a>>),
    Object(Vec<(Cow<'a, str>, Value<'a>)>),
}

/// How far the brackets at the start of the window reach.
pub(super) enum Extent {
    Closed(usize),
    /// A long list of boards, which is read one item at a time.
    Collection,
}

/// Whether a line may start a value. Among a pack's notes it takes more: `[]` and `[3]` are moves and footnotes.
pub(super) fn may_start(line: &[u8], in_pack: bool) -> bool {
    let [open @ (b'[' | b'{'), rest @ ..] = line else { return false };
    match rest.trim_ascii() {
        [b'"' | b'\'', ..] | [b'0'..=b'9' | b'n', .., b'"', b']'] => true,
        [b'[' | b'{', ..] | [] => !in_pack || rest.contains(&b'"'),
        _ => !in_pack && *open == b'[' && rest.iter().all(|byte| b"0123456789[], -nul".contains(byte)),
    }
}

/// There is none if they do not close as JSON's do.
pub(super) fn extent(source: &mut Source<'_>) -> Option<Extent> {
    let (mut at, mut depth, mut in_string, mut last, mut is_collection) = (0, 0, false, b' ', false);
    loop {
        while let Some(&byte) = source.window().get(at) {
            match byte {
                b'\n' if in_string => return None,
                b'\\' if in_string => at += 1,
                b'"' => in_string = !in_string,
                // No row is a list of strings that are longer than a cell.
                _ if in_string => is_collection |= depth == 2 && last != b'"' && b"#.".contains(&byte),
                b'[' | b'{' if depth == MAX_DEPTH => source.fail(Error::too_deep("brackets")),
                b'[' | b'{' if b"]}".contains(&last) => return None,
                b'[' | b'{' => {
                    (depth, is_collection) = (depth + 1, is_collection || depth == 2 || byte == b'{')
                }
                b']' | b'}' if depth == 1 => return Some(Extent::Closed(at + 1)),
                b']' | b'}' => depth -= 1,
                _ => {}
            }
            (at, last) = (at + 1, if byte.is_ascii_whitespace() { last } else { byte });
        }
        if at > 1 << 20 && is_collection && source.window().starts_with(b"[") {
            return Some(Extent::Collection);
        } else if source.fill() == Err(Dry::End) {
            return None;
        }
    }
}

/// `start` is the place of the text's first byte.
pub(super) fn parse(text: &str, start: Place) -> Option<Value<'_>> {
    let mut json = serde_json::Deserializer::from_str(text);
    Seed { text, last: &Cell::new((0, start)) }.deserialize(&mut json).ok()
}

#[derive(Clone, Copy)]
struct Seed<'a, 'l> {
    text: &'a str,
    /// The offset and the place up to which the text is read.
    last: &'l Cell<(usize, Place)>,
}

impl Seed<'_, '_> {
    /// Passes the next string, number or word, and gives the place of its text.
    fn place(self) -> Place {
        let is_mark = |byte: &&u8| b" \t\n,:[]{}".contains(byte);
        let ((from, place), mut is_escaped) = (self.last.get(), false);
        let rest = &self.text.as_bytes()[from..];
        let (gap, rest) = rest.split_at(rest.iter().take_while(is_mark).count());
        let goes_on = |&&byte: &&u8| {
            let is_end = byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            !is_end
        };
        let length = match rest {
            [b'"', text @ ..] => text.iter().take_while(goes_on).count() + 2,
            _ => rest.iter().take_while(|byte| !is_mark(byte)).count(),
        };
        self.last.set((from + gap.len() + length, place.after(gap).after(&rest[..length])));
        place.after(gap).right(usize::from(rest[0] == b'"'))
    }
}

impl<'a> DeserializeSeed<'a> for Seed<'a, '_> {
    type Value = Value<'a>;

    fn deserialize<D: de::Deserializer<'a>>(self, json: D) -> Result<Value<'a>, D::Error> {
        json.deserialize_any(self)
    }
}

macro_rules! visit_scalars {
    ($($method:ident($($value:ident: $type:ty)?) => $kind:ident($text:expr),)*) => {$(
        fn $method<E>(self, $($value: $type)?) -> Result<Value<'a>, E> {
            Ok(Value::$kind($text.into(), self.place()))
        }
    )*};
}

impl<'a> de::Visitor<'a> for Seed<'a, '_> {
    type Value = Value<'a>;

    visit_scalars! {
        visit_unit() => Bare("null"),
        visit_bool(value: bool) => Bare(value.to_string()),
        visit_i64(value: i64) => Bare(value.to_string()),
        visit_u64(value: u64) => Bare(value.to_string()),
        visit_f64(value: f64) => Bare(value.to_string()),
        visit_str(text: &str) => Text(text.to_owned()),
        visit_borrowed_str(text: &'a str) => Text(text),
    }

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("JSON")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Value<'a>, A::Error> {
        let items = std::iter::from_fn(|| list.next_element_seed(self).transpose());
        items.collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Value<'a>, A::Error> {
        let mut fields = Vec::new();
        while let Some((Value::Text(key, _), value)) = object.next_entry_seed(self, self)? {
            fields.push((key, value));
        }
        Ok(Value::Object(fields))
    }
}

/// The fast path for a small grid that is a list of strings and a whole line: its rows, whose letters
/// are not looked at, and the line's length.
#[inline(always)]
pub(super) fn plain_rows<'a>(window: &'a [u8], rows: &mut ArrayVec<&'a [u8], 64>) -> Option<usize> {
    let mut rest = window.strip_prefix(b"[\"")?;
    let width = memchr::memchr(b'"', rest).filter(|width| (2..=64).contains(width))?;
    rows.clear();
    loop {
        let (row, after) = rest.split_at_checked(width)?;
        rows.try_push(row).ok()?;
        rest = match after {
            [b'"', b',', b'"', next @ ..] | [b'"', b',', b' ', b'"', next @ ..] => next,
            [b'"', b']', b'\n', ..] if rows.len() > 1 => return Some(window.len() - after.len() + 3),
            _ => return None,
        };
    }
}

/// The fast path for a grid as the problem spells it, with each cell a string.
pub(super) fn plain_cells(value: &[u8]) -> Option<Level> {
    let rows = str::from_utf8(value).ok()?.strip_prefix("[[")?.strip_suffix("]]")?.split(']');
    let letter =
        |cell: &str| if let [b'"', it, b'"'] = cell.as_bytes().trim_ascii() { Some(*it) } else { None };
    let cells = |row: &str| row.trim_start_matches([',', ' ', '[']).split(',').map(letter).collect();
    let level = Level::from_grid(&rows.map(cells).collect::<Option<Vec<Vec<u8>>>>()?).ok()?;
    Some(level).filter(|level| level.height().min(level.width()) > 1)
}
