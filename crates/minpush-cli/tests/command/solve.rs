use serde_json::json;

use crate::{BROKEN, CORNER, FROZEN, command, feed, hard, run};

#[test]
fn json_has_the_fields_of_the_contract() {
    let mut result = run("solve --format json --objective pushes-moves", CORNER).json().remove(0);
    assert!(result["nodes"].take().is_u64() && result["seconds"].take().is_f64());
    let expected = json!({
        "file": "-", "level": 1, "title": "Corner", "objective": "pushes-moves", "status": "optimal", "pushes": 1,
        "moves": 5, "solution": "drruL", "lower_bound": 1, "second_lower_bound": 5, "nodes": null, "seconds": null, "reason": null,
    });
    assert_eq!(result, expected);
}

#[test]
fn text_says_what_is_proven() {
    let solved = run("solve", [CORNER, FROZEN].concat());
    assert!(
        solved.out.starts_with(
            "Level 1 (Corner): optimal in 1 push (5 moves)\n  drruL\nLevel 2 (Frozen): unsolvable"
        )
    );
    assert_eq!((solved.status, &solved.err[..]), (0, ""));
}

#[test]
fn a_bad_level_is_reported_and_the_rest_solved() {
    let pack = [CORNER, BROKEN, FROZEN].concat();
    let results = run("solve --format json", pack.clone());
    assert_eq!(
        (results.status, results.column("status")),
        (2, vec![json!("optimal"), json!("invalid"), json!("unsolvable")])
    );
    assert!(
        results.err.starts_with("error: standard input: level 2: line 9, column 4: `x`"),
        "{}",
        results.err
    );
    assert_eq!(run("solve --format count", pack).out, "1\n?\n-1\n");
}

#[test]
fn a_limit_gives_status_1_and_a_bound() {
    for (limit, reason) in [
        ("--node-limit 5", "node"),
        ("--time-limit 0.05", "time"),
        ("--memory-limit 1K --time-limit inf", "memory"),
    ] {
        let cut = run(&format!("solve --format json --objective moves {limit}"), hard());
        let result = &cut.json()[0];
        assert!(cut.status == 1 && result["lower_bound"].is_u64(), "{result}");
        assert!(result["reason"].as_str().unwrap().contains(reason), "{result}");
    }
    assert_eq!(run("solve --format count --node-limit 5 --objective moves", hard()).out, "?\n");
}

#[test]
fn expect_solvable_rejects_an_unsolvable_level() {
    assert_eq!(run("solve --expect-solvable", CORNER).status, 0);
    assert_eq!(run("solve --expect-solvable", [CORNER, FROZEN].concat()).status, 1);
    assert_eq!(run("solve --expect-solvable --node-limit 5", hard()).status, 1);
}

#[test]
fn levels_are_chosen_by_number() {
    let pack = CORNER.repeat(9);
    assert_eq!(run("solve --format json --level 7-8,3", pack.clone()).column("level"), [3, 7, 8]);
    assert_eq!(run("solve --format json --level 8-", pack.clone()).column("level"), [8, 9]);
    let beyond = run("solve --format count --level 9-11", pack);
    assert_eq!((beyond.status, &beyond.out[..]), (2, "1\n"));
    assert!(beyond.err.contains("there is no level 10; the file has 9 levels"), "{}", beyond.err);
}

#[test]
fn after_starts_from_a_later_position() {
    assert_eq!(run("solve --format json --after dr", CORNER).column("solution"), ["ruL"]);
    assert_eq!(run("solve --format json --after 21 --actions jumanji", CORNER).column("actions"), ["103"]);
    assert_eq!(run("solve --format count --after RRR", CORNER).status, 2);
    assert_eq!(run("solve --format count --after RRR --lenient", CORNER).out, "-1\n");
    assert!(run("solve --format sok --after drl", CORNER).out.contains("Solution 7/1\ndrlrruL\n"));
}

#[test]
fn sok_output_is_the_pack_with_solutions_that_verify() {
    let solved = run("solve --format sok", ["Collection: Mine\n\n", CORNER, FROZEN, BROKEN].concat()).out;
    assert!(solved.starts_with("Collection: Mine\n\nCorner\n") && solved.contains("#@$x.#"), "{solved}");
    assert_eq!(run("verify --format json --level 1-2", solved.clone()).column("verdict"), ["solved"]);
    assert_eq!(run("solve --format sok", solved.clone()).out, solved);
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.txt"), CORNER).unwrap();
    let mut command = command("solve --format json absent.txt a.txt . -");
    command.current_dir(folder.path());
    let results = feed(command, FROZEN);
    assert_eq!((results.status, results.column("file")), (2, vec![json!("a.txt"), json!("-")]));
    assert!(results.err.contains("absent.txt: cannot read") && results.err.contains("it is a directory"));
}

#[test]
fn bad_usage_gives_status_2() {
    for flags in [
        "--level 0",
        "--level 5-2",
        "--threads 0",
        "--time-limit -1",
        "--time-limit nan",
        "--memory-limit x",
        "--letters ab",
        "--from x",
        "--after x",
    ] {
        let refused = run(&format!("solve {flags}"), CORNER);
        assert_eq!((refused.status, &refused.out[..]), (2, ""), "{flags}");
        assert!(refused.err.contains(flags.split(' ').next().unwrap()), "{}", refused.err);
    }
    assert!(run("solve", "").err.contains("no level found"));
}

#[test]
fn colour_is_for_those_who_ask() {
    let with = |variables: &[(&str, &str)]| {
        let mut command = command("solve");
        command.envs(variables.iter().copied());
        feed(command, CORNER.replace("Corner", "\x1b[2J")).out.contains('\x1b')
    };
    assert!(
        !with(&[])
            && with(&[("CLICOLOR_FORCE", "1")])
            && !with(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")])
    );
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    for name in ["solve", "verify", "convert", "improve", "completions"] {
        assert!(run(&format!("{name} --help"), "").out.contains("Examples:\n"), "{name}");
    }
    assert!(run("completions bash", "").out.contains("--expect-solvable"));
}

#[test]
fn improve_shortens_given_and_stored_solutions() {
    let given = run("improve --format json --objective moves --solution dudrlrruL", CORNER);
    assert_eq!((given.status, given.column("solution")), (0, vec![json!("drruL")]));
    assert_eq!(
        run("improve --format count --objective moves --after d --solution udrruL", CORNER).out,
        "4\n"
    );

    let pack = format!("{CORNER}Solution\nd\n\nSolution\ndudrruL\n\n{FROZEN}");
    let stored = run("improve --format sok --objective moves", pack);
    assert!(
        stored.out.contains("dudrruL\n\nSolution 5/1\ndrruL") && stored.out.contains("Frozen"),
        "{}",
        stored.out
    );
    assert_eq!((stored.status, stored.err.lines().count()), (0, 1));

    for flags in ["improve", "improve --solution d", "improve --solution u"] {
        assert_eq!(run(flags, CORNER).status, 2, "{flags}");
    }
}

#[test]
fn stats_go_to_standard_error_and_change_no_result() {
    let pack = [CORNER, "\n#######\n#@$ . #\n", &"# $ . #\n".repeat(4), "#######\n"].concat();
    for format in ["count", "text", "sok"] {
        let [plain, told] =
            ["", " --stats"].map(|flag| run(&format!("solve --format {format}{flag}"), pack.clone()));
        assert_eq!((&told.out, told.status, &plain.err[..]), (&plain.out, 0, ""));
        for words in ["no many-box search ran", "Level 2:\nsearch", "cut by: freeze", "solution from: a-star"]
        {
            assert!(told.err.contains(words), "{}", told.err);
        }
    }
}
