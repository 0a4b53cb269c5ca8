//! `--proof`, `--spare-goals`, and the reasons for `unsolvable`.

use minpush_check::check;
use serde_json::json;

use crate::{BROKEN, CORNER, FROZEN, hard, run};

const SPARE: &str = "#######\n#.@$ .#\n#######\n\n";

#[test]
fn each_claim_gets_a_certificate_that_shows_it() {
    let folder = tempfile::tempdir().unwrap();
    let pack = [CORNER, FROZEN, SPARE, &hard(), BROKEN, "[\"T.B.\",\"...S\"]\n[\"T.SB..\"]\n"].concat();
    for objective in ["pushes", "moves", "pushes-moves", "moves-pushes", "any"] {
        let flags = format!(
            "--objective {objective} --node-limit 300 --proof {}",
            folder.path().join("new").display()
        );
        let results = run(&format!("solve --spare-goals --format json {flags}"), pack.clone()).json();
        assert_eq!(results.len(), 7);
        for result in results.iter().filter(|result| result["status"] != "invalid") {
            let report = check(&std::fs::read_to_string(result["proof"].as_str().unwrap()).unwrap());
            assert!(report.valid, "{report:?}");
            assert_eq!(
                json!([report.status, report.objective, report.lower_bound]),
                json!([result["status"], objective, result["lower_bound"]])
            );
        }
    }
    assert_eq!(folder.path().join("new").read_dir().unwrap().count(), 30);
}

#[test]
fn the_first_versions_certificates_are_still_accepted() {
    for text in [
        include_str!("cases/version-1-lemmas.proof"),
        include_str!("cases/version-1-parts.proof"),
        include_str!("cases/version-1-positions.proof"),
    ] {
        assert_eq!(check(text).reason, None);
        assert_eq!(check(&format!("\u{feff}{}", text.replace('\n', "\r\n"))).reason, None);
        assert!(check(&text.replacen("proof 1", "proof 3", 1)).reason.unwrap().contains("versions 1 and 2"));
        for (place, _) in text.match_indices('\n').rev().skip(1) {
            assert!(!check(&text[..place]).valid);
        }
    }
}

#[test]
fn spare_goals_are_read_only_when_asked_for() {
    let refused = run("solve", SPARE);
    assert!(
        refused.status == 2
            && refused.err.contains("1 box and 2 goals")
            && refused.err.contains("--spare-goals")
    );
    assert_eq!(run("solve --spare-goals --format json", SPARE).column("solution"), ["RR"]);
    assert_eq!(run("verify --spare-goals --solution RR", SPARE).status, 0);
    assert_eq!(run("convert --spare-goals --to xsb", SPARE).out.trim_end(), SPARE.trim_end());
    assert_eq!(run("hint --spare-goals --format json", SPARE).column("cost"), [2]);
    assert!(!run("solve --spare-goals", "#@$$.#").err.contains("--spare-goals"));
}

#[test]
fn the_fewest_boxes_that_are_lost_are_named_and_drawn() {
    let pack = "##########\n#  #######\n#@ $ $ ..#\n#  #######\n# $. #####\n##########";
    assert_eq!(run("solve --format json", pack).column("cells"), [json!([[3, 4], [3, 6]])]);
    assert_eq!(run("solve", pack).out.matches("[!").count(), 2);
}

#[test]
fn a_name_has_128_bits_and_a_certificate_past_the_checkers_limits_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let solve =
        |board: String| run(&format!("solve --format json --proof {}", folder.path().display()), board);
    let small = solve(CORNER.into());
    let name = small.column("proof")[0].as_str().unwrap().to_owned();
    assert_eq!((name.rsplit('-').next().unwrap().len(), small.err.as_str()), (32 + ".proof".len(), ""));

    let row = |cells: &str, rest: &str| format!("#{cells}{}#\n", rest.repeat(98 - cells.len()));
    let (wall, packed) = (row("", "#"), row("", "*").repeat(94));
    let large =
        solve([&*wall, &row("", " "), &row("@$ .", " "), &row("", " ").repeat(2), &packed, &wall].concat());
    assert!(large.err.contains("minpush-check will refuse") && large.err.contains("limit"), "{}", large.err);
}
