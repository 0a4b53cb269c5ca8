//! Run lengths, for boards and moves alike: `3#` is `###`, and `2(3(#-)#)` nests.

use super::MAX_DEPTH;
use crate::Error;

/// The expanded text, unless that passes `limit` bytes. The `unit` names them in the error.
pub(crate) fn expand(text: &str, limit: usize, unit: &str) -> Result<String, Error> {
    let (mut expanded, mut groups, mut count) = (String::new(), Vec::new(), None::<usize>);
    for letter in text.chars() {
        if let Some(digit) = letter.to_digit(10) {
            count = Some(count.unwrap_or(0).saturating_mul(10).saturating_add(digit as usize));
            continue;
        }
        let mut run = (expanded.len(), count.unwrap_or(1));
        match letter {
            _ if count == Some(0) => return Err(Error::invalid("a run length is 0")),
            '(' if groups.len() == MAX_DEPTH => return Err(Error::too_deep("groups")),
            '(' => groups.push(run),
            ')' if count.is_some() => break,
            ')' => run = groups.pop().ok_or_else(|| Error::invalid("a `)` has no `(`"))?,
            _ => expanded.push(letter),
        }
        let (start, end) = (run.0, (expanded.len() - run.0).saturating_mul(run.1).saturating_add(run.0));
        if end > limit {
            return Err(Error::too_large(format!("the run lengths are past the limit of {limit} {unit}")));
        }
        while expanded.len() < end {
            expanded.extend_from_within(start..start + (end - expanded.len()).min(expanded.len() - start));
        }
        count = None;
    }
    match count {
        Some(_) => Err(Error::invalid("a run length has nothing after it to repeat")),
        None if !groups.is_empty() => Err(Error::invalid("a `(` is not closed")),
        None => Ok(expanded),
    }
}

/// ASCII text with its runs of three or more counted.
pub(super) fn compress(text: &str) -> String {
    let spell = |run: &[u8]| match run.len() {
        length @ ..=2 => char::from(run[0]).to_string().repeat(length),
        length => format!("{length}{}", char::from(run[0])),
    };
    text.as_bytes().chunk_by(|one, other| one == other).map(spell).collect()
}
