//! Real files, from a folder `shared` beside the checkout. Without it these tests say so and pass.

use std::fs;
use std::path::PathBuf;

use minpush::format::{Collection, Format, Reader, Rules, Verdict};

use crate::written;

fn shared() -> Option<PathBuf> {
    let path = PathBuf::from("../../../shared");
    let found = path.join("SOURCES.tsv").exists();
    if !found {
        eprintln!("skipped: there is no ../shared");
    }
    found.then_some(path)
}

/// Each file's name, its stated number of boards, and its bytes.
fn files() -> Vec<(String, usize, Vec<u8>)> {
    let Some(root) = shared() else { return Vec::new() };
    let sources = fs::read_to_string(root.join("SOURCES.tsv")).unwrap();
    let rows = sources.lines().map(|line| Vec::from_iter(line.split('\t')));
    rows.filter(|row| row[0].starts_with("formats/") || row[0].starts_with("levels/"))
        .map(|row| {
            (
                row[0].split_once('/').unwrap().1.to_owned(),
                row[1].parse().unwrap(),
                fs::read(root.join(row[0])).unwrap(),
            )
        })
        .collect()
}

#[test]
fn every_file_gives_its_boards_or_names_the_cause() {
    for (name, count, bytes) in files() {
        let pack = Collection::read(&bytes).unwrap();
        let errors = Vec::from_iter(pack.entries.iter().filter_map(|entry| entry.level.as_ref().err()));
        let (invalid, causes, letters): (_, &[_], _) = match &name[..] {
            "jsoko_parsing_rle.sok" => (1, &["1 box and 0 goals"], None),
            "mixed_variants_jumps.sok" => (7, &["Hexoban", "Trioban", "two players"], None),
            "json_cell_letters.json" => (count, &["--letters"], Some("WEGB*S+")),
            "nonstandard_B_box.txt" => (count, &["--letters"], Some("#-.BX&+")),
            "nonstandard_X_wall.txt" => (count, &["--letters"], Some("X .*&@+")),
            _ => (0, &[], None),
        };
        assert_eq!((pack.entries.len(), errors.len()), (count, invalid), "{name}: {errors:?}");
        assert!(
            errors.iter().all(|error| causes.iter().any(|cause| error.to_string().contains(cause))),
            "{errors:?}"
        );
        if let Some(letters) = letters {
            let named = Reader::new(&bytes[..]).letters(letters.parse().unwrap()).into_collection().unwrap();
            assert_eq!(named.entries.iter().filter(|entry| entry.level.is_ok()).count(), count, "{name}");
        }
    }
}

#[test]
fn numbered_packs_have_their_numbers_as_titles() {
    for (name, _, bytes) in files() {
        let title: fn(u64) -> String = match &name[..] {
            "XSokoban.xsb" => |number| format!("screen.{number:02}"),
            "BoxWorld.xsb" => |number| format!("Boxworld {number}"),
            "level_n_quoted_titles.txt" => |number| format!("MICROCOSMOS {number:02}"),
            "quoted_titles_latin1.txt" => |number| format!("NABOKOSMOS {number:02}"),
            "sokobano_utf8_bom.sok" => |number| format!("SE {}", 1800 + number),
            "level_n_no_extension" | "jsoko_dash_floor_sokevo.sok" => |number| format!("Level {number}"),
            _ if name.starts_with("Boxoban") => |number| (number - 1).to_string(),
            _ if ["Microban", "Sasquatch", "number_after", "semicolon", "json_rows"]
                .iter()
                .any(|start| name.starts_with(start)) =>
            {
                |number| number.to_string()
            }
            _ => continue,
        };
        for entry in Collection::read(&bytes).unwrap().entries {
            let (found, expected) = (entry.title.unwrap_or_default(), title(entry.number));
            assert!(
                found == expected || found.replace('\'', "").starts_with(&format!("{expected} ")),
                "{name}: {found} for {expected}"
            );
        }
    }
}

#[test]
fn sok_keeps_all_of_every_file() {
    for (name, _, bytes) in files().into_iter().filter(|(name, ..)| name != "json_cell_letters.json") {
        let pack = Collection::read(&bytes).unwrap();
        let text = written(&pack, Format::Sok);
        let again = Collection::read(text.as_bytes()).unwrap();
        assert_eq!(again.entries.len(), pack.entries.len(), "{name}");
        let words = |notes: &[String]| notes.concat().replace([';', ' '], "");
        assert_eq!(words(&again.notes), words(&pack.notes), "{name}");
        for (found, entry) in again.entries.iter().zip(&pack.entries) {
            assert_eq!(found.level.as_ref().ok(), entry.level.as_ref().ok(), "{name}");
            assert!(entry.title.is_none() || found.title == entry.title, "{name}: {found:?}");
            assert_eq!((&found.author, words(&found.notes)), (&entry.author, words(&entry.notes)), "{name}");
            assert_eq!(found.games, entry.games, "{name}");
        }
        assert_eq!(written(&again, Format::Sok), text, "{name}");
    }
}

#[test]
fn stored_solutions_solve_their_levels() {
    for (name, _, bytes) in
        files().into_iter().filter(|(name, ..)| name.starts_with("yasc") || name.contains("email"))
    {
        let pack = Collection::read(&bytes).unwrap();
        assert!(pack.entries[0].games.len() >= 2, "{name}");
        for entry in pack.entries {
            for game in entry.games.iter().filter(|game| !game.is_snapshot()) {
                let verdict =
                    game.moves().unwrap().verify(entry.level.as_ref().unwrap(), Rules::Strict).verdict;
                assert_eq!(verdict, Verdict::Solved, "{name}: level {}: {:?}", entry.number, game.title);
            }
        }
    }
}

#[test]
fn an_update_keeps_every_byte_of_every_file() {
    use crate::editing::{is_subsequence, updated};
    for (name, _, bytes) in
        files().into_iter().filter(|(name, ..)| shared().unwrap().join("formats").join(name).exists())
    {
        match updated(&bytes, minpush::Objective::Any, 200) {
            Ok(new) => assert!(
                is_subsequence(&bytes, &new)
                    && (new != bytes || name.contains("non") || name.contains("cell")),
                "{name}"
            ),
            Err(error) => {
                assert!([".slc", ".json", ".gz"].iter().any(|end| name.ends_with(end)), "{name}: {error}")
            }
        }
    }
}
