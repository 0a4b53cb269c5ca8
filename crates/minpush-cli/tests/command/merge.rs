//! `merge`, and the keys that it goes by.

use minpush::format::Collection;
use minpush::{Level, Objective};

use crate::{BROKEN, CORNER, FROZEN, run};

/// `CORNER` turned a quarter, with a decoration, and with the player a step away.
const TURNED: &str = "####  *\n# .#\n# $#\n#  #\n#@ #\n####\n";

#[test]
fn keys_never_change() {
    let level: Level = CORNER.parse().unwrap();
    assert_eq!(
        [Objective::Pushes, Objective::Moves].map(|objective| level.key(objective)),
        ["90f36786862630d1f5e1d4690c0dd5b4", "e1fe03324e8230a30226a0e91f90eaf9"]
    );
}

#[test]
fn copies_join_the_first_with_their_best_solutions_turned_to_fit() {
    let packs = format!(
        "{CORNER}Solution\ndrrrulL\n\n{FROZEN}; Turned\n{TURNED}\nSolution\nruU\n\nOptimality: the fewest moves\n\n{BROKEN}"
    );
    let merged = run("merge", packs);
    assert!(merged.status == 2 && merged.err.contains("level 4"));
    let entries = Collection::read(merged.out.as_bytes()).unwrap().entries;
    assert_eq!(
        Vec::from_iter(entries.iter().map(|entry| entry.title.as_deref().unwrap())),
        ["Corner", "Frozen", "Broken"]
    );
    let games = Vec::from_iter(entries[0].games.iter().map(|game| (game.lurd.as_str(), game.notes.len())));
    assert_eq!(games, [("drrrulL", 0), ("drruL", 1)]);
    assert_eq!(entries[0].games[1].notes, ["Note: from another start, Optimality: the fewest moves"]);
    assert_eq!(entries[0].notes, ["Note: also titled Turned"]);
    assert!(merged.err.contains("level 3 is joined to standard input: level 1"), "{}", merged.err);
}

#[test]
fn solutions_fit_every_turn_of_a_level() {
    let pack = run("generate --size 8x7 --boxes 2 --pushes 8-12 --count 4 --to sok --solutions", "").out;
    for entry in Collection::read(pack.as_bytes()).unwrap().entries {
        let level = entry.level.unwrap().to_string();
        let mut rows = Vec::from_iter(level.lines().map(|row| Vec::from_iter(row.chars())));
        for turn in 0..8 {
            match turn % 2 {
                0 => rows.reverse(),
                _ => {
                    rows = (0..rows[0].len())
                        .map(|column| rows.iter().map(|row| row[column]).collect())
                        .collect()
                }
            }
            let turned = String::from_iter(rows.iter().flat_map(|row| row.iter().chain(&['\n'])));
            let merged =
                run("merge", format!("{turned}\n{level}\n\nSolution\n{}\n", entry.games[0].lurd)).out;
            let checked = run("verify --format json", merged);
            assert_eq!(
                (checked.status, checked.column("moves")),
                (0, vec![entry.games[0].lurd.len().into()])
            );
        }
    }
}

#[test]
fn except_leaves_out_the_levels_of_other_packs() {
    let others = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&others, TURNED).unwrap();
    let merge =
        || run(&format!("merge --to xsb --except {}", others.path().display()), [CORNER, FROZEN].concat());
    assert_eq!(merge().out.trim_end(), FROZEN.trim_end());
    std::fs::write(&others, BROKEN).unwrap();
    assert_eq!((merge().status, merge().out), (2, String::new()));
}

#[test]
fn no_level_game_note_or_credit_is_lost() {
    assert_eq!(
        run("solve --format count", run("merge", "9#|#@$.#$-.#|9#\n\n5#|#@$.#|5#").out).out,
        "-1\n1\n"
    );
    let files = [
        format!("Author: Ann\n:: Hers\n\n{CORNER}"),
        format!(
            "Author: Bo\n\n{FROZEN}; Turned\n{TURNED}Date: today\n\nSnapshot\nr*u\n\nBack\n[u]r\n\nWhy not\n\n"
        ),
    ];
    let files = files.map(|text| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        file
    });
    let merged = run(&format!("merge {} {}", files[0].path().display(), files[1].path().display()), "").out;
    let pack = Collection::read(merged.as_bytes()).unwrap();
    assert_eq!(
        Vec::from_iter(pack.entries.iter().map(|entry| entry.author.as_deref())),
        [Some("Ann"), Some("Bo")]
    );
    for kept in [":: Hers", "also credited to Bo", "Date: today", "Snapshot\n", "Back\n[", "Why not"] {
        assert!(merged.contains(kept), "{kept}: {merged}");
    }
    assert_eq!(
        run("verify --format json", merged).column("verdict"),
        ["unfinished".into(), serde_json::Value::Null]
    );
}
