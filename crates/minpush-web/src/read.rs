//! Level files.

use minpush::Error;
use minpush::format::{Entry, Reader, Rules};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::{Reply, board, to_js};

/// The levels of a file in any format, up to `most` of them. `letters` names a private alphabet.
#[wasm_bindgen]
pub fn read(bytes: &[u8], letters: &str, most: usize) -> Reply {
    let mut reader = Reader::new(bytes);
    if !letters.is_empty() {
        reader = reader.letters(letters.parse()?);
    }
    let entries = reader.by_ref().take(most).map(|entry| match entry {
        Ok(entry) => describe(&entry),
        Err(error) => json!({ "problem": problem(&error) }),
    });
    let entries = Vec::from_iter(entries);
    Ok(to_js(json!({ "entries": entries, "hasMore": reader.next().is_some(), "notes": reader.notes() })))
}

fn problem(error: &Error) -> Value {
    let place = error.place().map(|place| json!({ "line": place.line, "column": place.column }));
    json!({ "message": error.to_string(), "place": place })
}

fn describe(entry: &Entry) -> Value {
    let level = match &entry.level {
        Ok(level) => level,
        Err(error) => return json!({ "title": entry.title, "problem": problem(error) }),
    };
    if let Err(cause) = board::check_size(level.width(), level.height()) {
        let problem = json!({ "message": format!("line {}: {cause}", entry.line), "place": null });
        return json!({ "title": entry.title, "problem": problem });
    }
    let mut games = entry.games.iter().filter_map(|game| game.moves().ok());
    let saved = games.find_map(|moves| moves.verify(level, Rules::Strict).legal().ok());
    let author = entry.author.iter().map(|author| format!("By {author}"));
    json!({
        "title": entry.title,
        "board": level.to_string(),
        "notes": Vec::from_iter(author.chain(entry.notes.iter().cloned())),
        "saved": saved.map(|saved| saved.played.to_string()),
    })
}
