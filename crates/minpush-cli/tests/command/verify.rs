use serde_json::json;

use crate::{CORNER, run};

const HALL: &str = "######\n#@$-.#\n######";

#[test]
fn a_given_solution_gets_a_verdict() {
    for (flags, status, verdict, moves, step) in [
        ("11", 0, "solved", 2, None),
        ("1", 1, "unfinished", 1, None),
        ("01", 1, "illegal", 0, Some(1)),
        ("011 --lenient", 0, "solved", 3, None),
    ] {
        let checked = run(&format!("verify --format json --actions jumanji --solution {flags}"), HALL);
        let result = &checked.json()[0];
        assert_eq!(checked.status, status);
        assert_eq!(
            [&result["verdict"], &result["moves"], &result["step"]],
            [&json!(verdict), &json!(moves), &json!(step)]
        );
    }
}

#[test]
fn an_illegal_step_is_shown_on_the_board() {
    assert_eq!(
        run("verify --solution RRR", HALL).out,
        "Level 1: illegal at step 3, after 2 pushes and 2 moves: the box is pushed into a wall\n  ######\n  #  @*#\n  ######\n"
    );
}

#[test]
fn stored_games_are_all_checked() {
    let sound = format!("{CORNER}Solution\nd2ruL\n\nSnapshot\ndr\n\nBackward\n[r]Rl\n");
    let checked = run("verify --format json", sound.clone());
    assert_eq!(
        (checked.status, checked.column("verdict")),
        (0, vec![json!("solved"), json!("unfinished"), json!(null)])
    );
    assert_eq!(checked.column("reason")[2], "not checked: the game is played in reverse");
    assert_eq!(run("verify", sound + "\nSolution\ndr\n").status, 1);
}

#[test]
fn nothing_to_check_is_bad_usage() {
    assert!(run("verify", CORNER).err.contains("--solution"));
    let several = run("verify --solution drruL", CORNER.repeat(2));
    assert!(several.status == 2 && several.err.contains("--level"));
    assert_eq!(run("verify --solution drruL --level 2", CORNER.repeat(2)).status, 0);
}
