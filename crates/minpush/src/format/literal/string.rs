//! Quoted strings.

use std::borrow::Cow;

use memchr::{memchr2, memchr3};

use crate::format::source::Source;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Quote {
    Plain(u8),
    /// `\"`, in a literal that is itself inside a string.
    Escaped,
    /// What blogs and word processors make of quotes.
    Curly,
}

/// A string at the start of the window.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// In bytes, with the quotes.
    pub length: usize,
    quote: usize,
    pub escaped: bool,
}

fn is_curly(source: &mut Source<'_>, offset: usize) -> bool {
    source.byte(offset + 1) == Some(0x80)
        && matches!(source.byte(offset + 2), Some(0x98 | 0x99 | 0x9c | 0x9d))
}

impl Quote {
    /// The quote at the start of a window that is not empty.
    #[inline]
    pub fn at(source: &mut Source<'_>) -> Option<Self> {
        let first = source.window()[0];
        match first {
            quote @ (b'"' | b'\'') => Some(Self::Plain(quote)),
            b'\\' if source.byte(1) == Some(b'"') => Some(Self::Escaped),
            0xe2 if is_curly(source, 0) => Some(Self::Curly),
            _ => None,
        }
    }

    pub fn is_double(self) -> bool {
        self == Self::Plain(b'"')
    }

    /// In bytes.
    pub fn width(self) -> usize {
        match self {
            Self::Plain(_) => 1,
            Self::Escaped => 2,
            Self::Curly => 3,
        }
    }

    pub fn columns(self) -> u64 {
        1 + u64::from(self == Self::Escaped)
    }

    /// The string that this quote opens, unless its line ends first.
    pub fn span(self, source: &mut Source<'_>) -> Option<Span> {
        let (mut offset, mut escaped) = (self.width(), false);
        loop {
            offset = source.find(offset, usize::MAX, |bytes| match self {
                Self::Plain(quote) => memchr3(quote, b'\\', b'\n', bytes),
                Self::Escaped => memchr2(b'\\', b'\n', bytes),
                Self::Curly => memchr2(0xe2, b'\n', bytes),
            });
            match (source.byte(offset).filter(|&byte| byte != b'\n')?, self) {
                (b'\\', Self::Plain(_)) => {
                    source.byte(offset + 1).filter(|&byte| byte != b'\n')?;
                    (offset, escaped) = (offset + 2, true);
                }
                (_, Self::Escaped) if source.byte(offset + 1) != Some(b'"') => offset += 1,
                (_, Self::Curly) if !is_curly(source, offset) => offset += 1,
                _ => return Some(Span { length: offset + self.width(), quote: self.width(), escaped }),
            }
        }
    }
}

impl Span {
    pub fn text<'b>(self, source: &'b Source<'_>) -> Cow<'b, str> {
        let text = source.text(&source.window()[self.quote..self.length - self.quote]);
        if self.escaped { Cow::Owned(unescape(&text)) } else { text }
    }

    pub fn columns(self, source: &Source<'_>) -> usize {
        let bytes = &source.window()[..self.length];
        if bytes.is_ascii() { bytes.len() } else { source.text(bytes).chars().count() }
    }
}

fn unescape(text: &str) -> String {
    let (mut units, mut rest) = (Vec::new(), text);
    while let Some((before, after)) = rest.split_once('\\') {
        units.extend(before.encode_utf16());
        let code = after.strip_prefix('u').and_then(|hex| u16::from_str_radix(hex.get(..4)?, 16).ok());
        let (unit, length) = match (code, after.as_bytes().first()) {
            (Some(code), _) => (Some(code), 5),
            (_, Some(b'n')) => (Some(b'\n'.into()), 1),
            (_, Some(b't')) => (Some(b'\t'.into()), 1),
            (_, Some(b'r')) => (None, 1),
            (_, Some(b'\\')) => (Some(b'\\'.into()), 1),
            _ => (None, 0),
        };
        units.extend(unit);
        rest = &after[length..];
    }
    units.extend(rest.encode_utf16());
    String::from_utf16_lossy(&units)
}
