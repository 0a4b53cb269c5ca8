//! Run lengths, for boards and moves alike: `3#` is `###`, and `2(3(#-)#)` nests.

use std::fmt::Write;

use super::MAX_DEPTH;
use crate::Error;

/// The length of the expanded text, which is found without expanding it. It saturates.
pub(super) fn measure(text: &str) -> Result<usize, Error> {
    let mut groups = Vec::new();
    let (mut length, mut count) = (0usize, None::<usize>);
    for letter in text.chars() {
        match letter {
            '0'..='9' => count = Some(with_digit(count, letter)),
            '(' if groups.len() == MAX_DEPTH => {
                return Err(Error::too_large(format!("groups nest past the limit of {MAX_DEPTH}")));
            }
            _ if count == Some(0) => return Err(Error::invalid("a run length is 0")),
            '(' => groups.push((std::mem::take(&mut length), count.take().unwrap_or(1))),
            ')' if count.is_some() => break,
            ')' => {
                let (before, times) = groups.pop().ok_or_else(|| Error::invalid("a `)` has no `(`"))?;
                length = before.saturating_add(length.saturating_mul(times));
            }
            _ => length = length.saturating_add(count.take().unwrap_or(1).saturating_mul(letter.len_utf8())),
        }
    }
    match count {
        Some(_) => Err(Error::invalid("a run length has nothing after it to repeat")),
        None if !groups.is_empty() => Err(Error::invalid("a `(` is not closed")),
        None => Ok(length),
    }
}

/// Expands text that [`measure`] has accepted.
pub(super) fn expand(text: &str) -> String {
    let (mut expanded, mut groups, mut count) = (String::new(), Vec::new(), None);
    for letter in text.chars() {
        let (start, times) = match letter {
            '0'..='9' => {
                count = Some(with_digit(count, letter));
                continue;
            }
            '(' => {
                groups.push((expanded.len(), count.take().unwrap_or(1)));
                continue;
            }
            ')' => groups.pop().unwrap_or((expanded.len(), 1)),
            _ => {
                expanded.push(letter);
                (expanded.len() - letter.len_utf8(), count.take().unwrap_or(1))
            }
        };
        let end = start + (expanded.len() - start) * times;
        while expanded.len() < end {
            let copied = (end - expanded.len()).min(expanded.len() - start);
            expanded.extend_from_within(start..start + copied);
        }
    }
    expanded
}

fn with_digit(count: Option<usize>, digit: char) -> usize {
    count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize - '0' as usize)
}

/// Appends ASCII text with its runs of three or more counted.
pub(super) fn compress(text: &str, out: &mut String) {
    for run in text.as_bytes().chunk_by(|a, b| a == b) {
        if run.len() > 2 {
            let _ = write!(out, "{}{}", run.len(), char::from(run[0]));
        } else {
            out.extend(run.iter().copied().map(char::from));
        }
    }
}
