use minpush::format::Entry;

use crate::{CORRIDOR, ROOM, assert_reads, entries, titles};

/// `#S.` over `TB.`
const LEVEL: &str = "#@-\n.$-";

#[test]
fn a_grid_reads_the_same_in_every_language() {
    for text in [
        r##"["#S.","TB."]"##,
        r##"[["#","S","."],["T","B","."]]"##,
        r##"["#S.",["T","B","."]]"##,
        r##"["#S.", "TB."]"##,
        r##"[["#", "S", "."], ["T", "B", "."]]"##,
        r##"[ ['#', 'S', '.',], ['T', 'B', '.',], ]"##,
        "[\n  [\n    \"#\",\n    \"S\",\n    \".\"\n  ],\n  [\n    \"T\",\n    \"B\",\n    \".\"\n  ]\n]\n",
        r##"["\u0023S.","TB."]"##,
        r##"{"rows": ["#S.", "TB."], "tags": ["easy", "one box"], "size": [3, 2]}"##,
        r##"{"observation": "#S.\nTB.\n"}"##,
        "Input: grid = [[\"#\",\"S\",\".\"],\n   [\"T\",\"B\",\".\"]]\nOutput: 1\nExplanation: it's 'B' to 'T'.",
        "**输入：**grid\u{a0}=\u{a0}[[“#”,“S”,“.”],\n\u{a0}\u{a0}[“T”,“B”,“.”]]\n**输出：**1",
        r##"**Input:** grid = \[\["\#","S","."\],\["T","B","."\]\]"##,
        "char[][] grid = new char[][]{\n  {'#','S','.'}, // the player's row\n  new char[]{'T','B','.'}\n};",
        "assert_eq!(min_push_box(vec![\n    vec!['#', 'S', '.'],\n    vec!['T', 'B', '.'],\n]), 1);",
        "let grid = vec![vec![b'#', b'S', b'.'], vec![b'T', b'B', b'.']];",
        "let grid = vec_vec_char![['#', 'S', '.'], ['T', 'B', '.']];",
        "val grid = arrayOf(\n  charArrayOf('#', 'S', '.'),\n  charArrayOf('T', 'B', '.')\n)",
        "grid := [][]byte{{'#', 'S', '.'}, []byte{'T', 'B', '.'}}",
        "grid := [][]byte{\n\t[]byte(\"#S.\"),\n\t[]byte(\"TB.\"),\n}",
        "char[][] g = {\"#S.\".toCharArray(), \"TB.\".toCharArray()};",
        "grid = [\n    \"#S.\",  # the player's row\n    \"TB.\",\n]\nprint(grid[0].count('#'), 'S' in ('S', 'B'))",
        "grid = [list('#S.'), list('TB.')]",
        "/**\n * Input: grid = [[\"#\",\"S\",\".\"],\n *    [\"T\",\"B\",\".\"]]\n */",
        "// grid = [[\"#\",\"S\",\".\"],\n//    [\"T\",\"B\",\".\"]]",
        "# grid = [[\"#\",\"S\",\".\"],\n#    [\"T\",\"B\",\".\"]]",
        "> [[\"#\",\"S\",\".\"],\n>  [\"T\",\"B\",\".\"]]",
        "```json\n[\"#S.\",\"TB.\"]\n```",
        r##"parse("[[\"#\",\"S\",\".\"],[\"T\",\"B\",\".\"]]");"##,
        "int main()\n{\n  if (c == '#') puts(\"wall\");\n  vector<vector<char>> g = {{'#','S','.'},{'T','B','.'}};\n}",
        "a, b = cells(\"-@+$*.\"), cells(\"$*\"), cells(\"@+\")\nprint([\"#S.\", \"TB.\"])",
        "[['#' 'S' '.']\n ['T' 'B' '.']]",
        "g.push_back({'#','S','.'});\ng.push_back({'T','B','.'});",
        "top = ['#', 'S', '.']\nbottom = ['T', 'B', '.']",
        r##"grid = ["#S.".split(""), "TB.".split(""), /* the end */]"##,
        r##"grid = ["#S.\n", "TB.\n"]"##,
        r##"check("a name", Arrays.asList("#S.", "TB."), 2)"##,
        "<strong class=\"example\">Input:</strong> grid = [[&quot;#&quot;,&quot;S&quot;,&quot;.&quot;],<br>\n\
         &nbsp; [&#34;T&#34;,&#x22;B&#x22;,&#39;.&#39;]]</pre>",
        "[\n&quot;#S.&quot;,\n&ldquo;TB.&rdquo;\n]",
        r##"["&#35;S.", "TB."]"##,
    ] {
        assert_reads(text, &[LEVEL]);
        assert_reads(format!("{text}\n"), &[LEVEL]);
    }
}

#[test]
fn a_board_reads_the_same_in_every_kind_of_string() {
    for text in [
        r##"board = "  ####\n###  #\n#@$ .#\n######""##,
        r##"solve('\n  ####\r\n###  #\r\n#@$ .#\r\n######\r\n', 2);"##,
        r##""  ####\n###  #\n#@$ .#\n######\n""##,
        r##"return """  ####\n###  #\n#@$ .#\n######""";"##,
        r##"const level = {name: "A", map: `  ####\n###  #\n#@$ .#\n######`};"##,
        "String s = \"  ####\\n\"\n  + \"###  #\\n\" + \"#@$ .#\\n\"\n  + \"######\";",
        "s = \"  ####\" + \"\\n\" +\n \"###  #\" + \"\\n\" +\n \"#@$ .#\" + \"\\n\" +\n \"######\"",
        "s = \"  ####\" +\n \"###  #\" +\n \"#@$ .#\" +\n \"######\"",
        "char *s = \"  ####\\n\"\n  \"###  #\\n\" // the top\n  \"#@$ .#\\n\"\n  \"######\\n\";",
        "s = (\n  '  ####\\n'\n  '###  #\\n'\n  '#@$ .#\\n'\n  '######'\n)",
        "$s = \"  ####\\n\" .\n \"###  #\\n\" .\n \"#@$ .#\\n\" .\n \"######\";",
        "s = \"  ####\\n###  #\\n\";\ns += \"#@$ .#\\n\";\ns += \"######\";",
        "b.append(\"  ####\\n\").append(\"###  #\\n\")\n .append(\"#@$ .#\\n\").append(\"######\");",
        "map[0] = \"  ####\";\nmap[1] = \"###  #\";\nmap[2] = \"#@$ .#\";\nmap[3] = \"######\";",
        "void f()\n{\n add(\"  ####\");\n add(\"###  #\");\n add(\"#@$ .#\");\n add(\"######\");\n n = 3;\n}",
        "10 DATA \"  ####\", \"###  #\"\n20 DATA \"#@$ .#\", \"######\"",
        "[[\"  ####\"], [\"###  #\"], [\"#@$ .#\"], [\"######\"]]",
        "[' ', ' ', '#', '#', '#', '#']\n['#', '#', '#', ' ', ' ', '#']\n['#', '@', '$', ' ', '.', '#']\n\
         ['#', '#', '#', '#', '#', '#']",
        "level = '''  ####\n           ###  #\n           #@$ .#\n           ######'''",
        "    level = dedent(\"\"\"  ####\n    ###  #\n    #@$ .#\n    ######\"\"\")",
        "level = \"\"\"\\\n  ####\n###  #\n#@$ .#\n######\n\"\"\"",
        "auto level = R\"(  ####\n###  #\n#@$ .#\n######)\";",
        "let level = r#\"  ####\n###  #\n#@$ .#\n######\"#;",
        "let level = \"  ####\\n\\\n###  #\\n\\\n#@$ .#\\n\\\n######\";",
        "local level = [[  ####\n###  #\n#@$ .#\n######]]",
        "id,board\n1,\"  ####\n###  #\n#@$ .#\n######\"",
        "level = \"2-4#|3#2-#|#@$-.#|6#\"",
    ] {
        assert_reads(text, &[ROOM]);
        assert_reads(format!("{text}\n\n{text}\n"), &[ROOM; 2]);
    }
}

#[test]
fn strings_in_a_list_or_on_consecutive_lines_are_boards_of_their_own() {
    let (escaped, joined) = (CORRIDOR.replace('\n', "\\n"), CORRIDOR.replace('\n', "\\n\" +\n  \""));
    for text in [
        "a = \"%\"\nb = \"%\"",
        "all = [\"%\", \"%\"]",
        "[\n\"%\",\n\"%\"\n]",
        "f(\"%\")\nf(\"%\")",
        "\"%\"\n\"%\"",
    ] {
        assert_reads(text.replace('%', &escaped), &[CORRIDOR; 2]);
        if !text.starts_with("[") {
            assert_reads(text.replace('%', &joined), &[CORRIDOR; 2]);
        }
    }
    for text in ["all = [~%~,\n~%~]", "[~%~, ~%~]", "[\n~%~,\n~\n%\n~\n]", "a = ~%~\nb = ~%~"] {
        for quote in ["\"\"\"", "'''", "`"] {
            assert_reads(text.replace('%', CORRIDOR).replace('~', quote), &[CORRIDOR; 2]);
        }
    }
}

#[test]
fn a_long_line_of_html_is_resolved_whole() {
    let rows = vec!["&quot;...&quot;"; 10_000].join(",");
    assert_eq!(
        entries(format!("grid = [&quot;SBT&quot;,{rows}]"))[0].level.as_ref().unwrap().height(),
        10_001
    );
}

#[test]
fn a_board_in_a_title_is_text() {
    for key in ["title", "name", "author", "description"] {
        for value in ["\"#####\\n#@$.#\\n#####\"", "[\"#####\",\"#@$.#\",\"#####\"]"] {
            assert_reads(format!(r#"{{"{key}":{value},"rows":["SB.T"]}}"#), &["@$ ."]);
        }
    }
    assert_eq!(titles("{\"rows\":[\"SB.T\"],\"title\":\"#####\\n#@$.#\\n#####\"}"), ["##### #@$.# #####"]);
}

#[test]
fn a_request_keeps_its_settings() {
    let settings = |text: &str| {
        let pairs = |entry: Entry| {
            Vec::from_iter(entry.settings().iter().map(|(key, value)| format!("{key}={value}")))
        };
        Vec::from_iter(
            entries(text.replace('%', r#"["SBT"]"#)).into_iter().map(|entry| pairs(entry).join(" ")),
        )
    };
    assert_eq!(
        settings(r#"{"objective":"moves","rows":%,"after":["u","L"],"timeLimit":0.5,"node_limit":null} %"#),
        ["objective=moves after=u,L time_limit=0.5", ""]
    );
    assert_eq!(settings(r#"{"level":{"rows":%},"objective":"any"}"#), ["objective=any"]);
    assert_eq!(settings(r#"{"after":"r","all":[%,{"rows":%,"after":"l"}]}"#), ["after=r", "after=l"]);
    assert_eq!(settings(r#"{"all":[%,%],"after":"r"}"#), ["after=r", "after=r"]);
}

#[test]
fn one_row_and_one_column_are_told_apart() {
    assert_reads(
        r#"["SBT"] [["S","B","T"]] ["S","B","T"] [["S"],["B"],["T"]]"#,
        &["@$.", "@$.", "@\n$\n.", "@\n$\n."],
    );
}

#[test]
fn many_grids_may_follow_or_nest() {
    for text in ["%\n%\n", "%%", "[%,%]", "[\n%,\n%\n]", "{\"a\":%,\"b\":%}", "a = %\nb = %", "f(%, %)"] {
        assert_reads(text.replace('%', r##"["#S.","TB."]"##), &[LEVEL; 2]);
        assert_reads(text.replace('%', r##"[["#","S","."],["T","B","."]]"##), &[LEVEL; 2]);
    }
    assert_reads(format!("{CORRIDOR}\n\n[\"SBT\"]\n{CORRIDOR}"), &[CORRIDOR, "@$.", CORRIDOR]);
}

#[test]
fn json_gives_titles_and_solutions() {
    assert_eq!(titles(r#"{"name":"Set","1":["SBT"],"2":["SBT"]}"#), ["1", "2"]);
    assert_eq!(
        titles(r#"{"levels":[{"name":"A","rows":["SBT"]},{"grid":["SBT"],"title":"B"}]}"#),
        ["A", "B"]
    );
    assert_eq!(
        titles("Example 1:\nInput: [[\"S\",\"B\",\"T\"]]\nOutput: 1\n\n**Example 2:**\nInput: [\"SBT\"]"),
        ["Example 1", "Example 2"]
    );
    assert_eq!(entries(r#"{"rows":["SBT"],"solution":"R"}"#)[0].games[0].lurd, "R");
}

#[test]
fn a_bad_grid_is_placed_and_its_neighbours_still_read() {
    for (grid, error) in [
        (r#"["S.B","..x","T.."]"#, "line 2, column 11: `x` is not one of `# . S B T`"),
        (r#"[["S", ".", "B"], ["T", ".", "x"]]"#, "line 2, column 31: `x` is not one of"),
        (r#"["S.B","é.T"]"#, "line 2, column 9: `é` is not one of"),
        (r#"["S B.T"]"#, "line 2, column 4: ` ` is not one of"),
        (r#"["S.B","T."]"#, "line 2, column 11: this row has 2 cells, but the first has 3"),
        (r#"["S.B",""]"#, "line 2, column 9: this row has 0 cells"),
        (r#"[["S","B","T"],[]]"#, "line 2, column 4: this row has 0 cells"),
        (r#"["S.B","T.S"]"#, "line 2, column 11: a second player `S`"),
        (r#"["S.B"]"#, "line 2, column 3: the grid has no target `T`"),
        (r#"["hello"]"#, "line 2, column 3: `h` is not one of"),
        (r#"[["S","B","TT"]]"#, "line 2, column 12: a cell must be a string of one letter"),
        (r#"["SBT",3]"#, "line 2, column 8: this value is not in quotes"),
        (r#"[3,"SBT"]"#, "line 2, column 2: this value is not in quotes"),
        (r#"[["S","B",null,"T"]]"#, "line 2, column 11: this value is not in quotes"),
        (r#"["S.B","T."#, "line 2, column 1: this grid is cut off"),
        (r#"["S.B","T..","#, "line 2, column 1: this grid is cut off"),
        (r#"[["S","B","T"],"#, "line 2, column 1: this grid is cut off"),
        (r#"[["S","B""#, "line 2, column 1: this grid is cut off"),
        ("[]", "line 2, column 1: this JSON value holds no grid"),
        ("[[0, 1], [1, 0]]", "line 2, column 1: this JSON value holds no grid"),
        (r#"{"rows": 3}"#, "line 2, column 1: this JSON value holds no grid"),
    ] {
        for good in [r#"["SBT"]"#, r#"[["S","B","T"]]"#] {
            assert_reads(format!("{good}\n{grid}\n{good}\n{good}"), &["@$.", error, "@$.", "@$."]);
        }
    }
}

#[test]
fn every_cut_of_a_grid_is_an_error() {
    for text in [r#"["S.B","..T","..."]"#, r#"[["S","B","T"],[".",".","."]]"#, r#"{"rows":["SBT"]}"#] {
        for end in 1..text.len() {
            let read = minpush::format::Collection::read(&text.as_bytes()[..end]);
            assert!(
                !read.is_ok_and(|pack| pack.entries.iter().all(|entry| entry.level.is_ok())),
                "{}",
                &text[..end]
            );
        }
    }
}

#[test]
fn a_long_list_of_grids_is_read_one_by_one() {
    for grid in [r##"["#S.","TB."]"##, r##"{"rows": ["#S.", "TB."]}"##, r##"[["#","S","."],["T","B","."]]"##]
    {
        let list = format!("[{}]", vec![grid; 100_000].join(", "));
        assert!(crate::boards(&list) == [LEVEL; 100_000]);
        assert!(crate::boards(&list[..list.len() - 1]).last().unwrap().contains("cut off"));
    }
}

#[test]
fn an_object_that_is_no_strict_json_keeps_its_fields() {
    for text in [
        r#"{"title":"A","width":2,"cells":["S",".","B",".","T","."],"after":"r",}"#,
        r#"[{"title":"A","rows":["S.","B.","T.",],"after":"r"},]"#,
        "{'title': 'A', 'rows': ['S.', 'B.', 'T.'], 'after': 'r'}",
        "const level = {name: 'A', width: 2, cells: ['S', '.', 'B', '.', 'T', '.'], after: 'r'};",
        "level = {\n  name: 'A', // first\n  width:2,\n  cells: ['S', '.', 'B', '.', 'T', '.'],\n  after: 'r',\n}",
    ] {
        assert_reads(text, &["@-\n$-\n.-"]);
        let entry = entries(text).remove(0);
        assert_eq!(
            (entry.title.as_deref(), entry.settings()),
            (Some("A"), &[("after", "r".into())][..]),
            "{text}"
        );
    }
}
