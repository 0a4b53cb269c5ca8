//! What people paste, what programs ask, and how files are named.

use serde_json::{Value, json};

use crate::{CORNER, command, feed, hard, run};

#[test]
fn each_pasted_text_gives_its_counts() {
    for line in include_str!("cases/pasted.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let mut command = command("solve --format json");
        command.args(case["letters"].as_str().into_iter().flat_map(|letters| ["--letters", letters]));
        let solved = feed(command, case["text"].as_str().unwrap());
        assert_eq!(
            (solved.status, json!(solved.column("pushes"))),
            (0, case["pushes"].clone()),
            "{}",
            case["name"]
        );
    }
}

#[test]
fn a_request_takes_the_place_of_the_flags_for_its_level() {
    let request = |settings: &str| format!("{{\"rows\":[\"T.B.\",\"...S\"]{settings}}}\n");
    let requests = [r#","objective":"moves""#, r#","after":"uL""#, ""].map(request).concat();
    for threads in [1, 2] {
        let solved = run(&format!("solve --format json --after l --threads {threads}"), requests.clone());
        assert_eq!(solved.column("objective"), ["moves", "pushes", "pushes"]);
        assert_eq!(solved.column("solution"), ["ruLL", "L", "ruLL"]);
        assert_eq!(
            run(&format!("solve --format count --threads {threads}"), requests.clone()).out,
            "3\n1\n2\n"
        );
    }
    let asked = request(r#","objective":"moves","after":"u""#);
    let hint = &run("hint --format json", asked.clone()).json()[0];
    assert_eq!([&hint["objective"], &hint["solution"]], ["moves", "LL"]);
    assert!(run("render --solve", asked.clone()).out.ends_with("\nLL\n"));
    assert!(run("convert --to xsb", asked).err.contains("cannot keep these: settings"));

    for (settings, cause) in [
        (r#","objective":"speed""#, "`objective`: \"speed\" is not an objective"),
        (r#","after":"d""#, "`after`: step 1 is illegal"),
        (r#","time_limit":"soon""#, "`time_limit`: give a number of seconds"),
    ] {
        let refused = run("solve --format count", request(settings) + &request(""));
        assert!(
            (refused.status, &refused.out[..]) == (2, "?\n2\n") && refused.err.contains(cause),
            "{}",
            refused.err
        );
    }
}

#[test]
fn a_request_has_its_own_limits() {
    let rows = json!(Vec::from_iter(hard().lines().filter(|line| line.starts_with('#'))));
    for (limit, reason) in [(r#""time_limit":0.01"#, "time"), (r#""node_limit":10"#, "node")] {
        let solved = run(
            "solve --format json --objective moves --time-limit inf",
            format!("{{{limit},\"rows\":{rows}}}"),
        );
        assert!(solved.column("reason")[0].as_str().unwrap().contains(reason), "{}", solved.out);
    }
}

#[test]
fn a_pattern_stands_for_its_files() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["b.sok", "a[1].sok", "c.txt"] {
        std::fs::write(folder.path().join(name), CORNER).unwrap();
    }
    let run = |arguments: &str| {
        let mut command = command(arguments);
        command.current_dir(folder.path());
        feed(command, "")
    };
    assert_eq!(run("solve --format json *.sok a[1].s?k").column("file"), ["a[1].sok", "b.sok", "a[1].sok"]);
    assert_eq!(run("convert --to rle *").out.matches('+').count(), 3);
    assert_eq!(run("verify --solution drruL *.txt").status, 0);
    assert!(run("hint *.sok").err.contains("2 files match"));
    assert!(run("solve *.slc").err.contains("*.slc: cannot read"));
}

#[test]
fn a_margin_of_blanks_that_the_player_can_reach_is_refused() {
    for (board, place) in [("  @\n $.\n", "line 1, column 1"), ("@\n$ \n.\n", "line 2, column 2")] {
        let refused = run("solve --format count", board);
        assert_eq!((refused.status, refused.out.as_str()), (2, "?\n"), "{board}");
        assert!(
            refused.err.contains(place) && refused.err.contains("write that floor as `-`"),
            "{}",
            refused.err
        );
    }
    for board in ["--@\n-$.\n", "[\"  @\", \" $.\"]", "  #@$.# \n"] {
        assert_eq!(run("solve --format count", board).out, "1\n", "{board}");
    }
}
