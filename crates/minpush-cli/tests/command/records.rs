//! What record hunters use: both best games, other metrics first, and the export.

use serde_json::{Value, json};

use crate::{CORNER, hard, run};

const OPEN: &str = "; Open\n#######\n#@    #\n# $   #\n#     #\n#   . #\n#######\n\n";
const ZIGZAG: &str = "dRurDldRurD";
const SOLVED: &str = "######\n#@*  #\n#    #\n######\n\n";

fn file(folder: &tempfile::TempDir, name: &str, text: &str) -> String {
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    path.to_str().unwrap().to_owned()
}

/// A generated level whose best games by moves and by pushes differ, with a first solution.
fn two_ways() -> String {
    let pack = run("generate --size 9x9 --boxes 3 --pushes 12-30 --count 30 --seed 1", "").out;
    let [by_moves, by_pushes] = ["moves-pushes", "pushes-moves"].map(|objective| {
        run(&format!("solve --format json --objective {objective}"), pack.as_str()).column("moves")
    });
    let number = (0..by_moves.len()).find(|&index| by_moves[index] != by_pushes[index]).unwrap() + 1;
    run(&format!("solve --level {number} --objective any --format sok"), pack).out
}

#[test]
fn both_best_games_are_stored_and_exported() {
    let (folder, start) = (tempfile::tempdir().unwrap(), two_ways());
    let pack = file(&folder, "pack.sok", &start);
    let both = run(&format!("improve {pack} --both --update --format json"), "");
    assert_eq!(
        (both.status, both.column("objective")),
        (0, vec![json!("moves-pushes"), json!("pushes-moves")])
    );
    let [moves, pushes] =
        ["moves", "pushes"].map(|field| Vec::from_iter(both.column(field).iter().filter_map(Value::as_u64)));
    assert!(moves[0] < moves[1] && pushes[0] > pushes[1], "{}", both.out);
    let listed = run(&format!("best {pack}"), "").out;
    for (row, (index, order)) in listed.lines().skip(1).zip([(0, "moves"), (1, "pushes")]) {
        assert!(row.contains(&format!(",{order},{},{},", moves[index], pushes[index])), "{listed}");
    }
    assert_eq!(listed.lines().count(), 3);
    assert_eq!(
        run(&format!("improve {pack} --both --update --format json"), "").column("stored"),
        [true, true]
    );
    let printed = run("improve --both --format sok", start).out;
    assert_eq!(run("verify --format json", printed).column("moves").len(), 2);
}

#[test]
fn the_export_lists_only_what_beats_an_older_copy() {
    let folder = tempfile::tempdir().unwrap();
    let old = file(&folder, "old.sok", &format!("{OPEN}Solution\n{ZIGZAG}\n\n{CORNER}Solution\ndrruL\n"));
    let new = format!("{CORNER}Solution\ndrruL\n\n{OPEN}Solution\n{ZIGZAG}\n\nSolution at last\ndRRurDD\n");
    assert_eq!(
        run(&format!("best --since {old}"), new.as_str()).out,
        "file,level,title,best_by,moves,pushes,box_lines,box_changes,pushing_sessions,old_moves,old_pushes,game,solution\n\
         '-,2,Open,moves,7,4,2,1,2,11,4,Solution at last,dRRurDD\n\
         '-,2,Open,pushes,7,4,2,1,2,11,4,Solution at last,dRRurDD\n"
    );
    let pack = run(&format!("best --since {old} --format sok"), new).out;
    assert!(
        pack.contains("Solution 7/4/2/1/2\ndRRurDD\n")
            && pack.contains("at last")
            && !pack.contains("Corner"),
        "{pack}"
    );
    assert_eq!(run("verify --format json", pack).column("verdict"), ["solved"]);
}

#[test]
fn box_lines_can_come_first_and_that_game_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let pack = file(&folder, "pack.sok", &format!("{OPEN}Solution\n{ZIGZAG}\n"));
    let lines = run(&format!("improve {pack} --first box-lines --update"), "");
    assert!(
        lines.out.contains("solved in 2 box lines (7/4/2/1/2); given 4 box lines (11/4/4/1/4)"),
        "{}",
        lines.out
    );
    assert_eq!(
        run(&format!("improve {pack} --first box-lines --update --format json"), "").column("box_lines"),
        [2]
    );
    run(&format!("solve {pack} --update"), "");
    assert_eq!(
        std::fs::read_to_string(pack).unwrap().matches("Solution 7/4/2/1/2 (box-lines first)").count(),
        1
    );
}

#[test]
fn a_level_too_large_to_rank_by_box_lines_is_refused() {
    let rows = format!("SBT{}\n{}", ".".repeat(197), format!("{}\n", ".".repeat(200)).repeat(199));
    let refused = run("improve --from grid --solution R --first box-lines --format json", rows);
    assert_eq!((refused.status, refused.column("status")), (2, vec![json!("invalid")]), "{}", refused.err);
}

#[test]
fn improve_tidies_a_solution_that_has_the_fewest_pushes() {
    assert_eq!(run(&format!("improve --solution {ZIGZAG} --format json"), OPEN).column("moves"), [7]);
}

#[test]
fn each_count_has_its_own_bound() {
    let flags = "--objective pushes-moves --node-limit 200000";
    let result = run(&format!("solve {flags} --format json"), hard()).json().remove(0);
    let [pushes, moves, second] =
        ["pushes", "moves", "second_lower_bound"].map(|field| result[field].as_u64().unwrap());
    assert!(result["lower_bound"] == pushes && pushes <= second && second < moves, "{result}");
    let words = format!(
        "solved in {pushes} pushes, the fewest, and {moves} moves, of which at least {second} are needed"
    );
    assert!(run(&format!("solve {flags}"), hard()).out.contains(&words));
    assert_eq!(run("solve --format json", CORNER).json()[0].get("second_lower_bound"), None);
}

#[test]
fn a_level_that_starts_solved_can_be_asked_for_a_push() {
    assert!(run("solve", SOLVED).out.contains("--must-push"));
    assert_eq!(
        run("solve --must-push --format count", [SOLVED, CORNER, "####\n#@*#\n####\n"].concat()).out,
        "2\n1\n-1\n"
    );
    let folder = tempfile::tempdir().unwrap();
    let pack = file(&folder, "pack.sok", SOLVED);
    assert_eq!(
        run(&format!("solve {pack} --must-push --update --format json"), "").column("solution"),
        ["RdrruL"]
    );
    let stored = std::fs::read_to_string(&pack).unwrap();
    assert!(stored.contains("RdrruL") && !stored.contains("fewest"), "{stored}");
}
