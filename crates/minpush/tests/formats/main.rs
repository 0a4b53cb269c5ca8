//! The readers, the writers and the action spellings, through the public API.
#![cfg(all(feature = "gzip", feature = "xml"))]

mod actions;
mod editing;
mod encodings;
mod fragments;
mod letters;
mod limits;
mod literals;
mod packs;
mod round_trip;
mod shared;

use std::collections::BTreeMap;

use minpush::format::{Collection, Entry, Format, Reader, Writer};
use minpush::{Cell, Level, Tile};

const CORRIDOR: &str = "#####\n#@$.#\n#####";
/// Its rows differ in indentation, so a lost or added space shows.
const ROOM: &str = "  ####\n###  #\n#@$ .#\n######";

fn entries(text: impl AsRef<[u8]>) -> Vec<Entry> {
    let text = text.as_ref();
    Collection::read(text)
        .unwrap_or_else(|error| panic!("{error}\n{}", String::from_utf8_lossy(text)))
        .entries
}

/// Each board, or its error, and then any error of the whole file.
fn outcomes(reader: Reader<'_>) -> Vec<String> {
    let shown = |entry: Result<Entry, _>| match entry.and_then(|entry| entry.level) {
        Ok(level) => Vec::from_iter(level.to_string().lines().map(str::trim_end)).join("\n"),
        Err(error) => error.to_string(),
    };
    reader.map(shown).collect()
}

fn boards(text: impl AsRef<[u8]>) -> Vec<String> {
    outcomes(Reader::new(text.as_ref()))
}

/// Checks each board, or the start of its error.
#[track_caller]
fn assert_reads(text: impl AsRef<[u8]>, expected: &[&str]) {
    let (found, text) = (boards(&text), String::from_utf8_lossy(text.as_ref()));
    let matches = |(found, expected): (&String, &&str)| {
        found == expected || expected.contains(char::is_lowercase) && found.starts_with(expected)
    };
    let same = found.len() == expected.len() && found.iter().zip(expected).all(matches);
    assert!(same, "{text:.2000}\nread as  {found:?}\nexpected {expected:?}");
}

fn titles(text: impl AsRef<[u8]>) -> Vec<String> {
    entries(text).into_iter().map(|entry| entry.title.unwrap_or_default()).collect()
}

fn written(pack: &Collection, format: Format) -> String {
    let (mut writer, mut text) = (Writer::new(format), String::new());
    writer.notes(&pack.notes, &mut text);
    pack.entries.iter().for_each(|entry| writer.entry(entry, &mut text).unwrap());
    writer.finish(&mut text);
    text
}

/// What each cell holds that these tiles do not keep from the player, by its offset from the player.
fn reach(level: &Level, walls: &[Tile]) -> BTreeMap<(i64, i64), Tile> {
    let (mut found, mut queue, player) = (BTreeMap::new(), vec![(0, 0)], level.player());
    while let Some((down, right)) = queue.pop() {
        let tile = level.tile(Cell::new(
            (i64::from(player.row) + down) as u32,
            (i64::from(player.column) + right) as u32,
        ));
        if !walls.contains(&tile) && found.insert((down, right), tile).is_none() {
            queue.extend([(down - 1, right), (down + 1, right), (down, right - 1), (down, right + 1)]);
        }
    }
    found
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    std::io::Write::write_all(&mut encoder, bytes).unwrap();
    encoder.finish().unwrap()
}
