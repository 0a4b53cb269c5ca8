//! SOK and CSV, and the library's comparisons of games and levels.

use std::collections::HashMap;

use minpush::Objective;
use minpush::format::{Entry, Format, Reader, Rules, SavedGame, Writer};
use minpush::pack::{self, Duplicates};
use wasm_bindgen::prelude::*;

use crate::{Failure, board};

/// The file's own notes.
#[wasm_bindgen(js_name = writeNotes)]
pub fn write_notes(notes: Vec<String>) -> String {
    let mut text = String::new();
    Writer::new(Format::Sok).notes(&notes, &mut text);
    text
}

/// A level. `games` holds titles and moves in turn.
#[wasm_bindgen(js_name = writeLevel)]
pub fn write_level(
    board: &str,
    title: String,
    author: Option<String>,
    notes: Vec<String>,
    games: Vec<String>,
) -> Result<String, Failure> {
    let mut entry = Entry::new(board::level(board)?);
    (entry.title, entry.author, entry.notes) = (Some(title), author, notes);
    for pair in games.chunks_exact(2) {
        let mut game = SavedGame::default();
        (game.title, game.lurd) = (Some(pair[0].clone()), pair[1].clone());
        entry.games.push(game);
    }
    let mut text = String::new();
    Writer::new(Format::Sok).entry(&entry, &mut text)?;
    Ok(text)
}

/// A SOK file with those of these games that it lacks. `games` holds boards, titles and moves in turn.
#[wasm_bindgen(js_name = addGames)]
pub fn add_games(source: &str, games: Vec<String>) -> Result<String, Failure> {
    let mut by_board = HashMap::<_, Vec<_>>::new();
    for [board, title, moves] in games.as_chunks().0 {
        let mut game = SavedGame::default();
        (game.title, game.lurd) = (Some(title.clone()), moves.clone());
        by_board.entry(board::level(board)?.key(Objective::Moves)).or_default().push(game);
    }
    let add = |entry: &mut Entry| {
        let Ok(level) = entry.level.clone() else { return };
        let played =
            |game: &SavedGame| Some(game.moves().ok()?.verify(&level, Rules::Strict).legal().ok()?.played);
        let known = Vec::from_iter(entry.games.iter().filter_map(played));
        let offered = by_board.get(&level.key(Objective::Moves)).into_iter().flatten();
        entry
            .games
            .extend(offered.filter(|game| played(game).is_some_and(|it| !known.contains(&it))).cloned());
    };
    let (bytes, mut edited) = (source.as_bytes(), Vec::new());
    pack::edit(bytes, Reader::new(bytes), &mut edited, add)?;
    String::from_utf8(edited).map_err(Failure::new)
}

/// A line of CSV.
#[wasm_bindgen]
pub fn csv(fields: Vec<String>) -> String {
    minpush::report::csv(fields, false)
}

/// Negative if the first game is the better one by this objective, and 0 if they are equally good.
#[wasm_bindgen(js_name = compareGames)]
pub fn compare_games(objective: &str, first: &str, second: &str) -> Result<i8, Failure> {
    let objective: Objective = objective.parse()?;
    Ok(objective.rank(first).cmp(&objective.rank(second)) as i8)
}

/// For each key, the number of the first level that has it if that came earlier, and else 0.
#[wasm_bindgen]
pub fn duplicates(keys: Vec<String>) -> Vec<u32> {
    let mut firsts = Duplicates::default();
    let first = |(key, number): (&String, u32)| firsts.first(key, number).filter(|_| !key.is_empty());
    keys.iter().zip(1..).map(first).map(Option::unwrap_or_default).collect()
}
