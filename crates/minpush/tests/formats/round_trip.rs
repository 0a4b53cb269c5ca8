use minpush::format::{Collection, Entry, Format, Reader, SavedGame, Writer};
use minpush::{Level, Tile};
use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{reach, written};

/// Any level, with or without a wall around it.
pub fn level() -> impl Strategy<Value = Level> {
    let size = prop_oneof![4 => (1..8usize, 1..8usize), 1 => Just((8, 8))];
    (size, any::<bool>(), 0.0..0.7, prop_oneof![Just(1), 1..5usize])
        .prop_flat_map(|((width, height), walled, walls, boxes)| {
            let shuffled = || Just(Vec::from_iter(0..width * height)).prop_shuffle();
            (
                Just((width, walled, boxes)),
                vec(prop::bool::weighted(walls), width * height),
                shuffled(),
                shuffled(),
            )
        })
        .prop_filter_map("too small", |((width, walled, boxes), walls, pieces, goals)| {
            let mut tiles =
                Vec::from_iter(walls.iter().map(|&wall| if wall { Tile::Wall } else { Tile::Floor }));
            goals.iter().take(boxes).for_each(|&cell| tiles[cell] = Tile::Goal);
            for (index, &cell) in pieces.get(..=boxes)?.iter().enumerate() {
                let choices = [[Tile::Player, Tile::PlayerOnGoal], [Tile::Box, Tile::BoxOnGoal]];
                tiles[cell] = choices[index.min(1)][usize::from(tiles[cell] == Tile::Goal)];
            }
            if walled {
                let edge = vec![Tile::Wall; width + 2];
                let rows = tiles.chunks(width).flat_map(|row| [&edge[..1], row, &edge[..1]].concat());
                tiles = [edge.clone(), rows.collect(), edge].concat();
            }
            Level::from_tiles(width + 2 * usize::from(walled), &tiles).ok()
        })
}

/// Text that is often close to a board, moves, a key or markup.
fn text() -> impl Strategy<Value = String> {
    let pieces = vec![
        "#",
        "@$.",
        " ",
        "1",
        "Level 2",
        "Dull",
        "'",
        "\"",
        "[",
        "]",
        ";",
        "::",
        ">",
        "<a>",
        "&",
        "\\",
        "é",
        "word",
        "|",
        "-",
        "*",
        "SBT",
        "Date:",
        "//",
        "(",
        "{",
        "```",
        "[\"SBT\"]",
        "word [- - -",
        "-;-",
        "=`#.",
        ": ",
        "&#35;",
        "\\n",
    ];
    vec(prop::sample::select(pieces), 1..5)
        .prop_map(|pieces| pieces.concat().trim().to_owned())
        .prop_filter("blank", |text| !text.is_empty())
}

fn notes() -> impl Strategy<Value = Vec<String>> {
    vec(prop_oneof!["Comment: [a-z]{1,9}", "Some [a-z]{3,9}", "; [a-z]{3,9}"], 0..3)
}

fn game() -> impl Strategy<Value = SavedGame> {
    ("Game [0-9]{1,2}", r"(\[\])?([1-9]?[lurdLURD]|2\(lr\)){1,150}\*?", notes()).prop_map(
        |(title, lurd, notes)| {
            let mut game = SavedGame::default();
            (game.title, game.lurd, game.notes) = (Some(title), lurd, notes);
            game
        },
    )
}

fn pack() -> impl Strategy<Value = Collection> {
    let entry = (level(), text(), option::of(text()), notes(), vec(game(), 0..3)).prop_map(
        |(level, title, author, notes, games)| {
            let mut entry = Entry::new(level);
            (entry.title, entry.author, entry.notes, entry.games) = (Some(title), author, notes, games);
            entry
        },
    );
    (notes(), vec(entry, 1..4)).prop_map(|(notes, entries)| {
        let mut pack = Collection::default();
        (pack.notes, pack.entries) = (notes, entries);
        pack
    })
}

/// Whether a level is the one that was written, but for a wall that the format adds where it is open.
fn is_same(found: &Entry, entry: &Entry, format: Format) -> bool {
    let (Ok(found), Ok(level)) = (&found.level, &entry.level) else { return false };
    if ![Format::Xsb, Format::Sok, Format::Rle, Format::Slc, Format::Boxoban].contains(&format) {
        return found == level;
    }
    let is_open = |level: &Level| {
        let (player, size) = (level.player(), [level.height(), level.width()].map(|side| side as i64 - 1));
        let is_edge = |start: u32, offset: i64, last| [0, last].contains(&(i64::from(start) + offset));
        reach(level, &[Tile::Wall, Tile::BoxOnGoal])
            .into_keys()
            .any(|(down, right)| is_edge(player.row, down, size[0]) || is_edge(player.column, right, size[1]))
    };
    !is_open(found)
        && reach(found, &[Tile::Wall]) == reach(level, &[Tile::Wall])
        && found.boxes().len() == level.boxes().len()
        && (is_open(level) || found == level)
}

fn are_same(found: &Collection, pack: &Collection, format: Format) -> bool {
    found.entries.len() == pack.entries.len()
        && found.entries.iter().zip(&pack.entries).all(|(found, entry)| is_same(found, entry, format))
}

pub fn config() -> ProptestConfig {
    let (rng_seed, max_global_rejects) = (RngSeed::Fixed(1), 1 << 20);
    ProptestConfig {
        cases: 3000,
        rng_seed,
        max_global_rejects,
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn levels_read_back_from_every_format(all in vec(level(), 1..4)) {
        for &format in Format::ALL {
            let mut pack = Collection::default();
            pack.entries.extend(all.iter().filter(|level| format.write(level).is_ok()).cloned().map(Entry::new));
            if pack.entries.is_empty() {
                continue;
            }
            let text = written(&pack, format);
            let named = Reader::new(text.as_bytes()).format(format).into_collection().unwrap_or_default();
            // JSON rows may be in any alphabet, so only detection reads them.
            prop_assert!(format == Format::Json || are_same(&named, &pack, format), "--from {}\n{}", format, text);

            // Detection finds the same, or says that it cannot tell.
            let detected = Collection::read(text.as_bytes()).unwrap_or_default();
            prop_assert_eq!(detected.entries.len(), pack.entries.len(), "{}\n{}", format, text);
            for (found, entry) in detected.entries.iter().zip(&pack.entries) {
                let ambiguous = found.level.as_ref().is_err_and(|error| error.remedies() == [minpush::Remedy::NameFormat]);
                prop_assert!(ambiguous || is_same(found, entry, format), "{}\n{}\n{:?}", format, text, found.level);
            }
        }
    }

    #[test]
    fn a_level_parses_from_its_display(level in level()) {
        let text = level.to_string();
        prop_assert_eq!(Reader::new(text.as_bytes()).format(Format::Xsb).into_level(), Ok(level));
    }

    #[test]
    fn each_format_keeps_all_that_it_does_not_report(pack in pack()) {
        for format in [Format::Sok, Format::Rle, Format::Xsb, Format::Slc, Format::Json] {
            let text = written(&pack, format);
            let read = Reader::new(text.as_bytes()).letters("#-.$*@+".parse()?).into_collection().unwrap_or_default();
            prop_assert!(are_same(&read, &pack, format), "{}", text);
            let has_notes = !matches!(format, Format::Slc | Format::Json);
            prop_assert!(format == Format::Json || read.notes == pack.notes, "{:?}\n{}", read.notes, text);
            for (found, entry) in read.entries.iter().zip(&pack.entries) {
                prop_assert_eq!((&found.title, &found.author), (&entry.title, &entry.author), "{}", text);
                prop_assert!(!has_notes || found.notes == entry.notes, "{:?}\n{}", found.notes, text);
                prop_assert!(!has_notes || format == Format::Xsb || found.games == entry.games, "{:?}\n{}", found.games, text);
            }
        }
    }

    #[test]
    fn no_note_changes_the_levels(mut pack in pack(), notes in vec(text(), 1..4)) {
        pack.notes.clone_from(&notes);
        pack.entries[0].notes = notes;
        let text = written(&pack, Format::Sok);
        let reader = || Reader::new(text.as_bytes());
        for reader in [reader(), reader().letters("#-.$*@+".parse().unwrap())] {
            prop_assert_eq!(reader.into_collection().unwrap_or_default().entries.len(), pack.entries.len(), "{}", text);
        }
    }
}

#[test]
fn what_a_format_cannot_keep_is_reported() {
    let pack = Collection::read(b"Set: A\n\nOne\n#####\n#@$.#\n#####\nAuthor: Me\n\nSolution\nR").unwrap();
    for (format, expected) in [
        (Format::Sok, ""),
        (Format::Xsb, "solutions"),
        (Format::Slc, "solutions"),
        (Format::Json, "notes"),
        (Format::Leetcode, "titles authors notes solutions"),
    ] {
        let (mut writer, mut text) = (Writer::new(format), String::new());
        writer.notes(&pack.notes, &mut text);
        writer.entry(&pack.entries[0], &mut text).unwrap();
        assert_eq!(
            Vec::from_iter(writer.finish(&mut text).iter().map(ToString::to_string)).join(" "),
            expected
        );
    }
    let ten = |row: &str| format!("10#|{row}|7(#8-#|)10#");
    assert!(Format::Boxoban.write(&ten("#@$.5-#").parse().unwrap()).is_ok());
    for (format, level, cause) in [
        (Format::Boxoban, "#@$.#", "only 10x10"),
        (Format::Boxoban, &ten("#@$.6-"), "is 11x10 with its wall"),
        (Format::Boxoban, &ten("#@$.*4-#"), "no letter for a box on its goal"),
        (Format::Boxoban, &ten("#+$6-#"), "no letter for a player on a goal"),
        (Format::Grid, "#@$$..#", "only one box"),
        (Format::Leetcode, "#+$ #", "no letter for a player on a goal"),
    ] {
        let error = format.write(&level.parse().unwrap()).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn an_open_level_gets_a_wall_on_its_open_sides() {
    for (level, walled) in [("SBT", "#####\n#@$.#\n#####"), ("####\n#@$.\n####", "#####\n#@$.#\n#####")] {
        assert_eq!(Format::Xsb.write(&level.parse().unwrap()).unwrap(), walled);
    }
}

/// What SokobanLev.xsd requires.
#[test]
fn slc_has_all_that_its_schema_requires() {
    for notes in ["", "Title: A\nAuthor: B\nUrl: C\nEmail: D\nSome words\n\n"] {
        let text = written(&Collection::read(format!("{notes}; 1\nSBT").as_bytes()).unwrap(), Format::Slc);
        let document = roxmltree::Document::parse(&text).unwrap();
        let parts = Vec::from_iter(document.root_element().children().filter(|node| node.is_element()));
        let names = Vec::from_iter(parts.iter().map(|node| node.tag_name().name())).join(" ");
        let optional = if notes.is_empty() { "" } else { " Email Url" };
        assert_eq!(names, format!("Title Description{optional} LevelCollection"));
        let collection = parts.last().unwrap();
        assert!(
            collection.has_attribute("Copyright")
                && collection.first_element_child().unwrap().has_attribute("Id")
        );
    }
}

#[test]
fn no_note_is_left_where_a_title_could_stand() {
    let pack =
        Collection::read(b"#####\n#@$.#\n#####\n\nSolution\nR\n\nSolver: me\n\n#####\n#.$@#\n#####").unwrap();
    assert_eq!(pack.entries[1].title, None);
    assert!(written(&pack, Format::Sok).ends_with("Solver: me\n\n2\n\n#####\n#.$@#\n#####\n"));
}
