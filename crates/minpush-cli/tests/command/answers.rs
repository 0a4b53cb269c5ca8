//! Known answers.

use std::path::Path;

use serde_json::json;

use crate::run;

fn rows(table: &str) -> Vec<Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect()).collect()
}

/// A file of the checkout or beside it, which a published package lacks.
fn outside(path: &str) -> Option<String> {
    let text = std::fs::read_to_string(Path::new("../..").join(path));
    text.inspect_err(|_| eprintln!("skipped: there is no {path}")).ok()
}

fn check_one_box(table: &str) {
    let rows = rows(table);
    let expected = String::from_iter(rows.iter().map(|row| format!("{}\n", row[1])));
    let as_json =
        String::from_iter(rows.iter().map(|row| format!("{}\n", json!(Vec::from_iter(row[0].split('/'))))));
    let as_pictures = String::from_iter(rows.iter().map(|row| row[0].replace('/', "\n") + "\n\n"));
    for algorithm in ["auto", "astar", "bfs-dfs"] {
        for input in [&as_json, &as_pictures] {
            let counts = run(&format!("solve --format count --algorithm {algorithm}"), input.clone());
            assert_eq!((counts.status, &counts.out, &counts.err[..]), (0, &expected, ""), "{algorithm}");
        }
        let pushes =
            run(&format!("solve --format json --algorithm {algorithm}"), as_json.clone()).column("pushes");
        assert_eq!(
            String::from_iter(pushes.iter().map(|count| format!("{}\n", count.as_i64().unwrap_or(-1)))),
            expected
        );
    }
}

#[test]
fn one_box_cases() {
    check_one_box(include_str!("cases/one-box.tsv"));
}

#[test]
fn published_one_box_cases() {
    outside("../shared/cases/published-one-box.tsv").inspect(|table| check_one_box(table));
}

#[test]
fn many_box_cases() {
    let rows = rows(include_str!("cases/many-boxes.tsv"));
    let pack = String::from_iter(rows.iter().map(|row| row[0].replace('/', "\n") + "\n\n"));
    for (objective, fields) in [
        ("pushes", &[("pushes", 1)][..]),
        ("moves", &[("moves", 3)]),
        ("pushes-moves", &[("pushes", 1), ("moves", 2)]),
        ("moves-pushes", &[("moves", 3), ("pushes", 4)]),
    ] {
        let results = run(&format!("solve --format json --objective {objective}"), pack.clone()).json();
        assert_eq!(results.len(), rows.len());
        for (result, row) in results.iter().zip(&rows) {
            for &(field, column) in fields {
                let found = match result["status"].as_str().unwrap() {
                    "optimal" => result[field].to_string(),
                    "unsolvable" => "-1".to_owned(),
                    status => status.to_owned(),
                };
                assert_eq!(found, row[column], "{objective}: {}", row[0]);
            }
        }
    }
}

#[test]
fn the_shipped_levels_are_as_described() {
    if let Some(examples) = outside("levels/examples.json") {
        assert_eq!(run("solve --format count", examples).out, "3\n-1\n5\n-1\n");
    }
    if let Some(pack) = outside("levels/starter.sok") {
        let stated =
            pack.lines().filter_map(|line| Some(format!("{}\n", line.strip_prefix("Fewest pushes: ")?)));
        assert_eq!(run("solve --format count", pack.clone()).out, String::from_iter(stated));
    }
}
