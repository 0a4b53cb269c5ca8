//! Text beside a board is read rightly, or its line is named. No fragment gets an answer.

use minpush::format::Reader;
use minpush::{Level, Tile};
use proptest::prelude::*;
use proptest::sample::select;

use crate::round_trip::{config, level};
use crate::{CORRIDOR, ROOM, assert_reads, reach, titles};

/// A grid with no wall, each of whose fragments is a level too.
const FIELD: &str = "-----\n-$.-@\n-----";

#[test]
fn a_row_is_read_from_beside_a_label_or_a_tag() {
    for text in [
        "Input: .....\n       .BT.S\n       .....",
        "Input:.....\n.BT.S\n.....\nOutput: 1",
        "**Input:** .....\n.BT.S\n.....",
        "输入：.....\n.BT.S\n.....",
        "grid = .....\n       .BT.S\n       .....",
        "Row 1: .....\nRow 2: .BT.S\nRow 3: .....",
        "[code].....\n.BT.S\n.....[/code]",
        "<pre><code>.....\n.BT.S\n.....</code></pre>",
        "```.....\n.BT.S\n.....```",
        ".....<br>\n.BT.S<br/>\n.....",
        "<p>.....<br>.BT.S<br>.....</p>",
        "<p>.....</p>\n<p>.BT.S</p>\n<p>.....</p>",
        "<div>.....</div><div>.BT.S</div><div>.....</div>",
        r".....\n.BT.S\n.....",
        "`.....`\n`.BT.S`\n`.....`",
        "1 .....\n2 .BT.S\n3 .....",
        "\n.....\n\n.BT.S\n\n.....\n",
        "Input: .....\n\n.BT.S\n\n.....\n\nOutput: 1",
    ] {
        assert_reads(text, &[FIELD]);
    }
    for text in [
        "Level 1:   ####\n         ###  #\n         #@$ .#\n         ######",
        "Level 1:   ####\n###  #\n#@$ .#\n######",
        "[quote=me][code]  ####\n###  #\n#@$ .#\n######[/code][/quote]",
        "&nbsp;&nbsp;####<br>\n###&nbsp;&nbsp;#<br>\n#@$&nbsp;.#<br>\n######<br>",
        "  ####\n###  #\n#&#64;&#x24; .#\n######",
        "1   ####\n2 ###  #\n3 #@$ .#\n4 ######",
        " 9.   ####\n10. ###  #\n11. #@$ .#\n12. ######",
        "0  ####\n1###  #\n2#@$ .#\n3######",
        "  ####\n\n###  #\n\n#@$ .#\n\n######",
        "Stars: **.**\n  ####\n###  #\n#@$ .#\n######\nStars: **.**",
    ] {
        assert_reads(text, &[ROOM]);
    }
}

#[test]
fn rows_that_are_run_together_by_spaces_are_refused() {
    for text in ["----- -$.-@ -----", "..... .BT.S .....", "_____ _XO_P _____", "-@- -$- -.-", "#@# #$# #.#"]
    {
        assert!(text.parse::<Level>().is_err(), "{text}");
    }
    for text in ["#@$ .#", "#@ $ .#", "@ $ .", "#@$  .#"] {
        assert!(text.parse::<Level>().is_ok(), "{text}");
    }
}

#[test]
fn bullets_are_never_played_on() {
    for text in ["- @$-.\n- ----", "* @$-.\n* ----"] {
        assert!(text.parse::<Level>().unwrap_err().to_string().contains("bullet"), "{text}");
    }
    assert!("- #####\n- #@$.#\n- #####".parse::<Level>().is_ok());
}

#[test]
fn boards_that_touch_are_told_apart_by_their_marks() {
    for text in ["Input: %\nInput: %", "[code]%[/code]\n[code]%[/code]", "[code]%[/code] and [code]%[/code]"]
    {
        assert_reads(text.replace('%', CORRIDOR), &[CORRIDOR; 2]);
        assert_reads(text.replace('%', ".....\n.BT.S\n....."), &[FIELD; 2]);
    }
    let spaced = format!("One\n\n{CORRIDOR}\n\nTwo\n{ROOM}\n").replace('\n', "\n\n");
    assert_reads(&spaced, &[CORRIDOR, ROOM]);
    assert_eq!(titles(&spaced), ["One", "Two"]);
    assert_eq!(crate::boards("SB.T\n\n#####\n\n#@$.#\n\n#####")[0], "@$ .");
    assert_reads(
        "SB.T\n\nS.BT\n\nS..T\n\nTBS.",
        &["@$ .", "@ $.", "line 5, column 1: the grid has no box", ".$@-"],
    );
}

#[test]
fn a_line_that_may_hold_a_row_is_named() {
    for (text, line) in [
        ("The grid is .....\n.BT.S\n.....", 1),
        ("row1.....\n.BT.S", 1),
        (".....\n.BT.S\n..... <- the last row", 3),
        (".....\n.BT.S\n..... Output: 1", 3),
        ("Note: .....\n.BT.S", 1),
        (".....\n-- page 2 --\n.BT.S", 1),
        ("// .....\n.BT.S", 1),
        ("..... // top\n.BT.S", 1),
        (".BT.S\n.....\n\n.....\n.....", 4),
        (".....\n.....\n\n.BT.S\n.....", 2),
        (".....\n\n\n.BT.S", 1),
        ("Try this one #####\n#@$.#\n#####", 1),
        ("#####\n#@$.#\n##### is hard", 3),
        ("#####\n#@$.#\n\n#####", 4),
        ("Input: ####\n #@$.\n####", 1),
        ("print(\"#\" * 5)\nprint(\"#@$.#\")\nprint(\"#####\")", 1),
    ] {
        assert_reads(text, &[&format!("line {line}, column 1: this line may hold a row")]);
    }
    assert_reads(
        "{\"map\": \".....\n.BT.S\"}",
        &["line 1, column 1: this grid is cut off", "line 1, column 1: this line may"],
    );
    let halves = "#####\n#@$.#\n\n#$ .#\n#####";
    assert_reads(
        halves,
        &["line 4, column 1: this line may hold a row", "line 4, column 1: the level has no player"],
    );
}

#[test]
fn other_text_does_not_disturb_an_open_board() {
    for text in [
        "### Example 1\n%\nOutput: 1",
        "### A board\n%",
        "TEST\n\n%\nIt is BEST to wait...",
        "Maze #1\n%\n**Output:** 1",
        "2 3\n%\n0 0",
        "; ...\n%\nComment: ...",
        "S is the player, B the box and T the target.\n%\n\n---\n\nThe letters are `# . S B T`.",
        "Legend: #.SBT\n\n%\n\nif cell in \"SBT.\":",
    ] {
        assert_reads(text.replace('%', "S.B\n..T"), &["@ $\n  ."]);
    }
    assert_reads("Puzzle #12 by me\n@$.\n\n---\n\n@$ .", &["@$.", "@$ ."]);
}

#[test]
fn a_flat_list_is_cut_to_its_width_or_refused() {
    let cells =
        |text: &str| format!("{:?}", Vec::from_iter(text.replace('\n', "").chars().map(String::from)));
    let (walled, open) = (cells(CORRIDOR), cells(".....\n.BT.S\n....."));
    for object in
        [r#"{"width":5,"board":%}"#, r#"{"cells":%,"cols":5.0}"#, r#"{"height":3,"level":{"grid":%}}"#]
    {
        assert_reads(object.replace('%', &walled), &[CORRIDOR]);
        assert_reads(object.replace('%', &open), &[FIELD]);
    }
    assert_reads(r#"{"w":5,"h":3,"map":"......BT.S....."}"#, &[FIELD]);
    assert_reads(
        "char map[] = {'#','#','#','#','#',\n '#','@','$','.','#',\n '#','#','#','#','#'};",
        &[CORRIDOR],
    );
    for (text, lists) in [
        ("%", &[&walled][..]),
        ("[%]", &[&walled]),
        (r#"{"grid":%}"#, &[&walled]),
        (r#"{"grid":%,"size":[5,3]}"#, &[&walled, &open]),
        (r#"{"n":5,"board":%}"#, &[&walled, &open]),
        (r#"{"width":5,"height":4,"board":%}"#, &[&walled, &open]),
        (r#"{"state":%}"#, &[&walled, &open]),
        ("board = %", &[&walled, &open]),
    ] {
        for list in lists {
            let error = text.replace('%', list).parse::<Level>().unwrap_err();
            assert!(error.cause().starts_with("these 15 cells are in one flat list"), "{text}: {error}");
        }
    }
    for text in ["######@$.######", "#### #. ## #@$ # #####", "######SBT######", "[\"######SBT######\"]\n"] {
        assert!(text.parse::<Level>().unwrap_err().cause().contains("flat list or line"), "{text}");
    }
    assert_reads(
        format!(r#"{{"width":4,"board":{open}}}"#),
        &["line 1, column 22: 15 cells do not fill rows of 4"],
    );
}

#[test]
fn a_list_with_an_item_that_is_no_row_is_refused() {
    for (text, cause) in [
        (r##"grid = ["#" * 5, "#@$.#", "#" * 5]"##, "computes"),
        ("grid = [\"#\".repeat(5), \"#@$.#\", \"#####\"]", "computes"),
        ("grid = {string(5, '#'), \"#@$.#\", \"#####\"}", "not in quotes"),
        (r##"grid = [wall, "#@$.#", wall]"##, "not in quotes"),
        ("grid = [\"#####\", \"#@$.#\", empty_row, \"#####\"]", "not in quotes"),
        (r#"grid = [".BT.S", ".....", ...]"#, "not in quotes"),
        (r#"grid = [[".", "B", "T", "S"], [".", floor, ".", "."]]"#, "not in quotes"),
    ] {
        let error = text.parse::<Level>().unwrap_err();
        assert!(error.cause().contains(cause), "{text}: {error}");
    }
}

/// Text that people put before a row, and after one.
const LEADS: &[&str] =
    &["", "", "Input: ", "x = \"", "so it is ", "[code]", "<td>", "1) ", "'''", "f(", "| "];
const TRAILS: &[&str] =
    &["", "", " <- here", "\";", "[/code]", "</td>", " // a row", "'''", ")", "\\n\" +", " and"];

proptest! {
    #![proptest_config(config())]

    #[test]
    fn no_damage_at_the_ends_changes_the_game(
        level in level(),
        lead in select(LEADS),
        trail in select(TRAILS),
        spacing in select(&["\n", "\n", "\n\n"][..]),
        in_grid_letters: bool,
    ) {
        let grid = minpush::format::Format::Grid.write(&level).ok().filter(|_| in_grid_letters);
        let drawn = grid.unwrap_or_else(|| level.to_string().replace(' ', "-"));
        prop_assume!(level.width() > 3 && level.height() > 1 && drawn.parse() == Ok(level.clone()));
        let text = format!("{lead}{}{trail}", drawn.replace('\n', spacing));
        for found in Reader::new(text.as_bytes()).filter_map(|entry| entry.ok()?.level.ok()) {
            prop_assert_eq!(reach(&found, &[Tile::Wall]), reach(&level, &[Tile::Wall]), "{}\n{:?}", text, found);
        }
    }
}
