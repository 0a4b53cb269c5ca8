//! Text as it is meant to be seen: without control characters, colours or the escapes of HTML.

use std::borrow::Cow;

/// Takes away what shows as nothing, and turns every kind of space into the plain one.
pub(super) fn visible(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
        return text;
    }
    let text = without_colours(text);
    let shown = text.chars().filter_map(|letter| match letter {
        '\t' => Some(letter),
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\0' | '\x0c'
        | '\x1a' => None,
        _ if letter.is_whitespace() => Some(' '),
        // Control and direction characters could rewrite a terminal.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => Some(char::REPLACEMENT_CHARACTER),
        _ if letter.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(letter),
    });
    Cow::Owned(shown.collect())
}

/// Text copied from a terminal keeps its colour codes.
fn without_colours(text: Cow<'_, str>) -> Cow<'_, str> {
    if !text.contains("\x1b[") {
        return text;
    }
    let is_parameter = |letter: char| letter.is_ascii_digit() || letter == ';';
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.trim_start_matches(is_parameter).strip_prefix('m').unwrap_or(piece));
    Cow::Owned(first.into_iter().chain(rest).collect())
}

/// Text for a title: one line, with nothing that a terminal would obey.
pub(super) fn one_line(text: &str) -> Option<String> {
    let text = visible(text.into());
    let text = text.trim();
    (!text.is_empty()).then(|| text.chars().map(|letter| if letter == '\t' { ' ' } else { letter }).collect())
}

/// The text with its HTML entities resolved. Scrapers often escape twice.
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    #[cfg(feature = "xml")]
    if let Ok(Cow::Owned(once)) = unescape(text) {
        return unescape(&once).map(String::from).unwrap_or(once).into();
    }
    text.into()
}

#[cfg(feature = "xml")]
pub(super) fn unescape(text: &str) -> Result<Cow<'_, str>, quick_xml::escape::EscapeError> {
    quick_xml::escape::unescape_with(text, |name| match name {
        "nbsp" => Some(" "),
        "ldquo" | "rdquo" => Some("\""),
        "lsquo" | "rsquo" => Some("'"),
        _ => quick_xml::escape::resolve_xml_entity(name),
    })
}
