use minpush::format::{Collection, Format, Reader, Warning};

use crate::{CORRIDOR, ROOM, assert_reads, entries, outcomes, titles};

/// Puts a board wherever the text has `%`.
fn pack(text: &str) -> String {
    text.replace('%', CORRIDOR)
}

#[test]
fn titles_are_found_wherever_packs_put_them() {
    for (text, expected) in [
        ("%\n\n%", ["", ""]),
        ("; 1\n%\n; 2\n%", ["1", "2"]),
        ("; Set\n\n; By me\n;\n; 1\n\n%\n\n; 2\n\n%", ["1", "2"]),
        ("%\n; 1\n\n%\n; 2\n", ["1", "2"]),
        ("; My pack\n\n%\n; 1\n\n%\n; 2\n", ["1", "2"]),
        ("; 1\n\n%\n; 2\n\n%", ["1", "2"]),
        ("%\n'One'\n\n%\n'Two'", ["One", "Two"]),
        ("Level 1\n'ONE'\n%\n\nLevel 2\n'TWO'\n%", ["ONE", "TWO"]),
        ("; 1\n; Easy\n%\n\n; 2\n; Hard\n%", ["1", "2"]),
        ("Title: Pack\n\n1\n%\nTitle: One\n\n2\n%\n\ntitle : Two", ["One", "Two"]),
        ("Title: One\nAuthor: Me\n%\n\nTitle: Two\nAuthor: Me\n%", ["One", "Two"]),
        ("One\nAuthor: Me\n%\n\nTwo\nAuthor: Me\n%", ["One", "Two"]),
        ("two lines\nof prose\n\n%\nAuthor: Me\n\n%", ["", ""]),
        ("#50 (3)\n%\n\n#1\n%", ["#50 (3)", "#1"]),
        ("WOW\n%\n\nW\n%", ["WOW", "W"]),
        ("'BOB'\n%\n\nSay \"...\"\n%", ["BOB", "Say \"...\""]),
        ("Q &amp; A\n%\n\na<br>b\n%", ["Q &amp; A", "a<br>b"]),
        ("B\n%\n\nXX\n%", ["B", "XX"]),
        ("Lulu\n\n%\n\nDull\n\n%", ["Lulu", "Dull"]),
        ("1.\n%\n\n2.\n%", ["1.", "2."]),
        ("One\n---\n%\n\nTwo\n===\n%", ["One", "Two"]),
        ("## One\n```text\n%\n```\n## Two\n```\n%\n```", ["One", "Two"]),
        (":: A sample:\n:: #####\n:: #@$.#\n:: #####\n\nOne\n%\nTwo\n%", ["One", "Two"]),
        ("###########\n# My Best #\n###########\n\nOne\n%\n\nTwo\n%", ["One", "Two"]),
        ("; [\"SBT\"]\n%\n\n%\nTitle: f([\"SBT\"])", ["[\"SBT\"]", "f([\"SBT\"])"]),
        ("[Easy]\n%\n\n[1] \"Two\"\n%", ["[Easy]", "[1] \"Two\""]),
    ] {
        assert_reads(pack(text), &[CORRIDOR; 2]);
        assert_eq!(titles(pack(text)), expected, "{text}");
    }
}

#[test]
fn sok_keeps_notes_and_games_apart() {
    let text = "Collection: Mine\n\nOne\n\n%\nAuthor: Me\nA note\n\nSolution 3/1\nr*l1\n2(R)\n\nSolver: me\n\n\
                Backward\n[]lL\n\nTwo\n%\nSolution: R\nDate: today";
    let read = Collection::read(pack(text).as_bytes()).unwrap();
    let [one, two] = &read.entries[..] else { panic!("{read:?}") };
    assert_eq!(read.notes, ["Collection: Mine"]);
    assert_eq!((one.author.as_deref(), &one.notes[..]), (Some("Me"), &["A note".to_owned()][..]));
    let games = Vec::from_iter(one.games.iter().map(|game| (game.title.as_deref().unwrap(), &game.lurd[..])));
    assert_eq!(games, [("Solution 3/1", "r*l12(R)"), ("Backward", "[]lL")]);
    assert_eq!(one.games[0].notes, ["Solver: me"]);
    assert_eq!((&two.games[0].lurd[..], &two.notes[0][..]), ("R", "Date: today"));
}

#[test]
fn a_board_reads_the_same_in_every_spelling() {
    for text in [
        "--####\n###--#\n#@$-.#\n######",
        "__####\n###__#\n#pb_.#\n######",
        "  WWWW\nWWW  W\nWpb .W\nWWWWWW",
        "  WWWW\n###  #\n#@$ .#\nWWWWWW",
        "2-4W|3W2-W|Wpb-.W|6W",
        "2-4#|3#2-#|#@$-.#|6#",
        "--4#|\n###  #\n#@$-.#|2(3#)|",
        "      ####   \n    ###  #\n    #@$ .# \n    ######",
        "\t  ####\n\t###  #\n\t#@$ .#\n\t######",
        "\t####\n      ###  #\n      #@$ .#\n      ######",
        "\t####\n  ###  #\n  #@$ .#\n  ######",
        ">   ####\n> ###  #\n> #@$ .#\n> ######",
        "> >  ####\n> >###  #\n> >#@$ .#\n> >######",
        "\u{a0}\u{a0}####\n###\u{a0} #\n#@$ .#\n######",
        "    # # # #\n# # #     #\n# @ $   . #\n# # # # # #",
        "\t\t#\t#\t#\t#\n#\t#\t#\t\t\t#\n#\t@\t$\t\t.\t#\n#\t#\t#\t#\t#\t#",
        ",,#,#,#,#\n#,#,#,,,#\n#,@,$,,.,#\n#,#,#,#,#,#",
        "  ####\n###  #\n#@$ ?#\n######",
        "__####\n###__#\n#PX_O#\n######",
        "- - + + + +\n+ + + - - +\n+ * @ - X +\n+ + + + + +",
        "..####\n###..#\n#SB.T#\n######",
        ". . # # # #\n# # # . . #\n# S B . T #\n# # # # # #",
        "level = \"\"\"  ####\n###  #\n#@$ .#\n######\"\"\"",
        "  ####\n###  #\n#\x1b[1;32m@\x1b[0m$ .#\n######\0\0\0",
        "\"  ####\\n\" +\n\"###  #\\n\" +\n\"#@$ .#\\n\" +\n\"######\";",
        "rows:\n  - \"  ####\"\n  - \"###  #\"\n  - \"#@$ .#\"\n  - \"######\"",
        "--------\n  ####\n###  #\n#@$ .#\n######\n--------",
        "Legend:\n* - The player\n+ - A wall\nX - A goal\n\n- - + + + +\n+ + + - - +\n+ * @ - X +\n+ + + + + +\n\nSolution:",
    ] {
        assert_reads(text, &[ROOM]);
        assert_eq!(entries(text)[0].warnings, [], "{text}");
    }
}

#[test]
fn an_ambiguous_board_names_the_flag() {
    assert_reads("+$*", &["line 1, column 1: the board is a level both in the standard letters and in"]);
    assert_eq!(outcomes(Reader::new(&b"+$*"[..]).format(Format::Xsb)), ["+$*"]);
    assert_eq!(outcomes(Reader::new(&b"+$*"[..]).format(Format::ReasoningGym)), ["#*@"]);
    assert_reads(
        "#############\n#@$\t.   #\n#############",
        &["line 2, column 4: the board depends on how wide a tab"],
    );
}

#[test]
fn a_bad_board_is_placed_and_its_neighbours_still_read() {
    for (board, error) in [
        ("######\n#@$x.#\n######", "line 6, column 4: `x` is not one of"),
        ("##x###\n#@$ .#\n######", "line 5, column 3: `x` is not one of"),
        ("######\n#@$ .#\n#abcd#\n######", "line 7, column 2: `a` is not one of"),
        ("######\n#@$ .# <- here\n######", "line 6, column 8: `<` is not one of"),
        ("> ######\n> #@$é.#\n> ######", "line 6, column 6: `é` is not one of"),
        ("######\n#@$@.#\n######", "line 6, column 4: a second player"),
        ("######\n# $ .#\n######", "line 5, column 1: the level has no player"),
        ("####\n#  #\n####", "line 5, column 1: the level has no player"),
        ("######\n#@$$.#\n######", "line 5, column 1: the level has 2 boxes and 1 goal"),
        (
            "#####\n#@B.#\n#####",
            "line 5, column 1: the level has 1 box and 2 goals, with `B` read as a box on a goal; if goals may",
        ),
        ("5#|#@$$.#|5#", "line 5, column 1: the level has 2 boxes and 1 goal"),
        ("S.B.\n..T", "line 6, column 4: this row has 3 cells, but the first has 4"),
        ("S.B.\n..T.\n.x..", "line 7, column 2: `x` is not one of `# . S B T`"),
        ("S.B.\n..T.\nxy..", "line 7, column 1: `x` is not one of `# . S B T`"),
        ("xy..\nS.B.\n..T.", "line 5, column 1: `x` is not one of `# . S B T`"),
        ("S . B\n. T S", "line 6, column 5: a second player `S`"),
        ("S..T", "line 5, column 1: the grid has no box `B`"),
        ("S.B", "line 5, column 1: the grid has no target `T`"),
        ("....\n.S..", "line 5, column 1: the grid has no box `B`"),
        (" # # # #\n# @ $ . #\n # # # #", "line 5, column 1: this is a hexagonal (Hexoban) board"),
        ("#####\n#@$.#\n#####\nGame: Trioban", "line 5, column 1: this is a triangular (Trioban) board"),
    ] {
        assert_reads(pack(&format!("%\n\n{board}\n\n%")), &[CORRIDOR, error, CORRIDOR]);
    }
}

#[test]
fn open_walls_get_a_warning() {
    for (text, level) in
        [("@$.", "@$."), ("####\n#@$.\n####", "####\n#@$.\n####"), ("-@$.\n----", "-@$.\n----")]
    {
        assert_reads(text, &[level]);
        assert_eq!(entries(text)[0].warnings, [Warning::OpenWalls]);
    }
    assert_eq!(entries("SBT")[0].warnings, []);
}

#[test]
fn text_without_a_board_is_an_error() {
    for text in ["", "\n\n", "Just prose.\nMore of it...", "#####\n\n-----\n\n***"] {
        assert_reads(text, &["line 1, column 1: no level found"]);
    }
    assert_reads(b"PK\x03\x04\0\0", &["line 1, column 1: this is not a text file"]);
}

#[test]
fn no_control_character_is_kept() {
    let text = pack("\x1b]0;x\x07One\u{9b}\u{202e}\n%\nAuthor: \x1b[31m\nnote\x08");
    let json = r#"{"title":"a\u001b[2J\nb","rows":["@$."]}"#;
    let slc = "<Level Id='a&#27;&#155;'><L>@$.</L></Level>";
    for entry in [&text, json, slc].into_iter().flat_map(entries) {
        let mut all = entry.title.iter().chain(&entry.author).chain(&entry.notes);
        assert!(entry.title.is_some() && all.all(|text| !text.contains(char::is_control)), "{entry:?}");
    }
}

#[test]
fn slc_is_read_with_its_spaces_and_names() {
    let rows: String = ROOM.lines().map(|row| format!("<L>{row}</L>\n")).collect();
    let text = format!(
        "<?xml version='1.0'?>\n<!DOCTYPE SokobanLevels SYSTEM 'absent.dtd'>\n<SokobanLevels><Title>A &amp; B</Title>\n\
         <LevelCollection Copyright='Me'><Level Id='R &lt; S' Copyright='You'>\n{rows}</Level>\n\
         <Level Id='bad'><L>#@$x.#</L></Level><Level><L>#####</L><L><![CDATA[#@$]]>&#46;#</L><L>#####</L></Level>\n\
         </LevelCollection></SokobanLevels>"
    );
    let expected = [ROOM, "line 10, column 23: `x` is not one of", CORRIDOR];
    assert_reads(&text, &expected);
    assert_reads(
        format!("```xml\n{text}\n```").replacen("<!DOCTYPE SokobanLevels SYSTEM 'absent.dtd'>\n", "", 1),
        &expected,
    );
    let pack = Collection::read(text.as_bytes()).unwrap();
    assert_eq!(pack.notes, ["Title: A & B", "Author: Me"]);
    assert_eq!(
        (pack.entries[0].title.as_deref(), pack.entries[0].author.as_deref()),
        (Some("R < S"), Some("You"))
    );
    assert_reads(&text[..text.find("<L>#@$x").unwrap()], &[ROOM, "line 10, column 17: the XML is cut off"]);
}
