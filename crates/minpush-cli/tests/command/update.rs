//! Long runs: stored solutions, `--update` and `--progress`.

use std::fs;
use std::io::BufRead;
use std::path::PathBuf;

use minpush::Level;
use minpush::Objective::{self, Moves, Pushes};
use minpush::format::Collection;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{BROKEN, CORNER, FROZEN, Run, hard, run, start};

const LONG_WAY: &str =
    "######\n#+$  #\n#    #\n######\n\nMy first try\ndrrrulL\n\nTook a while.\n\nSnapshot\nd\n";

fn key(objective: Objective) -> String {
    CORNER.parse::<Level>().unwrap().key(objective)
}

struct Pack(PathBuf, #[expect(dead_code)] TempDir);

impl Pack {
    fn new(text: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("pack.sok");
        fs::write(&path, text).unwrap();
        Self(path, folder)
    }

    fn run(&self, arguments: &str) -> Run {
        run(&format!("{arguments} {} --format json", self.0.display()), "")
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.0).unwrap()
    }

    fn read(&self) -> Collection {
        Collection::read(self.text().as_bytes()).unwrap()
    }
}

#[test]
fn solve_starts_from_a_stored_solution() {
    let pack = "#######\n#@$  .#\n# $  .#\n#######\n\nSolution\nRRRllldRRR\n";
    for objective in ["pushes", "moves", "any"] {
        let run = run(&format!("solve --node-limit 0 --format json --objective {objective}"), pack);
        assert_eq!(run.column("pushes"), [6], "{objective}");
    }
    assert_eq!(run("solve --node-limit 0 --format count", pack).out, "6\n");
}

#[test]
fn results_are_stored_beside_the_users_own_and_then_reported_as_stored() {
    let pack = Pack::new(format!("My pack\n\nMine\n\n{LONG_WAY}\n{FROZEN}{BROKEN}"));
    let before = pack.read();
    assert_eq!(pack.run("solve --update").column("status"), ["optimal", "unsolvable", "invalid"]);
    let after = pack.read();
    assert_eq!((&after.notes, &after.entries[0].games[..2]), (&before.notes, &before.entries[0].games[..]));
    assert_eq!((after.entries[0].games.len(), after.entries.len()), (3, 3));

    let (text, again) = (pack.text(), pack.run("solve --update"));
    assert_eq!(again.column("status"), ["solved", "unknown", "invalid"]);
    assert_eq!(again.column("stored"), [json!(true), json!(true), Value::Null]);
    assert_eq!(again.column("lower_bound"), [Value::Null, Value::Null, Value::Null]);
    assert_eq!(pack.text(), text);
    assert_eq!(pack.run("solve --update --objective moves --level 1").column("status"), ["optimal"]);
}

#[test]
fn an_edited_claim_supports_no_proof() {
    let pack =
        Pack::new("#####\n#+$ #\n#   #\n#   #\n#####\n\nSolution\nddrruuL\n\nOptimality: the fewest moves\n");
    assert_eq!(pack.run("solve --update --objective moves").column("moves"), [5]);
    let pack = Pack::new(format!("{CORNER}Solver: minpush: unsolvable: so it says; board {}\n", key(Pushes)));
    assert_eq!(pack.run("solve --update").column("status"), ["unknown"]);
    assert_eq!(pack.run("solve").column("status"), ["optimal"]);
}

#[test]
fn only_the_best_of_its_own_solutions_and_bounds_stay() {
    let own = |lurd: &str, more: &str| {
        format!("\nSolution {}/1\n{lurd}\n\nSolver: minpush 0.1.0\n{more}", lurd.len())
    };
    let games = [
        own("dudrruL", ""),
        own("dududrruL", "I like this one.\n"),
        own("drlrruL", "Optimality: the fewest pushes\n"),
    ];
    let pack = Pack::new(format!("{CORNER}Solver: minpush: at least 2 moves\n{}", games.concat()));
    pack.run("improve --update --objective moves");
    let entry = pack.read().entries.remove(0);
    assert_eq!(Vec::from_iter(entry.games.iter().map(|game| game.lurd.as_str())), ["dududrruL", "drruL"]);
    assert_eq!(
        entry.games[1].notes[1..],
        [
            "Optimality: the fewest pushes".to_owned(),
            format!("Optimality: the fewest moves; board {}", key(Moves))
        ]
    );
    assert_eq!(entry.notes, [""; 0]);

    let pack = Pack::new(hard());
    let bounds = [2000, 0].map(|nodes| {
        pack.run(&format!("solve --update --objective moves --node-limit {nodes}")).column("lower_bound")
    });
    assert!(bounds[0][0].as_u64() > bounds[1][0].as_u64());
    let [note] = &pack.read().entries[0].notes[..] else { panic!("{}", pack.text()) };
    assert!(note.starts_with(&format!("Solver: minpush: at least {} moves; board ", bounds[0][0])));
    assert_eq!(pack.run("solve --update --objective moves --node-limit 0").column("stored_bound"), bounds[0]);
}

#[test]
fn a_killed_run_has_stored_all_that_it_printed_and_keeps_anothers_edits() {
    let pack = Pack::new([CORNER.repeat(40), hard(), CORNER.to_owned()].concat());
    let (mut child, output) =
        start(&format!("solve {} --update --objective moves --threads 1 --format json", pack.0.display()));
    assert_eq!(output.lines().take(40).count(), 40);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(pack.read().entries[..40].iter().all(|entry| entry.games.len() == 1));
    let again = pack.run("solve --update --objective moves --node-limit 100");
    assert_eq!(again.column("stored").iter().take_while(|stored| stored.is_boolean()).count(), 40);
    assert_eq!(again.column("moves")[41], 5);

    let pack = Pack::new([FROZEN, &hard()].concat());
    let (child, mut output) =
        start(&format!("solve {} --update --objective moves --threads 1 --time-limit 2", pack.0.display()));
    output.read_line(&mut String::new()).unwrap();
    fs::write(&pack.0, [CORNER, &pack.text()].concat()).unwrap();
    Run::of(child);
    let entries = pack.read().entries;
    assert_eq!((entries.len(), entries[0].title.as_deref(), entries[2].notes.len()), (3, Some("Corner"), 1));
}

#[test]
fn a_file_that_cannot_hold_results_is_left_alone() {
    for text in [
        "[\"SBT\"]\n".to_owned(),
        "SBT\n".to_owned(),
        run("convert --to slc", CORNER).out,
        run("convert --to json", CORNER).out,
        "{\"mine\": 1, \"rows\": [\n\"#####\",\n\"#@$.#\",\n\"#####\"\n]}\n".to_owned(),
        run("convert --to ragen", CORNER).out,
    ] {
        let pack = Pack::new(&text);
        let run = pack.run("solve --update");
        assert!(run.status == 2 && run.err.contains("convert --to sok") && run.out.is_empty(), "{text}");
        assert_eq!(pack.text(), text);
    }
    assert!(run("solve --update", CORNER).err.contains("needs a file"));
}

#[test]
fn progress_lines_end_with_the_result() {
    let run = run(
        "solve --progress json --format json --objective moves --time-limit 0.5",
        [CORNER, &hard()].concat(),
    );
    let lines: Vec<Value> = run.err.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for result in run.json() {
        let own = Vec::from_iter(lines.iter().filter(|line| line["level"] == result["level"]));
        assert!(
            ["lower_bound", "pushes", "moves"].iter().all(|field| own[own.len() - 1][field] == result[field])
        );
        assert!(own.is_sorted_by_key(|line| (line["seconds"].as_f64(), line["lower_bound"].as_u64())));
    }
}

#[test]
fn verify_gives_the_five_metrics_and_json_keeps_solutions() {
    let line = run(
        "verify --format json --solution RlrRllddRRD",
        "######\n#@$ .#\n#    #\n# $  #\n#  $ #\n#  ..#\n######",
    )
    .json()
    .remove(0);
    assert_eq!([&line["box_lines"], &line["box_changes"], &line["pushing_sessions"]], [3, 3, 3]);
    assert_eq!(line["solution"], "RlrRllddRRD");

    let json = run("convert --to json", format!("{LONG_WAY}\nSolution\ndrruL\n"));
    assert_eq!(
        (&json.json()[0]["solution"], &json.json()[0]["solutions"]),
        (&json!("drruL"), &json!(["drrrulL", "drruL"]))
    );
    assert_eq!(run("verify --format json", json.out).column("moves"), [7, 5]);
}

/// The file is what the second release wrote.
#[test]
fn claims_that_name_no_board_are_proven_again() {
    let pack = Pack::new(include_str!("cases/version-0.1.sok"));
    let before = pack.read();
    assert_eq!(pack.run("solve --update").column("stored"), [const { Value::Null }; 5]);
    assert_eq!(pack.run("solve --update").column("stored"), [true; 5]);
    let games = |pack: &Collection| pack.entries.iter().map(|entry| entry.games.len()).sum::<usize>();
    assert_eq!((games(&pack.read()), pack.run("verify").status), (games(&before), 0));
}

#[test]
fn a_persons_game_gets_no_note_and_a_stale_claim_fails_verify() {
    let text = format!("{CORNER}Mine\ndrruL\n");
    let pack = Pack::new(&text);
    pack.run("solve --update --objective moves");
    assert!(pack.text().ends_with("Mine\ndrruL\n") && pack.text().contains("at least 5 moves; board"));
    assert_eq!(pack.run("verify").status, 0);
    fs::write(&pack.0, pack.text().replace("#    #", "#   ##")).unwrap();
    assert!(pack.run("verify").status == 1 && pack.run("verify").err.contains("about another board"));
}

#[cfg(unix)]
#[test]
fn the_file_keeps_its_links_and_a_held_lock_is_reported() {
    let pack = Pack::new(CORNER);
    let (link, folder) = (pack.0.with_file_name("link"), fs::File::open(pack.0.with_file_name("")).unwrap());
    fs::hard_link(&pack.0, &link).unwrap();
    folder.lock().unwrap();
    let (mut child, _output) = start(&format!("solve --update {}", pack.0.display()));
    let mut message = String::new();
    std::io::BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut message).unwrap();
    assert!(message.contains("waiting for another program's lock"), "{message}");
    drop(folder);
    assert!(child.wait().unwrap().success() && fs::read_to_string(link).unwrap().contains("drruL"));
    assert_eq!(fs::read_dir(pack.0.with_file_name("")).unwrap().count(), 2);
}

/// The cases that are about files. `python/tests/test_grading.py` has those about grades.
#[test]
fn files_of_other_programs_are_read_and_kept() {
    use base64::Engine;
    let expected: [&[&str]; 11] = [
        &["小房间"],
        &["倉庫、その一。"],
        &["solved in 2 pushes and 3 moves"],
        &["solved in 2 pushes and 3 moves"],
        &[r#"{"title":"Hall","author":"Someone""#, r#""solution":"rRR""#],
        &[r#""title":"Hall""#, r#""title":"Bend""#],
        &[r#""title":"Hall""#, r#""title":"Bend""#],
        &["Level 1 (Hall), Solution: solved in 2 pushes and 3 moves"],
        &["Solution 2021/03"],
        &[r#"MaxWidth="7" MaxHeight="5""#],
        &["2\n"],
    ];
    for (line, expected) in include_str!("cases/reported.jsonl").lines().zip(expected) {
        let case: Value = serde_json::from_str(line).unwrap();
        let coded =
            case["input_base64"].as_str().map(|text| base64::prelude::BASE64_STANDARD.decode(text).unwrap());
        let pack = Pack::new(coded.unwrap_or_else(|| case["input"].as_str().unwrap().into()));
        let words = case["command"].as_array().unwrap()[1..].iter().map(|word| word.as_str().unwrap());
        let mut command = crate::command(words.clone().next().unwrap());
        command.args(words.skip(1).map(|word| word.replace("FILE", pack.0.to_str().unwrap())));
        let mut run = crate::feed(command, "");
        if case["input_base64"].is_string() {
            run = pack.run("verify");
        }
        assert!(
            run.status == 0 && expected.iter().all(|part| run.out.contains(part)),
            "{line}\n{}{}",
            run.out,
            run.err
        );
    }
}
